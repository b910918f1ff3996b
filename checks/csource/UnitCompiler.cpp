#include "checks/csource/Compiler.h"

#include "checks/csource/Precompiled.h"

#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

namespace cgotidy {
namespace {

struct Task {
  const CompileJob *Job;
  std::string Key;
  std::shared_ptr<CUnit> *Unit;
};

struct SharedPrefix {
  Precompiled Parsed;
  Inputs Used;
};

std::string prefixKey(const CompileJob &Job, const ProjectRoots &Project) {
  // A precompiled header has its absolute paths built in, and the hash keeps it from moving.
  const StringRef Folder = llvm::sys::path::parent_path(Job.File);
  return "prefix" + joinAsKey(llvm::xxh3_64bits(Folder), Job.Flags, Job.Prefix, Project.roots());
}

std::shared_ptr<SharedPrefix> prefixOf(const CompileJob &Job, const ReadContext &Context) {
  const std::string Key = prefixKey(Job, Context.Project);
  auto Prefix = std::make_shared<SharedPrefix>();
  std::optional<Precompiled> Known = Context.ResultCache.find<Precompiled>(Key, &Prefix->Used);
  Prefix->Parsed =
      Known ? std::move(*Known) : precompile(Job, Context.Project, Context.Files, Prefix->Used);
  if (!Known)
    Context.ResultCache.keep(Key, Prefix->Parsed, Prefix->Used);
  return Prefix;
}

bool findStored(const Task &Next, const ReadContext &Context) {
  *Next.Unit = Context.ResultCache.findShared<CUnit>(Next.Key);
  Context.Steps.Done += *Next.Unit ? 1 : 0;
  return *Next.Unit != nullptr;
}

void compileAndKeep(const Task &Next, const SharedPrefix *Prefix, const ReadContext &Context) {
  Inputs Used = Prefix ? Prefix->Used : Inputs();
  *Next.Unit = std::make_shared<CUnit>(
      compile(*Next.Job, Prefix ? &Prefix->Parsed : nullptr, Context.Project, Context.Files, Used));
  Context.ResultCache.keepShared(Next.Key, *Next.Unit, Used);
  ++Context.Steps.Done;
}

/// The prefix is parsed only if some unit that starts with it is not stored.
void runSharing(std::vector<Task> Tasks, const ReadContext &Context,
                llvm::ThreadPoolTaskGroup &Group) {
  llvm::erase_if(Tasks, [&](const Task &Next) { return findStored(Next, Context); });
  const std::shared_ptr<SharedPrefix> Prefix = Tasks.empty() || Tasks.front().Job->Prefix.empty()
                                                   ? nullptr
                                                   : prefixOf(*Tasks.front().Job, Context);
  for (const Task &Next : Tasks)
    Group.async([Next, Prefix, &Context] { compileAndKeep(Next, Prefix.get(), Context); });
}

} // namespace

std::vector<std::shared_ptr<CUnit>> UnitCompiler::compileAll(ArrayRef<const CompileJob *> Jobs) {
  std::vector<const std::shared_ptr<CUnit> *> Places;
  std::map<std::string, std::vector<Task>> Batches;
  for (const CompileJob *Job : Jobs) {
    const std::string Key =
        "unit" + joinAsKey(Job->File, Job->Flags, Job->Prefix, Job->WholePreamble, Job->Generated,
                           Job->Names, Job->Tags, Job->ConstantKeys, Job->Listed,
                           Job->Listed == Listing::System ? std::vector<std::string>()
                                                          : Context.Project.roots());
    const auto [Entry, IsNew] = Compiled.try_emplace(Key);
    if (IsNew) {
      Batches[Job->Prefix.empty() ? Key : prefixKey(*Job, Context.Project)].push_back(
          {Job, Key, &Entry->second});
      ++Context.Steps.Planned;
    }
    Places.push_back(&Entry->second);
  }

  llvm::ThreadPoolTaskGroup Group(Context.Threads);
  for (const auto &Batch : Batches)
    Group.async([&] { runSharing(Batch.second, Context, Group); });
  Group.wait();
  const auto Units = llvm::make_pointee_range(Places);
  return {Units.begin(), Units.end()};
}

} // namespace cgotidy

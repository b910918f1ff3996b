#include "checks/csource/Compiler.h"

#include "checks/csource/Precompiled.h"

#include "llvm/Support/ThreadPool.h"

namespace cgotidy {
namespace {

struct Task {
  const CompileJob *Job;
  std::string Key;
  CUnit *Unit;
};

struct SharedPrefix {
  Precompiled Parsed;
  Inputs Used;
};

std::string prefixKey(const CompileJob &Job, const ProjectRoots &Project) {
  return "prefix" + joinAsKey(llvm::sys::path::parent_path(Job.File).str(), Job.Flags, Job.Prefix,
                              Project.roots());
}

std::shared_ptr<SharedPrefix> prefixOf(const CompileJob &Job, const ReadContext &Context) {
  const std::string Key = prefixKey(Job, Context.Project);
  auto Prefix = std::make_shared<SharedPrefix>();
  std::optional<Precompiled> Known = Context.ResultCache.find<Precompiled>(Key, &Prefix->Used);
  Prefix->Parsed =
      Known ? std::move(*Known)
            : Context.ResultCache.keep(
                  Key, precompile(Job, Context.Project, Context.Files, Prefix->Used), Prefix->Used);
  return Prefix;
}

bool findStored(const Task &Next, const ReadContext &Context) {
  std::optional<CUnit> Known = Context.ResultCache.find<CUnit>(Next.Key);
  if (Known) {
    *Next.Unit = std::move(*Known);
    ++Context.Steps.Done;
  }
  return Known.has_value();
}

void compileAndKeep(const Task &Next, const SharedPrefix *Prefix, const ReadContext &Context) {
  Inputs Used = Prefix ? Prefix->Used : Inputs();
  const CUnit Unit =
      compile(*Next.Job, Prefix ? &Prefix->Parsed : nullptr, Context.Project, Context.Files, Used);
  *Next.Unit = Context.ResultCache.keep(Next.Key, Unit, Used);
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
  std::vector<std::shared_ptr<CUnit>> Units;
  std::map<std::string, std::vector<Task>> Batches;
  for (const CompileJob *Job : Jobs) {
    const std::string Key =
        "unit" + joinAsKey(Job->File, Job->Flags, Job->Prefix, Job->WholePreamble, Job->Generated,
                           Job->Names, Job->Tags, Job->ConstantKeys, Job->Listed,
                           Job->Listed == Listing::System ? std::vector<std::string>()
                                                          : Context.Project.roots());
    std::shared_ptr<CUnit> &Unit = Compiled[Key];
    if (!Unit) {
      Unit = std::make_shared<CUnit>();
      Batches[Job->Prefix.empty() ? Key : prefixKey(*Job, Context.Project)].push_back(
          {Job, Key, Unit.get()});
      ++Context.Steps.Planned;
    }
    Units.push_back(Unit);
  }

  llvm::ThreadPoolTaskGroup Group(Context.Threads);
  for (const auto &Batch : Batches)
    Group.async([&] { runSharing(Batch.second, Context, Group); });
  Group.wait();
  return Units;
}

} // namespace cgotidy

#include "checks/csource/UnitCompiler.h"

#include "checks/csource/Precompiled.h"
#include "checks/csource/UnitArchive.h"

#include "llvm/Support/Path.h"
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

std::string prefixKey(const CompileJob &Job, const Project &Home) {
  return "prefix" + joinAsKey(llvm::sys::path::parent_path(Job.File).str(), Job.Flags, Job.Prefix,
                              Home.roots());
}

std::shared_ptr<SharedPrefix> prefixOf(const CompileJob &Job, const Reading &With) {
  const std::string Key = prefixKey(Job, With.Home);
  auto Prefix = std::make_shared<SharedPrefix>();
  std::optional<Precompiled> Known = With.Stored.find<Precompiled>(Key, &Prefix->Used);
  Prefix->Parsed = Known
                       ? std::move(*Known)
                       : With.Stored.keep(Key, precompile(Job, With.Home, With.Files, Prefix->Used),
                                          Prefix->Used);
  return Prefix;
}

bool findStored(const Task &Next, const Reading &With) {
  std::optional<CUnit> Known = With.Stored.find<CUnit>(Next.Key);
  if (Known) {
    *Next.Unit = std::move(*Known);
    ++With.Steps.Done;
  }
  return Known.has_value();
}

void compileAndKeep(const Task &Next, const SharedPrefix *Prefix, const Reading &With) {
  Inputs Used = Prefix ? Prefix->Used : Inputs();
  const CUnit Unit =
      compile(*Next.Job, Prefix ? &Prefix->Parsed : nullptr, With.Home, With.Files, Used);
  *Next.Unit = With.Stored.keep(Next.Key, Unit, Used);
  ++With.Steps.Done;
}

/// The prefix is parsed only if some unit that starts with it is not stored.
void runSharing(std::vector<Task> Tasks, const Reading &With, llvm::ThreadPoolTaskGroup &Group) {
  llvm::erase_if(Tasks, [&](const Task &Next) { return findStored(Next, With); });
  const std::shared_ptr<SharedPrefix> Prefix = Tasks.empty() || Tasks.front().Job->Prefix.empty()
                                                   ? nullptr
                                                   : prefixOf(*Tasks.front().Job, With);
  for (const Task &Next : Tasks)
    Group.async([Next, Prefix, &With] { compileAndKeep(Next, Prefix.get(), With); });
}

} // namespace

std::vector<std::shared_ptr<CUnit>>
UnitCompiler::compileAll(llvm::ArrayRef<const CompileJob *> Jobs) {
  std::vector<std::shared_ptr<CUnit>> Units;
  std::map<std::string, std::vector<Task>> Batches;
  for (const CompileJob *Job : Jobs) {
    const std::string Key =
        "unit" + joinAsKey(Job->File, Job->Flags, Job->Prefix, Job->WholePreamble, Job->Generated,
                           Job->Names, Job->Tags, With.Home.roots());
    std::shared_ptr<CUnit> &Unit = Compiled[Key];
    if (!Unit) {
      Unit = std::make_shared<CUnit>();
      Batches[Job->Prefix.empty() ? Key : prefixKey(*Job, With.Home)].push_back(
          {Job, Key, Unit.get()});
      ++With.Steps.Planned;
    }
    Units.push_back(Unit);
  }

  llvm::ThreadPoolTaskGroup Group(With.Threads);
  for (const auto &Batch : Batches)
    Group.async([&] { runSharing(Batch.second, With, Group); });
  Group.wait();
  return Units;
}

} // namespace cgotidy

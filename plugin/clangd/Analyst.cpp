#include "plugin/clangd/Analyst.h"

#include "plugin/clangd/Framing.h"
#include "plugin/clangd/TakenFixes.h"
#include "plugin/clangd/Worker.h"

namespace cgotidy {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Short, because superseding a job costs little.
static constexpr auto Debounce = 20ms;
static constexpr Clock::duration ShortestPoll = 500ms;

Analyst::Analyst(std::string Program, std::function<void()> OnNews)
    : Program(std::move(Program)), OnNews(std::move(OnNews)), Thread([this] { loop(); }) {}

void Analyst::supersede() {
  StartAt = Clock::now() + Debounce;
  Latest.IsSettled = false;
  if (Running)
    Running->kill();
  Wake.notify_one();
}

void Analyst::request(Job Next) {
  const std::scoped_lock Lock(Guard);
  Wanted = std::make_shared<Job>(std::move(Next));
  supersede();
}

Analyst::News Analyst::latest() const {
  const std::scoped_lock Lock(Guard);
  return Latest;
}

void Analyst::lookAtDisk() {
  const News Seen = latest();
  if (!Seen.IsSettled || Seen.Given->Watched.empty())
    return;
  const SourceFiles Files(unsavedTexts(*Seen.For));
  const Stamper Now(Files);
  const bool HasChanged = llvm::any_of(Seen.Given->Watched, [&](const auto &Input) {
    return Now.stampOf(Input.first()) != Input.second;
  });
  const std::scoped_lock Lock(Guard);
  if (HasChanged && Latest.IsSettled && Latest.Given == Seen.Given)
    supersede();
}

void Analyst::stop() {
  {
    const std::scoped_lock Lock(Guard);
    IsStopping = true;
    supersede();
  }
  if (Thread.joinable())
    Thread.join();
  Spare.reset();
}

void Analyst::loop() {
  Clock::duration Poll = ShortestPoll;
  for (std::unique_lock Lock(Guard); !IsStopping;) {
    if (Wanted && !Spare)
      Spare = llvm::expectedToOptional(
                  ChildProcess::start({Program, WorkerFlag.str()}, {false, /*LeadsGroup=*/true}))
                  .value_or(nullptr);
    if (StartAt && Clock::now() >= *StartAt) {
      work(Lock);
    } else if (Wake.wait_until(Lock, StartAt.value_or(Clock::now() + Poll)) ==
                   std::cv_status::timeout &&
               !StartAt) {
      Lock.unlock();
      const Clock::time_point Start = Clock::now();
      lookAtDisk();
      // However large the project, watching it takes at most a fiftieth of a core.
      Poll = std::max(ShortestPoll, 50 * (Clock::now() - Start));
      Lock.lock();
    }
  }
}

void Analyst::work(std::unique_lock<std::mutex> &Lock) {
  const std::shared_ptr<const Job> For = Wanted;
  const bool ExpectsFindings = llvm::any_of(
      Latest.Given->Findings, [](const auto &InDocument) { return !InDocument.second.empty(); });
  const std::unique_ptr<ChildProcess> Worker = std::move(Spare);
  StartAt.reset();
  Running = Worker.get();
  Lock.unlock();

  Job Sent = *For;
  Sent.ExpectsFindings = ExpectsFindings;
  MessageReader Answers(Worker ? Worker->output() : -1);
  if (Worker)
    writeMessage(Worker->input(), Archive::encode(Sent));
  for (bool IsOver = false; !IsOver;) {
    const std::optional<std::string> Body =
        llvm::expectedToOptional(Answers.next()).value_or(std::nullopt);
    auto Given =
        std::make_shared<Assessment>(Body ? Archive::decode<Assessment>(*Body) : Assessment());
    if (!Body)
      Given->Complaints.emplace_back("the analysis crashed; clangd is not affected, and the next "
                                     "edit starts it again. Run cgo-tidy here to see why.");
    Lock.lock();
    const bool IsSuperseded = StartAt.has_value();
    IsOver = IsSuperseded || !Body || Given->IsFinal;
    if (!IsSuperseded)
      Latest = {For, std::move(Given), IsOver};
    Running = IsOver ? nullptr : Running;
    Lock.unlock();
    if (!IsSuperseded)
      OnNews();
  }
  Lock.lock();
}

} // namespace cgotidy

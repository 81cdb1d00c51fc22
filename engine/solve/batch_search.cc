#include "solve/batch_search.h"

#include <algorithm>
#include <utility>

#include "solve/long_search.h"

namespace ninefold::solve {
namespace {

// Past this, a puzzle would soon be the last of its batch, with most lanes idle.
constexpr uint32_t kMostGuesses = 256;

}  // namespace

template <typename Puzzle>
class BatchSearch::Job {
 public:
  Job(BatchSearch& search, std::span<const Puzzle> puzzles, Goal goal, std::span<Outcome> outcomes,
      std::span<Grid> solutions)
      : search_(search),
        kernel_(search.kernel_),
        puzzles_(puzzles),
        goal_(goal),
        outcomes_(outcomes),
        solutions_(solutions) {}

  void Run() {
    for (int i = 0; i < kTasks && next_ < puzzles_.size(); ++i)
      Start(tasks_[i], search_.frames_[i]);
    while (ready_.size + parked_.size > 0 && !search_.stop_.stop_requested()) {
      if (parked_.size > ready_.size) {
        BranchGroup();
      } else {
        PropagateGroup();
      }
    }
  }

 private:
  struct Group {
    explicit Group(Queue& queue) : size(std::min(queue.size, kGroup)) {
      queue.size -= static_cast<int>(size);
      for (size_t i = 0; i < size; ++i) {
        tasks[i] = queue.tasks[queue.size + i];
        frames[i] = tasks[i]->top;
      }
    }

    size_t size;
    std::array<Task*, kGroup> tasks;
    std::array<Frame*, kGroup> frames;
  };

  void PropagateGroup() {
    const Group group(ready_);
    Follow(group, kernel_.propagate({group.frames.data(), group.size}));
  }

  void BranchGroup() {
    const Group group(parked_);
    std::array<Frame*, kGroup> firsts;
    for (size_t i = 0; i < group.size; ++i) {
      Task& task = *group.tasks[i];
      firsts[i] = task.top += kTasks;
      task.deepest = std::max(task.deepest, ++task.depth);
      ++task.guesses;
    }
    Follow(group, kernel_.branch({group.frames.data(), group.size}, {firsts.data(), group.size}));
  }

  void Follow(const Group& group, const Verdicts& verdicts) {
    ForEachMember(verdicts.moving, [&](int i) { ready_.Push(group.tasks[i]); });
    // Making sure of a stall costs more than the odd needless guess. But the first guess waits, so
    // that a puzzle has none exactly when propagation solves it.
    ForEachMember(verdicts.slowing | verdicts.stalled, [&](int i) {
      Task& task = *group.tasks[i];
      if (task.guesses >= kMostGuesses) return HandOver(task);
      const bool guess = task.guesses > 0 || (verdicts.stalled >> i & 1) != 0;
      (guess ? parked_ : ready_).Push(&task);
    });
    ForEachMember(verdicts.failed, [&](int i) { Backtrack(*group.tasks[i]); });
    ForEachMember(verdicts.solved, [&](int i) { TakeSolution(*group.tasks[i]); });
  }

  void Start(Task& task, Frame& bottom) {
    task = {.top = &bottom, .puzzle = next_};
    LoadPuzzle(kernel_, puzzles_[next_++], bottom);
    ready_.Push(&task);
  }

  void TakeSolution(Task& task) {
    if (task.found++ == 0 && !solutions_.empty()) kernel_.store(*task.top, solutions_[task.puzzle]);
    if (task.found == SolutionsWanted(goal_)) {
      Finish(task);
    } else {
      Backtrack(task);
    }
  }

  void Backtrack(Task& task) {
    if (task.depth == 0) return Finish(task);
    --task.depth;
    task.top -= kTasks;
    ready_.Push(&task);
  }

  void HandOver(Task& task) {
    Frame puzzle;
    LoadPuzzle(kernel_, puzzles_[task.puzzle], puzzle);
    std::array<const Frame*, kMaxFrames> stack;
    for (int up = 0; up <= task.depth; ++up) stack[task.depth - up] = task.top - up * kTasks;
    Findings findings = {.guesses = task.guesses, .depth = task.deepest, .found = task.found};
    if (task.found > 0 && !solutions_.empty()) findings.solution = solutions_[task.puzzle];
    FinishLongSearch(puzzle, std::span(stack).first(task.depth + 1), SolutionsWanted(goal_),
                     findings, kernel_, search_.stop_);
    task.guesses = findings.guesses;
    task.deepest = findings.depth;
    task.found = findings.found;
    if (!solutions_.empty()) solutions_[task.puzzle] = findings.solution;
    Finish(task);
  }

  void Finish(Task& task) {
    outcomes_[task.puzzle] = {task.guesses, task.deepest, StatusOf(goal_, task.found)};
    if (task.found == 0 && !solutions_.empty()) solutions_[task.puzzle] = {};
    if (next_ < puzzles_.size()) Start(task, task.top[-task.depth * kTasks]);
  }

  BatchSearch& search_;
  const Kernel kernel_;
  const std::span<const Puzzle> puzzles_;
  const Goal goal_;
  const std::span<Outcome> outcomes_;
  const std::span<Grid> solutions_;
  size_t next_ = 0;
  std::array<Task, kTasks> tasks_;
  Queue ready_;
  Queue parked_;
};

BatchSearch::BatchSearch(const Kernel& kernel, std::stop_token stop)
    : kernel_(kernel),
      stop_(std::move(stop)),
      frames_(std::make_unique_for_overwrite<Frame[]>(kTasks * kMaxFrames)) {}

template <typename Puzzle>
void BatchSearch::Run(std::span<const Puzzle> puzzles, Goal goal, std::span<Outcome> outcomes,
                      std::span<Grid> solutions) {
  assert(outcomes.size() == puzzles.size());
  assert(solutions.empty() || solutions.size() == puzzles.size());
  Job<Puzzle>(*this, puzzles, goal, outcomes, solutions).Run();
}

template void BatchSearch::Run(std::span<const Grid>, Goal, std::span<Outcome>, std::span<Grid>);
template void BatchSearch::Run(std::span<const Candidates>, Goal, std::span<Outcome>,
                               std::span<Grid>);

}  // namespace ninefold::solve

#include "generate/generator.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <numeric>

#include "generate/climb.h"
#include "generate/sample.h"

namespace ninefold::generate {
namespace {

// Each puzzle is the first hit among this many fresh candidates, or else climbed from the best.
constexpr int kSamples = 256;
// When few puzzles are left, each gets several of its candidates at once to fill the lanes.
constexpr size_t kLeastSampled = 768;
constexpr size_t kMostInStep = 4096;

constexpr int kFirstPatience = 200;
constexpr int64_t kMostSteps = 250'000;

// Stream `kSamples` of each index drives its climbs.
Random StreamOf(const Plan& plan, uint64_t index, int stream) {
  return Random(plan.seed, index * (kSamples + 1) + stream);
}

// `drafts` has the same number for each of the `open` puzzles. They are judged in turns, since
// rating one that comes after a hit would be a waste.
void KeepBest(std::span<const Draft> drafts, std::span<const size_t> open, bool rated,
              std::vector<Candidate>& best, Tools& tools) {
  const size_t each = drafts.size() / open.size();
  std::vector<Draft> turn;
  std::vector<Candidate*> rivals;
  for (size_t i = 0; i < each && !tools.stop.stop_requested(); ++i) {
    turn.clear();
    rivals.clear();
    for (size_t slot = 0; slot < open.size(); ++slot) {
      if (best[open[slot]].distance == 0) continue;
      turn.push_back(drafts[slot * each + i]);
      rivals.push_back(&best[open[slot]]);
    }
    const std::vector<Candidate> judged = JudgeSamples(turn, rated, tools);
    for (size_t j = 0; j < judged.size(); ++j) {
      if (judged[j].distance < rivals[j]->distance) *rivals[j] = judged[j];
    }
  }
}

// The best of each puzzle's fresh candidates.
std::vector<Candidate> BestSamples(uint64_t first, size_t count, bool rated, Tools& tools) {
  std::vector<Candidate> best(count, {.distance = std::numeric_limits<int>::max()});
  std::vector<size_t> open(count);
  std::iota(open.begin(), open.end(), 0);
  std::vector<Random> randoms;
  for (int drawn = 0; drawn < kSamples && !open.empty() && !tools.stop.stop_requested();) {
    const int each = std::clamp(static_cast<int>(kLeastSampled / open.size()), 1,
                                std::min(1 + drawn / 2, kSamples - drawn));
    randoms.clear();
    for (const size_t slot : open) {
      for (int stream = drawn; stream < drawn + each; ++stream) {
        randoms.push_back(StreamOf(tools.plan, first + slot, stream));
      }
    }
    KeepBest(SampleDrafts(randoms, tools), open, rated, best, tools);
    std::erase_if(open, [&](size_t slot) { return best[slot].distance == 0; });
    drawn += each;
  }
  return best;
}

// Climbs until it hits or gives up. A climb that stalls is replaced by a more patient one from a
// fresh start.
Candidate Search(Candidate start, uint64_t index, bool rated, Tools& tools) {
  Random random = StreamOf(tools.plan, index, kSamples);
  int64_t steps = 0;
  for (int patience = kFirstPatience; start.distance > 0; patience += patience / 8) {
    const Candidate end = Climb(start, patience, rated, random, tools, steps);
    if (end.distance == 0 || (steps > kMostSteps && !tools.plan.tireless)) return end;
    patience = std::min<int>(patience, kMostSteps);

    std::vector<Random> randoms(kSamples, random);
    for (Random& stream : randoms) stream = Random(random.Next());
    const std::vector<Candidate> fresh = JudgeSamples(SampleDrafts(randoms, tools), rated, tools);
    if (tools.stop.stop_requested()) break;
    start = *std::ranges::min_element(fresh, {}, &Candidate::distance);
  }
  return start;
}

void MakeSolutions(uint64_t first, std::span<Generated> puzzles, Tools& tools) {
  std::vector<Random> randoms;
  randoms.reserve(puzzles.size());
  for (size_t i = 0; i < puzzles.size(); ++i) randoms.push_back(StreamOf(tools.plan, first + i, 0));
  const std::vector<Grid> grids = SampleGrids(randoms, tools);
  for (size_t i = 0; i < puzzles.size(); ++i) puzzles[i] = {.found = true, .solution = grids[i]};
}

// Returns whether all were found.
bool MakePuzzles(uint64_t first, bool rated, std::span<Generated> puzzles, Tools& tools) {
  const std::vector<Candidate> best = BestSamples(first, puzzles.size(), rated, tools);
  for (size_t i = 0; i < puzzles.size(); ++i) {
    if (tools.stop.stop_requested()) return false;
    const Candidate end = Search(best[i], first + i, rated, tools);
    if (end.distance > 0) return false;
    puzzles[i] = {true, end.puzzle, end.solution, end.rating};
    if (!tools.plan.independent)
      puzzles[i].identity = Identify(end.puzzle, end.solution, tools.target);
  }
  return true;
}

}  // namespace

void Generator::Make(uint64_t first, Detail detail, std::span<Generated> puzzles) {
  const Plan& plan = tools_.plan;
  std::ranges::fill(puzzles, Generated{});
  // With nothing to meet, the first candidate is a hit, and its grid is known before any digging.
  if (detail == Detail::kSolution && plan.independent && !plan.ConstrainsPuzzle()) {
    return MakeSolutions(first, puzzles, tools_);
  }
  for (size_t done = 0; done < puzzles.size(); done += kMostInStep) {
    const std::span block = puzzles.subspan(done, std::min(kMostInStep, puzzles.size() - done));
    if (!MakePuzzles(first + done, detail == Detail::kRating, block, tools_)) return;
  }
}

std::vector<Generated> GenerateSet(const Plan& plan, const MakeRange& make, uint64_t first_batch) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kQuick = std::chrono::milliseconds(250);

  std::vector<Generated> set;
  std::vector<Generated> batch;
  Sieve sieve(plan);
  // Batches grow while they are quick, so that a stop loses little. Their sizes change no puzzle.
  uint64_t size = first_batch;
  for (uint64_t first = 0; !sieve.finished(); first += batch.size()) {
    batch.resize(std::min(size, plan.count - set.size()));
    const Clock::time_point start = Clock::now();
    if (!make(first, batch)) break;
    if (Clock::now() - start < kQuick) size = 4 * batch.size();
    for (const Generated& puzzle : batch) {
      if (sieve.Admit(puzzle.found, puzzle.identity)) set.push_back(puzzle);
    }
  }
  return set;
}

std::vector<Generated> GenerateSet(const Plan& plan, Detail detail, simd::Target target,
                                   const std::stop_token& stop) {
  Generator generator(plan, target, stop);
  return GenerateSet(plan, [&](uint64_t first, std::span<Generated> puzzles) {
    generator.Make(first, detail, puzzles);
    return !stop.stop_requested();
  });
}

}  // namespace ninefold::generate

// Singles, propagated through hundreds of variations of one puzzle at once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "research/network.h"
#include "simd/target.h"

namespace ninefold::research {

// Each trial is a lane of one bit, so a few vector operations apply a constraint to 256 trials,
// and the cells and candidates that the puzzle has already settled cost nothing.
class Trials {
 public:
  static constexpr int kBlockTrials = 256;
  static constexpr int kBlockWords = kBlockTrials / 64;
  static constexpr int kMaxBlocks = 3;  // enough for a trial per candidate

  using Words = std::array<uint64_t, kBlockWords>;
  // One candidate in one block of trials.
  struct alignas(64) Block {
    Words possible;
    Words chosen;
  };
  using TrialSet = std::array<uint64_t, kMaxBlocks * kBlockWords>;
  using CandidateSet = TrialSet;

  static constexpr uint64_t Bit(unsigned trial) { return uint64_t{1} << (trial % 64); }

  explicit Trials(simd::Target target) : target_(target) {}

  // Starts at least `count` trials, with nothing assumed. `network` must outlive their use.
  void Reset(const Network& network, int count);

  void Assume(int candidate, unsigned trial) {
    Block& block = blocks_[trial / kBlockTrials * network_->size() + candidate];
    block.chosen[trial % kBlockTrials / 64] |= Bit(trial);
    unspread_ = true;
  }
  void Fail(unsigned trial) { failed_[trial / 64] |= Bit(trial); }

  // These two at once fail the trials that had found otherwise, which saves sweeps.
  // Chooses in every trial what `trial` has chosen.
  void Share(unsigned trial);
  void RemoveEverywhere(const CandidateSet& candidates);

  // Applies every constraint once. Returns false when more sweeps would change nothing.
  bool Sweep();

  const Network& network() const { return *network_; }
  const Block& FirstBlock(int candidate) const { return blocks_[candidate]; }
  // The trials that have met a contradiction.
  const TrialSet& failed() const { return failed_; }

 private:
  // `update(block)` returns the block's trials that fail.
  template <typename Update>
  void UpdateEverywhere(const CandidateSet& candidates, Update update);

  simd::Target target_;
  const Network* network_ = nullptr;
  std::vector<Block> blocks_;  // every candidate's first block, then every candidate's second
  TrialSet failed_{};
  bool unspread_ = false;  // whether some choice may not have ruled out its rivals yet
};

// The network of what singles leave of `puzzle`, which must have a solution.
Network AfterSingles(const Candidates& puzzle, Trials& scratch);

}  // namespace ninefold::research

#include "research/trials.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "research/trials_simd.cc"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

#include "simd/dispatch.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::research::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<uint64_t, Trials::kBlockWords>;
using Lanes = hn::Vec<Tag>;

// One vector's worth of the trials.
struct Slice {
  Trials::Block* blocks;
  size_t word;
  Lanes sound;  // no contradiction so far
  Lanes quiet;  // nothing chosen in this sweep
};

// A chosen member rules out the others, and a last possible member is chosen. The arity is a
// constant so that the loops unroll and the members stay in registers.
template <int kArity>
HWY_INLINE void Apply(const uint16_t* members, Slice& slice) {
  const Tag d;
  Trials::Block* blocks[kArity];
  Lanes chosen[kArity];
  Lanes any_chosen = hn::Zero(d);
  for (int i = 0; i < kArity; ++i) {
    blocks[i] = &slice.blocks[members[i]];
    chosen[i] = hn::Load(d, &blocks[i]->chosen[slice.word]);
    any_chosen |= chosen[i];
  }
  Lanes possible[kArity];
  Lanes once = hn::Zero(d);
  Lanes twice = hn::Zero(d);
  for (int i = 0; i < kArity; ++i) {
    const Lanes before = hn::Load(d, &blocks[i]->possible[slice.word]);
    possible[i] = hn::AndNot(hn::AndNot(chosen[i], any_chosen), before);
    twice |= once & possible[i];
    once |= possible[i];
  }
  slice.sound &= hn::AndNot(twice & any_chosen, once);
  slice.quiet &= twice | any_chosen;
  for (int i = 0; i < kArity; ++i) {
    hn::Store(possible[i], d, &blocks[i]->possible[slice.word]);
    hn::Store(chosen[i] | hn::AndNot(twice, possible[i]), d, &blocks[i]->chosen[slice.word]);
  }
}

template <int kArity>
HWY_INLINE void ApplyFrom(const Network& network, Slice& slice) {
  const std::span<const uint16_t> members = network.Constraints(kArity);
  for (size_t first = 0; first < members.size(); first += kArity) {
    Apply<kArity>(&members[first], slice);
  }
  if constexpr (kArity < 9) ApplyFrom<kArity + 1>(network, slice);
}

// Returns whether a trial that has not failed chose a candidate.
bool SweepBlock(const Network& network, Trials::Block* blocks, uint64_t* failed) {
  const Tag d;
  Lanes progressed = hn::Zero(d);
  for (size_t word = 0; word < Trials::kBlockWords; word += hn::Lanes(d)) {
    Slice slice = {blocks, word, hn::Not(hn::LoadU(d, failed + word)), hn::Not(hn::Zero(d))};
    ApplyFrom<1>(network, slice);
    hn::StoreU(hn::Not(slice.sound), d, failed + word);
    progressed |= hn::AndNot(slice.quiet, slice.sound);
  }
  return !hn::AllTrue(d, progressed == hn::Zero(d));
}

}  // namespace ninefold::research::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninefold::research {

bool Trials::Sweep() {
  const auto sweep_block = NINEFOLD_FOR_TARGET(target_, SweepBlock);
  const size_t candidates = network_->size();
  bool progressed = false;
  for (size_t block = 0; block * candidates < blocks_.size(); ++block) {
    progressed |=
        sweep_block(*network_, &blocks_[block * candidates], &failed_[block * kBlockWords]);
  }
  // One sweep spreads the last choices, and the next sees all that they ruled out.
  const bool unfinished = progressed || unspread_;
  unspread_ = progressed;
  return unfinished;
}

}  // namespace ninefold::research
#endif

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
  Lanes failed;
  Lanes progressed;
};

// A chosen member rules out the others, and a last possible member is chosen. The arity is a
// constant so that the loops unroll and the members stay in registers.
template <int kArity>
HWY_INLINE void Apply(const uint16_t* members, Slice& slice) {
  const Tag d;
  Trials::Block* blocks[kArity];
  Lanes chosen[kArity];
  Lanes any_chosen = hn::Zero(d);
#pragma GCC unroll 9
  for (int i = 0; i < kArity; ++i) {
    blocks[i] = &slice.blocks[members[i]];
    chosen[i] = hn::Load(d, &blocks[i]->chosen[slice.word]);
    any_chosen |= chosen[i];
  }
  Lanes possible[kArity];
  Lanes once = hn::Zero(d);
  Lanes twice = hn::Zero(d);
#pragma GCC unroll 9
  for (int i = 0; i < kArity; ++i) {
    const Lanes before = hn::Load(d, &blocks[i]->possible[slice.word]);
    const Lanes ruled_out = hn::AndNot(chosen[i], any_chosen);
    possible[i] = hn::AndNot(ruled_out, before);
    slice.progressed |= ruled_out & before;
    twice |= once & possible[i];
    once |= possible[i];
  }
  slice.failed |= hn::Not(once) | (twice & any_chosen);
  slice.progressed |= hn::Not(twice | any_chosen);
#pragma GCC unroll 9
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

bool SweepBlock(const Network& network, Trials::Block* blocks, uint64_t* failed) {
  const Tag d;
  Lanes progressed = hn::Zero(d);
  for (size_t word = 0; word < Trials::kBlockWords; word += hn::Lanes(d)) {
    Slice slice = {blocks, word, hn::LoadU(d, failed + word), hn::Zero(d)};
    ApplyFrom<1>(network, slice);
    hn::StoreU(slice.failed, d, failed + word);
    progressed |= hn::AndNot(slice.failed, slice.progressed);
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
  return progressed;
}

}  // namespace ninefold::research
#endif

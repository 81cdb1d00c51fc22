#include "research/trials.h"

#include <bit>

namespace ninefold::research {

void Trials::Reset(const Network& network, int count) {
  assert(count > 0 && count <= kMaxBlocks * kBlockTrials);
  network_ = &network;
  Block open{};
  open.possible.fill(~0ULL);
  blocks_.assign((count + kBlockTrials - 1) / kBlockTrials * network.size(), open);
  failed_ = {};
}

template <typename Update>
void Trials::UpdateEverywhere(const CandidateSet& candidates, Update update) {
  const size_t count = network_->size();
  for (size_t block = 0; block * count < blocks_.size(); ++block) {
    Block* const blocks = &blocks_[block * count];
    Words failed{};
    for (size_t first = 0; first < count; first += 64) {
      for (uint64_t bits = candidates[first / 64]; bits != 0; bits &= bits - 1) {
        const Words failing = update(blocks[first + std::countr_zero(bits)]);
        for (int word = 0; word < kBlockWords; ++word) failed[word] |= failing[word];
      }
    }
    for (int word = 0; word < kBlockWords; ++word) {
      failed_[block * kBlockWords + word] |= failed[word];
    }
  }
}

void Trials::Share(unsigned trial) {
  const size_t count = network_->size();
  const Block* const blocks = &blocks_[trial / kBlockTrials * count];
  CandidateSet chosen{};
  for (size_t candidate = 0; candidate < count; ++candidate) {
    if ((blocks[candidate].chosen[trial % kBlockTrials / 64] & Bit(trial)) != 0) [[unlikely]] {
      chosen[candidate / 64] |= Bit(candidate);
    }
  }
  UpdateEverywhere(chosen, [](Block& block) {
    block.chosen.fill(~0ULL);
    Words impossible = block.possible;
    for (uint64_t& word : impossible) word = ~word;
    return impossible;
  });
  unspread_ = true;
}

void Trials::RemoveEverywhere(const CandidateSet& candidates) {
  UpdateEverywhere(candidates, [](Block& block) {
    block.possible = {};
    return block.chosen;
  });
}

Network AfterSingles(const Candidates& puzzle, Trials& scratch) {
  Network network(puzzle);
  if (network.Constraints(1).empty()) return network;
  scratch.Reset(network, 1);
  while (scratch.Sweep()) {
  }
  Candidates rest = puzzle;
  for (int candidate = 0; candidate < network.size(); ++candidate) {
    rest[network.CellOf(candidate)] = {};
  }
  for (int candidate = 0; candidate < network.size(); ++candidate) {
    if (scratch.FirstBlock(candidate).possible[0] != 0) {
      rest[network.CellOf(candidate)].insert(network.DigitOf(candidate));
    }
  }
  network = Network(rest);
  return network;
}

}  // namespace ninefold::research

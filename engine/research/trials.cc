#include "research/trials.h"

namespace ninefold::research {

void Trials::Reset(const Network& network, int count) {
  assert(count > 0 && count <= kMaxBlocks * kBlockTrials);
  network_ = &network;
  Block open{};
  open.possible.fill(~0ULL);
  blocks_.assign((count + kBlockTrials - 1) / kBlockTrials * network.size(), open);
  failed_ = {};
}

void Trials::AssumeEverywhere(int candidate) {
  unspread_ = true;
  for (size_t i = candidate; i < blocks_.size(); i += network_->size()) {
    blocks_[i].chosen.fill(~0ULL);
  }
}

void Trials::RemoveEverywhere(int candidate) {
  for (size_t i = candidate; i < blocks_.size(); i += network_->size()) blocks_[i].possible = {};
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

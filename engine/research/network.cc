#include "research/network.h"

namespace ninefold::research {
namespace {

constexpr int kConstraints = kCells + 9 * kUnits;

// A candidate's cell, and its digit in its row, column and box. Numbering by unit and not by digit
// keeps neighbours from sharing members, so that a sweep seldom waits on its last store.
std::array<int, 4> ConstraintsOf(int cell, int digit) {
  const auto& units = kUnitsOf[cell];
  const int first = kCells + digit - 1;
  return {cell, first + 9 * units[0], first + 9 * units[1], first + 9 * units[2]};
}

}  // namespace

Network::Network(const Candidates& puzzle) {
  ListCandidates(puzzle);
  ListConstraints();
}

void Network::ListCandidates(const Candidates& puzzle) {
  std::array<DigitSet, kUnits> placed;
  CellSet open;
  for (int cell = 0; cell < kCells; ++cell) {
    if (puzzle[cell].single()) {
      for (const int unit : kUnitsOf[cell]) placed[unit] |= puzzle[cell];
    } else {
      open.insert(cell);
    }
  }
  for (const int cell : open) {
    const auto& units = kUnitsOf[cell];
    for (const int digit : puzzle[cell] - placed[units[0]] - placed[units[1]] - placed[units[2]]) {
      cells_[size_] = cell;
      digits_[size_++] = digit;
    }
  }
}

// A counting sort by arity.
void Network::ListConstraints() {
  std::array<uint8_t, kConstraints> arities{};
  for (int candidate = 0; candidate < size_; ++candidate) {
    for (const int constraint : ConstraintsOf(CellOf(candidate), DigitOf(candidate))) {
      ++arities[constraint];
    }
  }
  std::array<uint16_t, 10> filled{};
  std::array<uint16_t, kConstraints> next;
  for (int constraint = 0; constraint < kConstraints; ++constraint) {
    if (constraint == kCells) cell_members_ = filled;
    next[constraint] = filled[arities[constraint]];
    filled[arities[constraint]] += arities[constraint];
  }
  for (int arity = 1; arity <= 9; ++arity) starts_[arity + 1] = starts_[arity] + filled[arity];
  for (int candidate = 0; candidate < size_; ++candidate) {
    for (const int constraint : ConstraintsOf(CellOf(candidate), DigitOf(candidate))) {
      members_[starts_[arities[constraint]] + next[constraint]++] = candidate;
    }
  }
}

}  // namespace ninefold::research

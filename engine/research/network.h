// What is left of a puzzle, as an exact-cover problem.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "board/grid.h"

namespace ninefold::research {

inline constexpr int kMaxCandidates = 9 * kCells;

// The candidates of the open cells, numbered from 0, and the constraints on them. A constraint is
// an open cell, or a digit that a unit still lacks, and exactly one of its members is true.
class Network {
 public:
  // `puzzle` must have a solution.
  explicit Network(const Candidates& puzzle);

  int size() const { return size_; }
  int CellOf(int candidate) const { return cells_[candidate]; }
  int DigitOf(int candidate) const { return digits_[candidate]; }

  // The members of all the constraints that have `arity` of them, one constraint after another.
  std::span<const uint16_t> Constraints(int arity) const {
    return std::span(members_).subspan(starts_[arity], starts_[arity + 1] - starts_[arity]);
  }
  // The first of those, which are cells.
  std::span<const uint16_t> CellConstraints(int arity) const {
    return Constraints(arity).first(cell_members_[arity]);
  }

 private:
  void ListCandidates(const Candidates& puzzle);
  void ListConstraints();

  int size_ = 0;
  std::array<uint8_t, kMaxCandidates> cells_;
  std::array<uint8_t, kMaxCandidates> digits_;
  std::array<uint16_t, 4 * kMaxCandidates> members_;
  std::array<uint16_t, 11> starts_{};
  std::array<uint16_t, 10> cell_members_{};  // by arity
};

}  // namespace ninefold::research

#include "generate/clues.h"

namespace ninefold::generate {
namespace {

// A cell's three units, as bits.
constexpr auto kUnitBits = [] {
  std::array<uint32_t, kCells> bits{};
  for (int cell = 0; cell < kCells; ++cell) {
    for (const int unit : kUnitsOf[cell]) bits[cell] |= 1U << unit;
  }
  return bits;
}();

// The cells of any set of rows, of columns or of boxes.
constexpr auto kUnions = [] {
  std::array<std::array<CellSet, 512>, 3> unions{};
  for (int kind = 0; kind < 3; ++kind) {
    for (unsigned set = 1; set < 512; ++set) {
      unions[kind][set] =
          unions[kind][set & (set - 1)] | kUnitSets[9 * kind + std::countr_zero(set)];
    }
  }
  return unions;
}();

}  // namespace

Clues::Clues(const Grid& puzzle, const Grid& solution)
    : cells_(CellSet::All()), count_(kCells), solution_(solution), puzzle_(ToCandidates(solution)) {
  units_with_.fill((1U << kUnits) - 1);
  digits_in_.fill(DigitSet::kAllBits);
  for (int cell = 0; cell < kCells; ++cell) {
    places_[solution[cell]][RowOf(cell)] = kUnitBits[cell];
    if (puzzle[cell] == 0) Remove(cell);
  }
}

void Clues::Toggle(int cell) {
  const uint16_t digit = DigitSet::Of(solution_[cell]).bits();
  cells_ = CellSet::FromBits(cells_.bits() ^ CellSet::Of(cell).bits());
  puzzle_[cell] = DigitSet::FromBits(puzzle_[cell].bits() ^ digit ^ DigitSet::kAllBits);
  units_with_[solution_[cell]] ^= kUnitBits[cell];
  for (const int unit : kUnitsOf[cell]) digits_in_[unit] ^= digit;
}

DigitSet Clues::Unseen(int cell) const {
  const auto [row, column, box] = kUnitsOf[cell];
  return ~DigitSet::FromBits(digits_in_[row] | digits_in_[column] | digits_in_[box]);
}

bool Clues::GiveSingle(int cell) const {
  if (Unseen(cell).single()) return true;
  const uint32_t taken = units_with_[solution_[cell]];
  const CellSet rivals = ~(cells_ | CellSet::Of(cell) | kUnions[0][taken & 511] |
                           kUnions[1][taken >> 9 & 511] | kUnions[2][taken >> 18]);
  bool hidden = false;
  for (const int unit : kUnitsOf[cell]) hidden |= (rivals & kUnitSets[unit]).empty();
  return hidden;
}

// Exchanging two digits in one cell forces the exchange in each of that cell's units, and so on.
// It succeeds if it comes to rest before it reaches a unit where either digit is a clue.
bool Clues::AllowExchange(int cell) const {
  const int digit = solution_[cell];
  for (const int other : Unseen(cell) - DigitSet::Of(digit)) {
    const uint32_t fixed = units_with_[digit] | units_with_[other];
    uint32_t reached = kUnitBits[cell];
    while ((reached & fixed) == 0) {
      uint32_t more = 0;
      for (int row = 0; row < 9; ++row) {
        const uint32_t units = places_[digit][row] | places_[other][row];
        more |= (units & reached) != 0 ? units : 0;
      }
      if (more == reached) return true;
      reached = more;
    }
  }
  return false;
}

void Clues::Contradict(int cell, Candidates& test) const {
  test = puzzle_;
  test[cell].erase(solution_[cell]);
}

Grid Clues::ToGrid() const {
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) {
    grid[cell] = puzzle_[cell] == DigitSet::All() ? 0 : solution_[cell];
  }
  return grid;
}

}  // namespace ninefold::generate

// One step of a solving path, as data. wording.h puts it into words.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "board/grid.h"
#include "rate/technique.h"

namespace ninefold::rate {

struct Candidate {
  uint8_t cell = 0;
  uint8_t digit = 0;

  bool operator==(const Candidate&) const = default;
};

// A set of candidates, as the cells that hold each digit.
class CandidateSet {
 public:
  constexpr CellSet& operator[](int digit) { return cells_[digit - 1]; }
  constexpr const CellSet& operator[](int digit) const { return cells_[digit - 1]; }

  constexpr bool empty() const { return AnyDigit().empty(); }
  // In cell order, digits ascending.
  std::vector<Candidate> List() const;

  bool operator==(const CandidateSet&) const = default;

 private:
  constexpr CellSet AnyDigit() const {
    CellSet any;
    for (const CellSet cells : cells_) any |= cells;
    return any;
  }

  std::array<CellSet, 9> cells_{};
};

// A set of units: unit u is bit u.
using UnitMask = uint32_t;

struct Deduction;

// One statement in a chain: a candidate is true (`on`) or false, and why.
struct Inference {
  enum class Cause : uint8_t {
    kAssumption,
    kCell,  // on: the cell has no other digit left; off: it holds another digit
    kUnit,  // on: `unit` has no other place for the digit; off: it holds the digit elsewhere
    kInner  // off: `inner` removes it once the premises hold
  };

  Candidate candidate;
  bool on = false;
  Cause cause = Cause::kAssumption;
  uint8_t unit = 0;
  std::vector<int> premises;  // earlier statements of the same chain
  std::shared_ptr<const Deduction> inner;
};

// Starts with its assumption and ends with its conclusion.
using Chain = std::vector<Inference>;

// How a step's chains prove its effect.
enum class Argument : uint8_t {
  kNone,           // a pattern, without chains
  kCycle,          // one chain that returns to its assumption
  kSelfDenial,     // one chain that ends in the opposite of its assumption
  kContradiction,  // two chains from one assumption, with opposite conclusions
  kBothWays,       // a candidate's truth and its falsehood lead to the same conclusion
  kEveryDigit,     // every digit of a cell leads to the same conclusion
  kEveryPlace,     // every place of a digit in a unit leads to the same conclusion
};

struct Deduction {
  Technique technique = Technique::kFullHouse;
  Tenths rating = 0;

  // The effect. A placement also clears its cell, and its digit from the cell's peers; those
  // removals are not listed.
  std::optional<Candidate> placement;
  CandidateSet eliminations;

  // The pattern. What each field means to a technique is said where its finder is declared.
  uint8_t type = 0;  // 1 to 4, for unique loops and graves
  DigitSet digits;
  DigitSet extra_digits;
  UnitMask units = 0;
  UnitMask cross_units = 0;
  CellSet cells;
  CellSet extra_cells;
  // The naked or hidden set of a type 3 loop or grave.
  DigitSet set_digits;
  CellSet set_cells;

  Argument argument = Argument::kNone;
  std::vector<Chain> chains;
};

}  // namespace ninefold::rate

// The backtracker of the textbooks, one event at a time. It is here to be read, watched and
// compared with; solve/ is the one to use.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "board/grid.h"

namespace ninefold::textbook {

// Which empty cell is filled next.
enum class Method : uint8_t {
  kBacktrack,  // the first
  kFewest,     // the first of those with the fewest legal digits
};

inline constexpr std::array<std::string_view, 2> kMethodNames = {"backtrack", "fewest"};

constexpr std::string_view Name(Method method) { return kMethodNames[static_cast<int>(method)]; }
std::optional<Method> ParseMethod(std::string_view name);

struct Event {
  enum Kind : uint8_t {
    kPlace,     // `digit` was written in `cell`
    kDeadEnd,   // `cell` has no legal digit
    kUndo,      // `digit` was erased from `cell`
    kSolution,  // the grid is full
  };
  Kind kind;
  uint8_t cell = 0;
  uint8_t digit = 0;

  bool operator==(const Event&) const = default;
};

// Takes an empty cell, places its lowest legal digit, and pushes the cell on one stack and its
// untried digits on the other. At a dead end it erases and pops until a cell has a digit left.
// After a solution it backs up in the same way, so it meets every solution once.
class Search {
 public:
  // Cells with a single candidate are the clues. If they clash, there are no events.
  Search(const Candidates& puzzle, Method method);

  // The next event, or nothing once every possibility has been tried.
  std::optional<Event> Step();

  const Grid& grid() const { return grid_; }
  // The two stacks, bottom first. They always have the same height.
  std::span<const uint8_t> cells() const { return cells_; }
  std::span<const DigitSet> untried() const { return untried_; }

 private:
  enum class Next : uint8_t { kAdvance, kRetreat, kRetry };

  Event Advance();
  Event Place();
  Event Undo();
  std::optional<uint8_t> ChooseCell() const;
  DigitSet LegalDigits(int cell) const;
  void Write(int cell, int digit);
  void Erase(int cell);

  Candidates puzzle_;
  Method method_;
  Grid grid_{};
  std::array<DigitSet, kUnits> used_{};  // the digits in each row, column and box
  std::vector<uint8_t> cells_;
  std::vector<DigitSet> untried_;
  Next next_ = Next::kAdvance;
};

}  // namespace ninefold::textbook

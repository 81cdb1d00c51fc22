// Symmetries of where the clues stand. They say nothing about the digits.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "board/units.h"

namespace ninefold::generate {

enum class Symmetry : uint8_t {
  kNone,
  kRotate180,
  kRotate90,
  kMirror,        // left to right
  kFlip,          // top to bottom
  kMirrors,       // both of those
  kDiagonal,      // about r1c1-r9c9
  kAntidiagonal,  // about r1c9-r9c1
  kDiagonals,     // both of those
  kFull,
};

inline constexpr std::array<std::string_view, 10> kSymmetryNames = {
    "none",    "rotate180", "rotate90",     "mirror",    "flip",
    "mirrors", "diagonal",  "antidiagonal", "diagonals", "full"};

constexpr std::string_view Name(Symmetry symmetry) {
  return kSymmetryNames[static_cast<int>(symmetry)];
}

// An orbit is a set of cells that a symmetry maps to one another, so that all are clues or none.
class Orbits {
 public:
  explicit Orbits(Symmetry symmetry);

  CellSet Of(int cell) const { return orbits_[cell]; }
  // The lowest cell of each orbit.
  std::span<const uint8_t> leaders() const { return leaders_; }

  bool IsSymmetric(CellSet cells) const;
  // Whether some union of orbits has exactly this many cells.
  bool AllowsCount(int cells) const;

 private:
  std::array<CellSet, kCells> orbits_;
  std::vector<uint8_t> leaders_;
};

}  // namespace ninefold::generate

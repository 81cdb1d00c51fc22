// The symmetries of Sudoku: the changes that turn every puzzle into the same puzzle in disguise.
#pragma once

#include <array>
#include <cstdint>

#include "board/grid.h"
#include "board/random.h"

namespace ninefold::symmetry {

// Transposing or not, times 6^4 orders of the rows, times as many of the columns.
inline constexpr uint32_t kCellPermutations = 3'359'232;

// A permutation of the cells that maps units to units, followed by a relabelling of the digits.
class Transformation {
 public:
  // Uniform over all 3,359,232 x 9! transformations.
  static Transformation Draw(Random& random);
  // The draw for one copy of one record of an augmented set. Both count from 0.
  static Transformation ForCopy(uint64_t seed, uint64_t record, uint64_t copy) {
    Random random(Random(seed, record).Next(), copy);
    return Draw(random);
  }

  Grid operator()(const Grid& grid) const;

 private:
  Transformation() = default;

  std::array<uint8_t, 9> row_offsets_{};
  std::array<uint8_t, 9> column_offsets_{};
  std::array<uint8_t, 10> labels_{};
};

}  // namespace ninefold::symmetry

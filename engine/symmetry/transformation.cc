#include "symmetry/transformation.h"

#include <numeric>
#include <span>

#include "symmetry/line_orders.h"

namespace ninefold::symmetry {

Transformation Transformation::Draw(Random& random) {
  const bool transposed = random.Below(2) == 1;
  const LineOrder& rows = kLineOrders[random.Below(kLineOrderCount)];
  const LineOrder& columns = kLineOrders[random.Below(kLineOrderCount)];
  Transformation drawn;
  for (int line = 0; line < 9; ++line) {
    drawn.row_offsets_[line] = rows[line] * (transposed ? 1 : 9);
    drawn.column_offsets_[line] = columns[line] * (transposed ? 9 : 1);
  }
  std::iota(drawn.labels_.begin(), drawn.labels_.end(), 0);
  random.Shuffle(std::span(drawn.labels_).subspan<1>());
  return drawn;
}

Grid Transformation::operator()(const Grid& grid) const {
  Grid image;
  int cell = 0;
  for (const int row : row_offsets_) {
    for (const int column : column_offsets_) image[cell++] = labels_[grid[row + column]];
  }
  return image;
}

}  // namespace ninefold::symmetry

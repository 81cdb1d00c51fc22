// Where things go. Lengths are in points, from the top left corner of the page.
#pragma once

#include <cstddef>
#include <vector>

#include "print/booklet.h"

namespace ninefold::print {

inline constexpr double kMargin = 48;
inline constexpr double kHeaderBaseline = 60;
inline constexpr double kHeaderRule = 70;
inline constexpr double kFooterHeight = 56;

struct Size {
  double width;
  double height;
};
Size SizeOf(Paper paper);

// A grid's place on a page. One line of text fits above it and one below.
struct Frame {
  double left;
  double top;
  double side;
  double text_size;
};

struct Placement {
  const Entry* entry;
  Frame frame;
  int other_page = 0;  // where a puzzle's solution is, if anywhere
};

struct Page {
  int number;
  bool solutions;
  std::vector<Placement> placements;
};

// The puzzle pages and then the solution pages. They point into `booklet`.
std::vector<Page> LayOut(const Booklet& booklet);

}  // namespace ninefold::print

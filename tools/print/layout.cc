#include "print/layout.h"

#include <algorithm>

namespace ninefold::print {
namespace {

constexpr int kSolutionsPerPage = 12;

// Equal frames in reading order, as large as the space between header and footer allows.
std::vector<Frame> Frames(Size page, int count) {
  const int columns = count <= 2 ? 1 : count <= 6 ? 2 : 3;
  const int rows = count / columns;
  const double text_size = count == 1 ? 15 : count == 2 ? 12 : count <= 6 ? 10.5 : 8.5;
  const double gap = 2.6 * text_size;
  const double text_room = 4 * text_size;

  const double top = kHeaderRule + text_size;
  const double row_height = (page.height - kFooterHeight - top) / rows;
  const double column_width = (page.width - 2 * kMargin + gap) / columns;
  const double side = std::min(column_width - gap, row_height - text_room);

  std::vector<Frame> frames;
  for (int place = 0; place < count; ++place) {
    const int row = place / columns;
    const int column = place % columns;
    frames.push_back({.left = kMargin + column * column_width + (column_width - gap - side) / 2,
                      .top = top + row * row_height + (row_height - side) / 2,
                      .side = side,
                      .text_size = text_size});
  }
  return frames;
}

// Returns the number of the page that the entry went to.
int Place(const Entry& entry, bool solution, const std::vector<Frame>& frames,
          std::vector<Page>& pages) {
  if (pages.empty() || pages.back().solutions != solution ||
      pages.back().placements.size() == frames.size()) {
    pages.push_back({static_cast<int>(pages.size()) + 1, solution, {}});
  }
  Page& page = pages.back();
  page.placements.push_back({&entry, frames[page.placements.size()]});
  return page.number;
}

}  // namespace

Size SizeOf(Paper paper) { return paper == Paper::kA4 ? Size{595.276, 841.89} : Size{612, 792}; }

std::vector<Page> LayOut(const Booklet& booklet) {
  const std::vector<Frame> puzzle_frames = Frames(SizeOf(booklet.paper), booklet.per_page);
  const std::vector<Frame> solution_frames = Frames(SizeOf(booklet.paper), kSolutionsPerPage);

  std::vector<Page> pages;
  for (const Entry& entry : booklet.entries) Place(entry, false, puzzle_frames, pages);
  for (size_t i = 0; i < booklet.entries.size(); ++i) {
    if (!booklet.entries[i].solution) continue;
    const int page = Place(booklet.entries[i], true, solution_frames, pages);
    pages[i / booklet.per_page].placements[i % booklet.per_page].other_page = page;
  }
  return pages;
}

int CountPages(const Booklet& booklet) { return static_cast<int>(LayOut(booklet).size()); }

}  // namespace ninefold::print

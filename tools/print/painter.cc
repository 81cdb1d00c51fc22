#include "print/painter.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace ninefold::print {
namespace {

constexpr double kQuietGrey = 0.35;
constexpr double kTitleSize = 17;
constexpr double kDigitShare = 0.6;  // font size over cell size

}  // namespace

Painter::Painter(const Booklet& booklet, cairo_surface_t* surface)
    : booklet_(booklet), context_(cairo_create(surface), cairo_destroy) {}

absl::Status Painter::CheckTitle() {
  Use({.size = kTitleSize, .bold = true});
  cairo_glyph_t* glyphs = nullptr;
  int count = 0;
  const cairo_status_t status = cairo_scaled_font_text_to_glyphs(
      cairo_get_scaled_font(cairo()), 0, 0, booklet_.title.data(),
      static_cast<int>(booklet_.title.size()), &glyphs, &count, nullptr, nullptr, nullptr);
  const bool missing =
      std::any_of(glyphs, glyphs + count, [](const cairo_glyph_t& g) { return g.index == 0; });
  cairo_glyph_free(glyphs);

  if (status != CAIRO_STATUS_SUCCESS) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot set the title: ", cairo_status_to_string(status)));
  }
  if (missing) {
    return absl::InvalidArgumentError(
        absl::StrCat("the font \"", booklet_.font,
                     "\" lacks a character of the title; name another one with --font"));
  }
  return absl::OkStatus();
}

void Painter::Paint(const Page& page) {
  // Without this, an SVG page is black on black in a dark viewer.
  cairo_set_source_rgb(cairo(), 1, 1, 1);
  cairo_paint(cairo());

  PaintHeaderAndFooter(page);
  for (const Placement& placement : page.placements) {
    const Entry& entry = *placement.entry;
    const CellSet clues = ClueCells(entry.puzzle);
    PaintLabels(placement);
    PaintLines(placement.frame);
    PaintDigits(placement.frame, entry.puzzle, clues, /*bold=*/page.solutions, 0);
    if (page.solutions && entry.solution) {
      PaintDigits(placement.frame, *entry.solution, ~clues, /*bold=*/false, kQuietGrey);
    }
  }
  cairo_show_page(cairo());
}

void Painter::Use(const Style& style) {
  cairo_select_font_face(cairo(), booklet_.font.c_str(), CAIRO_FONT_SLANT_NORMAL,
                         style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cairo(), style.size);
  cairo_set_source_rgb(cairo(), style.grey, style.grey, style.grey);
}

double Painter::Width(const std::string& text) {
  cairo_text_extents_t extents;
  cairo_text_extents(cairo(), text.c_str(), &extents);
  return extents.x_advance;
}

void Painter::Write(const std::string& text, double x, double baseline, Align align,
                    const Style& style) {
  Use(style);
  cairo_move_to(cairo(), x - Width(text) * static_cast<int>(align) / 2, baseline);
  cairo_show_text(cairo(), text.c_str());
}

void Painter::PaintHeaderAndFooter(const Page& page) {
  const Size paper = SizeOf(booklet_.paper);
  const double right = paper.width - kMargin;
  const uint64_t first = page.placements.front().entry->number;
  const uint64_t last = page.placements.back().entry->number;
  const std::string kind = page.solutions ? "Solution" : "Puzzle";
  const std::string contents =
      first == last ? absl::StrCat(kind, " ", first) : absl::StrCat(kind, "s ", first, "–", last);
  Write(contents, right, kHeaderBaseline, Align::kRight, {.size = 10, .grey = kQuietGrey});

  // A long title shrinks to fit.
  const double room = right - kMargin - Width(contents) - kTitleSize;
  Style title = {.size = kTitleSize, .bold = true};
  Use(title);
  title.size *= room / std::max(room, Width(booklet_.title));
  Write(booklet_.title, kMargin, kHeaderBaseline, Align::kLeft, title);

  cairo_set_line_width(cairo(), 0.6);
  cairo_move_to(cairo(), kMargin, kHeaderRule);
  cairo_line_to(cairo(), right, kHeaderRule);
  cairo_stroke(cairo());

  Write(absl::StrCat(page.number), paper.width / 2, paper.height - kFooterHeight + 20,
        Align::kCentre, {.size = 9, .grey = kQuietGrey});
}

void Painter::PaintLabels(const Placement& placement) {
  const auto& [left, top, side, size] = placement.frame;
  const double baseline = top - 0.6 * size;
  Write(absl::StrCat(placement.entry->number), left, baseline, Align::kLeft,
        {.size = 1.15 * size, .bold = true});
  Write(placement.entry->caption, left + side, baseline, Align::kRight,
        {.size = 0.85 * size, .grey = kQuietGrey});
  if (placement.other_page != 0) {
    Write(absl::StrCat("Solution on page ", placement.other_page), left + side,
          top + side + 1.05 * size, Align::kRight, {.size = 0.62 * size, .grey = kQuietGrey});
  }
}

void Painter::PaintLines(const Frame& frame) {
  const double heavy = 0.5 + frame.side / 230;
  const auto stroke = [&](std::initializer_list<int> lines, double width, double grey) {
    for (const int line : lines) {
      const double offset = frame.side * line / 9;
      cairo_move_to(cairo(), frame.left + offset, frame.top);
      cairo_rel_line_to(cairo(), 0, frame.side);
      cairo_move_to(cairo(), frame.left, frame.top + offset);
      cairo_rel_line_to(cairo(), frame.side, 0);
    }
    cairo_set_source_rgb(cairo(), grey, grey, grey);
    cairo_set_line_width(cairo(), width);
    cairo_stroke(cairo());
  };
  stroke({1, 2, 4, 5, 7, 8}, 0.28 * heavy, kQuietGrey);
  // The border is a closed path so that its corners are square.
  cairo_rectangle(cairo(), frame.left, frame.top, frame.side, frame.side);
  stroke({3, 6}, heavy, 0);
}

void Painter::PaintDigits(const Frame& frame, const Grid& grid, CellSet cells, bool bold,
                          double grey) {
  const double pitch = frame.side / 9;
  Use({.size = kDigitShare * pitch, .bold = bold, .grey = grey});
  // Centre the ink of a typical digit, so that all digits of a row share a baseline.
  cairo_text_extents_t eight;
  cairo_text_extents(cairo(), "8", &eight);
  const double drop = -eight.y_bearing - eight.height / 2;

  for (const int cell : cells) {
    const std::string digit(1, static_cast<char>('0' + grid[cell]));
    cairo_move_to(cairo(), frame.left + (ColumnOf(cell) + 0.5) * pitch - Width(digit) / 2,
                  frame.top + (RowOf(cell) + 0.5) * pitch + drop);
    cairo_show_text(cairo(), digit.c_str());
  }
}

}  // namespace ninefold::print

#pragma once

#include <absl/status/status.h>
#include <cairo.h>

#include <memory>
#include <string>

#include "print/layout.h"

namespace ninefold::print {

// Draws a booklet's pages on a Cairo surface, in black and greys only.
class Painter {
 public:
  Painter(const Booklet& booklet, cairo_surface_t* surface);

  // Fails if the title is not UTF-8, or if the font would show part of it as an empty box.
  absl::Status CheckTitle();
  // Draws the page and ends it.
  void Paint(const Page& page);

 private:
  struct Style {
    double size;
    bool bold = false;
    double grey = 0;
  };
  enum class Align : uint8_t { kLeft, kCentre, kRight };

  void Use(const Style& style);
  double Width(const std::string& text);
  void Write(const std::string& text, double x, double baseline, Align align, const Style& style);

  void PaintHeaderAndFooter(const Page& page);
  void PaintLabels(const Placement& placement);
  void PaintLines(const Frame& frame);
  void PaintDigits(const Frame& frame, const Grid& grid, CellSet cells, bool bold, double grey);

  cairo_t* cairo() const { return context_.get(); }

  const Booklet& booklet_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_;
};

}  // namespace ninefold::print

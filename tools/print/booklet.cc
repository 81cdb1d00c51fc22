#include "print/booklet.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>

#include <algorithm>
#include <memory>

#include "io/status.h"
#include "print/layout.h"
#include "print/painter.h"

namespace ninefold::print {
namespace {

constexpr size_t kMaxTitleBytes = 200;

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

cairo_status_t AppendTo(void* file, const unsigned char* bytes, unsigned size) {
  static_cast<std::string*>(file)->append(bytes, bytes + size);
  return CAIRO_STATUS_SUCCESS;
}

// The first bytes, in UTF-8, of Hebrew, Arabic and their neighbours, which would come out reversed.
bool StartsRightToLeftLetter(unsigned char byte) { return byte >= 0xd7 && byte <= 0xdf; }

absl::Status Finish(const Surface& surface) {
  cairo_surface_finish(surface.get());
  const cairo_status_t status = cairo_surface_status(surface.get());
  if (status == CAIRO_STATUS_SUCCESS) return absl::OkStatus();
  return absl::InternalError(absl::StrCat("cannot draw: ", cairo_status_to_string(status)));
}

}  // namespace

absl::Status CheckStyle(const Booklet& booklet) {
  const int per_page = booklet.per_page;
  if (per_page != 1 && per_page != 2 && per_page != 4 && per_page != 6) {
    return absl::InvalidArgumentError("a page holds 1, 2, 4 or 6 puzzles");
  }
  if (booklet.title.size() > kMaxTitleBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the title is longer than ", kMaxTitleBytes, " bytes"));
  }
  if (std::ranges::any_of(booklet.title, absl::ascii_iscntrl)) {
    return absl::InvalidArgumentError(
        "the title must be one line, with no tab or control character");
  }
  if (std::ranges::any_of(booklet.title, StartsRightToLeftLetter)) {
    return absl::InvalidArgumentError("a title cannot be set in a right-to-left script");
  }
  const Surface scratch(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr),
                        cairo_surface_destroy);
  return Painter(booklet, scratch.get()).CheckTitle();
}

absl::StatusOr<std::string> ToPdf(const Booklet& booklet, const std::stop_token& stop) {
  NINEFOLD_RETURN_IF_ERROR(CheckStyle(booklet));
  std::string pdf;
  const Size size = SizeOf(booklet.paper);
  const Surface surface(
      cairo_pdf_surface_create_for_stream(AppendTo, &pdf, size.width, size.height),
      cairo_surface_destroy);
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, booklet.title.c_str());
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "Ninefold");
  // A fixed date makes the file reproducible.
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE,
                                 "2000-01-01T00:00:00Z");

  Painter painter(booklet, surface.get());
  for (const Page& page : LayOut(booklet)) {
    if (stop.stop_requested()) return absl::CancelledError("interrupted");
    painter.Paint(page);
  }
  NINEFOLD_RETURN_IF_ERROR(Finish(surface));
  return pdf;
}

absl::Status WriteSvg(const Booklet& booklet, const SvgSink& sink, const std::stop_token& stop) {
  NINEFOLD_RETURN_IF_ERROR(CheckStyle(booklet));
  const Size size = SizeOf(booklet.paper);
  for (const Page& page : LayOut(booklet)) {
    if (stop.stop_requested()) return absl::CancelledError("interrupted");
    std::string svg;
    const Surface surface(
        cairo_svg_surface_create_for_stream(AppendTo, &svg, size.width, size.height),
        cairo_surface_destroy);
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
    Painter(booklet, surface.get()).Paint(page);
    NINEFOLD_RETURN_IF_ERROR(Finish(surface));
    NINEFOLD_RETURN_IF_ERROR(sink(page.number, svg));
  }
  return absl::OkStatus();
}

}  // namespace ninefold::print

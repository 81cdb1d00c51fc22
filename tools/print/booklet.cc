#include "print/booklet.h"

#include <absl/strings/str_cat.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>

#include <algorithm>
#include <memory>

#include "print/layout.h"
#include "print/painter.h"

namespace ninefold::print {
namespace {

constexpr size_t kMaxTitleBytes = 200;

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

// Passes Cairo's output to a sink, and remembers why the sink failed.
struct Stream {
  PdfSink sink;
  absl::Status status;

  static cairo_status_t Write(void* closure, const unsigned char* bytes, unsigned size) {
    Stream& stream = *static_cast<Stream*>(closure);
    if (stream.status.ok()) {
      stream.status = stream.sink({reinterpret_cast<const char*>(bytes), size});
    }
    return stream.status.ok() ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
  }

  absl::Status Finish(cairo_surface_t* surface) const {
    cairo_surface_finish(surface);
    const cairo_status_t outcome = cairo_surface_status(surface);
    if (!status.ok() || outcome == CAIRO_STATUS_SUCCESS) return status;
    return absl::InternalError(absl::StrCat("cannot draw: ", cairo_status_to_string(outcome)));
  }
};

absl::Status CheckBooklet(const Booklet& booklet) {
  if (std::ranges::count(kPuzzlesPerPage, booklet.per_page) == 0) {
    return absl::InvalidArgumentError("a page holds 1, 2, 4 or 6 puzzles");
  }
  if (booklet.entries.empty()) return absl::InvalidArgumentError("there is no puzzle to print");
  if (booklet.title.size() > kMaxTitleBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the title is longer than ", kMaxTitleBytes, " bytes"));
  }
  const Surface scratch(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr),
                        cairo_surface_destroy);
  return Painter(booklet, scratch.get()).CheckTitle();
}

}  // namespace

absl::Status WritePdf(const Booklet& booklet, const PdfSink& sink, const std::stop_token& stop) {
  if (absl::Status status = CheckBooklet(booklet); !status.ok()) return status;
  Stream stream{sink, {}};
  const Size size = SizeOf(booklet.paper);
  const Surface surface(
      cairo_pdf_surface_create_for_stream(Stream::Write, &stream, size.width, size.height),
      cairo_surface_destroy);
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, booklet.title.c_str());
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "Ninefold");
  // A fixed date makes the file reproducible.
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE,
                                 "2000-01-01T00:00:00Z");

  Painter painter(booklet, surface.get());
  for (const Page& page : LayOut(booklet)) {
    if (stop.stop_requested()) return absl::CancelledError("interrupted");
    if (!stream.status.ok()) break;
    painter.Paint(page);
  }
  return stream.Finish(surface.get());
}

absl::Status WriteSvg(const Booklet& booklet, const SvgSink& sink, const std::stop_token& stop) {
  absl::Status status = CheckBooklet(booklet);
  if (!status.ok()) return status;
  const Size size = SizeOf(booklet.paper);
  for (const Page& page : LayOut(booklet)) {
    if (stop.stop_requested()) return absl::CancelledError("interrupted");
    std::string svg;
    const auto append = [&](std::string_view bytes) {
      svg += bytes;
      return absl::OkStatus();
    };
    Stream stream{append, {}};
    const Surface surface(
        cairo_svg_surface_create_for_stream(Stream::Write, &stream, size.width, size.height),
        cairo_surface_destroy);
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
    Painter(booklet, surface.get()).Paint(page);
    status = stream.Finish(surface.get());
    if (status.ok()) status = sink(page.number, svg);
    if (!status.ok()) break;
  }
  return status;
}

}  // namespace ninefold::print

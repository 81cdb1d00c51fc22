// Puzzles as printable pages, with their solutions at the back. See docs/printing.md.
#pragma once

#include <absl/status/statusor.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "board/grid.h"

namespace ninefold::print {

enum class Paper : uint8_t { kA4, kLetter };

inline constexpr std::array<std::string_view, 2> kPaperNames = {"a4", "letter"};

struct Entry {
  uint64_t number = 0;
  Grid puzzle{};
  std::optional<Grid> solution{};  // without one, the entry is left out of the solution pages
  std::string caption{};           // such as "Hard · ER 4.2"
};

struct Booklet {
  std::string title = "Sudoku";
  std::string font = "DejaVu Sans";
  Paper paper = Paper::kA4;
  int per_page = 4;  // 1, 2, 4 or 6
  std::vector<Entry> entries;
};

absl::StatusOr<std::string> ToPdf(const Booklet& booklet, const std::stop_token& stop);

// Hands over a whole SVG file for each page. Pages are numbered from 1.
using SvgSink = std::function<absl::Status(int page, std::string_view bytes)>;
absl::Status WriteSvg(const Booklet& booklet, const SvgSink& sink, const std::stop_token& stop);

// Whether everything but the entries can be printed.
absl::Status CheckStyle(const Booklet& booklet);

int CountPages(const Booklet& booklet);

}  // namespace ninefold::print

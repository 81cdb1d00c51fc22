// Reports for terminals and in Markdown.
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/report.h"
#include "report/words.h"

namespace ninefold::report {
namespace {

constexpr size_t kLineWidth = 80;

// The header and then the rows, with each column padded to one width.
std::vector<std::vector<std::string>> Aligned(const Table& table) {
  std::vector<std::vector<std::string>> lines = table.rows;
  lines.insert(lines.begin(), table.header);
  for (size_t column = 0; column < table.header.size(); ++column) {
    size_t width = 0;
    for (const auto& line : lines) width = std::max(width, Width(line[column]));
    for (auto& line : lines) {
      std::string& cell = line[column];
      cell = Printable(cell);
      cell.insert(column < table.text_columns ? cell.size() : 0, width - Width(cell), ' ');
    }
  }
  return lines;
}

std::string TerminalTable(const Table& table) {
  std::string out;
  for (const auto& cells : Aligned(table)) {
    const std::string line = absl::StrCat("  ", absl::StrJoin(cells, "  "));
    if (const auto text = absl::StripTrailingAsciiWhitespace(line); !text.empty()) {
      absl::StrAppend(&out, text, "\n");
    }
  }
  return out;
}

// `share` of `width` columns, to an eighth of a column. Anything above nothing shows.
std::string Blocks(double share, int width) {
  static constexpr std::array kEighths = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  const int eighths = static_cast<int>(std::ceil(share * width * 8));
  std::string blocks;
  for (int i = 0; i < width; ++i) blocks += kEighths[std::clamp(eighths - 8 * i, 0, 8)];
  return blocks;
}

// The series side by side, without the categories in which all are blank.
std::string TerminalChart(const Chart& chart) {
  size_t category_width = 0;
  size_t label_width = 0;
  for (size_t i = 0; i < chart.categories.size(); ++i) {
    category_width = std::max(category_width, Width(chart.categories[i]));
    for (const Series& one : chart.series) {
      label_width = std::max(label_width, Width(one.bars[i].label));
    }
  }
  const int room = static_cast<int>(kLineWidth - category_width - 2) /
                   std::max<int>(static_cast<int>(chart.series.size()), 1);
  const int bar_width = std::clamp(room - static_cast<int>(label_width) - 3, 6, 40);

  Table table{.header = {""}, .text_columns = 1 + chart.series.size()};
  for (const Series& one : chart.series) {
    table.header.push_back(chart.series.size() > 1 ? one.name : "");
  }
  const double extent = chart.Extent();
  for (size_t i = 0; i < chart.categories.size(); ++i) {
    std::vector<std::string> row = {chart.categories[i]};
    bool blank = true;
    for (const Series& one : chart.series) {
      const Bar& bar = one.bars[i];
      blank = blank && bar.label.empty();
      row.push_back(absl::StrCat(std::string(label_width - Width(bar.label), ' '), bar.label, " ",
                                 Blocks(bar.value / extent, bar_width)));
    }
    if (!blank) table.rows.push_back(std::move(row));
  }
  return TerminalTable(table);
}

std::string MarkdownText(std::string_view text) {
  std::string out;
  for (const char c : Printable(text)) {
    if (std::string_view("\\`*_[]<>|&~$#").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string MarkdownTable(Table table) {
  std::vector<std::string> rule;
  for (std::string& cell : table.header) {
    cell = MarkdownText(cell);
    rule.emplace_back(rule.size() < table.text_columns ? "---" : "--:");
  }
  for (auto& row : table.rows) std::transform(row.begin(), row.end(), row.begin(), MarkdownText);
  table.rows.insert(table.rows.begin(), rule);
  std::string out;
  for (const auto& cells : Aligned(table)) {
    absl::StrAppend(&out, "| ", absl::StrJoin(cells, " | "), " |\n");
  }
  return out;
}

}  // namespace

std::string ToTerminal(const Report& report) {
  std::vector<std::string> sections;
  for (const Section& section : report.sections) {
    std::vector<std::string> parts;
    if (section.chart) parts.push_back(TerminalChart(*section.chart));
    if (!section.table.rows.empty()) parts.push_back(TerminalTable(section.table));
    if (!section.notes.empty()) parts.emplace_back();
    for (const std::string& note : section.notes) {
      parts.back() += absl::StrJoin(Wrap(note, kLineWidth, 2, 4), "\n") + "\n";
    }
    sections.push_back(absl::StrCat(Printable(section.heading), "\n", absl::StrJoin(parts, "\n")));
  }
  return absl::StrJoin(sections, "\n");
}

std::string ToMarkdown(const Report& report) {
  std::string out = absl::StrCat("## ", MarkdownText(report.title), "\n");
  for (const Section& section : report.sections) {
    if (section.table.rows.empty() && section.notes.empty()) continue;
    absl::StrAppend(&out, "\n### ", MarkdownText(section.heading), "\n");
    if (!section.table.rows.empty()) absl::StrAppend(&out, "\n", MarkdownTable(section.table));
    if (!section.notes.empty()) out += "\n";
    for (const std::string& note : section.notes) {
      absl::StrAppend(&out, "- ", MarkdownText(note), "\n");
    }
  }
  return out;
}

}  // namespace ninefold::report

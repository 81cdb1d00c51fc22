// What `stats` and `bench` have to show, apart from how it is drawn. Every string here is plain
// text: the functions that draw it do the escaping.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ninefold::report {

struct Table {
  std::vector<std::string> header{};
  std::vector<std::vector<std::string>> rows{};  // each as long as the header
  size_t text_columns = 1;                       // the rest are numbers, and align right
};

struct Bar {
  double value = 0;  // not negative
  std::string label{};
};

struct Series {
  std::string name{};
  std::vector<Bar> bars{};         // one for each category
  std::optional<size_t> colour{};  // by default, its position in the chart
};

struct Chart {
  enum class Kind : uint8_t {
    kBars,       // named categories, one below the other
    kHistogram,  // ordered categories from left to right, with values in percent
  };
  Kind kind = Kind::kBars;
  std::string title{};
  std::string caption{};
  std::vector<std::string> categories{};
  std::vector<Series> series{};
  std::optional<Bar> reference{};  // a level to mark across a chart of bars

  // The largest value, or 1 if all are 0, so that it can be divided by.
  double Extent() const;
};

struct Section {
  std::string heading{};
  std::optional<Chart> chart{};
  Table table{};  // left out if it has no rows
  std::vector<std::string> notes{};
};

struct Report {
  std::string title{};
  std::vector<Section> sections{};
};

std::string ToTerminal(const Report& report);
// Tables and notes only.
std::string ToMarkdown(const Report& report);
// One page that loads nothing and runs no script.
std::string ToHtml(const Report& report);
// A whole SVG file, which also serves inside a page. It follows the reader's light or dark theme.
std::string ToSvg(const Chart& chart);

}  // namespace ninefold::report

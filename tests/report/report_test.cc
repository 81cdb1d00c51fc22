#include "report/report.h"

#include <gmock/gmock.h>

#include "report/words.h"

namespace ninefold::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A report with `text` in every place that takes text.
Report Filled(const std::string& text, Chart::Kind kind) {
  const Series series = {text, {{1, text}}};
  const Chart chart = {kind, text, text, {text}, {series, series}, Bar{1, text}};
  return {text, {{text, chart, {{text}, {{text}}}, {text}}, {.heading = text}}};
}

TEST(Words, Numbers) {
  EXPECT_EQ(Grouped(1002003), "1,002,003");
  EXPECT_EQ(Rounded(12345.6), "12,346");
  EXPECT_EQ(Rounded(4.5), "4.50");
  EXPECT_EQ(Rounded(0.00123456), "0.00123");
  EXPECT_EQ(Percent(0), "0.0%");
  EXPECT_EQ(Percent(1e-6), "<0.1%");
  EXPECT_EQ(Percent(1 - 1e-6), ">99.9%");
}

TEST(Words, TextKeepsItsLettersAndLosesItsControls) {
  EXPECT_EQ(Printable("数独 é\x1b[2J\n\xff\xc2\x9b"), "数独 é?[2J????");
  EXPECT_EQ(Width("数独 é"), 6);
}

TEST(Words, ShortNamesStayDistinct) {
  EXPECT_THAT(ShortNames({"a/x.txt", "y.txt"}), ElementsAre("x.txt", "y.txt"));
  EXPECT_THAT(ShortNames({"a/x.txt", "b/x.txt"}), ElementsAre("a/x.txt", "b/x.txt"));
}

TEST(Report, TextStaysTextInEveryForm) {
  for (const auto kind : {Chart::Kind::kBars, Chart::Kind::kHistogram}) {
    const Report report = Filled("<b x=\"|\x1b", kind);
    EXPECT_THAT(ToHtml(report), HasSubstr("&lt;b x=&quot;|?"));
    EXPECT_THAT(ToHtml(report), Not(HasSubstr("<b x")));
    EXPECT_THAT(ToMarkdown(report), HasSubstr("| \\<b x=\"\\|? |"));
    EXPECT_THAT(ToMarkdown(report), Not(HasSubstr(" <b")));
    EXPECT_THAT(ToTerminal(report), Not(HasSubstr("\x1b")));
  }
}

TEST(Report, TerminalBarsAreToScale) {
  const Chart chart = {.categories = {"a", "bb", "unused", "c"},
                       .series = {{"", {{1000, "1000"}, {50, "50"}, {}, {1, "1"}}}}};
  const std::string text = ToTerminal({.sections = {{.heading = "Title", .chart = chart}}});
  EXPECT_THAT(text, HasSubstr("  bb    50 ██\n  c      1 ▏\n"));
}

TEST(Report, AChartOfZerosCanBeDrawn) {
  for (const auto kind : {Chart::Kind::kBars, Chart::Kind::kHistogram}) {
    const std::string svg = ToSvg({.kind = kind, .categories = {"a"}, .series = {{"", {{}}}}});
    EXPECT_THAT(svg, Not(testing::ContainsRegex("nan|inf")));
  }
}

}  // namespace
}  // namespace ninefold::report

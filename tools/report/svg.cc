#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>

#include "report/report.h"
#include "report/words.h"

namespace ninefold::report {
namespace {

constexpr double kChartWidth = 760;
constexpr double kChartMargin = 20;
constexpr double kCharacterWidth = 7.4;  // generous for 13 px text, since the font is the reader's
constexpr int kColours = 8;

// A chart brings its own background, because a page's theme need not match the reader's system.
// The colours are Okabe and Ito's, which colour-blind readers can tell apart.
constexpr const char* kChartStyle = R"(<style>
.chart{font:13px system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;fill:#1f2328}
.chart .paper{fill:#fff;stroke:#d1d9e0}.chart .rule{stroke:#d1d9e0}.chart .faint{fill:#59636e}
.chart .mark{stroke:#59636e;stroke-dasharray:4 3}
.chart .title{font-size:17px;font-weight:600}
.chart .value{paint-order:stroke;stroke:#fff;stroke-width:3px;stroke-linejoin:round}
.s0{fill:#0072b2}.s1{fill:#e69f00}.s2{fill:#009e73}.s3{fill:#cc79a7}
.s4{fill:#56b4e9}.s5{fill:#d55e00}.s6{fill:#c9bd1f}.s7{fill:#888}
@media (prefers-color-scheme:dark){
.chart{fill:#f0f6fc}.chart .paper{fill:#0d1117;stroke:#3d444d}.chart .rule{stroke:#3d444d}
.chart .faint{fill:#9198a1}.chart .mark{stroke:#9198a1}.chart .value{stroke:#0d1117}
.s0{fill:#1f87d6}}
</style>
)";

double TextWidth(std::string_view text) { return kCharacterWidth * Width(text); }

// Draws from the top down. `y` is the first free line.
struct Canvas {
  std::string body;
  double y = kChartMargin;

  // `middle` is the height of the text's centre. Text wider than `room` is squeezed into it.
  void Text(double x, double middle, std::string_view text, const char* style = "",
            const char* anchor = "start", double room = kChartWidth) {
    const double enlargement = std::string_view(style) == "title" ? 1.35 : 1;
    const std::string squeeze =
        enlargement * TextWidth(text) > room
            ? absl::StrFormat(R"( textLength="%.0f" lengthAdjust="spacingAndGlyphs")", room)
            : "";
    absl::StrAppendFormat(&body,
                          R"(<text x="%.1f" y="%.1f" class="%s" text-anchor="%s"%s>%s</text>)"
                          "\n",
                          x, middle + 4.5, style, anchor, squeeze, XmlText(text));
  }

  void Box(double x, double top, double width, double height, size_t colour, std::string_view tip) {
    absl::StrAppendFormat(&body,
                          R"(<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="1.5" )"
                          R"(class="s%d"><title>%s</title></rect>)"
                          "\n",
                          x, top, width, height, colour % kColours, XmlText(tip));
  }

  void Line(double x1, double y1, double x2, double y2, const char* style) {
    absl::StrAppendFormat(&body, "<path d=\"M%.1f %.1fL%.1f %.1f\" class=\"%s\"/>\n", x1, y1, x2,
                          y2, style);
  }

  void Key(double x, size_t colour, const std::string& name) {
    Box(x, y + 2, 12, 12, colour, name);
    Text(x + 18, y + 8, name, "", "start", kChartWidth - kChartMargin - x - 18);
  }
};

size_t ColourOf(const Chart& chart, size_t series) {
  return chart.series[series].colour.value_or(series);
}

std::string Tip(const Chart& chart, size_t series, size_t category) {
  return absl::StrCat(chart.series[series].name, ", ", chart.categories[category], ": ",
                      chart.series[series].bars[category].label);
}

void DrawLegend(const Chart& chart, Canvas& canvas) {
  double x = kChartMargin;
  for (size_t s = 0; s < chart.series.size(); ++s) {
    const double width = 18 + TextWidth(chart.series[s].name);
    if (x > kChartMargin && x + width > kChartWidth - kChartMargin) {
      x = kChartMargin;
      canvas.y += 20;
    }
    canvas.Key(x, ColourOf(chart, s), chart.series[s].name);
    x += width + 16;
  }
  canvas.y += 28;
}

void DrawBars(const Chart& chart, Canvas& canvas) {
  if (chart.series.size() > 1) DrawLegend(chart, canvas);
  double name_width = 0;
  double label_width = 0;
  for (size_t i = 0; i < chart.categories.size(); ++i) {
    name_width = std::clamp(TextWidth(chart.categories[i]), name_width, kChartWidth / 3);
    for (const Series& one : chart.series) {
      label_width = std::max(label_width, TextWidth(one.bars[i].label));
    }
  }
  const double left = kChartMargin + name_width + 10;
  const double scale = (kChartWidth - kChartMargin - label_width - 6 - left) / chart.Extent();
  const double pitch = chart.series.size() > 1 ? 16 : 21;
  const double group = pitch * chart.series.size() + 8;
  const double top = canvas.y;
  const double bottom = top + group * chart.categories.size();
  canvas.y = bottom;
  canvas.Line(left, top, left, bottom, "rule");
  if (chart.reference) {
    const double x = left + chart.reference->value * scale;
    canvas.Line(x, top, x, bottom + 4, "mark");
    canvas.Text(x, bottom + 14, chart.reference->label, "faint", "middle");
    canvas.y += 20;
  }
  for (size_t i = 0; i < chart.categories.size(); ++i) {
    canvas.Text(left - 10, top + group * (i + 0.5), chart.categories[i], "", "end", name_width);
    for (size_t s = 0; s < chart.series.size(); ++s) {
      const Bar& bar = chart.series[s].bars[i];
      const double y = top + group * i + 5 + pitch * s;
      const double length = bar.value > 0 ? std::max(bar.value * scale, 1.0) : 0;
      if (length > 0) canvas.Box(left, y, length, pitch - 2, ColourOf(chart, s), Tip(chart, s, i));
      canvas.Text(left + length + 6, y + pitch / 2 - 1, bar.label, "value");
    }
  }
}

// The first of 1, 2, 5, 10, 20, ... that is at least `value`.
int RoundStep(double value) {
  for (int power = 1;; power *= 10) {
    for (const int step : {power, 2 * power, 5 * power}) {
      if (step >= value) return step;
    }
  }
}

// A strip for each series, all on the same scales.
void DrawHistograms(const Chart& chart, Canvas& canvas) {
  const double left = kChartMargin + 40;
  const double right = kChartWidth - kChartMargin;
  const double slot = (right - left) / std::max<size_t>(chart.categories.size(), 1);
  const double thickness = std::min(slot * 0.84, 64.0);
  const double height = chart.series.size() > 1 ? 96 : 180;
  const int step = RoundStep(chart.Extent() / (chart.series.size() > 1 ? 3 : 5));
  const int ceiling = step * static_cast<int>(std::ceil(chart.Extent() / step));
  double name_width = 0;
  for (const std::string& name : chart.categories)
    name_width = std::max(name_width, TextWidth(name));
  const size_t named_every = RoundStep((name_width + 6) / slot);

  for (size_t s = 0; s < chart.series.size(); ++s) {
    if (chart.series.size() > 1) {
      canvas.Key(kChartMargin, ColourOf(chart, s), chart.series[s].name);
      canvas.y += 22;
    }
    const double floor = canvas.y + 8 + height;
    for (int level = 0; level <= ceiling; level += step) {
      const double y = floor - height * level / ceiling;
      canvas.Line(left, y, right, y, "rule");
      canvas.Text(left - 6, y, absl::StrCat(level, "%"), "faint", "end");
    }
    for (size_t i = 0; i < chart.categories.size(); ++i) {
      const double centre = left + slot * (i + 0.5);
      if (const double value = chart.series[s].bars[i].value; value > 0) {
        const double length = std::max(height * value / ceiling, 1.0);
        canvas.Box(centre - thickness / 2, floor - length, thickness, length, ColourOf(chart, s),
                   Tip(chart, s, i));
      }
      if (i % named_every == 0) canvas.Text(centre, floor + 13, chart.categories[i], "", "middle");
    }
    canvas.y = floor + 28;
  }
}

}  // namespace

std::string ToSvg(const Chart& chart) {
  Canvas canvas;
  const double room = kChartWidth - 2 * kChartMargin;
  canvas.Text(kChartMargin, canvas.y + 8, chart.title, "title", "start", room);
  canvas.Text(kChartMargin, canvas.y + 32, chart.caption, "faint", "start", room);
  canvas.y += chart.caption.empty() ? 30 : 52;
  (chart.kind == Chart::Kind::kBars ? DrawBars : DrawHistograms)(chart, canvas);

  const double height = canvas.y + kChartMargin / 2;
  return absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="chart" width="%.0f" height="%.0f" )"
      R"(viewBox="0 0 %.0f %.0f" role="img" aria-label="%s">)"
      "\n%s"
      R"(<rect class="paper" x="0.5" y="0.5" width="%.0f" height="%.0f" rx="8"/>)"
      "\n%s</svg>\n",
      kChartWidth, height, kChartWidth, height, XmlText(chart.title), kChartStyle, kChartWidth - 1,
      height - 1, canvas.body);
}

}  // namespace ninefold::report

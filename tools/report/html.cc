#include <absl/strings/str_cat.h>

#include "report/report.h"
#include "report/words.h"

namespace ninefold::report {
namespace {

constexpr const char* kPageHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<style>
:root{color-scheme:light dark;background:#f6f8fa;color:#1f2328}
@media (prefers-color-scheme:dark){:root{background:#010409;color:#f0f6fc}}
body{font:15px/1.5 system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;
max-width:880px;margin:2em auto;padding:0 1em}
h2{font-size:1.25em;margin:0 0 .4em}
section{margin:2em 0;overflow-x:auto}
svg{display:block;width:100%;min-width:560px;height:auto;margin-bottom:.6em}
table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:.3em .6em;border-bottom:1px solid #8884;text-align:left}
.number{text-align:right;white-space:nowrap}
li{overflow-wrap:anywhere}
</style>
)";

std::string HtmlRow(const Table& table, const std::vector<std::string>& cells, const char* tag) {
  std::string out = "<tr>";
  for (size_t i = 0; i < cells.size(); ++i) {
    absl::StrAppend(&out, "<", tag, i < table.text_columns ? ">" : R"( class="number">)",
                    XmlText(cells[i]), "</", tag, ">");
  }
  return out + "</tr>\n";
}

std::string HtmlSection(const Section& section) {
  std::string out = "<section>\n";
  out += section.chart ? ToSvg(*section.chart)  // which shows its own title
                       : absl::StrCat("<h2>", XmlText(section.heading), "</h2>\n");
  if (const Table& table = section.table; !table.rows.empty()) {
    out += "<table>\n" + HtmlRow(table, table.header, "th");
    for (const auto& row : table.rows) out += HtmlRow(table, row, "td");
    out += "</table>\n";
  }
  if (!section.notes.empty()) {
    out += "<ul>\n";
    for (const std::string& note : section.notes) out += "<li>" + XmlText(note) + "</li>\n";
    out += "</ul>\n";
  }
  return out + "</section>\n";
}

}  // namespace

std::string ToHtml(const Report& report) {
  const std::string title = XmlText(report.title);
  std::string out = absl::StrCat(kPageHead, "<title>", title, "</title>\n<h1>", title, "</h1>\n");
  for (const Section& section : report.sections) out += HtmlSection(section);
  return out + "</html>\n";
}

}  // namespace ninefold::report

#include "cli/report_output.h"

#include <absl/strings/match.h>

#include "io/output_file.h"

namespace ninefold::cli {
namespace {

constexpr std::array<std::string_view, 5> kReportForms = {"table", "json", "html", "markdown",
                                                          "svg"};
constexpr std::array kReportExtensions = {".txt", ".json", ".html", ".md", ".svg"};

}  // namespace

std::vector<Option> ReportOutput::Options(std::vector<Option> own) {
  own.push_back(Choice("--format", "The report's form (default: by the extension of -o, or table)",
                       std::span(kReportForms).first(forms_), &form_));
  own.push_back(
      List("-o,--output", "FILE", "Write the report here; repeat it for several forms", &paths_));
  own.push_back(
      Text("--html", "FILE", "Also write a self-contained page with charts", &html_path_));
  return own;
}

std::vector<ReportOutput::Destination> ReportOutput::Destinations() const {
  std::vector<Destination> destinations;
  if (paths_.empty() && html_path_ != "-")
    destinations.push_back({"-", form_.value_or(Form::kTable)});
  for (const std::string& path : paths_) {
    Form form = Form::kTable;
    for (size_t i = 0; i < kReportExtensions.size(); ++i) {
      if (absl::EndsWithIgnoreCase(path, kReportExtensions[i])) form = static_cast<Form>(i);
    }
    destinations.push_back({path, form_.value_or(form)});
  }
  if (!html_path_.empty()) destinations.push_back({html_path_, Form::kHtml});
  return destinations;
}

absl::Status ReportOutput::Check(const Session& session) const {
  for (const auto& [path, form] : Destinations()) {
    if (static_cast<size_t>(form) >= forms_) {
      return absl::InvalidArgumentError(path + ": this report has no such form; see --format");
    }
    if (io::OutputFile::PartialPath(path).empty()) continue;  // a stream, which is opened only once
    NINEFOLD_RETURN_IF_ERROR(session.CheckOutput(path));
    NINEFOLD_RETURN_IF_ERROR(io::OutputFile::Open(path).status());
  }
  return absl::OkStatus();
}

absl::Status ReportOutput::Write(const std::function<std::string(Form)>& render) const {
  absl::Status status;
  for (const auto& [path, form] : Destinations())
    status.Update(Session::WriteFile(path, render(form)));
  return status;
}

}  // namespace ninefold::cli

// Where a report goes and in what form: the options that `stats` and `bench` share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/session.h"

namespace ninefold::cli {

class ReportOutput {
 public:
  enum class Form : uint8_t { kTable, kJson, kHtml, kMarkdown, kSvg };

  // Offers the forms up to `last`.
  explicit ReportOutput(Form last) : forms_(static_cast<size_t>(last) + 1) {}

  // `own` and then --format, -o and --html. They store into this object.
  std::vector<Option> Options(std::vector<Option> own);

  // Refuses now what would fail after a long run, or would write over an input.
  absl::Status Check(const Session& session) const;
  absl::Status Write(const std::function<std::string(Form)>& render) const;

 private:
  struct Destination {
    std::string path;
    Form form;
  };
  std::vector<Destination> Destinations() const;

  size_t forms_;
  std::optional<Form> form_;
  std::vector<std::string> paths_;
  std::string html_path_;
};

}  // namespace ninefold::cli

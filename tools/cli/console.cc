#include "cli/console.h"

#include <absl/strings/str_format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "report/words.h"

namespace ninefold::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1B[K";

}  // namespace

void Console::Print(std::string_view line) {
  const std::lock_guard lock(mutex_);
  const std::string erase(std::exchange(showing_, false) ? kEraseLine : "");
  std::fputs((erase + report::Printable(line) + "\n").c_str(), stderr);
}

void Console::ShowProgress(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (std::chrono::steady_clock::now() < hidden_until_) text = {};
  if (text.empty() && !showing_) return;
  // A line that wrapped could not be erased.
  if (winsize size = {}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    text = text.substr(0, size.ws_col - 1);
  std::fputs((std::string(kEraseLine) + std::string(text)).c_str(), stderr);
  showing_ = !text.empty();
}

void Console::MakeWay() {
  {
    const std::lock_guard lock(mutex_);
    hidden_until_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
  }
  ShowProgress("");
}

std::string Duration(double seconds) {
  if (seconds < 1) return absl::StrFormat("%.0f ms", std::ceil(seconds * 1000));
  if (seconds < 60) return absl::StrFormat("%.1f s", seconds);
  const double minutes = std::floor(seconds / 60);
  if (minutes < 60)
    return absl::StrFormat("%.0f min %.0f s", minutes, std::floor(std::fmod(seconds, 60)));
  return absl::StrFormat("%.0f h %.0f min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

std::string Rate(double count, double seconds) {
  const double rate = count / std::max(seconds, 1e-6);
  return (rate < 10 ? absl::StrFormat("%.2g", rate) : Grouped(std::llround(rate))) + " a second";
}

std::string DescribeProgress(const pipeline::Progress& progress) {
  std::string text = Grouped(static_cast<int64_t>(progress.records)) + " done in " +
                     Duration(progress.seconds) + ", " +
                     Rate(static_cast<double>(progress.records), progress.seconds);
  if (const double share = progress.share.value_or(0); share > 0) {
    text +=
        ", " + Percent(share) + ", " + Duration(progress.seconds * (1 - share) / share) + " left";
  }
  return text;
}

}  // namespace ninefold::cli

// What the program says on standard error.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

#include "pipeline/job.h"
#include "report/words.h"

namespace ninefold::cli {

// Keeps a progress line and whole lines from garbling each other. Any thread may use it. Control
// characters, which may come from an input, are never passed on to the terminal.
class Console {
 public:
  ~Console() { ShowProgress(""); }

  void Print(std::string_view line);
  // Replaces the progress line. Empty text removes it.
  void ShowProgress(std::string_view text);
  // Removes the progress line for a moment, because rows are about to go to the same terminal.
  void MakeWay();

 private:
  std::mutex mutex_;
  bool showing_ = false;
  std::chrono::steady_clock::time_point hidden_until_;
};

using report::Grouped;
using report::Percent;

// Such as "2 min 5 s".
std::string Duration(double seconds);
// Such as "1,200 a second".
std::string Rate(double count, double seconds);

std::string DescribeProgress(const pipeline::Progress& progress);

}  // namespace ninefold::cli

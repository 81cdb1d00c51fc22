#include "harness/answers.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <fstream>

namespace ninefold::harness {
namespace {

constexpr size_t kMostBytesPerAnswer = 4096;

bool Agrees(Status said, Status truth, solve::Goal goal) {
  if (goal == solve::Goal::kProveUnique) return said == truth;
  return (said == Status::kUnsolvable) == (truth == Status::kUnsolvable);
}

std::optional<std::string> Fault(const Grid& puzzle, Status truth, solve::Goal goal,
                                 const Answer& answer, bool only_counts) {
  if (answer.solution && !Solves(*answer.solution, puzzle)) {
    return "the answer breaks the rules or the clues";
  }
  if (answer.status && !Agrees(*answer.status, truth, goal)) {
    return "it is " + std::string(Name(truth)) + ", not " + std::string(Name(*answer.status));
  }
  if (only_counts) return answer.status ? std::nullopt : std::optional("the line has no count");
  // Finding two solutions answers the question of uniqueness, whether or not one is shown.
  const bool excused = truth == Status::kUnsolvable ||
                       (goal == solve::Goal::kProveUnique && answer.status == Status::kMultiple);
  if (!answer.solution && !excused)
    return "the line has no solution (for counts, use --counting-peer)";
  return std::nullopt;
}

void TakeWord(std::string_view word, bool only_counts, Answer& answer) {
  if (word.size() == kCells) {
    const std::optional<Grid> grid = ParseGrid(word);
    if (grid && CountClues(*grid) == kCells) answer.solution = grid;
  } else if (uint64_t count = 0; only_counts && absl::SimpleAtoi(std::string(word), &count)) {
    answer.status = std::array{Status::kUnsolvable, Status::kUnique,
                               Status::kMultiple}[std::min<uint64_t>(count, 2)];
  } else {
    for (const Status status :
         {Status::kUnique, Status::kMultiple, Status::kUnsolvable, Status::kSolved}) {
      if (word == Name(status)) answer.status = status;
    }
  }
}

absl::StatusOr<std::string> ReadAnswers(const std::filesystem::path& path, size_t puzzles) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return absl::DataLossError("it wrote no output file");
  if (size > (puzzles + 1) * kMostBytesPerAnswer) {
    return absl::DataLossError(
        absl::StrCat("it wrote over ", kMostBytesPerAnswer, " bytes a puzzle"));
  }
  std::string text(size, '\n');
  std::ifstream(path).read(text.data(), static_cast<std::streamsize>(size));
  return text;
}

}  // namespace

absl::Status CheckAnswer(const Workload& workload, size_t index, solve::Goal goal,
                         const Answer& answer, bool only_counts) {
  const Grid& puzzle = workload.puzzles[index];
  const auto fault = Fault(puzzle, workload.statuses[index], goal, answer, only_counts);
  if (!fault) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat("puzzle ", index + 1, ": ", *fault, ": ", ToString(puzzle)));
}

Answer ParseAnswer(std::string_view line, bool only_counts) {
  const auto in_word = [](char c) { return absl::ascii_isalnum(c) || c == '.'; };
  Answer answer;
  while (!line.empty()) {
    const size_t length = std::find_if_not(line.begin(), line.end(), in_word) - line.begin();
    TakeWord(line.substr(0, length), only_counts, answer);
    line.remove_prefix(std::min(length + 1, line.size()));
  }
  return answer;
}

absl::StatusOr<Checked> CheckFile(const std::filesystem::path& path, const Workload& workload,
                                  solve::Goal goal, bool only_counts) {
  const size_t puzzles = workload.puzzles.size();
  const absl::StatusOr<std::string> text = ReadAnswers(path, puzzles);
  if (!text.ok()) return text.status();
  std::vector<absl::string_view> lines = absl::StrSplit(*text, '\n');
  if (lines.back().empty()) lines.pop_back();
  while (lines.size() > puzzles && lines.back().empty()) lines.pop_back();
  const auto answer_on = [&](size_t line) {
    return ParseAnswer({lines[line].data(), lines[line].size()}, only_counts);
  };
  const size_t header = lines.size() == puzzles + 1 && !answer_on(0).solution ? 1 : 0;
  if (lines.size() != header + puzzles) {
    return absl::DataLossError(
        absl::StrCat("it wrote ", lines.size(), " lines for ", puzzles, " puzzles"));
  }

  bool all_have_status = true;
  for (size_t i = 0; i < puzzles; ++i) {
    const Answer answer = answer_on(header + i);
    if (auto fault = CheckAnswer(workload, i, goal, answer, only_counts); !fault.ok()) return fault;
    all_have_status = all_have_status && answer.status.has_value();
  }
  if (only_counts) return Checked::kCounts;
  return all_have_status ? Checked::kBoth : Checked::kSolutions;
}

}  // namespace ninefold::harness

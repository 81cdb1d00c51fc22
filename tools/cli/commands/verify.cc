#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "board/score.h"
#include "cli/session.h"
#include "solve/solver.h"

namespace ninefold::cli {
namespace {

struct VerifyOptions {
  std::string answer;
  std::string by;
};

// The summary has these as the group "answers" and, with --by, as groups such as "correct_by".
enum Mark { kChecked, kCorrect, kUnreadable, kBlanks, kBlanksRight, kMarks };
constexpr std::array<const char*, kMarks> kMarkNames = {"checked", "correct", "unreadable",
                                                        "blanks", "blanks_right"};
using Marks = std::array<int64_t, kMarks>;

std::string ByGroup(int mark) { return std::string(kMarkNames[mark]) + "_by"; }

class VerifyWork {
 public:
  enum Column { kCorrectColumn, kCellsRightColumn };

  VerifyWork(solve::Solver solver, int answer, std::optional<int> by)
      : solver_(std::move(solver)), answer_(answer), by_(by) {}

  void operator()(const io::Records& records, pipeline::Rows& rows) {
    outcomes_.resize(records.size());
    solutions_.resize(records.size());
    records.Visit([&](auto puzzles) {
      solver_.Solve(puzzles, solve::Goal::kProveUnique, outcomes_, solutions_);
    });
    std::map<std::string_view, Marks> groups;
    for (size_t record = 0; record < records.size(); ++record) {
      Check(records, record, rows, groups[by_ ? records.text(record, *by_) : std::string_view()]);
    }
    for (const auto& [value, marks] : groups) {
      for (int mark = 0; mark < kMarks; ++mark) {
        rows.summary().Add("answers", kMarkNames[mark], marks[mark]);
        if (by_) rows.summary().Add(ByGroup(mark), value, marks[mark]);
      }
    }
  }

 private:
  void Check(const io::Records& records, size_t record, pipeline::Rows& rows, Marks& marks) const {
    const std::optional<Grid> read = records.grid(record, answer_);
    const Grid answer = read.value_or(Grid{});
    const Grid& puzzle = records.puzzles()[record];
    const Grid& solution = solutions_[record];
    bool correct = false;
    if (outcomes_[record].status == Status::kUnique) {
      correct = answer == solution;
      const int right = BlanksRight(answer, puzzle, solution);
      rows.numbers(kCellsRightColumn)[record] = right;
      marks[kBlanks] += kCells - CountClues(puzzle);
      marks[kBlanksRight] += right;
    } else {
      records.Visit([&](auto puzzles) { correct = Solves(answer, puzzles[record]); });
    }
    rows.numbers(kCorrectColumn)[record] = correct ? 1 : 0;
    marks[kChecked] += 1;
    marks[kCorrect] += correct ? 1 : 0;
    marks[kUnreadable] += read ? 0 : 1;
  }

  solve::Solver solver_;
  int answer_;
  std::optional<int> by_;
  std::vector<solve::Outcome> outcomes_;
  std::vector<Grid> solutions_;
};

// Says and records the accuracy of some answers. `suffix` tells their figures from the others'.
void ReportAccuracy(const std::string& label, const std::string& suffix, const Marks& marks,
                    Session& session) {
  std::string line = label + ": ";
  const auto add = [&](const char* figure, Mark part, Mark whole, const char* words) {
    if (marks[whole] == 0) return;
    const double share = static_cast<double>(marks[part]) / static_cast<double>(marks[whole]);
    session.Figure(figure + suffix, share);
    line += (whole == kChecked ? "" : ", ") + Percent(share) + words + " (" + Grouped(marks[part]) +
            " of " + Grouped(marks[whole]) + ")";
  };
  add("exact_accuracy", kCorrect, kChecked, " correct");
  add("cell_accuracy", kBlanksRight, kBlanks, " of blank cells right");
  if (marks[kUnreadable] > 0)
    line += "; " + Grouped(marks[kUnreadable]) + " not readable as a grid";
  if (marks[kChecked] > 0) session.Say(line);
}

void ReportAccuracies(const std::string& by, Session& session) {
  const pipeline::Summary& summary = session.summary();
  Marks marks;
  for (int mark = 0; mark < kMarks; ++mark)
    marks[mark] = summary.Count("answers", kMarkNames[mark]);
  ReportAccuracy("answers", "", marks, session);
  if (by.empty() || marks[kChecked] == 0) return;
  // Numbers come in their order, and other values after them.
  std::vector<std::pair<double, std::string>> values;
  for (const auto& [value, count] : summary.counts.at(ByGroup(kChecked))) {
    double number = 0;
    values.emplace_back(
        absl::SimpleAtod(value, &number) && std::isfinite(number) ? number : HUGE_VAL, value);
  }
  std::ranges::sort(values);
  for (const auto& [number, value] : values) {
    for (int mark = 0; mark < kMarks; ++mark) marks[mark] = summary.Count(ByGroup(mark), value);
    ReportAccuracy(absl::StrCat("  ", by, " ", value.empty() ? "(empty)" : value), ":" + value,
                   marks, session);
  }
}

absl::StatusOr<int> FindInputColumn(const io::Schema& schema, const std::string& option,
                                    const std::string& name) {
  if (const std::optional<int> column = schema.Find(name)) return *column;
  std::string message =
      option + ": there is no column '" + name + "'; beside the puzzle, the input has:";
  for (const io::Schema::Column& column : schema.columns) message += " " + column.name;
  return absl::InvalidArgumentError(message);
}

absl::Status RunVerify(const VerifyOptions& options, Session& session) {
  NINEFOLD_ASSIGN_OR_RETURN(
      input, session.Open(session.settings().inputs, {.not_column = options.answer}));
  NINEFOLD_ASSIGN_OR_RETURN(answer, FindInputColumn(input.schema(), "--answer", options.answer));
  std::optional<int> by;
  if (!options.by.empty()) {
    NINEFOLD_ASSIGN_OR_RETURN(column, FindInputColumn(input.schema(), "--by", options.by));
    by = column;
  }
  const pipeline::Job job = {
      .columns = {{"correct", io::Type::kBoolean}, {"cells_right"}},
      .make_work = [&](const std::stop_token& stop) -> pipeline::Work {
        return VerifyWork(solve::Solver(session.target(), stop), answer, by);
      },
      .takes_pencilmarks = true,
  };
  NINEFOLD_RETURN_IF_ERROR(session.Run(job, input));
  ReportAccuracies(options.by, session);
  return absl::OkStatus();
}

}  // namespace

Command VerifyCommand() {
  auto options = std::make_shared<VerifyOptions>();
  return {
      .summary = "Check a column of answers against the rules and the clues",
      .details =
          "Adds the columns correct, which is true for any valid completion, and cells_right, "
          "the blanks that agree with the unique solution.",
      .examples = {{"ninefold verify sudoku.csv --answer solutions", "Check a data set"},
                   {"ninefold verify run.tsv --answer prediction --by level -o /dev/null",
                    "A model's accuracy at each level"}},
      .options = {Required(Text("--answer", "COLUMN", "The column of proposed answers",
                                &options->answer)),
                  Text("--by", "COLUMN", "Also give the accuracy for each value of this column",
                       &options->by)},
      .run = [options](Session& session) { return RunVerify(*options, session); },
  };
}

}  // namespace ninefold::cli

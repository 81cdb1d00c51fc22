#include <algorithm>

#include "cli/session.h"
#include "solve/solver.h"

namespace ninefold::cli {
namespace {

struct CountOptions {
  uint64_t limit = 1'000'000;
  bool list = false;
};

// Looks for one solution past the limit, so that `capped` means that there really are more.
class CountWork {
 public:
  enum Column { kSolutions, kCapped, kSolution };

  static std::vector<io::Column> Columns(bool list) {
    // A list can start at once only if nothing has to be counted first.
    const io::Shown counts = list ? io::Shown::kOnRequest : io::Shown::kByDefault;
    std::vector<io::Column> columns = {{"solutions", io::Type::kInteger, counts},
                                       {"capped", io::Type::kBoolean, counts}};
    if (list) columns.push_back({"solution", io::Type::kSolution});
    return columns;
  }

  CountWork(solve::Solver solver, CountOptions options)
      : solver_(std::move(solver)), options_(options) {}

  void operator()(const io::Records& records, pipeline::Rows& rows) {
    if (!options_.list || rows.wanted(kSolutions) || rows.wanted(kCapped)) {
      counts_.resize(records.size());
      records.Visit([&](auto puzzles) { solver_.Count(puzzles, options_.limit + 1, counts_); });
    }
    if (options_.list) {
      List(records, rows);
    } else {
      for (size_t record = 0; record < records.size(); ++record)
        SetCount(rows, record, counts_[record]);
    }
    const auto tally = [&](const char* name, auto test) {
      rows.summary().Add("solutions", name, std::ranges::count_if(counts_, test));
    };
    tally("none", [](uint64_t count) { return count == 0; });
    tally("one", [](uint64_t count) { return count == 1; });
    tally("several", [](uint64_t count) { return count > 1; });
    tally("capped", [&](uint64_t count) { return count > options_.limit; });
  }

 private:
  void SetCount(pipeline::Rows& rows, size_t row, uint64_t count) const {
    rows.numbers(kSolutions)[row] = static_cast<int64_t>(std::min(count, options_.limit));
    rows.numbers(kCapped)[row] = count > options_.limit ? 1 : 0;
  }

  void List(const io::Records& records, pipeline::Rows& rows) {
    std::vector<Candidates> puzzles(records.pencilmarks().begin(), records.pencilmarks().end());
    if (puzzles.empty())
      std::ranges::transform(records.puzzles(), std::back_inserter(puzzles), ToCandidates);
    std::vector<uint64_t> listed(records.size());
    solver_.List(puzzles, options_.limit + 1, [&](size_t record, const Grid& solution) {
      if (++listed[record] > options_.limit) return;
      const size_t row = rows.Add(record);
      rows.grids(kSolution)[row] = solution;
      if (rows.wanted(kSolutions) || rows.wanted(kCapped)) SetCount(rows, row, counts_[record]);
    });
    counts_ = std::move(listed);
  }

  solve::Solver solver_;
  CountOptions options_;
  std::vector<uint64_t> counts_;
};

absl::Status RunCount(const CountOptions& options, Session& session) {
  NINEFOLD_RETURN_IF_ERROR(session.Run({
      .columns = CountWork::Columns(options.list),
      .shape = options.list ? pipeline::Shape::kManyRows : pipeline::Shape::kRowPerRecord,
      .make_work = [&](const std::stop_token& stop) -> pipeline::Work {
        return CountWork(solve::Solver(session.target(), stop), options);
      },
      .takes_pencilmarks = true,
  }));
  const auto count = [&](const char* name) {
    return Grouped(session.summary().Count("solutions", name));
  };
  session.Say("solutions: none " + count("none") + ", one " + count("one") + ", several " +
              count("several") + "; over the limit " + count("capped"));
  return absl::OkStatus();
}

}  // namespace

Command CountCommand() {
  auto options = std::make_shared<CountOptions>();
  return {
      .summary = "Count or list the solutions of puzzles",
      .details =
          "Adds the columns solutions and capped, which is true if there are more than the limit. "
          "With --list it adds solution, and the other two only if --fields names them.",
      .examples = {{"ninefold count puzzles.txt", "Count up to a million each"},
                   {"ninefold count --list --limit 10 puzzles.txt", "Up to ten solutions of each"}},
      .options = {Integer("--limit", "Stop at this many solutions (default: 1000000)",
                          &options->limit, 1, INT64_MAX),
                  Flag("--list", "Write a row for each solution", &options->list)},
      .run = [options](Session& session) { return RunCount(*options, session); },
  };
}

}  // namespace ninefold::cli

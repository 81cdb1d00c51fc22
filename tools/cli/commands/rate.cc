#include "cli/rating_columns.h"
#include "cli/session.h"
#include "rate/rater.h"
#include "research/measures.h"

namespace ninefold::cli {
namespace {

class RateWork {
 public:
  enum Column { kStatus, kEr, kTechniques = kEr + kRatingColumns, kDepth, kBackdoor };

  static std::vector<io::Column> Columns() {
    std::vector<io::Column> columns = {io::StatusColumn()};
    AddRatingColumns(columns);
    columns.push_back({"techniques", io::Type::kText, io::Shown::kOnRequest});
    columns.push_back({"te_depth", io::Type::kInteger, io::Shown::kOnRequest});
    columns.push_back({"backdoor", io::Type::kInteger, io::Shown::kOnRequest});
    return columns;
  }

  RateWork(rate::Tenths max_er, simd::Target target, const std::stop_token& stop)
      : max_er_(max_er), target_(target), stop_(stop), rater_(target, stop) {}

  void operator()(const io::Records& records, pipeline::Rows& rows) {
    bool rated = max_er_ < rate::kBeyondScale;  // the status then depends on the rating
    for (int column = kEr; column <= kTechniques; ++column) rated = rated || rows.wanted(column);
    if (!rated || rows.wanted(kDepth) || rows.wanted(kBackdoor)) Measure(records, rows);
    if (!rated) return;
    if (records.pencilmarks().empty()) {
      Rate(records.puzzles(), rows);
    } else {
      Rate(records.pencilmarks(), rows);
    }
  }

 private:
  template <typename Puzzle>
  void Rate(std::span<const Puzzle> puzzles, pipeline::Rows& rows) {
    ratings_.resize(puzzles.size());
    counts_.resize(rows.wanted(kTechniques) ? puzzles.size() : 0);
    rater_.Rate(puzzles, max_er_, ratings_, counts_);
    for (size_t row = 0; row < puzzles.size(); ++row) {
      const rate::Rating& rating = ratings_[row];
      rows.numbers(kStatus)[row] = static_cast<int>(rating.status);
      SetRating(rows, kEr, row, rating);
      if (!counts_.empty()) rows.texts(kTechniques)[row] = rate::FormatCounts(counts_[row]);
    }
  }

  // Sets the columns that need no rating.
  void Measure(const io::Records& records, pipeline::Rows& rows) {
    std::vector<Candidates> marks(records.pencilmarks().begin(), records.pencilmarks().end());
    if (marks.empty())
      std::ranges::transform(records.puzzles(), std::back_inserter(marks), ToCandidates);
    std::vector<Status> statuses(marks.size());
    std::vector<int8_t> depths(rows.wanted(kDepth) ? marks.size() : 0);
    std::vector<int8_t> backdoors(rows.wanted(kBackdoor) ? marks.size() : 0);
    research::MeasureDepths(marks, {statuses, depths, backdoors}, target_, stop_);

    std::ranges::transform(statuses, rows.numbers(kStatus).begin(),
                           [](Status status) { return static_cast<int>(status); });
    static_assert(io::kNone == -1);
    std::ranges::copy(depths, rows.numbers(kDepth).begin());
    std::ranges::copy(backdoors, rows.numbers(kBackdoor).begin());
  }

  rate::Tenths max_er_;
  simd::Target target_;
  std::stop_token stop_;
  rate::Rater rater_;

  std::vector<rate::Rating> ratings_;
  std::vector<rate::TechniqueCounts> counts_;
};

}  // namespace

Command RateCommand() {
  auto max_er = std::make_shared<std::optional<double>>();
  return {
      .summary = "Rate difficulty on the Sudoku Explainer scale",
      .details =
          "Adds the columns status, er, ep, ed, level and hardest. With --fields it can also give "
          "techniques, te_depth and backdoor. A puzzle that is not unique gets no rating.",
      .examples = {{"ninefold rate puzzles.txt", "Rate a file"},
                   {"ninefold rate puzzles.txt --max-er 8.9", "Spend no time on extreme puzzles"},
                   {"ninefold rate puzzles.txt --fields puzzle,er,techniques",
                    "Count the techniques on each path"}},
      .options = {Real("--max-er", "X",
                       "Give up on a puzzle, as too_hard, once it is known to be rated above X",
                       max_er.get())},
      .run =
          [max_er](Session& session) {
            const rate::Tenths limit = rate::RatingAtMost(max_er->value_or(rate::kBeyondScale));
            return session.Run({
                .columns = RateWork::Columns(),
                .make_work = [&](const std::stop_token& stop) -> pipeline::Work {
                  return RateWork(limit, session.target(), stop);
                },
                .takes_pencilmarks = true,
            });
          },
  };
}

}  // namespace ninefold::cli

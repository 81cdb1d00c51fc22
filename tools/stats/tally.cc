#include "stats/tally.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "rate/rater.h"
#include "solve/solver.h"

namespace ninefold::stats {
namespace {

using io::kNone;

constexpr size_t kMostOtherLabels = 20;
constexpr size_t kLongestLabel = 60;

enum Measure { kStatus, kClues, kGuesses, kEr, kLevel, kHardest, kMeasures };
constexpr std::array<const char*, kMeasures> kMeasureNames = {"status", "clues", "guesses",
                                                              "er",     "level", "hardest"};
// Where each measure is in the input.
using Sources = std::array<std::optional<int>, kMeasures>;

template <typename Infos>
std::vector<std::string_view> NamesOf(const Infos& infos) {
  std::vector<std::string_view> names(infos.size());
  std::transform(infos.begin(), infos.end(), names.begin(), [](auto& info) { return info.name; });
  return names;
}

template <typename Enum>
int64_t NumberOf(std::optional<Enum> value) {
  return value ? static_cast<int64_t>(*value) : kNone;
}

// Data frames write a column of whole numbers that has gaps as "3.0", so all numbers are decimal.
int64_t ReadNumber(std::string_view text, int scale, double most) {
  double number = 0;
  const bool good = absl::SimpleAtod({text.data(), text.size()}, &number);
  return good && number >= 0 && number * scale <= most ? std::llround(number * scale) : kNone;
}

int64_t ReadValue(Measure measure, std::string_view text) {
  if (measure == kClues) return ReadNumber(text, 1, kCells);
  if (measure == kGuesses) return ReadNumber(text, 1, 1e15);
  if (measure == kEr) return ReadNumber(text, 10, rate::kBeyondScale);
  if (measure == kLevel) return NumberOf(rate::ParseLevel(text));
  if (measure == kHardest) return NumberOf(rate::ParseTechnique(text));
  const auto* found = std::find(kStatusNames.begin(), kStatusNames.end(), text);
  return found == kStatusNames.end() ? kNone : found - kStatusNames.begin();
}

// The parallel step: finds each measure of each record.
class Measurer {
 public:
  Measurer(const Sources& sources, bool has_puzzles, bool rate, simd::Target target,
           const std::stop_token& stop)
      : sources_(sources), has_puzzles_(has_puzzles), solver_(target, stop) {
    if (rate) rater_.emplace(target, stop);
  }

  void operator()(const io::Records& records, pipeline::Rows& rows) {
    for (int measure = 0; measure < kMeasures; ++measure) {
      const std::optional<int> source = sources_[measure];
      if (!source) continue;
      for (size_t i = 0; i < records.size(); ++i) {
        rows.numbers(measure)[i] =
            ReadValue(static_cast<Measure>(measure), records.text(i, *source));
      }
    }
    if (!has_puzzles_) return;
    for (size_t i = 0; i < records.size(); ++i) {
      if (int64_t& clues = rows.numbers(kClues)[i]; clues == kNone) {
        clues = CountClues(records.puzzles()[i]);
      }
    }
    records.pencilmarks().empty() ? Compute(records.puzzles(), rows)
                                  : Compute(records.pencilmarks(), rows);
  }

 private:
  template <typename Puzzle>
  void Compute(std::span<const Puzzle> puzzles, pipeline::Rows& rows) {
    const auto has_gap = [&](Measure measure) {
      return std::ranges::count(rows.numbers(measure), kNone) > 0;
    };
    if (has_gap(kStatus) || has_gap(kGuesses)) Solve(puzzles, rows);
    if (rater_) Rate(*rater_, puzzles, rows);
  }

  template <typename Puzzle>
  void Solve(std::span<const Puzzle> puzzles, pipeline::Rows& rows) {
    std::vector<solve::Outcome> outcomes(puzzles.size());
    solver_.Solve(puzzles, solve::Goal::kProveUnique, outcomes);
    for (size_t i = 0; i < puzzles.size(); ++i) {
      int64_t& status = rows.numbers(kStatus)[i];
      int64_t& guesses = rows.numbers(kGuesses)[i];
      if (status == kNone) status = static_cast<int>(outcomes[i].status);
      if (guesses == kNone) guesses = outcomes[i].guesses;
    }
  }

  template <typename Puzzle>
  static void Rate(rate::Rater& rater, std::span<const Puzzle> puzzles, pipeline::Rows& rows) {
    std::vector<size_t> places;
    std::vector<Puzzle> unrated;
    for (size_t i = 0; i < puzzles.size(); ++i) {
      if (rows.numbers(kEr)[i] != kNone && rows.numbers(kHardest)[i] != kNone) continue;
      places.push_back(i);
      unrated.push_back(puzzles[i]);
    }
    std::vector<rate::Rating> ratings(unrated.size());
    rater.Rate(unrated, rate::kBeyondScale, ratings);
    for (size_t i = 0; i < places.size(); ++i) {
      rows.numbers(kStatus)[places[i]] = static_cast<int>(ratings[i].status);
      if (ratings[i].status != Status::kUnique) continue;
      rows.numbers(kEr)[places[i]] = ratings[i].er;
      rows.numbers(kLevel)[places[i]] = static_cast<int>(rate::LevelOf(ratings[i].er));
      rows.numbers(kHardest)[places[i]] = NumberOf(ratings[i].hardest);
    }
  }

  Sources sources_;
  bool has_puzzles_;
  solve::Solver solver_;
  std::optional<rate::Rater> rater_;
};

// Keeps five significant digits, so that a histogram cannot grow with its input.
int64_t Coarsened(int64_t value) { return value < 100'000 ? value : 10 * Coarsened(value / 10); }

// The serial step.
void CountRows(const Sources& sources, const io::Records& records, pipeline::Rows& rows,
               Tally& tally) {
  for (size_t i = 0; i < records.size(); ++i) {
    const auto value = [&](Measure measure) { return rows.numbers(measure)[i]; };
    // Another program's levels and techniques are counted under its own names.
    const auto add_label = [&](Measure measure, Labels& labels) {
      const std::optional<int> source = sources[measure];
      const std::string_view text = source ? records.text(i, *source) : "";
      if (value(measure) != kNone) {
        labels.Add(value(measure));
      } else if (!text.empty()) {
        labels.Add(text);
      } else if (measure == kLevel && value(kEr) != kNone) {
        labels.Add(static_cast<size_t>(rate::LevelOf(value(kEr))));
      }
    };
    if (value(kStatus) != kNone) tally.status.Add(value(kStatus));
    if (value(kClues) != kNone) tally.clues.Add(value(kClues));
    if (value(kGuesses) != kNone) tally.guesses.Add(Coarsened(value(kGuesses)));
    if (value(kEr) != kNone) tally.er.Add(value(kEr));
    add_label(kLevel, tally.level);
    add_label(kHardest, tally.hardest);
  }
  tally.records += static_cast<int64_t>(records.size());
}

}  // namespace

Labels::Labels(const std::vector<std::string_view>& known)
    : names_(known.begin(), known.end()),
      counts_(known.size()),
      most_names_(known.size() + kMostOtherLabels) {}

void Labels::Add(std::string_view name) {
  name = name.substr(0, kLongestLabel);
  const auto place = [&] { return std::find(names_.begin(), names_.end(), name) - names_.begin(); };
  if (place() == std::ssize(names_) && names_.size() >= most_names_) name = "(others)";
  if (place() == std::ssize(names_)) {
    names_.emplace_back(name);
    counts_.push_back(0);
  }
  ++counts_[place()];
}

int64_t Labels::Count(std::string_view name) const {
  const auto found = std::find(names_.begin(), names_.end(), name);
  return found == names_.end() ? 0 : counts_[found - names_.begin()];
}

int64_t Labels::total() const { return std::reduce(counts_.begin(), counts_.end()); }

Tally::Tally(std::string name)
    : file(std::move(name)),
      status({kStatusNames.begin(), kStatusNames.end()}),
      level(NamesOf(rate::kLevels)),
      hardest(NamesOf(rate::kTechniques)) {}

void Tally::Finish(const pipeline::Summary& summary) {
  const int64_t malformed = summary.Count("records", "malformed");
  status.Add(static_cast<size_t>(Status::kMalformed), malformed);
  records += malformed;
}

absl::StatusOr<pipeline::Job> TallyJob(const io::Schema& schema, bool rate, simd::Target target,
                                       Tally& tally) {
  Sources sources;
  pipeline::Job job = {.takes_pencilmarks = true};
  for (int measure = 0; measure < kMeasures; ++measure) {
    sources[measure] = schema.Find(kMeasureNames[measure]);
    job.columns.push_back({.name = kMeasureNames[measure], .shown = io::Shown::kNever});
  }
  if (!schema.has_puzzle && rate) {
    return absl::InvalidArgumentError(tally.file + " has no puzzles to rate");
  }
  if (!schema.has_puzzle && sources == Sources{}) {
    return absl::InvalidArgumentError(tally.file + " has no puzzles, and none of the columns " +
                                      absl::StrJoin(kMeasureNames, ", "));
  }
  job.make_work = [=,
                   has_puzzles = schema.has_puzzle](const std::stop_token& stop) -> pipeline::Work {
    return Measurer(sources, has_puzzles, rate, target, stop);
  };
  job.in_order = [sources, &tally](const io::Records& records, pipeline::Rows& rows) {
    if (records.kind() != io::Kind::kMalformed) CountRows(sources, records, rows, tally);
    return absl::OkStatus();
  };
  return job;
}

}  // namespace ninefold::stats

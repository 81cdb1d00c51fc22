#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <cmath>

#include "cli/rating_columns.h"
#include "cli/session.h"
#include "generate/generator.h"

namespace ninefold::cli {
namespace {

struct GenerateOptions {
  generate::Request request;
  std::vector<std::string> require;
  std::vector<std::string> forbid;
  std::optional<double> timeout;
};

class GenerateWork {
 public:
  enum Column { kSolution, kClues, kEr, kFound = kEr + kRatingColumns, kForm, kGrid };

  static std::vector<io::Column> Columns() {
    std::vector<io::Column> columns = {{"solution", io::Type::kSolution}, {"clues"}};
    AddRatingColumns(columns);
    for (const char* name : {"found", "form", "grid"}) {
      columns.push_back({.name = name, .shown = io::Shown::kNever});
    }
    return columns;
  }

  GenerateWork(generate::Generator generator, generate::Detail detail)
      : generator_(std::move(generator)), detail_(detail) {}

  void operator()(const io::Records& records, pipeline::Rows& rows) {
    made_.resize(records.size());
    generator_.Make(records.index(0), detail_, made_);
    for (size_t row = 0; row < made_.size(); ++row) {
      const generate::Generated& made = made_[row];
      rows.puzzles()[row] = made.puzzle;
      rows.grids(kSolution)[row] = made.solution;
      rows.numbers(kClues)[row] = CountClues(made.puzzle);
      rows.numbers(kFound)[row] = int64_t{made.found};
      rows.numbers(kForm)[row] = made.identity.form;
      rows.numbers(kGrid)[row] = made.identity.solution;
      SetRating(rows, kEr, row, made.rating);
    }
  }

 private:
  generate::Generator generator_;
  generate::Detail detail_;
  std::vector<generate::Generated> made_;
};

generate::Detail DetailWanted(const Session& session) {
  for (const char* column : {"er", "ep", "ed", "level", "hardest"}) {
    if (session.Wants(column)) return generate::Detail::kRating;
  }
  const bool puzzle =
      session.Wants("puzzle") || session.Wants("clues") || session.format() == io::Format::kGrid;
  return puzzle ? generate::Detail::kPuzzle : generate::Detail::kSolution;
}

void Sift(generate::Sieve& sieve, pipeline::Rows& rows) {
  for (size_t row = 0; row < rows.size(); ++row) {
    const generate::Identity identity = {rows.numbers(GenerateWork::kForm)[row],
                                         rows.numbers(GenerateWork::kGrid)[row]};
    if (!sieve.Admit(rows.numbers(GenerateWork::kFound)[row] == 1, identity)) rows.Drop(row);
  }
  if (sieve.finished()) rows.Finish();
}

std::string HitRate(const generate::Effort& effort) {
  const auto candidates = static_cast<int64_t>(effort.candidates);
  const auto hits = static_cast<int64_t>(effort.hits);
  if (hits == 0) return absl::StrCat("hit rate: none in ", Grouped(candidates), " candidates");
  const double odds = static_cast<double>(candidates) / static_cast<double>(hits);
  if (odds < 100) return absl::StrCat("hit rate: ", Percent(1 / odds), " of candidates");
  return absl::StrCat("hit rate: 1 in ", Grouped(std::llround(odds)), " candidates");
}

std::string DescribeSearch(const pipeline::Progress& progress, uint64_t wanted,
                           std::optional<double> timeout, const generate::Effort& effort) {
  double left = timeout ? std::max(*timeout - progress.seconds, 0.0) : HUGE_VAL;
  if (progress.records > 0) {
    const double each = progress.seconds / static_cast<double>(progress.records);
    left = std::min(left, each * static_cast<double>(wanted - progress.rows));
  }
  return absl::StrCat(Grouped(progress.rows), " of ", Grouped(wanted), " puzzles, ",
                      HitRate(effort), ", ",
                      std::isinf(left) ? "time left unknown" : Duration(left) + " left");
}

std::string WhyShort(const generate::Sieve& sieve) {
  switch (sieve.state()) {
    case generate::Sieve::State::kGaveUp:
      return "a long search found no further puzzle; with --timeout it goes on for that long";
    case generate::Sieve::State::kExhausted:
      return "the search finds only repeats";
    default:
      return "--timeout was reached";
  }
}

absl::Status RunGenerate(const GenerateOptions& options, Session& session) {
  generate::Request request = options.request;
  request.require = absl::StrJoin(options.require, ",");
  request.forbid = absl::StrJoin(options.forbid, ",");
  request.tireless = options.timeout.has_value();
  NINEFOLD_ASSIGN_OR_RETURN(plan, generate::MakePlan(request));
  plan.seed = session.seed();

  const Shard shard = session.settings().shard.value_or(Shard{});
  if (session.settings().shard && !plan.independent) {
    return absl::InvalidArgumentError(
        "--shard cannot split this set: its puzzles could repeat, so each depends on those before");
  }
  const auto shard_end = [&](uint64_t number) {
    return __uint128_t{plan.count} * number / shard.count;
  };
  const uint64_t wanted = shard_end(shard.number) - shard_end(shard.number - 1);

  generate::Effort effort;
  generate::Sieve sieve(plan);
  const generate::Detail detail = DetailWanted(session);
  const pipeline::Job job = {
      .columns = GenerateWork::Columns(),
      .make_work = [&](const std::stop_token& stop) -> pipeline::Work {
        return GenerateWork(generate::Generator(plan, session.target(), stop, &effort), detail);
      },
      .in_order =
          [&](const io::Records&, pipeline::Rows& rows) {
            Sift(sieve, rows);
            return absl::OkStatus();
          },
      .save = [&] { return sieve.Save(); },
      .restore = [&](std::string_view saved) { sieve.Restore(saved); },
      .shardable = plan.independent,
      .timeout = options.timeout,
      .describe_progress =
          [&](const pipeline::Progress& progress) {
            return DescribeSearch(progress, wanted, options.timeout, effort);
          },
  };
  const bool counted = plan.independent || plan.count == 0;
  NINEFOLD_RETURN_IF_ERROR(session.RunIndices(job, counted ? plan.count : Session::kEndless));

  if (effort.hits != effort.candidates) session.Say(HitRate(effort));
  const int64_t written = session.summary().Count("records", "written");
  if (static_cast<uint64_t>(written) < wanted) {
    session.Shortfall(absl::StrCat("the set is short, ", Grouped(written), " of ", Grouped(wanted),
                                   " puzzles: ", WhyShort(sieve)));
  }
  return absl::OkStatus();
}

template <typename Table>
Option NamingOneOf(const Table& table, Option option) {
  for (const auto& entry : table) option.choices.emplace_back(entry.name);
  return option;
}

std::vector<Option> GenerateOptionList(GenerateOptions& options) {
  generate::Request& request = options.request;
  Option symmetry =
      Text("--symmetry", "NAME", "Of the clues' positions (default: none)", &request.symmetry);
  symmetry.choices = {generate::kSymmetryNames.begin(), generate::kSymmetryNames.end()};
  Option timeout = Real("--timeout", "SECONDS", "Stop after this long, keeping what was found",
                        &options.timeout);
  timeout.shapes_output = false;
  return {
      Integer("-n,--count", "How many puzzles (default: 1)", &request.count, 0,
              generate::kMaxCount),
      NamingOneOf(rate::kLevels, Text("--level", "NAME", "The difficulty", &request.level)),
      Text("--er", "MIN..MAX", "The range of ratings, such as 8.5..9.0", &request.er),
      Text("--clues", "MIN..MAX", "The range of clue counts; high ones are not minimal",
           &request.clues),
      Flag("--minimal", "Stay minimal even with a pattern or a high clue count", &request.minimal),
      symmetry,
      Text("--pattern", "MASK", "Where the clues stand: 81 cells, x for a clue and . for a blank",
           &request.pattern),
      Text("--solution", "GRID", "The solution, or some of its cells", &request.solution),
      NamingOneOf(rate::kTechniques,
                  List("--require", "TECHNIQUE", "Techniques that the solving path must use",
                       &options.require, /*split=*/true)),
      NamingOneOf(rate::kTechniques,
                  List("--forbid", "TECHNIQUE", "Techniques that it must not use", &options.forbid,
                       /*split=*/true)),
      timeout,
  };
}

}  // namespace

Command GenerateCommand() {
  auto options = std::make_shared<GenerateOptions>();
  return {
      .summary = "Generate new puzzles, each with one solution, and rate them",
      .details =
          "Writes the columns puzzle, solution, clues, er, ep, ed, level and hardest. The "
          "constraints combine freely. The same seed gives the same puzzles, and a longer run "
          "begins with the shorter one.",
      .examples = {{"ninefold generate -n 100 --level hard --symmetry rotate180 --seed 1",
                    "A set for a book"},
                   {"ninefold generate -n 10 --require swordfish --er ..3.8",
                    "Puzzles whose hardest step is a swordfish"},
                   {"ninefold generate -n 1000000 --fields puzzle,solution -o train.csv",
                    "Training data, without the cost of rating"}},
      .uses = kOutput | kFields | kSeed | kThreads | kSummary,
      .options = GenerateOptionList(*options),
      .run = [options](Session& session) { return RunGenerate(*options, session); },
  };
}

}  // namespace ninefold::cli

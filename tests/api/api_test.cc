// The shared library, through its C++ and C APIs. tests/python compares it with the program.
#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <thread>

#include "api/call.h"
#include "board/grid.h"
#include "ninefold/ninefold.h"
#include "ninefold/ninefold.hpp"
#include "support/test_data.h"

namespace ninefold {
namespace {

using testing::HasSubstr;

std::vector<Grid> PuzzlesOf(const std::vector<support::Row>& rows) {
  std::vector<Grid> puzzles(rows.size());
  std::ranges::transform(rows, puzzles.begin(),
                         [](const auto& row) { return Parse(row.at("puzzle")).value(); });
  return puzzles;
}

std::vector<Grid> Made(size_t count, const GenerateOptions& options = {}) {
  std::vector<Grid> puzzles(count);
  size_t made = 0;
  EXPECT_FALSE(Generate(puzzles, {}, {}, made, options));
  EXPECT_EQ(made, count);
  return puzzles;
}

ninefold_grid* ForC(std::vector<Grid>& grids) {
  return reinterpret_cast<ninefold_grid*>(grids.data());
}

TEST(Api, SolvesAsTheOracleOnAnyNumberOfThreads) {
  const auto rows = support::ReadTable("status.tsv");
  const std::vector<Grid> puzzles = PuzzlesOf(rows);
  for (const int threads : {0, 1, 5}) {
    std::vector<Grid> solutions(rows.size());
    std::vector<SolveResult> results(rows.size());
    ASSERT_FALSE(Solve(puzzles, solutions, results, {}, {.threads = threads}));
    for (size_t i = 0; i < rows.size(); ++i) {
      ASSERT_EQ(Name(results[i].status), rows[i].at("status"));
      ASSERT_EQ(results[i].clues, CountClues(puzzles[i]));
      ASSERT_EQ(Solves(solutions[i], puzzles[i]), results[i].status != Status::kUnsolvable);
    }
  }
}

TEST(Api, AnOutputMayOverlapItsInput) {
  const std::vector<Grid> puzzles = Made(600);
  std::vector<Grid> expected(puzzles.size());
  ASSERT_FALSE(Solve(puzzles, expected, {}));
  std::vector<Grid> shifted = puzzles;
  shifted.emplace_back();
  ASSERT_FALSE(Solve(std::span(shifted).first(600), std::span(shifted).last(600), {}));
  EXPECT_TRUE(std::ranges::equal(std::span(shifted).last(600), expected));
}

TEST(Api, NamesWhatIsWrongWithAnArgument) {
  std::vector<Grid> grids(3);
  std::vector<Grid> two(2);
  std::vector<Rating> ratings(3);
  std::vector<CountResult> counts(3);
  size_t made = 0;
  const auto refusal = [](const Error& error) {
    EXPECT_EQ(error.code, Error::Code::kInvalidArgument);
    return error.message;
  };
  EXPECT_EQ(refusal(Solve(grids, two, {})), "solutions has 2 entries, not 3");
  EXPECT_EQ(refusal(Canon(grids, {})), "forms has 0 entries, not 3");
  EXPECT_THAT(refusal(Solve(grids, {}, {}, {}, {.threads = -1})), HasSubstr("threads"));
  EXPECT_THAT(refusal(Count(grids, counts, {.limit = 0})), HasSubstr("limit"));
  EXPECT_THAT(refusal(Rate(grids, ratings, {.max_er = std::nan("")})), HasSubstr("max_er"));
  EXPECT_THAT(refusal(Minimize(grids, {}, {}, {.symmetry = "round"})), HasSubstr("rotate180"));
  EXPECT_THAT(refusal(Generate(grids, {}, {}, made, {.clues = "16"})), HasSubstr("17"));
  EXPECT_THAT(refusal(Augment(grids, two, {.copies = SIZE_MAX})), HasSubstr("copies"));
  grids[2][10] = 10;
  EXPECT_EQ(refusal(Solve(grids, {}, {})), "puzzles[2]: r2c2 is 10, not 0 to 9");
}

TEST(Api, StopsAnEndlessCount) {
  for (const size_t count : {1, 4}) {
    std::stop_source stop;
    const std::vector<Grid> empty(count);
    std::vector<CountResult> results(count);
    const std::jthread stopper([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      stop.request_stop();
    });
    const Error error = Count(empty, results, {1'000'000'000'000'000'000}, {2, stop.get_token()});
    EXPECT_EQ(error.code, Error::Code::kCancelled);
  }
}

TEST(Api, TurnsExceptionsIntoErrors) {
  EXPECT_EQ(api::Guarded([]() -> Error { throw std::bad_alloc(); }).code,
            Error::Code::kOutOfMemory);
  EXPECT_EQ(api::Guarded([]() -> Error { throw std::runtime_error("no"); }).code,
            Error::Code::kSystem);
}

TEST(CApi, ReadsAndWritesText) {
  const std::string text = ToText(Made(1)[0]);
  ninefold_grid grid;
  std::array<char, 82> written;
  ASSERT_TRUE(ninefold_parse((text + "\r\n").c_str(), &grid));
  EXPECT_EQ(ninefold_to_text(&grid, written.data()), text);
  for (const std::string& wrong :
       {text.substr(1), text + "1", text.substr(1) + "?", std::string()}) {
    EXPECT_FALSE(ninefold_parse(wrong.c_str(), &grid)) << wrong;
  }
  EXPECT_FALSE(ninefold_parse(nullptr, &grid));
  EXPECT_STREQ(ninefold_version(), Version());
  EXPECT_STREQ(ninefold_status_name(NINEFOLD_TOO_HARD), "too_hard");
  EXPECT_STREQ(ninefold_status_name(200), "");
}

TEST(CApi, CountsAsTheOracle) {
  auto rows = support::ReadTable("counts.tsv");
  rows.resize(30);
  std::vector<Grid> puzzles = PuzzlesOf(rows);
  std::vector<ninefold_count_result> results(rows.size());
  const ninefold_count_options options = {.threads = 0, .limit = 687};
  ASSERT_EQ(ninefold_count(ForC(puzzles), rows.size(), results.data(), &options, nullptr), 0);
  for (size_t i = 0; i < rows.size(); ++i) {
    const uint64_t solutions = std::stoull(rows[i].at("solutions"));
    EXPECT_EQ(results[i].solutions, std::min<uint64_t>(solutions, 687));
    EXPECT_EQ(results[i].capped, solutions > 687);
  }
}

TEST(CApi, FindsTheOraclesMinlexFormsInPlace) {
  const auto rows = support::ReadTable("minlex.tsv");
  std::vector<Grid> grids = PuzzlesOf(rows);
  ASSERT_EQ(ninefold_canon(ForC(grids), grids.size(), ForC(grids), nullptr, nullptr, nullptr), 0);
  for (size_t i = 0; i < rows.size(); ++i) ASSERT_EQ(ToText(grids[i]), rows[i].at("minlex"));
}

TEST(CApi, GeneratesRatesAndMinimizesAsTheCxxApi) {
  constexpr size_t kCount = 10;
  std::vector<Grid> puzzles(kCount);
  std::vector<ninefold_rating> given(kCount);
  ninefold_generate_options options = {};
  options.seed = 7;
  options.level = "medium";
  options.symmetry = "rotate180";
  options.clues = "30..34";
  size_t made = 0;
  ASSERT_EQ(
      ninefold_generate(ForC(puzzles), kCount, nullptr, given.data(), &made, &options, nullptr), 0);
  EXPECT_EQ(made, kCount);
  EXPECT_EQ(
      puzzles,
      Made(kCount, {.seed = 7, .level = "medium", .clues = "30..34", .symmetry = "rotate180"}));

  std::vector<ninefold_rating> rated(kCount);
  ASSERT_EQ(ninefold_rate(ForC(puzzles), kCount, rated.data(), nullptr, nullptr), 0);
  for (size_t i = 0; i < kCount; ++i) {
    EXPECT_EQ(rated[i].er, given[i].er);
    EXPECT_STREQ(rated[i].level, "medium");
    EXPECT_STREQ(rated[i].hardest, given[i].hardest);
  }
  const ninefold_rate_options easy = {.threads = 1, .max_er = 1.2};
  ASSERT_EQ(ninefold_rate(ForC(puzzles), 1, rated.data(), &easy, nullptr), 0);
  EXPECT_EQ(rated[0].status, NINEFOLD_TOO_HARD);
  EXPECT_TRUE(std::isnan(rated[0].er));

  std::vector<Grid> expected(kCount);
  ASSERT_FALSE(Minimize(puzzles, expected, {}, {.seed = 3}));
  const ninefold_minimize_options seeded = {.threads = 0, .seed = 3, .symmetry = nullptr};
  ASSERT_EQ(ninefold_minimize(ForC(puzzles), kCount, ForC(puzzles), nullptr, &seeded, nullptr), 0);
  EXPECT_EQ(puzzles, expected);
  std::vector<ninefold_minimize_result> checks(kCount);
  ASSERT_EQ(ninefold_minimize(ForC(puzzles), kCount, nullptr, checks.data(), nullptr, nullptr), 0);
  for (const auto& check : checks) EXPECT_TRUE(check.was_minimal);
}

TEST(CApi, ReportsErrors) {
  ninefold_error error;
  std::vector<Grid> grids(2);
  EXPECT_EQ(ninefold_solve(nullptr, 2, nullptr, nullptr, nullptr, &error),
            NINEFOLD_INVALID_ARGUMENT);
  EXPECT_STREQ(error.message, "puzzles is NULL");
  EXPECT_EQ(ninefold_solve(nullptr, 0, nullptr, nullptr, nullptr, &error), NINEFOLD_OK);
  EXPECT_STREQ(error.message, "");
  EXPECT_EQ(ninefold_rate(ForC(grids), 2, nullptr, nullptr, nullptr), NINEFOLD_INVALID_ARGUMENT);

  const std::string long_name(5000, 'z');
  ninefold_generate_options options = {};
  options.level = long_name.c_str();
  size_t made = 1;
  const auto generate = [&] {
    return ninefold_generate(ForC(grids), 2, nullptr, nullptr, &made, &options, &error);
  };
  EXPECT_EQ(generate(), NINEFOLD_INVALID_ARGUMENT);
  EXPECT_EQ(std::strlen(error.message), sizeof error.message - 1);

  options = {};
  options.er = "11.9..";
  options.timeout = 0.02;
  EXPECT_EQ(generate(), NINEFOLD_INCOMPLETE);
  EXPECT_EQ(made, 0);
}

TEST(CApi, MayBeCalledFromManyThreadsAtOnce) {
  std::vector<Grid> puzzles = Made(400);
  std::vector<Grid> expected(puzzles.size());
  ASSERT_FALSE(Solve(puzzles, expected, {}));
  std::vector<std::jthread> threads;
  for (const size_t step : {1, 1, 20, 400, 400, 400}) {
    threads.emplace_back([&, step] {
      std::vector<Grid> found(puzzles.size());
      for (size_t i = 0; i < puzzles.size(); i += step) {
        EXPECT_EQ(
            ninefold_solve(ForC(puzzles) + i, step, ForC(found) + i, nullptr, nullptr, nullptr), 0);
      }
      EXPECT_EQ(found, expected);
    });
  }
}

}  // namespace
}  // namespace ninefold

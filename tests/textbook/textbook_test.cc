#include <gmock/gmock.h>

#include <set>

#include "support/reference_solver.h"
#include "support/test_data.h"
#include "textbook/solver.h"
#include "textbook/trace.h"

namespace ninefold::textbook {
namespace {

using solve::Goal;

constexpr std::string_view kClassic =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

Grid Parsed(std::string_view text) { return ParseGrid(text).value(); }

template <typename Puzzle>
std::pair<solve::Outcome, Grid> Solved(const Solver& solver, const Puzzle& puzzle, Goal goal) {
  std::pair<solve::Outcome, Grid> result;
  solver.Solve(std::span(&puzzle, 1), goal, {&result.first, 1}, {&result.second, 1});
  return result;
}

class EachMethod : public testing::TestWithParam<Method> {};
INSTANTIATE_TEST_SUITE_P(, EachMethod, testing::Values(Method::kBacktrack, Method::kFewest));

TEST_P(EachMethod, GivesTheKnownStatuses) {
  const Solver solver(GetParam());
  std::set<std::string> seen;
  for (const support::Row& row : support::ReadTable("status.tsv")) {
    const Grid puzzle = Parsed(row.at("puzzle"));
    if (CountClues(puzzle) < 26 && !HasClash(puzzle)) continue;  // these can take hours
    const auto [outcome, solution] = Solved(solver, puzzle, Goal::kProveUnique);
    ASSERT_EQ(Name(outcome.status), row.at("status")) << row.at("puzzle");
    EXPECT_EQ(Solves(solution, puzzle), outcome.status != Status::kUnsolvable);
    EXPECT_EQ(Solved(solver, puzzle, Goal::kFirstSolution).first.status,
              outcome.status == Status::kUnsolvable ? Status::kUnsolvable : Status::kSolved);
    seen.insert(row.at("status"));
  }
  EXPECT_EQ(seen.size(), 3);
}

TEST_P(EachMethod, MeetsEverySolutionOfPencilmarksOnce) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    Candidates puzzle =
        ToCandidates(support::KeepClues(support::RandomSolution(random), 34, random));
    for (int i = 0; i < 6; ++i) puzzle[random.Below(kCells)].erase(1 + random.Below(9));
    std::vector<Grid> met;
    Search search(puzzle, GetParam());
    while (const std::optional<Event> event = search.Step()) {
      if (event->kind == Event::kSolution) met.push_back(search.grid());
    }
    EXPECT_THAT(met, testing::UnorderedElementsAreArray(support::ReferenceSolutions(puzzle, 9999)));
    EXPECT_EQ(search.grid(), SinglesOf(puzzle));
  }
}

TEST_P(EachMethod, StopsInTheMiddleOfAPuzzle) {
  std::stop_source stop;
  int events = 0;
  const Solver solver(GetParam(), stop.get_token(), [&](size_t, const Event&, const Search&) {
    if (++events == 10) stop.request_stop();
  });
  Solved(solver, Grid{}, Goal::kProveUnique);
  EXPECT_EQ(events, 10);
}

TEST(Search, FewestTakesAForcedCellFirst) {
  Search search(ToCandidates(Parsed(kClassic)), Method::kFewest);
  EXPECT_EQ(search.Step(), (Event{Event::kPlace, CellAt(4, 4), 5}));
}

TEST(Trace, ShowsTheFirstDeadEndAndTheWayBack) {
  std::vector<std::string> lines;
  const Solver solver(Method::kBacktrack, {},
                      [&](size_t, const Event& event, const Search& search) {
                        AppendTraceLine(1, event, search, lines.emplace_back());
                      });
  Solved(solver, Parsed(kClassic), Goal::kFirstSolution);
  EXPECT_EQ(lines.at(1), R"({"record":1,"event":"place","cell":"r1c4","digit":2,)"
                         R"("cells":["r1c3","r1c4"],"untried":[[2,4],[6]]})"
                         "\n");
  EXPECT_THAT(lines.at(5), testing::HasSubstr(R"("event":"dead_end","cell":"r1c9","cells")"));
  EXPECT_THAT(lines.at(6), testing::HasSubstr(R"("event":"undo","cell":"r1c8","digit":9,)"));
  EXPECT_THAT(lines.back(), testing::HasSubstr(R"("event":"solution","grid":"534678912672)"));
}

}  // namespace
}  // namespace ninefold::textbook

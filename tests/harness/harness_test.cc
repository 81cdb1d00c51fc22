#include <gmock/gmock.h>

#include <algorithm>

#include "harness/results.h"
#include "support/reference_solver.h"

namespace ninefold::harness {
namespace {

using solve::Goal;
using testing::ElementsAre;

TEST(Peer, SplitsAtSpacesOutsideQuotes) {
  const auto peer = Peer(R"(my solver=run  'a b'c "it's" '' $HOME;x=1 {in})", false);
  ASSERT_TRUE(peer.ok());
  EXPECT_EQ(peer->name, "my solver");
  EXPECT_THAT(peer->command, ElementsAre("run", "a bc", "it's", "", "$HOME;x=1", "{in}"));
  for (const char* bad : {"run {in}", "=run", "name= ", "name='run"}) {
    EXPECT_FALSE(Peer(bad, false).ok()) << bad;
  }
}

TEST(Sample, DrawsFromTheWholeStream) {
  Sample sample(300, 1);
  for (int i = 0; i < 9000; ++i) sample.Add({static_cast<uint8_t>(i / 3000)});
  ASSERT_EQ(sample.puzzles().size(), 300);
  for (const uint8_t third : {0, 1, 2}) {
    EXPECT_NEAR(std::count(sample.puzzles().begin(), sample.puzzles().end(), Grid{third}), 100, 30);
  }
}

TEST(Controls, HaveEveryStatusAndNoClash) {
  const Workload controls = ControlWorkload(1);
  for (size_t i = 0; i < controls.puzzles.size(); ++i) {
    constexpr std::array kByCount = {Status::kUnsolvable, Status::kUnique, Status::kMultiple};
    EXPECT_EQ(controls.statuses[i],
              kByCount[support::ReferenceSolutions(controls.puzzles[i], 2).size()]);
    EXPECT_FALSE(HasClash(controls.puzzles[i]));
  }
  for (const Status status : {Status::kUnsolvable, Status::kUnique, Status::kMultiple}) {
    EXPECT_EQ(std::count(controls.statuses.begin(), controls.statuses.end(), status), 10);
  }
}

TEST(Answers, AreJudgedByRulesCluesAndStatus) {
  Random random(1);
  const Grid solution = support::RandomSolution(random);
  const Grid puzzle = support::KeepClues(solution, 30, random);
  const std::string good = ToString(solution);
  const auto passes = [&](Status truth, const std::string& line, Goal goal = Goal::kProveUnique,
                          bool only_counts = false) {
    return CheckAnswer({{puzzle}, {truth}}, 0, goal, ParseAnswer(line, only_counts), only_counts)
        .ok();
  };
  EXPECT_TRUE(passes(Status::kUnique, good + "\r"));
  EXPECT_TRUE(passes(Status::kUnique, ToString(puzzle) + ":1:" + good));
  EXPECT_TRUE(passes(Status::kMultiple, "multiple"));
  EXPECT_TRUE(passes(Status::kUnsolvable, ""));
  EXPECT_TRUE(passes(Status::kMultiple, "solved," + good, Goal::kFirstSolution));
  EXPECT_TRUE(passes(Status::kMultiple, ToString(puzzle) + " 17", Goal::kProveUnique, true));

  EXPECT_FALSE(passes(Status::kUnique, ToString(puzzle)));
  EXPECT_FALSE(passes(Status::kUnique, ToString(support::RandomSolution(random))));
  EXPECT_FALSE(passes(Status::kUnique, "unique"));
  EXPECT_FALSE(passes(Status::kUnique, "1"));
  EXPECT_FALSE(passes(Status::kUnique, "solved," + good));
  EXPECT_FALSE(passes(Status::kMultiple, "unique\t" + good));
  EXPECT_FALSE(passes(Status::kMultiple, "multiple", Goal::kFirstSolution));
  EXPECT_FALSE(passes(Status::kMultiple, "1", Goal::kProveUnique, true));
  EXPECT_FALSE(passes(Status::kUnsolvable, "", Goal::kProveUnique, true));
}

TEST(Speed, IsTheMedianOnTheChosenClockAgainstTheFirstPeer) {
  Plan plan = {.entrants = {Kernel(simd::BestTarget(), 1), Peer("peer=x", false).value()}};
  const Race race = {.puzzles = 1000,
                     .rows = {{.runs = {{9, 1}, {1, 1}, {2, 1}}}, {.runs = {{6, 5}, {10, 5}}}}};
  const Speed speed = SpeedOf(plan, race, 0).value_or(Speed{});
  EXPECT_EQ(speed.puzzles_per_second, 500);
  EXPECT_EQ(speed.microseconds, 2000);
  EXPECT_EQ(speed.spread, 2);
  EXPECT_EQ(speed.ratio, 4);
  plan.wall_clock = true;
  EXPECT_EQ(SpeedOf(plan, race, 0).value_or(Speed{}).ratio, 5);
}

TEST(Race, AlternatesAndChecksOurOwnSolversToo) {
  const Plan plan = {
      .entrants = {Kernel(simd::BestTarget(), 3), Textbook(textbook::Method::kFewest)},
      .repeats = 2,
      .limit = {60}};
  std::vector<int> turns;
  const Progress log = [&](const Entrant& entrant, int round) {
    turns.push_back(10 * round + entrant.threads);
  };
  Workload workload = ControlWorkload(1);
  EXPECT_EQ(RunRace(plan, "", workload, 3, log).value().rows[1].runs.size(), 2);
  EXPECT_THAT(turns, ElementsAre(3, 1, 13, 11, 23, 21));

  workload.statuses.assign(workload.statuses.size(), Status::kUnique);
  const Race race = RunRace(plan, "", workload, 1, log).value();
  EXPECT_EQ(Verdict(race.rows[0]), "wrong");
  EXPECT_FALSE(SpeedOf(plan, race, 0));
}

}  // namespace
}  // namespace ninefold::harness

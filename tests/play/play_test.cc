#include <gmock/gmock.h>

#include "play/state.h"
#include "support/reference_solver.h"

namespace ninefold::play {
namespace {

using testing::ElementsAre;

// r1c1 and r1c2 are givens, and r1c3 and r1c4 are 4 and 6.
constexpr std::string_view kPuzzle =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

class Playing : public testing::Test {
 protected:
  // > and < are arrow keys.
  void Type(std::string_view keys) {
    for (const char key : keys)
      state_.Press(key == '>' ? int{kRight} : key == '<' ? int{kLeft} : key);
  }
  Bot bot() const { return state_.bot.value_or(Bot({}, textbook::Method::kFewest)); }

  const Grid puzzle_ = ParseGrid(kPuzzle).value_or(Grid{});
  const Grid solution_ = support::ReferenceSolutions(puzzle_, 1).at(0);
  State state_ = {Game(puzzle_, solution_)};
  const Game& game_ = state_.game;
};

TEST_F(Playing, AHintOutlastsPencillingButNotAnEntry) {
  Type("h");
  const std::vector<std::string> hint = state_.message;
  Type("p12pm");
  EXPECT_EQ(state_.message, hint);
  EXPECT_EQ(state_.page, 1);
  Type("1");
  EXPECT_TRUE(state_.message.empty());
  EXPECT_EQ(state_.page, 0);
}

TEST_F(Playing, GivensAreLocked) {
  Type("10p2");
  EXPECT_EQ(game_.digits(), puzzle_);
  EXPECT_EQ(game_.marks(), Candidates{});
}

TEST_F(Playing, TheCursorWraps) {
  Type("<");
  state_.Press(kUp);
  EXPECT_EQ(state_.cursor, 80);
}

TEST_F(Playing, BothSidesOfAClashShow) {
  Type(">>5");
  EXPECT_EQ(game_.Clashes(), CellSet::Of(0) | CellSet::Of(2));
  Type("0");
  EXPECT_TRUE(game_.Clashes().empty());
}

TEST_F(Playing, UndoBringsBackRubbedOutMarks) {
  Type(">>p1242p>2");
  EXPECT_EQ(game_.marks()[2], DigitSet::Of(1) | DigitSet::Of(4));
  Type("4");
  EXPECT_EQ(game_.marks()[2], DigitSet::Of(1));
  Type("u");
  EXPECT_EQ(game_.marks()[2], DigitSet::Of(1) | DigitSet::Of(4));
  Type("uuuuuuuu");
  EXPECT_EQ(game_.digits(), puzzle_);
  EXPECT_EQ(game_.marks(), Candidates{});
  EXPECT_EQ(state_.cursor, 2);
}

TEST_F(Playing, CheckAndHintFindAMistakeThatDoesNotClash) {
  Type(">>1>6c");
  EXPECT_TRUE(game_.Clashes().empty());
  EXPECT_EQ(state_.flagged, CellSet::Of(2));
  Type("h");
  EXPECT_THAT(state_.message, ElementsAre("The 1 in r1c3 is wrong."));
  EXPECT_EQ(state_.cursor, 2);
}

TEST_F(Playing, TheTimerStopsWhenSolved) {
  state_.Tick(3);
  for (state_.cursor = 0; state_.cursor < kCells; ++state_.cursor) {
    state_.Press('0' + solution_[state_.cursor]);
  }
  state_.Tick(5);
  EXPECT_THAT(state_.message, ElementsAre("Solved!"));
  EXPECT_EQ(state_.seconds, 3);
}

TEST_F(Playing, TheBotKeepsItsPace) {
  Type("b");
  state_.Tick(0.6);
  EXPECT_EQ(bot().placements(), 2);
  Type(" ");
  state_.Tick(10);
  Type("s");
  EXPECT_EQ(bot().placements(), 3);
  Type("- ");
  state_.Tick(3);
  EXPECT_EQ(bot().placements(), 5);
  EXPECT_EQ(bot().dead_ends(), 1);
}

TEST_F(Playing, TheBotDropsMistakesAndLeavesTheGameAlone) {
  Type(">>1be");
  state_.Tick(1);
  EXPECT_TRUE(bot().finished());
  EXPECT_EQ(bot().search().grid(), solution_);
  Type("b");
  EXPECT_FALSE(state_.bot);
  EXPECT_EQ(CountClues(game_.digits()), CountClues(puzzle_) + 1);
  EXPECT_EQ(state_.seconds, 0);
}

TEST(Hints, LeadAllTheWayToTheSolution) {
  Random random(3);
  int without_placement = 0;
  for (int round = 0; round < 8; ++round) {
    const Grid puzzle = support::RandomMinimalPuzzle(random);
    Game game(puzzle, support::ReferenceSolutions(puzzle, 1).at(0));
    for (int asked = 0; asked < 300 && !game.solved(); ++asked) {
      const Hint hint = game.NextHint();
      const size_t place = hint.paragraphs.at(2).find("Place ");
      without_placement += place == std::string::npos ? 1 : 0;
      if (place == std::string::npos) continue;
      game.Enter(hint.cell.value_or(0), hint.paragraphs[2][place + 6] - '0');
    }
    EXPECT_TRUE(game.solved()) << ToString(puzzle);
  }
  EXPECT_GT(without_placement, 0);
}

}  // namespace
}  // namespace ninefold::play

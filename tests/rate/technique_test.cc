// A board for each technique and variant, with the step that Sudoku Explainer 1.2.1 takes on it.

#include "rate/technique.h"

#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "proof_checker.h"
#include "rate/rater.h"
#include "rate/wording.h"
#include "support/test_data.h"

namespace ninefold::rate {
namespace {

class TechniqueExample : public testing::TestWithParam<support::Row> {};

TEST_P(TechniqueExample, IsTheNextStep) {
  const support::Row& row = GetParam();
  Grid filled{};
  Candidates marks{};
  std::istringstream board(row.at("board"));  // "=5" is a filled cell, and "15" its candidates
  for (int cell = 0; cell < kCells; ++cell) {
    std::string word;
    board >> word;
    if (word[0] == '=') {
      filled[cell] = word[1] - '0';
    } else {
      for (const char digit : word) marks[cell].insert(digit - '0');
    }
  }

  const Path path = Rater().Explain(filled, marks, {.max_steps = 1});
  ASSERT_EQ(path.steps.size(), 1);
  const Deduction& step = path.steps[0].deduction;
  EXPECT_EQ(Name(step.technique), row.at("technique"));
  EXPECT_EQ(FormatRating(step.rating), row.at("rating"));
  EXPECT_EQ(Effect(step), row.at("effect"));
  if (row.at("variant").starts_with("type")) {
    EXPECT_EQ(step.type, row.at("variant")[4] - '0');
  }
  EXPECT_TRUE(Reason(step).ends_with('.'));
  EXPECT_EQ(SpellChains(step).empty(), step.argument == Argument::kNone);
  EXPECT_EQ(FaultIn(step, marks), "");
}

INSTANTIATE_TEST_SUITE_P(, TechniqueExample,
                         testing::ValuesIn(support::ReadTable("techniques.tsv")),
                         [](const auto& example) {
                           return example.param.at("technique") + "_" + example.param.at("variant");
                         });

TEST(Technique, EachHasAnExample) {
  std::set<std::optional<Technique>> seen;
  for (const auto& row : support::ReadTable("techniques.tsv")) {
    seen.insert(ParseTechnique(row.at("technique")));
  }
  EXPECT_EQ(seen.size(), kTechniqueCount);
  EXPECT_FALSE(seen.contains(std::nullopt));
}

TEST(Technique, LevelsFollowTheRating) {
  for (const auto& [er, level] : {std::pair{0, "easy"},
                                  {14, "easy"},
                                  {15, "medium"},
                                  {24, "medium"},
                                  {25, "hard"},
                                  {49, "hard"},
                                  {50, "diabolical"},
                                  {89, "diabolical"},
                                  {90, "extreme"},
                                  {200, "extreme"}}) {
    EXPECT_EQ(Name(LevelOf(er)), level) << er;
    EXPECT_EQ(ParseLevel(level), LevelOf(er));
  }
  EXPECT_EQ(ParseLevel("fiendish"), std::nullopt);
}

TEST(Technique, RatingsSurviveBeingTyped) {
  for (int rating = 0; rating <= kBeyondScale; ++rating) {
    EXPECT_EQ(RatingAtMost(std::stod(FormatRating(rating))), rating);
  }
  EXPECT_EQ(RatingAtMost(7.29), 72);
  EXPECT_EQ(RatingAtMost(1e30), kBeyondScale);
}

}  // namespace
}  // namespace ninefold::rate

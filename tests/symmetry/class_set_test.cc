#include "symmetry/class_set.h"

#include <gtest/gtest.h>

#include <map>
#include <thread>
#include <vector>

#include "board/random.h"
#include "support/reference_solver.h"
#include "symmetry/minlex.h"

namespace ninefold::symmetry {
namespace {

// Each grid differs from the last in one cell, as the grids fill up and empty again.
std::vector<Grid> CloseGrids(int count) {
  Random random(1);
  std::vector<Grid> grids(1);
  for (int i = 1; i < count; ++i) {
    grids.push_back(grids.back());
    grids.back()[random.Below(kCells)] = i / 1000 % 2 == 0 ? 1 + random.Below(9) : 0;
  }
  return grids;
}

// Solved forms that differ only in their last band, and each again with one cell wrong or blank.
std::vector<Grid> CloseSolvedForms() {
  Random random(2);
  Grid two_bands = support::RandomSolution(random);
  Minlex({&two_bands, 1}, {&two_bands, 1});
  std::fill(two_bands.begin() + 54, two_bands.end(), 0);
  std::vector<Grid> forms;
  for (Grid form : support::ReferenceSolutions(ToCandidates(two_bands), 500)) {
    forms.push_back(form);
    form[random.Below(kCells)] = random.Below(10);
    forms.push_back(form);
  }
  return forms;
}

void ExpectTheAnswersOfAMap(const std::vector<Grid>& forms) {
  ClassSet classes;
  std::map<Grid, uint64_t> expected;
  const uint64_t highest = ClassSet::kMaxNumber - forms.size();
  for (const uint64_t number : {highest / 2, highest, uint64_t{0}}) {
    std::vector<int64_t> handles(forms.size());
    classes.Add(forms, number, handles);
    for (size_t i = 0; i < forms.size(); ++i) {
      uint64_t& lowest = expected.emplace(forms[i], number + i).first->second;
      lowest = std::min(lowest, number + i);
      ASSERT_EQ(ClassSet::First(handles[i]), lowest) << i;
    }
  }
}

TEST(ClassSet, AgreesWithAMap) { ExpectTheAnswersOfAMap(CloseGrids(60'000)); }

TEST(ClassSet, FindsTheFirstMembersWhateverTheOrderOfThreads) {
  constexpr size_t kBatch = 250;
  constexpr size_t kThreads = 4;
  const std::vector<Grid> forms = CloseGrids(80 * kBatch);
  ClassSet classes;
  std::vector<int64_t> handles(forms.size());
  const auto add_backwards = [&](size_t thread) {
    for (size_t done = thread * kBatch; done < forms.size(); done += kThreads * kBatch) {
      const size_t first = forms.size() - done - kBatch;
      classes.Add({&forms[first], kBatch}, first, {&handles[first], kBatch});
    }
  };
  std::vector<std::jthread> threads(kThreads);
  for (size_t i = 0; i < kThreads; ++i) threads[i] = std::jthread(add_backwards, i);
  threads.clear();
  std::map<Grid, uint64_t> expected;
  for (size_t i = 0; i < forms.size(); ++i)
    ASSERT_EQ(ClassSet::First(handles[i]), expected.emplace(forms[i], i).first->second) << i;
}

TEST(ClassSet, TellsSolvedFormsApart) {
  const std::vector<Grid> forms = CloseSolvedForms();
  ASSERT_GT(forms.size(), 100U);
  ExpectTheAnswersOfAMap(forms);
}

}  // namespace
}  // namespace ninefold::symmetry

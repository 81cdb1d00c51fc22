#include "symmetry/class_set.h"

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "board/random.h"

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

TEST(ClassSet, AgreesWithAMap) {
  const std::vector<Grid> forms = CloseGrids(60'000);
  ClassSet classes;
  std::map<Grid, uint64_t> expected;
  for (const uint64_t number : {ClassSet::kMaxNumber - forms.size(), uint64_t{0}}) {
    std::vector<uint64_t> firsts(forms.size());
    classes.Add(forms, number, firsts);
    for (size_t i = 0; i < forms.size(); ++i) {
      ASSERT_EQ(firsts[i], expected.emplace(forms[i], number + i).first->second) << i;
    }
  }
}

}  // namespace
}  // namespace ninefold::symmetry

#include "generate/mutate.h"

#include "generate/grids.h"

namespace ninefold::generate {
namespace {

struct Move {
  int removed;  // orbits
  int added;
};

// Drawn uniformly, so repeats are weights.
constexpr std::array<Move, 8> kMoves = {
    {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {2, 1}, {2, 2}, {2, 2}, {1, 2}}};

CellSet DrawOrbits(CellSet from, int count, const Orbits& orbits, Random& random) {
  CellSet drawn;
  for (; count > 0 && drawn != from; --count) {
    drawn |= orbits.Of(RandomMember(from - drawn, random));
  }
  return drawn;
}

// Gives each of `cells` a random digit that clashes with no clue.
std::optional<Grid> Repaint(Grid puzzle, CellSet cells, const Grid& fixed, Random& random) {
  for (const int cell : cells) puzzle[cell] = fixed[cell];
  for (const int cell : cells) {
    DigitSet digits = UnseenDigits(puzzle, cell);
    if (fixed[cell] != 0) digits &= DigitSet::Of(fixed[cell]);
    if (digits.empty()) return std::nullopt;
    puzzle[cell] = RandomMember(digits, random);
  }
  return puzzle;
}

}  // namespace

std::optional<Grid> Mutate(const Candidate& parent, const Tools& tools, Random& random) {
  const Plan& plan = tools.plan;
  const CellSet clues = plan.pattern ? *plan.pattern : ClueCells(parent.puzzle);
  const bool free_digits = plan.completions != 1;

  // A whole orbit of new digits seldom works out, so symmetric puzzles are also repainted in place.
  if (plan.pattern || (free_digits && plan.symmetry != Symmetry::kNone && random.Below(2) == 0)) {
    CellSet cells;
    for (int count = 1 + random.Below(3); count > 0; --count) {
      cells.insert(RandomMember(clues, random));
    }
    return Repaint(parent.puzzle, cells, plan.solution, random);
  }

  const Move move = kMoves[random.Below(kMoves.size())];
  const CellSet removed = DrawOrbits(clues, move.removed, tools.orbits, random);
  const CellSet added = DrawOrbits(~clues | removed, move.added, tools.orbits, random);
  if (free_digits && random.Below(4) != 0) {
    return Repaint(KeepCells(parent.puzzle, clues - removed), added, plan.solution, random);
  }
  return KeepCells(parent.solution, (clues - removed) | added);
}

}  // namespace ninefold::generate

#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

constexpr Tenths kSingleInBox = Info(Technique::kHiddenSingle).lowest;
constexpr Tenths kSingleInLine = Info(Technique::kHiddenSingle).highest;

CellSet WrongPlaces(const Position& position, int digit) {
  return position.places(digit) - position.truth(digit);
}

Deduction Single(Technique technique, const Position& position, int cell, UnitMask units) {
  int digit = 1;
  while (!position.truth(digit).contains(cell)) ++digit;
  Deduction deduction = StepOf(technique);
  deduction.placement = CandidateOf(MarkOf(cell, digit));
  deduction.units = units;
  return deduction;
}

// The first hidden single in the nine units from `first_unit` on, which `around` fills.
template <typename Around>
Finding FindHiddenSingleIn(const Position& position, int first_unit, Around around) {
  CandidateSet singles;
  CellSet all;
  for (int digit = 1; digit <= 9; ++digit) {
    singles[digit] = position.places(digit) - around(WrongPlaces(position, digit));
    all |= singles[digit];
  }
  if (all.empty()) return std::nullopt;

  int unit = first_unit;
  while ((all & kUnitSets[unit]).empty()) ++unit;
  int digit = 1;
  while ((singles[digit] & kUnitSets[unit]).empty()) ++digit;
  const int cell = (singles[digit] & kUnitSets[unit]).lowest();
  Deduction deduction = Single(Technique::kHiddenSingle, position, cell, UnitBit(unit));
  deduction.rating = IsBox(unit) ? kSingleInBox : kSingleInLine;
  return deduction;
}

void PlaceHiddenSingles(Position& position, bool in_lines) {
  // Goes round the digits until nine in a row have nothing to place.
  for (int digit = 1, idle = 0; idle < 9 && !position.open().empty(); digit = digit % 9 + 1) {
    const CellSet wrong = WrongPlaces(position, digit);
    CellSet contested = BoxesAround(wrong);
    if (in_lines) contested &= RowsAround(wrong) & ColumnsAround(wrong);
    const CellSet singles = position.places(digit) - contested;
    position.Place(singles, digit);
    idle = singles.empty() ? idle + 1 : 0;
  }
}

CellSet NakedSingles(const Position& position) {
  CellSet singles = position.open();
  for (int digit = 1; digit <= 9; ++digit) singles -= WrongPlaces(position, digit);
  return singles;
}

}  // namespace

Finding FindFullHouse(const Position& position) {
  const CellSet singles = NakedSingles(position);
  UnitMask units = 0;
  for (const int cell : singles) units |= UnitsOf(cell);
  Finding found;
  AnyUnit(units, [&](int unit) {
    const CellSet open = position.open() & kUnitSets[unit];
    if (open.single())
      found = Single(Technique::kFullHouse, position, open.lowest(), UnitBit(unit));
    return found.has_value();
  });
  return found;
}

Finding FindHiddenSingle(const Position& position) {
  const auto boxes = [](CellSet cells) { return BoxesAround(cells); };
  const auto columns = [](CellSet cells) { return ColumnsAround(cells); };
  const auto rows = [](CellSet cells) { return RowsAround(cells); };
  if (Finding found = FindHiddenSingleIn(position, BoxUnit(0), boxes)) return found;
  if (Finding found = FindHiddenSingleIn(position, ColumnUnit(0), columns)) return found;
  return FindHiddenSingleIn(position, RowUnit(0), rows);
}

Finding FindNakedSingle(const Position& position) {
  const CellSet singles = NakedSingles(position);
  if (singles.empty()) return std::nullopt;
  return Single(Technique::kNakedSingle, position, singles.lowest(), 0);
}

void PlaceSingles(Position& position, Tenths limit) {
  if (limit < kSingleInBox) return;
  while (true) {
    PlaceHiddenSingles(position, limit >= kSingleInLine);
    if (limit < Info(Technique::kNakedSingle).lowest) return;
    const CellSet singles = NakedSingles(position);
    if (singles.empty()) return;
    for (int digit = 1; digit <= 9; ++digit) position.Place(singles & position.truth(digit), digit);
  }
}

}  // namespace ninefold::rate

#include "rate/wording.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/substitute.h>

#include <bit>
#include <utility>

#include "rate/groups.h"

namespace ninefold::rate {
namespace {

using absl::StrCat;
using absl::Substitute;

// "a", "a and b", "a, b and c"
std::string Listed(const std::vector<std::string>& items, const char* last_word = "and") {
  if (items.size() < 2) return absl::StrJoin(items, "");
  return StrCat(absl::StrJoin(items.begin(), items.end() - 1, ", "), " ", last_word, " ",
                items.back());
}

template <typename Range, typename Name>
std::vector<std::string> Names(const Range& range, Name name) {
  std::vector<std::string> names;
  // NOLINTNEXTLINE(performance-inefficient-vector-operation): not every range knows its size
  for (const int item : range) names.push_back(name(item));
  return names;
}

std::string Digits(DigitSet digits, const char* last_word = "and") {
  return Listed(Names(digits, [](int digit) { return StrCat(digit); }), last_word);
}
std::string Cells(CellSet cells, const char* last_word = "and") {
  return Listed(Names(cells, CellName), last_word);
}

// "box 1", or for lines of one sort "rows 1 and 2".
std::string Units(UnitMask units) {
  const int first = *BitsOf(units).begin();
  if (std::has_single_bit(units)) return UnitName(first);
  return StrCat(first < ColumnUnit(0) ? "rows " : "columns ",
                Listed(Names(BitsOf(units), [](int unit) { return StrCat(unit % 9 + 1); })));
}

// "r1c1 is 5" or "r1c1 is not 5"
std::string Claim(Candidate candidate, bool on) {
  return StrCat(CellName(candidate.cell), on ? " is " : " is not ", int{candidate.digit});
}
std::string Claim(const Inference& inference) { return Claim(inference.candidate, inference.on); }

std::string SingleReason(const Deduction& step) {
  const std::string cell = CellName(step.placement->cell);
  const int digit = step.placement->digit;
  if (step.technique == Technique::kNakedSingle) {
    return Substitute("$0 is the only candidate left in $1.", digit, cell);
  }
  if (step.technique == Technique::kFullHouse) {
    return Substitute("$0 is the last empty cell in $1.", cell, Units(step.units));
  }
  return Substitute("$0 is the only place for $1 in $2.", cell, digit, Units(step.units));
}

std::string ConfinedReason(const Deduction& step) {
  return Substitute("In $0, $1 can go only in $2, so it goes nowhere else in $3.",
                    Units(step.units), Digits(step.digits), Cells(step.cells, "or"),
                    Units(step.cross_units));
}

std::string NakedSetReason(const Deduction& step) {
  return Substitute("$0 can hold only $1, so those digits go nowhere else in $2.",
                    Cells(step.cells), Digits(step.digits), Units(step.units));
}

std::string HiddenSetReason(const Deduction& step) {
  return Substitute("In $0, $1 can go only in $2, so those cells hold no other digit.",
                    Units(step.units), Digits(step.digits), Cells(step.cells));
}

std::string Uncovered(const Deduction& step, const std::string& unit) {
  return Substitute(" That leaves $0 as the only place for $1 in $2.",
                    CellName(step.placement->cell), int{step.placement->digit}, unit);
}

std::string WingReason(const Deduction& step) {
  const bool xyz = step.technique == Technique::kXyzWing;
  return Substitute("Whether $0 is $1, one of $2 is $3, so no cell that sees $4 can be $3.",
                    Cells(step.extra_cells), Digits(step.digits, "or"),
                    Cells(xyz ? step.cells | step.extra_cells : step.cells),
                    Digits(step.extra_digits), xyz ? "all three" : "both");
}

// What follows once one of the extra cells of a loop or grave is known to take an extra digit.
std::string ExtrasReason(const Deduction& step) {
  std::string must = Substitute(" Type $0: $1 must be $2.", int{step.type},
                                Cells(step.extra_cells, "or"), Digits(step.extra_digits, "or"));
  if (step.type == 1) return must;
  if (step.type == 2) {
    return Substitute("$0 No cell that sees them all can be $1.", must, Digits(step.extra_digits));
  }
  if (step.type == 4) {
    return Substitute("$0 The other must be $1, which has no other place in $2.", must,
                      Digits(step.set_digits), Units(step.units));
  }
  if ((step.set_digits & step.extra_digits).empty()) {
    return Substitute("$0 In $1, that leaves only the other one and $2 for $3.", must,
                      Units(step.units), Cells(step.set_cells), Digits(step.set_digits));
  }
  return Substitute("$0 With $1, it uses up $2 in $3.", must, Cells(step.set_cells),
                    Digits(step.set_digits), Units(step.units));
}

std::string LoopReason(const Deduction& step) {
  return Substitute("If $0 held only $1, the two digits could swap, giving a second solution.$2",
                    Cells(step.cells), Digits(step.digits), ExtrasReason(step));
}

std::string GraveReason(const Deduction& step) {
  return StrCat(
      "But for a few extra candidates, every empty cell has two candidates and every digit has two "
      "places in a unit. Such a board never has exactly one solution.",
      ExtrasReason(step));
}

std::string AlignedReason(const Deduction& step) {
  std::vector<std::string> claims;
  for (const Candidate candidate : step.eliminations.List())
    claims.push_back(Claim(candidate, true));
  return Substitute(
      "Every way to fill $0 in which $1 repeats a digit in a unit or leaves $2 with no candidate.",
      Cells(step.cells), Listed(claims, "or"), Cells(step.extra_cells, "or"));
}

std::string ChainReason(const Deduction& step) {
  const Inference& start = step.chains.front().front();
  const Inference& end = step.chains.front().back();
  switch (step.argument) {
    case Argument::kCycle:
      return Substitute(
          "A cycle leads from \"$0\" back to itself, so its statements are all true or all false. "
          "A "
          "candidate that both cases rule out can go.",
          Claim(start));
    case Argument::kSelfDenial:
      return Substitute("Assuming that $0 leads to the opposite.", Claim(start));
    case Argument::kContradiction:
      return Substitute("Assuming that $0 leads to a contradiction: $1 both is and is not $2.",
                        Claim(start), CellName(end.candidate.cell), int{end.candidate.digit});
    case Argument::kBothWays:
      return Substitute("Whether or not $0, $1.", Claim(start), Claim(end));
    case Argument::kEveryDigit:
      return Substitute("Whichever digit $0 holds, $1.", CellName(start.candidate.cell),
                        Claim(end));
    default:
      return Substitute("Wherever $0 goes in $1, $2.", int{start.candidate.digit},
                        Units(step.units), Claim(end));
  }
}

std::string Because(const Inference& inference, bool inner_spelled) {
  const int digit = inference.candidate.digit;
  if (inference.cause == Inference::Cause::kCell) {
    return inference.on ? "it has no other digit left" : "it holds another digit";
  }
  if (inference.cause == Inference::Cause::kUnit) {
    return Substitute(inference.on ? "$0 has no other place for $1" : "$0 has its $1 elsewhere",
                      UnitName(inference.unit), digit);
  }
  return inner_spelled ? "the same step removes it" : "the step below removes it";
}

void Spell(const Deduction& step, const std::string& indent, std::vector<std::string>& lines) {
  for (size_t index = 0; index < step.chains.size(); ++index) {
    if (step.chains.size() > 1) lines.push_back(StrCat(indent, "Chain ", index + 1, ":"));
    int number = 0;
    const Deduction* last_inner = nullptr;
    for (const Inference& inference : step.chains[index]) {
      const std::string lead = StrCat(indent, "  (", ++number, ") ");
      if (inference.cause == Inference::Cause::kAssumption) {
        lines.push_back(StrCat(lead, "Assume that ", Claim(inference), "."));
        continue;
      }
      const auto premises =
          Names(inference.premises, [](int at) { return StrCat("(", at + 1, ")"); });
      const bool spelled =
          std::exchange(last_inner, inference.inner.get()) == inference.inner.get();
      lines.push_back(StrCat(lead, Claim(inference), ": by ", Listed(premises), ", ",
                             Because(inference, spelled), "."));
      if (!inference.inner || spelled) continue;
      const std::string deeper = StrCat(indent, "      ");
      lines.push_back(StrCat(deeper, std::string(Info(inference.inner->technique).title), ". ",
                             Reason(*inference.inner)));
      Spell(*inference.inner, deeper, lines);
    }
  }
}

}  // namespace

std::string CellName(int cell) { return StrCat("r", RowOf(cell) + 1, "c", ColumnOf(cell) + 1); }

std::string UnitName(int unit) {
  return StrCat(std::array{"row ", "column ", "box "}[unit / 9], unit % 9 + 1);
}

std::string Reason(const Deduction& step) {
  using enum Technique;
  switch (step.technique) {
    case kFullHouse:
    case kHiddenSingle:
    case kNakedSingle:
      return SingleReason(step);
    case kDirectPointing:
      return ConfinedReason(step) + Uncovered(step, UnitName(BoxUnit(BoxOf(step.placement->cell))));
    case kDirectHiddenPair:
    case kDirectHiddenTriple:
      return HiddenSetReason(step) + Uncovered(step, Units(step.units));
    case kPointing:
    case kClaiming:
    case kXWing:
    case kSwordfish:
    case kJellyfish:
      return ConfinedReason(step);
    case kNakedPair:
    case kNakedTriple:
    case kNakedQuad:
      return NakedSetReason(step);
    case kHiddenPair:
    case kHiddenTriple:
    case kHiddenQuad:
      return HiddenSetReason(step);
    case kXyWing:
    case kXyzWing:
      return WingReason(step);
    case kUniqueRectangle:
    case kUniqueLoop:
      return LoopReason(step);
    case kBug:
      return GraveReason(step);
    case kAlignedPair:
    case kAlignedTriple:
      return AlignedReason(step);
    default:
      return ChainReason(step);
  }
}

std::string Effect(const Deduction& step) {
  if (step.placement) {
    return Substitute("Place $0 in $1.", int{step.placement->digit},
                      CellName(step.placement->cell));
  }
  // Digits that leave the same cells are named together.
  std::vector<std::string> parts;
  for (DigitSet rest = DigitSet::All(); !rest.empty();) {
    const CellSet cells = step.eliminations[rest.lowest()];
    DigitSet digits;
    for (const int digit : rest) {
      if (step.eliminations[digit] == cells) digits.insert(digit);
    }
    rest -= digits;
    if (!cells.empty()) parts.push_back(StrCat(Digits(digits), " from ", Cells(cells)));
  }
  return StrCat("Remove ", absl::StrJoin(parts, "; "), ".");
}

std::vector<std::string> SpellChains(const Deduction& step) {
  std::vector<std::string> lines;
  Spell(step, "", lines);
  return lines;
}

}  // namespace ninefold::rate

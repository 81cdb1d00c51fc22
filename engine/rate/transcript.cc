#include "rate/transcript.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rate/groups.h"
#include "rate/wording.h"

namespace ninefold::rate {
namespace {

using Json = nlohmann::ordered_json;

std::string DigitText(DigitSet digits) {
  std::string text;
  for (const int digit : digits) text += static_cast<char>('0' + digit);
  return text;
}

// A filled cell is shown as [5], so that it differs from a cell with one candidate.
void AppendGrid(const Step& step, std::string& text) {
  std::array<std::string, kCells> cells;
  std::array<size_t, 9> widths{};
  for (int cell = 0; cell < kCells; ++cell) {
    const int digit = step.filled[cell];
    cells[cell] = digit != 0 ? absl::StrCat("[", digit, "]") : DigitText(step.candidates[cell]);
    widths[ColumnOf(cell)] = std::max(widths[ColumnOf(cell)], cells[cell].size());
  }
  std::string rule = "     +";
  for (int column = 0; column < 9; ++column) {
    rule.append(widths[column] + 1, '-').append(column % 3 == 2 ? "-+" : "");
  }
  for (int row = 0; row < 9; ++row) {
    absl::StrAppend(&text, row % 3 == 0 ? rule + "\n" : "", "     |");
    for (int column = 0; column < 9; ++column) {
      std::string& cell = cells[CellAt(row, column)];
      cell.resize(widths[column], ' ');
      absl::StrAppend(&text, " ", cell, column % 3 == 2 ? " |" : "");
    }
    text += '\n';
  }
  absl::StrAppend(&text, rule, "\n");
}

std::string Verdict(const Rating& rating) {
  switch (rating.status) {
    case Status::kUnique:
      break;
    case Status::kMultiple:
      return "It has more than one solution, so it has no solving path.";
    case Status::kTooHard:
      return "It is harder than the limit. The path stops before the first step above it.";
    case Status::kMalformed:
      return "It cannot be read as a puzzle.";
    default:
      return "It has no solution.";
  }
  if (rating.er == 0) return "It is already solved.";
  std::string text =
      absl::StrCat("Rated ", FormatRating(rating.er), " (", std::string(Name(LevelOf(rating.er))),
                   "); EP ", FormatRating(rating.ep), ", ED ", FormatRating(rating.ed), ". ");
  if (!rating.hardest) return text + "No technique on the scale can finish it.";
  return text.append("Hardest step: ").append(Info(*rating.hardest).title).append(".");
}

Json RatingJson(Tenths rating) { return rating / 10.0; }

// An ordered object copies all that it holds whenever it has to grow.
Json ObjectWithRoomFor(size_t members) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(members);
  return object;
}

Json CandidateJson(Candidate candidate) {
  Json json = ObjectWithRoomFor(7);  // enough for an inference
  json["cell"] = CellName(candidate.cell);
  json["digit"] = candidate.digit;
  return json;
}

template <typename Range, typename Convert>
Json ArrayJson(const Range& range, Convert convert) {
  Json array = Json::array();
  for (const auto& item : range) array.push_back(convert(item));
  return array;
}

Json PatternJson(const Deduction& step) {
  Json pattern = ObjectWithRoomFor(9);
  const auto add = [&](const char* key, Json array) {
    if (!array.empty()) pattern[key] = std::move(array);
  };
  const auto number = [](int digit) { return digit; };
  if (step.type != 0) pattern["type"] = step.type;
  add("digits", ArrayJson(step.digits, number));
  add("cells", ArrayJson(step.cells, CellName));
  add("units", ArrayJson(BitsOf(step.units), UnitName));
  add("cross_units", ArrayJson(BitsOf(step.cross_units), UnitName));
  add("extra_digits", ArrayJson(step.extra_digits, number));
  add("extra_cells", ArrayJson(step.extra_cells, CellName));
  add("set_digits", ArrayJson(step.set_digits, number));
  add("set_cells", ArrayJson(step.set_cells, CellName));
  return pattern;
}

Json DeductionJson(const Deduction& step);

Json InferenceJson(const Inference& inference) {
  constexpr std::array kCauses = {"assumption", "cell", "unit", "inner"};
  Json json = CandidateJson(inference.candidate);
  json["on"] = inference.on;
  json["cause"] = kCauses[static_cast<int>(inference.cause)];
  json["premises"] = inference.premises;
  if (inference.cause == Inference::Cause::kUnit) json["unit"] = UnitName(inference.unit);
  if (inference.inner) json["inner"] = DeductionJson(*inference.inner);
  return json;
}

Json DeductionJson(const Deduction& step) {
  constexpr std::array kArguments = {"pattern",   "cycle",       "self_denial", "contradiction",
                                     "both_ways", "every_digit", "every_place"};
  Json json = ObjectWithRoomFor(11);
  json["technique"] = Name(step.technique);
  json["rating"] = RatingJson(step.rating);
  json["reason"] = Reason(step);
  json["effect"] = Effect(step);
  json["placement"] = step.placement ? CandidateJson(*step.placement) : Json();
  json["eliminations"] = ArrayJson(step.eliminations.List(), CandidateJson);
  json["argument"] = kArguments[static_cast<int>(step.argument)];
  json["pattern"] = PatternJson(step);
  json["chains"] =
      ArrayJson(step.chains, [](const Chain& chain) { return ArrayJson(chain, InferenceJson); });
  return json;
}

Json StepsJson(const Path& path, bool grids) {
  return ArrayJson(path.steps, [&](const Step& step) {
    Json entry = DeductionJson(step.deduction);
    if (grids) {
      entry["grid"] = ToString(step.filled);
      entry["candidates"] = ArrayJson(step.candidates, DigitText);
    }
    return entry;
  });
}

}  // namespace

std::string PathAsText(std::string_view puzzle, const Path& path, bool grids) {
  std::string text = absl::StrCat("Puzzle ", std::string(puzzle), "\n", Verdict(path.rating), "\n");
  int number = 0;
  for (const Step& step : path.steps) {
    const Deduction& deduction = step.deduction;
    if (number == 0 || grids) text += '\n';
    if (grids) AppendGrid(step, text);
    absl::StrAppend(&text, absl::Dec(++number, absl::kSpacePad3), ". ",
                    std::string(Info(deduction.technique).title), " (",
                    FormatRating(deduction.rating), "). ", Reason(deduction));
    const std::vector<std::string> lines = SpellChains(deduction);
    for (const std::string& line : lines) absl::StrAppend(&text, "\n     ", line);
    absl::StrAppend(&text, lines.empty() ? " " : "\n     ", Effect(deduction), "\n");
  }
  return text;
}

std::string PathAsJson(std::string_view puzzle, const Path& path, bool grids) {
  const Rating& rating = path.rating;
  const auto if_rated = [&](Json value) {
    return rating.status == Status::kUnique ? std::move(value) : Json();
  };
  Json json;
  json["puzzle"] = puzzle;
  json["status"] = Name(rating.status);
  json["er"] = if_rated(RatingJson(rating.er));
  json["ep"] = if_rated(RatingJson(rating.ep));
  json["ed"] = if_rated(RatingJson(rating.ed));
  json["level"] = if_rated(Name(LevelOf(rating.er)));
  json["hardest"] = rating.hardest ? Json(Name(*rating.hardest)) : Json();
  json["steps"] = StepsJson(path, grids);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string StepsAsJson(const Path& path, bool grids) { return StepsJson(path, grids).dump(); }

}  // namespace ninefold::rate

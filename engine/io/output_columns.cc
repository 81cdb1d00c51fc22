#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <set>

#include "io/text.h"
#include "io/writer.h"

namespace ninefold::io {
namespace {

using From = OutputColumn::From;

// The columns that Ninefold's commands add.
constexpr std::array<std::string_view, 6> kWordColumns = {"status",  "solution",   "level",
                                                          "hardest", "techniques", "minlex"};
constexpr std::array<std::string_view, 16> kNumberColumns = {
    "clues", "guesses", "depth", "solutions", "capped",   "correct", "cells_right",
    "er",    "ep",      "ed",    "te_depth",  "backdoor", "minimal", "automorphisms",
    "group", "parent"};

bool Lists(const auto& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

// Commands find an input's columns in any letter case.
bool ListsInAnyCase(const auto& names, std::string_view name) {
  return std::ranges::any_of(names,
                             [&](std::string_view other) { return SameIgnoringCase(other, name); });
}

// Appends the input's columns, under new names where theirs are taken or may now mislead.
void AddInputColumns(const WriteOptions& options, std::vector<OutputColumn>& columns) {
  std::set<std::string> ours;
  for (const OutputColumn& column : columns) ours.insert(column.name);
  std::set<std::string> taken = ours;
  for (const Schema::Column& column : options.schema->columns) taken.insert(column.name);
  const auto rename = [&](std::string name) {
    do name.insert(0, "input_");
    while (!taken.insert(name).second);
    return name;
  };
  if (options.replaces_puzzle) columns.push_back({rename("puzzle"), From::kPuzzle});
  for (int position = 0; const Schema::Column& column : options.schema->columns) {
    const std::string& name = column.name;
    const bool stale = options.replaces_puzzle && !ListsInAnyCase(options.still_true, name) &&
                       (ListsInAnyCase(kWordColumns, name) || ListsInAnyCase(kNumberColumns, name));
    std::string_view stem = name;
    while (stem.starts_with("input_")) stem.remove_prefix(std::strlen("input_"));
    columns.push_back({.name = stale || ours.contains(name) ? rename(name) : name,
                       .from = From::kInput,
                       .position = position++,
                       .type = Type::kText,
                       .numeric = Lists(kNumberColumns, stem) && !column.holds_solutions});
  }
}

}  // namespace

absl::StatusOr<std::vector<OutputColumn>> ChooseColumns(const WriteOptions& options) {
  const bool new_puzzle = options.replaces_puzzle || options.schema == nullptr;
  std::vector<OutputColumn> all = {{"puzzle", new_puzzle ? From::kNewPuzzle : From::kPuzzle}};
  for (int position = 0; position < std::ssize(options.added); ++position) {
    const Column& column = options.added[position];
    if (column.shown == Shown::kNever || (column.shown == Shown::kAside && !options.aside))
      continue;
    const bool by_default = column.shown != Shown::kOnRequest;
    if (!by_default && options.fields.empty()) continue;
    all.push_back({column.name, From::kAdded, position, column.type, column.labels});
  }
  if (options.schema != nullptr) AddInputColumns(options, all);
  if (options.fields.empty()) return all;

  std::vector<OutputColumn> picked;
  for (const std::string& field : options.fields) {
    auto found = std::ranges::find(all, field, &OutputColumn::name);
    if (found == all.end()) {
      const auto name = [](std::string* out, const OutputColumn& column) { *out += column.name; };
      return absl::InvalidArgumentError(absl::StrCat("--fields: there is no column '", field,
                                                     "'; the columns are ",
                                                     absl::StrJoin(all, ", ", name)));
    }
    if (std::ranges::count(options.fields, field) > 1) {
      return absl::InvalidArgumentError(absl::StrCat("--fields: '", field, "' is given twice"));
    }
    picked.push_back(*found);
  }
  return picked;
}

Format FormatOfPath(std::string_view path) {
  const auto strip = [&](std::string_view suffix) {
    const bool found = path.size() >= suffix.size() &&
                       SameIgnoringCase(path.substr(path.size() - suffix.size()), suffix);
    if (found) path.remove_suffix(suffix.size());
    return found;
  };
  if (!strip(".gz")) strip(".zst");
  if (strip(".csv")) return Format::kCsv;
  if (strip(".jsonl") || strip(".ndjson") || strip(".json")) return Format::kJsonl;
  return strip(".grid") ? Format::kGrid : Format::kTsv;
}

}  // namespace ninefold::io

// The columns er, ep, ed, level and hardest, for every command that rates.
#pragma once

#include <vector>

#include "io/columns.h"
#include "rate/rater.h"

namespace ninefold::cli {

inline constexpr int kRatingColumns = 5;

inline void AddRatingColumns(std::vector<io::Column>& columns) {
  for (const char* name : {"er", "ep", "ed"}) columns.push_back({name, io::Type::kTenths});
  columns.push_back({.name = "level", .type = io::Type::kLabel, .tallied = true});
  for (const auto& level : rate::kLevels) columns.back().labels.push_back(level.name);
  columns.push_back({"hardest", io::Type::kLabel});
  for (const auto& technique : rate::kTechniques) columns.back().labels.push_back(technique.name);
}

// `er` is the position of the first of the five. They stay empty if the puzzle has no rating.
inline void SetRating(io::Values& rows, int er, size_t row, const rate::Rating& rating) {
  if (rating.status != Status::kUnique) return;
  rows.numbers(er)[row] = rating.er;
  rows.numbers(er + 1)[row] = rating.ep;
  rows.numbers(er + 2)[row] = rating.ed;
  rows.numbers(er + 3)[row] = static_cast<int>(rate::LevelOf(rating.er));
  if (rating.hardest) rows.numbers(er + 4)[row] = static_cast<int>(*rating.hardest);
}

}  // namespace ninefold::cli

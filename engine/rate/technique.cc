#include "rate/technique.h"

#include <algorithm>

namespace ninefold::rate {
namespace {

template <typename Enum, typename Table>
std::optional<Enum> FindByName(const Table& table, std::string_view name) {
  for (size_t index = 0; index < table.size(); ++index) {
    if (table[index].name == name) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace

std::string FormatRating(Tenths rating) {
  std::string text = std::to_string(rating / 10);
  text += '.';
  text += static_cast<char>('0' + rating % 10);
  return text;
}

Tenths RatingAtMost(double limit) {
  // Most tenths have no exact double, and some fall just below.
  return static_cast<Tenths>(std::min<double>(10 * limit + 1e-6, kBeyondScale));
}

std::optional<Technique> ParseTechnique(std::string_view name) {
  return FindByName<Technique>(kTechniques, name);
}

std::optional<Level> ParseLevel(std::string_view name) { return FindByName<Level>(kLevels, name); }

std::string FormatCounts(const TechniqueCounts& counts) {
  std::string text;
  for (int index = 0; index < kTechniqueCount; ++index) {
    if (counts[index] == 0) continue;
    if (!text.empty()) text += ' ';
    text.append(kTechniques[index].name).append(":").append(std::to_string(counts[index]));
  }
  return text;
}

}  // namespace ninefold::rate

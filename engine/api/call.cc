#include "api/call.h"

#include <absl/strings/str_cat.h>

#include <functional>

#include "board/grid.h"
#include "rate/wording.h"

namespace ninefold {

const char* Version() { return NINEFOLD_VERSION; }

std::optional<Grid> Parse(std::string_view text) { return ParseGrid(text); }

std::string ToText(const Grid& grid) { return ToString(grid); }

namespace api {

Error Invalid(std::string message) { return {Error::Code::kInvalidArgument, std::move(message)}; }
Error Cancelled() { return {Error::Code::kCancelled, "cancelled"}; }

Error CheckSizes(size_t count, const Execution& execution, std::initializer_list<Extent> extents) {
  if (execution.threads < 0 || execution.threads > kMostThreads) {
    return Invalid(absl::StrCat("threads must be from 0 to ", kMostThreads));
  }
  for (const auto& [name, size, optional] : extents) {
    if (size == count || (optional && size == 0)) continue;
    return Invalid(absl::StrCat(name, " has ", size, " entries, not ", count));
  }
  return {};
}

Error CheckCells(const char* name, std::span<const Grid> grids) {
  const std::span cells(reinterpret_cast<const uint8_t*>(grids.data()), grids.size_bytes());
  uint8_t highest = 0;  // a loop with no early exit vectorises
  for (const uint8_t cell : cells) highest = std::max(highest, cell);
  if (highest <= 9) return {};
  const size_t at = std::ranges::find_if(cells, [](int cell) { return cell > 9; }) - cells.begin();
  return Invalid(absl::StrCat(name, "[", at / kCells, "]: ", rate::CellName(at % kCells), " is ",
                              int{cells[at]}, ", not 0 to 9"));
}

std::span<const Grid> Apart(std::span<const Grid> input, std::span<const Grid> output,
                            std::vector<Grid>& spare) {
  const auto ends_before = [](std::span<const Grid> first, std::span<const Grid> second) {
    return std::less_equal<>()(first.data() + first.size(), second.data());
  };
  if (ends_before(input, output) || ends_before(output, input)) return input;
  spare.assign(input.begin(), input.end());
  return spare;
}

Rating Publish(const rate::Rating& rating) {
  if (rating.status != Status::kUnique) return {.status = rating.status};
  // The names are views of string literals, so each ends in a NUL.
  return {.status = rating.status,
          .er = rating.er / 10.0,
          .ep = rating.ep / 10.0,
          .ed = rating.ed / 10.0,
          .level = Name(rate::LevelOf(rating.er)).data(),
          .hardest = rating.hardest ? Name(*rating.hardest).data() : ""};
}

}  // namespace api
}  // namespace ninefold

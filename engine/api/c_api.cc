// The C API, as a layer over the C++ one. Their result types have the same layout.
#include <cctype>
#include <cstring>

#include "api/call.h"
#include "board/plain_grid.h"
#include "io/text.h"
#include "ninefold/ninefold.h"

namespace ninefold::api {
namespace {

#define NINEFOLD_SAME_PLACE(c, cc, member)                     \
  static_assert(offsetof(c, member) == offsetof(cc, member) && \
                sizeof(c::member) == sizeof(cc::member))
NINEFOLD_SAME_PLACE(ninefold_solve_result, SolveResult, clues);
NINEFOLD_SAME_PLACE(ninefold_solve_result, SolveResult, depth);
NINEFOLD_SAME_PLACE(ninefold_solve_result, SolveResult, guesses);
NINEFOLD_SAME_PLACE(ninefold_count_result, CountResult, capped);
NINEFOLD_SAME_PLACE(ninefold_rating, Rating, er);
NINEFOLD_SAME_PLACE(ninefold_rating, Rating, ep);
NINEFOLD_SAME_PLACE(ninefold_rating, Rating, level);
NINEFOLD_SAME_PLACE(ninefold_minimize_result, MinimizeResult, was_minimal);
#undef NINEFOLD_SAME_PLACE

static_assert(Status{NINEFOLD_UNIQUE} == Status::kUnique &&
              Status{NINEFOLD_MULTIPLE} == Status::kMultiple &&
              Status{NINEFOLD_UNSOLVABLE} == Status::kUnsolvable &&
              Status{NINEFOLD_SOLVED} == Status::kSolved &&
              Status{NINEFOLD_TOO_HARD} == Status::kTooHard);
static_assert(Error::Code{NINEFOLD_INVALID_ARGUMENT} == Error::Code::kInvalidArgument &&
              Error::Code{NINEFOLD_INCOMPLETE} == Error::Code::kIncomplete &&
              Error::Code{NINEFOLD_OUT_OF_MEMORY} == Error::Code::kOutOfMemory &&
              Error::Code{NINEFOLD_SYSTEM_ERROR} == Error::Code::kSystem);

// A C array as a span of the matching C++ type. Empty if it is NULL.
template <typename T, typename C>
std::span<T> SpanOf(C* items, size_t count) {
  static_assert(sizeof(T) == sizeof(C));
  return {reinterpret_cast<T*>(items), items == nullptr ? 0 : count};
}

std::string TextOf(const char* text) { return text == nullptr ? "" : text; }

// Runs `call` with the options, or their defaults, and reports its error as C expects.
template <typename Options, typename Call>
ninefold_code CallFromC(const ninefold_grid* grids, size_t count, const Options* given,
                        ninefold_error* report, const Call& call) {
  const Error error = Guarded([&] {
    if (grids == nullptr && count > 0) return Invalid("puzzles is NULL");
    const Options options = given == nullptr ? Options{} : *given;
    return call(SpanOf<const Grid>(grids, count), options, Execution{options.threads});
  });
  if (report != nullptr) {
    report->message[error.message.copy(report->message, sizeof report->message - 1)] = '\0';
  }
  return static_cast<ninefold_code>(error.code);
}

}  // namespace

// C linkage ignores the namespace, but g++ then forgets the visibility that the header declares.
#pragma GCC visibility push(default)
extern "C" {

const char* ninefold_version() { return Version(); }

bool ninefold_parse(const char* text, ninefold_grid* grid) {
  if (text == nullptr || grid == nullptr) return false;
  const std::optional<Grid> parsed = Parse({text, strnlen(text, kCells)});
  if (!parsed || (text[kCells] != '\0' && !io::IsSpace(text[kCells]))) return false;
  std::ranges::copy(*parsed, grid->cells);
  return true;
}

char* ninefold_to_text(const ninefold_grid* grid, char* text) {
  *WritePlainGrid(std::bit_cast<Grid>(*grid), text) = '\0';
  return text;
}

const char* ninefold_status_name(ninefold_status status) {
  return status < kStatusNames.size() ? kStatusNames[status].data() : "";
}

ninefold_code ninefold_solve(const ninefold_grid* puzzles, size_t count, ninefold_grid* solutions,
                             ninefold_solve_result* results, const ninefold_solve_options* options,
                             ninefold_error* error) {
  return CallFromC(puzzles, count, options, error, [&](auto grids, auto given, const auto& how) {
    return Solve(grids, SpanOf<Grid>(solutions, count), SpanOf<SolveResult>(results, count),
                 {given.first}, how);
  });
}

ninefold_code ninefold_count(const ninefold_grid* puzzles, size_t count,
                             ninefold_count_result* results, const ninefold_count_options* options,
                             ninefold_error* error) {
  return CallFromC(puzzles, count, options, error, [&](auto grids, auto given, const auto& how) {
    return Count(grids, SpanOf<CountResult>(results, count),
                 given.limit == 0 ? CountOptions{} : CountOptions{given.limit}, how);
  });
}

ninefold_code ninefold_rate(const ninefold_grid* puzzles, size_t count, ninefold_rating* ratings,
                            const ninefold_rate_options* options, ninefold_error* error) {
  return CallFromC(puzzles, count, options, error, [&](auto grids, auto given, const auto& how) {
    return Rate(grids, SpanOf<Rating>(ratings, count),
                given.max_er == 0 ? RateOptions{} : RateOptions{given.max_er}, how);
  });
}

ninefold_code ninefold_generate(ninefold_grid* puzzles, size_t count, ninefold_grid* solutions,
                                ninefold_rating* ratings, size_t* made,
                                const ninefold_generate_options* options, ninefold_error* error) {
  size_t found = 0;
  const auto call = [&](auto, const ninefold_generate_options& given, const auto& how) {
    return Generate(SpanOf<Grid>(puzzles, count), SpanOf<Grid>(solutions, count),
                    SpanOf<Rating>(ratings, count), found,
                    {given.seed, TextOf(given.level), TextOf(given.er), TextOf(given.clues),
                     TextOf(given.symmetry), TextOf(given.pattern), TextOf(given.solution),
                     TextOf(given.require), TextOf(given.forbid), given.minimal, given.timeout},
                    how);
  };
  const ninefold_code code = CallFromC(puzzles, count, options, error, call);
  if (made != nullptr) *made = found;
  return code;
}

ninefold_code ninefold_minimize(const ninefold_grid* puzzles, size_t count, ninefold_grid* minimal,
                                ninefold_minimize_result* results,
                                const ninefold_minimize_options* options, ninefold_error* error) {
  return CallFromC(puzzles, count, options, error, [&](auto grids, auto given, const auto& how) {
    return Minimize(grids, SpanOf<Grid>(minimal, count), SpanOf<MinimizeResult>(results, count),
                    {given.seed, TextOf(given.symmetry)}, how);
  });
}

ninefold_code ninefold_canon(const ninefold_grid* grids, size_t count, ninefold_grid* forms,
                             uint32_t* automorphisms, const ninefold_canon_options* options,
                             ninefold_error* error) {
  return CallFromC(grids, count, options, error, [&](auto input, auto, const auto& how) {
    return Canon(input, SpanOf<Grid>(forms, count), SpanOf<uint32_t>(automorphisms, count), how);
  });
}

}  // extern "C"
#pragma GCC visibility pop
}  // namespace ninefold::api

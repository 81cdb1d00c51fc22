// The C++ API on arrays of shape (N, 81). Each call returns a dict of columns.
#include <nanobind/stl/string.h>

#include <limits>

#include "board/grid.h"
#include "ninefold/ninefold.hpp"
#include "python/columns.h"
#include "python/module.h"

namespace ninefold::python {
namespace {

// So many solves or canonical forms take a fraction of a second at worst, and usually less time
// than starting a thread to watch for Ctrl-C.
constexpr size_t kBrief = 1024;

// Makes one call of the API and raises its error. A short set is left for the caller to report.
void CallApi(int threads, bool brief, const std::function<Error(const Execution&)>& call) {
  Error error;
  RunReleased(brief, [&](const std::stop_token& stop) { error = call({threads, stop}); });
  if (error.code == Error::Code::kInvalidArgument) throw std::invalid_argument(error.message);
  if (error.code == Error::Code::kOutOfMemory) throw std::bad_alloc();
  if (error && error.code != Error::Code::kIncomplete) throw std::runtime_error(error.message);
}

template <typename Rows>
nb::object Statuses(const Rows& rows) {
  return Labels(rows, [](const auto& row) { return Name(row.status).data(); });
}

double OrNan(int value) { return value < 0 ? std::numeric_limits<double>::quiet_NaN() : value; }

void AddRatings(std::span<const Rating> ratings, nb::dict& columns) {
  columns["er"] = Numbers<double>(ratings, &Rating::er);
  columns["ep"] = Numbers<double>(ratings, &Rating::ep);
  columns["ed"] = Numbers<double>(ratings, &Rating::ed);
  columns["level"] = Labels(ratings, &Rating::level);
  columns["hardest"] = Labels(ratings, &Rating::hardest);
}

nb::dict SolveArray(const GridArray& array, bool first, int threads) {
  const std::span puzzles = GridsOf(array);
  const Column solutions = NewGrids(puzzles.size());
  std::vector<SolveResult> results(puzzles.size());
  CallApi(threads, puzzles.size() <= kBrief, [&](const Execution& execution) {
    return Solve(puzzles, solutions.items, results, {first}, execution);
  });
  nb::dict columns;
  columns["status"] = Statuses(results);
  columns["solution"] = solutions.array;
  columns["clues"] = Numbers<int64_t>(results, &SolveResult::clues);
  columns["guesses"] = Numbers<int64_t>(results, &SolveResult::guesses);
  columns["depth"] = Numbers<int64_t>(results, &SolveResult::depth);
  return columns;
}

nb::dict CountArray(const GridArray& puzzles, uint64_t limit, int threads) {
  std::vector<CountResult> results(puzzles.shape(0));
  CallApi(threads, false, [&](const Execution& execution) {
    return Count(GridsOf(puzzles), results, {limit}, execution);
  });
  nb::dict columns;
  columns["solutions"] = Numbers<int64_t>(results, &CountResult::solutions);
  columns["capped"] = Numbers<bool>(results, &CountResult::capped);
  return columns;
}

nb::dict VerifyArray(const GridArray& puzzles, const GridArray& answers, int threads) {
  std::vector<VerifyResult> results(puzzles.shape(0));
  CallApi(threads, results.size() <= kBrief, [&](const Execution& execution) {
    return Verify(GridsOf(puzzles), GridsOf(answers), results, execution);
  });
  nb::dict columns;
  columns["correct"] = Numbers<bool>(results, &VerifyResult::correct);
  columns["cells_right"] =
      Numbers<double>(results, [](const VerifyResult& row) { return OrNan(row.cells_right); });
  return columns;
}

nb::dict RateArray(const GridArray& array, double max_er, bool with_techniques, bool with_depths,
                   bool with_backdoors, int threads) {
  const std::span puzzles = GridsOf(array);
  std::vector<Rating> ratings(puzzles.size());
  std::vector<std::string> techniques(with_techniques ? puzzles.size() : 0);
  std::vector<int8_t> depths(with_depths ? puzzles.size() : 0);
  std::vector<int8_t> backdoors(with_backdoors ? puzzles.size() : 0);
  CallApi(threads, false, [&](const Execution& execution) {
    Error error = Rate(puzzles, ratings, techniques, {max_er}, execution);
    if (error || !(with_depths || with_backdoors)) return error;
    return Measure(puzzles, depths, backdoors, execution);
  });
  nb::dict columns;
  columns["status"] = Statuses(ratings);
  AddRatings(ratings, columns);
  if (with_techniques) columns["techniques"] = Texts(techniques);
  if (with_depths) columns["te_depth"] = Numbers<double>(depths, OrNan);
  if (with_backdoors) columns["backdoor"] = Numbers<double>(backdoors, OrNan);
  return columns;
}

nb::dict ExplainArray(const GridArray& puzzles, double max_er, bool grids, int threads) {
  std::vector<std::string> texts(puzzles.shape(0));
  std::vector<std::string> json(puzzles.shape(0));
  CallApi(threads, false, [&](const Execution& execution) {
    return Explain(GridsOf(puzzles), texts, json, {max_er, grids}, execution);
  });
  nb::dict columns;
  columns["text"] = Texts(texts);
  columns["json"] = Texts(json);
  return columns;
}

nb::dict GenerateArray(size_t count, const GenerateOptions& options, bool rated, int threads) {
  const Column puzzles = NewGrids(count);
  const Column solutions = NewGrids(count);
  std::vector<Rating> ratings(rated ? count : 0);
  size_t made = 0;
  CallApi(threads, false, [&](const Execution& execution) {
    return Generate(puzzles.items, solutions.items, ratings, made, options, execution);
  });
  nb::dict columns;
  columns["puzzle"] = puzzles.array[nb::slice(made)];
  columns["solution"] = solutions.array[nb::slice(made)];
  columns["clues"] = Numbers<int64_t>(puzzles.items.first(made), CountClues);
  if (rated) AddRatings(std::span(ratings).first(made), columns);
  return columns;
}

nb::dict MinimizeArray(const GridArray& puzzles, const std::string& symmetry, uint64_t seed,
                       bool check, int threads) {
  const Column minimal = NewGrids(check ? 0 : puzzles.shape(0));
  std::vector<MinimizeResult> results(puzzles.shape(0));
  CallApi(threads, false, [&](const Execution& execution) {
    return Minimize(GridsOf(puzzles), minimal.items, results, {seed, symmetry}, execution);
  });
  nb::dict columns;
  columns["status"] = Statuses(results);
  if (check) {
    columns["minimal"] = Numbers<bool>(results, &MinimizeResult::was_minimal);
  } else {
    columns["puzzle"] = minimal.array;
  }
  return columns;
}

nb::dict CanonArray(const GridArray& grids, int threads) {
  const Column forms = NewGrids(grids.shape(0));
  std::vector<uint32_t> automorphisms(grids.shape(0));
  CallApi(threads, grids.shape(0) <= kBrief, [&](const Execution& execution) {
    return Canon(GridsOf(grids), forms.items, automorphisms, execution);
  });
  nb::dict columns;
  columns["minlex"] = forms.array;
  columns["automorphisms"] = Numbers<int64_t>(automorphisms, std::identity());
  return columns;
}

nb::object AugmentArray(const GridArray& grids, size_t copies, uint64_t seed, int threads) {
  size_t count = 0;
  if (__builtin_mul_overflow(grids.shape(0), copies, &count)) throw std::bad_alloc();
  const Column isomorphs = NewGrids(count);
  CallApi(threads, count <= kBrief, [&](const Execution& execution) {
    return Augment(GridsOf(grids), isomorphs.items, {seed, copies}, execution);
  });
  return isomorphs.array;
}

}  // namespace

void BindCalls(nb::module_& module) {
  using Text = std::string;
  nb::class_<GenerateOptions>(module, "GenerateOptions")
      .def(nb::init<uint64_t, Text, Text, Text, Text, Text, Text, Text, Text, bool, double>());
  module.def("solve", SolveArray)
      .def("count", CountArray)
      .def("verify", VerifyArray)
      .def("rate", RateArray)
      .def("explain", ExplainArray)
      .def("generate", GenerateArray)
      .def("minimize", MinimizeArray)
      .def("canon", CanonArray)
      .def("augment", AugmentArray);
}

}  // namespace ninefold::python

// The program's reader and writer: text and files to arrays, and back.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <fstream>

#include "board/plain_grid.h"
#include "io/format.h"
#include "io/input.h"
#include "io/output_file.h"
#include "io/spelling.h"
#include "io/status.h"
#include "io/text.h"
#include "pipeline/parallel.h"
#include "pipeline/run.h"
#include "python/columns.h"
#include "python/module.h"

namespace ninefold::python {
namespace {

// Raises ValueError for what a file holds, and OSError for a failure to read or write it.
void RaiseIfFailed(const absl::Status& status) {
  if (status.ok()) return;
  const nb::object message = Texts(std::array{status.message()})[0];
  const bool of_content = absl::IsInvalidArgument(status) || absl::IsNotFound(status);
  PyErr_SetObject(of_content ? PyExc_ValueError : PyExc_OSError, message.ptr());
  throw nb::python_error();
}

struct Reading {
  pipeline::Collection records;
  std::string first_fault;
};

absl::Status ReadAll(const std::vector<std::string>& names, const io::ReadOptions& options,
                     int threads, Reading& reading) {
  NINEFOLD_ASSIGN_OR_RETURN(input, io::Input::Open(names, options));
  reading.records.schema = input.schema();
  pipeline::Plan plan = {.input = &input, .threads = threads, .stop = options.stop};
  plan.on_malformed = [&](const io::Records& records) {
    if (!reading.first_fault.empty()) return;
    reading.first_fault =
        records.file() + ":" + std::to_string(records.line(0)) + ": " + records.fault(0).cause;
  };
  pipeline::Tally tally;
  return pipeline::Run(pipeline::CollectInto(reading.records, SIZE_MAX), plan, tally);
}

std::string_view BytesOf(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

nb::dict ReadFiles(const std::vector<nb::bytes>& encoded, const std::string& column,
                   bool skip_malformed) {
  std::vector<std::string> names(encoded.size());
  std::ranges::transform(encoded, names.begin(), BytesOf);
  Reading reading;
  absl::Status status;
  RunReleased(false, [&](const std::stop_token& stop) {
    status = ReadAll(names, {.column = column, .stop = stop}, pipeline::UsableCores(), reading);
  });
  RaiseIfFailed(status);
  if (!skip_malformed && !reading.first_fault.empty()) {
    RaiseIfFailed(absl::InvalidArgumentError(reading.first_fault +
                                             " (skip_malformed=True leaves such records out)"));
  }
  const auto& [schema, puzzles, indices, texts] = reading.records;
  const Column grids = NewGrids(puzzles.size());
  std::ranges::copy(puzzles, grids.items.begin());
  nb::dict columns;
  columns["puzzle"] = grids.array;
  for (size_t i = 0; i < schema.columns.size(); ++i) {
    nb::str name(Texts(std::array{schema.columns[i].name})[0]);
    while (columns.contains(name)) name = nb::str(nb::str("input_") + name);
    columns[name] = i < texts.size() ? Texts(texts[i]) : Texts(std::vector<std::string>());
  }
  return columns;
}

// Takes whatever the program takes as an argument, if it is one puzzle.
absl::StatusOr<Grid> ReadOne(std::string_view text) {
  if (const std::optional<Grid> grid = io::ReadGrid(text)) return *grid;
  if (io::ReadPencilmarks(text)) {
    return absl::InvalidArgumentError("only the ninefold program takes pencilmark puzzles");
  }
  Reading reading;
  if (const std::string name(text); io::IsPuzzleArgument(name)) {
    ReadAll({name}, {}, 1, reading).IgnoreError();
  }
  const std::vector<Grid>& found = reading.records.puzzles;
  if (found.size() == 1 && reading.first_fault.empty()) return found[0];
  return absl::InvalidArgumentError(
      found.size() > 1 ? "more than one puzzle; ninefold.read takes those" : io::Diagnose(text));
}

// A text that is no grid raises ValueError, or with `lenient` reads as all blanks.
nb::object ParseTexts(const nb::list& texts, const std::string& name, bool lenient) {
  const Column grids = NewGrids(texts.size());
  for (size_t i = 0; i < grids.items.size(); ++i) {
    const nb::object item = texts[i];
    std::string_view text;
    if (nb::isinstance<nb::bytes>(item)) text = BytesOf(nb::borrow<nb::bytes>(item));
    const bool is_text = text.data() != nullptr || nb::try_cast(item, text);
    const absl::StatusOr<Grid> grid =
        is_text ? ReadOne(text)
                : absl::InvalidArgumentError(std::string("a string is needed, not ") +
                                             nb::repr(item).c_str());
    if (!grid.ok() && !lenient) {
      RaiseIfFailed(io::About(name + "[" + std::to_string(i) + "]", grid.status()));
    }
    grids.items[i] = grid.value_or(Grid{});
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  return grids.array;
}

// With `blank_is_none`, a grid of blanks stands for no grid.
nb::object SpellGrids(const GridArray& grids, bool blank_is_none) {
  std::array<char, kCells> text{};
  return Texts(GridsOf(grids), [&](const Grid& grid) {
    if (blank_is_none && io::IsBlankGrid(grid)) return std::string_view();
    return std::string_view(text.data(), WritePlainGrid(grid, text.data()));
  });
}

absl::Status Join(const std::vector<std::string>& parts, const std::string& path,
                  const std::stop_token& stop) {
  NINEFOLD_ASSIGN_OR_RETURN(output, io::OutputFile::Open(path));
  std::string block(size_t{1} << 18, '\0');
  for (const std::string& part : parts) {
    std::ifstream input(part, std::ios::binary);
    do {
      if (stop.stop_requested()) return absl::CancelledError();
      const size_t size = input.read(block.data(), std::ssize(block)).gcount();
      NINEFOLD_RETURN_IF_ERROR(output->Write({block.data(), size}));
    } while (input);
    if (!input.eof()) return io::SystemError(part);
  }
  return output->Commit();
}

// Writes the parts, one after another, as the program's -o writes.
void JoinFiles(const std::vector<nb::bytes>& encoded, const nb::bytes& encoded_path) {
  std::vector<std::string> parts(encoded.size());
  std::ranges::transform(encoded, parts.begin(), BytesOf);
  const std::string path(BytesOf(encoded_path));
  absl::Status status;
  RunReleased(false, [&](const std::stop_token& stop) { status = Join(parts, path, stop); });
  RaiseIfFailed(status);
}

std::string_view FormatNameOf(const nb::bytes& path) {
  return io::kFormatNames[static_cast<int>(io::FormatOfPath(BytesOf(path)))];
}

bool NamesNoFile(const nb::bytes& name) { return io::IsPuzzleArgument(std::string(BytesOf(name))); }

}  // namespace

void BindFiles(nb::module_& module) {
  module.def("read", ReadFiles)
      .def("parse", ParseTexts)
      .def("spell", SpellGrids)
      .def("join", JoinFiles)
      .def("format_of", FormatNameOf)
      .def("is_puzzle_text", NamesNoFile);
}

}  // namespace ninefold::python

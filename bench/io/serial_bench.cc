// The pipeline's two serial stages alone. The slower of them limits how many cores a run can feed.
// $NINEFOLD_PUZZLES names a file of plain lines to read in place of the built-in puzzles.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "inputs/puzzles.h"
#include "io/input.h"
#include "io/output_file.h"
#include "solve/solver.h"

namespace ninefold {
namespace {

constexpr size_t kChunkRecords = 1600;
constexpr size_t kFileChunks = 200;

std::string ScratchPath() {
  return std::filesystem::temp_directory_path() / ("ninefold_serial_" + std::to_string(getpid()));
}

// A chunk of puzzles, or of the status and solution that solve writes for them.
std::string ChunkText(bool solved) {
  std::vector<Grid> grids = inputs::Puzzles("sample.txt", kChunkRecords);
  if (solved) {
    const std::vector<Grid> puzzles = grids;
    std::vector<solve::Outcome> outcomes(puzzles.size());
    solve::Solver(simd::BestTarget(), {})
        .Solve(puzzles, solve::Goal::kProveUnique, outcomes, grids);
  }
  std::string text;
  for (const Grid& grid : grids) text += (solved ? "unique\t" : "") + ToString(grid) + "\n";
  return text;
}

bool WriteChunks(const std::string& path, std::string_view text) {
  const auto file = io::OutputFile::Open(path).value();
  absl::Status status;
  for (size_t chunk = 0; chunk < kFileChunks; ++chunk) status.Update(file->Write(text));
  return status.ok() && file->Commit().ok();
}

void ReadAndCut(benchmark::State& state) {
  const std::string scratch = ScratchPath();
  const char* given = std::getenv("NINEFOLD_PUZZLES");
  if (given == nullptr && !WriteChunks(scratch, ChunkText(false)))
    state.SkipWithError("cannot write");
  io::Block block;
  size_t bytes = 0;
  while (state.KeepRunning()) {
    io::Input input = io::Input::Open({given != nullptr ? given : scratch}).value();
    while (input.Read(kChunkRecords * (kCells + 1), block).value()) bytes += block.text.size();
  }
  state.SetItemsProcessed(static_cast<int64_t>(bytes / (kCells + 1)));
  std::filesystem::remove(scratch);
}
BENCHMARK(ReadAndCut);

void Store(benchmark::State& state, bool discard) {
  const std::string scratch = ScratchPath();
  const std::string text = ChunkText(true);
  while (state.KeepRunningBatch(kChunkRecords * kFileChunks)) {
    if (!WriteChunks(discard ? "/dev/null" : scratch, text)) state.SkipWithError("cannot write");
    state.PauseTiming();
    std::filesystem::remove(scratch);
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(Store, discarded, true);
BENCHMARK_CAPTURE(Store, file, false);

}  // namespace
}  // namespace ninefold

// The parser, the writer, and the whole pipeline from a file to the null device.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "inputs/puzzles.h"
#include "pipeline/run.h"
#include "solve/solver.h"

namespace ninefold {
namespace {

// A temporary file of `count` lines, each a puzzle between `before` and `after`.
class PuzzleFile {
 public:
  PuzzleFile(size_t count, const char* header, const char* before, const char* after) {
    std::ofstream file(path_);
    file << header;
    for (const Grid& puzzle : inputs::Puzzles("sample.txt", count))
      file << before << ToString(puzzle) << after << '\n';
  }
  ~PuzzleFile() { std::remove(path_.c_str()); }

  io::Input Open() const { return io::Input::Open({path_}).value(); }

 private:
  std::string path_ =
      std::filesystem::temp_directory_path() / ("ninefold_bench_" + std::to_string(getpid()));
};

// One block of a file, read and parsed.
struct ParsedBlock {
  explicit ParsedBlock(const PuzzleFile& file) : input(file.Open()) {
    input.Read(io::kMaxRecordBytes, block).value();
    input.Parse(block, true, batch);
  }

  io::Input input;
  io::Block block;
  io::Batch batch;
};

constexpr size_t kBlockRecords = 1500;

void Parse(benchmark::State& state, const char* header, const char* before, const char* after) {
  ParsedBlock parsed(PuzzleFile(kBlockRecords, header, before, after));
  while (state.KeepRunningBatch(kBlockRecords))
    parsed.input.Parse(parsed.block, true, parsed.batch);
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(Parse, lines, "", "", "");
BENCHMARK_CAPTURE(Parse, lines_with_notes, "", "", " 7.2 1.2 1.2");
BENCHMARK_CAPTURE(Parse, lines_with_ids, "", "00a1b2c3d4e0 ", " 7.2");
BENCHMARK_CAPTURE(Parse, csv, "id,puzzle,level\n", "17,", ",hard");
BENCHMARK_CAPTURE(Parse, quoted_csv, "id,puzzle,level\n", "\"17\",\"", "\",\"hard\"");
BENCHMARK_CAPTURE(Parse, jsonl, "", "{\"id\": 17, \"puzzle\": \"", "\"}");

void Write(benchmark::State& state, io::Format format) {
  const ParsedBlock parsed(PuzzleFile(kBlockRecords, "id,puzzle,level\n", "17,", ",hard"));
  const io::Writer writer =
      io::Writer::Make({.format = format, .schema = &parsed.input.schema()}).value();
  io::Buffer text;
  while (state.KeepRunningBatch(kBlockRecords)) {
    text.clear();
    writer.Write({parsed.batch, 0, kBlockRecords}, {}, 0, kBlockRecords, text);
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(Write, tsv, io::Format::kTsv);
BENCHMARK_CAPTURE(Write, csv, io::Format::kCsv);
BENCHMARK_CAPTURE(Write, jsonl, io::Format::kJsonl);
BENCHMARK_CAPTURE(Write, grid, io::Format::kGrid);

pipeline::Work MakeSolving(const std::stop_token& stop) {
  return
      [solver = solve::Solver(simd::BestTarget(), stop), outcomes = std::vector<solve::Outcome>()](
          const io::Records& records, pipeline::Rows& rows) mutable {
        outcomes.resize(records.size());
        solver.Solve(records.puzzles(), solve::Goal::kProveUnique, outcomes, rows.grids(0));
      };
}

void Pipeline(benchmark::State& state, bool solving) {
  constexpr size_t kRecords = 200'000;
  const PuzzleFile file(kRecords, "", "", "");
  pipeline::Job job;
  if (solving) job = {.columns = {{"solution", io::Type::kSolution}}, .make_work = MakeSolving};
  const auto output = io::OutputFile::Open("/dev/null").value();
  while (state.KeepRunningBatch(kRecords)) {
    io::Input input = file.Open();
    const io::Writer writer =
        io::Writer::Make({.schema = &input.schema(), .added = job.columns}).value();
    const pipeline::Plan plan = {.input = &input,
                                 .main = {&writer, output.get()},
                                 .threads = static_cast<int>(state.range(0))};
    pipeline::Tally tally;
    if (!pipeline::Run(job, plan, tally).ok()) state.SkipWithError("the run failed");
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(Pipeline, convert, false)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime();
BENCHMARK_CAPTURE(Pipeline, solve, true)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime();

}  // namespace
}  // namespace ninefold

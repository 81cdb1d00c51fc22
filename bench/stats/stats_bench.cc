#include <benchmark/benchmark.h>

#include "pipeline/run.h"
#include "stats/tally.h"

namespace ninefold::stats {
namespace {

// From the file to the counts, on one thread.
void TallySample(benchmark::State& state, bool rate) {
  Tally tally("sample");
  while (state.KeepRunning()) {
    io::Input input = io::Input::Open({NINEFOLD_SAMPLE}).value();
    const pipeline::Job job = TallyJob(input.schema(), rate, simd::BestTarget(), tally).value();
    pipeline::Tally progress;
    if (!pipeline::Run(job, {.input = &input}, progress).ok()) state.SkipWithError("run failed");
  }
  state.SetItemsProcessed(tally.records);
}
BENCHMARK_CAPTURE(TallySample, unrated, false);
BENCHMARK_CAPTURE(TallySample, rated, true);

}  // namespace
}  // namespace ninefold::stats

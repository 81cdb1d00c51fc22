#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <thread>

#include "pipeline/cores.h"
#include "pipeline/parallel.h"
#include "pipeline/run.h"

namespace ninefold::pipeline {
namespace {

namespace fs = std::filesystem;

fs::path ScratchPath() {
  return fs::path(testing::TempDir()) /
         ("ninefold_" + std::to_string(getpid()) +
          testing::UnitTest::GetInstance()->current_test_info()->name());
}

// Runs a job over `count` indices, and returns the numbers that it writes in its column "n".
std::vector<int64_t> RunNumbers(Job job, uint64_t count, int threads) {
  job.columns = {{"n"}};
  const auto writer = io::Writer::Make({.fields = {"n"}, .added = job.columns});
  const auto file = io::OutputFile::Open(ScratchPath());
  Tally tally;
  EXPECT_TRUE(
      pipeline::Run(job, {.end = count, .main = {&*writer, file->get()}, .threads = threads}, tally)
          .ok());
  EXPECT_TRUE((*file)->Flush().ok());
  std::ifstream lines(io::OutputFile::PartialPath(ScratchPath()));
  std::vector<int64_t> numbers(std::istream_iterator<int64_t>(lines), {});
  EXPECT_EQ(tally.summary.Count("records", "written"), numbers.size());
  return numbers;
}

bool CountsFromZero(const std::vector<int64_t>& numbers, size_t count) {
  int64_t next = 0;
  return numbers.size() == count &&
         std::ranges::all_of(numbers, [&](int64_t number) { return number == next++; });
}

void WriteIndices(const io::Records& records, Rows& rows) {
  for (size_t at = 0; at < records.size(); ++at)
    rows.numbers(0)[at] = static_cast<int64_t>(records.index(at));
}

// Two neighbouring items that can finish only by being worked on at the same time.
class Rendezvous {
 public:
  void Visit(uint64_t item, const std::stop_token& stop) {
    if (item != 30'001 && item != 30'002) return;
    ++present_;
    while (!met_ && !stop.stop_requested()) {
      if (present_ == 2) met_ = true;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    --present_;
  }
  bool met() const { return met_; }

 private:
  std::atomic<int> present_ = 0;
  std::atomic<bool> met_ = false;
};

TEST(Pipeline, KeepsOrderOnAnyNumberOfThreads) {
  for (const int threads : {1, 2, 5, 16}) {
    EXPECT_TRUE(CountsFromZero(
        RunNumbers({.make_work = [](auto) { return WriteIndices; }}, 50'000, threads), 50'000));
  }
}

TEST(Pipeline, SpreadsSlowRecordsThatFollowQuickOnes) {
  Rendezvous slow;
  const auto make_work = [&](const std::stop_token& stop) {
    return [&slow, stop](const io::Records& records, Rows& rows) {
      for (size_t at = 0; at < records.size() && !stop.stop_requested(); ++at)
        slow.Visit(records.index(at), stop);
      if (!stop.stop_requested()) WriteIndices(records, rows);
    };
  };
  EXPECT_TRUE(CountsFromZero(RunNumbers({.make_work = make_work}, 40'000, 2), 40'000));
  EXPECT_TRUE(slow.met());
}

TEST(Pipeline, StreamsARecordWithMoreRowsThanItHolds) {
  constexpr int64_t kMany = 400'000;
  const auto work = [](const io::Records& records, Rows& rows) {
    for (size_t at = 0; at < records.size(); ++at) {
      const auto index = static_cast<int64_t>(records.index(at));
      for (int64_t n = index > 50 ? index + kMany : index;
           n <= (index < 50 ? index : index + kMany); ++n) {
        const size_t row = rows.Add(at);
        rows.numbers(0)[row] = n;
      }
    }
  };
  EXPECT_TRUE(CountsFromZero(
      RunNumbers({.shape = Shape::kManyRows, .make_work = [&](auto) { return work; }}, 100, 2),
      100 + kMany));
}

TEST(Pipeline, LetsTheOrderedStepDropRowsAndFinish) {
  const auto keep_three = [](const io::Records& records, Rows& rows) {
    for (size_t row = 0; row < rows.size(); ++row) {
      if (records.index(row) % 1000 != 0 || records.index(row) > 2000) rows.Drop(row);
      if (records.index(row) == 2000) rows.Finish();
    }
    return absl::OkStatus();
  };
  EXPECT_THAT(RunNumbers({.make_work = [](auto) { return WriteIndices; }, .in_order = keep_three},
                         UINT64_MAX, 3),
              testing::ElementsAre(0, 1000, 2000));
}

TEST(Pipeline, PassesOnAnExceptionWithoutStrandingAThread) {
  const auto work = [](const io::Records& records, Rows& rows) {
    if (records.index(0) > 20'000) throw std::bad_alloc();
    WriteIndices(records, rows);
  };
  for (const int threads : {1, 2, 5}) {
    EXPECT_THROW(RunNumbers({.make_work = [&](auto) { return work; }}, UINT64_MAX, threads),
                 std::bad_alloc);
  }
}

TEST(ParallelFor, CutsNoRangeButTheLastBelowTheLeast) {
  constexpr size_t kCount = 1003;
  constexpr size_t kLeast = 100;
  std::atomic<size_t> covered = 0;
  const auto work = [&](size_t begin, size_t end) {
    EXPECT_TRUE(end - begin >= kLeast || end == kCount) << begin << ".." << end;
    covered += end - begin;
  };
  EXPECT_TRUE(ParallelFor(
      kCount, 3, {}, [&](auto) { return work; }, kLeast));
  EXPECT_EQ(covered, kCount);
}

TEST(ParallelFor, CoversEveryItemAndSpreadsSlowOnes) {
  Rendezvous slow;
  std::vector<int> done(40'000);
  EXPECT_TRUE(ParallelFor(done.size(), 2, {}, [&](const std::stop_token& stop) {
    return [&, stop](size_t begin, size_t end) {
      for (size_t item = begin; item < end && !stop.stop_requested(); ++item) {
        slow.Visit(item, stop);
        done[item] = stop.stop_requested() ? 0 : 1;
      }
    };
  }));
  EXPECT_EQ(std::ranges::count(done, 1), done.size());
  EXPECT_TRUE(slow.met());
}

TEST(ParallelFor, Stops) {
  std::stop_source stop;
  EXPECT_FALSE(ParallelFor(size_t{1} << 60, 2, stop.get_token(),
                           [&](auto) { return [&](size_t, size_t) { stop.request_stop(); }; }));
}

TEST(Cores, FollowTheTightestQuota) {
  const fs::path root = ScratchPath();
  const auto put = [&](const fs::path& path, const char* text) {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  };
  put("v2", "0::/jobs/mine\n");
  put("jobs/mine/cpu.max", "max 100000\n");
  EXPECT_EQ(QuotaCores(root / "v2", root), std::nullopt);
  put("jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(QuotaCores(root / "v2", root), 3);
  put("v1", "5:cpuset:/x\n4:cpu,cpuacct:/docker/abc\n");
  put("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  put("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(QuotaCores(root / "v1", root), 1);
  fs::remove_all(root);
}

TEST(Summary, MergesAndGivesQuantiles) {
  Summary sum;
  for (int64_t value = 1; value <= 100; ++value) {
    Summary part;
    part.Add("status", "unique");
    part.histograms["guesses"].Add(value);
    sum.Merge(part);
  }
  const Histogram& guesses = sum.histograms["guesses"];
  EXPECT_EQ(sum.Count("status", "unique"), 100);
  EXPECT_EQ(guesses.Mean(), 50.5);
  EXPECT_EQ(guesses.Quantile(0.5), 50);
  EXPECT_EQ(guesses.Quantile(0.99), 99);
  EXPECT_EQ(guesses.Quantile(1), 100);
}

}  // namespace
}  // namespace ninefold::pipeline

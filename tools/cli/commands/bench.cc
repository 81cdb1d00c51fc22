#include <absl/strings/str_cat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "cli/report_output.h"
#include "harness/results.h"
#include "report/words.h"

namespace ninefold::cli {
namespace {

constexpr size_t kMostIsomorphs = 10'000'000;
constexpr size_t kTextbookIsomorphs = 100;

enum class BenchTiming : uint8_t { kCall, kProcess };
constexpr std::array<std::string_view, 2> kBenchTimings = {"call", "process"};
enum class BenchClock : uint8_t { kCpu, kWall };
constexpr std::array<std::string_view, 2> kBenchClocks = {"cpu", "wall"};

struct BenchOptions {
  std::vector<std::string> targets, threads, solvers, peers, counting_peers;
  bool first = false;
  std::optional<size_t> count;
  int repeats = 5;
  std::optional<double> timeout;
  std::optional<BenchTiming> timing;
  std::optional<BenchClock> clock;
  ReportOutput output{ReportOutput::Form::kSvg};
};

// The kernel on each target and thread count asked for, with the default first.
absl::StatusOr<std::vector<harness::Entrant>> BenchKernels(const BenchOptions& options) {
  const std::vector<simd::Target>& available = simd::AvailableTargets();
  std::set<simd::Target> targets = {simd::BestTarget()};
  for (const std::string& name : options.targets) {
    const std::optional<simd::Target> target = simd::ParseTarget(name);
    if (name == "all") {
      targets.insert(available.begin(), available.end());
    } else if (target && std::ranges::count(available, *target) > 0) {
      targets.insert(*target);
    } else {
      return absl::InvalidArgumentError("--simd: " + name +
                                        " is not a target that this CPU can run");
    }
  }
  std::set<int> thread_counts = {1};
  for (const std::string& text : options.threads) {
    uint64_t threads = 0;
    if (const absl::Status status = ParseInteger(text, 1, 1024, threads); !status.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("--threads: ", status.message()));
    }
    thread_counts.insert(static_cast<int>(threads));
  }
  std::vector<harness::Entrant> kernels;
  for (const int threads : thread_counts) {
    for (const simd::Target target : targets) kernels.push_back(harness::Kernel(target, threads));
  }
  return kernels;
}

absl::StatusOr<std::vector<harness::Entrant>> BenchEntrants(const BenchOptions& options) {
  NINEFOLD_ASSIGN_OR_RETURN(entrants, BenchKernels(options));
  for (const std::string& name : options.solvers) {
    if (const auto method = textbook::ParseMethod(name)) {
      entrants.push_back(harness::Textbook(*method));
    } else if (name != "kernel") {
      return absl::InvalidArgumentError("--solver: " + name +
                                        " is not kernel, backtrack or fewest");
    }
  }
  for (const bool only_counts : {false, true}) {
    for (const std::string& text : only_counts ? options.counting_peers : options.peers) {
      NINEFOLD_ASSIGN_OR_RETURN(peer, harness::Peer(text, only_counts));
      entrants.push_back(peer);
    }
  }
  std::set<std::string> names;
  for (const harness::Entrant& entrant : entrants) {
    if (!names.insert(entrant.name).second) {
      return absl::InvalidArgumentError("two solvers are named " + entrant.name);
    }
  }
  return entrants;
}

absl::StatusOr<harness::Plan> BenchPlan(const BenchOptions& options, Session& session) {
  NINEFOLD_ASSIGN_OR_RETURN(entrants, BenchEntrants(options));
  const bool has_peer = entrants.back().is_peer();
  if (has_peer && options.timing == BenchTiming::kCall) {
    return absl::InvalidArgumentError(
        "a peer can only be timed as a process, not with --timing call");
  }
  const double timeout = options.timeout.value_or(60);
  if (timeout <= 0 || timeout > 1e6) {
    return absl::InvalidArgumentError("--timeout must be above 0 and at most 1000000");
  }
  const bool threaded = std::ranges::any_of(entrants, [](auto& one) { return one.threads > 1; });
  return harness::Plan{
      .entrants = entrants,
      .goal = options.first ? solve::Goal::kFirstSolution : solve::Goal::kProveUnique,
      .whole_process = has_peer || options.timing == BenchTiming::kProcess,
      .wall_clock = options.clock ? options.clock == BenchClock::kWall : threaded,
      .repeats = options.repeats,
      .seed = session.seed(),
      .limit = {timeout, session.stop()},
      .own_program = "/proc/self/exe"};
}

// The puzzles in a run, for a file of `in_file`. A peer's speed is unknown, so there the file's
// length decides.
size_t BenchCount(const BenchOptions& options, const harness::Plan& plan, uint64_t in_file) {
  return options.count.value_or(plan.whole_process ? std::min<uint64_t>(in_file, 1'000'000)
                                                   : 50'000);
}

absl::StatusOr<harness::Sample> BenchSample(const std::string& path, size_t capacity,
                                            Session& session) {
  harness::Sample sample(capacity, session.seed());
  const pipeline::Job job = {.in_order = [&](const io::Records& records, pipeline::Rows&) {
    for (const Grid& puzzle : records.puzzles()) sample.Add(puzzle);
    return absl::OkStatus();
  }};
  NINEFOLD_ASSIGN_OR_RETURN(input, session.Open({path}));
  NINEFOLD_RETURN_IF_ERROR(session.Fold(job, input).status());
  if (sample.puzzles().empty()) return absl::InvalidArgumentError(path + " has no puzzle to time");
  return sample;
}

absl::StatusOr<harness::Race> BenchRace(const BenchOptions& options, const harness::Plan& plan,
                                        const std::string& path, const std::string& name,
                                        Session& session) {
  const bool few = !options.count && std::ranges::any_of(plan.entrants, [](auto& one) {
    return one.method.has_value();
  });
  NINEFOLD_ASSIGN_OR_RETURN(
      sample,
      BenchSample(path, few ? kTextbookIsomorphs : BenchCount(options, plan, UINT64_MAX), session));
  const size_t count = BenchCount(options, plan, sample.seen());
  const size_t isomorphs = few ? kTextbookIsomorphs : count;
  const harness::Workload workload =
      harness::MakeWorkload(sample.puzzles(), isomorphs, plan.seed, session.stop());

  Console console;
  const bool shown = !session.settings().quiet && isatty(STDERR_FILENO) != 0;
  const auto show = [&](const harness::Entrant& entrant, int round) {
    const std::string stage =
        round == 0 ? "warm-up" : absl::StrCat("run ", round, " of ", plan.repeats);
    if (shown) console.ShowProgress(report::Printable(stage + ": " + entrant.name + " on " + name));
  };
  return harness::RunRace(plan, name, workload, std::max<size_t>(count / isomorphs, 1), show);
}

std::string RenderBench(const harness::Plan& plan, std::span<const harness::Race> races,
                        ReportOutput::Form form) {
  using Form = ReportOutput::Form;
  if (form == Form::kJson) return harness::ToJson(plan, races);
  if (form == Form::kSvg) return report::ToSvg(harness::HeadlineChart(plan, races));
  const report::Report report = harness::ToReport(plan, races, form == Form::kHtml);
  if (form == Form::kHtml) return report::ToHtml(report);
  return form == Form::kMarkdown ? report::ToMarkdown(report) : report::ToTerminal(report);
}

absl::Status RunBench(const BenchOptions& options, Session& session) {
  NINEFOLD_RETURN_IF_ERROR(options.output.Check(session));
  NINEFOLD_ASSIGN_OR_RETURN(plan, BenchPlan(options, session));
  const std::vector<std::string>& paths = session.settings().inputs;
  std::vector<harness::Race> races;
  for (const std::string& name : report::ShortNames(paths)) {
    NINEFOLD_ASSIGN_OR_RETURN(race, BenchRace(options, plan, paths[races.size()], name, session));
    for (size_t i = 0; i < race.rows.size(); ++i) {
      if (race.rows[i].failure.ok()) continue;
      session.Shortfall(harness::DescribeFailure(plan, race, i));
    }
    races.push_back(std::move(race));
  }
  return options.output.Write([&](auto form) { return RenderBench(plan, races, form); });
}

}  // namespace

Command BenchCommand() {
  auto options = std::make_shared<BenchOptions>();
  return {
      .summary = "Time solvers side by side, outside ones included, and check their answers",
      .details =
          "Times the kernel proving uniqueness on one thread, and whatever the options add, on the "
          "same random isomorphs of each file. A peer is run with no shell: it reads {in} and "
          "writes a line for each puzzle, holding its solution, to {out}. With a peer, every "
          "solver is timed as a whole process.",
      .examples = {{"ninefold bench puzzles.txt", "Time the kernel"},
                   {"ninefold bench puzzles.txt --simd all --solver backtrack,fewest",
                    "Add the other vector targets and the textbook solvers"},
                   {"ninefold bench easy.txt hard.txt --peer 'mine=./solve {in} {out}' -o race.md",
                    "Compare with your own solver, in Markdown"}},
      .uses = kInput | kSeed | kSummary,
      .options = options->output.Options({
          List("--peer", "NAME=COMMAND", "Add an outside solver", &options->peers),
          List("--counting-peer", "NAME=COMMAND", "Add one that writes only a count of solutions",
               &options->counting_peers),
          List("--solver", "NAMES", "Add textbook solvers: backtrack, fewest", &options->solvers,
               true),
          List("--simd", "NAMES", "Add vector targets, or all", &options->targets, true),
          List("--threads", "COUNTS", "Add thread counts", &options->threads, true),
          Flag("--first", "Time finding one solution, not proving uniqueness", &options->first),
          Integer("-n,--count",
                  "Isomorphs of each file (default: 50000; one a puzzle when timing processes; 100 "
                  "with a textbook solver)",
                  &options->count, 1, kMostIsomorphs),
          Integer("--repeats", "Timed runs of each solver (default: 5)", &options->repeats, 1,
                  1000),
          Real("--timeout", "SECONDS", "The limit for each run (default: 60)", &options->timeout),
          Choice("--timing", "Solving alone, or a whole process (default: process with a peer)",
                 kBenchTimings, &options->timing),
          Choice("--clock", "What to measure (default: wall with --threads, or else cpu)",
                 kBenchClocks, &options->clock),
      }),
      .run = [options](Session& session) { return RunBench(*options, session); },
  };
}

}  // namespace ninefold::cli

#include "harness/harness.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>

#include "textbook/solver.h"

namespace ninefold::harness {
namespace {

namespace fs = std::filesystem;

// A workload, and the file that holds it if programs are to run.
struct Course {
  const Workload& workload;
  fs::path input{};
  size_t passes = 1;
};

struct Courses {
  Course textbook;
  Course others;
  Course controls;
};

// Each thread takes the next chunk of puzzles until none is left.
void SolveAll(const Entrant& entrant, solve::Goal goal, std::span<const Grid> puzzles,
              std::span<solve::Outcome> outcomes, std::span<Grid> solutions,
              const std::stop_token& stop) {
  const size_t chunk =
      entrant.threads == 1 ? puzzles.size() : 1 + puzzles.size() / (size_t{16} * entrant.threads);
  std::atomic<size_t> next = 0;
  const auto drain = [&](auto solver) {
    for (size_t at = 0; (at = next.fetch_add(chunk)) < puzzles.size();) {
      const size_t size = std::min(chunk, puzzles.size() - at);
      solver.Solve(puzzles.subspan(at, size), goal, outcomes.subspan(at, size),
                   solutions.subspan(at, size));
    }
  };
  const auto work = [&] {
    entrant.method ? drain(textbook::Solver(*entrant.method, stop))
                   : drain(solve::Solver(entrant.target, stop));
  };
  std::vector<std::jthread> helpers(entrant.threads - 1);
  for (std::jthread& helper : helpers) helper = std::jthread(work);
  work();
}

absl::StatusOr<Seconds> RunCall(const Plan& plan, const Entrant& entrant, const Workload& workload,
                                Row& row) {
  const size_t count = workload.puzzles.size();
  std::vector<solve::Outcome> outcomes(count);
  std::vector<Grid> solutions(count);
  absl::StatusOr<Seconds> taken = TimeCall(
      [&](const std::stop_token& stop) {
        SolveAll(entrant, plan.goal, workload.puzzles, outcomes, solutions, stop);
      },
      plan.limit);
  if (!taken.ok()) return taken;

  double with_none = 0;
  double guesses = 0;
  for (size_t i = 0; i < count; ++i) {
    Answer answer = {outcomes[i].status};
    if (outcomes[i].status != Status::kUnsolvable) answer.solution = solutions[i];
    if (auto fault = CheckAnswer(workload, i, plan.goal, answer); !fault.ok()) return fault;
    with_none += outcomes[i].guesses == 0 ? 1 : 0;
    guesses += outcomes[i].guesses;
  }
  row.guesses = Guesses{with_none / count, guesses / count};
  return taken;
}

// Our own solvers become a command like any peer's.
std::vector<std::string> CommandOf(const Plan& plan, const Entrant& entrant) {
  if (entrant.is_peer()) return entrant.command;
  std::vector<std::string> command = {plan.own_program,
                                      "solve",
                                      "{in}",
                                      "--output={out}",
                                      "--fields=status,solution",
                                      "--quiet",
                                      absl::StrCat("--threads=", entrant.threads),
                                      "--simd=" + std::string(simd::Name(entrant.target))};
  if (entrant.method) command.push_back("--solver=" + std::string(Name(*entrant.method)));
  if (plan.goal == solve::Goal::kFirstSolution) command.emplace_back("--first");
  return command;
}

absl::StatusOr<Seconds> RunProgram(const Plan& plan, const Entrant& entrant, const Course& course,
                                   Row& row) {
  const fs::path folder = course.input.parent_path();
  const fs::path output = folder / "answers.tsv";
  Program program = {CommandOf(plan, entrant), course.input, output, folder / "errors.txt"};
  for (std::string& argument : program.arguments) {
    if (absl::StrContains(argument, "{in}")) program.standard_input = "/dev/null";
    if (absl::StrContains(argument, "{out}")) program.standard_output = "/dev/null";
    absl::StrReplaceAll({{"{in}", course.input.string()}, {"{out}", output.string()}}, &argument);
  }
  std::error_code ignored;
  fs::remove_all(output, ignored);  // or the last run's answers would pass for this one's

  absl::StatusOr<Seconds> taken = TimeProgram(program, plan.limit);
  if (!taken.ok()) return taken;
  const auto checked = CheckFile(output, course.workload, plan.goal, entrant.only_counts);
  if (!checked.ok()) return checked.status();
  row.checked = *checked;
  return taken;
}

// On a file of unique puzzles, a peer that stops at the first solution is never wrong. So one that
// states statuses or counts must also get the controls right.
absl::Status WarmUp(const Plan& plan, const Entrant& entrant, const Course& course,
                    const Course& controls, Row& row) {
  if (!entrant.is_peer()) {  // also counts the guesses, which the program is not asked for
    absl::Status status = RunCall(plan, entrant, course.workload, row).status();
    if (!status.ok() || !plan.whole_process) return status;
  }
  absl::Status status = RunProgram(plan, entrant, course, row).status();
  if (!status.ok() || row.checked == Checked::kSolutions) return status;
  Row unused;
  status = RunProgram(plan, entrant, controls, unused).status();
  return {status.code(), absl::StrCat("on the control puzzles, ", status.message())};
}

void TakeTurn(const Plan& plan, const Entrant& entrant, const Course& course, Row& row) {
  const absl::StatusOr<Seconds> taken = plan.whole_process
                                            ? RunProgram(plan, entrant, course, row)
                                            : RunCall(plan, entrant, course.workload, row);
  row.failure = taken.status();
  if (taken.ok()) row.runs.push_back(*taken);
}

absl::StatusOr<std::vector<Row>> RunRounds(const Plan& plan, const Courses& courses,
                                           const Progress& progress) {
  std::vector<Row> rows(plan.entrants.size());
  for (int round = 0; round <= plan.repeats; ++round) {
    for (size_t i = 0; i < rows.size(); ++i) {
      if (!rows[i].failure.ok()) continue;
      progress(plan.entrants[i], round);
      const Course& course = plan.entrants[i].method ? courses.textbook : courses.others;
      if (round == 0) {
        rows[i].passes = course.passes;
        rows[i].failure = WarmUp(plan, plan.entrants[i], course, courses.controls, rows[i]);
      } else {
        TakeTurn(plan, plan.entrants[i], course, rows[i]);
      }
      if (plan.limit.stop.stop_requested()) return absl::CancelledError("interrupted");
      if (!rows[i].failure.ok()) rows[i] = {.failure = rows[i].failure};
    }
  }
  return rows;
}

absl::Status ScratchFailure(const fs::path& path) {
  return absl::UnavailableError(
      absl::StrCat("cannot write ", path.string(), ": ", std::strerror(errno)));
}

absl::StatusOr<std::vector<Row>> RunWithFiles(const Plan& plan, Courses courses,
                                              const Progress& progress) {
  std::error_code error;
  std::string folder = fs::temp_directory_path(error) / "ninefold-bench-XXXXXX";
  if (error) return absl::UnavailableError("cannot use $TMPDIR: " + error.message());
  if (mkdtemp(folder.data()) == nullptr) return ScratchFailure(folder);
  const absl::Cleanup remove_folder = [&] { fs::remove_all(folder, error); };

  courses.others.input = fs::path(folder) / "puzzles.txt";
  courses.textbook.input =
      fs::path(folder) / (courses.others.passes > 1 ? "once.txt" : "puzzles.txt");
  courses.controls.input = fs::path(folder) / "controls.txt";
  for (const Course& one : {courses.textbook, courses.others, courses.controls}) {
    if (fs::exists(one.input, error)) continue;
    if (!(std::ofstream(one.input) << ToLines(one.workload) << std::flush)) {
      return ScratchFailure(one.input);
    }
    fs::permissions(one.input, fs::perms::owner_read, error);
  }
  return RunRounds(plan, courses, progress);
}

}  // namespace

absl::StatusOr<Race> RunRace(const Plan& plan, const std::string& name, const Workload& workload,
                             size_t passes, const Progress& progress) {
  const Workload repeated = passes > 1 ? Repeated(workload, passes, plan.seed) : Workload{};
  const Workload controls = ControlWorkload(plan.seed);
  const Courses courses = {{workload}, {passes > 1 ? repeated : workload, {}, passes}, {controls}};
  absl::StatusOr<std::vector<Row>> rows = plan.whole_process ? RunWithFiles(plan, courses, progress)
                                                             : RunRounds(plan, courses, progress);
  if (!rows.ok()) return rows.status();
  return Race{name, workload.puzzles.size(), Checksum(workload), *std::move(rows)};
}

}  // namespace ninefold::harness

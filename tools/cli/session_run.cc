// Turns a session's settings into a plan for the pipeline: slices, outputs and checkpoints.
#include <unistd.h>

#include "cli/checkpoint.h"
#include "cli/session.h"
#include "pipeline/run.h"

namespace ninefold::cli {
namespace {

// An open output, with the writer for its rows.
struct Outlet {
  std::optional<io::Writer> writer;
  std::unique_ptr<io::OutputFile> file;

  pipeline::Destination destination() const { return {writer ? &*writer : nullptr, file.get()}; }
};

absl::StatusOr<io::Writer> MakeWriter(const pipeline::Job& job, const io::Input* input,
                                      io::WriteOptions options) {
  options.schema = input != nullptr ? &input->schema() : nullptr;
  options.added = job.columns;
  options.replaces_puzzle = job.replaces_puzzle;
  options.still_true = job.still_true;
  return io::Writer::Make(options);
}

absl::StatusOr<Outlet> OpenAside(const pipeline::Job& job, const io::Input* input) {
  NINEFOLD_ASSIGN_OR_RETURN(
      writer, MakeWriter(job, input, {.format = io::FormatOfPath(job.aside_path), .aside = true}));
  NINEFOLD_ASSIGN_OR_RETURN(file, io::OutputFile::Open(job.aside_path));
  NINEFOLD_RETURN_IF_ERROR(file->Write(writer.Header()));
  return Outlet{std::move(writer), std::move(file)};
}

// Replacing an input by renaming is safe. Writing into one while it is read is not.
absl::Status CheckNotReadingOutput(const Settings& settings) {
  const std::string partial = io::OutputFile::PartialPath(settings.output);
  for (const std::string& input : settings.inputs) {
    if (io::IsSameFile(input, partial.empty() ? settings.output : partial)) {
      return absl::InvalidArgumentError(
          input + ": the output would be written into this input; -o FILE can replace one safely");
    }
  }
  return absl::OkStatus();
}

// Whether a run can carry on from the middle. One that cannot is resumed from its start.
bool CanCarryOn(const pipeline::Job& job) {
  return (!job.in_order || job.save) && job.aside_path.empty();
}

}  // namespace

pipeline::Plan Session::MakePlan(const pipeline::Job& job, io::Input* input) {
  pipeline::Plan plan = {.input = input, .threads = threads(), .stop = stop_};
  plan.on_malformed = [this](const io::Records& records) { ReportMalformed(records); };
  const bool typing =
      input != nullptr && std::ranges::count(input->names(), "-") > 0 && isatty(STDIN_FILENO) != 0;
  if (settings_.quiet || typing || isatty(STDERR_FILENO) == 0) return plan;
  if (settings_.output.empty() && isatty(STDOUT_FILENO) != 0)
    plan.before_writing = [this] { console_->MakeWay(); };
  plan.on_progress = [this, &job](const pipeline::Progress& progress) {
    console_->ShowProgress(job.describe_progress ? job.describe_progress(progress)
                                                 : DescribeProgress(progress));
  };
  return plan;
}

absl::Status Session::Execute(const pipeline::Job& job, const pipeline::Plan& plan,
                              pipeline::Tally& tally) {
  const absl::Status status = pipeline::Run(job, plan, tally);
  console_->ShowProgress("");
  malformed_ += tally.summary.Count("records", "malformed");
  timed_out_ = absl::IsDeadlineExceeded(status);
  return timed_out_ ? absl::OkStatus() : status;
}

absl::Status Session::TakeShard(const pipeline::Job& job, pipeline::Plan& plan,
                                pipeline::Tally& tally) {
  const auto refuse = [](const std::string& reason) {
    return absl::InvalidArgumentError("--shard: " + reason);
  };
  if ((job.in_order && !job.shardable) || (plan.input == nullptr && plan.end == kEndless)) {
    return refuse("the rows of this job depend on one another");
  }
  if (seed_used_ && !settings_.seed) return refuse("every shard must be given the same --seed");
  uint64_t total = plan.end;
  if (plan.input != nullptr) {
    if (!plan.input->size()) return refuse("the input is piped, so its length is not known");
    NINEFOLD_ASSIGN_OR_RETURN(again, io::Input::Open(plan.input->names(), plan.input->options()));
    pipeline::Tally counted;
    NINEFOLD_RETURN_IF_ERROR(
        pipeline::Run({}, {.input = &again, .threads = plan.threads, .stop = stop_}, counted));
    total = counted.next;
    // The first shard answers for the titles, so that the shards' counts add up.
    if (settings_.shard->number == 1)
      tally.summary.Add("records", "titles", static_cast<int64_t>(counted.titles));
  }
  const auto bound = [&](uint64_t shards) {
    return static_cast<uint64_t>(__uint128_t{total} * shards / settings_.shard->count);
  };
  tally.next = bound(settings_.shard->number - 1);
  plan.end = bound(settings_.shard->number);
  return absl::OkStatus();
}

absl::Status Session::Resume(const pipeline::Job& job, const Checkpoint& checkpoint,
                             pipeline::Tally& tally) {
  auto record = checkpoint.Load(seed_);
  NINEFOLD_RETURN_IF_ERROR(io::About("cannot resume", record.status()));
  const bool carries_on = *record && (*record)->tally.bytes > 0;
  if (carries_on) {
    tally = std::move((*record)->tally);
    resumed_records_ = tally.summary.puzzles();
    if (job.restore) job.restore((*record)->state);
  }
  if (settings_.quiet) return absl::OkStatus();
  console_->Print(carries_on ? "resuming after " + Grouped(resumed_records_) + " puzzles"
                             : "nothing to resume from; starting at the beginning");
  return absl::OkStatus();
}

absl::Status Session::Write(const pipeline::Job& job, io::Input* input, uint64_t count) {
  pipeline::Plan plan = MakePlan(job, input);
  plan.end = count;
  Outlet main;
  if (job.shape != pipeline::Shape::kText) {
    NINEFOLD_ASSIGN_OR_RETURN(
        writer, MakeWriter(job, input, {.format = format(), .fields = settings_.fields}));
    main.writer = std::move(writer);
  }
  NINEFOLD_RETURN_IF_ERROR(CheckNotReadingOutput(settings_));
  pipeline::Tally tally;
  Checkpoint checkpoint(settings_);
  if (settings_.shard) NINEFOLD_RETURN_IF_ERROR(TakeShard(job, plan, tally));
  if (settings_.resume) NINEFOLD_RETURN_IF_ERROR(Resume(job, checkpoint, tally));

  Outlet aside;
  if (!job.aside_path.empty()) {
    NINEFOLD_RETURN_IF_ERROR(CheckOutput(job.aside_path));
    if (io::OutputFile::IsStandardOutput(job.aside_path) &&
        io::OutputFile::IsStandardOutput(settings_.output))
      return absl::InvalidArgumentError("two tables cannot share standard output; add -o FILE");
    NINEFOLD_ASSIGN_OR_RETURN(opened, OpenAside(job, input));
    aside = std::move(opened);
  }
  NINEFOLD_ASSIGN_OR_RETURN(file, io::OutputFile::Open(settings_.output, tally.bytes, threads()));
  main.file = std::move(file);
  plan.main = main.destination();
  plan.aside = aside.destination();
  if (tally.bytes == 0 && main.writer && !settings_.no_header && !ShowsOneGrid())
    plan.header = main.writer->Header();

  absl::Status status = WriteWithCheckpoints(job, plan, checkpoint, tally);
  if (input != nullptr && !settings_.shard)
    tally.summary.Add("records", "titles", static_cast<int64_t>(tally.titles));
  summary_.Merge(tally.summary);
  std::ranges::copy_if(job.columns, std::back_inserter(tallied_), &io::Column::tallied);
  return status;
}

absl::Status Session::WriteWithCheckpoints(const pipeline::Job& job, pipeline::Plan plan,
                                           Checkpoint& checkpoint, pipeline::Tally& tally) {
  const bool resumable = checkpoint.obstacle().empty();
  const auto save = [&] {
    NINEFOLD_RETURN_IF_ERROR(plan.main.file->Flush());
    return checkpoint.Save(job, seed_, tally);
  };
  if (resumable) {
    NINEFOLD_RETURN_IF_ERROR(save());
  } else {
    checkpoint.Remove();
  }
  const bool carries_on = resumable && CanCarryOn(job);
  if (carries_on) plan.on_written = [&] { return checkpoint.Due() ? save() : absl::OkStatus(); };
  absl::Status status = Execute(job, plan, tally);
  if (status.ok() && plan.aside.file != nullptr) status = plan.aside.file->Commit();
  if (status.ok()) status = plan.main.file->Commit();

  // Work is kept if the run was interrupted, or if the disk failed it and it can be resumed.
  const bool interrupted = absl::IsCancelled(status);
  const bool worth_keeping =
      interrupted || (resumable && absl::IsUnavailable(status) && checkpoint.has_rows());
  if (!worth_keeping || checkpoint.partial_path().empty()) {
    checkpoint.Remove();
    return status;
  }
  // An ordered step may have seen records that were then not written.
  if (interrupted && resumable && !job.in_order) save().IgnoreError();
  plan.main.file->LeavePartial();
  resume_hint_ = "; the rows so far are in " + checkpoint.partial_path() +
                 (carries_on ? ", and the same command with --resume carries on" : "");
  return status;
}

absl::Status Session::Run(const pipeline::Job& job) {
  NINEFOLD_ASSIGN_OR_RETURN(input, Open());
  return Run(job, input);
}

absl::Status Session::Run(const pipeline::Job& job, io::Input& input) {
  return Write(job, &input, kEndless);
}

absl::Status Session::RunIndices(const pipeline::Job& job, uint64_t count) {
  return Write(job, nullptr, count);
}

absl::StatusOr<pipeline::Summary> Session::Fold(const pipeline::Job& job, io::Input& input) {
  pipeline::Tally tally;
  NINEFOLD_RETURN_IF_ERROR(Execute(job, MakePlan(job, &input), tally));
  tally.summary.Add("records", "titles", static_cast<int64_t>(tally.titles));
  return std::move(tally.summary);
}

absl::StatusOr<pipeline::Collection> Session::Collect(size_t limit) {
  NINEFOLD_ASSIGN_OR_RETURN(input, Open());
  pipeline::Collection collection = {input.schema()};
  NINEFOLD_RETURN_IF_ERROR(Fold(pipeline::CollectInto(collection, limit), input).status());
  return collection;
}

}  // namespace ninefold::cli

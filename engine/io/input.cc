#include "io/input.h"

#include <absl/strings/str_cat.h>
#include <sys/stat.h>

#include "io/layout.h"
#include "io/source.h"
#include "io/spelling.h"
#include "io/status.h"
#include "io/text.h"

namespace ninefold::io {
namespace {

constexpr size_t kSampleBytes = 64 << 10;

// Whether a sample shows enough of its file to settle the layout without waiting for a slow pipe.
bool ShowsARecord(std::string_view sample) {
  int rows = 0;
  for (sample = WholeLines(sample); !sample.empty();) {
    const LineKind kind = Classify(TakeLine(sample)).kind;
    if (kind >= LineKind::kPuzzle || (kind == LineKind::kRow && ++rows == 9)) return true;
  }
  return false;
}

// A tar header has an octal mode, ended by a NUL, at byte 100, and its magic word at byte 257.
bool IsTar(std::string_view sample) {
  return sample.size() > 262 && sample.substr(257, 5) == "ustar" && sample[107] == '\0' &&
         sample.find_first_not_of(" 01234567", 100) == 107;
}

// Text may have a stray NUL, but then it also has puzzles, or at least Ninefold's header.
bool IsBinary(std::string_view sample) {
  if (sample.find('\0') == std::string_view::npos || sample.starts_with("puzzle")) return false;
  while (!sample.empty()) {
    const LineKind kind = Classify(TakeLine(sample)).kind;
    if (kind == LineKind::kPuzzle || kind == LineKind::kRow) return false;
  }
  return true;
}

std::optional<uint64_t> StoredSize(const std::string& name) {
  if (IsPuzzleArgument(name)) return 0;
  struct stat info = {};
  if (name == "-" || stat(name.c_str(), &info) != 0 || !S_ISREG(info.st_mode)) return std::nullopt;
  return info.st_size;
}

void AddColumns(const Schema& part, Schema& whole) {
  whole.has_puzzle &= part.has_puzzle;
  for (const Schema::Column& column : part.columns) {
    const auto found = std::ranges::find(whole.columns, column.name, &Schema::Column::name);
    if (found == whole.columns.end()) {
      whole.columns.push_back(column);
    } else {
      found->holds_solutions |= column.holds_solutions;
    }
  }
}

}  // namespace

// Reads one input: a Source, with the layout of its current file.
class Reader {
 public:
  static absl::StatusOr<std::unique_ptr<Reader>> Open(const std::string& name,
                                                      const ReadOptions& options) {
    auto reader = std::make_unique<Reader>();
    reader->options_ = options;
    if (IsPuzzleArgument(name)) {
      reader->name_ = "argument";
      reader->source_ = Source::OfText(name);
    } else {
      reader->name_ = name == "-" ? "standard input" : name;
      auto source = Source::Open(name, options.stop);
      NINEFOLD_RETURN_IF_ERROR(About(name, source.status()));
      reader->source_ = std::move(*source);
    }
    NINEFOLD_RETURN_IF_ERROR(reader->NextFile());
    return reader;
  }

  // Null after the last file.
  const std::shared_ptr<Layout>& layout() const { return layout_; }
  Source& source() { return *source_; }
  std::string file() const {
    return source_->member().empty() ? name_ : name_ + "/" + source_->member();
  }

  absl::Status NextFile() {
    const absl::Status status = StartFile();
    return About(file(), status);
  }

  // Cuts the next block of the current file, and moves on if it is the last.
  absl::Status Read(size_t bytes, const Schema& schema, Block& block) {
    block.layout = layout_;
    block.file = file();
    block.starts_file = std::exchange(at_start_, false);
    block.lines_before = block.starts_file ? preamble_lines_ : 0;
    block.titles_before = block.starts_file ? layout_->preamble_titles : 0;
    if (block.starts_file) NINEFOLD_RETURN_IF_ERROR(About(block.file, layout_->Bind(schema)));
    const absl::StatusOr<bool> more = Cut(bytes, block);
    NINEFOLD_RETURN_IF_ERROR(About(block.file, more.status()));
    // Some of what was read is still waiting, and counts in proportion.
    delivered_ += block.text.size();
    const auto waiting = static_cast<double>(source_->text().pending());
    block.position = static_cast<uint64_t>(static_cast<double>(source_->stored_bytes_read()) *
                                           (delivered_ + 1) / (delivered_ + waiting + 1));
    if (!*more) NINEFOLD_RETURN_IF_ERROR(NextFile());
    block.ends_input = layout_ == nullptr;
    return absl::OkStatus();
  }

 private:
  absl::Status StartFile() {
    layout_ = nullptr;
    NINEFOLD_ASSIGN_OR_RETURN(found, source_->NextFile());
    if (!found) return absl::OkStatus();
    Buffer sample;
    bool more = true;
    // A first record may be longer than the usual sample.
    while (more && (sample.size() < kSampleBytes ||
                    (sample.size() < kMaxRecordBytes && !ShowsARecord(sample.view())))) {
      if (!source_->Ready(200) && ShowsARecord(sample.view())) break;
      const size_t goal = std::max(kSampleBytes, std::bit_ceil(sample.size() + 1));
      do {
        NINEFOLD_ASSIGN_OR_RETURN(read, source_->text().Read(goal - sample.size(), sample));
        more = read;
      } while (more && sample.size() < goal && source_->Ready(0));
    }
    const std::string_view text = sample.view();
    if (IsTar(text)) {
      return absl::InvalidArgumentError(
          "this is a tar archive; unpack it, or pipe it through tar -xO");
    }
    if (!source_->is_zip() && IsBinary(text)) {
      return absl::InvalidArgumentError("no puzzle found: this is not a text file");
    }
    NINEFOLD_ASSIGN_OR_RETURN(layout, Recognize(text, !more, options_));
    layout_ = std::move(layout);
    layout_->may_be_empty |= !more && Trim(text).empty();
    preamble_lines_ = CountLineEnds(text.substr(0, layout_->preamble));
    source_->text().Unread(text.substr(layout_->preamble));
    at_start_ = true;
    return absl::OkStatus();
  }

  // Returns false if the block ends the file.
  absl::StatusOr<bool> Cut(size_t bytes, Block& block) {
    Buffer& text = block.text;
    text.clear();
    while (true) {
      do {
        NINEFOLD_ASSIGN_OR_RETURN(more, source_->text().Read(bytes - text.size(), text));
        if (!more) return false;
      } while (text.size() < bytes && source_->Ready(1));
      if (const size_t cut = block.layout->Cut(text.view()); cut > 0) {
        source_->text().Unread(text.view().substr(cut));
        text.Truncate(cut);
        return true;
      }
      if (text.size() >= kMaxRecordBytes) {
        block.too_long = true;
        text.clear();
        return true;
      }
      if (text.size() == bytes) bytes = std::min(bytes + bytes / 4 + 16, kMaxRecordBytes);
    }
  }

  std::string name_;
  ReadOptions options_;
  std::unique_ptr<Source> source_;
  std::shared_ptr<Layout> layout_;
  uint32_t preamble_lines_ = 0;
  bool at_start_ = false;
  double delivered_ = 0;
};

struct Input::State {
  std::vector<std::string> names;
  ReadOptions options;
  Schema schema;
  std::optional<uint64_t> size = 0;

  // For Read. An input that can be opened again is closed until its turn.
  std::vector<std::unique_ptr<Reader>> readers;
  size_t current = 0;
  uint64_t finished_bytes = 0;

  // For Place.
  Origin next;
  uint64_t input_start = 0;
  bool needs_record = false;
};

Input::Input(std::unique_ptr<State> state) : state_(std::move(state)) {}
Input::Input(Input&&) noexcept = default;
Input& Input::operator=(Input&&) noexcept = default;
Input::~Input() = default;

const Schema& Input::schema() const { return state_->schema; }
const std::vector<std::string>& Input::names() const { return state_->names; }
const ReadOptions& Input::options() const { return state_->options; }
std::optional<uint64_t> Input::size() const { return state_->size; }

absl::StatusOr<Input> Input::Open(std::vector<std::string> names, ReadOptions options) {
  if (std::ranges::count(names, "-") > 1) {
    return absl::InvalidArgumentError("standard input can be read only once");
  }
  auto state = std::make_unique<State>();
  for (const std::string& name : names) {
    NINEFOLD_ASSIGN_OR_RETURN(reader, Reader::Open(name, options));
    const std::optional<uint64_t> size = StoredSize(name);
    state->size = size && state->size ? std::optional(*size + *state->size) : std::nullopt;
    const bool walk = size && reader->source().is_zip();
    while (reader->layout()) {
      AddColumns(reader->layout()->schema, state->schema);
      if (!walk) break;
      NINEFOLD_RETURN_IF_ERROR(reader->NextFile());
    }
    if (walk || (size && !state->readers.empty())) reader = nullptr;
    state->readers.push_back(std::move(reader));
  }
  state->names = std::move(names);
  state->options = std::move(options);
  return Input(std::move(state));
}

absl::StatusOr<bool> Input::Read(size_t bytes, Block& block, const std::stop_token& stop) {
  State& state = *state_;
  for (; state.current < state.names.size(); ++state.current) {
    std::unique_ptr<Reader>& reader = state.readers[state.current];
    if (!reader) {
      NINEFOLD_ASSIGN_OR_RETURN(opened, Reader::Open(state.names[state.current], state.options));
      reader = std::move(opened);
    }
    if (reader->layout()) {
      reader->source().set_stop(stop);
      block.too_long = false;
      NINEFOLD_RETURN_IF_ERROR(
          reader->Read(std::clamp<size_t>(bytes, 1, kMaxRecordBytes), state.schema, block));
      block.position += state.finished_bytes;
      return true;
    }
    state.finished_bytes += reader->source().stored_bytes_read();
    reader = nullptr;
  }
  return false;
}

void Input::Parse(const Block& block, bool take_pencilmarks, Batch& batch) const {
  batch.Reset(state_->schema.columns.size());
  block.layout->Parse(block.text.view(), batch);
  if (!take_pencilmarks) batch.RefusePencilmarks();
  if (block.too_long) {
    batch.Fail(0, absl::StrCat("a record is longer than the limit of ", kMaxRecordBytes >> 20,
                               " MiB, or a quote or bracket is never closed"));
  }
}

absl::Status Input::Place(const Block& block, Batch& batch) {
  State& state = *state_;
  Origin& next = state.next;
  if (block.starts_file) {
    next = {block.file, next.index, 0, block.lines_before};
    state.needs_record |= !block.layout->may_be_empty;
  }
  batch.origin = next;
  batch.titles += block.titles_before;
  next.index += batch.size();
  next.row += batch.size();
  next.line += batch.lines;
  if (batch.failure) {
    return absl::InvalidArgumentError(absl::StrCat(
        block.file, ":", batch.origin.line + batch.failure->line + 1, ": ", batch.failure->cause));
  }
  if (!block.ends_input) return absl::OkStatus();
  const bool empty = std::exchange(state.input_start, next.index) == next.index;
  if (std::exchange(state.needs_record, false) && empty) {
    return absl::InvalidArgumentError(block.file + ": no puzzle found");
  }
  return absl::OkStatus();
}

bool IsPuzzleArgument(const std::string& name) {
  struct stat info = {};
  if (name.size() <= 2 * kLongestRow || lstat(name.c_str(), &info) == 0) return false;
  if (name.find_first_of("/\\") != std::string::npos) return false;
  return name.find('\n') != std::string::npos || Classify(name).kind >= LineKind::kPuzzle;
}

}  // namespace ninefold::io

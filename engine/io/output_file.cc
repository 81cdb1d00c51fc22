#include "io/output_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <optional>

#include "io/status.h"

namespace ninefold::io {
namespace {

constexpr std::string_view kPartialSuffix = ".partial";

// `dash` is the descriptor that "-" stands for.
std::optional<struct stat> Stat(const std::string& path, int dash) {
  struct stat info = {};
  const int result = path.empty() || path == "-" ? fstat(dash, &info) : stat(path.c_str(), &info);
  return result == 0 ? std::optional(info) : std::nullopt;
}

bool NamesDescriptor(const std::string& path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

// The file that a chain of links leads to, whether or not it exists yet.
std::string FollowLinks(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && !NamesDescriptor(path); ++links) {
    const std::filesystem::path target = std::filesystem::read_symlink(path, error);
    if (error) break;
    path = path.parent_path() / target;
  }
  return path;
}

bool HasExtension(const std::string& path, const char* extension) {
  return strcasecmp(std::filesystem::path(path).extension().c_str(), extension) == 0;
}

}  // namespace

OutputFile::~OutputFile() {
  if (!partial_.empty()) unlink(partial_.c_str());
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

std::string OutputFile::PartialPath(const std::string& path) {
  if (path.empty() || path == "-") return "";
  const std::string target = FollowLinks(path);
  struct stat info = {};
  if (NamesDescriptor(target) || (lstat(target.c_str(), &info) == 0 && !S_ISREG(info.st_mode)))
    return "";
  return target + std::string(kPartialSuffix);
}

bool OutputFile::IsStandardOutput(const std::string& path) {
  return path.empty() || path == "-" || path == "/dev/stdout";
}

bool OutputFile::IsCompressed(const std::string& path) {
  return HasExtension(path, ".gz") || HasExtension(path, ".zst");
}

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Open(const std::string& path, uint64_t keep,
                                                             int threads) {
  std::unique_ptr<OutputFile> file(new OutputFile);
  if (IsStandardOutput(path) || path == "/dev/stderr") {
    file->descriptor_ = path == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO;
    file->name_ = file->descriptor_ == STDOUT_FILENO ? "standard output" : path;
    return file;
  }
  if (HasExtension(path, ".xz") || HasExtension(path, ".bz2") || HasExtension(path, ".zip")) {
    return absl::InvalidArgumentError(path + ": output can be compressed only as .gz or .zst");
  }
  if (HasExtension(path, ".xlsx") || HasExtension(path, ".parquet"))
    return absl::InvalidArgumentError(path + ": that format cannot be written; use .csv");
  file->name_ = path;
  if (HasExtension(path, ".gz")) file->compressor_ = Compressor::Gzip(threads);
  if (HasExtension(path, ".zst")) file->compressor_ = Compressor::Zstd(threads);
  if (PartialPath(path).empty()) {
    file->descriptor_ = open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (file->descriptor_ < 0) return SystemError("cannot write " + path);
  } else {
    NINEFOLD_RETURN_IF_ERROR(file->OpenPartial(keep));
  }
  return file;
}

absl::Status OutputFile::OpenPartial(uint64_t keep) {
  const std::string partial = PartialPath(name_);
  const auto existing = Stat(name_, -1);
  if (existing && access(name_.c_str(), W_OK) != 0) return SystemError("cannot write " + name_);
  const mode_t mode = existing ? existing->st_mode & 0777 : 0666;
  descriptor_ = open(partial.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, mode);
  if (descriptor_ < 0) return SystemError("cannot write " + partial);
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return absl::UnavailableError(partial + " is already being written");
  }
  partial_ = partial;
  length_ = keep;
  if (existing) fchmod(descriptor_, mode);
  // ext4 saves a file's data before it replaces another, in case of a crash, unless it was
  // reserved.
  if (!existing) reserved_ = keep;
  // Truncating even an empty file makes ext4 write all of it out when it is closed.
  const auto length = static_cast<off_t>(keep);
  if (lseek(descriptor_, 0, SEEK_END) != length &&
      (ftruncate(descriptor_, length) != 0 || lseek(descriptor_, length, SEEK_SET) < 0)) {
    return SystemError("cannot write " + partial);
  }
  return absl::OkStatus();
}

// Reserving room ahead and ending writes on a round offset each save the kernel a quarter of its
// work, which for easy puzzles is as much as a tenth of the whole run.
absl::Status OutputFile::WriteStored(std::string_view bytes) {
  constexpr size_t kRound = 64 << 10;
  length_ += bytes.size();
  Reserve(length_);
  const size_t hold = !partial_.empty() && bytes.size() >= kRound ? length_ % kRound : 0;
  NINEFOLD_RETURN_IF_ERROR(WriteAfterHeld(bytes.substr(0, bytes.size() - hold)));
  held_ = bytes.substr(bytes.size() - hold);
  return absl::OkStatus();
}

void OutputFile::Reserve(uint64_t end) {
  constexpr uint64_t kStride = 8 << 20;
  if (!reserved_ || end <= *reserved_ || end < kStride / 8) return;
  // It is only a hint, and a write will say if the disk is full.
  fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, static_cast<off_t>(*reserved_),
            static_cast<off_t>(end + kStride - *reserved_));
  reserved_ = end + kStride;
}

void OutputFile::Unreserve() const {
  if (reserved_ <= length_) return;
  [[maybe_unused]] const int result = ftruncate(descriptor_, lseek(descriptor_, 0, SEEK_END));
}

absl::Status OutputFile::WriteAfterHeld(std::string_view bytes) {
  while (!held_.empty() || !bytes.empty()) {
    const std::array<iovec, 2> parts = {
        {{held_.data(), held_.size()}, {const_cast<char*>(bytes.data()), bytes.size()}}};
    const ssize_t count = writev(descriptor_, parts.data(), parts.size());
    if (count >= 0) {
      bytes.remove_prefix(count - std::min<size_t>(count, held_.size()));
      held_.erase(0, count);
    } else if (errno == EPIPE) {
      return absl::AbortedError("the reader has gone");
    } else if (errno == EAGAIN) {
      pollfd writable = {descriptor_, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return SystemError("cannot write " + name_);
    }
  }
  return absl::OkStatus();
}

absl::Status OutputFile::WritePacked(std::string_view text, bool last) {
  packed_.clear();
  NINEFOLD_RETURN_IF_ERROR(
      About("cannot compress " + name_, compressor_->Pack(text, last, packed_)));
  return packed_.size() > 0 ? WriteStored(packed_.view()) : absl::OkStatus();
}

absl::Status OutputFile::Write(std::string_view bytes) {
  return compressor_ ? WritePacked(bytes, false) : WriteStored(bytes);
}

absl::Status OutputFile::Flush() { return WriteAfterHeld({}); }

absl::Status OutputFile::WriteEnd() {
  if (compressor_) NINEFOLD_RETURN_IF_ERROR(WritePacked({}, true));
  return Flush();
}

void OutputFile::LeavePartial() {
  WriteEnd().IgnoreError();
  Unreserve();
  partial_.clear();
}

absl::Status OutputFile::Commit() {
  NINEFOLD_RETURN_IF_ERROR(WriteEnd());
  Unreserve();
  // A network file system may report a failed write only now. The copy keeps the lock held.
  if (descriptor_ > STDERR_FILENO && close(dup(descriptor_)) != 0)
    return SystemError("cannot write " + name_);
  if (partial_.empty()) return absl::OkStatus();
  const std::string target = partial_.substr(0, partial_.size() - kPartialSuffix.size());
  if (rename(partial_.c_str(), target.c_str()) != 0) return SystemError("cannot write " + name_);
  partial_.clear();
  return absl::OkStatus();
}

bool IsSameFile(const std::string& input, const std::string& output) {
  const auto in = Stat(input, STDIN_FILENO);
  const auto out = Stat(output, STDOUT_FILENO);
  return in && out && S_ISREG(in->st_mode) && in->st_dev == out->st_dev &&
         in->st_ino == out->st_ino;
}

}  // namespace ninefold::io

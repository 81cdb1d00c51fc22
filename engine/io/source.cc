#include "io/source.h"

#include <absl/strings/str_cat.h>
#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <iconv.h>
#include <isa-l/igzip_lib.h>
#include <poll.h>
#include <unistd.h>

#include "io/status.h"
#include "io/text.h"

namespace ninefold::io {
namespace {

constexpr size_t kPackedReadBytes = 64 << 10;

absl::Status Corrupt(const char* format, const char* cause) {
  return absl::DataLossError(absl::StrCat("the ", format, " data is truncated or corrupt",
                                          cause != nullptr ? absl::StrCat(" (", cause, ")") : ""));
}

// ISA-L, because it is twice as fast as zlib, and libarchive does not check gzip's CRC.
class GzipStream : public Stream {
 public:
  explicit GzipStream(Stream& packed) : packed_(packed) { isal_inflate_init(&state_); }

 private:
  enum class Part : uint8_t { kBetweenMembers, kHeader, kBody };

  absl::StatusOr<size_t> Produce(char* into, size_t most) override {
    state_.next_out = reinterpret_cast<uint8_t*>(into);
    state_.avail_out = most;
    while (true) {
      NINEFOLD_RETURN_IF_ERROR(Inflate());
      if (state_.avail_out < most) return most - state_.avail_out;
      if (state_.avail_in > 0) continue;
      buffer_.clear();
      NINEFOLD_ASSIGN_OR_RETURN(more, packed_.Read(kPackedReadBytes, buffer_));
      if (!more && part_ != Part::kBetweenMembers) return Corrupt("gzip", "it ends early");
      if (!more) return 0;
      state_.next_in = reinterpret_cast<uint8_t*>(buffer_.data());
      state_.avail_in = buffer_.size();
    }
  }

  // The header is read apart, since isal_inflate forgets one that arrives in pieces.
  absl::Status Inflate() {
    if (part_ == Part::kBetweenMembers && state_.avail_in > 0) {
      isal_inflate_reset(&state_);
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
      header_ = {};
      part_ = Part::kHeader;
    }
    if (part_ == Part::kHeader) {
      const int result = isal_read_gzip_header(&state_, &header_);
      if (result < 0) return Corrupt("gzip", "bad header");
      if (result == ISAL_DECOMP_OK) part_ = Part::kBody;
    }
    if (part_ == Part::kBody) {
      const int result = isal_inflate(&state_);
      if (result < 0)
        return Corrupt("gzip", result == ISAL_INCORRECT_CHECKSUM ? "wrong checksum" : nullptr);
      if (state_.block_state == ISAL_BLOCK_FINISH) part_ = Part::kBetweenMembers;
    }
    return absl::OkStatus();
  }

  Stream& packed_;
  Buffer buffer_;
  inflate_state state_ = {};
  isal_gzip_header header_ = {};
  Part part_ = Part::kBetweenMembers;
};

class Utf16Stream : public Stream {
 public:
  explicit Utf16Stream(Stream& encoded)
      : encoded_(encoded), iconv_(iconv_open("UTF-8", "UTF-16")) {}
  ~Utf16Stream() override {
    if (usable()) iconv_close(iconv_);
  }

 private:
  bool usable() const { return reinterpret_cast<intptr_t>(iconv_) != -1; }

  absl::StatusOr<size_t> Produce(char* into, size_t most) override {
    if (!usable()) return absl::UnimplementedError("this system cannot convert UTF-16");
    while (decoded_.empty()) {
      NINEFOLD_ASSIGN_OR_RETURN(more, encoded_.Read(kPackedReadBytes, buffer_));
      if (!more && buffer_.size() > 0) return Corrupt("UTF-16", nullptr);
      if (!more) return 0;
      char* in = buffer_.data();
      size_t in_left = buffer_.size();
      decoded_.resize(2 * in_left);
      char* out = decoded_.data();
      size_t out_left = decoded_.size();
      if (iconv(iconv_, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != EINVAL) {
        return Corrupt("UTF-16", nullptr);
      }
      decoded_.resize(decoded_.size() - out_left);
      std::memmove(buffer_.data(), in, in_left);
      buffer_.Truncate(in_left);
    }
    const size_t count = decoded_.copy(into, most);
    decoded_.erase(0, count);
    return count;
  }

  Stream& encoded_;
  iconv_t iconv_;
  Buffer buffer_;
  std::string decoded_;
};

}  // namespace

absl::StatusOr<bool> Stream::Read(size_t most, Buffer& into) {
  if (!pending_.empty()) {
    into.Append({pending_.data(), std::min(most, pending_.size())});
    pending_.erase(0, most);
    return true;
  }
  if (ended_) return false;
  char* room = into.Room(most);
  NINEFOLD_ASSIGN_OR_RETURN(count, Produce(room, most));
  into.SetEnd(room + count);
  ended_ = count == 0;
  return !ended_;
}

absl::StatusOr<std::string_view> Stream::Peek(size_t count) {
  Buffer start;
  while (start.size() < count) {
    NINEFOLD_ASSIGN_OR_RETURN(more, Read(count - start.size(), start));
    if (!more) break;
  }
  Unread(start.view());
  return std::string_view(pending_.data(), start.size());
}

class FileStream : public Stream {
 public:
  // A descriptor of -1 gives only what is unread.
  explicit FileStream(int descriptor) : descriptor_(descriptor) {}
  ~FileStream() override {
    if (descriptor_ > STDIN_FILENO) close(descriptor_);
  }

  bool Ready(int milliseconds) const {
    pollfd wanted = {descriptor_, POLLIN, 0};
    return descriptor_ < 0 || poll(&wanted, 1, milliseconds) > 0;
  }

  std::stop_token stop;
  uint64_t bytes_read = 0;

 private:
  absl::StatusOr<size_t> Produce(char* into, size_t most) override {
    if (descriptor_ < 0) return 0;
    while (!stop.stop_requested()) {
      if (!Ready(50)) continue;
      const ssize_t count = read(descriptor_, into, most);
      if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (count < 0) return SystemError("cannot read");
      bytes_read += count;
      return count;
    }
    return absl::CancelledError();
  }

  int descriptor_;
};

// zstd, xz, bzip2 and zip.
class ArchiveStream {
 public:
  ArchiveStream(Stream& packed, const char* format, int (*enable)(archive*))
      : packed_(packed), format_(format), archive_(archive_read_new()) {
    enable(archive_);
    if (!is_zip()) {
      archive_read_support_format_raw(archive_);
      archive_read_support_format_empty(archive_);
    }
    opened_ = archive_read_open(archive_, this, nullptr, Feed, nullptr) == ARCHIVE_OK;
  }
  ~ArchiveStream() { archive_read_free(archive_); }

  // Returns the next file's text and sets its name, or returns null after the last.
  absl::StatusOr<Stream*> Next(std::string& name) {
    while (opened_) {
      archive_entry* entry = nullptr;
      const int result = archive_read_next_header(archive_, &entry);
      if (result == ARCHIVE_EOF) {
        NINEFOLD_RETURN_IF_ERROR(CheckEnd());
        return nullptr;
      }
      // A warning here is about a name that the locale cannot spell.
      if (result != ARCHIVE_OK && result != ARCHIVE_WARN) break;
      if (!is_zip() && archive_filter_count(archive_) < 2) break;  // nothing was decompressed
      const char* path = archive_entry_pathname(entry);
      name = is_zip() && path != nullptr ? path : "";
      if (name == "[Content_Types].xml" || name == "mimetype" || name.starts_with("xl/") ||
          name.starts_with("docProps/")) {
        return absl::InvalidArgumentError("this is a workbook or document; save it as CSV");
      }
      if (archive_entry_filetype(entry) == AE_IFDIR || name.starts_with("__MACOSX/") ||
          name.ends_with(".DS_Store"))
        continue;
      member_ = std::make_unique<Member>(*this);
      return member_.get();
    }
    return Failure();
  }

 private:
  class Member : public Stream {
   public:
    explicit Member(ArchiveStream& owner) : owner_(owner) {}

   private:
    absl::StatusOr<size_t> Produce(char* into, size_t most) override {
      const la_ssize_t count = archive_read_data(owner_.archive_, into, most);
      if (count < 0) return owner_.Failure();  // a bad CRC is only a warning, but negative too
      return count;
    }
    ArchiveStream& owner_;
  };

  bool is_zip() const { return std::string_view(format_) == "zip"; }

  static la_ssize_t Feed(archive*, void* context, const void** bytes) {
    auto& self = *static_cast<ArchiveStream*>(context);
    self.buffer_.clear();
    self.failure_.Update(self.packed_.Read(kPackedReadBytes, self.buffer_).status());
    self.fed_ += self.buffer_.size();
    if (self.is_zip()) {
      if (self.tail_.size() > 2 * kPackedReadBytes)
        self.tail_.erase(0, self.tail_.size() - 2 * kPackedReadBytes);
      self.tail_ += self.buffer_.view();
    }
    *bytes = self.buffer_.data();
    return self.failure_.ok() ? static_cast<la_ssize_t>(self.buffer_.size()) : -1;
  }

  // libarchive stops quietly at bytes that it does not know, and never reads a zip's last record.
  absl::Status CheckEnd() {
    const void* ignored = nullptr;
    while (Feed(archive_, this, &ignored) > 0) {
    }
    NINEFOLD_RETURN_IF_ERROR(failure_);
    constexpr size_t kEndRecordBytes = 22;
    const size_t end_record = tail_.rfind("PK\5\6");
    const bool whole =
        is_zip() ? end_record != std::string::npos && end_record + kEndRecordBytes <= tail_.size()
                 : archive_filter_bytes(archive_, -1) == fed_;
    return whole ? absl::OkStatus() : Corrupt(format_, "it does not end properly");
  }

  absl::Status Failure() const {
    return failure_.ok() ? Corrupt(format_, archive_error_string(archive_)) : failure_;
  }

  Stream& packed_;
  const char* format_;
  archive* archive_;
  bool opened_ = false;
  Buffer buffer_;
  int64_t fed_ = 0;
  std::string tail_;
  absl::Status failure_;
  std::unique_ptr<Member> member_;
};

Source::Source(std::unique_ptr<FileStream> file) : file_(std::move(file)) {}
Source::~Source() = default;

absl::StatusOr<std::unique_ptr<Source>> Source::Open(const std::string& path,
                                                     std::stop_token stop) {
  const int descriptor = path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return SystemError("cannot open");
  std::unique_ptr<Source> source(new Source(std::make_unique<FileStream>(descriptor)));
  source->set_stop(std::move(stop));
  return source;
}

std::unique_ptr<Source> Source::OfText(std::string_view text) {
  std::unique_ptr<Source> source(new Source(std::make_unique<FileStream>(-1)));
  source->file_->Unread(text);
  return source;
}

absl::Status Source::Unpack() {
  NINEFOLD_ASSIGN_OR_RETURN(magic, file_->Peek(4));
  const auto use = [&](const char* format, int (*enable)(archive*)) {
    archive_ = std::make_unique<ArchiveStream>(*file_, format, enable);
  };
  is_zip_ = magic == "PK\3\4";
  if (magic.starts_with("\x1F\x8B")) {
    gzip_ = std::make_unique<GzipStream>(*file_);
  } else if (magic == "\x28\xB5\x2F\xFD" || magic == "\x50\x2A\x4D\x18") {
    use("zstd", archive_read_support_filter_zstd);
  } else if (magic == "\xFD\x37zX") {
    use("xz", archive_read_support_filter_xz);
  } else if (magic.starts_with("BZh")) {
    use("bzip2", archive_read_support_filter_bzip2);
  } else if (is_zip_) {
    use("zip", archive_read_support_format_zip_streamable);
  }
  text_ = gzip_ ? gzip_.get() : file_.get();
  return absl::OkStatus();
}

absl::Status Source::Decode() {
  NINEFOLD_ASSIGN_OR_RETURN(start, text_->Peek(3));
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    utf16_ = std::make_unique<Utf16Stream>(*text_);
    text_ = utf16_.get();
  } else if (start == kByteOrderMark) {
    Buffer mark;
    return text_->Read(start.size(), mark).status();
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Source::NextFile() {
  const bool first = text_ == nullptr;
  if (first) NINEFOLD_RETURN_IF_ERROR(Unpack());
  if (archive_) {
    NINEFOLD_ASSIGN_OR_RETURN(next, archive_->Next(member_));
    if (next == nullptr) return false;
    text_ = next;
  } else if (!first) {
    return false;
  }
  NINEFOLD_RETURN_IF_ERROR(Decode());
  return true;
}

bool Source::Ready(int milliseconds) const {
  return text_->pending() > 0 || file_->Ready(milliseconds);
}
uint64_t Source::stored_bytes_read() const { return file_->bytes_read; }
void Source::set_stop(std::stop_token stop) { file_->stop = std::move(stop); }

}  // namespace ninefold::io

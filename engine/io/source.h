// The bytes of one input: read, decompressed, and turned from UTF-16 into UTF-8 where need be.
#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "io/buffer.h"

namespace ninefold::io {

// A source of bytes that can take some back.
class Stream {
 public:
  virtual ~Stream() = default;

  // Appends at most `most` bytes, waiting only if there are none. Returns false at the end.
  absl::StatusOr<bool> Read(size_t most, Buffer& into);
  void Unread(std::string_view bytes) { pending_.insert(0, bytes); }
  // The next `count` bytes, or as many as there are, left unread.
  absl::StatusOr<std::string_view> Peek(size_t count);
  size_t pending() const { return pending_.size(); }

 protected:
  // Returns 0 only at the end.
  virtual absl::StatusOr<size_t> Produce(char* into, size_t most) = 0;

 private:
  std::string pending_;
  bool ended_ = false;
};

class FileStream;
class ArchiveStream;

// An input holds one file, unless it is a zip archive.
class Source {
 public:
  // "-" is standard input.
  static absl::StatusOr<std::unique_ptr<Source>> Open(const std::string& path,
                                                      std::stop_token stop);
  static std::unique_ptr<Source> OfText(std::string_view text);
  ~Source();

  // Moves to the first file, or the next. Returns false after the last.
  absl::StatusOr<bool> NextFile();
  // The current file's name in its archive, if it has one.
  const std::string& member() const { return member_; }
  Stream& text() { return *text_; }

  bool is_zip() const { return is_zip_; }
  // Whether more bytes come within the time.
  bool Ready(int milliseconds) const;
  uint64_t stored_bytes_read() const;
  // A wait for input ends with an error once this is requested.
  void set_stop(std::stop_token stop);

 private:
  explicit Source(std::unique_ptr<FileStream> file);
  absl::Status Unpack();
  absl::Status Decode();

  std::unique_ptr<FileStream> file_;
  std::unique_ptr<Stream> gzip_;
  std::unique_ptr<ArchiveStream> archive_;
  std::unique_ptr<Stream> utf16_;
  Stream* text_ = nullptr;
  std::string member_;
  bool is_zip_ = false;
};

}  // namespace ninefold::io

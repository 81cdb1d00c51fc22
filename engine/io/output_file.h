#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/compressor.h"

namespace ninefold::io {

// Where output goes. A regular file is written as FILE.partial and takes its name only on Commit,
// so a failed run leaves an existing FILE as it was. Devices and pipes are written directly, and a
// symbolic link is followed. A name that ends in .gz or .zst is compressed.
class OutputFile {
 public:
  // An empty path or "-" is standard output. `keep` is how much of an earlier partial file to keep,
  // and `threads` is how many may compress.
  static absl::StatusOr<std::unique_ptr<OutputFile>> Open(const std::string& path,
                                                          uint64_t keep = 0, int threads = 1);
  // Removes the partial file, unless it was committed or is to be left.
  ~OutputFile();

  // The partial file that a path is written through; empty if it is written directly.
  static std::string PartialPath(const std::string& path);
  static bool IsStandardOutput(const std::string& path);
  static bool IsCompressed(const std::string& path);

  // A pipe that its reader has closed gives an error for which absl::IsAborted holds.
  absl::Status Write(std::string_view bytes);
  // The end of a large write may be held back until the next one, or until this.
  absl::Status Flush();
  absl::Status Commit();
  // Keeps the partial file, readable up to the last write.
  void LeavePartial();

 private:
  OutputFile() = default;
  absl::Status WriteEnd();
  absl::Status OpenPartial(uint64_t keep);
  absl::Status WritePacked(std::string_view text, bool last);
  absl::Status WriteStored(std::string_view bytes);
  absl::Status WriteAfterHeld(std::string_view bytes);
  void Reserve(uint64_t end);
  void Unreserve() const;

  std::string name_;
  std::string partial_;
  int descriptor_ = -1;
  uint64_t length_ = 0;  // with what is held
  std::string held_;
  std::optional<uint64_t> reserved_;  // nothing if room is not to be reserved
  std::unique_ptr<Compressor> compressor_;
  Buffer packed_;
};

// Whether both paths lead to one regular file. "-" is standard input for the first and standard
// output for the second.
bool IsSameFile(const std::string& input, const std::string& output);

}  // namespace ninefold::io

#pragma once

#include <absl/status/status.h>

#include <memory>
#include <string_view>

#include "io/buffer.h"

namespace ninefold::io {

// Compresses a stream on `threads` threads of its own. The result depends neither on their number
// nor on how the text arrived.
class Compressor {
 public:
  static std::unique_ptr<Compressor> Gzip(int threads);
  static std::unique_ptr<Compressor> Zstd(int threads);
  virtual ~Compressor() = default;

  // Appends the compressed bytes that are ready, which after the `last` text is all of them.
  virtual absl::Status Pack(std::string_view text, bool last, Buffer& packed) = 0;
};

}  // namespace ninefold::io

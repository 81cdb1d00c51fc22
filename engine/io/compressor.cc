#include "io/compressor.h"

#include <libdeflate.h>
#include <zstd.h>

#include <future>
#include <new>
#include <vector>

namespace ninefold::io {
namespace {

// Digits hardly repeat, so higher levels take several times as long to save a few percent.
constexpr int kCompressionLevel = 1;

// Writes a member for each piece of the text. ISA-L would be faster than libdeflate, but its bytes
// depend on the CPU.
class GzipCompressor : public Compressor {
 public:
  explicit GzipCompressor(int threads)
      : launch_(threads > 1 ? std::launch::async : std::launch::deferred), ring_(threads + 1) {}

  absl::Status Pack(std::string_view text, bool last, Buffer& packed) override {
    while (!text.empty()) {
      Buffer& piece = ring_[next_].text;
      const std::string_view part = text.substr(0, kPieceBytes - piece.size());
      piece.Append(part);
      text.remove_prefix(part.size());
      if (piece.size() < kPieceBytes) break;
      StartMember();
      MoveOn(packed);
    }
    if (!last) return absl::OkStatus();
    StartMember();
    for (size_t left = ring_.size(); left > 0; --left) MoveOn(packed);
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kPieceBytes = 256 << 10;

  struct Member {
    void Compress() {
      if (!codec) codec.reset(libdeflate_alloc_compressor(kCompressionLevel));
      if (!codec) throw std::bad_alloc();
      const size_t room = libdeflate_gzip_compress_bound(codec.get(), text.size());
      bytes.clear();
      char* out = bytes.Room(room);
      bytes.SetEnd(out +
                   libdeflate_gzip_compress(codec.get(), text.data(), text.size(), out, room));
      text.clear();
    }

    Buffer text;
    Buffer bytes;
    std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> codec = {
        nullptr, libdeflate_free_compressor};
    std::future<void> compressed;  // last, so that it is waited for before the rest is destroyed
  };

  void StartMember() {
    ring_[next_].compressed = std::async(launch_, &Member::Compress, &ring_[next_]);
  }

  // Steps to the oldest member, and collects it.
  void MoveOn(Buffer& packed) {
    next_ = (next_ + 1) % ring_.size();
    if (!ring_[next_].compressed.valid()) return;
    ring_[next_].compressed.get();
    packed.Append(ring_[next_].bytes.view());
  }

  std::launch launch_;
  std::vector<Member> ring_;
  size_t next_ = 0;
};

// One frame, since some readers stop quietly after the first.
class ZstdCompressor : public Compressor {
 public:
  // With no worker at all, zstd would give other bytes.
  explicit ZstdCompressor(int threads) : codec_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!codec_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(codec_.get(), ZSTD_c_compressionLevel, kCompressionLevel);
    ZSTD_CCtx_setParameter(codec_.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(codec_.get(), ZSTD_c_nbWorkers, threads);
    ZSTD_CCtx_setParameter(codec_.get(), ZSTD_c_jobSize, kJobBytes);
  }

  absl::Status Pack(std::string_view text, bool last, Buffer& packed) override {
    ZSTD_inBuffer in = {text.data(), text.size(), 0};
    for (bool more = true; more;) {
      ZSTD_outBuffer out = {packed.Room(kJobBytes), kJobBytes, 0};
      const size_t left =
          ZSTD_compressStream2(codec_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(left) != 0) return absl::InternalError(ZSTD_getErrorName(left));
      packed.SetEnd(static_cast<char*>(out.dst) + out.pos);
      more = in.pos < in.size || (last && left > 0);
    }
    return absl::OkStatus();
  }

 private:
  // What one worker takes at a time. With less, they wait for one another.
  static constexpr size_t kJobBytes = 768 << 10;

  std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> codec_;
};

}  // namespace

std::unique_ptr<Compressor> Compressor::Gzip(int threads) {
  return std::make_unique<GzipCompressor>(threads);
}

std::unique_ptr<Compressor> Compressor::Zstd(int threads) {
  return std::make_unique<ZstdCompressor>(threads);
}

}  // namespace ninefold::io

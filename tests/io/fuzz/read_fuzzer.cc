// Whatever the bytes: no crash, the same records wherever the blocks are cut, and every table that
// is written from them reads back with the same puzzles and cells.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "../whole_file.h"

namespace ninefold::io {
namespace {

void Require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "not true: %s\n", what);
  std::abort();
}

void CheckReading(std::string_view bytes) {
  const WholeFile file = ReadWhole(bytes);
  const WholeFile in_pieces = ReadWhole(bytes, 1 + bytes.size() % 97);
  Require(file.error.empty() == in_pieces.error.empty(), "errors do not depend on the cuts");
  if (!file.error.empty() || file.records.empty()) return;
  Require(file == in_pieces, "records do not depend on the cuts");

  const WholeFile again =
      ReadWhole(file.written.at(bytes.size() % 2 == 0 ? Format::kTsv : Format::kCsv));
  const auto same = [](const WholeFile::Record& before, const WholeFile::Record& after) {
    return before.cells == after.cells && (!before.cause.empty() || before.puzzle == after.puzzle);
  };
  Require(std::ranges::equal(file.records, again.records, same), "what is written reads back");
}

}  // namespace
}  // namespace ninefold::io

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ninefold::io::CheckReading({reinterpret_cast<const char*>(data), size});
  return 0;
}

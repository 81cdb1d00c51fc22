// Reads and writes whole files in memory, for the tests and the fuzzer.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/format.h"
#include "io/input.h"

namespace ninefold::io {

struct WholeFile {
  struct Record {
    std::string puzzle;  // 81 or 729 characters, or the text of a malformed record
    std::vector<std::string> cells = {};
    std::string cause = {};  // why it is malformed
    uint64_t line = 0;

    bool operator==(const Record&) const = default;
  };

  std::vector<std::string> names;
  std::vector<Record> records;
  int titles = 0;
  std::string error;
  std::map<Format, std::string> written;

  bool operator==(const WholeFile&) const = default;
};

// Reads in blocks of about `block_bytes`, and writes what it reads in every format.
WholeFile ReadWhole(std::string_view bytes, size_t block_bytes = 1 << 16,
                    const ReadOptions& options = {});

}  // namespace ninefold::io

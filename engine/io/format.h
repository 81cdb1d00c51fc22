#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ninefold::io {

enum class Format : uint8_t { kTsv, kCsv, kJsonl, kGrid };

inline constexpr std::array<std::string_view, 4> kFormatNames = {"tsv", "csv", "jsonl", "grid"};

// By the extension, before any .gz or .zst. TSV if it names no format.
Format FormatOfPath(std::string_view path);

}  // namespace ninefold::io

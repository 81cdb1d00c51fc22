#include "symmetry/class_set.h"

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

namespace ninefold::symmetry {
// Named, since ClassSet::State holds these types and a unity build includes this file.
namespace class_storage {

// A stored class:  [ size ][ a bit per cell: 11 bytes ][ half a byte per clue ][ number: 6 bytes ]
//                  \----------------------- the key ------------------------/
constexpr size_t kKeyHeadBytes = 12;
constexpr size_t kNumberBytes = 6;

struct PackedForm {
  std::array<char, kKeyHeadBytes + (kCells + 1) / 2> bytes;
  size_t hash;
  const PackedForm* next_in_shard;

  std::string_view key() const { return {bytes.data(), static_cast<size_t>(bytes[0])}; }
};

size_t HashOfKey(std::string_view key) { return absl::Hash<std::string_view>()(key); }

// A solved form begins 123456789, and its last row and column follow from the rest. The other cells
// are its whole key. None is blank, so this cannot equal a key with the bit of the 81st cell alone
// in a byte.
size_t PackSolved(const Grid& form, PackedForm& packed) {
  size_t size = 1;
  for (int row = 1; row < 8; ++row) {
    for (int cell = CellAt(row, 0); cell < CellAt(row, 8); cell += 2)
      packed.bytes[size++] = static_cast<char>(form[cell] << 4 | form[cell + 1]);
  }
  return size;
}

size_t PackClues(const Grid& form, PackedForm& packed) {
  std::array<uint8_t, kCells + 1> clues;
  size_t count = 0;
  for (int first = 0; first < kCells; first += 8) {
    unsigned filled = 0;
    for (int cell = first; cell < std::min(first + 8, kCells); ++cell) {
      const unsigned is_clue = form[cell] != 0 ? 1 : 0;
      clues[count] = form[cell];
      count += is_clue;
      filled = 2 * filled + is_clue;
    }
    packed.bytes[1 + first / 8] = static_cast<char>(filled);
  }
  clues[count] = 0;
  const size_t pairs = (count + 1) / 2;
  for (size_t pair = 0; pair < pairs; ++pair) {
    packed.bytes[kKeyHeadBytes + pair] =
        static_cast<char>(clues[2 * pair] << 4 | clues[2 * pair + 1]);
  }
  return kKeyHeadBytes + pairs;
}

void Pack(const Grid& form, PackedForm& packed) {
  const bool solved = form[0] != 0 && Solves(form, form);  // a form with blanks starts with one
  packed.bytes[0] = static_cast<char>(solved ? PackSolved(form, packed) : PackClues(form, packed));
  packed.hash = HashOfKey(packed.key());
}

uint64_t ReadNumber(const char* stored) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t number = 0;
  std::memcpy(&number, stored, kNumberBytes);
  return number;
}

// Classes, end to end in pages that never move.
class ClassStore {
 public:
  uint32_t Append(std::string_view key, uint64_t number) {
    const size_t size = key.size() + kNumberBytes;
    if (end_ + size > pages_.size() * kPageBytes) {
      end_ = pages_.size() * kPageBytes;
      pages_.push_back(std::make_unique<Page>());
    }
    char* stored = std::copy(key.begin(), key.end(), At(end_));
    std::memcpy(stored, &number, kNumberBytes);
    return std::exchange(end_, end_ + size);
  }

  std::string_view Key(uint32_t offset) const {
    const char* stored = At(offset);
    return {stored, static_cast<size_t>(*stored)};
  }

  // Lowers a class's number to `number`, and returns where it is kept.
  const char* Lower(uint32_t offset, uint64_t number) {
    char* stored = At(offset) + Key(offset).size();
    if (number < ReadNumber(stored)) std::memcpy(stored, &number, kNumberBytes);
    return stored;
  }

 private:
  static constexpr size_t kPageBytes = 4096;
  using Page = std::array<char, kPageBytes>;

  char* At(size_t offset) const { return &(*pages_[offset / kPageBytes])[offset % kPageBytes]; }

  std::vector<std::unique_ptr<Page>> pages_;
  size_t end_ = 0;
};

// Lets the index hold only offsets into the store, and be searched by form.
struct StoredHash {
  using is_transparent = void;
  const ClassStore* store;

  size_t operator()(uint32_t offset) const { return HashOfKey(store->Key(offset)); }
  size_t operator()(const PackedForm& form) const { return form.hash; }
};

struct StoredEqual {
  using is_transparent = void;
  const ClassStore* store;

  bool operator()(uint32_t a, uint32_t b) const { return a == b; }
  bool operator()(uint32_t offset, const PackedForm& form) const {
    return store->Key(offset) == form.key();
  }
};

struct ClassShard {
  std::mutex mutex;
  ClassStore store;
  absl::flat_hash_set<uint32_t, StoredHash, StoredEqual> index{0, {&store}, {&store}};
};

}  // namespace class_storage

using class_storage::ClassShard;
using class_storage::PackedForm;

// Threads seldom want the same shard, and an index needs room for two copies while it grows, so
// there are many small ones. Together their offsets reach a terabyte.
struct ClassSet::State {
  static constexpr size_t kShards = 256;
  // Abseil's tables use the lowest and the highest bits of a hash.
  static size_t ShardOf(const PackedForm& form) { return (form.hash >> 40) % kShards; }

  std::array<ClassShard, kShards> shards;
};

ClassSet::ClassSet() : state_(std::make_unique<State>()) {}
ClassSet::ClassSet(ClassSet&&) noexcept = default;
ClassSet& ClassSet::operator=(ClassSet&&) noexcept = default;
ClassSet::~ClassSet() = default;

void ClassSet::Add(std::span<const Grid> forms, uint64_t number, std::span<int64_t> classes) {
  assert(number + forms.size() <= kMaxNumber);
  if (forms.empty()) return;
  std::vector<PackedForm> packed(forms.size());
  std::array<const PackedForm*, State::kShards> lists{};
  for (size_t i = 0; i < forms.size(); ++i) {
    Pack(forms[i], packed[i]);
    packed[i].next_in_shard = std::exchange(lists[State::ShardOf(packed[i])], &packed[i]);
  }
  // Each call starts at a shard of its own, so that threads do not queue behind one another.
  for (size_t step = 0; step < State::kShards; ++step) {
    const size_t at = (State::ShardOf(packed[0]) + step) % State::kShards;
    if (lists[at] == nullptr) continue;
    ClassShard& shard = state_->shards[at];
    const std::lock_guard lock(shard.mutex);
    for (const PackedForm* form = lists[at]; form != nullptr; form = form->next_in_shard)
      shard.index.prefetch(*form);
    for (const PackedForm* form = lists[at]; form != nullptr; form = form->next_in_shard) {
      const size_t i = form - packed.data();
      const auto found = shard.index.lazy_emplace(*form, [&](const auto& construct) {
        construct(shard.store.Append(form->key(), number + i));
      });
      classes[i] = std::bit_cast<int64_t>(shard.store.Lower(*found, number + i));
    }
  }
}

uint64_t ClassSet::First(int64_t handle) {
  return class_storage::ReadNumber(std::bit_cast<const char*>(handle));
}

}  // namespace ninefold::symmetry

#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>

namespace ninefold::io {

// Growable text that is written in place, without being cleared first.
class Buffer {
 public:
  std::string_view view() const { return {data_.get(), size_}; }
  char* data() { return data_.get(); }
  size_t size() const { return size_; }
  void clear() { size_ = 0; }

  // Returns the end of the text, with room for `bytes` more. Call SetEnd after writing there.
  char* Room(size_t bytes) {
    if (size_ + bytes >= capacity_) Grow(size_ + bytes);
    return data_.get() + size_;
  }
  void SetEnd(const char* end) { size_ = end - data_.get(); }
  void Truncate(size_t size) { size_ = size; }

  void Append(std::string_view text) {
    SetEnd(std::copy(text.begin(), text.end(), Room(text.size())));
  }

 private:
  void Grow(size_t needed) {
    capacity_ = needed + needed / 2 + 1;
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    std::copy_n(data_.get(), size_, larger.get());
    data_ = std::move(larger);
  }

  std::unique_ptr<char[]> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace ninefold::io

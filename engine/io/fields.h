// Splits the rows of a delimited table into fields, as RFC 4180 describes.
#pragma once

#include <string>
#include <string_view>

#include "io/text.h"

namespace ninefold::io {

struct Dialect {
  char delimiter = '\t';
  bool spaced = false;  // a space follows each delimiter
};

struct Field {
  std::string_view text;  // without its outer quotes
  bool quoted = false;

  // The text with its doubled quotes made single.
  std::string Unescaped() const {
    std::string plain;
    for (size_t at = 0; at < text.size(); at += quoted && text[at] == '"' ? 2 : 1)
      plain += text[at];
    return plain;
  }
};

class FieldScanner {
 public:
  FieldScanner(std::string_view text, Dialect dialect)
      : at_(text.data()), end_(text.data() + text.size()), dialect_(dialect) {}

  const char* at() const { return at_; }
  std::string_view rest() const { return {at_, end_}; }
  bool done() const { return at_ == end_; }
  // Whether a quote has been met that the text does not close, but more text might.
  bool unclosed() const { return unclosed_; }

  // A quote that nothing closes at the end of a field is an ordinary character, so that a stray one
  // does not swallow the rows after it.
  Field Take() {
    if (at_ != end_ && *at_ == '"') {
      if (Field field; TakeQuoted(field)) return field;
    }
    const char* begin = at_;
    const auto delimiter = static_cast<uint8_t>(dialect_.delimiter);
    at_ = FindByte(at_, end_, [=](auto c) { return (c == delimiter) | (c == '\n') | (c == '\r'); });
    return {{begin, at_}};
  }

  // Takes the field if it is exactly 81 digits and dots, which is quicker than finding its end.
  bool TakeGrid(Grid& grid) {
    if (end_ - at_ <= kCells || !EndsField(at_[kCells]) || !ReadPlainGrid(at_, grid)) return false;
    at_ += kCells;
    return true;
  }

  // Steps over what follows a field. Returns false if that was the end of the row.
  bool NextField() {
    if (at_ == end_ || *at_ != dialect_.delimiter) {
      at_ = SkipLineEnd(at_, end_);
      return false;
    }
    ++at_;
    if (dialect_.spaced && at_ != end_ && *at_ == ' ') ++at_;
    return true;
  }

  void SkipLine() { at_ = SkipLineEnd(FindLineEnd(at_, end_), end_); }

 private:
  bool EndsField(char c) const { return c == dialect_.delimiter || IsLineEnd(c); }

  bool TakeQuoted(Field& field) {
    const char* quote = at_;
    do {
      quote = FindByte(quote + 1, end_, [](auto c) { return c == '"'; });
      unclosed_ |= quote == end_;
      if (quote == end_) return false;
    } while (++quote != end_ && *quote == '"');
    const char* after = quote;
    while (after != end_ && *after == ' ') ++after;
    if (after != end_ && !EndsField(*after)) return false;
    field = {{at_ + 1, quote - 1}, true};
    at_ = after;
    return true;
  }

  const char* at_;
  const char* end_;
  Dialect dialect_;
  bool unclosed_ = false;
};

}  // namespace ninefold::io

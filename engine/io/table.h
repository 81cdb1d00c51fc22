#pragma once

#include <span>
#include <string>

#include "io/fields.h"
#include "io/layout.h"

namespace ninefold::io {

// The layout of delimited tables. RecognizeTable works out the public members.
class TableLayout : public Layout {
 public:
  size_t Cut(std::string_view text) const override;
  void Parse(std::string_view text, Batch& batch) const override;

  Dialect dialect;
  int puzzle_column = -1;
  int width = 0;
  std::string header;  // as written, to know it again where files were joined; empty if none

 private:
  int SchemaColumn(int column) const {
    return puzzle_column >= 0 && column > puzzle_column ? column - 1 : column;
  }
  bool TakePlainRow(FieldScanner& scanner, Batch& batch) const;
  void AddRow(std::string_view row, std::span<const Field> fields, Batch& batch) const;
  void AddFields(std::span<const Field> fields, Cell* cells, Batch& batch) const;
  std::string_view TextOf(const Field& field, Batch& batch) const;
};

// Whether `text` starts with a comment. A line that starts with '#' is one, unless a puzzle in a
// later column shows it to be a row whose first field is something like "#17".
bool IsCommentRow(std::string_view text, Dialect dialect, int puzzle_column);

// Removes the apostrophe that kept a spreadsheet from running the text.
std::string_view WithoutApostrophe(std::string_view text, Dialect dialect, int width);

}  // namespace ninefold::io

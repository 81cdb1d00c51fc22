#include "support/test_data.h"

#include <absl/strings/str_split.h>

#include <fstream>
#include <stdexcept>

namespace ninefold::support {

std::string DataPath(std::string_view name) { return NINEFOLD_TEST_DATA "/" + std::string(name); }

std::vector<Row> ReadTable(std::string_view name) {
  std::ifstream file(DataPath(name));
  std::string line;
  std::getline(file, line);
  const std::vector<std::string> header = absl::StrSplit(line, '\t');
  std::vector<Row> rows;
  while (std::getline(file, line)) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    Row& row = rows.emplace_back();
    for (size_t i = 0; i < fields.size(); ++i) row[header.at(i)] = fields[i];
  }
  if (rows.empty()) throw std::runtime_error("no rows in " + DataPath(name));
  return rows;
}

}  // namespace ninefold::support

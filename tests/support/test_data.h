#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ninefold::support {

using Row = std::map<std::string, std::string>;

// The path of a file under tests/data.
std::string DataPath(std::string_view name);

// The rows of a TSV file under tests/data, by column name. Throws if it has none.
std::vector<Row> ReadTable(std::string_view name);

}  // namespace ninefold::support

#pragma once

#include <string>

namespace ninefold::cli {

std::string Version();

}  // namespace ninefold::cli

#include "cli/version.h"

namespace ninefold::cli {

std::string Version() { return NINEFOLD_VERSION; }

}  // namespace ninefold::cli

#pragma once

#include <absl/status/status.h>
#include <absl/strings/str_cat.h>

#include <string>

#include "generate/request.h"

namespace ninefold::generate {

// Narrows each constraint by what the others imply and fills in the plan's derived fields, or
// says why no such set exists.
absl::Status Settle(Plan& plan);

// "2.5 to 4.9", for a range of ratings.
std::string Describe(Range er);

template <typename... Pieces>
absl::Status Refusal(const Pieces&... pieces) {
  return absl::InvalidArgumentError(absl::StrCat(pieces...));
}

}  // namespace ninefold::generate

// Helpers for errors as values.
#pragma once

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <absl/strings/str_cat.h>

#include <cerrno>
#include <string>
#include <system_error>

#define NINEFOLD_RETURN_IF_ERROR(expression)                                                     \
  do {                                                                                           \
    if (absl::Status checked_status = (expression); !checked_status.ok()) return checked_status; \
  } while (false)

// Declares `name` as a reference to the value of a StatusOr, or returns its error.
#define NINEFOLD_ASSIGN_OR_RETURN(name, expression) \
  auto name##_or = (expression);                    \
  if (!name##_or.ok()) return name##_or.status();   \
  auto& name = *name##_or /* NOLINT(bugprone-macro-parentheses) */

namespace ninefold::io {

// `what`, followed by the words for errno.
inline absl::Status SystemError(const std::string& what) {
  return absl::UnavailableError(what + ": " + std::generic_category().message(errno));
}

// The same error, said of `subject`.
inline absl::Status About(const std::string& subject, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(subject, ": ", status.message())};
}

}  // namespace ninefold::io

// Early returns for errors, which Abseil's releases do not provide.
#pragma once

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#define NINEFOLD_RETURN_IF_ERROR(expression)                                   \
  do {                                                                         \
    if (absl::Status failure_ = (expression); !failure_.ok()) return failure_; \
  } while (false)

// Declares `name` as a reference to the value of a StatusOr, or returns its error.
#define NINEFOLD_ASSIGN_OR_RETURN(name, expression) \
  auto name##_or = (expression);                    \
  if (!name##_or.ok()) return name##_or.status();   \
  auto& name = *name##_or /* NOLINT(bugprone-macro-parentheses) */

#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <vector>

#include "simd/target.h"
#include "textbook/search.h"

namespace ninefold::harness {

// A solver in the comparison: the kernel, a textbook solver or a peer.
struct Entrant {
  std::string name{};
  simd::Target target = simd::BestTarget();
  int threads = 1;
  std::optional<textbook::Method> method{};
  std::vector<std::string> command{};  // a peer's arguments, with {in} and {out} still in them
  bool only_counts = false;

  bool is_peer() const { return !command.empty(); }
};

Entrant Kernel(simd::Target target, int threads);
Entrant Textbook(textbook::Method method);
// Reads "NAME=COMMAND". Spaces split the command, except inside single or double quotes. Nothing
// else in it is special.
absl::StatusOr<Entrant> Peer(const std::string& text, bool only_counts);

}  // namespace ninefold::harness

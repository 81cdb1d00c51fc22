#include "generate/sieve.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "generate/fingerprint.h"
#include "symmetry/minlex.h"

namespace ninefold::generate {
namespace {

// After this many repeats in a row, the unused solutions are taken to be out of reach.
constexpr int64_t kSolutionPatience = 100;

// If one of `kept` + 1 equally likely puzzles is still missing, this many repeats in a row have a
// chance below e^-20.
int64_t PuzzlePatience(int64_t kept) { return 2 * kSolutionPatience + 20 * kept; }

}  // namespace

struct Sieve::Memory {
  int64_t kept = 0;
  int64_t repeats = 0;  // since the last puzzle kept
  absl::flat_hash_set<int64_t> forms;
  absl::flat_hash_set<int64_t> solutions;
};

Identity Identify(const Grid& puzzle, const Grid& solution, simd::Target target) {
  Grid form;
  symmetry::Minlex({&puzzle, 1}, {&form, 1}, {}, target);
  return {static_cast<int64_t>(Fingerprint(form)), static_cast<int64_t>(Fingerprint(solution))};
}

Sieve::Sieve(const Plan& plan)
    : plan_(plan),
      state_(plan.count == 0 ? State::kFull : State::kOpen),
      memory_(std::make_unique<Memory>()) {}

Sieve::~Sieve() = default;

bool Sieve::Admit(bool found, Identity identity) {
  if (!finished() && !found) state_ = State::kGaveUp;
  if (finished()) return false;
  if (!plan_.independent && !IsNew(identity)) {
    if (++memory_->repeats > PuzzlePatience(memory_->kept)) state_ = State::kExhausted;
    return false;
  }
  memory_->repeats = 0;
  if (static_cast<uint64_t>(++memory_->kept) == plan_.count) state_ = State::kFull;
  return true;
}

bool Sieve::IsNew(Identity identity) {
  auto& [kept, repeats, forms, solutions] = *memory_;
  const bool used_up = solutions.size() == plan_.completions || repeats == kSolutionPatience;
  if (used_up && CountClues(plan_.solution) > 0) solutions.clear();
  if (forms.contains(identity.form) || !solutions.insert(identity.solution).second) return false;
  forms.insert(identity.form);
  return true;
}

std::string Sieve::Save() const {
  const auto& [kept, repeats, forms, solutions] = *memory_;
  std::vector<int64_t> words = {static_cast<int>(state_), kept, repeats, std::ssize(forms)};
  words.insert(words.end(), forms.begin(), forms.end());
  words.insert(words.end(), solutions.begin(), solutions.end());
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(int64_t)};
}

void Sieve::Restore(std::string_view saved) {
  std::vector<int64_t> words(saved.size() / sizeof(int64_t));
  if (words.size() < 4) return;
  std::memcpy(words.data(), saved.data(), words.size() * sizeof(int64_t));
  const auto forms = words.begin() + 4;
  const auto solutions = forms + std::clamp<int64_t>(words[3], 0, words.end() - forms);
  state_ = static_cast<State>(words[0]);
  *memory_ = {words[1], words[2], {forms, solutions}, {solutions, words.end()}};
}

}  // namespace ninefold::generate

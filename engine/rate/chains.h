// What all the chain finders share: the bonus for length, and the form in which one finder hands
// its results to another that runs it inside a chain.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rate/groups.h"

namespace ninefold::rate {

// The rating of chains with `size` statements in all. It is summed as Sudoku Explainer sums it,
// because rounding decides between chains whose ratings look equal.
constexpr double ChainRating(double base, int size) {
  double bonus = 0;
  bool half_more = true;
  for (int limit = 4; size - 2 > limit; half_more = !half_more) {
    bonus += 0.1;
    limit += limit / (half_more ? 2 : 3);
  }
  return base + bonus;
}

inline Tenths ToTenths(double rating) { return static_cast<Tenths>(std::lround(10 * rating)); }

// Makes a chain's conclusion the step's effect.
inline void Conclude(Deduction& step, Literal conclusion) {
  if (conclusion.on) {
    step.placement = CandidateOf(conclusion.mark);
  } else {
    step.eliminations[DigitOf(conclusion.mark)].insert(CellOf(conclusion.mark));
  }
}

// A statement that follows from others in `group`.
inline Inference InferenceIn(int group, Literal literal) {
  Inference inference;
  inference.candidate = CandidateOf(literal.mark);
  inference.on = literal.on;
  inference.cause = IsCellGroup(group) ? Inference::Cause::kCell : Inference::Cause::kUnit;
  inference.unit = IsCellGroup(group) ? 0 : UnitOfGroup(group);
  return inference;
}

// Folds a statement into a hash that tells one chain from another.
constexpr uint64_t Fingerprint(uint64_t hash, Literal literal) {
  hash = (hash + literal.index() + 1) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29;
}

// Members of a group whose absence a step relies on.
struct Support {
  uint16_t group;
  uint16_t members;
};

// Steps that hold inside a chain, in the order in which it takes them.
class Lemmas {
 public:
  struct Lemma {
    int size = 0;  // of its chains; 0 for a pattern
    uint64_t fingerprint = 0;
    uint32_t victims_end = 0;
    uint32_t supports_end = 0;
  };

  void Clear(bool with_proofs) {
    with_proofs_ = with_proofs;
    lemmas_.clear();
    victims_.clear();
    supports_.clear();
    proofs_.clear();
  }

  // A lemma is written as its victims and supports, and then closed.
  void AddVictim(int mark) { victims_.push_back(mark); }
  void AddSupport(int group, unsigned members = kWholeGroup) {
    supports_.push_back({static_cast<uint16_t>(group), static_cast<uint16_t>(members)});
  }
  // `prove()` gives the Deduction, and is called only if the chain is being explained.
  template <typename Prove>
  void Close(int size, uint64_t fingerprint, Prove prove) {
    // Sudoku Explainer takes them in the order of a hash table, which differs between its versions.
    std::sort(victims_.begin() + Before(this->size()).victims_end, victims_.end());
    lemmas_.push_back({size, fingerprint, static_cast<uint32_t>(victims_.size()),
                       static_cast<uint32_t>(supports_.size())});
    if (with_proofs_) proofs_.push_back(std::make_shared<const Deduction>(prove()));
  }

  int size() const { return static_cast<int>(lemmas_.size()); }
  const Lemma& operator[](int index) const { return lemmas_[index]; }
  std::span<const uint16_t> victims(int index) const {
    return {victims_.data() + Before(index).victims_end,
            victims_.data() + lemmas_[index].victims_end};
  }
  std::span<const Support> supports(int index) const {
    return {supports_.data() + Before(index).supports_end,
            supports_.data() + lemmas_[index].supports_end};
  }
  std::shared_ptr<const Deduction> proof(int index) const {
    return with_proofs_ ? proofs_[index] : nullptr;
  }

 private:
  Lemma Before(int index) const { return index == 0 ? Lemma{} : lemmas_[index - 1]; }

  bool with_proofs_ = false;
  std::vector<Lemma> lemmas_;
  std::vector<uint16_t> victims_;
  std::vector<Support> supports_;
  std::vector<std::shared_ptr<const Deduction>> proofs_;
};

// Calls `visit(mark)` for what a conclusion removes inside a chain, where nothing is placed.
template <typename Visit>
void ForEachVictim(const Groups& groups, Literal conclusion, Visit visit) {
  if (!conclusion.on) return visit(conclusion.mark);
  const int cell = CellGroup(CellOf(conclusion.mark));
  for (const int index : BitsOf(groups[cell])) {
    if (kMembers[cell][index] != conclusion.mark) visit(kMembers[cell][index]);
  }
}

}  // namespace ninefold::rate

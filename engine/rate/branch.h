// All that follows from one assumption, in the order in which it was derived.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "rate/chains.h"

namespace ninefold::rate {

// Numbers the marks of a board from 0, so that tables by mark stay small.
struct MarkIndex {
  void Build(const Groups& groups) {
    count = 0;
    ForEachMark(groups, [&](int mark) {
      marks[count] = mark;
      twice[mark] = 2 * count++;
    });
  }
  // Below 2 * count.
  int operator()(Literal literal) const { return twice[literal.mark] + (literal.on ? 1 : 0); }

  Literal LiteralAt(int index) const { return {marks[index / 2], index % 2 != 0}; }
  // The size of a set of literals.
  int words() const { return (2 * count + 63) / 64; }

  int count = 0;
  std::array<uint16_t, kMarks> marks;
  std::array<uint16_t, kMarks> twice;
};

// Each mark that is off has one cause: a mark that is on, a lemma, or being the assumption. Each
// cause has as its premises the marks, all off, that its supports name.
struct Branch {
  struct Off {
    uint16_t mark;
    uint16_t cause;
  };
  struct Cause {
    uint16_t mark = kNoMark;  // on; kNoMark for the other causes
    uint16_t trigger = 0;     // the premise that came last
    Support support{};        // a mark's; without members if it is assumed
    int16_t lemma = -1;
    // Lower bounds, which Measure() sets: the statements that it rests on, itself included, and the
    // size of the inner chains among them.
    uint16_t statements = 0;
    int inner_size = 0;
  };
  struct Lemma {
    int size;
    uint64_t fingerprint;
    int supports_begin;
    int supports_end;
    std::shared_ptr<const Deduction> proof;
  };
  // A statement's place in `causes` if it is on, and in `offs` if not.
  struct Node {
    uint16_t place;
    bool on;
  };

  void Reset(const MarkIndex& marks, Literal start);
  // Fills `reached`.
  void ListReached();
  // Whether the two have a statement in common.
  bool Meets(const Branch& other) const;

  Node Find(Literal literal) const {
    return {static_cast<uint16_t>(slots[(*index)(literal)] - 1), literal.on};
  }
  Literal LiteralAt(Node node) const {
    return {node.on ? causes[node.place].mark : offs[node.place].mark, node.on};
  }
  const Cause& CauseAt(Node node) const {
    return causes[node.on ? node.place : offs[node.place].cause];
  }

  // Calls `visit(place in offs)`. A lemma's premises may repeat.
  template <typename Visit>
  void ForEachPremise(const Cause& cause, Visit visit) const {
    const auto visit_all = [&](Support support) {
      for (const int bit : BitsOf(support.members)) {
        visit(Find(Literal::Off(kMembers[support.group][bit])).place);
      }
    };
    if (cause.lemma < 0) return visit_all(cause.support);
    const Lemma& lemma = lemmas[cause.lemma];
    for (int at = lemma.supports_begin; at < lemma.supports_end; ++at) visit_all(supports[at]);
  }

  // Sets the bounds in `causes`, once.
  void Measure();
  // Whether they are the true figures.
  bool BoundsAreExact() const { return lemmas.empty() && off_count + causes.size() < 128; }

  // Lists `node` and all that it rests on, breadth first.
  void ListAncestry(Node node, std::vector<Node>& ancestry) const;
  Chain Spell(Node conclusion) const;

  const MarkIndex* index = nullptr;
  Literal assumption;
  std::array<uint64_t, (2 * kMarks + 63) / 64> reached;  // a bit for each slot in use
  std::vector<uint16_t> slots;  // by `index`: a statement's place + 1, or 0
  std::vector<Off> offs;        // the first `off_count` count
  int off_count = 0;
  std::vector<Cause> causes;
  std::vector<Lemma> lemmas;
  std::vector<Support> supports;
  // A mark that is both on and off. The later of the two statements has no slot.
  std::optional<std::array<Node, 2>> clash;
  bool measured = false;
};

}  // namespace ninefold::rate

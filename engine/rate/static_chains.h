// Chains and cycles over the links of the board as it stands.
//
// A sweep finds every chain's start and size without tracing it, and the few starts that can lie on
// a useful cycle. Only those get a breadth-first tree, whose order decides which cycles exist.
#pragma once

#include <tuple>
#include <vector>

#include "rate/chains.h"
#include "rate/links.h"
#include "rate/patterns.h"
#include "rate/sweep.h"

namespace ninefold::rate {

// The board must have no single, pointing or claiming. X-chains are sought only in the digits of
// `changes`, and Y-cycles only round its bivalue cells. What has none is taken out of it.
class StaticChains {
 public:
  // The step has its chain only if `with_chain`.
  Finding FindBest(const Groups& groups, Changes& changes, bool with_chain);
  // For each mark that can be removed, the best step that removes it.
  void FindAll(const Groups& groups, Changes& changes, Lemmas& lemmas);

 private:
  enum class Form : uint8_t { kCycle, kFromOn, kFromOff };
  enum class Swept : uint8_t { kNothing, kNothingShort, kChains };

  struct Hint {
    double rating;
    int size;
    Links links;
    int start;
    Form form;
    int turn = 0;  // among the cycles from one start
    int path = 0;  // where a cycle begins in paths_

    auto rank() const { return std::tie(rating, size, links, start, form, turn); }
  };
  using Path = std::span<const LinkTree::Node>;

  void Search(const Groups& groups, Changes& changes, bool all);
  bool SearchDigit(int digit);
  CellSet SearchBivalueCells(CellSet changed);
  void SearchMixed();
  template <Links kLinks, int kWords>
  Swept SweepChains(Sweep<kWords>& sweep, const MarkList& linked, const MarkList& marks);
  template <int kWords>
  void NoteCycleStarts(const Sweep<kWords>& sweep, Lanes<kWords> ends, int size);
  bool MayRemove(const MarkList& marks) const;
  void SearchCycles(const Groups& within, Links links, int start, int max_size);
  void TryCycle(Hint hint, int last_on, int last_off);

  static Hint MakeHint(Links links, Form form, int start, int size);
  bool CanWin(const Hint& hint) const;
  void Offer(const Hint& hint);

  Path PathOf(const Hint& hint);
  CandidateSet CycleVictims(Path cycle) const;
  Deduction Describe(const Hint& hint, Path path) const;

  bool all_ = false;
  std::vector<Hint> hints_;  // just the best one, unless all_
  std::vector<LinkTree::Node> paths_;
  std::array<uint16_t, kMarks> cycle_sizes_;  // the largest that can matter from each start
  LinkGraph graph_;
  LinkTree tree_;
  ByWidth<Sweep> sweeps_;
};

}  // namespace ninefold::rate

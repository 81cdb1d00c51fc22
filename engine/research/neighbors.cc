// Every step but the last added clue is spelled out, which gives a stream of bases. The Completer
// finds the last clue of many bases at once, and what it finds is sifted into the result.
#include "research/neighbors.h"

#include <optional>
#include <vector>

#include "generate/minimizer.h"
#include "research/completer.h"
#include "symmetry/class_set.h"
#include "symmetry/minlex.h"

namespace ninefold::research {
namespace {

constexpr size_t kBasesPerRun = 256;

class NeighborSearch {
 public:
  NeighborSearch(std::span<const Grid> parents, const Neighborhood& neighborhood,
                 const NeighborVisitor& visit, simd::Target target, const std::stop_token& stop)
      : parents_(parents),
        neighborhood_(neighborhood),
        visit_(visit),
        target_(target),
        stop_(stop),
        solver_(target, stop),
        completer_(solver_, stop),
        minimizer_(generate::Symmetry::kNone, target, stop) {}

  void Run() {
    for (size_t parent = 0; parent < parents_.size() && !stop_.stop_requested(); ++parent) {
      RemoveClues(parent, parents_[parent], neighborhood_.remove, 0);
    }
    FinishBases();
  }

 private:
  // Puzzles, each with the position of its parent.
  struct Found {
    std::vector<Grid> puzzles;
    std::vector<size_t> parents;

    void Add(const Grid& puzzle, size_t parent) {
      puzzles.push_back(puzzle);
      parents.push_back(parent);
    }
  };

  // Clues are removed, and added, in the order of their cells, so that each set comes up once.
  void RemoveClues(size_t parent, const Grid& puzzle, int count, int first_cell) {
    if (count == 0) return AddClues(parent, puzzle);
    for (int cell = first_cell; cell < kCells && !stop_.stop_requested(); ++cell) {
      if (puzzle[cell] == 0) continue;
      Grid fewer = puzzle;
      fewer[cell] = 0;
      RemoveClues(parent, fewer, count - 1, cell + 1);
    }
  }

  void AddClues(size_t parent, const Grid& puzzle) {
    if (neighborhood_.add < 2) return AddBase(parent, puzzle, 0);
    const Candidates legal = LegalAdditions(puzzle);
    for (int cell = 0; cell < kCells; ++cell) {
      for (const int digit : legal[cell]) {
        Grid more = puzzle;
        more[cell] = digit;
        AddBase(parent, more, cell + 1);
      }
    }
  }

  void AddBase(size_t parent, const Grid& puzzle, int first_cell) {
    bases_.push_back({puzzle, first_cell});
    base_parents_.push_back(parent);
    if (bases_.size() == kBasesPerRun) FinishBases();
  }

  void FinishBases() {
    Found found = neighborhood_.add == 0 ? UniqueBases() : CompletedBases();
    bases_.clear();
    base_parents_.clear();
    if (neighborhood_.minimal_only && !stop_.stop_requested()) found = MinimalOf(found);
    VisitNewClasses(found);
  }

  Found UniqueBases() {
    std::vector<Grid> puzzles;
    puzzles.reserve(bases_.size());
    for (const Completer::Task& base : bases_) puzzles.push_back(base.puzzle);
    std::vector<solve::Outcome> outcomes(puzzles.size());
    solver_.Solve(puzzles, solve::Goal::kProveUnique, outcomes);
    Found found;
    for (size_t i = 0; i < puzzles.size(); ++i) {
      if (outcomes[i].status == Status::kUnique) found.Add(puzzles[i], base_parents_[i]);
    }
    return found;
  }

  Found CompletedBases() {
    completer_.Run(bases_);
    Found found;
    for (size_t i = 0; i < bases_.size(); ++i) {
      for (int cell = 0; cell < kCells; ++cell) {
        for (const int digit : bases_[i].completions[cell]) {
          found.Add(bases_[i].puzzle, base_parents_[i]);
          found.puzzles.back()[cell] = digit;
        }
      }
    }
    return found;
  }

  Found MinimalOf(const Found& found) {
    std::vector<generate::Minimized> checked(found.puzzles.size());
    minimizer_.Check(found.puzzles, checked);
    Found minimal;
    for (size_t i = 0; i < checked.size(); ++i) {
      if (checked[i].was_minimal) minimal.Add(found.puzzles[i], found.parents[i]);
    }
    return minimal;
  }

  void VisitNewClasses(const Found& found) {
    std::vector<Grid> forms(found.puzzles.size());
    symmetry::Minlex(found.puzzles, forms, {}, target_);
    for (size_t begin = 0, end = 0; begin < forms.size(); begin = end) {
      const size_t parent = found.parents[begin];
      while (end < forms.size() && found.parents[end] == parent) ++end;
      if (parent != sifted_parent_) StartParent(parent);
      std::vector<int64_t> classes(end - begin);
      classes_.Add({&forms[begin], classes.size()}, sifted_, classes);
      for (size_t i = begin; i < end && !stop_.stop_requested(); ++i) {
        if (symmetry::ClassSet::First(classes[i - begin]) == sifted_++)
          visit_(parent, found.puzzles[i]);
      }
    }
  }

  void StartParent(size_t parent) {
    sifted_parent_ = parent;
    classes_ = {};
    Grid form;
    symmetry::Minlex(parents_.subspan(parent, 1), {&form, 1}, {}, target_);
    int64_t own_class = 0;
    classes_.Add({&form, 1}, sifted_++, {&own_class, 1});
  }

  std::span<const Grid> parents_;
  const Neighborhood& neighborhood_;
  const NeighborVisitor& visit_;
  simd::Target target_;
  const std::stop_token& stop_;
  solve::Solver solver_;
  Completer completer_;
  generate::Minimizer minimizer_;

  std::vector<Completer::Task> bases_;
  std::vector<size_t> base_parents_;

  std::optional<size_t> sifted_parent_;  // whose classes are in classes_
  symmetry::ClassSet classes_;
  uint64_t sifted_ = 0;
};

}  // namespace

void FindNeighbors(std::span<const Grid> parents, const Neighborhood& neighborhood,
                   const NeighborVisitor& visit, simd::Target target, const std::stop_token& stop) {
  assert(neighborhood.remove >= 0 && neighborhood.remove <= kMaxCluesMoved);
  assert(neighborhood.add >= 0 && neighborhood.add <= kMaxCluesMoved);
  NeighborSearch(parents, neighborhood, visit, target, stop).Run();
}

}  // namespace ninefold::research

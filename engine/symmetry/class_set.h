#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "board/grid.h"

namespace ninefold::symmetry {

// The symmetry classes seen so far, each with the lowest number of its members. Whole forms are
// stored and compared, so two classes are never confused. A class costs 18 bytes and half a byte
// per clue, or 35 bytes for a solved grid, and 6 to 12 bytes of index.
class ClassSet {
 public:
  static constexpr uint64_t kMaxNumber = (uint64_t{1} << 48) - 1;

  ClassSet();
  ClassSet(ClassSet&&) noexcept;
  ClassSet& operator=(ClassSet&&) noexcept;
  ~ClassSet();

  // Adds minlex forms, numbered upwards from `number`, and sets `classes` to a handle for each.
  // Threads may add at once and in any order, and adding a form again does no harm.
  void Add(std::span<const Grid> forms, uint64_t number, std::span<int64_t> classes);

  // The lowest number in a class. Other threads may still be adding, but only higher numbers.
  static uint64_t First(int64_t handle);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ninefold::symmetry

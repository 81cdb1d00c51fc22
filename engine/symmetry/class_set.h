#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "board/grid.h"

namespace ninefold::symmetry {

// The symmetry classes seen so far, each with the number of its first member. Whole forms are
// stored and compared, so two classes are never confused. A class costs 18 bytes and half a byte
// per clue, or 35 bytes for a solved grid, and 6 to 12 bytes of index.
class ClassSet {
 public:
  static constexpr uint64_t kMaxNumber = (uint64_t{1} << 48) - 1;

  ClassSet();
  ClassSet(ClassSet&&) noexcept;
  ClassSet& operator=(ClassSet&&) noexcept;
  ~ClassSet();

  // Adds minlex forms, numbered upwards from `number`. Sets each of `firsts` to the number of the
  // first member of that form's class, which is its own if the class is new.
  void Add(std::span<const Grid> forms, uint64_t number, std::span<uint64_t> firsts);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ninefold::symmetry

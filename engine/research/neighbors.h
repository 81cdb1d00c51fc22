// The puzzles that lie a few clues away from a given one. See docs/research.md.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stop_token>

#include "board/grid.h"
#include "simd/target.h"

namespace ninefold::research {

inline constexpr int kMaxCluesMoved = 2;

struct Neighborhood {
  int remove = 1;  // up to kMaxCluesMoved
  int add = 1;     // the same
  bool minimal_only = false;
};

using NeighborVisitor = std::function<void(size_t parent, const Grid& neighbor)>;

// Visits the puzzles with one solution that come from removing and then adding clues: one of each
// symmetry class for each parent, other than the parent's own class. A parent may be any grid.
// Parents come in order, and each one's neighbours in an order that depends on it alone.
//
// Once `stop` is requested, it returns promptly and visits no more.
void FindNeighbors(std::span<const Grid> parents, const Neighborhood& neighborhood,
                   const NeighborVisitor& visit, simd::Target target = simd::BestTarget(),
                   const std::stop_token& stop = {});

}  // namespace ninefold::research

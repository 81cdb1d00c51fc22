// Canonical forms. See docs/research.md.
#pragma once

#include <cstdint>
#include <span>

#include "board/grid.h"
#include "simd/target.h"

namespace ninefold::symmetry {

// Sets each form to the smallest image of its grid under any transformation, comparing cell by
// cell with a blank before 1. Any grid will do, even one whose clues clash. Unless it is empty,
// `automorphisms` gets the number of cell permutations that leave each grid the same up to
// relabelling.
void Minlex(std::span<const Grid> grids, std::span<Grid> forms,
            std::span<uint32_t> automorphisms = {}, simd::Target target = simd::BestTarget());

}  // namespace ninefold::symmetry

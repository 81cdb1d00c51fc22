// Of the ways to fill two or three cells, those that repeat a digit in a unit or leave a common
// peer with no candidate are void. A candidate that is in no other way goes.

#include <algorithm>
#include <utility>

#include "rate/patterns.h"

namespace ninefold::rate {
namespace {

constexpr int kNoCell = -1;

struct Alignment {
  std::array<int, 3> cells;  // the last is kNoCell in a pair
  CellSet peers;             // the common peers that the cells could empty
};

// The digits of each cell that are in some way of filling them.
std::array<DigitSet, 3> SupportedDigits(const Position& position, const Alignment& alignment) {
  const auto [x, y, z] = alignment.cells;
  std::array<DigitSet, 13> peers;
  int peer_count = 0;
  for (const int peer : alignment.peers) peers[peer_count++] = position.digits(peer);
  const auto if_seen = [](int cell, int other) {
    return other != kNoCell && kPeers[cell].contains(other) ? DigitSet::All() : DigitSet();
  };
  const DigitSet xy = if_seen(x, y);
  const DigitSet xz = if_seen(x, z);
  const DigitSet yz = if_seen(y, z);

  std::array<DigitSet, 3> supported{};
  for (const int x_digit : position.digits(x)) {
    const DigitSet first = DigitSet::Of(x_digit);
    for (const int y_digit : position.digits(y) - (first & xy)) {
      const DigitSet second = DigitSet::Of(y_digit);
      // A pair's third digit is one that no peer can miss.
      DigitSet third = z == kNoCell ? first : position.digits(z) - (first & xz) - (second & yz);
      for (int peer = 0; peer < peer_count; ++peer) {
        const DigitSet left = peers[peer] - first - second;
        if (left.size() < 2) third -= left.empty() ? DigitSet::All() : left;
      }
      if (third.empty()) continue;
      supported = {supported[0] | first, supported[1] | second, supported[2] | third};
    }
  }
  return supported;
}

Finding Exclude(const Position& position, const Alignment& alignment) {
  const std::array<DigitSet, 3> supported = SupportedDigits(position, alignment);
  const int count = alignment.cells[2] == kNoCell ? 2 : 3;
  Finding found;
  for (int index = 0; index < count; ++index) {
    const int cell = alignment.cells[index];
    for (const int digit : position.digits(cell) - supported[index]) {
      if (!found) found = StepOf(count == 2 ? Technique::kAlignedPair : Technique::kAlignedTriple);
      found->eliminations[digit].insert(cell);
    }
  }
  if (found) {
    for (int index = 0; index < count; ++index) found->cells.insert(alignment.cells[index]);
    found->extra_cells = alignment.peers;
  }
  return found;
}

// The cells that see at least `kCount` of `cells`.
template <int kCount>
CellSet Seeing(CellSet cells) {
  std::array<CellSet, kCount> more_than{};
  for (const int cell : cells) {
    for (int count = kCount - 1; count > 0; --count) {
      more_than[count] |= more_than[count - 1] & kPeers[cell];
    }
    more_than[0] |= kPeers[cell];
  }
  return more_than.back();
}

// The cells that lose every candidate if `cell` takes `digit` and its bivalue peers follow.
CellSet EmptiedBy(const Position& position, int cell, int digit) {
  CandidateSet lost;
  lost[digit] = kPeers[cell];
  for (const int peer : position.bivalue() & position.places(digit) & kPeers[cell]) {
    lost[(position.digits(peer) - DigitSet::Of(digit)).lowest()] |= kPeers[peer];
  }
  CellSet emptied = position.open();
  for (int other = 1; other <= 9; ++other) emptied -= position.places(other) - lost[other];
  emptied.erase(cell);
  return emptied;
}

// The cells that may complete a triple with `x` and `y`, whose common small peers are `peers`.
CellSet ThirdCells(int x, int y, CellSet small, CellSet peers) {
  CellSet thirds = small & (kPeers[x] | kPeers[y]) & Seeing<2>(peers);
  thirds -= CellSet::Of(x) | CellSet::Of(y);
  // If the peers all lie in one unit with the pair, the third must lie outside it.
  for (const int unit : BitsOf(UnitsOf(x) & UnitsOf(y))) {
    thirds -= (peers - kUnitSets[unit]).empty() ? kUnitSets[unit] : CellSet();
  }
  // Those below `y` were tried with `x` already, when `y` was their third.
  if (small.contains(y) && kPeers[x].contains(y)) {
    thirds -= CellSet::FromBits(CellSet::Of(y).bits() - 1);
  }
  return thirds;
}

// Looks up the cells that hold any of some digits, three digits at a time.
class Holders {
 public:
  explicit Holders(const Position& position) {
    for (int third = 0; third < 3; ++third) {
      for (unsigned bits = 1; bits < 8; ++bits) {
        const CellSet places = position.places(3 * third + std::countr_zero(bits) + 1);
        cells_[third][bits] = cells_[third][bits & (bits - 1)] | places;
      }
    }
  }
  CellSet OfAny(DigitSet digits) const {
    const unsigned bits = digits.bits();
    return cells_[0][bits & 7] | cells_[1][bits >> 3 & 7] | cells_[2][bits >> 6];
  }

 private:
  std::array<std::array<CellSet, 8>, 3> cells_;
};

// Keeps the peers whose digits the triple can all hold, and returns whether it may then remove what
// subsets and wings have not. That takes two such peers, which do not all lie in one unit with it.
bool KeepUsefulPeers(const Position& position, const Holders& holders, Alignment& triple) {
  const auto [x, y, z] = triple.cells;
  triple.peers -= holders.OfAny(~(position.digits(x) | position.digits(y) | position.digits(z)));
  if (!triple.peers.several()) return false;
  for (const int unit : BitsOf(UnitsOf(x) & UnitsOf(y) & UnitsOf(z))) {
    if ((triple.peers - kUnitSets[unit]).empty()) return false;
  }
  return true;
}

// A candidate goes only if it leaves the other two cells no way. When just two peers bring that
// about, they and those cells have at most four digits among them.
bool HasTooManyDigits(const Position& position, const Alignment& triple) {
  auto peer = triple.peers.begin();
  DigitSet held = position.digits(*peer);
  ++peer;
  held |= position.digits(*peer);
  ++peer;
  if (peer != CellSet::end()) return false;
  const auto [x, y, z] = triple.cells;
  const auto size = [&](int first, int second) {
    return (held | position.digits(first) | position.digits(second)).size();
  };
  return std::min({size(x, y), size(x, z), size(y, z)}) > 4;
}

// The triple on `x` and `y` whose third cell comes first among the peers of `x`, then of `y`.
Finding FindTripleOn(const Position& position, const Holders& holders, int x, int y) {
  const CellSet small = position.bivalue() | position.trivalue();
  const CellSet peers = small & kPeers[x] & kPeers[y];
  Finding first;
  int first_rank = 0;
  for (const int z : ThirdCells(x, y, small, peers)) {
    Alignment triple{{x, y, z}, peers & kPeers[z]};
    if (!KeepUsefulPeers(position, holders, triple) || HasTooManyDigits(position, triple)) continue;
    Finding found = Exclude(position, triple);
    if (!found) continue;
    const int rank = kPeers[x].contains(z) ? PeerRank(x, z) : 3 * kCells + PeerRank(y, z);
    if (first && first_rank < rank) continue;
    first = std::move(found);
    first_rank = rank;
  }
  return first;
}

}  // namespace

Finding FindAlignedPair(const Position& position) {
  std::pair<int, int> first(kCells, kCells);  // the later cell, then the earlier
  for (int digit = 1; digit <= 9; ++digit) {
    const CellSet places = position.places(digit);
    // With fewer than three bivalue peers, the pair would be a subset or a wing.
    const CellSet suspects = Seeing<3>(places & position.bivalue());
    if (!suspects.several()) continue;
    for (const int cell : (places & suspects) - position.truth(digit)) {
      for (const int other : EmptiedBy(position, cell, digit)) {
        first = std::min(first, {std::max(cell, other), std::min(cell, other)});
      }
    }
  }
  const auto [y, x] = first;
  if (y == kCells) return std::nullopt;
  return Exclude(position, {{x, y, kNoCell}, position.bivalue() & kPeers[x] & kPeers[y]});
}

// A triple with useful peers lies in one band or stack with them, and something there has changed.
Finding FindAlignedTriple(const Position& position, const Changes& changes) {
  const CellSet small = position.bivalue() | position.trivalue();
  const CellSet bands = RowsAround(BoxesAround(changes.cells));
  const CellSet stacks = ColumnsAround(BoxesAround(changes.cells));
  const Holders holders(position);
  CellSet earlier;
  for (const int y : position.open() & (bands | stacks)) {
    const CellSet box = kUnitSets[kUnitsOf[y][2]];
    const CellSet chutes = (bands & RowsAround(box)) | (stacks & ColumnsAround(box));
    for (const int x : earlier& chutes& Seeing<2>(small & kPeers[y])) {
      if (Finding found = FindTripleOn(position, holders, x, y)) return found;
    }
    earlier.insert(y);
  }
  return std::nullopt;
}

}  // namespace ninefold::rate

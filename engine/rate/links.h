// The links that static chains follow. Rivals are weakly linked: if one is on, the other is off.
// The two members of a group of two are strongly linked as well: if one is off, the other is on.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rate/groups.h"

namespace ninefold::rate {

enum class Links : uint8_t {
  kX,      // one digit, through units only
  kY,      // strong links in cells, weak links in units
  kMixed,  // all links
};

constexpr int FirstWeakKind(Links links) { return links == Links::kMixed ? kCellKind : 1; }
constexpr int FirstStrongKind(Links links) { return links == Links::kX ? 1 : kCellKind; }
constexpr int StrongKindsEnd(Links links) { return links == Links::kY ? 1 : kKinds; }

// The rating of a chain before the bonus for length.
constexpr double BaseRating(Links links) { return links == Links::kMixed ? 7.0 : 6.6; }

// Marks in the order in which they were added. Adding takes no branch.
class MarkList {
 public:
  void clear() { size_ = 0; }
  void AddIf(bool wanted, int mark) {
    marks_[size_] = mark;
    size_ += wanted ? 1 : 0;
  }
  int size() const { return size_; }
  int operator[](int index) const { return marks_[index]; }
  const uint16_t* begin() const { return marks_.data(); }
  const uint16_t* end() const { return marks_.data() + size_; }

 private:
  int size_ = 0;
  std::array<uint16_t, kMarks + 1> marks_;
};

struct LinkGraph {
  void Build(const Groups& board);
  // The board with only the linked marks.
  const Groups& LinkedGroups();

  const Groups* groups = nullptr;
  // By kind of group: the mark at the other end of a strong link, or kNoMark.
  std::array<std::array<uint16_t, kKinds>, kMarks> partners;
  MarkList marks;
  MarkList linked;  // those with a strong link

 private:
  std::optional<Groups> linked_groups_;  // made when first needed
};

// The breadth-first tree of what follows from one statement.
class LinkTree {
 public:
  struct Node {
    Literal literal;
    uint16_t parent;
    uint16_t kind;  // of the group in which it follows from its parent
  };

  // Grows the tree until its paths have `depth` links. Only marks in `within` are turned off.
  void Grow(const LinkGraph& graph, const Groups& within, Links links, Literal root, int depth);

  // Nodes are numbered level by level. A level past the tree's end is empty.
  int LevelBegin(int depth) const { return levels_[std::min<size_t>(depth, levels_.size() - 1)]; }
  const Node& operator[](int index) const { return nodes_[index]; }
  // Appends the nodes from the root to `index`.
  void AppendPath(int index, std::vector<Node>& path) const;

 private:
  std::array<Node, 2 * kMarks + 1> nodes_;
  std::vector<int> levels_;
  // By Literal::index(). kNoMark is always seen.
  std::array<bool, 2 * kMarks + 2> seen_{};
};

}  // namespace ninefold::rate

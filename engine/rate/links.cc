#include "rate/links.h"

#include <algorithm>

namespace ninefold::rate {

void LinkGraph::Build(const Groups& board) {
  groups = &board;
  marks.clear();
  linked.clear();
  linked_groups_.reset();
  constexpr std::array<uint16_t, kKinds> kUnlinked = {kNoMark, kNoMark, kNoMark, kNoMark};
  ForEachMark(board, [&](int mark) {
    marks.AddIf(true, mark);
    partners[mark] = kUnlinked;
  });

  MarkList pairs;  // of groups
  for (int group = 0; group < kGroups; ++group) pairs.AddIf(SizeOf(board[group]) == 2, group);
  for (const int group : pairs) {
    const unsigned members = board[group];
    const int first = kMembers[group][__builtin_ctz(members)];
    const int second = kMembers[group][__builtin_ctz(members & (members - 1))];
    partners[first][kKindOfGroup[group]] = second;
    partners[second][kKindOfGroup[group]] = first;
  }
  for (const int mark : marks) {
    linked.AddIf(std::bit_cast<uint64_t>(partners[mark]) != std::bit_cast<uint64_t>(kUnlinked),
                 mark);
  }
}

const Groups& LinkGraph::LinkedGroups() {
  if (linked_groups_) return *linked_groups_;
  Groups& only_linked = linked_groups_.emplace();
  for (const int mark : linked) AddMark(only_linked, mark);
  return only_linked;
}

void LinkTree::Grow(const LinkGraph& graph, const Groups& within, Links links, Literal root,
                    int depth) {
  int size = 0;
  const auto add = [&](Literal literal, int parent, int kind) {
    nodes_[size] = {literal, static_cast<uint16_t>(parent), static_cast<uint16_t>(kind)};
    size += seen_[literal.index()] ? 0 : 1;
    seen_[literal.index()] = true;
  };
  seen_[Literal::On(kNoMark).index()] = true;
  add(root, 0, 0);
  levels_.assign({0, 1});

  for (int level = 0, next = 0; level < depth && next < size; ++level) {
    for (; next < levels_.back(); ++next) {
      const auto [mark, on] = nodes_[next].literal;
      if (on) {
        for (const int bit : BitsOf(RivalBits(within, mark, FirstWeakKind(links)))) {
          add(Literal::Off(RivalAt(mark, bit)), next, bit / 16);
        }
        continue;
      }
      for (int kind = FirstStrongKind(links); kind < StrongKindsEnd(links); ++kind) {
        add(Literal::On(graph.partners[mark][kind]), next, kind);
      }
    }
    levels_.push_back(size);
  }
  for (int index = 0; index < size; ++index) seen_[nodes_[index].literal.index()] = false;
}

void LinkTree::AppendPath(int index, std::vector<Node>& path) const {
  const auto begin = static_cast<std::ptrdiff_t>(path.size());
  for (; index != 0; index = nodes_[index].parent) path.push_back(nodes_[index]);
  path.push_back(nodes_[0]);
  std::reverse(path.begin() + begin, path.end());
}

}  // namespace ninefold::rate

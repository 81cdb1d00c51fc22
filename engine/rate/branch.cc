#include "rate/branch.h"

#include <algorithm>
#include <bitset>
#include <map>

namespace ninefold::rate {
namespace {

// A set of a branch's statements, folded into 128 bits: those that are off count up from bit 0 and
// those that are on count down from the top. Folding can only lose members.
struct Folded {
  uint64_t low;
  uint64_t high;

  void operator|=(Folded other) {
    low |= other.low;
    high |= other.high;
  }
  // The portable build has no population-count instruction, and both halves can share the work.
  int size() const {
    const auto nibbles = [](uint64_t bits) {
      bits -= bits >> 1 & 0x5555555555555555;
      return (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    };
    const uint64_t sums = nibbles(low) + nibbles(high);
    const uint64_t bytes = (sums & 0x0F0F0F0F0F0F0F0F) + (sums >> 4 & 0x0F0F0F0F0F0F0F0F);
    return static_cast<int>(bytes * 0x0101010101010101 >> 56);
  }
};

constexpr auto kFoldedBits = [] {
  std::array<Folded, 128> bits{};
  for (int bit = 0; bit < 64; ++bit) bits[bit].low = bits[bit + 64].high = uint64_t{1} << bit;
  return bits;
}();

int KeyOf(Branch::Node node) { return 2 * node.place + (node.on ? 1 : 0); }

}  // namespace

void Branch::Reset(const MarkIndex& marks, Literal start) {
  assumption = start;
  index = &marks;
  slots.assign(2 * marks.count, 0);
  if (static_cast<int>(offs.size()) <= marks.count) offs.resize(marks.count + 1);
  off_count = 0;
  causes.clear();
  lemmas.clear();
  supports.clear();
  clash.reset();
  measured = false;
}

void Branch::ListReached() {
  std::fill_n(reached.begin(), index->words(), 0);
  const auto add = [&](Literal literal) {
    const unsigned slot = (*index)(literal);
    reached[slot / 64] |= static_cast<uint64_t>(slots[slot] != 0) << slot % 64;
  };
  for (int place = 0; place < off_count; ++place) add(Literal::Off(offs[place].mark));
  for (const Cause& cause : causes) {
    if (cause.mark != kNoMark) add(Literal::On(cause.mark));
  }
}

bool Branch::Meets(const Branch& other) const {
  uint64_t common = 0;
  for (int word = 0; word < index->words(); ++word) common |= reached[word] & other.reached[word];
  return common != 0;
}

void Branch::Measure() {
  if (measured) return;
  measured = true;
  std::array<Folded, kMarks + kCells + 2> ancestry;
  for (size_t place = 0; place < causes.size(); ++place) {
    Cause& cause = causes[place];
    Folded all = cause.mark == kNoMark ? Folded{} : kFoldedBits[127 - place % 128];
    int inner_size = 0;
    ForEachPremise(cause, [&](int premise) {
      all |= kFoldedBits[premise % 128];
      all |= ancestry[offs[premise].cause];
      inner_size = std::max(inner_size, causes[offs[premise].cause].inner_size);
    });
    ancestry[place] = all;
    cause.statements = all.size();
    cause.inner_size = inner_size + (cause.lemma < 0 ? 0 : lemmas[cause.lemma].size);
  }
}

void Branch::ListAncestry(Node node, std::vector<Node>& ancestry) const {
  std::bitset<2 * (kMarks + kCells + 2)> listed;
  const auto list = [&](int place, bool on) {
    const Node next = {static_cast<uint16_t>(place), on};
    if (listed[KeyOf(next)]) return;
    listed[KeyOf(next)] = true;
    ancestry.push_back(next);
  };
  ancestry.clear();
  list(node.place, node.on);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read
  for (size_t next = 0; next < ancestry.size(); ++next) {
    const Node at = ancestry[next];
    const Cause& cause = CauseAt(at);
    if (!at.on && cause.mark != kNoMark) {
      list(offs[at.place].cause, true);
      continue;
    }
    if (cause.support.members != 0) list(cause.trigger, false);
    ForEachPremise(cause, [&](int premise) { list(premise, false); });
  }
}

Chain Branch::Spell(Node conclusion) const {
  std::vector<Node> nodes;
  ListAncestry(conclusion, nodes);
  // A cause comes after its premises, and before what it turns off.
  const auto order = [&](Node node) {
    return node.on ? std::pair<int, int>(node.place, -1)
                   : std::pair<int, int>(offs[node.place].cause, node.place);
  };
  std::sort(nodes.begin(), nodes.end(),
            [&](Node left, Node right) { return order(left) < order(right); });

  Chain chain;
  std::map<int, int> numbers;
  for (const Node node : nodes) {
    const Literal literal = LiteralAt(node);
    const Cause& cause = CauseAt(node);
    Inference inference;
    if (!node.on && cause.mark != kNoMark) {
      const int kind = SharedKind(cause.mark, literal.mark);
      inference = InferenceIn(kMemberships[cause.mark].group[kind], literal);
      inference.premises = {numbers.at(KeyOf({offs[node.place].cause, true}))};
    } else {
      inference = InferenceIn(cause.support.group, literal);
      std::vector<int>& premises = inference.premises;
      ForEachPremise(cause, [&](int premise) {
        premises.push_back(numbers.at(KeyOf({static_cast<uint16_t>(premise), false})));
      });
      std::sort(premises.begin(), premises.end());
      premises.erase(std::unique(premises.begin(), premises.end()), premises.end());
      if (premises.empty()) inference.cause = Inference::Cause::kAssumption;
      if (cause.lemma >= 0) {
        inference.cause = Inference::Cause::kInner;
        inference.inner = lemmas[cause.lemma].proof;
      }
    }
    numbers[KeyOf(node)] = static_cast<int>(chain.size());
    chain.push_back(std::move(inference));
  }
  return chain;
}

}  // namespace ninefold::rate

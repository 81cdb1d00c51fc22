#include "io/columns.h"

namespace ninefold::io {

Column StatusColumn() {
  return {
      "status", Type::kLabel, Shown::kByDefault, true, {kStatusNames.begin(), kStatusNames.end()}};
}

void Values::Configure(std::span<const Column> columns, bool with_puzzles) {
  stores_.resize(columns.size());
  for (size_t column = 0; column < columns.size(); ++column) {
    Store& store = stores_[column];
    store.type = columns[column].type;
    store.numbers.clear();
    store.grids.clear();
    store.texts.clear();
  }
  with_puzzles_ = with_puzzles;
  puzzles_.clear();
  sources_.clear();
  size_ = 0;
}

void Values::Append(size_t count) {
  size_ += count;
  if (with_puzzles_) puzzles_.resize(size_);
  for (Store& store : stores_) {
    if (HoldsNumbers(store.type)) {
      store.numbers.resize(size_, kNone);
    } else if (store.type >= Type::kText) {
      store.texts.resize(size_);
    } else {
      store.grids.resize(size_);
    }
  }
}

}  // namespace ninefold::io

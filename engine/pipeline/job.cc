#include "pipeline/job.h"

namespace ninefold::pipeline {

Job CollectInto(Collection& collection, size_t limit) {
  collection.texts.resize(collection.schema.columns.size());
  return {.in_order = [&collection, limit](const io::Records& records, Rows& rows) {
    for (size_t record = 0; record < records.size() && collection.puzzles.size() < limit;
         ++record) {
      collection.puzzles.push_back(records.puzzles()[record]);
      collection.indices.push_back(records.index(record));
      for (int column = 0; column < std::ssize(collection.texts); ++column) {
        collection.texts[column].emplace_back(records.text(record, column));
      }
    }
    if (collection.puzzles.size() == limit) rows.Finish();
    return absl::OkStatus();
  }};
}

}  // namespace ninefold::pipeline

#include "report/report.h"

#include <algorithm>

namespace ninefold::report {

double Chart::Extent() const {
  double largest = reference ? reference->value : 0;
  for (const Series& one : series) {
    for (const Bar& bar : one.bars) largest = std::max(largest, bar.value);
  }
  return largest > 0 ? largest : 1;
}

}  // namespace ninefold::report

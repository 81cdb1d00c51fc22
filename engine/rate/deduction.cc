#include "rate/deduction.h"

namespace ninefold::rate {

std::vector<Candidate> CandidateSet::List() const {
  std::vector<Candidate> list;
  for (const uint8_t cell : AnyDigit()) {
    for (uint8_t digit = 1; digit <= 9; ++digit) {
      if ((*this)[digit].contains(cell)) list.push_back({cell, digit});
    }
  }
  return list;
}

}  // namespace ninefold::rate

#include "proof_checker.h"

#include <algorithm>

namespace ninefold::rate {
namespace {

bool Removes(const Deduction& step, Candidate candidate) {
  if (!step.placement) return step.eliminations[candidate.digit].contains(candidate.cell);
  return step.placement->cell == candidate.cell && step.placement->digit != candidate.digit;
}

std::vector<Candidate> InCell(const Candidates& marks, uint8_t cell) {
  std::vector<Candidate> group;
  for (const int digit : marks[cell]) group.push_back({cell, static_cast<uint8_t>(digit)});
  return group;
}

std::vector<Candidate> InUnit(const Candidates& marks, int unit, uint8_t digit) {
  std::vector<Candidate> group;
  for (const uint8_t cell : kUnitCells[unit]) {
    if (marks[cell].contains(digit)) group.push_back({cell, digit});
  }
  return group;
}

bool Follows(const Chain& chain, int index, const Candidates& marks) {
  const Inference& inference = chain[index];
  const auto [cell, digit] = inference.candidate;
  if (!marks[cell].contains(digit)) return false;
  if (inference.cause == Inference::Cause::kAssumption) return index == 0;

  Candidates left = marks;
  std::vector<Candidate> on;
  for (const int at : inference.premises) {
    if (at >= index) return false;
    const Candidate premise = chain[at].candidate;
    if (chain[at].on) {
      on.push_back(premise);
    } else {
      left[premise.cell].erase(premise.digit);
    }
  }
  if (inference.cause == Inference::Cause::kInner) {
    return !inference.on && Removes(*inference.inner, inference.candidate) &&
           FaultIn(*inference.inner, left).empty();
  }
  const auto group = inference.cause == Inference::Cause::kCell
                         ? InCell(left, cell)
                         : InUnit(left, inference.unit, digit);
  if (inference.on) return group == std::vector{inference.candidate};
  return on.size() == 1 && on[0] != inference.candidate &&
         std::count(group.begin(), group.end(), on[0]) == 1 &&
         std::count(group.begin(), group.end(), inference.candidate) == 1;
}

bool Same(const Inference& left, const Inference& right) {
  return left.candidate == right.candidate && left.on == right.on;
}

bool Opposite(const Inference& left, const Inference& right) {
  return left.candidate == right.candidate && left.on != right.on;
}

bool HasEffect(const Deduction& step, Candidate candidate, bool on) {
  if (on) return step.placement == candidate;
  return step.eliminations.List() == std::vector{candidate};
}

bool CycleRemovesAll(const Deduction& step) {
  const Chain& cycle = step.chains[0];
  const auto seen = [&](Candidate victim, bool on) {
    return std::any_of(cycle.begin(), cycle.end(), [&](const Inference& inference) {
      return inference.on == on && inference.candidate.digit == victim.digit &&
             kPeers[victim.cell].contains(inference.candidate.cell);
    });
  };
  const std::vector<Candidate> victims = step.eliminations.List();
  return std::all_of(victims.begin(), victims.end(),
                     [&](Candidate victim) { return seen(victim, true) && seen(victim, false); });
}

bool Concludes(const Deduction& step, const Candidates& marks) {
  const Inference& start = step.chains.front().front();
  const Inference& end = step.chains.front().back();
  const Chain& last = step.chains.back();
  std::vector<Candidate> cases;
  bool agreed = HasEffect(step, end.candidate, end.on);
  for (const Chain& chain : step.chains) {
    if (chain.front().on) cases.push_back(chain.front().candidate);
    agreed = agreed && Same(chain.back(), end);
  }
  switch (step.argument) {
    case Argument::kCycle:
      return Same(start, end) && CycleRemovesAll(step);
    case Argument::kSelfDenial:
      return Opposite(start, end) && agreed;
    case Argument::kContradiction:
      return Same(start, last.front()) && Opposite(end, last.back()) &&
             HasEffect(step, start.candidate, !start.on);
    case Argument::kBothWays:
      return agreed && Opposite(start, last.front());
    case Argument::kEveryDigit:
      return agreed && cases == InCell(marks, start.candidate.cell);
    case Argument::kEveryPlace:
      return agreed && cases == InUnit(marks, std::countr_zero(step.units), start.candidate.digit);
    default:
      return false;
  }
}

}  // namespace

std::string FaultIn(const Deduction& step, const Candidates& marks) {
  if (step.chains.empty()) return step.argument == Argument::kNone ? "" : "the chains are missing";
  for (const Chain& chain : step.chains) {
    for (int index = 0; index < static_cast<int>(chain.size()); ++index) {
      if (!Follows(chain, index, marks)) return "statement " + std::to_string(index + 1);
    }
  }
  return Concludes(step, marks) ? "" : "the conclusion";
}

}  // namespace ninefold::rate

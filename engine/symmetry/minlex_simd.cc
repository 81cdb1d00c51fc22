// Minlex, a row at a time. A path is one way to place the rows so far. Each level tries every row
// that each path may take next, and keeps the paths that gave the smallest. Three things keep the
// paths few:
//
// - Columns that have been equal so far stay tied, and each row is sorted within the ties. A path
//   forks only where tied columns hold digits that have no label yet, since it matters later which
//   gets the lower one.
// - Of identical rows in a band, only the first is ever tried.
// - Only the lines that can give the smallest first row, or for a solved grid the smallest start
//   to the second, begin a path.
//
// The paths left at the end are the automorphisms, apart from swaps of identical lines. Several
// grids go through each level together, so that the loops are long and free of branches.
#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "symmetry/line_orders.h"
#include "symmetry/minlex.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "symmetry/minlex_simd.cc"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

#include "simd/dispatch.h"
#include "symmetry/line-inl.h"
#include "symmetry/solved_openings-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninefold::symmetry::HWY_NAMESPACE {

constexpr Line kPlaceInStack = {0, 1, 2, 0, 1, 2, 0, 1, 2};
constexpr Line kNextLane = {1, 2, 3, 4, 5, 6, 7, 8, 9};

// A placed cell is a byte, with its label in the high half and its source column in the low half,
// so that sorting the cells moves the columns with them. All digits without a label share the
// highest. That ranks rows as their real labels would, unless a row repeats a digit.
constexpr uint8_t kLabelBits = 0xF0;
constexpr uint8_t kColumnBits = 0x0F;
constexpr uint8_t kUnlabelled = 0xA0;
constexpr Line kNoLabels = {0,           kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled,
                            kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled};

// A row's labels as one number that sorts as the row does. The ninth fills a spare half byte.
constexpr uint64_t kKeyLabelBits = 0xF0F0F0F0F0F0F0F0;
constexpr uint64_t kNoKey = ~0ULL;
HWY_INLINE uint64_t KeyOf(Line cells) {
  return (__builtin_bswap64(FirstEight(cells)) & kKeyLabelBits) | cells[8] >> 4;
}
HWY_INLINE Line LabelsOf(uint64_t key) {
  return ToLine(__builtin_bswap64(key & kKeyLabelBits), (key & 0xF) << 4);
}

// Compares each lane with its partner, and leaves the larger at `place` in the stack.
HWY_INLINE Line Exchange(Line cells, Line partners, uint8_t place) {
  const Line others = Shuffle(cells, partners);
  const Line smaller = cells < others ? cells : others;
  const Line larger = cells > others ? cells : others;
  return kPlaceInStack == place ? larger : smaller;
}

// Of the positions in `ties`, those whose lane equals the next.
HWY_INLINE Ties StillTied(Line labels, Ties ties) {
  return EqualCells(labels, Shuffle(labels, kNextLane)) & ties;
}

// Whether a lane holds the same digit in two of nine lines.
HWY_INLINE bool RepeatsAcross(const LineBytes* lines) {
  constexpr Line kLowDigits = {0, 1, 2, 4, 8, 16, 32, 64, 128};
  Line seen{};
  Line repeated{};
  Line nines{};
  for (int i = 0; i < 9; ++i) {
    const Line digit = Shuffle(kLowDigits, ToLine(lines[i]));
    repeated |= seen & digit;
    seen |= digit;
    nines -= ToLine(lines[i]) == 9;
  }
  return EqualCells(repeated | (nines & 0xFE), Line{}) != kAllCells;
}

// A grid being worked on.
struct alignas(16) Subject {
  std::array<LineBytes, 18> lines;  // the rows, then the columns
  std::array<uint16_t, 18> twins;   // the identical lines that come earlier in the band or stack
  uint32_t twin_orders;             // the ways to order all identical lines
  bool repeats;                     // whether some line holds a digit twice

  // What all its paths have in common, since they all spell the same rows.
  uint8_t labelled;  // how many digits have a label
  Ties ties;
  const TieTable::Entry* sort;   // for `ties`
  const TieTable::Entry* forks;  // for the ties that the last row broke with unlabelled digits
  uint64_t best_key;             // of the smallest row at this level
  unsigned fresh;                // the positions where the last row may have given labels
  Line row;                      // the last row, with its labels in the high halves
};

struct Path {
  Line columns;  // the source column at each position
  Line labels;   // by digit
  Subject* subject;
  uint16_t first_line;  // 0, or 9 if the grid is transposed
  uint16_t unused;      // the rows yet to be placed
  uint32_t choices;     // the rows that may come next
};

// A path with one more row.
struct Step {
  Line cells;
  uint64_t key;
  uint32_t path;
  uint32_t row;
};

// Storage that only grows, so that most requests for room cost one comparison.
template <typename T>
class Buffer {
 public:
  T* data() { return items_.data(); }
  HWY_INLINE T* WithRoomFor(size_t size) {
    if (HWY_UNLIKELY(size > room_)) items_.resize(room_ = size + size / 2 + 16);
    return data();
  }

 private:
  std::vector<T> items_;
  size_t room_ = 0;
};

HWY_INLINE void FindTwins(Subject& subject) {
  subject.twin_orders = 1;
  for (int first = 0; first < 18; first += 3) {
    const auto twin = [&](int line, int earlier) {
      const unsigned equal =
          EqualCells(ToLine(subject.lines[first + line]), ToLine(subject.lines[first + earlier]));
      return (equal == kAllCells ? 1U : 0U) << (first % 9 + earlier);
    };
    const unsigned second = twin(1, 0);
    const unsigned third = twin(2, 0) | twin(2, 1);
    subject.twins[first] = 0;
    subject.twins[first + 1] = second;
    subject.twins[first + 2] = third;
    if (HWY_UNLIKELY((second | third) != 0))
      subject.twin_orders *= second != 0 && third != 0 ? 6 : 2;
  }
}

HWY_INLINE void Load(const Grid& grid, Subject& subject) {
  for (int line = 0; line < 9; ++line) {
    subject.lines[line] = ToBytes(LoadCells(&grid[9 * line]));
    subject.lines[9 + line] = {};
    for (int row = 0; row < 9; ++row) subject.lines[9 + line][row] = grid[CellAt(row, line)];
  }
}

// Takes the subject's smallest row as the next row of its form.
HWY_INLINE void Settle(Subject& subject, uint8_t* form_row) {
  const Line labels = LabelsOf(subject.best_key);
  const unsigned unlabelled = EqualCells(labels, Splat(kUnlabelled));
  const Line row =
      labels == kUnlabelled ? ToLine(kOrdinals[unlabelled]) + subject.labelled : labels >> 4;
  const Ties equal = StillTied(labels, subject.ties);
  subject.ties = equal & ~unlabelled;
  subject.sort = &kTieTable.entries[subject.ties];
  subject.forks = &kTieTable.entries[equal & unlabelled];
  subject.labelled += std::popcount(unlabelled);
  subject.row = row << 4;
  subject.fresh = subject.repeats ? kAllCells : unlabelled;
  subject.best_key = kNoKey;
  std::memcpy(form_row, &row, 9);
  if (HWY_UNLIKELY(subject.repeats)) {
    subject.labelled = std::max(subject.labelled, *std::max_element(form_row, form_row + 9));
  }
}

// Gives the digits of the subject's last row their labels. Few rows have more than three new ones,
// and labelling a digit again does no harm, so three at a time saves a mispredicted branch.
HWY_INLINE Line WithNewLabels(Line labels, Line digits, const Subject& subject) {
  unsigned lanes = subject.fresh;
  do {
    for (int i = 0; i < 3; ++i, lanes &= lanes - 1) {
      const Line lane = Splat(std::countr_zero(lanes | 1U << 8));
      labels = kLanes == Shuffle(digits, lane) ? Shuffle(subject.row, lane) : labels;
    }
  } while (lanes != 0);
  return labels;
}

class Search {
 public:
  // Takes as many of the grids as go well together, and returns how many that was.
  size_t Run(std::span<const Grid> grids, std::span<Grid> forms,
             std::span<uint32_t> automorphisms) {
    size_t count = 0;
    path_count_ = 0;
    const size_t most = std::min(grids.size(), kMaxSubjects);
    Load(grids[0], subjects_[0]);
    do {
      // A grid's bytes need time to land before they can be read as vectors.
      if (count + 1 < most) Load(grids[count + 1], subjects_[count + 1]);
      Begin(grids[count], subjects_[count]);
      ++count;
    } while (count < most && path_count_ < kEnoughPaths && !subjects_[count - 1].repeats);
    for (int level = 0; level < 9; ++level) {
      const size_t steps = subjects_[count - 1].repeats ? TryRows<true>() : TryRows<false>();
      const size_t best_steps = KeepBest(steps);
      for (size_t i = 0; i < count; ++i) Settle(subjects_[i], &forms[i][9 * level]);
      if (level < 8) {
        Advance(best_steps, level % 3 == 2);
      } else if (!automorphisms.empty()) {
        CountAutomorphisms(best_steps, automorphisms.first(count));
      }
    }
    return count;
  }

 private:
  static constexpr size_t kMaxSubjects = 16;
  static constexpr size_t kEnoughPaths = 256;
  static constexpr size_t kMaxChoices = 6;

  void Begin(const Grid& grid, Subject& subject) {
    FindTwins(subject);
    subject.repeats = RepeatsAcross(&subject.lines[0]) || RepeatsAcross(&subject.lines[9]);
    subject.labelled = 0;
    subject.best_key = kNoKey;
    std::array<Opening, 18> openings;
    uint16_t best = kAllCells;
    for (int line = 0; line < 18; ++line) {
      openings[line] = kOpenings[EqualCells(ToLine(subject.lines[line]), Line{}) ^ kAllCells];
      best = std::min(best, openings[line].pattern);
    }
    const bool solved = best == kAllCells && !HasClash(grid);
    subject.ties = solved ? 0 : kAllTies;
    subject.sort = &kTieTable.entries[subject.ties];
    if (solved) {
      ForEachSolvedOpening(subject.lines, [&](unsigned line, Line columns) {
        AddPath(subject, line / 9 * 9, line % 9, columns);
      });
      return;
    }
    // A path's order of the stacks is fixed from the start.
    for (int first_line = 0; first_line < 18; first_line += 9) {
      uint64_t starts = 0;
      for (int row = 0; row < 9; ++row) {
        const Opening& opening = openings[first_line + row];
        starts |= uint64_t{opening.stack_orders} * (opening.pattern == best ? 1 : 0) << 6 * row;
      }
      if (subject.repeats) starts = (uint64_t{1} << 6 * 9) - 1;
      for (; starts != 0; starts &= starts - 1) {
        const unsigned start = std::countr_zero(starts);
        AddPath(subject, first_line, start / 6, LoadCells(kLineOrders[start % 6 * 216].data()));
      }
    }
  }

  HWY_INLINE void AddPath(Subject& subject, unsigned first_line, unsigned row, Line columns) {
    const size_t index = path_count_++;
    Path& path = paths_.WithRoomFor(path_count_)[index];
    path.columns = columns;
    path.labels = kNoLabels;
    path.subject = &subject;
    path.first_line = first_line;
    path.unused = kAllCells;
    path.choices = 1U << row;
  }

  // Makes a step of every row that a path may take, and finds each subject's best key. Returns
  // the number of steps.
  template <bool kMayRepeat>
  size_t TryRows() {
    const std::span<const Path> paths(paths_.data(), path_count_);
    Step* steps = steps_.WithRoomFor(paths.size() * kMaxChoices);
    size_t count = 0;
    for (uint32_t index = 0; index < paths.size(); ++index) {
      const Path& path = paths[index];
      Subject& subject = *path.subject;
      const Line columns = path.columns;
      const Line labels = path.labels;
      const Line left = ToLine(subject.sort->left_partners);
      const Line right = ToLine(subject.sort->right_partners);
      const LineBytes* lines = &subject.lines[path.first_line];
      const uint16_t* twins = &subject.twins[path.first_line];
      uint64_t best_key = subject.best_key;
      for (unsigned rows = path.choices; rows != 0; rows &= rows - 1) {
        const uint32_t row = std::countr_zero(rows);
        if (HWY_UNLIKELY((twins[row] & path.unused) != 0)) continue;
        Line cells = Shuffle(labels, Shuffle(ToLine(lines[row]), columns)) | columns;
        cells = Exchange(Exchange(Exchange(cells, left, 1), right, 2), left, 1);
        if (kMayRepeat && subject.repeats) {
          count = TryLabellings({cells, kNoKey, index, row}, count, best_key);
        } else {
          const uint64_t key = KeyOf(cells);
          best_key = std::min(best_key, key);
          steps[count++] = {cells, key, index, row};
        }
      }
      subject.best_key = best_key;
    }
    return count;
  }

  // A row that may repeat a digit is ranked by its real labels, in each order of its tied and
  // unlabelled digits. Appends the steps that are no worse than `best_key`. This may move the
  // steps, which is safe since such a subject is the last of its group.
  size_t TryLabellings(const Step& sorted, size_t count, uint64_t& best_key) {
    const Path& path = paths_.data()[sorted.path];
    const Subject& subject = *path.subject;
    const Line ranks = sorted.cells & kLabelBits;
    const Ties tied = StillTied(ranks, subject.ties) & EqualCells(ranks, Splat(kUnlabelled));
    for (const LineBytes& order : kTieTable.OrdersOf(kTieTable.entries[tied])) {
      const Line columns = Shuffle(sorted.cells, ToLine(order)) & kColumnBits;
      const Line digits = Shuffle(ToLine(subject.lines[path.first_line + sorted.row]), columns);
      // Columns with the same digit stay tied, so one order of them stands for all.
      const unsigned descents = EqualCells(columns > Shuffle(columns, kNextLane), Splat(0xFF));
      if ((StillTied(digits, tied) & descents) != 0) continue;
      Line labels = path.labels;
      Line next_label = Splat(subject.labelled << 4);
      for (uint8_t lane = 0; lane < 9; ++lane) {
        const Line digit = Shuffle(digits, Splat(lane));
        const Line is_new = Shuffle(labels, digit) == kUnlabelled;
        next_label += is_new & 0x10;
        labels = (is_new & (kLanes == digit)) != 0 ? next_label : labels;
      }
      const Line cells = Shuffle(labels, digits) | columns;
      if (KeyOf(cells) > best_key) continue;
      best_key = KeyOf(cells);
      steps_.WithRoomFor(count + 1)[count] = {cells, best_key, sorted.path, sorted.row};
      ++count;
    }
    return count;
  }

  // Lists the steps that have their subject's best key, and returns how many do.
  size_t KeepBest(size_t count) {
    const Path* paths = paths_.data();
    const Step* steps = steps_.data();
    const Step** best = best_steps_.WithRoomFor(count);
    size_t kept = 0;
    for (const Step& step : std::span(steps, count)) {
      best[kept] = &step;
      kept += step.key == paths[step.path].subject->best_key ? 1 : 0;
    }
    return kept;
  }

  // Turns each best step into a path, or into one for each order of the columns where it forks.
  void Advance(size_t best_steps, bool ends_band) {
    const Path* parents = paths_.data();
    size_t count = 0;
    for (const Step* step : std::span(best_steps_.data(), best_steps)) {
      const Path& parent = parents[step->path];
      Subject& subject = *parent.subject;
      const unsigned unused = parent.unused & ~(1U << step->row);
      const unsigned choices = unused & (ends_band ? kAllCells : 7U << step->row / 3 * 3);
      const Line line = ToLine(subject.lines[parent.first_line + step->row]);
      const std::span<const LineBytes> orders = kTieTable.OrdersOf(*subject.forks);
      Path* paths = next_paths_.WithRoomFor(count + orders.size());
      for (const LineBytes& order : orders) {
        const Line columns = Shuffle(step->cells, ToLine(order)) & kColumnBits;
        Path& path = paths[count++];
        path.columns = columns;
        path.labels = WithNewLabels(parent.labels, Shuffle(line, columns), subject);
        path.subject = &subject;
        path.first_line = parent.first_line;
        path.unused = unused;
        path.choices = choices;
      }
    }
    std::swap(paths_, next_paths_);
    path_count_ = count;
  }

  void CountAutomorphisms(size_t best_steps, std::span<uint32_t> counts) {
    std::fill(counts.begin(), counts.end(), 0);
    for (const Step* step : std::span(best_steps_.data(), best_steps)) {
      const Subject* subject = paths_.data()[step->path].subject;
      counts[subject - subjects_.data()] += subject->forks->order_count * subject->twin_orders;
    }
  }

  std::array<Subject, kMaxSubjects> subjects_;
  Buffer<Path> paths_;
  Buffer<Path> next_paths_;
  Buffer<Step> steps_;
  Buffer<const Step*> best_steps_;
  size_t path_count_ = 0;
};

void MinlexAll(std::span<const Grid> grids, std::span<Grid> forms,
               std::span<uint32_t> automorphisms) {
  Search search;
  for (size_t done = 0; done < grids.size();) {
    done += search.Run(grids.subspan(done), forms.subspan(done),
                       automorphisms.empty() ? automorphisms : automorphisms.subspan(done));
  }
}

}  // namespace ninefold::symmetry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninefold::symmetry {

void Minlex(std::span<const Grid> grids, std::span<Grid> forms, std::span<uint32_t> automorphisms,
            simd::Target target) {
  NINEFOLD_FOR_TARGET(target, MinlexAll)(grids, forms, automorphisms);
}

}  // namespace ninefold::symmetry
#endif

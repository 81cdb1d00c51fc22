#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>

#include "cli/session.h"
#include "pipeline/parallel.h"
#include "print/booklet.h"
#include "rate/rater.h"
#include "solve/solver.h"

namespace ninefold::cli {
namespace {

constexpr size_t kMostPrinted = 100'000;

enum class PrintFormat : uint8_t { kPdf, kSvg };
constexpr std::array<std::string_view, 2> kPrintFormatNames = {"pdf", "svg"};

struct PrintOptions {
  print::Booklet style;
  std::string output;
  std::optional<PrintFormat> format;
  uint64_t start = 1;
  bool no_solutions = false;
  bool no_ratings = false;
};

std::string RatingCaption(rate::Tenths er) {
  std::string level(Name(rate::LevelOf(er)));
  level[0] = absl::ascii_toupper(level[0]);
  return absl::StrCat(level, " · ER ", rate::FormatRating(er));
}

// The rating that came with a puzzle, if the input has a usable one.
std::optional<rate::Tenths> GivenRating(const pipeline::Collection& input, size_t puzzle) {
  const std::optional<int> column = input.schema.Find("er");
  double er = 0;
  if (!column || !absl::SimpleAtod(input.texts[*column][puzzle], &er)) return std::nullopt;
  if (!(er >= 1 && er * 10 <= rate::kBeyondScale)) return std::nullopt;
  return std::lround(er * 10);
}

// Rating an extreme puzzle exactly can take minutes, so it is only found to be extreme.
std::string CaptionOf(const Grid& puzzle, const Grid& solution, rate::Rater& rater) {
  const rate::Tenths extreme = Info(rate::Level::kExtreme).lowest;
  rate::Rating rating;
  rater.RateUnique({&puzzle, 1}, {&solution, 1}, extreme - 1, {&rating, 1});
  return rating.status == Status::kUnique ? RatingCaption(rating.er) : RatingCaption(extreme) + "+";
}

absl::StatusOr<std::vector<print::Entry>> MakeEntries(const PrintOptions& options,
                                                      Session& session) {
  NINEFOLD_ASSIGN_OR_RETURN(input, session.Collect(kMostPrinted + 1));
  const size_t count = input.puzzles.size();
  if (count == 0) return absl::InvalidArgumentError("there is no puzzle to print");
  if (count > kMostPrinted) {
    return absl::InvalidArgumentError("a booklet holds at most " + Grouped(kMostPrinted) +
                                      " puzzles");
  }
  std::vector<solve::Outcome> outcomes(count);
  std::vector<Grid> solutions(count);
  solve::Solver(session.target(), session.stop())
      .Solve(input.puzzles, solve::Goal::kProveUnique, outcomes, solutions);

  std::vector<print::Entry> entries(count);
  const auto fill = [&](size_t i, rate::Rater& rater) {
    print::Entry& entry = entries[i] = {.number = options.start + i, .puzzle = input.puzzles[i]};
    if (outcomes[i].status != Status::kUnique) {
      entry.caption = outcomes[i].status == Status::kMultiple ? "Several solutions" : "No solution";
      return;
    }
    if (!options.no_solutions) entry.solution = solutions[i];
    if (options.no_ratings) return;
    const std::optional<rate::Tenths> er = GivenRating(input, i);
    entry.caption = er ? RatingCaption(*er) : CaptionOf(entry.puzzle, solutions[i], rater);
  };
  const auto make_work = [&](const std::stop_token& stop) -> pipeline::RangeWork {
    return [&, rater = rate::Rater(session.target(), stop)](size_t begin, size_t end) mutable {
      for (size_t i = begin; i < end; ++i) fill(i, rater);
    };
  };
  if (!pipeline::ParallelFor(count, session.threads(), session.stop(), make_work)) {
    return absl::CancelledError("interrupted");
  }

  const auto flawed = [](const solve::Outcome& outcome) {
    return outcome.status != Status::kUnique;
  };
  if (const auto first = std::ranges::find_if(outcomes, flawed); first != outcomes.end()) {
    session.Shortfall(
        absl::StrCat(std::ranges::count_if(outcomes, flawed),
                     " puzzle(s) do not have one solution and are marked so; the first "
                     "is number ",
                     options.start + (first - outcomes.begin())));
  }
  return entries;
}

// NAME.svg becomes NAME-001.svg and so on, and any other path is a folder for page-001.svg.
absl::Status WriteSvgPages(const print::Booklet& booklet, const std::string& output,
                           Session& session) {
  const bool piped = output.empty() || output == "-";
  const bool named = absl::EndsWithIgnoreCase(output, ".svg");
  const int pages = print::CountPages(booklet);
  if (piped && pages > 1) {
    return absl::InvalidArgumentError("each SVG page is a file: give -o NAME.svg or -o FOLDER");
  }
  if (std::error_code error; !piped && !named) {
    std::filesystem::create_directories(output, error);
    if (error) return absl::InvalidArgumentError(absl::StrCat(output, ": ", error.message()));
  }
  const std::string stem = named ? output.substr(0, output.size() - 4) : output + "/page";
  const int width = std::max<int>(3, absl::StrCat(pages).size());
  const bool as_given = pages == 1 && (piped || named);
  const auto path_of = [&](int page) { return absl::StrFormat("%s-%0*d.svg", stem, width, page); };
  if (std::error_code error; !as_given && std::filesystem::exists(path_of(pages + 1), error)) {
    return absl::InvalidArgumentError(
        path_of(pages + 1) +
        " is left from a longer booklet; remove its pages or choose another -o");
  }
  const auto write = [&](int page, std::string_view svg) {
    return session.WriteFile(as_given ? output : path_of(page), svg);
  };
  return print::WriteSvg(booklet, write, session.stop());
}

absl::Status RunPrint(const PrintOptions& options, Session& session) {
  const bool svg = options.format ? options.format == PrintFormat::kSvg
                                  : absl::EndsWithIgnoreCase(options.output, ".svg");
  if (options.output.empty() && isatty(STDOUT_FILENO) != 0) {
    return absl::InvalidArgumentError("name a file with -o, such as -o booklet.pdf");
  }
  NINEFOLD_RETURN_IF_ERROR(session.CheckOutput(options.output));
  NINEFOLD_RETURN_IF_ERROR(print::CheckStyle(options.style));
  NINEFOLD_ASSIGN_OR_RETURN(entries, MakeEntries(options, session));
  print::Booklet booklet = options.style;
  booklet.entries = std::move(entries);

  if (svg) {
    NINEFOLD_RETURN_IF_ERROR(WriteSvgPages(booklet, options.output, session));
  } else {
    NINEFOLD_ASSIGN_OR_RETURN(pdf, print::ToPdf(booklet, session.stop()));
    NINEFOLD_RETURN_IF_ERROR(session.WriteFile(options.output, pdf));
  }
  const int pages = print::CountPages(booklet);
  session.Figure("pages", pages);
  session.Say("pages: " + Grouped(pages));
  return absl::OkStatus();
}

}  // namespace

Command PrintCommand() {
  auto options = std::make_shared<PrintOptions>();
  print::Booklet& style = options->style;
  Option paper =
      Choice("--paper", "The size of the pages (default: a4)", print::kPaperNames, &style.paper);
  // People write A4 and Letter.
  paper.set = [set = paper.set](std::string_view name) {
    return set(absl::AsciiStrToLower(std::string(name)));
  };
  return {
      .summary = "Print puzzles as a PDF booklet or SVG pages",
      .details =
          "Each puzzle gets a number, its level and its rating. The solutions follow at the back.",
      .examples = {{"ninefold print puzzles.txt -o booklet.pdf", "Four to an A4 page"},
                   {"ninefold generate -n 60 --level hard | ninefold print --per-page 6 --paper "
                    "letter --title 'Hard Sudoku' -o hard.pdf",
                    "A new booklet"},
                   {"ninefold print puzzles.txt -o page.svg", "page-001.svg, page-002.svg, ..."}},
      .uses = kInput | kThreads | kSummary,
      .options =
          {
              Text("-o,--output", "FILE", "The PDF file; or NAME.svg or a folder for SVG pages",
                   &options->output),
              Choice("--format", "The kind of output (default: svg for -o NAME.svg, else pdf)",
                     kPrintFormatNames, &options->format),
              paper,
              Integer("--per-page", "Puzzles on a page: 1, 2, 4 or 6 (default: 4)", &style.per_page,
                      1, 6),
              Text("--title", "TEXT", "The heading of every page (default: Sudoku)", &style.title),
              Text("--font", "NAME", "An installed font family (default: DejaVu Sans)",
                   &style.font),
              Integer("--start", "The number of the first puzzle (default: 1)", &options->start, 0,
                      999'999),
              Flag("--no-solutions", "Leave out the solution pages", &options->no_solutions),
              Flag("--no-ratings", "Leave out levels and ratings", &options->no_ratings),
          },
      .run = [options](Session& session) { return RunPrint(*options, session); },
  };
}

}  // namespace ninefold::cli

/* Ninefold's C API, for C99 and later. See docs/library.md.
 *
 * Every call works on an array of `count` grids, gives the same results as the command of the same
 * name, and may be made from any number of threads at once. There is nothing to set up or free.
 *
 * - Outputs are arrays of `count` entries. One that is called optional may be NULL, and the work
 *   for it is skipped. A grid output may be the input itself.
 * - `options` may be NULL, and a member that is 0 or NULL has its default. By default `threads` is
 *   all the cores that the process may use; it never changes a result.
 * - A call returns NINEFOLD_OK, or another code with the cause in `error`, which may be NULL. An
 *   unsolvable puzzle is a result, not an error.
 */
#ifndef NINEFOLD_NINEFOLD_H
#define NINEFOLD_NINEFOLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(modernize-use-using) */

/* Such as "0.1.0". */
const char* ninefold_version(void);

/* 81 cells, row by row: a digit from 1 to 9, or 0 for a blank. There is no padding. */
typedef struct ninefold_grid {
  uint8_t cells[81];
} ninefold_grid;

/* Reads the start of a string: 81 characters, 1 to 9 for a clue and '.' or '0' for a blank, and
 * then its end or white space. Returns false if it holds anything else. */
bool ninefold_parse(const char* text, ninefold_grid* grid);
/* Writes 81 characters, with '.' for a blank, and a NUL. Returns `text`. */
char* ninefold_to_text(const ninefold_grid* grid, char text[82]);

typedef enum ninefold_code {
  NINEFOLD_OK = 0,
  NINEFOLD_INVALID_ARGUMENT = 1, /* a cell above 9, a missing array or an impossible option */
  NINEFOLD_INCOMPLETE = 2,       /* ninefold_generate found fewer puzzles than were asked for */
  NINEFOLD_OUT_OF_MEMORY = 3,
  NINEFOLD_SYSTEM_ERROR = 4 /* another resource, such as a thread, was refused */
} ninefold_code;

typedef struct ninefold_error {
  char message[1024]; /* empty after NINEFOLD_OK */
} ninefold_error;

typedef uint8_t ninefold_status;
enum {
  NINEFOLD_UNIQUE = 0,
  NINEFOLD_MULTIPLE = 1,
  NINEFOLD_UNSOLVABLE = 2, /* clashing clues included */
  NINEFOLD_SOLVED = 3,     /* a solution was found and uniqueness was not tested */
  NINEFOLD_TOO_HARD = 5    /* unique, but rated above max_er */
};

/* Such as "unique". Like every string that the library returns, it is never to be freed. */
const char* ninefold_status_name(ninefold_status status);

typedef struct ninefold_solve_options {
  int threads;
  bool first; /* stop at one solution, which gives NINEFOLD_SOLVED */
} ninefold_solve_options;

typedef struct ninefold_solve_result {
  ninefold_status status;
  uint8_t clues;
  uint8_t depth;    /* the deepest stack reached */
  uint32_t guesses; /* branching decisions */
} ninefold_solve_result;

/* Both outputs are optional. An unsolvable puzzle's solution is all blanks. */
ninefold_code ninefold_solve(const ninefold_grid* puzzles, size_t count, ninefold_grid* solutions,
                             ninefold_solve_result* results, const ninefold_solve_options* options,
                             ninefold_error* error);

typedef struct ninefold_count_options {
  int threads;
  uint64_t limit; /* 1,000,000 by default, and at most 2^63 - 1 */
} ninefold_count_options;

typedef struct ninefold_count_result {
  uint64_t solutions;
  bool capped; /* there are more than the limit */
} ninefold_count_result;

ninefold_code ninefold_count(const ninefold_grid* puzzles, size_t count,
                             ninefold_count_result* results, const ninefold_count_options* options,
                             ninefold_error* error);

typedef struct ninefold_rate_options {
  int threads;
  double max_er; /* give a puzzle up as NINEFOLD_TOO_HARD once it is known to be rated above this */
} ninefold_rate_options;

/* On the Sudoku Explainer scale. Unless the puzzle is unique, numbers are NaN and names empty. */
typedef struct ninefold_rating {
  ninefold_status status;
  double er;           /* the hardest step */
  double ep;           /* the hardest step up to the first placement */
  double ed;           /* the first step */
  const char* level;   /* such as "hard" */
  const char* hardest; /* such as "x_wing" */
} ninefold_rating;

ninefold_code ninefold_rate(const ninefold_grid* puzzles, size_t count, ninefold_rating* ratings,
                            const ninefold_rate_options* options, ninefold_error* error);

/* The options of `ninefold generate`, as they are typed there. */
typedef struct ninefold_generate_options {
  int threads;
  uint64_t seed;        /* 0 is a seed like any other */
  const char* level;    /* "hard" */
  const char* er;       /* "8.5..9.0", "7..", "..3.2" or "4.2" */
  const char* clues;    /* "26..28", likewise */
  const char* symmetry; /* "rotate180" */
  const char* pattern;  /* 81 cells: x for a clue and . for a blank */
  const char* solution; /* 81 cells, full or partial */
  const char* require;  /* techniques, separated by commas */
  const char* forbid;
  bool minimal;   /* even with a pattern or a high clue count */
  double timeout; /* in seconds; by default a hopeless search gives up by itself */
} ninefold_generate_options;

/* Makes `count` puzzles. `solutions`, `ratings` and `made` are optional. `made` is how many were
 * found: with NINEFOLD_INCOMPLETE, that many entries are good. */
ninefold_code ninefold_generate(ninefold_grid* puzzles, size_t count, ninefold_grid* solutions,
                                ninefold_rating* ratings, size_t* made,
                                const ninefold_generate_options* options, ninefold_error* error);

typedef struct ninefold_minimize_options {
  int threads;
  uint64_t seed;        /* with a puzzle's index, decides the order of removal */
  const char* symmetry; /* remove clues only in such groups */
} ninefold_minimize_options;

typedef struct ninefold_minimize_result {
  ninefold_status status;
  bool was_minimal; /* false unless the puzzle is unique */
} ninefold_minimize_result;

/* Both outputs are optional; testing for minimality alone is much quicker. A puzzle that is not
 * unique is left as it is. */
ninefold_code ninefold_minimize(const ninefold_grid* puzzles, size_t count, ninefold_grid* minimal,
                                ninefold_minimize_result* results,
                                const ninefold_minimize_options* options, ninefold_error* error);

typedef struct ninefold_canon_options {
  int threads;
} ninefold_canon_options;

/* The minlex form of each grid and, optionally, its number of automorphisms. */
ninefold_code ninefold_canon(const ninefold_grid* grids, size_t count, ninefold_grid* forms,
                             uint32_t* automorphisms, const ninefold_canon_options* options,
                             ninefold_error* error);

/* NOLINTEND(modernize-use-using) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif /* NINEFOLD_NINEFOLD_H */

// Completes a sudoku for the best weighted score, and proves it.
//
// The caller owns all memory. Calls share no state, so different searches may run on different
// threads or in interrupts. A call that returns an error has changed nothing. Null and misaligned
// pointers are errors; any other pointer must be valid for its type, and what a pointer to const
// leads to must be initialised. Weights that are only zeroed are `SUDOKU_ERROR_NOT_STARTED`.
//
// A grid is 81 cells in reading order. A puzzle is `clues`, with 0 for a blank, or `marks`, with a
// bit for each digit that a cell allows. A `budget` is in nodes. Only `sudoku_run` and
// `sudoku_next_solution` go on from `SUDOKU_PAUSED`; the other calls begin again.

#ifndef TARGET_SUDOKU_H
#define TARGET_SUDOKU_H

// Written by `capi/check --renew` from capi/src. Do not edit.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Define SUDOKU_SMALL, SUDOKU_COMPACT or SUDOKU_FULL if the library was built with that feature.
#if defined(SUDOKU_SMALL) || defined(SUDOKU_COMPACT) || defined(SUDOKU_FULL)
#elif UINTPTR_MAX <= UINT16_MAX
#define SUDOKU_SMALL
#elif UINTPTR_MAX > UINT32_MAX || defined(__linux__) || defined(__APPLE__) || defined(_WIN32) || \
    defined(__wasm32__)
#define SUDOKU_FULL
#else
#define SUDOKU_COMPACT
#endif

// A budget that never runs out.
#define SUDOKU_UNLIMITED 18446744073709551615ull

#if defined(SUDOKU_SMALL)
// Bytes in a `SudokuSearch`.
#define SUDOKU_SEARCH_SIZE 704
#endif

#if defined(SUDOKU_COMPACT)
// Bytes in a `SudokuSearch`.
#define SUDOKU_SEARCH_SIZE 4448
#endif

#if defined(SUDOKU_FULL)
// Bytes in a `SudokuSearch`.
#define SUDOKU_SEARCH_SIZE 65536
#endif

// An alignment that is enough for every type here. Variables and `malloc` need no extra care.
#define SUDOKU_ALIGN 8

// Bytes in a `SudokuWeights`.
#define SUDOKU_WEIGHTS_SIZE 1056

// The marks of a blank cell. Bit 0 allows a 1, and so on to bit 8 for a 9.
#define SUDOKU_ANY_DIGIT 511

#if !defined(SUDOKU_SMALL)
// Bytes in a `SudokuValues`.
#define SUDOKU_VALUES_SIZE 3648
#endif

#if !defined(SUDOKU_SMALL)
// No value may be over this, or under its negative.
#define SUDOKU_VALUE_LIMIT 1048576
#endif

// How a call ended. Errors are negative.
enum SudokuStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Done. A best score is proven.
  SUDOKU_OK = 0,
  // Proven to have no completion. Clues that clash end so too.
  SUDOKU_INFEASIBLE = 1,
  // The budget ran out first.
  SUDOKU_PAUSED = 2,
  // A pointer is null.
  SUDOKU_ERROR_NULL = -1,
  // A pointer is not aligned for its type.
  SUDOKU_ERROR_MISALIGNED = -2,
  // A clue is over 9, or a cell's marks are over `SUDOKU_ANY_DIGIT`.
  SUDOKU_ERROR_CELL = -3,
  // The search was not started, or the weights were not initialised.
  SUDOKU_ERROR_NOT_STARTED = -4,
  // The call does not take this kind of table.
  SUDOKU_ERROR_KIND = -5,
  // A value is over `SUDOKU_VALUE_LIMIT`, or under its negative.
  SUDOKU_ERROR_VALUE = -6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SudokuStatus SudokuStatus;
#else
typedef int32_t SudokuStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a submitted grid is.
enum SudokuGrade
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A completion with the best score.
  SUDOKU_OPTIMAL = 0,
  // A completion, but not a best one.
  SUDOKU_SUBOPTIMAL = 1,
  // A valid grid with a digit that the puzzle does not allow.
  SUDOKU_BREAKS_CLUE = 2,
  // Not a valid grid.
  SUDOKU_INVALID = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SudokuGrade SudokuGrade;
#else
typedef int32_t SudokuGrade;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Memory for one search, which may be used again and needs no freeing. Every call but `sudoku_run`
// and `sudoku_next_solution` takes it uninitialised. Do not copy or move it while it holds one.
typedef union {
  uint8_t opaque[SUDOKU_SEARCH_SIZE];
  uint64_t alignment;
} SudokuSearch;

// A prepared table of weights, which any number of searches may share. Do not copy or move it.
typedef union {
  uint8_t opaque[SUDOKU_WEIGHTS_SIZE];
  uint64_t alignment;
} SudokuWeights;

// What a search for the best score has found.
typedef struct {
  // The score of `grid`.
  int32_t score;
  // No completion is better than this. It equals `score` once the grid is proven best, and is
  // zero if there is no completion.
  int32_t bound;
  // Whether there is a grid. If not, `score` and `grid` are zero.
  bool found;
  // The best completion so far.
  uint8_t grid[81];
} SudokuResult;

// Is given the 81 digits of each grid of a listing, which last until it returns, and the caller's
// `context`. It returns whether to go on. It must not use the listing's search.
typedef bool (*SudokuVisitor)(const uint8_t *grid, void *context);

// The judgement of a submitted grid.
typedef struct {
  // What it is.
  SudokuGrade grade;
  // Its score, or zero if it is no completion.
  int32_t score;
  // The best score, or zero if it is no completion.
  int32_t best;
} SudokuVerdict;

#if !defined(SUDOKU_SMALL)
// A prepared table of values, which any number of searches may share. Do not copy or move it.
typedef union {
  uint8_t opaque[SUDOKU_VALUES_SIZE];
  uint64_t alignment;
} SudokuValues;
#endif

#if !defined(SUDOKU_SMALL)
// What `sudoku_repair` makes of a puzzle.
typedef struct {
  // The puzzle without the clues that had to go.
  uint16_t marks[81];
  // How many those are. No fewer would do.
  uint8_t dropped;
  // A completion, which tells what they become.
  uint8_t grid[81];
} SudokuRepair;
#endif

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes `search` hold no search, whether or not it was initialised.
SudokuStatus sudoku_reset(SudokuSearch *search);

#if defined(SUDOKU_SMALL)
// Returns `search`. Only a library in this profile has it: see the end of this file.
SudokuSearch *sudoku_in_small_profile(SudokuSearch *search);
#endif

#if defined(SUDOKU_COMPACT)
// Returns `search`. Only a library in this profile has it: see the end of this file.
SudokuSearch *sudoku_in_compact_profile(SudokuSearch *search);
#endif

#if defined(SUDOKU_FULL)
// Returns `search`. Only a library in this profile has it: see the end of this file.
SudokuSearch *sudoku_in_full_profile(SudokuSearch *search);
#endif

// The target weights, from 6 at the rim to 10 at the centre, to be maximised. They are in flash.
const SudokuWeights *sudoku_target_weights(void);

// Prepares any 81 weights, to be maximised. It takes longer than an easy puzzle: do it once.
SudokuStatus sudoku_weights_init(SudokuWeights *weights, const int16_t table[81]);

// Makes `weights` the table of `source` with the lowest score wanted. They may be the same.
// `source` is the target weights or from `sudoku_weights_init`; any other is `SUDOKU_ERROR_KIND`.
SudokuStatus sudoku_weights_minimizing(SudokuWeights *weights, const SudokuWeights *source);

// Writes clues as marks.
SudokuStatus sudoku_marks_from_clues(uint16_t marks[81], const uint8_t clues[81]);

// Writes the digit of each cell that has just one mark, and 0 for the others.
SudokuStatus sudoku_clues_from_marks(uint8_t clues[81], const uint16_t marks[81]);

// Starts a search for the best score, and abandons whatever `search` was doing. The clues are
// copied, but `weights` must stay in place and unchanged for as long as the search is run.
SudokuStatus sudoku_start(SudokuSearch *search,
                          const uint8_t clues[81],
                          const SudokuWeights *weights);

// `sudoku_start` for pencil marks.
SudokuStatus sudoku_start_marks(SudokuSearch *search,
                                const uint16_t marks[81],
                                const SudokuWeights *weights);

// Runs a started search for at most `budget` nodes; 1 gives the shortest slices. Call it again
// while it returns `SUDOKU_PAUSED`. A finished search repeats its result.
//
// `search` must be initialised: zeroed, as a static is, or used by a call that gave no error.
// Unless the latest such call was this, `sudoku_start`, `sudoku_best` or one of those for marks,
// this is `SUDOKU_ERROR_NOT_STARTED`.
SudokuStatus sudoku_run(SudokuSearch *search, uint64_t budget, SudokuResult *result);

// Starts a search and runs it to its end.
SudokuStatus sudoku_best(SudokuSearch *search,
                         const uint8_t clues[81],
                         const SudokuWeights *weights,
                         SudokuResult *result);

// `sudoku_best` for pencil marks.
SudokuStatus sudoku_best_marks(SudokuSearch *search,
                               const uint16_t marks[81],
                               const SudokuWeights *weights,
                               SudokuResult *result);

// Looks for any completion. It writes `grid`, which may be `clues`, only with `SUDOKU_OK`.
SudokuStatus sudoku_solve(SudokuSearch *search,
                          const uint8_t clues[81],
                          uint64_t budget,
                          uint8_t grid[81]);

// `sudoku_solve` for pencil marks.
SudokuStatus sudoku_solve_marks(SudokuSearch *search,
                                const uint16_t marks[81],
                                uint64_t budget,
                                uint8_t grid[81]);

// Counts completions, but no more than `up_to`. None at all is `SUDOKU_OK` too. With
// `SUDOKU_PAUSED`, `count` is those found so far.
SudokuStatus sudoku_count(SudokuSearch *search,
                          const uint8_t clues[81],
                          uint64_t up_to,
                          uint64_t budget,
                          uint64_t *count);

// `sudoku_count` for pencil marks.
SudokuStatus sudoku_count_marks(SudokuSearch *search,
                                const uint16_t marks[81],
                                uint64_t up_to,
                                uint64_t budget,
                                uint64_t *count);

// Starts a listing of all completions, and abandons whatever `search` was doing.
SudokuStatus sudoku_start_solutions(SudokuSearch *search, const uint16_t marks[81]);

// Goes on with a listing for at most `budget` nodes. `SUDOKU_OK` writes the next completion to
// `grid`, and `SUDOKU_INFEASIBLE` says that none is left. After `SUDOKU_PAUSED`, call it again.
//
// `search` must be initialised, as for `sudoku_run`. Unless its latest call was this or
// `sudoku_start_solutions`, this is `SUDOKU_ERROR_NOT_STARTED`.
SudokuStatus sudoku_next_solution(SudokuSearch *search, uint64_t budget, uint8_t grid[81]);

// Says why a puzzle has no completion. With `SUDOKU_INFEASIBLE`, `culprits` is the puzzle with
// only some cells kept: it has no completion either, but has one if any of them is dropped.
// `SUDOKU_OK` means that the puzzle has a completion. `culprits` may be `marks`.
SudokuStatus sudoku_explain(SudokuSearch *search,
                            const uint16_t marks[81],
                            uint64_t budget,
                            uint16_t culprits[81]);

// Hands each completion that has the best score to `visit`. It is `SUDOKU_OK` after the last, or
// when `visit` stops it.
SudokuStatus sudoku_optima(SudokuSearch *search,
                           const uint16_t marks[81],
                           const SudokuWeights *weights,
                           uint64_t budget,
                           SudokuVisitor visit,
                           void *context);

// Fills `results` with the `count` best completions, the best first. Those beyond the last
// completion are not `found`, and with `SUDOKU_PAUSED` none is. Each `bound` is the best score.
SudokuStatus sudoku_top(SudokuSearch *search,
                        const uint16_t marks[81],
                        const SudokuWeights *weights,
                        uint64_t budget,
                        SudokuResult results[],
                        size_t count);

// Judges `grid` as an answer to the puzzle. It writes `verdict` only with `SUDOKU_OK`.
SudokuStatus sudoku_check(SudokuSearch *search,
                          const uint16_t marks[81],
                          const SudokuWeights *weights,
                          const uint8_t grid[81],
                          uint64_t budget,
                          SudokuVerdict *verdict);

#if !defined(SUDOKU_SMALL)
// Prepares a value for each of the digits 1 to 9 of each cell in turn. A grid's score is the sum
// of the values of its digits, to be maximised.
SudokuStatus sudoku_values_init(SudokuValues *values, const int32_t table[729]);
#endif

#if !defined(SUDOKU_SMALL)
// Makes `values` the table of `source` with the lowest score wanted. They may be the same.
SudokuStatus sudoku_values_minimizing(SudokuValues *values, const SudokuValues *source);
#endif

#if !defined(SUDOKU_SMALL)
// `values`, for any search that takes `weights`.
const SudokuWeights *sudoku_as_weights(const SudokuValues *values);
#endif

#if !defined(SUDOKU_SMALL)
// Drops the fewest clues that leave the puzzle with a completion. A cell with pencil marks counts
// as one clue. It writes `repair` only with `SUDOKU_OK`.
SudokuStatus sudoku_repair(SudokuSearch *search,
                           const uint16_t marks[81],
                           uint64_t budget,
                           SudokuRepair *repair);
#endif

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

// Declares the two functions that return a table which was prepared with the library, from a file
// with this name in `SUDOKU_TABLES`: sudoku_NAME_highest() and sudoku_NAME_lowest().
#ifdef __cplusplus
#define SUDOKU_EXTERN extern "C"
#else
#define SUDOKU_EXTERN extern
#endif
#define SUDOKU_DECLARE_TABLE(name) \
  SUDOKU_EXTERN const SudokuWeights *sudoku_##name##_highest(void), *sudoku_##name##_lowest(void)

// A library in another profile could overrun a `SudokuSearch`, so with one these do not link.
#if defined(SUDOKU_SMALL)
#define SUDOKU_IN_PROFILE sudoku_in_small_profile
#elif defined(SUDOKU_COMPACT)
#define SUDOKU_IN_PROFILE sudoku_in_compact_profile
#else
#define SUDOKU_IN_PROFILE sudoku_in_full_profile
#endif
#define sudoku_reset(search) sudoku_reset(SUDOKU_IN_PROFILE(search))
#define sudoku_start(search, ...) sudoku_start(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_start_marks(search, ...) sudoku_start_marks(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_best(search, ...) sudoku_best(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_best_marks(search, ...) sudoku_best_marks(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_solve(search, ...) sudoku_solve(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_solve_marks(search, ...) sudoku_solve_marks(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_count(search, ...) sudoku_count(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_count_marks(search, ...) sudoku_count_marks(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_start_solutions(search, ...) sudoku_start_solutions(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_explain(search, ...) sudoku_explain(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_optima(search, ...) sudoku_optima(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_top(search, ...) sudoku_top(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_check(search, ...) sudoku_check(SUDOKU_IN_PROFILE(search), __VA_ARGS__)
#define sudoku_repair(search, ...) sudoku_repair(SUDOKU_IN_PROFILE(search), __VA_ARGS__)

#endif

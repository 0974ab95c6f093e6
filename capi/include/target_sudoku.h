// Completes a sudoku for the best weighted score, and proves it.
//
// The caller owns all memory. Calls share no state, so different searches may run on different
// threads or in interrupts. A grid is 81 cells in reading order, with 0 for a blank. A call that
// returns an error has changed nothing. Null and misaligned pointers are errors; any other pointer
// must be valid for its type.

#ifndef TARGET_SUDOKU_H
#define TARGET_SUDOKU_H

// Written by `capi/check --renew` from capi/src. Do not edit.

#include <stdbool.h>
#include <stdint.h>

#if UINTPTR_MAX <= UINT32_MAX
#define SUDOKU_32_BIT
#endif

// A budget that never runs out.
#define SUDOKU_UNLIMITED 18446744073709551615ull

#if (defined(SUDOKU_32_BIT) && !defined(__wasm32__))
// Bytes in a `SudokuSearch` on a microcontroller.
#define SUDOKU_SEARCH_SIZE 5632
#endif

#if (!defined(SUDOKU_32_BIT) || defined(__wasm32__))
// Bytes in a `SudokuSearch` where there may be a vector unit, which trades memory for speed.
#define SUDOKU_SEARCH_SIZE 65536
#endif

// Bytes in a `SudokuWeights`.
#define SUDOKU_WEIGHTS_SIZE 1536

// An alignment that is enough for every type here. Variables and `malloc` need no extra care.
#define SUDOKU_ALIGN 8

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
  // A cell is over 9.
  SUDOKU_ERROR_CELL = -3,
  // The search was not started, or the weights were not initialised.
  SUDOKU_ERROR_NOT_STARTED = -4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SudokuStatus SudokuStatus;
#else
typedef int32_t SudokuStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A prepared table of weights, which any number of searches may share. Do not copy or move it.
typedef union {
  uint8_t opaque[SUDOKU_WEIGHTS_SIZE];
  uint64_t alignment;
} SudokuWeights;

// Memory for one search, which may be used again and needs no setting up or freeing. Do not copy
// or move it while it holds a search.
typedef union {
  uint8_t opaque[SUDOKU_SEARCH_SIZE];
  uint64_t alignment;
} SudokuSearch;

// What a search for the best score has found.
typedef struct {
  // The score of `grid`.
  int32_t score;
  // No completion is better than this. It equals `score` once that is proven, and is zero
  // if there is no completion.
  int32_t bound;
  // Whether there is a grid. If not, `score` and `grid` are zero.
  bool found;
  // The best completion so far.
  uint8_t grid[81];
} SudokuResult;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The target weights, from 6 at the rim to 10 at the centre, to be maximised. They take no RAM.
const SudokuWeights *sudoku_target_weights(void);

// Prepares any 81 weights, to be maximised. It takes longer than an easy puzzle: do it once.
SudokuStatus sudoku_weights_init(SudokuWeights *weights, const int16_t table[81]);

// Makes `weights` the table of `source` with the lowest score wanted. They may be the same.
SudokuStatus sudoku_weights_minimizing(SudokuWeights *weights, const SudokuWeights *source);

// Starts a search for the best score, and abandons whatever `search` was doing. The clues are
// copied, but `weights` must stay in place and unchanged for as long as the search is run.
SudokuStatus sudoku_start(SudokuSearch *search,
                          const uint8_t clues[81],
                          const SudokuWeights *weights);

// Runs a started search for at most `budget` nodes; 1 gives the shortest slices. Call it again
// while it returns `SUDOKU_PAUSED`. A finished search repeats its result.
SudokuStatus sudoku_run(SudokuSearch *search, uint64_t budget, SudokuResult *result);

// Starts a search and runs it to its end.
SudokuStatus sudoku_best(SudokuSearch *search,
                         const uint8_t clues[81],
                         const SudokuWeights *weights,
                         SudokuResult *result);

// Looks for any completion within `budget` nodes, with `search` as scratch memory. It writes
// `grid`, which may be `clues`, only with `SUDOKU_OK`. It cannot be resumed.
SudokuStatus sudoku_solve(SudokuSearch *search,
                          const uint8_t clues[81],
                          uint64_t budget,
                          uint8_t grid[81]);

// Counts completions, but no more than `up_to`, with `search` as scratch memory. None at all is
// `SUDOKU_OK` too. With `SUDOKU_PAUSED`, `count` is those found so far; it cannot be resumed.
// Except on bare metal, an `up_to` over 256 may take 60 KiB of stack.
SudokuStatus sudoku_count(SudokuSearch *search,
                          const uint8_t clues[81],
                          uint64_t up_to,
                          uint64_t budget,
                          uint64_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TARGET_SUDOKU_H */

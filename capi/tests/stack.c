// Prints `CALL BYTES` for the most stack that each call takes, found by painting.

#include "support.h"

#define PAINT 0xc5a33a5c
#if __STDC_HOSTED__
#define DEPTH (512 << 10)
#else
#define DEPTH (20 << 10)
#endif
// Enough for a search to reach each of its stages.
#define NODES 3000

static SudokuSearch search;
static SudokuWeights own;
static SudokuResult results[3];
static SudokuVerdict verdict;
static const SudokuWeights *weights;
static const int16_t table[81] = {[0] = 100, [1] = 10, [80] = -1};
static uint8_t *clues, grid[81];
static uint16_t *marks, culprits[81];
static uint64_t count;

static bool go_on(const uint8_t *digits, void *context) { return digits != context; }

#ifdef SUDOKU_SMALL
#define VALUE_CALLS(X)
#define TABLES 2
#else
static SudokuValues values;
static SudokuRepair repair;
static const int32_t wishes[729] = {[0] = 5, [9] = 5, [1] = 3};
#define VALUE_CALLS(X)                            \
    X(sudoku_values_init, &values, wishes)        \
    X(sudoku_values_minimizing, &values, &values) \
    X(sudoku_repair, &search, marks, NODES, &repair)
#define TABLES 3
#endif

#define CALLS(X)                                                        \
    VALUE_CALLS(X)                                                      \
    X(sudoku_weights_init, &own, table)                                 \
    X(sudoku_weights_minimizing, &own, &own)                            \
    X(sudoku_start, &search, clues, weights)                            \
    X(sudoku_start_marks, &search, marks, weights)                      \
    X(sudoku_run, &search, NODES, results)                              \
    X(sudoku_best, &search, clues, weights, results)                    \
    X(sudoku_best_marks, &search, marks, weights, results)              \
    X(sudoku_check, &search, marks, weights, results->grid, NODES, &verdict) \
    X(sudoku_top, &search, marks, weights, NODES, results, 3)           \
    X(sudoku_optima, &search, marks, weights, NODES, go_on, NULL)       \
    X(sudoku_solve, &search, clues, NODES, grid)                        \
    X(sudoku_solve_marks, &search, marks, NODES, grid)                  \
    X(sudoku_count, &search, clues, UINT64_MAX, NODES, &count)          \
    X(sudoku_count_marks, &search, marks, UINT64_MAX, NODES, &count)    \
    X(sudoku_start_solutions, &search, marks)                           \
    X(sudoku_next_solution, &search, NODES, grid)                       \
    X(sudoku_explain, &search, marks, NODES, culprits)

#define DEFINE(name, ...) static SudokuStatus call_##name(void) { return name(__VA_ARGS__); }
CALLS(DEFINE)

#define LIST(name, ...) {#name, call_##name, 0},
static struct {
    const char *name;
    SudokuStatus (*volatile call)(void);
    size_t most;
} calls[] = {CALLS(LIST)};

// Paints the memory below its own frame, where the caller's next call will have its stack.
__attribute__((noinline)) static volatile uint32_t *paint(void) {
    uintptr_t top = (uintptr_t)__builtin_frame_address(0) - 128;
    for (uintptr_t word = top - DEPTH; word < top; word += 4) *(volatile uint32_t *)word = PAINT;
    return (volatile uint32_t *)(top - DEPTH);
}

__attribute__((noinline)) static size_t peak_stack(SudokuStatus (*call)(void)) {
    volatile uint32_t *word = paint();
    EXPECT(call() >= 0 && *word == PAINT);
    while (*word == PAINT) word++;
    return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)word;
}

static void print(const char *name, size_t bytes) {
    char line[64], *end = line;
    while (*name) *end++ = *name++;
    *end++ = ' ';
    for (size_t unit = 100000; unit; unit /= 10)
        if (bytes >= unit) *end++ = (char)('0' + bytes / unit % 10);
    *end = '\0';
    puts(line);
}

int main(void) {
    static const char *const puzzles[] = {CONTEST, UNIQUE, UNSOLVABLE, EMPTY};
    enum { CALL_COUNT = sizeof calls / sizeof *calls };
    for (int round = 0; round < 4 * TABLES; round++) {
        weights = round < 4 ? sudoku_target_weights() : &own;
#ifndef SUDOKU_SMALL
        if (round >= 8) weights = sudoku_as_weights(&values);
#endif
        marks = parse_marks(puzzles[round % 4]);
        clues = parse(puzzles[round % 4]);
        for (int at = 0; at < CALL_COUNT; at++) {
            size_t bytes = peak_stack(calls[at].call);
            if (bytes > calls[at].most) calls[at].most = bytes;
        }
    }
    for (int at = 0; at < CALL_COUNT; at++) print(calls[at].name, calls[at].most);
    return failures != 0;
}

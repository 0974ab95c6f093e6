// Every call and every error code, on the host and on a Cortex-M0.

#include <stddef.h>

#include "target_sudoku.h"

int puts(const char *text);

#define EXPECT(condition) ((condition) ? (void)0 : (failures++, (void)puts("failed: " #condition)))

// From tests/data/suites/contest.txt and traps.txt.
#define CONTEST "..7..3..2.91.46.5.8...5...41..56......61...8...439.1.6...2...3..........3..6.9471"
#define CONTEST_HIGHEST 2837
#define CONTEST_LOWEST 2831
#define OTHER "3.......5...42..83...5..294......8.1...2...4..83.6...9.3.6...5...5.72.36..6..571."
#define OTHER_HIGHEST 2859
#define UNIQUE ".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6..."
#define UNSOLVABLE ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."

static int failures;
static SudokuSearch searches[2], *const search = searches;
static SudokuWeights own;
static SudokuResult result;
static const SudokuWeights *target;
static const uint8_t empty[81];
static uint8_t grid[81];
static uint64_t count;

// The cells of `text`, valid until the next call.
static uint8_t *parse(const char *text) {
    static uint8_t clues[81];
    for (int cell = 0; cell < 81; cell++)
        clues[cell] = text[cell] == '.' ? 0 : (uint8_t)(text[cell] - '0');
    return clues;
}

static bool completes(const uint8_t digits[81], const uint8_t clues[81]) {
    for (int a = 0; a < 81; a++) {
        if (digits[a] < 1 || digits[a] > 9 || (clues[a] && clues[a] != digits[a])) return false;
        for (int b = 0; b < a; b++) {
            bool same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
            if (digits[a] == digits[b] && (a / 9 == b / 9 || a % 9 == b % 9 || same_box))
                return false;
        }
    }
    return true;
}

static bool best_is(const uint8_t clues[81], const SudokuWeights *weights, int32_t score) {
    return sudoku_best(search, clues, weights, &result) == SUDOKU_OK && result.found &&
           result.score == score && result.bound == score && completes(result.grid, clues);
}

static void best_scores(void) {
    EXPECT(best_is(parse(CONTEST), target, CONTEST_HIGHEST));
    EXPECT(best_is(empty, target, 2906));
    EXPECT(sudoku_weights_minimizing(&own, target) == SUDOKU_OK);
    EXPECT(best_is(parse(CONTEST), &own, CONTEST_LOWEST));
    EXPECT(sudoku_best(search, parse(UNSOLVABLE), target, &result) == SUDOKU_INFEASIBLE);
    EXPECT(!result.found);
    uint8_t *clashing = parse(CONTEST);
    clashing[0] = 7;
    EXPECT(sudoku_best(search, clashing, target, &result) == SUDOKU_INFEASIBLE);
}

static void own_weights(void) {
    static const int16_t table[81] = {[0] = 100, [1] = 10, [80] = -1};
    EXPECT(sudoku_weights_init(&own, table) == SUDOKU_OK);
    EXPECT(best_is(empty, &own, 900 + 80 - 1));
    EXPECT(sudoku_weights_minimizing(&own, &own) == SUDOKU_OK);
    EXPECT(best_is(empty, &own, 100 + 20 - 9));
}

// Two searches take turns, which shows that they share nothing.
static void slices(void) {
    const int32_t highest[2] = {CONTEST_HIGHEST, OTHER_HIGHEST};
    EXPECT(sudoku_start(&searches[0], parse(CONTEST), target) == SUDOKU_OK);
    EXPECT(sudoku_start(&searches[1], parse(OTHER), target) == SUDOKU_OK);
    int turns = 0;
    for (bool paused = true; paused; turns++) {
        paused = false;
        for (int which = 0; which < 2; which++) {
            SudokuStatus status = sudoku_run(&searches[which], 1, &result);
            EXPECT(result.bound >= highest[which] && result.score <= highest[which]);
            EXPECT(!result.found || completes(result.grid, parse(which ? OTHER : CONTEST)));
            EXPECT(status == SUDOKU_PAUSED || (status == SUDOKU_OK && result.score == highest[which]));
            paused |= status == SUDOKU_PAUSED;
        }
    }
    EXPECT(turns > 1);
}

static void solve_and_count(void) {
    uint8_t *in_place = parse(UNIQUE);
    EXPECT(sudoku_solve(search, in_place, SUDOKU_UNLIMITED, grid) == SUDOKU_OK);
    EXPECT(completes(grid, in_place));
    EXPECT(sudoku_solve(search, in_place, SUDOKU_UNLIMITED, in_place) == SUDOKU_OK);
    EXPECT(completes(in_place, grid));
    EXPECT(sudoku_solve(search, parse(UNSOLVABLE), SUDOKU_UNLIMITED, grid) == SUDOKU_INFEASIBLE);
    EXPECT(sudoku_solve(search, empty, 1, grid) == SUDOKU_PAUSED);

    EXPECT(sudoku_count(search, parse(UNIQUE), 9, SUDOKU_UNLIMITED, &count) == SUDOKU_OK);
    EXPECT(count == 1);
    EXPECT(sudoku_count(search, parse(UNSOLVABLE), 9, SUDOKU_UNLIMITED, &count) == SUDOKU_OK);
    EXPECT(count == 0);
    EXPECT(sudoku_count(search, empty, 9, SUDOKU_UNLIMITED, &count) == SUDOKU_OK && count == 9);
    EXPECT(sudoku_count(search, empty, UINT64_MAX, 500, &count) == SUDOKU_PAUSED && count > 9);
}

static void never_started(void) {
    static const uint8_t fillers[] = {0x00, 0xff, 0xa5};
    for (size_t filler = 0; filler < sizeof fillers; filler++) {
        for (size_t at = 0; at < sizeof *search; at++) ((uint8_t *)search)[at] = fillers[filler];
        for (size_t at = 0; at < sizeof own; at++) ((uint8_t *)&own)[at] = fillers[filler];
        EXPECT(sudoku_run(search, 1, &result) == SUDOKU_ERROR_NOT_STARTED);
        EXPECT(sudoku_start(search, empty, &own) == SUDOKU_ERROR_NOT_STARTED);
        EXPECT(sudoku_weights_minimizing(&own, &own) == SUDOKU_ERROR_NOT_STARTED);
        EXPECT(best_is(parse(CONTEST), target, CONTEST_HIGHEST));
    }
    EXPECT(sudoku_solve(search, empty, 1, grid) == SUDOKU_PAUSED);
    EXPECT(sudoku_run(search, 1, &result) == SUDOKU_ERROR_NOT_STARTED);
}

// Hands `bad` to each call in place of each pointer that needs alignment.
static void refuse_pointer(void *bad, SudokuStatus error) {
    static const int16_t table[81];
    EXPECT(sudoku_weights_init(bad, table) == error);
    EXPECT(sudoku_weights_init(&own, bad) == error);
    EXPECT(sudoku_weights_minimizing(bad, target) == error);
    EXPECT(sudoku_weights_minimizing(&own, bad) == error);
    EXPECT(sudoku_start(bad, empty, target) == error);
    EXPECT(sudoku_start(search, empty, bad) == error);
    EXPECT(sudoku_run(bad, 1, &result) == error);
    EXPECT(sudoku_run(search, 1, bad) == error);
    EXPECT(sudoku_best(bad, empty, target, &result) == error);
    EXPECT(sudoku_best(search, empty, bad, &result) == error);
    EXPECT(sudoku_best(search, empty, target, bad) == error);
    EXPECT(sudoku_solve(bad, empty, 1, grid) == error);
    EXPECT(sudoku_count(bad, empty, 1, 1, &count) == error);
    EXPECT(sudoku_count(search, empty, 1, 1, bad) == error);
}

static void refuse_clues(const uint8_t *clues, SudokuStatus error) {
    EXPECT(sudoku_start(search, clues, target) == error);
    EXPECT(sudoku_best(search, clues, target, &result) == error);
    EXPECT(sudoku_solve(search, clues, 1, grid) == error);
    EXPECT(sudoku_count(search, clues, 1, 1, &count) == error);
}

static void errors_change_nothing(void) {
    static const uint8_t over_nine[81] = {[80] = 10};
    EXPECT(sudoku_start(search, parse(CONTEST), target) == SUDOKU_OK);
    refuse_pointer(NULL, SUDOKU_ERROR_NULL);
    refuse_pointer((char *)&searches[1] + 1, SUDOKU_ERROR_MISALIGNED);
    refuse_clues(NULL, SUDOKU_ERROR_NULL);
    refuse_clues(over_nine, SUDOKU_ERROR_CELL);
    EXPECT(sudoku_solve(search, empty, 1, NULL) == SUDOKU_ERROR_NULL);
    EXPECT(sudoku_run(search, SUDOKU_UNLIMITED, &result) == SUDOKU_OK);
    EXPECT(result.score == CONTEST_HIGHEST);
}

// The header's alignment is enough at every offset within the widest vector.
static void least_alignment(void) {
    for (size_t offset = 0; offset < 64; offset += SUDOKU_ALIGN) {
        SudokuSearch *shifted = (void *)((char *)searches + offset);
        EXPECT(sudoku_best(shifted, parse(CONTEST), target, &result) == SUDOKU_OK);
        EXPECT(result.score == CONTEST_HIGHEST);
    }
}

int main(void) {
    target = sudoku_target_weights();
    best_scores();
    own_weights();
    slices();
    solve_and_count();
    never_started();
    errors_change_nothing();
    least_alignment();
    return failures != 0;
}

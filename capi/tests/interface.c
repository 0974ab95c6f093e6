// Every call and every error code, on the host and on a Cortex-M0.

#include "support.h"

static SudokuSearch searches[2], *const search = searches;
static SudokuWeights own;
static SudokuResult result;
static const SudokuWeights *target;
static const uint8_t empty[81];
static uint8_t grid[81];
static uint16_t culprits[81];
static uint64_t count;
static SudokuVerdict verdict;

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

static void pencil_marks(void) {
    uint16_t *marks = parse_marks(CONTEST);
    EXPECT(marks[0] == SUDOKU_ANY_DIGIT && marks[2] == 1 << 6);
    EXPECT(sudoku_best_marks(search, marks, target, &result) == SUDOKU_OK);
    EXPECT(result.score == CONTEST_HIGHEST);

    // The centre is 1 or 2.
    for (int cell = 0; cell < 81; cell++) marks[cell] = cell == 40 ? 3 : SUDOKU_ANY_DIGIT;
    EXPECT(sudoku_clues_from_marks(grid, marks) == SUDOKU_OK && grid[40] == 0);
    static const int16_t centre[81] = {[40] = 1};
    EXPECT(sudoku_weights_init(&own, centre) == SUDOKU_OK);
    EXPECT(sudoku_start_marks(search, marks, &own) == SUDOKU_OK);
    EXPECT(sudoku_run(search, SUDOKU_UNLIMITED, &result) == SUDOKU_OK && result.score == 2);
    marks[40] = 1 << 4 | 1 << 7;
    EXPECT(sudoku_solve_marks(search, marks, SUDOKU_UNLIMITED, grid) == SUDOKU_OK);
    EXPECT(completes(grid, empty) && (grid[40] == 5 || grid[40] == 8));
    marks[40] = 0;
    EXPECT(sudoku_count_marks(search, marks, 9, SUDOKU_UNLIMITED, &count) == SUDOKU_OK && count == 0);
}

typedef struct {
    int seen, most;
    int32_t highest;
} Tally;

static int32_t target_score(const uint8_t digits[81]) {
    static const int from_rim[9] = {0, 1, 2, 3, 4, 3, 2, 1, 0};
    int32_t score = 0;
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++)
            score += *digits++ * (6 + (from_rim[row] < from_rim[column] ? from_rim[row] : from_rim[column]));
    return score;
}

static bool tally_other(const uint8_t *digits, void *context) {
    Tally *tally = context;
    EXPECT(completes(digits, parse(OTHER)));
    tally->highest += target_score(digits) == OTHER_HIGHEST;
    return ++tally->seen != tally->most;
}

static void listing(void) {
    Tally all = {0, 0, 0}, first = {0, 1, 0}, optima = {0, 0, 0};
    const uint16_t *marks = parse_marks(OTHER);
    SudokuStatus status;
    int pauses = 0;
    EXPECT(sudoku_count_marks(search, marks, UINT64_MAX, SUDOKU_UNLIMITED, &count) == SUDOKU_OK);
    EXPECT(sudoku_next_solution(search, 1, grid) == SUDOKU_ERROR_NOT_STARTED);
    EXPECT(sudoku_start_solutions(search, marks) == SUDOKU_OK);
    EXPECT(sudoku_run(search, 1, &result) == SUDOKU_ERROR_NOT_STARTED);
    while ((status = sudoku_next_solution(search, 1, grid)) == SUDOKU_OK || status == SUDOKU_PAUSED) {
        if (status == SUDOKU_OK) tally_other(grid, &all);
        pauses += status == SUDOKU_PAUSED;
    }
    EXPECT(status == SUDOKU_INFEASIBLE && pauses > 0 && all.seen > 3 && (uint64_t)all.seen == count);

    EXPECT(sudoku_optima(search, marks, target, SUDOKU_UNLIMITED, tally_other, &optima) == SUDOKU_OK);
    EXPECT(optima.seen == all.highest && optima.highest == all.highest);
    static const int16_t all_tie[81];
    EXPECT(sudoku_weights_init(&own, all_tie) == SUDOKU_OK);
    EXPECT(sudoku_optima(search, marks, &own, SUDOKU_UNLIMITED, tally_other, &first) == SUDOKU_OK);
    EXPECT(sudoku_optima(search, marks, target, 1, tally_other, &first) == SUDOKU_PAUSED);
    marks = parse_marks(UNSOLVABLE);
    EXPECT(sudoku_optima(search, marks, target, SUDOKU_UNLIMITED, tally_other, &first) == SUDOKU_INFEASIBLE);
    EXPECT(first.seen == 1);
}

static void top_and_check(void) {
    static SudokuResult top[3];
    const uint16_t *marks = parse_marks(UNIQUE);
    EXPECT(sudoku_top(search, marks, target, SUDOKU_UNLIMITED, top, 3) == SUDOKU_OK);
    EXPECT(top[0].found && !top[1].found && !top[2].found);
    marks = parse_marks(OTHER);
    EXPECT(sudoku_check(search, marks, target, top[0].grid, SUDOKU_UNLIMITED, &verdict) == SUDOKU_OK);
    EXPECT(verdict.grade == SUDOKU_BREAKS_CLUE);
    EXPECT(sudoku_check(search, marks, target, empty, SUDOKU_UNLIMITED, &verdict) == SUDOKU_OK);
    EXPECT(verdict.grade == SUDOKU_INVALID);

    EXPECT(sudoku_top(search, marks, target, SUDOKU_UNLIMITED, top, 3) == SUDOKU_OK);
    EXPECT(top[0].score == OTHER_HIGHEST && top[1].score >= top[2].score && top[2].score < OTHER_HIGHEST);
    for (int rank = 0; rank < 3; rank++) {
        const SudokuResult *entry = &top[rank];
        EXPECT(completes(entry->grid, parse(OTHER)) && entry->score == target_score(entry->grid));
        EXPECT(sudoku_check(search, marks, target, entry->grid, SUDOKU_UNLIMITED, &verdict) == SUDOKU_OK);
        EXPECT(verdict.grade == (entry->score == OTHER_HIGHEST ? SUDOKU_OPTIMAL : SUDOKU_SUBOPTIMAL));
        EXPECT(verdict.score == entry->score && verdict.best == OTHER_HIGHEST && entry->bound == OTHER_HIGHEST);
    }
    EXPECT(sudoku_run(search, 1, &result) == SUDOKU_ERROR_NOT_STARTED);
    EXPECT(sudoku_check(search, marks, target, top[0].grid, 1, &verdict) == SUDOKU_PAUSED);
    EXPECT(sudoku_top(search, marks, target, 1, top, 3) == SUDOKU_PAUSED && !top[0].found);
    EXPECT(sudoku_top(search, parse_marks(UNSOLVABLE), target, SUDOKU_UNLIMITED, top, 3) == SUDOKU_INFEASIBLE);
}

static void explaining(void) {
    uint16_t *marks = parse_marks(CONTEST);
    EXPECT(sudoku_explain(search, marks, SUDOKU_UNLIMITED, culprits) == SUDOKU_OK);
    EXPECT(sudoku_explain(search, marks, 0, culprits) == SUDOKU_PAUSED);
    marks[0] = marks[2];
    EXPECT(sudoku_explain(search, marks, SUDOKU_UNLIMITED, marks) == SUDOKU_INFEASIBLE);
    EXPECT(sudoku_clues_from_marks(grid, marks) == SUDOKU_OK);
    for (int cell = 0; cell < 81; cell++) EXPECT(grid[cell] == (cell == 0 || cell == 2 ? 7 : 0));
}

// From tests/tables, which capi/check has the library prepare.
SUDOKU_DECLARE_TABLE(corners);

static void compiled_table(void) {
    EXPECT(best_is(empty, sudoku_corners_highest(), 900 + 80 - 1));
    EXPECT(best_is(empty, sudoku_corners_lowest(), 100 + 20 - 9));
    EXPECT(sudoku_weights_minimizing(&own, sudoku_corners_highest()) == SUDOKU_ERROR_KIND);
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
    EXPECT(sudoku_start(search, empty, target) == SUDOKU_OK && sudoku_reset(search) == SUDOKU_OK);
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
    const uint16_t *marks = parse_marks(OTHER);
    EXPECT(sudoku_reset(bad) == error);
    EXPECT(sudoku_marks_from_clues(bad, empty) == error);
    EXPECT(sudoku_start_solutions(bad, marks) == error);
    EXPECT(sudoku_next_solution(bad, 1, grid) == error);
    EXPECT(sudoku_optima(search, marks, bad, 1, tally_other, NULL) == error);
    EXPECT(sudoku_explain(search, marks, 1, bad) == error);
    EXPECT(sudoku_top(search, marks, target, 1, bad, 1) == error);
    EXPECT(sudoku_check(search, marks, target, grid, 1, bad) == error);
}

static void refuse_clues(const uint8_t *clues, SudokuStatus error) {
    EXPECT(sudoku_start(search, clues, target) == error);
    EXPECT(sudoku_best(search, clues, target, &result) == error);
    EXPECT(sudoku_solve(search, clues, 1, grid) == error);
    EXPECT(sudoku_count(search, clues, 1, 1, &count) == error);
}

static void refuse_marks(const uint16_t *marks, SudokuStatus error) {
    EXPECT(sudoku_clues_from_marks(grid, marks) == error);
    EXPECT(sudoku_start_marks(search, marks, target) == error);
    EXPECT(sudoku_best_marks(search, marks, target, &result) == error);
    EXPECT(sudoku_solve_marks(search, marks, 1, grid) == error);
    EXPECT(sudoku_count_marks(search, marks, 1, 1, &count) == error);
    EXPECT(sudoku_start_solutions(search, marks) == error);
    EXPECT(sudoku_optima(search, marks, target, 1, tally_other, NULL) == error);
    EXPECT(sudoku_explain(search, marks, 1, culprits) == error);
    EXPECT(sudoku_top(search, marks, target, 1, &result, 1) == error);
    EXPECT(sudoku_check(search, marks, target, grid, 1, &verdict) == error);
}

static void errors_change_nothing(void) {
    static const uint8_t over_nine[81] = {[80] = 10};
    EXPECT(sudoku_start(search, parse(CONTEST), target) == SUDOKU_OK);
    refuse_pointer(NULL, SUDOKU_ERROR_NULL);
    refuse_pointer((char *)&searches[1] + 1, SUDOKU_ERROR_MISALIGNED);
    refuse_clues(NULL, SUDOKU_ERROR_NULL);
    refuse_clues(over_nine, SUDOKU_ERROR_CELL);
    static const uint16_t ten_marks[81] = {[80] = SUDOKU_ANY_DIGIT + 1};
    refuse_marks(NULL, SUDOKU_ERROR_NULL);
    refuse_marks(ten_marks, SUDOKU_ERROR_CELL);
    EXPECT(sudoku_optima(search, parse_marks(OTHER), target, 1, NULL, NULL) == SUDOKU_ERROR_NULL);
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
    pencil_marks();
    listing();
    top_and_check();
    explaining();
    compiled_table();
    never_started();
    errors_change_nothing();
    least_alignment();
    return failures != 0;
}

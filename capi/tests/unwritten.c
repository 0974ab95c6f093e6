// For Valgrind: each call gets memory that nobody has written, wherever the header allows that.
// With an argument it also does what the header forbids, which Valgrind must report.

#include <stdlib.h>

#include "support.h"

#define UNWRITTEN(type, count) ((type *)malloc(sizeof(type) * (count)))
#define SEARCH UNWRITTEN(SudokuSearch, 1)
#define ALL SUDOKU_UNLIMITED

static const uint8_t empty[81];

static bool is_grid(const uint8_t *grid, void *context) {
    (void)context;
    EXPECT(completes(grid, empty));
    return true;
}

static bool is_sound(const SudokuResult *result) {
    return result->found ? completes(result->grid, empty) && result->score + result->bound < INT16_MAX
                         : result->score == 0 && result->grid[80] == 0;
}

static void sliced(const uint8_t *clues, const SudokuWeights *weights) {
    SudokuSearch *search = SEARCH;
    SudokuResult *result = UNWRITTEN(SudokuResult, 1);
    EXPECT(sudoku_start(search, clues, weights) == SUDOKU_OK);
    while (sudoku_run(search, 1, result) == SUDOKU_PAUSED) EXPECT(is_sound(result));
    EXPECT(is_sound(result));
}

static void scored(const SudokuWeights *weights) {
    SudokuResult *top = UNWRITTEN(SudokuResult, 3);
    SudokuVerdict *verdict = UNWRITTEN(SudokuVerdict, 1);
    sliced(empty, weights);
    sliced(parse(UNSOLVABLE), weights);
    const uint16_t *marks = parse_marks(OTHER);
    EXPECT(sudoku_top(SEARCH, marks, weights, ALL, top, 3) == SUDOKU_OK && is_sound(&top[2]));
    EXPECT(sudoku_check(SEARCH, marks, weights, top->grid, ALL, verdict) == SUDOKU_OK);
    EXPECT(verdict->grade == SUDOKU_OPTIMAL && verdict->score == verdict->best);
    EXPECT(sudoku_optima(SEARCH, marks, weights, ALL, is_grid, NULL) == SUDOKU_OK);
    top = UNWRITTEN(SudokuResult, 1);
    EXPECT(sudoku_best_marks(SEARCH, marks, weights, top) == SUDOKU_OK && is_sound(top));
}

static void unscored(void) {
    uint8_t *grid = UNWRITTEN(uint8_t, 81);
    uint16_t *culprits = UNWRITTEN(uint16_t, 81);
    uint64_t *count = UNWRITTEN(uint64_t, 1);
    EXPECT(sudoku_solve(SEARCH, empty, ALL, grid) == SUDOKU_OK && completes(grid, empty));
    EXPECT(sudoku_count(SEARCH, empty, 5000, ALL, count) == SUDOKU_OK && *count == 5000);
    SudokuSearch *listing = SEARCH;
    EXPECT(sudoku_start_solutions(listing, parse_marks(OTHER)) == SUDOKU_OK);
    while (sudoku_next_solution(listing, ALL, grid) == SUDOKU_OK) is_grid(grid, NULL);
    EXPECT(sudoku_explain(SEARCH, parse_marks(UNSOLVABLE), ALL, culprits) == SUDOKU_INFEASIBLE);
    EXPECT(sudoku_solve_marks(SEARCH, culprits, ALL, grid) == SUDOKU_INFEASIBLE);
}

int main(int count, char **arguments) {
    (void)arguments;
    static const int16_t table[81] = {[0] = 100, [1] = 10, [80] = -1};
    SudokuWeights *own = UNWRITTEN(SudokuWeights, 2);
    EXPECT(sudoku_weights_init(&own[0], table) == SUDOKU_OK);
    EXPECT(sudoku_weights_minimizing(&own[1], &own[0]) == SUDOKU_OK);
    scored(sudoku_target_weights());
    scored(&own[1]);
    unscored();

    static const int32_t wishes[729] = {[0] = 5, [9] = 5, [728] = -7, [727] = 2, [726] = -1};
    SudokuValues *values = UNWRITTEN(SudokuValues, 2);
    SudokuRepair *repair = UNWRITTEN(SudokuRepair, 1);
    EXPECT(sudoku_values_init(&values[0], wishes) == SUDOKU_OK);
    EXPECT(sudoku_values_minimizing(&values[1], &values[0]) == SUDOKU_OK);
    scored(sudoku_as_weights(&values[1]));
    EXPECT(sudoku_repair(SEARCH, parse_marks(UNSOLVABLE), ALL, repair) == SUDOKU_OK);
    EXPECT(repair->dropped == 1 && completes(repair->grid, empty));

    SudokuSearch *search = SEARCH;
    if (count == 1) EXPECT(sudoku_reset(search) == SUDOKU_OK);
    EXPECT(sudoku_run(search, 1, UNWRITTEN(SudokuResult, 1)) == SUDOKU_ERROR_NOT_STARTED);
    return failures != 0;
}

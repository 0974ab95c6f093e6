// Finds the highest and the lowest score of one puzzle. It runs on a desktop or a microcontroller.

#include "target_sudoku.h"

// From libc, or from tests/cortex_m.c on a board that has none.
int puts(const char *text);

static const uint8_t clues[81] = {
    3, 0, 0, 0, 0, 0, 0, 0, 5,
    0, 0, 0, 4, 2, 0, 0, 8, 3,
    0, 0, 0, 5, 0, 0, 2, 9, 4,
    0, 0, 0, 0, 0, 0, 8, 0, 1,
    0, 0, 0, 2, 0, 0, 0, 4, 0,
    0, 8, 3, 0, 6, 0, 0, 0, 9,
    0, 3, 0, 6, 0, 0, 0, 5, 0,
    0, 0, 5, 0, 7, 2, 0, 3, 6,
    0, 0, 6, 0, 0, 5, 7, 1, 0,
};

static SudokuSearch search;
static SudokuWeights lowest;

static void print_grid(const uint8_t grid[81]) {
    char line[82];
    for (int cell = 0; cell < 81; cell++) line[cell] = (char)('0' + grid[cell]);
    line[81] = '\0';
    puts(line);
}

int main(void) {
    SudokuResult result;

    // The highest score, in slices.
    SudokuStatus status = sudoku_start(&search, clues, sudoku_target_weights());
    if (status != SUDOKU_OK) return 1;
    while ((status = sudoku_run(&search, 10, &result)) == SUDOKU_PAUSED) {
        // Feed a watchdog here, or settle for result.grid if result.found.
    }
    if (status != SUDOKU_OK || result.score != 2859) return 1;
    print_grid(result.grid);

    // The lowest score, in one call.
    if (sudoku_weights_minimizing(&lowest, sudoku_target_weights()) != SUDOKU_OK) return 1;
    status = sudoku_best(&search, clues, &lowest, &result);
    if (status != SUDOKU_OK || result.score != 2832) return 1;
    print_grid(result.grid);
    return 0;
}

// Scores a puzzle under cross.csv, which the compiler has prepared: it takes no RAM or time here.

#include "target_sudoku.h"

int puts(const char *text);

SUDOKU_DECLARE_TABLE(cross);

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

int main(void) {
    SudokuResult result;
    SudokuStatus status = sudoku_best(&search, clues, sudoku_cross_highest(), &result);
    if (status != SUDOKU_OK || result.score != 701) return 1;
    puts("The highest score is 701.");
    return 0;
}

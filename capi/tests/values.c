// Values and repair, which the small profile lacks.

#include "support.h"

// From tests/tables: the same table as `wishes` below.
SUDOKU_DECLARE_TABLE(wishes);

// Each of the first three cells is worth 5 with a 1, and the first is worth 3 with a 2.
static const int32_t wishes[729] = {[0] = 5, [9] = 5, [18] = 5, [1] = 3, [728] = -1000000};
enum { HIGHEST = 8, LOWEST = -1000000 };

static SudokuSearch search;
static SudokuValues values;
static SudokuResult results[2];

static void jobs(const SudokuWeights *table, int32_t best) {
    SudokuVerdict verdict;
    SudokuStatus status;
    EXPECT(sudoku_start(&search, parse(EMPTY), table) == SUDOKU_OK);
    while ((status = sudoku_run(&search, 1, results)) == SUDOKU_PAUSED) {}
    EXPECT(status == SUDOKU_OK && results->score == best && completes(results->grid, parse(EMPTY)));
    const uint16_t *marks = parse_marks(EMPTY);
    EXPECT(sudoku_top(&search, marks, table, SUDOKU_UNLIMITED, results, 2) == SUDOKU_OK);
    EXPECT(results[0].score == best && results[1].score == best);
    EXPECT(sudoku_check(&search, marks, table, results[1].grid, SUDOKU_UNLIMITED, &verdict) == SUDOKU_OK);
    EXPECT(verdict.grade == SUDOKU_OPTIMAL && verdict.score == best);
}

static void errors_change_nothing(void) {
    static const int32_t too_large[729] = {[728] = SUDOKU_VALUE_LIMIT + 1};
    static SudokuWeights weights;
    EXPECT(sudoku_values_init(&values, too_large) == SUDOKU_ERROR_VALUE);
    EXPECT(sudoku_values_init(NULL, wishes) == SUDOKU_ERROR_NULL);
    EXPECT(sudoku_values_init(&values, NULL) == SUDOKU_ERROR_NULL);
    EXPECT(sudoku_weights_minimizing(&weights, sudoku_as_weights(&values)) == SUDOKU_ERROR_KIND);
    jobs(sudoku_as_weights(&values), LOWEST);
}

static void repair_a_typo(void) {
    static SudokuRepair repair;
    uint16_t *marks = parse_marks(CONTEST);
    EXPECT(sudoku_repair(&search, marks, SUDOKU_UNLIMITED, &repair) == SUDOKU_OK && repair.dropped == 0);
    // A second 9 in the first box.
    marks[20] = 1 << 8;
    EXPECT(sudoku_repair(&search, marks, 0, &repair) == SUDOKU_PAUSED);
    EXPECT(sudoku_repair(&search, marks, SUDOKU_UNLIMITED, &repair) == SUDOKU_OK && repair.dropped == 1);
    uint8_t kept[81];
    EXPECT(sudoku_clues_from_marks(kept, repair.marks) == SUDOKU_OK && completes(repair.grid, kept));
    EXPECT((kept[10] == 9) + (kept[20] == 9) == 1);
}

int main(void) {
    EXPECT(sudoku_values_minimizing(&values, &values) == SUDOKU_ERROR_NOT_STARTED);
    EXPECT(sudoku_values_init(&values, wishes) == SUDOKU_OK);
    jobs(sudoku_as_weights(&values), HIGHEST);
    EXPECT(sudoku_values_minimizing(&values, &values) == SUDOKU_OK);
    errors_change_nothing();
    jobs(sudoku_wishes_highest(), HIGHEST);
    jobs(sudoku_wishes_lowest(), LOWEST);
    repair_a_typo();
    return failures != 0;
}

// What the C tests share.

#include "target_sudoku.h"

int puts(const char *text);

static int failures;
#define EXPECT(condition) ((condition) ? (void)0 : (failures++, (void)puts("failed: " #condition)))

// From tests/data/suites/contest.txt and traps.txt.
#define CONTEST "..7..3..2.91.46.5.8...5...41..56......61...8...439.1.6...2...3..........3..6.9471"
#define CONTEST_HIGHEST 2837
#define CONTEST_LOWEST 2831
#define OTHER "3.......5...42..83...5..294......8.1...2...4..83.6...9.3.6...5...5.72.36..6..571."
#define OTHER_HIGHEST 2859
#define UNIQUE ".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6..."
#define UNSOLVABLE ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
#define EMPTY "................................................................................."

// The cells of `text`, valid until the next call.
static inline uint8_t *parse(const char *text) {
    static uint8_t clues[81];
    for (int cell = 0; cell < 81; cell++)
        clues[cell] = text[cell] == '.' ? 0 : (uint8_t)(text[cell] - '0');
    return clues;
}

static inline bool completes(const uint8_t digits[81], const uint8_t clues[81]) {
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

// The same as pencil marks.
static inline uint16_t *parse_marks(const char *text) {
    static uint16_t marks[81];
    EXPECT(sudoku_marks_from_clues(marks, parse(text)) == SUDOKU_OK);
    return marks;
}

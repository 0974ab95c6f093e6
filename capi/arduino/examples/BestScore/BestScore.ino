// Proves the highest score of a sudoku, and blinks while it works. Open the serial monitor.

#include <TargetSudoku.h>

const char PUZZLE[] PROGMEM =
    "3.......5...42..83...5..294......8.1...2...4..83.6...9.3.6...5...5.72.36..6..571.";

SudokuSearch search;
bool searching;

// Not inlined, so that the clues are off the stack while the search runs.
__attribute__((noinline)) bool start() {
  uint8_t clues[81];
  for (int cell = 0; cell < 81; cell++) {
    char symbol = pgm_read_byte(&PUZZLE[cell]);
    clues[cell] = symbol == '.' ? 0 : symbol - '0';
  }
  return sudoku_start(&search, clues, sudoku_target_weights()) == SUDOKU_OK;
}

void setup() {
  Serial.begin(115200);
  pinMode(LED_BUILTIN, OUTPUT);
  searching = start();
  if (!searching) Serial.println(F("The puzzle has a cell that is not 1 to 9 or a dot."));
}

void loop() {
  if (!searching) return;
  digitalWrite(LED_BUILTIN, millis() / 100 % 2);

  SudokuResult result;
  SudokuStatus status = sudoku_run(&search, 1, &result);
  if (status == SUDOKU_PAUSED) return;
  searching = false;
  if (status == SUDOKU_OK) {
    Serial.print(result.score);
    Serial.print(' ');
    for (uint8_t digit : result.grid) Serial.print(digit);
    Serial.println();
  } else {
    Serial.println(F("No completion."));
  }
  Serial.print(millis());
  Serial.println(F(" ms"));
}

// Runs src/bin/uno.rs under simavr, checks its answers, and counts its cycles and its RAM.
//
//   run-uno IMAGE best|solve <LINES-OF-A-SUITE
//
// Prints: cases, mean cycles, cycles in the longest slice, bytes of RAM.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>

enum { CLUE = 0x3e, SLICE = 0x4a, ANSWER = 0x4b, RAM_START = 0x100, PAINT = 0xc5 };
enum { CELLS = 81, ANSWER_BYTES = CELLS + 2 };
// Ten minutes at 16 MHz.
static const unsigned long long MOST_CYCLES = 9600000000;

static char puzzle[CELLS + 1];
static uint8_t answer[ANSWER_BYTES];
static int clues_read, bytes_answered;
static unsigned long long slice_start, total, longest;

static uint8_t read_clue(avr_t *avr, avr_io_addr_t address, void *context) {
    slice_start = avr->cycle;
    char symbol = puzzle[clues_read++ % CELLS];
    return symbol == '.' ? 0 : symbol - '0';
}

static void end_slice(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *context) {
    unsigned long long cycles = avr->cycle - slice_start;
    slice_start = avr->cycle;
    total += cycles;
    if (cycles > longest) longest = cycles;
}

static void write_answer(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *context) {
    answer[bytes_answered++] = byte;
}

static bool answer_completes_puzzle(void) {
    unsigned seen[3][9] = {{0}};
    for (int cell = 0; cell < CELLS; cell++) {
        int digit = answer[cell], units[3] = {cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3};
        if (digit < 1 || digit > 9 || (puzzle[cell] != '.' && puzzle[cell] != '0' + digit)) return false;
        for (int kind = 0; kind < 3; kind++) {
            if (seen[kind][units[kind]] >> digit & 1) return false;
            seen[kind][units[kind]] |= 1u << digit;
        }
    }
    return true;
}

static void require(bool condition, const char *otherwise) {
    if (condition) return;
    fprintf(stderr, "error: %s %s\n", otherwise, puzzle);
    exit(1);
}

int main(int count, char **arguments) {
    static elf_firmware_t image;
    require(count == 3 && elf_read_firmware(arguments[1], &image) == 0, "cannot read the image");
    bool scored = strcmp(arguments[2], "best") == 0;
    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &image);
    avr_register_io_read(avr, CLUE, read_clue, NULL);
    avr_register_io_write(avr, SLICE, end_slice, NULL);
    avr_register_io_write(avr, ANSWER, write_answer, NULL);
    memset(avr->data + RAM_START, PAINT, avr->ramend + 1 - RAM_START);

    int cases = 0;
    for (char highest[16]; scanf("%81s %15s %*s", puzzle, highest) == 2; cases++) {
        unsigned long long deadline = avr->cycle + MOST_CYCLES;
        for (bytes_answered = 0; bytes_answered < ANSWER_BYTES;)
            require(avr_run(avr) == cpu_Running && avr->cycle < deadline, "no answer to");
        int score = answer[CELLS] | answer[CELLS + 1] << 8;
        bool right = strcmp(highest, "none") == 0
                         ? answer[0] == 0
                         : answer_completes_puzzle() && (!scored || score == atoi(highest));
        require(right, "a wrong answer to");
    }
    require(cases > 0, "no cases");

    int unused = 0, statics_end = RAM_START + image.datasize + image.bsssize;
    while (avr->data[statics_end + unused] == PAINT) unused++;
    require(unused > 0, "the stack had overflowed by the end of");
    printf("%d %llu %llu %d\n", cases, total / cases, longest, avr->ramend + 1 - RAM_START - unused);
}

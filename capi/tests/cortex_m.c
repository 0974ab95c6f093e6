// All that a C program needs to run on a BBC micro:bit without libc, under QEMU or on the board.
// It prints to the serial port, at 115200 baud.

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CLOCK_START_CRYSTAL REGISTER(0x40000000)
#define CLOCK_CRYSTAL_STARTED REGISTER(0x40000100)
#define GPIO_OUTSET REGISTER(0x50000508)
#define GPIO_DIRSET REGISTER(0x50000518)
#define UART_STARTTX REGISTER(0x40002008)
#define UART_TXDRDY REGISTER(0x4000211c)
#define UART_ENABLE REGISTER(0x40002500)
#define UART_PSELTXD REGISTER(0x4000250c)
#define UART_TXD REGISTER(0x4000251c)
#define UART_BAUDRATE REGISTER(0x40002524)

enum { TX_PIN = 24, BAUD_115200 = 0x01d7e000, UART_ENABLED = 4 };
enum { SYS_EXIT = 0x18, EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023 };

// From cortex_m.ld.
extern uint32_t data_image[], data_start[], data_end[], bss_end[], stack_top[];
int main(void);

static void open_serial(void) {
    CLOCK_START_CRYSTAL = 1;
    while (!CLOCK_CRYSTAL_STARTED) {}
    GPIO_OUTSET = 1u << TX_PIN;
    GPIO_DIRSET = 1u << TX_PIN;
    UART_PSELTXD = TX_PIN;
    UART_BAUDRATE = BAUD_115200;
    UART_ENABLE = UART_ENABLED;
    UART_STARTTX = 1;
}

static void send(char byte) {
    UART_TXDRDY = 0;
    UART_TXD = (uint8_t)byte;
    while (!UART_TXDRDY) {}
}

int puts(const char *text) {
    while (*text) send(*text++);
    send('\n');
    return 0;
}

// Ends QEMU by semihosting. On a board that is a fault, after which it waits here.
static void stop(bool succeeded) {
    static volatile bool stopped;
    while (stopped) {}
    stopped = true;
    register uintptr_t r0 __asm__("r0") = SYS_EXIT;
    register uintptr_t r1 __asm__("r1") = succeeded ? EXIT_SUCCEEDED : EXIT_FAILED;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void reset(void) {
    const uint32_t *from = data_image;
    volatile uint32_t *to = data_start;
    while (to < data_end) *to++ = *from++;
    while (to < bss_end) *to++ = 0;
    open_serial();
    stop(main() == 0);
}

static void fault(void) { stop(false); }

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};

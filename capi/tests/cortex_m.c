// All that a C program needs to run on an emulated Cortex-M without libc.

#include <stdint.h>

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023 };

extern char stack_top[];
int main(void);

static void semihost(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

int puts(const char *text) {
    semihost(SYS_WRITE0, (uintptr_t)text);
    semihost(SYS_WRITE0, (uintptr_t) "\n");
    return 0;
}

// The emulator has loaded .data and cleared .bss.
static void reset(void) { semihost(SYS_EXIT, main() == 0 ? EXIT_SUCCEEDED : EXIT_FAILED); }

static void fault(void) { semihost(SYS_EXIT, EXIT_FAILED); }

__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};

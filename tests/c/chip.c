// Starts a bare chip in QEMU, and prints and exits through its semihosting.
#include <stdint.h>

enum { WRITE_TEXT = 0x04, EXIT = 0x18, EXIT_WELL = 0x20026 };

int main(void);
void run(void);
extern char stack_top[];

#ifdef __riscv
static void ask_host(uintptr_t request, uintptr_t argument) {
  register uintptr_t a0 __asm__("a0") = request, a1 __asm__("a1") = argument;
  __asm__ volatile(".balign 16; .option push; .option norvc; slli x0, x0, 0x1f; ebreak; srai x0, x0, 7; .option pop"
                   : "+r"(a0) : "r"(a1) : "memory");
}

__attribute__((naked, section(".start"))) void start(void) { __asm__("la sp, stack_top; j run"); }
#else
static void ask_host(uintptr_t request, uintptr_t argument) {
  register uintptr_t r0 __asm__("r0") = request, r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

__attribute__((section(".start"))) const void *const start[] = {stack_top, run};
#endif

void print(const char *text) { ask_host(WRITE_TEXT, (uintptr_t)text); }

void abort(void) {
  for (;;) ask_host(EXIT, 0);
}

void run(void) {
#ifdef __ARM_PCS_VFP
  *(volatile uint32_t *)0xe000ed88 = 0xf << 20;  // switches the FPU on
#endif
  if (main() == 0) ask_host(EXIT, EXIT_WELL);
  abort();
}

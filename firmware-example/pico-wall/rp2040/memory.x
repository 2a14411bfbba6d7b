MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    /* The config follows, at `CONFIG_ADDRESS`. */
    FLASH : ORIGIN = 0x10000100, LENGTH = 256K - 0x100
    /* The stack grows down, away from what DMA reads. Past its end is no memory, so the core
       stops there, and the watchdog restarts the chip. */
    STACK : ORIGIN = 0x20000000, LENGTH = 32K
    RAM   : ORIGIN = 0x20008000, LENGTH = 232K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;

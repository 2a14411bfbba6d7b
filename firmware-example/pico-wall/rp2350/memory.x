MEMORY {
    /* The config follows, at `CONFIG_ADDRESS`. */
    FLASH : ORIGIN = 0x10000000, LENGTH = 256K
    /* The stack grows down, away from what DMA reads. The core faults at its end, and the
       watchdog then restarts the chip. */
    STACK : ORIGIN = 0x20000000, LENGTH = 32K
    RAM   : ORIGIN = 0x20008000, LENGTH = 480K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

/* The boot ROM looks for this in the first 4 KiB. */
SECTIONS {
    .image_def : ALIGN(4) { KEEP(*(.image_def)); } > FLASH
} INSERT AFTER .vector_table;

_stext = ALIGN(ADDR(.image_def) + SIZEOF(.image_def), 8);

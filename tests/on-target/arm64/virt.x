/* QEMU's `virt` machine loads the whole image into RAM, and clears the rest. */
ENTRY(start)

SECTIONS {
    . = 0x40200000;
    .text : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data : { *(.data .data.*) }
    .bss : { *(.bss .bss.*) }
    stack_top = ALIGN(16) + 8M;
}

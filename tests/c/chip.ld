/* CODE, RAM and RAM_BYTES come from the command line. QEMU's RAM starts as zeros. */
ENTRY(start)
SECTIONS {
  . = CODE;
  .text : { KEEP(*(.start)) *(.text*) *(.rodata* .srodata*) }
  /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
  . = RAM;
  .bss (NOLOAD) : { *(.bss* .sbss*) }
  stack_top = RAM + RAM_BYTES;
}

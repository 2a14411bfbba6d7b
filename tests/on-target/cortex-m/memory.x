/* Fits both QEMU's microbit (Cortex-M0) and its lm3s6965evb (Cortex-M3). */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

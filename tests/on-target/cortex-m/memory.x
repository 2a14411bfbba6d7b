/* Fits QEMU's lm3s6965evb (Cortex-M3), and its microbit (Cortex-M0) when that is given as much RAM. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM   : ORIGIN = 0x20000000, LENGTH = 64K
}

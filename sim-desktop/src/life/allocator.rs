//! Keeping the process as small as what it holds.

/// Makes large blocks go back to the system when they are freed. Left to itself, glibc keeps those
/// of up to 32 MiB, and the tables that a plane has outgrown would carry it past `--memory`.
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only sets a number that the allocator reads, and there is no other thread yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

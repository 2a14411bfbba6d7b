fn main() {
    // The target chooses the chip.
    let is_rp2350 = std::env::var("TARGET").is_ok_and(|target| target.starts_with("thumbv8m"));
    let chip = if is_rp2350 { "rp2350" } else { "rp2040" };
    println!("cargo::rustc-check-cfg=cfg(rp2040, rp2350)");
    println!("cargo::rustc-cfg={chip}");
    // cortex-m-rt's linker script includes that chip's memory.x.
    println!("cargo::rustc-link-search={}/{chip}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed={chip}/memory.x");
}

fn main() {
    // esp-hal supplies this linker script.
    println!("cargo::rustc-link-arg=-Tlinkall.x");
}

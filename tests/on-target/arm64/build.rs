fn main() {
    println!("cargo::rustc-link-arg=-T{}/virt.x", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=virt.x");
}

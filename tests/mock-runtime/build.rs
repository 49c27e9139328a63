//! The loader unloads a runtime with its instance, but the call count and the link to the test must outlive that.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
}

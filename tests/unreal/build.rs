//! Builds only the loader. The plugin is compiled when the tests run, so that `cargo check` stays quick.

fn main() {
    cxx_build::bridge("harness/host.rs")
        .file("harness/host.cpp")
        .include("harness")
        .opt_level(0)
        .compile("plugin-host");
    println!("cargo::rerun-if-changed=harness/host.rs");
    println!("cargo::rerun-if-changed=harness/host.cpp");
    println!("cargo::rerun-if-changed=harness/host.h");
    // The loaded plugin finds the library's functions in the test program.
    println!("cargo::rustc-link-arg-tests=-rdynamic");
}

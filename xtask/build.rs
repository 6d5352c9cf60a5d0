//! Generates the C header into `OUT_DIR`. A test compares it with `include/landforge.h`.

use std::env;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../rust/capi/src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let header = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("../rust/capi/src/lib.rs")
        .generate();
    match header {
        Ok(header) => _ = header.write_to_file(PathBuf::from(env::var("OUT_DIR")?).join("landforge.h")),
        // The compiler is about to say the same, and better.
        Err(cbindgen::Error::ParseSyntaxError { .. }) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

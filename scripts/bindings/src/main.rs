//! Run this through `scripts/web`. It is `wasm-bindgen`, without the tools that take long to build.

use anyhow::{bail, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder, name] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: inkade-bindings WASM FOLDER NAME");
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_producers_section(true)
        .generate(folder)
}

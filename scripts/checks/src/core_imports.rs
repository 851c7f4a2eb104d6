//! Builds the core for a browser, and refuses it if it needs a contract's host functions.
//!
//! ink!'s `hash_bytes` and the like compile for wasm32 without complaint, and then import
//! `seal0` functions. Only a linked module shows that, and only for the code that it keeps.

use crate::output;
use anyhow::{ensure, Context, Result};
use std::{collections::BTreeSet, env, fs, path::Path, process::Command};
use wasmparser::{Parser, Payload};

const TARGET: &str = "wasm32-unknown-unknown";

/// A use of the core that does need the host, by which to know that the check can fail.
const PLANTED: &str = "#[no_mangle]
    pub fn planted(view: &dyn inkade_core::due::View) -> u32 { view.table().clone().mark_block() }";

pub fn check() -> Result<()> {
    let build = "build --locked --package inkade-core --no-default-features --target";
    ensure!(
        Command::new("cargo").args(build.split(' ')).arg(TARGET).status()?.success(),
        "the core does not build for {TARGET}"
    );
    let target = env::var_os("CARGO_TARGET_DIR").context("run this through scripts/test")?;
    let target = Path::new(&target);

    let imports = imports_of(target, "")?;
    ensure!(imports.is_empty(), "in a browser, the core would import {}", imports.join(", "));
    let planted = imports_of(target, PLANTED)?;
    ensure!(planted == ["seal0.block_number"], "a planted import went unnoticed: {planted:?}");
    Ok(())
}

/// What a module imports that keeps every function of the core, and some more source.
fn imports_of(target: &Path, source: &str) -> Result<Vec<String>> {
    let built = target.join(TARGET).join("debug");
    let library = built.join("libinkade_core.rlib");
    let symbols = symbols(&fs::read(&library)?);
    ensure!(symbols.len() > 100, "only {} of the core's functions were found", symbols.len());

    let folder = tempfile::tempdir()?;
    let keep = |symbol: &String| format!("--undefined={symbol}\n--export-if-defined={symbol}\n");
    fs::write(folder.path().join("keep"), String::from_iter(symbols.iter().map(keep)))?;
    fs::write(folder.path().join("whole.rs"), format!("{source}\nextern crate inkade_core;"))?;
    output(
        Command::new("rustc")
            .current_dir(&folder)
            .args(["whole.rs", "--crate-type=cdylib", "-Clink-arg=@keep", "--target", TARGET])
            .arg(format!("--extern=inkade_core={}", library.display()))
            .arg(format!("-Ldependency={}", built.join("deps").display()))
            .arg(format!("-Ldependency={}", target.join("debug/deps").display())),
    )?;

    let mut imports = Vec::new();
    for payload in Parser::new(0).parse_all(&fs::read(folder.path().join("whole.wasm"))?) {
        let Payload::ImportSection(section) = payload? else { continue };
        for import in section {
            let import = import?;
            imports.push(format!("{}.{}", import.module, import.name));
        }
    }
    Ok(imports)
}

/// The core's own names in the index of its archive, where each ends with a zero.
fn symbols(archive: &[u8]) -> BTreeSet<String> {
    let names = archive.split(|byte| *byte == 0).filter_map(|name| std::str::from_utf8(name).ok());
    let is_ours = |name: &&str| {
        name.starts_with("_ZN")
            && name.ends_with('E')
            && name.contains("inkade_core")
            && name.bytes().all(|byte| byte.is_ascii_graphic())
    };
    names.filter(is_ours).map(String::from).collect()
}

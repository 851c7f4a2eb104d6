//! Collects the doc comments of the contracts' errors from their bundles. A browser
//! has no `scale-info` to ask for them, as ink! derives it only with `std`.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "this is not the core")]

use serde_json::Value;
use std::{collections::BTreeSet, env, error::Error, fs, path::Path};

const BUNDLES: &str = "../../cli/artifacts";

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn words(value: &Value) -> Vec<&str> {
    list(value).iter().filter_map(Value::as_str).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rows = BTreeSet::new();
    for entry in fs::read_dir(BUNDLES)? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "contract") {
            continue;
        }
        println!("cargo::rerun-if-changed={}", path.display());
        let bundle: Value = serde_json::from_slice(&fs::read(path)?)?;
        let types = list(&bundle["types"]);
        let name = |id: &Value| {
            let entry = types.iter().find(|entry| entry["id"] == *id)?;
            let [package, .., name] = words(&entry["type"]["path"])[..] else { return None };
            name.ends_with("Error").then_some((package, name))
        };
        for entry in types {
            let Some(error) = name(&entry["id"]) else { continue };
            for variant in list(&entry["type"]["def"]["variant"]["variants"]) {
                let index = &variant["index"];
                let doc = words(&variant["docs"]).join(" ");
                let inner = name(&variant["fields"][0]["type"]);
                rows.insert(format!("({error:?}, {index}, {doc:?}, {inner:?}),\n"));
            }
        }
    }
    let table = format!("&[\n{}]", String::from_iter(rows));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("wording.rs"), table)?)
}

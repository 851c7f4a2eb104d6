//! A `.contract` file: a contract's code and metadata.

use crate::interface::Metadata;
use anyhow::{ensure, Context, Result};
use serde_json::Value;
use std::{fs, path::Path};
use wasmparser::{Parser, Payload, TypeRef};

const HOST_FUNCTIONS: &str = include_str!("../host-functions.txt");

/// The most code that a contract may have. A battle has the most rules, and a duel needs room for
/// the judge of live games. A tournament has no moves, which would each pay for its size.
fn max_code_bytes(name: &str) -> usize {
    1024 * match name {
        "tournament" => 52,
        "gangwars" => 48,
        "chess" | "solitaire" => 46,
        "rhascau" | "lootcrate" | "manager" | "rank-registry" => 40,
        _ => 44,
    }
}

pub struct Bundle(Value);

impl Bundle {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self(serde_json::from_slice(&fs::read(path)?)?))
    }

    /// Indented, so that a change to an interface shows in a diff.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.0)
    }

    pub fn metadata(&self) -> Metadata {
        Metadata(&self.0)
    }

    pub fn code(&self) -> Result<Vec<u8>> {
        let code = self.0["source"]["wasm"].as_str().context("the bundle has no code")?;
        Ok(hex::decode(code.trim_start_matches("0x"))?)
    }

    pub fn set_code(&mut self, code: &[u8]) {
        self.0["source"]["wasm"] = format!("0x{}", hex::encode(code)).into();
        self.0["source"]["hash"] =
            format!("0x{}", hex::encode(contract_build::code_hash(code))).into();
    }

    /// Whether all is the same but the kind of machine that built them, and the order of the
    /// events, which is the one in which its linker has met them.
    pub fn is_same_build(&self, other: &Self) -> bool {
        let portable = |bundle: &Self| {
            let mut json = bundle.0.clone();
            json.pointer_mut("/source/build_info/rust_toolchain").map(Value::take);
            if let Some(Value::Array(events)) = json.pointer_mut("/spec/events") {
                events.sort_by_cached_key(Value::to_string);
            }
            json
        };
        portable(self) == portable(other)
    }

    /// Refuses code that is too large, or that Aleph Zero would not accept.
    pub fn check_limits(&self, name: &str) -> Result<()> {
        let code = self.code()?;
        let most = max_code_bytes(name);
        ensure!(code.len() <= most, "{name} has {} bytes of code, over {most}", code.len());
        for payload in Parser::new(0).parse_all(&code) {
            let Payload::ImportSection(imports) = payload? else { continue };
            for import in imports {
                let import = import?;
                // The pallet answers to each name with and without this prefix.
                let function =
                    format!("{}.{}", import.module, import.name.trim_start_matches("seal_"));
                let offered =
                    HOST_FUNCTIONS.lines().any(|line| line.replace(".seal_", ".") == function);
                ensure!(
                    offered || !matches!(import.ty, TypeRef::Func(_)),
                    "{name} imports {function}, which Aleph Zero lacks"
                );
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// A module that imports one function from `seal<version>.call`.
    fn importing_call(version: u8) -> Bundle {
        let mut code = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x02\x0e\x01\x05seal".to_vec();
        code.push(b'0' + version);
        code.extend(b"\x04call\0\0");
        Bundle(json!({ "source": { "wasm": format!("0x{}", hex::encode(code)) } }))
    }

    #[test]
    fn refuses_a_host_function_that_aleph_zero_lacks() {
        importing_call(1).check_limits("probe").unwrap();
        let error = importing_call(2).check_limits("probe").unwrap_err();
        assert_eq!(error.to_string(), "probe imports seal2.call, which Aleph Zero lacks");
    }

    #[test]
    fn other_code_is_another_build() {
        assert!(importing_call(1).is_same_build(&importing_call(1)));
        assert!(!importing_call(1).is_same_build(&importing_call(2)));
        let with = |events: [&str; 2]| Bundle(json!({ "spec": { "events": events } }));
        assert!(with(["Joined", "Left"]).is_same_build(&with(["Left", "Joined"])));
        assert!(!with(["Joined", "Left"]).is_same_build(&with(["Joined", "Paid"])));
    }
}

//! The compiled contracts, which are part of this program.

/// The text of a `.contract` file.
#[derive(Clone, Copy)]
pub struct Bundle(pub &'static str);

/// The rank registry.
pub const REGISTRY: Bundle = Bundle(include_str!("../artifacts/rank-registry.contract"));
/// The manager.
pub const MANAGER: Bundle = Bundle(include_str!("../artifacts/manager.contract"));
/// Chess.
pub const CHESS: Bundle = Bundle(include_str!("../artifacts/chess.contract"));
/// Checkers.
pub const CHECKERS: Bundle = Bundle(include_str!("../artifacts/checkers.contract"));
/// Rhascau.
pub const RHASCAU: Bundle = Bundle(include_str!("../artifacts/rhascau.contract"));
/// Solitaire.
pub const SOLITAIRE: Bundle = Bundle(include_str!("../artifacts/solitaire.contract"));
/// Gangwars.
pub const GANGWARS: Bundle = Bundle(include_str!("../artifacts/gangwars.contract"));
/// The loot crates.
pub const CRATES: Bundle = Bundle(include_str!("../artifacts/lootcrate.contract"));

impl Bundle {
    /// The Wasm.
    ///
    /// # Panics
    /// If the text is not a bundle.
    pub fn code(self) -> Vec<u8> {
        let json: serde_json::Value = serde_json::from_str(self.0).expect("a bundle is JSON");
        let code = json["source"]["wasm"].as_str().expect("a bundle has code");
        hex::decode(code.trim_start_matches("0x")).expect("a bundle's code is hex")
    }
}

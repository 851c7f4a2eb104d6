//! The compiled contracts, which are part of this program.

use inkade_core::games::Kind;
use serde::Deserialize;

/// The text of a `.contract` file.
#[derive(Clone, Copy)]
pub struct Bundle(pub &'static str);

#[derive(Deserialize)]
struct File {
    source: Source,
}

#[derive(Deserialize)]
struct Source {
    wasm: String,
}

/// The rank registry.
pub const REGISTRY: Bundle = Bundle(include_str!("../../../cli/artifacts/rank-registry.contract"));
/// The manager.
pub const MANAGER: Bundle = Bundle(include_str!("../../../cli/artifacts/manager.contract"));
/// Chess.
pub const CHESS: Bundle = Bundle(include_str!("../../../cli/artifacts/chess.contract"));
/// Checkers.
pub const CHECKERS: Bundle = Bundle(include_str!("../../../cli/artifacts/checkers.contract"));
/// Rhascau.
pub const RHASCAU: Bundle = Bundle(include_str!("../../../cli/artifacts/rhascau.contract"));
/// Solitaire.
pub const SOLITAIRE: Bundle = Bundle(include_str!("../../../cli/artifacts/solitaire.contract"));
/// Gangwars.
pub const GANGWARS: Bundle = Bundle(include_str!("../../../cli/artifacts/gangwars.contract"));
/// The loot crates.
pub const CRATES: Bundle = Bundle(include_str!("../../../cli/artifacts/lootcrate.contract"));
/// Tournaments.
pub const TOURNAMENT: Bundle = Bundle(include_str!("../../../cli/artifacts/tournament.contract"));

/// A line for each released contract: its version, its name, and the hash of its code.
const RELEASED: &str = include_str!("../../../cli/artifacts/released.txt");

/// Where a contract's code is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// This program's bundle.
    Today,
    /// The release with this version.
    Released(u32),
    /// Somewhere else, or a later release.
    Unknown,
}

impl Bundle {
    /// That of a kind of game. Any other duel has the messages and the events of checkers.
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Chess => CHESS,
            Kind::Checkers | Kind::Other => CHECKERS,
            Kind::Rhascau => RHASCAU,
            Kind::Solitaire => SOLITAIRE,
            Kind::Gangwars => GANGWARS,
        }
    }

    /// Where some code is from, that stands for this bundle under its name.
    pub fn origin(self, name: &str, code_hash: [u8; 32]) -> Origin {
        let known = format!(" {name} {}", hex::encode(code_hash));
        let version = RELEASED.lines().find_map(|line| line.strip_suffix(&known)?.parse().ok());
        match inkade_traits::hash(&self.code()) == code_hash {
            true => Origin::Today,
            false => version.map_or(Origin::Unknown, Origin::Released),
        }
    }

    /// The Wasm.
    ///
    /// # Panics
    /// If the text is not a bundle.
    pub fn code(self) -> Vec<u8> {
        let file: File = serde_json::from_str(self.0).expect("a bundle has code");
        hex::decode(file.source.wasm.trim_start_matches("0x")).expect("a bundle's code is hex")
    }
}

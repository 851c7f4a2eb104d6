//! What a site's index answers. It is a convenience and no authority: a history is replayed and
//! compared with its contract's state, and the terms of a stake are read from the chain.

use crate::{
    address::{bytes, Address},
    call::Emitted,
    games::Kind,
};
use inkade_traits::{AccountId, BlockNumber, GameId, Timestamp};
use serde::{Deserialize, Serialize};

/// The most games in a page.
pub const MAX_PAGE: usize = 100;

/// One of a game's events.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recalled {
    /// Its block.
    pub block: BlockNumber,
    /// That block's time.
    pub time_ms: Timestamp,
    /// Its topics, one after the other.
    #[serde(with = "hex")]
    pub topics: Vec<u8>,
    /// The encoded event.
    #[serde(with = "hex")]
    pub data: Vec<u8>,
}

impl Recalled {
    /// The event, as its game's contract emitted it.
    pub fn emitted(&self, contract: AccountId) -> Emitted {
        let topics = self.topics.chunks(32).flat_map(TryInto::try_into).collect();
        Emitted { contract: bytes(contract), topics, data: self.data.clone() }
    }
}

/// What a game earned a wallet, and how the wallet stood after it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Award {
    /// The wallet.
    pub wallet: Address,
    /// The points that it got.
    pub points: u64,
    /// The same, with its causes.
    pub words: String,
    /// Its points after that.
    pub total: u64,
    /// Its rating before the game, if that is known.
    pub rating_before: Option<i32>,
    /// Its rating after it.
    pub rating: Option<i32>,
    /// The block of the report.
    pub block: BlockNumber,
    /// That block's time.
    pub time_ms: Timestamp,
}

/// As much of a game in a list as a client of ours reads.
#[derive(Clone, Debug, Deserialize)]
pub struct Listed {
    /// Its kind.
    pub game: Kind,
    /// Its contract.
    pub contract: Address,
    /// Its number there.
    pub id: GameId,
    /// What the contract's `game` answers.
    #[serde(with = "hex")]
    pub state: Vec<u8>,
    /// What it earned its players.
    pub awards: Vec<Award>,
    /// Its events, if they were asked for.
    #[serde(default)]
    pub events: Vec<Recalled>,
}

/// Some games of a list.
#[derive(Clone, Debug, Deserialize)]
pub struct Page {
    /// They, the newest first.
    pub games: Vec<Listed>,
    /// The `before` of the next page, if there is one.
    pub next: Option<String>,
}

/// A wallet's row in a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// From 1. Equal scores share one.
    pub place: u64,
    /// The wallet.
    pub wallet: Address,
    /// Its points or its rating.
    pub score: i64,
}

/// A leaderboard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    /// Its first 50.
    pub leaders: Vec<Placing>,
    /// The row of the player who was asked about, if they have one.
    pub own: Option<Placing>,
}

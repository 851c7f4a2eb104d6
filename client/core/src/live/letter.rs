//! What goes through a relay. Each message is one value, in SCALE.

use super::LiveGame;
use inkade_table::duel::live::{Ruling, Turn, MAX_TURNS};
use inkade_traits::AccountId;

/// How often a relay tells each connection that it is still there, in milliseconds.
pub const HEARTBEAT: u64 = 5_000;

/// The longest transcript fits twice into this.
pub const MAX_LETTER_BYTES: usize = 16 << 10;

/// A client's ECDSA.
pub trait Notary {
    /// The move key's signature of the BLAKE2b-256 hash of a message, if that key is here.
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]>;

    /// The account that made a signature. It must accept none that a contract would refuse.
    fn signer_of(&self, message: &[u8], signature: &[u8; 65]) -> Option<AccountId>;
}

/// A whole transcript, signed by one seat. One with no turns tells a referee that the seat is there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub struct Letter {
    /// The seat that signed.
    pub seat: u8,
    /// Every turn so far.
    pub turns: Vec<Turn>,
    /// Its move key's signature.
    pub signature: [u8; 65],
}

impl Letter {
    /// Whether that seat of this game signed it, and it is not too long to count.
    pub fn is_signed(&self, game: &LiveGame, notary: &dyn Notary) -> bool {
        let key = game.live.keys.get(usize::from(self.seat));
        key.is_some()
            && self.turns.len() <= MAX_TURNS
            && notary.signer_of(&game.message(&self.turns), &self.signature).as_ref() == key
    }
}

/// What a relay tells. It gives a letter to everyone, so its writer learns that it has arrived.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub enum Delivery {
    /// There is nothing more for now.
    Idle,
    /// A seat's newest letter, and how many milliseconds ago it came.
    Letter(Letter, u64),
    /// In a refereed game it follows the letters, and comes before each `Idle`.
    Word(Word),
}

/// What a site says of a refereed game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub enum Word {
    /// The game goes on.
    Clock(Reading),
    /// The move that this connection sent states too much time, and was not taken.
    Overstated(Reading),
    /// The game is over.
    Ruling(Box<Ruling>),
    /// The referee will never rule on it, so going to the chain is safe.
    Abstained,
    /// Its referee is not this site's.
    Foreign,
}

/// The mover's clock, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub struct Reading {
    /// After how many turns.
    pub turns: u32,
    /// What is left.
    pub left: u64,
    /// For how long it still stands, after an outage.
    pub hold: u64,
    /// Whether each seat is connected.
    pub present: [bool; 2],
}

impl Reading {
    /// What is left some time later.
    pub fn left_after(&self, millis: u64) -> u64 {
        self.left.saturating_sub(millis.saturating_sub(self.hold))
    }
}

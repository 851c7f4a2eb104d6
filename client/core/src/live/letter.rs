//! What goes through a relay. Each message is one value, in SCALE.

use super::LiveGame;
use inkade_table::duel::live::{Turn, MAX_TURNS};
use inkade_traits::AccountId;

/// The longest transcript fits twice into this.
pub const MAX_LETTER_BYTES: usize = 16 << 10;

/// A client's ECDSA.
pub trait Notary {
    /// The move key's signature of the BLAKE2b-256 hash of a message, if that key is here.
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]>;

    /// The account that made a signature. It must accept none that a contract would refuse.
    fn signer_of(&self, message: &[u8], signature: &[u8; 65]) -> Option<AccountId>;
}

/// A whole transcript, signed by one seat.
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
}

//! A referee, whom both seats trust with the clock, and its word on how a game ended.

use super::{Intent, Purpose, Turn, TURNS};
use crate::house::Cell;
use ink::{
    prelude::{boxed::Box, vec::Vec},
    scale::{Decode, Error, Input},
    storage::{traits::ManualKey, Mapping},
};
use inkade_traits::{AccountId, GameId};

/// The purpose of a referee's signatures.
pub const RULING: Purpose = b"inkade:rule";

/// The pledge of each seat in a contract's refereed games. A box moves for less Wasm than its content.
pub type Pledges = Mapping<(GameId, u8), Cell<Box<Pledge>>, ManualKey<5>>;

/// What a player brings to a refereed table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, TypeInfo)]
pub struct Pledge {
    /// The account of the seat's move key.
    pub move_key: AccountId,
    /// The account of the referee's ECDSA key. Both seats must name the same.
    pub referee: AccountId,
    /// Any bytes. A client derives the move key from them, and so finds it again.
    pub salt: [u8; 32],
}

/// As measured, the derived one makes the Wasm larger.
impl Decode for Pledge {
    fn decode<I: Input>(input: &mut I) -> Result<Self, Error> {
        let mut pledge = Self { move_key: [0; 32].into(), referee: [0; 32].into(), salt: [0; 32] };
        let Self { move_key, referee, salt } = &mut pledge;
        [move_key.as_mut(), referee.as_mut(), salt]
            .iter_mut()
            .try_for_each(|it| input.read(*it))?;
        Ok(pledge)
    }
}

/// A finished transcript, signed by the referee.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, TypeInfo)]
pub struct Ruling {
    /// Every turn. A `Flag` at the end may be the referee's own.
    pub turns: Vec<Turn>,
    /// Each seat's signature of the turns up to its own last, and then the referee's of all.
    /// That of a seat with no turn is not looked at.
    pub signatures: [[u8; 65]; 3],
}

/// As measured, the derived one makes the Wasm larger.
impl Decode for Ruling {
    fn decode<I: Input>(input: &mut I) -> Result<Self, Error> {
        let mut ruling = Self { turns: Decode::decode(input)?, signatures: [[0; 65]; 3] };
        input.read(ruling.signatures.as_flattened_mut())?;
        Ok(ruling)
    }
}

impl Ruling {
    /// Whether it has the three signatures. `has_signed` checks one, by an account.
    pub fn is_signed(
        &self,
        keys: &[AccountId],
        referee: &AccountId,
        has_signed: impl Fn(&AccountId, Purpose, &[Turn], &[u8; 65]) -> bool,
    ) -> bool {
        let mut is_signed = has_signed(referee, RULING, &self.turns, &self.signatures[2]);
        for (seat, (key, signature)) in (0..).zip(keys.iter().zip(&self.signatures)) {
            // No turn can follow a flag, so only the last one can go unsigned by this.
            let mut own = &self.turns[..];
            while let [earlier @ .., last] = own {
                if last.seat == seat && last.intent != Intent::Flag {
                    is_signed &= has_signed(key, TURNS, own, signature);
                    break;
                }
                own = earlier;
            }
        }
        is_signed
    }
}

//! The call that opens a game of any kind.

use super::duel::DuelKind;
use crate::{
    call::AnyCall,
    contracts::{duel, gangwars, rhascau, solitaire},
};
use ::gangwars::{Format, Terms};
use inkade_rules::{klondike::Difficulty, Side};
use inkade_table::{
    chance::Commitment,
    duel::{Clock, Duel},
};
use inkade_traits::{AccountId, Balance, Text};

/// How long a turn of a race may take, unless its creator says otherwise.
pub const TURN_SECONDS: u32 = 600;

/// A new game, as its creator wants it. One that is casual takes no stakes and earns no points.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "they are the arguments of each game's `create`")]
pub enum Order {
    Duel { kind: DuelKind, side: Side, clock: Clock, casual: bool },
    Rhascau { turn_seconds: u32, casual: bool },
    Solitaire { difficulty: Difficulty, casual: bool },
    Gangwars { team_size: u8, casual: bool },
}

impl Order {
    /// Its call, without the stake. The creator of a battle takes no seat.
    pub fn call(
        self,
        contract: AccountId,
        stake: Balance,
        invited: &[AccountId],
        chain: Commitment,
    ) -> AnyCall {
        match self {
            Self::Duel { kind, side, clock, casual } => {
                // A game from a given position is casual, even from the usual one.
                let position = casual.then(|| Text(kind.start().fen()));
                AnyCall::new(duel(contract).create(
                    side,
                    clock,
                    stake,
                    invited.first().copied(),
                    position,
                ))
            }
            Self::Rhascau { turn_seconds, casual } => AnyCall::new(rhascau(contract).create(
                turn_seconds,
                invited.into(),
                (!casual).then_some(chain),
            )),
            Self::Solitaire { difficulty, casual } => {
                AnyCall::new(solitaire(contract).create(difficulty, casual))
            }
            Self::Gangwars { team_size, casual } => {
                AnyCall::new(gangwars(contract).create(Terms {
                    casual,
                    format: Format::Full { team_size, modes: Vec::new() },
                    registration_seconds: 86_400,
                    reveal_seconds: 600,
                    max_rounds: None,
                    crates_for_playing: (!casual).into(),
                    crates_for_winning: (!casual).into(),
                }))
            }
        }
    }
}

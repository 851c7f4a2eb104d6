//! The call that opens a game of any kind.

use super::duel::DuelKind;
use crate::{
    call::AnyCall,
    contracts::{duel, gangwars, live_duel, rhascau, solitaire},
    due::GameRef,
};
use ::gangwars::{Format, Terms};
use inkade_rules::{klondike::Difficulty, Side};
use inkade_table::{
    chance::Commitment,
    duel::{live::LiveDuel, Clock, Duel},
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

/// A game from a given position is casual, even from the usual one.
fn start(kind: DuelKind, casual: bool) -> Option<Text> {
    casual.then(|| Text(kind.start().fen()))
}

/// The call that takes the free seat of a duel, which is live if both seats give a move key.
pub fn join_duel(GameRef { contract, id }: GameRef, move_key: Option<AccountId>) -> AnyCall {
    match move_key {
        Some(key) => AnyCall::new(live_duel(contract).join_live(id, key)),
        None => AnyCall::new(duel(contract).join(id)),
    }
}

impl Order {
    /// Like [`call`](Self::call), for a duel that is offered live if there is a move key.
    pub fn call_with(
        self,
        contract: AccountId,
        stake: Balance,
        invited: &[AccountId],
        chain: Commitment,
        move_key: Option<AccountId>,
    ) -> AnyCall {
        let (Self::Duel { kind, side, clock, casual }, Some(key)) = (self, move_key) else {
            return self.call(contract, stake, invited, chain);
        };
        let (opponent, position) = (invited.first().copied(), start(kind, casual));
        AnyCall::new(live_duel(contract).create_live(side, clock, stake, opponent, position, key))
    }

    /// Its call, without the stake. The creator of a battle takes no seat.
    pub fn call(
        self,
        contract: AccountId,
        stake: Balance,
        invited: &[AccountId],
        chain: Commitment,
    ) -> AnyCall {
        match self {
            Self::Duel { kind, side, clock, casual } => AnyCall::new(duel(contract).create(
                side,
                clock,
                stake,
                invited.first().copied(),
                start(kind, casual),
            )),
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

//! The calls that open a game of any kind, or take a seat in one.

use super::{
    duel::DuelKind,
    gangwars::bot::{free_character, MEDIC_BELOW},
    Kind,
};
use crate::{
    chain::{Chain, Client},
    contracts::{duel, gangwars, rhascau, solitaire},
};
use ::gangwars::{Entry, Format, Terms};
use anyhow::{bail, Context, Result};
use inkade_core::{call::AnyCall, due::Spot};
use inkade_rules::{gangwars::Character, klondike::Difficulty, Side};
use inkade_table::{
    chance::Commitment,
    duel::{Clock, Duel},
};
use inkade_traits::{AccountId, Balance, Text};

/// A new game, as its creator wants it. One that is casual takes no stakes and earns no points.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    Duel { kind: DuelKind, side: Side, clock: Clock, casual: bool },
    Rhascau { casual: bool },
    Solitaire { difficulty: Difficulty, casual: bool },
    Gangwars { team_size: u8, casual: bool },
}

impl Order {
    pub fn kind(self) -> Kind {
        match self {
            Self::Duel { kind, .. } => kind.into(),
            Self::Rhascau { .. } => Kind::Rhascau,
            Self::Solitaire { .. } => Kind::Solitaire,
            Self::Gangwars { .. } => Kind::Gangwars,
        }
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
            Self::Rhascau { casual } => AnyCall::new(rhascau(contract).create(
                600,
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

/// The call that takes the next seat of a game other than a ranked battle, without the stake.
/// A fighter gets the character wished for, or the next that is free.
pub fn join(
    node: &mut dyn Chain,
    kind: Kind,
    spot: Spot,
    chain: Commitment,
    wish: u8,
) -> Result<AnyCall> {
    let Spot { contract, id } = spot;
    Ok(match kind {
        Kind::Chess | Kind::Checkers => AnyCall::new(duel(contract).join(id)),
        Kind::Rhascau => {
            let casual = node.ask(rhascau(contract).game(id))?.casual;
            AnyCall::new(rhascau(contract).join(id, (!casual).then_some(chain)))
        }
        Kind::Solitaire => bail!("solitaire is for one"),
        Kind::Gangwars => AnyCall::new(gangwars(contract).join(
            id,
            Entry::Roster(casual_character(node, spot, wish)?),
            MEDIC_BELOW,
        )),
    })
}

/// The character of the roster that is wished for, or the next that is free in a casual battle.
pub fn casual_character(node: &mut dyn Chain, Spot { contract, id }: Spot, wish: u8) -> Result<u8> {
    let view = node.ask(gangwars(contract).game(id))?;
    let roster =
        Vec::from_iter((0..).map_while(Character::from_roster).map(|character| character.nft_id));
    Ok(free_character(&view, &roster, wish.into()).context("every character is taken")? as u8)
}

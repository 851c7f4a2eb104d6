//! The calls that open a game of any kind, or take a seat in one.

use inkade_core::{games::{order::{join_duel, Order}, gangwars::bot::{free_character, MEDIC_BELOW}}, contracts::{gangwars, rhascau}, call::AnyCall, due::GameRef};
use super::Kind;
use crate::chain::{Chain, Client};
use ::gangwars::Entry;
use anyhow::{bail, Context, Result};
use inkade_rules::gangwars::Character;
use inkade_table::chance::Commitment;


impl From<Order> for Kind {
    fn from(order: Order) -> Self {
        match order {
            Order::Duel { kind, .. } => kind.into(),
            Order::Rhascau { .. } => Self::Rhascau,
            Order::Solitaire { .. } => Self::Solitaire,
            Order::Gangwars { .. } => Self::Gangwars,
        }
    }
}

/// The call that takes the next seat of a game other than a ranked battle, without the stake.
/// A fighter gets the character wished for, or the next that is free.
pub fn join(
    node: &mut dyn Chain,
    kind: Kind,
    game_ref: GameRef,
    chain: Commitment,
    wish: u8,
) -> Result<AnyCall> {
    let GameRef { contract, id } = game_ref;
    Ok(match kind {
        Kind::Chess | Kind::Checkers => join_duel(game_ref, None),
        Kind::Rhascau => {
            let casual = node.ask(rhascau(contract).game(id))?.casual;
            AnyCall::new(rhascau(contract).join(id, (!casual).then_some(chain)))
        }
        Kind::Solitaire => bail!("solitaire is for one"),
        Kind::Gangwars => AnyCall::new(gangwars(contract).join(
            id,
            Entry::Roster(casual_character(node, game_ref, wish)?),
            MEDIC_BELOW,
        )),
    })
}

/// The character of the roster that is wished for, or the next that is free in a casual battle.
pub fn casual_character(node: &mut dyn Chain, GameRef { contract, id }: GameRef, wish: u8) -> Result<u8> {
    let view = node.ask(gangwars(contract).game(id))?;
    let roster =
        Vec::from_iter((0..).map_while(Character::from_roster).map(|character| character.nft_id));
    Ok(free_character(&view, &roster, wish.into()).context("every character is taken")? as u8)
}

//! Taking seats, for each kind of game.

use super::venue::{Seat, Venue, HUMANS};
use crate::{
    chain::Client,
    contracts::{duel, gangwars, rhascau, solitaire},
    games::{
        duel::DuelKind,
        gangwars::{
            bot::{free_character, MEDIC_BELOW},
            crates_of,
            roster::Roster,
        },
        Kind,
    },
};
use ::gangwars::{Entry, Format, Terms};
use anyhow::{bail, Context, Result};
use inkade_core::{call::AnyCall, once::ANY_COMMITMENT};
use inkade_rules::{klondike::Difficulty, Side};
use inkade_table::{
    chance::Commitment,
    duel::{Clock, Duel},
};
use inkade_traits::{AccountId, Balance, GameId};

/// A new game, as its creator wants it.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    Duel {
        kind: DuelKind,
        side: Side,
        clock: Clock,
    },
    Rhascau,
    Solitaire {
        difficulty: Difficulty,
        casual: bool,
    },
    /// It is ranked on the embedded chain, whose attestor is at hand, and casual on a node.
    Gangwars {
        team_size: u8,
        character: u8,
    },
}

impl Order {
    pub fn kind(self) -> Kind {
        match self {
            Self::Duel { kind, .. } => kind.into(),
            Self::Rhascau => Kind::Rhascau,
            Self::Solitaire { .. } => Kind::Solitaire,
            Self::Gangwars { .. } => Kind::Gangwars,
        }
    }
}

/// Creates a game, with a player in its first seat.
pub fn create(venue: &mut Venue, who: usize, order: Order, stake: Balance) -> Result<GameId> {
    let kind = order.kind();
    let contract = venue.contract(kind);
    let seat = Seat { kind, id: None, stake };
    match order {
        Order::Duel { side, clock, .. } => {
            let call = AnyCall::new(duel(contract).create(side, clock, stake, None, None));
            venue.sit(who, seat, call.clone(), &call)
        }
        Order::Rhascau => {
            let call = |chain| AnyCall::new(rhascau(contract).create(600, Vec::new(), Some(chain)));
            let chain = commit(venue, who, contract)?;
            venue.sit(who, seat, call(chain), &call(ANY_COMMITMENT))
        }
        Order::Solitaire { difficulty, casual } => {
            let call = AnyCall::new(solitaire(contract).create(difficulty, casual));
            venue.sit(who, seat, call.clone(), &call)
        }
        Order::Gangwars { team_size, character } => {
            let casual = !venue.is_embedded();
            let format = Format::Full { team_size, modes: Vec::new() };
            let crates = u8::from(!casual);
            let terms = Terms {
                casual,
                format,
                registration_seconds: 86_400,
                reveal_seconds: 600,
                max_rounds: None,
                crates_for_playing: crates,
                crates_for_winning: crates,
            };
            let id = match venue.house() {
                Some((local, _)) => {
                    local.chain.send(&local.owner, gangwars(contract).create(terms))?.value
                }
                None => venue.open_battle(who, &AnyCall::new(gangwars(contract).create(terms)))?,
            };
            enlist(venue, who, id, character)
        }
    }
}

/// Takes the next seat of a game.
pub fn join(
    venue: &mut Venue,
    who: usize,
    kind: Kind,
    id: GameId,
    stake: Balance,
) -> Result<GameId> {
    let contract = venue.contract(kind);
    let seat = Seat { kind, id: Some(id), stake };
    match kind {
        Kind::Chess | Kind::Checkers => {
            let call = AnyCall::new(duel(contract).join(id));
            venue.sit(who, seat, call.clone(), &call)
        }
        Kind::Rhascau => {
            let casual = venue.chain().ask(rhascau(contract).game(id))?.casual;
            let call = |chain| AnyCall::new(rhascau(contract).join(id, (!casual).then_some(chain)));
            let chain = if casual { ANY_COMMITMENT } else { commit(venue, who, contract)? };
            venue.sit(who, seat, call(chain), &call(ANY_COMMITMENT))
        }
        Kind::Solitaire => bail!("solitaire is for one"),
        Kind::Gangwars => {
            let wish = venue.rng.u8(..10);
            enlist(venue, who, id, wish)
        }
    }
}

/// Joins a battle with a character, or with the next one that is free.
fn enlist(venue: &mut Venue, who: usize, id: GameId, wish: u8) -> Result<GameId> {
    let contract = venue.contract(Kind::Gangwars);
    let player = venue.players[who].clone();
    let view = venue.chain().ask(gangwars(contract).game(id))?;
    let sample = Roster::sample().characters;
    let nft_ids = (0..).zip(&sample);
    let nft_ids =
        nft_ids.map(|(number, sheet)| if view.terms.casual { number } else { sheet.0.nft_id });
    let number = free_character(&view, &Vec::from_iter(nft_ids), wish.into());
    let number = number.context("every character is taken")? as u8;
    let entry = match venue.house() {
        _ if view.terms.casual => Entry::Roster(number),
        Some((local, rng)) => {
            let loot = crates_of(&mut local.chain, local.suite.crates()?, player.wallet)?;
            local.entry(
                &player,
                id,
                sample[usize::from(number)].0,
                loot.first().map(|(id, _)| *id),
                rng,
            )?
        }
        None => bail!(
            "this battle needs the attestor's ticket: inkade gangwars join {id} --ticket FILE"
        ),
    };
    let call = |entry| AnyCall::new(gangwars(contract).join(id, entry, MEDIC_BELOW));
    // Another try may draw another character, and asks for the same seat.
    venue.sit(
        who,
        Seat { kind: Kind::Gangwars, id: Some(id), stake: 0 },
        call(entry),
        &call(Entry::Roster(0)),
    )
}

fn commit(venue: &mut Venue, who: usize, contract: AccountId) -> Result<Commitment> {
    let fresh = venue.fresh()?;
    venue.players[who].commit(contract, fresh)
}

/// Has bots wait at a few tables, so that the embedded chain's lobby is not empty.
pub fn open_bot_tables(venue: &mut Venue) -> Result<()> {
    let token = venue.token.one();
    let clock = Clock { base_seconds: 600, increment_seconds: 5 };
    create(
        venue,
        HUMANS,
        Order::Duel { kind: DuelKind::Chess, side: Side::Black, clock },
        10 * token,
    )?;
    create(
        venue,
        HUMANS + 1,
        Order::Duel { kind: DuelKind::Checkers, side: Side::White, clock },
        5 * token,
    )?;
    let id = create(venue, HUMANS + 2, Order::Rhascau, 25 * token)?;
    (HUMANS + 3..HUMANS + 5)
        .try_for_each(|who| join(venue, who, Kind::Rhascau, id, 25 * token).map(drop))
}

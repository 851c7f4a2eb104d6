//! Taking seats, for each kind of game.

use super::backend::{Backend, HUMANS};
use ::gangwars::GangwarsView;
use anyhow::{Context, Result};
use inkade_core::{
    contracts::gangwars,
    due::GameRef,
    engine::seating::{Entrant, Fighter, Seating},
    games::{
        duel::DuelKind,
        gangwars::bot::free_character,
        order::{Order, TURN_SECONDS},
        GameView, Kind,
    },
};
use inkade_native::{
    chain::{block_on, Client, Host},
    games::{
        gangwars::{crates_of, roster::Roster},
        solitaire, ReadGame,
    },
    player::Player,
};
use inkade_rules::Side;
use inkade_table::duel::Clock;
use inkade_traits::{AccountId, Balance, GameId};

/// A new game, and who is to play in it.
#[derive(Clone)]
pub struct Booking {
    pub order: Order,
    pub stake: Balance,
    /// For whom it is reserved.
    pub invited: Vec<AccountId>,
    /// The keys here that take the other seats.
    pub others: Vec<usize>,
    /// The creator's place in the roster of a battle.
    pub character: u8,
    /// Whether a duel with a fast clock is offered live, where it can be.
    pub may_be_live: bool,
}

impl Booking {
    /// A game that is open to anyone.
    pub fn new(order: Order, stake: Balance) -> Self {
        Self {
            order,
            stake,
            invited: Vec::new(),
            others: Vec::new(),
            character: 0,
            may_be_live: true,
        }
    }

    /// Creates the game, with a player in its first seat.
    pub fn create(&self, backend: &mut Backend, who: usize) -> Result<GameId> {
        let Self { ref order, stake, ref invited, ref others, character, may_be_live } = *self;
        let (kind, player) = (order.kind(), backend.players[who].clone());
        let contract = backend.contract(kind);
        let setup = backend.live_setup()?.filter(|_| may_be_live);
        let key = match (order, backend.site()) {
            (Order::Solitaire { casual: false, .. }, site) => Some(solitaire::live::key_to_open(
                backend.chain(),
                site.as_ref(),
                &player,
                contract,
            )),
            _ => setup.map(|setup| setup.key_to_open(backend.chain(), &player, contract, order)),
        };
        let id = match (order, backend.house()) {
            // Only the owner can open a ranked battle.
            (Order::Gangwars(terms), Some((local, _))) => {
                local.chain.send(&local.owner, gangwars(contract).create(terms.clone()))?.value
            }
            _ => backend.sit(
                who,
                &Seating::open(contract, order.clone(), stake, invited, key.transpose()?.flatten()),
            )?,
        };
        if !kind.describe().seats_creator {
            enter(backend, who, kind, id, stake, Some(character))?;
        }
        others.iter().try_for_each(|other| join(backend, *other, kind, id, stake).map(drop))?;
        Ok(id)
    }
}

/// Takes the next seat of a game.
pub fn join(
    backend: &mut Backend,
    who: usize,
    kind: Kind,
    id: GameId,
    stake: Balance,
) -> Result<GameId> {
    enter(backend, who, kind, id, stake, None)
}

/// In a battle, a player who names no character gets any.
fn enter(
    backend: &mut Backend,
    who: usize,
    kind: Kind,
    id: GameId,
    stake: Balance,
    character: Option<u8>,
) -> Result<GameId> {
    let (game_ref, player) =
        (GameRef { contract: backend.contract(kind), id }, backend.players[who].clone());
    let key = backend
        .live_setup()?
        .map(|setup| setup.key_for_person(backend.chain(), &player, kind, game_ref));
    let fighter = match kind.view(backend.chain(), game_ref)? {
        GameView::Gangwars(view) => {
            let character = character.unwrap_or_else(|| backend.rng.u8(..10));
            match view.terms.casual {
                true => Fighter::Free(character),
                false => attested(backend, &player, game_ref, &view, character)?,
            }
        }
        GameView::Duel(_) | GameView::Rhascau(_) | GameView::Solitaire(_) => Fighter::Free(0),
    };
    let entrant = Entrant { move_key: key.transpose()?.flatten(), fighter, ..Entrant::default() };
    let seating =
        block_on(Seating::join(&Host::new(backend.chain()), kind, game_ref, stake, entrant))?;
    backend.sit(who, &seating)
}

/// A fighter for a ranked battle: a character, or the next one that is free. A site chooses by itself.
fn attested(
    backend: &mut Backend,
    player: &Player,
    game_ref: GameRef,
    view: &GangwarsView,
    wanted: u8,
) -> Result<Fighter> {
    let GameRef { contract, id } = game_ref;
    let Some((local, _)) = backend.house() else {
        let site = backend.site().with_context(|| {
            format!("this battle needs a ticket: start with --site, or run inkade gangwars join {id} --ticket FILE")
        })?;
        let ticket = site.ticket(game_ref, player.wallet, &player.prover()?)?;
        return Ok(Fighter::Attested(ticket.attested(contract, id, player.wallet)?, None));
    };
    let sample = Roster::sample().characters;
    let nft_ids = Vec::from_iter(sample.iter().map(|sheet| sheet.0.nft_id));
    let place =
        free_character(view, &nft_ids, wanted.into()).context("every character is taken")?;
    let loot = crates_of(&mut local.chain, local.suite.crates()?, player.wallet)?;
    Ok(Fighter::Attested(
        local.attest(player, id, sample[place].0)?,
        loot.first().map(|(id, _)| *id),
    ))
}

/// Has bots wait at a few tables, so that the embedded chain's lobby is not empty.
pub fn open_bot_tables(backend: &mut Backend) -> Result<()> {
    let token = backend.token.one();
    let clock = Clock { base_seconds: 600, increment_seconds: 5 };
    let duel = |kind, side| Order::duel(kind, side, clock, false);
    Booking::new(duel(DuelKind::Chess, Side::Black), 10 * token).create(backend, HUMANS)?;
    Booking::new(duel(DuelKind::Checkers, Side::White), 5 * token).create(backend, HUMANS + 1)?;
    let race =
        Booking::new(Order::Rhascau { turn_seconds: TURN_SECONDS, casual: false }, 25 * token);
    Booking { others: vec![HUMANS + 3, HUMANS + 4], ..race }.create(backend, HUMANS + 2).map(drop)
}

//! Taking seats, for each kind of game.

use super::backend::{Seat, Backend, HUMANS};
use inkade_native::{chain::Client, games::{gangwars::{crates_of, roster::Roster}, order::{self, casual_character}, Kind}};
use inkade_core::{contracts::gangwars, games::{duel::DuelKind, gangwars::bot::{free_character, MEDIC_BELOW}, order::{Order, TURN_SECONDS, join_duel}}, call::AnyCall, due::GameRef, live::ANY_MOVE_KEY, once::{game_of, ANY_COMMITMENT}};
use ::gangwars::Entry;
use anyhow::{Context, Result};
use inkade_rules::Side;
use inkade_table::{chance::Commitment, duel::Clock};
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
        let Self { order, stake, ref invited, ref others, character, may_be_live } = *self;
        let kind = Kind::from(order);
        let contract = backend.contract(kind);
        let call = |chain| order.call(contract, stake, invited, chain);
        let id = if kind == Kind::Gangwars {
            let id = match backend.house() {
                Some((local, _)) => {
                    let outcome = local.chain.send_any(&local.owner, &call(ANY_COMMITMENT))?;
                    game_of(&outcome.events, contract).context("no battle was created")?
                }
                None => backend.open_battle(who, &call(ANY_COMMITMENT))?,
            };
            enlist(backend, who, id, character)?
        } else {
            let chain = commit(backend, who, kind)?;
            let player = backend.players[who].clone();
            let post = backend.post()?.filter(|_| may_be_live);
            let key = post.map(|post| post.key_to_open(backend.chain(), &player, contract, order));
            let key = key.transpose()?.flatten();
            let [call, plain] = [(chain, key), (ANY_COMMITMENT, key.map(|_| ANY_MOVE_KEY.into()))]
                .map(|(chain, key)| order.call_with(contract, stake, invited, chain, key));
            backend.sit(who, Seat { kind, id: None, stake }, call, &plain)?
        };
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
    if kind == Kind::Gangwars {
        let wish = backend.rng.u8(..10);
        return enlist(backend, who, id, wish);
    }
    let game_ref = GameRef { contract: backend.contract(kind), id };
    if let Some((duel, post)) = kind.duel().zip(backend.post()?) {
        let player = backend.players[who].clone();
        let key = post.key_to_join(backend.chain(), &player, duel, game_ref)?;
        let [call, plain] =
            [key, key.map(|_| ANY_MOVE_KEY.into())].map(|key| join_duel(game_ref, key));
        return backend.sit(who, Seat { kind, id: Some(id), stake }, call, &plain);
    }
    let chain = commit(backend, who, kind)?;
    let [call, plain] =
        [chain, ANY_COMMITMENT].map(|chain| order::join(backend.chain(), kind, game_ref, chain, 0));
    backend.sit(who, Seat { kind, id: Some(id), stake }, call?, &plain?)
}

/// Joins a battle with a character, or with the next one that is free. A site chooses by itself.
fn enlist(backend: &mut Backend, who: usize, id: GameId, wish: u8) -> Result<GameId> {
    let contract = backend.contract(Kind::Gangwars);
    let game_ref = GameRef { contract, id };
    let player = backend.players[who].clone();
    let view = backend.chain().ask(gangwars(contract).game(id))?;
    let entry = match backend.house() {
        _ if view.terms.casual => Entry::Roster(casual_character(backend.chain(), game_ref, wish)?),
        Some((local, rng)) => {
            let sample = Roster::sample().characters;
            let nft_ids = Vec::from_iter(sample.iter().map(|sheet| sheet.0.nft_id));
            let place =
                free_character(&view, &nft_ids, wish.into()).context("every character is taken")?;
            let loot = crates_of(&mut local.chain, local.suite.crates()?, player.wallet)?;
            local.entry(&player, id, sample[place].0, loot.first().map(|(id, _)| *id), rng)?
        }
        None => {
            let site = backend.site().with_context(|| {
                format!("this battle needs a ticket: start with --site, or run inkade gangwars join {id} --ticket FILE")
            })?;
            let attested = site.ticket(game_ref, player.wallet, &player.prover()?)?.attested(
                contract,
                id,
                player.wallet,
            )?;
            Entry::Attested {
                attested,
                commitment: player.commit(contract, backend.fresh()?)?,
                spend: None,
            }
        }
    };
    let call = |entry| AnyCall::new(gangwars(contract).join(id, entry, MEDIC_BELOW));
    // Another try may draw another character, and asks for the same seat.
    backend.sit(
        who,
        Seat { kind: Kind::Gangwars, id: Some(id), stake: 0 },
        call(entry),
        &call(Entry::Roster(0)),
    )
}

/// A new hash chain, for the one game that takes it with a seat.
fn commit(backend: &mut Backend, who: usize, kind: Kind) -> Result<Commitment> {
    if kind != Kind::Rhascau {
        return Ok(ANY_COMMITMENT);
    }
    let fresh = backend.fresh()?;
    backend.players[who].commit(backend.contract(kind), fresh)
}

/// Has bots wait at a few tables, so that the embedded chain's lobby is not empty.
pub fn open_bot_tables(backend: &mut Backend) -> Result<()> {
    let token = backend.token.one();
    let clock = Clock { base_seconds: 600, increment_seconds: 5 };
    let duel = |kind, side| Order::Duel { kind, side, clock, casual: false };
    Booking::new(duel(DuelKind::Chess, Side::Black), 10 * token).create(backend, HUMANS)?;
    Booking::new(duel(DuelKind::Checkers, Side::White), 5 * token).create(backend, HUMANS + 1)?;
    let race =
        Booking::new(Order::Rhascau { turn_seconds: TURN_SECONDS, casual: false }, 25 * token);
    Booking { others: vec![HUMANS + 3, HUMANS + 4], ..race }.create(backend, HUMANS + 2).map(drop)
}

//! Taking seats, for each kind of game.

use super::venue::{Seat, Venue, HUMANS};
use crate::{
    chain::Client,
    contracts::gangwars,
    games::{
        duel::DuelKind,
        gangwars::{
            bot::{free_character, MEDIC_BELOW},
            crates_of,
            roster::Roster,
        },
        order::{self, casual_character, Order, TURN_SECONDS},
        Kind,
    },
};
use ::gangwars::Entry;
use anyhow::{Context, Result};
use inkade_core::{
    call::AnyCall,
    due::Spot,
    live::ANY_MOVE_KEY,
    once::{game_of, ANY_COMMITMENT},
};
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
    pub fn create(&self, venue: &mut Venue, who: usize) -> Result<GameId> {
        let Self { order, stake, ref invited, ref others, character, may_be_live } = *self;
        let kind = Kind::from(order);
        let contract = venue.contract(kind);
        let call = |chain| order.call(contract, stake, invited, chain);
        let id = if kind == Kind::Gangwars {
            let id = match venue.house() {
                Some((local, _)) => {
                    let outcome = local.chain.send_any(&local.owner, &call(ANY_COMMITMENT))?;
                    game_of(&outcome.events, contract).context("no battle was created")?
                }
                None => venue.open_battle(who, &call(ANY_COMMITMENT))?,
            };
            enlist(venue, who, id, character)?
        } else {
            let chain = commit(venue, who, kind)?;
            let player = venue.players[who].clone();
            let post = venue.post()?.filter(|_| may_be_live);
            let key = post.map(|post| post.key_to_open(venue.chain(), &player, contract, order));
            let key = key.transpose()?.flatten();
            let [call, plain] = [(chain, key), (ANY_COMMITMENT, key.map(|_| ANY_MOVE_KEY.into()))]
                .map(|(chain, key)| order.call_with(contract, stake, invited, chain, key));
            venue.sit(who, Seat { kind, id: None, stake }, call, &plain)?
        };
        others.iter().try_for_each(|other| join(venue, *other, kind, id, stake).map(drop))?;
        Ok(id)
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
    if kind == Kind::Gangwars {
        let wish = venue.rng.u8(..10);
        return enlist(venue, who, id, wish);
    }
    let spot = Spot { contract: venue.contract(kind), id };
    if let Some((duel, post)) = kind.duel().zip(venue.post()?) {
        let player = venue.players[who].clone();
        let key = post.key_to_join(venue.chain(), &player, duel, spot)?;
        let [call, plain] =
            [key, key.map(|_| ANY_MOVE_KEY.into())].map(|key| order::join_duel(spot, key));
        return venue.sit(who, Seat { kind, id: Some(id), stake }, call, &plain);
    }
    let chain = commit(venue, who, kind)?;
    let [call, plain] =
        [chain, ANY_COMMITMENT].map(|chain| order::join(venue.chain(), kind, spot, chain, 0));
    venue.sit(who, Seat { kind, id: Some(id), stake }, call?, &plain?)
}

/// Joins a battle with a character, or with the next one that is free. A site chooses by itself.
fn enlist(venue: &mut Venue, who: usize, id: GameId, wish: u8) -> Result<GameId> {
    let contract = venue.contract(Kind::Gangwars);
    let spot = Spot { contract, id };
    let player = venue.players[who].clone();
    let view = venue.chain().ask(gangwars(contract).game(id))?;
    let entry = match venue.house() {
        _ if view.terms.casual => Entry::Roster(casual_character(venue.chain(), spot, wish)?),
        Some((local, rng)) => {
            let sample = Roster::sample().characters;
            let nft_ids = Vec::from_iter(sample.iter().map(|sheet| sheet.0.nft_id));
            let place =
                free_character(&view, &nft_ids, wish.into()).context("every character is taken")?;
            let loot = crates_of(&mut local.chain, local.suite.crates()?, player.wallet)?;
            local.entry(&player, id, sample[place].0, loot.first().map(|(id, _)| *id), rng)?
        }
        None => {
            let site = venue.site().with_context(|| {
                format!("this battle needs a ticket: start with --site, or run inkade gangwars join {id} --ticket FILE")
            })?;
            let attested = site.ticket(spot, player.wallet, &player.prover()?)?.attested(
                contract,
                id,
                player.wallet,
            )?;
            Entry::Attested {
                attested,
                commitment: player.commit(contract, venue.fresh()?)?,
                spend: None,
            }
        }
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

/// A new hash chain, for the one game that takes it with a seat.
fn commit(venue: &mut Venue, who: usize, kind: Kind) -> Result<Commitment> {
    if kind != Kind::Rhascau {
        return Ok(ANY_COMMITMENT);
    }
    let fresh = venue.fresh()?;
    venue.players[who].commit(venue.contract(kind), fresh)
}

/// Has bots wait at a few tables, so that the embedded chain's lobby is not empty.
pub fn open_bot_tables(venue: &mut Venue) -> Result<()> {
    let token = venue.token.one();
    let clock = Clock { base_seconds: 600, increment_seconds: 5 };
    let duel = |kind, side| Order::Duel { kind, side, clock, casual: false };
    Booking::new(duel(DuelKind::Chess, Side::Black), 10 * token).create(venue, HUMANS)?;
    Booking::new(duel(DuelKind::Checkers, Side::White), 5 * token).create(venue, HUMANS + 1)?;
    let race =
        Booking::new(Order::Rhascau { turn_seconds: TURN_SECONDS, casual: false }, 25 * token);
    Booking { others: vec![HUMANS + 3, HUMANS + 4], ..race }.create(venue, HUMANS + 2).map(drop)
}

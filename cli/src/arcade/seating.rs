//! Taking seats and giving them up, for each kind of game.

use super::venue::{Venue, HUMANS};
use crate::{
    chain::{events_of, Client},
    contracts::{duel, gangwars, rhascau, solitaire},
    games::{
        duel::DuelKind,
        gangwars::{crates_of, roster::Roster},
        Kind,
    },
};
use ::gangwars::{events::Created, Entry, Format, Terms};
use anyhow::{bail, Context, Result};
use inkade_rules::{klondike::Difficulty, Side};
use inkade_table::{
    duel::{Clock, Duel},
    Table,
};
use inkade_traits::{Balance, GameId};

/// The health below which the arcade's fighters use a medic kit.
const MEDIC_BELOW: u16 = 250;

/// A new game, as its creator wants it.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    Duel {
        kind: DuelKind,
        side: Side,
        clock: Clock,
    },
    Race,
    Cards {
        difficulty: Difficulty,
        casual: bool,
    },
    /// It is ranked on the embedded chain, whose attestor is at hand, and casual on a node.
    Battle {
        team_size: u8,
        character: u8,
    },
}

impl Order {
    pub fn kind(self) -> Kind {
        match self {
            Self::Duel { kind, .. } => kind.into(),
            Self::Race => Kind::Rhascau,
            Self::Cards { .. } => Kind::Solitaire,
            Self::Battle { .. } => Kind::Gangwars,
        }
    }
}

/// Creates a game, with a player in its first seat.
pub fn create(venue: &mut Venue, who: usize, order: Order, stake: Balance) -> Result<GameId> {
    let (kind, what) = (order.kind(), format!("{order:?}"));
    let contract = venue.contract(kind);
    match order {
        Order::Duel { side, clock, .. } => venue.sit(
            who,
            kind,
            &what,
            stake,
            duel(contract).create(side, clock, stake, None, None),
        ),
        Order::Race => {
            let fresh = venue.fresh()?;
            let chain = venue.players[who].commit(contract, fresh)?;
            venue.sit(
                who,
                kind,
                &what,
                stake,
                rhascau(contract).create(600, Vec::new(), Some(chain)),
            )
        }
        Order::Cards { difficulty, casual } => {
            venue.sit(who, kind, &what, stake, solitaire(contract).create(difficulty, casual))
        }
        Order::Battle { team_size, character } => {
            let casual = !venue.is_embedded();
            let (format, crates) =
                (Format::Full { team_size, modes: Vec::new() }, u8::from(!casual));
            let terms = Terms {
                casual,
                format,
                registration_seconds: 86_400,
                reveal_seconds: 600,
                max_rounds: None,
                crates_for_playing: crates,
                crates_for_winning: crates,
            };
            let events = match venue.house() {
                Some((local, _)) => {
                    local.chain.send(&local.owner, gangwars(contract).create(terms))?.outcome.events
                }
                None => venue.send(who, None, gangwars(contract).create(terms))?,
            };
            let id = events_of::<Created>(&events, contract)
                .first()
                .context("no battle was created")?
                .id;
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
    let (contract, what) = (venue.contract(kind), format!("join {id}"));
    match kind {
        Kind::Chess | Kind::Checkers => venue.sit(who, kind, &what, stake, duel(contract).join(id)),
        Kind::Rhascau => {
            let (casual, fresh) =
                (venue.chain().ask(rhascau(contract).game(id))?.casual, venue.fresh()?);
            let chain =
                (!casual).then(|| venue.players[who].commit(contract, fresh)).transpose()?;
            venue.sit(who, kind, &what, stake, rhascau(contract).join(id, chain))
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
    let (contract, player) = (venue.contract(Kind::Gangwars), venue.players[who].clone());
    let (fight, sample) =
        (venue.chain().ask(gangwars(contract).game(id))?, Roster::sample().characters);
    let nft_id = |number: u8| {
        if fight.terms.casual {
            number.into()
        } else {
            sample[usize::from(number)].0.nft_id
        }
    };
    let is_free = |number: &u8| {
        fight.battle.fighters.iter().all(|fighter| fighter.character.nft_id != nft_id(*number))
    };
    let number = (wish..10).chain(0..wish).find(is_free).context("every character is taken")?;
    let entry = match venue.house() {
        _ if fight.terms.casual => Entry::Roster(number),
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
    venue.sit(
        who,
        Kind::Gangwars,
        &format!("join {id}"),
        0,
        gangwars(contract).join(id, entry, MEDIC_BELOW),
    )
}

/// The messages that every game has, under types of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Leave,
    Resign,
    ClaimTimeout,
}

pub fn exit(
    venue: &mut Venue,
    who: usize,
    kind: Kind,
    id: GameId,
    table: &Table,
    exit: Exit,
) -> Result<()> {
    let (contract, player) = (venue.contract(kind), venue.players[who].clone());
    let table_if_seated = player.seat(table).map(|_| table);
    if exit == Exit::ClaimTimeout {
        player.catch_up(venue.chain(), table.deadline)?;
    }
    macro_rules! send {
        ($calls:expr, $resign:ident) => {
            match exit {
                Exit::Leave => venue.send(who, table_if_seated, $calls.leave(id)),
                Exit::Resign => venue.send(who, table_if_seated, $calls.$resign(id)),
                Exit::ClaimTimeout => venue.send(who, table_if_seated, $calls.claim_timeout(id)),
            }
        };
    }
    match kind {
        Kind::Chess | Kind::Checkers => send!(duel(contract), resign),
        Kind::Rhascau => send!(rhascau(contract), resign),
        Kind::Solitaire => send!(solitaire(contract), resign),
        // A fighter can only leave, and only before the battle.
        Kind::Gangwars => send!(gangwars(contract), leave),
    }
    .map(drop)
}

/// Has bots wait at a few tables, so that the embedded chain's lobby is not empty.
pub fn open_bot_tables(venue: &mut Venue) -> Result<()> {
    let (token, clock) = (venue.token.one(), Clock { base_seconds: 600, increment_seconds: 5 });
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
    let id = create(venue, HUMANS + 2, Order::Race, 25 * token)?;
    (HUMANS + 3..HUMANS + 5)
        .try_for_each(|who| join(venue, who, Kind::Rhascau, id, 25 * token).map(drop))
}

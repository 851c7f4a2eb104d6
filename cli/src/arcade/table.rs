//! The screen of one game. It has what all games share, around a [`Board`] of the game's own.

use super::{
    battle::BattleBoard,
    canvas::{clock, Canvas},
    cards::CardBoard,
    duel::DuelBoard,
    race::RaceBoard,
    screen::{Input, Key, Screen, Step},
    seating::{self, Exit},
    venue::Venue,
};
use crate::{contracts::game, games::Kind, notation::words};
use anyhow::Result;
use inkade_table::{Game, Status, Table};
use inkade_traits::{AccountId, GameId};
use ratatui::{crossterm::event::KeyCode, layout::Rect};
use std::time::Duration;

/// Which game a board shows.
#[derive(Clone, Copy)]
pub struct Spot {
    pub kind: Kind,
    pub contract: AccountId,
    pub id: GameId,
}

/// The part of a game's screen that is its own. The methods are those of [`Screen`].
pub trait Board {
    fn table(&self) -> &Table;
    fn refresh(&mut self, venue: &mut Venue) -> Result<()>;
    fn chore(&mut self, venue: &mut Venue) -> Result<bool>;
    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue);
    fn keys(&self, venue: &Venue) -> Vec<Key>;
    /// `None` leaves the input to the table.
    fn input(&mut self, input: &Input, venue: &mut Venue) -> Result<Option<Step>>;

    /// The seat that is to act, where people at one keyboard take turns.
    fn mover(&self) -> Option<u8> {
        None
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(400)
    }
}

struct TableScreen {
    spot: Spot,
    board: Box<dyn Board>,
}

pub fn open(venue: &mut Venue, kind: Kind, id: GameId) -> Result<Step> {
    let spot = Spot { kind, contract: venue.contract(kind), id };
    let mut board: Box<dyn Board> = match (kind, kind.duel()) {
        (_, Some(duel)) => Box::new(DuelBoard::load(venue, spot, duel)?),
        (Kind::Rhascau, _) => Box::new(RaceBoard::load(venue, spot)?),
        (Kind::Solitaire, _) => Box::new(CardBoard::load(venue, spot)?),
        _ => Box::new(BattleBoard::load(venue, spot)?),
    };
    board.refresh(venue)?;
    Ok(Step::Open(Box::new(TableScreen { spot, board })))
}

/// How a game stands that has not begun or has ended, or whose time is up.
pub fn verdict(table: &Table, venue: &Venue) -> Option<String> {
    let prize = table.prize_and_fee().0;
    Some(match table.status {
        Status::Ended(end) => match end.winner {
            Some(seat) if prize > 0 => format!(
                "{} wins {} by {}.",
                venue.name(*table.wallet(seat)),
                venue.amount(prize),
                words(end.reason)
            ),
            Some(seat) => {
                format!("{} wins by {}.", venue.name(*table.wallet(seat)), words(end.reason))
            }
            None => format!("No winner: {}.", words(end.reason)),
        },
        _ if venue.now >= table.deadline => "The time is up.".into(),
        Status::Open => format!("Waiting for players: {}", clock(table.deadline - venue.now)),
        Status::Playing => return None,
    })
}

impl TableScreen {
    /// The person at this keyboard who acts: the mover, or else the first who has a seat.
    fn actor(&self, venue: &Venue) -> Option<usize> {
        let humans = venue.humans(self.board.table());
        let mover = humans.iter().find(|(seat, _)| Some(*seat) == self.board.mover());
        mover.or(humans.first()).map(|(_, who)| *who)
    }

    /// The table's own keys that would work now.
    fn offers(&self, venue: &Venue) -> Vec<(char, &'static str)> {
        let (table, kind, seated) =
            (self.board.table(), self.spot.kind, self.actor(venue).is_some());
        let (playing, overdue) =
            (table.status == Status::Playing, table.end().is_none() && venue.now >= table.deadline);
        let offers = [
            ('j', "join", table.is_open(venue.now) && !seated && kind != Kind::Solitaire),
            ('l', "leave", table.status == Status::Open && seated),
            (
                'c',
                if kind == Kind::Solitaire { "void" } else { "claim timeout" },
                overdue && !(playing && kind == Kind::Gangwars),
            ),
            ('x', "resign", playing && seated && kind != Kind::Gangwars),
        ];
        offers
            .into_iter()
            .filter(|offer| offer.2 && !venue.players.is_empty())
            .map(|(key, does, _)| (key, does))
            .collect()
    }
}

impl Screen for TableScreen {
    fn title(&self) -> String {
        format!("{} #{}", self.spot.kind, self.spot.id)
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        self.board.refresh(venue)
    }

    fn chore(&mut self, venue: &mut Venue) -> Result<bool> {
        let table = self.board.table();
        let Some(who) =
            self.actor(venue).filter(|_| table.end().is_some() && table.ranked && !table.reported)
        else {
            return self.board.chore(venue);
        };
        let sent = venue.send(who, None, game(self.spot.contract).report(self.spot.id));
        self.board.refresh(venue)?;
        // Another player's client may have been first.
        sent.map(|_| true)
            .or_else(|error| if self.board.table().reported { Ok(true) } else { Err(error) })
    }

    fn pace(&self) -> Duration {
        self.board.pace()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        self.board.draw(canvas, area, venue);
    }

    fn keys(&self, venue: &Venue) -> Vec<Key> {
        let offers = self.offers(venue).into_iter().map(|(key, does)| Key::letter(key, does));
        self.board.keys(venue).into_iter().chain(offers).chain([Key::ESCAPE.does("back")]).collect()
    }

    fn input(&mut self, input: Input, venue: &mut Venue) -> Result<Step> {
        if let Some(step) = self.board.input(&input, venue)? {
            return Ok(step);
        }
        let (Spot { kind, id, .. }, table, who) =
            (self.spot, self.board.table().clone(), self.actor(venue).unwrap_or(0));
        let (stake, is_offered) =
            (table.min_stake, |key: &char| self.offers(venue).iter().any(|offer| offer.0 == *key));
        let exit = |exit| {
            Box::new(move |venue: &mut Venue| {
                seating::exit(venue, who, kind, id, &table, exit).map(|()| Step::Stay)
            })
        };
        let join = Box::new(move |venue: &mut Venue| {
            seating::join(venue, 0, kind, id, stake).map(|_| Step::Stay)
        });
        Ok(match input.letter().filter(is_offered) {
            Some('j') if stake > 0 => {
                Step::Ask(format!("Stake {} on {kind} #{id}?", venue.token.show(stake)), join)
            }
            Some('j') => Step::Send(join),
            Some('l') => Step::Send(exit(Exit::Leave)),
            Some('c') => Step::Send(exit(Exit::ClaimTimeout)),
            Some('x') => Step::Ask(
                format!("Give up as {}? Any stake is lost.", venue.name(venue.players[who].wallet)),
                exit(Exit::Resign),
            ),
            _ if input.is(KeyCode::Esc) || input.letter() == Some('q') => Step::Back,
            _ => Step::Stay,
        })
    }
}

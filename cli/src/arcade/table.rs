//! The screen of one game. It has what all games share, around a [`Board`] of the game's own.

use super::{
    board::Board,
    canvas::Canvas,
    duel::DuelBoard,
    ending,
    gangwars::GangwarsBoard,
    help,
    input::{Input, Key},
    rhascau::RhascauBoard,
    screen::{sending, Job, Screen, Step},
    seating::{self, Booking},
    solitaire::SolitaireBoard,
    venue::{Venue, HUMANS},
};
use crate::{
    chain::Client,
    contracts::solitaire,
    games::{duel::text::Odds, order::Order, Kind},
};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    due::{Chore, Errand, Exit, Role, Spot},
    finality::Unsettled,
};
use inkade_table::Status;
use inkade_traits::GameId;
use ratatui::{crossterm::event::KeyCode, layout::Rect};
use std::time::Duration;

struct TableScreen {
    kind: Kind,
    spot: Spot,
    board: Box<dyn Board>,
    /// What the game has brought the user, once it has ended.
    earnings: Option<String>,
    label: String,
    unsettled: Option<Unsettled>,
}

/// Creates a game and opens it, after asking if it costs anything.
pub fn book(venue: &mut Venue, who: usize, mut booking: Booking) -> Result<Step> {
    let kind = Kind::from(booking.order);
    let mut question =
        format!("Stake {} on a new game of {kind}?", venue.token.show(booking.stake));
    if let Order::Solitaire { casual, .. } = booking.order {
        let contract = venue.contract(kind);
        booking.stake =
            if casual { 0 } else { venue.chain().view(solitaire(contract).dealing())?.price };
        question = format!("Pay the dealer {} for this game?", venue.token.show(booking.stake));
    } else if kind == Kind::Rhascau && !venue.is_embedded() && booking.invited.is_empty() {
        question += " At an open table, two players can collude.";
    }
    let is_free = booking.stake == 0;
    let job = Box::new(move |venue: &mut Venue| {
        let id = booking.create(venue, who)?;
        open(venue, kind, id)
    });
    Ok(if is_free { Step::Send(job) } else { Step::Ask(question, job) })
}

/// Opens a game of the current contract.
pub fn open(venue: &mut Venue, kind: Kind, id: GameId) -> Result<Step> {
    open_at(venue, kind, Spot { contract: venue.contract(kind), id })
}

pub fn open_at(venue: &mut Venue, kind: Kind, spot: Spot) -> Result<Step> {
    let mut board: Box<dyn Board> = match (kind, kind.duel()) {
        (_, Some(duel)) => Box::new(DuelBoard::load(venue, spot, duel)?),
        (Kind::Rhascau, _) => Box::new(RhascauBoard::load(venue, spot)?),
        (Kind::Solitaire, _) => Box::new(SolitaireBoard::load(venue, spot)?),
        _ => Box::new(GangwarsBoard::load(venue, spot)?),
    };
    board.refresh(venue)?;
    let earnings = ending::earnings(venue, kind, spot, board.table())?;
    let (label, unsettled) = (venue.label(kind, spot), venue.unsettled(kind, spot)?);
    Ok(Step::Open(Box::new(TableScreen { kind, spot, board, earnings, label, unsettled })))
}

impl TableScreen {
    /// The person at this keyboard who acts: the mover, or else the first who has a seat.
    fn actor(&self, venue: &Venue) -> Option<usize> {
        let humans = venue.humans(self.board.table());
        let mover = humans.iter().find(|(seat, _)| Some(*seat) == self.board.mover());
        mover.or(humans.first()).map(|(_, who)| *who)
    }

    /// What is due from any of the keys here, and from which.
    fn errand(&self, venue: &Venue) -> Option<(usize, Errand)> {
        let view = self.board.view();
        (0..view.table().seats.len() as u8).find_map(|seat| {
            let who = venue.holder(view.table(), seat)?;
            let errand = view.due(Role::Seat(seat), venue.now).errand()?;
            match errand.chore {
                // A person sees that the lobby has expired, and closes it with a key.
                Chore::CloseLobby => None,
                Chore::Report | Chore::Claim if who >= HUMANS => None,
                _ => Some((who, errand)),
            }
        })
    }

    fn exit(&self, who: usize, exit: Exit) -> Job {
        let deadline = self.board.table().deadline;
        let send = sending(who, self.spot, self.board.table(), self.kind.exit(self.spot, exit));
        Box::new(move |venue| {
            if exit == Exit::ClaimTimeout {
                venue.players[who].clone().catch_up(venue.chain(), deadline)?;
            }
            send(venue)
        })
    }

    /// The table's own keys that would work now.
    fn offers(&self, venue: &Venue) -> Vec<(char, &'static str)> {
        let table = self.board.table();
        let kind = self.kind;
        let seated = self.actor(venue).is_some();
        let playing = table.status == Status::Playing;
        let overdue =
            table.end().is_none() && venue.now >= table.deadline && self.board.is_on_chain();
        let has_seats = table.is_open(venue.now) && self.spot.contract == venue.contract(kind);
        let is_fillable = has_seats && !table.ranked && table.invited.is_empty();
        let offers = [
            ('j', "join", has_seats && !seated && kind != Kind::Solitaire),
            ('l', "leave", table.status == Status::Open && seated),
            (
                'c',
                if kind == Kind::Solitaire { "void" } else { "claim timeout" },
                overdue && !(playing && kind == Kind::Gangwars),
            ),
            ('x', "resign", playing && seated && kind != Kind::Gangwars),
            ('b', "call bots", is_fillable && seated && venue.site().is_some()),
            (
                'm',
                if kind.duel().is_some() { "rematch" } else { "again" },
                table.end().is_some() && seated,
            ),
            ('s', "save", table.end().is_some() && kind.duel().is_some()),
        ];
        offers
            .into_iter()
            .filter(|offer| offer.2 && (offer.0 == 's' || !venue.players.is_empty()))
            .map(|(key, does, _)| (key, does))
            .collect()
    }
}

impl Screen for TableScreen {
    fn title(&self) -> String {
        format!("{}{}", self.label, if self.unsettled.is_some() { " · not final yet" } else { "" })
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        self.board.refresh(venue)?;
        self.earnings = ending::earnings(venue, self.kind, self.spot, self.board.table())?;
        self.unsettled = venue.unsettled(self.kind, self.spot)?;
        Ok(())
    }

    fn footer(&self) -> Option<String> {
        self.earnings.clone().filter(|_| self.board.is_told())
    }

    fn chore(&mut self, venue: &mut Venue) -> Result<bool> {
        let Some((who, errand)) = self.errand(venue) else {
            return self.board.chore(venue);
        };
        let Err(error) = venue.run(who, self.spot, self.board.table(), errand) else {
            return Ok(true);
        };
        // Another player's client may have been first.
        let before = self.board.view().encoded();
        self.board.refresh(venue)?;
        if self.board.view().encoded() == before {
            return Err(error);
        }
        Ok(true)
    }

    fn pace(&self) -> Duration {
        self.board.pace()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        self.board.draw(canvas, area, venue);
    }

    fn keys(&self, venue: &Venue) -> Vec<Key> {
        let offers = self.offers(venue).into_iter().map(|(key, does)| Key::letter(key, does));
        self.board
            .keys(venue)
            .into_iter()
            .chain(offers)
            .chain([Key::letter('?', "help"), Key::ESCAPE.does("back")])
            .collect()
    }

    fn input(&mut self, input: Input, venue: &mut Venue) -> Result<Step> {
        if let Some(step) = self.board.input(&input, venue)? {
            return Ok(step);
        }
        let kind = self.kind;
        let spot = self.spot;
        let id = spot.id;
        let who = self.actor(venue).unwrap_or(0);
        let stake = self.board.table().min_stake;
        let is_offered = |key: &char| self.offers(venue).iter().any(|offer| offer.0 == *key);
        let join = Box::new(move |venue: &mut Venue| {
            ensure!(spot.contract == venue.contract(kind), "this table's contract is retired");
            seating::join(venue, 0, kind, id, stake).map(|_| Step::Stay)
        });
        Ok(match input.letter().filter(is_offered) {
            Some('j') if stake > 0 => {
                let odds = kind
                    .duel()
                    .map(|_| Odds::of_joining(self.board.table(), stake).show(&venue.token));
                let question = format!(
                    "Stake {} on {kind} #{id}? {}",
                    venue.token.show(stake),
                    odds.unwrap_or_default()
                );
                Step::Ask(question, join)
            }
            Some('j') => Step::Send(join),
            Some('l') => Step::Send(self.exit(who, Exit::Leave)),
            Some('c') => Step::Send(self.exit(who, Exit::ClaimTimeout)),
            Some('x') => Step::Ask(
                format!("Give up as {}? Any stake is lost.", venue.name(venue.players[who].wallet)),
                self.board.resignation().unwrap_or_else(|| self.exit(who, Exit::Resign)),
            ),
            Some('b') => Step::Send(Box::new(move |venue| {
                let user = venue.user()?;
                venue.site().context("there is no site")?.fill(
                    spot,
                    user.wallet,
                    &user.prover()?,
                )?;
                Ok(Step::Say("The bots are on their way.".into()))
            })),
            Some('m') => match ending::challenge(venue, kind, self.board.table())? {
                Some(id) => open(venue, kind, id)?,
                None => {
                    let (who, booking) = ending::rematch(venue, &*self.board)?;
                    book(venue, who, booking)?
                }
            },
            Some('s') => Step::Send(Box::new(move |venue| ending::save(venue, kind, spot))),
            _ if input.letter() == Some('?') => help::page(kind),
            _ if !input.is(KeyCode::Esc) && input.letter() != Some('q') => Step::Stay,
            _ if self.board.needs_watching() => Step::Ask(
                "This live game is not settled. Unless `inkade guard` watches it, you can lose it. Leave?".into(),
                Box::new(|_| Ok(Step::Back)),
            ),
            _ => Step::Back,
        })
    }
}

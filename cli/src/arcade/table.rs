//! The screen of one game. It has what all games share, around a [`Board`] of the game's own.

use super::{
    backend::{Backend, HUMANS},
    board::Board,
    canvas::Canvas,
    duel::DuelBoard,
    ending,
    gangwars::GangwarsBoard,
    help,
    input::{Input, Key},
    rhascau::RhascauBoard,
    screen::{sending, sending_overdue, Job, Screen, Step},
    seating::{self, Booking},
    solitaire::SolitaireBoard,
};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    contracts::solitaire,
    due::{Chore, DueCall, Exit, GameRef, Role},
    finality::Unsettled,
    games::{duel::text::Odds, order::Order, Kind},
};
use inkade_native::chain::Client;
use inkade_table::Status;
use inkade_traits::GameId;
use ratatui::{crossterm::event::KeyCode, layout::Rect};
use std::time::Duration;

struct TableScreen {
    kind: Kind,
    game_ref: GameRef,
    board: Box<dyn Board>,
    /// What the game has brought the user, once it has ended.
    earnings: Option<String>,
    label: String,
    unsettled: Option<Unsettled>,
}

/// Creates a game and opens it, after asking if it costs anything.
pub fn book(backend: &mut Backend, who: usize, mut booking: Booking) -> Result<Step> {
    let kind = booking.order.kind();
    let mut question =
        format!("Stake {} on a new game of {kind}?", backend.token.show(booking.stake));
    if let Order::Solitaire { casual, .. } = booking.order {
        let contract = backend.contract(kind);
        booking.stake =
            if casual { 0 } else { backend.chain().view(solitaire(contract).dealing())?.price };
        question = format!("Pay the dealer {} for this game?", backend.token.show(booking.stake));
    } else if kind == Kind::Rhascau && !backend.is_embedded() && booking.invited.is_empty() {
        question += " At an open table, two players can collude.";
    }
    let is_free = booking.stake == 0;
    let job = Box::new(move |backend: &mut Backend| {
        let id = booking.create(backend, who)?;
        open(backend, kind, id)
    });
    Ok(if is_free { Step::Send(job) } else { Step::Ask(question, job) })
}

/// Opens a game of the current contract.
pub fn open(backend: &mut Backend, kind: Kind, id: GameId) -> Result<Step> {
    open_at(backend, kind, GameRef { contract: backend.contract(kind), id })
}

pub fn open_at(backend: &mut Backend, kind: Kind, game_ref: GameRef) -> Result<Step> {
    let mut board: Box<dyn Board> = match (kind, kind.duel()) {
        (_, Some(duel)) => Box::new(DuelBoard::load(backend, game_ref, duel)?),
        (Kind::Rhascau, _) => Box::new(RhascauBoard::load(backend, game_ref)?),
        (Kind::Solitaire, _) => Box::new(SolitaireBoard::load(backend, game_ref)?),
        _ => Box::new(GangwarsBoard::load(backend, game_ref)?),
    };
    board.refresh(backend)?;
    let earnings = ending::earnings(backend, kind, game_ref, board.table())?;
    let (label, unsettled) = (backend.label(kind, game_ref), backend.unsettled(kind, game_ref)?);
    Ok(Step::Open(Box::new(TableScreen { kind, game_ref, board, earnings, label, unsettled })))
}

impl TableScreen {
    /// The person at this keyboard who acts: the mover, or else the first who has a seat.
    fn actor(&self, backend: &Backend) -> Option<usize> {
        let humans = backend.humans(self.board.table());
        let mover = humans.iter().find(|(seat, _)| Some(*seat) == self.board.mover());
        mover.or(humans.first()).map(|(_, who)| *who)
    }

    /// What is due from any of the keys here, and from which.
    fn due_call(&self, backend: &Backend) -> Option<(usize, DueCall)> {
        let view = self.board.view();
        (0..view.table().seats.len() as u8).find_map(|seat| {
            let who = backend.holder(view.table(), seat)?;
            let due_call = view.due(Role::Seat(seat), backend.now).call()?;
            match due_call.chore {
                // A person sees that the time is up, and acts on it with a key.
                Chore::CloseLobby | Chore::Timeout => None,
                Chore::Report | Chore::Claim if who >= HUMANS => None,
                _ => Some((who, due_call)),
            }
        })
    }

    fn exit(&self, who: usize, exit: Exit) -> Job {
        let job = if exit == Exit::ClaimTimeout { sending_overdue } else { sending };
        job(who, self.game_ref, self.board.table(), self.kind.exit(self.game_ref, exit))
    }

    /// The table's own keys that would work now.
    fn offers(&self, backend: &Backend) -> Vec<(char, &'static str)> {
        let table = self.board.table();
        let kind = self.kind;
        let seated = self.actor(backend).is_some();
        let playing = table.status == Status::Playing;
        let overdue =
            table.end().is_none() && backend.now >= table.deadline && self.board.is_on_chain();
        let has_seats =
            table.is_open(backend.now) && self.game_ref.contract == backend.contract(kind);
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
            ('b', "call bots", is_fillable && seated && backend.site().is_some()),
            (
                'm',
                if kind.duel().is_some() { "rematch" } else { "again" },
                table.end().is_some() && seated,
            ),
            ('s', "save", table.end().is_some() && kind.duel().is_some()),
        ];
        offers
            .into_iter()
            .filter(|offer| offer.2 && (offer.0 == 's' || !backend.players.is_empty()))
            .map(|(key, does, _)| (key, does))
            .collect()
    }
}

impl Screen for TableScreen {
    fn title(&self) -> String {
        format!("{}{}", self.label, if self.unsettled.is_some() { " · not final yet" } else { "" })
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        self.board.refresh(backend)?;
        self.earnings = ending::earnings(backend, self.kind, self.game_ref, self.board.table())?;
        self.unsettled = backend.unsettled(self.kind, self.game_ref)?;
        Ok(())
    }

    fn footer(&self) -> Option<String> {
        self.earnings.clone().filter(|_| self.board.is_told())
    }

    fn chore(&mut self, backend: &mut Backend) -> Result<bool> {
        let Some((who, due_call)) = self.due_call(backend) else {
            return self.board.chore(backend);
        };
        let Err(error) = backend.run(who, self.game_ref, self.board.table(), due_call) else {
            return Ok(true);
        };
        // Another player's client may have been first.
        let before = self.board.view().encoded();
        self.board.refresh(backend)?;
        if self.board.view().encoded() == before {
            return Err(error);
        }
        Ok(true)
    }

    fn pace(&self) -> Duration {
        self.board.pace()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        self.board.draw(canvas, area, backend);
    }

    fn keys(&self, backend: &Backend) -> Vec<Key> {
        let offers = self.offers(backend).into_iter().map(|(key, does)| Key::letter(key, does));
        self.board
            .keys(backend)
            .into_iter()
            .chain(offers)
            .chain([Key::letter('?', "help"), Key::ESCAPE.does("back")])
            .collect()
    }

    fn input(&mut self, input: Input, backend: &mut Backend) -> Result<Step> {
        if let Some(step) = self.board.input(&input, backend)? {
            return Ok(step);
        }
        let kind = self.kind;
        let game_ref = self.game_ref;
        let id = game_ref.id;
        let who = self.actor(backend).unwrap_or(0);
        let stake = self.board.table().min_stake;
        let is_offered = |key: &char| self.offers(backend).iter().any(|offer| offer.0 == *key);
        let join = Box::new(move |backend: &mut Backend| {
            ensure!(
                game_ref.contract == backend.contract(kind),
                "this table's contract is retired"
            );
            seating::join(backend, 0, kind, id, stake).map(|_| Step::Stay)
        });
        Ok(match input.letter().filter(is_offered) {
            Some('j') if stake > 0 => {
                let odds = kind
                    .duel()
                    .map(|_| Odds::of_joining(self.board.table(), stake).show(&backend.token));
                let question = format!(
                    "Stake {} on {kind} #{id}? {}",
                    backend.token.show(stake),
                    odds.unwrap_or_default()
                );
                Step::Ask(question, join)
            }
            Some('j') => Step::Send(join),
            Some('l') => Step::Send(self.exit(who, Exit::Leave)),
            Some('c') => Step::Send(self.exit(who, Exit::ClaimTimeout)),
            Some('x') => Step::Ask(
                format!("Give up as {}? Any stake is lost.", backend.name(backend.players[who].wallet)),
                self.board.resignation().unwrap_or_else(|| self.exit(who, Exit::Resign)),
            ),
            Some('b') => Step::Send(Box::new(move |backend| {
                let user = backend.user()?;
                backend.site().context("there is no site")?.fill(
                    game_ref,
                    user.wallet,
                    &user.prover()?,
                )?;
                Ok(Step::Say("The bots are on their way.".into()))
            })),
            Some('m') => match ending::challenge(backend, kind, self.board.table())? {
                Some(id) => open(backend, kind, id)?,
                None => {
                    let (who, booking) = ending::rematch(backend, &*self.board)?;
                    book(backend, who, booking)?
                }
            },
            Some('s') => Step::Send(Box::new(move |backend| ending::save(backend, kind, game_ref))),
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

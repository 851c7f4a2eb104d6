//! What is due next in a game: one question, with one kind of answer for all five.

use crate::{call::AnyCall, contracts::game, secrets::Secrets};
use anyhow::Result;
use inkade_table::{Game, Status, Table};
use inkade_traits::{AccountId, GameId, Timestamp};

/// Where a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ink::scale_derive(Encode, Decode)]
pub struct GameRef {
    /// Its contract.
    pub contract: AccountId,
    /// Its number there.
    pub id: GameId,
}

/// For whom the question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The holder of a seat.
    Seat(u8),
    /// A dealer of solitaire.
    Dealer(AccountId),
    /// Someone with no part in the game.
    Anyone,
}

impl Role {
    /// A wallet's part at a table.
    pub fn of(wallet: AccountId, table: &Table) -> Self {
        seat_of(wallet, table).map_or(Self::Anyone, Self::Seat)
    }
}

/// A wallet's seat at a table, if it has one.
pub fn seat_of(wallet: AccountId, table: &Table) -> Option<u8> {
    (0..).zip(&table.seats).find(|(_, seat)| seat.player.wallet == wallet).map(|(seat, _)| seat)
}

/// Something to send that takes no decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chore {
    /// End a lobby that has expired, which refunds its seats.
    CloseLobby,
    /// As a dealer, take a game on.
    Accept,
    /// Cut the dealer's deck.
    Cut,
    /// Reveal the next link of one's hash chain.
    Reveal,
    /// Make the teams of a battle, or fight its next rounds.
    Run,
    /// End a game whose result is certain.
    Finish,
    /// Send the result for points.
    Report,
    /// Collect one's crates.
    Claim,
    /// Take a live game to the chain, or answer there.
    Settle,
    /// End a duel whose mover is out of time.
    Timeout,
}

/// Gives bytes that nobody can guess. It is asked only by a chore that needs them.
pub type Fresh<'a> = &'a mut dyn FnMut() -> Result<[u8; 16]>;

type Build = Box<dyn FnOnce(GameRef, &dyn Secrets, Fresh) -> Result<AnyCall>>;

/// A chore, and the way to its call.
pub struct DueCall {
    /// What it is.
    pub chore: Chore,
    /// Whether it is due only because the deadline has passed, which a dry run must see too.
    pub after_deadline: bool,
    /// Whether only the role that was asked about may send it, and not anyone.
    pub needs_seat: bool,
    build: Build,
}

impl DueCall {
    /// The call that does it.
    pub fn call(self, game_ref: GameRef, secrets: &dyn Secrets, fresh: Fresh) -> Result<AnyCall> {
        (self.build)(game_ref, secrets, fresh)
    }
}

/// For whom a game waits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// Players to join.
    Players,
    /// These seats to move or reveal. With none named, any absent seat to come back.
    Seats(Vec<u8>),
    /// A dealer.
    Dealer,
}

/// What is due.
pub enum Due {
    /// Send this now.
    Send(DueCall),
    /// Wait. Once the time is up a timeout can be claimed, which but for a duel's winner is a decision.
    Wait {
        /// For whom.
        on: Awaited,
        /// The deadline.
        until: Timestamp,
    },
    /// The game is over, and nothing is left to do.
    Nothing,
}

impl Due {
    /// What to send now, if anything.
    pub fn call(self) -> Option<DueCall> {
        match self {
            Self::Send(due_call) => Some(due_call),
            _ => None,
        }
    }

    /// What to send now, if it is this chore.
    pub fn only(self, chore: Chore) -> Option<DueCall> {
        self.call().filter(|due_call| due_call.chore == chore)
    }

    /// The seats that are waited for.
    pub fn seats(&self) -> &[u8] {
        match self {
            Self::Wait { on: Awaited::Seats(seats), .. } => seats,
            _ => &[],
        }
    }

    /// A chore that anyone may send.
    pub(crate) fn public(chore: Chore, call: impl FnOnce(GameRef) -> AnyCall + 'static) -> Self {
        let build: Build = Box::new(|game_ref, _, _| Ok(call(game_ref)));
        Self::Send(DueCall { chore, after_deadline: false, needs_seat: false, build })
    }

    /// A chore of one seat's or dealer's own.
    pub(crate) fn own(
        chore: Chore,
        build: impl FnOnce(GameRef, &dyn Secrets, Fresh) -> Result<AnyCall> + 'static,
    ) -> Self {
        Self::Send(DueCall {
            chore,
            after_deadline: false,
            needs_seat: true,
            build: Box::new(build),
        })
    }

    /// The same, as due because of the deadline.
    pub(crate) fn after_deadline(mut self) -> Self {
        if let Self::Send(due_call) = &mut self {
            due_call.after_deadline = true;
        }
        self
    }

    pub(crate) fn wait(on: Awaited, table: &Table) -> Self {
        Self::Wait { on, until: table.deadline }
    }

    /// What is due at any table whose game has not begun or has ended.
    pub(crate) fn at_table<V: View>(view: &V, now: Timestamp) -> Option<Self> {
        let table = view.table();
        Some(match table.status {
            Status::Playing => return None,
            Status::Open if now < table.deadline => Self::wait(Awaited::Players, table),
            Status::Open => {
                Self::public(Chore::CloseLobby, |game_ref| V::exit(game_ref, Exit::ClaimTimeout))
                    .after_deadline()
            }
            Status::Ended(_) => Self::once_ended(table),
        })
    }

    /// What is due at any table once its game has ended.
    pub fn once_ended(table: &Table) -> Self {
        if table.end().is_none() || !table.ranked || table.reported {
            return Self::Nothing;
        }
        Self::public(Chore::Report, |GameRef { contract, id }| {
            AnyCall::new(game(contract).report(id))
        })
    }
}

/// The ways out of a game, which each contract has under types of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Give up a seat before the game begins.
    Leave,
    /// Give up the game. A fighter can only leave.
    Resign,
    /// Act on a deadline that has passed.
    ClaimTimeout,
}

impl Exit {
    /// What to call it.
    pub fn what(self) -> &'static str {
        match self {
            Self::Leave => "the leaving of a seat",
            Self::Resign => "a resignation",
            Self::ClaimTimeout => "the claim of a timeout",
        }
    }
}

/// A value whose bytes can be had without knowing its type.
pub trait Encoded {
    /// Its SCALE encoding. Equal bytes mean that nothing has changed.
    fn encoded(&self) -> Vec<u8>;
}

impl<T: ink::scale::Encode> Encoded for T {
    fn encoded(&self) -> Vec<u8> {
        self.encode()
    }
}

/// A game as its contract shows it.
pub trait View: Encoded {
    /// Its seats, stakes, deadline and result.
    fn table(&self) -> &Table;

    /// What to send now that takes no decision, or what is waited for and until when.
    fn due(&self, role: Role, now: Timestamp) -> Due;

    /// The call for a way out of a game of this kind.
    fn exit(game_ref: GameRef, exit: Exit) -> AnyCall
    where
        Self: Sized;
}

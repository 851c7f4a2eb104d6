//! Live duels, as every client plays them. `docs/live.md` has the protocol.
//!
//! Nothing here sends or stores anything. A client keeps a seat's [`LiveLog`], changes it under a
//! lock, stores it, and only then posts its [`Letter`] or sends what is [due](LiveLog::due).

mod letter;
mod log;
mod plan;
mod refereed;
mod scoresheet;
mod words;

pub use letter::{Delivery, Letter, Notary, Reading, Word, HEARTBEAT, MAX_LETTER_BYTES};
pub use log::{Cause, LiveLog, LAG_ALLOWANCE};
pub use plan::{LiveView, PATIENCE};
pub use refereed::Briefing;
pub use scoresheet::{Fate, Scoresheet, FIRST_MOVE};
pub use words::{News, Voice};

use crate::{
    call::{events_of, AnyCall, Emitted},
    contracts::refereed_duel,
    due::{Chore, Due, DueCall, GameRef},
    games::duel::DuelKind,
};
use ink::scale::Encode;
use inkade_rules::{checkers::Checkers, chess::Chess};
use inkade_table::{
    duel::{
        events::{Played, Settled},
        live::{
            message_for, Live, LiveError, Phase, Pledge, Purpose, RefereedDuel, Ruling, Turn,
            MAX_TURNS, TURNS,
        },
        Bout, Clock, DuelView,
    },
    Status,
};
use inkade_traits::{AccountId, GameId, Text, Timestamp, DAY};

/// What a seat is told that [cannot check](LiveLog::is_blind) a contest.
pub const BLIND: &str =
    "This game was played elsewhere, and only that place is sure to know all of it. \
    There is one answer, so give it there if you can.";

/// What a seat is told that has neither its own log nor the relay's letters.
pub const UNHEARD: &str = "This game was played elsewhere, and its site has not told the moves. \
    From here it would go to the chain without them.";

/// What a seat is told before it takes a refereed game to the chain.
pub const GIVING_UP: &str = "This game has a referee, so taking it to the chain gives it up, \
    unless the referee has been down for both clocks and a minute.";

/// What a player brings to a live game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKey {
    /// The key's account, for a game with no referee.
    Plain(AccountId),
    /// That and the referee, or in solitaire the dealer.
    Refereed(Pledge),
}

impl MoveKey {
    /// What two tries at one seat have in common.
    pub fn blank(self) -> Self {
        let move_key = [0; 32].into();
        match self {
            Self::Plain(_) => Self::Plain(move_key),
            Self::Refereed(pledge) => Self::Refereed(Pledge { move_key, salt: [0; 32], ..pledge }),
        }
    }
}

/// A live game, as the chain has it.
#[derive(Clone, Debug)]
#[ink::scale_derive(Encode, Decode)]
pub struct LiveGame {
    /// Which duel it is.
    pub kind: DuelKind,
    /// Where it is.
    pub game_ref: GameRef,
    /// While it is off the chain, this is its start.
    pub view: DuelView,
    /// Its keys and its phase.
    pub live: Live,
    /// Each seat's pledge, if it has a referee.
    pub pledges: Vec<Pledge>,
}

impl LiveGame {
    /// Whether its turns go between the players now.
    pub fn is_off_chain(&self) -> bool {
        self.view.table.status == Status::Playing && self.live.phase == Phase::OffChain
    }

    /// What a move key signs for some turns.
    pub fn message(&self, turns: &[Turn]) -> Vec<u8> {
        self.message_for(TURNS, turns)
    }

    /// What is signed for a purpose.
    pub fn message_for(&self, purpose: Purpose, turns: &[Turn]) -> Vec<u8> {
        let GameRef { contract, id } = &self.game_ref;
        message_for(purpose, contract, *id, &self.view.progress, &self.live.keys, turns).encode()
    }

    /// Its referee, if it has one.
    pub fn referee(&self) -> Option<AccountId> {
        self.pledges.first().map(|pledge| pledge.referee)
    }

    /// Whether the contract would end the game by a ruling.
    pub fn accepts(&self, notary: &dyn Notary, ruling: &Ruling) -> bool {
        let has_signed = |account: &AccountId, purpose, turns: &[Turn], signature: &[u8; 65]| {
            notary.signer_of(&self.message_for(purpose, turns), signature) == Some(*account)
        };
        ruling.turns.len() <= MAX_TURNS
            && self.referee().is_some_and(|it| ruling.is_signed(&self.live.keys, &it, has_signed))
            && self.replay(&ruling.turns).is_ok_and(|after| after.table.end().is_some())
    }

    /// The sending of a ruling, unless the game has ended.
    pub fn sending(&self, ruling: Ruling) -> Option<DueCall> {
        let rule = |GameRef { contract, id }| {
            AnyCall::new(refereed_duel(contract).rule(id, ruling.into()))
        };
        Due::public(Chore::Settle, rule)
            .call()
            .filter(|_| self.view.table.status == Status::Playing)
    }

    /// The board after some turns, as the contract draws it.
    pub fn rows(&self, turns: &[Turn]) -> Vec<Text> {
        let start = self.live.position.as_ref().and_then(|fen| self.kind.position(&fen.0).ok());
        let mut position = start.unwrap_or_else(|| self.kind.start());
        // A turn with no move changes nothing.
        for turn in turns {
            let _ = position.play(&turn.action.0);
        }
        position.rows()
    }

    /// The game after some turns, by the contract's own code.
    pub fn replay(&self, turns: &[Turn]) -> Result<DuelView, LiveError> {
        match self.kind {
            DuelKind::Chess => Bout::<Chess>::replayed(&self.view, &self.live, turns, 0),
            DuelKind::Checkers => Bout::<Checkers>::replayed(&self.view, &self.live, turns, 0),
        }
    }
}

/// Whether a move is spelled as the rules spell it, so that nobody can pad a transcript.
fn is_plain(kind: DuelKind, before: &DuelView, turn: &Turn) -> bool {
    let is_listed = |actions: Vec<String>| actions.iter().any(|it| it.as_bytes() == turn.action.0);
    turn.action.0.is_empty() || kind.position(&before.fen.0).is_ok_and(|it| is_listed(it.actions()))
}

/// Whether a clock is fast enough for live play to be the better way. In a slow game a player is
/// away for long, and could miss a contest.
pub fn suits(clock: Clock) -> bool {
    clock.base_seconds <= 15 * 60 && clock.increment_seconds <= 60
}

/// For how many milliseconds a seat's key must still work when a live game is taken on: a lobby's
/// usual time, the longest transcript, and a day on the chain.
pub fn lasts(Clock { base_seconds, increment_seconds }: Clock) -> Timestamp {
    let seconds = 2 * u64::from(base_seconds) + MAX_TURNS as u64 * u64::from(increment_seconds);
    2 * DAY + 1_000 * seconds
}

/// The moves among some turns, as if each had been made on the chain.
pub fn moves_of(id: GameId, turns: &[Turn]) -> Vec<Played> {
    let played = |(ply, Turn { seat, action, time_left, .. }): (u32, Turn)| Played {
        id,
        seat,
        ply,
        action,
        time_left,
        previous_block: 0,
    };
    (1..).zip(turns.iter().filter(|turn| !turn.action.0.is_empty()).cloned()).map(played).collect()
}

/// A duel's moves among some events: those of its last transcript, and those made on the chain since.
pub fn moves_in(events: &[Emitted], GameRef { contract, id }: GameRef) -> Vec<Played> {
    let mut moves = Vec::new();
    for event in events.chunks(1) {
        let settled = events_of::<Settled>(event, contract).pop().filter(|it| it.id == id);
        if let Some(Settled { turns, previous_block, .. }) = settled {
            let settled = moves_of(id, &turns).into_iter();
            moves = settled.map(|played| Played { previous_block, ..played }).collect();
        }
        moves.extend(events_of::<Played>(event, contract).into_iter().filter(|it| it.id == id));
    }
    moves
}

/// Whether a seat has yet to take a turn, so that a `Flag` of its own calls the game off.
pub fn may_call_off(turns: &[Turn], seat: u8) -> bool {
    turns.iter().all(|turn| turn.seat != seat)
}

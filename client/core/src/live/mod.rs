//! Live duels, as every client plays them. `docs/live.md` has the protocol.
//!
//! Nothing here sends or stores anything. A client keeps a seat's [`LiveLog`], changes it under a
//! lock, stores it, and only then posts its [`Letter`] or sends what is [due](LiveLog::due).

mod letter;
mod log;
mod plan;
mod words;

pub use letter::{Delivery, Letter, Notary, MAX_LETTER_BYTES};
pub use log::{Cause, LiveLog, LAG_ALLOWANCE};
pub use plan::{LiveView, PATIENCE};

use crate::{
    call::{events_of, Emitted},
    due::GameRef,
    games::duel::DuelKind,
};
use ink::scale::Encode;
use inkade_rules::{checkers::Checkers, chess::Chess};
use inkade_table::{
    duel::{
        events::{Played, Settled},
        live::{signed_message, Live, LiveError, Phase, Turn, MAX_TURNS},
        Bout, Clock, DuelView,
    },
    Status,
};
use inkade_traits::{GameId, Text, Timestamp, DAY};

/// What a seat is told that [cannot check](LiveLog::is_blind) a contest.
pub const BLIND: &str =
    "This game was played elsewhere, and only that place is sure to know all of it. \
    There is one answer, so give it there if you can.";

/// Stands for a move key where two tries at one seat are compared.
pub const ANY_MOVE_KEY: [u8; 32] = [0; 32];

/// A live game, as the chain has it.
#[derive(Clone, Debug)]
pub struct LiveGame {
    /// Which duel it is.
    pub kind: DuelKind,
    /// Where it is.
    pub game_ref: GameRef,
    /// While it is off the chain, this is its start.
    pub view: DuelView,
    /// Its keys and its phase.
    pub live: Live,
}

impl LiveGame {
    /// Whether its turns go between the players now.
    pub fn is_off_chain(&self) -> bool {
        self.view.table.status == Status::Playing && self.live.phase == Phase::OffChain
    }

    /// What a move key signs for some turns.
    pub fn message(&self, turns: &[Turn]) -> Vec<u8> {
        let GameRef { contract, id } = &self.game_ref;
        signed_message(contract, *id, &self.view.progress, &self.live.keys, turns).encode()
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

/// A duel's moves among some events: those of its last transcript, and those made on the chain.
pub fn moves_in(events: &[Emitted], GameRef { contract, id }: GameRef) -> Vec<Played> {
    let settled = events_of::<Settled>(events, contract).into_iter().rfind(|it| it.id == id);
    let mut moves = settled.map_or(Vec::new(), |Settled { turns, previous_block, .. }| {
        let moves = moves_of(id, &turns).into_iter();
        moves.map(|played| Played { previous_block, ..played }).collect()
    });
    moves.extend(events_of::<Played>(events, contract).into_iter().filter(|it| it.id == id));
    moves
}

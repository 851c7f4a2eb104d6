//! What each game brings to its screen.

use super::{
    backend::Backend,
    canvas::Canvas,
    input::{Input, Key},
    screen::{Job, Step},
};
use anyhow::Result;
use inkade_core::games::ending;
use inkade_core::{due::View, games::order::Order, text::clock};
use inkade_table::{Status, Table};
use ratatui::layout::Rect;
use std::time::Duration;

/// The part of a game's screen that is its own. The methods are those of a screen.
pub trait Board {
    fn view(&self) -> &dyn View;
    fn refresh(&mut self, backend: &mut Backend) -> Result<()>;
    /// What bots do, and whatever else needs no key. The table has sent all that is due.
    fn chore(&mut self, backend: &mut Backend) -> Result<bool>;
    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend);
    fn keys(&self, backend: &Backend) -> Vec<Key>;
    /// `None` leaves the input to the table.
    fn input(&mut self, input: &Input, backend: &mut Backend) -> Result<Option<Step>>;

    /// The same game again, as the player in a seat would open it.
    fn again(&self, seat: u8, backend: &Backend) -> Order;

    /// Whether the screen has come to where the chain is, so that the result spoils nothing.
    fn is_told(&self) -> bool {
        true
    }

    fn table(&self) -> &Table {
        self.view().table()
    }

    /// The seat that is to act, where people at one keyboard take turns.
    fn mover(&self) -> Option<u8> {
        None
    }

    /// The job of giving up, where that is not the contract's own message.
    fn resignation(&self) -> Option<Job> {
        None
    }

    /// Whether it is a live game that the user must watch until it is settled.
    fn needs_watching(&self) -> bool {
        false
    }

    /// Whether the contract knows the deadline that is shown.
    fn is_on_chain(&self) -> bool {
        true
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(400)
    }
}

/// How a game stands that has not begun or has ended, or whose time is up.
pub fn verdict(table: &Table, backend: &Backend) -> Option<String> {
    let prize = table.prize_and_fee().0;
    Some(match table.status {
        Status::Ended(end) => match end.winner {
            Some(seat) if prize > 0 => format!(
                "{} wins {} {}.",
                backend.name(*table.wallet(seat)),
                backend.amount(prize),
                ending::how(end.reason)
            ),
            Some(seat) => {
                format!("{} wins {}.", backend.name(*table.wallet(seat)), ending::how(end.reason))
            }
            None => format!("No winner: {}.", ending::name(end.reason)),
        },
        _ if backend.now >= table.deadline => "The time is up.".into(),
        Status::Open => format!("Waiting for players: {}", clock(table.deadline - backend.now)),
        Status::Playing => return None,
    })
}

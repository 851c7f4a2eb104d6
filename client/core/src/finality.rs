//! Whether a fork could still undo a game's money.

use inkade_table::Table;

/// What of a game no final block has yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    /// A seat, with its stake.
    Stakes,
    /// The result, with its payout.
    Payout,
}

impl Unsettled {
    /// Compares a table with the same one in the newest final block, if that has it.
    pub fn of(table: &Table, settled: Option<&Table>) -> Option<Self> {
        let stakes = |table: &Table| {
            Vec::from_iter(table.seats.iter().map(|seat| (seat.player.wallet, seat.stake)))
        };
        if table.end() != settled.and_then(Table::end) {
            return Some(Self::Payout);
        }
        (Some(stakes(table)) != settled.map(stakes)).then_some(Self::Stakes)
    }

    /// Says so.
    pub fn words(self) -> &'static str {
        match self {
            Self::Stakes => "The seats and stakes are not final yet.",
            Self::Payout => "The result and its payout are not final yet.",
        }
    }
}

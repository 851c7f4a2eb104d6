//! Which table suits a player, and what a stake there can bring.

use super::{duel::text::Odds, Kind};
use crate::due::seat_of;
use inkade_rules::Ending;
use inkade_table::{duel::Clock, Seat, Settings, Table};
use inkade_traits::{AccountId, Balance, Identity, Timestamp};

/// Whether a wallet, or with none a newcomer, can take a seat at a table.
pub fn is_free_for(table: &Table, wallet: Option<AccountId>, now: Timestamp) -> bool {
    let is_welcome =
        table.invited.is_empty() || wallet.is_some_and(|it| table.invited.contains(&it));
    table.is_open(now) && is_welcome && wallet.and_then(|wallet| seat_of(wallet, table)).is_none()
}

/// Whether a game was called off, so that nobody won, lost or drew.
pub fn is_void(table: &Table) -> bool {
    table.end().is_some_and(|end| {
        matches!(end.reason, Ending::Cancelled | Ending::Aborted | Ending::Voided)
    })
}

/// Why a clock is too fast for moves on a chain whose blocks take so many milliseconds, if it is.
/// A move can take three blocks to be included, and a game has some forty.
pub fn haste(Clock { base_seconds, increment_seconds }: Clock, block_time: u32) -> Option<String> {
    let (each, taken) =
        (base_seconds / 40 + increment_seconds, block_time.saturating_mul(3) / 1_000);
    (each < taken).then(|| {
        format!("A move can take {taken} seconds to reach this chain, and this clock leaves about {each} for each.")
    })
}

/// Whether a duel could hold one of a site's bots for more than days, so that they take no seat at it.
pub fn is_too_long_for_bots(clock: Clock) -> bool {
    clock.base_seconds > 86_400 || clock.increment_seconds > 3_600
}

/// How an ended game went for a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the words")]
pub enum Fate {
    Won,
    Lost,
    Drawn,
    CalledOff,
}

impl Fate {
    /// That of a seat, if the game has ended. In a battle it is that of the seat's `team`.
    pub fn of(kind: Kind, table: &Table, team: u8) -> Option<Self> {
        Some(match table.end()?.winner {
            _ if is_void(table) => Self::CalledOff,
            Some(winner) if winner == team => Self::Won,
            None if !kind.describe().is_solo => Self::Drawn,
            _ => Self::Lost,
        })
    }
}

/// What the seats of a table have put in.
pub fn pot(table: &Table) -> Balance {
    table.seats.iter().fold(0, |sum, seat| sum.saturating_add(seat.stake))
}

/// What a win brings beside one's own stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Winnings {
    /// For the winner.
    pub prize: Balance,
    /// For the house.
    pub fee: Balance,
}

impl Winnings {
    /// In a new game with so many seats, each of which stakes the same.
    pub fn of_opening(stake: Balance, seats: u8, fee_bps: u16) -> Self {
        Self::against(stake.saturating_mul(seats.saturating_sub(1).into()), fee_bps)
    }

    /// At a table with so many seats, where those that are still free stake the least.
    pub fn of_joining(table: &Table, seats: u8) -> Self {
        let free = usize::from(seats).saturating_sub(table.seats.len() + 1) as Balance;
        Self::against(
            pot(table).saturating_add(table.min_stake.saturating_mul(free)),
            table.fee_bps,
        )
    }

    fn against(others: Balance, fee_bps: u16) -> Self {
        let wallet = [0; 32].into();
        let mut table = Table::new(&Settings { fee_bps, ..Settings::new(wallet) }, 0, 0);
        table.seats.push(Seat { player: Identity { wallet, key: None }, stake: others });
        let prize = Odds::of_joining(&table, 0).prize;
        Self { prize, fee: others - prize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn account(byte: u8) -> AccountId {
        [byte; 32].into()
    }

    fn table(seats: &[(u8, Balance)], invited: &[u8]) -> Table {
        let mut table = Table::new(&Settings { fee_bps: 200, ..Settings::new(account(0)) }, 0, 0);
        let seat =
            |&(byte, stake)| Seat { player: Identity { wallet: account(byte), key: None }, stake };
        table.seats = seats.iter().map(seat).collect();
        table.invited = invited.iter().copied().map(account).collect();
        table.min_stake = 100;
        table
    }

    #[test]
    fn a_seat_is_free_for_a_guest_who_has_none_until_the_deadline() {
        let (open, reserved) = (table(&[(1, 100)], &[]), table(&[(1, 100)], &[2]));
        let wallets = [None, Some(account(1)), Some(account(2)), Some(account(3))];
        assert_eq!(wallets.map(|wallet| is_free_for(&open, wallet, 0)), [true, false, true, true]);
        assert_eq!(
            wallets.map(|wallet| is_free_for(&reserved, wallet, 0)),
            [false, false, true, false]
        );
        assert!(!is_free_for(&open, None, open.deadline));
    }

    #[test]
    fn winnings_are_the_other_stakes_less_the_fee() {
        assert_eq!(Winnings::of_opening(100, 4, 200), Winnings { prize: 294, fee: 6 });
        assert_eq!(
            Winnings::of_joining(&table(&[(1, 500)], &[]), 2),
            Winnings { prize: 490, fee: 10 }
        );
        assert_eq!(Winnings::of_joining(&table(&[(1, 100), (2, 100)], &[]), 4).prize, 294);
    }
}

//! Who gets what of a tournament's pot.

use crate::{Event, TournamentError};
use ink::prelude::vec::Vec;
use inkade_rules::{require, Ending};
use inkade_table::{share, Hosted, Payout, Seat, Table};
use inkade_traits::{AccountId, Balance, Identity, Timestamp};

/// The most sponsors. Their refunds must fit one call.
pub const MAX_SPONSORS: usize = 16;

impl Event {
    /// The entry fees and the sponsors' gifts.
    pub fn pot(&self) -> Balance {
        // They are all in one account, so their sum is a balance too.
        self.payers().fold(0, |sum, seat| sum.saturating_add(seat.stake))
    }

    /// The house's part of the pot, if the tournament is played to its end.
    pub fn house_share(&self) -> Balance {
        share(self.pot(), self.table.fee_bps, crate::WHOLE)
    }

    /// Whether it has been played to its end, and not called off.
    pub fn is_complete(&self) -> bool {
        self.table.end().is_some_and(|end| end.reason == Ending::RoundLimit)
    }

    /// Each seat's prize, by the scores as they stand. Those who are level share their places'
    /// prizes, and the shares of places that nobody has go to the others in proportion. The first
    /// of the leaders gets what does not divide.
    pub fn prizes(&self) -> Vec<Balance> {
        let mut rest = self.pot().saturating_sub(self.house_share());
        let (pot, count) = (rest, self.entrants.len());
        let parts = |from: usize, places: usize| {
            let shares = self.terms.prizes.iter().skip(from).take(places);
            shares.fold(0u16, |sum, part| sum.saturating_add(*part))
        };
        let (mut prizes, mut first) = (Vec::new(), None);
        for (seat, entrant) in self.entrants.iter().enumerate() {
            let scores = || self.entrants.iter().map(|it| it.half_points);
            let above = scores().filter(|it| *it > entrant.half_points).count();
            let level = scores().filter(|it| *it == entrant.half_points).count();
            let prize = match parts(above, level) {
                0 => 0,
                own => share(share(pot, own, parts(0, count)), 1, level.to_le_bytes()[0].into()),
            };
            rest = rest.saturating_sub(prize);
            first = first.or((above == 0).then_some(seat));
            prizes.push(prize);
        }
        if let Some(seat) = first {
            prizes[seat] = prizes[seat].saturating_add(rest);
        }
        prizes
    }

    /// Adds a gift. If there is no room, it pushes the least one out, which it gives for a refund.
    pub(crate) fn sponsor(
        &mut self,
        wallet: AccountId,
        amount: Balance,
    ) -> Result<Option<Seat>, TournamentError> {
        require(amount > 0, TournamentError::GiftTooSmall)?;
        let gift = Seat { player: Identity { wallet, key: None }, stake: amount };
        if let Some(own) = self.sponsors.iter_mut().find(|it| it.player.wallet == wallet) {
            own.stake = own.stake.saturating_add(amount);
        } else if self.sponsors.len() < MAX_SPONSORS {
            self.sponsors.push(gift);
        } else {
            let least = self.sponsors.iter_mut().min_by_key(|it| it.stake);
            let least =
                least.filter(|it| it.stake < amount).ok_or(TournamentError::GiftTooSmall)?;
            return Ok(Some(core::mem::replace(least, gift)));
        }
        Ok(None)
    }

    fn payers(&self) -> impl Iterator<Item = &Seat> {
        self.table.seats.iter().chain(&self.sponsors)
    }
}

impl Hosted for Event {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    /// A page of ten would not fit an answer with its seats and guests, so it has none.
    fn into_table(self) -> Table {
        Table { seats: Vec::new(), invited: Vec::new(), ..self.table }
    }

    fn payouts(&self) -> Vec<Payout> {
        if !self.is_complete() {
            return self.payers().map(|seat| (seat.player.wallet, seat.stake)).collect();
        }
        self.table.seats.iter().map(|seat| seat.player.wallet).zip(self.prizes()).collect()
    }

    fn fee(&self) -> Balance {
        if self.is_complete() {
            self.house_share()
        } else {
            0
        }
    }

    fn is_listed(&self) -> bool {
        self.table.end().is_none()
    }

    fn is_on_offer(&self, _now: Timestamp) -> bool {
        self.is_listed()
    }
}

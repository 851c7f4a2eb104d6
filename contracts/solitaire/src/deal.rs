//! The course of a game, as plain logic that takes the caller and the time as arguments.

use crate::{Deal, Dealer, Phase, SolitaireError};
use ink::prelude::vec::Vec;
use inkade_rules::{
    klondike::{Card, CardError, Difficulty, Klondike, Move},
    require, Ending,
};
use inkade_table::{
    chance::{self, Commitment, Link},
    millis, End, Hosted, Payout, Status, Table, TableError,
};
use inkade_traits::{hash, AccountId, Balance, GameId, Outcome, PlayerReport, Timestamp, DAY};

/// The most moves in one call.
pub const MAX_MOVES: usize = 128;

/// How long a committed game waits for its player before anyone can end it and pay the dealer.
pub const IDLE_LIMIT: Timestamp = 30 * DAY;

impl Deal {
    /// A game that is yet to be dealt.
    pub(crate) fn new(
        id: GameId,
        table: Table,
        difficulty: Difficulty,
        casual: bool,
        dealer_seconds: u32,
        now: Timestamp,
    ) -> Self {
        let mut deal = Self {
            seed: chance::stir(&[0; 32], id.into()),
            table,
            difficulty,
            casual,
            phase: Phase::Accept,
            dealer: None,
            dealer_seconds,
            cut: 0,
            started_at: now,
            since: now,
            played_millis: 0,
            moves: 0,
            klondike: Klondike::new(difficulty),
        };
        deal.enter(Phase::Accept, now);
        deal
    }

    /// Refuses all but the player of a game that has not ended.
    pub(crate) fn require_player(
        &self,
        caller: &AccountId,
        now: Timestamp,
    ) -> Result<(), TableError> {
        require(self.table.end().is_none(), TableError::GameOver)?;
        self.table.seat_of(caller, now).map(drop)
    }

    pub(crate) fn accept(
        &mut self,
        id: GameId,
        dealer: &AccountId,
        chain: Commitment,
        now: Timestamp,
    ) -> Result<(), SolitaireError> {
        self.table.require_lobby()?;
        require(
            self.dealer.is_none_or(|named| named.account == *dealer),
            SolitaireError::NotDealer,
        )?;
        require(self.table.seat_of(dealer, 0).is_err(), SolitaireError::OwnDealer)?;
        self.dealer = Some(Dealer { account: *dealer, chain: chain.accept(id, dealer)? });
        self.table.status = Status::Playing;
        self.enter(Phase::Cut, now);
        Ok(())
    }

    pub(crate) fn cut(
        &mut self,
        cut: u64,
        is_live: bool,
        now: Timestamp,
    ) -> Result<(), SolitaireError> {
        require(self.phase == Phase::Cut, SolitaireError::WrongPhase)?;
        self.cut = cut;
        self.enter(if is_live { Phase::Move } else { Phase::Link }, now);
        Ok(())
    }

    pub(crate) fn reveal(
        &mut self,
        caller: &AccountId,
        link: &Link,
        now: Timestamp,
    ) -> Result<Vec<Card>, SolitaireError> {
        self.table.require_playing()?;
        let dealer = self.dealer.as_mut().filter(|dealer| dealer.account == *caller);
        let dealer = dealer.ok_or(SolitaireError::NotDealer)?;
        require(self.phase == Phase::Link, SolitaireError::WrongPhase)?;
        dealer.chain.reveal(caller, link)?;
        self.enter(Phase::Move, now);
        Ok(self.turn_cards(link))
    }

    /// Turns the cards that are due, as a link and the cut fix them.
    pub(crate) fn turn_cards(&mut self, link: &Link) -> Vec<Card> {
        self.klondike.deal(hash, &chance::stir(link, self.cut))
    }

    /// Makes moves, and tells which card they turned at once.
    pub(crate) fn play(
        &mut self,
        actions: &[Move],
        now: Timestamp,
    ) -> Result<Vec<Card>, SolitaireError> {
        require(self.phase != Phase::Link, CardError::CardDue)?;
        require(self.phase == Phase::Move, SolitaireError::WrongPhase)?;
        require((1..=MAX_MOVES).contains(&actions.len()), SolitaireError::BadMoveCount)?;
        for action in actions {
            self.klondike.play(*action)?;
            self.moves = self.moves.saturating_add(1);
        }
        if self.casual {
            return Ok(self.deal_casually(now));
        }
        self.enter(if self.klondike.is_card_due() { Phase::Link } else { Phase::Move }, now);
        Ok(Vec::new())
    }

    pub(crate) fn finish(&mut self, now: Timestamp) -> Result<(), SolitaireError> {
        require(!self.is_contested(), SolitaireError::WrongPhase)?;
        self.moves = self.moves.saturating_add(self.klondike.play_out()?);
        self.end(Ending::Solved, now);
        Ok(())
    }

    /// Refuses a game whose dealer is not late.
    pub(crate) fn require_late_dealer(&self, now: Timestamp) -> Result<(), SolitaireError> {
        require(self.awaits_dealer(), SolitaireError::WrongPhase)?;
        Ok(self.table.require_overdue(now)?)
    }

    /// Does without a dealer from now on, and tells which cards that turned.
    pub(crate) fn make_casual(&mut self, now: Timestamp) -> Vec<Card> {
        (self.casual, self.dealer) = (true, None);
        (self.table.status, self.table.ranked) = (Status::Playing, false);
        self.deal_casually(now)
    }

    pub(crate) fn claim_timeout(
        &mut self,
        caller: &AccountId,
        now: Timestamp,
    ) -> Result<(), TableError> {
        self.table.require_overdue(now)?;
        if self.awaits_dealer() {
            // Nobody else may take the choice of carrying on from the player.
            self.require_player(caller, now)?;
            self.end(Ending::Voided, now);
        } else {
            self.end(Ending::Timeout, now);
        }
        Ok(())
    }

    pub(crate) fn end(&mut self, reason: Ending, now: Timestamp) {
        let won = reason == Ending::Solved;
        self.enter(self.phase, now);
        self.table.ranked &= won;
        self.table.finish(won.then_some(0), reason, now);
    }

    /// Whether the game has ended in a way that counts for the player's record and the dealer's pay.
    pub(crate) fn is_served(&self) -> bool {
        let counts = |end: &End| !matches!(end.reason, Ending::Voided | Ending::Cancelled);
        !self.casual && self.table.end().is_some_and(counts)
    }

    /// Whether it is a dealer's turn.
    pub fn awaits_dealer(&self) -> bool {
        self.table.end().is_none() && matches!(self.phase, Phase::Accept | Phase::Link)
    }

    fn deal_casually(&mut self, now: Timestamp) -> Vec<Card> {
        let turned = self.klondike.deal(hash, &self.seed);
        self.seed = chance::stir(&self.seed, now);
        self.enter(Phase::Move, now);
        turned
    }

    /// Begins a phase. The player's clock runs only while it is the player's move.
    pub(crate) fn enter(&mut self, phase: Phase, now: Timestamp) {
        if self.phase == Phase::Move {
            self.played_millis = self.played_millis.saturating_add(now.saturating_sub(self.since));
        }
        (self.phase, self.since) = (phase, now);
        self.table.deadline = now.saturating_add(match phase {
            _ if self.casual => Timestamp::MAX,
            Phase::Accept | Phase::Link => millis(self.dealer_seconds),
            Phase::Cut | Phase::Move => IDLE_LIMIT,
        });
    }
}

impl Hosted for Deal {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn into_table(self) -> Table {
        self.table
    }

    /// The price goes to a dealer that has served, and otherwise back to the player.
    fn payouts(&self) -> Vec<Payout> {
        let payee = match &self.dealer {
            Some(dealer) if self.is_served() => &dealer.account,
            _ => self.table.wallet(0),
        };
        Vec::from([(*payee, self.table.seats[0].stake)])
    }

    fn fee(&self) -> Balance {
        0
    }

    /// Only a win is ranked.
    fn results(&self) -> Vec<PlayerReport> {
        Vec::from([PlayerReport {
            wallet: *self.table.wallet(0),
            outcome: Outcome::Won,
            prize: 0,
            destroyed: 0,
        }])
    }

    /// A committed game stays listed to its end, as relinking the list for every card
    /// would cost more than the move.
    fn is_listed(&self) -> bool {
        !self.casual && self.table.end().is_none()
    }

    fn is_on_offer(&self, _now: Timestamp) -> bool {
        self.awaits_dealer()
    }
}

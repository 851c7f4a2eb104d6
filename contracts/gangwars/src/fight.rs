//! The course of a battle, as plain logic that takes the seat and the time as arguments.

use crate::{Fight, Format, GangwarsError, Terms, Ticket};
use ink::prelude::vec::Vec;
use inkade_rules::{
    gangwars::{self, Battle, Boost, Character, Fighter, Mode},
    require, Ending,
};
use inkade_table::{
    chance::{self, ChanceError, Link},
    millis, Hosted, Payout, Settings, Status, Table, TableError,
};
use inkade_traits::{hash, Balance, GameId, Outcome, PlayerReport, Timestamp};

/// The most rounds that one call simulates.
pub const ROUNDS_PER_CALL: u16 = 50;

impl Format {
    /// The fighters of each team.
    pub fn team_size(&self) -> u8 {
        match self {
            Self::Classic => 3,
            Self::Full { team_size, .. } => *team_size,
        }
    }

    /// Whether fighters keep their medic kits.
    pub fn has_medic_kits(&self) -> bool {
        !matches!(self, Self::Classic)
    }
}

impl Fight {
    pub(crate) fn new(
        mut table: Table,
        mut terms: Terms,
        now: Timestamp,
    ) -> Result<Self, GangwarsError> {
        let max_rounds = terms.max_rounds.unwrap_or(100);
        let most_crates = if terms.casual { 0 } else { 5 };
        require((3..=5).contains(&terms.format.team_size()), GangwarsError::BadTeamSize)?;
        require((1..=1_000).contains(&max_rounds), GangwarsError::BadRounds)?;
        require(
            terms.crates_for_playing.max(terms.crates_for_winning) <= most_crates,
            GangwarsError::TooManyCrates,
        )?;
        for limit in [terms.registration_seconds, terms.reveal_seconds] {
            require(Settings::TIME_LIMITS.contains(&limit), TableError::BadTimeLimit)?;
        }
        let mut allowed = Mode::OneOnOne.bit();
        if let Format::Full { modes, .. } = &mut terms.format {
            // Each mode is kept once, which bounds what is stored.
            let mut named = 0;
            modes.retain(|mode| {
                named & mode.bit() == 0 && {
                    named |= mode.bit();
                    true
                }
            });
            allowed |= if named == 0 { (1 << 24) - 1 } else { named };
        }
        table.deadline = now.saturating_add(millis(terms.registration_seconds));
        table.ranked = !terms.casual;
        Ok(Self {
            table,
            terms,
            tickets: Vec::new(),
            started: false,
            seed: [0; 32],
            battle: Battle::new(allowed, max_rounds),
        })
    }

    /// Gives the seat that was just taken its fighter. The last seat opens the time for revealing.
    pub(crate) fn enlist(
        &mut self,
        character: Character,
        boost: Option<Boost>,
        medic_below: u16,
        ticket: Ticket,
        now: Timestamp,
    ) -> Result<Fighter, GangwarsError> {
        let fighters = &mut self.battle.fighters;
        require(
            fighters.iter().all(|other| other.character.nft_id != character.nft_id),
            GangwarsError::CharacterTaken,
        )?;
        let medic_kits = self.terms.format.has_medic_kits();
        require(medic_kits || boost != Some(Boost::MedicKit), GangwarsError::UselessCrate)?;
        let fighter = Fighter::new(character, boost, medic_below, medic_kits)?;
        fighters.push(fighter);
        self.tickets.push(ticket);
        if fighters.len() / 2 == usize::from(self.terms.format.team_size()) {
            self.table.status = Status::Playing;
            self.table.deadline = now.saturating_add(millis(self.terms.reveal_seconds));
        }
        if self.terms.casual {
            self.seed = chance::stir(&self.seed, now);
        }
        Ok(fighter)
    }

    /// Drops the fighter of a seat that has left the lobby, and gives its ticket.
    pub(crate) fn discharge(&mut self, seat: u8) -> Ticket {
        self.battle.fighters.remove(seat.into());
        self.tickets.remove(seat.into())
    }

    pub(crate) fn reveal(
        &mut self,
        seat: u8,
        link: &Link,
        now: Timestamp,
    ) -> Result<(), GangwarsError> {
        let ticket = &mut self.tickets[usize::from(seat)];
        require(!ticket.revealed, ChanceError::SecretNotDue)?;
        require(now < self.table.deadline, GangwarsError::TimeIsUp)?;
        ticket.chain.reveal(self.table.wallet(seat), link)?;
        ticket.revealed = true;
        Ok(())
    }

    pub(crate) fn start(&mut self, id: GameId, now: Timestamp) -> Result<(), GangwarsError> {
        self.require_started(false)?;
        if !self.tickets.iter().all(|ticket| ticket.revealed) {
            self.table.require_overdue(now)?;
        }
        if !self.terms.casual {
            self.seed = chance::first_seed(id, self.tickets.iter().map(|ticket| &ticket.chain));
        }
        self.started = true;
        self.battle.start(hash, &self.seed);
        for (fighter, ticket) in self.battle.fighters.iter_mut().zip(&self.tickets) {
            if !ticket.revealed {
                fighter.health = 0;
            }
        }
        Ok(())
    }

    /// Refuses a battle that is not running, or whose teams are not as `started` says.
    pub(crate) fn require_started(&self, started: bool) -> Result<(), GangwarsError> {
        self.table.require_playing()?;
        require(self.started == started, GangwarsError::WrongPhase)
    }

    pub(crate) fn finish(&mut self, now: Timestamp) -> Result<(), GangwarsError> {
        self.require_started(true)?;
        let (team, reason) = self.battle.result(hash, &self.seed).ok_or(TableError::NotOver)?;
        self.table.ranked &= self.tickets.iter().any(|ticket| ticket.revealed);
        self.table.finish(Some(team), reason, now);
        Ok(())
    }

    pub(crate) fn cancel(&mut self, now: Timestamp) -> Result<(), TableError> {
        self.table.require_lobby()?;
        self.table.require_overdue(now)?;
        self.table.ranked = false;
        self.table.finish(None, Ending::Cancelled, now);
        Ok(())
    }

    /// The boosts of the crates that a seat has earned, whether or not it has claimed them.
    pub fn loot(&self, seat: u8) -> Vec<Boost> {
        let Terms { crates_for_playing, crates_for_winning, .. } = self.terms;
        let crates = match self.outcome(seat.into()) {
            Some(Outcome::Won) => crates_for_playing.saturating_add(crates_for_winning),
            Some(_) => crates_for_playing,
            None => 0,
        };
        gangwars::loot(hash, &self.seed, seat, crates)
    }

    /// How a battle that was fought went for a seat that revealed.
    fn outcome(&self, seat: usize) -> Option<Outcome> {
        let won = self.table.end()?.winner? == self.battle.fighters.get(seat)?.team;
        self.tickets.get(seat)?.revealed.then_some(if won { Outcome::Won } else { Outcome::Lost })
    }
}

impl Hosted for Fight {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn into_table(self) -> Table {
        self.table
    }

    /// A battle takes no stakes.
    fn payouts(&self) -> Vec<Payout> {
        Vec::new()
    }

    fn fee(&self) -> Balance {
        0
    }

    fn results(&self) -> Vec<PlayerReport> {
        let mut results = Vec::new();
        for (number, seat) in self.table.seats.iter().enumerate() {
            if let Some(outcome) = self.outcome(number) {
                results.push(PlayerReport {
                    wallet: seat.player.wallet,
                    outcome,
                    prize: 0,
                    destroyed: 0,
                });
            }
        }
        results
    }
}

//! A turn, put together on this computer and sent as one call.

use super::bot;
use crate::{call::Call, contracts::rhascau, due::seat_of, secrets::Secrets, wording::Explain};
use ::rhascau::{Phase, RhascauError, RhascauView, Step};
use anyhow::{ensure, Result};
use inkade_rules::{
    require,
    rhascau::{roll, Action, Next, RhascauPosition},
    Seed,
};
use inkade_table::{
    chance::{mix, Link},
    Status, TableError,
};
use inkade_traits::{hash as blake2, AccountId, GameId};

/// A message of a seat's.
pub type Message = Call<Result<(), RhascauError>>;

/// The seat whose turn it is, if it is anyone's.
pub fn mover(view: &RhascauView) -> Option<u8> {
    let running =
        view.table.status == Status::Playing && matches!(view.phase, Phase::Link | Phase::Action);
    running.then_some(view.race.mover)
}

/// A turn, or the rest of one, that has not been sent yet.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The link that begins it, unless that is revealed or the race is casual.
    pub link: Option<Link>,
    /// What has been played so far.
    pub steps: Vec<Step>,
    /// The race after that.
    pub race: RhascauPosition,
    next: Next,
    seed: Seed,
    rolls_played: u32,
}

impl Turn {
    /// The player's turn. Its rolls follow from the player's own next link.
    pub fn begin(player: &impl Secrets, contract: AccountId, view: &RhascauView) -> Result<Self> {
        view.table.require_playing().map_err(|error| error.refusal())?;
        let seat = seat_of(player.owner(), &view.table).ok_or(TableError::NotSeated.refusal())?;
        let mover = mover(view).ok_or(RhascauError::WrongPhase.refusal())?;
        ensure!(seat == mover, RhascauError::NotYourTurn.refusal());
        let link = (view.phase == Phase::Link)
            .then(|| player.next_link(contract, &view.chains[usize::from(seat)]));
        Ok(Self::with_link(view, link.transpose()?))
    }

    /// The mover's turn, given the link if one is due.
    pub fn with_link(view: &RhascauView, link: Option<Link>) -> Self {
        let seed = link.map_or(view.seed, |link| mix(&view.seed, &link));
        Self {
            link,
            steps: Vec::new(),
            race: view.race,
            next: Next::RollAgain,
            seed,
            rolls_played: view.rolls_played,
        }
    }

    /// The roll that waits for an action, or `None` once the turn is over.
    pub fn roll(&self) -> Option<u8> {
        self.rolls().first().copied()
    }

    /// The rolls that are left, up to the first that is not a 6.
    pub fn rolls(&self) -> Vec<u8> {
        self.run_from(self.rolls_played)
    }

    /// The further rolls that Bonus would earn, if it is ready.
    pub fn bonus_rolls(&self) -> Vec<u8> {
        if self.race.racers[usize::from(self.race.mover)].bonus_ready > self.race.round {
            return Vec::new();
        }
        self.run_from(self.rolls_played + self.rolls().len() as u32)
    }

    /// Plays the next roll. A refused action changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), RhascauError> {
        require(self.next == Next::RollAgain, RhascauError::TurnOver)?;
        let roll = roll(blake2, &self.seed, self.rolls_played);
        self.next = self.race.play(roll, action)?;
        self.rolls_played += 1;
        self.steps.push(Step { roll, action });
        Ok(())
    }

    /// Passes if the next roll allows nothing else, not even with a skill.
    pub fn pass_if_stuck(&mut self) {
        if self.roll().is_some_and(|roll| self.race.legal_actions(roll) == [Action::Pass]) {
            self.play(Action::Pass).expect("passing is legal");
        }
    }

    /// Lets the bot play the rest.
    pub fn by_bot(mut self) -> Self {
        while let Some(roll) = self.roll() {
            self.play(bot::choose(&self.race, roll)).expect("the bot's action is legal");
        }
        self
    }

    /// The call that sends it.
    pub fn call(&self, contract: AccountId, id: GameId) -> Message {
        rhascau(contract)
            .play(id, self.link, self.steps.iter().map(|step| step.action).collect())
            .into()
    }

    fn run_from(&self, first: u32) -> Vec<u8> {
        let mut rolls = Vec::new();
        while self.next == Next::RollAgain && rolls.last().is_none_or(|last| *last == 6) {
            rolls.push(roll(blake2, &self.seed, first + rolls.len() as u32));
        }
        rolls
    }
}

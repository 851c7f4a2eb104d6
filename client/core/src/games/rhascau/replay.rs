//! A race worked out again from its events, to show it and to check it.

use crate::{
    call::{events_of, Emitted},
    due::GameRef,
    wording::Explain,
};
use ::rhascau::{
    events::{Played, PresenceChanged},
    Presence, RhascauView, Step,
};
use anyhow::{ensure, Result};
use inkade_rules::rhascau::{roll, RhascauPosition, SEATS};
use inkade_table::chance::{first_seed, mix, step, Commitment};
use inkade_traits::hash as blake2;

/// A turn, or a part of one, that the chain has.
pub struct Retold {
    /// What the contract emitted.
    pub played: Played,
    /// The race before it.
    pub before: RhascauPosition,
    /// The race after each of its steps.
    pub after: Vec<RhascauPosition>,
}

/// A race from its first turn to now.
pub struct Replay {
    /// Its turns, in order.
    pub turns: Vec<Retold>,
    race: RhascauPosition,
}

/// Passes over the seats that were absent.
fn pass_to(race: &mut RhascauPosition, round: u8, seat: u8) {
    while (race.round, race.mover) < (round, seat % SEATS) {
        race.end_turn();
    }
}

impl Replay {
    /// Plays the actions of a race's events with the rolls that they state.
    pub fn of(GameRef { contract, id }: GameRef, events: &[Emitted]) -> Result<Self> {
        let mut race = RhascauPosition::default();
        let mut turns = Vec::new();
        for event in events.chunks(1) {
            for PresenceChanged { id: game, seat, presence, .. } in events_of(event, contract) {
                if game == id && presence == Presence::Resigned {
                    race.withdraw(seat % SEATS);
                }
            }
            for played in events_of::<Played>(event, contract).into_iter().filter(|p| p.id == id) {
                pass_to(&mut race, played.round, played.seat);
                let before = race;
                let mut after = Vec::new();
                for Step { roll, action } in &played.steps {
                    race.play(*roll, *action).map_err(|error| error.refusal())?;
                    after.push(race);
                }
                turns.push(Retold { played, before, after });
            }
        }
        Ok(Self { turns, race })
    }

    /// Refuses a committed race if a roll is not what the players' secrets give, or the vehicles
    /// are not where the rolls leave them. It tells how many rolls it has checked.
    pub fn check(&self, GameRef { id, .. }: GameRef, view: &RhascauView) -> Result<usize> {
        ensure!(!view.casual, "the dice of a casual race come from no secret");
        let mut chains = Vec::new();
        for ((seat, now), player) in (0..).zip(&view.chains).zip(&view.table.seats) {
            let own = self.turns.iter().rev().filter(|turn| turn.played.seat == seat);
            let mut head = now.head;
            for link in own.filter_map(|turn| turn.played.link) {
                ensure!(link == head, "a player used a secret to which they had not committed");
                head = step(&player.player.wallet, &link);
            }
            chains.push(Commitment { head, ..*now });
        }
        let (mut seed, mut number, mut checked) = (first_seed(id, &chains), 0, 0);
        for Retold { played, .. } in &self.turns {
            if let Some(link) = &played.link {
                (seed, number) = (mix(&seed, link), 0);
            }
            for Step { roll: stated, .. } in &played.steps {
                ensure!(
                    *stated == roll(blake2, &seed, number),
                    "a roll of round {} is not what the secrets give",
                    played.round
                );
                (number, checked) = (number + 1, checked + 1);
            }
        }
        let mut race = self.race;
        pass_to(&mut race, view.race.round, view.race.mover);
        ensure!(race == view.race, "the vehicles are not where the rolls leave them");
        Ok(checked)
    }
}

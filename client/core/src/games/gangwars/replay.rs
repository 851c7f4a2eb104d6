//! A battle worked out again, to show it and to check it.

use crate::{
    call::{events_of, Emitted},
    due::GameRef,
};
use ::gangwars::{
    events::{Played, Started},
    GangwarsView,
};
use anyhow::{ensure, Context, Result};
use inkade_rules::gangwars::{Fighter, GangwarsPosition, Round};
use inkade_table::chance::first_seed;
use inkade_traits::{hash as blake2, GameId};

/// A battle that has started, worked out on this computer from its public inputs.
pub struct Replay {
    /// The teams as they started.
    pub start: GangwarsPosition,
    /// Every round to the end, and the battle after it.
    pub rounds: Vec<(Round, GangwarsPosition)>,
}

impl Replay {
    /// Uses nothing that the contract computed but, in a casual battle, the seed.
    pub fn of(id: GameId, view: &GangwarsView) -> Result<Self> {
        ensure!(view.started, "battle {id} has not been fought");
        let seed = first_seed(id, view.tickets.iter().map(|ticket| &ticket.chain));
        ensure!(
            view.terms.casual || seed == view.seed,
            "the seed is not the hash of the revealed secrets"
        );
        let mut battle = GangwarsPosition::new(view.battle.modes, view.battle.max_rounds);
        for (Fighter { character, boost, medic_below, .. }, ticket) in
            view.battle.fighters.iter().zip(&view.tickets)
        {
            let fighter =
                Fighter::new(*character, *boost, *medic_below, view.terms.format.has_medic_kits());
            let fighter = fighter.ok().context("a character is out of range")?;
            battle.fighters.push(Fighter {
                health: if ticket.revealed { fighter.health } else { 0 },
                ..fighter
            });
        }
        battle.start(blake2, &view.seed);
        let start = battle.clone();
        let rounds =
            std::iter::from_fn(|| Some((battle.play_round(blake2, &view.seed)?, battle.clone())));
        Ok(Self { start, rounds: rounds.collect() })
    }

    /// The battle after so many rounds.
    pub fn after(&self, rounds: usize) -> &GangwarsPosition {
        self.rounds[..rounds.min(self.rounds.len())]
            .last()
            .map_or(&self.start, |(_, battle)| battle)
    }

    /// Refuses a record of the battle, or of its rounds, that differs from this.
    pub fn check(&self, view: &GangwarsView, rounds: &[Round]) -> Result<()> {
        for (index, (ours, _)) in self.rounds.iter().enumerate() {
            ensure!(
                rounds.get(index) == Some(ours),
                "round {} on the chain is not what the rules give",
                index + 1
            );
        }
        ensure!(rounds.len() == self.rounds.len(), "the chain has rounds after the battle's end");
        let last = self.after(rounds.len());
        ensure!(*last == view.battle, "the fighters on the chain are not as the rules leave them");
        let result = view.table.end().and_then(|end| Some((end.winner?, end.reason)));
        ensure!(
            result == last.result(blake2, &view.seed),
            "the result on the chain is not what the rules give"
        );
        Ok(())
    }

    /// Refuses the events of a battle's blocks if their teams or rounds differ from this.
    pub fn check_events(
        &self,
        GameRef { contract, id }: GameRef,
        view: &GangwarsView,
        events: &[Emitted],
    ) -> Result<()> {
        let started =
            events_of::<Started>(events, contract).into_iter().find(|started| started.id == id);
        let Started { seed, teams, first_team, .. } =
            started.context("the node lacks the battle's first events")?;
        let same_teams = self.start.fighters.iter().map(|fighter| fighter.team).eq(teams);
        ensure!(
            same_teams && (seed, first_team) == (view.seed, self.start.first_team),
            "the teams on the chain are not what the rules give"
        );
        let played = events_of::<Played>(events, contract).into_iter();
        self.check(
            view,
            &Vec::from_iter(played.filter(|played| played.id == id).map(|played| played.round)),
        )
    }
}

//! Gangwars: driving a battle to its end, and checking one that has ended.

pub mod roster;
pub mod text;

use crate::{
    chain::{blake2, events_of, Call, Chain, Client, Emitted},
    contracts::{crates, gangwars},
    history::walk_back,
    player::Player,
};
use ::gangwars::{
    events::{Played, Started},
    Fight, GangwarsError, ROUNDS_PER_CALL,
};
use anyhow::{ensure, Context, Result};
use inkade_psp34::{Id, PSP34Enumerable};
use inkade_rules::gangwars::{Battle, Boost, Fighter, Round};
use inkade_table::{chance::first_seed, Status};
use inkade_traits::{AccountId, CrateId, GameId, Timestamp};

/// A message about a battle.
pub type Message = Call<Result<(), GangwarsError>>;

/// The call that reveals the player's secret, if that is due.
pub fn opening(
    player: &Player,
    contract: AccountId,
    id: GameId,
    fight: &Fight,
    now: Timestamp,
) -> Result<Option<Message>> {
    let is_time = fight.table.status == Status::Playing && now < fight.table.deadline;
    match player.seat(&fight.table).map(|seat| fight.tickets[usize::from(seat)]) {
        Some(ticket) if is_time && !ticket.revealed => Ok(Some(
            gangwars(contract).reveal(id, player.next_link(contract, &ticket.chain)?).into(),
        )),
        _ => Ok(None),
    }
}

/// The call that is due next and that anyone may send, if there is one.
pub fn due(contract: AccountId, id: GameId, fight: &Fight, now: Timestamp) -> Option<Message> {
    let (mut battles, overdue) = (gangwars(contract), now >= fight.table.deadline);
    match fight.table.status {
        Status::Ended(_) => None,
        Status::Open => overdue.then(|| battles.claim_timeout(id).into()),
        Status::Playing if !fight.started => (overdue
            || fight.tickets.iter().all(|ticket| ticket.revealed))
        .then(|| battles.start(id).into()),
        Status::Playing if fight.battle.is_over() => Some(battles.finish(id).into()),
        Status::Playing => Some(battles.simulate(id, ROUNDS_PER_CALL).into()),
    }
}

/// Whether a seat of an ended battle has crates to claim.
pub fn has_claim(fight: &Fight, seat: u8) -> bool {
    let ticket = &fight.tickets[usize::from(seat)];
    let owed = !fight.loot(seat).is_empty() || !fight.started && ticket.spent.is_some();
    fight.table.end().is_some() && owed && !ticket.claimed
}

/// A wallet's crates.
pub fn crates_of(
    chain: &mut dyn Chain,
    contract: AccountId,
    wallet: AccountId,
) -> Result<Vec<(CrateId, Boost)>> {
    let mut found = Vec::new();
    while let Ok(Id::U64(id)) =
        chain.view(crates(contract).owners_token_by_index(wallet, found.len() as u128))?
    {
        found.push((
            id,
            chain
                .view(crates(contract).boost_of(id))?
                .context("a crate was spent meanwhile; try again")?,
        ));
    }
    Ok(found)
}

/// A battle that has started, worked out on this computer from its public inputs.
pub struct Replay {
    /// The teams as they started.
    pub start: Battle,
    /// Every round to the end, and the battle after it.
    pub rounds: Vec<(Round, Battle)>,
}

impl Replay {
    /// Uses nothing that the contract computed but, in a casual battle, the seed.
    pub fn of(id: GameId, fight: &Fight) -> Result<Self> {
        ensure!(fight.started, "battle {id} has not been fought");
        let seed = first_seed(id, fight.tickets.iter().map(|ticket| &ticket.chain));
        ensure!(
            fight.terms.casual || seed == fight.seed,
            "the seed is not the hash of the revealed secrets"
        );
        let mut battle = Battle::new(fight.battle.modes, fight.battle.max_rounds);
        for (Fighter { character, boost, medic_below, .. }, ticket) in
            fight.battle.fighters.iter().zip(&fight.tickets)
        {
            let fighter =
                Fighter::new(*character, *boost, *medic_below, fight.terms.format.has_medic_kits());
            let fighter = fighter.ok().context("a character is out of range")?;
            battle.fighters.push(Fighter {
                health: if ticket.revealed { fighter.health } else { 0 },
                ..fighter
            });
        }
        battle.start(blake2, &fight.seed);
        let start = battle.clone();
        let rounds =
            std::iter::from_fn(|| Some((battle.play_round(blake2, &fight.seed)?, battle.clone())));
        Ok(Self { start, rounds: rounds.collect() })
    }

    /// The battle after so many rounds.
    pub fn after(&self, rounds: usize) -> &Battle {
        self.rounds[..rounds.min(self.rounds.len())]
            .last()
            .map_or(&self.start, |(_, battle)| battle)
    }

    /// Refuses a record of the battle, or of its rounds, that differs from this.
    pub fn check(&self, fight: &Fight, rounds: &[Round]) -> Result<()> {
        for (index, (ours, _)) in self.rounds.iter().enumerate() {
            ensure!(
                rounds.get(index) == Some(ours),
                "round {} on the chain is not what the rules give",
                index + 1
            );
        }
        ensure!(rounds.len() == self.rounds.len(), "the chain has rounds after the battle's end");
        let last = self.after(rounds.len());
        ensure!(*last == fight.battle, "the fighters on the chain are not as the rules leave them");
        let result = fight.table.end().and_then(|end| Some((end.winner?, end.reason)));
        ensure!(
            result == last.result(blake2, &fight.seed),
            "the result on the chain is not what the rules give"
        );
        Ok(())
    }
}

/// Recomputes a finished battle, and compares each round with the chain's events.
pub fn verify(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<Replay> {
    let fight = chain.ask(gangwars(contract).game(id))?;
    ensure!(fight.table.end().is_some(), "battle {id} has not ended");
    let replay = Replay::of(id, &fight)?;
    let played = |events: &[Emitted]| {
        events_of::<Played>(events, contract).into_iter().filter(|played| played.id == id)
    };
    let events = walk_back(chain, fight.table.last_block, |events| {
        Some(played(events).next()?.previous_block)
    })?;
    let started =
        events_of::<Started>(&events, contract).into_iter().find(|started| started.id == id);
    let Started { seed, teams, first_team, .. } =
        started.context("the node lacks the battle's first events")?;
    let same_teams = replay.start.fighters.iter().map(|fighter| fighter.team).eq(teams);
    ensure!(
        same_teams && (seed, first_team) == (fight.seed, replay.start.first_team),
        "the teams on the chain are not what the rules give"
    );
    replay.check(&fight, &played(&events).map(|played| played.round).collect::<Vec<_>>())?;
    Ok(replay)
}

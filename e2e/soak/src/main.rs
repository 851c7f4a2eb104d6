//! Drives all the contracts with random calls, and checks after each that the money is
//! where a model says, that a refusal changed nothing and that nothing trapped. Run it
//! through `scripts/soak`. It uses the runtime of the drink tests.

mod episode;
mod game_calls;
mod live;
mod live_solitaire;
mod model;
mod refereed;
mod suite_calls;
mod tournament;

use anyhow::{ensure, Context, Result};
use clap::Parser;
use episode::{Attempt, Effect, Episode, State, WALLETS};
use inkade_core::{
    contracts::{game, gangwars, manager},
    games::{gangwars::has_claim, Kind},
};
use inkade_native::bundle::{self, Bundle};
use inkade_table::Game;
use inkade_traits::DAY;
use model::GameRef;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

/// The random calls of one episode. Each has a chain of its own, and ends with every game ended.
const EPISODE: u64 = 1_500;

#[derive(Default, Parser)]
#[command(name = "scripts/soak", bin_name = "scripts/soak")]
struct Args {
    /// The least number of calls.
    #[arg(long, default_value_t = 10_000)]
    calls: u64,
    /// The number of live games.
    #[arg(long, default_value_t = 300)]
    live: u64,
    /// The number of refereed games.
    #[arg(long, default_value_t = 300)]
    refereed: u64,
    /// The number of live games of solitaire.
    #[arg(long, default_value_t = 300)]
    deals: u64,
    /// The number of tournaments.
    #[arg(long, default_value_t = 100)]
    tournaments: u64,
    /// The seed of the first episode. The others count up from it.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A folder with the bundles to test [default: the committed ones]
    #[arg(long)]
    bundles: Option<PathBuf>,
}

type Bundles = BTreeMap<&'static str, Bundle>;

#[derive(Default)]
pub struct Tally {
    calls: u64,
    refused: u64,
    endings: BTreeMap<String, u64>,
    /// The games of this episode that have been reported.
    reported: BTreeSet<GameRef>,
}

impl Episode<'_> {
    fn wait(&mut self, millis: u64) {
        self.chain.advance(millis);
        self.fingerprint = None;
    }

    /// Takes one random step. `focus` is a game that gets most calls, so that some are played out.
    fn step(&mut self, focus: &mut Option<GameRef>) -> Result<()> {
        let live: Vec<_> = self.model.pots.keys().copied().collect();
        if focus.is_none_or(|game_ref| !live.contains(&game_ref) && self.rng.u8(..6) == 0)
            || self.rng.u8(..250) == 0
        {
            *focus = self.rng.choice(&live).copied();
        }
        let any = if self.rng.u8(..5) == 0 {
            self.rng.choice(self.games.keys()).copied()
        } else {
            self.rng.choice(&live).copied()
        };
        let attempt = match (self.rng.u16(..1_000), any, *focus) {
            (0, ..) if self.rng.u8(..3) == 0 => return self.replace_manager(),
            (1 | 2, ..) => {
                let kind = Kind::ALL[self.rng.usize(..5)];
                return self.replace_game(kind);
            }
            (3..=29, ..) => {
                let most = [DAY, 3_600_000, 3_600_000]
                    .get(self.rng.usize(..20))
                    .map_or(60_000, |most| 2 * most);
                let millis = self.rng.u64(..most);
                self.wait(millis);
                return Ok(());
            }
            (30..=109, ..) => self.channel_call()?,
            (110..=169, ..) => self.other_call()?,
            (210..=399, Some(game_ref), _) => self.wild(game_ref)?,
            (400..=649, Some(game_ref), _) | (650.., _, Some(game_ref)) => self.due(game_ref)?,
            _ => self.creation()?,
        };
        self.send(&attempt).map(drop)
    }

    /// One wallet of a game, with no help, brings it to its end.
    fn finish_alone(&mut self, game_ref @ (contract, id): GameRef) -> Result<()> {
        let seats = self.games[&game_ref].table().seats.clone();
        let honest = self
            .rng
            .choice(&seats)
            .and_then(|seat| self.index_of(seat.player.wallet))
            .unwrap_or(2 * WALLETS);
        for _ in 0..20 {
            let state = self.games[&game_ref].clone();
            let deadline = state.table().deadline;
            if state.table().end().is_some() {
                return Ok(());
            } else if deadline != u64::MAX {
                let millis = deadline.saturating_sub(self.chain.time());
                self.wait(millis);
            }
            let attempt = match &state {
                State::Gangwars(fight) => {
                    let call = inkade_e2e::due_in_battle(contract, id, fight, self.chain.time())
                        .context("nothing is due")?;
                    Attempt { id: Some(id), ..Attempt::new(honest, call, Effect::Nothing) }
                }
                _ => self.exit(game_ref, honest, if deadline == u64::MAX { 1 } else { 2 }),
            };
            ensure!(self.send(&attempt)?, "an honest player is refused {attempt:?}");
        }
        anyhow::bail!("game {id} does not end")
    }

    /// Everyone takes out what is theirs, after which no contract holds anything.
    fn wind_up(&mut self) -> Result<()> {
        self.model
            .pots
            .keys()
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|game_ref| self.finish_alone(game_ref))?;
        let actor = |account| self.index_of(account).expect("only actors have money");
        let credits = self.model.credits.iter().filter(|(_, credit)| **credit > 0);
        let mut claims: Vec<_> = credits
            .map(|(key, _)| Attempt::new(actor(key.1), game(key.0).withdraw(), Effect::Withdraw))
            .collect();
        claims.extend(
            self.model.channels.keys().map(|key| {
                Attempt::new(actor(key.1), manager(key.0).close_channel(), Effect::Close)
            }),
        );
        for ((contract, id), state) in &self.games {
            let State::Gangwars(fight @ ::gangwars::GangwarsView { started: false, .. }) = state
            else {
                continue;
            };
            for seat in (0..fight.tickets.len() as u8).filter(|seat| has_claim(fight, *seat)) {
                claims.push(Attempt::new(
                    actor(*fight.table.wallet(seat)),
                    gangwars(*contract).claim_crates(*id),
                    Effect::Nothing,
                ));
            }
        }
        for claim in claims {
            ensure!(self.send(&claim)?, "its owner is refused {claim:?}");
        }
        let held =
            self.model.balances.iter().filter(|(account, _)| self.index_of(**account).is_none());
        ensure!(held.into_iter().all(|(_, held)| *held == 0), "money is left in a contract");
        Ok(())
    }
}

fn run(args: &Args) -> Result<Tally> {
    let mut bundles: Bundles = Kind::ALL
        .map(|kind| (kind.name(), Bundle::of(kind)))
        .into_iter()
        .chain([("manager", bundle::MANAGER), ("tournament", bundle::TOURNAMENT)])
        .collect();
    for (folder, (name, bundle)) in args.bundles.iter().cycle().zip(&mut bundles) {
        *bundle =
            Bundle(std::fs::read_to_string(folder.join(name).with_extension("contract"))?.leak());
    }
    let actors = episode::actors();
    let mut tally = Tally::default();
    let mut seed = args.seed;
    while tally.calls < args.calls {
        tally.reported.clear();
        let mut episode = Episode::new(seed, &actors, &bundles, &mut tally)?;
        let mut focus = None;
        let played = (0..EPISODE).try_for_each(|_| episode.step(&mut focus));
        played
            .and_then(|()| episode.wind_up())
            .with_context(|| format!("in the episode of seed {seed}"))?;
        seed += 1;
    }
    let mut hall = live::Hall::new(&bundles)?;
    for seed in args.seed..args.seed + args.live {
        hall.play(seed, &mut tally.endings)
            .with_context(|| format!("in the episode of seed {seed}, live"))?;
    }
    for seed in args.seed..args.seed + args.refereed {
        hall.referee(seed, &mut tally.endings)
            .with_context(|| format!("in the episode of seed {seed}, refereed"))?;
    }
    for seed in args.seed..args.seed + args.deals {
        hall.deal(seed, &mut tally.endings)
            .with_context(|| format!("in the episode of seed {seed}, live solitaire"))?;
    }
    for seed in args.seed..args.seed + args.tournaments {
        hall.hold(seed, &mut tally.endings)
            .with_context(|| format!("in the episode of seed {seed}, a tournament"))?;
    }
    Ok(tally)
}

fn main() -> Result<()> {
    let Tally { calls, refused, endings, .. } = run(&Args::parse())?;
    println!("{calls} calls, of which {refused} were refused. The money was always where the model says.");
    endings.iter().for_each(|(ending, count)| println!("{count:>7}  {ending}"));
    Ok(())
}

#[test]
fn slow_the_money_is_always_where_the_model_says() {
    let Tally { calls, refused, endings, .. } =
        run(&Args { calls: 6_000, ..Args::default() }).unwrap();
    assert!(
        (calls / 10..calls * 2 / 3).contains(&refused),
        "{refused} of {calls} calls were refused"
    );
    let kinds: BTreeSet<_> = endings.keys().filter_map(|ending| ending.split(' ').next()).collect();
    assert!(kinds.len() == 5 && endings.len() >= 15, "{endings:?}");
}

#[test]
fn slow_no_cheat_and_no_relay_breaks_a_promise_of_live_games() {
    let Tally { endings, .. } = run(&Args { live: 120, ..Args::default() }).unwrap();
    for way in ["at once", "after a contest"] {
        assert!(endings.keys().filter(|ending| ending.ends_with(way)).count() >= 3, "{endings:?}");
    }
}

#[test]
fn slow_no_cheat_no_outage_and_no_halt_breaks_a_promise_of_refereed_games() {
    let args = Args { refereed: 80, ..Args::default() };
    let Tally { endings, .. } = run(&args).unwrap();
    for way in ["by a ruling", "over a contest", "with no ruling", "crooked referee"] {
        assert!(endings.keys().any(|ending| ending.ends_with(way)), "{endings:?}");
    }
}

#[test]
fn slow_no_cheat_breaks_a_promise_of_tournaments() {
    let Tally { endings, .. } = run(&Args { tournaments: 5, ..Args::default() }).unwrap();
    assert!(endings.len() >= 4, "{endings:?}");
}

#[test]
fn slow_no_player_and_no_dealer_breaks_a_promise_of_live_solitaire() {
    let Tally { endings, .. } = run(&Args { deals: 30, ..Args::default() }).unwrap();
    assert_eq!(endings.len(), 4, "{endings:?}");
}

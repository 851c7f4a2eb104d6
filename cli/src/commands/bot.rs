//! `inkade bot`.

use super::output::Reply;
use anyhow::{anyhow, ensure, Context, Result};
use inkade_core::{
    address::Address,
    due::GameRef,
    games::{duel::Level, ending, Kind},
    notation::snake,
    text::parse_seconds,
    tournament::Boards,
};
use inkade_native::{
    bots::{
        seeker::{Limits, Seeker},
        Contestant, Crew, Engagement, Engine, EngineSetup, Member, Mind, SharedEngine,
    },
    chain::Chain,
    duty::{keep_up, Desk, Duty, PACE},
    failure::Code,
    live::LiveSetup,
    player::Player,
    secrets::random,
    session::{Options, Session},
    stderr,
    tournaments::{self, Usher},
};
use inkade_table::duel::Clock;
use inkade_traits::{AccountId, Balance, GameId};
use serde_json::json;
use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode, time::Duration};

#[derive(clap::Args)]
pub struct Args {
    game: Kind,
    /// How well it plays chess and checkers.
    #[arg(long, default_value = "club")]
    level: Level,
    /// The most that it stakes on one game.
    #[arg(long, value_name = "AMOUNT", default_value = "0")]
    max_stake: String,
    /// The most that it stakes in all, until it is started again [default: ten times --max-stake]
    #[arg(long, value_name = "AMOUNT")]
    total_stake: Option<String>,
    /// The longest clock at a table that it joins.
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = parse_seconds)]
    max_clock: u32,
    /// The least increment at a table that it joins for a stake, unless the game is live.
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_seconds)]
    min_increment: u32,
    /// When no table fits, open one, for this stake or none.
    #[arg(long, value_name = "AMOUNT", num_args = 0..=1, default_missing_value = "0")]
    open: Option<String>,
    /// Each side's time at the tables that it opens.
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = parse_seconds)]
    clock: u32,
    /// The time gained there with each move.
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_seconds)]
    increment: u32,
    /// How many games it plays at once.
    #[arg(long, value_name = "N", default_value = "1")]
    tables: NonZeroUsize,
    /// Stop after so many games [default: never]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Enter this tournament, if its fee is within --max-stake, and play nothing else.
    #[arg(long, value_name = "ID", conflicts_with_all = ["open", "games", "tables"])]
    tournament: Option<GameId>,
    /// Play chess with this UCI engine.
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// Set one of the engine's options, such as Threads=2.
    #[arg(long, value_name = "NAME=VALUE", requires = "engine", value_parser = parse_option)]
    engine_option: Vec<(String, String)>,
    /// Start the engine with this argument. It can be given several times.
    #[arg(long, value_name = "ARGUMENT", requires = "engine", allow_hyphen_values = true)]
    engine_arg: Vec<String>,
    /// Have the engine think so long about each move [default: it is told the clocks]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    move_time: Option<Duration>,
    /// The same seed gives the same moves.
    #[arg(long)]
    seed: Option<u64>,
}

fn parse_option(text: &str) -> Result<(String, String)> {
    let parts = text.split_once('=').filter(|_| !text.contains(char::is_control));
    parts
        .map(|(name, value)| (name.into(), value.into()))
        .context("write it as NAME=VALUE, on one line")
}

pub fn run(args: Args, options: Options, json: bool) -> Result<ExitCode> {
    let kind = args.game;
    let misuse = |advice| Err(Code::Usage.of(anyhow!("{advice}")));
    if args.engine.is_some() && kind != Kind::Chess {
        return misuse("--engine is for chess");
    }
    if args.open.is_some() && matches!(kind, Kind::Solitaire | Kind::Gangwars) {
        return misuse("--open is for chess, checkers and rhascau");
    }
    let session = &mut Session::open(options)?;
    let stake = session.amount(&args.max_stake)?;
    let amount = |text: Option<String>| text.map(|text| session.amount(&text)).transpose();
    let opens = amount(args.open)?;
    if opens.is_some_and(|opens| opens > stake) {
        return misuse("--open cannot be more than --max-stake");
    }
    let clock = Clock { base_seconds: args.clock, increment_seconds: args.increment };
    let limits = Limits {
        stake,
        total: amount(args.total_stake)?.unwrap_or(stake.saturating_mul(10)),
        clock: args.max_clock.max(args.clock),
        increment: args.min_increment,
        tables: args.tables.get(),
        games: args.games.unwrap_or(usize::MAX),
        opens: opens.map(|stake| (stake, clock)),
    };
    let contract = session.game(kind)?;
    let manager = session.manager()?;
    let player = session.player(manager)?;
    player.prover()?;
    let wallet = player.wallet;
    let engine = args.engine.map(|path| {
        Engine::start(EngineSetup {
            path,
            arguments: args.engine_arg,
            options: args.engine_option,
            move_time: args.move_time,
        })
    });
    let seed = args.seed.map_or_else(|| random().map(u64::from_le_bytes), Ok)?;
    let mind = Mind {
        level: args.level,
        engine: engine.transpose()?.map(SharedEngine::new),
        rng: fastrand::Rng::with_seed(seed),
    };
    let token = session.node.token();
    stderr::say(format_args!(
        "Playing {kind} as {}, for at most {} a game and {} in all.",
        Address(wallet),
        token.show(limits.stake),
        token.show(limits.total)
    ));
    // The games matter more than their log, which nobody may be reading.
    let tell = &mut |game: &Engagement| drop(line(game, wallet).print(json));
    let usher = args.tournament.map(|id| enter(session, &player, kind, id, stake)).transpose()?;
    let crew = Crew::new(vec![Member { player, mind }], true, LiveSetup::of(session)?);
    let duty: &mut dyn Duty = match usher {
        Some(usher) => &mut Contestant::new(usher, crew, tell),
        None => &mut Seeker::new(kind, contract, limits, crew, tell),
    };
    keep_up(duty, session, &Desk::new("bot"), PACE);
    Ok(ExitCode::SUCCESS)
}

/// Enters a tournament for so much at most, unless the wallet is in it already.
fn enter(
    session: &mut Session,
    player: &Player,
    kind: Kind,
    id: GameId,
    most: Balance,
) -> Result<Usher> {
    let at = GameRef { contract: tournaments::contract(&mut session.node, player.manager)?, id };
    let sheet = tournaments::read(&mut session.node, at, Boards::Of(player.wallet))?;
    ensure!(sheet.kind() == kind, "tournament {id} is of {}", sheet.game);
    if sheet.seat(player.wallet).is_none() {
        let (entry, token) = (sheet.event.terms.entry, session.node.token());
        ensure!(
            entry <= most,
            "its entry fee is {}; give --max-stake {}",
            token.show(entry),
            token.number(entry)
        );
        tournaments::check_playable(session, player, &sheet)?;
        tournaments::enter(session, player, &sheet)?;
        session.finish()?;
    }
    Ok(Usher::new(at, player.clone(), LiveSetup::of(session)?))
}

fn line(Engagement { kind, game_ref, table, .. }: &Engagement, wallet: AccountId) -> Reply {
    let ending = table.end().map(|end| end.reason);
    // A battle's winner is a team.
    let seat = inkade_core::due::seat_of(wallet, table)
        .filter(|_| kind.duel().is_some() || *kind == Kind::Rhascau);
    let outcome = seat.map(|seat| snake(table.outcome(seat)));
    let told = outcome.as_ref().map(|outcome| format!("{outcome}, ")).unwrap_or_default();
    Reply::new(
        format!("Game {} of {kind}: {told}{}", game_ref.id, ending.map_or("left", ending::name)),
        json!({ "game": kind.name(), "id": game_ref.id, "ending": ending.map(snake), "outcome": outcome }),
    )
}

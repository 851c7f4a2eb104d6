//! Many live games against one house bot, at a site whose node is far away and prunes.

use crate::process::{Kind, Running};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    address::Address,
    contracts::refereed_duel,
    due::GameRef,
    games::duel::{DuelKind, Level},
    live::MoveKey,
};
use inkade_native::{
    chain::{Client, Node, Signer, TOKEN},
    deploy,
    live::{LiveSession, LiveSetup},
    player::Player,
};
use inkade_table::duel::{
    live::{Intent, RefereedDuel},
    Clock,
};
use inkade_traits::Text;
use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

const GAMES: u64 = 100;
const TURNS: usize = 20;
/// How long a player thinks before each turn, in milliseconds.
const THINKING: std::ops::Range<u64> = 1_000..3_000;
const MOST: Duration = Duration::from_millis(100);
const TIMEOUT: Duration = Duration::from_secs(120);
const KIND: DuelKind = DuelKind::Chess;

/// Plays at random, and tells how long each of the bot's replies took from the signing of the turn before.
fn play(mut game: LiveSession, mut rng: fastrand::Rng) -> Result<Vec<Duration>> {
    let mut waits = Vec::new();
    while waits.len() < TURNS {
        game.wait(Duration::from_millis(rng.u64(THINKING)), |_| false)?;
        let (shown, turns) = (game.shown(0), game.turns().len());
        let position = KIND.position(&shown.view.fen.0).ok().filter(|_| shown.end.is_none());
        let Some(action) = position.and_then(|it| rng.choice(it.actions())) else { break };
        let signed = Instant::now();
        game.act(Intent::Play, &action)?;
        let has_replied = |game: &LiveSession| game.turns().len() > turns + 1;
        let is_over = |game: &LiveSession| game.briefing.ruling().is_some();
        ensure!(game.wait(TIMEOUT, |game| has_replied(game) || is_over(game))?, "a bot is silent");
        waits.extend(has_replied(&game).then(|| signed.elapsed()));
    }
    Ok(waits)
}

pub fn measure(inkade: &Path) -> Result<()> {
    let (chain, home) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let ours = Kind::Ours(inkade.into());
    let key = |number| Signer::from_suri(&format!("//Player{number}"));
    let players = (0..GAMES).map(key).collect::<Result<Vec<_>>>()?;
    let running = Running::start(&ours, Some(chain.path()))?;
    let (mut node, owner) = (Node::connect(&running.url, TIMEOUT)?, Signer::from_suri("//Alice")?);
    let suite = deploy::fresh(&mut node, &owner)?;
    players.iter().try_for_each(|player| node.transfer(&owner, player.account(), 10 * TOKEN))?;
    drop(running);

    let realism = ["--block-time", "1s", "--latency", "150ms", "--prune", "256"];
    let running = Running::start_with(&ours, Some(chain.path()), &realism)?;
    let (manager, contract) = (suite.manager()?, suite.game(KIND)?);
    let address = Address(manager).to_string();
    let options = [
        "--url",
        &running.url,
        "--manager",
        &address,
        "--suri",
        "//Charlie",
        "--bot-budget",
        "999",
    ];
    let house = Running::start_with(&Kind::House(inkade.into()), Some(home.path()), &options)?;
    let site = house.site_once(|site| site.about.referee.is_some())?;
    let (bot, node) = (site.bot(Level::Beginner)?, Node::follow(&running.url, Some(TIMEOUT))?);
    let setup = LiveSetup::new(&home.path().join("players"), site.relay());

    let sit = |number: u64| {
        thread::sleep(Duration::from_millis(100 * number));
        let (key, node) = (&players[number as usize], &mut node.clone());
        let player = Player::of_wallet(key, manager);
        let move_key = setup.new_key(&player, contract, 0, site.about.referee.map(|it| it.0))?;
        let MoveKey::Refereed(pledge) = move_key else { unreachable!("there is a referee") };
        let (start, clock) = (KIND.start(), Clock { base_seconds: 600, increment_seconds: 2 });
        let (side, position) = (start.turn(), Some(Text(start.fen())));
        let create = refereed_duel(contract).create_refereed(
            side,
            clock,
            0,
            Some(bot),
            position,
            pledge.into(),
        );
        let events = node.send(key, create)?.outcome.events;
        let id = inkade_core::once::game_of(&events, contract).context("no seat was taken")?;
        let (game_ref, opened) = (GameRef { contract, id }, Instant::now());
        loop {
            if let Some(game) = LiveSession::open(node, &setup, KIND, game_ref, Some(&player))? {
                return play(game, fastrand::Rng::with_seed(number));
            }
            ensure!(opened.elapsed() < TIMEOUT, "no bot has come");
            thread::sleep(Duration::from_millis(500));
        }
    };
    let waits = thread::scope(|scope| {
        let threads = Vec::from_iter((0..GAMES).map(|number| scope.spawn(move || sit(number))));
        threads
            .into_iter()
            .map(|it| it.join().expect("no player panics"))
            .collect::<Result<Vec<_>>>()
    });
    let mut waits = waits?.concat();
    waits.sort();
    let [median, p95, longest] = [50, 95, 100].map(|share| waits[(waits.len() - 1) * share / 100]);
    println!("| Games | Replies | Median | 95th percentile | Longest |\n|--:|--:|--:|--:|--:|");
    println!("| {GAMES} | {} | {median:.1?} | {p95:.1?} | {longest:.1?} |", waits.len());
    ensure!(p95 <= MOST, "the 95th percentile is above {MOST:?}");
    Ok(())
}

//! `export`: one duel as PGN or PDN, or many as one file.

use super::{output::Reply, table::Run};
use anyhow::{Context, Result};
use inkade_core::{
    address::Address,
    contracts::game,
    due::{seat_of, GameRef},
    engine::history::History,
    error::ChainError,
    games::{
        duel::{record::Details, DuelKind},
        lobby::is_void,
    },
    index::{Award, Page, Recalled, MAX_PAGE},
    live::moves_of,
    names::Who,
};
use inkade_native::{
    chain::{Client, Node},
    contracts::list_games,
    games::ReadGame,
    history,
    site::Site,
    stderr,
};
use inkade_table::Game;
use inkade_traits::{AccountId, GameId, Timestamp, DAY};
use serde_json::json;
use std::{collections::BTreeSet, time::SystemTime};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true).multiple(true))]
pub struct Args {
    #[arg(group = "which", conflicts_with_all = ["all", "player", "from", "to"])]
    pub id: Option<GameId>,
    /// Every game that was played to an end, the oldest first, with its times, clocks, ratings and link.
    #[arg(long, group = "which")]
    all: bool,
    /// Those of this wallet, or of the player with this name.
    #[arg(long, group = "which", value_name = "PLAYER", value_parser = Who::parse)]
    player: Option<Who>,
    /// Those that ended on this day in UTC or later, such as 2027-01-31.
    #[arg(long, group = "which", value_name = "DATE", value_parser = parse_date)]
    from: Option<Timestamp>,
    /// Those that ended on this day or earlier.
    #[arg(long, group = "which", value_name = "DATE", value_parser = parse_date)]
    to: Option<Timestamp>,
}

/// The moment at which a day begins.
fn parse_date(text: &str) -> Result<Timestamp> {
    let time = humantime::parse_rfc3339(&format!("{text}T00:00:00Z"))
        .ok()
        .context("give a date like 2027-01-31")?;
    Ok(time.duration_since(SystemTime::UNIX_EPOCH)?.as_millis() as Timestamp)
}

/// A game to export, with what an index has of it.
struct Found {
    game_ref: GameRef,
    events: Option<Vec<Recalled>>,
    awards: Vec<Award>,
}

impl Args {
    /// The moments at which a game may have ended.
    fn span(&self) -> std::ops::Range<Timestamp> {
        self.from.unwrap_or(0)..self.to.map_or(i64::MAX as u64, |day| day + DAY)
    }

    fn ask(
        &self,
        site: &Site,
        kind: DuelKind,
        player: Option<AccountId>,
        block: u32,
    ) -> Result<Vec<Found>> {
        let mut query =
            vec![("game", kind.to_string()), ("status", "ended".into()), ("void", "false".into())];
        query.extend([
            ("events", "true".into()),
            ("limit", MAX_PAGE.to_string()),
            ("at", block.to_string()),
        ]);
        query
            .extend([("from", self.span().start.to_string()), ("to", self.span().end.to_string())]);
        query.extend(player.map(|player| ("player", Address(player).to_string())));
        let (mut found, mut before) = (Vec::new(), None);
        loop {
            let query =
                Vec::from_iter(query.iter().cloned().chain(before.map(|place| ("before", place))));
            let Page { games, next } = site.read("games", &query)?;
            found.extend(games.into_iter().map(|game| Found {
                game_ref: GameRef { contract: game.contract.0, id: game.id },
                events: Some(game.events),
                awards: game.awards,
            }));
            before = next;
            if before.is_none() {
                found.reverse();
                return Ok(found);
            }
        }
    }

    fn search(
        &self,
        node: &mut Node,
        kind: DuelKind,
        player: Option<AccountId>,
        contracts: &[AccountId],
    ) -> Result<Vec<Found>> {
        let mut games = Vec::new();
        for &contract in contracts {
            let mut ids = match player {
                Some(_) => {
                    list_games(node, contract, player, usize::MAX)?.iter().map(|it| it.id).collect()
                }
                None => Vec::from_iter(1..=node.view(game(contract).config())?.games),
            };
            ids.sort_unstable();
            ids.dedup();
            let kind = inkade_core::games::Kind::from(kind);
            for (&id, table) in
                ids.iter().zip(node.each(&ids, |node, id| kind.table(node, contract, *id)))
            {
                let table = table?;
                let is_wanted =
                    !is_void(&table) && player.is_none_or(|it| seat_of(it, &table).is_some());
                let end = table
                    .end()
                    .map(|end| end.at)
                    .filter(|at| is_wanted && self.span().contains(at));
                games.extend(end.map(|at| (at, GameRef { contract, id })));
            }
        }
        games.sort_by_key(|(at, _)| *at);
        Ok(games
            .into_iter()
            .map(|(_, game_ref)| Found { game_ref, events: None, awards: Vec::new() })
            .collect())
    }
}

fn players_of(history: &History) -> Vec<AccountId> {
    history.game.table.seats.iter().map(|seat| seat.player.wallet).collect()
}

pub fn run(run: &mut Run, kind: DuelKind, args: &Args) -> Result<Reply> {
    let Some(id) = args.id else { return many(run, kind, args) };
    let contract = run.contract;
    let mut history = history::duel(run.node(), kind, contract, id)?;
    if let Some(live_session) = run.live_session(kind, id)?.filter(|it| it.game.is_off_chain()) {
        history.moves = moves_of(id, &live_session.turns());
    }
    let record = history.record(kind, &run.session.people(&players_of(&history)), None)?;
    let moves = Vec::from_iter(history.moves.iter().map(|played| played.action.to_string()));
    Ok(Reply::new(&record, json!({ "id": id, "moves": moves, "record": record })))
}

fn many(run: &mut Run, kind: DuelKind, args: &Args) -> Result<Reply> {
    let (editions, site) = (run.session.editions(&kind.to_string())?, run.session.site.clone());
    let contracts = match run.is_chosen {
        true => vec![run.contract],
        false => editions.all.iter().map(|edition| edition.contract).collect(),
    };
    let player = args.player.as_ref().map(|who| run.session.wallet_of(who)).transpose()?;
    let node = run.node();
    let mut found = match node.index.clone() {
        Some(site) => args.ask(&site, kind, player, node.best_block()?)?,
        None => args.search(node, kind, player, &contracts)?,
    };
    found.retain(|game| contracts.contains(&game.game_ref.contract));
    let histories = node
        .each(&found, |node, it| history::duel_knowing(node, kind, it.game_ref, it.events.clone()));
    let players = BTreeSet::from_iter(histories.iter().flatten().flat_map(players_of));
    let people = site.as_ref().map(|it| it.people(&Vec::from_iter(players))).unwrap_or_default();
    let (mut records, mut missing) = (Vec::new(), Vec::new());
    for (Found { game_ref: GameRef { contract, id }, awards, .. }, history) in
        found.iter().zip(histories)
    {
        let edition = editions.number_of(*contract).filter(|number| *number > 1);
        let edition = edition.map(|number| format!("-{number}")).unwrap_or_default();
        let link = site.as_ref().map(|site| site.link(&format!("/{kind}{edition}/{id}")));
        let details = Some(Details { link: link.as_deref(), awards, event: None });
        match history.and_then(|history| history.record(kind, &people, details)) {
            Ok(record) => records.push(record),
            Err(error) if !node.is_alive() && error.is::<ChainError>() => return Err(error),
            Err(error) => {
                stderr::say(format_args!("Game {id} is left out: {error:#}"));
                missing.push(json!({ "contract": Address(*contract), "id": id, "reason": format!("{error:#}") }));
            }
        }
    }
    if records.is_empty() {
        stderr::say("There is no such game to export.");
    }
    let record = records.join("\n");
    Ok(Reply::new(&record, json!({ "games": records.len(), "missing": missing, "record": record })))
}

//! `inkade guard`: stands guard over a wallet's live games.

use super::output::Reply;
use anyhow::Result;
use inkade_core::{
    address::Address,
    due::{Due, GameRef, Role, View},
    error::ChainError,
    games::Kind,
};
use inkade_native::{
    chain::Chain,
    contracts::list_games,
    duty::{keep_up, Desk, Duty, State, PACE},
    games::ReadGame,
    live::{LiveSession, LiveSetup},
    player::Player,
    scout::Scout,
    secrets::random,
    session::{Options, Session},
    stderr,
};
use inkade_table::Status;
use serde_json::json;
use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

/// How many of the wallet's newest games in each contract are looked at.
const DEPTH: usize = 1_000;
/// How long a game is left alone after a call in it has failed.
const RETRY_AFTER: Duration = Duration::from_secs(2);

struct Ward {
    kind: Kind,
    live_session: LiveSession,
    wake: Instant,
    /// What was last said of it.
    words: Option<String>,
}

struct Guard {
    player: Player,
    post: LiveSetup,
    scout: Scout,
    wards: Vec<Ward>,
    json: bool,
}

/// Runs until it is stopped.
pub fn run(options: Options, json: bool) -> Result<ExitCode> {
    let session = &mut Session::open(options)?;
    let manager = session.manager()?;
    let player = session.player(manager)?;
    player.prover()?;
    stderr::say(format_args!("Standing guard over the live games of {}.", Address(player.wallet)));
    let mut guard = Guard {
        player,
        post: LiveSetup::of(session)?,
        scout: Scout::default(),
        wards: Vec::new(),
        json,
    };
    keep_up(&mut guard, session, &Desk::new("guard"), PACE);
    Ok(ExitCode::SUCCESS)
}

impl Guard {
    /// Takes a game on, or reads again one that it has.
    fn notice(&mut self, chain: &mut dyn Chain, kind: Kind, game_ref: GameRef) -> Result<()> {
        if let Some(ward) =
            self.wards.iter_mut().find(|ward| ward.live_session.game.game_ref == game_ref)
        {
            return ward.live_session.refresh(chain);
        }
        let table = kind.table(chain, game_ref.contract, game_ref.id)?;
        let Some(duel) = kind.duel().filter(|_| self.player.seat(&table).is_some()) else {
            return Ok(());
        };
        match LiveSession::open(chain, &self.post, duel, game_ref, Some(&self.player))? {
            Some(live_session) if live_session.has_key() => {
                self.wards.push(Ward { kind, live_session, wake: Instant::now(), words: None })
            }
            Some(_) => tracing::warn!(
                "Game {} of {kind} is played elsewhere, so it cannot be guarded here.",
                game_ref.id
            ),
            None => {}
        }
        Ok(())
    }
}

/// Passes on a failure of the connection, and only logs another, so that no game holds up the rest.
fn contain(kind: Kind, game_ref: GameRef, done: Result<()>) -> Result<bool> {
    match done {
        Err(error) if error.downcast_ref().is_some_and(ChainError::is_connection) => {
            return Err(error)
        }
        Err(ref error) => tracing::warn!("Game {} of {kind}: {error:#}", game_ref.id),
        Ok(()) => {}
    }
    Ok(done.is_ok())
}

impl Ward {
    fn tend(&mut self, chain: &mut dyn Chain, player: &Player, json: bool) -> Result<()> {
        self.live_session.listen()?;
        let (now, game_ref) = (chain.now()?, self.live_session.game.game_ref);
        let table = self.live_session.game.view.table.clone();
        let news = self.live_session.news(now).map(|news| news.words);
        let words = news.or(table.end().map(|_| "It is settled.".into()));
        if let Some(news) = words.as_ref().filter(|_| words != self.words) {
            let line = json!({ "game": self.kind.name(), "id": game_ref.id, "news": news });
            // The games matter more than their log, which nobody may be reading.
            let _ = Reply::new(format!("Game {} of {}: {news}", game_ref.id, self.kind), line)
                .print(json);
        }
        self.words = words;
        // What is left for anyone to send is a report, or the claim of a timeout.
        let chore = || self.live_session.game.view.due(Role::Anyone, now).call();
        if let Some(due_call) = self.live_session.due(now).or_else(chore) {
            let sent = player.run(chain, game_ref, &table, due_call, &mut random);
            self.live_session.refresh(chain)?;
            sent?;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        let table = &self.live_session.game.view.table;
        table.end().is_some() && Due::once_ended(table).call().is_none()
    }
}

impl Duty for Guard {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        self.scout = Scout::new(node, self.player.manager)?;
        self.scout.contracts.retain(|(kind, _)| kind.duel().is_some());
        self.wards.clear();
        for (kind, contract) in self.scout.contracts.clone() {
            let games = list_games(node, contract, Some(self.player.wallet), DEPTH)?;
            for game in games.iter().filter(|game| game.table.status == Status::Playing) {
                let game_ref = GameRef { contract, id: game.id };
                contain(kind, game_ref, self.notice(node, kind, game_ref))?;
            }
        }
        Ok(())
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        for (kind, game_ref) in self.scout.touched(node)? {
            contain(kind, game_ref, self.notice(node, kind, game_ref))?;
        }
        for ward in self.wards.iter_mut().filter(|ward| ward.wake <= Instant::now()) {
            if !contain(
                ward.kind,
                ward.live_session.game.game_ref,
                ward.tend(node, &self.player, self.json),
            )? {
                ward.wake = Instant::now() + RETRY_AFTER;
            }
        }
        self.wards
            .retain(|ward| !ward.is_done() || ward.words.as_deref() != Some("It is settled."));
        Ok(Some(State::On))
    }
}

//! `inkade replay`.

use super::output::Reply;
use crate::replay::{Replayed, Replayer};
use anyhow::{ensure, Result};
use indicatif::{ProgressBar, ProgressStyle};
use inkade_core::{
    games::duel::DuelKind,
    notation::{
        excerpt,
        records::{records, sniff, Record},
        snake, words,
    },
};
use inkade_native::{files, stderr};
use serde_json::json;
use std::{path::PathBuf, process::ExitCode};

/// About 100,000 games with comments, which take hours to replay.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file of chess games, or a PDN file of checkers games.
    file: PathBuf,
    /// Which game it is [default: told from the name and the moves]
    #[arg(long)]
    game: Option<DuelKind>,
}

pub fn run(args: &Args, json: bool) -> Result<ExitCode> {
    let text = files::read_text(&args.file, MAX_FILE_BYTES)?;
    let is_pdn =
        args.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn"));
    let kind = args
        .game
        .or(is_pdn.then_some(DuelKind::Checkers))
        .or_else(|| sniff(&text))
        .unwrap_or(DuelKind::Chess);
    let total = records(&text, kind).count();
    ensure!(total > 0, "{} has no games", args.file.display());

    let mut replayer = Replayer::new(kind)?;
    // It draws on standard error, and only if that is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(total as u64).with_style(style);
    let mut bad = 0;
    let mut plies = 0;
    for (number, record) in (1..).zip(records(&text, kind)) {
        let replayed = replayer.replay(&record)?;
        bad += usize::from(replayed.error.is_some());
        plies += replayed.game.as_ref().map_or(0, |game| u64::from(game.progress.plies));
        bar.suspend(|| line(number, &record, &replayed).print(json))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    stderr::say(format_args!("Games: {total}. Plies played: {plies}. Bad games: {bad}."));
    Ok(if bad == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn line(number: usize, record: &Record, Replayed { game, error }: &Replayed) -> Reply {
    let plies = game.as_ref().map_or(0, |game| game.progress.plies);
    let ending = game.as_ref().and_then(|game| game.table.end()).map(|end| end.reason);
    let claims = game.as_ref().map_or(&[][..], |game| &game.claims);
    let name = match (record.tag("white"), record.tag("black"), record.tag("event")) {
        (Some(white), Some(black), _) => format!(" ({} - {})", excerpt(white), excerpt(black)),
        (.., Some(event)) => format!(" ({})", excerpt(event)),
        _ => String::new(),
    };
    let length = if plies == 1 { "1 ply".into() } else { format!("{plies} plies") };
    let verdict = match (error, ending, claims.first()) {
        (Some(error), ..) => format!("BAD, {error}"),
        (_, Some(ending), _) => format!("{length}, {}", words(ending)),
        (.., Some(claim)) => format!("{length}, a draw by {} can be claimed", words(claim)),
        _ => length,
    };
    let json = json!({
        "game": number,
        "plies": plies,
        "fen": game.as_ref().map(|game| game.fen.to_string()),
        "ending": ending.map(snake),
        "claims": claims.iter().map(snake).collect::<Vec<_>>(),
        "error": error,
    });
    Reply::new(format!("Game {number}{name}: {verdict}"), json)
}

//! `inkade tournament export`.

use super::Run;
use crate::commands::output::Reply;
use anyhow::{Context, Result};
use inkade_core::{games::duel::record::Details, notation::excerpt};
use inkade_native::history;
use inkade_traits::GameId;
use serde_json::json;

pub fn run(run: &mut Run, id: GameId, is_report: bool) -> Result<Reply> {
    let sheet = run.read(id)?;
    if is_report {
        let report = run.viewing(&sheet, |view| sheet.report(&|seat| view.name(seat)))?;
        return Ok(Reply::new(&report, json!({ "id": id, "record": report })));
    }
    let kind = sheet.kind().duel().context("only chess and checkers have records; give --trf")?;
    let (event, title) = (&sheet.event, excerpt(&sheet.event.terms.title));
    let people =
        run.session.people(&Vec::from_iter(event.table.seats.iter().map(|it| it.player.wallet)));
    let mut games = Vec::new();
    for (round, pairings) in (1..).zip(&sheet.rounds) {
        let played =
            (1..).zip(pairings).filter(|(_, it)| it.score.is_some_and(|it| it.is_played()));
        games.extend(played.filter_map(|(board, it)| Some((format!("{round}.{board}"), it.game?))));
    }
    let node = &mut run.session.node;
    let histories =
        node.each(&games, |node, (_, id)| history::duel(node, kind, event.terms.game, *id));
    let mut records = Vec::new();
    for ((round, id), history) in games.iter().zip(histories) {
        let details = Details { link: None, awards: &[], event: Some([&title, round]) };
        let record = history.and_then(|history| history.record(kind, &people, Some(details)));
        records.push(record.with_context(|| format!("cannot export game {id} of {kind}"))?);
    }
    let record = records.join("\n");
    Ok(Reply::new(&record, json!({ "id": id, "games": records.len(), "record": record })))
}

//! A battle as text and JSON.

use super::{
    output::Reply,
    table_view::{merge, result, seat_json, table_json},
};
use anyhow::Result;
use inkade_core::games::GameView;
use inkade_core::{
    address::Address,
    contracts::gangwars,
    games::gangwars::{has_claim, sheet::Sheet, text, Replay},
    notation::snake,
    text::span,
};
use inkade_native::chain::{Chain, Client};
use inkade_rules::gangwars::Character;
use inkade_table::{End, Status};
use inkade_traits::{AccountId, GameId};
use serde_json::json;

fn name(seat: u8) -> String {
    format!("seat {seat}")
}

pub fn show(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<Reply> {
    let view = chain.ask(gangwars(contract).game(id))?;
    let token = chain.token();
    let now = chain.now()?;
    let table = &view.table;
    let battle = &view.battle;
    let mut text = String::new();
    let mut seats = Vec::new();
    for ((number, seat), (fighter, ticket)) in
        (0..).zip(&table.seats).zip(battle.fighters.iter().zip(&view.tickets))
    {
        let silent =
            if table.status == Status::Open || ticket.revealed { "" } else { "  (not revealed)" };
        text += &format!(
            "{}  {}  character {}{silent}\n",
            name(number),
            Address(seat.player.wallet),
            fighter.character.nft_id
        );
        let own = json!({
            "seat": number,
            "character": Sheet(fighter.character),
            "boost": fighter.boost.map(snake),
            "revealed": ticket.revealed,
            "team": view.started.then_some(fighter.team),
            "health": fighter.health,
            "can_claim": has_claim(&view, number),
        });
        seats.push(merge(seat_json(seat, &token), own));
    }
    if view.started {
        text += &format!("\n{}", text::gangs(battle, &name));
    }
    let size = 2 * usize::from(view.terms.format.team_size());
    let left = span(table.deadline.saturating_sub(now));
    let state = match table.status {
        Status::Ended(End { winner: Some(_), .. }) => {
            let result = result(GameView::Gangwars(view.clone()), &|_| String::new(), &token);
            format!("{result} It took {} rounds.", battle.rounds)
        }
        Status::Ended(_) => "The battle was cancelled. `claim` gives a spent crate back.".into(),
        Status::Open if now < table.deadline => {
            let entry = match view.terms.casual {
                true => "It is casual.",
                false => "It is ranked, so `join` needs a --site or a --ticket.",
            };
            format!("{} of {size} seats are taken. {left} left to join. {entry}", seats.len())
        }
        Status::Playing
            if now < table.deadline && view.tickets.iter().any(|ticket| !ticket.revealed) =>
        {
            format!("Waiting for every seat to `reveal`. {left} left.")
        }
        _ => format!("`inkade gangwars run {id}` takes it to its end."),
    };
    let owed = Vec::from_iter(
        (0..table.seats.len() as u8)
            .filter(|seat| view.started && has_claim(&view, *seat))
            .map(|seat| seat.to_string()),
    );
    let state = match owed.is_empty() {
        true => state,
        false => format!(
            "{state}\nCrates wait for seat {}. `inkade gangwars claim {id}` collects yours.",
            owed.join(", ")
        ),
    };
    let json = json!({
        "casual": view.terms.casual,
        "team_size": size / 2,
        "seats": seats,
        "started": view.started,
        "rounds": battle.rounds,
        "max_rounds": battle.max_rounds,
        "winner": table.end().and_then(|end| end.winner),
    });
    Ok(Reply::new(format!("{text}\n{state}").trim_start(), merge(table_json(table, &token), json)))
}

pub fn verified(id: GameId, replay: &Replay) -> Reply {
    let mut text = String::new();
    for (round, after) in &replay.rounds {
        let (title, lines) = text::narrate(round, after, &name);
        text += &format!("{title}: {}.\n", lines.join("; "));
    }
    let rounds = replay.rounds.len();
    text += &format!("\nBattle {id} is verified: the teams, all {rounds} rounds and the result are what the rules give.");
    Reply::new(text, json!({ "id": id, "verified": true, "rounds": rounds }))
}

pub fn roster(characters: &[Character]) -> Reply {
    let line =
        |character: &Character| format!("{}  {}\n", character.nft_id, text::profile(character));
    let sheets: Vec<_> = characters.iter().copied().map(Sheet).collect();
    Reply::new(characters.iter().map(line).collect::<String>(), json!({ "characters": sheets }))
}

//! A race as text and JSON.

use super::{
    output::Reply,
    table_view::{merge, result, seat_json, table_json},
};
use ::rhascau::{Phase, Presence, RhascauView};
use anyhow::Result;
use inkade_core::games::GameView;
use inkade_core::{
    address::Address,
    contracts::rhascau,
    games::rhascau::{mover, text, Turn},
    notation::{snake, words},
    text::span,
    token::Token,
};
use inkade_native::{
    chain::{Chain, Client},
    player::Player,
};
use inkade_table::Status;
use inkade_traits::{AccountId, GameId, Timestamp};
use serde_json::json;

/// The mover sees the turn's rolls before the chain does. Once the chain does, everyone sees them.
pub fn show(
    chain: &mut dyn Chain,
    contract: AccountId,
    id: GameId,
    viewer: Option<&Player>,
) -> Result<Reply> {
    let view = chain.ask(rhascau(contract).game(id))?;
    let token = chain.token();
    let now = chain.now()?;
    let race = &view.race;
    let mut text = text::track(race) + "\n";
    let mut seats = Vec::new();
    for ((number, seat), (racer, presence)) in
        (0..).zip(&view.table.seats).zip(race.racers.iter().zip(view.presence))
    {
        let letter = text::letter(number);
        let skills = text::skills(racer, race.round);
        let is_notable = presence != Presence::Present && view.table.status != Status::Open;
        let note = if is_notable { format!("  ({})", words(presence)) } else { String::new() };
        text += &format!(
            "{letter}  {}{note}\n   at {}   {skills}\n",
            Address(seat.player.wallet),
            text::progress(racer)
        );
        let own = json!({
            "seat": letter,
            "presence": snake(presence),
            "progress": racer.vehicles.map(|vehicle| vehicle.progress),
            "rooted": racer.vehicles.map(|vehicle| vehicle.rooted),
            "ready_in_round": { "dash": racer.dash_ready, "root": racer.root_ready, "bonus": racer.bonus_ready },
            "destroy_used": racer.destroy_used,
            "destroyed": racer.destroyed,
        });
        seats.push(merge(seat_json(seat, &token), own));
    }
    text += &format!("\n{}", state(&view, &token, now));

    let turn = match view.roll {
        Some(_) => Some(Turn::with_link(&view, None)),
        None => viewer.and_then(|viewer| Turn::begin(viewer, contract, &view).ok()),
    };
    let (rolls, bonus) = turn.map(|turn| (turn.rolls(), turn.bonus_rolls())).unwrap_or_default();
    let spaced = |rolls: &[u8]| rolls.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    for (label, rolls) in [("\nRolls", &rolls), (" Bonus would add", &bonus)] {
        if !rolls.is_empty() {
            text += &format!("{label}: {}.", spaced(rolls));
        }
    }
    let legal = rolls.first().map_or(Vec::new(), |roll| race.legal_actions(*roll));
    let json = json!({
        "casual": view.casual,
        "seats": seats,
        "phase": (view.table.status == Status::Playing).then(|| snake(view.phase)),
        "round": race.round,
        "turn": mover(&view).map(text::letter),
        "rapid": view.rapid,
        "rolls": rolls,
        "bonus_rolls": bonus,
        "legal": legal.into_iter().map(text::write).collect::<Vec<_>>(),
        "winner": view.table.end().and_then(|end| end.winner).map(text::letter),
        "prize": token.number(view.table.prize_and_fee().0),
    });
    Ok(Reply::new(text, merge(table_json(&view.table, &token), json)))
}

/// What happens next, or how the race ended.
fn state(view: &RhascauView, token: &Token, now: Timestamp) -> String {
    let RhascauView { table, race, .. } = view;
    let left = if now < table.deadline {
        format!("{} left.", span(table.deadline - now))
    } else {
        "The time is up, and anyone can `claim`.".into()
    };
    match (table.status, view.phase) {
        (Status::Ended(_), _) => {
            result(GameView::Rhascau(view.clone()), &|seat| text::letter(seat).into(), token)
        }
        (Status::Open, _) => format!(
            "Waiting for {} more, at {} each. {left}",
            4 - table.seats.len(),
            token.show(table.min_stake)
        ),
        (_, Phase::Opening) => format!("Waiting for every seat to `reveal`. {left}"),
        (_, Phase::Deserted) => format!("Every seat is absent, and any can come `back`. {left}"),
        _ => {
            let rapid = if race.is_rapid() { ", Rapid mode" } else { "" };
            format!("Round {}{rapid}. {} to play. {left}", race.round, text::letter(race.mover))
        }
    }
}

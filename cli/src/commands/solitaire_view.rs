//! Solitaire and its records, as text and JSON.

use super::{
    output::Reply,
    table_view::{merge, result, seat_json, table_json},
};
use ::solitaire::{Phase, Record, Records};
use anyhow::Result;
use inkade_core::games::GameView;
use inkade_core::{
    address::Address, contracts::solitaire, games::solitaire::text, notation::snake, text::span,
};
use inkade_native::{
    chain::{Chain, Client},
    games::solitaire::live::LiveCards,
};
use inkade_rules::klondike::Stack;
use inkade_traits::{AccountId, GameId};
use serde_json::{json, Value};

fn stack_json(stack: &Stack) -> Value {
    let cards: Vec<_> =
        stack.cards.iter().map(|card| card.letters().escape_ascii().to_string()).collect();
    json!({ "hidden": stack.hidden, "cards": cards })
}

/// A game, with all that is known of it if it is live.
pub fn show(
    chain: &mut dyn Chain,
    contract: AccountId,
    id: GameId,
    live: Option<&LiveCards>,
) -> Result<Reply> {
    let view =
        live.map_or_else(|| Ok(chain.ask(solitaire(contract).game(id))?), LiveCards::view)?;
    let token = chain.token();
    let now = chain.now()?;
    let table = &view.table;
    let game = &view.klondike;
    let state = match (table.end().map(|end| end.reason), view.phase) {
        (Some(_), _) => format!(
            "{} It took {} moves and {}.",
            result(GameView::Solitaire(view.clone()), &|_| "The player".into(), &token),
            view.moves,
            span(view.played_millis),
        ),
        _ if view.is_off_chain() => {
            format!("It is live. `inkade solitaire move {id}` asks the site for its cards.")
        }
        (_, Phase::Move) => format!("Your move. Moves so far: {}.", view.moves),
        (_, Phase::Cut) => {
            format!("A dealer has accepted. `inkade solitaire move {id}` cuts the deck.")
        }
        _ if live.is_some() => format!(
            "It is over, and waits for the dealer to settle it. If that is silent, `contest {id}`."
        ),
        _ if now < table.deadline => format!(
            "Waiting for the dealer, which has {} more. `inkade solitaire move {id}` waits for it.",
            span(table.deadline - now)
        ),
        _ => "The dealer is late. You can `void` the game, or `carry-on` with it as a casual one."
            .into(),
    };
    let json = json!({
        "player": table.seats.first().map(|seat| seat_json(seat, &token)),
        "difficulty": snake(view.difficulty),
        "casual": view.casual,
        "live": live.is_some(),
        "dealer": view.dealer.map(|dealer| Address(dealer.account)),
        "phase": table.end().is_none().then(|| snake(view.phase)),
        "moves": view.moves,
        "started_at_ms": view.started_at,
        "played_ms": view.played_millis,
        "deck": stack_json(game.deck()),
        "piles": game.piles().iter().map(stack_json).collect::<Vec<_>>(),
        "columns": game.columns().iter().map(stack_json).collect::<Vec<_>>(),
    });
    Ok(Reply::new(
        format!("{}\n{state}", text::picture(game)),
        merge(table_json(table, &token), json),
    ))
}

pub fn records(records: &Records) -> Reply {
    let mut text = String::new();
    let mut json = json!({});
    for (name, Record { played, won, fewest_moves, best_millis }) in
        [("normal", records.normal), ("easy", records.easy)]
    {
        let (fewest_moves, best_millis) = (won > 0).then_some((fewest_moves, best_millis)).unzip();
        let best = fewest_moves
            .zip(best_millis)
            .map(|(moves, time)| format!(", fewest moves {moves}, best time {}", span(time)));
        text += &format!("{name}: {played} played, {won} won{}\n", best.unwrap_or_default());
        json[name] = json!({ "played": played, "won": won, "fewest_moves": fewest_moves, "best_ms": best_millis });
    }
    Reply::new(text, json)
}

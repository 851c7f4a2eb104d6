//! What the views of all games share.

use inkade_core::games::{summary::Summary, GameView};
use inkade_core::{address::Address, notation::snake, token::Token};
use inkade_table::{Seat, Status, Table};
use inkade_traits::Timestamp;
use serde_json::{json, Value};

/// The fields of two JSON objects. The second's win.
pub fn merge(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

pub fn status(table: &Table) -> &'static str {
    match table.status {
        Status::Open => "open",
        Status::Playing => "playing",
        Status::Ended(_) => "ended",
    }
}

/// What the JSON of every game has.
pub fn table_json(table: &Table, token: &Token) -> Value {
    json!({
        "status": status(table),
        "min_stake": token.number(table.min_stake),
        "invited": table.invited.iter().copied().map(Address).collect::<Vec<_>>(),
        "deadline_ms": (table.deadline != Timestamp::MAX).then_some(table.deadline),
        "ending": table.end().map(|end| snake(end.reason)),
        "ranked": table.ranked,
        "reported": table.reported,
    })
}

/// What the JSON of every seat has.
pub fn seat_json(Seat { player, stake }: &Seat, token: &Token) -> Value {
    json!({
        "wallet": Address(player.wallet),
        "key": player.key.map(|key| Address(key.account)),
        "stake": token.number(*stake),
    })
}

/// How a game has ended, and what became of its money and points.
pub fn result(view: GameView, name: &dyn Fn(u8) -> String, token: &Token) -> String {
    let Some(summary) = Summary::of(&view, None, name, token) else { return String::new() };
    let points = summary.no_points.as_deref().unwrap_or(match view.table().reported {
        false => "It is not reported for points yet.",
        true => "The points are awarded.",
    });
    let money = summary.money.map(|money| money + " ").unwrap_or_default();
    format!("{} {}. {money}{points}", summary.headline, summary.how)
}

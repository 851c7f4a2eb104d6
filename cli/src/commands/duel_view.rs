//! A duel as text and JSON.

use super::{
    output::{snake, span, words, Reply},
    table_view::{merge, points, seat_json, table_json},
};
use crate::{
    chain::{events_of, Address, Chain, Client, Token},
    contracts::duel,
    games::duel::{side_of, text, time_left, DuelKind},
};
use anyhow::Result;
use inkade_rules::Side;
use inkade_table::{
    duel::{events::Played, Duel, DuelView},
    Seat, Status,
};
use inkade_traits::{AccountId, GameId, Timestamp};
use serde_json::{json, Value};

/// The contract's own picture of the board, indented.
pub fn board(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<String> {
    Ok(chain.ask(duel(contract).board(id))?.iter().map(|row| format!("    {row}\n")).collect())
}

pub fn show(
    chain: &mut dyn Chain,
    kind: DuelKind,
    contract: AccountId,
    id: GameId,
) -> Result<Reply> {
    let view = chain.ask(duel(contract).game(id))?;
    let token = chain.token();
    let now = chain.now()?;
    let DuelView { table, progress, fen, turn, claims } = &view;
    let mut text = board(chain, contract, id)? + "\n";
    let mut json = table_json(table, &token);

    for side in [Side::White, Side::Black] {
        let seat = table.seats.get(usize::from(progress.seat(side)));
        let time_left = time_left(&view, side, now);
        text += &match seat {
            None => {
                format!("{side:?}  free, for a bet of at least {}\n", token.show(table.min_stake))
            }
            Some(Seat { player, stake }) => {
                format!(
                    "{side:?}  {}  {}  {}\n",
                    Address(player.wallet),
                    token.show(*stake),
                    span(time_left)
                )
            }
        };
        json[snake(side)] = seat.map_or(Value::Null, |seat| {
            merge(seat_json(seat, &token), json!({ "time_left_ms": time_left }))
        });
    }
    text += &state(&view, &token, now);

    let position = kind.position(&fen.0).ok().filter(|_| table.status == Status::Playing);
    // A node that has pruned the block only costs the last move.
    let events = (progress.plies > 0).then(|| chain.events_in(table.last_block).ok()).flatten();
    let played = events_of::<Played>(&events.unwrap_or_default(), contract);
    let last = played.into_iter().rfind(|played| played.id == id);
    let (prize, fee) = table.prize_and_fee();
    let rest = json!({
        "fen": fen.to_string(),
        "turn": snake(turn),
        "plies": progress.plies,
        "legal": position.map_or(Vec::new(), |position| position.actions()),
        "last_move": last.map(|played| played.action.to_string()),
        "draw_offer": progress.draw_offer.map(|seat| snake(side_of(&view, seat))),
        "claims": claims.iter().map(snake).collect::<Vec<_>>(),
        "winner": table.end().and_then(|end| end.winner).map(|seat| snake(side_of(&view, seat))),
        "prize": token.number(prize),
        "fee": token.number(fee),
    });
    Ok(Reply::new(text, merge(json, rest)))
}

/// What happens next, or how the game ended.
fn state(view: &DuelView, token: &Token, now: Timestamp) -> String {
    let DuelView { table, progress, turn, claims, .. } = view;
    let left = span(table.deadline.saturating_sub(now));
    let mut text = match table.status {
        Status::Ended(_) => {
            format!("{} {}", text::result(view, token).unwrap_or_default(), points(table))
        }
        _ if now >= table.deadline => {
            "The deadline has passed. Anyone can end the game with `claim`.".into()
        }
        Status::Open => format!("Waiting for an opponent, for {left} more."),
        Status::Playing if progress.is_timed() => format!("{turn:?} to move."),
        Status::Playing => format!("{turn:?} to move within {left}, or the game can be aborted."),
    };
    if let (Status::Open, Some(wallet)) = (table.status, table.invited.first()) {
        text += &format!(" Reserved for {}.", Address(*wallet));
    }
    if let Some(seat) = progress.draw_offer {
        text += &format!(" {:?} offers a draw.", side_of(view, seat));
    }
    if let Some(claim) = claims.first() {
        text += &format!(" Either side can claim a draw by {}.", words(claim));
    }
    text
}

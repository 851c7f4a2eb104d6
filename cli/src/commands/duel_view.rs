//! A duel, and lists of duels, as text and JSON.

use super::output::{snake, span, words, Reply};
use crate::{
    chain::{Address, Chain, Client, Token},
    contracts::duel,
    games::Kind,
};
use anyhow::Result;
use inkade_rules::{Ending, Side};
use inkade_table::{
    duel::{Duel, DuelView},
    Seat, Status, Summary, Table,
};
use inkade_traits::{AccountId, GameId, Timestamp};
use serde_json::{json, Value};

/// The contract's own picture of the board, indented.
pub fn board(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<String> {
    Ok(chain.ask(duel(contract).board(id))?.iter().map(|row| format!("    {row}\n")).collect())
}

pub fn show(chain: &mut dyn Chain, kind: Kind, contract: AccountId, id: GameId) -> Result<Reply> {
    let view = chain.ask(duel(contract).game(id))?;
    let (token, now) = (chain.token(), chain.now()?);
    let DuelView { table, progress, fen, turn, claims } = &view;
    let mut text = format!("Game {id} of {kind}\n\n{}\n", board(chain, contract, id)?);
    let mut json = json!({ "id": id, "game": kind.name(), "contract": Address(contract), "status": status(table) });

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
        json[snake(side)] = seat.map_or(Value::Null, |Seat { player, stake }| {
            json!({
                "wallet": Address(player.wallet),
                "key": player.key.map(|key| Address(key.account)),
                "stake": token.number(*stake),
                "time_left_ms": time_left,
            })
        });
    }
    text += &state(&view, &token, now);

    let (prize, fee) = table.prize_and_fee();
    let rest = json!({
        "min_stake": token.number(table.min_stake),
        "invited": table.invited.iter().copied().map(Address).collect::<Vec<_>>(),
        "fen": fen.to_string(),
        "turn": snake(turn),
        "plies": progress.plies,
        "deadline_ms": table.deadline,
        "draw_offer": progress.draw_offer.map(|seat| snake(side_of(&view, seat))),
        "claims": claims.iter().map(snake).collect::<Vec<_>>(),
        "ending": table.end().map(|end| snake(end.reason)),
        "winner": table.end().and_then(|end| end.winner).map(|seat| snake(side_of(&view, seat))),
        "prize": token.number(prize),
        "fee": token.number(fee),
        "ranked": table.ranked,
        "reported": table.reported,
    });
    if let (Value::Object(json), Value::Object(rest)) = (&mut json, rest) {
        json.extend(rest);
    }
    Ok(Reply::new(text, json))
}

fn side_of(view: &DuelView, seat: u8) -> Side {
    if seat == 0 {
        view.progress.creator_side
    } else {
        !view.progress.creator_side
    }
}

fn time_left(view: &DuelView, side: Side, now: Timestamp) -> u64 {
    if view.table.status == Status::Playing && view.progress.is_timed() && side == view.turn {
        view.table.deadline.saturating_sub(now)
    } else {
        view.progress.time_left[usize::from(view.progress.seat(side))]
    }
}

fn status(table: &Table) -> &'static str {
    match table.status {
        Status::Open => "open",
        Status::Playing => "playing",
        Status::Ended(_) => "ended",
    }
}

/// What happens next, or how the game ended.
fn state(view: &DuelView, token: &Token, now: Timestamp) -> String {
    let DuelView { table, progress, turn, claims, .. } = view;
    let left = span(table.deadline.saturating_sub(now));
    let mut text = match table.status {
        Status::Ended(end) => {
            let (prize, fee) = table.prize_and_fee();
            let (reason, prize, fee) = (words(end.reason), token.show(prize), token.show(fee));
            let result = match (end.winner.map(|seat| side_of(view, seat)), end.reason) {
                (Some(side), _) => format!(
                    "{side:?} won by {reason}. The prize was {prize}, after a fee of {fee}."
                ),
                (None, Ending::Aborted | Ending::Cancelled) => {
                    format!("The game was {reason}, and the bets refunded.")
                }
                (None, _) => format!("Drawn by {reason}, and the bets refunded."),
            };
            let points = match (table.ranked, table.reported) {
                (false, _) => "It earns no points.",
                (true, false) => "It is not reported for points yet.",
                (true, true) => "The points are awarded.",
            };
            format!("{result} {points}")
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

pub fn list(games: &[Summary], token: &Token) -> Reply {
    let (mut text, mut rows) = (String::new(), Vec::new());
    for Summary { id, table } in games {
        let players: Vec<_> =
            table.seats.iter().map(|seat| Address(seat.player.wallet).to_string()).collect();
        let reserved = !table.invited.is_empty();
        let state = match table.status {
            Status::Ended(end) => words(end.reason),
            Status::Open if reserved => "reserved".into(),
            _ => status(table).into(),
        };
        text += &format!(
            "{id:>5}  {state:<12} from {:<12}  {}\n",
            token.show(table.min_stake),
            players.join(" v ")
        );
        rows.push(json!({
            "id": id,
            "status": status(table),
            "players": players,
            "stakes": table.seats.iter().map(|seat| token.number(seat.stake)).collect::<Vec<_>>(),
            "min_stake": token.number(table.min_stake),
            "reserved": reserved,
            "ending": table.end().map(|end| snake(end.reason)),
        }));
    }
    Reply::new(if games.is_empty() { "No games.".into() } else { text }, json!({ "games": rows }))
}

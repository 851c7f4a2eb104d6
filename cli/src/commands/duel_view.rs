//! A duel as text and JSON.

use super::{
    output::Reply,
    table_view::{merge, result, seat_json, table_json},
};
use anyhow::Result;
use inkade_core::games::ending;
use inkade_core::games::GameView;
use inkade_core::{
    address::Address,
    contracts::duel,
    due::GameRef,
    games::duel::{side_of, time_left, DuelKind},
    live::{moves_in, moves_of, LiveGame, LiveView, News},
    notation::snake,
    text::span,
    token::Token,
};
use inkade_native::{
    chain::{Chain, Client},
    live::{self, LiveSession},
};
use inkade_rules::Side;
use inkade_table::{
    duel::{Duel, DuelView},
    Seat, Status,
};
use inkade_traits::{AccountId, GameId, Text, Timestamp};
use serde_json::{json, Value};

/// The contract's own picture of the board, indented.
pub fn board(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<String> {
    Ok(indented(&chain.ask(duel(contract).board(id))?))
}

fn indented(rows: &[Text]) -> String {
    rows.iter().map(|row| format!("    {row}\n")).collect()
}

/// A duel whose rules are not known here has no `kind`. `live_session` has the game if it is live and under way.
pub fn show(
    chain: &mut dyn Chain,
    kind: Option<DuelKind>,
    contract: AccountId,
    id: GameId,
    live_session: Option<&LiveSession>,
) -> Result<Reply> {
    let token = chain.token();
    let now = chain.now()?;
    let LiveView { view, end } = match live_session {
        Some(live_session) => live_session.shown(now),
        None => LiveView { view: chain.ask(duel(contract).game(id))?, end: None },
    };
    let game_ref = GameRef { contract, id };
    let live = kind.map(|kind| live::read(chain, kind, game_ref)).transpose()?.flatten();
    let referee = live.as_ref().and_then(LiveGame::referee);
    let turns = live_session
        .filter(|it| it.game.is_off_chain() || it.briefing.ruling().is_some())
        .map(|live_session| live_session.turns());
    let DuelView { table, progress, fen, turn, claims } = &view;
    let mut text = match (live_session, &turns) {
        (Some(live_session), Some(turns)) => indented(&live_session.game.rows(turns)),
        _ => board(chain, contract, id)?,
    } + "\n";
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
    let news = live_session.and_then(|live_session| live_session.news(now));
    let news = news.map(|News { words, until }| match until.filter(|until| *until > now) {
        Some(until) => format!("{words} That wait ends in {}.", span(until - now)),
        None => words,
    });
    text += &match (news, end, &turns) {
        (Some(news), Some(_), _) => format!("{news} `settle {id}` sends whatever is due."),
        (Some(news), _, Some(_)) if now >= table.deadline || table.deadline == Timestamp::MAX => {
            format!("{turn:?} to move, live. {news}")
        }
        (Some(news), ..) => format!("{} {news}", state(&view, &token, now)),
        (None, _, Some(_)) if now >= table.deadline && referee.is_some() => {
            format!("{turn:?}'s time is up, and the referee is about to rule.")
        }
        (None, _, Some(_)) if now >= table.deadline => {
            format!("{turn:?}'s time is up. `settle {id}` takes the game to the chain.")
        }
        (None, _, Some(_)) if table.deadline == Timestamp::MAX => {
            format!("{turn:?} to move, live.")
        }
        (None, _, Some(_)) => state(&view, &token, now) + " The game is live.",
        _ if referee.is_some() && table.status == Status::Open => {
            state(&view, &token, now) + " It has a referee, and is joined with --live."
        }
        _ if live.is_some() && table.status == Status::Open => {
            state(&view, &token, now) + " It can be played with --live."
        }
        _ => state(&view, &token, now),
    };

    let position = kind
        .and_then(|kind| kind.position(&fen.0).ok())
        .filter(|_| table.status == Status::Playing && end.is_none());
    // A node that has pruned the block only costs the last move.
    let events = (progress.plies > 0).then(|| chain.events_in(table.last_block).ok()).flatten();
    let last = turns
        .map_or_else(
            || moves_in(&events.unwrap_or_default(), game_ref),
            |turns| moves_of(id, &turns),
        )
        .pop();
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
        "live": live.map(|game| snake(game.live.phase)),
        "referee": referee.map(Address),
        "unsettled": end.map(|end| snake(end.reason)),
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
            let name = |seat| format!("{:?}", side_of(view, seat));
            result(GameView::Duel(view.clone()), &name, token)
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
        text += &format!(" Either side can claim a draw {}.", ending::how(*claim));
    }
    text
}

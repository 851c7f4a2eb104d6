//! A list of games, as text and JSON.

use super::{
    output::Reply,
    table_view::{merge, status, table_json},
};
use anyhow::Result;
use inkade_core::games::ending;
use inkade_core::{
    address::Address,
    contracts::gangwars,
    due::{seat_of, GameRef},
    games::{lobby::Fate, Kind},
    notation::{snake, words},
};
use inkade_native::{
    chain::{Chain, Client},
    contracts::list_games,
    editions::Editions,
    games::ReadGame,
};
use inkade_table::{Status, Summary};
use inkade_traits::AccountId;
use serde_json::json;

/// A wallet's games, or with none the open ones.
pub fn list(
    chain: &mut dyn Chain,
    editions: &Editions,
    contracts: &[AccountId],
    wallet: Option<AccountId>,
    limit: usize,
) -> Result<Reply> {
    let kind = editions.kind;
    let mut games = Vec::new();
    for &contract in contracts {
        let own = list_games(chain, contract, wallet, limit.saturating_add(1))?;
        games.extend(own.into_iter().map(|game| (contract, game)));
    }
    let token = chain.token();
    let mut text = String::new();
    let mut rows = Vec::new();
    for &(contract, Summary { id, ref table }) in games.iter().take(limit) {
        let players: Vec<_> =
            table.seats.iter().map(|seat| Address(seat.player.wallet).to_string()).collect();
        let reserved = !table.invited.is_empty();
        let state = match table.status {
            Status::Ended(end) => ending::name(end.reason).to_owned(),
            Status::Open if reserved => "reserved".into(),
            _ => status(table).into(),
        };
        let (size, terms) = match kind.describe().seats {
            Some(seats) => (seats.into(), format!("from {}", token.show(table.min_stake))),
            None => {
                let terms = chain.ask(gangwars(contract).game(id))?.terms;
                let entry = if terms.casual { "casual" } else { "ranked, by ticket" };
                (2 * usize::from(terms.format.team_size()), entry.into())
            }
        };
        let who = if size > 2 {
            format!("{} of {size} seats", players.len())
        } else {
            players.join(" v ")
        };
        let seat =
            wallet.and_then(|wallet| seat_of(wallet, table)).filter(|_| table.end().is_some());
        let fate = match seat {
            Some(seat) if kind == Kind::Gangwars => {
                kind.view(chain, GameRef { contract, id })?.fate(kind, seat)
            }
            seat => seat.and_then(|seat| Fate::of(kind, table, seat)),
        };
        let state = fate.map_or(state.clone(), |fate| format!("{}: {state}", words(fate)));
        let edition = editions.number_of(contract).map(|number| format!("  (edition {number})"));
        text +=
            &format!("{id:>5}  {state:<18} {terms:<17}  {who}{}\n", edition.unwrap_or_default());
        let stakes: Vec<_> = table.seats.iter().map(|seat| token.number(seat.stake)).collect();
        let row = json!({ "id": id, "contract": Address(contract), "players": players, "stakes": stakes, "reserved": reserved, "size": size, "result": fate.map(snake) });
        rows.push(merge(row, table_json(table, &token)));
    }
    let more = games.len() > limit;
    if more {
        text += &format!("There are more than these {limit}. --limit shows them.");
    }
    Ok(Reply::new(
        if games.is_empty() { "No games.".into() } else { text },
        json!({ "games": rows, "more": more }),
    ))
}

//! What follows a game: its points, a rematch and its record.

use super::{backend::Backend, board::Board, screen::Step, seating::Booking};
use anyhow::{Context, Result};
use inkade_core::{
    contracts::registry,
    due::{seat_of, GameRef},
    games::{duel::DuelKind, Kind},
    points::award,
};
use inkade_native::{chain::Client, contracts::list_games, files, history};
use inkade_table::Table;
use inkade_traits::GameId;

/// What an ended game has brought the first person here who played in it.
pub fn earnings(
    backend: &mut Backend,
    kind: Kind,
    game_ref: GameRef,
    table: &Table,
) -> Result<Option<String>> {
    let Some((seat, _)) = backend
        .humans(table)
        .into_iter()
        .min_by_key(|(_, who)| *who)
        .filter(|_| table.end().is_some())
    else {
        return Ok(None);
    };
    if !table.reported {
        return Ok((!table.ranked).then(|| "This game earns no points.".into()));
    }
    let wallet = *table.wallet(seat);
    let ranks = backend.registry;
    let profile = backend.chain().view(registry(ranks).profile(wallet))?;
    let rating = profile.statistics(kind.name()).and_then(|games| games.rating);
    let rating = rating.map(|rating| format!(", rated {rating}")).unwrap_or_default();
    // The award itself is known only if the report was sent from here.
    let own = backend.awards.iter().find(|award| {
        (award.wallet, award.game, award.id) == (wallet, game_ref.contract, game_ref.id)
    });
    let own = own.map(|own| format!(": {}", award(&own.points))).unwrap_or_default();
    Ok(Some(format!("{} points{rating}{own}", profile.points)))
}

/// The table that an opponent has already reserved for the user, so that both do not open one.
pub fn challenge(backend: &mut Backend, kind: Kind, old: &Table) -> Result<Option<GameId>> {
    let user = backend.user()?;
    let contract = backend.contract(kind);
    let open = list_games(backend.chain(), contract, None, 50)?;
    let is_theirs = |table: &Table| {
        let is_old = |seat: &inkade_table::Seat| {
            old.seats.iter().any(|old| old.player.wallet == seat.player.wallet)
        };
        table.invited.contains(&user.wallet) && table.seats.first().is_some_and(is_old)
    };
    Ok(open.iter().find(|game| is_theirs(&game.table)).map(|game| game.id))
}

/// The same game again for the same players, and who creates it.
pub fn rematch(backend: &Backend, board: &dyn Board) -> Result<(usize, Booking)> {
    let table = board.table();
    let (seat, who) = backend
        .humans(table)
        .into_iter()
        .min_by_key(|(_, who)| *who)
        .context("you have no seat")?;
    let others = (0..table.seats.len() as u8).filter(|other| *other != seat);
    let order = board.again(seat, backend);
    let is_full = order.kind().describe().seats == Some(table.seats.len() as u8);
    let is_duel = order.kind().duel().is_some();
    let mut booking = Booking::new(order, table.seats[usize::from(seat)].stake);
    if backend.is_embedded() {
        booking.others = others.filter_map(|other| backend.holder(table, other)).collect();
    } else if is_duel || is_full {
        booking.invited = others.map(|other| *table.wallet(other)).collect();
    }
    // A reserved table stays so, although those for whom it was reserved never came.
    if !backend.is_embedded() && !table.invited.is_empty() {
        let seated = table.seats.iter().map(|seat| seat.player.wallet);
        let absent =
            table.invited.iter().copied().filter(|wallet| seat_of(*wallet, table).is_none());
        booking.invited =
            seated.chain(absent).filter(|wallet| wallet != table.wallet(seat)).collect();
    }
    Ok((who, booking))
}

/// Writes a duel's record into a new file.
pub fn save(backend: &mut Backend, kind: Kind, GameRef { contract, id }: GameRef) -> Result<Step> {
    let duel = kind.duel().context("only chess and checkers have records")?;
    let record = history::duel(backend.chain(), duel, contract, id)?.record(duel, &[], None)?;
    let extension = if duel == DuelKind::Chess { "pgn" } else { "pdn" };
    let copies = std::iter::once(String::new()).chain((2..).map(|copy| format!("-{copy}")));
    let mut paths =
        copies.map(|copy| backend.folder.join(format!("{kind}-{id}{copy}.{extension}")));
    let path = paths.find(|path| !path.exists()).context("every name is taken")?;
    files::create_text(&path, &record)?;
    Ok(Step::Say(format!("Saved as {}.", path.file_name().unwrap_or_default().to_string_lossy())))
}

//! What the index tells.

use super::{
    write::{game_of, kind_named, Gap, EARNED, FEES, SPENT},
    Index,
};
use crate::lock;
use anyhow::Result;
use ink::scale::DecodeAll;
use inkade_core::{
    address::{bytes, Address},
    due::GameRef,
    games::{lobby::pot, GameView, Kind},
    index::{Award, Recalled},
    notation::snake,
    points,
};
use inkade_table::{Status, Table};
use inkade_traits::{AccountId, GameId, Timestamp};
use rank_registry::{events::Awarded, FIRST_RATING};
use rusqlite::{named_params, Connection, OptionalExtension, Row};
use serde::Deserialize;
use serde_json::{json, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum List {
    Open,
    Playing,
    Ended,
    /// Those that are not over, or for which something is still to be sent.
    Due,
    /// The open tables that are reserved for the player.
    Invited,
}

/// A game's place in a list: its rank there, its contract and its id.
pub type Place = (i64, [u8; 32], GameId);

/// Which games are asked for.
pub struct Filter {
    pub list: List,
    pub player: Option<AccountId>,
    pub kind: Option<Kind>,
    pub is_ranked: Option<bool>,
    pub is_reserved: Option<bool>,
    pub is_void: Option<bool>,
    /// The least rank, which is an ended game's end and an open table's deadline.
    pub from: Timestamp,
    /// Only what comes after this place in the list.
    pub before: Place,
}

fn gaps(file: &Connection) -> Result<Vec<Gap>> {
    let gap = |row: &Row| Ok(Gap { first: row.get(0)?, last: row.get(1)?, is_pruned: row.get(2)? });
    Ok(file
        .prepare_cached("SELECT * FROM gaps ORDER BY first")?
        .query_map((), gap)?
        .collect::<Result<_, _>>()?)
}

fn events(file: &Connection, key: ([u8; 32], GameId)) -> Result<Vec<Recalled>> {
    let query = "SELECT block, time, topics, data FROM events WHERE contract = ? AND id = ? ORDER BY block, position";
    let event = |row: &Row| {
        Ok(Recalled {
            block: row.get(0)?,
            time_ms: row.get(1)?,
            topics: row.get(2)?,
            data: row.get(3)?,
        })
    };
    Ok(file.prepare_cached(query)?.query_map(key, event)?.collect::<Result<_, _>>()?)
}

fn awards(file: &Connection, key: ([u8; 32], GameId), gaps: &[Gap]) -> Result<Vec<Award>> {
    let mut own = file.prepare_cached(
        "SELECT block, position, time, data FROM awards WHERE contract = ? AND id = ? ORDER BY block, position",
    )?;
    let mut earlier = file.prepare_cached(
        "SELECT block, rating FROM awards WHERE wallet = ? AND kind = ? AND (block, position) < (?, ?)
         ORDER BY block DESC, position DESC LIMIT 1",
    )?;
    let award = |row: &Row| {
        let (block, position, time_ms, data): (u32, u32, _, Vec<u8>) = row.try_into()?;
        let Awarded { wallet, kind, points, total, rating, .. } =
            Awarded::decode_all(&mut &data[..])?;
        let last = earlier
            .query_row((bytes(wallet), kind, block, position), |row| row.try_into())
            .optional()?;
        let (since, before) = last.unwrap_or((0, rating.map(|_| FIRST_RATING)));
        // A game in between may be missing.
        let rating_before =
            before.filter(|_| gaps.iter().all(|gap| gap.last < since || gap.first > block));
        let (wallet, words) = (Address(wallet), points::award(&points));
        Ok(Award {
            wallet,
            points: points.granted,
            words,
            total,
            rating_before,
            rating,
            block,
            time_ms,
        })
    };
    let awards = own.query_and_then(key, award)?;
    awards.collect()
}

impl Index {
    pub(super) fn gaps(&self) -> Result<Vec<Gap>> {
        gaps(&lock(&self.reader))
    }

    /// The games that are not over, or for which something is still to be sent.
    pub fn due(&self) -> Result<Vec<(Kind, GameRef, Table)>> {
        let file = lock(&self.reader);
        let mut query = file.prepare_cached(
            "SELECT contract, id, games.kind, state FROM places JOIN games USING (contract, id)
             WHERE wallet = x'' AND list = 'due' ORDER BY rank",
        )?;
        let game = |row: &Row| {
            let (kind, game_ref) = game_of(row)?;
            Ok((
                kind,
                game_ref,
                GameView::decode(kind, row.get_ref(3)?.as_blob()?)?.table().clone(),
            ))
        };
        let games = query.query_and_then((), game)?;
        games.collect()
    }

    /// A game as the routes give it, if it is known.
    fn describe(
        &self,
        file: &Connection,
        key: ([u8; 32], GameId),
        gaps: &[Gap],
        has_events: bool,
    ) -> Result<Option<Value>> {
        let mut query = file
            .prepare_cached("SELECT kind, state, live FROM games WHERE contract = ? AND id = ?")?;
        let row = query
            .query_row(key, |row| <(String, Vec<u8>, Option<Vec<u8>>)>::try_from(row))
            .optional()?;
        let Some((name, state, live)) = row else { return Ok(None) };
        let kind = kind_named(&name)?;
        let view = GameView::decode(kind, &state)?;
        let (table, end) = (view.table(), view.table().end());
        let clock = if let GameView::Duel(duel) = &view { Some(duel.progress.clock) } else { None };
        let mut game = json!({
            "game": kind,
            "contract": Address(key.0.into()),
            "id": key.1,
            "status": match table.status {
                Status::Open => "open",
                Status::Playing => "playing",
                Status::Ended(_) => "ended",
            },
            "players": Vec::from_iter(table.seats.iter().map(|seat| Address(seat.player.wallet))),
            "size": view.capacity(),
            "min_stake": self.token.number(table.min_stake),
            "pot": self.token.number(if kind.describe().is_staked { pot(table) } else { 0 }),
            "ranked": table.ranked,
            "clock": clock.map(|it| json!({ "base": it.base_seconds, "increment": it.increment_seconds })),
            "winner": end.and_then(|end| end.winner),
            "ending": end.map(|end| snake(end.reason)),
            "ended_ms": end.map(|end| end.at),
            "awards": awards(file, key, gaps)?,
            "state": hex::encode(&state),
            "live": live.map(hex::encode),
        });
        if has_events {
            game["events"] = json!(events(file, key)?);
        }
        Ok(Some(game))
    }

    /// One game with its events, and the blocks that are missing.
    pub(super) fn game(&self, GameRef { contract, id }: GameRef) -> Result<Option<Value>> {
        let mut file = lock(&self.reader);
        let file = file.transaction()?;
        let gaps = gaps(&file)?;
        let mut game = self.describe(&file, (bytes(contract), id), &gaps, true)?;
        game.iter_mut().for_each(|game| game["gaps"] = json!(gaps));
        Ok(game)
    }

    /// So many games of a list, the newest first, and the place of the last if there are more.
    pub(super) fn page(
        &self,
        filter: &Filter,
        count: usize,
        has_events: bool,
    ) -> Result<(Vec<Value>, Option<Place>)> {
        let mut file = lock(&self.reader);
        let file = file.transaction()?;
        let (index, kind) = match filter.kind {
            Some(_) => ("INDEXED BY places_by_kind", "kind = :kind"),
            None => ("", ":kind IS NULL"),
        };
        let mut query = file.prepare_cached(&format!(
            "SELECT rank, contract, id FROM places {index} WHERE wallet = :wallet AND list = :list AND {kind}
             AND (rank, contract, id) < (:rank, :contract, :id) AND rank >= :from
             AND is_ranked = ifnull(:ranked, is_ranked) AND is_reserved = ifnull(:reserved, is_reserved)
             AND is_void = ifnull(:void, is_void)
             ORDER BY rank DESC, contract DESC, id DESC LIMIT :count"
        ))?;
        let (rank, contract, id) = filter.before;
        let values = named_params! {
            ":wallet": filter.player.map_or(Vec::new(), |wallet| bytes(wallet).into()),
            ":list": snake(filter.list),
            ":kind": filter.kind.map(Kind::name),
            ":rank": rank,
            ":contract": contract,
            ":id": id,
            ":from": filter.from.min(i64::MAX as u64),
            ":ranked": filter.is_ranked,
            ":reserved": filter.is_reserved,
            ":void": filter.is_void,
            ":count": count + 1,
        };
        let mut places: Vec<Place> =
            query.query_map(values, |row| row.try_into())?.collect::<Result<_, _>>()?;
        let next = places.get(count).and(places.get(count - 1)).copied();
        places.truncate(count);
        let gaps = gaps(&file)?;
        let describe =
            |(_, contract, id)| self.describe(&file, (contract, id), &gaps, has_events).transpose();
        Ok((places.into_iter().filter_map(describe).collect::<Result<_>>()?, next))
    }

    /// Each contract's fees, and what each of the house's duties has spent and has been paid.
    pub(super) fn accounts(&self) -> Result<Value> {
        let file = lock(&self.reader);
        let mut query =
            file.prepare_cached("SELECT amount FROM totals WHERE account = ? AND heading = ?")?;
        let mut total = |accounts: &[AccountId], heading: &str| {
            let mut sum = 0;
            for account in accounts {
                let digits: Option<String> =
                    query.query_row((bytes(*account), heading), |row| row.get(0)).optional()?;
                sum += digits.map_or(Ok(0), |digits| digits.parse::<i128>())?;
            }
            let sign = if sum < 0 { "-" } else { "" };
            anyhow::Ok(format!("{sign}{}", self.token.number(sum.unsigned_abs())))
        };
        let (mut fees, mut duties) = (Vec::new(), Vec::new());
        for edition in self.suite().iter().flat_map(|suite| &suite.games) {
            let earned = total(&[edition.contract.0], FEES)?;
            fees.push(
                json!({ "game": edition.kind, "contract": edition.contract, "earned": earned }),
            );
        }
        for staff in self.staff.chunk_by(|one, next| one.0 == next.0) {
            let accounts = Vec::from_iter(staff.iter().map(|(_, account)| *account));
            let (spent, earned) = (total(&accounts, SPENT)?, total(&accounts, EARNED)?);
            duties.push(json!({ "duty": staff[0].0, "spent": spent, "earned": earned }));
        }
        Ok(json!({ "fees": fees, "duties": duties, "gaps": gaps(&file)? }))
    }
}

//! How players stand: on the leaderboards, against each other, and against the day's limit of battles.

use super::{
    write::{kind_named, Writer},
    Index,
};
use crate::lock;
use anyhow::Result;
use ink::scale::DecodeAll;
use inkade_core::{
    address::{bytes, Address},
    due::seat_of,
    games::{duel::DuelKind, lobby::Fate, GameView, Kind},
    index::{Board, Placing},
};
use inkade_traits::{AccountId, Timestamp, DAY};
use rank_registry::events::Awarded;
use rusqlite::{params, OptionalExtension, Params, Row};
use serde_json::{json, Value};

const LEADERS: usize = 50;
/// The most wallets whose standings are worked out at once.
const BATCH: usize = 200;
/// How many of two players' newest games make their score.
const MOST_MEETINGS: usize = 1_000;

/// Weeks begin on Monday in UTC, and 1970 began on a Thursday.
fn week_of(time: Timestamp) -> Timestamp {
    (time / DAY + 3) / 7
}

/// The board that a request means by a name.
pub fn board_named(name: &str, now: Timestamp) -> Option<String> {
    match name {
        "week" => Some(format!("week {}", week_of(now))),
        "points" => Some(name.into()),
        _ => Kind::named(name)?.duel().map(|_| name.into()),
    }
}

impl Writer<'_> {
    /// A wallet's score on each board that it is on.
    fn scores(&self, wallet: [u8; 32]) -> Result<Vec<(String, i64)>> {
        let mut newest_first = self.0.prepare_cached(
            "SELECT time, data FROM awards WHERE wallet = ? AND kind = ? ORDER BY block DESC, position DESC",
        )?;
        let (mut scores, mut total, mut recent) = (Vec::new(), None, Vec::new());
        for kind in Kind::ALL {
            let (mut rows, mut newest) = (newest_first.query((wallet, kind.name()))?, None);
            while let Some(row) = rows.next()? {
                let award = Awarded::decode_all(&mut row.get_ref(1)?.as_blob()?)?;
                let week = week_of(row.get(0)?);
                if newest.is_none() {
                    scores.extend(award.rating.map(|rating| (kind.name().into(), rating.into())));
                    total = total.max(Some(award.total));
                }
                if *newest.get_or_insert(week) != week {
                    break;
                }
                recent.push((week, award.points.granted));
            }
        }
        let last = recent.iter().map(|(week, _)| *week).max();
        let earned = recent.iter().filter(|(week, _)| Some(*week) == last).map(|(_, it)| it).sum();
        let score = |points: u64| points.try_into().unwrap_or(i64::MAX);
        scores.extend(last.map(|week| (format!("week {week}"), score(earned))));
        scores.extend(total.map(|total| ("points".into(), score(total))));
        Ok(scores)
    }

    /// Works out the standings that awards have changed, and tells whether that was all of them.
    /// The house's bots have none.
    pub fn recount(&self, staff: &[(&str, AccountId)]) -> Result<bool> {
        let mut uncounted = self.0.prepare_cached("SELECT wallet FROM uncounted LIMIT ?")?;
        let wallets: Vec<[u8; 32]> =
            uncounted.query_map([BATCH], |row| row.get(0))?.collect::<Result<_, _>>()?;
        for &wallet in &wallets {
            self.run("DELETE FROM uncounted WHERE wallet = ?", [wallet])?;
            self.run("DELETE FROM standings WHERE wallet = ?", [wallet])?;
            if !staff.contains(&("bots", wallet.into())) {
                for (board, score) in self.scores(wallet)? {
                    self.run("INSERT INTO standings VALUES (?, ?, ?)", (wallet, board, score))?;
                }
            }
        }
        Ok(wallets.len() < BATCH)
    }
}

impl Index {
    pub(super) fn board(&self, board: &str, player: Option<Address>) -> Result<Board> {
        let file = lock(&self.reader);
        let placings = |condition: &str| {
            file.prepare_cached(&format!(
                "SELECT 1 + (SELECT count(*) FROM standings WHERE board = ?1 AND score > own.score), wallet, score
                 FROM standings AS own WHERE board = ?1 {condition}"
            ))
        };
        let placing = |row: &Row| {
            let (place, wallet, score): (_, [u8; 32], _) = row.try_into()?;
            Ok(Placing { place, wallet: Address(wallet.into()), score })
        };
        let leaders = placings("ORDER BY score DESC, wallet DESC LIMIT ?2")?
            .query_map((board, LEADERS), placing)?
            .collect::<Result<_, _>>()?;
        let wallet = player.map(|player| bytes(player.0));
        let own = placings("AND wallet = ?2")?.query_row((board, wallet), placing).optional()?;
        Ok(Board { leaders, own })
    }

    /// The games among a wallet's `own` places that meet a condition.
    fn games_where(&self, condition: &str, values: impl Params) -> Result<Vec<(Kind, GameView)>> {
        let game = |row: &Row| {
            let kind = kind_named(row.get_ref(0)?.as_str()?)?;
            Ok((kind, GameView::decode(kind, row.get_ref(1)?.as_blob()?)?))
        };
        let query = format!(
            "SELECT own.kind, state FROM places AS own CROSS JOIN games USING (contract, id) WHERE {condition}"
        );
        lock(&self.reader).prepare_cached(&query)?.query_and_then(values, game)?.collect()
    }

    /// How a player's duels against an opponent have gone, for each kind that they have played.
    pub(super) fn score(&self, player: AccountId, opponent: AccountId) -> Result<Vec<Value>> {
        let mut scores = Vec::new();
        for kind in DuelKind::ALL.map(Kind::from).into_iter().filter(|_| player != opponent) {
            let games = self.games_where(
                "own.wallet = ? AND list = 'ended' AND own.kind = ? AND NOT is_void AND EXISTS (
                     SELECT 1 FROM places WHERE (wallet, list, rank, contract, id) = (?, 'ended', own.rank, own.contract, own.id)
                 ) ORDER BY rank DESC LIMIT ?",
                params![bytes(player), kind.name(), bytes(opponent), MOST_MEETINGS],
            )?;
            let fate = |view: &GameView| view.fate(kind, seat_of(player, view.table())?);
            let count =
                |wanted| games.iter().filter(|(_, view)| fate(view) == Some(wanted)).count();
            let [won, drawn, lost] = [Fate::Won, Fate::Drawn, Fate::Lost].map(count);
            let score = json!({ "game": kind, "won": won, "drawn": drawn, "lost": lost });
            scores.extend((!games.is_empty()).then_some(score));
        }
        Ok(scores)
    }

    /// A wallet's ranked battles with any of the house's bots that are under way, or have ended since a moment.
    pub fn battles_beside_bots(&self, wallet: AccountId, since: Timestamp) -> Result<usize> {
        let battles = self.games_where(
            "own.wallet = ? AND list IN ('playing', 'ended') AND own.kind = 'gangwars' AND is_ranked
             AND (list = 'playing' OR rank >= ?)",
            params![bytes(wallet), since],
        )?;
        let has_bot = |(_, view): &&(_, GameView)| {
            view.table().seats.iter().any(|seat| self.staff.contains(&("bots", seat.player.wallet)))
        };
        Ok(battles.iter().filter(has_bot).count())
    }
}

#[test]
fn a_week_begins_on_monday() {
    // 4 January 2027 is one.
    let monday = 1_799_020_800_000;
    assert_eq!(
        [monday - 1, monday, monday + 7 * DAY - 1].map(|it| week_of(it) - week_of(monday - 1)),
        [0, 1, 1]
    );
}

//! Changes to the index. Each leaves it as it would be if it were built anew.

use super::Suite;
use anyhow::{Context, Result};
use ink::scale::Encode;
use inkade_core::{
    address::bytes,
    call::{events_of, game_in},
    due::{GameRef, Role},
    engine::Head,
    games::{lobby::is_void, GameView, Kind},
    live::LiveGame,
};
use inkade_native::chain::node::Block;
use inkade_table::{events::Paid, Status};
use inkade_traits::{AccountId, BlockNumber, GameId};
use rank_registry::events::Awarded;
use rusqlite::{params, OptionalExtension, Params, Row, Transaction};

/// How deep a fork is noticed after a stop.
const BLOCKS_KEPT: BlockNumber = 1_024;

/// The headings of totals: a contract's fees, and what an account has spent and has been paid.
pub const FEES: &str = "fees";
pub const SPENT: &str = "spent";
pub const EARNED: &str = "earned";

/// A game, as its contract shows it.
pub struct Snapshot {
    pub view: GameView,
    pub live: Option<LiveGame>,
}

/// Some blocks that have not been read.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Gap {
    pub first: BlockNumber,
    pub last: BlockNumber,
    #[serde(rename = "pruned")]
    pub is_pruned: bool,
}

pub struct Writer<'a>(pub(super) Transaction<'a>);

pub fn kind_named(name: &str) -> Result<Kind> {
    Kind::named(name).context("the index has a game of no known kind")
}

/// A game whose contract, id and kind begin a row.
pub fn game_of(row: &Row) -> Result<(Kind, GameRef)> {
    Ok((
        kind_named(row.get_ref(2)?.as_str()?)?,
        GameRef { contract: row.get::<_, [u8; 32]>(0)?.into(), id: row.get(1)? },
    ))
}

impl Writer<'_> {
    pub(super) fn run(&self, statement: &str, values: impl Params) -> Result<()> {
        Ok(self.0.prepare_cached(statement)?.execute(values).map(drop)?)
    }

    fn add(&self, account: [u8; 32], heading: &str, amount: i128) -> Result<()> {
        let mut find =
            self.0.prepare_cached("SELECT amount FROM totals WHERE account = ? AND heading = ?")?;
        let old: Option<String> =
            find.query_row((account, heading), |row| row.get(0)).optional()?;
        let new = old.map_or(Ok(0), |old| old.parse::<i128>())?.saturating_add(amount);
        self.run("REPLACE INTO totals VALUES (?, ?, ?)", (account, heading, new.to_string()))
    }

    /// The newest block that has been read in order.
    pub fn last_block(&self) -> Result<Option<Head>> {
        let head = |row: &Row| Ok(Head { number: row.get(0)?, hash: row.get(1)? });
        Ok(self
            .0
            .query_row("SELECT * FROM blocks ORDER BY number DESC LIMIT 1", (), head)
            .optional()?)
    }

    pub fn note_block(&self, Head { number, hash }: Head) -> Result<()> {
        self.run("DELETE FROM blocks WHERE number < ?", [number.saturating_sub(BLOCKS_KEPT)])?;
        self.run("REPLACE INTO blocks VALUES (?, ?)", (number, hash))
    }

    /// Keeps a block's events, and tells which games they are about.
    pub fn store(
        &self,
        block: &Block,
        suite: &Suite,
        staff: &[(&str, AccountId)],
    ) -> Result<Vec<(Kind, GameRef)>> {
        let (number, time) = (block.head.number, block.time);
        let mut entries =
            Vec::from_iter(block.costs.iter().map(|(payer, cost)| (*payer, SPENT, *cost)));
        let mut games = Vec::new();
        for (position, event) in block.events.chunks(1).enumerate() {
            let (contract, data) = (event[0].contract, &event[0].data);
            if let Some((kind, id)) = suite.kind_of(contract.into()).zip(game_in(&event[0])) {
                let row =
                    params![contract, id, number, position, time, event[0].topics.concat(), data];
                self.run("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;
                games.push((kind, GameRef { contract: contract.into(), id }));
                let paid = events_of::<Paid>(event, contract.into())
                    .into_iter()
                    .filter(|_| kind == Kind::Solitaire);
                entries.extend(paid.map(|paid| (paid.wallet, EARNED, paid.amount as i128)));
            }
            for Awarded { wallet, game, id, kind: name, rating, .. } in
                events_of(event, suite.registry.0)
            {
                let row = params![
                    bytes(game),
                    id,
                    number,
                    position,
                    time,
                    bytes(wallet),
                    name,
                    rating,
                    data
                ];
                self.run("INSERT INTO awards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
                games
                    .extend(suite.kind_of(game).map(|kind| (kind, GameRef { contract: game, id })));
            }
        }
        for (account, heading, amount) in entries {
            if staff.iter().any(|(_, own)| *own == account) {
                self.run(
                    "INSERT INTO entries VALUES (?, ?, ?, ?)",
                    (number, bytes(account), heading, amount.to_string()),
                )?;
                self.add(bytes(account), heading, amount)?;
            }
        }
        Ok(games)
    }

    /// Undoes a block that a fork has replaced, and all after it.
    pub fn retract(&self, block: BlockNumber) -> Result<()> {
        let mut entries = self.0.prepare_cached(
            "DELETE FROM entries WHERE block >= ? RETURNING account, heading, amount",
        )?;
        let entries =
            entries.query_map([block], |row| <([u8; 32], String, String)>::try_from(row))?;
        for (account, heading, amount) in entries.collect::<Result<Vec<_>, _>>()? {
            self.add(account, &heading, -amount.parse::<i128>()?)?;
        }
        self.run(
            "REPLACE INTO stale SELECT contract, id, kind FROM games WHERE block >= ?",
            [block],
        )?;
        self.run("DELETE FROM events WHERE block >= ?", [block])?;
        self.run("DELETE FROM awards WHERE block >= ?", [block])?;
        self.run("DELETE FROM blocks WHERE number >= ?", [block])
    }

    pub fn mark_stale(&self, kind: Kind, GameRef { contract, id }: GameRef) -> Result<()> {
        self.run("REPLACE INTO stale VALUES (?, ?, ?)", (bytes(contract), id, kind.name()))
    }

    /// Marks whatever blocks that were not read can have changed in a contract with so many games.
    pub fn mark_unseen(&self, kind: Kind, contract: AccountId, games: GameId) -> Result<()> {
        let newest = |table| {
            let query = format!("SELECT ifnull(max(id), 0) FROM {table} WHERE contract = ?");
            self.0.query_row(&query, [bytes(contract)], |row| row.get::<_, GameId>(0))
        };
        let mut unseen = newest("games")?.max(newest("stale")?) + 1..=games;
        unseen.try_for_each(|id| self.mark_stale(kind, GameRef { contract, id }))?;
        self.run(
            "REPLACE INTO stale SELECT contract, id, kind FROM places WHERE wallet = x'' AND list = 'due' AND +contract = ?",
            [bytes(contract)],
        )
    }

    /// So many of the games that have to be read again.
    pub fn stale(&self, count: usize) -> Result<Vec<(Kind, GameRef)>> {
        self.0
            .prepare_cached("SELECT * FROM stale LIMIT ?")?
            .query_and_then([count], game_of)?
            .collect()
    }

    /// Keeps a game as a block has it. With no snapshot, the chain has no such game.
    pub fn put(
        &self,
        kind: Kind,
        game_ref: GameRef,
        block: BlockNumber,
        snapshot: Option<&Snapshot>,
    ) -> Result<()> {
        let key @ (contract, id) = (bytes(game_ref.contract), game_ref.id);
        self.run("DELETE FROM stale WHERE contract = ? AND id = ?", key)?;
        self.run("DELETE FROM places WHERE contract = ? AND id = ?", key)?;
        let mut remove = self
            .0
            .prepare_cached("DELETE FROM games WHERE contract = ? AND id = ? RETURNING fee")?;
        let old_fee: Option<String> = remove.query_row(key, |row| row.get(0)).optional()?;
        let table = snapshot.map(|it| it.view.table());
        let is_charged = kind.describe().is_staked;
        let fee = table
            .filter(|it| is_charged && it.end().is_some())
            .map_or(0, |it| it.prize_and_fee().1);
        self.add(contract, FEES, fee as i128 - old_fee.map_or(Ok(0), |fee| fee.parse::<i128>())?)?;
        let Some((Snapshot { view, live }, table)) = snapshot.zip(table) else { return Ok(()) };

        let live = live.as_ref().map(|game| (&game.live, &game.pledges).encode());
        let row = params![contract, id, kind.name(), block, view.encoded(), live, fee.to_string()];
        self.run("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;

        let (list, rank) = match table.status {
            Status::Open => ("open", table.deadline),
            Status::Playing => ("playing", table.last_block.into()),
            Status::Ended(end) => ("ended", end.at),
        };
        let mut roles = (0..table.seats.len() as u8).map(Role::Seat).chain([Role::Anyone]);
        let is_due =
            table.end().is_none_or(|end| roles.any(|role| view.due(role, end.at).call().is_some()));
        let wallets =
            table.seats.iter().map(|seat| bytes(seat.player.wallet).to_vec()).chain([Vec::new()]);
        let lists = wallets.flat_map(|wallet| {
            [list]
                .into_iter()
                .chain(is_due.then_some("due"))
                .map(move |list| (wallet.clone(), list))
        });
        let guests = table.invited.iter().filter(|_| table.status == Status::Open);
        for (wallet, list) in lists.chain(guests.map(|guest| (bytes(*guest).to_vec(), "invited"))) {
            let (rank, is_reserved) = (rank.min(i64::MAX as u64), !table.invited.is_empty());
            let row = params![
                wallet,
                list,
                rank,
                contract,
                id,
                kind.name(),
                table.ranked,
                is_reserved,
                is_void(table)
            ];
            self.run("REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    /// Notes a gap, as one with a pruned one that it continues.
    pub fn add_gap(&self, Gap { first, last, is_pruned }: Gap) -> Result<()> {
        if first > last {
            return Ok(());
        }
        let mut extend = self
            .0
            .prepare_cached("UPDATE gaps SET last = ? WHERE last + 1 = ? AND is_pruned AND ?")?;
        match extend.execute((last, first, is_pruned))? {
            0 => self.run("INSERT INTO gaps VALUES (?, ?, ?)", (first, last, is_pruned)),
            _ => Ok(()),
        }
    }

    pub fn remove_gap(&self, gap: Gap) -> Result<()> {
        self.run("DELETE FROM gaps WHERE first = ?", [gap.first])
    }
}

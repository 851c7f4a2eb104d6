//! The players' names. No chain has them, so they have a file of their own beside the index.

use crate::{
    database, lock,
    refusal::{require, Refusal},
};
use anyhow::{Context, Result};
use axum::http::StatusCode;
use inkade_core::{
    address::{bytes, Address},
    names::{skeleton, Name, Person},
    site::HouseBot,
};
use inkade_traits::{AccountId, Timestamp, DAY};
use rusqlite::{params, Connection, Params, Row};
use std::{
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicU64, Ordering},
        Mutex,
    },
};

/// For how long nobody else can take a name that was given up, so that no challenge goes astray.
const KEPT: Timestamp = 30 * DAY;
/// How many such names a wallet has, so that none can hoard them.
const MOST_KEPT: usize = 5;

pub struct Names {
    file: Mutex<Connection>,
    house_bots: Vec<Person>,
    revision: AtomicU64,
}

fn select(file: &Connection, condition: &str, values: impl Params) -> Result<Vec<Person>> {
    let person = |row: &Row| {
        let (wallet, name, bot): ([u8; 32], String, bool) = row.try_into()?;
        Ok(Person { wallet: Address(wallet.into()), name: name.try_into()?, bot, online: false })
    };
    let query = format!("SELECT wallet, name, is_bot FROM names WHERE {condition}");
    file.prepare_cached(&query)?.query_and_then(values, person)?.collect()
}

/// Why a wallet cannot have a name, if it cannot.
fn obstacle(
    file: &Connection,
    wallet: AccountId,
    name: &Name,
    now: Timestamp,
) -> Result<Option<&'static str>> {
    let (wallet, skeleton) = (bytes(wallet), skeleton(name.as_str()));
    let rivals = "SELECT 1 FROM names WHERE skeleton = ?2 AND wallet != ?1
        UNION ALL SELECT 1 FROM former WHERE skeleton = ?2 AND wallet != ?1 AND until > ?3";
    let removed = "SELECT 1 FROM removed WHERE wallet = ? AND skeleton = ?";
    Ok(if name.is_reserved() {
        Some("that name could pass for the site's, or one of its bots'")
    } else if file.prepare_cached(rivals)?.exists(params![wallet, skeleton, now])? {
        Some("someone has that name, or one that looks like it")
    } else {
        let is_removed = file.prepare_cached(removed)?.exists(params![wallet, skeleton])?;
        is_removed.then_some("the operator has taken that name from you")
    })
}

fn friendly(file: &Connection, wallet: AccountId, now: Timestamp) -> Result<Name> {
    for name in (0..).map(|attempt| Name::friendly(wallet, attempt)) {
        if obstacle(file, wallet, &name, now)?.is_none() {
            return Ok(name);
        }
    }
    unreachable!("there are more names than wallets")
}

impl Names {
    /// Where a home keeps those of a suite.
    pub fn path(home: &Path, genesis: &str, manager: AccountId) -> PathBuf {
        home.join("names").join(genesis).join(format!("{}-names.sqlite", Address(manager)))
    }

    pub fn open(path: &Path, bots: &[HouseBot]) -> Result<Self> {
        let file = database::open(path, &[include_str!("names.sql")], "FULL")
            .with_context(|| format!("cannot open the names in {}", path.display()))?;
        let person = |HouseBot { name, wallet, .. }: &HouseBot| {
            Ok(Person { wallet: *wallet, name: Name::parse(name)?, bot: true, online: true })
        };
        let house_bots = bots.iter().map(person).collect::<Result<_>>()?;
        Ok(Self { file: file.into(), house_bots, revision: AtomicU64::default() })
    }

    /// It changes whenever a name does.
    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Relaxed)
    }

    pub fn of(&self, wallet: AccountId) -> Result<Option<Person>> {
        let bot = self.house_bots.iter().find(|bot| bot.wallet.0 == wallet).cloned();
        Ok(bot.or(select(&lock(&self.file), "wallet = ?", [bytes(wallet)])?.pop()))
    }

    /// Whoever has a name, in any case. One that only looks like it is nobody's.
    pub fn named(&self, name: &str) -> Result<Option<Person>> {
        let stored = select(&lock(&self.file), "skeleton = ?", [skeleton(name)])?;
        let mut people = self.house_bots.iter().cloned().chain(stored);
        Ok(people.find(|person| person.name.as_str().eq_ignore_ascii_case(name)))
    }

    /// So many of those whose names have a text in them, the shortest first.
    pub fn search(&self, text: &str, count: usize) -> Result<Vec<Person>> {
        let text = text.to_ascii_lowercase();
        let having = "instr(lower(name), ?) ORDER BY length(name), name LIMIT ?";
        let mut people = select(&lock(&self.file), having, params![text, count])?;
        let has_it = |bot: &&Person| bot.name.as_str().to_ascii_lowercase().contains(&text);
        people.extend(self.house_bots.iter().filter(has_it).cloned());
        people.truncate(count);
        Ok(people)
    }

    /// Gives a wallet a friendly name, unless it has one.
    pub fn welcome(&self, wallet: AccountId, now: Timestamp) -> Result<()> {
        let file = lock(&self.file);
        let name = friendly(&file, wallet, now)?;
        let row = params![bytes(wallet), name.as_str(), skeleton(name.as_str())];
        let added = file.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?, 0, 0)", row)?;
        self.revision.fetch_add(added as u64, Ordering::Relaxed);
        Ok(())
    }

    /// Gives a wallet the name that it has asked for at some time.
    pub fn give(
        &self,
        wallet: AccountId,
        name: &Name,
        is_bot: bool,
        time: Timestamp,
    ) -> Result<()> {
        let mut file = lock(&self.file);
        let change = file.transaction()?;
        if let Some(why) = obstacle(&change, wallet, name, time)? {
            return Err(Refusal(StatusCode::CONFLICT, why.into()).into());
        }
        let (wallet, skeleton) = (bytes(wallet), skeleton(name.as_str()));
        change.execute(
            "REPLACE INTO former SELECT skeleton, wallet, ?2 FROM names WHERE wallet = ?1",
            params![wallet, time + KEPT],
        )?;
        change.execute(
            "DELETE FROM former WHERE skeleton = ?2 OR skeleton IN
             (SELECT skeleton FROM former WHERE wallet = ?1 AND skeleton != ?2 ORDER BY until DESC LIMIT -1 OFFSET ?3)",
            params![wallet, skeleton, MOST_KEPT],
        )?;
        let changed = change.execute(
            "INSERT INTO names VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (wallet) DO UPDATE
             SET name = ?2, skeleton = ?3, is_bot = ?4, changed = ?5 WHERE changed < ?5",
            params![wallet, name.as_str(), skeleton, is_bot, time],
        )?;
        require(changed > 0, StatusCode::CONFLICT, "a later request has overtaken this one")?;
        change.commit()?;
        self.revision.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    /// Gives whoever had a name at some time a friendly one in its place, and tells their wallet.
    pub fn remove(&self, name: &Name, time: Timestamp) -> Result<AccountId> {
        let (mut file, old) = (lock(&self.file), skeleton(name.as_str()));
        let change = file.transaction()?;
        let holder = select(&change, "skeleton = ? AND changed <= ?", params![old, time])?.pop();
        let nobody = Refusal(StatusCode::NOT_FOUND, "no player has that name".into());
        let wallet = holder.ok_or(nobody)?.wallet.0;
        change.execute("INSERT INTO removed VALUES (?, ?)", params![bytes(wallet), old])?;
        let new = friendly(&change, wallet, time)?;
        change.execute(
            "UPDATE names SET name = ?, skeleton = ? WHERE wallet = ?",
            params![new.as_str(), skeleton(new.as_str()), bytes(wallet)],
        )?;
        change.commit()?;
        self.revision.fetch_add(1, Ordering::Relaxed);
        Ok(wallet)
    }
}

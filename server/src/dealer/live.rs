//! The dealer's part in live games. It stores each answer before it gives it, and never answers
//! another history. The decisions are a [`LiveDeal`]'s.

use crate::{
    lock,
    refusal::{require, Refusal},
    store::{Head, Store},
};
use anyhow::Result;
use axum::http::StatusCode;
use ink::scale::Encode;
use inkade_core::{
    contracts,
    due::GameRef,
    games::solitaire::live::{LiveDeal, Progress},
    site::{Answer, Stage},
};
use inkade_native::{
    chain::{blake2, block_on, Client, Host, Node, Signer},
    clock,
    live::Pen,
    player::Player,
};
use inkade_traits::{AccountId, Timestamp};
use solitaire::Transcript;
use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::{Arc, Mutex},
};

/// What the dealer has of one game.
#[derive(Clone)]
#[ink::scale_derive(Encode, Decode)]
struct Record {
    game: LiveDeal,
    answered: Option<Progress>,
    answered_at: Timestamp,
    /// Whether the game has gone to the chain.
    is_closed: bool,
}

impl Record {
    fn unanswered(game: LiveDeal) -> Arc<Self> {
        Self { game, answered: None, answered_at: 0, is_closed: false }.into()
    }
}

#[derive(Default)]
struct Records {
    all: HashMap<GameRef, Arc<Record>>,
    /// Those that the file lacks.
    changed: HashSet<GameRef>,
    /// Those that the chain may have to hear of.
    unsettled: Vec<GameRef>,
}

pub struct LiveDealer {
    secrets: Player,
    /// It is in the salt of each game that is accepted with this file. A restored or lost file has
    /// another, and so no earlier game is dealt off the chain from records that may lack answers.
    mark: [u8; 8],
    started_at: Timestamp,
    records: Mutex<Records>,
    /// Whoever holds it stores all that has changed, so that many answers share one write.
    file: Mutex<(Store, Head)>,
}

/// A game as of the newest final block, if it is live there.
pub(super) fn read_final(node: &mut Node, game_ref: GameRef) -> Result<Option<LiveDeal>> {
    let read = |node: &mut Node| block_on(LiveDeal::read(&Host::new(node), game_ref));
    match node.as_settled(read)?.unwrap_or_else(|| read(node)) {
        Err(error) if error.is_connection() => Err(error.into()),
        // The game, or its contract, may be newer than that block.
        game => Ok(game.ok().flatten()),
    }
}

fn has_mark(game: &LiveDeal, mark: [u8; 8]) -> bool {
    // The first half of a salt names its root.
    game.view.dealer.is_some_and(|dealer| dealer.chain.salt[16..].starts_with(&mark))
}

impl LiveDealer {
    pub fn open(key: &Signer, path: PathBuf) -> Result<Self> {
        let (mut store, mut head, stored) = Store::open::<Record>(path, "dealer", "deals 1")?;
        store.save::<Record>(&mut head, &[])?;
        let mark = blake2(&head.seeds.encode());
        let mark = std::array::from_fn(|place| mark[place]);
        let stored = stored
            .into_iter()
            .map(|it| Record { is_closed: it.is_closed || !has_mark(&it.game, mark), ..it });
        let all = HashMap::from_iter(stored.map(|it| (it.game.game_ref, Arc::new(it))));
        Ok(Self {
            secrets: Player::alone(key),
            mark,
            started_at: clock::now(),
            records: Records { all, ..Records::default() }.into(),
            file: (store, head).into(),
        })
    }

    pub fn account(&self) -> AccountId {
        self.secrets.wallet
    }

    /// The fresh bytes of a new game's salt, with the mark in them.
    pub(super) fn marked(&self, mut fresh: [u8; 16]) -> [u8; 16] {
        fresh[..self.mark.len()].copy_from_slice(&self.mark);
        fresh
    }

    /// Whether it has a game, so that an answer needs no node.
    pub fn knows(&self, game_ref: GameRef) -> bool {
        lock(&self.records).all.contains_key(&game_ref)
    }

    /// Takes a game on if its cut is final, and tells how it stands.
    pub fn adopt(&self, node: &mut Node, game_ref: GameRef) -> Result<Stage> {
        let Some(game) = read_final(node, game_ref)? else { return Ok(Stage::Waiting) };
        let is_own = game.view.dealer.is_some_and(|dealer| dealer.account == self.account());
        if !is_own || !has_mark(&game, self.mark) || !game.view.is_off_chain() {
            return Ok(Stage::Closed);
        }
        lock(&self.records).all.entry(game_ref).or_insert_with(|| Record::unanswered(game));
        Ok(Stage::Dealing)
    }

    /// The player's time since an answer, which leaves out any time in which the site was down.
    fn thought(&self, record: &Record) -> u64 {
        clock::now().saturating_sub(record.answered_at.max(self.started_at))
    }

    /// Takes a transcript if it is the next, and tells how the game stands. It waits for the disk.
    pub fn answer(&self, game_ref: GameRef, asked: Option<Transcript>) -> Result<Answer, Refusal> {
        let mut known = lock(&self.records).all.get(&game_ref).cloned();
        if let Some((record, asked)) = known.clone().zip(asked) {
            require(
                record.game.is_signed(&asked, &Pen(None)),
                StatusCode::FORBIDDEN,
                "the game's move key has not signed that",
            )?;
            let (game, thought) = (&record.game, self.thought(&record));
            let next = game
                .answer(record.answered.as_ref(), asked, thought, &self.secrets)
                .map_err(Refusal::bad)?;
            let is_over = next.as_ref().is_some_and(|it| it.is_over(&game.view));
            let records = &mut *lock(&self.records);
            // Of two requests at once, the first counts.
            let place = records
                .all
                .get_mut(&game_ref)
                .filter(|it| Arc::ptr_eq(it, &record) && !it.is_closed);
            if let Some(place) = place.filter(|_| next.is_some()) {
                *place = Record {
                    game: game.clone(),
                    answered: next,
                    answered_at: clock::now(),
                    is_closed: false,
                }
                .into();
                records.changed.insert(game_ref);
                records.unsettled.extend(is_over.then_some(game_ref));
            }
            known = records.all.get(&game_ref).cloned();
        }
        self.store().map_err(Refusal::failure)?;
        let stage = |it: &Arc<Record>| if it.is_closed { Stage::Closed } else { Stage::Dealing };
        let progress = known.as_ref().and_then(|it| it.answered.as_ref()).map(Encode::encode);
        Ok(Answer {
            stage: known.as_ref().map_or(Stage::Waiting, stage),
            progress: progress.unwrap_or_default(),
        })
    }

    /// When it returns, all that had changed before is on the disk.
    fn store(&self) -> Result<()> {
        let (store, head) = &mut *lock(&self.file);
        let changes = {
            let Records { all, changed, .. } = &mut *lock(&self.records);
            Vec::from_iter(changed.drain().map(|game_ref| (game_ref, all.get(&game_ref).cloned())))
        };
        let stored = if changes.is_empty() { Ok(()) } else { store.save(head, &changes) };
        stored.inspect_err(|_| lock(&self.records).changed.extend(changes.iter().map(|it| it.0)))
    }

    /// What it has answered in a game, for the chain. A contested game gets no more answers.
    pub(super) fn recall(&self, game: &LiveDeal) -> Result<Option<Progress>> {
        let answered = {
            let Records { all, changed, .. } = &mut *lock(&self.records);
            if game.view.is_contested() {
                let blank = || Record::unanswered(game.clone());
                let record = Arc::make_mut(all.entry(game.game_ref).or_insert_with(blank));
                let thought = if std::mem::replace(&mut record.is_closed, true) {
                    0
                } else {
                    self.thought(record)
                };
                if let Some(answered) =
                    record.answered.as_mut().filter(|it| !it.is_over(&game.view))
                {
                    answered.played_millis += thought;
                }
                changed.insert(game.game_ref);
            }
            all.get(&game.game_ref).and_then(|it| it.answered.clone())
        };
        self.store().map(|()| answered)
    }

    /// Every game that it has.
    pub(super) fn games(&self) -> Vec<GameRef> {
        lock(&self.records).all.keys().copied().collect()
    }

    /// The games that have come to their ends since it was last asked.
    pub(super) fn unsettled(&self) -> Vec<GameRef> {
        std::mem::take(&mut lock(&self.records).unsettled)
    }

    /// Forgets a game once no fork can make it live again, and tells whether it has.
    pub(super) fn forget(&self, node: &mut Node, game_ref: GameRef) -> Result<bool> {
        let read =
            |node: &mut Node| node.ask(contracts::solitaire(game_ref.contract).game(game_ref.id));
        let view = node.as_settled(read)?.unwrap_or_else(|| read(node));
        let is_past = view.is_ok_and(|it| !it.is_live());
        if is_past {
            let records = &mut *lock(&self.records);
            records.all.remove(&game_ref);
            records.changed.insert(game_ref);
        }
        self.store().map(|()| is_past)
    }
}

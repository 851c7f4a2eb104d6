//! One run's view of the model, as a host of the engine.

use super::world::{index_of, is_same_action, Command, Signed, World};
use crate::{
    address::bytes,
    call::{Emitted, Outcome, RawCall},
    dry_run::Estimate,
    engine::{
        outbox::{RunState, Shelf, Store},
        Head, Heads, Inclusion, Key, Node, Payload, Reader, Refusal, Sender,
    },
    error::ChainError,
    float::Prices,
    once::Note,
    transaction::Transaction,
};
use anyhow::anyhow;
use ink::scale::Encode;
use inkade_table::events::Joined;
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
use std::{
    cell::{Cell, RefCell, RefMut},
    future::{poll_fn, Future},
    pin::pin,
    task::Poll,
};

type Result<T, E = ChainError> = std::result::Result<T, E>;

/// The wallet, or its burner.
#[derive(Clone)]
pub struct Account(pub u8);

impl Key for Account {
    fn account(&self) -> AccountId {
        [self.0; 32].into()
    }
}

pub struct Program<'a> {
    world: &'a RefCell<World>,
    /// Its command and its name, unless it only resumes.
    purpose: Option<(Command, String)>,
    elapsed: Cell<u64>,
    is_killed: Cell<bool>,
}

/// Lets the other program and the network go on for a while.
async fn give_way() {
    let mut has_waited = false;
    poll_fn(
        |_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await
}

fn head(number: BlockNumber) -> Head {
    Head { number, hash: inkade_traits::hash(&number.encode()) }
}

impl<'a> Program<'a> {
    pub fn new(world: &'a RefCell<World>, purpose: Option<(Command, String)>) -> Self {
        Self { world, purpose, elapsed: Cell::new(0), is_killed: Cell::new(false) }
    }

    /// A request, on which the connection may be cut or the program killed.
    pub async fn step(&self) -> Result<RefMut<'a, World>> {
        give_way().await;
        let luck = self.world.borrow_mut().below(70);
        self.is_killed.set(luck == 1);
        match luck {
            0 => Err(ChainError::Node("cut".into())),
            1 => std::future::pending().await,
            _ => Ok(self.world.borrow_mut()),
        }
    }

    /// Does some work, which is dropped where it stands if the program is killed.
    pub async fn mortal<T>(
        &self,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        let mut work = pin!(work);
        poll_fn(|context| match self.is_killed.get() {
            true => Poll::Ready(Err(anyhow!("killed"))),
            false => work.as_mut().poll(context),
        })
        .await
    }
}

impl Reader for Program<'_> {
    async fn now(&self) -> Result<Timestamp> {
        unreachable!()
    }
    async fn prices(&self) -> Result<Prices> {
        unreachable!()
    }
    async fn balance(&self, _: AccountId) -> Result<Balance> {
        unreachable!()
    }
    async fn dry_run(&self, _: AccountId, _: &RawCall) -> Result<Outcome> {
        unreachable!()
    }
    async fn events_in(&self, _: BlockNumber) -> Result<Vec<Emitted>> {
        unreachable!()
    }
}

impl Sender for Program<'_> {
    type Key = Account;

    async fn submit(&self, _: &Account, _: &RawCall) -> Result<Outcome> {
        unreachable!()
    }
    async fn catch_up(&self, _: &Account, _: Timestamp) -> Result<()> {
        unreachable!()
    }
}

impl Node for Program<'_> {
    async fn block_time(&self) -> Result<Timestamp> {
        unreachable!()
    }
    async fn estimate(&self, _: AccountId, _: &RawCall) -> Result<Estimate> {
        unreachable!()
    }

    async fn heads(&self) -> Result<Heads> {
        let best = head(self.step().await?.height());
        Ok(Heads { best, settled: best })
    }

    async fn block_hash(&self, number: BlockNumber) -> Result<Option<[u8; 32]>> {
        Ok((number <= self.step().await?.height()).then(|| head(number).hash))
    }

    async fn find(&self, block: Head, extrinsic: &[u8]) -> Result<Inclusion> {
        let (world, index) = (self.step().await?, index_of(extrinsic));
        let Some(((contract, ..), _)) = world.signed[index].purpose else { unreachable!() };
        if world.blocks[block.number as usize - 1] != index {
            return Ok(Inclusion::Absent);
        }
        let data = Joined { id: block.number, wallet: [0; 32].into(), seat: 0, stake: 0 }.encode();
        let topics = Vec::from_iter(<Joined as ink::env::Event>::SIGNATURE_TOPIC);
        Ok(Inclusion::Succeeded(vec![Emitted { contract: [contract; 32], topics, data }], None))
    }

    async fn nonce_after(&self, block: Head, account: AccountId) -> Result<Option<u64>> {
        Ok(Some(self.step().await?.nonce_after(block.number, account)))
    }

    async fn next_nonce(&self, account: AccountId) -> Result<u64> {
        let world = self.step().await?;
        Ok(world.nonce_after(world.height(), account))
    }

    async fn spec_version(&self, _: Head) -> Result<u32> {
        Ok(1)
    }

    async fn sign(
        &self,
        key: &Account,
        payload: Payload<'_>,
        nonce: u64,
        anchor: Head,
        lifetime: BlockNumber,
    ) -> Result<(Vec<u8>, u32)> {
        let mut world = self.step().await?;
        let purpose = self.purpose.clone().filter(|_| !matches!(payload, Payload::Nothing));
        let last_block = anchor.number + lifetime;
        world.signed.push(Signed { purpose, signer: key.0, nonce, last_block, is_known: false });
        Ok(((world.signed.len() - 1).to_le_bytes().into(), 1))
    }

    async fn broadcast(&self, extrinsic: &[u8]) -> Result<Option<Refusal>> {
        let (mut world, index) = (self.step().await?, index_of(extrinsic));
        if let (Some((own, _)), Some((sent, _))) = (&self.purpose, &world.signed[index].purpose) {
            if !is_same_action(*own, *sent) {
                world.faults.push(format!("{own:?} sent another action"));
            }
        }
        if world.signed[index].purpose.is_some() && !world.noted.contains(&index) {
            world.faults.push("a transaction left with no note".into());
        }
        match world.below(3) {
            0 => world.delayed.push(index),
            _ => world.include(index),
        }
        Ok(None)
    }

    async fn pause(&self, millis: u64) {
        self.elapsed.set(self.elapsed.get() + millis);
        self.world.borrow_mut().saw("a wait");
        give_way().await
    }

    fn elapsed(&self) -> u64 {
        self.elapsed.get()
    }

    fn timeout(&self) -> Option<u64> {
        Some(900)
    }

    fn record(&self, transaction: &Transaction, is_wanted: bool) {
        let recorded = &mut self.world.borrow_mut().recorded;
        recorded.retain(|other| other != transaction);
        recorded.extend(is_wanted.then(|| transaction.clone()));
    }
}

/// The lock, or with a number a run.
pub struct Held<'a>(&'a RefCell<World>, Option<usize>);

impl Drop for Held<'_> {
    fn drop(&mut self) {
        let mut world = self.0.borrow_mut();
        match self.1 {
            None => world.is_locked = false,
            Some(run) if world.runs[run] == RunState::Alive => world.runs[run] = RunState::Dead,
            Some(_) => {}
        }
    }
}

impl<'a> Store for Program<'a> {
    const EARLIER: &'static str = "An earlier run";

    type Key = Account;
    type Lock = Held<'a>;
    type Run = Held<'a>;

    async fn lock(&self, _: bool) -> anyhow::Result<Option<Held<'a>>> {
        let was_locked = std::mem::replace(&mut self.world.borrow_mut().is_locked, true);
        Ok((!was_locked).then(|| Held(self.world, None)))
    }

    fn list(&self, shelf: Shelf, _: &mut Vec<String>) -> anyhow::Result<Vec<(String, Note)>> {
        let notes = self.world.borrow().notes.clone().into_iter();
        Ok(notes
            .filter(|((its, _), _)| *its == shelf)
            .map(|((_, name), note)| (name, note))
            .collect())
    }

    fn get(&self, shelf: Shelf, name: &str) -> anyhow::Result<Option<Note>> {
        Ok(self.world.borrow().notes.get(&(shelf, name.into())).cloned())
    }

    fn put(&self, shelf: Shelf, name: &str, note: &Note) -> anyhow::Result<()> {
        let mut world = self.world.borrow_mut();
        world.check_leaving(index_of(&note.transaction.extrinsic));
        world.notes.insert((shelf, name.into()), note.clone());
        Ok(())
    }

    fn remove(&self, shelf: Shelf, name: &str) -> anyhow::Result<()> {
        self.world.borrow_mut().notes.remove(&(shelf, name.into()));
        Ok(())
    }

    fn place(&self, name: &str) -> String {
        name.into()
    }

    async fn begin_run(&self) -> anyhow::Result<(String, Held<'a>)> {
        let runs = &mut self.world.borrow_mut().runs;
        runs.push(RunState::Alive);
        Ok(((runs.len() - 1).to_string(), Held(self.world, Some(runs.len() - 1))))
    }

    fn end_run(&self, run: Held<'a>) -> anyhow::Result<()> {
        self.world.borrow_mut().runs[run.1.unwrap()] = RunState::Told;
        Ok(())
    }

    async fn run_state(&self, name: &str) -> RunState {
        self.world.borrow().runs[name.parse::<usize>().unwrap()]
    }

    fn forget_run(&self, _: &str) -> anyhow::Result<()> {
        Ok(())
    }

    fn key_of(&self, account: AccountId) -> anyhow::Result<Option<Account>> {
        Ok(Some(Account(bytes(account)[0])))
    }

    fn tell(&self, news: String) {
        self.world.borrow_mut().hear(&news);
    }
}

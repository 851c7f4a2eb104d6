//! Sending once: takes the steps that [`decide`] names, with a wallet's notes and a node.

#[cfg(test)]
mod model;
mod notes;
mod store;

pub use notes::report_damage;
pub use store::{name_of, RunState, Shelf, Store};

use super::{
    outcome::{self, Rigour},
    sending, Key, Keys, Node, Payload, Task,
};
use crate::{
    call::{AnyCall, Outcome},
    error::{ChainError, Fault},
    games::Kind,
    once::{decide, superseded, Case, Heard, Landed, Note, Request, Step},
    transaction::{was_overtaken, Transaction, TxOutcome, ATTEMPTS},
};
use anyhow::{anyhow, bail, ensure, Result};
use inkade_traits::AccountId;

/// The pauses while another run is waited for grow from the first to the second, in milliseconds.
const PAUSES: [u64; 2] = [25, 400];

/// The request was to take the place of an action that has landed.
#[derive(Debug, thiserror::Error)]
#[error("{0}. So this was not sent; if you want it as well, run it again")]
pub struct TooLate(String);

/// A request that has landed. Until it is [finished](Outbox::finish), its retry finds it done.
pub struct Sent<Run> {
    /// Where it landed.
    pub landed: Landed,
    /// Whether an earlier run had sent it.
    pub is_recovered: bool,
    /// What its call cost, if this run signed one.
    pub cost: Option<Outcome>,
    run: Run,
}

/// A transaction that this run has signed.
pub struct Signed {
    pub(super) transaction: Transaction,
    is_prompted: bool,
    /// Its call and that call's dry run, if it is to a contract.
    call: Option<(AnyCall, Outcome)>,
}

impl Signed {
    /// Dry-runs a task and signs it, with a key that may and that can pay.
    pub async fn task<N: Node>(node: &N, keys: &Keys<N::Key>, task: Task) -> Result<Self> {
        let sign = async |key: &N::Key| Self::call(node, key, task.call.clone(), None).await;
        keys.paying(node, &keys.signer_for(node, &task).await?, sign).await
    }

    /// Dry-runs a call and signs it, with this nonce or else the key's next.
    pub(super) async fn call<N: Node>(
        node: &N,
        key: &N::Key,
        call: AnyCall,
        nonce: Option<u64>,
    ) -> Result<Self, ChainError> {
        let estimate = node.estimate(key.account(), &call.raw).await?;
        let dry_run = call.check(estimate.outcome.clone())?;
        let payload = sending::payload(node, key.account(), &call.raw, &estimate).await?;
        let transaction = sending::sign(node, key, payload, nonce).await?;
        Ok(Self { transaction, is_prompted: key.is_prompted(), call: Some((call, dry_run)) })
    }

    /// Signs a payload as it is.
    pub async fn plain<N: Node>(
        node: &N,
        key: &N::Key,
        payload: Payload<'_>,
    ) -> Result<Self, ChainError> {
        let transaction = sending::sign(node, key, payload, None).await?;
        Ok(Self { transaction, is_prompted: key.is_prompted(), call: None })
    }
}

/// One wallet's way to a node.
pub struct Outbox<'a, N, S> {
    /// The node.
    pub node: &'a N,
    /// The wallet's notes.
    pub store: &'a S,
    /// The wallet.
    pub wallet: AccountId,
    /// The kind of game that the request is about, if any.
    pub kind: Option<Kind>,
}

/// A wallet's notes, once nothing in them stands in a request's way.
struct Cleared<Lock> {
    lock: Lock,
    /// To send, to send again or to recover.
    step: Step,
    cases: Vec<Case>,
    names: Vec<String>,
}

impl<N: Node, S: Store<Key = N::Key>> Outbox<'_, N, S> {
    /// Brings a request about, unless it has been. `sign` is asked again if the nonce is lost.
    pub async fn send(
        &self,
        request: &Request<'_>,
        mut sign: impl AsyncFnMut() -> Result<Signed>,
    ) -> Result<Sent<S::Run>> {
        let mut run: Option<(String, S::Run)> = None;
        let mut signed: Option<Signed> = None;
        let mut approved: Option<Signed> = None;
        let mut attempts = 0;
        loop {
            let own_name = run.as_ref().map(|(name, _)| name.as_str());
            let Cleared { lock, step, cases, names } = self.clear(request, own_name).await?;
            if request.may_prompt && approved.is_none() && matches!(step, Step::Send(_)) {
                // A person takes their time, and other games must go on. The notes are read again.
                drop(lock);
                approved = Some(sign().await?);
                continue;
            }
            attempts += 1;
            let (name, mut note) = match step {
                Step::Resend(own) | Step::Recover(own, _) => {
                    (names[own].clone(), cases[own].note.clone())
                }
                _ => {
                    let fresh = match approved.take() {
                        Some(approved) => approved,
                        None => sign().await?,
                    };
                    let note = request.note(signed.insert(fresh).transaction.clone());
                    match step {
                        Step::Send(Some(dead)) => (
                            names[dead].clone(),
                            Note { runs: cases[dead].note.runs.clone(), ..note },
                        ),
                        _ => (name_of(&note.transaction.extrinsic), note),
                    }
                }
            };
            let (run_name, own) = match run.take() {
                Some(run) => run,
                None => self.store.begin_run().await?,
            };
            self.enrol(&name, &mut note, &run_name).await?;
            if matches!(step, Step::Send(_)) {
                self.supersede(request, &cases, &names)?;
            }
            drop(lock);

            let mut fee = None;
            let landed = match step {
                Step::Recover(_, landed) => landed,
                _ => match self.deliver(&note, signed.is_some()).await? {
                    Ok(landing) => {
                        fee = landing.fee;
                        Landed::of(&landing, note.subject.contract.0)
                    }
                    // A person is not asked to sign again unawares.
                    outcome
                        if was_overtaken(&outcome)
                            && attempts < ATTEMPTS
                            && !signed.as_ref().is_some_and(|it| it.is_prompted) =>
                    {
                        run = Some((run_name, own));
                        continue;
                    }
                    Err(fault) => {
                        self.finish_run(own).await?;
                        return Err(self.explain(&note, signed, fault).await.into());
                    }
                },
            };
            if !landed.is_certain {
                self.finish_run(own).await?;
                bail!(
                    "{}. Look at your games and your channel before you run this again",
                    note.news(S::EARLIER, landed)
                );
            }
            self.record(&name, &note, landed).await;
            let is_recovered = signed.is_none();
            let cost =
                signed.and_then(|signed| signed.call).map(|(_, cost)| Outcome { fee, ..cost });
            return Ok(Sent { landed, is_recovered, cost, run: own });
        }
    }

    /// Notes that the player has been told the outcome.
    pub async fn finish(&self, sent: Sent<S::Run>) -> Result<()> {
        self.finish_run(sent.run).await
    }

    /// Settles what stands in the way of an action that needs no note of its own, and keeps other
    /// programs away until the lock is dropped.
    pub async fn settle(&self, request: &Request<'_>) -> Result<S::Lock> {
        let Cleared { lock, cases, names, .. } = self.clear(request, None).await?;
        self.supersede(request, &cases, &names)?;
        Ok(lock)
    }

    /// For a client that finishes what the player asked of earlier runs, as a reloaded page does.
    /// It first [restores](outcome::restore) what is `recorded`. Then it sends each note whose runs
    /// have all died, and gives `tell` its outcome.
    pub async fn resume(
        &self,
        recorded: impl Fn() -> Vec<Transaction>,
        tell: impl Fn(&Note, Result<Landed, ChainError>),
    ) -> Result<()> {
        let Some(lock) = self.store.lock(true).await? else { return Ok(()) };
        let mut damaged = Vec::new();
        let mut notes = self.load(&mut damaged).await?;
        self.revive(&mut notes, &mut damaged).await?;
        report_damage(self.store, damaged, false)?;
        outcome::restore(self.node, &recorded()).await?;
        let mut orphans = Vec::new();
        for (name, mut note) in notes {
            if !self.is_awaited(&note, None).await {
                let (run_name, run) = self.store.begin_run().await?;
                // One telling does for every run that was owed it.
                for dead in note.runs.drain(..) {
                    self.store.forget_run(&dead)?;
                }
                self.enrol(&name, &mut note, &run_name).await?;
                orphans.push((name, note, run));
            }
        }
        drop(lock);
        orphans.sort_by_key(|(_, note, _)| note.transaction.nonce);
        for (name, note, run) in orphans {
            let outcome = match self.deliver(&note, false).await? {
                Ok(landing) => Ok(Landed::of(&landing, note.subject.contract.0)),
                Err(fault) => Err(fault.of(note.transaction.signer, None)),
            };
            if let Ok(landed) = outcome {
                self.record(&name, &note, landed).await;
            }
            tell(&note, outcome);
            self.finish_run(run).await?;
        }
        Ok(())
    }

    fn rigour(&self, note: &Note) -> Rigour {
        Rigour::of(self.node, note.subject.is_stake())
    }

    /// Sends a note's transaction, and waits for its outcome.
    async fn deliver(&self, note: &Note, is_new: bool) -> Result<TxOutcome> {
        let transaction = &note.transaction;
        // A fork has dropped what came before it, such as the drawing of its stake.
        if !is_new && self.node.next_nonce(transaction.signer.0).await? < transaction.nonce {
            if let Some(outcome) = self.void(note).await? {
                return Ok(outcome);
            }
        }
        Ok(outcome::deliver(self.node, transaction, self.rigour(note)).await?)
    }

    /// Uses up a note's nonce and waits for its outcome, if its signer's key is here.
    async fn void(&self, note: &Note) -> Result<Option<TxOutcome>> {
        let Some(key) = self.store.key_of(note.transaction.signer.0)? else { return Ok(None) };
        Ok(Some(sending::void(self.node, &key, &note.transaction, self.rigour(note)).await?))
    }

    async fn explain(&self, note: &Note, signed: Option<Signed>, fault: Fault) -> ChainError {
        let signer = note.transaction.signer;
        let plain = fault.clone().of(signer, None);
        let Some((call, _)) = signed.and_then(|signed| signed.call) else { return plain };
        let outcome = sending::explain(self.node, signer.0, &call.raw, fault).await;
        outcome.and_then(|outcome| call.check(outcome)).err().unwrap_or(plain)
    }

    fn supersede(&self, request: &Request, cases: &[Case], names: &[String]) -> Result<()> {
        let mut old = superseded(request, cases).into_iter();
        old.try_for_each(|index| self.retire(&names[index], &cases[index].note))
    }

    async fn clear(&self, request: &Request<'_>, run: Option<&str>) -> Result<Cleared<S::Lock>> {
        let (mut waited, mut pause) = (0, PAUSES[0]);
        let mut wait = async || {
            self.node.pause(pause).await;
            (waited, pause) = (waited + pause, PAUSES[1].min(2 * pause));
            self.node.timeout().is_none_or(|timeout| waited < timeout)
        };
        loop {
            let Some(lock) = self.store.lock(true).await? else {
                ensure!(
                    wait().await,
                    "another program is sending for this wallet, so this was not sent"
                );
                continue;
            };
            let (names, cases) = self.gather(request, run).await?;
            let step = decide(request, &cases);
            let heard = |index: usize, heard| {
                self.store.put(
                    Shelf::Pending,
                    &names[index],
                    &Note { heard, ..cases[index].note.clone() },
                )
            };
            match step {
                Step::Send(_) | Step::Resend(_) | Step::Recover(..) => {
                    return Ok(Cleared { lock, step, cases, names })
                }
                Step::Wait(index) => {
                    drop(lock);
                    let what = &cases[index].note.what;
                    ensure!(
                        wait().await,
                        "another program still waits for {what}, so this was not sent"
                    );
                }
                Step::Void(index) => self.call_off(&names[index], &cases[index].note).await?,
                Step::Refuse(index, landed) => {
                    heard(index, Heard::AsRefusal)?;
                    bail!(TooLate(cases[index].note.news(S::EARLIER, landed)));
                }
                Step::Clash(index) => {
                    bail!("that request id was used for {}", cases[index].note.what)
                }
                Step::Tell(index, landed, level) => {
                    self.store.tell(format!("{}.", cases[index].note.news(S::EARLIER, landed)));
                    heard(index, level)?;
                }
                Step::Forget(index) => self.retire(&names[index], &cases[index].note)?,
            }
        }
    }

    /// Calls off an abandoned transaction. If it lands after all, its note stays.
    async fn call_off(&self, name: &str, note: &Note) -> Result<()> {
        let Note { what, transaction: Transaction { signer, lifetime, signed_at, .. }, .. } = note;
        let unsettled = format!(
            "this was not sent, as {what} of {} may still land",
            S::EARLIER.to_ascii_lowercase()
        );
        let keyless = format!("Calling it off needs the key of {signer}; it expires {lifetime} blocks after block {signed_at}");
        // The cause must not be taken for this request's own, which a retry would find.
        let news = match self.void(note).await.map_err(|error| anyhow!("{unsettled}: {error:#}"))? {
            Some(Ok(_)) => return Ok(()),
            Some(Err(_)) => format!("{} left {what} unsent. It is called off.", S::EARLIER),
            None if note.subject.is_stake() => bail!("{unsettled}. {keyless}"),
            // A clock may be running, so a lost key must not stop play.
            None => format!("{} left {what} unsent, and it may still land. {keyless}.", S::EARLIER),
        };
        self.node.record(&note.transaction, false);
        self.retire(name, note)?;
        self.store.tell(news);
        Ok(())
    }
}

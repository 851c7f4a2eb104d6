//! Takes the steps that the core decides on, with a wallet's notes and a chain.

use super::notes::{Lock, Notes, Run};
use anyhow::{anyhow, bail, ensure, Context, Result};
use inkade_core::{
    error::Fault,
    once::{decide, superseded, Case, Heard, Landed, Note, State, Step, Verb, Request},
    transaction::{was_overtaken, TxOutcome, Transaction, ATTEMPTS, LIFETIME},
};
use inkade_traits::GameId;
use std::path::{Path, PathBuf};

/// The chain and the player, as the outbox needs them.
pub trait Wire {
    /// Turns the notes of version 1 into today's, and tells of any that were damaged.
    fn adopt(&mut self, notes: &Notes, lock: &Lock) -> Result<Vec<String>>;
    /// Dry-runs and signs the wish.
    fn sign(&mut self) -> Result<Transaction>;
    /// Sends a transaction, and waits for its fate.
    fn deliver(&mut self, note: &Note) -> Result<TxOutcome>;
    /// Uses up a transaction's nonce, and waits for its fate. That needs its signer's key.
    fn void(&mut self, note: &Note) -> Result<Option<TxOutcome>>;
    /// A transaction's fate, if it has one yet.
    fn fate(&mut self, note: &Note) -> Result<Option<TxOutcome>>;
    /// Like [`fate`](Self::fate), where a landing need never be final.
    fn whereabouts(&mut self, note: &Note) -> Result<Option<TxOutcome>> {
        self.fate(note)
    }
    /// Whether a game of the wish's contract has ended, or been left by the wallet.
    fn is_over(&mut self, game: GameId) -> Result<bool>;
    /// Why the wish's transaction came to nothing.
    fn explain(&mut self, transaction: &Transaction, fault: Fault) -> anyhow::Error;
    /// Waits a moment for another program, unless the time for that is used up.
    fn pause(&mut self) -> bool;
    /// Tells the player something.
    fn tell(&mut self, news: String);
}

/// The wish was to take the place of an action that has landed.
#[derive(Debug, thiserror::Error)]
#[error("{0}. So this was not sent; if you want it as well, run it again")]
pub struct TooLate(String);

/// A wish that has landed. Until it is [finished](Outbox::finish), its retry finds it done.
pub struct Sent {
    pub landed: Landed,
    /// Whether an earlier run had sent it.
    pub is_recovered: bool,
    run: Run,
}

pub struct Outbox(pub Notes);

/// A wallet's notes, once nothing in them stands in a wish's way.
struct Cleared {
    lock: Lock,
    /// To send, to send again or to recover.
    step: Step,
    cases: Vec<Case>,
    paths: Vec<PathBuf>,
}

impl Outbox {
    /// Brings a wish about, unless it has been.
    pub fn send(&self, wire: &mut dyn Wire, request: &Request) -> Result<Sent> {
        let mut run = None;
        let mut has_signed = false;
        let mut attempts = 0;
        loop {
            attempts += 1;
            let Cleared { lock, step, cases, paths } = self.clear(wire, request, run.as_ref())?;
            let (path, mut note) = match step {
                Step::Resend(own) | Step::Recover(own, _) => {
                    (paths[own].clone(), cases[own].note.clone())
                }
                Step::Send(Some(dead)) => {
                    let runs = cases[dead].note.runs.clone();
                    (paths[dead].clone(), Note { runs, ..request.note(wire.sign()?) })
                }
                _ => {
                    let note = request.note(wire.sign()?);
                    (self.0.path(&note.transaction), note)
                }
            };
            has_signed |= matches!(step, Step::Send(_));
            let own = run.take().map_or_else(|| self.0.begin_run(), Ok)?;
            let before = note.runs.clone();
            note.enrol(&own.name, |run| self.0.is_alive(run));
            self.0.save(&lock, &path, &note)?;
            let mut replaced = before.iter().filter(|run| !note.runs.contains(run));
            replaced.try_for_each(|run| self.0.forget_run(run))?;
            if matches!(step, Step::Send(_)) {
                self.supersede(request, &lock, &cases, &paths)?;
            }
            drop(lock);

            let landed = match step {
                Step::Recover(_, landed) => landed,
                _ => match wire.deliver(&note)? {
                    Ok(landing) => Landed::of(&landing, note.subject.contract.0),
                    fate if was_overtaken(&fate) && attempts < ATTEMPTS => {
                        run = Some(own);
                        continue;
                    }
                    Err(fault) => {
                        self.end(own)?;
                        return Err(wire.explain(&note.transaction, fault));
                    }
                },
            };
            if !landed.is_certain {
                self.end(own)?;
                bail!(
                    "{}. Look at your games and your channel before you run this again",
                    note.news(landed)
                );
            }
            self.record(&path, &note.transaction, landed);
            if note.subject.is_stake() && !landed.is_final {
                // The stake is placed, and must be told of even if this fails.
                if let Err(error) = self.0.watch(&note) {
                    wire.tell(format!("A fork of this block would go unnoticed: {error:#}"));
                }
            }
            return Ok(Sent { landed, is_recovered: !has_signed, run: own });
        }
    }

    /// Settles what stands in the way of an action that needs no note of its own, and keeps
    /// other programs away until the lock is dropped.
    pub fn settle(&self, wire: &mut dyn Wire, request: &Request) -> Result<Lock> {
        let Cleared { lock, cases, paths, .. } = self.clear(wire, request, None)?;
        self.supersede(request, &lock, &cases, &paths)?;
        Ok(lock)
    }

    fn supersede(&self, request: &Request, lock: &Lock, cases: &[Case], paths: &[PathBuf]) -> Result<()> {
        let mut old = superseded(request, cases).into_iter();
        old.try_for_each(|index| self.0.retire(lock, &paths[index], &cases[index].note))
    }

    /// Notes that the player has been told the outcome.
    pub fn finish(&self, sent: Sent) -> Result<()> {
        self.end(sent.run)
    }

    fn end(&self, run: Run) -> Result<()> {
        run.end()?;
        // Loading drops what nobody is owed. If this fails, a later run will.
        if let Ok(Some(lock)) = self.0.try_lock() {
            let _ = self.0.load(&lock);
        }
        Ok(())
    }

    /// Keeps where a transaction landed, as the node may prune that. A failure loses nothing else.
    fn record(&self, path: &Path, transaction: &Transaction, landed: Landed) {
        let Ok(Some(lock)) = self.0.try_lock() else { return };
        if let Ok(Some(note)) = crate::files::read::<Note>(path) {
            if note.transaction == *transaction && note.landed != Some(landed) {
                let _ = self.0.save(&lock, path, &Note { landed: Some(landed), ..note });
            }
        }
    }

    fn clear(&self, wire: &mut dyn Wire, request: &Request, run: Option<&Run>) -> Result<Cleared> {
        loop {
            let Some(lock) = self.0.try_lock()? else {
                ensure!(
                    wire.pause(),
                    "another program is sending for this wallet, so this was not sent"
                );
                continue;
            };
            let (paths, mut cases) = self.gather(wire, request, run, &lock)?;
            let step = decide(request, &cases);
            match step {
                Step::Send(_) | Step::Resend(_) | Step::Recover(..) => {
                    return Ok(Cleared { lock, step, cases, paths })
                }
                Step::Wait(index) => {
                    drop(lock);
                    let what = &cases[index].note.what;
                    ensure!(
                        wire.pause(),
                        "another program still waits for {what}, so this was not sent"
                    );
                }
                Step::Void(index) => self.void(wire, &lock, &paths[index], &cases[index].note)?,
                Step::Refuse(index, landed) => {
                    cases[index].note.heard = Heard::AsRefusal;
                    self.0.save(&lock, &paths[index], &cases[index].note)?;
                    bail!(TooLate(cases[index].note.news(landed)));
                }
                Step::Clash(index) => {
                    bail!("that request id was used for {}", cases[index].note.what)
                }
                Step::Tell(index, landed, heard) => {
                    wire.tell(format!("{}.", cases[index].note.news(landed)));
                    cases[index].note.heard = heard;
                    self.0.save(&lock, &paths[index], &cases[index].note)?;
                }
                Step::Forget(index) => self.0.retire(&lock, &paths[index], &cases[index].note)?,
            }
        }
    }

    /// Calls off an abandoned transaction. If it lands after all, its note stays.
    fn void(&self, wire: &mut dyn Wire, lock: &Lock, path: &Path, note: &Note) -> Result<()> {
        let Note { what, transaction, .. } = note;
        let unsettled = format!("this was not sent, as {what} of an earlier run may still land");
        let keyless = format!(
            "Calling it off needs the key of {}; it expires {LIFETIME} blocks after block {}",
            transaction.signer, transaction.signed_at
        );
        // The cause must not be taken for this wish's own, which a retry would find.
        let news = match wire.void(note).map_err(|error| anyhow!("{unsettled}: {error:#}"))? {
            Some(Ok(_)) => return Ok(()),
            Some(Err(_)) => format!("An earlier run left {what} unsent. It is called off."),
            None if note.subject.is_stake() => bail!("{unsettled}. {keyless}"),
            // A clock may be running, so a lost key must not stop play.
            None => format!("An earlier run left {what} unsent, and it may still land. {keyless}."),
        };
        self.0.retire(lock, path, note)?;
        wire.tell(news);
        Ok(())
    }

    /// Takes up again each stake that was told as placed, and that a fork has since dropped.
    /// It could yet come back, beside another try.
    fn revive(
        &self,
        wire: &mut dyn Wire,
        lock: &Lock,
        notes: &mut Vec<(PathBuf, Note)>,
        damaged: &mut Vec<String>,
    ) -> Result<()> {
        for (copy, note) in self.0.watched(lock, damaged)? {
            if notes.iter().any(|(_, pending)| pending.transaction == note.transaction) {
                continue;
            }
            match wire.whereabouts(&note)? {
                Some(Ok(landing)) if !landing.is_final => continue,
                Some(Ok(_)) => {}
                Some(Err(_)) => wire.tell(format!("A fork has undone {}, for good.", note.what)),
                None => {
                    wire.tell(format!("A fork has undone {}.", note.what));
                    // No run has this name, so the note waits for a retry.
                    let runs = vec!["fork".into()];
                    let note = Note { landed: None, heard: Heard::Nothing, runs, ..note };
                    let path = self.0.path(&note.transaction);
                    self.0.save(lock, &path, &note)?;
                    notes.push((path, note));
                }
            }
            crate::files::remove(&copy)?;
        }
        Ok(())
    }

    /// The notes that could bear on a wish, and what became of each.
    fn gather(
        &self,
        wire: &mut dyn Wire,
        request: &Request,
        run: Option<&Run>,
        lock: &Lock,
    ) -> Result<(Vec<PathBuf>, Vec<Case>)> {
        let mut damaged = wire.adopt(&self.0, lock)?;
        let (mut notes, more) = self.0.load(lock)?;
        damaged.extend(more);
        if request.subject.is_stake() {
            self.revive(wire, lock, &mut notes, &mut damaged)?;
        }
        let is_sound = damaged.is_empty();
        damaged
            .into_iter()
            .for_each(|news| wire.tell(format!("{news}. It was the note of a transaction.")));
        ensure!(
            is_sound || !request.subject.is_stake(),
            "this was not sent, as that may have been a stake. Look at your games and your channel, and run this again if you still want it"
        );
        if let Some(id) = &request.request_id {
            if notes.iter().all(|(_, note)| note.request_id != request.request_id) {
                notes.extend(self.0.kept(id)?);
            }
        }

        let mut gathered = (Vec::new(), Vec::new());
        for (path, mut note) in notes.into_iter().filter(|(_, note)| request.concerns(note)) {
            let unknown = || {
                format!("cannot tell what became of an earlier try, noted in {}", path.display())
            };
            let state = match note.landed {
                Some(landed) if landed.is_final => State::Landed(landed),
                // A fork may have dropped or moved it since.
                earlier => match wire.fate(&note).with_context(unknown)? {
                    None => State::Unknown,
                    Some(Ok(landing)) => {
                        let landed = Landed::of(&landing, note.subject.contract.0);
                        State::Landed(earlier.filter(|_| !landed.is_certain).unwrap_or(landed))
                    }
                    Some(Err(_)) => State::Dead,
                },
            };
            note.landed = if let State::Landed(landed) = state { Some(landed) } else { None };
            let game = note.landed.and_then(|landed| landed.game);
            let could_be_undone = note.subject == request.subject
                && note.subject.verb == Verb::Create
                && note.heard == Heard::AndWentOn;
            let is_over =
                game.filter(|_| could_be_undone).map_or(Ok(false), |game| wire.is_over(game))?;
            let mut others =
                note.runs.iter().filter(|name| run.is_none_or(|run| run.name != **name));
            let is_awaited = others.any(|name| self.0.is_alive(name));
            gathered.0.push(path);
            gathered.1.push(Case { note, state, is_awaited, is_over });
        }
        Ok(gathered)
    }
}

#[cfg(test)]
mod model;

//! The life of a note, and what became of those that are kept. Whatever changes a pending note
//! holds the store's lock.

use super::{name_of, Outbox, RunState, Shelf, Store};
use crate::{
    due::{seat_of, GameRef},
    engine::{
        outcome::{self, Rigour},
        Node,
    },
    games::GameView,
    once::{Case, Heard, Landed, Note, Request, State, Verb},
};
use anyhow::{ensure, Context, Result};

/// Stands for a run in a note that has none, so that the note waits for a retry.
const NO_RUN: &str = "fork";

/// Tells of notes that were damaged. One may have been a stake, so no other is sent on this try.
pub fn report_damage(store: &impl Store, damaged: Vec<String>, is_stake: bool) -> Result<()> {
    damaged
        .iter()
        .for_each(|news| store.tell(format!("{news}. It was the note of a transaction.")));
    ensure!(
        damaged.is_empty() || !is_stake,
        "this was not sent, as that may have been a stake. Look at your games and your channel, and run this again if you still want it"
    );
    Ok(())
}

impl<N: Node, S: Store<Key = N::Key>> Outbox<'_, N, S> {
    /// The notes that some run is still owed. It drops the others.
    pub(super) async fn load(&self, damaged: &mut Vec<String>) -> Result<Vec<(String, Note)>> {
        let mut notes = Vec::new();
        for (name, mut note) in self.store.list(Shelf::Pending, damaged)? {
            let mut told = Vec::new();
            for run in std::mem::take(&mut note.runs) {
                let has_told = self.store.run_state(&run).await == RunState::Told;
                if has_told { &mut told } else { &mut note.runs }.push(run);
            }
            if note.runs.is_empty() {
                self.retire(&name, &note)?;
            } else {
                if !told.is_empty() {
                    self.store.put(Shelf::Pending, &name, &note)?;
                }
                notes.push((name, note));
            }
            told.iter().try_for_each(|run| self.store.forget_run(run))?;
        }
        Ok(notes)
    }

    /// The runs of a note that are alive.
    async fn alive(&self, note: &Note) -> Vec<String> {
        let mut alive = Vec::new();
        for run in &note.runs {
            if self.store.run_state(run).await != RunState::Dead {
                alive.push(run.clone());
            }
        }
        alive
    }

    /// Whether a run other than `own` waits for a note's outcome.
    pub(super) async fn is_awaited(&self, note: &Note, own: Option<&str>) -> bool {
        self.alive(note).await.iter().any(|run| Some(run.as_str()) != own)
    }

    /// Stores a note, with one more run that is owed its outcome.
    pub(super) async fn enrol(&self, name: &str, note: &mut Note, run: &str) -> Result<()> {
        let (before, alive) = (note.runs.clone(), self.alive(note).await);
        note.enrol(run, |run| alive.iter().any(|it| it == run));
        self.store.put(Shelf::Pending, name, note)?;
        let mut replaced = before.iter().filter(|run| !note.runs.contains(run));
        replaced.try_for_each(|run| self.store.forget_run(run))
    }

    /// Drops a note. One with a request id is kept apart, for that id alone to find.
    pub(super) fn retire(&self, name: &str, note: &Note) -> Result<()> {
        if let Some(id) = &note.request_id {
            self.store.put(
                Shelf::Requests,
                &name_of(id),
                &Note { runs: Vec::new(), ..note.clone() },
            )?;
        }
        self.store.remove(Shelf::Pending, name)?;
        note.runs.iter().try_for_each(|run| self.store.forget_run(run))
    }

    pub(super) async fn finish_run(&self, run: S::Run) -> Result<()> {
        self.store.end_run(run)?;
        // Loading drops what nobody is owed. If this fails, a later run will.
        if let Ok(Some(_lock)) = self.store.lock(false).await {
            let _ = self.load(&mut Vec::new()).await;
        }
        Ok(())
    }

    /// Keeps where a transaction landed, as the node may prune that, and watches a stake until its
    /// block is final. The transaction has landed, so no failure here may hide that.
    pub(super) async fn record(&self, name: &str, note: &Note, landed: Landed) {
        if let Ok(Some(_lock)) = self.store.lock(false).await {
            if let Ok(Some(kept)) = self.store.get(Shelf::Pending, name) {
                if kept.transaction == note.transaction && kept.landed != Some(landed) {
                    let _ = self.store.put(
                        Shelf::Pending,
                        name,
                        &Note { landed: Some(landed), ..kept },
                    );
                }
            }
        }
        if note.subject.is_stake() && !landed.is_final {
            if let Err(error) =
                self.store.put(Shelf::Unfinal, &name_of(&note.transaction.extrinsic), note)
            {
                self.store.tell(format!("A fork of this block would go unnoticed: {error:#}"));
            }
        }
    }

    /// Takes up again each stake that was told as placed, and that a fork has since dropped.
    /// It could yet come back, beside another try.
    pub(super) async fn revive(
        &self,
        notes: &mut Vec<(String, Note)>,
        damaged: &mut Vec<String>,
    ) -> Result<()> {
        for (name, note) in self.store.list(Shelf::Unfinal, damaged)? {
            if notes.iter().any(|(_, pending)| pending.transaction == note.transaction) {
                continue;
            }
            match outcome::find(self.node, &note.transaction, Rigour::Failure).await? {
                Some(Ok(landing)) if !landing.is_final => continue,
                Some(Ok(_)) => {}
                Some(Err(_)) => {
                    self.store.tell(format!("A fork has undone {}, for good.", note.what))
                }
                None => {
                    self.store.tell(format!("A fork has undone {}.", note.what));
                    let note = Note {
                        landed: None,
                        heard: Heard::Nothing,
                        runs: vec![NO_RUN.into()],
                        ..note
                    };
                    self.store.put(Shelf::Pending, &name, &note)?;
                    notes.push((name.clone(), note));
                }
            }
            self.store.remove(Shelf::Unfinal, &name)?;
        }
        Ok(())
    }

    /// The notes that could bear on a request, and what became of each.
    pub(super) async fn gather(
        &self,
        request: &Request<'_>,
        run: Option<&str>,
    ) -> Result<(Vec<String>, Vec<Case>)> {
        let mut damaged = Vec::new();
        let mut notes = self.load(&mut damaged).await?;
        if request.subject.is_stake() {
            self.revive(&mut notes, &mut damaged).await?;
        }
        report_damage(self.store, damaged, request.subject.is_stake())?;
        if let Some(id) = &request.request_id {
            if notes.iter().all(|(_, note)| note.request_id != request.request_id) {
                let kept = self.store.get(Shelf::Requests, &name_of(id))?;
                notes.extend(kept.map(|note| (name_of(&note.transaction.extrinsic), note)));
            }
        }
        let mut gathered = (Vec::new(), Vec::new());
        for (name, mut note) in notes.into_iter().filter(|(_, note)| request.concerns(note)) {
            let state = self.state(&note).await.with_context(|| {
                format!(
                    "cannot tell what became of an earlier try, noted in {}",
                    self.store.place(&name)
                )
            })?;
            note.landed = if let State::Landed(landed) = state { Some(landed) } else { None };
            let is_over = note.subject == request.subject && self.is_over(&note).await?;
            let is_awaited = self.is_awaited(&note, run).await;
            gathered.0.push(name);
            gathered.1.push(Case { note, state, is_awaited, is_over });
        }
        Ok(gathered)
    }

    async fn state(&self, note: &Note) -> Result<State> {
        Ok(match note.landed {
            Some(landed) if landed.is_final => State::Landed(landed),
            // A fork may have dropped or moved it since.
            earlier => {
                match outcome::find(self.node, &note.transaction, self.rigour(note)).await? {
                    None => State::Unknown,
                    Some(Ok(landing)) => {
                        let landed = Landed::of(&landing, note.subject.contract.0);
                        State::Landed(earlier.filter(|_| !landed.is_certain).unwrap_or(landed))
                    }
                    Some(Err(_)) => State::Dead,
                }
            }
        })
    }

    /// Whether a note made a game that the player went on with, and has since ended or left.
    async fn is_over(&self, note: &Note) -> Result<bool> {
        let is_played = note.subject.verb == Verb::Create && note.heard == Heard::AndWentOn;
        let game = self.kind.zip(note.landed.and_then(|landed| landed.game));
        let Some((kind, id)) = game.filter(|_| is_played) else { return Ok(false) };
        let view =
            GameView::read(self.node, kind, GameRef { contract: note.subject.contract.0, id })
                .await?;
        let has_left =
            kind.describe().seats_creator && seat_of(self.wallet, view.table()).is_none();
        Ok(has_left || view.table().end().is_some())
    }
}

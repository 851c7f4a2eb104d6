//! The referee's end of one connection.

use super::{Referee, GONE_AFTER};
use crate::{
    line::{Correspondent, Mail},
    lock,
};
use anyhow::{ensure, Context, Result};
use inkade_core::live::{Fate, Letter, LiveGame, Word, HEARTBEAT};
use inkade_native::clock;
use std::sync::Arc;
use tokio::sync::watch;

/// For how many milliseconds a seat counts as there after its last sign of life.
const SILENT_AFTER: u64 = 2 * HEARTBEAT + 2_000;

const GONE: &str = "the referee no longer has this game";
const OUTAGE: &str = "the referee is out of action";

pub struct Attendant {
    pub referee: Arc<Referee>,
    pub game: LiveGame,
    /// The seat that has greeted on this connection.
    pub seat: Option<usize>,
}

impl Correspondent for Attendant {
    fn bell(&self) -> Result<watch::Receiver<()>> {
        Ok(lock(&self.referee.docket)
            .cases
            .get(&self.game.game_ref)
            .context(GONE)?
            .bell
            .subscribe())
    }

    fn mail(&self) -> Result<Mail> {
        let docket = lock(&self.referee.docket);
        let (now, hold) = docket.stopwatch.read(clock::elapsed()).context(OUTAGE)?;
        let case = docket.cases.get(&self.game.game_ref).context(GONE)?;
        let (stored, present) = (case.stored.clone(), case.present);
        drop(docket);
        let Some(sheet) = stored else { return Ok(Mail::default()) };
        let letters = sheet.letters.iter().flatten().map(|letter| (letter.clone(), 0));
        Ok((letters.collect(), Some(sheet.word(now, hold, present))))
    }

    fn take(&mut self, letter: Letter) -> Result<Option<Word>> {
        let (referee, game_ref) = (&self.referee, self.game.game_ref);
        ensure!(letter.is_signed(&self.game, &referee.pen), "no seat has signed this");
        let docket = &mut *lock(&referee.docket);
        let (now, hold) = docket.stopwatch.read(clock::elapsed()).context(OUTAGE)?;
        let case = docket.cases.get_mut(&game_ref);
        let case =
            case.filter(|case| case.sheet.game.live.keys == self.game.live.keys).context(GONE)?;
        // A greeting is never passed on, so only its seat can have sent it.
        if letter.turns.is_empty() && self.seat.is_none() {
            case.lines[*self.seat.insert(letter.seat.into())] += 1;
        }
        match case.sheet.take(&referee.pen, letter, now) {
            Fate::Taken => referee.note_change(docket, game_ref),
            Fate::Ignored => {}
            Fate::Overstated => {
                return Ok(Some(Word::Overstated(case.sheet.reading(now, hold, case.present))))
            }
        }
        Ok(None)
    }

    fn touch(&mut self) {
        let mut docket = lock(&self.referee.docket);
        if let Some((seat, case)) = self.seat.zip(docket.cases.get_mut(&self.game.game_ref)) {
            case.present_until[seat] = clock::elapsed() + SILENT_AFTER;
        }
    }
}

impl Drop for Attendant {
    fn drop(&mut self) {
        let mut docket = lock(&self.referee.docket);
        if let Some((seat, case)) = self.seat.zip(docket.cases.get_mut(&self.game.game_ref)) {
            case.lines[seat] = case.lines[seat].saturating_sub(1);
            if case.lines[seat] == 0 {
                case.present_until[seat] = clock::elapsed() + GONE_AFTER;
            }
        }
    }
}

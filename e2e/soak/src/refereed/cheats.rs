//! What the cheat and a crooked referee try.

use super::Match;
use anyhow::{ensure, Context, Result};
use inkade_core::{
    call::AnyCall,
    contracts::{duel, live_duel, refereed_duel},
    due::GameRef,
    live::{Letter, Notary},
};
use inkade_table::duel::{
    live::{Intent, LiveDuel, RefereedDuel, Ruling, Turn, RULING},
    Duel,
};

fn bare(seat: u8, intent: Intent) -> Turn {
    Turn { seat, intent, action: "".into(), time_left: 0 }
}

impl Match<'_> {
    /// The turns that the honest seat had signed at some time, and its signature.
    fn old_letter(&mut self) -> (Vec<Turn>, [u8; 65]) {
        let letter = self.rng.choice(&self.loot).filter(|_| self.rng.u8(..4) > 0).cloned();
        letter.map_or((Vec::new(), [0; 65]), |letter| (letter.turns, letter.signature))
    }

    fn sign_as_cheat(&self, message: &[u8]) -> Result<[u8; 65]> {
        self.devices[usize::from(self.honest ^ 1)]
            .session
            .host
            .sign(message)
            .context("it has a key")
    }

    /// Sends old turns and one more of the honest seat's, signed by the cheat and by a referee.
    fn forge(&mut self, intent: Intent, has_referee: bool) -> Result<bool> {
        let (GameRef { contract, id }, seat) = (self.game.game_ref, usize::from(self.honest));
        let (mut turns, signature) = self.old_letter();
        let last = turns.iter().rposition(|turn| turn.seat != self.honest).map_or(0, |it| it + 1);
        let mut signatures = [self.sign_as_cheat(&self.game.message(&turns[..last]))?; 3];
        turns.push(bare(self.honest, intent));
        let message = self.game.message_for(RULING, &turns);
        signatures[seat] = signature;
        signatures[2] = match has_referee {
            true => self.pen.sign(&message).context("it has a key")?,
            false => self.sign_as_cheat(&message)?,
        };
        let ruling = Ruling { turns, signatures };
        self.send(self.honest ^ 1, &AnyCall::new(refereed_duel(contract).rule(id, ruling.into())))
    }

    pub(super) fn cheat(&mut self) -> Result<()> {
        let (GameRef { contract, id }, seat) = (self.game.game_ref, self.honest ^ 1);
        match self.rng.u8(..8) {
            0 => ensure!(!self.forge(Intent::Flag, false)?, "a player has ruled on their own game"),
            1 | 2 => {
                let (mut turns, signature) = self.old_letter();
                let signed = turns.len() as u32;
                turns.extend(self.next_turn(&turns).filter(|turn| turn.seat == seat));
                self.send(
                    seat,
                    &AnyCall::new(live_duel(contract).settle(id, turns, signed, signature)),
                )?;
            }
            3 => _ = self.send(seat, &AnyCall::new(duel(contract).claim_timeout(id)))?,
            // A move that took no time, a second one at its ply, or one in the opponent's name.
            _ if self.is_site_up() => {
                let mut turns = self.turns();
                turns.truncate(turns.len().saturating_sub(self.rng.usize(..2)));
                turns.extend(self.next_turn(&turns));
                let signature = self.sign_as_cheat(&self.game.message(&turns))?;
                self.sheet.take(&self.pen, Letter { seat, turns, signature }, self.time);
            }
            _ => {}
        }
        Ok(())
    }

    /// It can pick the loser by a flag, and do nothing else.
    pub(super) fn be_crooked(&mut self) -> Result<()> {
        let intent =
            [Intent::Resign, Intent::Resign, Intent::Draw, Intent::Flag][self.rng.usize(..4)];
        let is_taken = self.forge(intent, true)?;
        self.is_rigged |= is_taken;
        ensure!(!is_taken || intent == Intent::Flag, "the referee has added a turn: {intent:?}");
        Ok(())
    }
}

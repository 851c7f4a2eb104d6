//! What a seat does unasked: as time passes, and on the chain.

use super::{Briefing, Cause, LiveGame, LiveLog, Notary, LAG_ALLOWANCE};
use crate::{
    call::AnyCall,
    contracts::{duel, live_duel},
    due::{Chore, Due, DueCall, GameRef},
    games::duel::picker::Draw,
};
use inkade_table::{
    duel::{
        live::{Intent, LiveDuel, Phase, Turn},
        Duel, DuelView,
    },
    End, Status, Table,
};
use inkade_traits::Timestamp;

/// How many milliseconds a seat waits for a relay, for a receipt, or for the opponent to settle.
pub const PATIENCE: u64 = 15_000;

/// A flag is owned up to only by a client that sees it fall, within so many milliseconds.
const WATCHING: u64 = 3_000;

/// A live game as a player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveView {
    /// As if every turn were on the chain, but for the last if that ends the game.
    pub view: DuelView,
    /// How it has ended, while the chain is yet to pay.
    pub end: Option<End>,
}

impl LiveLog {
    /// The game after the log's turns. None gets into a log that cannot be replayed.
    pub(super) fn after(game: &LiveGame, turns: &[Turn]) -> DuelView {
        game.replay(turns).unwrap_or_else(|_| game.view.clone())
    }

    /// When the mover's time runs out, by the host's clock.
    fn expiry(&self, DuelView { progress, turn, .. }: &DuelView) -> Timestamp {
        let clock = progress.time_left[usize::from(progress.seat(*turn))];
        self.since
            + if progress.is_timed() { clock } else { 1_000 * u64::from(progress.grace_seconds) }
    }

    /// The game, with its deadline by the chain's clock.
    pub fn shown(
        &self,
        game: &LiveGame,
        briefing: &Briefing,
        now: Timestamp,
        chain_now: Timestamp,
    ) -> LiveView {
        let ruling = briefing.ruling().filter(|_| game.view.table.status == Status::Playing);
        if !game.is_off_chain() && ruling.is_none() {
            let is_waiting = game.live.phase == Phase::Contested && game.view.table.end().is_none();
            return LiveView {
                view: game.view.clone(),
                end: game.live.contest.end.filter(|_| is_waiting),
            };
        }
        let turns = ruling.map_or_else(|| self.turns(), |ruling| ruling.turns.clone());
        let mut view = Self::after(game, &turns);
        let end = view.table.end().copied();
        let left = match game.referee() {
            Some(_) => briefing.left(turns.len(), now),
            None => (self.since > 0).then(|| self.expiry(&view).saturating_sub(now)),
        };
        let deadline = left.filter(|_| end.is_none()).map_or(Timestamp::MAX, |it| chain_now + it);
        view.table = Table { deadline, ..game.view.table.clone() };
        LiveView { view, end }
    }

    /// When a seat settles an ending itself, though the opponent has not signed it back.
    pub fn settling_time(&self) -> Timestamp {
        self.since + PATIENCE
    }

    /// Lets time pass in a game with no referee. `unheard` is for how many milliseconds the client
    /// has tried in vain to reach the relay, or to give it the seat's newest letter.
    pub fn tick(&mut self, game: &LiveGame, notary: &dyn Notary, unheard: u64, now: Timestamp) {
        if game.live.phase != Phase::OffChain {
            self.close(Cause::Seen);
        }
        if !game.is_off_chain() {
            return;
        }
        if self.since == 0 {
            self.since = now;
        }
        let turns = self.turns();
        let view = Self::after(game, &turns);
        let expiry = self.expiry(&view);
        if let Some(end) = view.table.end() {
            // One of the two settles, and the other only if that fails.
            let is_receiver = turns.last().is_some_and(|turn| turn.seat != self.seat);
            let is_first = end.winner.map_or(is_receiver, |winner| winner == self.seat);
            let is_informed = unheard == 0 || unheard >= PATIENCE;
            if is_first && self.own.is_empty() || is_informed && now >= self.settling_time() {
                self.close(Cause::Over);
            }
        } else if view.progress.seat(view.turn) == self.seat {
            let is_seen = !self.is_hearsay && (expiry..expiry + WATCHING).contains(&now);
            // On the chain, where a closed log is going, there is a free delay.
            if is_seen && view.progress.is_timed() && self.cause.is_none() {
                // A seat can always give up a game that has not ended.
                let _ = self.act(game, notary, Intent::Flag, "", None, now);
            }
        } else if unheard >= PATIENCE {
            self.close(Cause::RelayGone);
        } else if unheard == 0 && now > expiry + LAG_ALLOWANCE.saturating_sub(self.lag) {
            self.close(Cause::Silence);
        }
    }

    /// Whether the opponent has signed the end, so that settling pays at once.
    pub fn has_signed_end(&self, game: &LiveGame) -> bool {
        Self::after(game, self.agreed()).table.end().is_some()
    }

    /// Whether the seat is to answer a transcript that it cannot check, and should be asked first.
    pub fn is_blind(&self, LiveGame { view, live, .. }: &LiveGame, chain_now: Timestamp) -> bool {
        let is_open = view.table.status == Status::Playing && chain_now < view.table.deadline;
        self.is_partial
            && is_open
            && live.phase == Phase::Contested
            && live.contest.sender != self.seat
    }

    /// What the seat must send now. It comes before any ordinary action, which would accept
    /// whatever the opponent has sent.
    pub fn due(&self, game: &LiveGame, chain_now: Timestamp) -> Option<DueCall> {
        let LiveGame { game_ref: GameRef { contract, id }, view, live, .. } = game;
        let send = |call: AnyCall| Due::own(Chore::Settle, move |_, _, _| Ok(call));
        let (id, contest) = (*id, live.contest);
        let agreed = Self::after(game, self.agreed());
        let is_over = agreed.table.end().is_some();
        let due = match live.phase {
            _ if view.table.status != Status::Playing => None,
            Phase::OffChain => {
                let must_move = agreed.progress.seat(agreed.turn) == self.seat && !is_over;
                let is_void = game.referee().is_some() && self.cause == Some(Cause::Seen);
                let is_ready =
                    self.cause.is_some() && !is_void && (!must_move || !self.own.is_empty());
                is_ready.then(|| send(self.settlement(game, self.own.last())))
            }
            Phase::Contested if chain_now >= view.table.deadline => {
                let claim = AnyCall::new(duel(*contract).claim_timeout(id));
                contest.end.map(|_| send(claim).after_deadline())
            }
            _ if chain_now >= view.table.deadline => None,
            Phase::Contested if contest.sender == self.seat => None,
            Phase::Contested => {
                let is_same = (&agreed.fen, agreed.progress) == (&view.fen, view.progress);
                let is_longer = self.agreed().len() > contest.signed as usize;
                let has_more = !is_same || contest.end.is_some() || !self.own.is_empty();
                if is_over || is_longer && has_more {
                    Some(send(self.settlement(game, self.own.last())))
                } else if contest.end.is_some() {
                    // Any ordinary action accepts the ending, and this one can do nothing else.
                    // A refereed game may have gone on from another device, so it waits.
                    let accept = AnyCall::new(duel(*contract).accept_draw(id));
                    (!self.is_partial && game.referee().is_none()).then(|| send(accept))
                } else {
                    self.unplayed(game, &agreed).map(send)
                }
            }
            Phase::OnChain => self.unplayed(game, &agreed).map(send),
        };
        due?.call()
    }

    fn settlement(&self, game: &LiveGame, own: Option<&Turn>) -> AnyCall {
        let mut turns = self.agreed().to_vec();
        let signed = turns.len() as u32;
        turns.extend(own.cloned());
        let signature = self.theirs.as_ref().map_or([0; 65], |letter| letter.signature);
        AnyCall::new(live_duel(game.game_ref.contract).settle(
            game.game_ref.id,
            turns,
            signed,
            signature,
        ))
    }

    /// The ordinary call for a turn of the seat's own that the chain lacks.
    fn unplayed(&self, game: &LiveGame, agreed: &DuelView) -> Option<AnyCall> {
        let LiveGame { game_ref, view, .. } = game;
        let (mut contract, turn) = (duel(game_ref.contract), self.own.last()?);
        if turn.intent.concedes() {
            return Some(AnyCall::new(contract.resign(game_ref.id)));
        }
        if (&agreed.fen, agreed.progress.plies) != (&view.fen, view.progress.plies) {
            return None;
        }
        let end = Self::after(game, &self.turns()).table.end().copied();
        match (turn.intent, end) {
            _ if turn.action.0.is_empty() => Some(Draw::of(view, self.seat))
                .filter(|draw| *draw != Draw::Offer)
                .map(|draw| draw.call(*game_ref)),
            (Intent::Draw, Some(_)) => {
                Some(AnyCall::new(contract.claim_draw(game_ref.id, Some(turn.action.clone()))))
            }
            _ => Some(AnyCall::new(contract.play(game_ref.id, turn.action.clone()))),
        }
    }
}

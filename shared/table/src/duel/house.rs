//! The messages of a duel: load, call the logic, store, emit.

use super::{
    events::{Created, DrawOffered, Played},
    Bout, DuelError, DuelView, Terms,
};
use crate::{events::Left, House};
use ink::{prelude::vec::Vec, scale::Codec};
use inkade_rules::Rules;
use inkade_traits::{caller, emit, now, Balance, GameId, Text};

/// What a call asks of an existing duel.
pub enum Action {
    /// See [`Duel::join`](super::Duel::join).
    Join,
    /// See [`Duel::leave`](super::Duel::leave).
    Leave,
    /// See [`Duel::play`](super::Duel::play).
    Play(Text),
    /// See [`Duel::resign`](super::Duel::resign).
    Resign,
    /// See [`Duel::offer_draw`](super::Duel::offer_draw).
    OfferDraw,
    /// See [`Duel::accept_draw`](super::Duel::accept_draw).
    AcceptDraw,
    /// See [`Duel::claim_draw`](super::Duel::claim_draw).
    ClaimDraw(Option<Text>),
    /// See [`Duel::claim_timeout`](super::Duel::claim_timeout).
    ClaimTimeout,
}

impl<R: Rules + Codec> House<Bout<R>> {
    /// See [`Duel::create`](super::Duel::create).
    pub fn create(&mut self, min_stake: Balance, terms: &Terms) -> Result<GameId, DuelError> {
        let (id, mut table) = self.open_table()?;
        // The creator sits down under it too, so it cannot exceed their own bet.
        table.min_stake = min_stake;
        let bout = Bout::new(table, terms, self.settings().grace_seconds)?;
        emit(Created { id, game: self.add(id, bout).into_view() });
        self.act(id, Action::Join)?;
        Ok(id)
    }

    /// Does the caller's bidding in a game. All actions share this one copy of
    /// the code that loads and stores, which keeps the contract small.
    pub fn act(&mut self, id: GameId, action: Action) -> Result<(), DuelError> {
        self.update(id, |house, bout| house.apply(id, bout, action))
    }

    /// See [`Duel::game`](super::Duel::game).
    pub fn game(&self, id: GameId) -> Result<DuelView, DuelError> {
        Ok(self.load(id)?.into_view())
    }

    /// See [`Duel::board`](super::Duel::board).
    pub fn board(&self, id: GameId) -> Result<Vec<Text>, DuelError> {
        Ok(self.load(id)?.rules.rows())
    }

    fn apply(&mut self, id: GameId, bout: &mut Bout<R>, action: Action) -> Result<(), DuelError> {
        let (caller, now) = (caller(), now());
        let seat = bout.acting_seat(&caller, now);
        match action {
            Action::Join => {
                self.seat_caller(id, &mut bout.table)?;
                bout.seated(now)?;
            }
            Action::Leave => {
                bout.leave(&caller, now)?;
                emit(Left { id, seat: 0 });
            }
            Action::Play(action) => play(id, bout, seat?, action)?,
            Action::Resign => bout.resign(seat?, now),
            Action::OfferDraw => {
                bout.offer_draw(seat?, now)?;
                emit(DrawOffered { id, seat: seat? });
            }
            Action::AcceptDraw => bout.accept_draw(seat?, now)?,
            Action::ClaimDraw(action) => {
                let seat = seat?;
                if let Some(action) = action {
                    play(id, bout, seat, action)?;
                }
                bout.claim_draw(now)?;
            }
            Action::ClaimTimeout => bout.claim_timeout(now)?,
        }
        Ok(())
    }
}

fn play<R: Rules>(id: GameId, bout: &mut Bout<R>, seat: u8, action: Text) -> Result<(), DuelError> {
    bout.play(seat, &action.0, now())?;

    emit(Played {
        id,
        seat,
        ply: bout.progress.plies,
        action,
        time_left: bout.progress.time_left[usize::from(seat)],
        previous_block: bout.table.mark_block(),
    });
    Ok(())
}

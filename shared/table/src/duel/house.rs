//! The messages of a duel: load, call the logic, store, emit.

use super::{
    events::{Created, DrawOffered, Played},
    live::{Live, LiveError, Lives, Turn},
    Bout, DuelError, DuelView, Terms,
};
use crate::{events::Left, house::Cell, House};
use ink::{
    env::{return_value, ReturnFlags},
    prelude::vec::Vec,
    scale::Codec,
    MessageResult,
};
use inkade_rules::Rules;
use inkade_traits::{caller, emit, now, AccountId, Balance, GameId, Text, Timestamp};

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

/// Any call that changes a duel.
enum Deed<'a> {
    /// The move key is for joining a live game.
    Act(Action, Option<&'a AccountId>),
    Settle(Vec<Turn>, u32, &'a [u8; 65]),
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

    /// See [`LiveDuel::create_live`](super::live::LiveDuel::create_live).
    pub fn create_live(
        &mut self,
        min_stake: Balance,
        terms: Terms,
        move_key: AccountId,
    ) -> Result<GameId, DuelError> {
        let id = self.create(min_stake, &terms)?;
        Lives::new().insert(id, &Cell(Live::new(move_key, terms.position)));
        Ok(id)
    }

    /// Does the caller's bidding in a game.
    pub fn act(&mut self, id: GameId, action: Action) -> Result<(), DuelError> {
        self.change(id, Deed::Act(action, None)).map_err(|error| match error {
            LiveError::Duel(error) => error,
            _ => unreachable!("only a transcript has other errors"),
        })
    }

    /// Like [`act`](Self::act), and ends the call with the result.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn perform(&mut self, id: GameId, action: Action) -> ! {
        self.conclude(id, Deed::Act(action, None))
    }

    /// See [`LiveDuel::join_live`](super::live::LiveDuel::join_live). It ends the call.
    pub fn join_live(&mut self, id: GameId, move_key: AccountId) -> ! {
        self.conclude(id, Deed::Act(Action::Join, Some(&move_key)))
    }

    /// See [`LiveDuel::settle`](super::live::LiveDuel::settle). It ends the call.
    pub fn settle_live(
        &mut self,
        id: GameId,
        turns: Vec<Turn>,
        signed: u32,
        signature: [u8; 65],
    ) -> ! {
        self.conclude(id, Deed::Settle(turns, signed, &signature))
    }

    /// No deed changes the contract's root, which ink! would write back all the same, for as much
    /// as 4 KB of code cost. So the answer is given from here.
    #[inline(never)]
    fn conclude(&mut self, id: GameId, deed: Deed) -> ! {
        let is_settling = matches!(deed, Deed::Settle(..));
        match self.change(id, deed) {
            Ok(()) => {
                return_value(ReturnFlags::empty(), &MessageResult::Ok(Ok::<(), DuelError>(())))
            }
            Err(LiveError::Duel(error)) if !is_settling => {
                return_value(ReturnFlags::REVERT, &MessageResult::Ok(Err::<(), _>(error)))
            }
            Err(error) => {
                return_value(ReturnFlags::REVERT, &MessageResult::Ok(Err::<(), _>(error)))
            }
        }
    }

    /// See [`Duel::game`](super::Duel::game).
    pub fn game(&self, id: GameId) -> Result<DuelView, DuelError> {
        Ok(self.load(id)?.into_view())
    }

    /// See [`Duel::board`](super::Duel::board).
    pub fn board(&self, id: GameId) -> Result<Vec<Text>, DuelError> {
        Ok(self.load(id)?.rules.rows())
    }

    /// All deeds share this one copy of the code that loads and stores, which keeps the contract small.
    fn change(&mut self, id: GameId, deed: Deed) -> Result<(), LiveError> {
        self.update(id, |house, bout| {
            let mut cell = Lives::new().get(id);
            let live = cell.as_mut().map(|cell| &mut cell.0);
            let seat = bout.acting_seat(&caller(), now());
            let is_kept = !matches!(deed, Deed::Act(Action::Join, None));
            match deed {
                Deed::Act(action, key) => house.apply(id, bout, live, seat, action, key)?,
                Deed::Settle(turns, signed, signature) => {
                    live.ok_or(LiveError::NotLive)?
                        .judge(id, bout, seat?, turns, signed, signature)?;
                }
            }
            match &cell {
                Some(cell) if is_kept => _ = Lives::new().insert(id, cell),
                // With one move key the game is an ordinary one.
                Some(_) => Lives::new().remove(id),
                None => {}
            }
            Ok(())
        })
    }

    #[inline(never)] // As measured, the Wasm is smaller so.
    fn apply(
        &mut self,
        id: GameId,
        bout: &mut Bout<R>,
        mut live: Option<&mut Live>,
        seat: Result<u8, DuelError>,
        action: Action,
        move_key: Option<&AccountId>,
    ) -> Result<(), DuelError> {
        let now = now();
        let plies = bout.progress.plies;
        if let (Some(live), Ok(())) = (live.as_mut(), bout.table.require_playing()) {
            let actor = match action {
                Action::Join | Action::Leave => return Ok(bout.table.require_lobby()?),
                Action::ClaimTimeout => bout.table.require_overdue(now).map(|()| None)?,
                _ => Some(seat?),
            };
            live.admit(bout, actor, now)?;
            if bout.table.end().is_some() {
                return Ok(());
            }
        }
        match action {
            Action::Join => {
                self.seat_caller(id, &mut bout.table)?;
                bout.seated(now)?;
                if let (Some(live), Some(key)) = (&mut live, move_key) {
                    live.keys.push(*key);
                    bout.table.deadline = Timestamp::MAX;
                }
            }
            Action::Leave => {
                bout.leave(&caller(), now)?;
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
        if let Some(live) = live.filter(|_| bout.progress.plies != plies) {
            live.delay(bout);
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

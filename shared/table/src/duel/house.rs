//! The messages of a duel: load, call the logic, store, emit.

use super::{
    events::{Created, DrawOffered, Played},
    live::{Live, LiveError, Lives, Pledge, Pledges, Ruling, Turn},
    Bout, DuelError, DuelView, Terms,
};
use crate::{events::Left, house::Cell, House, TableError};
use ink::{
    env::{return_value, ReturnFlags},
    prelude::{boxed::Box, vec::Vec},
    scale::Codec,
    MessageResult,
};
use inkade_rules::{require, Rules};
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
    Act(Action, Joiner<'a>),
    Settle(Vec<Turn>, u32, &'a [u8; 65]),
    Rule(Box<Ruling>),
}

/// What a player brings to a live game.
#[derive(Clone, Copy, Default)]
struct Joiner<'a> {
    move_key: Option<&'a AccountId>,
    referee: Option<&'a AccountId>,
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

    /// See [`RefereedDuel::create_refereed`](super::live::RefereedDuel::create_refereed).
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn create_refereed(
        &mut self,
        min_stake: Balance,
        terms: Terms,
        pledge: Box<Pledge>,
    ) -> Result<GameId, DuelError> {
        let id = self.create_live(min_stake, terms, pledge.move_key)?;
        Pledges::new().insert((id, 0), &Cell(pledge));
        Ok(id)
    }

    /// Does the caller's bidding in a game.
    pub fn act(&mut self, id: GameId, action: Action) -> Result<(), DuelError> {
        self.change(id, Deed::Act(action, Joiner::default())).map_err(|error| match error {
            LiveError::Duel(error) => error,
            _ => unreachable!("only a transcript has other errors"),
        })
    }

    /// Like [`act`](Self::act), and ends the call with the result.
    pub fn perform(&mut self, id: GameId, action: Action) -> ! {
        self.conclude(id, Deed::Act(action, Joiner::default()))
    }

    /// See [`LiveDuel::join_live`](super::live::LiveDuel::join_live). It ends the call.
    pub fn join_live(&mut self, id: GameId, move_key: AccountId) -> ! {
        let joiner = Joiner { move_key: Some(&move_key), referee: None };
        self.conclude(id, Deed::Act(Action::Join, joiner))
    }

    /// See [`RefereedDuel::join_refereed`](super::live::RefereedDuel::join_refereed). It ends the call.
    pub fn join_refereed(&mut self, id: GameId, pledge: Box<Pledge>) -> ! {
        let cell = Cell(pledge);
        // A refusal takes this back.
        Pledges::new().insert((id, 1), &cell);
        let joiner = Joiner { move_key: Some(&cell.0.move_key), referee: Some(&cell.0.referee) };
        self.conclude(id, Deed::Act(Action::Join, joiner))
    }

    /// See [`RefereedDuel::rule`](super::live::RefereedDuel::rule). It ends the call.
    pub fn rule(&mut self, id: GameId, ruling: Box<Ruling>) -> ! {
        self.conclude(id, Deed::Rule(ruling))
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
    fn conclude(&mut self, id: GameId, deed: Deed) -> ! {
        let is_settling = !matches!(deed, Deed::Act(..));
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
        Ok(self.cell(id)?.0.game.rules.rows())
    }

    /// All deeds share this one copy of the code that loads and stores, which keeps the contract small.
    fn change(&mut self, id: GameId, deed: Deed) -> Result<(), LiveError> {
        self.update(id, |house, bout| {
            let may_be_live = bout.is_live || bout.table.require_playing().is_err();
            let mut cell = if may_be_live { Lives::new().get(id) } else { None };
            let live = cell.as_mut().map(|cell| &mut cell.0);
            let seat = bout.acting_seat(&caller(), now());
            let is_kept = !matches!(deed, Deed::Act(Action::Join, Joiner { move_key: None, .. }));
            match deed {
                Deed::Act(action, joiner) => house.apply(id, bout, live, seat, action, joiner)?,
                Deed::Settle(turns, signed, signature) => {
                    live.ok_or(LiveError::NotLive)?
                        .judge(id, bout, seat?, turns, signed, signature)?;
                }
                Deed::Rule(ruling) => {
                    let (Some(live), Some(host)) = (live, pledge_of_creator(id)) else {
                        return Err(LiveError::NotLive);
                    };
                    live.rule(id, bout, &host.referee, ruling)?;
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

    fn apply(
        &mut self,
        id: GameId,
        bout: &mut Bout<R>,
        mut live: Option<&mut Live>,
        seat: Result<u8, DuelError>,
        action: Action,
        Joiner { move_key, referee }: Joiner,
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
                let host = pledge_of_creator(id);
                let is_agreed = host.as_ref().map(|host| &host.referee) == referee;
                require(is_agreed, TableError::NotInvited)?;
                if let (Some(live), Some(key)) = (&mut live, move_key) {
                    live.keys.push(*key);
                    (bout.is_live, bout.table.deadline) = (true, Timestamp::MAX);
                }
            }
            Action::Leave => match seat {
                Ok(seat) if !bout.progress.has_moved(seat, bout.mover()) => bout.flag(seat, now),
                _ => {
                    bout.leave(&caller(), now)?;
                    emit(Left { id, seat: 0 });
                }
            },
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

fn pledge_of_creator(id: GameId) -> Option<Box<Pledge>> {
    Pledges::new().get((id, 0)).map(|cell| cell.0)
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

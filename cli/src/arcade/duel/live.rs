//! The user's part in a live duel, shared between the board and its jobs.

use crate::{
    arcade::{
        screen::{Job, Step},
        venue::Venue,
    },
    games::duel::DuelKind,
    live::Party,
};
use anyhow::Result;
use inkade_core::{
    due::Spot,
    live::{moves_of, Cause, BLIND},
};
use inkade_table::duel::{
    events::Played,
    live::{Intent, Phase},
    DuelView,
};
use inkade_traits::Timestamp;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

#[derive(Clone)]
pub struct Seat {
    party: Rc<RefCell<Party>>,
    /// Whether the next move offers a draw.
    is_offering: Rc<Cell<bool>>,
    /// Whether the user will answer a contest that cannot be checked here.
    is_sure: Rc<Cell<bool>>,
}

impl Seat {
    pub fn open(venue: &mut Venue, kind: DuelKind, spot: Spot) -> Result<Option<Self>> {
        let Some(post) = venue.post()? else { return Ok(None) };
        let wallet = venue.players.first().map(|user| user.wallet);
        let party = Party::open(venue.chain(), &post, kind, spot, wallet)?;
        Ok(party.map(|party| Self {
            party: Rc::new(party.into()),
            is_offering: Rc::default(),
            is_sure: Rc::default(),
        }))
    }

    pub fn refresh(&self, venue: &mut Venue) -> Result<()> {
        self.party.borrow_mut().refresh(venue.chain())
    }

    pub fn is_off_chain(&self) -> bool {
        self.party.borrow().game.is_off_chain()
    }

    pub fn needs_watching(&self) -> bool {
        let party = self.party.borrow();
        party.has_key() && party.game.live.phase != Phase::OnChain
    }

    /// The game and its last move, while the chain has neither.
    pub fn off_chain(&self, now: Timestamp) -> Option<(DuelView, Option<Played>)> {
        let party = self.party.borrow();
        let last = moves_of(party.game.spot.id, &party.book.turns()).pop();
        party.game.is_off_chain().then(|| (party.shown(now).view, last))
    }

    pub fn words(&self, now: Timestamp) -> Option<String> {
        let party = self.party.borrow();
        party.words(now).filter(|_| party.game.live.phase != Phase::OnChain)
    }

    /// What must come before any action of the user's on the chain.
    pub fn first(&self, now: Timestamp) -> Option<Step> {
        let (party, seat) = (self.party.borrow(), self.clone());
        let answer: Job = Box::new(move |venue| {
            seat.is_sure.set(true);
            seat.send(venue).map(|_| Step::Stay)
        });
        match party.is_blind(now) && !self.is_sure.get() {
            true => Some(Step::Ask(format!("{BLIND} Answer from here?"), answer)),
            false => party.due(now).map(|_| Step::Send(answer)),
        }
    }

    /// Listens, and sends what is due. What rests on the relay's word alone waits for the user.
    pub fn tend(&self, venue: &mut Venue) -> Result<bool> {
        self.party.borrow_mut().listen()?;
        let has_key = self.party.borrow().has_key();
        Ok(has_key && self.send(venue)?)
    }

    fn send(&self, venue: &mut Venue) -> Result<bool> {
        let mut party = self.party.borrow_mut();
        let Some(errand) = party.due(venue.now) else { return Ok(false) };
        party.close(Cause::Seen)?;
        let sent = venue.run(0, party.game.spot, &party.game.view.table, errand);
        party.refresh(venue.chain())?;
        sent.map(|()| true)
    }

    /// The job of taking a turn, if the game is off the chain.
    pub fn taking(&self, intent: Intent, action: &str) -> Option<Job> {
        let (seat, action) = (self.clone(), action.to_owned());
        let job: Job = Box::new(move |venue| {
            seat.party.borrow_mut().act(intent, &action)?;
            seat.is_offering.set(false);
            seat.send(venue).map(|_| Step::Stay)
        });
        self.is_off_chain().then_some(job)
    }

    pub fn moving(&self, action: &str) -> Option<Job> {
        self.taking(if self.is_offering.get() { Intent::Draw } else { Intent::Play }, action)
    }

    /// Has the next move offer a draw, or no longer.
    pub fn offer(&self) -> Step {
        Step::Say(match self.is_offering.replace(!self.is_offering.get()) {
            false => "Your next move will offer a draw.".into(),
            true => "Your next move will offer no draw.".into(),
        })
    }
}

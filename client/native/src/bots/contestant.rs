//! A bot that plays in one tournament.

use super::{Crew, Engagement};
use crate::{
    duty::{Duty, State},
    scout::Scout,
    session::Session,
    tournaments::Usher,
};
use anyhow::Result;
use inkade_core::due::GameRef;
use inkade_table::Status;

pub struct Contestant<'a> {
    usher: Usher,
    /// A crew of one.
    crew: Crew,
    /// Hears of each game that is over.
    tell: &'a mut dyn FnMut(&Engagement),
    scout: Scout,
    is_over: bool,
}

impl<'a> Contestant<'a> {
    pub fn new(usher: Usher, crew: Crew, tell: &'a mut dyn FnMut(&Engagement)) -> Self {
        Self { usher, crew, tell, scout: Scout::default(), is_over: false }
    }
}

impl Duty for Contestant<'_> {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        self.scout = Scout::new(node, self.crew.members[0].player.manager)?;
        self.usher.begin();
        self.crew.resume(node)
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        let touched = self.scout.touched(&session.node)?;
        self.crew.play(&mut session.node, &touched)?.iter().for_each(&mut self.tell);
        if let Some(sheet) = self.usher.round(session)? {
            self.is_over = self.usher.is_done(&sheet);
            if let Some((pairing, _, Some(view))) =
                sheet.board_of(self.crew.members[0].player.wallet)
            {
                let id = pairing.game.filter(|_| view.table.status == Status::Playing);
                let game_ref = id.map(|id| GameRef { contract: sheet.event.terms.game, id });
                game_ref
                    .into_iter()
                    .for_each(|it| self.crew.engage(sheet.kind(), it, view.table.clone()));
            }
        }
        Ok((!self.is_over || !self.crew.games.is_empty()).then_some(State::On))
    }
}

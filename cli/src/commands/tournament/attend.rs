//! `inkade tournament attend`: seats a person at each board, and says where.

use super::Run;
use crate::commands::output::Reply;
use anyhow::{ensure, Result};
use inkade_core::{address::Address, notation::snake, tournament::Sheet};
use inkade_native::{
    duty::{keep_up, Desk, Duty, State, PACE},
    live::LiveSetup,
    session::Session,
    tournaments::Usher,
};
use inkade_table::Status;
use inkade_traits::{AccountId, GameId};
use serde_json::json;

struct Attendant {
    usher: Usher,
    wallet: AccountId,
    /// The last round whose board it has told of.
    told: u8,
    json: bool,
}

impl Attendant {
    /// The player's board in this round, once its game has begun.
    fn news(&self, sheet: &Sheet) -> Option<Reply> {
        let ((pairing, side, view), round, game) =
            (sheet.board_of(self.wallet)?, sheet.event.round, &sheet.game);
        let opponent = sheet.event.wallet(pairing, !side).map(Address);
        let text = match pairing.game.filter(|_| view.is_some_and(|it| it.table.status == Status::Playing)) {
            Some(id) => format!("Round {round}: you are {side:?} in game {id}. Move with `inkade {game} move {id} MOVE`."),
            None if pairing.score?.half_points(side) == 0 => return None,
            None => format!("Round {round}: you have the point without a game."),
        };
        let id = pairing.game.filter(|_| pairing.score.is_none());
        Some(Reply::new(
            text,
            json!({ "round": round, "game": game, "id": id, "side": snake(side), "opponent": opponent }),
        ))
    }
}

impl Duty for Attendant {
    fn begin(&mut self, _: &mut Session) -> Result<()> {
        self.usher.begin();
        Ok(())
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        let Some(sheet) = self.usher.round(session)? else { return Ok(Some(State::On)) };
        if let Some(news) = self.news(&sheet).filter(|_| self.told != sheet.event.round) {
            self.told = sheet.event.round;
            // The seat matters more than this line, which nobody may be reading.
            let _ = news.print(self.json);
        }
        Ok((!self.usher.is_done(&sheet)).then_some(State::On))
    }
}

/// Stays until the tournament has ended.
pub fn run(run: &mut Run, id: GameId, json: bool) -> Result<()> {
    let (sheet, player) = (run.read(id)?, run.session.player(run.manager)?);
    let wallet = player.wallet;
    ensure!(
        sheet.seat(wallet).is_some(),
        "you have not entered it; run `inkade tournament join {id}`"
    );
    let usher = Usher::new(sheet.at, player, LiveSetup::of(run.session)?);
    keep_up(
        &mut Attendant { usher, wallet, told: 0, json },
        run.session,
        &Desk::new("tournament"),
        PACE,
    );
    Ok(())
}

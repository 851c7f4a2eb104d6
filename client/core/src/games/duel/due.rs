use crate::{
    call::AnyCall,
    contracts::duel,
    due::{Awaited, Chore, Due, Exit, GameRef, Role, View},
};
use inkade_table::{
    duel::{Duel, DuelView},
    Table,
};
use inkade_traits::Timestamp;

impl View for DuelView {
    fn table(&self) -> &Table {
        &self.table
    }

    fn due(&self, role: Role, now: Timestamp) -> Due {
        let mover = self.progress.seat(self.turn);
        Due::at_table(self, now).unwrap_or_else(|| {
            // A late move is refused, so waiting any longer could change nothing.
            if now >= self.table.deadline && role != Role::Seat(mover) {
                let claim = |game_ref| Self::exit(game_ref, Exit::ClaimTimeout);
                return Due::public(Chore::Timeout, claim).after_deadline();
            }
            Due::wait(Awaited::Seats(vec![mover]), &self.table)
        })
    }

    fn exit(GameRef { contract, id }: GameRef, exit: Exit) -> AnyCall {
        match exit {
            Exit::Leave => AnyCall::new(duel(contract).leave(id)),
            Exit::Resign => AnyCall::new(duel(contract).resign(id)),
            Exit::ClaimTimeout => AnyCall::new(duel(contract).claim_timeout(id)),
        }
    }
}

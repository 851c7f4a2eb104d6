use crate::{
    call::AnyCall,
    contracts::duel,
    due::{Awaited, Due, Exit, GameRef, Role, View},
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

    fn due(&self, _role: Role, now: Timestamp) -> Due {
        let mover = Awaited::Seats(vec![self.progress.seat(self.turn)]);
        Due::at_table(self, now).unwrap_or(Due::wait(mover, &self.table))
    }

    fn exit(GameRef { contract, id }: GameRef, exit: Exit) -> AnyCall {
        match exit {
            Exit::Leave => AnyCall::new(duel(contract).leave(id)),
            Exit::Resign => AnyCall::new(duel(contract).resign(id)),
            Exit::ClaimTimeout => AnyCall::new(duel(contract).claim_timeout(id)),
        }
    }
}

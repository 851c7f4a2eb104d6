use super::mover;
use crate::{
    call::AnyCall,
    contracts::rhascau,
    due::{Awaited, Chore, Due, Exit, GameRef, Role, View},
};
use ::rhascau::{Presence, RhascauView};
use inkade_table::Table;
use inkade_traits::Timestamp;

impl View for RhascauView {
    fn table(&self) -> &Table {
        &self.table
    }

    fn due(&self, role: Role, now: Timestamp) -> Due {
        if let Some(due) = Due::at_table(self, now) {
            return due;
        }
        let silent = (0..).zip(self.presence).filter(|(_, is)| *is == Presence::Awaited);
        let mut awaited = Vec::from_iter(silent.map(|(seat, _)| seat));
        match role {
            // A late link counts until someone claims the timeout.
            Role::Seat(seat) if awaited.contains(&seat) => {
                let chain = self.chains[usize::from(seat)];
                Due::own(Chore::Reveal, move |GameRef { contract, id }, secrets, _| {
                    let link = secrets.next_link(contract, &chain)?;
                    Ok(AnyCall::new(rhascau(contract).reveal(id, link)))
                })
            }
            _ => {
                awaited.extend(mover(self));
                Due::wait(Awaited::Seats(awaited), &self.table)
            }
        }
    }

    fn exit(GameRef { contract, id }: GameRef, exit: Exit) -> AnyCall {
        match exit {
            Exit::Leave => AnyCall::new(rhascau(contract).leave(id)),
            Exit::Resign => AnyCall::new(rhascau(contract).resign(id)),
            Exit::ClaimTimeout => AnyCall::new(rhascau(contract).claim_timeout(id)),
        }
    }
}

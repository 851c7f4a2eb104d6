use crate::{
    call::AnyCall,
    contracts::gangwars,
    due::{Awaited, Chore, Due, Exit, GameRef, Role, View},
};
use ::gangwars::{GangwarsView, ROUNDS_PER_CALL};
use inkade_table::Table;
use inkade_traits::Timestamp;

/// Whether a seat of an ended battle has crates to claim.
pub fn has_claim(view: &GangwarsView, seat: u8) -> bool {
    let ticket = &view.tickets[usize::from(seat)];
    let owed = !view.loot(seat).is_empty() || !view.started && ticket.spent.is_some();
    view.table.end().is_some() && owed && !ticket.claimed
}

impl View for GangwarsView {
    fn table(&self) -> &Table {
        &self.table
    }

    fn due(&self, role: Role, now: Timestamp) -> Due {
        match (Due::at_table(self, now), role) {
            (Some(Due::Nothing), Role::Seat(seat)) if has_claim(self, seat) => {
                Due::own(Chore::Claim, |GameRef { contract, id }, _, _| {
                    Ok(AnyCall::new(gangwars(contract).claim_crates(id)))
                })
            }
            (Some(due), _) => due,
            (None, _) if !self.started => before_the_start(self, role, now),
            (None, _) if self.battle.is_over() => {
                Due::public(Chore::Finish, |GameRef { contract, id }| {
                    AnyCall::new(gangwars(contract).finish(id))
                })
            }
            (None, _) => Due::public(Chore::Run, |GameRef { contract, id }| {
                AnyCall::new(gangwars(contract).simulate(id, ROUNDS_PER_CALL))
            }),
        }
    }

    fn exit(GameRef { contract, id }: GameRef, exit: Exit) -> AnyCall {
        match exit {
            Exit::Leave | Exit::Resign => AnyCall::new(gangwars(contract).leave(id)),
            Exit::ClaimTimeout => AnyCall::new(gangwars(contract).claim_timeout(id)),
        }
    }
}

/// A full battle starts once every seat has revealed, or their time is up.
fn before_the_start(view: &GangwarsView, role: Role, now: Timestamp) -> Due {
    let silent = (0..).zip(&view.tickets).filter(|(_, ticket)| !ticket.revealed);
    let silent = Vec::from_iter(silent.map(|(seat, _)| seat));
    let start = Due::public(Chore::Run, |GameRef { contract, id }| {
        AnyCall::new(gangwars(contract).start(id))
    });
    match role {
        _ if silent.is_empty() => start,
        _ if now >= view.table.deadline => start.after_deadline(),
        Role::Seat(seat) if silent.contains(&seat) => {
            let chain = view.tickets[usize::from(seat)].chain;
            Due::own(Chore::Reveal, move |GameRef { contract, id }, secrets, _| {
                let link = secrets.next_link(contract, &chain)?;
                Ok(AnyCall::new(gangwars(contract).reveal(id, link)))
            })
        }
        _ => Due::wait(Awaited::Seats(silent), &view.table),
    }
}

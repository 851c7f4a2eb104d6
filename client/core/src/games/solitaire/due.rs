use crate::{
    call::AnyCall,
    contracts::solitaire,
    due::{Awaited, Chore, Due, Exit, GameRef, Role, View},
};
use ::solitaire::{Phase, SolitaireView};
use inkade_table::Table;
use inkade_traits::Timestamp;

impl View for SolitaireView {
    fn table(&self) -> &Table {
        &self.table
    }

    /// A game with no dealer yet is not closed when its time is up: its player may carry on.
    fn due(&self, role: Role, _now: Timestamp) -> Due {
        match (self.phase, role, self.dealer) {
            _ if self.table.end().is_some() => Due::once_ended(&self.table),
            _ if self.is_contested() => Due::wait(Awaited::Dealer, &self.table),
            (Phase::Accept, Role::Dealer(account), named)
                if self.table.seat_of(&account, 0).is_err()
                    && named.is_none_or(|it| it.account == account) =>
            {
                Due::own(Chore::Accept, |GameRef { contract, id }, secrets, fresh| {
                    let chain = secrets.commit(contract, fresh()?)?;
                    Ok(AnyCall::new(solitaire(contract).accept(id, chain)))
                })
            }
            (Phase::Link, Role::Dealer(account), Some(dealer)) if dealer.account == account => {
                Due::own(Chore::Reveal, move |GameRef { contract, id }, secrets, _| {
                    let link = secrets.next_link(contract, &dealer.chain)?;
                    Ok(AnyCall::new(solitaire(contract).reveal(id, link)))
                })
            }
            (Phase::Accept | Phase::Link, ..) => Due::wait(Awaited::Dealer, &self.table),
            (Phase::Cut, Role::Seat(_), _) => {
                Due::own(Chore::Cut, |GameRef { contract, id }, _, fresh| {
                    let cut = u128::from_le_bytes(fresh()?) as u64;
                    Ok(AnyCall::new(solitaire(contract).cut(id, cut)))
                })
            }
            (Phase::Move, Role::Seat(_), _) if self.klondike.is_solved() => {
                Due::own(Chore::Finish, |GameRef { contract, id }, _, _| {
                    Ok(AnyCall::new(solitaire(contract).finish(id)))
                })
            }
            (Phase::Cut | Phase::Move, ..) => Due::wait(Awaited::Seats(vec![0]), &self.table),
        }
    }

    fn exit(GameRef { contract, id }: GameRef, exit: Exit) -> AnyCall {
        match exit {
            Exit::Leave => AnyCall::new(solitaire(contract).leave(id)),
            Exit::Resign => AnyCall::new(solitaire(contract).resign(id)),
            Exit::ClaimTimeout => AnyCall::new(solitaire(contract).claim_timeout(id)),
        }
    }
}

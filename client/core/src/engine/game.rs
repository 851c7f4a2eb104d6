//! Reading a game of any kind, and the ways out of it.

use super::{history::Past, live, Reader, Right, Task};
use crate::{
    call::{events_of, Call, RawCall},
    contracts::{duel, gangwars, halts, rhascau, solitaire},
    due::{Exit, GameRef},
    error::{unless_broken, ChainError},
    games::{lobby::pot, GameView, Kind},
    matching::{Way, Wish},
};
use anyhow::Context;
use inkade_table::{
    duel::{events::Created, Duel},
    Halts,
};
use inkade_traits::AccountId;

/// The allowance on a chain that makes blocks on demand, and whose site makes up for its own stops.
pub const ON_DEMAND: u32 = u32::MAX;

/// The milliseconds between blocks, as a contract's allowance for halts has them, or else 0.
pub async fn block_time(chain: &impl Reader, contract: AccountId) -> Result<u32, ChainError> {
    let allowance = chain.view_if_known(halts(contract).block_allowance()).await?.flatten();
    Ok(allowance.filter(|it| *it != ON_DEMAND).unwrap_or(0) / 5 * 4)
}

/// Whether a contract answers as a duel does. No game has the number 0, so a duel refuses that.
pub async fn is_duel(chain: &impl Reader, contract: AccountId) -> Result<bool, ChainError> {
    Ok(unless_broken(chain.view(duel(contract).game(0)).await)?.is_some())
}

/// A game, and how its moves are made.
pub async fn read_with_way(
    chain: &impl Reader,
    kind: Kind,
    game_ref: GameRef,
) -> anyhow::Result<(GameView, Way)> {
    let live = match kind.duel() {
        Some(kind) => live::read(chain, kind, game_ref).await?,
        None => None,
    };
    Ok((GameView::read(chain, kind, game_ref).await?, Way::of(live.as_ref())))
}

/// The wish that each player of an ended game has for a rematch.
pub async fn rematch(chain: &impl Reader, kind: Kind, game_ref: GameRef) -> anyhow::Result<Wish> {
    let (view, way) = read_with_way(chain, kind, game_ref).await?;
    let (table, mut start) = (view.table(), None);
    // Only its creation tells a casual duel from one that was too short for points.
    if kind.duel().is_some() && !table.ranked && pot(table) == 0 {
        let events = Past::of(game_ref, table).events(chain).await?;
        let created = events_of::<Created>(&events, game_ref.contract).pop();
        let created = created.context("how this game began is no longer known")?.game;
        start = Some(created.fen).filter(|_| !created.table.ranked);
    }
    Wish::rematch(kind, &view, way, start)
}

impl GameView {
    /// Asks its contract.
    pub async fn read(
        chain: &impl Reader,
        kind: Kind,
        GameRef { contract, id }: GameRef,
    ) -> Result<Self, ChainError> {
        Ok(match kind {
            Kind::Chess | Kind::Checkers | Kind::Other => {
                Self::Duel(chain.ask(duel(contract).game(id)).await?)
            }
            Kind::Rhascau => Self::Rhascau(chain.ask(rhascau(contract).game(id)).await?),
            Kind::Solitaire => Self::Solitaire(chain.ask(solitaire(contract).game(id)).await?),
            Kind::Gangwars => Self::Gangwars(chain.ask(gangwars(contract).game(id)).await?),
        })
    }

    /// The calls that tell all of a game, for a host that can send them at once.
    pub fn reads(kind: Kind, game_ref @ GameRef { contract, id }: GameRef) -> Vec<RawCall> {
        match kind {
            Kind::Chess | Kind::Checkers => live::reads(game_ref).into(),
            Kind::Other => vec![Call::from(duel(contract).game(id)).raw],
            Kind::Rhascau => vec![Call::from(rhascau(contract).game(id)).raw],
            Kind::Solitaire => vec![Call::from(solitaire(contract).game(id)).raw],
            Kind::Gangwars => vec![Call::from(gangwars(contract).game(id)).raw],
        }
    }

    /// The task of a way out. Anyone may claim a timeout, but only its player may void a game of
    /// solitaire, as nobody else may take the choice of carrying on.
    pub fn exit(&self, kind: Kind, game_ref: GameRef, exit: Exit) -> Task {
        let (table, is_claim) = (self.table(), exit == Exit::ClaimTimeout);
        let is_public = is_claim && !matches!(self, Self::Solitaire(view) if view.awaits_dealer());
        Task {
            call: kind.exit(game_ref, exit),
            right: if is_public { Right::Anyone } else { Right::seat(table) },
            after: is_claim.then_some(table.deadline),
        }
    }
}

//! Which games each new block has touched, so that no game need be polled.

use crate::{
    chain::{
        node::{Block, Follower, News},
        Node,
    },
    contracts::directory,
};
use anyhow::{bail, Result};
use inkade_core::{
    address::bytes,
    call::{events_of, game_in, Emitted},
    due::GameRef,
    games::Kind,
};
use inkade_traits::AccountId;
use manager::events::GameListed;
use std::time::{Duration, Instant};

/// How often a [`Trigger`] fires although no block has given cause.
const AT_LEAST_EVERY: Duration = Duration::from_secs(60);

/// A fork or a new listing has outdated what is known, so it must be read anew.
#[derive(Debug, thiserror::Error)]
#[error("the chain has to be read anew")]
pub struct Outdated;

#[derive(Default)]
pub struct Scout {
    /// The games that the manager lists, retired ones too, newest first.
    pub contracts: Vec<(Kind, AccountId)>,
    manager: Option<AccountId>,
    follower: Follower,
}

impl Scout {
    /// One that tells of whatever happens after this call.
    pub fn new(node: &mut Node, manager: AccountId) -> Result<Self> {
        let follower = Follower::from_now(node)?;
        let listed = directory(node, manager)?.into_iter();
        let contracts = listed.filter_map(|game| Some((Kind::named(&game.kind)?, game.contract)));
        Ok(Self { contracts: contracts.collect(), manager: Some(manager), follower })
    }

    /// The games that have changed since the last call.
    pub fn touched(&mut self, node: &Node) -> Result<Vec<(Kind, GameRef)>> {
        let mut touched = Vec::new();
        for (kind, game_ref, _) in self.events(node)? {
            if !touched.contains(&(kind, game_ref)) {
                touched.push((kind, game_ref));
            }
        }
        Ok(touched)
    }

    /// The events of games since the last call, in order.
    pub fn events(&mut self, node: &Node) -> Result<Vec<(Kind, GameRef, Emitted)>> {
        let mut found = Vec::new();
        while let Some(news) = self.follower.poll(node)? {
            let News::Block(Block { events, .. }) = news else { bail!(Outdated) };
            if self
                .manager
                .is_some_and(|manager| !events_of::<GameListed>(&events, manager).is_empty())
            {
                bail!(Outdated);
            }
            found.extend(events.into_iter().filter_map(|event| {
                let &(kind, contract) = self
                    .contracts
                    .iter()
                    .find(|(_, contract)| bytes(*contract) == event.contract)?;
                Some((kind, GameRef { contract, id: game_in(&event)? }, event))
            }));
        }
        Ok(found)
    }
}

/// Tells when what rests on some accounts or contracts has to be read again.
#[derive(Default)]
pub struct Trigger {
    /// Where it is in the chain, and when it last fired.
    place: Option<(Follower, Instant)>,
}

impl Trigger {
    /// Whether it is the first time, a block has mentioned one of the accounts, or a minute has passed.
    pub fn fires(&mut self, node: &Node, accounts: &[AccountId]) -> Result<bool> {
        let Some((follower, fired_at)) = &mut self.place else {
            self.place = Some((Follower::from_now(node)?, Instant::now()));
            return Ok(true);
        };
        let mut fires = fired_at.elapsed() >= AT_LEAST_EVERY;
        while let Some(news) = follower.poll(node)? {
            fires |= match news {
                News::Block(block) => accounts.iter().any(|account| block.mentions(*account)),
                News::Retracted(_) => true,
            };
        }
        if fires {
            *fired_at = Instant::now();
        }
        Ok(fires)
    }
}

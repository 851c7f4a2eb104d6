//! Which games each new block has touched, so that no game need be polled.

use crate::{
    chain::{
        bytes, events_of,
        node::{Follower, News},
        Emitted, Node,
    },
    contracts::directory,
    games::Kind,
};
use anyhow::{bail, Result};
use inkade_core::{call::game_in, due::Spot};
use inkade_traits::AccountId;
use manager::events::GameListed;

/// A fork or a new listing has outdated what is known, so it must be read anew.
#[derive(Debug, thiserror::Error)]
#[error("the chain has to be read anew")]
pub struct Outdated;

#[derive(Default)]
pub struct Scout {
    /// The games that the manager lists, retired ones too, newest first.
    pub contracts: Vec<(Kind, AccountId)>,
    hub: Option<AccountId>,
    follower: Follower,
}

impl Scout {
    /// One that tells of whatever happens after this call.
    pub fn new(node: &mut Node, hub: AccountId) -> Result<Self> {
        let follower = Follower::from_now(node)?;
        let listed = directory(node, hub)?.into_iter();
        let contracts = listed.filter_map(|game| Some((Kind::named(&game.kind)?, game.contract)));
        Ok(Self { contracts: contracts.collect(), hub: Some(hub), follower })
    }

    /// The games that have changed since the last call.
    pub fn touched(&mut self, node: &Node) -> Result<Vec<(Kind, Spot)>> {
        let mut touched = Vec::new();
        for (kind, spot, _) in self.events(node)? {
            if !touched.contains(&(kind, spot)) {
                touched.push((kind, spot));
            }
        }
        Ok(touched)
    }

    /// The events of games since the last call, in order.
    pub fn events(&mut self, node: &Node) -> Result<Vec<(Kind, Spot, Emitted)>> {
        let mut found = Vec::new();
        while let Some(news) = self.follower.poll(node)? {
            let News::Block(_, events) = news else { bail!(Outdated) };
            if self.hub.is_some_and(|hub| !events_of::<GameListed>(&events, hub).is_empty()) {
                bail!(Outdated);
            }
            found.extend(events.into_iter().filter_map(|event| {
                let &(kind, contract) = self
                    .contracts
                    .iter()
                    .find(|(_, contract)| bytes(*contract) == event.contract)?;
                Some((kind, Spot { contract, id: game_in(&event)? }, event))
            }));
        }
        Ok(found)
    }
}

//! The contracts that a manager leads to.

use crate::{
    bridge::{forms, give, Answer},
    node::view,
    spot::Kind,
};
use inkade_core::{
    address::{parse_address, Address},
    contracts::manager,
};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

forms! {
    #[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
    pub enum Listing {
        Active,
        Retired,
        Revoked,
    }

    /// A game's contract.
    #[derive(Clone, Copy, Deserialize)]
    pub struct Venue {
        pub kind: Kind,
        pub contract: Address,
        pub listing: Listing,
    }

    #[derive(Deserialize)]
    pub struct Suite {
        pub manager: Address,
        pub registry: Address,
        /// The oldest first.
        pub venues: Vec<Venue>,
    }
}

const LISTINGS: [(Listing, inkade_traits::Listing); 3] = [
    (Listing::Active, inkade_traits::Listing::Active),
    (Listing::Retired, inkade_traits::Listing::Retired),
    (Listing::Revoked, inkade_traits::Listing::Revoked),
];

impl From<Listing> for inkade_traits::Listing {
    fn from(listing: Listing) -> Self {
        LISTINGS[listing as usize].1
    }
}

#[wasm_bindgen(js_name = readSuite)]
pub async fn read_suite(hub: String) -> Answer<Suite> {
    let hub = parse_address(&hub)?;
    let registry = view(manager(hub).config()).await?.registry;
    let mut venues = Vec::new();
    let mut cursor = None;
    loop {
        let page = view(manager(hub).games(cursor)).await?;
        venues.extend(page.games.iter().filter_map(|game| {
            let (listing, _) = LISTINGS.into_iter().find(|(_, theirs)| *theirs == game.listing)?;
            Some(Venue {
                kind: Kind::named(&game.kind)?,
                contract: Address(game.contract),
                listing,
            })
        }));
        cursor = page.next;
        if cursor.is_none() {
            venues.reverse();
            return give(Suite { manager: Address(hub), registry: Address(registry), venues });
        }
    }
}

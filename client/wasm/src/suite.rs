//! The contracts that a manager leads to.

use crate::{
    bridge::{forms, give, Answer, Trouble},
    chain::BEST,
};
use inkade_core::{
    address::{parse_address, Address},
    contracts::{self, halts},
    engine::Reader,
    games::Kind,
};
use inkade_table::Halts;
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
    pub struct GameContract {
        pub kind: Kind,
        pub contract: Address,
        pub listing: Listing,
    }

    /// A listed contract that is none of ours.
    #[derive(Deserialize)]
    pub struct Other {
        name: String,
        contract: Address,
        listing: Listing,
    }

    #[derive(Deserialize)]
    pub struct Suite {
        pub manager: Address,
        pub registry: Address,
        /// The oldest first.
        pub game_contracts: Vec<GameContract>,
        pub others: Vec<Other>,
        /// The contract at which tournaments are held.
        #[tsify(optional)]
        pub tournament: Option<Address>,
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
pub async fn read_suite(manager: String) -> Answer<Suite> {
    let manager = parse_address(&manager)?;
    let registry = BEST.view(contracts::manager(manager).config()).await?.registry;
    let (mut game_contracts, mut others) = (Vec::new(), Vec::new());
    let (mut cursor, mut events) = (None, Vec::new());
    loop {
        let page = BEST.view(contracts::manager(manager).games(cursor)).await?;
        for game in page.games {
            let Some((listing, _)) = LISTINGS.into_iter().find(|it| it.1 == game.listing) else {
                continue;
            };
            let contract = Address(game.contract);
            match Kind::listed_as(&game.kind) {
                Some(Kind::Other) => others.push(Other { name: game.kind, contract, listing }),
                Some(kind) => game_contracts.push(GameContract { kind, contract, listing }),
                None => events.push(game),
            }
        }
        cursor = page.next;
        if cursor.is_none() {
            game_contracts.reverse();
            others.reverse();
            return give(Suite {
                manager: Address(manager),
                registry: Address(registry),
                game_contracts,
                others,
                tournament: events
                    .iter()
                    .min_by_key(|it| it.listing != inkade_traits::Listing::Active)
                    .map(|it| Address(it.contract)),
            });
        }
    }
}

/// The milliseconds that a block accounts for in a contract's games, if they make up for halts.
#[wasm_bindgen(js_name = readBlockAllowance)]
pub async fn read_block_allowance(contract: String) -> Result<Option<u32>, Trouble> {
    let call = halts(parse_address(&contract)?).block_allowance();
    Ok(BEST.view_if_known(call).await?.flatten())
}

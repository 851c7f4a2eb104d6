//! What a block's events have touched.

use crate::{
    bridge::{forms, give, take, Answer},
    chain::Events,
};
use inkade_core::{
    address::Address,
    call::{events_of, game_in},
    once::game_of,
};
use inkade_psp34::Transfer;
use inkade_table::events::{Ended, Joined, Left, Paid};
use manager::events::{ChannelClosed, ChannelUpdated, GameListed};
use rank_registry::events::Awarded;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// What one event is about.
    pub struct Touch {
        contract: Address,
        /// The game, if the contract is a game's.
        id: Option<u32>,
        /// Whether a game was opened, begun or ended, or its seats changed.
        is_seating: bool,
        is_award: bool,
        /// Whether a manager has listed or retired a game.
        is_listing: bool,
        /// Whose money, points, tokens or list of games changed.
        wallets: Vec<Address>,
    }

    pub struct Touches(Vec<Touch>);
}

#[wasm_bindgen]
pub fn touches(events: Ts<Events>) -> Answer<Touches> {
    let mut touches = Vec::new();
    for event in take(events)?.emitted()?.chunks(1) {
        let (mut contract, mut id) = (event[0].contract.into(), game_in(&event[0]));
        let mut wallets = Vec::new();
        wallets.extend(events_of(event, contract).iter().map(|Joined { wallet, .. }| *wallet));
        wallets.extend(events_of(event, contract).iter().map(|Paid { wallet, .. }| *wallet));
        wallets
            .extend(events_of(event, contract).iter().map(|ChannelUpdated { wallet, .. }| *wallet));
        wallets
            .extend(events_of(event, contract).iter().map(|ChannelClosed { wallet, .. }| *wallet));
        for Transfer { from, to, .. } in events_of(event, contract) {
            wallets.extend(from.into_iter().chain(to));
        }
        let is_seating = game_of(event, contract).is_some()
            || !events_of::<Left>(event, contract).is_empty()
            || !events_of::<Ended>(event, contract).is_empty();
        // A report has no event in the game's own contract.
        let awarded = events_of::<Awarded>(event, contract).pop();
        let is_award = awarded.is_some();
        if let Some(awarded) = awarded {
            (contract, id) = (awarded.game, Some(awarded.id));
            wallets.push(awarded.wallet);
        }
        let wallets = wallets.into_iter().map(Address).collect();
        let is_listing = !events_of::<GameListed>(event, contract).is_empty();
        touches.push(Touch {
            contract: Address(contract),
            id,
            is_seating,
            is_award,
            is_listing,
            wallets,
        });
    }
    give(Touches(touches))
}

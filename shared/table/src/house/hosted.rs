use super::halts::HaltCount;
use crate::{Payout, Status, Table};
use ink::{
    prelude::vec::Vec,
    scale::{Codec, Decode, Encode},
};
use inkade_traits::{Balance, PlayerReport, Timestamp};

/// A game that a [`House`](super::House) can host: a [`Table`] and whatever is played on it.
pub trait Hosted: Codec {
    /// The game's table.
    fn table(&self) -> &Table;

    /// The game's table, to change.
    fn table_mut(&mut self) -> &mut Table;

    /// The game's table, without the rest.
    fn into_table(self) -> Table;

    /// Drops what an ended game no longer needs.
    fn clear_working_state(&mut self) {}

    /// Where the stakes go now that the game has ended. With the fee, it must
    /// add up to them exactly.
    fn payouts(&self) -> Vec<Payout> {
        self.table().payouts()
    }

    /// The fee on this ended game.
    fn fee(&self) -> Balance {
        self.table().prize_and_fee().1
    }

    /// The results of those who earn points in this ended game.
    fn results(&self) -> Vec<PlayerReport> {
        self.table().results()
    }

    /// Whether `open_games` looks at this game. Once false, it must stay false.
    fn is_listed(&self) -> bool {
        matches!(self.table().status, Status::Open)
    }

    /// Whether `open_games` shows this game now.
    fn is_on_offer(&self, now: Timestamp) -> bool {
        self.table().is_open(now)
    }
}

/// A game and its count of halts. They share a cell, as a second write would add 6% to each move.
#[derive(Encode, Decode)]
#[codec(crate = ink::scale)]
#[ink::scale_derive(TypeInfo)]
pub struct Counted<G> {
    pub game: G,
    pub halts: HaltCount,
}

/// A value as one storage cell, so that the rules need not know of ink!'s layouts.
#[derive(Encode)]
#[codec(crate = ink::scale)]
#[ink::scale_derive(TypeInfo)]
pub struct Cell<G>(pub G);

impl<G: Decode> Decode for Cell<G> {
    #[inline(never)] // As measured, the Wasm is smaller so.
    fn decode<I: ink::scale::Input>(input: &mut I) -> Result<Self, ink::scale::Error> {
        G::decode(input).map(Self)
    }
}

#[cfg(feature = "std")]
impl<G: ink::scale_info::TypeInfo + 'static> ink::storage::traits::StorageLayout for Cell<G> {
    fn layout(key: &ink::primitives::Key) -> ink::metadata::layout::Layout {
        ink::metadata::layout::LeafLayout::from_key::<G>(key.into()).into()
    }
}

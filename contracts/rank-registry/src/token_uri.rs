//! What wallets ask of a collection, although no standard has it.

use ink::prelude::string::String;

/// The name gives the selector that SubWallet and ArtZero call.
#[ink::trait_definition]
pub trait Psp34Traits {
    /// Where the JSON that describes a badge is, or nothing if there is no such badge.
    #[ink(message)]
    fn token_uri(&self, token_id: u64) -> String;
}

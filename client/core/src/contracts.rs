//! Call builders for the contracts. Each method of one is a message, ready to become a
//! [`Call`](crate::call::Call). The message's trait must be in scope.

use ink::{codegen::TraitCallBuilder, contract_ref, env::call::FromAccountId};
use inkade_table::{
    duel::{
        live::{LiveDuel, RefereedDuel},
        Duel,
    },
    Game, Halts,
};
use inkade_traits::{AccountId, Env, Ownable};
use manager::GameManagerRef;
use rank_registry::RankRegistryRef;

type Builder<Ref> = <Ref as TraitCallBuilder>::Builder;

/// The messages of chess and checkers.
pub fn duel(contract: AccountId) -> Builder<contract_ref!(Duel, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of live chess and checkers.
pub fn live_duel(contract: AccountId) -> Builder<contract_ref!(LiveDuel, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of refereed chess and checkers.
pub fn refereed_duel(contract: AccountId) -> Builder<contract_ref!(RefereedDuel, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of Rhascau.
pub fn rhascau(contract: AccountId) -> Builder<rhascau::RhascauRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of solitaire.
pub fn solitaire(contract: AccountId) -> Builder<solitaire::SolitaireRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of Gangwars.
pub fn gangwars(contract: AccountId) -> Builder<gangwars::GangwarsRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of tournaments.
pub fn tournament(contract: AccountId) -> Builder<::tournament::TournamentRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of the loot crates.
pub fn crates(contract: AccountId) -> Builder<lootcrate::LootCrateRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages that every game has.
pub fn game(contract: AccountId) -> Builder<contract_ref!(Game, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages by which a game makes up for halts of the chain.
pub fn halts(contract: AccountId) -> Builder<contract_ref!(Halts, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages that move any contract's ownership.
pub fn ownable(contract: AccountId) -> Builder<contract_ref!(Ownable, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The manager's messages.
pub fn manager(contract: AccountId) -> Builder<GameManagerRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The rank registry's messages.
pub fn registry(contract: AccountId) -> Builder<RankRegistryRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

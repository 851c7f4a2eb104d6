//! What a tournament asks the game, the manager and the registry. A contract that does not
//! answer gives `None`.
//!
//! The manager's and the registry's views are no traits, and no contract crate depends on another.
//! So those are called by their selectors, and their answers are read as tuples.

use ink::{
    env::call::{build_call, ExecutionInput, Selector},
    prelude::{string::String, vec::Vec},
    scale::{DecodeAll, Encode, Output},
    selector_bytes,
};
use inkade_table::{duel::DuelView, Config};
use inkade_traits::{AccountId, Balance, Env, GameId, Identity, Listing, ManagerError, Ownership};

/// A player's rating before their first game.
const FIRST_RATING: i32 = 1_200;

/// A contract, its kind, whether it is rated, and its listing.
pub type ListedGame = (AccountId, String, bool, Listing);

/// A kind, the games played, won and drawn, and the rating.
type Statistics = (String, [u32; 3], Option<i32>);

/// Bytes that are encoded already. With them all calls share one copy of ink!'s calling code.
struct Raw(Vec<u8>);

impl Encode for Raw {
    fn encode_to<O: Output + ?Sized>(&self, output: &mut O) {
        output.write(&self.0);
    }
}

impl ink::scale::Decode for Raw {
    fn decode<I: ink::scale::Input>(input: &mut I) -> Result<Self, ink::scale::Error> {
        let mut bytes = ink::prelude::vec![0; input.remaining_len()?.unwrap_or(0)];
        input.read(&mut bytes).map(|()| Self(bytes))
    }
}

#[inline(never)]
fn call(contract: &AccountId, selector: [u8; 4], arguments: Vec<u8>) -> Option<Vec<u8>> {
    let input = ExecutionInput::new(Selector::new(selector)).push_arg(Raw(arguments));
    // `call_v1`, because Aleph Zero lacks the newer host function.
    let call = build_call::<Env>().call_v1(*contract).exec_input(input).returns::<Raw>();
    Some(call.try_invoke().ok()?.ok()?.0)
}

fn ask<T: DecodeAll>(contract: &AccountId, selector: [u8; 4], arguments: impl Encode) -> Option<T> {
    T::decode_all(&mut &call(contract, selector, arguments.encode())?[..]).ok()
}

/// A duel's contract.
pub struct Duels<'a>(pub &'a AccountId);

impl Duels<'_> {
    pub fn config(&self) -> Option<Config> {
        ask(self.0, selector_bytes!("Game::config"), ())
    }

    pub fn game(&self, id: GameId) -> Option<DuelView> {
        ask::<Result<_, ()>>(self.0, selector_bytes!("Duel::game"), id)?.ok()
    }

    /// A table's referee. The outer `None` is for a contract that has no referees.
    pub fn referee(&self, id: GameId) -> Option<Option<AccountId>> {
        // A pledge is a move key, a referee and a salt.
        let pledge: Option<[AccountId; 3]> =
            ask(self.0, selector_bytes!("RefereedDuel::pledge"), (id, 0u8))?;
        Some(pledge.map(|[_, referee, _]| referee))
    }

    /// Whether a table is live, or offers that.
    pub fn is_live(&self, id: GameId) -> bool {
        call(self.0, selector_bytes!("LiveDuel::live"), id.encode()).is_some_and(|it| it != [0])
    }

    /// Ends a game whose time is up. A refusal changes nothing.
    pub fn claim_timeout(&self, id: GameId) {
        call(self.0, selector_bytes!("Duel::claim_timeout"), id.encode());
    }
}

/// The manager.
pub struct Manager(pub AccountId);

impl Manager {
    /// For which wallet an account acts.
    pub fn identity(&self, account: AccountId) -> Option<Result<Identity, ManagerError>> {
        ask(&self.0, selector_bytes!("Manager::wallet_of"), account)
    }

    /// The directory from a place downwards, and the place at which that goes on.
    fn page(&self, place: Option<u32>) -> Option<(Vec<ListedGame>, Option<u32>)> {
        ask(&self.0, selector_bytes!("games"), place)
    }

    /// What is at a place of the directory. Asking by place costs the same however long that grows.
    pub fn listed(&self, place: u32) -> Option<ListedGame> {
        self.page(Some(place))?.0.into_iter().next()
    }

    /// A contract's place in the directory.
    pub fn place_of(&self, contract: &AccountId) -> Option<u32> {
        let mut from = None;
        loop {
            let (games, next) = self.page(from)?;
            let mut places = (next.unwrap_or(0).saturating_add(1)..).zip(games.iter().rev());
            if let Some((place, _)) = places.find(|(_, game)| game.0 == *contract) {
                return Some(place);
            }
            from = Some(next?);
        }
    }

    /// A wallet's rating in the game at a place of the directory.
    pub fn rating(&self, wallet: &AccountId, place: u32) -> i32 {
        let read = || {
            let (_, kind, ..) = self.listed(place)?;
            let (_, registry, ..): (Ownership, AccountId, [Balance; 2], u64) =
                ask(&self.0, selector_bytes!("config"), ())?;
            let (.., games): (u64, u8, Option<(u64, u8)>, Vec<Statistics>) =
                ask(&registry, selector_bytes!("profile"), wallet)?;
            games.into_iter().find(|it| it.0 == kind)?.2
        };
        read().unwrap_or(FIRST_RATING)
    }
}

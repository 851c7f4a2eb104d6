//! The rank registry: points, statistics, ratings and badges across all games.
//!
//! It holds what must outlast any game or manager, and no money.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

mod day;
mod elo;
mod errors;
pub mod events;
mod leaderboard;
mod profile;
mod rank;
mod token_uri;

pub use self::{
    day::Breakdown,
    elo::START as FIRST_RATING,
    errors::RankError,
    leaderboard::{Standing, PLACES},
    profile::{Badge, Profile, Statistics, MAX_KINDS},
    rank::Rank,
    rank_registry::{RankRegistryRef, RegistryConfig},
    token_uri::Psp34Traits,
};

#[ink::contract]
mod rank_registry {
    use crate::{
        day::Day,
        elo,
        events::{Awarded, ManagerListed},
        leaderboard::Leaderboard,
        Badge, Profile, RankError, Standing,
    };
    use ink::{
        prelude::{string::String, vec::Vec},
        storage::{Lazy, Mapping},
    };
    use inkade_psp34::{
        AttributeSet, Id, Ledger, PSP34Enumerable, PSP34Error, PSP34Metadata, PSP34,
    };
    use inkade_traits::{
        caller, emit, utc_day, Entry, Listing, Ownable, OwnerError, Ownership, Registry,
        RegistryError,
    };

    const MAX_URI_BYTES: usize = 256;

    /// The registry's settings.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[ink::scale_derive(Encode, Decode, TypeInfo)]
    pub struct RegistryConfig {
        /// The owner, and any proposed one.
        pub ownership: Ownership,
        /// What the image URI of every badge begins with.
        pub base_uri: String,
    }

    /// Every wallet's standing.
    #[ink(storage)]
    pub struct RankRegistry {
        ownership: Ownership,
        managers: Mapping<AccountId, Listing>,
        profiles: Mapping<AccountId, Profile>,
        days: Mapping<(AccountId, u32), Day>,
        leaderboard: Lazy<Leaderboard>,
        badges: Ledger,
        base_uri: Lazy<String>,
    }

    impl RankRegistry {
        /// Deploys an empty registry. The caller becomes the owner.
        #[ink(constructor)]
        #[allow(clippy::new_without_default, reason = "it writes to storage")]
        pub fn new() -> Self {
            let mut leaderboard = Lazy::new();
            leaderboard.set(&Leaderboard::default());
            Self {
                ownership: Ownership::new(caller()),
                managers: Mapping::new(),
                profiles: Mapping::new(),
                days: Mapping::new(),
                leaderboard,
                badges: Ledger::default(),
                base_uri: Lazy::new(),
            }
        }

        /// A wallet's points, rank, badge, statistics and ratings.
        #[ink(message)]
        pub fn profile(&self, wallet: AccountId) -> Profile {
            self.profiles.get(wallet).unwrap_or_default()
        }

        /// The 50 wallets with the most points, from the top.
        #[ink(message)]
        pub fn leaderboard(&self) -> Vec<Standing> {
            self.leaderboard.get_or_default().standings()
        }

        /// Mints your badge, at your present rank. A wallet has one for good.
        ///
        /// Emits `Transfer` and `AttributeSet`. Errors: `AlreadyMinted`.
        #[ink(message)]
        pub fn mint_badge(&mut self) -> Result<Badge, RankError> {
            let profile = self.profile(caller());
            if profile.badge.is_some() {
                return Err(RankError::AlreadyMinted);
            }
            let (serial, minted) = self.badges.mint(caller());
            emit(minted);
            Ok(self.stamp_badge(serial, profile))
        }

        /// Raises your badge to your present rank.
        ///
        /// Emits `AttributeSet`. Errors: `NoBadge`, `NothingToUpgrade`.
        #[ink(message)]
        pub fn upgrade_badge(&mut self) -> Result<Badge, RankError> {
            let profile = self.profile(caller());
            let badge = profile.badge.ok_or(RankError::NoBadge)?;
            if badge.rank == profile.rank {
                return Err(RankError::NothingToUpgrade);
            }
            Ok(self.stamp_badge(badge.serial, profile))
        }

        /// Owner only: lists a manager, or changes its listing. Active and retired
        /// managers can record results.
        ///
        /// Emits `ManagerListed`. Errors: `Owner`, `NotAContract`.
        #[ink(message)]
        pub fn list_manager(
            &mut self,
            manager: AccountId,
            listing: Listing,
        ) -> Result<(), RankError> {
            self.ownership.check(&caller())?;
            if !self.env().is_contract(&manager) {
                return Err(RankError::NotAContract);
            }
            self.managers.insert(manager, &listing);
            emit(ManagerListed { manager, listing });
            Ok(())
        }

        /// A manager's listing, if it has one.
        #[ink(message)]
        pub fn listing_of(&self, manager: AccountId) -> Option<Listing> {
            self.managers.get(manager)
        }

        /// Owner only: sets what image URIs begin with. A badge's image is this,
        /// then its rank's name in lower case, then `.png`.
        ///
        /// Emits `AttributeSet`. Errors: `Owner`, `UriTooLong`.
        #[ink(message)]
        pub fn set_base_uri(&mut self, base_uri: String) -> Result<(), RankError> {
            self.ownership.check(&caller())?;
            if base_uri.len() > MAX_URI_BYTES {
                return Err(RankError::UriTooLong);
            }
            self.base_uri.set(&base_uri);
            emit(AttributeSet { id: self.collection_id(), key: "baseUri".into(), data: base_uri });
            Ok(())
        }

        /// The owner and the base URI.
        #[ink(message)]
        pub fn config(&self) -> RegistryConfig {
            RegistryConfig { ownership: self.ownership, base_uri: self.base_uri.get_or_default() }
        }

        /// Sets the caller's badge to the rank of the caller's profile.
        fn stamp_badge(&mut self, serial: u64, mut profile: Profile) -> Badge {
            let badge = Badge { serial, rank: profile.rank };
            profile.badge = Some(badge);
            self.profiles.insert(caller(), &profile);
            emit(AttributeSet {
                id: Id::U64(serial),
                key: "rank".into(),
                data: badge.rank.name().into(),
            });
            badge
        }

        /// Both players' ratings after a rated game.
        fn new_ratings(&self, entry: &Entry) -> Result<[i32; 2], RegistryError> {
            let [first, second] = entry.awards.as_slice() else {
                return Err(RegistryError::BadEntry);
            };
            let [a, b] =
                [first, second].map(|award| self.profile(award.wallet).rating(&entry.kind));
            let change = elo::change(a, b, first.outcome);
            Ok([a.saturating_add(change), b.saturating_sub(change)])
        }
    }

    impl Registry for RankRegistry {
        /// Listed managers only: adds a game's result to its players' profiles.
        ///
        /// Emits `Awarded` for each player. Errors: `ManagerNotListed`, `BadEntry`, `TooManyKinds`.
        #[ink(message)]
        fn record(&mut self, entry: Entry) -> Result<(), RegistryError> {
            if !self.managers.get(caller()).is_some_and(Listing::may_report) {
                return Err(RegistryError::ManagerNotListed);
            }
            if !entry.is_well_formed() {
                return Err(RegistryError::BadEntry);
            }
            let ratings = entry.rated.then(|| self.new_ratings(&entry)).transpose()?;
            let Entry { game, id, kind, ended_at, daily, awards, .. } = entry;
            let mut leaderboard = self.leaderboard.get_or_default();
            for (seat, award) in awards.iter().enumerate() {
                let wallet = award.wallet;
                let day_key = (wallet, utc_day(ended_at));
                let mut day = self.days.get(day_key).unwrap_or_default();
                let points = day.grant(award, &daily);
                self.days.insert(day_key, &day);

                let rating = ratings.map(|ratings| ratings[seat]);
                let mut profile = self.profile(wallet);
                profile.add(&kind, award.outcome, points.granted, rating)?;
                self.profiles.insert(wallet, &profile);

                let total = profile.points;
                leaderboard.raise(wallet, total);
                emit(Awarded { wallet, game, id, kind: kind.clone(), points, total, rating });
            }
            self.leaderboard.set(&leaderboard);
            Ok(())
        }
    }

    fn soulbound() -> Result<(), PSP34Error> {
        Err(PSP34Error::Custom("Soulbound".into()))
    }

    impl PSP34 for RankRegistry {
        /// The id of the collection of badges.
        #[ink(message)]
        fn collection_id(&self) -> Id {
            Id::of_collection(&self.env().account_id())
        }

        /// 1 if the wallet has minted its badge, and otherwise 0.
        #[ink(message)]
        fn balance_of(&self, owner: AccountId) -> u32 {
            self.badges.balance_of(owner)
        }

        /// A badge's wallet. Badges are `U64(1)`, `U64(2)` and so on.
        #[ink(message)]
        fn owner_of(&self, id: Id) -> Option<AccountId> {
            self.badges.owner_of(&id)
        }

        /// Always false: a badge is soulbound.
        #[ink(message)]
        fn allowance(&self, owner: AccountId, operator: AccountId, id: Option<Id>) -> bool {
            self.badges.allowance(owner, operator, id.as_ref())
        }

        /// Always fails with `Custom("Soulbound")`.
        #[ink(message)]
        #[allow(unused_variables, reason = "the names are the standard's, and tools show them")]
        fn approve(
            &mut self,
            operator: AccountId,
            id: Option<Id>,
            approved: bool,
        ) -> Result<(), PSP34Error> {
            soulbound()
        }

        /// Always fails with `Custom("Soulbound")`.
        #[ink(message)]
        #[allow(unused_variables, reason = "the names are the standard's, and tools show them")]
        fn transfer(&mut self, to: AccountId, id: Id, data: Vec<u8>) -> Result<(), PSP34Error> {
            soulbound()
        }

        /// How many badges have been minted.
        #[ink(message)]
        fn total_supply(&self) -> u128 {
            self.badges.total_supply()
        }
    }

    impl PSP34Metadata for RankRegistry {
        /// A badge has `rank` and `image`. The collection has `name`, `symbol` and `baseUri`.
        #[ink(message)]
        fn get_attribute(&self, id: Id, key: String) -> Option<String> {
            let base_uri = self.base_uri.get_or_default();
            if id == self.collection_id() {
                return match key.as_str() {
                    "name" => Some("Inkade rank".into()),
                    "symbol" => Some("RANK".into()),
                    "baseUri" => Some(base_uri),
                    _ => None,
                };
            }
            let name = self.profile(self.badges.owner_of(&id)?).badge?.rank.name();
            match key.as_str() {
                "rank" => Some(name.into()),
                "image" => Some([&base_uri, &name.to_ascii_lowercase(), ".png"].concat()),
                _ => None,
            }
        }
    }

    impl crate::Psp34Traits for RankRegistry {
        /// Where the JSON that describes a badge is, or nothing if there is no such badge.
        #[ink(message)]
        fn token_uri(&self, token_id: u64) -> String {
            let image = self.get_attribute(Id::U64(token_id), "image".into()).unwrap_or_default();
            image.strip_suffix("png").map(|stem| [stem, "json"].concat()).unwrap_or_default()
        }
    }

    impl PSP34Enumerable for RankRegistry {
        /// A wallet's badge, at index 0. Errors: `TokenNotExists`.
        #[ink(message)]
        fn owners_token_by_index(&self, owner: AccountId, index: u128) -> Result<Id, PSP34Error> {
            self.badges.token_by_index(Some(owner), index)
        }

        /// Badges in the order of minting, from index 0. Errors: `TokenNotExists`.
        #[ink(message)]
        fn token_by_index(&self, index: u128) -> Result<Id, PSP34Error> {
            self.badges.token_by_index(None, index)
        }
    }

    impl Ownable for RankRegistry {
        /// Owner only: names the next owner, or with `None` withdraws the proposal.
        #[ink(message)]
        fn propose_owner(&mut self, proposed: Option<AccountId>) -> Result<(), OwnerError> {
            self.ownership.propose(&caller(), proposed)
        }

        /// Makes you the owner, if you were proposed.
        #[ink(message)]
        fn accept_owner(&mut self) -> Result<(), OwnerError> {
            self.ownership.accept(&caller())
        }
    }
}

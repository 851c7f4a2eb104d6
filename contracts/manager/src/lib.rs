//! The manager: which games count, what earns points, and payment channels.
//!
//! It holds policy, and can be replaced without the loss of a rank.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

mod channel;
mod consent;
mod directory;
mod errors;
pub mod events;
mod points;

pub use self::{
    channel::Channel,
    consent::consent_message,
    directory::{DirectoryPage, ListedGame},
    errors::{AdminError, ChannelError},
    manager::{GameManagerRef, ManagerConfig},
};

#[ink::contract]
mod manager {
    use crate::{
        channel::Channels,
        consent::consent_message,
        directory::Directory,
        events::{ChannelClosed, ChannelUpdated, Configured, GameListed},
        points, AdminError, Channel, ChannelError, DirectoryPage, ListedGame,
    };
    use ink::{codegen::TraitCallBuilder, contract_ref, prelude::string::String};
    use inkade_traits::{
        caller, emit, now, Entry, Identity, Listing, Manager, ManagerError, Ownable, OwnerError,
        Ownership, Registry, Report,
    };

    /// The manager's settings.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[ink::scale_derive(Encode, Decode, TypeInfo)]
    #[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
    pub struct ManagerConfig {
        /// The owner, and any proposed one.
        pub ownership: Ownership,
        /// The rank registry. It never changes.
        pub registry: AccountId,
        /// The prize that earns 4,000 points. It never changes.
        pub unit: Balance,
        /// The least deposit or top-up of a channel.
        pub min_deposit: Balance,
        /// The most points that a wallet earns in a UTC day.
        pub daily_cap: u64,
    }

    /// The directory of games, and every payment channel.
    #[ink(storage)]
    pub struct GameManager {
        config: ManagerConfig,
        directory: Directory,
        channels: Channels,
    }

    impl GameManager {
        /// Deploys a manager over a registry, for good. The caller becomes the
        /// owner. A prize of `unit` earns 4,000 points, and `min_deposit` is the
        /// least that opens a channel. List the manager in the registry before use.
        ///
        /// Errors: `NotAContract`, `BadUnit`.
        #[ink(constructor)]
        pub fn new(
            registry: AccountId,
            unit: Balance,
            min_deposit: Balance,
        ) -> Result<Self, AdminError> {
            if !Self::env().is_contract(&registry) {
                return Err(AdminError::NotAContract);
            }
            if !(1..=points::MAX_UNIT).contains(&unit) {
                return Err(AdminError::BadUnit);
            }
            let ownership = Ownership::new(caller());
            let daily_cap = points::DEFAULT_DAILY_CAP;
            Ok(Self {
                config: ManagerConfig { ownership, registry, unit, min_deposit, daily_cap },
                directory: Directory::default(),
                channels: Channels::default(),
            })
        }

        /// Lets `burner` play for you until `expires_at`, in milliseconds since
        /// 1970. The value sent is the deposit: `float` of it goes to the burner
        /// now, and the burner may draw `daily_allowance` a day. `signature` is the
        /// burner's ECDSA signature over this manager, your wallet and the expiry.
        ///
        /// Emits `ChannelUpdated`. Errors: `AlreadyOpen`, `WalletIsBurner`,
        /// `BurnerIsWallet`, `BurnerTaken`, `BadSignature`, `ExpiryInPast`,
        /// `DepositTooLow`, `InsufficientFunds`, `TransferFailed`.
        #[ink(message, payable)]
        pub fn open_channel(
            &mut self,
            burner: AccountId,
            expires_at: Timestamp,
            daily_allowance: Balance,
            float: Balance,
            signature: [u8; 65],
        ) -> Result<(), ChannelError> {
            let wallet = caller();
            let mut channel = self.channels.pair(wallet, burner)?;
            let message = consent_message(&self.env().account_id(), &wallet, expires_at);
            if inkade_traits::signer_of(&message, &signature) != Some(burner) {
                return Err(ChannelError::BadSignature);
            }
            channel.set_limits(expires_at, daily_allowance, now())?;
            channel.balance = self.deposit()?;
            self.update(wallet, channel, float)
        }

        /// Adds the value sent to your channel.
        ///
        /// Emits `ChannelUpdated`. Errors: `NoChannel`, `DepositTooLow`.
        #[ink(message, payable)]
        pub fn top_up(&mut self) -> Result<(), ChannelError> {
            let mut channel = self.channels.of_wallet(caller())?;
            // All channels are in one account, so the sum is a balance too.
            channel.balance = channel.balance.saturating_add(self.deposit()?);
            self.update(caller(), channel, 0)
        }

        /// Sends your burner money from your channel, outside its allowance.
        /// A burner too empty to pay for a `draw` needs this.
        ///
        /// Emits `ChannelUpdated`. Errors: `NoChannel`, `InsufficientFunds`, `TransferFailed`.
        #[ink(message)]
        pub fn refill(&mut self, amount: Balance) -> Result<(), ChannelError> {
            self.update(caller(), self.channels.of_wallet(caller())?, amount)
        }

        /// Changes your channel's expiry and daily allowance. Seats that the burner
        /// already holds keep their expiry until you call `set_seat_key`.
        ///
        /// Emits `ChannelUpdated`. Errors: `NoChannel`, `ExpiryInPast`.
        #[ink(message)]
        pub fn set_channel_limits(
            &mut self,
            expires_at: Timestamp,
            daily_allowance: Balance,
        ) -> Result<(), ChannelError> {
            let mut channel = self.channels.of_wallet(caller())?;
            channel.set_limits(expires_at, daily_allowance, now())?;
            self.update(caller(), channel, 0)
        }

        /// Burners only: takes money from the channel, within the day's allowance.
        ///
        /// Emits `ChannelUpdated`. Errors: `NotABurner`, `Expired`, `OverAllowance`,
        /// `InsufficientFunds`.
        #[ink(message)]
        pub fn draw(&mut self, amount: Balance) -> Result<(), ChannelError> {
            let (wallet, mut channel) =
                self.channels.of_burner(caller()).ok_or(ChannelError::NotABurner)?;
            channel.use_allowance(amount, now())?;
            self.update(wallet, channel, amount)
        }

        /// Closes your channel and pays you all that it holds. The burner takes no
        /// new seat; remove it from those it has with each game's `set_seat_key`.
        ///
        /// Emits `ChannelClosed`. Errors: `NoChannel`, `TransferFailed`.
        #[ink(message)]
        pub fn close_channel(&mut self) -> Result<(), ChannelError> {
            let wallet = caller();
            let refund = self.channels.close(wallet)?;
            self.send(wallet, refund)?;
            emit(ChannelClosed { wallet, refund });
            Ok(())
        }

        /// A wallet's channel, if it has one.
        #[ink(message)]
        pub fn channel(&self, wallet: AccountId) -> Option<Channel> {
            self.channels.of_wallet(wallet).ok()
        }

        /// Owner only: adds a game to the directory, as active. Statistics are kept
        /// by `kind`, such as `chess`. A `rated` game is a duel with Elo ratings.
        ///
        /// Emits `GameListed`. Errors: `Owner`, `NotAContract`, `BadKind`, `AlreadyListed`.
        #[ink(message)]
        pub fn list_game(
            &mut self,
            contract: AccountId,
            kind: String,
            rated: bool,
        ) -> Result<(), AdminError> {
            self.config.ownership.check(&caller())?;
            if !self.env().is_contract(&contract) {
                return Err(AdminError::NotAContract);
            }
            let game = ListedGame { contract, kind, rated, listing: Listing::Active };
            self.directory.add(&game)?;
            emit(GameListed { game });
            Ok(())
        }

        /// Owner only: retires, revokes or restores a game. No listing can keep a
        /// game from paying out.
        ///
        /// Emits `GameListed`. Errors: `Owner`, `NotListed`.
        #[ink(message)]
        pub fn set_listing(
            &mut self,
            contract: AccountId,
            listing: Listing,
        ) -> Result<(), AdminError> {
            self.config.ownership.check(&caller())?;
            emit(GameListed { game: self.directory.set_listing(contract, listing)? });
            Ok(())
        }

        /// The directory of games, newest first. Pass `None`, then each page's `next`.
        #[ink(message)]
        pub fn games(&self, cursor: Option<u32>) -> DirectoryPage {
            self.directory.page(cursor)
        }

        /// Owner only: sets the daily cap on points, and the least deposit of a channel.
        ///
        /// Emits `Configured`. Errors: `Owner`.
        #[ink(message)]
        pub fn configure(
            &mut self,
            daily_cap: u64,
            min_deposit: Balance,
        ) -> Result<(), AdminError> {
            self.config.ownership.check(&caller())?;
            (self.config.daily_cap, self.config.min_deposit) = (daily_cap, min_deposit);
            emit(Configured { daily_cap, min_deposit });
            Ok(())
        }

        /// The owner, the registry, the unit of prize and the settings.
        #[ink(message)]
        pub fn config(&self) -> ManagerConfig {
            self.config
        }

        /// The value of the call, if it is enough for a deposit.
        fn deposit(&self) -> Result<Balance, ChannelError> {
            let value = self.env().transferred_value();
            (value >= self.config.min_deposit).then_some(value).ok_or(ChannelError::DepositTooLow)
        }

        /// Sends the burner `sent` from the channel, and stores what is left.
        fn update(
            &mut self,
            wallet: AccountId,
            mut channel: Channel,
            sent: Balance,
        ) -> Result<(), ChannelError> {
            channel.balance =
                channel.balance.checked_sub(sent).ok_or(ChannelError::InsufficientFunds)?;
            self.channels.store(wallet, &channel);
            self.send(channel.burner, sent)?;
            emit(ChannelUpdated { wallet, channel, sent });
            Ok(())
        }

        fn send(&self, to: AccountId, amount: Balance) -> Result<(), ChannelError> {
            if amount > 0 {
                self.env().transfer(to, amount).map_err(|_| ChannelError::TransferFailed)?;
            }
            Ok(())
        }

        /// The caller's entry in the directory, unless it is revoked.
        fn calling_game(&self) -> Result<ListedGame, ManagerError> {
            let game = self.directory.get(caller());
            game.filter(|game| game.listing.may_report()).ok_or(ManagerError::GameNotListed)
        }
    }

    impl Manager for GameManager {
        /// Active games only: the wallet for which an account takes a seat.
        ///
        /// Errors: `GameNotListed`, `GameRetired`, `BurnerExpired`, `BurnerClosed`.
        #[ink(message)]
        fn wallet_of(&self, account: AccountId) -> Result<Identity, ManagerError> {
            if self.calling_game()?.listing == Listing::Retired {
                return Err(ManagerError::GameRetired);
            }
            self.channels.identity(account, now())
        }

        /// Active and retired games only: prices a result and records it in the registry.
        ///
        /// Errors: `GameNotListed`, `Registry`, `RegistryUnreachable`.
        #[ink(message)]
        fn report(&mut self, report: Report) -> Result<(), ManagerError> {
            let ListedGame { contract, kind, rated, .. } = self.calling_game()?;
            let entry = Entry {
                game: contract,
                id: report.id,
                kind,
                rated,
                ended_at: report.ended_at,
                daily: points::daily_policy(self.config.daily_cap),
                awards: report.players.iter().map(|p| points::award(p, self.config.unit)).collect(),
            };
            let mut registry: contract_ref!(Registry) = self.config.registry.into();
            // `call_v1`, because Aleph Zero lacks the newer host function.
            match registry.call_mut().record(entry).call_v1().try_invoke() {
                Ok(Ok(answer)) => answer.map_err(ManagerError::Registry),
                _ => Err(ManagerError::RegistryUnreachable),
            }
        }
    }

    impl Ownable for GameManager {
        /// Owner only: names the next owner, or with `None` withdraws the proposal.
        #[ink(message)]
        fn propose_owner(&mut self, proposed: Option<AccountId>) -> Result<(), OwnerError> {
            self.config.ownership.propose(&caller(), proposed)
        }

        /// Makes you the owner, if you were proposed.
        #[ink(message)]
        fn accept_owner(&mut self) -> Result<(), OwnerError> {
            self.config.ownership.accept(&caller())
        }
    }
}

//! Payment channels, as plain logic that takes the caller and the time as arguments.
//!
//! **Invariant:** the manager's spendable balance is never less than the sum of
//! its channels' balances.

use crate::ChannelError;
use ink::storage::Mapping;
use inkade_traits::{utc_day, AccountId, Balance, Identity, ManagerError, SessionKey, Timestamp};

/// A wallet's funds for a burner, and the limits on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Channel {
    /// The key that acts for the wallet.
    pub burner: AccountId,
    /// What the manager holds for the wallet.
    pub balance: Balance,
    /// The first moment at which the burner can no longer draw or take a seat.
    pub expires_at: Timestamp,
    /// The most that the burner draws in a UTC day.
    pub daily_allowance: Balance,
    /// The UTC day of the latest draw, counted from the Unix epoch.
    pub day: u32,
    /// What the burner drew on that day.
    pub drawn: Balance,
}

impl Channel {
    /// What is left of today's allowance.
    pub fn allowance_left(&self, now: Timestamp) -> Balance {
        self.daily_allowance.saturating_sub(self.drawn_today(now))
    }

    pub(crate) fn set_limits(
        &mut self,
        expires_at: Timestamp,
        daily_allowance: Balance,
        now: Timestamp,
    ) -> Result<(), ChannelError> {
        if expires_at <= now {
            return Err(ChannelError::ExpiryInPast);
        }
        (self.expires_at, self.daily_allowance) = (expires_at, daily_allowance);
        Ok(())
    }

    /// Counts a draw against today's allowance.
    pub(crate) fn use_allowance(
        &mut self,
        amount: Balance,
        now: Timestamp,
    ) -> Result<(), ChannelError> {
        if now >= self.expires_at {
            return Err(ChannelError::Expired);
        }
        if amount > self.allowance_left(now) {
            return Err(ChannelError::OverAllowance);
        }
        self.drawn = self.drawn_today(now).saturating_add(amount);
        self.day = utc_day(now);
        Ok(())
    }

    fn drawn_today(&self, now: Timestamp) -> Balance {
        if self.day == utc_day(now) {
            self.drawn
        } else {
            0
        }
    }
}

#[ink::storage_item]
#[derive(Debug, Default)]
pub struct Channels {
    by_wallet: Mapping<AccountId, Channel>,
    /// Each burner's latest wallet. It outlasts the channel, so that a call which
    /// lands just after closing cannot win a prize for the throwaway key itself.
    wallets: Mapping<AccountId, AccountId>,
}

impl Channels {
    pub fn of_wallet(&self, wallet: AccountId) -> Result<Channel, ChannelError> {
        self.by_wallet.get(wallet).ok_or(ChannelError::NoChannel)
    }

    /// The wallet and the open channel of a burner.
    pub fn of_burner(&self, burner: AccountId) -> Option<(AccountId, Channel)> {
        let wallet = self.wallets.get(burner)?;
        self.by_wallet.get(wallet).filter(|channel| channel.burner == burner).map(|c| (wallet, c))
    }

    pub fn identity(&self, account: AccountId, now: Timestamp) -> Result<Identity, ManagerError> {
        if !self.wallets.contains(account) {
            return Ok(Identity { wallet: account, key: None });
        }
        let (wallet, Channel { expires_at, .. }) =
            self.of_burner(account).ok_or(ManagerError::BurnerClosed)?;
        if now >= expires_at {
            return Err(ManagerError::BurnerExpired);
        }
        Ok(Identity { wallet, key: Some(SessionKey { account, expires_at }) })
    }

    /// Joins a burner to a wallet, and gives their channel with no funds or limits yet.
    pub fn pair(&mut self, wallet: AccountId, burner: AccountId) -> Result<Channel, ChannelError> {
        if self.by_wallet.contains(wallet) {
            return Err(ChannelError::AlreadyOpen);
        }
        if self.wallets.contains(wallet) {
            return Err(ChannelError::WalletIsBurner);
        }
        if burner == wallet || self.by_wallet.contains(burner) {
            return Err(ChannelError::BurnerIsWallet);
        }
        if self.of_burner(burner).is_some() {
            return Err(ChannelError::BurnerTaken);
        }
        self.wallets.insert(burner, &wallet);
        Ok(Channel { burner, balance: 0, expires_at: 0, daily_allowance: 0, day: 0, drawn: 0 })
    }

    pub fn store(&mut self, wallet: AccountId, channel: &Channel) {
        self.by_wallet.insert(wallet, channel);
    }

    /// Removes a channel, and tells what it held.
    pub fn close(&mut self, wallet: AccountId) -> Result<Balance, ChannelError> {
        let channel = self.of_wallet(wallet)?;
        self.by_wallet.remove(wallet);
        Ok(channel.balance)
    }
}

//! Who sits at a game, for how much, and how far it has come.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use crate::{settings::millis, Settings, TableError};
use ink::prelude::vec::Vec;
use inkade_rules::{require, Ending};
use inkade_traits::{AccountId, Balance, BlockNumber, Env, Identity, SessionKey, Timestamp};

/// A player's place in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Seat {
    /// The wallet, and the session key that may act for it.
    pub player: Identity,
    /// What the player put in.
    pub stake: Balance,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct End {
    /// The winner's seat, or in a battle its team.
    pub winner: Option<u8>,
    /// Why it ended.
    pub reason: Ending,
    /// When it ended.
    pub at: Timestamp,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Status {
    /// It waits for players.
    Open,
    /// It is being played.
    Playing,
    /// It is over, and its stakes have been paid out.
    Ended(End),
}

/// The part that all games have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Table {
    /// How far the game has come.
    pub status: Status,
    /// The players, in the order in which they sat down.
    pub seats: Vec<Seat>,
    /// The wallets that may join. Empty when anyone may.
    pub invited: Vec<AccountId>,
    /// The least that a player must put in.
    pub min_stake: Balance,
    /// The fee on the losers' stakes, in hundredths of a percent.
    pub fee_bps: u16,
    /// When the lobby expires, or the player to move runs out of time.
    pub deadline: Timestamp,
    /// Whether the result earns points.
    pub ranked: bool,
    /// Whether the manager has accepted the result.
    pub reported: bool,
    /// The block of the latest event that has a `previous_block`, or else of `Created`.
    pub last_block: BlockNumber,
}

impl Table {
    /// A lobby with no seats, under today's settings.
    pub fn new(settings: &Settings, now: Timestamp, block: BlockNumber) -> Self {
        Self {
            status: Status::Open,
            seats: Vec::new(),
            invited: Vec::new(),
            min_stake: 0,
            fee_bps: settings.fee_bps,
            deadline: now.saturating_add(millis(settings.lobby_seconds)),
            ranked: true,
            reported: false,
            last_block: block,
        }
    }

    /// Whether a seat can be taken.
    pub fn is_open(&self, now: Timestamp) -> bool {
        matches!(self.status, Status::Open) && now < self.deadline
    }

    /// How the game ended, if it has.
    pub fn end(&self) -> Option<&End> {
        match &self.status {
            Status::Ended(end) => Some(end),
            _ => None,
        }
    }

    /// The seat for which `account` acts, as its wallet or as its unexpired key.
    pub fn seat_of(&self, account: &AccountId, now: Timestamp) -> Result<u8, TableError> {
        for (number, Seat { player, .. }) in (0..).zip(&self.seats) {
            match &player.key {
                _ if player.wallet == *account => return Ok(number),
                Some(key) if key.account == *account => {
                    return require(now < key.expires_at, TableError::KeyExpired).map(|()| number)
                }
                _ => {}
            }
        }
        Err(TableError::NotSeated)
    }

    /// The wallet in a seat.
    ///
    /// # Panics
    /// If the seat is not taken.
    pub fn wallet(&self, seat: u8) -> &AccountId {
        &self.seats[usize::from(seat)].player.wallet
    }

    /// Notes that this block has an event of the game's, and tells the block of the one before.
    pub fn mark_block(&mut self) -> BlockNumber {
        core::mem::replace(&mut self.last_block, ink::env::block_number::<Env>())
    }

    /// Seats a player. The first one is the creator, who needs no invitation.
    pub(crate) fn sit(&mut self, seat: Seat, now: Timestamp) -> Result<(), TableError> {
        self.require_lobby()?;
        require(now < self.deadline, TableError::LobbyExpired)?;
        let Identity { wallet, key } = &seat.player;
        require(self.seats.iter().all(|s| s.player.wallet != *wallet), TableError::AlreadySeated)?;
        let welcome =
            self.seats.is_empty() || self.invited.is_empty() || self.invited.contains(wallet);
        require(welcome, TableError::NotInvited)?;
        require(seat.stake >= self.min_stake, TableError::StakeTooLow)?;
        // Anyone can name any account as their key. That must not keep its real holder out.
        let account = key.as_ref().map_or(wallet, |key| &key.account);
        for Seat { player, .. } in &mut self.seats {
            player.key.take_if(|key| key.account == *wallet || key.account == *account);
        }
        self.require_unused(account)?;
        self.seats.push(seat);
        Ok(())
    }

    /// Replaces or removes the key of the seat whose wallet is `caller`, and tells which seat.
    pub(crate) fn set_key(
        &mut self,
        caller: &AccountId,
        key: Option<SessionKey>,
        now: Timestamp,
    ) -> Result<u8, TableError> {
        require(self.end().is_none(), TableError::GameOver)?;
        let number = self.seat_of(caller, now)?;
        let player = &mut self.seats[usize::from(number)].player;
        require(player.wallet == *caller, TableError::WalletOnly)?;
        // The old key goes first, so that the same account can get a new expiry.
        player.key = None;
        if let Some(key) = &key {
            require(now < key.expires_at, TableError::KeyExpired)?;
            self.require_unused(&key.account)?;
        }
        self.seats[usize::from(number)].player.key = key;
        Ok(number)
    }

    /// Ends the game.
    pub fn finish(&mut self, winner: Option<u8>, reason: Ending, at: Timestamp) {
        self.status = Status::Ended(End { winner, reason, at });
    }

    /// Refuses a game that has begun or ended.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn require_lobby(&self) -> Result<(), TableError> {
        match self.status {
            Status::Open => Ok(()),
            Status::Playing => Err(TableError::AlreadyStarted),
            Status::Ended(_) => Err(TableError::GameOver),
        }
    }

    /// Refuses a game that has ended, or whose deadline is yet to come.
    pub fn require_overdue(&self, now: Timestamp) -> Result<(), TableError> {
        require(self.end().is_none(), TableError::GameOver)?;
        require(now >= self.deadline, TableError::TooEarly)
    }

    /// Refuses a game that has not begun, or has ended.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn require_playing(&self) -> Result<(), TableError> {
        match self.status {
            Status::Open => Err(TableError::NotStarted),
            Status::Playing => Ok(()),
            Status::Ended(_) => Err(TableError::GameOver),
        }
    }

    /// An account acts for one seat at most. Otherwise a player could name the
    /// opponent's key as their own, and turn its moves away from the right seat.
    fn require_unused(&self, account: &AccountId) -> Result<(), TableError> {
        require(self.seat_of(account, 0).is_err(), TableError::KeyInUse)
    }
}

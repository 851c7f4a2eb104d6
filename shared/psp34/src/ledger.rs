//! Who owns what. The caller is an argument, and events are returned for the contract to emit.

use crate::{Approval, Id, PSP34Error, Transfer};
use ink::{primitives::AccountId, storage::Mapping};

/// The number of a token, from 1. Its [`Id`] is `U64` of this.
pub type Serial = u64;

/// A list of tokens: an owner's, or with `None` all.
type List = Option<AccountId>;

#[derive(Clone, Copy, Debug)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Token {
    /// Its owner, or once it is burnt its last.
    owner: AccountId,
    burnt: bool,
    /// How often it has moved. An approval names this count, so it ends with the
    /// next transfer, and does not revive if the token comes back.
    moves: u64,
}

/// The tokens of one collection. Every operation has a fixed cost.
#[ink::storage_item]
#[derive(Debug, Default)]
pub struct Ledger {
    minted: Serial,
    tokens: Mapping<Serial, Token>,
    lengths: Mapping<List, u32>,
    entries: Mapping<(List, u32), Serial>,
    positions: Mapping<(List, Serial), u32>,
    /// Owner, operator, and a token with its `moves` or `None` for all.
    #[allow(clippy::type_complexity, reason = "a storage key is a plain tuple")]
    approvals: Mapping<(AccountId, AccountId, Option<(Serial, u64)>), ()>,
}

impl Ledger {
    /// See [`PSP34::total_supply`](crate::PSP34::total_supply).
    pub fn total_supply(&self) -> u128 {
        self.length(None).into()
    }

    /// See [`PSP34::balance_of`](crate::PSP34::balance_of).
    pub fn balance_of(&self, owner: AccountId) -> u32 {
        self.length(Some(owner))
    }

    /// See [`PSP34::owner_of`](crate::PSP34::owner_of).
    pub fn owner_of(&self, id: &Id) -> Option<AccountId> {
        self.find(id).ok().map(|(_, token)| token.owner)
    }

    /// A token by its position among an owner's, or with `None` among all.
    pub fn token_by_index(&self, owner: Option<AccountId>, index: u128) -> Result<Id, PSP34Error> {
        let serial = u32::try_from(index).ok().and_then(|index| self.entries.get((owner, index)));
        serial.map(Id::U64).ok_or(PSP34Error::TokenNotExists)
    }

    /// See [`PSP34::allowance`](crate::PSP34::allowance).
    pub fn allowance(&self, owner: AccountId, operator: AccountId, id: Option<&Id>) -> bool {
        let one = id.and_then(|id| self.find(id).ok()).map(|(serial, token)| (serial, token.moves));
        self.approvals.contains((owner, operator, None::<(Serial, u64)>))
            || self.approvals.contains((owner, operator, one))
    }

    /// Makes a new token, and tells its number.
    pub fn mint(&mut self, to: AccountId) -> (Serial, Transfer) {
        self.minted = self.minted.saturating_add(1);
        (self.minted, self.issue(self.minted, to, 0))
    }

    /// Gives a burnt token back to its last owner, without its approvals.
    pub fn restore(&mut self, serial: Serial) -> Result<Transfer, PSP34Error> {
        match self.tokens.get(serial).ok_or(PSP34Error::TokenNotExists)? {
            Token { burnt: false, .. } => Err(PSP34Error::TokenExists),
            Token { owner, moves, .. } => Ok(self.issue(serial, owner, moves.wrapping_add(1))),
        }
    }

    /// Destroys a token that `from` owns.
    pub fn burn(&mut self, from: AccountId, id: Id) -> Result<Transfer, PSP34Error> {
        let (serial, token) = self.find(&id)?;
        if token.owner != from {
            return Err(PSP34Error::NotApproved);
        }
        self.tokens.insert(serial, &Token { burnt: true, ..token });
        self.remove(None, serial);
        self.remove(Some(from), serial);
        Ok(Transfer { from: Some(from), to: None, id })
    }

    /// See [`PSP34::transfer`](crate::PSP34::transfer).
    pub fn transfer(
        &mut self,
        caller: AccountId,
        to: AccountId,
        id: Id,
    ) -> Result<Transfer, PSP34Error> {
        let (serial, Token { owner, moves, .. }) = self.find(&id)?;
        if caller != owner && !self.allowance(owner, caller, Some(&id)) {
            return Err(PSP34Error::NotApproved);
        }
        self.approvals.remove((owner, caller, Some((serial, moves))));
        self.tokens
            .insert(serial, &Token { owner: to, burnt: false, moves: moves.wrapping_add(1) });
        self.remove(Some(owner), serial);
        self.append(Some(to), serial);
        Ok(Transfer { from: Some(owner), to: Some(to), id })
    }

    /// See [`PSP34::approve`](crate::PSP34::approve). An operator of all of an
    /// owner's tokens may approve others for single ones.
    pub fn approve(
        &mut self,
        caller: AccountId,
        operator: AccountId,
        id: Option<Id>,
        approved: bool,
    ) -> Result<Approval, PSP34Error> {
        let found = id.as_ref().map(|id| self.find(id)).transpose()?;
        let owner = found.map_or(caller, |(_, token)| token.owner);
        if approved && operator == owner {
            return Err(PSP34Error::SelfApprove);
        }
        if caller != owner && !self.allowance(owner, caller, None) {
            return Err(PSP34Error::NotApproved);
        }
        let key = (owner, operator, found.map(|(serial, token)| (serial, token.moves)));
        if approved {
            self.approvals.insert(key, &());
        } else {
            self.approvals.remove(key);
        }
        Ok(Approval { owner, operator, id, approved })
    }

    fn find(&self, id: &Id) -> Result<(Serial, Token), PSP34Error> {
        let Id::U64(serial) = *id else {
            return Err(PSP34Error::TokenNotExists);
        };
        let token = self.tokens.get(serial).filter(|token| !token.burnt);
        Ok((serial, token.ok_or(PSP34Error::TokenNotExists)?))
    }

    fn issue(&mut self, serial: Serial, owner: AccountId, moves: u64) -> Transfer {
        self.tokens.insert(serial, &Token { owner, burnt: false, moves });
        self.append(None, serial);
        self.append(Some(owner), serial);
        Transfer { from: None, to: Some(owner), id: Id::U64(serial) }
    }

    fn length(&self, list: List) -> u32 {
        self.lengths.get(list).unwrap_or(0)
    }

    fn append(&mut self, list: List, serial: Serial) {
        let position = self.length(list);
        self.put(list, position, serial);
        self.lengths.insert(list, &position.saturating_add(1));
    }

    /// Takes a token out of a list, and fills the gap with the list's last.
    fn remove(&mut self, list: List, serial: Serial) {
        let last = self.length(list).saturating_sub(1);
        if let (Some(gap), Some(filler)) =
            (self.positions.get((list, serial)), self.entries.get((list, last)))
        {
            self.put(list, gap, filler);
        }
        self.entries.remove((list, last));
        self.positions.remove((list, serial));
        if last == 0 {
            self.lengths.remove(list);
        } else {
            self.lengths.insert(list, &last);
        }
    }

    fn put(&mut self, list: List, position: u32, serial: Serial) {
        self.entries.insert((list, position), &serial);
        self.positions.insert((list, serial), &position);
    }
}

//! Ownership that moves in two steps, so that a mistyped address loses nothing.

use crate::{emit, AccountId};

/// A contract with an owner.
#[ink::trait_definition]
pub trait Ownable {
    /// Names the next owner, or with `None` withdraws the proposal.
    #[ink(message)]
    fn propose_owner(&mut self, proposed: Option<AccountId>) -> Result<(), OwnerError>;

    /// Makes the proposed owner, who must be the caller, the owner.
    #[ink(message)]
    fn accept_owner(&mut self) -> Result<(), OwnerError>;
}

/// Why an owner's action is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum OwnerError {
    /// The caller is not the owner.
    NotOwner,
    /// The caller is not the proposed owner.
    NotProposed,
}

/// The owner has named a successor, or withdrawn the proposal.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct OwnerProposed {
    /// Who may now accept.
    pub proposed: Option<AccountId>,
}

/// The proposed owner has accepted.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct OwnerChanged {
    /// The new owner.
    pub owner: AccountId,
}

/// Who owns a contract, and who may take it over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Ownership {
    /// The owner.
    pub owner: AccountId,
    /// The account that may accept ownership.
    pub proposed: Option<AccountId>,
}

impl Ownership {
    /// Ownership with no proposal.
    pub fn new(owner: AccountId) -> Self {
        Self { owner, proposed: None }
    }

    /// Refuses anyone but the owner.
    pub fn check(&self, caller: &AccountId) -> Result<(), OwnerError> {
        (*caller == self.owner).then_some(()).ok_or(OwnerError::NotOwner)
    }

    /// See [`Ownable::propose_owner`]. Emits [`OwnerProposed`].
    pub fn propose(
        &mut self,
        caller: &AccountId,
        proposed: Option<AccountId>,
    ) -> Result<(), OwnerError> {
        self.check(caller)?;
        self.proposed = proposed;
        emit(OwnerProposed { proposed });
        Ok(())
    }

    /// See [`Ownable::accept_owner`]. Emits [`OwnerChanged`].
    pub fn accept(&mut self, caller: &AccountId) -> Result<(), OwnerError> {
        if self.proposed.as_ref() != Some(caller) {
            return Err(OwnerError::NotProposed);
        }
        *self = Self::new(*caller);
        emit(OwnerChanged { owner: *caller });
        Ok(())
    }
}

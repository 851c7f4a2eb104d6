/// How far one contract trusts another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub enum Listing {
    /// In full use.
    Active,
    /// Seats nobody new, but still reports the games that it has begun.
    Retired,
    /// Trusted with nothing.
    Revoked,
}

impl Listing {
    /// Whether results from this contract count.
    pub fn may_report(self) -> bool {
        self != Self::Revoked
    }
}

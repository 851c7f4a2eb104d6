/// The seven ranks, from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub enum Rank {
    /// Up to 1,000 points.
    Ser,
    /// From 1,001.
    Degen,
    /// From 5,001.
    Analyst,
    /// From 10,001.
    Trader,
    /// From 20,001.
    Minter,
    /// From 50,001.
    Hodler,
    /// From 150,001.
    Og,
}

/// Each rank, its name, and the fewest points that reach it.
const RANKS: [(Rank, &str, u64); 7] = [
    (Rank::Ser, "SER", 0),
    (Rank::Degen, "DEGEN", 1_001),
    (Rank::Analyst, "ANALYST", 5_001),
    (Rank::Trader, "TRADER", 10_001),
    (Rank::Minter, "MINTER", 20_001),
    (Rank::Hodler, "HODLER", 50_001),
    (Rank::Og, "OG", 150_001),
];

impl Rank {
    /// The rank of a total of points.
    pub fn of(points: u64) -> Self {
        RANKS.iter().rfind(|rank| points >= rank.2).map_or(Self::Ser, |rank| rank.0)
    }

    /// The name in capitals.
    pub fn name(self) -> &'static str {
        RANKS[self as usize].1
    }

    /// The next rank, and the points that reach it.
    pub fn next(self) -> Option<(Self, u64)> {
        RANKS.iter().find(|rank| rank.0 > self).map(|rank| (rank.0, rank.2))
    }
}

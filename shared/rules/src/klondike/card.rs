use scale::{Decode, Encode};

/// 13 times the suit, plus the rank. The suits are clubs, spades, hearts and
/// diamonds, and the ranks run from Ace, 0, to King, 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Card(pub u8);

impl Card {
    /// The rank of an Ace.
    pub const ACE: u8 = 0;
    /// The rank of a King.
    pub const KING: u8 = 12;

    /// From 0 to 12.
    pub fn rank(self) -> u8 {
        self.0 % 13
    }

    /// From 0 to 3.
    pub fn suit(self) -> u8 {
        self.0 / 13 % 4
    }

    /// Whether it is a heart or a diamond.
    pub fn is_red(self) -> bool {
        self.suit() >= 2
    }

    /// Its rank and suit as letters, such as `TH` for the ten of hearts.
    pub fn letters(self) -> [u8; 2] {
        [b"A23456789TJQK"[usize::from(self.rank())], b"CSHD"[usize::from(self.suit())]]
    }
}

//! Solitaire's dealer.

pub mod dealer;

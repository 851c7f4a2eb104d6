//! The PSP34 token standard for ink! 5, with its Metadata and Enumerable extensions.
//!
//! Where the standard's text and OpenBrush differ, selectors and types follow
//! OpenBrush, as deployed marketplaces do.

#![cfg_attr(not(feature = "std"), no_std)]
#![deny(missing_docs)]

mod events;
mod ledger;
mod traits;
mod types;

pub use events::{Approval, AttributeSet, Transfer};
pub use ledger::{Ledger, Serial};
pub use traits::{PSP34Enumerable, PSP34Metadata, PSP34};
pub use types::{Id, PSP34Error};

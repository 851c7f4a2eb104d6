//! What the contracts' errors mean, in the words of their doc comments.

use crate::error::ChainError;
use ink::scale::{Decode, Encode};
use std::fmt::Debug;

/// The crate of an enum, and its own name.
type Name = (&'static str, &'static str);

/// For each variant of each error: the enum, the index, the doc comment, and any error inside.
const VARIANTS: &[(Name, u8, &str, Option<Name>)] =
    include!(concat!(env!("OUT_DIR"), "/wording.rs"));

/// An error of one of the suite's contracts.
pub trait Explain: Debug + Encode + Decode {
    /// What the error means.
    fn meaning(&self) -> String {
        let mut path = std::any::type_name::<Self>().split("::");
        let name = (path.next().unwrap_or_default(), path.last().unwrap_or_default());
        describe(&self.encode(), name, |name, index| {
            let (.., doc, inner) = VARIANTS.iter().find(|row| (row.0, row.1) == (*name, index))?;
            Some(((*doc).into(), *inner))
        })
    }

    /// This error as the client's.
    fn refusal(&self) -> ChainError {
        ChainError::Refused { name: format!("{self:?}"), meaning: self.meaning() }
    }
}

impl<E: Debug + Encode + Decode> Explain for E {}

/// The meaning of an encoded error of some type. `variant` gives the doc comment of a
/// type's variant, and the type inside it.
pub fn describe<T>(
    encoded: &[u8],
    outermost: T,
    variant: impl Fn(&T, u8) -> Option<(String, Option<T>)>,
) -> String {
    let mut current = Some(outermost);
    let step = |index: &u8| {
        let (doc, inner) = variant(current.as_ref()?, *index)?;
        current = inner;
        Some(doc)
    };
    let mut docs: Vec<_> = encoded.iter().map_while(step).collect();
    // A wrapper that ends in a colon leads into the variant inside it.
    let innermost = docs.pop().unwrap_or_default();
    docs.retain(|doc| doc.ends_with(':'));
    docs.push(innermost);
    docs.join(" ")
}

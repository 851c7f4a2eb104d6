//! The errors of any contract, such as one that a user has added to the suite.

use ink::{
    scale::{Decode, Encode},
    scale_info::{TypeDef, TypeInfo},
};
use inkade_core::{error::ChainError, wording::describe};
use std::fmt::Debug;

/// A contract's error enum.
pub trait Named: Debug + Encode + Decode + TypeInfo {
    /// What the error means, from the doc comments of its variants.
    fn meaning(&self) -> String {
        describe(&self.encode(), Self::type_info(), |info, index| {
            let TypeDef::Variant(variants) = &info.type_def else { return None };
            let variant = variants.variants.iter().find(|variant| variant.index == index)?;
            Some((variant.docs.join(" "), variant.fields.first().map(|inner| inner.ty.type_info())))
        })
    }

    /// This error as the client's.
    fn refusal(&self) -> ChainError {
        ChainError::Refused { name: format!("{self:?}"), meaning: self.meaning() }
    }
}

impl<E: Debug + Encode + Decode + TypeInfo> Named for E {}

#[cfg(test)]
mod tests {
    use super::*;
    use ink::scale::DecodeAll;
    use inkade_core::wording::Explain;

    /// Compares both wordings of every value of an error, and tells how many there are.
    fn compare<E: Named>() -> usize {
        let mut encodings = vec![Vec::new()];
        let mut values = 0;
        while let Some(start) = encodings.pop() {
            for encoded in (0..32).map(|index| [&start[..], &[index]].concat()) {
                match E::decode_all(&mut &encoded[..]) {
                    Ok(error) => {
                        assert!(!Named::meaning(&error).is_empty(), "{error:?}");
                        assert_eq!(Explain::meaning(&error), Named::meaning(&error));
                        values += 1;
                    }
                    Err(_) if encoded.len() < 4 => encodings.push(encoded),
                    Err(_) => {}
                }
            }
        }
        values
    }

    #[test]
    fn the_core_words_every_error_as_its_doc_comments_do() {
        let counts = [
            compare::<inkade_table::duel::DuelError>(),
            compare::<rhascau::RhascauError>(),
            compare::<solitaire::SolitaireError>(),
            compare::<solitaire::SettleError>(),
            compare::<tournament::TournamentError>(),
            compare::<gangwars::GangwarsError>(),
            compare::<manager::ChannelError>(),
            compare::<manager::AdminError>(),
        ];
        assert!(counts.iter().all(|values| *values > 3), "{counts:?}");
    }
}

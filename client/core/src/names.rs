//! The names that a site keeps for wallets.
//!
//! A name has only ASCII letters, digits, `_` and `-`. So it is plain text in a page, a terminal
//! and a file, and no letter of another script can pass for one of these.

use crate::{
    address::{parse_address, Address},
    games::duel::Level,
    site::{proof_message, Proof},
};
use anyhow::{bail, ensure, Result};
use ink::scale::Encode;
use inkade_traits::{hash, AccountId, Timestamp};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::RangeInclusive};

const LENGTHS: RangeInclusive<usize> = 3..=20;

/// The house's bots, in the order of their keys.
pub const HOUSE_BOTS: [&str; 9] =
    ["Blot", "Smudge", "Quill", "Sepia", "Nib", "Indigo", "Vellum", "Serif", "Umber"];

/// What would pass for the site, its staff or its own words.
const OFFICES: &str =
    "admin anyone dealer house inkade moderator nobody operator owner referee you";

const MOODS: &str = "Amber Bold Brave Bright Calm Clever Cosy Daring Eager Fair Gentle Glad \
    Golden Happy Jolly Keen Kind Lively Lucky Mellow Merry Nimble Noble Plucky Proud Quick Quiet \
    Rosy Sunny Swift Wise Witty";
const ANIMALS: &str = "Badger Beaver Bison Crane Dolphin Falcon Ferret Finch Fox Gecko Hare Heron \
    Ibis Koala Lark Lemur Lynx Marten Moose Newt Otter Owl Panda Puffin Raven Robin Seal Sparrow \
    Squid Tiger Walrus Wren";

/// A name that has the form of one.
#[ink::scale_derive(Encode)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl TryFrom<String> for Name {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        ensure!(text.chars().all(is_plain), "a name has only the letters A to Z, digits, _ and -");
        ensure!(LENGTHS.contains(&text.len()), "a name has 3 to 20 characters");
        ensure!(text.starts_with(char::is_alphabetic), "a name begins with a letter");
        Ok(Self(text))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What is left of a text without its case, its separators and the differences between
/// characters that look alike. Names that have the same are one name.
pub fn skeleton(text: &str) -> String {
    let plain = |c: char| match c.to_ascii_lowercase() {
        '0' => 'o',
        '1' | 'i' => 'l',
        '2' => 'z',
        '3' => 'e',
        '4' => 'a',
        '5' => 's',
        '7' => 't',
        '8' => 'b',
        c => c,
    };
    let letters = String::from_iter(text.chars().filter(char::is_ascii_alphanumeric).map(plain));
    letters.replace("rn", "m").replace("vv", "w")
}

impl Name {
    /// Reads one that was typed.
    pub fn parse(text: &str) -> Result<Self> {
        text.trim().to_owned().try_into()
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// One for a wallet that has chosen none. Later tries have a number.
    pub fn friendly(wallet: AccountId, attempt: u32) -> Self {
        let [mood, animal, high, low, ..] = hash(&(wallet, attempt).encode());
        let pick = |words: &'static str, lot: u8| words.split(' ').cycle().nth(lot.into());
        let words = [pick(MOODS, mood), pick(ANIMALS, animal)].map(Option::unwrap_or_default);
        let number = u32::from(u16::from_be_bytes([high, low])) % 10u32.pow(attempt.min(5));
        Self(words.concat() + &if attempt == 0 { String::new() } else { number.to_string() })
    }

    /// Whether it could pass for one of the house's bots, or for the site.
    pub fn is_reserved(&self) -> bool {
        let levels = Level::ALL.map(|level| format!("{level}bot"));
        let words = HOUSE_BOTS.into_iter().chain(OFFICES.split(' '));
        let forms = words.flat_map(|it| [it.into(), format!("{it}bot"), format!("bot{it}")]);
        let mut all = forms.chain(levels).map(|form: String| skeleton(&form));
        all.any(|form| form == skeleton(&self.0))
    }
}

/// A player, as someone has typed them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    /// By their wallet.
    Address(AccountId),
    /// By their name at a site.
    Name(Name),
}

impl Who {
    /// Reads an address, or what is too short for one as a name.
    pub fn parse(text: &str) -> Result<Self> {
        match (parse_address(text), text.trim().len() > *LENGTHS.end()) {
            (Ok(account), _) => Ok(Self::Address(account)),
            (Err(error), true) => bail!(error),
            (Err(_), false) => Name::parse(text).map(Self::Name),
        }
    }
}

/// What a site knows of a wallet that has a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// The wallet.
    pub wallet: Address,
    /// Its name.
    pub name: Name,
    /// Whether it is the house's bot, or has said that it is one.
    pub bot: bool,
    /// Whether it can be challenged at this moment.
    pub online: bool,
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.name, if self.bot { " (bot)" } else { "" }))
    }
}

/// The one of some people that has a wallet.
pub fn person(people: &[Person], wallet: AccountId) -> Option<&Person> {
    people.iter().find(|person| person.wallet.0 == wallet)
}

/// A change of names.
#[ink::scale_derive(Encode)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// The wallet takes a name.
    Take {
        /// The name.
        name: Name,
        /// Whether the wallet is a bot's.
        bot: bool,
    },
    /// The suite's owner takes a name from whoever has it.
    Remove(Name),
}

impl Change {
    /// What the wallet or its burner signs. Its time keeps it from being used again.
    pub fn message(&self, manager: AccountId, wallet: AccountId, time: Timestamp) -> Vec<u8> {
        proof_message("name", &(manager, wallet, time, self))
    }
}

/// The body of a request to `/name`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Naming {
    /// What is asked for.
    pub change: Change,
    /// When.
    pub time_ms: Timestamp,
    /// By whom.
    #[serde(flatten)]
    pub proof: Proof,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_letters_make_a_name() {
        let hostile = [
            "<b>Ann</b>",
            "Ann\"]",
            "Ann\\",
            "\u{1b}[31mAnn",
            "Ann\nBob",
            "\u{202e}nnA",
            "An\u{200b}n",
            "\u{410}nn",
            "\u{ff21}nn",
            "Ann (bot)",
            "5Grwv",
            "-Ann",
            "An",
            "abcdefghijklmnopqrstu",
        ];
        assert_eq!(hostile.into_iter().find(|text| Name::parse(text).is_ok()), None);
        assert_eq!(Name::parse(" Ann_2-b\n").unwrap().as_str(), "Ann_2-b");
    }

    #[test]
    fn look_alikes_are_one_name_and_none_passes_for_the_house() {
        for (name, copy) in
            [("Alice", "AIice"), ("Bob", "b0_B"), ("Tim", "T1rn"), ("Will", "VVi-ll")]
        {
            assert_eq!(skeleton(name), skeleton(copy));
        }
        assert_ne!(skeleton("Ann"), skeleton("Anna"));
        let is_reserved = |text| Name::parse(text).unwrap().is_reserved();
        assert!(["QuiII", "Bl0t_bot", "Master-Bot", "Adrnin", "YOU"].into_iter().all(is_reserved));
        assert!(!["Talbot", "Master", "Quiller"].into_iter().any(is_reserved));
    }

    #[test]
    fn a_friendly_name_is_a_name() {
        for (byte, attempt) in (0..=255).zip((0..8).cycle()) {
            let name = Name::friendly([byte; 32].into(), attempt);
            assert!(!Name::parse(name.as_str()).unwrap().is_reserved(), "{name}");
        }
    }
}

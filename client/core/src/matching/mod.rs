//! Finding an opponent at a site.
//!
//! Each player tells the site's matchmaker a [`Wish`]. Once enough of those who are there have the
//! same one, they are a [`Match`]: its first player opens a table that is reserved for the others,
//! and they join. The matchmaker holds no money and is not trusted, as each player compares the
//! match and the table with their own wish.

mod wish;

pub use wish::{Party, Play, Terms, Way, Wish};

use crate::{
    address::Address,
    site::{proof_message, Proof},
};
use inkade_traits::{AccountId, GameId, Timestamp};
use serde::{Deserialize, Serialize};

/// The most that a client's message may have.
pub const MAX_REQUEST_BYTES: usize = 1_024;

/// A player stops waiting once they have paid for so many seats whose matches were called off.
pub const MOST_TRIES: u8 = 3;

/// What a wallet or its burner signs to be known on one connection.
pub fn sign_in_message(manager: AccountId, wallet: AccountId, nonce: &str) -> Vec<u8> {
    proof_message("match", &(manager, wallet, nonce))
}

/// What a client says to the matchmaker.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Whose connection this is.
    SignIn(Proof),
    /// The answer to each [`View`], by which the client counts as there.
    Here,
    /// A wish in place of any earlier one, or none. It also gives up any match.
    Want {
        /// A number that the view repeats once it is about this.
        serial: u32,
        /// The wish.
        wish: Option<Wish>,
    },
    /// No to a challenge.
    Decline(Wish),
    /// The client has its seat, in this game.
    Seated(GameId),
}

/// Players who are all there, and want the same game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    /// The first opens the table.
    pub players: Vec<Address>,
    /// In a duel, whether that one has White.
    pub white: bool,
    /// The table, once it is open.
    pub id: Option<GameId>,
}

/// What has come of a client's wish.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Standing {
    /// It has none.
    #[default]
    Idle,
    /// Not all are there yet.
    Waiting {
        /// Who has this wish.
        present: Vec<Address>,
        /// Those whom it names, and who are not at the site.
        away: Vec<Address>,
        /// Until when it is passed over, as the wallet has left a match.
        held_until: Option<Timestamp>,
    },
    /// It is to take its seat.
    Matched(Match),
    /// All have said that they have their seats.
    Seated,
    /// The match is off, so any seat is to be given up.
    CalledOff {
        /// Who did not come.
        absent: Vec<Address>,
    },
    /// Someone whom it names has said no.
    Declined {
        /// Who.
        by: Address,
    },
    /// The wallet has made another wish elsewhere.
    Replaced,
}

/// A wish, and some of those who have it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// The wish.
    pub wish: Wish,
    /// They, the one who has waited longest first.
    pub from: Vec<Address>,
}

/// All that the matchmaker has to tell a client. It is sent whenever it changes, and as a heartbeat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// What is signed to sign in.
    pub nonce: String,
    /// Who has.
    pub wallet: Option<Address>,
    /// Why the last try at that has failed.
    pub refusal: Option<String>,
    /// That of the last [`Request::Want`].
    pub serial: u32,
    /// What has come of that.
    pub standing: Standing,
    /// The games that others want with this wallet.
    pub challenges: Vec<Offer>,
    /// The games that are wanted with anyone.
    pub seeks: Vec<Offer>,
    /// How many players are at the site.
    pub online: usize,
    /// A number that changes when a name does.
    pub names: u64,
}

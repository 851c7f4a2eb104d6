//! What a site says of itself, and what a player may ask of it.

use crate::{address::Address, due::GameRef, token::Token};
use ink::scale::Encode;
use inkade_traits::{hash, AccountId, GameId, Timestamp};
use serde::{Deserialize, Serialize};

/// `/site.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    /// The node's WebSocket URL.
    pub node: String,
    /// The hash of the chain's first block.
    pub genesis: String,
    /// The manager, through which the other contracts are found.
    pub manager: Address,
    /// The duties that are not off.
    pub duties: Vec<String>,
    /// The house bots, each of which takes a seat that is reserved for it. The first are one of each level.
    pub bots: Vec<HouseBot>,
    /// The referee of live games, while the site offers it for new ones.
    #[serde(default)]
    pub referee: Option<Address>,
    /// Its dealer of live solitaire.
    #[serde(default)]
    pub dealer: Option<Address>,
    /// The chain's token.
    #[serde(default)]
    pub token: Option<Token>,
}

/// One of a site's bots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseBot {
    /// What it is called.
    #[serde(default)]
    pub name: String,
    /// The name of its level.
    pub level: String,
    /// Its wallet.
    pub wallet: Address,
}

/// The name under which a link or a cookie carries an invitation's code.
pub const INVITATION: &str = "invitation";

/// What lets someone into a site for members.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    /// Whom the owner has made it for.
    pub name: String,
    /// Its secret.
    pub code: String,
}

/// The body of the owner's request to `/invitations`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invite {
    /// The name of an invitation to make.
    pub add: Option<String>,
    /// The name of one to revoke.
    pub revoke: Option<String>,
}

/// Something that a site does for a wallet that proves itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Favour {
    /// Sign a character for a ranked battle.
    Character,
    /// Fill a casual table with bots, or count a fighter in a ranked battle as ready.
    Fill,
}

impl Favour {
    /// The last part of its route.
    pub fn name(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Fill => "fill",
        }
    }

    /// What the wallet or its burner signs.
    pub fn message(self, GameRef { contract, id }: GameRef, wallet: AccountId) -> Vec<u8> {
        proof_message(self.name(), &(contract, id, wallet))
    }
}

/// What is signed for a route. It is wrapped as wallet extensions wrap any bytes, so that it
/// cannot be a transaction.
pub(crate) fn proof_message(route: &str, facts: &impl Encode) -> Vec<u8> {
    [b"<Bytes>inkade:", route.as_bytes(), &facts.encode(), b"</Bytes>"].concat()
}

/// A wallet's word, given with its own key or with its burner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// The wallet.
    pub wallet: Address,
    /// The public key that signed: 32 bytes of sr25519, or 33 of ECDSA.
    #[serde(with = "hex")]
    pub key: Vec<u8>,
    /// Its signature.
    #[serde(with = "hex")]
    pub signature: Vec<u8>,
}

impl Proof {
    /// The account of the key.
    pub fn signer(&self) -> AccountId {
        <[u8; 32]>::try_from(&self.key[..]).unwrap_or_else(|_| hash(&self.key)).into()
    }
}

/// The body of a request for a [`Favour`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plea {
    /// The game's contract.
    pub contract: Address,
    /// The game.
    pub id: GameId,
    /// Who asks, with their signature of the [message](Favour::message).
    #[serde(flatten)]
    pub proof: Proof,
}

impl Plea {
    /// The game.
    pub fn game_ref(&self) -> GameRef {
        GameRef { contract: self.contract.0, id: self.id }
    }
}

/// `/api/battle`: when the house's fighters take the free seats of a ranked battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Muster {
    /// The time, once someone has entered it. With none, the house fills no such battle.
    pub starts_ms: Option<Timestamp>,
    /// Those who have said that they need not wait for that.
    pub ready: Vec<Address>,
    /// In how many battles a day a wallet can fight beside the house's fighters.
    pub daily_limit: usize,
}

/// The body of a request to `/deal`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moves {
    /// A signed transcript, in SCALE.
    #[serde(with = "hex")]
    pub transcript: Vec<u8>,
}

/// How a live game of solitaire stands at a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// It is not dealt yet, as its cut is not final or its player has not asked.
    Waiting,
    /// The dealer takes its moves.
    Dealing,
    /// It can go on only on the chain.
    Closed,
}

/// What `/deal` answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// How the game stands.
    pub stage: Stage,
    /// Its progress in SCALE, or nothing if it has none.
    #[serde(with = "hex")]
    pub progress: Vec<u8>,
}

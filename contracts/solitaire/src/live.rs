//! Live games, whose cards a dealer turns off the chain. The contract replays each once.

use crate::{Deal, Phase, SettleError, SolitaireError};
use ink::{prelude::vec::Vec, scale::Encode};
use inkade_rules::{
    klondike::{Card, Klondike, Move},
    require, Ending,
};
use inkade_table::{
    chance::{self, ChanceError, Link},
    Status,
};
use inkade_traits::{hash, AccountId, Env, GameId, Timestamp};

/// The most moves off the chain. A longer game goes on on the chain.
pub const MAX_LIVE_MOVES: usize = 2_000;

/// One for the deal, and one for each card that it leaves hidden.
const MAX_LINKS: usize = 46;

/// What the contract keeps of a live game, until that is settled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Live {
    /// The account of the ECDSA key that signs the player's moves.
    pub move_key: AccountId,
    /// Any bytes that help the player to derive that key again.
    pub salt: [u8; 32],
    /// The moves that the player has posted in a contest, each in SCALE.
    pub posted: Vec<u8>,
    /// The link that was posted with them, once there has been a contest.
    pub link: Option<Link>,
}

/// All the moves of a live game so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Transcript {
    /// The moves.
    pub moves: Vec<Move>,
    /// Whether the player gives up after them.
    pub gives_up: bool,
    /// The move key's signature of the BLAKE2b-256 hash of the [message](Self::message).
    pub signature: [u8; 65],
}

impl Transcript {
    /// What is signed.
    pub fn message(&self, contract: &AccountId, id: GameId) -> Vec<u8> {
        (b"inkade:solitaire", contract, id, &self.moves, self.gives_up).encode()
    }
}

/// Moves in SCALE with no count before them, so that the start of a game is the start of its bytes.
pub(crate) fn bytes_of(moves: &[Move]) -> Vec<u8> {
    let mut bytes = Vec::new();
    moves.iter().for_each(|action| action.encode_to(&mut bytes));
    bytes
}

impl Live {
    /// Refuses a transcript that is neither the one posted nor signed, or that takes posted moves back.
    pub(crate) fn admit(&self, id: GameId, transcript: &Transcript) -> Result<(), SettleError> {
        let moves = bytes_of(&transcript.moves);
        if self.link.is_some() && self.posted.starts_with(&moves) {
            let is_posted = moves.len() == self.posted.len() && !transcript.gives_up;
            return require(is_posted, SettleError::StaleTranscript);
        }
        let (message, mut key) = (transcript.message(&ink::env::account_id::<Env>(), id), [0; 33]);
        let is_signed =
            ink::env::ecdsa_recover(&transcript.signature, &hash(&message), &mut key).is_ok();
        require(
            is_signed && AccountId::from(hash(&key)) == self.move_key,
            SettleError::BadSignature,
        )
    }
}

impl Deal {
    /// Whether it is a live game whose cards are being turned off the chain.
    pub fn is_off_chain(&self) -> bool {
        self.table.status == Status::Playing
            && self.phase == Phase::Move
            && self.klondike.is_card_due()
    }

    /// Whether it is a live game whose player has taken it to the chain, and waits for the dealer.
    pub fn is_contested(&self) -> bool {
        self.table.status == Status::Playing && self.phase == Phase::Accept
    }

    /// Whether it is either, and so has yet to be settled.
    pub fn is_live(&self) -> bool {
        self.is_off_chain() || self.is_contested()
    }

    /// Deals anew and makes some moves, with every link from the dealer's commitment down to `last`.
    /// It tells the cards that were turned. One more may be due.
    pub fn replay(&mut self, moves: &[Move], last: &Link) -> Result<Vec<Card>, SolitaireError> {
        let dealer = self.dealer.filter(|_| self.is_live()).ok_or(SolitaireError::WrongPhase)?;
        require(moves.len() <= MAX_LIVE_MOVES, SolitaireError::BadMoveCount)?;
        let (mut links, mut link) = (Vec::new(), *last);
        while link != dealer.chain.head {
            require(links.len() < MAX_LINKS, ChanceError::WrongLink)?;
            links.push(link);
            link = chance::step(&dealer.account, &link);
        }
        (self.klondike, self.moves) = (Klondike::new(self.difficulty), 0);
        let (mut turned, mut rest) = (Vec::new(), moves.iter());
        loop {
            if let Some(link) = links.pop_if(|_| self.klondike.is_card_due()) {
                turned.extend_from_slice(&self.turn_cards(&link));
            }
            let Some(action) = rest.next() else { break };
            self.klondike.play(*action)?;
            self.moves = self.moves.saturating_add(1);
        }
        require(links.is_empty(), ChanceError::WrongLink)?;
        Ok(turned)
    }

    /// Takes the player's word for the game so far, and gives the dealer its time to answer.
    pub(crate) fn contest(
        &mut self,
        moves: &[Move],
        link: &Link,
        now: Timestamp,
    ) -> Result<Vec<Card>, SolitaireError> {
        require(self.is_off_chain(), SolitaireError::WrongPhase)?;
        self.enter(Phase::Accept, now);
        self.replay(moves, link)
    }

    /// Ends the game as a transcript does, or after a contest lets it go on by ordinary moves.
    pub(crate) fn settle(
        &mut self,
        transcript: &Transcript,
        link: &Link,
        played_millis: u64,
        now: Timestamp,
    ) -> Result<Vec<Card>, SolitaireError> {
        let turned = self.replay(&transcript.moves, link)?;
        require(!self.klondike.is_card_due(), ChanceError::WrongLink)?;
        let is_contested = self.is_contested();
        self.enter(Phase::Move, now);
        self.played_millis = played_millis;
        self.dealer.iter_mut().for_each(|dealer| dealer.chain.head = *link);
        if self.klondike.is_solved() {
            self.finish(now)?;
        } else if transcript.gives_up {
            self.end(Ending::Resignation, now);
        } else {
            require(is_contested, SolitaireError::WrongPhase)?;
        }
        Ok(turned)
    }
}

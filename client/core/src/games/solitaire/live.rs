//! A live game, for its player and for its dealer. Neither part sends or stores anything.

use crate::{
    call::AnyCall,
    contracts::solitaire,
    due::GameRef,
    engine::{Reader, Right, Task},
    error::ChainError,
    live::Notary,
    secrets::Secrets,
    wording::Explain,
};
use ::solitaire::{Live, Phase, SolitaireView, Transcript, MAX_LIVE_MOVES};
use anyhow::{ensure, Context, Result};
use ink::scale::Decode;
use inkade_rules::klondike::Move;
use inkade_table::chance::{Commitment, Link};
use inkade_traits::AccountId;

/// How far a live game has come, as its dealer has answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub struct Progress {
    /// The player's moves.
    pub transcript: Transcript,
    /// The last link that they call for.
    pub link: Link,
    /// The time for which the dealer has waited for the player.
    pub played_millis: u64,
}

/// A live game that is under way, as the chain has it.
#[derive(Clone, Debug)]
#[ink::scale_derive(Encode, Decode)]
pub struct LiveDeal {
    /// Where it is.
    pub game_ref: GameRef,
    /// It has no card yet, unless it is contested.
    pub view: SolitaireView,
    /// Its move key, and what a contest has posted.
    pub live: Live,
}

/// Whether a contract has live games, and lets an account deal them.
pub async fn is_offered(
    chain: &impl Reader,
    contract: AccountId,
    dealer: AccountId,
) -> Result<bool, ChainError> {
    let calls = solitaire(contract);
    Ok(chain.view_if_known(calls.live(0)).await?.is_some()
        && chain.view(calls.is_dealer(dealer)).await?)
}

fn chain_of(view: &SolitaireView) -> Result<Commitment> {
    Ok(view.dealer.context("it has no dealer")?.chain)
}

fn replayed(view: &SolitaireView, moves: &[Move], link: &Link) -> Result<SolitaireView> {
    let mut view = view.clone();
    view.replay(moves, link).map_err(|error| error.refusal())?;
    Ok(view)
}

impl Progress {
    /// A game as if all this were on the chain. One that is over waits for its dealer.
    pub fn shown(&self, view: &SolitaireView) -> Result<SolitaireView> {
        let mut view = replayed(view, &self.transcript.moves, &self.link)?;
        ensure!(!view.klondike.is_card_due(), "a card is missing");
        view.played_millis = self.played_millis;
        let is_over = self.transcript.gives_up || view.klondike.is_solved();
        view.phase = if is_over { Phase::Link } else { Phase::Move };
        Ok(view)
    }

    /// Whether it ends the game.
    pub fn is_over(&self, view: &SolitaireView) -> bool {
        self.shown(view).is_ok_and(|view| view.phase != Phase::Move)
    }
}

/// The task that takes a game to the chain, with as much of it as is known.
pub fn contest(
    GameRef { contract, id }: GameRef,
    view: &SolitaireView,
    known: Option<&Progress>,
) -> Result<Task> {
    let (moves, link) = match known {
        Some(known) => (known.transcript.moves.clone(), known.link),
        None => (Vec::new(), chain_of(view)?.head),
    };
    Ok(Task::new(
        AnyCall::new(solitaire(contract).contest(id, moves, link)),
        Right::seat(&view.table),
    ))
}

impl LiveDeal {
    /// Reads a game, if it is one.
    pub async fn read(chain: &impl Reader, game_ref: GameRef) -> Result<Option<Self>, ChainError> {
        let calls = solitaire(game_ref.contract);
        let view = chain.ask(calls.game(game_ref.id)).await?;
        let live = if view.is_live() { chain.view(calls.live(game_ref.id)).await? } else { None };
        Ok(live.map(|live| Self { game_ref, view, live }))
    }

    fn message(&self, transcript: &Transcript) -> Vec<u8> {
        transcript.message(&self.game_ref.contract, self.game_ref.id)
    }

    /// Whether the player's move key has signed a transcript of this game.
    pub fn is_signed(&self, transcript: &Transcript, notary: &dyn Notary) -> bool {
        notary.signer_of(&self.message(transcript), &transcript.signature)
            == Some(self.live.move_key)
    }

    /// The player's next transcript, unless it would be too long for a live game.
    pub fn sign(
        &self,
        known: Option<&Progress>,
        more: &[Move],
        gives_up: bool,
        notary: &dyn Notary,
    ) -> Result<Option<Transcript>> {
        let moves = [known.map_or(&[][..], |it| &it.transcript.moves), more].concat();
        let mut transcript = Transcript { moves, gives_up, signature: [0; 65] };
        transcript.signature = notary
            .sign(&self.message(&transcript))
            .context("the key for this game's moves is not here")?;
        Ok((transcript.moves.len() <= MAX_LIVE_MOVES).then_some(transcript))
    }

    /// What a player goes on from once the dealer has spoken. It refuses a card that the
    /// commitment does not give, and a move that the player has not signed.
    pub fn hear(
        &self,
        known: Option<Progress>,
        heard: Progress,
        notary: &dyn Notary,
    ) -> Result<Progress> {
        ensure!(
            self.is_signed(&heard.transcript, notary),
            "the dealer tells of moves that its player has not signed"
        );
        heard
            .shown(&self.view)
            .context("the dealer's cards are not those to which it has committed")?;
        let length = |it: &Progress| (it.transcript.moves.len(), it.transcript.gives_up);
        // An answer can overtake an earlier one.
        Ok(known.filter(|known| length(known) > length(&heard)).unwrap_or(heard))
    }

    /// Turns any card that is due after a transcript, of which only the last move may turn one.
    fn deal(
        &self,
        transcript: Transcript,
        link: Link,
        played_millis: u64,
        secrets: &dyn Secrets,
    ) -> Result<Progress> {
        let link = match replayed(&self.view, &transcript.moves, &link)?.klondike.is_card_due() {
            true => secrets.next_link(
                self.game_ref.contract,
                &Commitment { head: link, ..chain_of(&self.view)? },
            )?,
            false => link,
        };
        Ok(Progress { transcript, link, played_millis })
    }

    /// The dealer's answer to a signed transcript, which the player took `thought` milliseconds for.
    /// It has none unless that goes on from what it has answered.
    pub fn answer(
        &self,
        answered: Option<&Progress>,
        asked: Transcript,
        thought: u64,
        secrets: &dyn Secrets,
    ) -> Result<Option<Progress>> {
        let Some(answered) = answered else {
            return self.deal(asked, chain_of(&self.view)?.head, 0, secrets).map(Some);
        };
        let known = &answered.transcript.moves;
        let is_next =
            asked.moves.starts_with(known) && (asked.moves.len() > known.len() || asked.gives_up);
        (is_next && !answered.is_over(&self.view))
            .then(|| self.deal(asked, answered.link, answered.played_millis + thought, secrets))
            .transpose()
    }

    /// The dealer's call, if one is due. A contest gets the posted moves if they go on from what the
    /// dealer has answered, and else what it has answered.
    pub fn settlement(
        &self,
        answered: Option<Progress>,
        secrets: &dyn Secrets,
    ) -> Result<Option<AnyCall>> {
        let progress = if let Some(link) = self.live.link {
            let mut posted = &self.live.posted[..];
            let moves = Vec::from_iter(std::iter::from_fn(|| Move::decode(&mut posted).ok()));
            Some(match answered {
                Some(answered) if !moves.starts_with(&answered.transcript.moves) => answered,
                answered => {
                    let longest = self.view.since.saturating_sub(self.view.started_at);
                    let transcript = Transcript { moves, gives_up: false, signature: [0; 65] };
                    self.deal(
                        transcript,
                        link,
                        answered.map_or(longest, |it| it.played_millis),
                        secrets,
                    )?
                }
            })
        } else {
            answered.filter(|it| it.is_over(&self.view))
        };
        let GameRef { contract, id } = self.game_ref;
        Ok(progress.map(|it| {
            AnyCall::new(solitaire(contract).settle(
                id,
                it.transcript.into(),
                it.link,
                it.played_millis,
            ))
        }))
    }
}

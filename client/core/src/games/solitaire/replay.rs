//! A committed game dealt again from its events, to check it.

use crate::{
    call::{events_of, Emitted},
    due::GameRef,
    wording::Explain,
};
use ::solitaire::{
    events::{Dealt, Played, Replayed},
    SolitaireView,
};
use anyhow::{ensure, Context, Result};
use inkade_rules::{
    klondike::{Card, Klondike, COLUMNS},
    Ending,
};
use inkade_table::chance::{step, stir};
use inkade_traits::hash as blake2;
use std::iter::successors;

/// Refuses a game if a card is not what the dealer's secret and the player's cut give, or the
/// cards are not where the moves leave them. It tells the cards, in the order of their turning.
pub fn check(
    GameRef { contract, id }: GameRef,
    view: &SolitaireView,
    events: &[Emitted],
) -> Result<Vec<Card>> {
    let dealer = view.dealer.context("the cards of a casual game come from no secret")?;
    let uncommitted = "the dealer used a secret to which they had not committed";
    let mut game = Klondike::new(view.difficulty);
    let mut cards = Vec::new();
    let mut latest = None;
    for event in events.chunks(1) {
        for live in events_of::<Replayed>(event, contract).into_iter().filter(|r| r.id == id) {
            // The first link turns seven cards, and each later one a single card.
            let count = live.turned.len().saturating_sub(usize::from(COLUMNS) - 1);
            let mut links = Vec::from_iter(
                successors(Some(live.link), |it| Some(step(&dealer.account, it))).take(count + 1),
            );
            // A contest leaves the commitment in its place.
            latest = links.pop().filter(|_| !live.is_settled).or(Some(live.link));
            (game, cards) = (Klondike::new(view.difficulty), Vec::new());
            for action in live.actions.into_iter().map(Some).chain([None]) {
                if let Some(link) = links.pop_if(|_| game.is_card_due()) {
                    cards.extend(game.deal(blake2, &stir(&link, view.cut)));
                }
                action
                    .map_or(Ok(()), |action| game.play(action))
                    .map_err(|error| error.refusal())?;
            }
            ensure!(cards == live.turned, "a card is not what the secrets give");
        }
        for dealt in events_of::<Dealt>(event, contract).into_iter().filter(|d| d.id == id) {
            let link = dealt.link.context(uncommitted)?;
            let previous = latest.replace(link);
            ensure!(previous.is_none_or(|head| head == step(&dealer.account, &link)), uncommitted);
            let turned = game.deal(blake2, &stir(&link, view.cut));
            ensure!(
                turned == dealt.turned,
                "card {} is not what the secrets give",
                cards.len() + 1
            );
            cards.extend(turned);
        }
        for played in events_of::<Played>(event, contract).into_iter().filter(|p| p.id == id) {
            for action in played.actions {
                game.play(action).map_err(|error| error.refusal())?;
            }
        }
    }
    ensure!(latest.is_none_or(|link| link == dealer.chain.head), uncommitted);
    if view.table.end().is_some_and(|end| end.reason == Ending::Solved) {
        game.play_out().map_err(|error| error.refusal())?;
    }
    ensure!(game == view.klondike, "the cards are not where the moves leave them");
    Ok(cards)
}

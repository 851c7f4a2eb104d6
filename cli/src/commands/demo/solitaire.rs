use super::stage::{Played, Stage};
use anyhow::Result;
use fastrand::Rng;
use inkade_core::{
    call::AnyCall,
    contracts::solitaire,
    due::GameRef,
    games::{
        solitaire::{bot, text},
        Kind,
    },
};
use inkade_native::chain::Client;
use inkade_rules::klondike::Difficulty;
use inkade_traits::AccountId;
use serde_json::json;

pub(super) fn play(stage: &mut Stage, contract: AccountId, rng: &mut Rng) -> Result<Played> {
    let alice = stage.local.players[0].clone();
    let mut calls = solitaire(contract);
    stage.page.say("A dealer commits to a secret and Alice cuts, so that neither chooses a card.");
    let mut deals = 0;
    loop {
        deals += 1;
        let id =
            alice.sit(&mut stage.local.chain, 0, calls.create(Difficulty::Normal, false))?.value;
        let game_ref = GameRef { contract, id };
        stage.local.deal(rng)?;
        stage.chore(0, Kind::Solitaire, game_ref, rng)?;
        let Stage { local, page } = stage;
        local.deal(rng)?;
        let dealt = local.chain.ask(calls.game(id))?;
        let mut view = dealt.clone();
        let mut moves = Vec::new();
        while let Some(plan) = bot::plan(&view.klondike).filter(|_| !view.klondike.is_solved()) {
            local.chain.advance(rng.u64(1_000..4_000));
            moves.push(super::send(
                &alice,
                &mut local.chain,
                AnyCall::new(calls.play(id, plan.clone())),
            )?);
            view = local.chain.ask(calls.game(id))?;
            if view.awaits_dealer() {
                local.deal(rng)?;
                view = local.chain.ask(calls.game(id))?;
            }
        }
        if !view.klondike.is_solved() {
            super::send(&alice, &mut local.chain, AnyCall::new(calls.resign(id)))?;
            page.detail(format!("Deal {deals}: stuck after {} moves, and abandoned.", view.moves));
            continue;
        }
        page.detail(format!("Deal {deals}:\n\n{}", text::picture(&dealt.klondike)));
        page.detail(format!("After {} moves every card is face up:\n", view.moves));
        page.detail(text::picture(&view.klondike));
        let last = stage.chore(0, Kind::Solitaire, game_ref, rng)?;
        let total = stage.local.chain.ask(calls.game(id))?.moves;
        stage.page.say(format!(
            "Alice solves deal {deals} in {total} moves, the last of them played by the contract."
        ));
        return Ok(Played {
            id,
            moves,
            last,
            json: json!({ "deals": deals, "moves": total, "winner": "Alice" }),
        });
    }
}

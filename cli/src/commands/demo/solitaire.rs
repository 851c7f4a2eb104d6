use super::{Demo, Played};
use crate::{
    chain::Client,
    contracts::solitaire,
    games::solitaire::{bot, text},
};
use anyhow::Result;
use fastrand::Rng;
use inkade_rules::klondike::Difficulty;
use inkade_traits::AccountId;
use serde_json::json;
use std::fmt::Write;

pub(super) fn play(
    Demo { local, text: out }: &mut Demo,
    contract: AccountId,
    rng: &mut Rng,
) -> Result<Played> {
    let (alice, mut games) = (local.players[0].clone(), solitaire(contract));
    writeln!(
        out,
        "A dealer commits to a hash chain and Alice cuts. Each card comes from the next link.\n"
    )?;
    let mut deals = 0;
    loop {
        deals += 1;
        let id = alice.sit(&mut local.chain, 0, games.create(Difficulty::Normal, false))?.value;
        local.deal(rng)?;
        alice.send(&mut local.chain, games.cut(id, rng.u64(..)))?;
        local.deal(rng)?;
        let dealt = local.chain.ask(games.game(id))?;
        let (mut deal, mut moves) = (dealt.clone(), Vec::new());
        while let Some(plan) = bot::plan(&deal.klondike).filter(|_| !deal.klondike.is_solved()) {
            local.chain.advance(rng.u64(1_000..4_000));
            moves.push(alice.send(&mut local.chain, games.play(id, plan.clone()))?.outcome);
            deal = local.chain.ask(games.game(id))?;
            if deal.awaits_dealer() {
                local.deal(rng)?;
                deal = local.chain.ask(games.game(id))?;
            }
        }
        if !deal.klondike.is_solved() {
            alice.send(&mut local.chain, games.resign(id))?;
            writeln!(out, "Deal {deals}: stuck after {} moves, and abandoned.", deal.moves)?;
            continue;
        }
        let last = alice.send(&mut local.chain, games.finish(id))?.outcome;
        let total = local.chain.ask(games.game(id))?.moves;
        writeln!(out, "Deal {deals}:\n\n{}", text::picture(&dealt.klondike))?;
        writeln!(
            out,
            "After {} moves every card is face up:\n\n{}",
            deal.moves,
            text::picture(&deal.klondike)
        )?;
        writeln!(out, "The contract plays out the rest. Alice wins in {total} moves.")?;
        return Ok(Played {
            id,
            moves,
            last,
            json: json!({ "deals": deals, "moves": total, "winner": "Alice" }),
        });
    }
}

use super::stage::{Played, Stage, STAKE};
use crate::{commands::duel_view::board, local::Local};
use anyhow::{ensure, Context, Result};
use fastrand::Rng;
use inkade_core::games::ending;
use inkade_core::{
    call::AnyCall,
    contracts::duel,
    games::duel::{bot, DuelKind},
};
use inkade_native::{chain::Chain, history};
use inkade_table::duel::{Clock, Duel, RANKED_PLIES};
use inkade_traits::AccountId;
use serde_json::json;

/// A game that the first mover wins, and that is long enough for points yet short enough to read.
fn rehearse(kind: DuelKind, rng: &mut Rng) -> Vec<String> {
    loop {
        let (actions, ending) = bot::play_out(kind.start(), [3, 1], rng);
        let plies = actions.len();
        if ending.is_won_by_mover()
            && plies % 2 == 1
            && (RANKED_PLIES as usize..90).contains(&plies)
        {
            return actions;
        }
    }
}

pub(super) fn play(
    Stage { local, page }: &mut Stage,
    kind: DuelKind,
    contract: AccountId,
    rng: &mut Rng,
) -> Result<Played> {
    let Local { chain, players, .. } = local;
    let side = kind.start().turn();
    let stake = chain.token().show(STAKE);
    page.say(format!("Alice ({side:?}) and Bob ({:?}) each stake {stake}.", !side));
    let clock = Clock { base_seconds: 600, increment_seconds: 5 };
    let id =
        players[0].sit(chain, STAKE, duel(contract).create(side, clock, STAKE, None, None))?.value;
    players[1].sit(chain, STAKE, duel(contract).join(id))?;
    let mut moves = Vec::new();
    for (action, player) in rehearse(kind, rng).iter().zip(players[..2].iter().cycle()) {
        chain.advance(rng.u64(1_000..8_000));
        moves.push(super::send(
            player,
            chain,
            AnyCall::new(duel(contract).play(id, (**action).into())),
        )?);
    }

    let history = history::duel(chain, kind, contract, id)?;
    let end = *history.game.table.end().context("the game did not end")?;
    ensure!(end.winner == Some(0), "the contract disagrees with the rehearsal");
    let record = history.record(kind, &[], None)?;
    page.detail(format!("\n{}", record.split_once("\n\n").map_or("", |(_, moves)| moves)));
    page.detail(board(chain, contract, id)?);
    page.say(format!("Alice wins {} after {} plies.", ending::how(end.reason), moves.len()));
    let json =
        json!({ "plies": moves.len(), "fen": history.game.fen.to_string(), "winner": "Alice" });
    Ok(Played { id, last: moves.last().context("no move was made")?.clone(), moves, json })
}

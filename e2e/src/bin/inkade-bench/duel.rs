use crate::figures::Measured;
use inkade_core::{
    call::{events_of, Call, Outcome},
    contracts::{duel, game, manager},
    games::duel::{bot, DuelKind},
};
use inkade_e2e::{Match, World};
use inkade_native::chain::{Client, Signer, TOKEN};
use inkade_table::{
    duel::{Duel, DuelError},
    events::Ended,
    Game,
};
use inkade_traits::{SessionKey, DAY};
use serde_json::json;
use std::collections::BTreeMap;

/// How many seeded games of each kind are measured.
const GAMES: u64 = 40;

/// Every move of seeded games between bots, and the `ref_time`s by side and piece
/// of those that do not end the game.
fn moves(kind: DuelKind) -> (Vec<Outcome>, BTreeMap<char, Vec<u64>>) {
    let (mut w, [_, alice, bob, _]) = World::new();
    let burners = [w.open_channel(&alice), w.open_channel(&bob)];
    let mut all = Vec::new();
    let mut by_piece = BTreeMap::<_, Vec<_>>::new();
    for seed in 0..GAMES {
        let depths = [[2, 2], [2, 1], [1, 2], [0, 0]][seed as usize % 4];
        let (actions, _) = bot::play_out(kind.start(), depths, &mut fastrand::Rng::with_seed(seed));
        for burner in &burners {
            w.ok(burner, manager(w.manager).draw(TOKEN / 2));
        }
        let m = Match::start(&mut w, kind, burners.each_ref(), [TOKEN / 4; 2]);
        let mut position = kind.start();
        for (action, outcome) in actions.iter().zip(m.play(&mut w, &actions.join(" "))) {
            if events_of::<Ended>(&outcome.events, m.contract).is_empty() {
                by_piece.entry(position.piece(action)).or_default().push(outcome.ref_time);
            }
            position.play(action.as_bytes()).unwrap();
            all.push(outcome);
        }
    }
    (all, by_piece)
}

pub fn measure(kind: DuelKind) -> Measured {
    let (moves, by_piece) = moves(kind);
    let mean = |times: &Vec<u64>| times.iter().sum::<u64>() / times.len() as u64;
    let means: BTreeMap<_, _> =
        by_piece.iter().map(|(piece, times)| (piece.to_string(), mean(times))).collect();
    let spread = *means.values().max().unwrap() as f64 / *means.values().min().unwrap() as f64;
    let mut measured = Measured { moves, ..Measured::default() };
    measured
        .extra
        .extend([("spread".into(), json!(spread)), ("mean_by_piece".into(), json!(means))]);

    // One game comes first, so that the figures leave out what only a contract's first game pays.
    let (mut w, [owner, alice, bob, carol]) = World::new();
    let first = Match::start(&mut w, kind, [&carol, &owner], [TOKEN; 2]).win(&mut w).clone();
    let c = first.contract;
    let actions = &mut measured.actions;
    let created = w.ok(&alice, Match::creation(kind, c, TOKEN, TOKEN));
    let m = Match { id: created.value, players: [alice.clone(), bob.clone()], ..first };
    let joined = w.ok(&bob, duel(c).join(m.id).transferred_value(TOKEN)).outcome;
    let played = m.play(&mut w, &inkade_e2e::long_game(kind)[..40].join(" "));
    actions.add("create", &created.outcome);
    actions.add("join", &joined);
    let key = Some(SessionKey { account: carol.account(), expires_at: u64::MAX });
    actions.add("set_seat_key", &w.ok(&alice, game(c).set_seat_key(m.id, key)).outcome);
    actions.add("offer_draw", &w.ok(&alice, duel(c).offer_draw(m.id)).outcome);
    let mut branch = |name, wait, signer: &Signer, call: Call<_>| {
        let outcome = w.chain().and_undo(|chain| {
            chain.advance(wait);
            chain.send::<(), DuelError>(signer, call)
        });
        actions.add(name, &outcome.unwrap().outcome);
    };
    branch("accept_draw", 0, &bob, duel(c).accept_draw(m.id).into());
    branch("claim_timeout", DAY, &bob, duel(c).claim_timeout(m.id).into());
    let resigned = w.ok(&bob, duel(c).resign(m.id)).outcome;
    let reported = w.ok(&alice, game(c).report(m.id)).outcome;
    actions.add("resign", &resigned);
    actions.add("report", &reported);
    actions.add("withdraw", &w.ok(&owner, game(c).withdraw()).outcome);
    let lobby = w.ok(&alice, Match::creation(kind, c, TOKEN, TOKEN)).value;
    actions.add("leave", &w.ok(&alice, duel(c).leave(lobby)).outcome);
    measured.whole_game =
        [vec![created.outcome, joined], played, vec![resigned, reported]].concat();
    measured
}

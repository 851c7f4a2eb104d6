//! No deadline runs while the chain makes no blocks.

use crate::contracts::prelude::*;
use inkade_core::{
    contracts::halts,
    due::{Exit, GameRef},
};
use inkade_e2e::{GangwarsGame, LiveMatch, RhascauGame, SolitaireGame};
use inkade_native::{chain::Client, games::ReadGame};
use inkade_rules::klondike::Difficulty;
use inkade_table::{Halts, MOST_HALTED};

const ALLOWANCE: u64 = 1_250;
const HOUR: u64 = 3_600_000;

fn world() -> (World, [Signer; 4]) {
    let (mut w, people) = World::new();
    for kind in Kind::ALL {
        let contract = w.game(kind);
        w.ok(&people[0], halts(contract).set_block_allowance(Some(ALLOWANCE as u32)));
    }
    (w, people)
}

/// Makes so many blocks, each of which takes so long.
fn blocks(w: &mut World, count: u64, millis: u64) {
    for _ in 0..count {
        w.chain().advance(millis);
        w.chain().seal(Vec::new());
    }
}

/// How long a game has until its deadline.
fn left(w: &mut World, kind: impl Into<Kind>, id: u32) -> u64 {
    let kind = kind.into();
    let contract = w.game(kind);
    kind.table(w.chain(), contract, id).unwrap().deadline.saturating_sub(w.chain().time())
}

fn chess(w: &mut World, [_, alice, bob, _]: &[Signer; 4]) -> Match {
    Match::start(w, DuelKind::Chess, [alice, bob], [TOKEN; 2]).play_to(w, 2).clone()
}

#[test]
fn an_hour_without_blocks_ends_no_game_of_any_kind() {
    for kind in Kind::ALL {
        let (mut w, [_, alice, bob, _]) = world();
        let (id, waiter) = match kind.duel() {
            Some(duel) => (Match::start(&mut w, duel, [&alice, &bob], [TOKEN; 2]).id, bob),
            None if kind == Kind::Rhascau => (RhascauGame::start(&mut w, TOKEN).id, bob),
            None if kind == Kind::Solitaire => {
                (SolitaireGame::create(&mut w, &alice, Difficulty::Easy, false).id, alice)
            }
            None => (GangwarsGame::create(&mut w, GangwarsGame::terms(3)).id, bob),
        };
        let before = left(&mut w, kind, id);
        w.chain().advance(HOUR);
        // Only the game's own last block is charged.
        assert_eq!(left(&mut w, kind, id), before - ALLOWANCE, "{kind}");
        let claim = kind.exit(GameRef { contract: w.game(kind), id }, Exit::ClaimTimeout);
        let refusal = w.chain().send_any(&waiter, &claim).unwrap_err().to_string();
        assert!(refusal.contains("TooEarly"), "{kind}: {refusal}");

        blocks(&mut w, before / ALLOWANCE, ALLOWANCE);
        w.chain().send_any(&waiter, &claim).unwrap();
    }
}

#[test]
fn a_move_after_a_halt_keeps_its_clock() {
    let (mut w, people) = world();
    let m = chess(&mut w, &people);
    blocks(&mut w, 7, ALLOWANCE);
    w.chain().advance(HOUR);
    m.play_to(&mut w, 3);
    assert_eq!(m.view(&mut w).progress.time_left[0], 300_000 - 8 * ALLOWANCE + 2_000);
}

#[test]
fn banking_keeps_slack_from_hiding_a_halt_and_from_eating_one_up() {
    let outcomes = [false, true].map(|is_banked| {
        let (mut w, people) = world();
        let m = chess(&mut w, &people);
        let bank = |w: &mut World| match is_banked {
            true => drop(w.ok(&people[3], halts(m.contract).bank_halts(m.id))),
            false => blocks(w, 1, 0),
        };
        blocks(&mut w, 100, 1_000);
        bank(&mut w);
        w.chain().advance(60_000);
        bank(&mut w);
        blocks(&mut w, 100, 1_000);
        left(&mut w, Kind::Chess, m.id)
    });
    assert_eq!(outcomes, [300_000 - 203 * ALLOWANCE, 100_000 - ALLOWANCE]);
}

#[test]
fn a_halt_revives_no_game_and_moves_no_ended_one() {
    let (mut w, people) = world();
    let m = chess(&mut w, &people);
    blocks(&mut w, 300, 1_000);
    w.ok(&people[3], halts(m.contract).bank_halts(m.id));
    w.chain().advance(HOUR);
    w.refused(&people[1], m.call(&long_game(m.kind)[2]), DuelError::TimeIsUp);
    w.ok(&people[3], duel(m.contract).claim_timeout(m.id));
    let ended = m.view(&mut w);
    w.chain().advance(HOUR);
    assert_eq!(m.view(&mut w), ended);
}

#[test]
fn the_answer_to_a_contest_has_what_a_halt_added_to_its_window() {
    let (mut w, [_, alice, bob, carol]) = world();
    let m = LiveMatch::start(&mut w, DuelKind::Chess, [&alice, &bob], TOKEN, None);
    let turns = LiveMatch::turns(&long_game(DuelKind::Chess)[..10].join(" "));
    m.settle(&mut w, 1, &turns[..4], 3);
    w.chain().advance(HOUR);
    w.ok(&carol, halts(m.game.contract).bank_halts(m.game.id));
    m.settle(&mut w, 0, &turns, 10);
    assert_eq!(left(&mut w, Kind::Chess, m.game.id), 900_000 - ALLOWANCE);
}

#[test]
fn an_owner_cannot_stall_a_game_and_none_gains_more_than_30_days() {
    let (mut w, people) = world();
    let m = chess(&mut w, &people);
    w.ok(&people[0], halts(m.contract).set_block_allowance(Some(1)));
    blocks(&mut w, 300, 1_000);
    assert_eq!(left(&mut w, Kind::Chess, m.id), 0);

    let m = chess(&mut w, &people);
    let deadline = m.view(&mut w).table.deadline;
    for _ in 0..2 {
        w.chain().advance(20 * DAY);
        w.ok(&people[3], halts(m.contract).bank_halts(m.id));
    }
    assert_eq!(m.view(&mut w).table.deadline, deadline + u64::from(MOST_HALTED));
}

#[test]
fn only_the_owner_sets_the_allowance_which_is_off_until_then_and_never_zero() {
    let (mut w, [owner, alice, ..]) = World::new();
    for kind in Kind::ALL {
        let mut contract = halts(w.game(kind));
        assert_eq!(w.view(contract.block_allowance()), None);
        let not_owner = TableError::Owner(OwnerError::NotOwner);
        w.refused(&alice, contract.set_block_allowance(Some(1_000)), not_owner);
        w.refused(&owner, contract.set_block_allowance(Some(0)), TableError::BadTimeLimit);
        w.refused(&alice, contract.bank_halts(1), TableError::NoSuchGame);
        for allowance in [Some(1_000), None] {
            w.ok(&owner, contract.set_block_allowance(allowance));
            assert_eq!(w.view(contract.block_allowance()), allowance);
        }
    }
}

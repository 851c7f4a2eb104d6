//! Every ending that the rules bring about, from the usual start and for stakes.

use crate::contracts::prelude::*;
use inkade_core::games::duel::bot;
use inkade_native::history;
use inkade_table::events::Ended;

const STAKES: [u128; 2] = [10 * TOKEN, 5 * TOKEN];

/// A seeded random game that comes to this ending, by itself or as a claim.
pub fn game_ending_in(kind: DuelKind, wanted: Ending) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(5);
    let seeks_quiet =
        matches!(wanted, Ending::SeventyFiveMoves | Ending::FiftyMoves | Ending::FortyMoves);
    loop {
        let mut position = kind.start();
        let mut actions = Vec::new();
        loop {
            let mut action = bot::choose(&*position, 0, &mut rng);
            if seeks_quiet && kind == DuelKind::Checkers {
                // Kings that keep apart make no progress.
                let offers_capture = |action: &String| {
                    let mut after = position.copy();
                    after.play(action.as_bytes()).unwrap();
                    after.actions().iter().any(|reply| reply.contains('x'))
                };
                let quiet: Vec<_> =
                    position.actions().into_iter().filter(|a| !offers_capture(a)).collect();
                action = rng.choice(quiet).unwrap_or(action);
            }
            let ending = position.play(action.as_bytes()).unwrap();
            actions.push(action);
            if ending.or(position.claims().first().copied()) == Some(wanted) {
                return actions;
            } else if ending.is_some() {
                break;
            }
        }
    }
}

/// Plays the actions, then claims a draw if the game goes on, and checks all the money.
fn check(kind: DuelKind, actions: &str, reason: Ending) {
    let (mut w, [owner, alice, bob, _]) = World::new();
    let m = Match::start(&mut w, kind, [&alice, &bob], STAKES);
    let mut outcomes = m.play(&mut w, actions);
    let last_mover = (outcomes.len() as u8 + 1) % 2;
    if m.end(&mut w).is_none() {
        outcomes.push(w.ok(&bob, duel(m.contract).claim_draw(m.id, None)).outcome);
    }

    let end = m.end(&mut w).unwrap();
    assert_eq!((end.reason, end.winner), (reason, reason.is_won_by_mover().then_some(last_mover)));
    assert_eq!(
        events_of::<Ended>(&outcomes.pop().unwrap().events, m.contract),
        [Ended { id: m.id, end }]
    );
    let (worths, fee) = match end.winner {
        None => ([START, START], 0),
        Some(0) => ([START + 49 * TOKEN / 10, START - STAKES[1]], TOKEN / 10),
        Some(_) => ([START - STAKES[0], START + 98 * TOKEN / 10], TOKEN / 5),
    };
    assert_eq!([w.worth(&alice), w.worth(&bob)], worths);
    assert_eq!([w.view(game(m.contract).credit_of(owner.account())), w.held(m.contract)], [fee; 2]);
}

fn check_random(kind: DuelKind, reason: Ending) {
    check(kind, &game_ending_in(kind, reason).join(" "), reason);
}

#[test]
fn checkmate_by_either_side() {
    check(DuelKind::Chess, "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7", Ending::Checkmate);
    check(DuelKind::Chess, "f2f3 e7e5 g2g4 d8h4", Ending::Checkmate);
}

#[test]
fn stalemate() {
    check_random(DuelKind::Chess, Ending::Stalemate);
}

#[test]
fn insufficient_material() {
    check_random(DuelKind::Chess, Ending::InsufficientMaterial);
}

#[test]
fn threefold_and_fivefold_repetition() {
    check(DuelKind::Chess, &"g1f3 g8f6 f3g1 f6g8 ".repeat(2), Ending::Threefold);
    check(DuelKind::Chess, &"g1f3 g8f6 f3g1 f6g8 ".repeat(4), Ending::Fivefold);
    check_random(DuelKind::Checkers, Ending::Threefold);
}

#[test]
fn claims_for_lack_of_progress() {
    check_random(DuelKind::Chess, Ending::FiftyMoves);
    check_random(DuelKind::Checkers, Ending::FortyMoves);
}

#[test]
fn seventy_five_moves() {
    for kind in DuelKind::ALL {
        check_random(kind, Ending::SeventyFiveMoves);
    }
}

#[test]
fn no_moves() {
    check_random(DuelKind::Checkers, Ending::NoMoves);
}

/// A game of chess after which the side that is not to move has nothing to mate with.
pub fn until_hopeless() -> Vec<String> {
    let mut actions = game_ending_in(DuelKind::Chess, Ending::InsufficientMaterial);
    let mut position = DuelKind::Chess.start();
    let mut hopeless = |action: &String| {
        position.play(action.as_bytes()) == Ok(None) && !position.wins_on_time(!position.turn())
    };
    actions.truncate(actions.iter().position(&mut hopeless).unwrap() + 1);
    actions
}

#[test]
fn a_timeout_against_nothing_to_mate_with_is_a_draw() {
    let (mut w, [_, alice, bob, carol]) = World::new();
    let m = Match::start(&mut w, DuelKind::Chess, [&alice, &bob], STAKES);
    m.play(&mut w, &until_hopeless().join(" "));
    w.chain().advance(DAY);
    w.ok(&carol, duel(m.contract).claim_timeout(m.id));
    assert_eq!(
        m.end(&mut w).map(|end| (end.winner, end.reason)),
        Some((None, Ending::TimeoutDraw))
    );
    assert_eq!([w.worth(&alice), w.worth(&bob), w.held(m.contract)], [START, START, 0]);
}

#[test]
fn resigning_against_a_side_that_cannot_mate_is_a_draw() {
    // A game that leaves one side a bare king, and goes on.
    let mut rng = fastrand::Rng::with_seed(5);
    let (actions, bare) =
        std::iter::repeat_with(|| bot::play_out(DuelKind::Chess.start(), [0, 0], &mut rng).0)
            .find_map(|actions| {
                let mut position = DuelKind::Chess.start();
                (1..actions.len()).find_map(|plies| {
                    position.play(actions[plies - 1].as_bytes()).unwrap();
                    let bare = [Side::White, Side::Black]
                        .iter()
                        .position(|side| position.material(*side) == 0)?;
                    Some((actions[..plies].join(" "), bare))
                })
            })
            .unwrap();
    for (resigner, winner) in [(1 - bare, None), (bare, Some(1 - bare as u8))] {
        let (mut w, [_, alice, bob, _]) = World::new();
        let m = Match::start(&mut w, DuelKind::Chess, [&alice, &bob], STAKES);
        m.play(&mut w, &actions);
        w.ok(&m.players[resigner], duel(m.contract).resign(m.id));
        let end = m.end(&mut w).unwrap();
        assert_eq!((end.reason, end.winner), (Ending::Resignation, winner));
        assert_eq!([w.worth(&alice), w.worth(&bob)] == [START; 2], winner.is_none());
        w.ok(&alice, game(m.contract).report(m.id));
    }
}

#[test]
fn an_export_is_dated_by_the_first_move_and_pdn_keeps_to_its_standard() {
    let (mut w, [_, alice, bob, _]) = World::new();
    // A minute before the end of 2030.
    w.chain().set_time(1_924_991_940_000);
    let m = Match::from_fen(&mut w, DuelKind::Checkers, [&alice, &bob], "B:W14,15,22,23,31:B10");
    m.play(&mut w, "10x17x26");
    w.chain().advance(90_000);
    m.play(&mut w, "31x22");
    let history = history::duel(w.chain(), m.kind, m.contract, m.id).unwrap();
    let record = history.record(m.kind, &[], None).unwrap();
    let tags =
        Vec::from_iter(record.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()));
    assert_eq!(
        tags,
        ["Event", "Site", "Date", "White", "Black", "Result", "TimeControl", "FEN", "GameType"]
    );
    assert!(
        record.contains("[Date \"2030.12.31\"]")
            && record.ends_with("\n1. 10x17x26 31x22 {no moves} *\n"),
        "{record}"
    );
}

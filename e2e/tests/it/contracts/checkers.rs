//! What is particular to checkers, with faults that other programs have shipped.

use crate::contracts::prelude::*;
use inkade_rules::{FenError, MoveError, PositionError, SetupError};
use inkade_traits::Text;

/// Starts from a position, sees some moves refused, makes one, and tells the position after it.
fn attempt(fen: &str, refused: &[(&str, MoveError)], action: &str) -> (String, Option<Ending>) {
    let (mut w, [_, alice, bob, _]) = World::new();
    let m = Match::from_fen(&mut w, DuelKind::Checkers, [&alice, &bob], fen);
    for (action, error) in refused {
        w.refused(&alice, m.call(action), *error);
    }
    m.play(&mut w, action);
    let end = m.end(&mut w);
    assert!(end.is_none_or(|end| end.winner == Some(0)));
    (m.view(&mut w).fen.to_string(), end.map(|end| end.reason))
}

#[test]
fn each_bad_move_has_its_error() {
    let refused = [
        ("14", MoveError::Unreadable),
        ("14-33", MoveError::Unreadable),
        ("14--18", MoveError::Unreadable),
        ("e2e4", MoveError::Unreadable),
        ("1-5", MoveError::EmptySquare),
        ("32-28", MoveError::NotYourPiece),
        // Backwards, onto a piece, over its own side, two steps, and a king that flies.
        ("14-10", MoveError::Unreachable),
        ("14-18", MoveError::Unreachable),
        ("14x23", MoveError::Unreachable),
        ("14-17-21", MoveError::Unreachable),
        ("4-15", MoveError::Unreachable),
    ];
    assert_eq!(attempt("B:W32:B14,18,K4", &refused, "14-17").0, "W:W32:BK4,17,18");
}

#[test]
fn a_man_does_not_capture_backwards() {
    assert_eq!(
        attempt("B:W10,32:B14", &[("14x7", MoveError::Unreachable)], "14-18").0,
        "W:W10,32:B18"
    );
}

#[test]
fn any_capture_may_be_chosen_but_one_must_be() {
    let fen = "B:W14,16,23:B9,11";
    let refused = [("9-13", MoveError::CaptureRequired), ("9x18", MoveError::CaptureUnfinished)];
    assert_eq!(attempt(fen, &refused, "11x20").0, "W:W14,23:B9,20");
    assert_eq!(attempt(fen, &[], "9x18x27").0, "W:W16:B11,27");
}

#[test]
fn a_man_crowned_by_a_jump_does_not_jump_on() {
    assert_eq!(
        attempt("B:W26,27:B22", &[("22x31x24", MoveError::Unreachable)], "22x31").0,
        "W:W27:BK31"
    );
}

#[test]
fn a_king_jumps_on_through_the_far_row() {
    assert_eq!(
        attempt("B:W26,27,5:BK22", &[("22x31", MoveError::CaptureUnfinished)], "22x31x24").0,
        "W:W5:BK24"
    );
}

#[test]
fn a_kings_capture_counts_when_a_man_could_also_jump() {
    let fen = "B:W8,26,27:B3,K22";
    assert_eq!(
        attempt(fen, &[("22x31", MoveError::CaptureUnfinished)], "22x31x24").0,
        "W:W8:B3,K24"
    );
    assert_eq!(attempt(fen, &[], "3x12").0, "W:W26,27:B12,K22");
}

#[test]
fn a_circuit_ends_where_it_began_and_jumps_nothing_twice() {
    let refused = [
        ("10x17x26x19", MoveError::CaptureUnfinished),
        ("10x17x10", MoveError::Unreachable),
        ("10x17x26x19x10x17", MoveError::Unreachable),
    ];
    for circuit in ["10x17x26x19x10", "10x19x26x17x10"] {
        assert_eq!(attempt("B:W14,15,22,23,32:BK10", &refused, circuit).0, "W:W32:BK10");
    }
}

#[test]
fn a_blocked_side_loses_at_once_as_does_one_with_no_pieces() {
    assert_eq!(
        attempt("B:W29:B21,22", &[], "21-25"),
        ("W:W29:B22,25".into(), Some(Ending::NoMoves))
    );
    assert_eq!(attempt("W:W18:B14", &[], "18x9"), ("B:W9:B".into(), Some(Ending::NoMoves)));
}

#[test]
fn forty_quiet_moves_are_a_claim_and_seventy_five_a_draw() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let m = Match::from_fen(&mut w, DuelKind::Checkers, [&alice, &bob], "B:WK32:BK1,4");
    let shuffle = |w: &mut World, plies: std::ops::Range<usize>| {
        let round = ["1-5", "32-28", "5-1", "28-32"];
        m.play(w, &plies.map(|ply| round[ply % 4]).collect::<Vec<_>>().join(" "));
        (m.view(w).claims, m.end(w).map(|end| end.reason))
    };
    // Unlike in chess, a fifth occurrence ends nothing.
    assert_eq!(shuffle(&mut w, 0..79), (vec![Ending::Threefold], None));
    assert_eq!(shuffle(&mut w, 79..80), (vec![Ending::Threefold, Ending::FortyMoves], None));
    m.play(&mut w, "4-8 32-28 8-12");
    assert_eq!(m.view(&mut w).claims, [], "a man's move starts the count again");
    assert_eq!(shuffle(&mut w, 3..152).1, None);
    assert_eq!(shuffle(&mut w, 152..153).1, Some(Ending::SeventyFiveMoves));
}

#[test]
fn each_bad_position_has_its_error() {
    let (mut w, [_, alice, ..]) = World::new();
    let table: [(&str, SetupError); 7] = [
        ("X:W21:B1", FenError::Turn.into()),
        ("B:W21:B21", FenError::Pieces.into()),
        ("B:W21:B1:Z", FenError::Counters.into()),
        ("B:W21:B1-13", PositionError::TooManyPieces.into()),
        ("B:W4:B1", PositionError::PieceOnLastRow.into()),
        ("W:W29:B22,25", SetupError::Finished),
        ("W:W29:B", SetupError::Finished),
    ];
    for (fen, error) in table {
        let create =
            duel(w.game(DuelKind::Checkers)).create(Side::White, CLOCK, 0, None, Some(fen.into()));
        w.refused(&alice, create, error);
    }
}

#[test]
fn the_board_shows_men_kings_and_numbers() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let m = Match::from_fen(&mut w, DuelKind::Checkers, [&alice, &bob], "B:WK5,32:B1,K29");
    let rows = w.view(duel(m.contract).board(m.id)).unwrap();
    assert_eq!(rows[..2], ["  b   .   .   .  1-4", "W   .   .   .    5-8"].map(Text::from));
    assert_eq!(rows[7..], ["B   .   .   w    29-32"].map(Text::from));
}

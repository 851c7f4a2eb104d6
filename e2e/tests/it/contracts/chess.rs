//! What is particular to chess.

use crate::contracts::prelude::*;
use inkade_rules::{FenError, MoveError, PositionError, SetupError};
use inkade_traits::Text;

#[test]
fn each_bad_move_has_its_error() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let m = Match::from_fen(
        &mut w,
        DuelKind::Chess,
        [&alice, &bob],
        "4r1k1/P7/8/8/8/8/4N2P/4K2R w - - 0 1",
    );
    let table = [
        ("Nf3", MoveError::Unreadable),
        ("", MoveError::Unreadable),
        ("a7a8k", MoveError::Unreadable),
        ("h2h9", MoveError::Unreadable),
        ("d4d5", MoveError::EmptySquare),
        ("e8e7", MoveError::NotYourPiece),
        ("h2h5", MoveError::Unreachable),
        ("h1h1", MoveError::Unreachable),
        ("e2c3", MoveError::KingInCheck),
        ("e1g1", MoveError::CannotCastle),
        ("a7a8", MoveError::PromotionMissing),
        ("h2h3q", MoveError::NotAPromotion),
    ];
    for (action, error) in table {
        w.refused(&alice, m.call(action), error);
    }
    w.refused(&alice, m.call(&"e".repeat(15_000)), MoveError::Unreadable);
    w.refused(&alice, duel(m.contract).play(m.id, Text(vec![0xff; 4])), MoveError::Unreadable);
}

#[test]
fn each_bad_position_has_its_error() {
    let (mut w, [_, alice, ..]) = World::new();
    let table: [(&str, SetupError); 15] = [
        ("4k3/8 w - -", FenError::Pieces.into()),
        ("4k3/8/8/8/8/8/8/R3K3 x - -", FenError::Turn.into()),
        ("4k3/8/8/8/8/8/8/R3K3 w A -", FenError::Castling.into()),
        ("4k3/8/8/8/8/8/8/R3K3 w - e9", FenError::EnPassant.into()),
        ("4k3/8/8/8/8/8/8/R3K3 w - - x 1", FenError::Counters.into()),
        ("8/8/8/8/8/8/8/R3K3 w - -", PositionError::KingCount.into()),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", PositionError::TooManyPieces.into()),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", PositionError::PieceOnLastRow.into()),
        ("R3k3/8/8/8/8/8/8/4K3 w - -", PositionError::ImpossibleCheck.into()),
        ("R3k2R/8/8/8/8/8/4R3/4K3 b - -", PositionError::ImpossibleCheck.into()),
        ("4k3/8/8/8/8/8/8/R3K3 w K -", PositionError::CastlingRights.into()),
        ("4k3/8/8/8/8/8/8/R3K3 w - e6", PositionError::EnPassantSquare.into()),
        ("R6k/8/6K1/8/8/8/8/8 b - -", SetupError::Finished),
        ("4k3/8/8/8/8/8/8/N3K3 w - -", SetupError::Finished),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 150 99", SetupError::Finished),
    ];
    for (fen, error) in table {
        let create =
            duel(w.game(DuelKind::Chess)).create(Side::White, CLOCK, 0, None, Some(fen.into()));
        w.refused(&alice, create, error);
    }
}

#[test]
fn castling_en_passant_and_promotions_show_on_the_board() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let m = Match::from_fen(
        &mut w,
        DuelKind::Chess,
        [&alice, &bob],
        "r3k3/3p2PP/8/4P3/8/8/pp6/4K2R w Kq - 0 1",
    );
    m.play(&mut w, "e1g1 d7d5");
    assert_eq!(m.view(&mut w).fen.to_string(), "r3k3/6PP/8/3pP3/8/8/pp6/5RK1 w q d6 0 2");
    m.play(&mut w, "e5d6 e8c8 g7g8n a2a1r h7h8q b2b1b");
    let rows = w.view(duel(m.contract).board(m.id)).unwrap();
    let expected = [
        "8 . . k r . . N Q",
        "7 . . . . . . . .",
        "6 . . . P . . . .",
        "5 . . . . . . . .",
        "4 . . . . . . . .",
        "3 . . . . . . . .",
        "2 . . . . . . . .",
        "1 r b . . . R K .",
        "  a b c d e f g h",
    ];
    assert_eq!(rows, expected.map(Text::from));
}

#[test]
fn mate_outranks_the_draws_for_lack_of_progress() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 149 120";
    for (action, reason) in [("a1a8", Ending::Checkmate), ("a1a2", Ending::SeventyFiveMoves)] {
        let m = Match::from_fen(&mut w, DuelKind::Chess, [&alice, &bob], fen);
        w.ok(&alice, duel(m.contract).claim_draw(m.id, Some(action.into())));
        assert_eq!(m.end(&mut w).unwrap().reason, reason);
    }
}

#[test]
fn fifty_moves_are_claimable_from_the_hundredth_ply() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let m = Match::from_fen(
        &mut w,
        DuelKind::Chess,
        [&alice, &bob],
        "7k/8/8/8/8/8/P7/R3K3 w Q - 99 80",
    );
    w.refused(&alice, duel(m.contract).claim_draw(m.id, None), DuelError::NoDrawToClaim);
    w.refused(
        &alice,
        duel(m.contract).claim_draw(m.id, Some("a2a3".into())),
        DuelError::NoDrawToClaim,
    );
    // Castling loses a right, and is no progress all the same.
    m.play(&mut w, "e1c1");
    assert_eq!(m.view(&mut w).claims, [Ending::FiftyMoves]);
}

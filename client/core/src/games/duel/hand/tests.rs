use super::*;
use inkade_rules::checkers::square_of;

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const DOUBLE_JUMP: &str = "B:W14,22,32:B9,1";

/// A hand that is told squares by their names.
struct Player(Hand);

impl Player {
    fn at(fen: &str, side: Side, is_my_move: bool) -> Self {
        let kind = if fen.contains('/') { DuelKind::Chess } else { DuelKind::Checkers };
        Self(Hand::new(kind, fen.as_bytes(), side, is_my_move).unwrap())
    }

    /// Taps such as `e2` and drags such as `e2>e4`. It gives the last one's action or objection.
    fn does(&mut self, touches: &str) -> String {
        let square = |name: &str| match name.parse() {
            Ok(number) => square_of(number).unwrap(),
            Err(_) => Square::new(name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1'),
        };
        let mut last = String::new();
        for touch in touches.split(' ') {
            assert_eq!(last, "", "before {touch}");
            last = self.answer(match touch.split_once('>') {
                Some((from, to)) => Touch::Drop(square(from), square(to)),
                None => Touch::Tap(square(touch)),
            });
        }
        last
    }

    fn answer(&mut self, touch: Touch) -> String {
        self.0.take(touch).map_or_else(|error| error.to_string(), Option::unwrap_or_default)
    }

    /// The turn comes, in this position.
    fn turn(&mut self, fen: &str) -> String {
        let Hand { picker, premove, .. } =
            std::mem::replace(self, Self::at(fen, self.0.side, true)).0;
        self.0.keep(&picker.path, &premove);
        self.answer(Touch::Turn)
    }
}

#[test]
fn a_king_that_is_dropped_on_its_rook_castles_and_a_tap_picks_the_rook_up() {
    let white = || Player::at(CASTLES, Side::White, true);
    assert_eq!([white().does("e1>h1"), white().does("e1>a1")], ["e1g1", "e1c1"]);
    assert_eq!(white().does("e1 h1 h5"), "h1h5");
    assert_eq!(Player::at(&CASTLES.replace(" w ", " b "), Side::Black, true).does("e8>a8"), "e8c8");
    let refusal = Player::at(&CASTLES.replace("KQkq", "Q"), Side::White, true).does("e1>h1");
    assert!(refusal.contains("right to castle"), "{refusal}");
}

#[test]
fn a_drop_on_ones_own_piece_picks_up_nothing() {
    let mut white = Player::at(CASTLES, Side::White, true);
    assert_eq!(
        (white.does("a1>e1").as_str(), white.0.held()),
        ("The piece cannot get there.", &[][..])
    );
}

#[test]
fn several_jumps_are_made_to_their_end_or_hop_by_hop() {
    for touches in ["9>25", "9>18 18>25", "9 25", "9 18 25", "9>18 25", "9 18 18>25"] {
        assert_eq!(
            Player::at(DOUBLE_JUMP, Side::Black, true).does(touches),
            "9x18x25",
            "{touches}"
        );
    }
}

#[test]
fn of_two_captures_with_one_end_neither_is_guessed() {
    let mut black = Player::at("B:W14,15,22,23,32:B10", Side::Black, true);
    assert!(black.does("10>26").contains("More than one capture"));
    assert_eq!(black.does("10>19 19>26"), "10x19x26");
}

#[test]
fn several_jumps_can_be_premoved() {
    for touches in ["9>25", "9>18 18>25", "9 25", "9 18 25"] {
        let mut black = Player::at("W:W17,22,32:B9,1", Side::Black, false);
        assert_eq!([black.does(touches), black.turn(DOUBLE_JUMP)], ["", "9x18x25"], "{touches}");
    }
    let mut black = Player::at("W:W17,22,32:B9,1", Side::Black, false);
    assert_eq!(
        [black.does("9>18"), black.turn(DOUBLE_JUMP), black.does("25")],
        ["", "", "9x18x25"]
    );
}

#[test]
fn a_premove_castles_and_promotes_to_a_queen() {
    let fen = "4k3/P7/8/8/8/8/8/4K2R w K - 0 1";
    for (touches, action) in [("e1>h1", "e1g1"), ("a7 a8", "a7a8q")] {
        let mut white = Player::at(&fen.replace(" w ", " b "), Side::White, false);
        assert_eq!([white.does(touches), white.turn(fen)], ["", action]);
    }
}

#[test]
fn a_premove_whose_piece_is_taken_or_whose_way_is_shut_does_nothing() {
    for after in ["4k3/8/8/8/8/8/8/r3K2R w K - 0 2", "4k3/8/8/8/r7/8/8/R3K2R w KQ - 0 2"] {
        let mut white = Player::at("r3k3/8/8/8/8/8/8/R3K2R b KQ - 0 1", Side::White, false);
        assert_eq!([white.does("a1>a7"), white.turn(after)], ["", ""]);
        assert_eq!((white.0.held(), &white.0.premove[..]), (&[][..], &[][..]));
    }
}

#[test]
fn a_tap_beside_the_choice_of_a_piece_calls_the_promotion_off() {
    let mut white = Player::at("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", Side::White, true);
    assert_eq!((white.does("a7>a8 d4").as_str(), white.0.held()), ("", &[][..]));
    assert_eq!([white.does("a7>a8"), white.answer(Touch::Promote('n'))], ["", "a7a8n"]);
}

#[test]
fn typing_nothing_is_told_plainly() {
    let error = Player::at(CASTLES, Side::White, true).0.picker.read(" ").unwrap_err();
    assert_eq!(error.to_string(), "Type a move first.");
}

//! Files that could be taken for another game than the one that they tell.

use inkade::replay::Replayer;
use inkade_core::{
    games::duel::{bot, DuelKind, Numbering},
    notation::records::records,
};

const CHESS: DuelKind = DuelKind::Chess;
const CHECKERS: DuelKind = DuelKind::Checkers;

/// Each game's plies and the first field of its FEN, or its error.
fn replay(replayer: &mut Replayer, kind: DuelKind, text: &str) -> Vec<String> {
    let row = |record| {
        let replayed = replayer.replay(&record).unwrap();
        replayed.error.unwrap_or_else(|| {
            let game = replayed.game.unwrap();
            format!("{} {}", game.progress.plies, game.fen.to_string().split(' ').next().unwrap())
        })
    };
    records(text, kind).map(row).collect()
}

/// Each text must give what its plain form gives.
fn same(kind: DuelKind, table: &[(&str, &str)]) {
    let replayer = &mut Replayer::new(kind).unwrap();
    for (text, plain) in table {
        let expected = replay(replayer, kind, plain);
        assert!(expected.iter().all(|row| row.starts_with(char::is_numeric)), "{expected:?}");
        assert_eq!(replay(replayer, kind, text), expected, "{text}");
    }
}

fn refused(kind: DuelKind, table: &[(&str, &str)]) {
    let replayer = &mut Replayer::new(kind).unwrap();
    for (text, cause) in table {
        let rows = replay(replayer, kind, text);
        assert!(matches!(&rows[..], [row] if row.contains(cause)), "{text}: {rows:?}");
    }
}

#[test]
fn a_game_is_neither_split_nor_merged() {
    same(
        CHESS,
        &[
            ("[Event \"A\"]\n[Annotator \"B\"]\n[Annotator \"C\"]\n[Event \"A\"]\n\n1. e4 *", "e4"),
            ("1. e4 e5 2. Nf3 Nc6\n\n1. d4 d5", "e4 e5 Nf3 Nc6 * d4 d5"),
            ("1.e4\n1.d4\n1 c4 c5", "e4 * d4 * c4 c5"),
            ("1. e4 e5 {or 1... c5 2. Nf3} 3. Nf3 {a} 2... Nc6", "e4 e5 Nf3 Nc6"),
            ("1. e4 1. e5 2. Nf3 2. ... Nc6", "e4 e5 Nf3 Nc6"),
            ("[Event \"A\"]\n1. e4 e5 [#] 2. Nf3\n[White is\nwell [so far]] Nc6 [The \"usual\"] 1-0 [Black resigns]", "e4 e5 Nf3 Nc6"),
            ("[Result \"0-0\"]\n\n0-0\n\n[Event \"B\"]\n[Result \"0-0\"]\n1. e4 0-0", "[Event \"A\"] * [Event \"B\"] e4"),
            ("[Event \"A name that an editor\nhas wrapped\"]\n[White\n\"A\"]\n1. e4 *", "e4"),
            ("1. e4 {a { b} e5 {c {d} and {e} more} 2. Nf3", "e4 e5 Nf3"),
            ("1.e4 e52.Nf3 Nc63.Bb5 a61-0 1.f3 e5 2.g4 Qh4#0-1 d4", "e4 e5 Nf3 Nc6 Bb5 a6 * f3 e5 g4 Qh4 * d4"),
        ],
    );
    same(
        CHECKERS,
        &[
            ("[Event \"A\"]\n[Round \"1\"]\n[Round \"2\"]\n1. 11-15 [#] 23-19 *", "11-15 23-19"),
            (
                "1. 11-15 23-192.8-11 22-171-0 1. 9-13\n\n1. 10-14",
                "11-15 23-19 8-11 22-17 * 9-13 * 10-14",
            ),
            ("[FEN \"W:W32:B1\"] 1. 32-28 2. 1-5 28-24", "[FEN \"W:W32:B1\"] 32-28 1-5 28-24"),
            ("[FEN \"W:W32:B1\"] 1. 32-28 1-5 2. 28-24", "[FEN \"W:W32:B1\"] 32-28 1-5 28-24"),
        ],
    );
}

#[test]
fn the_numbers_around_a_move_that_resumes_the_game_decide() {
    const SPANISH: &str = "e4 e5 Nf3 Nc6 Bb5 a6";
    same(
        CHESS,
        &[
            ("1. e4 e5 2. Nf3 (2. f4 exf4) 1... Nc6 3. Bb5 a6 *", SPANISH),
            ("1. e4 e5 2. Nf3 {best} 1... Nc6 3. Bb5 a6 *", SPANISH),
            ("1. e4 e5 2. Nf3 (2. f4 exf4 3. Nf3) $1 3. Nc6 3. Bb5 (3. Bc4) 9... a6 *", SPANISH),
            ("1. e4 e5 (1... c5) 1. Nf3 {a} 1...Nc6 (2... d6) {b} 2.Bb5 a6 *", SPANISH),
            ("1. e4 e5 {they repeat} 7. Nf3 Nc6 8. Bb5 a6 *", SPANISH),
            ("1. d4 d5 (1... Nf6 2. c4!}) 2. c4 *", "d4 d5 c4"),
        ],
    );
    refused(
        CHESS,
        &[
            ("1. d4 d5 2. Nf3 (2. c4) 3. e6 e3 4. Nf6 *", "at move 2... a move is missing"),
            ("1. d4 d5 (1... f5) 3. Nf3 Nf6 4. e3 *", "a move is missing"),
            ("1. Nf3 Nf6 (1... d5) 1... Nc3 2. Nc6 e4 3. e5 *", "a move too many"),
        ],
    );
}

#[test]
fn other_ways_to_write_a_move_are_read() {
    const CASTLES: &str = "[FEN \"r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1\"]";
    const PROMOTES: &str = "[FEN \"8/4P3/8/8/8/k7/8/K7 w - - 0 1\"]";
    same(
        CHESS,
        &[
            (&format!("{CASTLES} 1. e1h1 Kxa8"), &format!("{CASTLES} O-O O-O-O")),
            (&format!("{PROMOTES} 1. e8(Q) Kb3"), &format!("{PROMOTES} e8=Q Kb3")),
            (&format!("{PROMOTES} 1. e8=(R)+1-0"), &format!("{PROMOTES} e8=R")),
            ("1. e4 e5 2. bc4 nf6 3. bxf7+", "e4 e5 Bc4 Nf6 Bxf7"),
            ("1. b3 c5 2. e3 c4 3. bxc4", "b3 c5 e3 c4 b3c4"),
        ],
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    refused(
        CHESS,
        &[
            ("1. d4 d5 2. Nf3 3. e6 *", "at move 2... a move is missing"),
            ("1. d4 d5 2. Nf3 {a} 3. e6 *", "at move 2... a move is missing"),
            ("1. d4 d5 3. Nf3 *", "at move 2. a move is missing"),
            ("1 d4 d5 2 Nf3 3 e6 *", "at move 2... a move is missing"),
            ("[Event \"A\"] 2. Nf3 Nf6", "at move 1. a move is missing"),
            ("1. Nf3 Nf6 Nc3 2. Nc6", "a move too many"),
            ("1. 5254 5755", "move 1. 5254: this is not a move"),
            ("1. e4 {see {note} e5 } c5 *", "a comment has a brace inside"),
            ("1. e4 e5 } 2. Nf3", "a comment that was never opened"),
            ("1. e4 [see e5", "a square bracket is not closed"),
            ("1. e4 e5 2. Sf3 Sc6", "must be the English ones"),
            ("1. e4 e5 2. Кf3", "must be the English ones"),
            ("[FEN \"8/4P3/8/8/8/k7/8/K7 w - - 0 1\"] 1. e8=D", "must be the English ones"),
            ("[FEN \"r6k/1P6/8/8/8/8/8/4K3 w - - 0 1\"] 1. bxa8", "name its new piece"),
            ("[FEN \"2r4k/1P6/8/8/6B1/8/8/4K3 w - - 0 1\"] 1. bxc8", "name its new piece"),
            ("1. d4 d5 2. Bd2 e5 3. b2c3", "cannot get there"),
            (
                "[FEN \"bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w GEge - 0 1\"] 1. e4",
                "Chess960",
            ),
            (
                "[FEN \"bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1\"] 1. e4",
                "Chess960",
            ),
            (
                "[FEN \"k7/8/8/8/8/8/8/KR6 w - -\"]\n[FEN \"k7/8/8/8/8/8/8/K1R5 w - -\"] Ka2",
                "two different FEN",
            ),
        ],
    );
    refused(
        CHECKERS,
        &[
            ("[GameType \"21\"] 1. 1115 2319 2. 0811 *", "move 1. 1115: this is not a move"),
            ("1115 2319", "move 1. 1115: this is not a move"),
            ("1. 11-15 2. 23-19", "at move 1... a move is missing"),
            ("1. 32-28 19-23 2. 28x19 14x23 3. 37-32 *", "international draughts"),
            ("[FEN \"W:W31-50:B1-20\"] *", "international draughts"),
            ("1. c3-d4 f6-g5", "Russian"),
            ("1. 22-18 11-15", "only English draughts"),
        ],
    );
}

/// Whether a text is one game that plays to its end.
fn plays(kind: DuelKind, text: &str) -> bool {
    records(text, kind).all(|record| {
        let mut position = kind.start();
        let play = |written: &&str| {
            position.read(written).is_ok_and(|action| position.play(action.as_bytes()).is_ok())
        };
        record.moves.iter().all(play) && record.fault.is_none()
    })
}

/// Each game ends with the move after a number. The first of a last pair, if dropped, can leave a sound game.
#[test]
fn a_numbered_game_that_drops_or_doubles_a_move_is_refused() {
    let mut rng = fastrand::Rng::with_seed(20);
    for kind in DuelKind::ALL.repeat(25) {
        let mut position = kind.start();
        let numbering = Numbering::new(kind, &*position);
        let mut actions = bot::play_out(kind.start(), [0, 0], &mut rng).0;
        actions.truncate(rng.usize(2..40).min(actions.len() - 2) | 1);
        let moves = Vec::from_iter(actions.iter().map(|action| {
            let written = position.write(action);
            position.play(action.as_bytes()).unwrap();
            written
        }));
        let numbers_both = rng.bool();
        let text = |changed: usize, times: usize| {
            let word = |(ply, written): (usize, &String)| {
                let is_numbered = numbers_both || numbering.opens_move(ply);
                let number = if is_numbered { numbering.label(ply) } else { String::new() };
                format!(
                    "{number} {}",
                    format!("{written} ").repeat(if ply == changed { times } else { 1 })
                )
            };
            moves.iter().enumerate().map(word).collect::<String>()
        };
        assert!(plays(kind, &text(0, 1)), "{}", text(0, 1));
        for ply in 0..moves.len() - 1 {
            for times in [0, 2] {
                assert!(!plays(kind, &text(ply, times)), "{}", text(ply, times));
            }
        }
    }
}

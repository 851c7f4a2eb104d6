//! The arcade, driven by keys and clicks with no terminal.

use inkade_core::games::duel::{bot, DuelKind};
use inkade_e2e::{Sitting, SCENES};
use ratatui::style::Color;

#[track_caller]
fn shows(sitting: &mut Sitting, text: &str) {
    let screen = sitting.text();
    assert!(screen.contains(text), "{text} is not in\n{screen}");
}

/// With `INSTA_UPDATE=always` this writes the snapshots.
#[test]
fn each_screen_looks_as_its_snapshot_and_survives_any_size_and_no_colour() {
    for (name, keys) in SCENES {
        let mut sitting = Sitting::new(1);
        let coloured = sitting.press(keys).text();
        assert!(sitting.buffer().content.iter().any(|cell| cell.bg != Color::Reset));
        sitting.arcade.colour = false;
        assert!(sitting
            .buffer()
            .content
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        let plain = sitting.text();
        let screens = if plain == coloured {
            coloured
        } else {
            format!("{coloured}\nWithout colour:\n\n{plain}")
        };
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, screens);
        });

        for size in [(0, 0), (1, 1), (79, 24), (80, 23), (81, 25), (96, 29), (300, 100)] {
            sitting.size = size;
            assert_eq!(sitting.text().contains("INKADE"), size.0 >= 80 && size.1 >= 24);
        }
    }
}

#[test]
fn a_stake_is_placed_only_after_a_yes() {
    let mut sitting = Sitting::new(1);
    shows(sitting.click("chess #1").click("j join"), "Stake 10 UNIT on chess #1?");
    shows(sitting.press("\nj~n~"), "free, for 10 UNIT");
    shows(sitting.press("j").click("y yes"), "White to move");
    shows(sitting.press("\x1b~"), "chess #1      your turn");
    shows(&mut sitting, "989.");
}

#[test]
fn an_illegal_move_is_explained_and_costs_nothing() {
    let table = [
        ("1\n\n↑↑↑\n", "The piece cannot get there."),
        ("1\ntKe2\n", "Cannot play Ke2"),
        ("1\n↑↑↑↑↑\n↓\n", "The piece is the opponent's."),
        ("2\n↑↑\n", "No piece stands on the first square."),
        ("3\n~~3", "The vehicle is in its base."),
        ("3\n~~r", "The skill is cooling down"),
        ("4\n~w", "There is no face-up card to move."),
    ];
    for (keys, reason) in table {
        let mut sitting = Sitting::new(1);
        let (first, last) = keys.split_at(keys.char_indices().last().unwrap().0);
        let before = sitting.press(first).text().lines().next().map(String::from);
        shows(sitting.press(last), reason);
        assert_eq!(
            sitting.text().lines().next().map(String::from),
            before,
            "the balance is in the top row"
        );
    }
}

#[test]
fn two_people_play_with_the_mouse_and_a_pawn_chooses_its_piece() {
    let mut sitting = Sitting::new(1);
    sitting.click("FIDE rules").click("People").click("Enter start");
    let square =
        |name: &[u8]| (5 + 5 * u16::from(name[0] - b'a'), 3 + 2 * u16::from(b'8' - name[1]));
    for action in "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 h7h6 b7a8".split(' ') {
        sitting.click_at(square(action.as_bytes())).click_at(square(&action.as_bytes()[2..]));
    }
    shows(sitting.click("r rook"), "bxa8=R");
    shows(&mut sitting, "Your last fee: 0.000");
    shows(sitting.press("dy"), "Black offers a");
    shows(sitting.press("xy~"), "Alice wins by resignation");
}

#[test]
fn a_clock_runs_out_and_the_timeout_is_claimed() {
    let mut sitting = Sitting::new(1);
    shows(sitting.press("1↓↓←\nte4\n~"), " 2:58");
    shows(sitting.press(&"~".repeat(60)), "The time is up.");
    shows(sitting.press("c"), "Eve wins on time");
}

#[test]
fn bonus_is_refused_on_a_six() {
    let opening = |seed| {
        let mut sitting = Sitting::new(seed);
        sitting.press("3\n~~").text().contains("Rolls: 6").then_some(sitting)
    };
    shows((1..40).find_map(opening).unwrap().press("b"), "Bonus is refused");
}

#[test]
fn a_race_a_deal_and_a_battle_are_played_to_their_ends() {
    let mut sitting = Sitting::new(1);
    sitting.press("3\n~~");
    shows(sitting.press("b"), "Bonus. Now move");
    shows(sitting.press("ud→\n").click("▴2"), "Dash A");
    (0..200).find(|_| sitting.press("a~~").text().contains("wins by a full lap")).unwrap();

    let mut play_a_deal = || {
        sitting.press("\x1b4→\n~");
        let end = std::iter::repeat_with(|| sitting.press("a~").text())
            .find(|screen| screen.contains("no way on") || screen.contains("Solved!"));
        let is_solved = end.unwrap().contains("Solved!");
        sitting.press(if is_solved { "" } else { "xy" });
        is_solved
    };
    assert!((0..10).any(|_| play_a_deal()));

    shows(sitting.press("\x1b5\n~~~~e"), "Your crates: ");
    shows(sitting.press("\x1b5\n~~~~"), ", +");
    shows(sitting.press("\x1b~"), "more reach");
    assert!(!sitting.text().contains("SER  0 points"));
}

#[test]
fn slow_random_keys_and_clicks_never_panic() {
    let keys: Vec<_> = "12345677wpdrbkeuaahtyyyxjlcom? \n\n\n\n←→↑↓←→↑↓~~\x1b".chars().collect();
    for game in 1..=5 {
        let mut sitting = Sitting::new(game);
        let mut rng = fastrand::Rng::with_seed(game);
        sitting.press(&format!("{game}\n"));
        for _ in 0..400 {
            match rng.bool() {
                true => sitting.click_at((rng.u16(..80), rng.u16(..23))),
                false => sitting.press(&rng.choice(&keys).unwrap().to_string()),
            };
            shows(&mut sitting, "INKADE");
        }
    }
}

#[test]
fn an_ended_game_shows_its_points_and_offers_a_rematch_and_its_record() {
    let mut sitting = Sitting::new(1);
    let folder = tempfile::tempdir().unwrap();
    sitting.arcade.save_in(folder.path().into());
    shows(sitting.press("1→\n"), "Your last fee");
    for action in "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7 Ke7 Nd5".split(' ') {
        sitting.press(&format!("t{action}\n"));
    }
    shows(sitting.press("~"), "300 points, rated 1216: +300 (playing 50, winning 150");
    shows(sitting.press("s"), "Saved as chess-2.pgn.");
    shows(sitting.press("s"), "Saved as chess-2-2.pgn.");
    let record = std::fs::read_to_string(folder.path().join("chess-2.pgn")).unwrap();
    assert!(
        record.contains("7. Nd5#\n{checkmate} 1-0") && record.contains("2025.01.01"),
        "{record}"
    );
    shows(sitting.press("m"), "chess #3");
    shows(sitting.press("te4\nxy~"), "This game earns no points.");

    shows(sitting.press("\x1bb"), "1 played, 1 won, 0 drawn, rated 1216");
    shows(sitting.press("\n"), "badge 1");
    shows(sitting.press("\x1bc\n10\n"), "Put 10 UNIT into your channel?");
    shows(sitting.press("y"), "Channel    908 UNIT");
}

#[test]
fn each_game_has_a_page_of_rules_and_keys_that_fits() {
    for game in 1..=5 {
        let mut sitting = Sitting::new(1);
        shows(sitting.press(&format!("{game}?")), "How to play");
        shows(sitting.press("\x1b\n~?"), "play again, once the game has ended");
    }
}

#[test]
fn a_races_log_tells_of_destroyed_vehicles() {
    let mut sitting = Sitting::new(1);
    sitting.press("3\n~~");
    assert!((0..40).any(|_| sitting.press("a~").text().contains(" destroyed")));
}

fn wins_against_random(kind: DuelKind) -> usize {
    let wins = |seed: &u64| {
        let mut position = kind.start();
        let mut rng = fastrand::Rng::with_seed(*seed);
        let side = [position.turn(), !position.turn()][*seed as usize % 2];
        loop {
            let is_bot = position.turn() == side;
            let action = if is_bot {
                bot::best(kind, &*position, &mut rng)
            } else {
                bot::choose(&*position, 0, &mut rng)
            };
            if let Some(ending) = position.play(action.as_bytes()).unwrap() {
                return is_bot && ending.is_won_by_mover();
            }
        }
    };
    (0..100).filter(wins).count()
}

#[test]
fn slow_the_bots_beat_a_random_player_at_least_95_times_in_100() {
    let wins = DuelKind::ALL.map(wins_against_random);
    println!("{wins:?}");
    assert!(wins.iter().all(|wins| *wins >= 95), "{wins:?}");
}

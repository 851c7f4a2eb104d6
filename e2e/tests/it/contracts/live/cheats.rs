//! What a cheat can try.

use super::*;
use inkade_traits::SessionKey;

/// After it, Black could mate with `d8h4`.
const BLUNDER: &str = "f2f3 e7e5 g2g4";

fn chess(test: impl Fn(&mut World, &LiveMatch, [&Signer; 2])) {
    let (mut w, [_, alice, bob, _]) = World::new();
    let m = LiveMatch::start(&mut w, DuelKind::Chess, [&alice, &bob], 10 * TOKEN, None);
    test(&mut w, &m, [&alice, &bob]);
}

#[test]
fn an_old_transcript_or_an_empty_one_is_replaced_by_the_answer() {
    for (plies, signed) in [(0, 0), (4, 3)] {
        each_live(|w, m, turns, _| {
            m.settle(w, 1, &turns[..plies], signed);
            let since = w.chain().time();
            w.chain().advance(GRACE / 2);
            m.settle(w, 0, turns, 20);
            let view = m.game.view(w);
            assert_eq!((view.progress.plies, view.table.deadline), (20, since + GRACE + BASE));
            assert_eq!(m.live(w).unwrap().phase, Phase::OnChain);
        });
    }
}

#[test]
fn going_back_to_a_missed_mate_waits_for_the_answer() {
    chess(|w, m, _| {
        m.settle(w, 1, &LiveMatch::turns(&format!("{BLUNDER} d8h4")), 3);
        assert_eq!(result(w, m), None);
        m.settle(w, 0, &LiveMatch::turns(&format!("{BLUNDER} a7a6")), 4);
        m.game.play(w, "h2h4");
        assert_eq!(result(w, m), None);
    });
}

#[test]
fn going_back_to_an_offer_that_lapsed_waits_for_the_answer() {
    each_live(|w, m, turns, [_, bob]| {
        let mut turns = turns.to_vec();
        turns[10].intent = Intent::Draw;
        m.settle(w, 1, &LiveMatch::and(&turns[..11], 1, Intent::Draw), 11);
        assert_eq!(result(w, m), None);
        m.settle(w, 0, &turns, 20);
        w.refused(bob, duel(m.game.contract).accept_draw(m.game.id), DuelError::NoDrawOffer);
        assert!(m.game.view(w).table.ranked);
    });
}

#[test]
fn of_two_moves_at_one_ply_the_answer_picks_the_one_that_was_played() {
    chess(|w, m, _| {
        m.settle(w, 0, &LiveMatch::turns("f2f3 e7e5 e2e4"), 2);
        m.settle(w, 1, &LiveMatch::turns(BLUNDER), 3);
        m.game.play(w, "d8h4");
        assert_eq!(result(w, m), Some((Some(1), Ending::Checkmate)));
    });
}

#[test]
fn a_signature_counts_for_no_other_game_contract_purpose_or_key() {
    each_live(|w, m, turns, players @ [alice, _]| {
        let resigned = LiveMatch::and(turns, 1, Intent::Resign);
        let mut elsewhere = m.clone();
        elsewhere.game.contract = w.manager;
        let purpose = [b"inkade:LIVE", &m.message(&resigned)[11..]].concat();
        for signature in [
            LiveMatch::start(w, m.game.kind, players, 0, None).sign(1, &resigned),
            elsewhere.sign(1, &resigned),
            m.keys[1].sign_for_contract(&purpose).unwrap(),
            m.sign(0, &resigned),
            m.sign(1, turns),
            [0; 65],
            [0xff; 65],
        ] {
            let call =
                live_duel(m.game.contract).settle(m.game.id, resigned.clone(), 21, signature);
            w.refused(alice, call, LiveError::BadSignature);
        }
    });
}

#[test]
fn a_new_seat_key_disowns_nothing() {
    each_live(|w, m, turns, [_, bob]| {
        let key = SessionKey { account: [7; 32].into(), expires_at: u64::MAX };
        w.ok(bob, game(m.game.contract).set_seat_key(m.game.id, Some(key)));
        w.refused(
            bob,
            live_duel(m.game.contract).join_live(m.game.id, key.account),
            TableError::AlreadyStarted,
        );
        m.settle(w, 0, &LiveMatch::and(turns, 1, Intent::Flag), 21);
        assert_eq!(result(w, m), Some((Some(0), Ending::Timeout)));
    });
}

#[test]
fn the_replay_refuses_false_time_and_false_turns() {
    each_live(|w, m, turns, [alice, _]| {
        let illegal = DuelError::Move(inkade_rules::MoveError::Unreadable);
        type Forgery = fn(&mut Turn);
        let forgeries: [(usize, Forgery, LiveError); 8] = [
            (10, |turn| turn.time_left = BASE + 2_001, LiveError::BadTime),
            (10, |turn| turn.time_left = u64::MAX, LiveError::BadTime),
            (10, |turn| turn.time_left = 2_000, LiveError::BadTime),
            (0, |turn| turn.time_left = BASE + 1, LiveError::BadTime),
            (10, |turn| turn.action = "nonsense".into(), illegal.into()),
            (10, |turn| turn.action = "".into(), LiveError::BadTurn),
            (10, |turn| turn.intent = Intent::Resign, LiveError::BadTurn),
            (4, |turn| turn.seat = 2, LiveError::BadTurn),
        ];
        for (ply, forge, error) in forgeries {
            let mut forged = turns[..11].to_vec();
            forge(&mut forged[ply]);
            w.refused(alice, m.settlement(0, &forged, 10), error);
        }
        // One turn may follow the signature, and it must be the sender's.
        w.refused(alice, m.settlement(0, &turns[..12], 10), LiveError::BadTurn);
        w.refused(
            alice,
            m.settlement(0, &LiveMatch::and(turns, 1, Intent::Resign), 20),
            LiveError::BadTurn,
        );
        w.refused(
            alice,
            m.settlement(0, &LiveMatch::and(turns, 2, Intent::Flag), 21),
            LiveError::BadTurn,
        );
        w.refused(
            alice,
            live_duel(m.game.contract).settle(m.game.id, vec![], 1, [0; 65]),
            LiveError::BadTurn,
        );
    });
}

#[test]
fn a_flag_counts_against_its_signer_whoever_is_to_move() {
    each_live(|w, m, turns, _| {
        m.settle(w, 1, &LiveMatch::and(&turns[..11], 0, Intent::Flag), 12);
        assert_eq!(result(w, m), Some((Some(1), Ending::Timeout)));
    });
}

#[test]
fn a_signed_resignation_answers_a_longer_transcript() {
    each_live(|w, m, turns, _| {
        m.settle(w, 1, turns, 19);
        m.settle(w, 0, &LiveMatch::and(&turns[..5], 1, Intent::Resign), 6);
        assert_eq!(result(w, m), Some((Some(0), Ending::Resignation)));
    });
}

#[test]
fn giving_up_on_a_short_transcript_is_judged_on_the_answer() {
    for (intent, ending) in [(Intent::Resign, Ending::Resignation), (Intent::Flag, Ending::Timeout)]
    {
        each_live(|w, m, turns, _| {
            m.settle(w, 1, &LiveMatch::and(&[], 1, intent), 0);
            assert_eq!(result(w, m), None);
            m.settle(w, 0, turns, 20);
            assert_eq!(result(w, m), Some((Some(0), ending)));
            assert!(m.game.view(w).table.ranked);
        });
    }
}

#[test]
fn the_sender_can_do_nothing_in_a_contest() {
    chess(|w, m, [_, bob]| {
        let (mut c, id) = (duel(m.game.contract), m.game.id);
        let turns = LiveMatch::turns(&"g1f3 g8f6 f3g1 f6g8 ".repeat(2));
        m.settle(w, 1, &turns, 7);
        assert_eq!(m.game.view(w).claims, [Ending::Threefold]);
        w.refused(bob, c.claim_draw(id, None), DuelError::NotYourTurn);
        w.refused(bob, c.offer_draw(id), DuelError::NotYourTurn);
        w.refused(bob, c.resign(id), DuelError::NotYourTurn);
    });
}

#[test]
fn an_ending_that_was_sent_applies_whatever_the_loser_does() {
    let mate = LiveMatch::turns(&format!("{BLUNDER} d8h4"));
    for way in 0..3 {
        chess(|w, m, [alice, bob]| {
            let (mut c, id) = (duel(m.game.contract), m.game.id);
            m.settle(w, 1, &mate, 3);
            w.refused(
                alice,
                m.settlement(0, &LiveMatch::and(&mate, 1, Intent::Resign), 5),
                LiveError::BadTurn,
            );
            w.chain().advance(if way == 2 { DAY } else { 0 });
            match way {
                0 => w.ok(alice, c.play(id, "a2a3".into())),
                1 => w.ok(alice, c.offer_draw(id)),
                _ => w.ok(bob, c.claim_timeout(id)),
            };
            assert_eq!(result(w, m), Some((Some(1), Ending::Checkmate)));
        });
    }
}

#[test]
fn an_opponent_with_seconds_left_still_has_the_whole_window() {
    each_live(|w, m, turns, [_, bob]| {
        let mut turns = turns[..13].to_vec();
        turns[11].time_left = 2_001;
        m.settle(w, 0, &turns, 12);
        w.chain().advance(GRACE);
        w.ok(bob, m.game.call(&long_game(m.game.kind)[13]));
        assert_eq!(m.game.view(w).progress.time_left[1], 4_001);
    });
}

#[test]
fn there_is_one_answer_and_it_is_the_other_seats() {
    each_live(|w, m, turns, [alice, bob]| {
        m.settle(w, 0, &turns[..11], 10);
        w.refused(alice, m.settlement(0, &turns[..13], 12), DuelError::NotYourTurn);
        m.settle(w, 1, &turns[..13], 13);
        w.refused(bob, m.settlement(1, &turns[..15], 15), LiveError::NotLive);
        w.refused(
            alice,
            m.settlement(0, &LiveMatch::and(turns, 1, Intent::Resign), 21),
            LiveError::NotLive,
        );
    });
}

#[test]
fn of_two_transcripts_in_one_block_the_second_answers_or_is_refused() {
    each_live(|w, m, turns, [alice, _]| {
        m.settle(w, 1, &turns[..12], 11);
        w.refused(alice, m.settlement(0, &turns[..11], 10), LiveError::Stale);
        w.refused(alice, m.settlement(0, &turns[..11], 11), LiveError::Stale);
        m.settle(w, 0, &turns[..13], 12);
        assert_eq!(m.game.view(w).progress.plies, 13);
    });
}

#[test]
fn an_answer_brings_its_own_turn_and_is_charged_the_time_beyond_the_grace_period() {
    chess(|w, m, [_, bob]| {
        // A draw could be claimed before White's last move, and cannot after it.
        let turns = LiveMatch::turns(&("g1f3 g8f6 f3g1 f6g8 ".repeat(2) + "e2e4"));
        m.settle(w, 1, &[], 0);
        w.chain().advance(GRACE + 50_000);
        m.settle(w, 0, &turns, 8);
        w.refused(bob, duel(m.game.contract).claim_draw(m.game.id, None), DuelError::NoDrawToClaim);
        let view = m.game.view(w);
        assert_eq!(view.progress.time_left, [BASE - 48_000, BASE]);
        assert_eq!(view.table.deadline, w.chain().time() + GRACE + BASE);
    });
    chess(|w, m, _| {
        m.settle(w, 0, &LiveMatch::and(&[], 0, Intent::Flag), 0);
        m.settle(w, 1, &LiveMatch::turns("e2e4 e7e5"), 1);
        assert_eq!(result(w, m), Some((Some(1), Ending::Timeout)));
    });
}

#[test]
fn an_answer_is_not_charged_for_a_ply_before_the_clocks_run() {
    each_live(|w, m, turns, _| {
        m.settle(w, 0, &turns[..1], 0);
        w.chain().advance(2 * GRACE - 60_000);
        m.settle(w, 1, &turns[..2], 1);
        assert_eq!(m.game.view(w).progress.time_left, [BASE, BASE]);
    });
}

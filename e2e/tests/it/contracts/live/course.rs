//! How a live game goes between honest players.

use super::*;
use ink::scale::Encode;
use inkade_e2e::endless_game;
use inkade_native::history;
use inkade_table::duel::{
    live::{message_for, MAX_TURNS, TURNS},
    FREE_DELAY,
};

#[test]
fn a_signed_ending_pays_at_once_and_counts_like_any_game() {
    each_live(|w, m, turns, [alice, bob]| {
        let c = m.game.contract;
        m.settle(w, 0, &LiveMatch::and(turns, 1, Intent::Resign), 21);
        assert_eq!(result(w, m), Some((Some(0), Ending::Resignation)));
        assert_eq!([w.worth(alice), w.worth(bob)], [START + 98 * TOKEN / 10, START - 10 * TOKEN]);
        w.ok(alice, game(c).report(m.game.id));
        assert_eq!(w.profile(alice).games[0].rating, Some(1_216));
        let history = history::duel(w.chain(), m.game.kind, c, m.game.id).unwrap();
        assert!(history
            .moves
            .iter()
            .map(|played| &played.action)
            .eq(turns.iter().map(|turn| &turn.action)));
        w.refused(alice, m.settlement(0, turns, 20), TableError::GameOver);
    });
}

#[test]
fn a_game_is_live_only_if_both_seats_give_a_key() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let (c, side, key) = (w.game(kind), kind.start().turn(), alice.account());
        let offered = w.ok(&alice, live_duel(c).create_live(side, CLOCK, 0, None, None, key)).value;
        w.refused(&alice, live_duel(c).settle(offered, vec![], 0, [0; 65]), TableError::NotStarted);
        w.ok(&bob, duel(c).join(offered));
        let plain = w.ok(&alice, Match::creation(kind, c, 0, 0)).value;
        w.ok(&bob, live_duel(c).join_live(plain, key));
        for id in [offered, plain] {
            assert_eq!(w.view(live_duel(c).live(id)), None);
            w.refused(&bob, live_duel(c).settle(id, vec![], 0, [0; 65]), LiveError::NotLive);
            w.ok(&alice, duel(c).play(id, long_game(kind)[0].as_str().into()));
        }
        let left = w.ok(&alice, live_duel(c).create_live(side, CLOCK, 0, None, None, key)).value;
        w.ok(&alice, duel(c).leave(left));
    });
}

#[test]
fn off_the_chain_no_deadline_runs_and_nothing_ordinary_is_taken() {
    each_live(|w, m, turns, [alice, bob]| {
        let (mut c, id) = (duel(m.game.contract), m.game.id);
        let stranger = Signer::funded(w.chain(), "Stranger");
        w.chain().advance(365 * DAY);
        w.refused(&stranger, c.claim_timeout(id), TableError::TooEarly);
        w.refused(&stranger, m.settlement(0, turns, 20), TableError::NotSeated);
        w.refused(&stranger, c.join(id), TableError::AlreadyStarted);
        w.refused(alice, c.leave(id), TableError::AlreadyStarted);
        w.refused(alice, c.play(id, turns[0].action.clone()), DuelError::NotYourTurn);
        w.refused(bob, c.resign(id), DuelError::NotYourTurn);
        w.refused(bob, c.offer_draw(id), DuelError::NotYourTurn);
    });
}

#[test]
fn a_draw_is_offered_with_a_move_and_accepted_in_place_of_one() {
    each_live(|w, m, turns, [alice, bob]| {
        let mut turns = turns.to_vec();
        w.refused(
            bob,
            m.settlement(1, &LiveMatch::and(&turns, 0, Intent::Draw), 21),
            LiveError::BadTurn,
        );
        turns[19].intent = Intent::Draw;
        m.settle(w, 1, &LiveMatch::and(&turns, 0, Intent::Draw), 21);
        assert_eq!(result(w, m), Some((None, Ending::Agreement)));
        assert_eq!([w.worth(alice), w.worth(bob)], [START; 2]);
    });
}

#[test]
fn one_player_alone_ends_the_game() {
    for (plies, ending) in [
        (0, (None, Ending::Aborted)),
        (1, (None, Ending::Aborted)),
        (11, (Some(0), Ending::Timeout)),
    ] {
        each_live(|w, m, turns, players| {
            let seat = usize::from(plies == 0);
            let claim = || duel(m.game.contract).claim_timeout(m.game.id);
            w.refused(players[0], m.settlement(0, &turns[..10], 10), LiveError::TurnMissing);
            m.settle(w, seat, &turns[..plies], plies - plies % 2);
            w.chain().advance(GRACE + if plies < 2 { GRACE } else { BASE } - 1);
            w.refused(players[seat], claim(), TableError::TooEarly);
            w.chain().advance(1);
            w.refused(
                players[seat ^ 1],
                m.settlement(seat ^ 1, &turns[..13], 13),
                DuelError::TimeIsUp,
            );
            w.ok(players[seat], claim());
            assert_eq!(result(w, m), Some(ending));
        });
    }
}

#[test]
fn on_the_chain_a_turn_has_a_free_delay_that_no_clock_gains() {
    each_live(|w, m, turns, players| {
        m.settle(w, 0, &turns[..11], 10);
        // Each seat's first turn has the grace period.
        for (ply, free, taken) in [
            (11, GRACE, GRACE + 7_000),
            (12, GRACE, 5),
            (13, FREE_DELAY, FREE_DELAY),
            (14, FREE_DELAY, 39_000),
        ] {
            let before = m.game.view(w);
            let clock = before.progress.time_left[ply % 2];
            assert_eq!(before.table.deadline, w.chain().time() + free + clock);
            w.chain().advance(taken);
            w.ok(players[ply % 2], m.game.call(&turns[ply].action.to_string()));
            assert_eq!(
                m.game.view(w).progress.time_left[ply % 2],
                clock - taken.saturating_sub(free) + 2_000
            );
        }
        assert_eq!(
            history::duel(w.chain(), m.game.kind, m.game.contract, m.game.id).unwrap().moves.len(),
            15
        );
    });
}

#[test]
fn the_longest_transcript_is_settled_within_the_platforms_limits() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let m = LiveMatch::start(w, kind, [&alice, &bob], TOKEN, None);
        let turns = LiveMatch::turns(&endless_game(kind, MAX_TURNS + 1));
        w.refused(&bob, m.settlement(1, &turns, MAX_TURNS + 1), LiveError::TooLong);
        let outcome = m.settle(w, 0, &turns, MAX_TURNS);
        assert!(outcome.ref_time < 100_000_000_000, "{}", outcome.ref_time);
        assert!(outcome.events[0].data.len() < 8 << 10);
        assert_eq!(m.game.view(w).progress.plies as usize, turns.len());
    });
}

#[test]
fn the_signed_bytes_are_those_of_the_docs() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let progress = LiveMatch::start(&mut w, DuelKind::Chess, [&alice, &bob], 0, None)
        .game
        .view(&mut w)
        .progress;
    let keys = [0x33, 0x44].map(|byte| Signer::from_seed([byte; 32]).unwrap());
    let turns = LiveMatch::and(&LiveMatch::turns("e2e4"), 1, Intent::Resign);
    let message = message_for(
        TURNS,
        &[0x11; 32].into(),
        7,
        &progress,
        &keys.each_ref().map(Signer::account),
        &turns,
    )
    .encode();
    let signature = keys[1].sign_for_contract(&message).unwrap();
    let page: String = include_str!("../../../../../docs/live.md").split_whitespace().collect();
    for bytes in [&message[..], &inkade_traits::hash(&message), &signature] {
        assert!(page.contains(&hex::encode(bytes)), "the docs lack {}", hex::encode(bytes));
    }
}

//! Turns, the grace period and the clocks.

use crate::contracts::prelude::*;
use inkade_native::history;
use inkade_table::duel::events::Played;

const GRACE: u64 = 600_000;

#[test]
fn only_the_player_whose_turn_it_is_moves() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let m = Match::start(w, kind, [&alice, &bob], [0, 0]);
        let first = &long_game(kind)[0];
        w.refused(&bob, m.call(first), DuelError::NotYourTurn);
        w.refused(&carol, m.call(first), TableError::NotSeated);
        w.refused(&carol, duel(m.contract).resign(m.id), TableError::NotSeated);

        let events = w.ok(&alice, m.call(first)).outcome.events;
        assert_eq!(
            events.iter().map(|event| event.topics.len()).collect::<Vec<_>>(),
            [2],
            "one event, one indexed field"
        );
        let played = &events_of::<Played>(&events, m.contract)[0];
        assert_eq!((played.seat, played.ply, played.action.to_string()), (0, 1, first.clone()));
    });
}

#[test]
fn a_missed_first_move_aborts_with_full_refunds() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        for plies in [0, 1] {
            let m = Match::start(w, kind, [&alice, &bob], [10 * TOKEN, 7 * TOKEN]);
            w.chain().advance(plies as u64 * (GRACE - 1));
            m.play_to(w, plies);
            w.chain().advance(GRACE - 1);
            w.refused(&carol, duel(m.contract).claim_timeout(m.id), TableError::TooEarly);
            w.chain().advance(1);
            // A late move would start the clock of a player who has rightly left.
            w.refused(&m.players[plies], m.call(&long_game(kind)[plies]), DuelError::TimeIsUp);
            w.ok(&carol, duel(m.contract).claim_timeout(m.id));
            assert_eq!(m.end(w).unwrap().reason, Ending::Aborted);
            assert_eq!([w.worth(&alice), w.worth(&bob), w.held(m.contract)], [START, START, 0]);
            w.refused(&carol, game(m.contract).report(m.id), TableError::Unranked);
        }
    });
}

#[test]
fn clocks_start_after_both_have_moved_and_gain_the_increment() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let m = Match::start(w, kind, [&alice, &bob], [0, 0]);
        for (ply, thought) in [(1, 50_000), (2, 60_000), (3, 10_500), (4, 299_999)] {
            w.chain().advance(thought);
            m.play_to(w, ply);
        }
        let view = m.view(w);
        assert_eq!(view.progress.time_left, [291_500, 2_001]);
        assert_eq!(view.table.deadline, w.chain().time() + 291_500);
    });
}

#[test]
fn once_a_clock_has_run_out_only_the_timeout_is_left() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let m = Match::start(w, kind, [&alice, &bob], [10 * TOKEN, 10 * TOKEN]);
        let c = m.contract;
        let id = m.play_to(w, 2).id;
        w.ok(&bob, duel(c).offer_draw(id));
        w.chain().advance(299_999);
        w.refused(&bob, duel(c).claim_timeout(id), TableError::TooEarly);
        w.chain().advance(1);

        w.refused(&alice, m.call(&long_game(kind)[2]), DuelError::TimeIsUp);
        w.refused(&alice, duel(c).accept_draw(id), DuelError::TimeIsUp);
        w.refused(&alice, duel(c).offer_draw(id), DuelError::TimeIsUp);
        w.refused(&alice, duel(c).claim_draw(id, None), DuelError::TimeIsUp);
        w.refused(&bob, duel(c).resign(id), DuelError::TimeIsUp);
        w.ok(&carol, duel(c).claim_timeout(id));
        assert_eq!(m.end(w).map(|end| (end.winner, end.reason)), Some((Some(1), Ending::Timeout)));
        assert_eq!([w.worth(&alice), w.worth(&bob)], [START - 10 * TOKEN, START + 98 * TOKEN / 10]);
        w.refused(&carol, duel(c).claim_timeout(id), TableError::GameOver);
        w.refused(&alice, m.call(&long_game(kind)[2]), TableError::GameOver);
    });
}

#[test]
fn events_alone_rebuild_a_game_among_others() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let games = [(); 2].map(|()| Match::start(w, kind, [&alice, &bob], [0, 0]));
        for ply in 1..=6 {
            games[0].play_to(w, ply);
            games[1].play_to(w, 2 * ply);
        }
        let history = history::duel(w.chain(), kind, games[0].contract, games[0].id).unwrap();
        let actions: Vec<_> =
            history.moves.iter().map(|played| played.action.to_string()).collect();
        assert_eq!(actions, long_game(kind)[..6]);
    });
}

#[test]
fn a_seat_calls_the_game_off_only_before_its_own_first_move() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        for (plies, seat) in [(0, 0), (0, 1), (1, 1), (1, 0), (2, 0), (2, 1)] {
            let before = [w.worth(&alice), w.worth(&bob)];
            let m = Match::start(w, kind, [&alice, &bob], [10 * TOKEN, 7 * TOKEN]);
            m.play_to(w, plies);
            if plies > seat {
                w.refused(
                    &m.players[seat],
                    duel(m.contract).leave(m.id),
                    TableError::AlreadyStarted,
                );
                continue;
            }
            w.ok(&m.players[seat], duel(m.contract).leave(m.id));
            assert_eq!(m.end(w).map(|end| (end.winner, end.reason)), Some((None, Ending::Aborted)));
            assert_eq!(m.view(w).progress.time_left.map(|left| left == 0), [seat == 0, seat == 1]);
            assert_eq!([w.worth(&alice), w.worth(&bob)], before);
        }
        // The chain has no move of a live game, however far that has come.
        let live = inkade_e2e::LiveMatch::refereed(w, kind, [&alice, &bob], TOKEN).game;
        w.refused(&bob, duel(live.contract).leave(live.id), TableError::AlreadyStarted);
    });
}

//! Games that have a referee.

use super::*;
use inkade_core::contracts::refereed_duel;
use inkade_e2e::endless_game;
use inkade_native::{bundle::Bundle, history};
use inkade_table::duel::live::{Pledge, RefereedDuel, Ruling, MAX_TURNS, RULING, TURNS};

const STAKE: u128 = 10 * TOKEN;

/// Like [`each_live`], under a referee, and with a stranger.
fn each_refereed(test: impl Fn(&mut World, &LiveMatch, &[Turn], [&Signer; 3])) {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let m = LiveMatch::refereed(w, kind, [&alice, &bob], STAKE);
        test(w, &m, &LiveMatch::turns(&long_game(kind)[..20].join(" ")), [&alice, &bob, &carol]);
    });
}

fn flag(m: &LiveMatch, turns: &[Turn], seat: u8) -> Ruling {
    m.ruling(&LiveMatch::and(turns, seat, Intent::Flag))
}

#[test]
fn anyone_sends_a_ruling_and_it_pays_at_once_and_once() {
    each_refereed(|w, m, turns, [alice, bob, carol]| {
        let ruling = flag(m, turns, 0);
        let sent = w.ok(carol, m.rule(ruling.clone())).outcome;
        assert_eq!(result(w, m), Some((Some(1), Ending::Timeout)));
        assert_eq!([w.worth(alice), w.worth(bob)], [START - STAKE, START + 98 * STAKE / 100]);
        // The sender pays for storing the result and the first fee, and for no history.
        assert!((0..3 * TOKEN as i128 / 1_000).contains(&sent.deposit), "{}", sent.deposit);
        w.refused(carol, m.rule(ruling), TableError::GameOver);
        w.ok(carol, game(m.game.contract).report(m.game.id));
    });
}

#[test]
fn a_flag_before_both_have_moved_refunds() {
    for plies in [0, 1] {
        each_refereed(|w, m, turns, [alice, bob, carol]| {
            w.ok(carol, m.rule(flag(m, &turns[..plies], plies as u8)));
            assert_eq!(result(w, m), Some((None, Ending::Aborted)));
            assert_eq!([w.worth(alice), w.worth(bob)], [START; 2]);
        });
    }
}

#[test]
fn a_ruling_ends_a_game_that_the_loser_has_taken_to_the_chain() {
    // An empty transcript, an old one, and the newest with a move just before the flag.
    for (plies, signed) in [(0, 0), (4, 3), (20, 19)] {
        for is_answered in [false, true] {
            each_refereed(|w, m, turns, [alice, _, carol]| {
                m.settle(w, 1, &turns[..plies], signed);
                if is_answered {
                    w.ok(alice, m.game.call(&long_game(m.game.kind)[plies]));
                } else {
                    w.chain().advance(2 * (GRACE + BASE));
                }
                w.ok(carol, m.rule(flag(m, turns, 1)));
                assert_eq!(result(w, m), Some((Some(0), Ending::Timeout)));
                let moves = history::duel(w.chain(), m.game.kind, m.game.contract, m.game.id)
                    .unwrap()
                    .moves;
                assert_eq!(moves.len(), 20);
            });
        }
    }
}

#[test]
fn a_contest_is_not_answered_through_a_friend() {
    each_refereed(|w, m, turns, [_, bob, carol]| {
        m.settle(w, 1, &turns[..4], 3);
        let invented = LiveMatch::and(&turns[..4], 0, Intent::Resign);
        let answer = || m.settlement(0, &invented, 5);
        w.refused(carol, answer(), TableError::NotSeated);
        w.refused(bob, answer(), DuelError::NotYourTurn);
    });
}

#[test]
fn a_table_is_joined_only_under_its_own_referee() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let (c, side) = (w.game(kind), kind.start().turn());
        let create =
            refereed_duel(c).create_refereed(side, CLOCK, 0, None, None, LiveMatch::pledge(0));
        let id = w.ok(&alice, create).value;
        let pledge = LiveMatch::pledge(1);
        let other = Pledge { referee: bob.account(), ..*pledge };
        w.refused(&bob, duel(c).join(id), TableError::NotInvited);
        w.refused(&bob, live_duel(c).join_live(id, pledge.move_key), TableError::NotInvited);
        w.refused(&bob, refereed_duel(c).join_refereed(id, other.into()), TableError::NotInvited);
        assert_eq!(w.view(refereed_duel(c).pledge(id, 1)), None);
        let empty = Ruling { turns: Vec::new(), signatures: [[0; 65]; 3] };
        w.refused(&bob, refereed_duel(c).rule(id, empty.into()), TableError::NotStarted);

        w.ok(&bob, refereed_duel(c).join_refereed(id, pledge.clone()));
        w.refused(
            &bob,
            refereed_duel(c).join_refereed(id, other.into()),
            TableError::AlreadyStarted,
        );
        let pledges = [0, 1].map(|seat| w.view(refereed_duel(c).pledge(id, seat)));
        assert_eq!(pledges, [Some(LiveMatch::pledge(0)), Some(pledge.clone())]);

        let create = live_duel(c).create_live(side, CLOCK, 0, None, None, pledge.move_key);
        for id in [w.ok(&alice, create).value, w.ok(&alice, Match::creation(kind, c, 0, 0)).value] {
            w.refused(
                &bob,
                refereed_duel(c).join_refereed(id, pledge.clone()),
                TableError::NotInvited,
            );
        }
    });
}

#[test]
fn a_ruling_counts_only_in_its_own_game_and_from_its_own_referee() {
    each_refereed(|w, m, turns, [alice, bob, carol]| {
        let (kind, ruling) = (m.game.kind, flag(m, turns, 0));
        let next = LiveMatch::refereed(w, kind, [alice, bob], STAKE);
        w.refused(carol, next.rule(ruling.clone()), LiveError::BadSignature);
        let unrefereed = LiveMatch::start(w, kind, [alice, bob], STAKE, None);
        w.refused(carol, unrefereed.rule(flag(&unrefereed, turns, 0)), LiveError::NotLive);

        let mut twin = m.clone();
        twin.game.contract = w.deploy(carol, Bundle::of(kind.into()), kind.constructor(w.manager));
        w.refused(carol, m.rule(flag(&twin, turns, 0)), LiveError::BadSignature);

        for (key, purpose) in [(m.keys[1].clone(), RULING), (LiveMatch::referee(), TURNS)] {
            let mut forged = ruling.clone();
            forged.signatures[2] =
                key.sign_for_contract(&m.message_for(purpose, &ruling.turns)).unwrap();
            w.refused(carol, m.rule(forged), LiveError::BadSignature);
        }
    });
}

#[test]
fn a_referee_adds_nothing_but_one_flag() {
    each_refereed(|w, m, turns, [.., carol]| {
        // The seats have signed 18 turns, and the referee signs what it likes.
        let [first, second, _] = m.ruling(&turns[..18]).signatures;
        let crooked = |turns: Vec<Turn>| {
            let mut ruling = m.ruling(&turns);
            ruling.signatures[..2].copy_from_slice(&[first, second]);
            m.rule(ruling)
        };
        let mut slower = turns[..18].to_vec();
        slower[17].time_left -= 1;
        for turns in [
            LiveMatch::and(&turns[..18], 0, Intent::Resign),
            LiveMatch::and(&turns[..18], 1, Intent::Resign),
            LiveMatch::and(&turns[..18], 0, Intent::Draw),
            LiveMatch::and(&turns[..19], 1, Intent::Flag),
            LiveMatch::and(&slower, 0, Intent::Flag),
        ] {
            w.refused(carol, crooked(turns), LiveError::BadSignature);
        }
        let flagged = LiveMatch::and(&turns[..18], 0, Intent::Flag);
        let mut with_move = flagged.clone();
        with_move[18].action = turns[18].action.clone();
        for turns in [
            LiveMatch::and(&flagged, 1, Intent::Flag),
            LiveMatch::and(&turns[..18], 2, Intent::Resign),
            with_move,
        ] {
            w.refused(carol, crooked(turns), LiveError::BadTurn);
        }
        w.refused(carol, crooked(turns[..18].into()), TableError::NotOver);
        w.ok(carol, crooked(flagged));
    });
}

#[test]
fn the_longest_ruling_is_taken_and_a_longer_one_is_not() {
    let (mut w, [_, alice, bob, carol]) = World::new();
    let m = LiveMatch::refereed(&mut w, DuelKind::Chess, [&alice, &bob], STAKE);
    let turns = LiveMatch::turns(&endless_game(DuelKind::Chess, MAX_TURNS));
    w.refused(&carol, m.rule(flag(&m, &turns, 0)), LiveError::TooLong);
    w.ok(&carol, m.rule(flag(&m, &turns[..MAX_TURNS - 1], 1)));
}

//! Creating, joining and leaving.

use crate::contracts::prelude::*;
use inkade_table::{
    duel::{events::Created, Clock},
    events::{Joined, Left},
    Status,
};

#[test]
fn a_game_starts_when_its_second_seat_is_taken() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let c = w.game(kind);
        let create =
            duel(c).create(Side::Black, CLOCK, 4 * TOKEN, None, None).transferred_value(10 * TOKEN);
        let receipt = w.ok(&alice, create);
        let id = receipt.value;
        let events = receipt.outcome.events;
        let [created] = &events_of::<Created>(&events, c)[..] else { panic!("not one Created") };
        assert_eq!((created.id, created.game.progress.clock), (1, CLOCK));
        assert_eq!(created.game.fen.0, kind.start().fen());
        assert_eq!(
            events_of::<Joined>(&events, c),
            [Joined { id, wallet: alice.account(), seat: 0, stake: 10 * TOKEN }]
        );
        w.refused(&alice, duel(c).resign(id), TableError::NotStarted);

        w.refused(&alice, duel(c).join(id).transferred_value(4 * TOKEN), TableError::AlreadySeated);
        w.refused(&bob, duel(c).join(id).transferred_value(4 * TOKEN - 1), TableError::StakeTooLow);
        let joined: Vec<Joined> = w.emits(&bob, duel(c).join(id).transferred_value(4 * TOKEN), c);
        assert_eq!(joined, [Joined { id, wallet: bob.account(), seat: 1, stake: 4 * TOKEN }]);

        let view = w.view(duel(c).game(id)).unwrap();
        assert_eq!((view.table.status, view.progress.seat(Side::White)), (Status::Playing, 1));
        assert_eq!(w.held(c), 14 * TOKEN);
        w.refused(
            &carol,
            duel(c).join(id).transferred_value(4 * TOKEN),
            TableError::AlreadyStarted,
        );
        w.refused(&carol, duel(c).leave(id), TableError::AlreadyStarted);
    });
}

#[test]
fn bad_terms_are_refused() {
    each_duel(|w, kind, [_, alice, ..]| {
        let c = w.game(kind);
        w.refused(&alice, Match::creation(kind, c, TOKEN, TOKEN + 1), TableError::StakeTooLow);
        w.refused(
            &alice,
            duel(c).create(Side::White, CLOCK, 0, Some(alice.account()), None),
            DuelError::OwnOpponent,
        );
        let month = 30 * 86_400;
        let create = |base_seconds, increment_seconds| {
            duel(c).create(Side::White, Clock { base_seconds, increment_seconds }, 0, None, None)
        };
        for (base, increment) in [(59, 0), (month + 1, 0), (60, month + 1)] {
            w.refused(&alice, create(base, increment), DuelError::BadClock);
        }
        w.ok(&alice, create(60, 0));
        w.ok(&alice, create(month, month));
    });
}

#[test]
fn no_message_works_on_a_game_that_is_not_there() {
    each_duel(|w, kind, [_, alice, ..]| {
        let c = w.game(kind);
        let error = TableError::NoSuchGame;
        w.refused(&alice, duel(c).join(0).transferred_value(TOKEN), error);
        w.refused(&alice, duel(c).claim_timeout(1), error);
        w.refused(&alice, game(c).report(1), error);
        w.refused(&alice, game(c).set_seat_key(1, None), error);
        assert_eq!(w.view(duel(c).game(1)), Err(error.into()));
        assert_eq!(w.view(duel(c).board(1)), Err(error.into()));
    });
}

#[test]
fn a_reserved_game_is_for_its_opponent_alone() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let c = w.game(kind);
        let id =
            w.ok(&alice, duel(c).create(Side::White, CLOCK, 0, Some(bob.account()), None)).value;
        w.refused(&carol, duel(c).join(id), TableError::NotInvited);
        let burner = w.open_channel(&bob);
        w.ok(&burner, duel(c).join(id));
    });
}

#[test]
fn the_creator_leaves_with_a_full_refund() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let c = w.game(kind);
        let id = w.ok(&alice, Match::creation(kind, c, 10 * TOKEN, 0)).value;
        w.refused(&bob, duel(c).leave(id), TableError::NotSeated);
        let left: Vec<Left> = w.emits(&alice, duel(c).leave(id), c);
        assert_eq!(left, [Left { id, seat: 0 }]);
        assert_eq!((w.worth(&alice), w.held(c)), (START, 0));
        assert_eq!(
            w.view(duel(c).game(id)).unwrap().table.end().unwrap().reason,
            Ending::Cancelled
        );
        w.refused(&alice, duel(c).leave(id), TableError::GameOver);
        w.refused(&bob, duel(c).join(id), TableError::GameOver);
    });
}

#[test]
fn anyone_closes_an_expired_lobby_and_gains_nothing() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let c = w.game(kind);
        let id = w.ok(&alice, Match::creation(kind, c, 10 * TOKEN, 0)).value;
        w.chain().advance(DAY - 1);
        w.refused(&bob, duel(c).claim_timeout(id), TableError::TooEarly);
        w.chain().advance(1);
        w.refused(&bob, duel(c).join(id), TableError::LobbyExpired);
        assert!(w.ok(&bob, duel(c).claim_timeout(id)).outcome.deposit >= 0);
        assert_eq!((w.worth(&alice), w.worth(&bob), w.held(c)), (START, START, 0));
    });
}

#[test]
fn a_game_from_a_position_has_no_stakes_and_no_points() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let c = w.game(kind);
        let fen = String::from_utf8(kind.start().fen()).unwrap();
        let create = || duel(c).create(Side::White, CLOCK, 0, None, Some((*fen).into()));
        w.refused(&alice, create().transferred_value(1), DuelError::StakeNotAllowed);
        let id = w.ok(&alice, create()).value;
        w.refused(&bob, duel(c).join(id).transferred_value(1), DuelError::StakeNotAllowed);

        let id = Match::from_fen(w, kind, [&alice, &bob], &fen).win(w).id;
        w.refused(&alice, game(c).report(id), TableError::Unranked);
    });
}

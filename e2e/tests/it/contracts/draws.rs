//! Offers and claims.

use crate::contracts::prelude::*;
use inkade_table::duel::events::DrawOffered;

#[test]
fn an_offer_stands_until_the_opponent_moves() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let m = Match::start(w, kind, [&alice, &bob], [0, 0]);
        let c = m.contract;
        let id = m.id;
        let before = m.view(w);
        w.refused(&bob, duel(c).accept_draw(id), DuelError::NoDrawOffer);
        let offered: Vec<DrawOffered> = w.emits(&alice, duel(c).offer_draw(id), c);
        assert_eq!(offered, [DrawOffered { id, seat: 0 }]);
        assert_eq!(
            (m.view(w).turn, m.view(w).table.deadline),
            (before.turn, before.table.deadline)
        );
        w.refused(&alice, duel(c).offer_draw(id), DuelError::AlreadyOffered);
        w.refused(&alice, duel(c).accept_draw(id), DuelError::NoDrawOffer);

        assert_eq!(m.play_to(w, 1).view(w).progress.draw_offer, Some(0));
        assert_eq!(m.play_to(w, 2).view(w).progress.draw_offer, None);
        w.refused(&bob, duel(c).accept_draw(id), DuelError::NoDrawOffer);
    });
}

#[test]
fn an_accepted_offer_or_two_that_meet_refund_each_bet() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        for meets in [false, true] {
            let m = Match::start(w, kind, [&alice, &bob], [10 * TOKEN, 3 * TOKEN]);
            w.ok(&bob, duel(m.contract).offer_draw(m.id));
            if meets {
                w.ok(&alice, duel(m.contract).offer_draw(m.id));
            } else {
                w.ok(&alice, duel(m.contract).accept_draw(m.id));
            }
            assert_eq!(
                m.end(w).map(|end| (end.winner, end.reason)),
                Some((None, Ending::Agreement))
            );
            assert_eq!([w.worth(&alice), w.worth(&bob), w.held(m.contract)], [START, START, 0]);
        }
    });
}

/// A game in which four plies go there and back.
fn shuffling(w: &mut World, kind: DuelKind, players: [&Signer; 2]) -> (Match, [&'static str; 4]) {
    match kind {
        DuelKind::Chess => {
            (Match::start(w, kind, players, [0, 0]), ["g1f3", "g8f6", "f3g1", "f6g8"])
        }
        DuelKind::Checkers => {
            (Match::from_fen(w, kind, players, "B:WK32:BK1"), ["1-5", "32-28", "5-1", "28-32"])
        }
    }
}

#[test]
fn the_mover_claims_a_repetition_together_with_its_move() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let (m, round) = shuffling(w, kind, [&alice, &bob]);
        let claim =
            |action: Option<&str>| duel(m.contract).claim_draw(m.id, action.map(Into::into));
        m.play(w, &round[..3].join(" "));
        w.refused(&bob, claim(Some(round[3])), DuelError::NoDrawToClaim);
        m.play(w, &[&round[3..], &round[..3]].concat().join(" "));
        w.refused(&bob, claim(None), DuelError::NoDrawToClaim);
        w.refused(&alice, claim(Some(round[3])), DuelError::NotYourTurn);
        w.ok(&bob, claim(Some(round[3])));
        assert_eq!((m.end(w).unwrap().reason, m.view(w).progress.plies), (Ending::Threefold, 8));
    });
}

#[test]
fn either_player_claims_a_repetition_that_stands() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        for claimant in [&alice, &bob] {
            let (m, round) = shuffling(w, kind, [&alice, &bob]);
            m.play(w, &round.repeat(2).join(" "));
            assert_eq!(m.view(w).claims, [Ending::Threefold]);
            w.refused(&carol, duel(m.contract).claim_draw(m.id, None), TableError::NotSeated);
            let freed = -w.ok(claimant, duel(m.contract).claim_draw(m.id, None)).outcome.deposit;
            assert!(freed > 0, "a player who ends the game clears its history");
            assert_eq!((m.end(w).unwrap().reason, m.view(w).claims), (Ending::Threefold, vec![]));
        }
    });
}

#[test]
fn a_stranger_who_ends_a_game_frees_no_deposit() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let (m, round) = shuffling(w, kind, [&alice, &bob]);
        m.play(w, &round.repeat(3).join(" "));
        w.ok(&alice, duel(m.contract).offer_draw(m.id));
        w.chain().advance(DAY);
        assert!(w.ok(&carol, duel(m.contract).claim_timeout(m.id)).outcome.deposit >= 0);
    });
}

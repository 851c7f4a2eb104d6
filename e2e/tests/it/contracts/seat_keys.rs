//! Session keys on seats.

use crate::contracts::prelude::*;
use inkade_table::events::SeatKeySet;
use inkade_traits::SessionKey;

fn key(signer: &Signer, expires_at: u64) -> Option<SessionKey> {
    Some(SessionKey { account: signer.account(), expires_at })
}

#[test]
fn a_key_acts_until_it_expires_or_is_replaced_or_removed() {
    each_duel(|w, kind, [owner, alice, bob, carol]| {
        let m = Match::start(w, kind, [&alice, &bob], [0, 0]);
        let now = w.chain().time();
        let c = m.contract;
        let id = m.id;
        let first = &long_game(kind)[0];
        w.refused(&alice, game(c).set_seat_key(id, key(&carol, now)), TableError::KeyExpired);
        let set: Vec<SeatKeySet> =
            w.emits(&alice, game(c).set_seat_key(id, key(&carol, now + 10)), c);
        assert_eq!(set, [SeatKeySet { id, seat: 0, key: key(&carol, now + 10) }]);
        w.chain().advance(9);
        w.ok(&carol, duel(c).offer_draw(id));
        w.chain().advance(1);
        w.refused(&carol, m.call(first), TableError::KeyExpired);

        w.ok(&alice, game(c).set_seat_key(id, key(&carol, u64::MAX)));
        w.ok(&carol, m.call(first));
        w.ok(&alice, game(c).set_seat_key(id, key(&owner, u64::MAX)));
        w.refused(&carol, duel(c).resign(id), TableError::NotSeated);
        w.ok(&alice, game(c).set_seat_key(id, None));
        w.refused(&owner, duel(c).resign(id), TableError::NotSeated);

        w.ok(&alice, duel(c).resign(id));
        w.refused(&alice, game(c).set_seat_key(id, None), TableError::GameOver);
    });
}

#[test]
fn a_wallets_own_seat_has_no_key_even_with_a_channel() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let burner = w.open_channel(&alice);
        let m = Match::start(w, kind, [&alice, &bob], [0, 0]);
        w.refused(&burner, duel(m.contract).resign(m.id), TableError::NotSeated);
    });
}

#[test]
fn a_burner_cannot_redirect_money_or_outlast_its_channel() {
    each_duel(|w, kind, [_, alice, _, carol]| {
        let burner = w.open_channel(&alice);
        let c = w.game(kind);
        let ids = [(); 2].map(|()| w.ok(&burner, Match::creation(kind, c, TOKEN / 2, 0)).value);
        w.refused(
            &burner,
            game(c).set_seat_key(ids[0], key(&carol, u64::MAX)),
            TableError::WalletOnly,
        );
        w.refused(&alice, duel(c).join(ids[0]), TableError::AlreadySeated);
        w.ok(&burner, duel(c).leave(ids[0]));
        assert_eq!([w.worth(&alice), w.worth(&burner)], [900 * TOKEN + TOKEN / 2, TOKEN]);
        w.refused(&burner, game(c).withdraw(), TableError::NothingToWithdraw);

        w.chain().advance(7 * DAY);
        w.refused(&burner, duel(c).leave(ids[1]), TableError::KeyExpired);
        w.ok(&alice, duel(c).leave(ids[1]));
    });
}

#[test]
fn an_account_acts_for_one_seat_at_most() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let burner = w.open_channel(&bob);
        let c = w.game(kind);
        for theirs in [&bob, &burner] {
            // Naming an account as one's key does not keep its holder out.
            let id = w.ok(&alice, Match::creation(kind, c, 0, 0)).value;
            w.ok(&alice, game(c).set_seat_key(id, key(theirs, u64::MAX)));
            w.ok(&burner, duel(c).join(id));
            assert_eq!(w.view(duel(c).game(id)).unwrap().table.seats[0].player.key, None);
            for taken in [&alice, &bob, &burner] {
                w.refused(
                    &alice,
                    game(c).set_seat_key(id, key(taken, u64::MAX)),
                    TableError::KeyInUse,
                );
            }
        }
    });
}

//! Fees, credits and withdrawals.

use crate::contracts::prelude::*;
use inkade_sandbox::EXISTENTIAL_DEPOSIT;
use inkade_table::events::Paid;

#[test]
fn the_winner_takes_both_bets_less_the_fee_on_the_losers() {
    each_duel(|w, kind, [owner, alice, bob, _]| {
        // 2% of 1,049 is 20.98, and the fee is rounded down.
        let m = Match::start(w, kind, [&alice, &bob], [1_049, 7 * TOKEN]);
        let c = m.contract;
        let id = m.id;
        let paid: Vec<Paid> = w.emits(&alice, duel(c).resign(id), c);
        let prize = Paid { id, wallet: bob.account(), amount: 7 * TOKEN + 1_029, credited: false };
        assert_eq!(paid, [prize, Paid { id, wallet: owner.account(), amount: 20, credited: true }]);
        assert_eq!([w.worth(&alice), w.worth(&bob), w.held(c)], [START - 1_049, START + 1_029, 20]);
        assert_eq!(m.end(w).unwrap().reason, Ending::Resignation);
        w.refused(&bob, duel(c).resign(id), TableError::GameOver);
    });
}

#[test]
fn fees_add_up_and_are_all_that_the_owner_can_withdraw() {
    each_duel(|w, kind, [owner, alice, bob, _]| {
        let c = w.game(kind);
        Match::start(w, kind, [&alice, &bob], [100 * TOKEN; 2]);
        w.refused(&owner, game(c).withdraw(), TableError::NothingToWithdraw);
        for _ in 0..2 {
            Match::start(w, kind, [&alice, &bob], [50 * TOKEN; 2]).win(w);
        }
        let paid: Vec<Paid> = w.emits(&owner, game(c).withdraw(), c);
        assert_eq!(
            paid,
            [Paid { id: 0, wallet: owner.account(), amount: 2 * TOKEN, credited: false }]
        );
        assert_eq!([w.worth(&owner), w.held(c)], [START + 2 * TOKEN, 200 * TOKEN]);
        w.refused(&owner, game(c).withdraw(), TableError::NothingToWithdraw);
    });
}

#[test]
fn a_payout_that_fails_becomes_a_credit() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let m = Match::start(w, kind, [&alice, &bob], [100, 100]);
        let c = m.contract;
        // Her account is gone, and 198 is too little to make it again.
        w.chain().set_balance(bytes(alice.account()), 0);
        let paid: Vec<Paid> = w.emits(&bob, duel(c).resign(m.id), c);
        assert_eq!(
            paid[0],
            Paid { id: m.id, wallet: alice.account(), amount: 198, credited: true }
        );
        assert_eq!([w.view(game(c).credit_of(alice.account())), w.held(c)], [198, 200]);

        w.chain().set_balance(bytes(alice.account()), TOKEN);
        let before = w.worth(&alice);
        w.ok(&alice, game(c).withdraw());
        assert_eq!(
            [w.worth(&alice), w.view(game(c).credit_of(alice.account())), w.held(c)],
            [before + 198, 0, 2]
        );
    });
}

#[test]
fn a_withdrawal_that_the_chain_refuses_keeps_the_credit() {
    each_duel(|w, kind, [owner, alice, bob, _]| {
        let c = Match::start(w, kind, [&alice, &bob], [TOKEN; 2]).win(w).contract;
        // Only a chain's governance could do this to a contract.
        w.chain().set_balance(bytes(c), EXISTENTIAL_DEPOSIT);
        w.refused(&owner, game(c).withdraw(), TableError::TransferFailed);
        assert_eq!(w.view(game(c).credit_of(owner.account())), TOKEN / 50);
    });
}

#[test]
fn a_game_keeps_the_fee_and_limits_that_it_was_created_with() {
    each_duel(|w, kind, [owner, alice, bob, carol]| {
        let c = w.game(kind);
        let old = w.ok(&alice, Match::creation(kind, c, 100 * TOKEN, 0)).value;
        let settings = Settings {
            fee_bps: 500,
            lobby_seconds: 60,
            grace_seconds: 60,
            ..Settings::new(carol.account())
        };
        w.ok(&owner, game(c).configure(settings));
        let new = w.ok(&alice, Match::creation(kind, c, 100 * TOKEN, 0)).value;
        assert_eq!(w.view(duel(c).game(new)).unwrap().table.deadline, w.chain().time() + 60_000);

        for (id, grace, fees) in [(old, 600_000, 2 * TOKEN), (new, 60_000, 7 * TOKEN)] {
            w.ok(&bob, duel(c).join(id));
            assert_eq!(w.view(duel(c).game(id)).unwrap().table.deadline, w.chain().time() + grace);
            w.ok(&alice, duel(c).resign(id));
            assert_eq!(w.view(game(c).credit_of(carol.account())), fees);
        }
    });
}

#[test]
fn the_largest_stakes_do_not_overflow() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let stake = u128::MAX / 30_000 * 10_000;
    for player in [&alice, &bob] {
        w.chain().set_balance(bytes(player.account()), stake + START);
    }
    let m = Match::start(&mut w, DuelKind::Chess, [&alice, &bob], [stake; 2]);
    m.win(&mut w);
    assert_eq!(w.worth(&alice), START + stake + stake / 100 * 98);
    w.ok(&bob, game(m.contract).report(m.id));
    assert_eq!(w.profile(&alice).points, 20_000);
}

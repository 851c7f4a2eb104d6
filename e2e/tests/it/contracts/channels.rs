//! Payment channels.

use crate::contracts::prelude::*;
use ::manager::{
    consent_message,
    events::{ChannelClosed, ChannelUpdated},
    ChannelError,
};
use inkade_core::contracts;
use inkade_native::channel::{self, consent, Terms};
use inkade_sandbox::EXISTENTIAL_DEPOSIT;
use inkade_traits::AccountId;

#[test]
fn opening_keeps_the_deposit_and_forwards_the_float() {
    let (mut w, [_, alice, ..]) = World::new();
    let burner = w.open_channel(&alice);
    let channel = w.view(contracts::manager(w.manager).channel(alice.account())).unwrap();
    assert_eq!(
        (channel.burner, channel.balance, channel.daily_allowance),
        (burner.account(), 98 * TOKEN, 30 * TOKEN)
    );
    assert_eq!(
        [w.worth(&alice), w.worth(&burner), w.held(w.manager)],
        [900 * TOKEN, 2 * TOKEN, 98 * TOKEN]
    );
}

#[test]
fn bad_terms_are_refused() {
    let (mut w, [_, alice, ..]) = World::new();
    let good = w.channel_terms();
    let now = w.chain().time();
    let table = [
        (Terms { deposit: TOKEN - 1, float: 0, ..good }, ChannelError::DepositTooLow),
        (Terms { expires_at: now, ..good }, ChannelError::ExpiryInPast),
        (Terms { float: good.deposit + 1, ..good }, ChannelError::InsufficientFunds),
        (Terms { float: EXISTENTIAL_DEPOSIT - 1, ..good }, ChannelError::TransferFailed),
    ];
    for (terms, error) in table {
        w.refused(
            &alice,
            channel::open(w.manager, alice.account(), &Signer::named("new"), terms).unwrap(),
            error,
        );
    }
}

#[test]
fn a_signature_counts_for_one_burner_manager_wallet_and_expiry() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let burner = Signer::named("burner");
    let manager = w.manager;
    let wallet = alice.account();
    let expiry = w.channel_terms().expires_at;
    let open = |signature| {
        contracts::manager(manager)
            .open_channel(burner.account(), expiry, 0, 0, signature)
            .transferred_value(TOKEN)
    };
    let wrong = [
        consent(&bob, manager, wallet, expiry).unwrap(),
        consent(&burner, w.registry, wallet, expiry).unwrap(),
        consent(&burner, manager, bob.account(), expiry).unwrap(),
        consent(&burner, manager, wallet, expiry + 1).unwrap(),
        [0; 65],
        [0xff; 65],
    ];
    for signature in wrong {
        w.refused(&alice, open(signature), ChannelError::BadSignature);
    }
    w.ok(&alice, open(consent(&burner, manager, wallet, expiry).unwrap()));
}

#[test]
fn the_test_vector_in_the_docs_is_right() {
    let manager = AccountId::from([0x11; 32]);
    let wallet = AccountId::from([0x22; 32]);
    let expiry = 1_800_000_000_000;
    let burner = Signer::from_seed([0x33; 32]).unwrap();
    let docs = include_str!("../../../../docs/channels.md").split_whitespace().collect::<String>();
    let message = consent_message(&manager, &wallet, expiry);
    let hash = inkade_native::chain::blake2(&message).into();
    for value in [
        message,
        hash,
        bytes(burner.account()).into(),
        consent(&burner, manager, wallet, expiry).unwrap().into(),
    ] {
        assert!(docs.contains(&hex::encode(&value)), "the docs lack {}", hex::encode(&value));
    }
}

#[test]
fn wallets_and_burners_pair_one_to_one() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let burner = w.open_channel(&alice);
    let fresh = Signer::named("fresh");
    let manager = w.manager;
    let terms = Terms { deposit: TOKEN, float: 0, ..w.channel_terms() };
    let open =
        |wallet: &Signer, burner| channel::open(manager, wallet.account(), burner, terms).unwrap();
    w.refused(&alice, open(&alice, &fresh), ChannelError::AlreadyOpen);
    w.refused(&bob, open(&bob, &burner), ChannelError::BurnerTaken);
    w.refused(&bob, open(&bob, &alice), ChannelError::BurnerIsWallet);
    w.refused(&bob, open(&bob, &bob), ChannelError::BurnerIsWallet);
    w.refused(&burner, open(&burner, &fresh), ChannelError::WalletIsBurner);

    // Once Alice has another burner, the old one has no way into her new channel.
    w.ok(&alice, contracts::manager(manager).close_channel());
    w.ok(&alice, open(&alice, &fresh));
    w.refused(&burner, contracts::manager(manager).draw(1), ChannelError::NotABurner);
    w.ok(&bob, open(&bob, &burner));
}

#[test]
fn a_burner_draws_up_to_its_allowance_each_utc_day() {
    let (mut w, [_, alice, ..]) = World::new();
    let burner = w.open_channel(&alice);
    let manager = w.manager;
    let updated: Vec<ChannelUpdated> =
        w.emits(&burner, contracts::manager(manager).draw(20 * TOKEN), manager);
    assert_eq!(
        (updated[0].wallet, updated[0].sent, updated[0].channel.balance),
        (alice.account(), 20 * TOKEN, 78 * TOKEN)
    );
    w.refused(
        &burner,
        contracts::manager(manager).draw(10 * TOKEN + 1),
        ChannelError::OverAllowance,
    );
    w.ok(&burner, contracts::manager(manager).draw(10 * TOKEN));

    w.chain().advance(DAY / 2 - 1);
    w.refused(&burner, contracts::manager(manager).draw(1), ChannelError::OverAllowance);
    for step in [1, DAY] {
        w.chain().advance(step);
        w.ok(&burner, contracts::manager(manager).draw(30 * TOKEN));
    }
    w.chain().advance(DAY);
    w.refused(
        &burner,
        contracts::manager(manager).draw(8 * TOKEN + 1),
        ChannelError::InsufficientFunds,
    );
    w.refused(&burner, contracts::manager(manager).draw(u128::MAX), ChannelError::OverAllowance);
    assert_eq!([w.worth(&burner), w.held(manager)], [92 * TOKEN, 8 * TOKEN]);
}

#[test]
fn only_the_wallet_tops_up_refills_changes_limits_and_closes() {
    let (mut w, [_, alice, ..]) = World::new();
    let burner = w.open_channel(&alice);
    let manager = w.manager;
    let now = w.chain().time();
    w.refused(
        &burner,
        contracts::manager(manager).top_up().transferred_value(TOKEN),
        ChannelError::NoChannel,
    );
    w.refused(&burner, contracts::manager(manager).refill(TOKEN), ChannelError::NoChannel);
    w.refused(
        &burner,
        contracts::manager(manager).set_channel_limits(u64::MAX, u128::MAX),
        ChannelError::NoChannel,
    );
    w.refused(&burner, contracts::manager(manager).close_channel(), ChannelError::NoChannel);
    w.refused(&alice, contracts::manager(manager).draw(1), ChannelError::NotABurner);

    w.refused(
        &alice,
        contracts::manager(manager).top_up().transferred_value(TOKEN - 1),
        ChannelError::DepositTooLow,
    );
    w.ok(&alice, contracts::manager(manager).top_up().transferred_value(2 * TOKEN));
    w.refused(
        &alice,
        contracts::manager(manager).refill(100 * TOKEN + 1),
        ChannelError::InsufficientFunds,
    );
    w.ok(&alice, contracts::manager(manager).refill(40 * TOKEN));
    w.ok(&burner, contracts::manager(manager).draw(10 * TOKEN));

    // A new allowance counts what was drawn today under the old one.
    w.refused(
        &alice,
        contracts::manager(manager).set_channel_limits(now, 0),
        ChannelError::ExpiryInPast,
    );
    w.ok(&alice, contracts::manager(manager).set_channel_limits(now + DAY, 5 * TOKEN));
    w.refused(&burner, contracts::manager(manager).draw(1), ChannelError::OverAllowance);

    let closed: Vec<ChannelClosed> =
        w.emits(&alice, contracts::manager(manager).close_channel(), manager);
    assert_eq!(closed, [ChannelClosed { wallet: alice.account(), refund: 50 * TOKEN }]);
    assert_eq!([w.worth(&alice), w.worth(&burner), w.held(manager)], [948 * TOKEN, 52 * TOKEN, 0]);
    assert_eq!(w.view(contracts::manager(manager).channel(alice.account())), None);
    w.refused(&alice, contracts::manager(manager).close_channel(), ChannelError::NoChannel);
}

#[test]
fn an_expired_or_closed_burner_is_never_taken_for_a_wallet() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let burner = w.open_channel(&alice);
        let manager = w.manager;
        let c = w.game(kind);
        w.chain().advance(7 * DAY - 1);
        w.ok(&burner, contracts::manager(manager).draw(1));
        w.chain().advance(1);
        let lobby = w.ok(&bob, Match::creation(kind, c, 0, 0)).value;
        w.refused(&burner, contracts::manager(manager).draw(1), ChannelError::Expired);
        w.refused(
            &burner,
            Match::creation(kind, c, TOKEN, 0),
            TableError::from(ManagerError::BurnerExpired),
        );
        w.refused(&burner, duel(c).join(lobby), TableError::from(ManagerError::BurnerExpired));

        let tomorrow = w.chain().time() + DAY;
        w.ok(&alice, contracts::manager(manager).set_channel_limits(tomorrow, TOKEN));
        w.ok(&burner, contracts::manager(manager).draw(1));
        w.ok(&alice, contracts::manager(manager).close_channel());
        w.refused(&burner, duel(c).join(lobby), TableError::from(ManagerError::BurnerClosed));
    });
}

#[test]
fn burners_play_a_staked_game_whose_prize_and_points_reach_the_wallets() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let burners = [w.open_channel(&alice), w.open_channel(&bob)];
        for burner in &burners {
            w.ok(burner, contracts::manager(w.manager).draw(10 * TOKEN));
        }
        let m = Match::start(w, kind, burners.each_ref(), [10 * TOKEN; 2]);
        m.win(w);
        w.ok(&burners[0], game(m.contract).report(m.id));

        assert_eq!([w.worth(&alice), w.worth(&bob)], [900 * TOKEN + 198 * TOKEN / 10, 900 * TOKEN]);
        assert_eq!(burners.each_ref().map(|burner| w.worth(burner)), [2 * TOKEN; 2]);
        assert_eq!([&alice, &bob, &burners[0]].map(|who| w.profile(who).points), [692, 100, 0]);
        assert_eq!(w.view(game(m.contract).games_of(alice.account(), None)).games.len(), 1);
    });
}

//! The client's handling of burners.

use crate::contracts::prelude::*;
use inkade_core::{
    call::AnyCall,
    contracts,
    due::GameRef,
    engine::{Right, Task},
    once::game_of,
};
use inkade_native::{
    chain::{Chain, Client},
    channel::{self, Closed},
    player::Player,
};

#[test]
fn the_burner_signs_while_it_can_refuel_and_then_the_wallet_does() {
    let (mut w, [_, alice, ..]) = World::new();
    let burner = w.open_channel(&alice);
    let mut player = Player {
        wallet: alice.account(),
        key: Some(alice.clone()),
        burner: Some(burner.clone()),
        root: None,
        manager: w.manager,
    };
    let float = w.chain().prices().unwrap().float();
    assert_eq!(
        player.signer(w.chain(), &Right::Sit(20 * TOKEN)).unwrap().account(),
        burner.account()
    );
    assert_eq!(w.worth(&burner), 20 * TOKEN + float);

    // With about 12 of the allowance left, drawing would not help, so nothing is drawn.
    assert_eq!(
        player.signer(w.chain(), &Right::Sit(40 * TOKEN)).unwrap().account(),
        alice.account()
    );
    assert_eq!(w.worth(&burner), 20 * TOKEN + float);

    w.chain().set_balance(bytes(burner.account()), float / 10);
    assert_eq!(player.signer(w.chain(), &Right::Anyone).unwrap().account(), burner.account());
    assert_eq!(w.worth(&burner), float);

    player.key = None;
    let error = player.signer(w.chain(), &Right::Sit(40 * TOKEN)).unwrap_err().to_string();
    assert!(error.contains("its burner cannot draw enough"), "{error}");
}

#[test]
fn a_burner_that_cannot_afford_a_call_draws_more_and_then_leaves_it_to_the_wallet() {
    let (mut w, [_, alice, ..]) = World::new();
    let burner = w.open_channel(&alice);
    let mut player =
        Player { burner: Some(burner.clone()), ..Player::of_wallet(&alice, w.manager) };
    let float = w.chain().prices().unwrap().float();
    let chess = w.suite.game(DuelKind::Chess).unwrap();
    // The player is not told of this stake, so it stands for a deposit that nobody foresaw.
    let mut key_for = |player: &Player, cost| {
        w.chain().set_balance(bytes(burner.account()), float);
        let create = duel(chess).create(Side::White, CLOCK, 0, None, None).transferred_value(cost);
        let task = Task::new(AnyCall::new(create), Right::Anyone);
        let id = game_of(&player.send(w.chain(), &task)?.events, chess).unwrap();
        anyhow::Ok(w.chain().ask(duel(chess).game(id))?.table.seats[0].player.key.is_some())
    };
    assert!(key_for(&player, 2 * float).unwrap());
    assert!(!key_for(&player, 3 * float).unwrap());
    player.key = None;
    assert!(key_for(&player, 3 * float).unwrap_err().to_string().contains("cannot afford"));
}

#[test]
fn a_wallet_that_lost_its_burner_gets_the_channel_back_and_plays_on() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let burner = w.open_channel(&alice);
        let manager = w.manager;
        let mut m = Match::start(w, kind, [&burner, &bob], [TOKEN; 2]);
        m.play_to(w, 4);

        let stranded = inkade_native::chain::Chain::balance(w.chain(), burner.account()).unwrap();
        let closed = channel::close(w.chain(), manager, &alice, None).unwrap();
        assert_eq!(
            (closed, w.held(manager)),
            (Closed { seats: 1, refund: 98 * TOKEN, swept: 0, stranded }, 0)
        );
        w.refused(&burner, duel(m.contract).resign(m.id), TableError::NotSeated);
        let before = w.worth(&alice);
        m.players[0] = alice.clone();
        m.win(w);
        assert_eq!(w.worth(&alice), before + 198 * TOKEN / 100);
    });
}

#[test]
fn closing_sweeps_the_burner_even_if_the_channel_was_closed_by_hand() {
    let (mut w, [_, alice, ..]) = World::new();
    let burner = w.open_channel(&alice);
    let manager = w.manager;
    w.ok(&alice, contracts::manager(manager).close_channel());
    let closed = channel::close(w.chain(), manager, &alice, Some(&burner)).unwrap();
    assert_eq!(closed, Closed { seats: 0, refund: 0, swept: 2 * TOKEN, stranded: 0 });
    assert_eq!([w.worth(&alice), w.worth(&burner)], [START, 0]);
}

#[test]
fn a_burner_that_the_opponent_has_named_is_not_used() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let burner = w.open_channel(&alice);
    let m = Match::start(&mut w, DuelKind::Chess, [&alice, &bob], [TOKEN; 2]);
    let key = inkade_traits::SessionKey { account: burner.account(), expires_at: u64::MAX };
    w.ok(&bob, game(m.contract).set_seat_key(m.id, Some(key)));
    let player = Player { burner: Some(burner), ..Player::of_wallet(&alice, w.manager) };
    let table = m.view(&mut w).table;
    player.send(w.chain(), &Task::new(AnyCall::new(m.call("e2e4")), Right::seat(&table))).unwrap();
}

#[test]
fn a_new_seat_is_lent_to_the_burner_only_up_to_its_allowance() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let player =
        Player { burner: Some(w.open_channel(&alice)), ..Player::of_wallet(&alice, w.manager) };
    for (stake, is_lent) in [(30 * TOKEN, true), (30 * TOKEN + 1, false)] {
        let m = Match::start(&mut w, DuelKind::Chess, [&alice, &bob], [stake; 2]);
        let table = m.view(&mut w).table;
        player
            .lend_new_seat(w.chain(), GameRef { contract: m.contract, id: m.id }, &table)
            .unwrap();
        assert_eq!(m.view(&mut w).table.seats[0].player.key.is_some(), is_lent);
    }
}

#[test]
fn a_burner_whose_channel_was_closed_elsewhere_is_neither_trusted_nor_used_again() {
    let (mut w, [owner, alice, ..]) = World::new();
    let folder = tempfile::tempdir().unwrap();
    let manager = w.manager;
    let terms = w.channel_terms();
    let file = channel::BurnerFile::new(folder.path(), "genesis", manager, alice.account());
    let old = file.make(w.chain(), &alice).unwrap();
    w.ok(&alice, channel::open(manager, alice.account(), &old, terms).unwrap());
    assert!(file
        .make(w.chain(), &alice)
        .is_err_and(|error| error.to_string().contains("AlreadyOpen")));
    let (burner, root) = file.load().unwrap().unzip();
    let mut player = Player { burner, root, ..Player::of_wallet(&alice, manager) };
    player.distrust_stale_root(w.chain()).unwrap();
    assert!(player.root.is_some());

    // Something in the directory that is not a game does not keep a channel open.
    w.ok(&owner, contracts::manager(manager).list_game(w.registry, "other".into(), false));
    channel::close(w.chain(), manager, &alice, None).unwrap();
    player.distrust_stale_root(w.chain()).unwrap();
    assert_ne!(file.make(w.chain(), &alice).unwrap().account(), old.account());
    assert_eq!(
        (player.root, w.worth(&old), folder.path().read_dir().unwrap().count()),
        (None, 0, 2)
    );
}

//! The client's handling of burners.

use crate::prelude::*;
use inkade::{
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
    assert_eq!(player.signer_to_sit(w.chain(), 20 * TOKEN).unwrap().account(), burner.account());
    assert_eq!(w.worth(&burner), 22 * TOKEN);

    // With 10 of the allowance left, drawing would not help, so nothing is drawn.
    assert_eq!(player.signer_to_sit(w.chain(), 40 * TOKEN).unwrap().account(), alice.account());
    assert_eq!(w.worth(&burner), 22 * TOKEN);

    w.chain().set_balance(bytes(burner.account()), TOKEN / 10);
    assert_eq!(player.any_signer(w.chain()).unwrap().account(), burner.account());
    assert_eq!(w.worth(&burner), 2 * TOKEN);

    player.key = None;
    let error = player.signer_to_sit(w.chain(), 40 * TOKEN).unwrap_err().to_string();
    assert!(error.contains("its burner cannot draw enough"), "{error}");
}

#[test]
fn a_wallet_that_lost_its_burner_gets_the_channel_back_and_plays_on() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let (burner, hub) = (w.open_channel(&alice), w.manager);
        let mut m = Match::start(w, kind, [&burner, &bob], [TOKEN; 2]);
        m.play_to(w, 4);

        let closed = channel::close(w.chain(), hub, &alice, None).unwrap();
        assert_eq!((closed, w.held(hub)), (Closed { seats: 1, refund: 98 * TOKEN, swept: 0 }, 0));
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
    let (burner, hub) = (w.open_channel(&alice), w.manager);
    w.ok(&alice, manager(hub).close_channel());
    let closed = channel::close(w.chain(), hub, &alice, Some(&burner)).unwrap();
    assert_eq!(closed, Closed { seats: 0, refund: 0, swept: 2 * TOKEN });
    assert_eq!([w.worth(&alice), w.worth(&burner)], [START, 0]);
}

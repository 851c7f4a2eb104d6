//! Dice that nobody can choose.

use super::*;
use inkade_core::{
    games::rhascau::Turn,
    secrets::{Root, Secrets},
};
use inkade_native::{
    chain::{Chain, Client},
    channel,
    player::Player,
};
use inkade_table::chance::{step, Commitment};

#[test]
fn a_wrong_repeated_skipped_ahead_or_borrowed_link_is_refused() {
    let (mut w, _) = World::new();
    let race = RhascauGame::seat(&mut w, Some(TOKEN), 4);
    let mut races = rhascau(race.contract);
    let id = race.id;
    let first = &race.players[0];
    let bad_links = |w: &mut World| {
        let chain = race.heat(w).chains[0];
        let next = race.link(w, 0);
        let ahead = w.link(first, race.contract, &Commitment { head: next, ..chain });
        [[7; 32], chain.head, step(&first.account(), &chain.head), ahead, race.link(w, 1)]
    };
    for link in bad_links(&mut w) {
        w.refused(first, races.reveal(id, link), ChanceError::WrongLink);
    }
    race.reveal(&mut w, 0);
    let link = race.link(&mut w, 0);
    w.refused(first, races.reveal(id, link), ChanceError::SecretNotDue);
    w.refused(first, races.play(id, Some(link), vec![]), RhascauError::WrongPhase);
    (1..4).for_each(|seat| drop(race.reveal(&mut w, seat)));
    for link in bad_links(&mut w) {
        w.refused(first, races.play(id, Some(link), vec![]), ChanceError::WrongLink);
    }
    w.refused(first, races.play(id, None, vec![Action::Pass]), ChanceError::SecretNeeded);
    w.refused(&race.players[1], races.play(id, Some(link), vec![]), RhascauError::NotYourTurn);
}

#[test]
fn a_copied_commitment_cannot_be_opened_with_the_originals_link() {
    let (mut w, _) = World::new();
    let race = RhascauGame::seat(&mut w, Some(0), 3);
    let copy = race.heat(&mut w).chains[0];
    let link = race.link(&mut w, 0);
    w.ok(&race.players[3], rhascau(race.contract).join(race.id, Some(copy)));
    race.reveal(&mut w, 0);
    w.refused(
        &race.players[3],
        rhascau(race.contract).reveal(race.id, link),
        ChanceError::WrongLink,
    );
}

#[test]
fn neither_the_order_of_reveals_nor_time_nor_another_race_nor_actions_enter_the_seed() {
    let seeds = |order: [usize; 4], busy: bool| {
        let (mut w, _) = World::new();
        let race = RhascauGame::seat(&mut w, Some(0), 4);
        let other = RhascauGame::start(&mut w, 0);
        order.into_iter().for_each(|seat| drop(race.reveal(&mut w, seat)));
        [(); 6].map(|()| {
            let (seat, mut turn) = race.turn(&mut w).unwrap();
            if busy {
                other.play(&mut w, 1);
                while let Some(roll) = turn.roll() {
                    turn.play(turn.race.legal_actions(roll)[0]).unwrap();
                }
            }
            w.ok(&race.players[seat], turn.by_bot().call(race.contract, race.id));
            race.heat(&mut w).seed
        })
    };
    assert_eq!(seeds([0, 1, 2, 3], false), seeds([2, 0, 3, 1], true));
}

#[test]
fn a_failed_or_abandoned_call_never_yields_a_different_roll() {
    for casual in [false, true] {
        let (mut w, _) = World::new();
        let race = if casual {
            RhascauGame::seat(&mut w, None, 4)
        } else {
            RhascauGame::start(&mut w, TOKEN)
        };
        for _ in 0..8 {
            let (seat, turn) = race.turn(&mut w).unwrap();
            let player = &race.players[seat];
            let turn = turn.by_bot();
            let bad = vec![Action::Move { vehicle: 9, skill: None }];
            let error = inkade_rules::rhascau::ActionError::NoSuchVehicle;
            w.refused(player, rhascau(race.contract).play(race.id, turn.link, bad), error);
            w.chain().dry_run(player.account(), &turn.call(race.contract, race.id).raw).unwrap();
            w.chain().advance(777);
            let played: Vec<::rhascau::events::Played> =
                w.emits(player, turn.call(race.contract, race.id), race.contract);
            assert_eq!(played[0].steps, turn.steps);
        }
    }
}

#[test]
fn a_player_who_loses_burner_and_computer_carries_on_with_the_wallets_key() {
    let (mut w, _) = World::new();
    let race = RhascauGame::seat(&mut w, Some(TOKEN), 3);
    let wallet = &race.players[3];
    let manager = w.manager;
    let contract = race.contract;
    let id = race.id;
    let burner = w.open_channel(wallet);
    let root = Some(Root::for_burner(wallet, burner.account()));
    let lost =
        Player { key: None, burner: Some(burner), root, ..Player::of_wallet(wallet, manager) };
    lost.sit(
        w.chain(),
        TOKEN,
        rhascau(contract).join(id, Some(lost.commit(contract, [9; 16]).unwrap())),
    )
    .unwrap();
    (0..4).for_each(|seat| drop(race.reveal(&mut w, seat)));
    race.play(&mut w, 3);
    let turn = Turn::begin(&lost, contract, &race.heat(&mut w)).unwrap().by_bot();
    w.chain().send(lost.burner.as_ref().unwrap(), turn.call(contract, id)).unwrap();

    channel::close(w.chain(), manager, wallet, None).unwrap();
    race.play(&mut w, usize::MAX);
    assert_eq!(ending(&mut w, &race).unwrap().1, Ending::FullLap);

    // The lost root tells nothing of chains made without that burner.
    let later = Player::of_wallet(wallet, manager).commit(contract, [9; 16]).unwrap();
    assert!(lost.next_link(contract, &later).is_err());
}

#[test]
fn the_test_vectors_in_the_docs_are_right() {
    use inkade_native::chain::blake2;
    use inkade_table::chance::{first_seed, mix, stir};
    let docs = include_str!("../../../../../docs/randomness.md");
    let contract = [0x11; 32].into();
    let alice = Signer::from_suri("//Alice").unwrap();
    let root = Root::derive(&alice, [0x22; 16]);
    let chain = root.commit(contract, alice.account(), [0x33; 16]);
    let link = root.next_link(contract, alice.account(), &chain).unwrap();
    let seed = first_seed(7, [&chain, &Commitment { head: link, ..chain }]);
    let turn = mix(&seed, &link);
    for value in [root.secret, chain.head, link, seed, turn, stir(&link, 42)] {
        assert!(docs.contains(&hex::encode(value)), "the docs lack {}", hex::encode(value));
    }
    let rolls =
        [0, 1, 2, 3].map(|number| inkade_rules::rhascau::roll(blake2, &turn, number).to_string());
    assert!(docs.contains(&format!("rolls      {}", rolls.join(" "))), "{rolls:?}");
}

//! Committed games: hidden cards, the dealer's pay, and a dealer who falls silent.

use super::*;
use ::solitaire::{
    events::{Dealt, Played},
    IDLE_LIMIT,
};
use inkade_native::{contracts::list_games, games::solitaire::dealer::Dealer};
use inkade_table::chance::Commitment;

/// A world in which a committed game costs a token, and Alice's game in some phase.
fn priced(phase: Phase) -> (World, SolitaireGame, Signer) {
    let (mut w, [owner, alice, bob, _]) = World::new();
    w.ok(&owner, solitaire(w.game(Kind::Solitaire)).set_price(TOKEN));
    let game = SolitaireGame::create(&mut w, &alice, Difficulty::Normal, false);
    game.until(&mut w, phase);
    (w, game, bob)
}

/// What the player and the dealer are worth, and what the contract holds.
fn money(w: &mut World, game: &SolitaireGame) -> [u128; 3] {
    [w.worth(&game.player), w.worth(&game.dealer), w.held(game.contract)]
}

#[test]
fn a_committed_game_needs_a_dealer_its_exact_price_and_no_other_one() {
    let (mut w, [owner, alice, bob, _]) = World::new();
    let contract = w.game(Kind::Solitaire);
    let games = || solitaire(contract);
    let create =
        |casual, value| games().create(Difficulty::Normal, casual).transferred_value(value);
    w.refused(&alice, create(false, 0), SolitaireError::NoDealer);
    w.refused(&alice, create(true, 1), ChanceError::StakeNotAllowed);
    w.refused(
        &alice,
        games().list_dealer(alice.account(), true),
        TableError::from(OwnerError::NotOwner),
    );
    w.refused(&alice, games().set_price(0), TableError::from(OwnerError::NotOwner));
    for (dealer, listed) in
        [(&bob, true), (&bob, true), (&alice, true), (&owner, false), (&bob, false)]
    {
        w.ok(&owner, games().list_dealer(dealer.account(), listed));
    }
    w.ok(&owner, games().set_price(5));
    assert_eq!(w.view(games().dealing()), ::solitaire::Dealing { price: 5, dealers: 1 });
    for value in [4, 6] {
        w.refused(&alice, create(false, value), SolitaireError::WrongPrice);
    }
    let id = w.ok(&alice, create(false, 5)).value;
    w.refused(&alice, create(false, 5), SolitaireError::AlreadyPlaying);
    w.ok(&alice, create(true, 0));

    let chain = Commitment { head: [1; 32], salt: [0; 32] };
    w.refused(&bob, games().accept(id, chain), SolitaireError::NotDealer);
    w.refused(&alice, games().accept(id, chain), SolitaireError::OwnDealer);
    w.refused(&alice, games().resign(id), TableError::NotStarted);
    w.ok(&alice, games().leave(id));
    assert_eq!(w.worth(&alice), START);
    w.ok(&alice, create(false, 5));
}

#[test]
fn each_step_is_for_its_own_party_in_its_own_phase() {
    let (mut w, game, bob) = priced(Phase::Accept);
    let mut games = solitaire(game.contract);
    let SolitaireGame { id, player, dealer, .. } = game.clone();
    w.refused(&player, games.cut(id, 1), SolitaireError::WrongPhase);
    w.refused(
        &dealer,
        games.accept(id, Commitment { head: [0; 32], salt: [0; 32] }),
        ChanceError::ZeroCommitment,
    );
    game.until(&mut w, Phase::Cut);
    let link = game.link(&mut w);
    w.refused(
        &dealer,
        games.accept(id, Commitment { head: link, salt: link }),
        TableError::AlreadyStarted,
    );
    w.refused(&player, games.leave(id), TableError::AlreadyStarted);
    w.refused(&dealer, games.cut(id, 1), TableError::NotSeated);
    w.refused(&dealer, games.reveal(id, link), SolitaireError::WrongPhase);
    w.refused(&player, games.play(id, vec![Move::Open]), SolitaireError::WrongPhase);
    game.until(&mut w, Phase::Link);
    w.refused(&player, games.cut(id, 2), SolitaireError::WrongPhase);
    w.refused(&bob, games.reveal(id, link), SolitaireError::NotDealer);
    w.refused(&player, games.play(id, vec![Move::Open]), CardError::CardDue);
}

#[test]
fn nothing_that_the_player_can_see_depends_on_a_hidden_card() {
    let (mut w, game, _) = priced(Phase::Move);
    let mut games = solitaire(game.contract);
    let before = game.view(&mut w);
    let played: Vec<Played> =
        w.emits(&game.player, games.play(game.id, vec![Move::Open]), game.contract);
    let due = game.view(&mut w);
    assert_eq!(
        (&played[0].turned, due.klondike.unseen, due.dealer, due.seed),
        (&vec![], before.klondike.unseen, before.dealer, before.seed)
    );

    // `game` gives the whole stored record. The card is a function of the link, which is
    // in it only as a hash, so no call could tell it: with the link, the test can.
    let link = game.link(&mut w);
    assert!(!ink::scale::Encode::encode(&due).windows(32).any(|bytes| bytes == link));
    for action in [Move::DeckToPile { to: 0 }, Move::DeckToColumn { to: 0 }, Move::Open] {
        w.refused(&game.player, games.play(game.id, vec![action]), CardError::CardDue);
    }
    let expected = due
        .klondike
        .clone()
        .deal(inkade_native::chain::blake2, &inkade_table::chance::stir(&link, due.cut));
    w.chain().advance(12_345);
    let dealt: Vec<Dealt> = w.emits(&game.dealer, games.reveal(game.id, link), game.contract);
    assert_eq!(dealt[0].turned, expected);
}

#[test]
fn the_dealer_cannot_substitute_a_card_and_the_cut_changes_the_deal() {
    let (mut w, game, _) = priced(Phase::Cut);
    let mut games = solitaire(game.contract);
    let link = game.link(&mut w);
    let chain = game.view(&mut w).dealer.unwrap().chain;
    let deals = [1, 2].map(|cut| {
        w.chain().and_undo(|chain| {
            use inkade_native::chain::Client;
            chain.send(&game.player, games.cut(game.id, cut)).unwrap();
            chain.send(&game.dealer, games.reveal(game.id, link)).unwrap();
            chain.ask(games.game(game.id)).unwrap().klondike
        })
    });
    assert_ne!(deals[0], deals[1]);

    game.until(&mut w, Phase::Link);
    let ahead = w.link(&game.dealer, game.contract, &Commitment { head: link, ..chain });
    for wrong in [[9; 32], chain.head, ahead] {
        w.refused(&game.dealer, games.reveal(game.id, wrong), ChanceError::WrongLink);
    }
}

#[test]
fn a_silent_dealer_leaves_the_player_both_ways_out() {
    for (phase, carry_on) in
        [Phase::Accept, Phase::Link].into_iter().flat_map(|phase| [(phase, false), (phase, true)])
    {
        let (mut w, game, bob) = priced(phase);
        let mut games = solitaire(game.contract);
        let SolitaireGame { id, player, .. } = game.clone();
        w.chain().advance(600_000 - 1);
        w.refused(&player, games.claim_timeout(id), TableError::TooEarly);
        w.refused(&player, games.carry_on(id), TableError::TooEarly);
        w.chain().advance(1);
        w.refused(&bob, games.claim_timeout(id), TableError::NotSeated);
        w.refused(&bob, games.carry_on(id), TableError::NotSeated);
        if carry_on {
            w.ok(&player, games.carry_on(id));
            assert_eq!(money(&mut w, &game), [START, START, 0]);
            w.refused(&player, games.carry_on(id), SolitaireError::WrongPhase);
            w.refused(&game.dealer, games.reveal(id, [0; 32]), SolitaireError::NotDealer);
            assert!(game.play(&mut w)[0].len() > 20);
            w.ok(&player, games.resign(id));
        } else {
            w.ok(&player, games.claim_timeout(id));
            assert_eq!(ending(&mut w, &game), Some(Ending::Voided));
        }
        assert_eq!(
            (money(&mut w, &game), record(&mut w, &game)),
            ([START, START, 0], Record::default())
        );
        SolitaireGame::create(&mut w, &player, Difficulty::Normal, false);
    }
}

#[test]
fn the_dealer_is_paid_for_a_game_that_is_abandoned_or_left_idle() {
    for (phase, idle) in [(Phase::Move, false), (Phase::Move, true), (Phase::Cut, true)] {
        let (mut w, game, bob) = priced(phase);
        let mut games = solitaire(game.contract);
        assert_eq!(money(&mut w, &game), [START - TOKEN, START, TOKEN]);
        w.chain().advance(IDLE_LIMIT - 1);
        w.refused(&bob, games.claim_timeout(game.id), TableError::TooEarly);
        w.chain().advance(1);
        w.refused(&game.player, games.carry_on(game.id), SolitaireError::WrongPhase);
        if idle {
            w.ok(&bob, games.claim_timeout(game.id));
        } else {
            w.ok(&game.player, games.resign(game.id));
        }
        assert_eq!(money(&mut w, &game), [START - TOKEN, START + TOKEN, 0]);
        assert_eq!(record(&mut w, &game), Record { played: 1, ..Record::default() });
        w.refused(
            &bob,
            inkade_core::contracts::game(game.contract).report(game.id),
            TableError::Unranked,
        );
    }
}

#[test]
fn the_list_shows_what_waits_and_a_new_dealer_process_picks_up_where_the_last_stopped() {
    let (mut w, [owner, ..]) = World::new();
    let all: Vec<_> = w.crowd(14)[1..]
        .iter()
        .map(|player| SolitaireGame::create(&mut w, player, Difficulty::Normal, false))
        .collect();
    let contract = all[0].contract;
    let dealer = all[0].dealer.clone();
    SolitaireGame::create(&mut w, &owner, Difficulty::Normal, true);
    let mut salts = 0u128..;
    let mut serve = |w: &mut World| {
        let waiting = list_games(w.chain(), contract, None, usize::MAX).unwrap().len();
        let served = Dealer::new(dealer.clone(), contract)
            .serve(w.chain(), || Ok(salts.next().unwrap().to_le_bytes()))
            .unwrap();
        assert!(served.iter().all(|game| game.result.is_ok()));
        (waiting, served.len())
    };
    assert_eq!([serve(&mut w), serve(&mut w)], [(13, 13), (0, 0)]);

    // A dealer that is removed takes no new game, and finishes its own.
    all[..3].iter().for_each(|game| drop(game.until(&mut w, Phase::Link)));
    w.ok(&owner, solitaire(contract).create(Difficulty::Easy, false));
    w.ok(&owner, solitaire(contract).list_dealer(dealer.account(), false));
    assert_eq!([serve(&mut w), serve(&mut w)], [(4, 3), (1, 0)]);
}

//! Live games, against a player and a dealer that try to break each promise.

use super::*;
use ::solitaire::{SettleError, Transcript, IDLE_LIMIT, MAX_LIVE_MOVES};
use inkade_core::{
    due::GameRef,
    games::{fairness::Fairness, solitaire::live::Progress, GameView},
};
use inkade_e2e::LiveSolitaire;
use inkade_table::chance::step;

const GRACE: u64 = 600_000;

/// The dealer asks one token.
fn world() -> (World, Signer) {
    let (mut w, [owner, alice, ..]) = World::new();
    let contract = w.game(Kind::Solitaire);
    w.ok(&owner, solitaire(contract).set_price(TOKEN));
    (w, alice)
}

fn start() -> (World, LiveSolitaire) {
    let (mut w, alice) = world();
    let live = LiveSolitaire::start(&mut w, &alice);
    (w, live)
}

fn wrong_link() -> SolitaireError {
    ChanceError::WrongLink.into()
}

#[test]
fn a_win_takes_five_transactions_and_has_the_record_and_the_points_of_any_other() {
    let (mut w, alice) = world();
    let (live, answers) = LiveSolitaire::solve(&mut w, &alice);
    let (g, last) = (&live.game, answers.last().unwrap());
    let pay = w.worth(&g.dealer);
    // However long the dealer has kept the player waiting, that is not their time.
    w.chain().advance(DAY);
    let events = w.ok(&g.dealer, live.settling(last)).outcome.events;
    w.ok(&alice, game(g.contract).report(g.id));
    let (view, best) = (g.view(&mut w), record(&mut w, g));
    assert_eq!(
        (live.opening.len(), ending(&mut w, g), w.worth(&g.dealer)),
        (3, Some(Ending::Solved), pay + TOKEN)
    );
    assert_eq!([best.won, best.fewest_moves], [1, view.moves]);
    assert_eq!(best.best_millis, 1_000 * (answers.len() as u64 - 1));
    assert!(w.profile(&alice).points > 0);
    let fairness = Fairness::of(
        GameRef { contract: g.contract, id: g.id },
        &GameView::Solitaire(view),
        &events,
    );
    assert!(
        matches!(&fairness, Fairness::Checked { draws, .. } if draws.len() == 52),
        "{fairness:?}"
    );
    w.refused(&g.dealer, live.settling(last), SolitaireError::WrongPhase);
}

#[test]
fn the_cards_are_those_of_an_ordinary_game_with_that_commitment_and_cut() {
    let (mut w, live) = start();
    let (g, known) = (&live.game, live.draw(3));
    let mut games = solitaire(g.contract);
    w.ok(&g.player, games.resign(g.id));
    let id =
        w.ok(&g.player, games.create(Difficulty::Normal, false).transferred_value(TOKEN)).value;
    w.ok(&g.dealer, games.accept(id, live.deal.view.dealer.unwrap().chain));
    w.ok(&g.player, games.cut(id, live.deal.view.cut));
    let plain = SolitaireGame { id, ..g.clone() };
    for _ in 0..3 {
        plain.until(&mut w, Phase::Move);
        w.ok(&g.player, games.play(id, vec![Move::Open]));
    }
    plain.until(&mut w, Phase::Move);
    assert_eq!(plain.view(&mut w).klondike, known.shown(&live.deal.view).unwrap().klondike);
}

#[test]
fn a_dealer_cannot_choose_a_card_nor_hold_one_back() {
    let (mut w, live) = start();
    let (g, known) = (&live.game, live.after(&live.draw(2), &[], true));
    let earlier = step(&g.dealer.account(), &known.link);
    for link in [[7; 32], earlier, live.draw(3).link] {
        let lie = Progress { link, ..known.clone() };
        assert!(live.deal.hear(None, lie.clone(), &LiveSolitaire::pen()).is_err());
        w.refused(&g.dealer, live.settling(&lie), wrong_link());
    }
    w.ok(&g.dealer, live.settling(&known));
    assert_eq!((ending(&mut w, g), g.view(&mut w).moves), (Some(Ending::Resignation), 2));
}

#[test]
fn only_the_named_dealer_has_a_part() {
    let (mut w, alice) = world();
    let (g, _) = LiveSolitaire::create(&mut w, &alice);
    let (mut games, other) = (solitaire(g.contract), Signer::named("Bob"));
    let unlisted = games.create_live(Difficulty::Easy, other.account(), other.account(), [0; 32]);
    w.refused(&other, unlisted.transferred_value(TOKEN), SolitaireError::NotDealer);
    w.ok(&Signer::named("Owner"), games.list_dealer(other.account(), true));
    let chain = w.commit(&other, g.contract);
    w.refused(&other, games.accept(g.id, chain), SolitaireError::NotDealer);
    w.ok(&alice, games.leave(g.id));

    let live = LiveSolitaire::start(&mut w, &alice);
    let known = live.after(&live.draw(1), &[], true);
    [&other, &alice]
        .into_iter()
        .for_each(|it| w.refused(it, live.settling(&known), SolitaireError::NotDealer));
    w.refused(&other, live.contesting(&known), TableError::NotSeated);
}

#[test]
fn a_player_who_has_seen_a_card_cannot_change_the_moves_before_it() {
    let (mut w, alice) = world();
    let (live, answers) = LiveSolitaire::solve(&mut w, &alice);
    let (g, seen) = (&live.game, &answers[answers.len() / 2]);
    let mut games = solitaire(g.contract);
    // Not with the dealer, which also tells nothing of a card that a guess would need.
    let other = live.draw(1);
    assert!(!seen.transcript.moves.starts_with(&[Move::Open; 2]));
    assert_eq!(
        live.answer(Some(seen), live.sign(Some(&other), &[Move::Open; 99], false)).unwrap(),
        None
    );
    assert!(live.answer(Some(&other), live.sign(Some(&other), &[Move::Open; 2], false)).is_err());
    // Nor on the chain, where the dealer's answer puts back what it has dealt.
    w.refused(&alice, games.play(g.id, vec![Move::Open]), CardError::CardDue);
    w.ok(&alice, live.contesting(&other));
    w.refused(&alice, games.play(g.id, vec![Move::Open]), SolitaireError::WrongPhase);
    w.refused(&alice, live.contesting(&other), SolitaireError::WrongPhase);
    live.settle(&mut w, Some(seen));
    assert_eq!(g.view(&mut w).klondike, seen.shown(&live.deal.view).unwrap().klondike);
    g.play(&mut w);
    w.ok(&alice, games.finish(g.id));
}

#[test]
fn a_posted_win_counts_only_once_the_dealer_has_let_it() {
    let (mut w, alice) = world();
    let (live, answers) = LiveSolitaire::solve(&mut w, &alice);
    let g = &live.game;
    w.ok(&alice, live.contesting(answers.last().unwrap()));
    w.refused(&alice, solitaire(g.contract).finish(g.id), SolitaireError::WrongPhase);
    live.settle(&mut w, answers.last());
    assert_eq!(ending(&mut w, g), Some(Ending::Solved));
}

#[test]
fn neither_leaving_nor_blaming_a_working_dealer_keeps_a_loss_off_the_record() {
    for blames in [false, true] {
        let (mut w, live) = start();
        let (g, known) = (&live.game, live.draw(5));
        let mut games = solitaire(g.contract);
        w.chain().advance(2 * GRACE);
        w.refused(&g.player, games.claim_timeout(g.id), TableError::TooEarly);
        w.refused(&g.player, games.carry_on(g.id), SolitaireError::WrongPhase);
        w.refused(&g.player, games.leave(g.id), TableError::AlreadyStarted);
        if blames {
            // No post is taken that the dealer could not answer.
            w.refused(
                &g.player,
                games.contest(g.id, vec![Move::Rotate], known.link),
                CardError::DeckNotOpen,
            );
            w.refused(&g.player, games.contest(g.id, Vec::new(), [7; 32]), wrong_link());
            w.ok(&g.player, live.contesting(&known));
            w.refused(&g.player, games.claim_timeout(g.id), TableError::TooEarly);
            w.refused(&g.player, games.leave(g.id), TableError::AlreadyStarted);
            live.settle(&mut w, Some(&known));
        }
        w.chain().advance(IDLE_LIMIT);
        w.ok(&g.dealer, games.claim_timeout(g.id));
        assert_eq!((record(&mut w, g).played, w.worth(&g.player)), (1, START - TOKEN));
    }
}

#[test]
fn a_silent_dealer_costs_neither_the_price_nor_a_mark() {
    for carries_on in [false, true] {
        let (mut w, live) = start();
        let (g, known) = (&live.game, live.draw(5));
        let mut games = solitaire(g.contract);
        w.ok(&g.player, live.contesting(&known));
        w.chain().advance(GRACE);
        w.refused(&g.dealer, games.claim_timeout(g.id), TableError::NotSeated);
        if carries_on {
            w.ok(&g.player, games.carry_on(g.id));
            assert_eq!(g.view(&mut w).klondike, known.shown(&live.deal.view).unwrap().klondike);
            w.ok(&g.player, games.play(g.id, vec![Move::Open]));
        } else {
            w.ok(&g.player, games.claim_timeout(g.id));
        }
        let error = if carries_on { SolitaireError::NotDealer } else { SolitaireError::WrongPhase };
        w.refused(&g.dealer, live.settling(&known), error);
        assert_eq!((record(&mut w, g).played, w.worth(&g.player)), (0, START));
    }
}

#[test]
fn a_dealer_cannot_make_up_a_loss_or_a_move_nor_take_one_back() {
    let (mut w, alice) = world();
    let earlier = LiveSolitaire::start(&mut w, &alice);
    let given_up = earlier.after(&earlier.draw(2), &[], true);
    earlier.settle(&mut w, Some(&given_up));
    let live = LiveSolitaire::start(&mut w, &alice);
    let (dealer, known) = (&live.game.dealer, live.draw(2));
    let forged = |transcript| Progress { transcript, ..known.clone() };
    let loss = forged(Transcript { gives_up: true, ..known.transcript.clone() });
    let moved = Progress {
        link: live.draw(3).link,
        ..forged(Transcript { moves: vec![Move::Open; 3], ..known.transcript.clone() })
    };
    for lie in [&loss, &moved, &forged(given_up.transcript)] {
        assert!(live.deal.hear(None, lie.clone(), &LiveSolitaire::pen()).is_err());
        w.refused(dealer, live.settling(lie), SettleError::BadSignature);
    }
    w.refused(dealer, live.settling(&known), SolitaireError::WrongPhase);
    w.refused(
        dealer,
        solitaire(live.game.contract).reveal(live.game.id, live.draw(0).link),
        SolitaireError::WrongPhase,
    );
    w.ok(&alice, live.contesting(&known));
    w.refused(dealer, live.settling(&moved), SettleError::BadSignature);
    [&loss, &live.draw(1)]
        .into_iter()
        .for_each(|lie| w.refused(dealer, live.settling(lie), SettleError::StaleTranscript));
}

#[test]
fn a_dealer_that_has_lost_its_records_goes_on_from_the_posted_moves() {
    let (mut w, live) = start();
    let (g, known) = (&live.game, live.draw(4));
    w.ok(&g.player, solitaire(g.contract).contest(g.id, vec![Move::Open; 5], known.link));
    w.chain().advance(7_000);
    live.settle(&mut w, None);
    assert_eq!(g.view(&mut w).klondike, live.draw(5).shown(&live.deal.view).unwrap().klondike);
}

#[test]
fn the_longest_game_is_settled_and_a_longer_one_goes_on_on_the_chain() {
    let (mut w, live) = start();
    let (g, mut games) = (&live.game, solitaire(live.game.contract));
    let longest = live.after(&live.draw(24), &[Move::Rotate; MAX_LIVE_MOVES - 24], false);
    assert_eq!(
        live.deal.sign(Some(&longest), &[Move::Rotate], false, &LiveSolitaire::pen()).unwrap(),
        None
    );
    let longer = [&longest.transcript.moves[..], &[Move::Rotate]].concat();
    w.refused(&g.player, games.contest(g.id, longer, longest.link), SolitaireError::BadMoveCount);
    w.ok(&g.player, live.contesting(&longest));
    live.settle(&mut w, Some(&longest));
    w.ok(&g.player, games.play(g.id, vec![Move::Rotate]));
    assert_eq!(
        (g.view(&mut w).moves as usize, g.view(&mut w).table.ranked),
        (MAX_LIVE_MOVES + 1, true)
    );
}

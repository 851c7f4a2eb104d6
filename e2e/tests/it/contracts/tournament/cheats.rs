//! Ways to a point that was not earned.

use super::prelude::*;
use inkade_core::contracts::{live_duel, refereed_duel};
use inkade_e2e::LiveMatch;
use inkade_table::duel::{
    live::{LiveDuel, Pledge, RefereedDuel},
    Clock,
};

/// The first round of a round robin of four, and the players of its first board.
fn first_round() -> (World, Tourney, [Signer; 2]) {
    let (mut w, _) = World::new();
    let t = Tourney::start(&mut w, System::RoundRobin, 4);
    let board = t.board(&mut w, 0);
    (w, t, board)
}

/// The first board's score, once the time to sit down is over.
fn after_the_window(w: &mut World, t: &Tourney) -> Option<Score> {
    let deadline = t.event(w).table.deadline;
    t.advance_at(w, deadline);
    t.scores(w, 1)[0]
}

#[test]
fn a_table_with_other_terms_colours_players_or_position_does_not_count() {
    let (mut w, t, [white, black]) = first_round();
    let (chess, guest, other) = (w.game(Kind::Chess), Some(black.account()), t.board(&mut w, 1));
    let fen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let create = |side, clock, least, guest, fen: Option<&str>| {
        duel(chess).create(side, clock, least, guest, fen.map(Into::into))
    };
    for call in [
        create(White, Clock { base_seconds: 60, ..CLOCK }, 0, guest, None),
        create(White, Clock { increment_seconds: 0, ..CLOCK }, 0, guest, None),
        create(Black, CLOCK, 0, guest, None),
        create(White, CLOCK, 0, None, None),
        create(White, CLOCK, 0, Some(other[1].account()), None),
        create(White, CLOCK, 0, guest, Some(fen)),
        create(White, CLOCK, 0, guest, None).transferred_value(TOKEN),
        create(White, CLOCK, 500 * TOKEN, guest, None).transferred_value(500 * TOKEN),
    ] {
        let id = w.ok(&white, call).value;
        w.refused(&white, t.registering(id), WrongTable);
    }
    let live = live_duel(chess).create_live(White, CLOCK, 0, guest, None, white.account());
    let pledge = LiveMatch::pledge(0);
    let refereed = refereed_duel(chess).create_refereed(White, CLOCK, 0, guest, None, pledge);
    for id in [w.ok(&white, live).value, w.ok(&white, refereed).value] {
        w.refused(&white, t.registering(id), WrongTable);
    }
    let id = t.open(&mut w, 0, White);
    for (caller, id) in [(&black, id), (&other[0], id), (&white, id + 1)] {
        w.refused(caller, t.registering(id), NotYourBoard);
    }
    w.ok(&white, t.registering(id));
}

#[test]
fn a_live_tournament_counts_only_its_own_referee() {
    let (mut w, [owner, ..]) = World::new();
    let referee = Some(LiveMatch::referee().account());
    let terms = Terms { referee, ..Tourney::terms(&mut w, SWISS) };
    let (chess, t) = (terms.game, Tourney::announce(&mut w, terms, 2));
    t.begin(&mut w);
    let [white, black] = t.board(&mut w, 0);
    let guest = Some(black.account());
    let friend = Pledge { referee: owner.account(), ..*LiveMatch::pledge(0) }.into();
    let crooked = refereed_duel(chess).create_refereed(White, CLOCK, 0, guest, None, friend);
    let plain = duel(chess).create(White, CLOCK, 0, guest, None);
    for id in [w.ok(&white, crooked).value, w.ok(&white, plain).value] {
        w.refused(&white, t.registering(id), WrongTable);
    }
    let id = t.offer(&mut w, 0).id;
    assert_eq!(t.event(&mut w).pairings[0].game, Some(id));
}

#[test]
fn an_earlier_game_does_not_count_nor_one_game_twice() {
    let (mut w, _) = World::new();
    let [first, second] = w.crowd(2).try_into().unwrap();
    let chess = w.game(Kind::Chess);
    let early =
        w.ok(&first, duel(chess).create(White, CLOCK, 0, Some(second.account()), None)).value;
    let terms = Tourney::terms(&mut w, System::RoundRobin);
    let twins = [(); 2].map(|()| Tourney::announce(&mut w, terms.clone(), 2));
    twins.iter().for_each(|t| drop(t.begin(&mut w)));
    w.refused(&first, twins[0].registering(early), StaleTable);
    let id = twins[0].seat(&mut w, 0).id;
    w.refused(&first, twins[1].registering(id), StaleTable);
}

#[test]
fn of_two_games_only_the_one_that_was_named_before_its_end_counts() {
    let (mut w, t, [white, black]) = first_round();
    let mut chess = duel(w.game(Kind::Chess));
    let [won, lost, spare] = [(); 3].map(|()| t.open(&mut w, 0, White));
    let theirs = t.open(&mut w, 0, Black);
    [won, lost, spare].into_iter().for_each(|id| drop(w.ok(&black, chess.join(id))));
    w.ok(&black, chess.resign(won));
    w.refused(&white, t.registering(won), StaleTable);
    w.ok(&white, t.registering(lost));
    w.refused(&white, t.registering(spare), NotYourBoard);
    w.refused(&black, t.registering(theirs), NotYourBoard);
    w.ok(&black, chess.resign(spare));
    w.refused(&white, t.advancing(0), TableError::TooEarly);
    w.ok(&white, chess.resign(lost));
    t.advance(&mut w);
    assert_eq!(t.scores(&mut w, 1)[0], Some(Score::Win(Black)));
}

#[test]
fn no_forfeit_comes_of_a_table_that_the_opponent_has_no_time_to_join() {
    let (mut w, t, [white, _]) = first_round();
    let id = t.open(&mut w, 0, White);
    w.chain().advance(80_000);
    w.refused(&white, t.registering(id), TooLate);
    assert_eq!(after_the_window(&mut w, &t), Some(Score::DoubleForfeit));

    // The owner's friend has a table that closes early.
    let (mut w, t, [white, _]) = first_round();
    let (owner, mut chess) = (Signer::named("Owner"), game(w.game(Kind::Chess)));
    let usual = w.view(chess.config()).settings;
    w.ok(&owner, chess.configure(Settings { lobby_seconds: 60, ..usual }));
    let id = t.open(&mut w, 0, White);
    w.ok(&owner, chess.configure(usual));
    w.refused(&white, t.registering(id), TooLate);
}

#[test]
fn the_owner_cannot_give_a_friend_a_table_that_outlasts_the_round() {
    let (mut w, t, [white, _]) = first_round();
    let (owner, mut chess) = (Signer::named("Owner"), game(w.game(Kind::Chess)));
    let usual = w.view(chess.config()).settings;
    w.ok(&owner, chess.configure(Settings { grace_seconds: 30 * 86_400, ..usual }));
    let id = t.open(&mut w, 0, White);
    w.refused(&white, t.registering(id), WrongTable);
    t.advance(&mut w);
    assert_eq!(gains(&mut w, &t), [0; 4]);
}

#[test]
fn an_abort_is_a_forfeit_by_the_seat_that_caused_it() {
    for (side, plies) in [(Black, 0), (White, 0), (Black, 1)] {
        let (mut w, t, _) = first_round();
        let m = t.seat(&mut w, 0);
        m.play_to(&mut w, plies);
        w.ok(&m.players[usize::from(side == Black)], duel(m.contract).leave(m.id));
        t.advance(&mut w);
        assert_eq!(t.scores(&mut w, 1)[0], Some(Score::Forfeit(side)));
    }
    for (side, plies) in [(White, 0), (Black, 1)] {
        let (mut w, t, [white, _]) = first_round();
        let m = t.seat(&mut w, 0);
        m.play_to(&mut w, plies);
        w.chain().advance(600_000);
        w.ok(&white, duel(m.contract).claim_timeout(m.id));
        t.advance(&mut w);
        assert_eq!(t.scores(&mut w, 1)[0], Some(Score::Forfeit(side)));
    }
}

#[test]
fn leaving_a_table_forfeits_at_once_unless_the_opponent_is_overdue() {
    for (wait, loser) in [(119_000, White), (120_000, Black)] {
        let (mut w, t, [white, _]) = first_round();
        let m = t.offer(&mut w, 0);
        w.chain().advance(wait);
        w.ok(&white, duel(m.contract).leave(m.id));
        t.advance(&mut w);
        assert_eq!(t.scores(&mut w, 1)[0], Some(Score::Forfeit(loser)));
    }
}

#[test]
fn a_game_that_never_ends_holds_a_round_for_a_bounded_time() {
    let (mut w, _) = World::new();
    let referee = Some(LiveMatch::referee().account());
    let terms = Terms { referee, ..Tourney::terms(&mut w, SWISS) };
    let t = Tourney::announce(&mut w, terms, 2);
    t.begin(&mut w);
    // Its referee is silent, and neither player goes to the chain.
    let Match { contract, id, players, .. } = t.offer(&mut w, 0);
    w.ok(&players[1], refereed_duel(contract).join_refereed(id, LiveMatch::pledge(1)));
    let wait = 120_000 + 2 * (300_000 + 150 * 32_000 + 600_000);
    w.chain().advance(wait - 1);
    w.refused(&players[0], t.advancing(0), TableError::TooEarly);
    w.chain().advance(1);
    t.advance(&mut w);
    assert_eq!(t.scores(&mut w, 1), [Some(Score::Draw)]);
    assert_eq!(gains(&mut w, &t), [-20, -20]);
}

#[test]
fn a_flag_that_nobody_claimed_is_no_draw() {
    let (mut w, t, _) = first_round();
    t.seat(&mut w, 0).play_to(&mut w, 3);
    let limit = t.event(&mut w).round_limit();
    t.advance_at(&mut w, limit);
    assert_eq!(t.scores(&mut w, 1)[0], Some(Score::Win(White)));
}

#[test]
fn a_wallet_that_cannot_be_paid_blocks_nobody() {
    let (mut w, _) = World::new();
    let terms = Terms { entry: 100, ..Tourney::terms(&mut w, SWISS) };
    let t = Tourney::announce(&mut w, terms, 2);
    t.begin(&mut w);
    let [white, black] = t.board(&mut w, 0);
    t.play(&mut w, 0, Score::Win(White));
    // The account is gone, and 138 is too little to make it again.
    w.chain().set_balance(bytes(white.account()), 0);
    t.advance(&mut w);
    assert_eq!(w.worth(&black), START - 100 + 58);
    assert_eq!(w.view(game(t.contract).credit_of(white.account())), 138);
    w.chain().set_balance(bytes(white.account()), TOKEN);
    w.ok(&white, game(t.contract).withdraw());
    assert_eq!(w.held(t.contract), 4);
}

//! Rounds, absences, halts and closed games.

use super::prelude::*;
use ::tournament::ABANDONED_AFTER;
use inkade_core::{contracts::halts, tournament::errand::Errand};
use inkade_native::chain::{block_on, Host};
use inkade_table::Halts;

#[test]
fn who_does_not_come_is_withdrawn_when_the_window_ends_and_not_paired_again() {
    let (mut w, _) = World::new();
    let t = Tourney::start(&mut w, SWISS, 6);
    let absent = t.event(&mut w).pairings[0].board.white;
    t.play(&mut w, 0, Score::Forfeit(White));
    (1..3).for_each(|board| t.play(&mut w, board, Score::Draw));
    t.advance(&mut w);
    w.chain().advance(119_999);
    w.refused(&t.players[0], t.advancing(0), TableError::TooEarly);
    w.chain().advance(1);
    t.advance(&mut w);
    let event = t.event(&mut w);
    assert!(event.round == 2 && event.entrants[usize::from(absent)].withdrawn);
    assert!(event.pairings.iter().all(|it| it.board.side_of(absent).is_none()));
    assert_eq!(t.scores(&mut w, 2), [None, None, Some(Score::Bye)]);
}

#[test]
fn withdrawing_forfeits_a_board_at_once_but_not_a_game_that_has_begun() {
    let (mut w, _) = World::new();
    let t = Tourney::start(&mut w, System::RoundRobin, 4);
    let (m, [_, idle]) = (t.seat(&mut w, 0), t.board(&mut w, 1));
    for player in [&m.players[0], &idle] {
        w.ok(player, tournament(t.contract).leave(t.id));
    }
    m.win(&mut w);
    t.advance(&mut w);
    assert_eq!(t.scores(&mut w, 1), [Score::Win(White), Score::Forfeit(Black)].map(Some));
    w.ok(&idle, game(m.contract).report(m.id));
    assert!(w.profile(&m.players[0]).points > 0, "its games earn points");
}

#[test]
fn it_ends_on_its_standings_when_withdrawals_leave_no_pairing() {
    let (mut w, _) = World::new();
    let t = Tourney::start(&mut w, SWISS, 6);
    t.play_round(
        &mut w,
        |seats| if seats.contains(&0) { by_seat(seats) } else { Score::DoubleForfeit },
    );
    let event = t.event(&mut w);
    assert!(event.is_complete() && event.round == 1);
    // The five who have no points share the second prize.
    assert_eq!(w.worth(&t.players[0]), START - 10 * TOKEN + 4_116 * TOKEN / 100);
    assert_eq!(w.worth(&t.players[5]), START - 10 * TOKEN + 3_528 * TOKEN / 1_000);
    w.refused(&t.players[0], t.advancing(0), TableError::GameOver);
    w.refused(&t.players[0], t.registering(1), TableError::GameOver);
}

#[test]
fn a_halt_of_the_chain_forfeits_nobody() {
    let (mut w, [owner, ..]) = World::new();
    for (_, contract) in Vec::from_iter(w.suite.clocked()) {
        w.ok(&owner, halts(contract).set_block_allowance(Some(1_250)));
    }
    let t = Tourney::start(&mut w, System::RoundRobin, 4);
    let m = t.offer(&mut w, 0);
    w.chain().advance(3_600_000);
    w.refused(&m.players[0], t.advancing(0), TableError::TooEarly);
    w.ok(&m.players[1], duel(m.contract).join(m.id));
    t.seat(&mut w, 1);
}

#[test]
fn a_game_that_is_paused_or_retired_refunds_everyone_whoever_leads() {
    for (is_paused, rounds) in [(true, 0), (true, 2), (false, 0), (false, 2)] {
        let (mut w, [owner, alice, ..]) = World::new();
        let terms = Tourney::terms(&mut w, System::RoundRobin);
        let (chess, t) = (terms.game, Tourney::announce(&mut w, terms, 4));
        w.ok(&alice, tournament(t.contract).sponsor(t.id).transferred_value(7 * TOKEN));
        if rounds > 0 {
            t.begin(&mut w);
            t.play_round(&mut w, by_seat);
            t.play(&mut w, 0, Score::Forfeit(Black));
        }
        let paused = Settings { paused: true, ..Settings::new(owner.account()) };
        match is_paused {
            true => drop(w.ok(&owner, game(chess).configure(paused))),
            false => drop(w.ok(&owner, manager(w.manager).set_listing(chess, Listing::Retired))),
        }
        w.chain().advance(DAY);
        t.advance(&mut w);
        assert_eq!(gains(&mut w, &t), [0; 4]);
        assert_eq!([w.worth(&alice), w.held(t.contract)], [START, 0]);
    }
}

#[test]
fn one_that_too_few_entered_or_that_everyone_forgot_refunds_everyone() {
    for (players, wait) in [(0, 0), (1, 0), (4, ABANDONED_AFTER + DAY)] {
        let (mut w, _) = World::new();
        let terms = Tourney::terms(&mut w, SWISS);
        let (start, t) = (terms.starts_at, Tourney::announce(&mut w, terms, players));
        t.advance_at(&mut w, start + wait);
        assert!(t.sheet(&mut w).called_off().is_some());
        assert_eq!((gains(&mut w, &t), w.held(t.contract)), (vec![0; players], 0));
    }
}

#[test]
fn a_client_opens_registers_and_joins_when_both_act_at_once() {
    let (mut w, _) = World::new();
    let t = Tourney::start(&mut w, SWISS, 2);
    let [white, black] = t.board(&mut w, 0);
    let due = |w: &mut World, player: &Signer| {
        let sheet = t.sheet(w);
        let due = block_on(sheet.errand(&Host::new(w.chain()), player.account())).unwrap().unwrap();
        (due.errand, due.at.saturating_sub(w.chain().time()))
    };
    assert_eq!(due(&mut w, &white), (Errand::Open(White, black.account()), 0));
    assert_eq!(due(&mut w, &black), (Errand::Open(Black, white.account()), 20_000));
    let [own, theirs] = [White, Black].map(|side| t.open(&mut w, 0, side));
    assert!(matches!(due(&mut w, &white), (Errand::Register(id, _), 0) if id == own));
    w.ok(&black, t.registering(theirs));
    assert_eq!(due(&mut w, &white), (Errand::Join(theirs), 0));
    // While no seat can be taken, it has the tournament called off before that is a forfeit.
    let (chess, owner) = (w.game(Kind::Chess), Signer::named("Owner"));
    w.ok(&owner, manager(w.manager).set_listing(chess, Listing::Retired));
    assert_eq!(due(&mut w, &white).0, Errand::Advance(0));
    w.ok(&owner, manager(w.manager).set_listing(chess, Listing::Active));
    w.ok(&white, duel(chess).join(theirs));
    assert!(matches!(due(&mut w, &black), (Errand::Claim(id), 600_000..) if id == theirs));
}

#[test]
fn a_client_in_two_tournaments_with_one_opponent_keeps_the_table_of_each() {
    let (mut w, _) = World::new();
    let twins = [(); 2].map(|()| Tourney::start(&mut w, SWISS, 2));
    let tables = twins.each_ref().map(|t| t.offer(&mut w, 0));
    for t in &twins {
        let (sheet, host) = (t.sheet(&mut w), tables[0].players[0].account());
        let due = block_on(sheet.errand(&Host::new(w.chain()), host)).unwrap().unwrap();
        assert_eq!((due.errand, due.after), (Errand::Advance(0), Some(sheet.event.table.deadline)));
    }
}

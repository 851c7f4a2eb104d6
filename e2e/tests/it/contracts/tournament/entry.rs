//! Announcing, entering and leaving.

use super::prelude::*;
use inkade_table::duel::Clock;

#[test]
fn terms_out_of_range_are_refused() {
    let (mut w, [owner, alice, ..]) = World::new();
    let (mut c, good) = (tournament(w.suite.tournament().unwrap()), Tourney::terms(&mut w, SWISS));
    let (now, it) = (w.chain().time(), || good.clone());
    let clock = |base_seconds, increment_seconds| Clock { base_seconds, increment_seconds };
    for (terms, error) in [
        (Terms { title: String::new(), ..it() }, BadTitle),
        (Terms { title: "é".repeat(33), ..it() }, BadTitle),
        (Terms { system: System::Swiss { rounds: 0 }, ..it() }, BadRounds),
        (Terms { system: System::Swiss { rounds: 33 }, ..it() }, BadRounds),
        (Terms { prizes: Vec::new(), ..it() }, BadPrizes),
        (Terms { prizes: vec![7_000, 2_999], ..it() }, BadPrizes),
        (Terms { prizes: vec![3_000, 7_000], ..it() }, BadPrizes),
        (Terms { prizes: vec![10_000, 0], ..it() }, BadPrizes),
        (Terms { prizes: vec![65_535, 10_001], ..it() }, BadPrizes),
        (Terms { prizes: vec![500; 20], ..it() }, BadPrizes),
        (Terms { clock: clock(0, 0), ..it() }, BadClock),
        (Terms { clock: clock(300, u32::MAX), ..it() }, BadClock),
        (Terms { starts_at: now, ..it() }, BadStart),
        (Terms { starts_at: now + 366 * DAY, ..it() }, BadStart),
        (Terms { window_seconds: 59, ..it() }, BadWindow),
        (Terms { window_seconds: 121, referee: Some(owner.account()), ..it() }, BadWindow),
        (Terms { game: w.game(Kind::Rhascau), ..it() }, NotADuel),
        (Terms { game: w.game(Kind::Solitaire), ..it() }, NotADuel),
        (Terms { game: alice.account(), ..it() }, NotADuel),
        (Terms { window_seconds: 30 * 86_400, ..it() }, GameClosed),
    ] {
        w.refused(&alice, c.create(terms, Vec::new()), error);
    }
    w.refused(&alice, c.create(it(), vec![alice.account(); 65]), TooManyInvited);
    w.ok(&owner, manager(w.manager).set_listing(good.game, Listing::Retired));
    w.refused(&alice, c.create(it(), Vec::new()), NotADuel);
}

#[test]
fn an_entry_takes_the_exact_fee_once_and_comes_back_until_the_start() {
    let (mut w, [_, alice, ..]) = World::new();
    let terms = Tourney::terms(&mut w, System::RoundRobin);
    let t = Tourney::announce(&mut w, terms, 16);
    let (mut c, first) = (tournament(t.contract), &t.players[0]);
    let join = |value| tournament(t.contract).join(t.id).transferred_value(value);
    w.refused(&alice, join(10 * TOKEN), Full);
    w.refused(first, join(10 * TOKEN), TableError::AlreadySeated);
    w.refused(&alice, c.leave(t.id), TableError::NotSeated);
    w.ok(first, c.leave(t.id));
    assert_eq!([w.worth(first), w.held(t.contract)], [START, 150 * TOKEN]);
    w.refused(&alice, join(10 * TOKEN - 1), TableError::StakeTooLow);
    w.refused(&alice, join(10 * TOKEN + 1), FeeTooMuch);
    w.refused(&alice, t.advancing(0), TableError::TooEarly);

    w.chain().advance(60_000);
    w.refused(&alice, join(10 * TOKEN), TableError::LobbyExpired);
    t.advance(&mut w);
    w.refused(&alice, join(10 * TOKEN), TableError::AlreadyStarted);
    w.ok(&t.players[1], c.leave(t.id));
    w.refused(&t.players[1], c.leave(t.id), Withdrawn);
    assert_eq!(w.held(t.contract), 150 * TOKEN);
}

#[test]
fn only_the_invited_enter_and_a_burner_acts_for_its_wallet() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let (mut c, terms) = (tournament(w.suite.tournament().unwrap()), Tourney::terms(&mut w, SWISS));
    let id = w.ok(&alice, c.create(Terms { entry: TOKEN, ..terms }, vec![bob.account()])).value;
    w.refused(&alice, c.join(id).transferred_value(TOKEN), TableError::NotInvited);
    let burner = w.open_channel(&bob);
    w.ok(&burner, c.join(id).transferred_value(TOKEN));
    assert_eq!(*w.view(c.event(id)).unwrap().table.wallet(0), bob.account());
    // Or another player could pass for that burner.
    w.refused(
        &bob,
        game(w.suite.tournament().unwrap()).set_seat_key(id, None),
        TableError::WalletOnly,
    );
    let before = w.worth(&bob);
    w.ok(&burner, c.leave(id));
    assert_eq!(w.worth(&bob), before + TOKEN);
    // Its last player has gone, and it is still open.
    w.ok(&bob, c.join(id).transferred_value(TOKEN));
}

#[test]
fn seats_follow_the_ratings_as_they_were_at_entry() {
    let (mut w, _) = World::new();
    let crowd = w.crowd(4);
    let beat = |w: &mut World, winner: usize, loser: usize| {
        let m = Match::start(w, DuelKind::Chess, [&crowd[winner], &crowd[loser]], [0, 0]);
        let id = m.win(w).id;
        w.ok(&crowd[0], game(m.contract).report(id));
    };
    beat(&mut w, 2, 0);
    let terms = Tourney::terms(&mut w, SWISS);
    let t = Tourney::announce(&mut w, terms, 4);
    beat(&mut w, 3, 1);
    t.begin(&mut w);
    let event = t.event(&mut w);
    let wallets = Vec::from_iter(event.table.seats.iter().map(|it| it.player.wallet));
    assert_eq!(wallets, [2, 1, 3, 0].map(|it| crowd[it].account()));
    let ratings = Vec::from_iter(event.entrants.iter().map(|it| it.rating));
    assert!(ratings[0] > 1_200 && ratings[1..3] == [1_200; 2] && ratings[3] < 1_200, "{ratings:?}");
}

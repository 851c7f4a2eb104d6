//! Points, ranks and the leaderboard. Reports are sent in a listed game's name.

use crate::contracts::prelude::*;
use ::manager::GameManagerRef;
use inkade_core::contracts;
use inkade_native::bundle;
use inkade_sandbox::GENESIS_TIME;
use inkade_traits::{
    AccountId, Award, DailyPolicy, Entry, Manager, Outcome, PlayerReport, Registry, RegistryError,
    Report,
};
use rank_registry::{events::Awarded, Breakdown, Rank, MAX_KINDS};

/// The first UTC midnight after the chain begins.
const MIDNIGHT: u64 = GENESIS_TIME + DAY / 2;

fn report(wallet: AccountId, outcome: Outcome, prize: u128, ended_at: u64) -> Report {
    let opponent =
        PlayerReport { wallet: [9; 32].into(), outcome: Outcome::Lost, prize: 0, destroyed: 0 };
    Report {
        id: 1,
        ended_at,
        players: vec![PlayerReport { wallet, outcome, prize, destroyed: 0 }, opponent],
    }
}

fn submit(w: &mut World, report: Report) -> Breakdown {
    let (answer, events) =
        w.as_contract(w.game(DuelKind::Chess), contracts::manager(w.manager).report(report));
    answer.unwrap();
    events_of::<Awarded>(&events, w.registry)[0].points
}

fn entry(wallet: AccountId, kind: &str, points: u64) -> Entry {
    let awards = vec![Award {
        wallet,
        outcome: Outcome::Lost,
        played: points,
        won: 0,
        destroyed: 0,
        prize: 0,
    }];
    let daily = DailyPolicy { first_game: 0, first_win: 0, cap: u64::MAX };
    Entry { game: wallet, id: 1, kind: kind.into(), rated: false, ended_at: 0, daily, awards }
}

fn record(w: &mut World, entry: Entry) -> Result<(), RegistryError> {
    let before = w.chain().fingerprint();
    let call = registry(w.registry).record(entry);
    let answer = w.as_contract(w.manager, call).0;
    assert_eq!(answer.is_err(), w.chain().fingerprint() == before);
    answer
}

/// Gives a wallet points, as a manager would.
pub fn grant(w: &mut World, wallet: AccountId, points: u64) {
    record(w, entry(wallet, "test", points)).unwrap();
}

#[test]
fn both_sides_of_every_rank_threshold() {
    let (mut w, [_, alice, ..]) = World::new();
    let ranks =
        [Rank::Ser, Rank::Degen, Rank::Analyst, Rank::Trader, Rank::Minter, Rank::Hodler, Rank::Og];
    assert_eq!(w.profile(&alice).rank, Rank::Ser);
    for (highest, pair) in
        [1_000, 5_000, 10_000, 20_000, 50_000, 150_000].into_iter().zip(ranks.windows(2))
    {
        for (points, rank) in [(highest, pair[0]), (highest + 1, pair[1])] {
            let missing = points - w.profile(&alice).points;
            grant(&mut w, alice.account(), missing);
            assert_eq!(w.profile(&alice).rank, rank, "at {points}");
        }
    }
}

#[test]
fn daily_bonuses_go_by_the_day_a_game_ended_in_any_order() {
    let (mut w, [_, alice, ..]) = World::new();
    w.chain().set_time(MIDNIGHT + 5 * DAY);
    let table = [
        (MIDNIGHT, Outcome::Lost, (50, 0)),
        (MIDNIGHT - 1, Outcome::Won, (50, 50)),
        (MIDNIGHT + DAY - 1, Outcome::Won, (0, 50)),
        (MIDNIGHT - DAY, Outcome::Won, (0, 0)),
        (MIDNIGHT + 1, Outcome::Won, (0, 0)),
        (MIDNIGHT + DAY, Outcome::Drew, (50, 0)),
    ];
    for (ended_at, outcome, bonuses) in table {
        let points = submit(&mut w, report(alice.account(), outcome, 0, ended_at));
        assert_eq!((points.first_game, points.first_win), bonuses, "at {ended_at}");
    }
}

#[test]
fn real_games_of_two_kinds_share_the_bonuses_of_the_day_they_ended() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let mut games = Vec::new();
    for (kind, time) in [
        (DuelKind::Chess, MIDNIGHT - 1),
        (DuelKind::Checkers, MIDNIGHT - 1),
        (DuelKind::Chess, MIDNIGHT),
    ] {
        w.chain().set_time(time);
        games.push(Match::start(&mut w, kind, [&alice, &bob], [0, 0]).win(&mut w).clone());
    }
    for (m, total) in games.iter().rev().zip([300, 600, 800]) {
        w.ok(&bob, game(m.contract).report(m.id));
        assert_eq!(w.profile(&alice).points, total);
    }
    assert_eq!(["chess", "checkers"].map(|kind| w.profile(&alice).rating(kind)), [1231, 1216]);
}

#[test]
fn the_daily_cap_holds_for_each_day_apart() {
    let (mut w, [owner, alice, ..]) = World::new();
    let win = |w: &mut World, tokens, ended_at| {
        submit(w, report(alice.account(), Outcome::Won, tokens * TOKEN, ended_at)).granted
    };
    assert_eq!(win(&mut w, 490, MIDNIGHT), 19_900);
    assert_eq!(win(&mut w, 0, MIDNIGHT - 1), 300);
    assert_eq!(win(&mut w, 0, MIDNIGHT + 1), 100);
    assert_eq!(win(&mut w, 0, MIDNIGHT + 2), 0);
    w.ok(&owner, contracts::manager(w.manager).configure(20_030, TOKEN));
    assert_eq!(win(&mut w, 0, MIDNIGHT + 3), 30);
    assert_eq!((w.profile(&alice).points, w.profile(&alice).games[0].won), (20_330, 5));
}

#[test]
fn prize_points_are_exact_at_any_number_of_decimals() {
    for unit in [10u128.pow(12), 10u128.pow(18), u128::MAX / 4_000 / 4_000 * 4_000] {
        let (mut w, [owner, alice, ..]) = World::new();
        w.manager = w.deploy(
            &owner,
            bundle::MANAGER,
            inkade_core::call::encode(GameManagerRef::new(w.registry, unit, 0)),
        );
        w.ok(&owner, registry(w.registry).list_manager(w.manager, Listing::Active));
        w.ok(
            &owner,
            contracts::manager(w.manager).list_game(w.game(DuelKind::Chess), "chess".into(), true),
        );
        let step = unit / 4_000;
        let most = u64::try_from(u128::MAX / step).unwrap_or(u64::MAX);
        for (prize, points) in
            [(step - 1, 0), (step, 1), (unit - 1, 3_999), (unit * 5 / 2, 10_000), (u128::MAX, most)]
        {
            assert_eq!(
                submit(&mut w, report(alice.account(), Outcome::Won, prize, MIDNIGHT)).prize,
                points
            );
        }
    }
}

#[test]
fn destroyed_vehicles_are_worth_20_each() {
    let (mut w, [_, alice, ..]) = World::new();
    let mut result = report(alice.account(), Outcome::Lost, 0, MIDNIGHT);
    result.players[0].destroyed = 3;
    assert_eq!(submit(&mut w, result).destroyed, 60);
}

#[test]
fn nobody_but_a_listed_game_or_manager_changes_points() {
    let (mut w, [owner, alice, ..]) = World::new();
    let manager = w.manager;
    let ranks = w.registry;
    let wallet = alice.account();
    for caller in [&owner, &alice] {
        w.refused(
            caller,
            contracts::manager(manager).report(report(wallet, Outcome::Won, 0, 0)),
            ManagerError::GameNotListed,
        );
        w.refused(
            caller,
            contracts::manager(manager).wallet_of(wallet),
            ManagerError::GameNotListed,
        );
        w.refused(
            caller,
            registry(ranks).record(entry(wallet, "chess", 1)),
            RegistryError::ManagerNotListed,
        );
    }
    let direct =
        w.as_contract(w.game(DuelKind::Chess), registry(ranks).record(entry(wallet, "chess", 1))).0;
    assert_eq!(direct, Err(RegistryError::ManagerNotListed));
}

#[test]
fn the_registry_refuses_a_malformed_result() {
    let (mut w, [_, alice, ..]) = World::new();
    let good = entry(alice.account(), "test", 1);
    let crowd =
        (0..17).map(|n| Award { wallet: [n; 32].into(), ..good.awards[0].clone() }).collect();
    let bad = [
        Entry { rated: true, ..good.clone() },
        Entry { kind: "No DuelKind".into(), ..good.clone() },
        Entry { awards: [good.awards.clone(), good.awards.clone()].concat(), ..good.clone() },
        Entry { awards: crowd, ..good },
    ];
    for entry in bad {
        assert_eq!(record(&mut w, entry), Err(RegistryError::BadEntry));
    }

    for kind in 0..MAX_KINDS {
        record(&mut w, entry(alice.account(), &format!("{kind:024}"), 1)).unwrap();
    }
    assert_eq!(
        record(&mut w, entry(alice.account(), "one-more", 1)),
        Err(RegistryError::TooManyKinds)
    );
    record(&mut w, entry(alice.account(), &format!("{:024}", 63), 1)).unwrap();
}

#[test]
fn the_leaderboard_is_the_top_50_with_ties_in_order_of_arrival() {
    let (mut w, _) = World::new();
    assert_eq!(w.view(registry(w.registry).leaderboard()), []);
    let mut rng = fastrand::Rng::with_seed(4);
    let mut model = Vec::<(AccountId, u64)>::new();
    for _ in 0..250 {
        let wallet = AccountId::from([rng.u8(..70); 32]);
        let points = rng.u64(..4);
        grant(&mut w, wallet, points);
        if points > 0 {
            let old =
                model.iter().position(|place| place.0 == wallet).map_or(0, |at| model.remove(at).1);
            model.push((wallet, old + points));
            model.sort_by_key(|place| std::cmp::Reverse(place.1));
        }
        let board = w.view(registry(w.registry).leaderboard());
        assert_eq!(
            board.iter().map(|place| (place.wallet, place.points)).collect::<Vec<_>>(),
            model[..model.len().min(50)]
        );
    }
    assert!(model.len() > 50);
}

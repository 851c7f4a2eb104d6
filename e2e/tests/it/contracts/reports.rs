//! From a game through the manager to the registry, and replacing parts of that chain.

use crate::contracts::prelude::*;
use ::manager::GameManagerRef;
use inkade_core::{address::Address, contracts};
use inkade_native::{bundle, bundle::Bundle};
use inkade_traits::{AccountId, RegistryError};
use rank_registry::{events::Awarded, Breakdown, Statistics};

#[test]
fn a_report_awards_points_statistics_and_ratings() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let m = Match::start(w, kind, [&alice, &bob], [10 * TOKEN; 2]);
        w.refused(&carol, game(m.contract).report(m.id), TableError::NotOver);
        m.win(w);
        let awarded: Vec<Awarded> = w.emits(&carol, game(m.contract).report(m.id), w.registry);
        let points = Breakdown {
            played: 50,
            won: 150,
            destroyed: 0,
            prize: 392,
            first_game: 50,
            first_win: 50,
            granted: 692,
        };
        let wallet = alice.account();
        let name = Kind::from(kind).name().to_owned();
        let first = Awarded {
            wallet,
            game: m.contract,
            id: m.id,
            kind: name.clone(),
            points,
            total: 692,
            rating: Some(1216),
        };
        assert_eq!((&awarded[0], awarded[1].total, awarded[1].rating), (&first, 100, Some(1184)));

        let m = Match::start(w, kind, [&alice, &bob], [0, 0]);
        m.play_to(w, 10);
        w.ok(&alice, duel(m.contract).offer_draw(m.id));
        w.ok(&bob, duel(m.contract).accept_draw(m.id));
        w.ok(&carol, game(m.contract).report(m.id));
        assert_eq!(
            w.profile(&alice).games,
            [Statistics { kind: name, played: 2, won: 1, drawn: 1, rating: Some(1215) }]
        );
        assert_eq!(
            (w.profile(&bob).points, w.profile(&bob).rating(Kind::from(kind).name())),
            (150, 1185)
        );
    });
}

#[test]
fn a_duel_that_ends_before_ply_10_is_unranked() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let m = Match::start(w, kind, [&alice, &bob], [TOKEN; 2]);
        m.play_to(w, 9);
        w.ok(&bob, duel(m.contract).resign(m.id));
        w.refused(&alice, game(m.contract).report(m.id), TableError::Unranked);
    });
}

#[test]
fn a_refused_report_is_retried_and_then_cannot_be_repeated() {
    each_duel(|w, kind, [owner, alice, bob, _]| {
        let c = w.game(kind);
        let manager = w.manager;
        let ranks = w.registry;
        let m = Match::start(w, kind, [&alice, &bob], [10 * TOKEN; 2]);
        w.ok(&owner, contracts::manager(manager).set_listing(c, Listing::Revoked));
        w.ok(&owner, registry(ranks).list_manager(manager, Listing::Revoked));
        m.win(w);
        assert_eq!(w.worth(&alice), START + 98 * TOKEN / 10, "money does not wait on the report");

        w.refused(&alice, game(c).report(m.id), ManagerError::GameNotListed);
        w.ok(&owner, contracts::manager(manager).set_listing(c, Listing::Active));
        w.refused(
            &alice,
            game(c).report(m.id),
            ManagerError::Registry(RegistryError::ManagerNotListed),
        );
        w.ok(&owner, registry(ranks).list_manager(manager, Listing::Active));
        assert!(!m.view(w).table.reported);

        w.ok(&alice, game(c).report(m.id));
        assert!(m.view(w).table.reported);
        w.refused(&alice, game(c).report(m.id), TableError::AlreadyReported);
        assert_eq!(w.profile(&alice).points, 692);
    });
}

/// Deploys a game under a manager, and makes it the world's game of that kind.
fn new_game(w: &mut World, owner: &Signer, kind: DuelKind, manager: AccountId) -> AccountId {
    let contract = w.deploy(owner, Bundle::of(Kind::from(kind)), kind.constructor(manager));
    w.suite.0.insert(kind.to_string(), Address(contract));
    contract
}

fn new_manager(w: &mut World, owner: &Signer, ranks: AccountId) -> AccountId {
    w.deploy(
        owner,
        bundle::MANAGER,
        inkade_core::call::encode(GameManagerRef::new(ranks, 100 * TOKEN, TOKEN)),
    )
}

#[test]
fn a_wiring_mistake_has_a_named_error() {
    each_duel(|w, kind, [owner, alice, bob, _]| {
        let unlisted = new_game(w, &owner, kind, w.manager);
        w.refused(
            &alice,
            Match::creation(kind, unlisted, TOKEN, 0),
            TableError::from(ManagerError::GameNotListed),
        );
        for not_a_manager in [alice.account(), w.registry] {
            let astray = new_game(w, &owner, kind, not_a_manager);
            w.refused(
                &alice,
                Match::creation(kind, astray, TOKEN, 0),
                TableError::ManagerUnreachable,
            );
        }

        let manager = new_manager(w, &owner, unlisted);
        let c = new_game(w, &owner, kind, manager);
        w.ok(&owner, contracts::manager(manager).list_game(c, kind.to_string(), true));
        let id = Match::start(w, kind, [&alice, &bob], [0, 0]).win(w).id;
        w.refused(&alice, game(c).report(id), ManagerError::RegistryUnreachable);
    });
}

#[test]
fn replacing_a_game_and_then_the_manager_loses_nothing() {
    each_duel(|w, kind, [owner, alice, bob, carol]| {
        let ranks = w.registry;
        let old_manager = w.manager;
        let first = w.game(kind);
        let start = |w: &mut World| {
            Match::start(w, kind, [&alice, &bob], [10 * TOKEN; 2]).play_to(w, 4).clone()
        };
        let badge = w.ok(&alice, registry(ranks).mint_badge()).value;
        let burner = w.open_channel(&carol);
        let mut games = vec![start(w)];
        let lobby = w.ok(&bob, Match::creation(kind, first, 5 * TOKEN, 0)).value;

        let second = new_game(w, &owner, kind, old_manager);
        w.ok(&owner, contracts::manager(old_manager).list_game(second, kind.to_string(), true));
        w.ok(&owner, contracts::manager(old_manager).set_listing(first, Listing::Retired));
        let retired = TableError::from(ManagerError::GameRetired);
        w.refused(&alice, Match::creation(kind, first, 0, 0), retired);
        w.refused(&alice, duel(first).join(lobby), retired);
        games.push(start(w));

        let manager = new_manager(w, &owner, ranks);
        let third = new_game(w, &owner, kind, manager);
        w.ok(&owner, registry(ranks).list_manager(manager, Listing::Active));
        w.ok(&owner, contracts::manager(manager).list_game(third, kind.to_string(), true));
        w.ok(&owner, contracts::manager(old_manager).set_listing(second, Listing::Retired));
        w.ok(&owner, registry(ranks).list_manager(old_manager, Listing::Retired));
        games.push(start(w));

        w.ok(&bob, duel(first).leave(lobby));
        w.ok(&carol, contracts::manager(old_manager).close_channel());
        for m in games.iter().rev() {
            m.win(w);
            w.ok(&carol, game(m.contract).report(m.id));
            w.refused(&carol, game(m.contract).report(m.id), TableError::AlreadyReported);
            assert_eq!(w.held(m.contract), TOKEN / 5);
        }
        assert_eq!(
            [w.worth(&alice), w.worth(&bob)],
            [START + 3 * 98 * TOKEN / 10, START - 30 * TOKEN]
        );
        assert_eq!(w.worth(&carol) + w.worth(&burner), START);
        // The daily bonuses come once, although two managers reported.
        let profile = w.profile(&alice);
        assert_eq!(
            (profile.points, profile.games[0].won, profile.badge),
            (3 * 592 + 100, 3, Some(badge))
        );
        assert_eq!(w.profile(&bob).points, 3 * 50 + 50);
    });
}

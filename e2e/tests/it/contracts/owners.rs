//! What an owner can do, and how ownership moves.

use crate::contracts::prelude::*;
use ::manager::{AdminError, GameManagerRef};
use inkade_core::{contracts, contracts::ownable};
use inkade_native::{bundle, chain::Named, deploy};
use inkade_table::events::Configured;
use inkade_traits::{Ownable, OwnerChanged, OwnerProposed};
use rank_registry::RankError;

#[test]
fn ownership_of_every_contract_moves_in_two_steps() {
    let (mut w, [owner, alice, bob, _]) = World::new();
    for c in w.suite.0.clone().into_values().map(|address| address.0) {
        w.refused(&alice, ownable(c).propose_owner(Some(alice.account())), OwnerError::NotOwner);
        w.ok(&owner, ownable(c).propose_owner(Some(bob.account())));
        let proposed: Vec<OwnerProposed> = w.emits(&owner, ownable(c).propose_owner(None), c);
        assert_eq!(proposed, [OwnerProposed { proposed: None }]);
        w.refused(&bob, ownable(c).accept_owner(), OwnerError::NotProposed);

        w.ok(&owner, ownable(c).propose_owner(Some(alice.account())));
        w.refused(&bob, ownable(c).accept_owner(), OwnerError::NotProposed);
        let changed: Vec<OwnerChanged> = w.emits(&alice, ownable(c).accept_owner(), c);
        assert_eq!(changed, [OwnerChanged { owner: alice.account() }]);
        w.refused(&alice, ownable(c).accept_owner(), OwnerError::NotProposed);
        w.refused(&owner, ownable(c).propose_owner(None), OwnerError::NotOwner);
    }
}

#[test]
fn a_games_settings_have_limits() {
    each_duel(|w, kind, [owner, alice, ..]| {
        let c = w.game(kind);
        let usual = Settings::new(owner.account());
        let config = w.view(game(c).config());
        assert_eq!(
            (config.ownership.owner, config.manager, config.settings),
            (owner.account(), w.manager, usual)
        );
        w.refused(&alice, game(c).configure(usual), OwnerError::NotOwner);
        w.refused(
            &owner,
            game(c).configure(Settings { fee_bps: 501, ..usual }),
            TableError::FeeTooHigh,
        );
        for seconds in [59, 30 * 86_400 + 1] {
            w.refused(
                &owner,
                game(c).configure(Settings { lobby_seconds: seconds, ..usual }),
                TableError::BadTimeLimit,
            );
            w.refused(
                &owner,
                game(c).configure(Settings { grace_seconds: seconds, ..usual }),
                TableError::BadTimeLimit,
            );
        }
    });
}

#[test]
fn a_pause_stops_nothing_but_new_games() {
    each_duel(|w, kind, [owner, alice, bob, _]| {
        let c = w.game(kind);
        let settings = Settings { paused: true, ..Settings::new(owner.account()) };
        let id = w.ok(&alice, Match::creation(kind, c, TOKEN, TOKEN)).value;
        let configured: Vec<Configured> = w.emits(&owner, game(c).configure(settings), c);
        assert_eq!(configured, [Configured { settings }]);
        w.refused(&alice, Match::creation(kind, c, TOKEN, TOKEN), TableError::Paused);

        w.ok(&bob, duel(c).join(id).transferred_value(TOKEN));
        Match { kind, contract: c, id, players: [alice.clone(), bob] }.win(w);
        w.ok(&alice, game(c).report(id));
    });
}

#[test]
fn the_owner_has_no_way_to_a_stake_or_a_channel() {
    each_duel(|w, kind, [owner, alice, bob, _]| {
        w.open_channel(&alice);
        let c = w.game(kind);
        let manager = w.manager;
        let id = Match::start(w, kind, [&alice, &bob], [TOKEN; 2]).id;
        w.refused(&owner, duel(c).resign(id), TableError::NotSeated);
        w.refused(&owner, duel(c).claim_timeout(id), TableError::TooEarly);
        w.refused(&owner, game(c).set_seat_key(id, None), TableError::NotSeated);
        w.refused(&owner, game(c).withdraw(), TableError::NothingToWithdraw);
        w.refused(&owner, contracts::manager(manager).draw(1), ::manager::ChannelError::NotABurner);
        w.refused(
            &owner,
            contracts::manager(manager).refill(1),
            ::manager::ChannelError::NoChannel,
        );
        w.refused(
            &owner,
            contracts::manager(manager).close_channel(),
            ::manager::ChannelError::NoChannel,
        );

        // Nor can the owner lock them in.
        w.ok(&owner, contracts::manager(manager).set_listing(c, Listing::Revoked));
        w.ok(&owner, contracts::manager(manager).configure(0, u128::MAX));
        w.ok(&owner, registry(w.registry).list_manager(manager, Listing::Revoked));
        w.ok(&bob, duel(c).resign(id));
        w.ok(&alice, contracts::manager(manager).close_channel());
        assert_eq!(
            w.worth(&alice),
            START - 2 * TOKEN + 98 * TOKEN / 100,
            "all but the burner's float"
        );
    });
}

#[test]
fn the_manager_checks_its_listings() {
    let (mut w, [owner, alice, ..]) = World::new();
    let manager = w.manager;
    let chess = w.game(DuelKind::Chess);
    let other = w.registry;
    let list =
        |contract, kind: &str| contracts::manager(manager).list_game(contract, kind.into(), false);
    w.refused(&alice, list(other, "go"), OwnerError::NotOwner);
    w.refused(
        &alice,
        contracts::manager(manager).set_listing(chess, Listing::Revoked),
        OwnerError::NotOwner,
    );
    w.refused(&alice, contracts::manager(manager).configure(0, 0), OwnerError::NotOwner);
    w.refused(&owner, list(alice.account(), "go"), AdminError::NotAContract);
    for kind in ["", "Go", "g o", &"g".repeat(25)] {
        w.refused(&owner, list(other, kind), AdminError::BadKind);
    }
    w.refused(&owner, list(chess, "go"), AdminError::AlreadyListed);
    w.refused(
        &owner,
        contracts::manager(manager).set_listing(other, Listing::Active),
        AdminError::NotListed,
    );
}

#[test]
fn the_managers_constructor_checks_its_arguments() {
    let (mut w, [owner, ..]) = World::new();
    let table = [
        (owner.account(), 1, AdminError::NotAContract),
        (w.registry, 0, AdminError::BadUnit),
        (w.registry, u128::MAX / 4_000 + 1, AdminError::BadUnit),
    ];
    for (registry, unit, error) in table {
        let constructor = inkade_core::call::encode(GameManagerRef::new(registry, unit, 0));
        let result = deploy::instantiate(w.chain(), &owner, bundle::MANAGER, constructor, "");
        assert_eq!(result.unwrap_err().to_string(), error.refusal().to_string());
    }
}

#[test]
fn the_registry_checks_its_settings() {
    let (mut w, [owner, alice, ..]) = World::new();
    let ranks = w.registry;
    let manager = w.manager;
    w.refused(
        &alice,
        registry(ranks).list_manager(manager, Listing::Revoked),
        OwnerError::NotOwner,
    );
    w.refused(&alice, registry(ranks).set_base_uri("x".into()), OwnerError::NotOwner);
    w.refused(
        &owner,
        registry(ranks).list_manager(alice.account(), Listing::Active),
        RankError::NotAContract,
    );
    w.refused(&owner, registry(ranks).set_base_uri("x".repeat(257)), RankError::UriTooLong);
    w.ok(&owner, registry(ranks).set_base_uri("x".repeat(256)));
    assert_eq!(w.view(registry(ranks).config()).base_uri.len(), 256);
}

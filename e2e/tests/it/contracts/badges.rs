//! The soulbound badge, asked directly and through OpenBrush.

use crate::contracts::{points::grant, prelude::*};
use ink::scale::Encode;
use inkade_psp34::{AttributeSet, Id, PSP34Enumerable, PSP34Error, PSP34Metadata, Transfer, PSP34};
use inkade_traits::AccountId;
use rank_registry::{Badge, Rank, RankError};

#[test]
fn a_wallet_mints_once_and_upgrades_as_its_points_allow() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let ranks = w.registry;
    w.refused(&alice, registry(ranks).upgrade_badge(), RankError::NoBadge);
    let minted: Vec<Transfer> = w.emits(&alice, registry(ranks).mint_badge(), ranks);
    assert_eq!(minted, [Transfer { from: None, to: Some(alice.account()), id: Id::U64(1) }]);
    w.refused(&alice, registry(ranks).mint_badge(), RankError::AlreadyMinted);

    grant(&mut w, alice.account(), 1_000);
    w.refused(&alice, registry(ranks).upgrade_badge(), RankError::NothingToUpgrade);
    grant(&mut w, alice.account(), 19_001);
    assert_eq!(w.profile(&alice).badge, Some(Badge { serial: 1, rank: Rank::Ser }));
    let set: Vec<AttributeSet> = w.emits(&alice, registry(ranks).upgrade_badge(), ranks);
    assert_eq!(set, [AttributeSet { id: Id::U64(1), key: "rank".into(), data: "MINTER".into() }]);
    w.refused(&alice, registry(ranks).upgrade_badge(), RankError::NothingToUpgrade);

    grant(&mut w, bob.account(), 150_001);
    assert_eq!(w.ok(&bob, registry(ranks).mint_badge()).value, Badge { serial: 2, rank: Rank::Og });
}

#[test]
fn a_wallet_is_told_where_a_badges_json_is() {
    use rank_registry::Psp34Traits;
    let (mut w, [owner, alice, ..]) = World::new();
    let ranks = w.registry;
    w.ok(&alice, registry(ranks).mint_badge());
    w.ok(&owner, registry(ranks).set_base_uri("https://club.example/badges/".into()));
    let uris = [1, 2].map(|id| w.view(registry(ranks).token_uri(id)));
    assert_eq!(uris, ["https://club.example/badges/ser.json", ""]);
}

/// Puts every question of the standard to the contract that `front` gives.
fn check_psp34(front: impl FnOnce(&mut World, &Signer) -> AccountId) {
    let (mut w, [owner, alice, bob, carol]) = World::new();
    let ranks = w.registry;
    let token = front(&mut w, &owner);
    grant(&mut w, bob.account(), 5_001);
    w.ok(&alice, registry(ranks).mint_badge());
    w.ok(&bob, registry(ranks).mint_badge());
    w.ok(&owner, registry(ranks).set_base_uri("ipfs://badges/".into()));

    let collection = w.view(registry(token).collection_id());
    assert_eq!(collection, Id::Bytes(bytes(ranks).into()));
    assert_eq!(w.view(registry(token).total_supply()), 2);
    assert_eq!([&bob, &carol].map(|who| w.view(registry(token).balance_of(who.account()))), [1, 0]);
    assert_eq!(w.view(registry(token).owner_of(Id::U64(2))), Some(bob.account()));
    for id in [Id::U64(3), Id::U8(1), Id::U128(1), Id::Bytes(vec![1; 500])] {
        assert_eq!(w.view(registry(token).owner_of(id)), None);
    }

    let attributes = [
        (Id::U64(2), "rank", Some("ANALYST")),
        (Id::U64(2), "image", Some("ipfs://badges/analyst.png")),
        (Id::U64(2), "colour", None),
        (Id::U64(3), "rank", None),
        (collection.clone(), "name", Some("Inkade rank")),
        (collection, "baseUri", Some("ipfs://badges/")),
    ];
    for (id, key, value) in attributes {
        assert_eq!(w.view(registry(token).get_attribute(id, key.into())).as_deref(), value);
    }

    assert_eq!(w.view(registry(token).token_by_index(1)), Ok(Id::U64(2)));
    assert_eq!(w.view(registry(token).owners_token_by_index(bob.account(), 0)), Ok(Id::U64(2)));
    assert_eq!(
        w.view(registry(token).owners_token_by_index(bob.account(), 1)),
        Err(PSP34Error::TokenNotExists)
    );
    for index in [2, 1 << 32] {
        assert_eq!(w.view(registry(token).token_by_index(index)), Err(PSP34Error::TokenNotExists));
    }

    let soulbound = PSP34Error::Custom("Soulbound".into());
    w.refused(
        &alice,
        registry(token).transfer(carol.account(), Id::U64(1), vec![]),
        soulbound.clone(),
    );
    w.refused(
        &alice,
        registry(token).approve(carol.account(), Some(Id::U64(1)), true),
        soulbound.clone(),
    );
    w.refused(&alice, registry(token).approve(carol.account(), None, true), soulbound);
    assert!(!w.view(registry(token).allowance(alice.account(), carol.account(), Some(Id::U64(1)))));
}

#[test]
fn the_badge_is_a_soulbound_psp34_token() {
    check_psp34(|w, _| w.registry);
}

#[test]
fn openbrush_gets_the_same_values_and_errors() {
    check_psp34(|w, owner| w.deploy(owner, inkade_e2e::PROBE, (0u32, w.registry).encode()));
}

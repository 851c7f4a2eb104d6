//! Earning, spending and trading crates.

use super::*;
use ink::scale::Encode;
use inkade_native::{bundle::Bundle, games::gangwars::crates_of};
use inkade_psp34::{Id, PSP34Enumerable, PSP34Error, PSP34Metadata, PSP34};
use inkade_rules::gangwars::Boost;
use inkade_traits::{AccountId, CrateError, Crates};

/// Gives an account crates 1 to 3: health, damage and a medic kit.
fn grant(w: &mut World, wallet: AccountId) -> AccountId {
    let loot = w.suite.crates().unwrap();
    let boosts = vec![Boost::Health, Boost::Damage, Boost::MedicKit];
    w.as_contract(w.game(Kind::Gangwars), crates(loot).mint(wallet, boosts)).0.unwrap();
    loot
}

#[test]
fn each_player_claims_the_crates_that_the_seed_fixed_once() {
    let (mut w, [owner, alice, ..]) = World::new();
    let battle = GangwarsGame::ready(&mut w, GangwarsGame::terms(3));
    let loot = w.suite.crates().unwrap();
    battle.run(&mut w, &alice);
    let fight = battle.view(&mut w);
    let claim = || gangwars(battle.contract).claim_crates(battle.id);
    w.refused(&alice, claim(), TableError::NotSeated);
    w.ok(&owner, crates(loot).list_game(battle.contract, Listing::Revoked));
    w.refused(&battle.players[0], claim(), CrateError::GameNotListed);
    w.ok(&owner, crates(loot).list_game(battle.contract, Listing::Retired));
    for (seat, player) in (0..).zip(&battle.players) {
        w.ok(player, claim());
        w.refused(player, claim(), GangwarsError::NothingToClaim);
        let boosts: Vec<_> = crates_of(w.chain(), loot, player.account())
            .unwrap()
            .into_iter()
            .map(|(_, boost)| boost)
            .collect();
        let won = fight.table.end().unwrap().winner
            == Some(fight.battle.fighters[usize::from(seat)].team);
        assert_eq!((boosts.len(), boosts), (if won { 3 } else { 1 }, fight.loot(seat)));
    }
}

#[test]
fn a_crate_is_spent_on_joining_and_comes_back_on_leaving_or_cancelling() {
    let (mut w, [owner, alice, ..]) = World::new();
    let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
    let mut battles = gangwars(battle.contract);
    let id = battle.id;
    let first = &battle.players[0];
    let loot = grant(&mut w, first.account());
    let refused = |w: &mut World, player: usize, spend, error: CrateError| {
        let entry = battle.entry(w, player, GangwarsGame::sample(5), Some(spend));
        w.refused(&battle.players[player], gangwars(battle.contract).join(id, entry, 0), error);
    };
    refused(&mut w, 1, 1, CrateError::NotYourCrate);
    refused(&mut w, 0, 4, CrateError::NotYourCrate);

    w.ok(first, crates(loot).approve(alice.account(), Some(Id::U64(1)), true));
    battle.join(&mut w, 0, GangwarsGame::sample(0), Some(1));
    battle.join(&mut w, 1, GangwarsGame::sample(1), None);
    let fighter = battle.view(&mut w).battle.fighters[0];
    assert_eq!(
        (fighter.boost, fighter.health),
        (Some(Boost::Health), GangwarsGame::sample(0).health / 10 * 11)
    );
    assert_eq!((w.view(crates(loot).boost_of(1)), w.view(crates(loot).total_supply())), (None, 2));
    w.ok(first, battles.leave(id));
    assert_eq!(battle.view(&mut w).battle.fighters[0].character, GangwarsGame::sample(1));
    assert_eq!(w.view(crates(loot).owner_of(Id::U64(1))), Some(first.account()));
    w.refused(
        &alice,
        crates(loot).transfer(alice.account(), Id::U64(1), vec![]),
        PSP34Error::NotApproved,
    );

    // No listing keeps a crate from coming back.
    battle.join(&mut w, 0, GangwarsGame::sample(0), Some(2));
    w.ok(&owner, crates(loot).list_game(battle.contract, Listing::Retired));
    refused(&mut w, 2, 3, CrateError::GameRetired);
    w.ok(&owner, crates(loot).list_game(battle.contract, Listing::Revoked));
    w.refused(&alice, battles.claim_timeout(id), TableError::TooEarly);
    w.chain().advance(3_600_000);
    w.ok(&alice, battles.claim_timeout(id));
    w.ok(first, battles.claim_crates(id));
    assert_eq!(w.view(crates(loot).boost_of(2)), Some(Boost::Damage));
    for player in &battle.players[..2] {
        w.refused(player, battles.claim_crates(id), GangwarsError::NothingToClaim);
    }
}

#[test]
fn a_crate_spent_on_a_battle_that_was_fought_is_gone() {
    let (mut w, [_, alice, ..]) = World::new();
    let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
    let loot = grant(&mut w, battle.players[0].account());
    let classic =
        GangwarsGame::create(&mut w, Terms { format: Format::Classic, ..GangwarsGame::terms(3) });
    let entry = classic.entry(&mut w, 0, GangwarsGame::sample(0), Some(3));
    w.refused(
        &battle.players[0],
        gangwars(battle.contract).join(classic.id, entry, 0),
        GangwarsError::UselessCrate,
    );
    battle.join(&mut w, 0, GangwarsGame::sample(0), Some(3));
    battle.fill(&mut w, GangwarsGame::sample);
    (0..6).for_each(|seat| drop(battle.reveal(&mut w, seat)));
    battle.run(&mut w, &alice);
    w.ok(&battle.players[0], gangwars(battle.contract).claim_crates(battle.id));
    assert_eq!(w.view(crates(loot).owner_of(Id::U64(3))), None);
    assert_eq!(
        inkade_native::games::gangwars::verify(w.chain(), battle.contract, battle.id)
            .unwrap()
            .start
            .fighters[0]
            .kits,
        2
    );
}

#[test]
fn only_listed_games_mint_and_spend_and_only_the_owner_lists() {
    let (mut w, [owner, alice, ..]) = World::new();
    let loot = grant(&mut w, alice.account());
    w.refused(
        &owner,
        crates(loot).mint(owner.account(), vec![Boost::Health]),
        CrateError::GameNotListed,
    );
    w.refused(&owner, crates(loot).spend(alice.account(), 1), CrateError::GameNotListed);
    w.as_contract(w.game(Kind::Gangwars), crates(loot).spend(alice.account(), 1)).0.unwrap();
    w.refused(&alice, crates(loot).give_back(1), CrateError::NotSpentHere);
    w.refused(&alice, crates(loot).list_game(loot, Listing::Active), OwnerError::NotOwner);
    w.refused(
        &owner,
        crates(loot).list_game(owner.account(), Listing::Active),
        lootcrate::AdminError::NotAContract,
    );
}

#[test]
fn a_contract_wired_to_something_else_says_so() {
    let (mut w, [owner, ..]) = World::new();
    let mut battle = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
    battle.contract = w.deploy(
        &owner,
        Bundle::of(Kind::Gangwars),
        Kind::Gangwars.constructor(w.manager, w.registry),
    );
    w.ok(&owner, manager(w.manager).list_game(battle.contract, "gangwars".into(), false));
    w.ok(&owner, gangwars(battle.contract).set_attestor(Some(battle.attestor.account())));
    w.ok(&owner, gangwars(battle.contract).create(GangwarsGame::terms(3)));
    let entry = battle.entry(&mut w, 0, GangwarsGame::sample(0), Some(1));
    w.refused(
        &battle.players[0],
        gangwars(battle.contract).join(1, entry, 0),
        GangwarsError::CratesUnreachable,
    );
}

#[test]
fn openbrush_transfers_approves_and_enumerates_crates() {
    let (mut w, [owner, alice, bob, carol]) = World::new();
    let probe = w.deploy(&owner, inkade_e2e::PROBE, (0u32, w.suite.crates().unwrap()).encode());
    let loot = grant(&mut w, probe);
    let mut through = crates(probe);
    let [a, b] = [&alice, &bob].map(Signer::account);
    assert_eq!(
        w.view(through.get_attribute(Id::U64(3), "boost".into())).as_deref(),
        Some("medic kit")
    );
    assert_eq!(
        w.view(through.get_attribute(Id::Bytes(bytes(loot).into()), "symbol".into())).as_deref(),
        Some("LOOT")
    );

    // The probe is the owner, and then an operator.
    w.ok(&carol, through.transfer(a, Id::U64(1), vec![1, 2]));
    w.ok(&carol, through.approve(b, Some(Id::U64(2)), true));
    assert!(
        w.view(through.allowance(probe, b, Some(Id::U64(2))))
            && !w.view(through.allowance(probe, b, None))
    );
    w.ok(&bob, crates(loot).transfer(b, Id::U64(2), vec![]));
    w.refused(&carol, through.transfer(b, Id::U64(1), vec![]), PSP34Error::NotApproved);
    w.refused(&carol, through.transfer(b, Id::U64(4), vec![]), PSP34Error::TokenNotExists);
    w.refused(&carol, through.approve(probe, None, true), PSP34Error::SelfApprove);
    w.ok(&alice, crates(loot).approve(probe, None, true));
    w.ok(&carol, through.transfer(b, Id::U64(1), vec![]));

    assert_eq!(
        (w.view(through.total_supply()), [probe, a, b].map(|who| w.view(through.balance_of(who)))),
        (3, [1, 0, 2])
    );
    let missing = Err(PSP34Error::TokenNotExists);
    assert_eq!(
        [0, 1, 2].map(|index| w.view(through.owners_token_by_index(b, index))),
        [Ok(Id::U64(2)), Ok(Id::U64(1)), missing.clone()]
    );
    assert_eq!(
        [2, 3].map(|index| w.view(through.token_by_index(index))),
        [Ok(Id::U64(3)), missing]
    );
}

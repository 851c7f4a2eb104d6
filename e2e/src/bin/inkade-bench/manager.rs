//! The floor, and the contracts that are not games.

use crate::figures::{cost, Actions};
use inkade_core::{
    call::{encode, Call},
    contracts::{crates, game, gangwars, manager, registry},
    games::duel::DuelKind,
};
use inkade_e2e::{GangwarsGame, Match, World, FLOOR};
use inkade_native::{
    bundle,
    chain::{Chain, Embedded, Signer, TOKEN},
    channel,
};
use inkade_psp34::{Id, PSP34};
use inkade_table::Game;
use serde_json::{json, Value};

pub fn floor() -> Value {
    let (mut w, [owner, ..]) = World::new();
    let contract = w.deploy(&owner, FLOOR, encode(floor::FloorRef::new()));
    let mut floor: floor::FloorRef = ink::env::call::FromAccountId::from_account_id(contract);
    let call = Call::from(ink::codegen::TraitCallBuilder::call_mut(&mut floor).touch(0));
    let outcome = w.chain().submit(&owner, &call.raw).unwrap();
    assert_eq!(outcome.events.len(), 1);
    let mut figures = cost(&outcome);
    figures["code_bytes"] = FLOOR.code().len().into();
    figures
}

/// What deploying and wiring the whole suite ties up.
pub fn deployment() -> Value {
    let mut chain = Embedded::default();
    let owner = Signer::funded(&mut chain, "Owner");
    let before = chain.balance(owner.account()).unwrap();
    inkade_native::deploy::fresh(&mut chain, &owner).unwrap();
    json!({ "deposit": (before - chain.balance(owner.account()).unwrap()) as u64 })
}

pub fn measure() -> Value {
    let (mut w, [_, alice, bob, _]) = World::new();
    let address = w.manager;
    let ranks = w.registry;
    let burner = Signer::named("burner");
    let terms = w.channel_terms();
    let mut channels = Actions::default();
    let mut badges = Actions::default();
    channels.add(
        "open_channel",
        &w.ok(&alice, channel::open(address, alice.account(), &burner, terms).unwrap()).outcome,
    );
    channels.add("draw", &w.ok(&burner, manager(address).draw(TOKEN)).outcome);
    channels
        .add("top_up", &w.ok(&alice, manager(address).top_up().transferred_value(TOKEN)).outcome);
    channels.add("close_channel", &w.ok(&alice, manager(address).close_channel()).outcome);
    badges.add("mint_badge", &w.ok(&alice, registry(ranks).mint_badge()).outcome);
    let m =
        Match::start(&mut w, DuelKind::Chess, [&alice, &bob], [100 * TOKEN; 2]).win(&mut w).clone();
    w.ok(&alice, game(m.contract).report(m.id));
    badges.add("upgrade_badge", &w.ok(&alice, registry(ranks).upgrade_badge()).outcome);

    let battle = GangwarsGame::ready(&mut w, GangwarsGame::terms(3));
    let loot = w.suite.crates().unwrap();
    let mut tokens = Actions::default();
    battle.run(&mut w, &alice);
    let holder = &battle.players[0];
    let id = Id::U64(1);
    w.ok(holder, gangwars(battle.contract).claim_crates(battle.id));
    tokens.add(
        "approve",
        &w.ok(holder, crates(loot).approve(bob.account(), Some(id.clone()), true)).outcome,
    );
    tokens.add(
        "transfer",
        &w.ok(holder, crates(loot).transfer(bob.account(), id, Vec::new())).outcome,
    );
    json!({
        "lootcrate": { "code_bytes": bundle::CRATES.code().len(), "actions": tokens.0 },
        "manager": { "code_bytes": bundle::MANAGER.code().len(), "actions": channels.0 },
        "rank-registry": { "code_bytes": bundle::REGISTRY.code().len(), "actions": badges.0 },
    })
}

//! The bundles as tools see them: by their metadata, with arguments as text.

use crate::contracts::prelude::*;
use drink::session::ContractBundle;
use inkade_core::address::Address;
use serde_json::Value;

fn bundle_path(name: &str) -> String {
    format!("{}/../cli/artifacts/{name}.contract", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_game_is_played_with_the_text_that_cargo_contract_takes() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let contract = bytes(w.game(DuelKind::Chess)).into();
    let bundle = ContractBundle::load(bundle_path("chess")).unwrap();
    w.session.set_transcoder(bytes(w.game(DuelKind::Chess)).into(), &bundle.transcoder);
    let mut call = |signer: &Signer, message: &str, args: &[&str], value| {
        w.session.set_actor(bytes(signer.account()).into());
        let _ = w
            .session
            .call_with_address::<_, ()>(Clone::clone(&contract), message, args, Some(value))
            .unwrap();
        let output = w.session.record().last_call_return().to_vec();
        bundle.transcoder.decode_message_return(message, &mut &output[..]).unwrap().to_string()
    };
    let opponent = format!("Some({})", Address(bob.account()));
    let terms =
        ["White", "Clock { base_seconds: 300, increment_seconds: 0 }", "1000", &opponent, "None"];
    assert_eq!(call(&alice, "Duel::create", &terms, 1_000), "Ok(Ok(1))");
    call(&bob, "Duel::join", &["1"], 1_000);
    call(&alice, "Duel::play", &["1", "\"e2e4\""], 0);
    assert!(call(&bob, "Duel::board", &["1"], 0).contains("4 . . . . P . . ."));
    assert!(call(&bob, "Duel::game", &["1"], 0).contains("turn: Black"));
    assert!(call(&bob, "Game::config", &[], 0).contains("fee_bps: 200"));
}

#[test]
fn every_message_is_documented_and_no_type_misleads_contracts_ui() {
    let (w, _) = World::new();
    for name in w.suite.0.keys() {
        let bundle: Value =
            serde_json::from_slice(&std::fs::read(bundle_path(name)).unwrap()).unwrap();
        let list = |pointer| bundle.pointer(pointer).and_then(Value::as_array).unwrap();
        for item in
            ["/spec/constructors", "/spec/messages", "/spec/events"].into_iter().flat_map(list)
        {
            assert_ne!(item["docs"].as_array().unwrap().len(), 0, "{name}: {}", item["label"]);
        }
        // contracts-UI takes any type with this in its name for 20 bytes.
        assert!(
            list("/types").iter().all(|ty| !ty["type"]["path"].to_string().contains("Address")),
            "{name}"
        );
    }
}

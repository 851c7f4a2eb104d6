use super::*;
use inkade_core::{
    contracts::{duel, manager},
    error::ChainError,
    games::duel::DuelKind,
};
use inkade_e2e::{own_node, CLOCK};
use inkade_native::{
    chain::{Chain, Client, Node, Signer, TOKEN},
    deploy,
};
use inkade_rules::Side;
use inkade_table::duel::Duel;
use std::time::Duration;
use subxt::{backend::rpc::RpcClient, rpc_params};

fn client(url: &str) -> Node {
    Node::connect(url, Duration::from_secs(60)).unwrap()
}

#[test]
fn the_clock_is_moved_and_a_dry_run_sees_the_present_time() {
    let node = own_node();
    let url = &node.url();
    let mut chain = client(url);
    let [alice, bob] = ["//Alice", "//Bob"].map(|secret| Signer::from_suri(secret).unwrap());
    let suite = deploy::fresh(&mut chain, &alice).unwrap();
    let mut chess = duel(suite.game(DuelKind::Chess).unwrap());
    let id = chain.send(&bob, chess.create(Side::White, CLOCK, 0, None, None)).unwrap().value;
    let early = chain.send(&bob, chess.claim_timeout(id)).unwrap_err();
    assert!(matches!(early, ChainError::Refused { name, .. } if name == "Table(TooEarly)"));

    // The deadline passes while the chain is idle.
    let left = chain.ask(chess.game(id)).unwrap().table.deadline - chain.now().unwrap();
    ok(url, "dev_advanceTime", json!([left - 2_000]));
    let idle = height(url);
    std::thread::sleep(Duration::from_millis(2_100));
    let claim = inkade_core::call::Call::from(chess.claim_timeout(id));
    let answer = claim.answer(&chain.dry_run(bob.account(), &claim.raw).unwrap()).unwrap();
    assert_eq!((answer, height(url)), (Ok(()), idle));

    let stranger = Signer::named("stranger");
    let address = inkade_core::address::Address(stranger.account());
    ok(url, "dev_setBalance", json!([address, (5 * TOKEN).to_string()]));
    assert_eq!(chain.balance(stranger.account()).unwrap(), 5 * TOKEN);
    let top_up = manager(suite.manager().unwrap()).top_up().transferred_value(6 * TOKEN);
    assert!(matches!(chain.send(&stranger, top_up), Err(ChainError::CannotAfford(_))));
}

/// The kinds of news that the watcher of a transaction gets, when a fork takes its block.
fn watch_through_a_fork(url: &str, keep: bool) -> Vec<String> {
    ok(url, "dev_setFinalityLag", json!([5]));
    let transaction = signed(url, 0);
    block_on(async {
        let client = RpcClient::from_insecure_url(url).await.unwrap();
        let watch = client.subscribe::<Value>(
            "author_submitAndWatchExtrinsic",
            rpc_params![&transaction[0]],
            "author_unwatchExtrinsic",
        );
        let mut watch = watch.await.unwrap();
        client.request::<Value>("dev_fork", rpc_params![1, keep]).await.unwrap();
        client.request::<Value>("dev_setFinalityLag", rpc_params![0]).await.unwrap();
        let mut kinds = Vec::<String>::new();
        while kinds.last().is_none_or(|last| !["dropped", "finalized"].contains(&last.as_str())) {
            kinds.push(match watch.next().await.unwrap().unwrap() {
                Value::Object(news) => news.keys().next().unwrap().clone(),
                news => news.as_str().unwrap().into(),
            });
        }
        kinds
    })
}

#[test]
fn a_fork_drops_a_transaction_or_moves_it() {
    let node = own_node();
    let url = &node.url();
    assert_eq!(watch_through_a_fork(url, false), ["ready", "inBlock", "retracted", "dropped"]);
    assert_eq!(
        (height(url), [1, 2].map(|number| transactions(url, number))),
        (2, [json!([]), json!([])])
    );
    assert_eq!(
        watch_through_a_fork(url, true),
        ["ready", "inBlock", "retracted", "inBlock", "finalized"]
    );
    assert_eq!([3, 4].map(|number| transactions(url, number).as_array().unwrap().len()), [0, 1]);
}

#[test]
fn finality_comes_late_and_is_never_undone() {
    let node = own_node();
    let url = &node.url();
    ok(url, "dev_setFinalityLag", json!([3]));
    let best = ok(url, "dev_newBlocks", json!([5]));
    assert_eq!(
        ok(url, "chain_getFinalizedHead", json!([])),
        ok(url, "chain_getBlockHash", json!([2]))
    );
    assert!(rpc(url, "dev_fork", json!([4])).is_err());
    ok(url, "dev_fork", json!([3]));
    assert_ne!(ok(url, "chain_getBlockHash", json!([5])), best);
    assert_eq!(
        ok(url, "chain_getHeader", json!([best]))["number"],
        "0x5",
        "the old branch can still be read"
    );
}

#[test]
fn an_upgrade_is_announced_and_refuses_what_was_signed_before_it() {
    let node = own_node();
    let url = &node.url();
    let stale = signed(url, 0);
    let versions = block_on(async {
        let client = RpcClient::from_insecure_url(url).await.unwrap();
        let versions = client.subscribe::<Value>(
            "state_subscribeRuntimeVersion",
            rpc_params![],
            "state_unsubscribeRuntimeVersion",
        );
        let mut versions = versions.await.unwrap();
        client.request::<Value>("dev_newBlocks", rpc_params![1]).await.unwrap();
        client.request::<Value>("dev_upgradeRuntime", rpc_params![]).await.unwrap();
        [versions.next().await, versions.next().await]
            .map(|version| version.unwrap().unwrap()["specVersion"].take())
    });
    assert_eq!(versions, [1, 2]);
    assert_eq!(ok(url, "state_getRuntimeVersion", json!([node.genesis]))["specVersion"], 1);
    assert_eq!(rpc(url, "author_submitExtrinsic", stale).unwrap_err().code(), 1010);
    deploy::fresh(&mut client(url), &Signer::from_suri("//Alice").unwrap()).unwrap();
}

#[test]
fn a_call_pays_for_its_weight() {
    let node = own_node();
    let mut chain = client(&node.url());
    let alice = Signer::from_suri("//Alice").unwrap();
    let chess = deploy::fresh(&mut chain, &alice).unwrap().game(DuelKind::Chess).unwrap();
    let create = duel(chess).create(Side::White, CLOCK, 0, None, None);
    let outcome = chain.send(&alice, create).unwrap().outcome;
    assert!(outcome.fee.unwrap() > outcome.ref_time.into(), "{outcome:?}");
}

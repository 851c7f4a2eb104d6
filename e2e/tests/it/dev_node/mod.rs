//! `inkade node` itself: its protocol, its limits, its state and what it can stage.

mod protocol;
mod realism;
mod staging;
mod state;

use inkade_e2e::rpc;
use serde_json::{json, Value};
use subxt::{
    config::DefaultExtrinsicParamsBuilder, dynamic::Value as Argument, OnlineClient, PolkadotConfig,
};
use subxt_signer::sr25519::{dev, Keypair};

fn ok(url: &str, method: &str, arguments: Value) -> Value {
    rpc(url, method, arguments).unwrap()
}

fn height(url: &str) -> u32 {
    let header = ok(url, "chain_getHeader", json!([]));
    u32::from_str_radix(&header["number"].as_str().unwrap()[2..], 16).unwrap()
}

fn block_on<T>(future: impl std::future::Future<Output = T>) -> T {
    tokio::runtime::Runtime::new().unwrap().block_on(future)
}

async fn connect(url: &str) -> OnlineClient<PolkadotConfig> {
    OnlineClient::from_insecure_url(url).await.unwrap()
}

fn remark(text: &str) -> subxt::tx::DynamicPayload {
    subxt::dynamic::tx("System", "remark", vec![Argument::from_bytes(text)])
}

/// A remark of Alice's with a nonce, as the arguments of `author_submitExtrinsic`.
fn signed(url: &str, nonce: u64) -> Value {
    signed_by(url, &dev::alice(), nonce, 0)
}

fn signed_by(url: &str, key: &Keypair, nonce: u64, tip: u128) -> Value {
    block_on(async {
        let terms = DefaultExtrinsicParamsBuilder::new().nonce(nonce).tip(tip).build();
        let transaction = connect(url).await.tx().create_signed_offline(&remark(""), key, terms);
        json!([format!("0x{}", hex::encode(transaction.unwrap().encoded()))])
    })
}

/// The transactions in a block of the best chain.
fn transactions(url: &str, number: u32) -> Value {
    let block = ok(url, "chain_getBlock", json!([ok(url, "chain_getBlockHash", json!([number]))]));
    block["block"]["extrinsics"].as_array().unwrap()[1..].into()
}

use super::method::{follow, quick, Answer, Failure, Methods};
use crate::{author::Author, chain::Head};
use anyhow::Result;
use serde_json::{json, Value};
use sp_core::{Bytes, H256};

pub fn add(methods: &mut Methods) -> Result<()> {
    quick(methods, "chain_getBlockHash", |author, arguments| {
        hash_of(author, &arguments.optional_next()?.unwrap_or_default())
    })?;
    quick(methods, "chain_getFinalizedHead", |author, _| {
        Ok(json!(author.chain.finalized.get().hash()))
    })?;
    quick(methods, "chain_getHeader", |author, arguments| {
        Ok(json!(author.chain.header(arguments.optional_next()?)?))
    })?;
    quick(methods, "chain_getBlock", |author, arguments| {
        let hash: Option<H256> = arguments.optional_next()?;
        let block = author.chain.store.block(hash.unwrap_or_else(|| author.chain.best().hash()))?;
        Ok(block.map_or(Value::Null, |block| {
            let extrinsics = Vec::from_iter(block.extrinsics.into_iter().map(Bytes));
            json!({ "block": { "header": block.header, "extrinsics": extrinsics }, "justifications": null })
        }))
    })?;

    let best: fn(&Author) -> &Head = |author| &author.chain.best;
    let finalized: fn(&Author) -> &Head = |author| &author.chain.finalized;
    for (subscribe, news, unsubscribe, head) in [
        ("chain_subscribeNewHeads", "chain_newHead", "chain_unsubscribeNewHeads", best),
        ("chain_subscribeAllHeads", "chain_allHead", "chain_unsubscribeAllHeads", best),
        (
            "chain_subscribeFinalizedHeads",
            "chain_finalizedHead",
            "chain_unsubscribeFinalizedHeads",
            finalized,
        ),
    ] {
        methods.register_subscription(
            subscribe,
            news,
            unsubscribe,
            move |_, subscriber, author| async move {
                follow(subscriber, head(&author), |header| Ok(Some(json!(header)))).await
            },
        )?;
    }
    methods.register_alias("chain_subscribeNewHead", "chain_subscribeNewHeads")?;
    methods.register_alias("chain_unsubscribeNewHead", "chain_unsubscribeNewHeads")?;
    Ok(())
}

/// A block's number may be missing, a number, hex, or a list of those.
fn hash_of(author: &Author, number: &Value) -> Answer {
    let number = match number {
        Value::Null => return Ok(json!(author.chain.best().hash())),
        Value::Array(numbers) => {
            return numbers.iter().map(|number| hash_of(author, number)).collect()
        }
        Value::String(hex) => {
            hex.strip_prefix("0x").and_then(|hex| u64::from_str_radix(hex, 16).ok())
        }
        number => number.as_u64(),
    };
    let number = number.ok_or_else(|| Failure::bad_argument("expected a block's number"))?;
    Ok(json!(u32::try_from(number).map_or(Ok(None), |number| author.chain.store.hash(number))?))
}

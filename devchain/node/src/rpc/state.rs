use super::method::{block, follow, quick, slow, Answer, Failure, Methods};
use crate::{author::Author, chain::Discarded};
use anyhow::Result;
use inkade_node_runtime::{Header, Runtime, Version};
use jsonrpsee::types::ParamsSequence;
use scale::Encode;
use serde_json::{json, Value};
use sp_core::{
    storage::{ChildInfo, ChildType, PrefixedStorageKey},
    Bytes,
};

/// The most keys in a page, a query or a subscription.
const MAX_KEYS: usize = 1_000;

pub fn add(methods: &mut Methods) -> Result<()> {
    slow(methods, "state_call", |author, arguments| {
        let method: String = arguments.next()?;
        let input: Bytes = arguments.next()?;
        let output =
            author.chain.call(&block(author, arguments)?, &method, &input).map_err(|error| {
                if error.is::<Discarded>() {
                    error.into()
                } else {
                    Failure::client(error)
                }
            })?;
        let unknown = || Failure::client(format!("Exported method {method} is not found"));
        Ok(json!(Bytes(output.ok_or_else(unknown)?)))
    })?;
    slow(methods, "state_getMetadata", |author, arguments| {
        let mut state = author.chain.state(&block(author, arguments)?)?;
        Ok(json!(Bytes(state.run(|| Runtime::metadata().encode())?)))
    })?;
    quick(methods, "state_getRuntimeVersion", |author, arguments| {
        Ok(version(author, &block(author, arguments)?)?)
    })?;
    quick(methods, "state_getStorage", |author, arguments| value(author, None, arguments))?;
    slow(methods, "state_getKeysPaged", |author, arguments| page(author, None, arguments))?;
    slow(methods, "state_queryStorageAt", |author, arguments| {
        let keys = keys(arguments)?;
        let header = block(author, arguments)?;
        let changes = Vec::from_iter(keys.iter().zip(values(author, &header, None, &keys)?));
        Ok(json!([{ "block": header.hash(), "changes": changes }]))
    })?;

    // `cargo contract storage` reads a contract's own trie.
    quick(methods, "childstate_getStorage", |author, arguments| {
        value(author, Some(trie(arguments)?), arguments)
    })?;
    slow(methods, "childstate_getKeysPaged", |author, arguments| {
        page(author, Some(trie(arguments)?), arguments)
    })?;
    slow(methods, "childstate_getStorageEntries", |author, arguments| {
        let trie = trie(arguments)?;
        let keys = keys(arguments)?;
        Ok(json!(values(author, &block(author, arguments)?, Some(&trie), &keys)?))
    })?;
    add_subscriptions(methods)
}

fn add_subscriptions(methods: &mut Methods) -> Result<()> {
    methods.register_subscription(
        "state_subscribeRuntimeVersion",
        "state_runtimeVersion",
        "state_unsubscribeRuntimeVersion",
        |_, subscriber, author| async move {
            let mut told = Value::Null;
            follow(subscriber, &author.chain.best, |header| {
                let version = version(&author, header)?;
                Ok((std::mem::replace(&mut told, version.clone()) != version).then_some(version))
            })
            .await
        },
    )?;
    methods.register_subscription(
        "state_subscribeStorage",
        "state_storage",
        "state_unsubscribeStorage",
        |params, subscriber, author| async move {
            let keys = match keys(&mut params.sequence()) {
                Ok(keys) => keys,
                Err(failure) => {
                    subscriber.reject(failure.0).await;
                    return Ok(());
                }
            };
            let mut told = Vec::new();
            follow(subscriber, &author.chain.best, |header| {
                let now = values(&author, header, None, &keys)?;
                let before = std::mem::replace(&mut told, now.clone());
                let changed = (0..keys.len()).filter(|index| before.get(*index) != now.get(*index));
                let changes = Vec::from_iter(changed.map(|index| (&keys[index], &now[index])));
                Ok((!changes.is_empty())
                    .then(|| json!({ "block": header.hash(), "changes": changes })))
            })
            .await
        },
    )?;
    Ok(())
}

fn version(author: &Author, header: &Header) -> Result<Value> {
    Ok(json!(author.chain.state(header)?.run(Version::get)?))
}

fn trie(arguments: &mut ParamsSequence) -> Result<ChildInfo, Failure> {
    let key: PrefixedStorageKey = arguments.next()?;
    let id = ChildType::from_prefixed_key(&key).map(|(_, id)| ChildInfo::new_default(id));
    id.ok_or_else(|| Failure::bad_argument("expected the key of a child trie"))
}

fn within_limit(count: usize) -> Result<usize, Failure> {
    let too_many = || Failure::bad_argument(format!("ask for {MAX_KEYS} keys at most"));
    (count <= MAX_KEYS).then_some(count).ok_or_else(too_many)
}

fn keys(arguments: &mut ParamsSequence) -> Result<Vec<Bytes>, Failure> {
    let keys: Vec<Bytes> = arguments.next()?;
    within_limit(keys.len()).map(|_| keys)
}

fn values(
    author: &Author,
    header: &Header,
    trie: Option<&ChildInfo>,
    keys: &[Bytes],
) -> Result<Vec<Option<Bytes>>> {
    let state = author.chain.state(header)?;
    keys.iter().map(|key| Ok(state.value(trie, key)?.map(Bytes))).collect()
}

fn value(author: &Author, trie: Option<ChildInfo>, arguments: &mut ParamsSequence) -> Answer {
    let key = arguments.next()?;
    Ok(json!(values(author, &block(author, arguments)?, trie.as_ref(), &[key])?[0]))
}

fn page(author: &Author, trie: Option<ChildInfo>, arguments: &mut ParamsSequence) -> Answer {
    let prefix: Option<Bytes> = arguments.next()?;
    let count = within_limit(arguments.next()?)?;
    let after: Option<Bytes> = arguments.optional_next()?;
    let state = author.chain.state(&block(author, arguments)?)?;
    let keys = state.keys(trie, prefix.as_deref().unwrap_or_default(), after.as_deref(), count)?;
    Ok(json!(Vec::from_iter(keys.into_iter().map(Bytes))))
}

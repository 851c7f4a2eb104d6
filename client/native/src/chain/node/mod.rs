//! A node, over a WebSocket. Every request has a time limit.

mod batch;
mod contracts;
mod events;

mod follow;
mod heads;
mod host;
mod link;
mod memo;
mod nonces;
mod runtimes;

use crate::chain::{block_on, Host};
pub use follow::{Follower, News};
use inkade_core::engine::{sending, Payload};

use super::{Chain, Signer};
use ink::scale::Decode;
use inkade_core::{
    address::bytes,
    call::{Emitted, Outcome, RawCall},
    error::ChainError,
    float::Prices,
    token::Token,
};
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
use link::Link;
use memo::Memo;
use runtimes::{Quote, Runtimes};
use std::time::Duration;
use subxt::{
    backend::{
        legacy::{rpc_methods::Bytes, LegacyRpcMethods},
        rpc::RpcClient,
        RuntimeVersion,
    },
    config::Header,
    dynamic::Value,
    utils::H256,
    OnlineClient, PolkadotConfig,
};

/// Where `inkade node` listens.
pub const LOCAL_URL: &str = "ws://127.0.0.1:9944";

/// A connection to a node.
pub struct Node {
    link: Link,
    socket: RpcClient,
    rpc: LegacyRpcMethods<PolkadotConfig>,
    client: OnlineClient<PolkadotConfig>,
    token: Token,
    runtimes: Runtimes,
    quote: Option<Quote>,
    /// Whether a transaction counts only once its block is final.
    awaits_finality: bool,
    last_landing: Option<BlockNumber>,
    /// The block in which dry runs run, if not the best.
    viewpoint: Option<H256>,

    /// What was read of the latest block, which many transactions may share.
    body: Memo<Vec<Bytes>>,
    happenings: Memo<events::Happenings>,
}

impl Node {
    /// Connects, and refuses a chain without `pallet-contracts` or with other types than the
    /// contracts'. `timeout` bounds each request, and the wait for each transaction.
    pub fn connect(url: &str, timeout: Duration) -> Result<Self, ChainError> {
        let node = Self::reach(url, timeout)?;
        let runtime = node.runtimes.latest();
        if !runtime.has_contracts() {
            return Err(ChainError::NoContractsPallet);
        }
        runtime.check_types().map_err(ChainError::Node)?;
        Ok(node)
    }

    /// Connects to any chain.
    pub fn reach(url: &str, timeout: Duration) -> Result<Self, ChainError> {
        let link = Link::new(url, timeout)?;
        let socket = link.try_wait(RpcClient::from_insecure_url(url))?.map_err(|error| {
            ChainError::Node(format!(
                "cannot reach a node at {}; is it running? ({error})",
                link.name
            ))
        })?;
        let rpc = LegacyRpcMethods::<PolkadotConfig>::new(socket.clone());
        let genesis = link.wait(rpc.genesis_hash())?;
        let best = link.wait(rpc.chain_get_header(None))?.map_or(genesis, |best| best.hash());
        let runtimes = Runtimes::default();
        let metadata = link.wait(runtimes.after(&rpc, best))?.metadata.clone();
        // This client only makes storage keys and fetches events, which no version changes.
        let unused = RuntimeVersion { spec_version: 0, transaction_version: 0 };
        let client = OnlineClient::from_rpc_client_with(genesis, unused, metadata, socket.clone());
        let client = client.map_err(|error| link.failure(error))?;
        let token = token_of(&link.wait(rpc.system_properties())?);
        Ok(Self {
            link,
            socket,
            rpc,
            client,
            token,
            runtimes,
            quote: None,
            awaits_finality: false,
            last_landing: None,
            viewpoint: None,

            body: Memo::default(),
            happenings: Memo::default(),
        })
    }

    /// The hash of the first block, which names the chain.
    pub fn genesis(&self) -> String {
        format!("{:?}", self.client.genesis_hash())
    }

    /// Sends an amount to an account. The signer keeps enough to stay alive.
    pub fn transfer(
        &mut self,
        signer: &Signer,
        to: AccountId,
        amount: Balance,
    ) -> Result<(), ChainError> {
        block_on(sending::send(&Host::new(self), signer, Payload::Transfer(to, amount)))
    }

    /// A transaction's signer and nonce and its call of a contract, if it is such a one.
    pub fn open_transaction(&self, extrinsic: &[u8]) -> Option<(AccountId, u64, RawCall)> {
        self.runtimes.latest().open(extrinsic)
    }

    /// Decodes the beginning of a storage entry in a block, or else in the best one.
    fn storage<T: Decode>(
        &self,
        block: Option<H256>,
        pallet: &str,
        entry: &str,
        key: Option<AccountId>,
    ) -> Result<Option<T>, ChainError> {
        let keys: Vec<_> = key.into_iter().map(|key| Value::from_bytes(bytes(key))).collect();
        let key =
            self.client.storage().address_bytes(&subxt::dynamic::storage(pallet, entry, keys));
        let key = key.map_err(|error| self.link.failure(error))?;
        let value = self.link.wait(self.rpc.state_get_storage(&key, block))?;
        value
            .map(|value| T::decode(&mut &value[..]).map_err(|error| self.link.failure(error)))
            .transpose()
    }

    fn block_time(&self) -> Result<Timestamp, ChainError> {
        Ok(self.storage(None, "Timestamp", "Now", None)?.unwrap_or(0))
    }
}

/// Chains with several tokens list the native one first.
fn token_of(properties: &serde_json::Map<String, serde_json::Value>) -> Token {
    let first = |name| properties.get(name).map(|value| value.get(0).unwrap_or(value));
    let default = Token::default();
    let symbol = first("tokenSymbol").and_then(|symbol| symbol.as_str());
    let decimals = first("tokenDecimals").and_then(|decimals| decimals.as_u64());
    Token {
        symbol: symbol.map_or(default.symbol, |symbol| symbol.escape_debug().to_string()),
        decimals: decimals
            .filter(|decimals| *decimals <= 38)
            .map_or(default.decimals, |d| d as u32),
    }
}

impl Chain for Node {
    fn token(&self) -> Token {
        self.token.clone()
    }

    fn prices(&mut self) -> Result<Prices, ChainError> {
        self.quote()
    }

    fn now(&mut self) -> Result<Timestamp, ChainError> {
        Ok(self.block_time()?.max(crate::clock::now()))
    }

    fn catch_up(&mut self, signer: &Signer, time: Timestamp) -> Result<(), ChainError> {
        block_on(sending::catch_up(&Host::new(self), signer, time))
    }

    fn balance(&mut self, account: AccountId) -> Result<Balance, ChainError> {
        // The nonce and three reference counts come before the free balance.
        let info: Option<([u32; 4], Balance)> =
            self.storage(None, "System", "Account", Some(account))?;
        Ok(info.map_or(0, |(_, free)| free))
    }

    fn code_hash(&mut self, contract: AccountId) -> Result<Option<[u8; 32]>, ChainError> {
        // The id of the contract's trie comes before its code hash.
        let info: Option<(Vec<u8>, [u8; 32])> =
            self.storage(None, "Contracts", "ContractInfoOf", Some(contract))?;
        Ok(info.map(|(_, hash)| hash))
    }

    fn dry_run(&mut self, origin: AccountId, raw: &RawCall) -> Result<Outcome, ChainError> {
        Ok(self.estimate(origin, raw)?.outcome)
    }

    fn submit(&mut self, signer: &Signer, raw: &RawCall) -> Result<Outcome, ChainError> {
        block_on(sending::submit(&Host::new(self), signer, raw))
    }

    fn submit_all(
        &mut self,
        signer: &Signer,
        requests: &[RawCall],
    ) -> Result<Vec<Result<Outcome, ChainError>>, ChainError> {
        self.submit_each(&Vec::from_iter(requests.iter().map(|raw| (signer, raw))))
    }

    fn sweep(&mut self, signer: &Signer, to: AccountId) -> Result<(), ChainError> {
        block_on(sending::send(&Host::new(self), signer, Payload::Sweep(to)))
    }

    fn time_of(&mut self, block: BlockNumber) -> Result<Option<Timestamp>, ChainError> {
        let Some(hash) = self.block_hash(block)? else { return Ok(None) };
        self.storage(Some(hash), "Timestamp", "Now", None)
    }

    fn events_in(&mut self, block: BlockNumber) -> Result<Vec<Emitted>, ChainError> {
        let happened = self.read_events(self.known_hash(block)?, None)?;
        Ok(happened
            .ok_or_else(|| self.link.failure(format!("it has pruned block {block}")))?
            .events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn the_token_is_the_chains_own() {
        let token = |properties: serde_json::Value| token_of(properties.as_object().unwrap());
        let azero = Token { symbol: "AZERO".into(), decimals: 12 };
        assert_eq!(token(json!({"tokenSymbol": "AZERO", "tokenDecimals": 12})), azero);
        assert_eq!(
            token(json!({"tokenSymbol": ["A", "B"], "tokenDecimals": [18, 6]})).show(1),
            "0.000000000000000001 A"
        );
        assert_eq!(token(json!({})), Token::default());
        assert_eq!(token(json!({"tokenSymbol": "\u{1b}[2J"})).symbol, "\\u{1b}[2J");
    }
}

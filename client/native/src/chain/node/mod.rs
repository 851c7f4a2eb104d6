//! A node, over a WebSocket. Every request has a time limit.

mod ahead;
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
mod tips;
mod wire;

pub use events::Block;
pub use follow::{Follower, News};

use super::{block_on, Chain, Host, Signer};
use crate::site::Site;
use futures_util::future::{try_join, try_join4, OptionFuture};
use ink::scale::Decode;
use inkade_core::{
    address::bytes,
    call::{Emitted, Outcome, RawCall},
    due::GameRef,
    engine::{sending, Payload},
    error::ChainError,
    float::Prices,
    index::Recalled,
    token::Token,
};
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
use link::Link;
use memo::Memo;
use nonces::Nonces;
use runtimes::Runtimes;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use subxt::{
    backend::{
        legacy::{rpc_methods::Bytes, LegacyRpcMethods},
        rpc::RpcClient,
        RuntimeVersion,
    },
    dynamic::Value,
    utils::H256,
    OnlineClient, PolkadotConfig,
};
use tips::Tips;
use wire::Wire;

/// The limit on each request, unless the user sets one.
pub const TIMEOUT: Duration = Duration::from_secs(30);

/// Where `inkade node` listens.
pub const LOCAL_URL: &str = "ws://127.0.0.1:9944";

/// A handle on a connection to a node. A copy is another on the same connection.
#[derive(Clone)]
pub struct Node {
    link: Arc<Link>,
    socket: RpcClient,
    rpc: LegacyRpcMethods<PolkadotConfig>,
    client: OnlineClient<PolkadotConfig>,
    token: Token,
    runtimes: Arc<Runtimes>,
    nonces: Arc<Nonces>,
    /// The newest blocks, if the node is [followed](Self::follow).
    tips: Option<Arc<Tips>>,
    /// A site whose index remembers games.
    pub index: Option<Site>,
    /// Whether waits grow with the time between blocks.
    is_patient: bool,
    /// Whether a transaction counts only once its block is final.
    awaits_finality: bool,
    last_landing: Option<BlockNumber>,
    /// The block that reads are of, if not the best.
    viewpoint: Option<H256>,
    /// What is read again at each block, and the last block for which that was begun.
    standing: Vec<ahead::Reads>,
    seen: Memo<()>,
    /// An account's next nonce, as it came with a dry run.
    next_nonce: Option<(AccountId, u64, Instant)>,

    /// What was read of the latest block, which many transactions may share.
    body: Memo<Vec<Bytes>>,
    happenings: Memo<events::Happenings>,
}

impl Node {
    /// Connects, and refuses a chain without `pallet-contracts` or with other types than the
    /// contracts'. `timeout` bounds each request, and the wait for each transaction.
    pub fn connect(url: &str, timeout: Duration) -> Result<Self, ChainError> {
        Self::open(url, timeout, false)?.fit()
    }

    /// Like [`connect`](Self::connect), and has the node announce its blocks. Reads are then of the
    /// last that it announced, and each is made once for a block.
    pub fn follow(url: &str, timeout: Option<Duration>) -> Result<Self, ChainError> {
        let node = Self::open(url, timeout.unwrap_or(TIMEOUT), true)?.fit()?;
        Ok(Self { is_patient: timeout.is_none(), ..node })
    }

    /// Connects to any chain.
    pub fn reach(url: &str, timeout: Duration) -> Result<Self, ChainError> {
        Self::open(url, timeout, false)
    }

    fn fit(self) -> Result<Self, ChainError> {
        let runtime = self.runtimes.latest();
        if !runtime.has_contracts() {
            return Err(ChainError::NoContractsPallet);
        }
        runtime.check_types().map_err(ChainError::Node)?;
        Ok(self)
    }

    fn open(url: &str, timeout: Duration, is_followed: bool) -> Result<Self, ChainError> {
        let link = Link::new(url, timeout)?;
        let socket = link.try_wait(RpcClient::from_insecure_url(url))?.map_err(|error| {
            ChainError::Node(format!(
                "cannot reach a node at {}; is it running? ({error})",
                link.name
            ))
        })?;
        let socket = RpcClient::new(Wire::new(socket));
        let rpc = LegacyRpcMethods::<PolkadotConfig>::new(socket.clone());
        let (runtimes, tips) = (Runtimes::default(), is_followed.then(Arc::<Tips>::default));
        let following = OptionFuture::from(tips.clone().map(async |tips| {
            let (news, best) = try_join(tips::subscribe(&rpc), rpc.chain_get_header(None)).await?;
            best.iter().for_each(|header| _ = tips.note_best(header));
            tokio::spawn(tips.follow(rpc.clone(), news, timeout));
            Ok(())
        }));
        let following = async { following.await.transpose() };
        let opening =
            try_join4(rpc.genesis_hash(), runtimes.first(&rpc), rpc.system_properties(), following);
        let (genesis, runtime, properties, _) = link.wait(opening)?;
        // This client only makes storage keys and fetches events, which no version changes.
        let (unused, metadata) =
            (RuntimeVersion { spec_version: 0, transaction_version: 0 }, runtime.metadata.clone());
        let client = OnlineClient::from_rpc_client_with(genesis, unused, metadata, socket.clone());
        Ok(Self {
            client: client.map_err(|error| link.failure(error))?,
            link: link.into(),
            socket,
            rpc,
            token: token_of(&properties),
            runtimes: runtimes.into(),
            nonces: Arc::default(),
            tips,
            index: None,
            is_patient: false,
            awaits_finality: false,
            last_landing: None,
            viewpoint: None,
            standing: Vec::new(),
            seen: Memo::default(),
            next_nonce: None,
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

    /// Reads the beginning of a storage entry in a block, or else in the node's best one.
    async fn fetch<T: Decode>(
        &self,
        block: Option<H256>,
        (pallet, entry): (&str, &str),
        key: Option<AccountId>,
    ) -> Result<Option<T>, subxt::Error> {
        let keys: Vec<_> = key.into_iter().map(|key| Value::from_bytes(bytes(key))).collect();
        let key =
            self.client.storage().address_bytes(&subxt::dynamic::storage(pallet, entry, keys))?;
        let value = self.rpc.state_get_storage(&key, block).await?;
        Ok(value.map(|value| T::decode(&mut &value[..])).transpose()?)
    }

    /// The same, in a block or else the one that reads are of.
    fn storage<T: Decode>(
        &self,
        block: Option<H256>,
        pallet: &str,
        entry: &str,
        key: Option<AccountId>,
    ) -> Result<Option<T>, ChainError> {
        let block = if block.is_some() { block } else { self.viewpoint()? };
        self.link.wait(self.fetch(block, (pallet, entry), key))
    }

    fn block_time(&self) -> Result<Timestamp, ChainError> {
        Ok(self.storage(None, "Timestamp", "Now", None)?.unwrap_or(0))
    }

    /// Whether a block has a contract, unless the node has pruned it.
    pub fn had_contract(
        &self,
        block: BlockNumber,
        contract: AccountId,
    ) -> Result<Option<bool>, ChainError> {
        let Some(hash) = self.block_hash(block)? else { return Ok(None) };
        let reading = self.fetch::<()>(Some(hash), ("Contracts", "ContractInfoOf"), Some(contract));
        Ok(self.link.wait_if_kept(reading)?.map(|info| info.is_some()))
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
        // A view is of a known block. What may be sent is tried on the node's newest.
        let block = if origin == [0; 32].into() { self.viewpoint()? } else { self.viewpoint };
        Ok(self.estimate(origin, raw, block)?.outcome)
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
        Ok(self.link.wait_if_kept(self.fetch(Some(hash), ("Timestamp", "Now"), None))?.flatten())
    }

    fn events_in(&mut self, block: BlockNumber) -> Result<Vec<Emitted>, ChainError> {
        self.known_hash(block)?;
        Ok(self.block(block)?.ok_or_else(|| self.pruned(block))?.events)
    }

    fn recall(&mut self, game_ref: GameRef, last: BlockNumber) -> Vec<Recalled> {
        // What the site cannot tell, the node may.
        let game = self.index.as_ref().and_then(|site| site.game(game_ref, last).ok());
        game.map(|game| game.events).unwrap_or_default()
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

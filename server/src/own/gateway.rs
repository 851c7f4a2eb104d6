//! `/node`: the way to a locked chain, with only the methods and the calls that players need.

use super::{Admitted, OwnChain};
use crate::{
    http::{limiter, metrics::TRANSACTIONS, refusal, websocket, Upgrade},
    limits::{Limit, Places, Ration},
    line::DEAD_AFTER,
    lock,
    refusal::Refusal,
};
use anyhow::{ensure, Context, Result};
use axum::{
    extract::{
        ws::{Message, WebSocket},
        Extension, State,
    },
    http::StatusCode,
    response::Response,
};
use futures_util::{
    stream::{self, FuturesUnordered, SelectAll},
    StreamExt,
};
use governor::DefaultKeyedRateLimiter;
use inkade_core::address::Address;
use inkade_node::{inspect, Controls, Inspected};
use inkade_traits::AccountId;
use serde::Deserialize;
use serde_json::{json, Value};
use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::{
    sync::{mpsc::Receiver, Semaphore},
    time::{interval, sleep, timeout, Instant},
};

const CONNECTIONS: Limit = Limit { sure: 4, each: 256, all: 8_192 };
/// The transactions of a day.
const SENDINGS: Limit = Limit { sure: 500, each: 20_000, all: 1_000_000 };
/// Those of them that pay an account which is not there yet, and so add to the state for good.
const OPENINGS: Limit = Limit { sure: 10, each: 200, all: 10_000 };
/// How many of the node's threads a visitor may keep busy.
const WORK_AT_ONCE: usize = 2;
/// What a visitor may ask in a second, and at once: of the store, and of the runtime. More waits.
const RATES: [[u32; 2]; 2] = [[2_000, 10_000], [200, 2_000]];
/// Room for the longest game's transcript, as hex.
const MAX_REQUEST_BYTES: usize = 48 << 10;
/// What one connection may have under way.
const MAX_WAITING: usize = 16;
const MAX_SUBSCRIPTIONS: usize = 8;
/// How many answers about blocks are remembered. Every open page asks the same of each new one.
const REMEMBERED: usize = 64;
const PULSE: Duration = Duration::from_secs(5);

const READS: [&str; 15] = [
    "chain_getBlock",
    "chain_getBlockHash",
    "chain_getFinalizedHead",
    "chain_getHeader",
    "chain_subscribeFinalizedHeads",
    "chain_subscribeNewHeads",
    "chain_unsubscribeFinalizedHeads",
    "chain_unsubscribeNewHeads",
    "state_getRuntimeVersion",
    "state_getStorage",
    "system_chain",
    "system_health",
    "system_name",
    "system_properties",
    "system_version",
];
const SUBMIT: &str = "author_submitExtrinsic";
/// Those that take the node some work, and what `state_call` may call.
const WORK: [&str; 5] = [
    SUBMIT,
    "childstate_getKeysPaged",
    "state_call",
    "state_getMetadata",
    "system_accountNextIndex",
];
const APIS: [&str; 5] = [
    "AccountNonceApi_account_nonce",
    "ContractsApi_call",
    "Metadata_metadata",
    "Metadata_metadata_at_version",
    "TransactionPaymentApi_query_info",
];

const NO_SUCH_METHOD: i32 = -32_601;
/// The code of a transaction that no block will take.
const INVALID: i32 = 1_010;

pub struct Gateway {
    /// The accounts whose keys everyone knows.
    pub(super) barred: Vec<AccountId>,
    pub places: Places,
    pub(super) sendings: Ration,
    openings: Ration,
    turns: Mutex<HashMap<IpAddr, Arc<Semaphore>>>,
    limiters: [DefaultKeyedRateLimiter<IpAddr>; 2],
    remembered: Mutex<HashMap<String, Value>>,
}

/// The node gets this written anew, so it cannot read a request otherwise than it was checked.
#[derive(Deserialize)]
struct Request {
    id: Value,
    method: String,
    #[serde(default)]
    params: Option<Vec<Value>>,
}

/// An answer, and the notifications that follow it if it is a subscription's.
type Answer = (String, Option<Receiver<String>>);

fn request(id: &Value, method: &str, params: &[Value]) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })
}

fn refuse(id: &Value, code: i32, message: &str, data: &str) -> Answer {
    let error = json!({ "code": code, "message": message, "data": data });
    (json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string(), None)
}

impl Gateway {
    pub(super) fn new(barred: Vec<AccountId>) -> Self {
        Self {
            barred,
            places: Places::new(CONNECTIONS),
            sendings: Ration::new(SENDINGS),
            openings: Ration::new(OPENINGS),
            turns: Mutex::default(),
            limiters: RATES.map(limiter),
            remembered: Mutex::default(),
        }
    }

    /// Forgets the visitors that have gone.
    pub(super) fn tidy(&self) {
        self.limiters.iter().for_each(|limiter| limiter.retain_recent());
        lock(&self.turns).retain(|_, turns| Arc::strong_count(turns) > 1);
    }

    /// Asks the node. Work waits its visitor's turn, and holds that even if they hang up.
    async fn ask(
        &self,
        node: &Controls,
        visitor: IpAddr,
        request: Value,
    ) -> Result<(String, Receiver<String>)> {
        let is_work = WORK.iter().any(|method| request["method"] == *method);
        while self.limiters[usize::from(is_work)].check_key(&visitor).is_err() {
            sleep(Duration::from_millis(50)).await;
        }
        if !is_work {
            return node.request(&request.to_string()).await;
        }
        let new = || Arc::new(Semaphore::new(WORK_AT_ONCE));
        let turns = lock(&self.turns).entry(visitor).or_insert_with(new).clone();
        let (turn, node) = (turns.acquire_owned().await?, node.clone());
        tokio::spawn(async move { (node.request(&request.to_string()).await, turn).0 }).await?
    }

    /// Whether a transaction is its signer's next, now or in a moment. One that had to wait in the
    /// pool would slow every block.
    async fn is_next(&self, node: &Controls, visitor: IpAddr, it: &Inspected) -> Result<bool> {
        let signer = Address(it.signer.into());
        for _ in 0..10 {
            let request = request(&1.into(), "system_accountNextIndex", &[json!(signer)]);
            let answer: Value = serde_json::from_str(&self.ask(node, visitor, request).await?.0)?;
            if answer["result"].as_u64() >= Some(it.nonce.into()) {
                return Ok(true);
            }
            sleep(Duration::from_millis(100)).await;
        }
        Ok(false)
    }

    /// Counts a transaction against its visitor, or tells why it is refused.
    async fn admit(&self, node: &Controls, visitor: IpAddr, digits: &str) -> Result<Option<&str>> {
        let bytes = hex::decode(digits.trim_start_matches("0x")).ok();
        let Some(it) = bytes.and_then(inspect) else {
            return Ok(Some("It cannot be read, or is not signed"));
        };
        let is_new = it.payee.map(|payee| node.balance(payee)).transpose()? == Some(0);
        Ok(Some(if self.barred.contains(&it.signer.into()) {
            "Everyone knows this key, so it has no rights on this site"
        } else if !it.is_play {
            "This site takes only payments and calls of its contracts"
        } else if !self.is_next(node, visitor, &it).await? {
            "An earlier transaction of this key's has not come"
        } else if is_new && !self.openings.take(visitor) {
            "You have paid as many new accounts as this site takes from you in a day"
        } else if !self.sendings.take(visitor) {
            "You have sent all that this site takes from you in a day"
        } else {
            return Ok(None);
        }))
    }

    async fn answer(&self, node: &Controls, visitor: IpAddr, asked: Request) -> Result<Answer> {
        let Request { id, method, params } = asked;
        let (method, params) = (method.as_str(), params.unwrap_or_default());
        let first = params.first().and_then(Value::as_str).unwrap_or_default();
        let is_known = match method {
            "state_call" => APIS.contains(&first),
            _ => READS.contains(&method) || WORK.contains(&method),
        };
        // A list would make one request many.
        if !is_known || params.iter().any(|it| it.is_array() || it.is_object()) {
            let why = "this site's node has only what players need";
            return Ok(refuse(&id, NO_SUCH_METHOD, "Method not found", why));
        }
        if method == SUBMIT {
            if let Some(why) = self.admit(node, visitor, first).await? {
                return Ok(refuse(&id, INVALID, "Invalid Transaction", why));
            }
        }
        let block = params.get(1).and_then(Value::as_str).filter(|_| method == "state_getStorage");
        let place = block.filter(|_| first.len() <= 66).map(|block| format!("{block} {first}"));
        if let Some(result) = place.as_ref().and_then(|it| lock(&self.remembered).get(it).cloned())
        {
            return Ok((json!({ "jsonrpc": "2.0", "id": id, "result": result }).to_string(), None));
        }

        let (answer, news) = self.ask(node, visitor, request(&id, method, &params)).await?;
        let result = || serde_json::from_str::<Value>(&answer).ok()?.get("result").cloned();
        match place {
            Some(place) => {
                let mut remembered = lock(&self.remembered);
                if remembered.len() >= REMEMBERED {
                    remembered.clear();
                }
                remembered.extend(result().map(|result| (place, result)));
            }
            None if method != SUBMIT => {}
            None if result().is_some() => TRANSACTIONS.inc(),
            None => self.sendings.give_back(visitor),
        }
        Ok((answer, method.contains("_subscribe").then_some(news)))
    }
}

/// Serves one connection, until it ends, breaks a rule, or its invitation is revoked.
async fn converse(
    mut socket: WebSocket,
    own: &OwnChain,
    visitor: IpAddr,
    member: Option<Admitted>,
) -> Result<()> {
    let gateway = own.gateway.as_ref().context("the chain is not locked")?;
    let (mut waiting, mut subscriptions) = (FuturesUnordered::new(), SelectAll::new());
    let (mut pulse, mut heard_at) = (interval(PULSE), Instant::now());
    loop {
        let message = tokio::select! {
            Some(answer) = waiting.next() => {
                let (answer, news): Answer = answer?;
                if let Some(mut news) = news {
                    ensure!(subscriptions.len() < MAX_SUBSCRIPTIONS, "too many subscriptions");
                    subscriptions.push(stream::poll_fn(move |context| news.poll_recv(context)));
                }
                Message::text(answer)
            }
            Some(news) = subscriptions.next() => Message::text(news),
            message = socket.recv(), if waiting.len() < MAX_WAITING => {
                heard_at = Instant::now();
                if let Message::Text(text) = message.context("the client has hung up")?? {
                    let request = serde_json::from_str(&text)?;
                    waiting.push(gateway.answer(&own.controls, visitor, request));
                }
                continue;
            }
            _ = pulse.tick() => {
                let is_welcome = own.welcomes(member.as_ref());
                ensure!(is_welcome && heard_at.elapsed() < DEAD_AFTER, "the client has gone");
                if heard_at.elapsed() < DEAD_AFTER / 3 {
                    continue;
                }
                Message::Ping(Default::default())
            }
        };
        timeout(DEAD_AFTER / 3, socket.send(message)).await??;
    }
}

pub async fn connect(
    State(own): State<Arc<OwnChain>>,
    Extension(visitor): Extension<IpAddr>,
    member: Option<Extension<Admitted>>,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let gateway = own.gateway.as_ref();
    let gateway = gateway.ok_or(refusal(StatusCode::NOT_FOUND, "this node has its own port"))?;
    let upgrade = websocket(upgrade, MAX_REQUEST_BYTES)?;
    let place = gateway.places.take(visitor);
    let place =
        place.ok_or(refusal(StatusCode::TOO_MANY_REQUESTS, "the site has too many connections"))?;
    Ok(upgrade.on_upgrade(async move |socket| {
        // On the node's threads, a crowd's requests hold up no live move.
        own.controls.runtime.clone().spawn(async move {
            let _place = place;
            // A client that is cut off connects again.
            let _ = converse(socket, &own, visitor, member.map(|it| it.0)).await;
        });
    }))
}

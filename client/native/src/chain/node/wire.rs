//! The socket to a node. What is asked about a named block cannot change, so it is asked once.

use crate::threads::lock;
use serde_json::value::RawValue;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};
use subxt::backend::rpc::{RawRpcFuture, RawRpcSubscription, RpcClient, RpcClientT};
use tokio::sync::{OnceCell, Semaphore};

/// The most requests that wait for their answers.
const IN_FLIGHT: usize = 128;
/// After so many bytes of newer answers, twice over, an answer is forgotten.
const GENERATION_BYTES: usize = 4 << 20;

/// The methods whose last argument can name a block.
const LASTING: [&str; 5] = [
    "chain_getBlock",
    "chain_getHeader",
    "state_call",
    "state_getRuntimeVersion",
    "state_getStorage",
];

type Answer = Arc<OnceCell<Box<RawValue>>>;

#[derive(Default)]
struct Answers {
    young: HashMap<String, Answer>,
    old: HashMap<String, Answer>,
    bytes: usize,
}

pub(super) struct Wire {
    socket: RpcClient,
    slots: Semaphore,
    answers: Mutex<Answers>,
}

/// What a request is remembered by, if it names a block.
fn key_of(method: &str, params: Option<&RawValue>) -> Option<String> {
    let params = params.filter(|_| LASTING.contains(&method))?.get();
    let last = params.strip_suffix("\"]")?.rsplit('"').next()?;
    (last.len() == 66).then(|| format!("{method}{params}"))
}

impl Wire {
    pub fn new(socket: RpcClient) -> Self {
        Self { socket, slots: Semaphore::new(IN_FLIGHT), answers: Mutex::default() }
    }

    fn answers(&self) -> MutexGuard<'_, Answers> {
        lock(&self.answers)
    }

    fn place_for(&self, key: String) -> Answer {
        let Answers { young, old, bytes } = &mut *self.answers();
        if *bytes > GENERATION_BYTES {
            (*old, *bytes) = (std::mem::take(young), 0);
        }
        young.entry(key).or_insert_with_key(|key| old.remove(key).unwrap_or_default()).clone()
    }
}

impl RpcClientT for Wire {
    fn request_raw<'a>(
        &'a self,
        method: &'a str,
        params: Option<Box<RawValue>>,
    ) -> RawRpcFuture<'a, Box<RawValue>> {
        let key = key_of(method, params.as_deref());
        let weight = key.as_ref().map_or(0, String::len);
        let send = async move {
            let _slot = self.slots.acquire().await;
            self.socket.request_raw(method, params).await
        };
        let Some(key) = key else { return Box::pin(send) };
        Box::pin(async move {
            let place = self.place_for(key);
            let first = async {
                self.answers().bytes += weight;
                send.await.inspect(|answer| self.answers().bytes += answer.get().len())
            };
            place.get_or_try_init(|| first).await.cloned()
        })
    }

    fn subscribe_raw<'a>(
        &'a self,
        method: &'a str,
        params: Option<Box<RawValue>>,
        ending: &'a str,
    ) -> RawRpcFuture<'a, RawRpcSubscription> {
        self.socket.subscribe_raw(method, params, ending)
    }
}

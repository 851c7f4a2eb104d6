//! Typed calls, encoded by the contracts' own call builders, and their results.

pub use crate::raw_call::RawCall;
pub use inkade_outcome::{Emitted, Outcome};

use crate::{address::bytes, error::ChainError, wording::Explain};
use ink::{
    env::call::{
        state::Salt,
        utils::{ReturnType, Set, Unset},
        CallBuilder, CreateBuilder, ExecutionInput, LimitParamsV2,
    },
    primitives::Hash,
    scale::{Decode, DecodeAll, Encode},
    MessageResult,
};
use inkade_traits::{AccountId, Balance, Env, GameId};
use std::marker::PhantomData;

/// A message to a contract, which answers with an `R`.
pub struct Call<R> {
    /// The message, encoded.
    pub raw: RawCall,
    answer: PhantomData<R>,
}

type Builder<Args, R> =
    CallBuilder<Env, Set<ink::env::call::Call<Env>>, Set<ExecutionInput<Args>>, Set<ReturnType<R>>>;

impl<Args: Encode, R> From<Builder<Args, R>> for Call<R> {
    fn from(builder: Builder<Args, R>) -> Self {
        let params = builder.params();
        let raw = RawCall::Call {
            contract: *params.callee(),
            value: *params.transferred_value(),
            data: params.exec_input().encode(),
        };
        Self { raw, answer: PhantomData }
    }
}

impl<R> From<RawCall> for Call<R> {
    fn from(raw: RawCall) -> Self {
        Self { raw, answer: PhantomData }
    }
}

impl<R> Clone for Call<R> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), answer: PhantomData }
    }
}

impl<R: Decode> Call<R> {
    /// The same call, with this value sent along.
    pub fn paying(mut self, amount: Balance) -> Self {
        if let RawCall::Call { value, .. } = &mut self.raw {
            *value = amount;
        }
        self
    }

    /// Reads the contract's answer.
    pub fn answer(&self, outcome: &Outcome) -> Result<R, ChainError> {
        answer(outcome)
    }
}

fn answer<R: Decode>(outcome: &Outcome) -> Result<R, ChainError> {
    let answer = MessageResult::<R>::decode_all(&mut &outcome.output[..]);
    answer.ok().and_then(Result::ok).ok_or(ChainError::Unreadable)
}

/// A message to any of the suite's contracts, of whose answer only a refusal matters.
#[derive(Clone, Debug)]
pub struct AnyCall {
    /// The message, encoded.
    pub raw: RawCall,
    verdict: fn(&Outcome) -> Result<(), ChainError>,
}

impl AnyCall {
    /// Forgets the types of a call.
    pub fn new<T: Decode, E: Explain>(call: impl Into<Call<Result<T, E>>>) -> Self {
        let verdict = |outcome: &Outcome| {
            answer::<Result<T, E>>(outcome)?.map(drop).map_err(|error| error.refusal())
        };
        Self { raw: call.into().raw, verdict }
    }

    /// The same call, with this value sent along.
    pub fn paying(self, amount: Balance) -> Self {
        Self { raw: self.clone().typed::<()>().paying(amount).raw, ..self }
    }

    /// Passes on the outcome of this call, unless the contract refused it.
    pub fn check(&self, outcome: Outcome) -> Result<Outcome, ChainError> {
        (self.verdict)(&outcome).map(|()| outcome)
    }

    /// The call, for a caller that knows what it answers.
    pub fn typed<R>(self) -> Call<R> {
        Call { raw: self.raw, answer: PhantomData }
    }
}

/// A call that was included in a block and succeeded.
#[derive(Clone, Debug)]
pub struct Receipt<T> {
    /// What the message returned. A node tells this only for the dry run, so
    /// where another transaction could change it, read the events.
    pub value: T,
    /// Its events and its cost.
    pub outcome: Outcome,
}

/// The events of one type that one contract emitted.
pub fn events_of<E: ink::env::Event + Decode>(events: &[Emitted], contract: AccountId) -> Vec<E> {
    let ours = |event: &&Emitted| {
        event.contract == bytes(contract) && event.topics.first() == E::SIGNATURE_TOPIC.as_ref()
    };
    events
        .iter()
        .filter(ours)
        .filter_map(|event| E::decode_all(&mut &event.data[..]).ok())
        .collect()
}

/// The game that an event of a game's contract is about. Its id is the first indexed field.
pub fn game_in(event: &Emitted) -> Option<GameId> {
    let (id, padding) = event.topics.get(1)?.split_first_chunk()?;
    Some(GameId::from_le_bytes(*id)).filter(|id| *id > 0 && padding.iter().all(|byte| *byte == 0))
}

/// A constructor's arguments, as a contract's `Ref` gives them.
type Constructor<Ref, Args, R> = CreateBuilder<
    Env,
    Ref,
    Unset<Hash>,
    Set<LimitParamsV2<Env>>,
    Unset<Balance>,
    Set<ExecutionInput<Args>>,
    Unset<Salt>,
    Set<ReturnType<R>>,
>;

/// A constructor's selector and arguments.
pub fn encode<Ref, Args: Encode, R>(constructor: Constructor<Ref, Args, R>) -> Vec<u8> {
    constructor
        .code_hash(Hash::default())
        .endowment(0)
        .salt_bytes([0u8; 0])
        .params()
        .exec_input()
        .encode()
}

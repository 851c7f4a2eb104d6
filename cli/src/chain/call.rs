//! Typed calls, encoded by the contracts' own call builders.

use super::{bytes, Chain, ChainError, Emitted, Named, Outcome, Request, Signer};
use ink::{
    env::call::{
        utils::{ReturnType, Set},
        CallBuilder, ExecutionInput,
    },
    scale::{Decode, DecodeAll, Encode},
    MessageResult,
};
use inkade_traits::{AccountId, Balance, Env};
use std::marker::PhantomData;

/// A message to a contract, which answers with an `R`.
pub struct Call<R> {
    /// The message, encoded.
    pub request: Request,
    answer: PhantomData<R>,
}

type Builder<Args, R> =
    CallBuilder<Env, Set<ink::env::call::Call<Env>>, Set<ExecutionInput<Args>>, Set<ReturnType<R>>>;

impl<Args: Encode, R> From<Builder<Args, R>> for Call<R> {
    fn from(builder: Builder<Args, R>) -> Self {
        let params = builder.params();
        let request = Request::Call {
            contract: *params.callee(),
            value: *params.transferred_value(),
            data: params.exec_input().encode(),
        };
        Self { request, answer: PhantomData }
    }
}

impl<R: Decode> Call<R> {
    /// The same call, with this value sent along.
    pub fn paying(mut self, amount: Balance) -> Self {
        if let Request::Call { value, .. } = &mut self.request {
            *value = amount;
        }
        self
    }

    /// Reads the contract's answer.
    pub fn answer(&self, outcome: &Outcome) -> Result<R, ChainError> {
        let answer = MessageResult::<R>::decode_all(&mut &outcome.output[..]);
        answer.ok().and_then(Result::ok).ok_or(ChainError::Unreadable)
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

/// Typed calls on any [`Chain`].
pub trait Client: Chain {
    /// Calls a view.
    fn view<R: Decode>(&mut self, call: impl Into<Call<R>>) -> Result<R, ChainError> {
        let call = call.into();
        call.answer(&self.dry_run([0; 32].into(), &call.request)?)
    }

    /// Calls a view that can refuse.
    fn ask<T: Decode, E: Named>(
        &mut self,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<T, ChainError> {
        self.view(call)?.map_err(|error| error.refusal())
    }

    /// Sends a message. The contract's refusal is a [`ChainError::Refused`].
    fn send<T: Decode, E: Named>(
        &mut self,
        signer: &Signer,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<Receipt<T>, ChainError> {
        let call = call.into();
        let outcome = self.submit(signer, &call.request)?;
        let value = call.answer(&outcome)?.map_err(|error| error.refusal())?;
        Ok(Receipt { value, outcome })
    }
}

impl<C: Chain + ?Sized> Client for C {}

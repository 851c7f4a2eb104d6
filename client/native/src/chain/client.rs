//! Typed calls on a chain.

use super::{block_on, Chain, Host, Named, Signer};
use ink::scale::Decode;
use inkade_core::{
    call::{AnyCall, Call, Outcome, Receipt},
    engine::Reader,
    error::ChainError,
};

/// Typed calls on any [`Chain`].
pub trait Client: Chain {
    /// Calls a view.
    fn view<R: Decode>(&mut self, call: impl Into<Call<R>>) -> Result<R, ChainError> {
        let call = call.into();
        call.answer(&self.dry_run([0; 32].into(), &call.raw)?)
    }

    /// Calls a view, unless the contract is older than it.
    fn view_if_known<R: Decode>(
        &mut self,
        call: impl Into<Call<R>>,
    ) -> Result<Option<R>, ChainError> {
        block_on(Host::new(self).view_if_known(call))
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
        let outcome = self.submit(signer, &call.raw)?;
        let value = call.answer(&outcome)?.map_err(|error| error.refusal())?;
        Ok(Receipt { value, outcome })
    }

    /// Like [`send`](Self::send), for a message whose types are not known.
    fn send_any(&mut self, signer: &Signer, call: &AnyCall) -> Result<Outcome, ChainError> {
        call.check(self.submit(signer, &call.raw)?)
    }
}

impl<C: Chain + ?Sized> Client for C {}

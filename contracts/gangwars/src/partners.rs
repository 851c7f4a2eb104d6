//! What Gangwars asks of the attestor and of the loot crates.

use crate::{attestation_message, Attested, GangwarsError, Partners};
use ink::{codegen::TraitCallBuilder, contract_ref, prelude::vec::Vec, MessageResult};
use inkade_rules::{gangwars::Boost, require};
use inkade_traits::{signer_of, AccountId, CrateError, CrateId, Crates, Env, GameId, Timestamp};

impl Partners {
    /// Refuses a character unless the attestor has signed it for this very seat.
    pub(crate) fn check(
        &self,
        id: GameId,
        wallet: &AccountId,
        attested: &Attested,
        now: Timestamp,
    ) -> Result<(), GangwarsError> {
        let Attested { character, expires_at, signature } = attested;
        let message =
            attestation_message(&ink::env::account_id::<Env>(), id, wallet, character, *expires_at);
        require(
            self.attestor.is_some() && signer_of(&message, signature) == self.attestor,
            GangwarsError::BadSignature,
        )?;
        require(now < *expires_at, GangwarsError::SignatureExpired)
    }

    pub(crate) fn spend(
        &self,
        wallet: AccountId,
        crate_id: CrateId,
    ) -> Result<Boost, GangwarsError> {
        answer(self.crates().call_mut().spend(wallet, crate_id).call_v1().try_invoke())
    }

    pub(crate) fn give_back(&self, crate_id: CrateId) -> Result<(), GangwarsError> {
        answer(self.crates().call_mut().give_back(crate_id).call_v1().try_invoke())
    }

    pub(crate) fn mint(&self, wallet: AccountId, boosts: Vec<Boost>) -> Result<(), GangwarsError> {
        answer(self.crates().call_mut().mint(wallet, boosts).call_v1().try_invoke())
    }

    fn crates(&self) -> contract_ref!(Crates, Env) {
        self.crates.into()
    }
}

fn answer<T>(
    reply: ink::env::Result<MessageResult<Result<T, CrateError>>>,
) -> Result<T, GangwarsError> {
    match reply {
        Ok(Ok(answer)) => Ok(answer?),
        _ => Err(GangwarsError::CratesUnreachable),
    }
}

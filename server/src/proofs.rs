//! Whether a request is a wallet's own.

use crate::{
    lock,
    refusal::{require, Refusal},
};
use anyhow::Result;
use axum::http::StatusCode;
use inkade_core::{contracts, error::ChainError, site::Proof};
use inkade_native::{
    chain::{Client, Node, Signer},
    session::Session,
};
use inkade_traits::AccountId;
use std::sync::Mutex;

/// Refuses a signature that is not its key's. That needs no node.
pub fn check_signature(proof: &Proof, message: &[u8]) -> Result<(), Refusal> {
    let is_signed = Signer::verify(&proof.key, message, &proof.signature);
    require(is_signed, StatusCode::FORBIDDEN, "the signature is not that key's")
}

pub struct Prover {
    session: Mutex<Session>,
    pub manager: AccountId,
}

impl Prover {
    pub fn new(session: Session, manager: AccountId) -> Self {
        Self { session: session.into(), manager }
    }

    /// Does some work with the node, if the key of a proof is its wallet's or that wallet's burner.
    pub fn as_proven<T>(
        &self,
        proof: &Proof,
        work: impl Fn(&mut Node) -> Result<T>,
    ) -> Result<T, Refusal> {
        self.with_node(|node| {
            let is_proven = proof.signer() == proof.wallet.0
                || node
                    .view(contracts::manager(self.manager).channel(proof.wallet.0))?
                    .is_some_and(|channel| channel.burner == proof.signer());
            let why = "the key is neither the wallet's nor its burner";
            require(is_proven, StatusCode::FORBIDDEN, why)?;
            work(node)
        })
    }

    /// Does some work as of the best block, and again if the connection was lost.
    pub fn with_node<T>(&self, work: impl Fn(&mut Node) -> Result<T>) -> Result<T, Refusal> {
        let attempt = || {
            let mut node = lock(&self.session).node.clone();
            node.sync()?;
            work(&mut node)
        };
        let answer = attempt().or_else(|error| {
            anyhow::ensure!(error.downcast_ref().is_some_and(ChainError::is_connection), error);
            lock(&self.session).reconnect();
            attempt()
        });
        answer.map_err(|error| {
            let status = match error.downcast_ref() {
                Some(ChainError::Refused { .. }) => StatusCode::NOT_FOUND,
                _ => StatusCode::SERVICE_UNAVAILABLE,
            };
            error.downcast().unwrap_or_else(|error| Refusal(status, format!("{error:#}")))
        })
    }
}

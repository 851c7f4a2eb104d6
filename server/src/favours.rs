//! What the house does for a wallet that proves itself.

use super::keys::Keys;
use anyhow::Result;
use axum::http::StatusCode;
use ink::scale::Encode;
use inkade_core::{
    contracts::{self, gangwars},
    due::{seat_of, GameRef},
    error::ChainError,
    games::Kind,
    site::{Favour, Plea},
};
use inkade_native::{
    chain::{blake2, Client, Signer},
    contracts::directory,
    games::{
        gangwars::roster::{Roster, Ticket},
        ReadGame,
    },
    session::Session,
};
use inkade_rules::gangwars::Character;
use inkade_table::Table;
use inkade_traits::{AccountId, Timestamp};
use serde_json::{json, Value};
use std::sync::mpsc::SyncSender;

/// A ticket is for one battle, so it need not expire. This is the last moment that JSON holds exactly.
const NEVER: Timestamp = (1 << 53) - 1;

/// Why a request is not granted.
#[derive(Debug, thiserror::Error)]
#[error("{1}")]
pub struct Refusal(pub StatusCode, pub String);

fn require(condition: bool, status: StatusCode, why: &str) -> Result<(), Refusal> {
    condition.then_some(()).ok_or_else(|| Refusal(status, why.into()))
}

pub struct Favours {
    session: Session,
    manager: AccountId,
    keys: Option<Keys>,
    roster: Roster,
    bots: SyncSender<(Kind, GameRef)>,
}

impl Favours {
    pub fn new(
        session: Session,
        manager: AccountId,
        keys: Option<Keys>,
        roster: Roster,
        bots: SyncSender<(Kind, GameRef)>,
    ) -> Self {
        Self { session, manager, keys, roster, bots }
    }

    /// Refuses a plea whose signature is not its key's. That needs no node.
    pub fn check_signature(favour: Favour, plea: &Plea) -> Result<(), Refusal> {
        let is_signed = Signer::verify(
            &plea.key,
            &favour.message(plea.game_ref(), plea.wallet.0),
            &plea.signature,
        );
        require(is_signed, StatusCode::FORBIDDEN, "the signature is not that key's")
    }

    /// Grants a plea whose signature has been checked.
    pub fn grant(&mut self, favour: Favour, plea: &Plea) -> Result<Value, Refusal> {
        let mut answer = self.try_to_grant(favour, plea);
        if answer
            .as_ref()
            .is_err_and(|error| error.downcast_ref().is_some_and(ChainError::is_connection))
        {
            self.session.reconnect();
            answer = self.try_to_grant(favour, plea);
        }
        answer.map_err(|error| {
            let status = match error.downcast_ref() {
                Some(ChainError::Refused { .. }) => StatusCode::NOT_FOUND,
                _ => StatusCode::SERVICE_UNAVAILABLE,
            };
            error.downcast().unwrap_or_else(|error| Refusal(status, format!("{error:#}")))
        })
    }

    fn try_to_grant(&mut self, favour: Favour, plea: &Plea) -> Result<Value> {
        let keys = self
            .keys
            .clone()
            .ok_or(Refusal(StatusCode::NOT_IMPLEMENTED, "this site runs with no key".into()))?;
        let node = &mut self.session.node;
        node.sync()?;
        let wallet = plea.wallet.0;
        let is_proven = plea.signer() == wallet
            || node
                .view(contracts::manager(self.manager).channel(wallet))?
                .is_some_and(|channel| channel.burner == plea.signer());
        require(
            is_proven,
            StatusCode::FORBIDDEN,
            "the key is neither the wallet's nor its burner",
        )?;
        let listed = directory(node, self.manager)?
            .into_iter()
            .find(|game| game.contract == plea.contract.0);
        let kind = listed.and_then(|game| Kind::named(&game.kind));
        let kind =
            kind.ok_or(Refusal(StatusCode::NOT_FOUND, "this site has no such contract".into()))?;
        let table = kind.table(node, plea.contract.0, plea.id)?;
        match favour {
            Favour::Character => {
                require(
                    kind == Kind::Gangwars && table.ranked,
                    StatusCode::CONFLICT,
                    "that is not a ranked battle",
                )?;
                self.ticket(&keys, plea.game_ref(), wallet)
            }
            Favour::Fill => self.fill(kind, plea, &table),
        }
    }

    /// The same wallet and battle always give the same character, so none can be asked for again.
    fn ticket(
        &mut self,
        keys: &Keys,
        GameRef { contract, id }: GameRef,
        wallet: AccountId,
    ) -> Result<Value> {
        let attestor = self.session.node.view(gangwars(contract).partners())?.attestor;
        require(
            attestor == Some(keys.attestor.account()),
            StatusCode::NOT_IMPLEMENTED,
            "this site is not the attestor",
        )?;
        let lot =
            blake2(&(keys.house.derive_secret("inkade-characters"), contract, id, wallet).encode());
        let lot = u128::from_le_bytes(*lot.first_chunk().expect("a hash has 32 bytes"));
        let sheet = &self.roster.characters[(lot >> 64) as usize % self.roster.characters.len()];
        // A battle takes each `nft_id` once, and two wallets may draw one sheet.
        let character = Character { nft_id: lot as u64 >> 16, ..sheet.0 };
        Ticket::sign(&keys.attestor, contract, id, wallet, character, NEVER)?.to_json()
    }

    fn fill(&self, kind: Kind, plea: &Plea, table: &Table) -> Result<Value> {
        let conflict = |condition, why| require(condition, StatusCode::CONFLICT, why);
        require(
            seat_of(plea.wallet.0, table).is_some(),
            StatusCode::FORBIDDEN,
            "only a player at the table may ask",
        )?;
        conflict(
            !table.ranked && table.min_stake == 0 && kind != Kind::Solitaire,
            "bots sit only at casual tables",
        )?;
        conflict(table.invited.is_empty(), "the table is reserved")?;
        if table.require_lobby().is_ok() {
            let is_heard = self.bots.try_send((kind, plea.game_ref())).is_ok();
            require(
                is_heard,
                StatusCode::SERVICE_UNAVAILABLE,
                "the bots are busy; try again soon",
            )?;
        }
        Ok(json!({ "id": plea.id }))
    }
}

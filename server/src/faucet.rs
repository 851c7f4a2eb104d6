//! Play money, for whoever has little.

use anyhow::Result;
use inkade_core::address::Address;
use inkade_native::{
    chain::{Chain, Signer},
    session::Session,
};
use inkade_traits::Balance;
use serde::Deserialize;
use serde_json::{json, Value};

/// In whole tokens: what a wallet is given, and below what balance.
const GIFT: Balance = 1_000;
const POOR: Balance = 100;

/// The body of a request for money.
#[derive(Deserialize)]
pub struct Claim {
    wallet: Address,
}

pub struct Faucet {
    pub session: Session,
    pub key: Signer,
}

impl Faucet {
    pub fn give(&mut self, Claim { wallet }: Claim) -> Result<Value> {
        self.session.reconnect();
        let node = &mut self.session.node;
        node.sync()?;
        let token = node.token();
        let is_poor = node.balance(wallet.0)? < POOR * token.one();
        let gift = if is_poor { GIFT * token.one() } else { 0 };
        if is_poor {
            node.transfer(&self.key, wallet.0, gift)?;
        }
        Ok(json!({ "sent": token.number(gift) }))
    }
}

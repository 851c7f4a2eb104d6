//! A wallet's money, its channel and its secrets.

use crate::{
    bridge::{forms, give, moment, take, Answer, Trouble},
    chain::{self, BEST},
    game_ref::GameRef,
    node::Signer,
};
use anyhow::{Context, Result};
use futures_util::future::try_join4;
use inkade_core::{
    address::{bytes, parse_address, Address},
    contracts::{self, game},
    engine::{Keys, Reader},
    error::unless_broken,
    float::{surplus, Outlay},
    secrets::{label_of, Label, Root, Secrets, ROOTS_PURPOSE, WALLET_LABEL},
    site,
};
use inkade_table::Game;
use inkade_traits::{AccountId, Timestamp};
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// A burner's account, and the root of the hash chains that were made with it.
    #[derive(Deserialize)]
    pub struct Lent {
        pub burner: Address,
        root: String,
    }

    /// A wallet, and every burner that it has had in this browser, the newest first.
    #[derive(Deserialize)]
    pub struct Me {
        pub wallet: Address,
        /// Whether the wallet's own key is in this browser.
        has_key: bool,
        /// What that key derives for `rootsPurpose`, in hex.
        #[tsify(optional)]
        secret: Option<String>,
        /// Whether its phrase is all the backup that it has, so that no new secret may rest on a burner.
        has_phrase: bool,
        burners: Vec<Lent>,
    }

    pub struct Channel {
        burner: Address,
        balance: u128,
        /// What the burner itself holds.
        float: u128,
        /// Whether that is too little to pay for a move, or for drawing more.
        is_empty: bool,
        /// Whether it holds more than it should.
        has_surplus: bool,
        expires_at: f64,
        /// With none, it may draw all that the channel holds.
        daily_allowance: Option<u128>,
        allowance_left: u128,
    }

    pub struct Funds {
        balance: u128,
        channel: Option<Channel>,
        /// The least that opens a channel.
        min_deposit: u128,
        /// What a burner is filled to.
        full_float: u128,
    }

    #[derive(Deserialize)]
    pub enum Favour {
        Character,
        Fill,
    }
}

impl Lent {
    fn root(&self) -> Result<Root> {
        let secret = hex::FromHex::from_hex(&self.root)?;
        Ok(Root { label: label_of(&bytes(self.burner.0)), secret })
    }
}

impl Me {
    /// The keys that sign with no prompt. This puts the channel's burner first: a new hash chain
    /// is made with the first, and the backup to have is the channel's.
    pub async fn keys(&mut self, manager: AccountId) -> Result<Keys<Signer>> {
        let wallet = self.wallet.0;
        if self.burners.len() > 1 {
            let current =
                BEST.view(contracts::manager(manager).channel(wallet)).await?.map(|it| it.burner);
            let place = self.burners.iter().position(|lent| Some(lent.burner.0) == current);
            self.burners[..=place.unwrap_or(0)].rotate_right(1);
        }
        let burners = self.burners.iter().map(|lent| Signer::here(lent.burner.0)).collect();
        Ok(Keys { wallet, key: self.has_key.then(|| Signer::here(wallet)), burners, manager })
    }
}

impl Secrets for Me {
    fn owner(&self) -> AccountId {
        self.wallet.0
    }

    fn root(&self, label: Option<Label>) -> Result<Root> {
        let mut roots = self.burners.iter().filter_map(|lent| lent.root().ok());
        if let Some(root) =
            roots.find(|root| label.map_or(!self.has_phrase, |label| root.label == label))
        {
            return Ok(root);
        }
        let secret = self.secret.as_ref().context(match label {
            None => "set up this browser for play first",
            Some(_) => {
                "this game was begun elsewhere. To play it here, restore that place's backup"
            }
        })?;
        Ok(Root::from_secret(hex::FromHex::from_hex(secret)?, label.unwrap_or(WALLET_LABEL)))
    }
}

#[wasm_bindgen(js_name = readFunds)]
pub async fn read_funds(manager: String, wallet: String) -> Answer<Funds> {
    let (manager, wallet) = (contracts::manager(parse_address(&manager)?), parse_address(&wallet)?);
    let (config, channel) = (BEST.view(manager.config()), BEST.view(manager.channel(wallet)));
    let (prices, balance, config, channel) =
        try_join4(BEST.prices(), BEST.balance(wallet), config, channel).await?;
    let mut funds = Funds {
        balance,
        channel: None,
        min_deposit: config.min_deposit,
        full_float: prices.float(),
    };
    if let Some(channel) = channel {
        let float = BEST.balance(channel.burner).await?;
        let is_empty = float < Outlay::Call.least(&prices);
        let allowance_left = channel.allowance_left(chain::now());
        funds.channel = Some(Channel {
            burner: Address(channel.burner),
            balance: channel.balance,
            float,
            is_empty,
            has_surplus: surplus(float, 0, &prices).is_some(),
            expires_at: moment(channel.expires_at),
            daily_allowance: Some(channel.daily_allowance).filter(|it| *it < u128::MAX),
            allowance_left,
        });
    }
    give(funds)
}

/// The path under which a wallet's key derives its secret.
#[wasm_bindgen(js_name = rootsPurpose)]
pub fn roots_purpose() -> String {
    ROOTS_PURPOSE.into()
}

/// The root that a wallet whose key is here lends to a burner, in hex.
#[wasm_bindgen(js_name = rootFor)]
pub fn root_for(me: Ts<Me>, burner: &str) -> Result<String, Trouble> {
    let label = label_of(&bytes(parse_address(burner)?));
    Ok(hex::encode(take(me)?.root(Some(label))?.secret))
}

/// What a listed contract holds for a wallet to withdraw.
#[wasm_bindgen(js_name = readCredit)]
pub async fn read_credit(contract: String, wallet: String) -> Result<u128, Trouble> {
    let call = game(parse_address(&contract)?).credit_of(parse_address(&wallet)?);
    Ok(unless_broken(BEST.view(call).await)?.unwrap_or(0))
}

/// What a burner signs to act for a wallet.
#[wasm_bindgen(js_name = consentMessage)]
pub fn consent_message(manager: &str, wallet: &str, expires_at: f64) -> Result<Vec<u8>, Trouble> {
    let (manager, wallet) = (parse_address(manager)?, parse_address(wallet)?);
    Ok(::manager::consent_message(&manager, &wallet, expires_at as Timestamp))
}

/// What a wallet or its burner signs to ask a site for something.
#[wasm_bindgen(js_name = pleaMessage)]
pub fn plea_message(
    favour: Ts<Favour>,
    game_ref: Ts<GameRef>,
    wallet: &str,
) -> Result<Vec<u8>, Trouble> {
    let favour = match take(favour)? {
        Favour::Character => site::Favour::Character,
        Favour::Fill => site::Favour::Fill,
    };
    Ok(favour.message(take(game_ref)?.into(), parse_address(wallet)?))
}

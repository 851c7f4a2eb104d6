//! A wallet's money, its channel and its secrets.

use crate::{
    bridge::{forms, give, moment, take, Answer, Trouble},
    chain::{self, BEST},
    game_ref::GameRef,
    node::Signer,
    suite::{GameContract, Suite},
};
use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use inkade_core::{
    address::{bytes, parse_address, Address},
    contracts::{self, game},
    engine::{Keys, Reader},
    float::Outlay,
    secrets::{label_of, Label, Root, Secrets},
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
        burners: Vec<Lent>,
    }

    pub struct Channel {
        burner: Address,
        balance: u128,
        /// What the burner itself holds.
        float: u128,
        /// Whether that is too little to pay for a move, or for drawing more.
        is_empty: bool,
        /// What the burner holds, and can draw today.
        spendable: u128,
        expires_at: f64,
        daily_allowance: u128,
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

    pub struct Credit {
        game_contract: GameContract,
        amount: u128,
    }

    pub struct Credits(Vec<Credit>);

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
        match label {
            None => roots.next().context("set up this browser for play first"),
            Some(label) => roots.find(|root| root.label == label).context(
                "this game was begun elsewhere. To play it here, restore that place's backup",
            ),
        }
    }
}

#[wasm_bindgen(js_name = readFunds)]
pub async fn read_funds(manager: String, wallet: String) -> Answer<Funds> {
    let (manager, wallet) = (contracts::manager(parse_address(&manager)?), parse_address(&wallet)?);
    let prices = BEST.prices().await?;
    let mut funds = Funds {
        balance: BEST.balance(wallet).await?,
        channel: None,
        min_deposit: BEST.view(manager.config()).await?.min_deposit,
        full_float: prices.float(),
    };
    if let Some(channel) = BEST.view(manager.channel(wallet)).await? {
        let float = BEST.balance(channel.burner).await?;
        let is_empty = float < Outlay::Call.least(&prices);
        let allowance_left = channel.allowance_left(chain::now());
        funds.channel = Some(Channel {
            burner: Address(channel.burner),
            balance: channel.balance,
            float,
            is_empty,
            spendable: float + if is_empty { 0 } else { allowance_left.min(channel.balance) },
            expires_at: moment(channel.expires_at),
            daily_allowance: channel.daily_allowance,
            allowance_left,
        });
    }
    give(funds)
}

/// What each game holds for a wallet to withdraw.
#[wasm_bindgen(js_name = readCredits)]
pub async fn read_credits(suite: Ts<Suite>, wallet: String) -> Answer<Credits> {
    let wallet = parse_address(&wallet)?;
    let credit = async |game_contract: GameContract| {
        anyhow::Ok(Credit {
            game_contract,
            amount: BEST.view(game(game_contract.contract.0).credit_of(wallet)).await?,
        })
    };
    let mut credits = try_join_all(take(suite)?.game_contracts.into_iter().map(credit)).await?;
    credits.retain(|credit| credit.amount > 0);
    give(Credits(credits))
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

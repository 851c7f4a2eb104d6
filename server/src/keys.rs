//! The house's accounts, which all follow from its one key.

use anyhow::Result;
use inkade_core::{address::Address, games::duel::Level, names::HOUSE_BOTS, site::HouseBot};
use inkade_native::{chain::Signer, games::gangwars::roster::attestor};
use inkade_traits::AccountId;

/// Each duty signs with an account of its own, so that none waits for another's nonce.
#[derive(Clone)]
pub struct Keys {
    /// It deals, and holds the money.
    pub house: Signer,
    pub attestor: Signer,
    pub keeper: Signer,
    /// One of each level, and then enough to fill the largest battle around one player.
    pub bots: Vec<(Level, Signer)>,
}

impl Keys {
    pub fn new(house: Signer) -> Result<Self> {
        let derive = |purpose: &str| Signer::from_seed(house.derive_secret(purpose));
        let bot = |(number, level)| Ok((level, derive(&format!("inkade-bot-{number}"))?));
        let bots = (0..HOUSE_BOTS.len())
            .zip(Level::ALL.into_iter().cycle())
            .map(bot)
            .collect::<Result<_>>()?;
        Ok(Self { attestor: attestor(&house)?, keeper: derive("inkade-keeper")?, bots, house })
    }

    /// The accounts that pay, each with its duty.
    pub fn staff(&self) -> Vec<(&'static str, AccountId)> {
        let bots = self.bots.iter().map(|(_, key)| ("bots", key.account()));
        [("dealer", self.house.account()), ("keeper", self.keeper.account())]
            .into_iter()
            .chain(bots)
            .collect()
    }

    pub fn house_bots(&self) -> Vec<HouseBot> {
        let bot = |((level, key), name): (&(Level, Signer), &str)| HouseBot {
            name: name.into(),
            level: level.to_string(),
            wallet: Address(key.account()),
        };
        self.bots.iter().zip(HOUSE_BOTS).map(bot).collect()
    }
}

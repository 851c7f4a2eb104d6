//! Opening and closing a payment channel, and the file that keeps its burner.

use crate::{
    chain::{blake2, bytes, Address, Call, Chain, Client, Signer},
    contracts::{directory, game, list_games, manager},
    files,
    secrets::{label_of, random, Root},
};
use anyhow::{bail, Context, Result};
use inkade_table::Game;
use inkade_traits::{AccountId, Balance, Timestamp};
use manager::{consent_message, ChannelError};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// What a wallet chooses for a new channel.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// What the wallet puts in.
    pub deposit: Balance,
    /// How much of that goes to the burner at once.
    pub float: Balance,
    /// The most that the burner draws in a day.
    pub daily_allowance: Balance,
    /// When the burner stops working.
    pub expires_at: Timestamp,
}

/// A burner's signed consent to act for a wallet.
pub fn consent(
    burner: &Signer,
    manager: AccountId,
    wallet: AccountId,
    expires_at: Timestamp,
) -> Result<[u8; 65]> {
    burner.sign_for_contract(&consent_message(&manager, &wallet, expires_at))
}

/// The call with which a wallet opens a channel.
pub fn open(
    hub: AccountId,
    wallet: AccountId,
    burner: &Signer,
    terms: Terms,
) -> Result<Call<Result<(), ChannelError>>> {
    let Terms { deposit, float, daily_allowance, expires_at } = terms;
    let signature = consent(burner, hub, wallet, expires_at)?;
    let call =
        manager(hub).open_channel(burner.account(), expires_at, daily_allowance, float, signature);
    Ok(call.transferred_value(deposit).into())
}

/// What closing a channel did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Closed {
    /// From how many seats the burner was removed.
    pub seats: usize,
    /// What the channel held.
    pub refund: Balance,
    /// What the burner held, before the fee for sending it.
    pub swept: Balance,
}

/// Removes the burner from its seats, closes the channel, and moves the burner's
/// money to the wallet if its key is at hand. Run again, it finishes what is left.
pub fn close(
    chain: &mut dyn Chain,
    hub: AccountId,
    wallet: &Signer,
    burner: Option<&Signer>,
) -> Result<Closed> {
    let channel = chain.view(manager(hub).channel(wallet.account()))?;
    let mut closed = Closed::default();
    let Some(key) = channel.map(|channel| channel.burner).or(burner.map(Signer::account)) else {
        bail!("{} has no channel", Address(wallet.account()));
    };
    // The seats go first, because the closed channel no longer says who the burner was.
    for listed in directory(chain, hub)? {
        for summary in list_games(chain, listed.contract, Some(wallet.account()), usize::MAX)? {
            let mut players = summary.table.seats.iter().map(|seat| seat.player);
            let holds = players
                .any(|p| p.wallet == wallet.account() && p.key.is_some_and(|k| k.account == key));
            if holds && summary.table.end().is_none() {
                chain.send(wallet, game(listed.contract).set_seat_key(summary.id, None))?;
                closed.seats += 1;
            }
        }
    }
    if let Some(channel) = channel {
        chain.send(wallet, manager(hub).close_channel())?;
        closed.refund = channel.balance;
    }
    if let Some(burner) = burner {
        closed.swept = chain.balance(burner.account())?;
        if closed.swept > 0 {
            match chain.sweep(burner, wallet.account()) {
                // What is left would not pay for sending it.
                Err(crate::chain::ChainError::CannotAfford(_)) => closed.swept = 0,
                swept => swept.context(
                    "the channel is closed, but its burner still has money; close again",
                )?,
            }
        }
    }
    Ok(closed)
}

#[derive(Serialize, Deserialize)]
struct Stored {
    wallet: Address,
    manager: Address,
    seed: String,
    root: String,
}

/// The file of one wallet's burner, under one manager on one chain.
pub struct BurnerFile {
    path: PathBuf,
    manager: AccountId,
    wallet: AccountId,
}

impl BurnerFile {
    /// The file's place in a folder.
    pub fn new(folder: &Path, genesis: &str, manager: AccountId, wallet: AccountId) -> Self {
        let place = blake2(format!("{genesis} {}", Address(manager)).as_bytes());
        let name = format!("{}-{}.json", Address(wallet), hex::encode(&place[..8]));
        Self { path: folder.join(name), manager, wallet }
    }

    /// The burner and the root of its hash chains, if there is a file.
    pub fn load(&self) -> Result<Option<(Signer, Root)>> {
        let Some(Stored { seed, root, .. }) = files::read_private(&self.path)? else {
            return Ok(None);
        };
        let read = |digits: String| {
            hex::FromHex::from_hex(digits)
                .ok()
                .with_context(|| format!("{} is damaged", self.path.display()))
        };
        let burner = Signer::from_seed(read(seed)?)?;
        let root = Root { label: label_of(&bytes(burner.account())), secret: read(root)? };
        Ok(Some((burner, root)))
    }

    /// The burner, made and stored if there is none. A key that may hold money is never replaced.
    pub fn load_or_make(&self, wallet: &Signer) -> Result<Signer> {
        if let Some((burner, _)) = self.load()? {
            return Ok(burner);
        }
        let seed = random()?;
        let burner = Signer::from_seed(seed)?;
        let stored = Stored {
            wallet: Address(self.wallet),
            manager: Address(self.manager),
            seed: hex::encode(seed),
            root: hex::encode(Root::for_burner(wallet, burner.account()).secret),
        };
        files::write_private(&self.path, &stored)?;
        Ok(burner)
    }

    /// Deletes the file.
    pub fn remove(&self) -> Result<()> {
        files::remove(&self.path)
    }
}

//! Opening and closing a payment channel, and the file that keeps its burner.

use crate::{
    chain::{blake2, bytes, Address, Call, Chain, ChainError, Client, Named, Signer},
    contracts::{directory, game, list_games, manager},
    files,
    secrets::{label_of, random, Root},
};
use anyhow::{bail, ensure, Context, Result};
use inkade_table::{Game, Summary};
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

/// Closes the channel, removes the burner from its seats, and moves the burner's money to
/// the wallet if its key is at hand. Run again with that key, it finishes what is left.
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
    // This comes first, so that a thief can neither draw nor take seats meanwhile.
    if let Some(channel) = channel {
        chain.send(wallet, manager(hub).close_channel())?;
        closed.refund = channel.balance;
    }
    if let Some(burner) = burner {
        closed.swept = sweep(chain, burner, wallet.account())
            .context("the channel is closed, but its burner still has money; close again")?;
    }
    closed.seats = clear_seats(chain, hub, wallet, key).context(
        "the channel is closed, but its burner may still hold seats; close again, or use each game's `key --remove`",
    )?;
    Ok(closed)
}

/// Moves all that a burner has to its wallet, and tells how much that was.
fn sweep(chain: &mut dyn Chain, burner: &Signer, wallet: AccountId) -> Result<Balance, ChainError> {
    let held = chain.balance(burner.account())?;
    match (held > 0).then(|| chain.sweep(burner, wallet)) {
        // What is left would not pay for sending it.
        None | Some(Err(ChainError::CannotAfford(_))) => Ok(0),
        Some(swept) => swept.map(|()| held),
    }
}

fn clear_seats(
    chain: &mut dyn Chain,
    hub: AccountId,
    wallet: &Signer,
    key: AccountId,
) -> Result<usize, ChainError> {
    let mut cleared = 0;
    for listed in directory(chain, hub)? {
        let games = match list_games(chain, listed.contract, Some(wallet.account()), usize::MAX) {
            // The owner listed something that is not a game, and so has no seats.
            Err(ChainError::Unreadable | ChainError::Failed(_)) => continue,
            games => games?,
        };
        for Summary { id, table } in games.into_iter().filter(|game| game.table.end().is_none()) {
            let mut players = table.seats.iter().map(|seat| seat.player);
            if players
                .any(|p| p.wallet == wallet.account() && p.key.is_some_and(|k| k.account == key))
            {
                match chain.send(wallet, game(listed.contract).set_seat_key(id, None)) {
                    // The game has ended meanwhile.
                    Err(ChainError::Refused { .. }) => {}
                    sent => cleared += sent.map(|_| 1)?,
                }
            }
        }
    }
    Ok(cleared)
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

    /// Makes and stores a burner for a new channel. An earlier one may be why the last channel
    /// was closed, so it is swept and set aside. It is not deleted, as money may yet reach it.
    pub fn make(&self, chain: &mut dyn Chain, wallet: &Signer) -> Result<Signer> {
        ensure!(
            chain.view(manager(self.manager).channel(self.wallet))?.is_none(),
            ChannelError::AlreadyOpen.refusal()
        );
        if let Some((old, _)) = self.load()? {
            sweep(chain, &old, self.wallet)?;
            let aside = self.path.with_extension(format!("{}.old", Address(old.account())));
            std::fs::rename(&self.path, aside)
                .with_context(|| format!("cannot move {}", self.path.display()))?;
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

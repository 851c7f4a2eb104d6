//! The files that keep a wallet's burners. No key is ever overwritten.

use crate::{
    chain::{blake2, Chain, Client, Named, Signer},
    files::{self, Damaged},
    secrets::random,
};
use anyhow::{ensure, Result};
use inkade_core::{
    address::{bytes, Address},
    contracts::manager,
    error::ChainError,
    secrets::{label_of, Root},
};
use inkade_traits::{AccountId, Balance};
use manager::ChannelError;
use serde::{Deserialize, Serialize};
use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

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
        read(&self.path)
    }

    /// Like [`load`](Self::load), but a damaged file is set aside, and `warn` is told.
    pub fn load_or_set_aside(&self, warn: impl FnOnce(String)) -> Result<Option<(Signer, Root)>> {
        match self.load() {
            Err(error) if error.is::<Damaged>() => {
                warn(format!(
                    "{}. The wallet's own key signs; `inkade channel close` and `open` make a new burner.",
                    files::set_aside(&self.path)?
                ));
                Ok(None)
            }
            loaded => loaded,
        }
    }

    /// Every burner of this wallet's here that can be read, those that were set aside too.
    pub fn all(&self) -> Result<Vec<(Signer, Root)>> {
        burners(self.folder(), &self.stem())
    }

    /// The burners of this wallet's closed channels.
    pub fn closed(&self) -> Result<Vec<(Signer, Root)>> {
        burners(&closed_folder(self.folder()), &self.stem())
    }

    /// Puts a swept burner away. Its key is kept, as a fork may undo the sweep.
    pub fn retire(&self, burner: &Signer) -> Result<()> {
        let name = format!("{}.{}.json", self.stem(), Address(burner.account()));
        files::rename(&self.path, &closed_folder(self.folder()).join(name))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }

    /// Any burner of a wallet's in a folder, under any manager, that has this account.
    pub fn find(folder: &Path, wallet: AccountId, account: AccountId) -> Result<Option<Signer>> {
        let prefix = Address(wallet).to_string();
        let all = [burners(folder, &prefix)?, burners(&closed_folder(folder), &prefix)?];
        Ok(all.into_iter().flatten().map(|(key, _)| key).find(|key| key.account() == account))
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
            files::rename(&self.path, &aside)?;
        }
        let seed = random()?;
        let burner = Signer::from_seed(seed)?;
        let stored = Stored {
            wallet: Address(self.wallet),
            manager: Address(self.manager),
            seed: hex::encode(seed),
            root: hex::encode(Root::for_burner(wallet, burner.account()).secret),
        };
        files::create_private(&self.path, &stored)?;
        Ok(burner)
    }

    /// Deletes the file.
    pub fn remove(&self) -> Result<()> {
        files::remove(&self.path)
    }
}

fn closed_folder(folder: &Path) -> PathBuf {
    folder.with_file_name("closed-burners")
}

fn burners(folder: &Path, prefix: &str) -> Result<Vec<(Signer, Root)>> {
    Ok(files::list(folder, prefix)?.iter().filter_map(|path| read(path).ok()?).collect())
}

fn read(path: &Path) -> Result<Option<(Signer, Root)>> {
    let Some(Stored { seed, root, .. }) = files::read_private(path)? else {
        return Ok(None);
    };
    let digits = |digits: String| hex::FromHex::from_hex(digits).map_err(|_| Damaged(path.into()));
    let burner = Signer::from_seed(digits(seed)?).map_err(|_| Damaged(path.into()))?;
    let root = Root { label: label_of(&bytes(burner.account())), secret: digits(root)? };
    Ok(Some((burner, root)))
}

/// Moves all that a burner has to its wallet, and tells how much that was.
pub fn sweep(
    chain: &mut dyn Chain,
    burner: &Signer,
    wallet: AccountId,
) -> Result<Balance, ChainError> {
    let held = chain.balance(burner.account())?;
    match (held > 0).then(|| chain.sweep(burner, wallet)) {
        // What is left would not pay for sending it.
        None | Some(Err(ChainError::CannotAfford(_))) => Ok(0),
        Some(swept) => swept.map(|()| held),
    }
}

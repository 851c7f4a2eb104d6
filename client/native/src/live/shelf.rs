//! A seat's move key and its log, in one file that programs change in turn.

use crate::{
    chain::{blake2, Signer},
    files::{self, DAY},
    player::Player,
};
use anyhow::{Context, Result};
use fs4::fs_std::FileExt;
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::Address,
    live::{LiveGame, LiveLog, Notary},
    secrets::Secrets,
};
use inkade_traits::AccountId;
use secp256k1::{
    ecdsa::{RecoverableSignature, RecoveryId},
    Message, SECP256K1,
};
use serde::{Deserialize, Serialize};
use std::{
    fs::File,
    path::{Path, PathBuf},
};

/// The extension of the empty file that says of a seat that its game has ended.
const ENDED: &str = "ended";
const UNUSED_DAYS: u32 = 90;

/// ECDSA, with a move key or for checking alone.
pub struct Pen(pub Option<Signer>);

impl Notary for Pen {
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]> {
        self.0.as_ref()?.sign_for_contract(message).ok()
    }

    fn signer_of(
        &self,
        message: &[u8],
        [signature @ .., recovery]: &[u8; 65],
    ) -> Option<AccountId> {
        let recovery = RecoveryId::from_i32((*recovery).into()).ok().filter(|_| *recovery < 2)?;
        let signature = RecoverableSignature::from_compact(signature, recovery).ok()?;
        let key =
            SECP256K1.recover_ecdsa(&Message::from_digest(blake2(message)), &signature).ok()?;
        Some(blake2(&key.serialize()).into())
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(with = "hex")]
    seed: [u8; 32],
    #[serde(rename = "book", with = "hex")]
    log: Vec<u8>,
}

pub struct Shelf {
    path: PathBuf,
    seed: [u8; 32],
    pub pen: Pen,
}

fn path_of(folder: &Path, key: AccountId) -> PathBuf {
    folder.join(format!("{}.json", Address(key)))
}

/// Whether a file is one of a seat's whose game ended over a day ago, or that no game has used in
/// longer than any table waits.
fn is_spent(path: &Path) -> bool {
    let own = path.with_extension("json");
    let is_unused = |stored: Stored| (0..2).any(|seat| stored.log == LiveLog::new(seat).encode());
    files::age(&path.with_extension(ENDED)) > Some(DAY)
        || files::age(&own) > Some(UNUSED_DAYS * DAY) && files::require(&own).is_ok_and(is_unused)
}

impl Shelf {
    /// Marks the files of a game that has ended, so that they go once no fork can undo that.
    pub fn retire(folder: &Path, game: &LiveGame) {
        let marks = game.live.keys.iter().map(|key| path_of(folder, *key).with_extension(ENDED));
        for mark in marks.filter(|mark| mark.with_extension("json").exists()) {
            // It may be marked already.
            let _ = File::create_new(mark);
        }
    }

    /// Stores the key of a seed with its first log, and tells its account.
    pub fn create(folder: &Path, seed: [u8; 32], log: &LiveLog) -> Result<AccountId> {
        files::sweep(folder, is_spent);
        let key = Signer::from_seed(seed)?.account();
        files::create_private(&path_of(folder, key), &Stored { seed, log: log.encode() })?;
        Ok(key)
    }

    /// The file of a seat. A refereed seat's key is derived again if it was made elsewhere.
    pub fn find(folder: &Path, game: &LiveGame, seat: u8, player: &Player) -> Result<Option<Self>> {
        let (key, pledge) =
            (game.live.keys[usize::from(seat)], game.pledges.get(usize::from(seat)));
        let seed = pledge.and_then(|it| player.move_seed(game.game_ref.contract, &it.salt).ok());
        let seed = seed.filter(|seed| Signer::from_seed(*seed).is_ok_and(|it| it.account() == key));
        let path = path_of(folder, key);
        files::remove(&path.with_extension(ENDED))?;
        if seed.is_some() {
            files::or_set_aside(&path, files::read_private::<Stored>(&path))?;
        }
        if let Some(seed) = seed.filter(|_| !path.exists()) {
            let created = Self::create(folder, seed, &LiveLog::partial(seat));
            // Another program may have been first.
            if !path.exists() {
                created?;
            }
        }
        Self::open(folder, key)
    }

    /// The log as it is on disk.
    pub fn load(&self) -> Result<LiveLog> {
        let Stored { log, .. } = files::require(&self.path)?;
        LiveLog::decode_all(&mut &log[..]).ok().with_context(|| {
            format!("{} is damaged; move it away to go on without it", self.path.display())
        })
    }

    /// Stores a log in the place of `old`, and tells whether that was still the one on disk.
    pub fn replace(&self, old: &LiveLog, new: &LiveLog) -> Result<bool> {
        let lock = self.path.with_extension("lock");
        let _lock = File::create(&lock)
            .and_then(|file| FileExt::lock_exclusive(&file).map(|()| file))
            .with_context(|| format!("cannot lock {}", lock.display()))?;
        let is_current = self.load()? == *old;
        if is_current {
            files::write_private(&self.path, &Stored { seed: self.seed, log: new.encode() })?;
        }
        Ok(is_current)
    }

    /// The file of a move key, if it is here.
    fn open(folder: &Path, key: AccountId) -> Result<Option<Self>> {
        let path = path_of(folder, key);
        let Some(Stored { seed, .. }) = files::read_private(&path)? else { return Ok(None) };
        Ok(Some(Self { path, seed, pen: Pen(Some(Signer::from_seed(seed)?)) }))
    }
}

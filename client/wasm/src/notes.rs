//! One wallet's notes of its transactions, in the browser's storage.

use crate::{
    bridge::{awaited, capital, decode, failure, settled},
    node::Signer,
};
use anyhow::{Context, Result};
use ink::scale::Encode;
use inkade_core::{
    address::Address,
    engine::outbox::{RunState, Shelf, Store},
    once::Note,
};
use inkade_traits::AccountId;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

/// What a transaction is called that the player did not ask for, and is not shown.
pub const UNASKED: &str = "a step that was due";

#[wasm_bindgen(typescript_custom_section)]
const NOTES: &str = "export type NoteShelf = 'pending' | 'unfinal' | 'requests' | 'told';
/** What every tab shares of one wallet. */
export interface Notes {
  wallet: Address;
  names(shelf: NoteShelf): string[];
  get(shelf: NoteShelf, name: string): string | undefined;
  /** `what` is shown while the note is pending. */
  put(shelf: NoteShelf, name: string, note: string, what?: string): void;
  remove(shelf: NoteShelf, name: string): void;
  /** Takes a lock, and gives the way to let it go. Unless it may queue, it gives nothing if another has it. */
  lock(name: string, mayQueue: boolean): Promise<(() => void) | undefined>;
  isLocked(name: string): Promise<boolean>;
  hasKey(account: Address): boolean;
  /** 16 bytes in hex that nobody can guess, and that have never been used. */
  fresh(): string;
  tell(news: string, isFailure: boolean): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Notes")]
    pub type Notes;
    #[wasm_bindgen(method, getter, js_name = wallet)]
    pub fn owner(this: &Notes) -> String;
    #[wasm_bindgen(method)]
    fn names(this: &Notes, shelf: &str) -> Vec<String>;
    #[wasm_bindgen(method, js_name = get)]
    fn read(this: &Notes, shelf: &str, name: &str) -> Option<String>;
    #[wasm_bindgen(method, catch, js_name = put)]
    fn write(
        this: &Notes,
        shelf: &str,
        name: &str,
        note: &str,
        what: Option<String>,
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = remove)]
    fn erase(this: &Notes, shelf: &str, name: &str);
    #[wasm_bindgen(method, js_name = lock)]
    fn acquire(this: &Notes, name: &str, may_queue: bool) -> Promise;
    #[wasm_bindgen(method, js_name = isLocked)]
    fn is_locked(this: &Notes, name: &str) -> Promise;
    #[wasm_bindgen(method, js_name = hasKey)]
    fn has_key(this: &Notes, account: String) -> bool;
    #[wasm_bindgen(method)]
    pub fn fresh(this: &Notes) -> String;
    #[wasm_bindgen(method, js_name = tell)]
    pub fn show(this: &Notes, news: String, is_failure: bool);
}

/// The shelf that names the runs which have told their outcomes.
const TOLD: &str = "told";

fn shelf_name(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Pending => "pending",
        Shelf::Unfinal => "unfinal",
        Shelf::Requests => "requests",
    }
}

/// A lock that the browser also lets go when its tab closes.
pub struct Lock(Function);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.call0(&JsValue::UNDEFINED);
    }
}

impl Notes {
    async fn take(&self, name: &str, may_queue: bool) -> Result<Option<Lock>> {
        Ok(settled(self.acquire(name, may_queue)).await?.dyn_into().ok().map(Lock))
    }

    /// The right to ask the wallet extension. Its transactions take turns, as each needs a nonce.
    pub async fn await_wallet(&self) -> Result<Lock> {
        let name = format!("prompt {}", self.owner());
        if let Some(lock) = self.take(&name, false).await? {
            return Ok(lock);
        }
        self.show("This is next, once your wallet is done with its last request.".into(), false);
        self.take(&name, true).await?.context("this browser gives no lock")
    }
}

impl Store for Notes {
    const EARLIER: &'static str = "Another tab";
    type Key = Signer;
    type Lock = Lock;
    /// A run is alive while the lock with its name is held.
    type Run = (String, Lock);

    async fn lock(&self, may_queue: bool) -> Result<Option<Lock>> {
        self.take("notes", may_queue).await
    }

    fn list(&self, shelf: Shelf, damaged: &mut Vec<String>) -> Result<Vec<(String, Note)>> {
        let mut notes = Vec::new();
        for name in self.names(shelf_name(shelf)) {
            match self.get(shelf, &name) {
                Ok(note) => notes.extend(note.map(|note| (name, note))),
                Err(_) => {
                    self.remove(shelf, &name)?;
                    damaged.push("A record in this browser was damaged".into());
                }
            }
        }
        Ok(notes)
    }

    fn get(&self, shelf: Shelf, name: &str) -> Result<Option<Note>> {
        self.read(shelf_name(shelf), name).as_deref().map(decode).transpose()
    }

    fn put(&self, shelf: Shelf, name: &str, note: &Note) -> Result<()> {
        let what = (note.what != UNASKED && note.landed.is_none()).then(|| capital(&note.what));
        Ok(self
            .write(shelf_name(shelf), name, &hex::encode(note.encode()), what)
            .map_err(failure)?)
    }

    fn remove(&self, shelf: Shelf, name: &str) -> Result<()> {
        self.erase(shelf_name(shelf), name);
        Ok(())
    }

    fn place(&self, _name: &str) -> String {
        "this browser".into()
    }

    async fn begin_run(&self) -> Result<(String, Self::Run)> {
        let name = self.fresh();
        let lock = self.take(&name, true).await?.context("this browser gives no lock")?;
        Ok((name.clone(), (name, lock)))
    }

    fn end_run(&self, (name, _lock): Self::Run) -> Result<()> {
        Ok(self.write(TOLD, &name, "", None).map_err(failure)?)
    }

    async fn run_state(&self, name: &str) -> RunState {
        // A run leaves its mark before it lets go of its lock.
        let is_locked = awaited(self.is_locked(name)).await.unwrap_or(true);
        match (self.read(TOLD, name), is_locked) {
            (Some(_), _) => RunState::Told,
            (None, true) => RunState::Alive,
            (None, false) => RunState::Dead,
        }
    }

    fn forget_run(&self, name: &str) -> Result<()> {
        self.erase(TOLD, name);
        Ok(())
    }

    fn key_of(&self, account: AccountId) -> Result<Option<Signer>> {
        Ok(self.has_key(Address(account).to_string()).then(|| Signer::here(account)))
    }

    fn tell(&self, news: String) {
        if !news.contains(UNASKED) {
            self.show(news, false);
        }
    }
}

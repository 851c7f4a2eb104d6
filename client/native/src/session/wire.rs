//! The outbox's way to a node.

use super::{notes::{self, Lock, Notes}, outbox::Wire};
use crate::{chain::{node::{Entry, Rigour}, Node, Signer}, channel::BurnerFile, files, games::Kind, player::Player};
use inkade_core::{address::Address, call::{Outcome, AnyCall}, due::{seat_of, GameRef}, error::Fault, once::{released, Note}, transaction::{TxOutcome, Transaction}};
use anyhow::Result;
use inkade_traits::{AccountId, Balance, GameId};
use std::{path::PathBuf, time::Duration};

const PAUSE: Duration = Duration::from_millis(50);

/// Gives the call for a wish, and who signs it. It is asked again if the nonce is lost.
pub type Prepare<'a> = &'a mut dyn FnMut(&mut Node) -> Result<(Signer, AnyCall)>;

/// How a wish becomes a transaction.
pub enum Work<'a> {
    Call(Prepare<'a>),
    Transfer { key: &'a Signer, to: AccountId, amount: Balance },
}

pub struct NodeWire<'a, 'b> {
    pub node: &'a mut Node,
    pub wallet: AccountId,
    pub key: Option<&'a Signer>,
    pub payer: Option<&'a Player>,
    /// The folder of the burners.
    pub burners: PathBuf,
    /// The wish's contract, if it is a game.
    pub game: Option<(Kind, AccountId)>,
    pub work: Work<'b>,
    pub tell: &'a mut dyn FnMut(String),
    /// How much longer it may wait for other programs.
    pub patience: Duration,
    /// The call that it signed, and what that cost.
    pub signed: Option<(AnyCall, Outcome)>,
}

impl NodeWire<'_, '_> {
    fn rigour(&self, note: &Note) -> Rigour {
        self.node.rigour(note.subject.is_stake())
    }
}

impl Wire for NodeWire<'_, '_> {
    fn adopt(&mut self, notes: &Notes, lock: &Lock) -> Result<Vec<String>> {
        let mut damaged = Vec::new();
        for path in files::list(&notes.pending(), "")? {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
            let Some(name) = name.filter(|name| name.bytes().all(|byte| byte.is_ascii_hexdigit()))
            else {
                continue;
            };
            let Some(entry) = notes::read::<Entry>(&path, &mut damaged)? else { continue };
            let Some((transaction, Some(request))) = self.node.open_entry(&entry) else { continue };
            let genesis = self.node.genesis();
            if let Some(note) =
                released::adopt(name, &genesis, self.wallet, &entry.action, transaction, &request)
            {
                // A run that dies between these two writes the same file again.
                notes.save(lock, &notes.path(&note.transaction), &note)?;
                files::remove(&path)?;
            }
        }
        Ok(damaged)
    }

    fn sign(&mut self) -> Result<Transaction> {
        let (signer, call) = match &mut self.work {
            Work::Call(prepare) => prepare(self.node)?,
            Work::Transfer { key, to, amount } => {
                return Ok(self.node.sign_transfer(key, *to, *amount)?)
            }
        };
        let mut sign = |node: &mut Node, signer: &Signer| node.sign_call(signer, &call);
        let (transaction, dry_run) = match self.payer {
            Some(payer) => payer.paying(self.node, &signer, &mut sign)?,
            None => sign(self.node, &signer)?,
        };
        self.signed = Some((call, dry_run));
        Ok(transaction)
    }

    fn deliver(&mut self, note: &Note) -> Result<TxOutcome> {
        // A fork has dropped what came before it, such as the drawing of its stake.
        if self.signed.is_none() && self.node.is_stranded(&note.transaction)? {
            if let Some(fate) = self.void(note)? {
                return Ok(fate);
            }
        }
        let fate = self.node.deliver(&note.transaction, self.rigour(note))?;
        if let (Ok(landing), Some((_, cost))) = (&fate, &mut self.signed) {
            cost.fee = landing.fee;
        }
        Ok(fate)
    }

    fn void(&mut self, note: &Note) -> Result<Option<TxOutcome>> {
        let (transaction, rigour) = (&note.transaction, self.rigour(note));
        let Address(account) = transaction.signer;
        let signer = match self.key.filter(|key| key.account() == account) {
            Some(key) => Some(key.clone()),
            None => BurnerFile::find(&self.burners, self.wallet, account)?,
        };
        Ok(signer.map(|signer| self.node.void(&signer, transaction, rigour)).transpose()?)
    }

    fn fate(&mut self, note: &Note) -> Result<Option<TxOutcome>> {
        Ok(self.node.fate(&note.transaction, self.rigour(note))?)
    }

    fn whereabouts(&mut self, note: &Note) -> Result<Option<TxOutcome>> {
        Ok(self.node.fate(&note.transaction, Rigour::Failure)?)
    }

    fn is_over(&mut self, id: GameId) -> Result<bool> {
        let Some((kind, contract)) = self.game else { return Ok(false) };
        let view = kind.view(self.node, GameRef { contract, id })?;
        let has_left = kind != Kind::Gangwars && seat_of(self.wallet, view.table()).is_none();
        Ok(has_left || view.table().end().is_some())
    }

    fn explain(&mut self, transaction: &Transaction, fault: Fault) -> anyhow::Error {
        let plain = fault.clone().of(transaction.signer, None);
        let refusal = self.signed.as_ref().and_then(|(call, _)| {
            let outcome = self.node.explain(transaction.signer.0, &call.raw, fault);
            outcome.and_then(|outcome| call.check(outcome)).err()
        });
        refusal.unwrap_or(plain).into()
    }

    fn pause(&mut self) -> bool {
        std::thread::sleep(PAUSE.min(self.patience));
        self.patience = self.patience.saturating_sub(PAUSE);
        !self.patience.is_zero()
    }

    fn tell(&mut self, news: String) {
        (self.tell)(news)
    }
}

//! The embedded chain: each transaction is a block, and time moves only when told to.

use super::{Chain, Embedded, Signer};
use inkade_core::{
    address::{bytes, Address},
    call::{Emitted, Outcome, RawCall},
    error::{ChainError, Fault},
    float::Prices,
    token::Token,
};
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};

fn run(chain: &mut Embedded, origin: AccountId, raw: &RawCall) -> Result<Outcome, ChainError> {
    let result = match raw.clone() {
        RawCall::Call { contract, value, data } => {
            chain.call(bytes(origin), bytes(contract), value, data)
        }
        RawCall::Instantiate { code, data, salt } => {
            chain.instantiate(bytes(origin), code, data, salt)
        }
    };
    result.map_err(|failure| {
        Fault::named(failure.name, failure.reason).of(Address(origin), Some(raw))
    })
}

impl Chain for Embedded {
    fn token(&self) -> Token {
        Token::default()
    }

    fn prices(&mut self) -> Result<Prices, ChainError> {
        Ok(Prices { deposits: self.deposits(), per_move: 0 })
    }

    fn now(&mut self) -> Result<Timestamp, ChainError> {
        Ok(self.time())
    }

    fn catch_up(&mut self, _signer: &Signer, _time: Timestamp) -> Result<(), ChainError> {
        Ok(())
    }

    fn balance(&mut self, account: AccountId) -> Result<Balance, ChainError> {
        Ok(self.free_balance(bytes(account)))
    }

    fn code_hash(&mut self, contract: AccountId) -> Result<Option<[u8; 32]>, ChainError> {
        Ok(self.code_at(bytes(contract)))
    }

    fn dry_run(&mut self, origin: AccountId, raw: &RawCall) -> Result<Outcome, ChainError> {
        self.and_undo(|chain| run(chain, origin, raw))
    }

    /// Needs no dry run first, as a refused call costs nothing here.
    fn submit(&mut self, signer: &Signer, raw: &RawCall) -> Result<Outcome, ChainError> {
        let outcome = run(self, signer.account(), raw)?;
        if !outcome.reverted {
            self.seal(outcome.events.clone());
        }
        Ok(outcome)
    }

    fn sweep(&mut self, signer: &Signer, to: AccountId) -> Result<(), ChainError> {
        self.move_money(bytes(signer.account()), bytes(to), None)
            .map_err(|failure| ChainError::Failed(failure.reason))
    }

    fn time_of(&mut self, block: BlockNumber) -> Result<Option<Timestamp>, ChainError> {
        Ok(self.block_time(block))
    }

    fn events_in(&mut self, block: BlockNumber) -> Result<Vec<Emitted>, ChainError> {
        let events = self.block(block).map(<[_]>::to_vec);
        events.ok_or_else(|| ChainError::Failed(format!("there is no block {block}")))
    }
}

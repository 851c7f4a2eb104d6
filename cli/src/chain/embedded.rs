//! The embedded chain: each transaction is a block, and time moves only when told to.

use super::{
    bytes, Address, Chain, ChainError, Embedded, Emitted, Outcome, Prices, Request, Signer, Token,
};
use inkade_core::error::Fault;
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};

fn run(chain: &mut Embedded, origin: AccountId, request: &Request) -> Result<Outcome, ChainError> {
    let result = match request.clone() {
        Request::Call { contract, value, data } => {
            chain.call(bytes(origin), bytes(contract), value, data)
        }
        Request::Instantiate { code, data, salt } => {
            chain.instantiate(bytes(origin), code, data, salt)
        }
    };
    // The sandbox gives a variant's name, within that of any enum around it: `Token(Frozen)`.
    result.map_err(|reason| {
        let variant = reason.trim_end_matches(')').rsplit('(').next().unwrap_or_default();
        Fault::named(variant, reason.clone()).of(Address(origin), Some(request))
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

    fn dry_run(&mut self, origin: AccountId, request: &Request) -> Result<Outcome, ChainError> {
        self.and_undo(|chain| run(chain, origin, request))
    }

    /// Needs no dry run first, as a refused call costs nothing here.
    fn submit(&mut self, signer: &Signer, request: &Request) -> Result<Outcome, ChainError> {
        let outcome = run(self, signer.account(), request)?;
        if !outcome.reverted {
            self.seal(outcome.events.clone());
        }
        Ok(outcome)
    }

    fn sweep(&mut self, signer: &Signer, to: AccountId) -> Result<(), ChainError> {
        self.move_money(bytes(signer.account()), bytes(to), None).map_err(ChainError::Failed)
    }

    fn time_of(&mut self, block: BlockNumber) -> Result<Option<Timestamp>, ChainError> {
        Ok(self.block_time(block))
    }

    fn events_in(&mut self, block: BlockNumber) -> Result<Vec<Emitted>, ChainError> {
        let events = self.block(block).map(<[_]>::to_vec);
        events.ok_or_else(|| ChainError::Failed(format!("there is no block {block}")))
    }
}

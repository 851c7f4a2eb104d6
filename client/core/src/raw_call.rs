use inkade_traits::{AccountId, Balance};

/// A call or an instantiation, encoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RawCall {
    /// Runs a message.
    Call {
        /// The contract.
        contract: AccountId,
        /// What is sent along.
        value: Balance,
        /// The selector and arguments.
        data: Vec<u8>,
    },
    /// Uploads code and runs its constructor.
    Instantiate {
        /// The Wasm.
        code: Vec<u8>,
        /// The selector and arguments.
        data: Vec<u8>,
        /// Sets the address apart from that of an otherwise equal contract.
        salt: Vec<u8>,
    },
}

impl RawCall {
    /// The money that is sent along.
    pub fn value(&self) -> Balance {
        match self {
            Self::Call { value, .. } => *value,
            Self::Instantiate { .. } => 0,
        }
    }
}

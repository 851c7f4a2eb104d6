//! The least that a move can cost: the yardstick of `scripts/bench`.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

pub use self::floor::FloorRef;

#[ink::contract]
mod floor {
    use ink::storage::Mapping;

    /// Records of 128 bytes.
    #[ink(storage)]
    pub struct Floor {
        records: Mapping<u32, [u8; 128]>,
    }

    /// A record was rewritten.
    #[ink(event)]
    pub struct Touched {
        #[ink(topic)]
        id: u32,
    }

    impl Floor {
        /// Stores record 0.
        #[ink(constructor)]
        #[allow(clippy::new_without_default, reason = "it writes to storage")]
        pub fn new() -> Self {
            let mut records = Mapping::new();
            records.insert(0, &[0; 128]);
            Self { records }
        }

        /// Reads a record, writes it back and emits one event with one indexed field.
        #[ink(message)]
        pub fn touch(&mut self, id: u32) {
            if let Some(record) = self.records.get(id) {
                self.records.insert(id, &record);
                self.env().emit_event(Touched { id });
            }
        }
    }
}

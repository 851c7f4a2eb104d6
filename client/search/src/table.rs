//! What earlier searches have found out about positions.

use crate::Score;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub key: u64,
    pub depth: i32,
    /// The position is worth between these two.
    pub least: Score,
    pub most: Score,
    /// The code of its best move.
    pub best: usize,
}

pub struct Table(Vec<Entry>);

impl Table {
    pub fn new(nodes: u32) -> Self {
        Self(vec![Entry::default(); nodes.clamp(1, 1 << 18).next_power_of_two() as usize])
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.place(key)]).filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        let place = self.place(entry.key);
        self.0[place] = entry;
    }

    fn place(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}

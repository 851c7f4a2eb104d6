//! Unbiased draws from a seed.

#![allow(clippy::arithmetic_side_effects, reason = "bounds are at least 1, and counters are small")]

/// 32 bytes of entropy.
pub type Seed = [u8; 32];

/// BLAKE2b-256. The caller brings it, as a contract gets it from the chain for free.
pub type Hasher = fn(&[u8]) -> Seed;

/// A certainty, in basis points.
pub const CERTAIN: u16 = 10_000;

/// A stream of draws.
///
/// Its bytes are the hashes of `seed ++ purpose ++ index ++ block` for blocks 0, 1
/// and so on, with both numbers as little-endian `u32`. A draw takes two of them.
pub struct Draws {
    hasher: Hasher,
    input: [u8; 44],
    blocks: u32,
    bytes: Seed,
    used: usize,
}

impl Draws {
    /// The stream for one purpose, such as the roll or the round with this `index`.
    pub fn new(hasher: Hasher, seed: &Seed, purpose: [u8; 4], index: u32) -> Self {
        let mut input = [0; 44];
        input[..32].copy_from_slice(seed);
        input[32..36].copy_from_slice(&purpose);
        input[36..40].copy_from_slice(&index.to_le_bytes());
        Self { hasher, input, blocks: 0, bytes: [0; 32], used: 32 }
    }

    /// A number from 0 to `bound - 1`, each as likely. A bound of 0 counts as 1.
    pub fn below(&mut self, bound: u16) -> u16 {
        let bound = bound.max(1);
        loop {
            let word = self.word();
            let remainder = word % bound;
            // The last run of `bound` words is incomplete, and would favour small numbers.
            if (word - remainder).checked_add(bound - 1).is_some() {
                return remainder;
            }
        }
    }

    /// Whether something with a chance of so many basis points happens.
    pub fn happens(&mut self, chance: u16) -> bool {
        self.below(CERTAIN) < chance
    }

    /// The number of one of the bits of a set, each as likely, or 64 if it is empty.
    pub fn pick(&mut self, mut set: u64) -> u8 {
        for _ in 0..self.below(set.count_ones().to_le_bytes()[0].into()) {
            set &= set - 1;
        }
        set.trailing_zeros().to_le_bytes()[0]
    }

    fn word(&mut self) -> u16 {
        if self.used == self.bytes.len() {
            self.input[40..].copy_from_slice(&self.blocks.to_le_bytes());
            self.bytes = (self.hasher)(&self.input);
            self.blocks += 1;
            self.used = 0;
        }
        self.used += 2;
        u16::from_le_bytes([self.bytes[self.used - 2], self.bytes[self.used - 1]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A stand-in whose stream is every word once, from the highest down.
    fn countdown(input: &[u8]) -> Seed {
        let first = !(u16::from_le_bytes([input[40], input[41]]) * 16);
        core::array::from_fn(|byte| (first - byte as u16 / 2).to_le_bytes()[byte % 2])
    }

    #[test]
    fn over_all_words_every_number_comes_equally_often() {
        for bound in [1, 2, 6, 52, 10_000, 40_000] {
            let mut draws = Draws::new(countdown, &[0; 32], *b"test", 0);
            let (each, mut counts) = (65_536 / bound, alloc::vec![0; bound]);
            for _ in 0..each * bound {
                counts[usize::from(draws.below(bound as u16))] += 1;
            }
            assert!(counts.iter().all(|count| *count == each), "below {bound}");
        }
    }
}

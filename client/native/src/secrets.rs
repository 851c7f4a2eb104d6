//! Hash chains, and this computer's randomness.

use anyhow::{anyhow, Result};

/// Bytes that nobody can guess.
pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::getrandom(&mut bytes)
        .map_err(|error| anyhow!("this computer gives no randomness: {error}"))?;
    Ok(bytes)
}

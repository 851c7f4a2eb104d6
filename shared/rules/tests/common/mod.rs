use inkade_rules::Seed;

pub fn hash(bytes: &[u8]) -> Seed {
    blake2b_simd::Params::new().hash_length(32).hash(bytes).as_bytes().try_into().unwrap()
}

pub fn seed(number: u32) -> Seed {
    hash(&number.to_le_bytes())
}

/// Fails unless counts that should be equal are so, by a chi-squared test at 0.1%.
#[track_caller]
pub fn assert_uniform(counts: &[u32]) {
    let (cells, total) = (counts.len() as f64, counts.iter().sum::<u32>() as f64);
    let expected = total / cells;
    assert!(expected >= 20.0, "too few samples");
    let statistic: f64 =
        counts.iter().map(|count| (f64::from(*count) - expected).powi(2) / expected).sum();
    // The approximation of Wilson and Hilferty.
    let spread = 2.0 / (9.0 * (cells - 1.0));
    let limit = (cells - 1.0) * (1.0 - spread + 3.09 * spread.sqrt()).powi(3);
    assert!(statistic < limit, "{statistic} is not below {limit} for {counts:?}");
}

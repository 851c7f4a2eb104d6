//! Elo ratings with K = 32, in integers.

use inkade_traits::Outcome;

/// Everyone's first rating.
pub const START: i32 = 1200;

/// The leads at which the stronger player's expected score, times 32 and rounded,
/// rises by one from 16. Step `k` is at `400 log10((15.5 + k) / (16.5 - k))`.
const STEPS: [i32; 16] =
    [11, 33, 55, 78, 101, 125, 150, 177, 206, 238, 274, 315, 365, 429, 524, 720];

/// What a player gains from a game. The opponent loses exactly as much.
pub fn change(rating: i32, opponent: i32, outcome: Outcome) -> i32 {
    let lead = rating.saturating_sub(opponent);
    let edge: i32 = STEPS.iter().map(|step| i32::from(lead.saturating_abs() >= *step)).sum();
    let between_equals: i32 = match outcome {
        Outcome::Won => 16,
        Outcome::Drew => 0,
        Outcome::Lost => -16,
    };
    between_equals.saturating_sub(edge.saturating_mul(lead.signum()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_rounded_formula_at_every_lead() {
        for lead in -1000..=1000 {
            let expected = 1.0 / (1.0 + 10f64.powf(-f64::from(lead) / 400.0));
            for (outcome, score) in
                [(Outcome::Won, 1.0), (Outcome::Drew, 0.5), (Outcome::Lost, 0.0)]
            {
                let exact: f64 = 32.0 * (score - expected);
                assert_eq!(
                    f64::from(change(START + lead, START, outcome)),
                    exact.round(),
                    "{lead}"
                );
            }
        }
    }
}

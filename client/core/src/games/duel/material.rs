//! What each side has taken from the other.

use super::DuelKind;
use inkade_rules::Side;

/// By what one side's captures exceed the other's. Equal trades cancel out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Captures {
    /// The other side's pieces, by their letters on the board, from the strongest.
    pub pieces: String,
    /// By how many pawns or men it leads, or 0.
    pub lead: u32,
}

impl Captures {
    /// Those of a side, given the letter on each square.
    pub fn of(kind: DuelKind, letters: &str, side: Side) -> Self {
        // White's letters, Black's, and the worth. A crowned man is still one man to capture.
        let sorts: &[(&str, &str, i32)] = match kind {
            DuelKind::Chess => {
                &[("Q", "q", 9), ("R", "r", 5), ("B", "b", 3), ("N", "n", 3), ("P", "p", 1)]
            }
            DuelKind::Checkers => &[("wW", "bB", 1)],
        };
        let count = |sort: &str| letters.chars().filter(|it| sort.contains(*it)).count() as i32;
        let (mut pieces, mut lead) = (String::new(), 0);
        for &(white, black, worth) in sorts {
            let (own, other) = if side == Side::White { (white, black) } else { (black, white) };
            let surplus = count(own) - count(other);
            pieces += &other[..1].repeat(surplus.max(0) as usize);
            lead += surplus * worth;
        }
        Self { pieces, lead: lead.max(0) as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_trades_cancel_out_and_a_crown_captures_nothing() {
        let both = |kind, letters| {
            [Side::White, Side::Black]
                .map(|side| Captures::of(kind, letters, side))
                .map(|it| (it.pieces, it.lead))
        };
        assert_eq!(both(DuelKind::Chess, "KRRP..krnpp"), [("r".into(), 1), ("NP".into(), 0)]);
        assert_eq!(both(DuelKind::Checkers, "WW.bbb"), [("".into(), 0), ("w".into(), 1)]);
    }
}

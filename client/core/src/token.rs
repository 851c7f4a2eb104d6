//! Amounts as people type and read them.

use anyhow::{ensure, Context, Result};
use inkade_traits::Balance;

/// A chain's native token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its symbol, such as `AZERO`.
    pub symbol: String,
    /// How many of its digits are after the point: 38 at most.
    pub decimals: u32,
}

/// What Substrate's tools assume of a chain that does not say.
impl Default for Token {
    fn default() -> Self {
        Self { symbol: "UNIT".into(), decimals: 12 }
    }
}

impl Token {
    /// One whole token.
    pub fn one(&self) -> Balance {
        Balance::pow(10, self.decimals)
    }

    /// An amount as a decimal number, exactly.
    pub fn number(&self, amount: Balance) -> String {
        let (whole, part) = (amount / self.one(), amount % self.one());
        let text = format!("{whole}.{part:0width$}", width = self.decimals as usize);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    /// An amount with the token's symbol.
    pub fn show(&self, amount: Balance) -> String {
        format!("{} {}", self.number(amount), self.symbol)
    }

    /// Reads an amount of whole tokens, such as `1.5` or `1.5 AZERO`.
    pub fn parse(&self, text: &str) -> Result<Balance> {
        let Self { symbol, decimals } = self;
        let end = text.trim().find(|c: char| !c.is_ascii_digit() && c != '.');
        let (number, suffix) = text.trim().split_at(end.unwrap_or(text.trim().len()));
        let (whole, part) = number.split_once('.').unwrap_or((number, ""));
        ensure!(
            (suffix.is_empty() || suffix.trim().eq_ignore_ascii_case(symbol))
                && !part.contains('.')
                && whole.len() + part.len() > 0,
            "{text:?} is not an amount of {symbol}; write it like 10 or 1.5"
        );
        let part = part.trim_end_matches('0');
        ensure!(
            part.len() <= *decimals as usize,
            "{text:?} has more than {symbol}'s {decimals} decimals"
        );
        let digits = format!("0{whole}{part:0<width$}", width = *decimals as usize);
        digits.parse().ok().with_context(|| format!("{text:?} is too large an amount"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_and_shown_exactly() {
        let token = Token::default();
        for (text, amount) in
            [("0", 0), ("10", 10 * token.one()), ("1.5", 1_500_000_000_000), ("0.000000000001", 1)]
        {
            assert_eq!(token.parse(text).unwrap(), amount);
            assert_eq!(token.number(amount), text);
        }
        assert_eq!(token.parse(" .50 unit ").unwrap(), token.one() / 2);
        assert_eq!(token.parse(&token.show(Balance::MAX)).unwrap(), Balance::MAX);
        let whole = Token { symbol: "W".into(), decimals: 0 };
        assert_eq!((whole.parse("70").unwrap(), whole.show(70)), (70, "70 W".into()));
    }

    #[test]
    fn an_amount_is_never_guessed() {
        let error = |text| Token::default().parse(text).unwrap_err().to_string();
        for text in ["", ".", "-1", "1,5", "1.2.3", "1e3", "1 DOT", "1mUNIT", "1 000"] {
            assert!(error(text).contains("not an amount"), "{text}");
        }
        assert!(error("0.0000000000001").contains("12 decimals"));
        assert!(error("9999999999999999999999999999").contains("too large"));
    }
}

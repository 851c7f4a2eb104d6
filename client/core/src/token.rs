//! Amounts as people type and read them.

use anyhow::{ensure, Context, Result};
use inkade_traits::Balance;

/// A chain's native token.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// Hundredths of a percent, which are read and shown like an amount.
    pub fn percent() -> Self {
        Self { symbol: "%".into(), decimals: 2 }
    }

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

    /// Like [`parse`](Self::parse), for someone whose language writes `1,5`. A point does as well,
    /// unless it could be their mark for thousands.
    pub fn parse_with_comma(&self, text: &str) -> Result<Balance> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let is_grouped = text.trim().split_once('.').is_some_and(|(whole, part)| {
            (1..=3).contains(&whole.len()) && !whole.starts_with('0') && digits(part) == 3
        });
        ensure!(
            !is_grouped && text.matches([',', '.']).count() < 2,
            "{text:?} can be read in two ways; write it like 1500 or 1,5"
        );
        self.parse(&text.replace(',', "."))
    }
}

/// Reads a percentage, in hundredths.
pub fn parse_percent(text: &str) -> Result<u16> {
    let bps = Token::percent().parse(text).ok().and_then(|bps| bps.try_into().ok());
    bps.context("give a percentage with at most two decimals")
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
    fn a_comma_is_a_point_where_the_language_has_it_so() {
        let token = Token::default();
        let read = |text| token.parse_with_comma(text).map(|amount| token.number(amount));
        for (text, meant) in
            [("1,5", "1.5"), ("1.5", "1.5"), ("1,125", "1.125"), ("0.125", "0.125"), ("12", "12")]
        {
            assert_eq!(read(text).unwrap(), meant);
        }
        for text in ["1.500", "12.000 UNIT", "1.000,5", "1,000.5", "1,2,3"] {
            assert!(read(text).unwrap_err().to_string().contains("two ways"), "{text}");
        }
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

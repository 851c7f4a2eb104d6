//! Decimal numbers as ASCII, without the weight of `core::fmt`.

use alloc::vec::Vec;

/// Reads a number made of digits alone.
pub(crate) fn read_number(digits: &[u8]) -> Option<u16> {
    if digits.is_empty() {
        return None;
    }
    let mut number = 0u16;
    for digit in digits {
        let digit = digit.checked_sub(b'0').filter(|digit| *digit < 10)?;
        number = number.checked_mul(10)?.checked_add(digit.into())?;
    }
    Some(number)
}

/// Appends a number.
pub(crate) fn write_number(text: &mut Vec<u8>, number: u16) {
    if number >= 10 {
        write_number(text, number / 10);
    }
    text.push(b'0' | (number % 10).to_le_bytes()[0]);
}

use alloc::vec::Vec;
use scale::{Decode, Encode};

/// Text that tools see as a `str`, and that a contract handles as bytes.
///
/// Decoding a `String` would link a UTF-8 check that every move then pays for.
/// The games accept ASCII alone, and their parsers refuse anything else.
#[derive(Clone, Default, PartialEq, Eq, Encode, Decode)]
pub struct Text(pub Vec<u8>);

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.as_bytes().to_vec())
    }
}

#[cfg(feature = "std")]
impl scale_info::TypeInfo for Text {
    type Identity = str;

    fn type_info() -> scale_info::Type {
        <str as scale_info::TypeInfo>::type_info()
    }
}

/// Escapes all but printable ASCII, so text from a chain is safe on a terminal.
impl core::fmt::Display for Text {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}", self.0.escape_ascii())
    }
}

impl core::fmt::Debug for Text {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "\"{self}\"")
    }
}

//! Progress, warnings and errors.

use std::{
    fmt::Display,
    io::{stderr, Write},
};

/// Prints one line, with no control characters in it. Nobody need be listening.
pub fn say(line: impl Display) {
    let _ = writeln!(stderr(), "{}", line.to_string().replace(char::is_control, " "));
}

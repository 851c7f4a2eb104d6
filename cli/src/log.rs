//! The log of what runs unattended, on standard error.

use tracing_subscriber::{field::MakeExt, fmt::format::debug_fn, prelude::*};

/// Starts the log. Each line has its time and level, and no control character from a node or a user.
pub fn start() {
    let text = debug_fn(|line, _, value| {
        write!(line, "{}", format!("{value:?}").replace(char::is_control, " "))
    });
    tracing_subscriber::fmt()
        .fmt_fields(text.delimited(" "))
        .with_target(false)
        .with_ansi(false)
        .with_writer(std::io::stderr)
        // Nobody need be listening.
        .log_internal_errors(false)
        .finish()
        .with(tracing_subscriber::filter::filter_fn(|event| event.target().starts_with("inkade")))
        .init();
}

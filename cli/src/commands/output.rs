//! What commands print: text for people, or one line of JSON.

pub use inkade_core::{
    notation::{snake, words},
    text::{moment, one_line, parse_seconds, span},
};

use crate::{chain::ChainError, session::TooLate, stderr};
use anyhow::Result;
use inkade_core::once::Landed;
use serde::Serialize;
use serde_json::{json, ser::Formatter, Value};
use std::{
    io::{self, Write},
    process::ExitCode,
};

/// The name of a failure after which the same command is safe to run again.
const UNCONFIRMED: &str = "Unconfirmed";

/// A command's answer, in both forms.
pub struct Reply {
    pub text: String,
    pub json: Value,
}

impl Reply {
    pub fn new(text: impl Into<String>, json: Value) -> Self {
        Self { text: text.into(), json }
    }

    /// Puts a line in front of the text.
    pub fn headed(self, line: &str) -> Self {
        Self { text: format!("{line}\n{}", self.text), ..self }
    }

    pub fn print(&self, json: bool) -> Result<()> {
        let mut out = io::stdout().lock();
        if json {
            let mut line = Vec::new();
            self.json.serialize(&mut serde_json::Serializer::with_formatter(&mut line, OneLine))?;
            out.write_all(&line)?;
        } else {
            out.write_all(self.text.trim_end().as_bytes())?;
        }
        Ok(writeln!(out)?)
    }
}

/// JSON on one line, with a space after each comma and colon.
struct OneLine;

impl Formatter for OneLine {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// The action itself has landed, and what failed came after it.
#[derive(Debug, thiserror::Error)]
#[error("this went through, in block {}, but then", .0.block)]
pub struct Unfinished(pub Landed);

/// Reports an error, on standard error and with `--json` on standard output too.
pub fn fail(error: &anyhow::Error, json: bool) -> ExitCode {
    // The reader, such as `head`, has had enough.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::FAILURE;
    }
    let message = one_line(error);
    stderr::say(format_args!("error: {message}"));
    let name = match error.downcast_ref() {
        _ if error.is::<Unfinished>() => Some(UNCONFIRMED),
        _ if error.is::<TooLate>() => Some("EarlierLanded"),
        Some(ChainError::Refused { name, .. }) => Some(name.as_str()),
        Some(ChainError::Unconfirmed { .. }) => Some(UNCONFIRMED),
        _ => None,
    };
    if name == Some(UNCONFIRMED) {
        stderr::say("Run the same command again to find out. It will not be sent twice.");
    }
    if json {
        // There is nowhere left to report a failure to print.
        let _ = Reply::new("", json!({ "error": message, "name": name })).print(true);
    }
    ExitCode::FAILURE
}

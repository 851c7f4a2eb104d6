//! What commands print: text for people, or one line of JSON.

use anyhow::{anyhow, Result};
use heck::ToSnakeCase;
use inkade_core::{
    address::Recipient,
    engine::outbox::TooLate,
    error::ChainError,
    notation::{snake, NotText},
    once::Landed,
    text::one_line,
};
use inkade_native::{
    failure::{Code, Coded},
    files::Damaged,
    stderr,
};
use inkade_traits::AccountId;
use serde::Serialize;
use serde_json::{json, ser::Formatter, Value};
use std::{
    io::{self, IsTerminal, Write},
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
            // A path or a chain's text must not steer the terminal.
            let is_steering = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
            out.write_all(self.text.trim_end().replace(is_steering, " ").as_bytes())?;
        }
        Ok(writeln!(out)?)
    }
}

/// Whether there is a person to ask.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Asks a person at a terminal. A script is taken to mean what it says.
pub fn confirm(question: &str) -> Result<bool> {
    if !is_interactive() {
        return Ok(true);
    }
    stderr::say(format_args!("{question} [y/N]"));
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    Ok(["y", "yes"].contains(&&*answer.trim().to_lowercase()))
}

/// The account that money or ownership may go to. One in hex needs a yes, from a script too.
pub fn vouched(recipient: Recipient, is_sure: bool) -> Result<AccountId> {
    if let Some(doubt) = recipient.doubt().filter(|_| !is_sure) {
        if !(is_interactive() && confirm(&format!("{doubt} Go on?"))?) {
            return Err(Code::Usage.of(anyhow!("{doubt} If that is whom you mean, add --yes")));
        }
    }
    Ok(recipient.account)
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
        print_failure(&message, name, &code(error));
    }
    ExitCode::FAILURE
}

/// Reports arguments that clap has refused, or prints the help that was asked for.
pub fn misuse(error: &clap::Error) -> ExitCode {
    let arguments =
        Vec::from_iter(std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()));
    let message = error.render().to_string();
    // clap quotes what it refuses.
    if arguments.iter().any(|argument| argument.contains(char::is_control)) && error.use_stderr() {
        message.lines().for_each(stderr::say);
    } else {
        let _ = error.print();
    }
    if error.use_stderr() && arguments.iter().any(|argument| argument == "--json") {
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        print_failure(&Vec::from_iter(cause.split_whitespace()).join(" "), None, "usage");
    }
    ExitCode::from(error.exit_code() as u8)
}

fn print_failure(message: &str, name: Option<&str>, code: &str) {
    // There is nowhere left to report a failure to print.
    let _ = Reply::new("", json!({ "error": message, "name": name, "code": code })).print(true);
}

/// One word for a failure: a contract's innermost error, or else its kind.
fn code(error: &anyhow::Error) -> String {
    match (error.downcast_ref(), error.downcast_ref::<Coded>()) {
        _ if error.is::<Unfinished>() => "unconfirmed",
        _ if error.is::<TooLate>() => "earlier_landed",
        (_, Some(coded)) => return snake(coded.code),
        (Some(ChainError::Refused { name, .. }), _) => {
            return name
                .trim_end_matches(')')
                .rsplit('(')
                .next()
                .unwrap_or_default()
                .to_snake_case()
        }
        (Some(ChainError::Unconfirmed { .. }), _) => "unconfirmed",
        (Some(ChainError::Node(_)), _) => "node",
        (Some(ChainError::CannotAfford(_)), _) => "cannot_afford",
        (Some(ChainError::Unreadable), _) => "deployment",
        (Some(_), _) => "chain",
        _ if error.is::<Damaged>() || error.is::<NotText>() || error.is::<io::Error>() => "file",
        _ => "not_done",
    }
    .into()
}

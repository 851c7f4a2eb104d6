//! The `inkade` program: its commands, and the arcade.

// These macros panic when nobody is listening.
#![deny(clippy::print_stderr, clippy::print_stdout)]

pub mod arcade;
mod commands;
mod events;
mod local;
mod log;
pub mod program;
pub mod replay;

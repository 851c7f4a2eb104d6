//! The program, its bots and its notations, with no node.

mod bots;
mod misreadings;
mod notation;
mod program;
mod terminal;

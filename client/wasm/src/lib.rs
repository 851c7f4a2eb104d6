//! The engine's host in a browser, and the client's core as the web app calls it.
//!
//! The app supplies the connection, the storage and the signatures. This crate holds no key, and
//! gives plain objects whose types `scripts/web` writes out for TypeScript.

mod action;
mod board;
mod bridge;
mod chain;
mod dealing;
mod duel;
mod fairness;
mod game;
mod game_ref;
mod gangwars;
mod lists;
mod live;
mod lobby;
mod matching;
mod migration;
mod news;
mod node;
mod notes;
mod operator;
mod ranks;
mod rhascau;
mod seat;
mod send;
mod solitaire;
mod suite;
mod table;
mod text;
mod wallet;

//! The client's core, as the web app calls it.
//!
//! It reads the contracts through the app's connection, and gives plain objects whose types
//! `scripts/web` writes out for TypeScript. It holds no key and sends nothing: for an action it
//! gives the next transaction, which the app signs.

mod bridge;
mod deed;
mod duel;
mod fairness;
mod game;
mod gangwars;
mod history;
mod lists;
mod live;
mod news;
mod node;
mod operator;
mod prepare;
mod purse;
mod ranks;
mod rhascau;
mod solitaire;
mod game_ref;
mod suite;
mod table;
mod text;

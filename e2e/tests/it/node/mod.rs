//! The committed bundles and the client on a node: ours, or with `scripts/test --node` the stock one.

mod arcade;
mod bots;
mod chance;
mod club;
mod commands;
mod consent;
mod disk;
mod doctor;
mod faults;
mod forks;
mod guidance;
mod halts;
mod house;
mod index;
mod json;
mod keys;
mod limits;
mod live;
mod once;
mod prices;
mod programs;
mod proxy;
mod pruning;
mod public;
mod reach;
mod refereed;
mod released;
mod serve;
mod settling;
mod trips;
mod upgrade;
mod user;
mod watch;
mod web;

use inkade_e2e::url;

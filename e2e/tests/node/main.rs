//! The committed bundles and the client on a node: ours, or with `scripts/test --node` the stock one.

mod chance;
mod commands;
mod faults;
mod once;
mod programs;
mod proxy;
mod released;
mod settling;
mod user;

use inkade_e2e::url;

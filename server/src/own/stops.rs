//! Gives every game and tournament the time for which the site was stopped.
//!
//! A contract adds to a deadline whatever time its blocks do not account for. So one block banks each
//! game's halts twice: as of the moment of the stop, and as of now. No block lies between the two.

use super::call_as;
use crate::index::Index;
use anyhow::Result;
use inkade_core::{contracts::halts, due::GameRef};
use inkade_native::{
    chain::{Chain, Node},
    files, tournaments,
};
use inkade_node::{Controls, Edit};
use inkade_table::Halts;
use inkade_traits::{AccountId, Timestamp};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FILE: &str = "running.json";

#[derive(Serialize, Deserialize)]
struct Running {
    /// The chain's time when the site last knew itself to run.
    time_ms: Timestamp,
}

pub fn note_running(folder: &Path, controls: &Controls) -> Result<()> {
    files::write(&folder.join(FILE), &Running { time_ms: controls.now() })
}

/// Makes up for the time since the last run. It must come before any other block of this one.
pub fn resume(
    node: &mut Node,
    controls: &Controls,
    folder: &Path,
    manager: AccountId,
) -> Result<()> {
    let path = folder.join(FILE);
    let noted = files::or_set_aside(&path, files::read::<Running>(&path))?;
    let file = Index::path(folder, &node.genesis(), manager);
    let index = Index::open(&file, manager, node.token(), Vec::new())?;
    make_up(node, controls, &index, noted.map_or(0, |it| it.time_ms))
}

/// Makes up for the time since a moment, or since the last block if that is later.
pub fn make_up(
    node: &mut Node,
    controls: &Controls,
    index: &Index,
    since: Timestamp,
) -> Result<()> {
    let (stopped, mut games) = (since.min(controls.now()), index.unsettle(node)?);
    games.extend(tournaments::unfinished(node, index.manager)?);
    // A contract of an earlier release has no such message.
    let bank = |&GameRef { contract, id }: &GameRef| {
        call_as(Edit::Try, contract, halts(contract).bank_halts(id))
    };
    let then = Edit::Backdate(stopped, games.iter().map(bank).collect());
    controls.edit([then].into_iter().chain(games.iter().map(bank)).collect())
}

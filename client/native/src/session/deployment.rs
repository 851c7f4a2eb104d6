//! The deployment file.

use crate::{deploy::Suite, files};
use anyhow::{ensure, Context, Result};
use inkade_core::notation::excerpt;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
struct Deployment {
    genesis: String,
    contracts: Suite,
}

/// The file that names a suite's contracts on one chain.
pub struct DeploymentFile {
    pub path: PathBuf,
    genesis: String,
}

impl DeploymentFile {
    pub fn new(path: PathBuf, genesis: String) -> Self {
        Self { path, genesis }
    }

    pub fn require(&self) -> Result<Suite> {
        self.read()?.with_context(|| {
            format!(
                "there is no {}; run `inkade deploy`, or give --deployment or --manager",
                self.path.display()
            )
        })
    }

    /// Whether there is a file, and it is not another chain's.
    pub fn is_at_hand(&self) -> bool {
        let is_ours = |file: Deployment| file.genesis.eq_ignore_ascii_case(&self.genesis);
        files::read(&self.path).map_or(true, |file| file.is_some_and(is_ours))
    }

    pub fn read(&self) -> Result<Option<Suite>> {
        let remedy = "to do without the deployment file, give --manager or --site";
        let file = files::read(&self.path).map_err(|error| {
            if files::is_damage(&error) {
                error.context(remedy)
            } else {
                error
            }
        });
        let Some(Deployment { genesis, contracts }) = file? else { return Ok(None) };
        ensure!(
            genesis.eq_ignore_ascii_case(&self.genesis),
            "{} is for another chain, with genesis {}; check --url and --deployment",
            self.path.display(),
            excerpt(&genesis)
        );
        Ok(Some(contracts))
    }

    pub fn write(&self, suite: &Suite) -> Result<()> {
        files::write(
            &self.path,
            &Deployment { genesis: self.genesis.clone(), contracts: suite.clone() },
        )
    }
}

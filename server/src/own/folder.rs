//! The site's folder, `HOME/web`, and the mending of what is damaged in it.

use anyhow::{bail, ensure, Context, Result};
use fs4::fs_std::FileExt;
use inkade_core::address::Address;
use inkade_native::{
    chain::Signer,
    deploy::{is_manager, Suite},
    files,
    secrets::random,
    session::Session,
};
use inkade_node::{Config, Controls, Damaged, Node, FILE};
use inkade_traits::AccountId;
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

pub const CHAIN: &str = "chain";
pub const DEPLOYMENT: &str = "inkade.json";

pub fn folder_in(home: &Path) -> PathBuf {
    home.join("web")
}

/// Keeps every other program from a folder until the file is dropped, unless one has it.
pub fn claim(folder: &Path) -> Result<Option<File>> {
    let path = folder.with_extension("lock");
    let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(FileExt::try_lock_exclusive(&file)?.then_some(file))
}

/// Starts the node. A damaged chain is begun anew only if nothing was ever deployed on it.
pub fn start_node(folder: &Path, config: &Config) -> Result<Node> {
    let path = folder.join(CHAIN).join(FILE);
    let was_used = [DEPLOYMENT, "referee"].iter().any(|name| folder.join(name).exists());
    let remedy = "bring back a backup with `inkade restore`, or begin a new chain with --reset";
    ensure!(path.exists() || !was_used, "{} is missing; {remedy}", path.display());
    match Node::start(config) {
        Err(error) if error.is::<Damaged>() => {
            ensure!(!was_used, "{} is damaged; {remedy}", path.display());
            tracing::warn!("{}", files::set_aside(&path)?);
            Node::start(config)
        }
        started => started,
    }
}

/// The secret in one of the site's key files, which is made anew if it is missing or damaged. The
/// site has the whole chain, so it can hand the old key's offices to the new one.
pub fn secret(folder: &Path, name: &str) -> Result<String> {
    let path = folder.join(name);
    if path.try_exists()? {
        let text =
            String::from_utf8(files::read_bytes(&path, files::MAX_OWN_BYTES)?).unwrap_or_default();
        let digits = text.trim().strip_prefix("0x").filter(|digits| digits.len() == 64);
        if digits.is_some() && Signer::from_suri(text.trim()).is_ok() {
            return files::require_private(&path).map(|()| text.trim().into());
        }
        tracing::warn!("{}, and the site has a new key", files::set_aside(&path)?);
    }
    let secret = format!("0x{}", hex::encode(random::<32>()?));
    files::create_secret(&path, &secret).map(|()| secret)
}

/// The contracts that earlier runs have deployed. Without their file, they are found on the chain.
pub fn suite(session: &mut Session, controls: &Controls) -> Result<Suite> {
    let Session { node, deployment, .. } = session;
    if let Some(suite) = files::or_set_aside(&deployment.path, deployment.read())? {
        return Ok(suite);
    }
    let mut managers = Vec::new();
    for contract in controls.contracts()?.into_iter().map(AccountId::from) {
        managers.extend(is_manager(node, contract)?.then_some(contract));
    }
    // Others may have deployed suites on a playground.
    let indexes = deployment.path.with_file_name("index").join(node.genesis());
    let is_served = |it: &&AccountId| indexes.join(format!("{}.sqlite", Address(**it))).exists();
    match (managers.iter().find(is_served), &managers[..]) {
        (Some(manager), _) | (None, [manager]) => Suite::find(node, *manager),
        (None, []) => Ok(Suite::default()),
        _ => bail!(
            "{} is lost, and the chain has several suites; bring it back from a backup",
            deployment.path.display()
        ),
    }
}

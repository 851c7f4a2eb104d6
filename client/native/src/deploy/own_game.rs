//! Adding a game of one's own to a suite.

use super::{halts, instantiate};
use crate::{
    bundle::Bundle,
    chain::{Client, Node, Signer},
    contracts::directory,
    failure::{Code, WithCode},
    files,
};
use anyhow::{ensure, Context, Result};
use ink::scale::Encode;
use inkade_core::{
    address::Address, contracts, error::unless_broken, games::Kind, notation::excerpt,
};
use inkade_table::Game;
use inkade_traits::AccountId;
use serde_json::Value;
use std::path::Path;

/// Far more than any bundle whose code a chain would take.
const MAX_BYTES: u64 = 16 << 20;

/// A compiled game, and what it is to be listed as.
pub struct OwnGame {
    pub name: String,
    bundle: Bundle,
    /// The selector of its constructor, which takes the manager.
    constructor: Vec<u8>,
    /// Whether it has the duel's messages, and so has ratings.
    pub is_duel: bool,
}

fn hex_of(text: &Value) -> Option<Vec<u8>> {
    hex::decode(text.as_str()?.trim_start_matches("0x")).ok().filter(|bytes| !bytes.is_empty())
}

impl OwnGame {
    /// Reads a `.contract` file. With no name, it has that of its contract.
    pub fn read(path: &Path, name: Option<&str>) -> Result<Self> {
        let text = files::read_text(path, MAX_BYTES).code(Code::File)?;
        let parse = || {
            let file: Value = serde_json::from_str(&text).context("it is not JSON")?;
            hex_of(&file["source"]["wasm"]).context("it has no code; give the .contract file")?;
            let all = |part: &str| file["spec"][part].as_array().into_iter().flatten();
            let takes_manager = |it: &&Value| matches!(it["args"].as_array().map(Vec::as_slice), Some([only]) if only["type"]["displayName"][0] == "AccountId");
            let constructor =
                all("constructors").find(takes_manager).and_then(|it| hex_of(&it["selector"]));
            let constructor = constructor
                .context("it has no constructor that takes only the manager's address")?;
            let has = |label: &str| all("messages").any(|it| it["label"] == label);
            ensure!(has("Game::config"), "it lacks the messages of the trait `Game`");
            let own = file["contract"]["name"].as_str().unwrap_or_default().replace('_', "-");
            Ok((name.map_or(own, Into::into), constructor, has("Duel::play")))
        };
        let (name, constructor, is_duel) = parse()
            .with_context(|| format!("{} is no bundle of a game", path.display()))
            .code(Code::File)?;
        let is_fit = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-';
        let check = || {
            ensure!(
                (1..=24).contains(&name.len()) && name.bytes().all(is_fit),
                "a game's name is 1 to 24 of a-z, 0-9 and -, which {} is not; give --name",
                excerpt(&name)
            );
            ensure!(
                Kind::listed_as(&name) == Some(Kind::Other),
                "{name} is one of Inkade's own contracts; give another --name"
            );
            Ok(())
        };
        check().code(Code::Usage)?;
        Ok(Self { name, bundle: Bundle(text.leak()), constructor, is_duel })
    }

    /// Instantiates and lists it, unless that has been done, and tells its address.
    pub fn add(
        &self,
        node: &mut Node,
        owner: &Signer,
        manager: AccountId,
        salt: &str,
    ) -> Result<AccountId> {
        let (Self { name, .. }, mut lists) = (self, contracts::manager(manager));
        let needed = node.view(lists.config())?.ownership.owner;
        ensure!(
            needed == owner.account(),
            "nothing was paid, as only {} can list a game",
            Address(needed)
        );
        let data = [self.constructor.clone(), manager.encode()].concat();
        let (contract, _) = instantiate(node, owner, self.bundle, data, &format!("{salt}{name}"))
            .with_context(|| format!("cannot deploy {name}"))?;
        if directory(node, manager)?.iter().all(|listed| listed.contract != contract) {
            let config = unless_broken(node.view(contracts::game(contract).config()))?;
            ensure!(
                config.is_some_and(|it| it.manager == manager),
                "{name} at {} does not name this manager, so it was not listed",
                Address(contract)
            );
            let allowance = halts::block_time(node)?.map(halts::allowance_for);
            halts::provide(node, owner, contract, allowance)?;
            node.send(owner, lists.list_game(contract, name.clone(), self.is_duel))
                .with_context(|| format!("cannot list {name}"))?;
        }
        Ok(contract)
    }
}

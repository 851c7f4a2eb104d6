//! Locks a chain: in one block the site's own key becomes the owner of every contract, and the keys
//! that everyone knows lose their money and their powers. Nobody else's games, money or rank is touched.

use super::{call_as, founding::PLAYGROUND_HOUSE};
use crate::keys::Keys;
use anyhow::Result;
use inkade_core::{
    address::bytes,
    contracts::{self, crates, game, ownable, registry, solitaire},
};
use inkade_native::{
    chain::{Client, Node, Signer, TOKEN},
    contracts::directory,
    deploy::Suite,
};
use inkade_node::{Controls, Edit, ACCOUNTS};
use inkade_table::{Game, Settings};
use inkade_traits::{AccountId, Ownable};

/// The dev accounts, and those of a playground's house.
pub fn well_known() -> Result<Vec<AccountId>> {
    let house = Keys::new(Signer::from_suri(PLAYGROUND_HOUSE)?)?;
    let mut accounts = Vec::from_iter(house.staff().into_iter().map(|(_, account)| account));
    for secret in ACCOUNTS.map(|(secret, _)| secret).into_iter().chain(["//Alice//faucet"]) {
        accounts.push(Signer::from_suri(secret)?.account());
    }
    Ok(accounts)
}

/// It does nothing to a locked chain whose contracts are all the owner's.
pub fn take_over(
    node: &mut Node,
    controls: &Controls,
    suite: &Suite,
    owner: AccountId,
    barred: &[AccountId],
) -> Result<()> {
    // Each contract and its owner, and what is to be done before that changes.
    let (mut owners, mut edits) = (Vec::new(), Vec::new());
    if let Ok(ranks) = suite.registry() {
        owners.push((ranks, node.view(registry(ranks).config())?.ownership.owner));
    }
    if let Ok(loot) = suite.crates() {
        owners.push((loot, node.view(crates(loot).config())?.ownership.owner));
    }
    let mut games = Vec::from_iter(suite.clocked().map(|(_, contract)| contract));
    if let Ok(at) = suite.manager() {
        owners.push((at, node.view(contracts::manager(at).config())?.ownership.owner));
        let close = |known| call_as(Edit::Try, known, contracts::manager(at).close_channel());
        edits.extend(barred.iter().copied().map(close));
        games.extend(directory(node, at)?.into_iter().map(|listed| listed.contract));
    }
    games.sort();
    games.dedup();
    for contract in games {
        // Whatever else was listed on a playground need not answer as our games do.
        let Ok(config) = node.view(game(contract).config()) else { continue };
        let (old, settings) = (config.ownership.owner, config.settings);
        owners.push((contract, old));
        if settings.fee_account == old && old != owner || barred.contains(&settings.fee_account) {
            let settings = Settings { fee_account: owner, ..settings };
            edits.push(call_as(Edit::Call, old, game(contract).configure(settings)));
        }
        for &known in barred {
            edits.push(call_as(Edit::Try, known, game(contract).withdraw()));
            if node.view(solitaire(contract).is_dealer(known)).unwrap_or(false) {
                edits.push(call_as(Edit::Call, old, solitaire(contract).list_dealer(known, false)));
            }
        }
    }
    owners.retain(|(_, old)| *old != owner);
    if owners.is_empty() && controls.is_locked()? {
        return Ok(());
    }
    for (contract, old) in owners {
        // A proposal takes a deposit, which its accepting gives back.
        edits.insert(0, Edit::Mint(bytes(old), TOKEN));
        edits.push(call_as(Edit::Call, old, ownable(contract).propose_owner(Some(owner))));
        edits.push(call_as(Edit::Call, owner, ownable(contract).accept_owner()));
    }
    edits.extend(barred.iter().map(|known| Edit::Empty(bytes(*known))).chain([Edit::Lock]));
    controls.edit(edits)?;
    tracing::info!("The chain is locked, and its contracts are those of the site's owner.key.");
    Ok(())
}

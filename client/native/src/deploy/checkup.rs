//! Whether a chain can have the suite, and whether a deployment is sound.

use super::{bundles, check_wiring, halts, Plan, Suite};
use crate::{
    bundle::Origin,
    chain::{blake2, runtime::Check, Chain, Node, Runtime},
    editions::Editions,
};
use anyhow::Result;
use inkade_core::{address::Address, error::ChainError, games::Kind, text::one_line};
use inkade_traits::{AccountId, Balance, Listing};

/// What a runtime's metadata tells.
pub fn of_runtime(runtime: &Runtime) -> Vec<Check> {
    runtime.examine(bundles().map(|(_, bundle)| bundle.code().len()).max().unwrap_or(0))
}

/// That, and whether the node would take the code of each contract.
pub fn of_node(node: &Node) -> Result<Vec<Check>, ChainError> {
    let mut checks = of_runtime(&*node.runtime()?);
    if checks.iter().all(|check| check.ok) {
        let mut refused = Vec::new();
        for (name, bundle) in bundles() {
            refused.extend(node.objection_to(&bundle.code())?.map(|why| format!("{name} ({why})")));
        }
        checks.push(Check::new(
            "code",
            match refused.is_empty() {
                true => Ok("a dry run finds no fault in any contract's code".into()),
                false => Err(format!("it refuses the code of {}", refused.join(", "))),
            },
        ));
    }
    Ok(checks)
}

/// Whether an account has at least the deposits for the contracts that a suite still lacks.
pub fn of_funds(
    node: &mut Node,
    owner: AccountId,
    plan: &Plan,
    suite: &Suite,
) -> Result<Check, ChainError> {
    let deposits = node.runtime()?.deposits();
    let mut needed: Balance = 0;
    for (_, bundle) in
        bundles().filter(|(name, _)| plan.has(name, suite) && !suite.0.contains_key(*name))
    {
        // Even on code that is there already, a contract has an item of storage.
        needed = needed.saturating_add(deposits.of(1, 0));
        let code = bundle.code();
        if !node.has_code(blake2(&code))? {
            let upload = deposits.of(0, code.len() as Balance);
            let lockup = upload / 1_000_000_000 * Balance::from(deposits.code_lockup);
            needed = needed.saturating_add(upload).saturating_add(lockup);
        }
    }
    let (held, token) = (node.balance(owner)?, node.token());
    let words = format!(
        "{} has {}, and what is not yet deployed takes at least {}",
        Address(owner),
        token.show(held),
        token.show(needed)
    );
    Ok(Check::new("funds", if held >= needed { Ok(words) } else { Err(words) }))
}

/// A deployment's wiring, and where the code of each contract that is not revoked comes from.
pub fn of_deployment(node: &mut Node, manager: AccountId) -> Result<Vec<Check>> {
    let suite = match Suite::find(node, manager) {
        Ok(suite) => suite,
        Err(error) => return Ok(vec![Check::new("wiring", Err(finding(error)?))]),
    };
    let wiring = match check_wiring(node, &suite) {
        Ok(()) => Ok("each game's results reach the registry".into()),
        Err(error) => Err(finding(error)?),
    };
    let mut contracts = Vec::from_iter(suite.0.iter().map(|(name, at)| (&**name, at.0, true)));
    for Editions { kind, all, .. } in Editions::read_all(node, manager)? {
        let earlier = all.iter().skip(1).filter(|edition| edition.listing != Listing::Revoked);
        contracts.extend(earlier.map(|edition| (kind.name(), edition.contract, false)));
    }
    let (mut foreign, mut old) = (Vec::new(), Vec::new());
    for (name, contract, is_current) in contracts {
        match super::origin(node, name, contract)? {
            Origin::Unknown => foreign.push(format!("{name} at {}", Address(contract))),
            // No upgrade replaces the contracts that hold what players own.
            Origin::Released(version) if is_current && Kind::named(name).is_some() => {
                old.push(format!("{name} is version {version}"))
            }
            _ => {}
        }
    }
    old.extend(suite.lacks_tournaments().then(|| "there are no tournaments".into()));
    let release = match (foreign.is_empty(), old.is_empty()) {
        (false, _) => Err(format!("the code is no release of Inkade's: {}", foreign.join(", "))),
        (_, false) => Ok(format!("{}; `inkade deploy --upgrade` renews them", old.join(", "))),
        _ => Ok("every game has today's code".into()),
    };
    Ok(vec![Check::new("wiring", wiring), Check::new("release", release), of_halts(node, &suite)?])
}

/// Whether each game's block allowance fits the chain.
fn of_halts(node: &mut Node, suite: &Suite) -> Result<Check> {
    let block_time = halts::block_time(node)?;
    let (mut unfit, mut old) = (Vec::new(), Vec::new());
    for (name, contract) in suite.clocked() {
        match halts::allowance_of(node, contract)? {
            Some(allowance) if halts::fits(allowance, block_time) => {}
            Some(_) => unfit.push(name),
            None => old.push(name),
        }
    }
    let pace = block_time
        .map_or("blocks come on demand".into(), |time| format!("a block takes {time} ms"));
    let wanted =
        block_time.map_or("off".into(), |time| format!("{}ms", halts::allowance_for(time)));
    let finding = match block_time {
        _ if !unfit.is_empty() => Err(format!(
            "{pace}, which the block allowance of {} does not fit; run `inkade admin block-allowance GAME {wanted}`",
            unfit.join(", ")
        )),
        Some(_) if !old.is_empty() => {
            Ok(format!("{pace}; until they are upgraded, a halt runs the clocks of {}", old.join(", ")))
        }
        Some(_) => Ok(format!("{pace}, and no deadline runs while none come")),
        None => Ok(format!("{pace}, so there are none to make up for")),
    };
    Ok(Check::new("halts", finding))
}

/// What an error says of a deployment. One of the connection says nothing of it.
pub fn finding(error: anyhow::Error) -> Result<String> {
    match error.downcast_ref().is_some_and(ChainError::is_connection) {
        true => Err(error),
        false => Ok(one_line(&error)),
    }
}

//! Methods with which a test stages what real chains do. Each answers with the best block's hash.

use super::method::{Answer, Failure, Method, Methods};
use crate::author::Author;
use anyhow::Result;
use inkade_node_runtime::dev;
use jsonrpsee::types::{error::METHOD_NOT_FOUND_CODE, ParamsSequence};
use serde_json::json;
use sp_runtime::AccountId32;

/// The most blocks that one call makes.
const MAX_BLOCKS: u64 = 1_000;
/// The most that one call moves the clock: ten years.
const MAX_MILLIS: u64 = 3_650 * 24 * 60 * 60 * 1_000;
/// The most that a balance is set to, so that the sum of all cannot overflow.
const MAX_BALANCE: u128 = 1 << 96;

pub fn add(methods: &mut Methods) -> Result<()> {
    dev(methods, "dev_newBlocks", |author, arguments| {
        (0..at_most(MAX_BLOCKS, arguments)?).try_for_each(|_| author.seal(|| ()))?;
        best(author)
    })?;
    dev(methods, "dev_advanceTime", |author, arguments| {
        author.chain.advance(at_most(MAX_MILLIS, arguments)?);
        // Clients read the time from the newest block.
        author.seal(|| ())?;
        best(author)
    })?;
    dev(methods, "dev_setBalance", |author, arguments| {
        let account: AccountId32 = arguments.next()?;
        let amount = amount(&arguments.next::<String>()?)?;
        match author.seal(|| dev::set_balance(&account, amount))? {
            balance if balance == amount => best(author),
            balance => Err(Failure::bad_argument(format!(
                "the account cannot hold that, and has {balance}"
            ))),
        }
    })?;
    dev(methods, "dev_setFinalityLag", |author, arguments| {
        author.set_finality_lag(arguments.next()?)?;
        best(author)
    })?;
    dev(methods, "dev_fork", |author, arguments| {
        let depth = at_most(MAX_BLOCKS, arguments)? as u32;
        let keep = arguments.optional_next()?.unwrap_or(false);
        author.fork(depth, keep).map_err(Failure::bad_argument)?;
        best(author)
    })?;
    dev(methods, "dev_upgradeRuntime", |author, arguments| {
        let deposits = match arguments.optional_next::<[String; 3]>()? {
            Some([item, byte, account]) => {
                Some([amount(&item)?, amount(&byte)?, amount(&account)?.max(1)])
            }
            None => None,
        };
        author.seal(|| dev::upgrade(deposits))?;
        best(author)
    })
}

/// Adds a method that a locked chain refuses.
fn dev(methods: &mut Methods, name: &'static str, method: Method) -> Result<()> {
    methods.register_blocking_method(name, move |params, author| {
        let call = || match author.chain.is_locked()? {
            true => Err(Failure::new(METHOD_NOT_FOUND_CODE, "this chain is locked")),
            false => method(&author, &mut params.sequence()),
        };
        call().map_err(|failure| failure.0)
    })?;
    Ok(())
}

fn amount(digits: &str) -> Result<u128, Failure> {
    let amount = digits.parse().ok().filter(|amount| *amount <= MAX_BALANCE);
    amount.ok_or_else(|| Failure::bad_argument("expected a string of digits, up to 2^96"))
}

fn at_most(most: u64, arguments: &mut ParamsSequence) -> Result<u64, Failure> {
    let number = Some(arguments.next()?).filter(|number| *number <= most);
    number.ok_or_else(|| Failure::bad_argument(format!("expected {most} at most")))
}

fn best(author: &Author) -> Answer {
    Ok(json!(author.chain.best().hash()))
}

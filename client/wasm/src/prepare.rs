//! From a deed to the next transaction: which key signs it, and with what limits.

use crate::{
    bridge::{forms, give, moment, take, Answer},
    deed::{Deed, Right, Task},
    node::{self, balance, estimate, view, TooPoor},
    purse::Me,
    suite::Suite,
};
use ::manager::Channel;
use anyhow::{bail, Result};
use inkade_core::{
    address::Address,
    call::{AnyCall, RawCall},
    contracts::manager,
    due::seat_of,
    float::{rescue, Outlay},
    transaction::{self, LIFETIME},
};
use inkade_traits::AccountId;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    #[derive(Deserialize)]
    pub struct Wish {
        suite: Suite,
        me: Me,
        deed: Deed,
        /// 16 bytes in hex that nobody can guess, and that have never been used.
        fresh: String,
        /// Whether the burner may still be given money for it.
        may_refuel: bool,
        /// The time of the best block.
        block_time: f64,
    }

    /// The arguments of `Contracts::call`, but for the signer.
    pub struct ContractCall {
        contract: Address,
        value: u128,
        data: String,
        ref_time: u128,
        proof_size: u128,
        deposit_limit: u128,
    }

    #[serde(tag = "step")]
    pub enum Next {
        /// There is nothing to do.
        Nothing,
        /// The deed needs a block that is later than its deadline, and any transaction makes one.
        CatchUp { signer: Address },
        /// The burner needs money first.
        Refuel { signer: Address, call: ContractCall },
        Send { signer: Address, call: ContractCall },
    }
}

/// For how many blocks a transaction is valid.
#[wasm_bindgen]
pub fn lifetime() -> u32 {
    LIFETIME
}

/// The block after which a new transaction is valid.
#[wasm_bindgen]
pub fn anchor(best: u32, settled: u32) -> u32 {
    transaction::anchor(best, settled)
}

/// Dry-runs a call, and gives its limits unless it would be refused.
async fn measure(signer: AccountId, call: &AnyCall) -> Result<ContractCall> {
    let RawCall::Call { contract, value, data } = &call.raw else {
        bail!("the app deploys no contracts");
    };
    let estimate = estimate(signer, &call.raw, None).await?;
    call.check(estimate.outcome.clone())?;
    let weight = estimate.weight_limit();
    let limit =
        estimate.deposit_limit(node::prices().await?.deposits, balance(signer).await?, *value);
    Ok(ContractCall {
        contract: Address(*contract),
        value: *value,
        data: hex::encode(data),
        ref_time: weight.ref_time.into(),
        proof_size: weight.proof_size.into(),
        deposit_limit: limit.ok_or(TooPoor)?,
    })
}

/// The key that signs, or what must be sent first for the burner to afford it.
async fn signer(purse: Purse<'_>, right: &Right) -> Result<Result<AccountId, Next>> {
    let Purse { manager, me, channel, may_refuel } = purse;
    let (wallet, now, prices) = (me.wallet.0, node::now(), node::prices().await?);
    let mut manager = contracts::manager(manager);
    let live = channel.filter(|channel| now < channel.expires_at);
    let (burner, outlay) = match right {
        Right::Wallet => (None, Outlay::Call),
        Right::Sit(stake) => (live.map(|channel| channel.burner), Outlay::Seat(*stake)),
        Right::Anyone => (channel.map(|channel| channel.burner), Outlay::Call),
        // An opponent can name our burner as the key of their own seat.
        Right::Seat(table) => {
            let mut ours = me.burners.iter().map(|lent| lent.burner.0);
            let holds = |key: &_| {
                table.seat_of(key, now).is_ok_and(|seat| Some(seat) == seat_of(wallet, table))
            };
            (ours.find(holds), Outlay::Call)
        }
    };
    let Some(burner) = burner else { return Ok(Ok(wallet)) };
    let held = balance(burner).await?;
    let source = live.filter(|channel| may_refuel && channel.burner == burner);
    if let Some(channel) = source.filter(|_| outlay.is_low(held, &prices)) {
        let refuel = if held < Outlay::Call.least(&prices) {
            // It may be unable to pay for drawing, so the wallet sends it the money.
            let amount = channel.balance.min(prices.float());
            (amount >= prices.float() / 2).then(|| (wallet, AnyCall::new(manager.refill(amount))))
        } else {
            let amount = outlay.draw(held, &prices, &channel, now);
            amount.map(|amount| (burner, AnyCall::new(manager.draw(amount))))
        };
        if let Some((payer, call)) = refuel {
            if let Ok(call) = measure(payer, &call).await {
                return Ok(Err(Next::Refuel { signer: Address(payer), call }));
            }
        }
    }
    Ok(Ok(if held >= outlay.least(&prices) { burner } else { wallet }))
}

/// For a call that has turned out too dear for the burner: it draws more, or else the wallet pays.
async fn relieve(
    manager: AccountId,
    source: Option<Channel>,
    wallet: AccountId,
    call: &AnyCall,
) -> Result<Next> {
    let prices = node::prices().await?;
    let draw = source.and_then(|it| Some((it.burner, rescue(&prices, &it, node::now())?)));
    if let Some((burner, amount)) = draw {
        if let Ok(call) = measure(burner, &AnyCall::new(contracts::manager(manager).draw(amount))).await {
            return Ok(Next::Refuel { signer: Address(burner), call });
        }
    }
    Ok(Next::Send { signer: Address(wallet), call: measure(wallet, call).await? })
}

struct Purse<'a> {
    manager: AccountId,
    me: &'a Me,
    /// The wallet's channel, if its burner is at hand.
    channel: Option<Channel>,
    may_refuel: bool,
}

/// The next transaction towards a deed. It refuses one that the contract would refuse.
#[wasm_bindgen]
pub async fn prepare(wish: Ts<Wish>) -> Answer<Next> {
    let Wish { suite, mut me, deed, fresh, may_refuel, block_time } = take(wish)?;
    let fresh = hex::FromHex::from_hex(fresh)?;
    let manager = suite.manager.0;
    let channel = view(contracts::manager(manager).channel(me.wallet.0)).await?.filter(|it| me.has(it.burner));
    // A new hash chain is made with the first, and the backup to have is the channel's.
    me.burners.sort_by_key(|lent| channel.is_none_or(|channel| channel.burner != lent.burner.0));
    let Some(Task { call, right, after }) = deed.task(&suite, &me, fresh).await? else {
        return give(Next::Nothing);
    };
    let signer = match signer(Purse { manager, me: &me, channel, may_refuel }, &right).await? {
        Ok(signer) => signer,
        Err(first) => return give(first),
    };
    let is_behind = |deadline| block_time < moment(deadline) && deadline <= node::now();
    give(match measure(signer, &call).await {
        // A node that makes blocks on demand dry-runs at the time of its last one.
        Err(_) if after.is_some_and(is_behind) => Next::CatchUp { signer: Address(signer) },
        Err(error) if error.is::<TooPoor>() && signer != me.wallet.0 => {
            let source = channel.filter(|channel| may_refuel && channel.burner == signer);
            relieve(manager, source, me.wallet.0, &call).await?
        }
        call => Next::Send { signer: Address(signer), call: call? },
    })
}

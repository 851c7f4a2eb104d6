//! `inkade account` and `withdraw`.

use super::{output::Reply, ranks::Whose};
use crate::{
    chain::{Address, Chain, Client},
    contracts::{directory, game},
    session::Session,
};
use anyhow::Result;
use inkade_table::Game;
use inkade_traits::{AccountId, Balance};
use serde_json::json;

/// The games, retired ones too, that owe a wallet something.
fn credits(session: &mut Session, wallet: AccountId) -> Result<Vec<(AccountId, Balance)>> {
    let hub = session.manager()?;
    let mut credits = Vec::new();
    for contract in directory(&mut session.node, hub)?.into_iter().map(|listed| listed.contract) {
        credits.push((contract, session.node.view(game(contract).credit_of(wallet))?));
    }
    credits.retain(|(_, amount)| *amount > 0);
    Ok(credits)
}

fn total(credits: &[(AccountId, Balance)]) -> Balance {
    credits.iter().fold(0, |sum, (_, amount)| sum.saturating_add(*amount))
}

pub fn account(session: &mut Session, whose: &Whose) -> Result<Reply> {
    let wallet = whose.wallet(session)?;
    let token = session.node.token();
    let balance = session.node.balance(wallet)?;
    let credit = total(&credits(session, wallet)?);
    let text = format!(
        "{}\nBalance: {}\nCredit to withdraw: {}",
        Address(wallet),
        token.show(balance),
        token.show(credit)
    );
    let json = json!({ "wallet": Address(wallet), "balance": token.number(balance), "credit": token.number(credit) });
    Ok(Reply::new(text, json))
}

pub fn withdraw(session: &mut Session) -> Result<Reply> {
    let credits = credits(session, session.key()?.account())?;
    for (contract, _) in &credits {
        session.send(game(*contract).withdraw())?;
    }
    let token = session.node.token();
    let total = total(&credits);
    let text = if total == 0 {
        "No game owes you anything.".into()
    } else {
        format!("Withdrew {}.", token.show(total))
    };
    Ok(Reply::new(text, json!({ "withdrawn": token.number(total) })))
}

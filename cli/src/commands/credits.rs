//! `inkade account`, `send` and `withdraw`.

use super::{
    output::{vouched, Reply},
    ranks::Whose,
};
use anyhow::{ensure, Result};
use inkade_core::{
    address::{Address, Recipient},
    contracts::{self, game},
    error::unless_broken,
};
use inkade_native::{
    chain::{Chain, Client},
    contracts::directory,
    session::Session,
};
use inkade_table::Game;
use inkade_traits::{AccountId, Balance};
use serde_json::json;

/// The games, retired ones too, that owe a wallet something.
fn credits(session: &mut Session, wallet: AccountId) -> Result<Vec<(AccountId, Balance)>> {
    let manager = session.manager()?;
    let mut credits = Vec::new();
    for contract in directory(&mut session.node, manager)?.into_iter().map(|listed| listed.contract)
    {
        let credit = unless_broken(session.node.view(game(contract).credit_of(wallet)))?;
        credits.push((contract, credit.unwrap_or(0)));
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
    let manager = session.manager()?;
    let channel = session.node.view(contracts::manager(manager).channel(wallet))?;
    let burner =
        channel.map(|channel| session.node.balance(channel.burner)).transpose()?.unwrap_or(0);
    let in_channel = channel.map_or(0, |channel| channel.balance);
    let mut text = format!(
        "{}\nBalance: {}\nCredit to withdraw: {}",
        Address(wallet),
        token.show(balance),
        token.show(credit)
    );
    if channel.is_some() {
        text += &format!(
            "\nIn its channel: {}, and {} with the burner",
            token.show(in_channel),
            token.show(burner)
        );
    }
    let json = json!({
        "wallet": Address(wallet),
        "balance": token.number(balance),
        "credit": token.number(credit),
        "channel": token.number(in_channel),
        "burner": token.number(burner),
    });
    Ok(Reply::new(text, json))
}

#[derive(clap::Args)]
pub struct SendArgs {
    #[arg(value_name = "ADDRESS", value_parser = Recipient::parse)]
    to: Recipient,
    amount: String,
    /// Do not ask about an address in hex.
    #[arg(long)]
    yes: bool,
}

pub fn send(session: &mut Session, SendArgs { to, amount, yes }: SendArgs) -> Result<Reply> {
    let (amount, to) = (session.amount(&amount)?, vouched(to, yes)?);
    ensure!(
        session.node.code_hash(to)?.is_none(),
        "{} is a contract, where the money would stay for good",
        Address(to)
    );
    session.transfer(to, amount)?;
    let token = session.node.token();
    let balance = session.node.balance(to)?;
    Ok(Reply::new(
        format!(
            "Sent {} to {}, which now has {}.",
            token.show(amount),
            Address(to),
            token.show(balance)
        ),
        json!({ "to": Address(to), "amount": token.number(amount), "balance": token.number(balance) }),
    ))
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

pub fn faucet(session: &mut Session) -> Result<Reply> {
    let sent = session.require_site()?.faucet(session.wallet()?)?;
    let text = match sent.as_str() {
        "0" => "Your wallet has enough for now.".into(),
        _ => format!("You have been given {sent} {}.", session.node.token().symbol),
    };
    Ok(Reply::new(text, json!({ "sent": sent })))
}

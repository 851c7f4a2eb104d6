//! `inkade admin accounts`: what the house has earned, spent and is yet to withdraw.

use super::output::Reply;
use anyhow::Result;
use inkade_core::{address::Address, contracts::game, error::unless_broken};
use inkade_native::{
    chain::{Chain, Client},
    contracts::directory,
    session::Session,
};
use inkade_table::Game;
use serde_json::{json, Value};

pub fn show(session: &mut Session) -> Result<Reply> {
    let manager = session.manager()?;
    let node = &mut session.node;
    let at = [("at", node.best_block()?.to_string())];
    let books: Value =
        node.index.as_ref().map_or(Ok(Value::Null), |site| site.read("accounts", &at))?;
    let list = |name: &str| books[name].as_array().cloned().unwrap_or_default();
    let word = |value: &Value| value.as_str().unwrap_or("-").escape_debug().to_string();
    let token = node.token();

    let mut text = format!(
        "In {}\n\n{:<12}{:>20}{:>20}  Fees go to\n",
        token.symbol, "Game", "Fees earned", "To withdraw"
    );
    let mut fees = Vec::new();
    for listed in directory(node, manager)?.into_iter().rev() {
        let (contract, name) = (Address(listed.contract), listed.kind.escape_debug().to_string());
        let Some(config) = unless_broken(node.view(game(contract.0).config()))? else { continue };
        let account = Address(config.settings.fee_account);
        let waiting = token.number(node.view(game(contract.0).credit_of(account.0))?);
        let earned = list("fees")
            .into_iter()
            .find(|it| it["contract"] == json!(contract))
            .unwrap_or_default()["earned"]
            .take();
        text += &format!("{name:<12}{:>20}{waiting:>20}  {account}\n", word(&earned));
        fees.push(json!({ "game": name, "contract": contract, "earned": earned, "waiting": waiting, "account": account }));
    }
    if !list("duties").is_empty() {
        text += &format!("\n{:<12}{:>20}{:>20}\n", "Duty", "Spent", "Earned");
    }
    for duty in list("duties") {
        text += &format!(
            "{:<12}{:>20}{:>20}\n",
            word(&duty["duty"]),
            word(&duty["spent"]),
            word(&duty["earned"])
        );
    }
    text += match (books.is_null(), list("gaps").is_empty()) {
        (true, _) => "\nA site's index has what was earned and spent: give --site.",
        (_, false) => {
            "\nThe index lacks some blocks, so the duties may have spent and earned more."
        }
        _ => "",
    };
    Ok(Reply::new(text, json!({ "fees": fees, "duties": list("duties"), "gaps": list("gaps") })))
}

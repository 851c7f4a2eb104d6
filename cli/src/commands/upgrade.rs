//! `inkade deploy --upgrade`.

use super::output::{confirm, Reply};
use anyhow::{anyhow, ensure, Result};
use inkade_core::{address::Address, error::ChainError, token::Token, tournament::KIND};
use inkade_native::{
    bundle::Origin,
    chain::Chain,
    deploy::{
        check_wiring,
        upgrade::{Change, Upgrade},
        Suite,
    },
    session::Session,
    stderr,
};
use inkade_traits::Balance;
use serde_json::{json, Value};

#[derive(clap::Args)]
#[group(id = "upgrading")]
pub struct Args {
    /// Give each game whose code is an earlier release a new contract, and retire the old one. Add
    /// tournaments to a suite that has none.
    #[arg(long, conflicts_with_all = ["unit", "min_deposit", "house", "dealer", "attestor", "badges"])]
    pub upgrade: bool,
    /// Show the upgrade's plan and cost, and send nothing.
    #[arg(long, requires = "upgrade")]
    dry_run: bool,
    /// Also replace a game whose code is no release that this inkade knows.
    #[arg(long, requires = "upgrade")]
    force: bool,
    /// Do not ask before the upgrade.
    #[arg(long, short, requires = "upgrade")]
    yes: bool,
}

pub fn run(session: &mut Session, args: &Args, salt: &str) -> Result<Reply> {
    let (owner, manager) = (session.key()?, session.manager()?);
    // A file of another suite's is left alone.
    let filed = session.deployment.read().ok().flatten();
    let has_file = filed.is_some_and(|suite| suite.manager().is_ok_and(|own| own == manager));
    let node = &mut session.node;
    let token = node.token();
    // A run that was killed may have left a step on its way.
    node.await_idle(owner.account())?;
    let plan = Upgrade::plan(node, &owner, manager, salt, args.force)?;
    let added = plan.tournament.map(|(_, deposit)| deposit);
    let deposits: Balance = plan.changes.iter().map(|change| change.deposit).chain(added).sum();
    let mut lines = Vec::from_iter(plan.changes.iter().map(|change| line(change, &token)));
    lines.extend(added.map(|it| format!("{KIND}: deploy it for {}, and list it.", token.show(it))));
    lines.extend(plan.kept.iter().map(|kept| format!("{kept}.")));
    lines.push(match plan.is_empty() {
        true => "There is nothing to upgrade.".into(),
        false => format!(
            "That ties up {} in deposits, and costs the fees of a few transactions.\nGames under way \
             finish in the old contracts. An open table there can only be left, with its stake.",
            token.show(deposits)
        ),
    });
    let mut text = lines.join("\n");
    let before = node.balance(owner.account())?;
    if !args.dry_run && !plan.is_empty() {
        text.lines().for_each(stderr::say);
        if before < deposits {
            return Err(anyhow!(ChainError::CannotAfford(Address(owner.account()))));
        }
        ensure!(args.yes || confirm("Go on?")?, "nothing was upgraded");
        plan.apply(node, &mut |step| stderr::say(step))?;
    }
    let suite = Suite::find(node, manager)?;
    let spent = before.saturating_sub(node.balance(owner.account())?);
    if !args.dry_run && has_file {
        session.deployment.write(&suite)?;
    }
    if !args.dry_run && !plan.is_empty() {
        check_wiring(&mut session.node, &suite)?;
        text = format!(
            "The suite is upgraded and its wiring checked. This run spent {}.",
            token.show(spent)
        );
    }
    let mut changes = Vec::from_iter(plan.changes.iter().map(|change| row(change, &token)));
    changes.extend(plan.tournament.map(|(contract, deposit)| {
        json!({ "game": KIND, "contract": Address(contract), "retired": [], "deposit": token.number(deposit) })
    }));
    let json = json!({
        "plan": changes,
        "kept": plan.kept,
        "deposits": token.number(deposits),
        "contracts": suite,
        "spent": token.number(spent),
    });
    Ok(Reply::new(text, json))
}

fn line(Change { kind, replaced, retired, deposit, .. }: &Change, token: &Token) -> String {
    let old = Vec::from_iter(retired.iter().map(|old| Address(*old).to_string())).join(", ");
    let Some((_, origin)) = replaced else { return format!("{kind}: retire {old}.") };
    let origin = match origin {
        Origin::Released(version) => format!("version {version}"),
        _ => "no release".into(),
    };
    format!(
        "{kind}: deploy today's for {}, copy the settings, list it, and retire {old} ({origin}).",
        token.show(*deposit)
    )
}

fn row(change: &Change, token: &Token) -> Value {
    json!({
        "game": change.kind.name(),
        "contract": Address(change.current),
        "retired": Vec::from_iter(change.retired.iter().copied().map(Address)),
        "deposit": token.number(change.deposit),
    })
}

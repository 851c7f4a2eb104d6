//! `inkade invitation`: who may enter a site for members.

use super::output::Reply;
use anyhow::{Context, Result};
use inkade_core::site::Invite;
use inkade_native::{
    chain::node::TIMEOUT,
    failure::{Code, WithCode},
    session::Options,
    site::{inviting, owners_codes, Site},
};
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a link for a person or a group, under a name that only you see.
    Add { name: String },
    /// Show every link.
    List,
    /// Shut out everyone who has come in by a link.
    Revoke { name: String },
}

pub fn run(command: Command, options: &Options) -> Result<Reply> {
    let owner =
        options.key()?.context("give the site's owner.key as --key-file").code(Code::Key)?;
    let url = options.site.as_ref().context("which site? Give --site").code(Code::Site)?;
    let change = match command {
        Command::Add { name } => Invite { add: Some(name), revoke: None },
        Command::List => Invite::default(),
        Command::Revoke { name } => Invite { add: None, revoke: Some(name) },
    };
    let site = Site::reach(&inviting(url, &owners_codes(&owner)[0]), TIMEOUT)
        .context("the site's owner.key is what lets this in")?;
    let mut invitations = site.invitations(&owner, &change)?;
    invitations.retain(|it| change.add.as_ref().is_none_or(|name| name.trim() == it.name));
    let links = Vec::from_iter(invitations.iter().map(|it| (&it.name, inviting(url, &it.code))));
    let text = match &change.revoke {
        Some(_) => "It is revoked.".into(),
        None if links.is_empty() => "Nobody is invited yet.".into(),
        None => String::from_iter(
            links.iter().map(|(name, link)| format!("{link}  {}\n", name.escape_debug())),
        ),
    };
    let links = links.iter().map(|(name, link)| json!({ "name": name, "link": link.as_str() }));
    Ok(Reply::new(text, json!({ "invitations": Vec::from_iter(links) })))
}

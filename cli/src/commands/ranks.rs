//! `inkade rank`, `leaderboard` and `badge`.

use super::output::Reply;
use anyhow::Result;
use inkade_core::{
    address::{parse_address, Address},
    contracts::registry,
    notation::excerpt,
};
use inkade_native::{chain::Client, session::Session};
use inkade_psp34::{Id, PSP34Metadata};
use inkade_traits::AccountId;
use rank_registry::{Rank, Statistics};
use serde_json::json;

#[derive(Debug, clap::Args)]
pub struct Whose {
    /// The wallet [default: yours]
    #[arg(value_parser = parse_address)]
    address: Option<AccountId>,
}

impl Whose {
    pub fn wallet(&self, session: &Session) -> Result<AccountId> {
        self.address.map_or_else(|| session.wallet(), Ok)
    }
}

#[derive(clap::Args)]
pub struct BadgeArgs {
    #[command(subcommand)]
    command: Option<BadgeCommand>,
}

#[derive(clap::Subcommand)]
enum BadgeCommand {
    /// Show a wallet's badge. This is the default.
    Show(Whose),
    /// Mint your badge, once.
    Mint,
    /// Raise your badge to your rank.
    Upgrade,
}

pub fn rank(session: &mut Session, whose: &Whose) -> Result<Reply> {
    let wallet = whose.wallet(session)?;
    let ranks = session.registry()?;
    let profile = session.node.view(registry(ranks).profile(wallet))?;
    let next = profile.rank.next();
    let mut text =
        format!("{}\n{}, with {} points.", Address(wallet), profile.rank.name(), profile.points);
    if let Some((rank, points)) = next {
        text += &format!(" {} more reach {}.", points.saturating_sub(profile.points), rank.name());
    }
    let mut games = serde_json::Map::new();
    for Statistics { kind, played, won, drawn, rating } in &profile.games {
        text += &format!("\n{}: {played} played, {won} won, {drawn} drawn", excerpt(kind));
        text += &rating.map(|rating| format!(", rated {rating}")).unwrap_or_default();
        games.insert(
            kind.clone(),
            json!({ "played": played, "won": won, "drawn": drawn, "rating": rating }),
        );
    }
    let json = json!({
        "wallet": Address(wallet),
        "points": profile.points,
        "rank": profile.rank.name(),
        "next_rank_at": next.map(|(_, points)| points),
        "badge": profile.badge.map(|badge| badge.rank.name()),
        "games": games,
    });
    Ok(Reply::new(text, json))
}

pub fn leaderboard(session: &mut Session) -> Result<Reply> {
    let ranks = session.registry()?;
    let mut text = String::new();
    let mut rows = Vec::new();
    for (place, standing) in (1..).zip(session.node.view(registry(ranks).leaderboard())?) {
        let wallet = Address(standing.wallet);
        let points = standing.points;
        let rank = Rank::of(standing.points).name();
        text += &format!("{place:>2}  {wallet}  {points:>8}  {rank}\n");
        rows.push(json!({ "place": place, "wallet": wallet, "points": points, "rank": rank }));
    }
    Ok(Reply::new(
        if rows.is_empty() { "Nobody has points yet.".into() } else { text },
        json!({ "leaderboard": rows }),
    ))
}

pub fn badge(session: &mut Session, args: &BadgeArgs) -> Result<Reply> {
    let ranks = session.registry()?;
    let wallet = match &args.command {
        Some(BadgeCommand::Show(whose)) => whose.wallet(session)?,
        _ => session.wallet()?,
    };
    match args.command {
        Some(BadgeCommand::Mint) => drop(session.send(registry(ranks).mint_badge())?),
        Some(BadgeCommand::Upgrade) => drop(session.send(registry(ranks).upgrade_badge())?),
        _ => {}
    }
    let profile = session.node.view(registry(ranks).profile(wallet))?;
    let Some(badge) = profile.badge else {
        let json = json!({ "wallet": Address(wallet), "badge": null });
        return Ok(Reply::new("No badge yet. `inkade badge mint` mints one.", json));
    };
    let image =
        session.node.view(registry(ranks).get_attribute(Id::U64(badge.serial), "image".into()))?;
    let image = image.unwrap_or_default();
    let upgradable = badge.rank < profile.rank;
    let mut text =
        format!("Badge {}: {} ({})", badge.serial, badge.rank.name(), image.escape_debug());
    if upgradable {
        text += &format!("\n`inkade badge upgrade` raises it to {}.", profile.rank.name());
    }
    let badge = json!({ "id": badge.serial, "rank": badge.rank.name(), "image": image, "upgradable": upgradable });
    Ok(Reply::new(text, json!({ "wallet": Address(wallet), "badge": badge })))
}

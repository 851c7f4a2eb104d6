//! `inkade rank`, `leaderboard` and `badge`.

use super::{names::with_names, output::Reply};
use anyhow::Result;
use inkade_core::{
    address::Address,
    contracts::registry,
    games::Kind,
    index::{Board, Placing},
    names::{person, Who},
    notation::excerpt,
};
use inkade_native::{chain::Client, session::Session};
use inkade_psp34::{Id, PSP34Metadata};
use inkade_traits::AccountId;
use rank_registry::{Rank, Standing, Statistics};
use serde_json::json;

#[derive(Debug, clap::Args)]
pub struct Whose {
    /// The wallet, or its name at the site [default: yours]
    #[arg(value_parser = Who::parse)]
    address: Option<Who>,
}

impl Whose {
    pub fn wallet(&self, session: &Session) -> Result<AccountId> {
        self.address.as_ref().map_or_else(|| session.wallet(), |who| session.wallet_of(who))
    }
}

#[derive(clap::Args)]
pub struct Ranking {
    /// All points, this week's, or a game's ratings. All but the first need a site.
    #[arg(default_value = "points", value_parser = ["points", "week", "chess", "checkers"])]
    board: String,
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
    Ok(with_names(Reply::new(text, json), session))
}

/// The registry's own list, without the house's bots.
fn most_points(session: &mut Session) -> Result<Vec<Placing>> {
    let ranks = session.registry()?;
    let mut standings = session.node.view(registry(ranks).leaderboard())?;
    let bots = Vec::from_iter(session.site.iter().flat_map(|site| &site.about.bots));
    standings.retain(|standing| bots.iter().all(|bot| bot.wallet.0 != standing.wallet));
    let placing = |(place, Standing { wallet, points })| Placing {
        place,
        wallet: Address(wallet),
        score: points.try_into().unwrap_or(i64::MAX),
    };
    Ok((1..).zip(standings).map(placing).collect())
}

pub fn leaderboard(session: &mut Session, Ranking { board }: &Ranking) -> Result<Reply> {
    let mut query = vec![("board", board.clone()), ("at", session.node.best_block()?.to_string())];
    query.extend(session.wallet().map(|wallet| ("player", Address(wallet).to_string())));
    let indexed = session.require_site().and_then(|site| site.read::<Board>("leaderboard", &query));
    let Board { leaders, own } = match &**board {
        "points" => {
            Board { leaders: most_points(session)?, own: indexed.ok().and_then(|it| it.own) }
        }
        _ => indexed?,
    };
    let below = own.filter(|own| leaders.iter().all(|leader| leader.wallet != own.wallet));
    let wallets = Vec::from_iter(leaders.iter().chain(&below).map(|it| it.wallet.0));
    let (people, mut text) = (session.people(&wallets), String::new());
    let mut row = |&Placing { place, wallet, score }: &Placing| {
        let mut row = json!({ "place": place, "wallet": wallet });
        row[if Kind::named(board).is_some() { "rating" } else { "points" }] = score.into();
        text += &format!("{place:>2}  {wallet}  {score:>8}");
        if board == "points" {
            let rank = Rank::of(score as u64).name();
            (text, row["rank"]) = (format!("{text}  {rank:<7}"), rank.into());
        }
        if let Some(person) = person(&people, wallet.0) {
            (text, row["name"]) = (format!("{text}  {person}"), json!(person.name));
        }
        text = format!("{}\n", text.trim_end());
        row
    };
    let mut json = json!({ "leaderboard": Vec::from_iter(leaders.iter().map(&mut row)) });
    if let Some(own) = &below {
        json["own"] = row(own);
    }
    Ok(Reply::new(if wallets.is_empty() { "Nobody has points yet.".into() } else { text }, json))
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

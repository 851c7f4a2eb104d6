//! `inkade gangwars`.

use super::{
    gangwars_view,
    output::{parse_seconds, snake, words, Reply},
    ranks::Whose,
    table::{Args, Common, Run, Sender},
};
use crate::{
    chain::{parse_address, Address, Chain, Client},
    contracts::{crates, game, gangwars},
    games::{
        gangwars::{
            bot::MEDIC_BELOW,
            crates_of,
            roster::{attestor, Roster, Ticket},
            verify,
        },
        Kind,
    },
    session::Session,
};
use ::gangwars::{Entry, Format, Terms};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    call::AnyCall,
    due::{Chore, Exit},
    once::{deed, released, Subject, Verb, Wish},
};
use inkade_psp34::{Id, PSP34};
use inkade_rules::gangwars::Mode;
use inkade_table::Game;
use inkade_traits::{AccountId, CrateId, GameId, Timestamp};
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Open a battle. Only the owner can open one that is not casual.
    Create(Create),
    /// Sign a character from a roster file for a wallet, and print the ticket.
    Attest {
        id: GameId,
        #[arg(value_name = "WALLET", value_parser = parse_address)]
        player: AccountId,
        /// The character's nft_id.
        character: u64,
        /// The roster file [default: the sample, with 101 to 110]
        #[arg(long, value_name = "FILE")]
        roster: Option<PathBuf>,
        /// How long the ticket counts.
        #[arg(long, value_name = "TIME", default_value = "1d", value_parser = parse_seconds)]
        expires_in: u32,
    },
    /// Take a seat.
    Join(Join),
    /// Give up your seat before the battle is full, and get any crate back.
    Leave { id: GameId },
    /// Reveal your secret, once the battle is full.
    Reveal { id: GameId },
    /// Start, simulate, finish and report whatever is due.
    Run {
        /// The battle [default: each of the newest]
        id: Option<GameId>,
        /// How many of the newest battles to look at.
        #[arg(long, default_value_t = 200, conflicts_with = "id")]
        limit: usize,
    },
    /// Collect the crates that you earned, or the one that you spent on a cancelled battle.
    Claim { id: GameId },
    /// Recompute a finished battle, and compare each round with the chain's events.
    Verify { id: GameId },
    /// Show the characters of casual battles.
    Roster,
    /// Show a wallet's loot crates.
    Crates(Whose),
    /// Give one of your loot crates away.
    Give {
        #[arg(value_name = "CRATE")]
        crate_id: CrateId,
        #[arg(value_name = "ADDRESS", value_parser = parse_address)]
        to: AccountId,
    },
    #[command(flatten)]
    Common(Common),
}

#[derive(Debug, clap::Args)]
pub struct Create {
    /// Characters from the built-in roster, and no secrets: no points, and no crates.
    #[arg(long, conflicts_with_all = ["crates_for_playing", "crates_for_winning"])]
    casual: bool,
    /// Three against three, One on One alone, and no medic kits.
    #[arg(long, conflicts_with_all = ["team_size", "modes"])]
    classic: bool,
    /// 3, 4 or 5.
    #[arg(long, value_name = "N", default_value_t = 5)]
    team_size: u8,
    /// The modes allowed beside one-on-one, such as ambush,all-out [default: all 24]
    #[arg(long, value_delimiter = ',', value_parser = parse_mode)]
    modes: Vec<Mode>,
    /// How long players can join.
    #[arg(long, value_name = "TIME", default_value = "1d", value_parser = parse_seconds)]
    registration: u32,
    /// How long they have to reveal once the battle is full.
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = parse_seconds)]
    reveal: u32,
    /// The most rounds, up to 1000 [default: 100]
    #[arg(long, value_name = "N")]
    rounds: Option<u16>,
    /// The crates for everyone who reveals, up to 5.
    #[arg(long, value_name = "N", default_value_t = 1)]
    crates_for_playing: u8,
    /// The further crates for each winner, up to 5.
    #[arg(long, value_name = "N", default_value_t = 1)]
    crates_for_winning: u8,
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("entry").required(true))]
pub struct Join {
    id: GameId,
    /// The file that the attestor made for you with `attest`.
    #[arg(long, value_name = "FILE", group = "entry")]
    ticket: Option<PathBuf>,
    /// For a casual battle: a character of the `roster`, 0 to 9.
    #[arg(long, value_name = "NUMBER", group = "entry")]
    character: Option<u8>,
    /// Spend this loot crate for its boost.
    #[arg(long = "crate", value_name = "CRATE", conflicts_with = "character")]
    spend: Option<CrateId>,
    /// The health below which your fighter uses a medic kit.
    #[arg(long, value_name = "HEALTH", default_value_t = MEDIC_BELOW)]
    medic_below: u16,
}

fn parse_mode(text: &str) -> Result<Mode> {
    let name = |mode: &Mode| words(mode).replace(' ', "-");
    let typed = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
    let all = || Mode::all().map(|mode| name(&mode)).collect::<Vec<_>>().join(", ");
    Mode::all().find(|mode| name(mode) == typed).with_context(|| format!("the modes are {}", all()))
}

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Gangwars, args)?;
    let contract = run.contract;
    let mut calls = gangwars(run.contract);
    match command {
        Command::Common(command) => run.common(command),
        Command::Create(terms) => create(&mut run, terms),
        Command::Attest { id, player, character, roster, expires_in } => {
            let character =
                roster.map_or(Ok(Roster::sample()), |path| Roster::read(&path))?.find(character)?;
            let key = attestor(&run.session.key()?)?;
            let is_attestor = run.node().view(calls.partners())?.attestor == Some(key.account());
            let address = Address(key.account());
            ensure!(is_attestor, "this key does not attest here; the owner can run `inkade admin attestor {address}`");
            run.table(id)?;
            let expires_at = run.node().now()? + Timestamp::from(expires_in) * 1000;
            let ticket =
                Ticket::sign(&key, contract, id, player, character, expires_at)?.to_json()?;
            Ok(Reply::new(format!("{ticket:#}"), ticket))
        }
        Command::Join(Join { id, ticket, character, spend, medic_below }) => {
            let released_as =
                released::gangwars_join(id, ticket.as_deref(), character, spend, medic_below);
            let wallet = run.session.wallet()?;
            let attested = ticket
                .map(|path| Ticket::read(&path)?.attested(contract, id, wallet))
                .transpose()?;
            run.sit(Some(id), 0, Some(released_as), |commit| {
                let entry = match attested {
                    None => Entry::Roster(character.context("give --ticket or --character")?),
                    Some(attested) => Entry::Attested { attested, commitment: commit()?, spend },
                };
                Ok(AnyCall::new(gangwars(contract).join(id, entry, medic_below)))
            })?;
            run.chores(id, &[Chore::Reveal])?;
            run.show(id)
        }
        Command::Leave { id } => run.exit(id, Exit::Leave),
        Command::Reveal { id } => {
            ensure!(
                run.chores(id, &[Chore::Reveal])? > 0,
                "no secret of yours is due in battle {id}"
            );
            run.show(id)
        }
        Command::Run { id: Some(id), .. } => {
            advance(&mut run, id)?;
            run.conclude(id)
        }
        Command::Run { id: None, limit } => run_all(&mut run, limit),
        Command::Claim { id } => {
            advance(&mut run, id)?;
            run.send_plain(
                id,
                Sender::Seat,
                "the claim of crates",
                AnyCall::new(calls.claim_crates(id)),
            )?;
            let wallet = run.session.wallet()?;
            Ok(show_crates(&mut run, wallet)?.headed("Claimed."))
        }
        Command::Verify { id } => {
            Ok(gangwars_view::verified(id, &verify(run.node(), contract, id)?))
        }
        Command::Roster => {
            let roster =
                (0..=u8::MAX).map_while(|number| run.node().view(calls.roster(number)).transpose());
            Ok(gangwars_view::roster(&roster.collect::<Result<Vec<_>, _>>()?))
        }
        Command::Crates(whose) => {
            let wallet = whose.wallet(run.session)?;
            show_crates(&mut run, wallet)
        }
        Command::Give { crate_id, to } => {
            let loot = run.node().view(calls.partners())?.crates;
            run.session.send(crates(loot).transfer(to, Id::U64(crate_id), Vec::new()))?;
            let wallet = run.session.wallet()?;
            Ok(show_crates(&mut run, wallet)?
                .headed(&format!("Gave crate {crate_id} to {}.", Address(to))))
        }
    }
}

fn create(run: &mut Run, create: Create) -> Result<Reply> {
    let Create { casual, team_size, modes, .. } = create;
    let terms = Terms {
        casual,
        format: if create.classic { Format::Classic } else { Format::Full { team_size, modes } },
        registration_seconds: create.registration,
        reveal_seconds: create.reveal,
        max_rounds: create.rounds,
        crates_for_playing: if casual { 0 } else { create.crates_for_playing },
        crates_for_winning: if casual { 0 } else { create.crates_for_winning },
    };
    let player = run.player()?;
    let owner = (!casual).then(|| run.session.key()).transpose()?;
    let call = AnyCall::new(gangwars(run.contract).create(terms));
    let deed = |_: &[u8]| Some(deed(&call.request));
    let wish = Wish::new(Subject::new(run.contract, Verb::Create), "a new battle".into(), &deed);
    let done = run.session.once(Some(run.kind), wish, &mut |node| {
        Ok((owner.clone().map_or_else(|| player.any_signer(node), Ok)?, call.clone()))
    })?;
    run.show(done.game.context("no battle was created")?)
}

/// Takes a battle as far as it can go, and tells how many transactions that took.
fn advance(run: &mut Run, id: GameId) -> Result<usize> {
    run.chores(id, &[Chore::CloseLobby, Chore::Reveal, Chore::Run, Chore::Finish])
}

fn run_all(run: &mut Run, limit: usize) -> Result<Reply> {
    let contract = run.contract;
    let mut text = String::new();
    let mut rows = Vec::new();
    for id in (1..=run.node().view(game(contract).config())?.games).rev().take(limit) {
        let sent = advance(run, id)?;
        let ending = run.conclude(id)?.json["ending"].take();
        if sent > 0 {
            text += &format!(
                "Battle {id}: {}\n",
                ending.as_str().unwrap_or("waiting").replace('_', " ")
            );
            rows.push(json!({ "id": id, "transactions": sent, "ending": ending }));
        }
    }
    Ok(Reply::new(
        if rows.is_empty() { "Nothing is due.".into() } else { text },
        json!({ "battles": rows }),
    ))
}

fn show_crates(run: &mut Run, wallet: AccountId) -> Result<Reply> {
    let loot = run.session.node.view(gangwars(run.contract).partners())?.crates;
    let owned = crates_of(run.node(), loot, wallet)?;
    let text: String =
        owned.iter().map(|(id, boost)| format!("Crate {id}: {}\n", words(boost))).collect();
    let rows: Vec<_> =
        owned.iter().map(|(id, boost)| json!({ "id": id, "boost": snake(boost) })).collect();
    Ok(Reply::new(
        if rows.is_empty() { "No crates.".into() } else { text },
        json!({ "crates": rows }),
    ))
}

//! `inkade gangwars`.

use super::{
    aim::{Aim, Aimed},
    gangwars_view,
    output::{vouched, Reply},
    ranks::Whose,
    table::{Args, Common, Run},
};
use ::gangwars::{Format, Terms};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    address::{parse_address, Address, Recipient},
    call::AnyCall,
    contracts::{crates, game, gangwars},
    due::{seat_of, Chore, Exit},
    engine::{
        seating::{Entrant, Fighter, Seating},
        Right, Task,
    },
    games::{
        gangwars::{bot::MEDIC_BELOW, has_claim},
        order::Order,
        Kind,
    },
    notation::{snake, words},
    text::parse_seconds,
};
use inkade_native::{
    chain::{Chain, Client},
    contracts::list_games,
    games::gangwars::{
        crates_of, open_ranked,
        roster::{attestor, Roster, Ticket},
        verify,
    },
    session::Session,
    stderr,
};
use inkade_psp34::{Id, PSP34};
use inkade_rules::gangwars::Mode;
use inkade_table::{Game, Summary};
use inkade_traits::{AccountId, CrateId, GameId, Timestamp};
use serde_json::json;
use std::path::PathBuf;

/// Among how many of a wallet's newest battles `crates` looks for those that wait.
const CLAIMS_DEPTH: usize = 200;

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
    /// Have the site's bots take the free seats of a battle that you have joined. In a ranked
    /// one it says that you are ready, and they come once all are.
    Fill { id: GameId },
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
        #[arg(value_name = "ADDRESS", value_parser = Recipient::parse)]
        to: Recipient,
        /// Do not ask about an address in hex.
        #[arg(long)]
        yes: bool,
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
#[command(group = clap::ArgGroup::new("entry"))]
pub struct Join {
    /// The battle [default: the ranked one that is open]
    id: Option<GameId>,
    /// The file that the attestor made for you with `attest` [default: ask the site]
    #[arg(long, value_name = "FILE", group = "entry")]
    ticket: Option<PathBuf>,
    /// For a casual battle: a character of the `roster`, 0 to 9 [default: the first that is free]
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

impl Aimed for Command {
    fn aim(&self) -> Aim {
        match *self {
            Self::Create(_)
            | Self::Attest { .. }
            | Self::Join(_)
            | Self::Fill { .. }
            | Self::Run { id: None, .. }
            | Self::Roster
            | Self::Crates(_)
            | Self::Give { .. } => Aim::Current,
            Self::Verify { id } => Aim::Reads(id),
            Self::Leave { id }
            | Self::Reveal { id }
            | Self::Run { id: Some(id), .. }
            | Self::Claim { id } => Aim::Acts(id),
            Self::Common(ref command) => command.aim(),
        }
    }
}

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Gangwars.name(), args)?;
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
        Command::Join(terms) => join(&mut run, terms),
        Command::Fill { id } => run.fill(id),
        Command::Leave { id } => run.exit(id, Exit::Leave),
        Command::Reveal { id } => {
            run.chores(id, &[Chore::Reveal])?;
            ensure!(
                own_ticket(&mut run, id)?.is_some_and(|ticket| ticket.revealed),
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
            if !own_ticket(&mut run, id)?.is_some_and(|ticket| ticket.claimed) {
                let task =
                    Task::new(AnyCall::new(calls.claim_crates(id)), Right::seat(&run.table(id)?));
                run.send_plain(id, "the claim of crates", task)?;
            }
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
        Command::Give { crate_id, to, yes } => {
            let to = vouched(to, yes)?;
            let loot = run.node().view(calls.partners())?.crates;
            run.session.send(crates(loot).transfer(to, Id::U64(crate_id), Vec::new()))?;
            let wallet = run.session.wallet()?;
            Ok(show_crates(&mut run, wallet)?
                .headed(&format!("Gave crate {crate_id} to {}.", Address(to))))
        }
    }
}

fn own_ticket(run: &mut Run, id: GameId) -> Result<Option<::gangwars::Ticket>> {
    let view = run.session.node.ask(gangwars(run.contract).game(id))?;
    Ok(run.player()?.seat(&view.table).map(|seat| view.tickets[usize::from(seat)]))
}

fn join(run: &mut Run, Join { id, ticket, character, spend, medic_below }: Join) -> Result<Reply> {
    let contract = run.contract;
    let id = id.map_or_else(
        || open_ranked(run.node(), contract)?.context("no ranked battle is open"),
        Ok,
    )?;
    let game_ref = run.game_ref(id);

    let player = run.player()?;
    let is_casual = run.node().ask(gangwars(contract).game(id))?.terms.casual;
    let ticket = match ticket {
        Some(path) => Some(Ticket::read(&path)?),
        None if character.is_some() || is_casual => None,
        None => {
            let site = run
                .session
                .require_site()
                .context("a ranked battle needs --ticket, or a site to ask for one")?;
            Some(site.ticket(game_ref, player.wallet, &player.prover()?)?)
        }
    };
    let attested = ticket.map(|ticket| ticket.attested(contract, id, player.wallet)).transpose()?;
    ensure!(attested.is_some() || spend.is_none(), "a casual battle takes no crate");
    let fighter = match attested {
        Some(attested) => Fighter::Attested(attested, spend),
        None => character.map_or(Fighter::Free(0), Fighter::Chosen),
    };
    run.join(id, 0, Entrant { fighter, medic_below, move_key: None })?;
    run.chores(id, &[Chore::Reveal])?;
    run.show(id)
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
    if !casual && run.session.node.view(gangwars(run.contract).partners())?.attestor.is_none() {
        stderr::say("There is no attestor, so nobody can join this battle until you run `inkade admin attestor`.");
    }
    if !casual {
        run.session.key()?;
    }
    let id = run.sit(&Seating::open(run.contract, Order::Gangwars(terms), 0, &[], None))?;
    run.show(id)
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
    let mut lines =
        Vec::from_iter(owned.iter().map(|(id, boost)| format!("Crate {id}: {}", words(boost))));
    let rows: Vec<_> =
        owned.iter().map(|(id, boost)| json!({ "id": id, "boost": snake(boost) })).collect();
    let mut unclaimed = Vec::new();
    for Summary { id, table } in
        list_games(&mut run.session.node, run.contract, Some(wallet), CLAIMS_DEPTH)?
    {
        let view = run.session.node.ask(gangwars(run.contract).game(id))?;
        if let Some(seat) = seat_of(wallet, &table).filter(|seat| has_claim(&view, *seat)) {
            // A cancelled battle gives back the one that was spent.
            let count = view.loot(seat).len().max(1);
            lines.push(format!("Battle {id} holds {count} more: `inkade gangwars claim {id}`"));
            unclaimed.push(json!({ "battle": id, "crates": count }));
        }
    }
    let text = if lines.is_empty() { "No crates.".into() } else { lines.join("\n") };
    Ok(Reply::new(text, json!({ "crates": rows, "unclaimed": unclaimed })))
}

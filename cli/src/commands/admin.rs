//! `inkade admin`: all that an owner can do.

use super::{
    admin_view::{changes, show},
    output::{vouched, Reply},
};
use anyhow::{Context, Result};
use clap::ValueEnum;
use inkade_core::{
    address::{parse_address, Address, Recipient},
    contracts::{self, crates, game, gangwars, halts, ownable, registry, solitaire},
    engine::settings::Change,
    games::Kind,
    notation::excerpt,
    text::parse_seconds,
    token::parse_percent,
};
use inkade_native::{
    chain::Client, deploy::halts::allowance_of, games::gangwars::roster::attestor, session::Session,
};
use inkade_table::{Game, Halts};
use inkade_traits::{AccountId, Listing, Ownable};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show every contract's owner and settings.
    Show,
    /// Show the fees earned, what waits to be withdrawn, and what each of a site's duties has spent.
    Accounts,
    /// Change the settings for a game's future tables.
    Game(GameSettings),
    /// Set the time that a block accounts for in a game's future tables. Any more is a halt.
    BlockAllowance {
        /// A game's name, or an address.
        contract: String,
        /// A little more than the block time, such as 1250ms, or off if blocks come on demand.
        #[arg(value_name = "TIME", value_parser = parse_allowance)]
        allowance: Allowance,
    },
    /// Change the manager's settings.
    #[command(arg_required_else_help = true)]
    Manager {
        /// The most points that a wallet earns in a day.
        #[arg(long, value_name = "POINTS")]
        daily_cap: Option<u64>,
        /// The least deposit of a channel.
        #[arg(long, value_name = "AMOUNT")]
        min_deposit: Option<String>,
    },
    /// Set what the image URIs of badges begin with.
    BaseUri { uri: String },
    /// Let an account deal solitaire.
    Dealer {
        #[arg(value_parser = parse_address)]
        address: AccountId,
        /// Stop it from accepting games instead.
        #[arg(long)]
        remove: bool,
    },
    /// Set what a committed game of solitaire pays its dealer.
    DealerPrice { amount: String },
    /// Name the account that signs Gangwars characters.
    Attestor {
        /// An ECDSA account [default: the one with which your own key attests]
        #[arg(value_parser = parse_address)]
        address: Option<AccountId>,
    },
    /// Let a game mint and spend loot crates, or change its listing there.
    CrateListing {
        /// A game's name, or an address.
        contract: String,
        #[arg(default_value = "active")]
        listing: Trust,
    },
    /// Add a game contract to the manager's directory.
    ListGame {
        #[arg(value_parser = parse_address)]
        address: AccountId,
        /// The name under which its statistics are kept, such as chess.
        kind: String,
        /// Keep Elo ratings. Chess and checkers always do.
        #[arg(long)]
        rated: bool,
    },
    /// Retire, revoke or restore a game.
    SetListing {
        /// A game's name, or an address.
        contract: String,
        listing: Trust,
    },
    /// List a manager in the registry, or change its listing.
    ListManager {
        #[arg(value_parser = parse_address)]
        address: AccountId,
        #[arg(default_value = "active")]
        listing: Trust,
    },
    /// Name a contract's next owner, or with no address withdraw the proposal.
    ProposeOwner {
        /// manager, rank-registry, lootcrate, tournament, a game's name, or an address.
        contract: String,
        #[arg(value_parser = Recipient::parse)]
        address: Option<Recipient>,
        /// Do not ask about an address in hex.
        #[arg(long)]
        yes: bool,
    },
    /// Take over a contract for which you were proposed.
    AcceptOwner {
        /// manager, rank-registry, lootcrate, tournament, a game's name, or an address.
        contract: String,
    },
}

#[derive(clap::Args)]
pub struct GameSettings {
    /// A game's name, or an address.
    contract: String,
    /// The fee on the loser's stake, from 0 to 5, such as 2.5.
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fee: Option<u16>,
    /// Whose credit the fees are.
    #[arg(long, value_name = "ADDRESS", value_parser = Recipient::parse)]
    fee_account: Option<Recipient>,
    /// How long a game waits for players.
    #[arg(long, value_name = "TIME", value_parser = parse_seconds)]
    lobby: Option<u32>,
    /// How long a game waits for a first move, an opening link or a dealer.
    #[arg(long, value_name = "TIME", value_parser = parse_seconds)]
    grace: Option<u32>,
    /// Whether new games are refused.
    #[arg(long)]
    paused: Option<bool>,
    /// Do not ask about an address in hex.
    #[arg(long)]
    yes: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Trust {
    Active,
    Retired,
    Revoked,
}

impl From<Trust> for Listing {
    fn from(trust: Trust) -> Self {
        match trust {
            Trust::Active => Self::Active,
            Trust::Retired => Self::Retired,
            Trust::Revoked => Self::Revoked,
        }
    }
}

/// In milliseconds.
#[derive(Clone, Copy)]
pub struct Allowance(Option<u32>);

fn parse_allowance(text: &str) -> Result<Allowance> {
    if text == "off" {
        return Ok(Allowance(None));
    }
    let millis = humantime::parse_duration(text)?.as_millis().try_into();
    Ok(Allowance(Some(millis.ok().context("that is too long")?)))
}

fn find(session: &mut Session, name: &str) -> Result<AccountId> {
    match (name, Kind::from_str(name, true)) {
        ("manager", _) => session.manager(),
        ("registry" | "rank-registry", _) => session.registry(),
        ("lootcrate", _) => {
            let battles = session.game(Kind::Gangwars)?;
            Ok(session.node.view(gangwars(battles).partners())?.crates)
        }
        (inkade_core::tournament::KIND, _) => {
            let manager = session.manager()?;
            inkade_native::tournaments::contract(&mut session.node, manager)
        }
        (_, Ok(kind)) => session.game(kind),
        _ => parse_address(name)
            .with_context(|| format!("{} is not a contract's name", excerpt(name))),
    }
}

pub fn run(session: &mut Session, command: Command) -> Result<Reply> {
    let manager = session.manager()?;
    let ranks = session.registry()?;
    let before = show(session, manager, ranks)?;
    match command {
        Command::Show => return Ok(before),
        Command::Accounts => return super::accounts::show(session),
        Command::Game(GameSettings { contract, fee, fee_account, lobby, grace, paused, yes }) => {
            let change = Change::Game {
                contract: find(session, &contract)?,
                fee_account: fee_account.map(|account| vouched(account, yes)).transpose()?,
                fee_bps: fee,
                lobby_seconds: lobby,
                grace_seconds: grace,
                paused,
            };
            session.configure(change).map(|()| Vec::new())
        }
        Command::BlockAllowance { contract, allowance } => {
            let contract = find(session, &contract)?;
            allowance_of(&mut session.node, contract)?.context(
                "this contract is too old to make up for halts; run `inkade deploy --upgrade`",
            )?;
            session.send(halts(contract).set_block_allowance(allowance.0))
        }
        Command::Manager { daily_cap, min_deposit } => {
            let min_deposit = min_deposit.map(|text| session.amount(&text)).transpose()?;
            let change = Change::Manager { contract: manager, daily_cap, min_deposit };
            session.configure(change).map(|()| Vec::new())
        }
        Command::BaseUri { uri } => session.send(registry(ranks).set_base_uri(uri)),
        Command::Dealer { address, remove } => {
            let contract = session.game(Kind::Solitaire)?;
            session.send(solitaire(contract).list_dealer(address, !remove))
        }
        Command::DealerPrice { amount } => {
            let contract = session.game(Kind::Solitaire)?;
            session.send(solitaire(contract).set_price(session.amount(&amount)?))
        }
        Command::Attestor { address } => {
            let contract = session.game(Kind::Gangwars)?;
            let own = attestor(&session.key()?)?.account();
            session.send(gangwars(contract).set_attestor(Some(address.unwrap_or(own))))
        }
        Command::CrateListing { contract, listing } => {
            let contract = find(session, &contract)?;
            let loot = find(session, "lootcrate")?;
            session.send(crates(loot).list_game(contract, listing.into()))
        }
        Command::ListGame { address, kind, rated } => {
            // A game under another manager could never report to this one.
            let theirs = session.node.view(game(address).config())?.manager;
            anyhow::ensure!(
                theirs == manager,
                "that game reports to another manager, {}",
                Address(theirs)
            );
            let rated =
                rated || Kind::from_str(&kind, false).is_ok_and(|kind| kind.duel().is_some());
            session.send(contracts::manager(manager).list_game(address, kind, rated))
        }
        Command::SetListing { contract, listing } => {
            let contract = find(session, &contract)?;
            session.send(contracts::manager(manager).set_listing(contract, listing.into()))
        }
        Command::ListManager { address, listing } => {
            session.send(registry(ranks).list_manager(address, listing.into()))
        }
        Command::ProposeOwner { contract, address, yes } => {
            let address = address.map(|address| vouched(address, yes)).transpose()?;
            let contract = find(session, &contract)?;
            session.send(ownable(contract).propose_owner(address))
        }
        Command::AcceptOwner { contract } => {
            let contract = find(session, &contract)?;
            session.send(ownable(contract).accept_owner())
        }
    }?;
    let after = show(session, manager, ranks)?;
    Ok(Reply::new(changes(&before.text, &after.text), after.json))
}

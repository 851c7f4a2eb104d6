//! What the commands of all games share.

use super::{
    duel_view, gangwars_view,
    output::{span, Reply},
    rhascau_view, solitaire_view,
    table_view::{list, merge},
};
use crate::{
    chain::{events_of, parse_address, Address, Chain, ChainError, Client, Emitted, Node, Signer},
    contracts::{game, list_games},
    games::Kind,
    player::Player,
    secrets::random,
    session::Session,
};
use anyhow::{bail, ensure, Context, Result};
use clap::Subcommand;
use inkade_core::{
    call::AnyCall,
    due::{Chore, Exit, Spot, View},
};
use inkade_table::{events::Joined, Game, Status, Table};
use inkade_traits::{AccountId, Balance, GameId, Timestamp};
use serde_json::json;
use std::fmt::{Debug, Display};

/// A game's commands.
#[derive(clap::Args)]
pub struct Args<C: Subcommand> {
    #[command(subcommand)]
    command: C,
    /// A contract other than the newest, to finish a game in one that was retired.
    #[arg(long, global = true, value_name = "ADDRESS", value_parser = parse_address)]
    contract: Option<AccountId>,
}

#[derive(Debug, Subcommand)]
pub enum Common {
    /// Show a game.
    Show { id: GameId },
    /// List the open games, or a wallet's games.
    List {
        /// Your own games.
        #[arg(long, conflicts_with = "of")]
        mine: bool,
        /// This wallet's games.
        #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
        of: Option<AccountId>,
        /// The most games to list.
        #[arg(long, default_value_t = 50)]
        limit: usize,
    },
    /// Send an ended game's result for points. Ending a game does this unasked.
    Report { id: GameId },
    /// Give your seat to your channel's burner.
    Key {
        id: GameId,
        /// Remove the seat's key instead.
        #[arg(long)]
        remove: bool,
    },
}

/// One command on one game contract.
pub struct Run<'a> {
    pub session: &'a mut Session,
    pub kind: Kind,
    pub contract: AccountId,
    /// The command as typed, by which a retry is recognised.
    action: String,
}

impl<'a> Run<'a> {
    pub fn new<C: Subcommand + Debug>(
        session: &'a mut Session,
        kind: Kind,
        args: Args<C>,
    ) -> Result<(Self, C)> {
        let contract = args.contract.map_or_else(|| session.game(kind), Ok)?;
        Ok((Self { session, kind, contract, action: format!("{:?}", args.command) }, args.command))
    }

    pub fn common(&mut self, command: Common) -> Result<Reply> {
        let contract = self.contract;
        match command {
            Common::Show { id } => self.show(id),
            Common::List { mine, of, limit } => {
                let wallet = if mine { Some(self.session.wallet()?) } else { of };
                Ok(list(&list_games(self.node(), contract, wallet, limit)?, &self.node().token()))
            }
            Common::Report { id } => {
                self.player()?.send(self.node(), game(contract).report(id))?;
                self.show(id)
            }
            Common::Key { id, remove: true } => {
                self.session.send(game(contract).set_seat_key(id, None))?;
                self.show(id)
            }
            Common::Key { id, remove: false } => {
                let lent = self.player()?.lend_seat(self.node(), contract, id)?;
                ensure!(
                    lent,
                    "there is no working channel on this computer; run `inkade channel open`"
                );
                self.show(id)
            }
        }
    }

    pub fn node(&mut self) -> &mut Node {
        &mut self.session.node
    }

    pub fn spot(&self, id: GameId) -> Spot {
        Spot { contract: self.contract, id }
    }

    pub fn view(&mut self, id: GameId) -> Result<Box<dyn View>> {
        let spot = self.spot(id);
        Ok(self.kind.view(&mut self.session.node, spot)?)
    }

    /// Sends what is due for as long as it is one of these chores, and tells how many that was.
    pub fn chores(&mut self, id: GameId, wanted: &[Chore]) -> Result<usize> {
        let player = self.player()?;
        let spot = self.spot(id);
        let mut sent = 0;
        loop {
            let view = self.view(id)?;
            let errand = player.due(&*view, self.node().now()?).errand();
            let Some(errand) = errand.filter(|errand| wanted.contains(&errand.chore)) else {
                return Ok(sent);
            };
            match player.run(self.node(), spot, view.table(), errand, &mut random) {
                Ok(_) => sent += 1,
                // Someone else got there first.
                Err(error)
                    if matches!(error.downcast_ref(), Some(ChainError::Refused { .. }))
                        && self.view(id)?.encoded() != view.encoded() => {}
                Err(error) => return Err(error),
            }
        }
    }

    pub fn table(&mut self, id: GameId) -> Result<Table> {
        Ok(self.kind.table(&mut self.session.node, self.contract, id)?)
    }

    /// The player under this contract's own manager, the only one whose burner it knows.
    pub fn player(&mut self) -> Result<Player> {
        let hub = self.session.node.view(game(self.contract).config())?.manager;
        self.session.player(hub)
    }

    pub fn show(&mut self, id: GameId) -> Result<Reply> {
        let kind = self.kind;
        let contract = self.contract;
        let mut reply = match kind {
            Kind::Chess | Kind::Checkers => duel_view::show(self.node(), contract, id),
            Kind::Rhascau => {
                let viewer = self.session.wallet().is_ok().then(|| self.player()).transpose()?;
                rhascau_view::show(self.node(), contract, id, viewer.as_ref())
            }
            Kind::Solitaire => solitaire_view::show(self.node(), contract, id),
            Kind::Gangwars => gangwars_view::show(self.node(), contract, id),
        }?;
        reply.text = format!("Game {id} of {kind}\n\n{}", reply.text);
        reply.json = merge(
            json!({ "id": id, "game": kind.name(), "contract": Address(contract) }),
            reply.json,
        );
        Ok(reply)
    }

    /// The amount typed for a flag. It must be typed when `least` is not zero, so
    /// that nobody pays without having said so.
    pub fn consent(&mut self, typed: Option<&str>, flag: &str, least: Balance) -> Result<Balance> {
        match typed {
            Some(text) => self.session.amount(text),
            None if least == 0 => Ok(0),
            None => {
                bail!("this game is for money; add {flag} {}", self.node().token().number(least))
            }
        }
    }

    /// Sends a call that takes a seat, in a game or in a new one, and tells the game.
    pub fn sit(
        &mut self,
        id: Option<GameId>,
        stake: Balance,
        call: impl FnOnce(&Player) -> Result<AnyCall>,
    ) -> Result<GameId> {
        let player = self.player()?;
        let contract = self.contract;
        let events = self.once(id, |node| {
            let call = call(&player)?.paying(stake);
            Ok((player.signer_to_sit(node, stake)?, call))
        })?;
        let id = events_of::<Joined>(&events, contract).first().context("no seat was taken")?.id;
        let table = self.table(id)?;
        if let Err(error) = player.lend_new_seat(self.node(), contract, id, &table) {
            eprintln!(
                "The wallet will sign the moves, as the burner did not get the seat: {error:#}"
            );
        }
        if self.kind == Kind::Rhascau && stake > 0 && table.status == Status::Open {
            eprintln!("Once the table is full you have only the grace period to reveal. `inkade play` waits, and does it for you.");
        }
        Ok(id)
    }

    /// Sends a seat's message.
    pub fn send(
        &mut self,
        id: GameId,
        message: impl FnOnce(&mut Node, &Player) -> Result<AnyCall>,
    ) -> Result<()> {
        let player = self.player()?;
        let kind = self.kind;
        let contract = self.contract;
        self.once(Some(id), |node| {
            let table = kind.table(node, contract, id)?;
            let message = message(node, &player)?;
            Ok((player.signer_at(node, &table)?, message))
        })
        .map(drop)
    }

    /// Sends a seat's message, and shows what came of it.
    pub fn act(&mut self, id: GameId, message: AnyCall) -> Result<Reply> {
        self.send(id, |_, _| Ok(message))?;
        self.conclude(id)
    }

    /// Leaves or resigns a game, or voids one's own.
    pub fn exit(&mut self, id: GameId, exit: Exit) -> Result<Reply> {
        self.act(id, self.kind.exit(self.spot(id), exit))
    }

    /// Makes dry runs see that a game's deadline has passed, if it has.
    pub fn catch_up(&mut self, id: GameId) -> Result<()> {
        let table = self.table(id)?;
        let now = self.node().now()?;
        let wait = span(table.deadline.saturating_sub(now));
        ensure!(
            table.end().is_some() || table.deadline != Timestamp::MAX,
            "this game has no deadline"
        );
        ensure!(table.end().is_some() || now >= table.deadline, "the deadline is {wait} away");
        self.player()?.catch_up(self.node(), table.deadline)
    }

    /// Claims a timeout, as anyone may once the deadline has passed.
    pub fn claim(&mut self, id: GameId) -> Result<Reply> {
        let message = self.kind.exit(self.spot(id), Exit::ClaimTimeout);
        self.catch_up(id)?;
        let player = self.player()?;
        self.once(Some(id), |node| Ok((player.any_signer(node)?, message)))?;
        self.conclude(id)
    }

    /// Reports the game if it has just ended, and shows it. The money is paid either way.
    pub fn conclude(&mut self, id: GameId) -> Result<Reply> {
        let table = self.table(id)?;
        let contract = self.contract;
        if let Err(error) = self.player()?.report(self.node(), contract, id, &table) {
            eprintln!(
                "The result is not reported yet; try `inkade {} report {id}`: {error:#}",
                self.kind
            );
        }
        self.show(id)
    }

    /// See [`Session::once`]. With no game, the command makes one.
    pub fn once(
        &mut self,
        id: Option<GameId>,
        prepare: impl FnOnce(&mut Node) -> Result<(Signer, AnyCall)>,
    ) -> Result<Vec<Emitted>> {
        let what: &dyn Display = id.as_ref().map_or(&self.action, |id| id);
        self.session.once(&format!("{} {what}", Address(self.contract)), &self.action, prepare)
    }
}

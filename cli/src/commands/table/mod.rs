//! What the commands of all games share.

mod acting;
mod seating;
mod showing;

pub use acting::Action;

use super::{
    aim::{Aim, Aimed, Choice},
    lists::list,
    names::with_names,
    output::Reply,
};
use anyhow::{ensure, Result};
use clap::Subcommand;
use inkade_core::{
    call::AnyCall,
    contracts::game,
    due::GameRef,
    engine::{is_duel, Right, Task},
    games::{GameView, Kind},
    names::Who,
    notation::excerpt,
};
use inkade_native::{
    chain::{block_on, Client, Host, Node},
    editions::Editions,
    games::ReadGame,
    player::Player,
    session::Session,
};
use inkade_table::{Game, Table};
use inkade_traits::{AccountId, GameId};

/// A game's commands.
#[derive(clap::Args)]
pub struct Args<C: Subcommand> {
    #[command(subcommand)]
    command: C,
    #[command(flatten)]
    choice: Choice,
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
        /// The games of this wallet, or of the player with this name.
        #[arg(long, value_name = "PLAYER", value_parser = Who::parse)]
        of: Option<Who>,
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

impl Aimed for Common {
    fn aim(&self) -> Aim {
        match *self {
            Self::List { .. } => Aim::Current,
            Self::Show { id } => Aim::Reads(id),
            Self::Report { id } | Self::Key { id, .. } => Aim::Acts(id),
        }
    }
}

/// One command on one game contract.
pub struct Run<'a> {
    pub session: &'a mut Session,
    pub kind: Kind,
    pub contract: AccountId,
    pub editions: Editions,
    /// Whether the user has named the contract.
    pub is_chosen: bool,
}

/// Starts reading all that is shown of a game.
fn read_ahead(node: &Node, kind: Kind, game_ref: GameRef) {
    node.ahead(move |node| node.with_games(&[(kind, game_ref)], |_| ()));
    node.ahead(move |node| node.as_settled(|node| kind.view(node, game_ref)));
    node.ahead(move |node| node.view(game(game_ref.contract).config()));
}

impl<'a> Run<'a> {
    pub fn new<C: Subcommand + Aimed>(
        session: &'a mut Session,
        name: &str,
        args: Args<C>,
    ) -> Result<(Self, C)> {
        let Args { command, choice } = args;
        let (contract, editions) = choice.resolve(session, name, command.aim())?;
        let kind = editions.kind;
        ensure!(
            kind != Kind::Other || block_on(is_duel(&Host::new(&mut session.node), contract))?,
            "{} does not answer as a duel does, so it needs a client of its own",
            excerpt(name)
        );
        if let Aim::Reads(id) | Aim::Acts(id) = command.aim() {
            session.node.keep_ahead(move |node| read_ahead(node, kind, GameRef { contract, id }));
        }
        Ok((Self { session, kind, contract, editions, is_chosen: choice.is_made() }, command))
    }

    pub fn common(&mut self, command: Common) -> Result<Reply> {
        let contract = self.contract;
        match command {
            Common::Show { id } => self.show(id),
            Common::List { mine, of, limit } => {
                let of = of.map(|who| self.session.wallet_of(&who)).transpose()?;
                let wallet = if mine { Some(self.session.wallet()?) } else { of };
                // Only the current contract has seats to take.
                let contracts = match wallet.is_some() && !self.is_chosen {
                    true => self.editions.all.iter().map(|edition| edition.contract).collect(),
                    false => vec![contract],
                };
                let list = list(&mut self.session.node, &self.editions, &contracts, wallet, limit)?;
                Ok(with_names(list, self.session))
            }
            Common::Report { id } => {
                if !self.table(id)?.reported {
                    let report = AnyCall::new(game(contract).report(id));
                    self.player()?.send(self.node(), &Task::new(report, Right::Anyone))?;
                }
                self.show(id)
            }
            Common::Key { id, remove: true } => {
                self.session.send(game(contract).set_seat_key(id, None))?;
                self.show(id)
            }
            Common::Key { id, remove: false } => {
                let lent = self.player()?.lend_seat(self.node(), GameRef { contract, id })?;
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

    pub fn game_ref(&self, id: GameId) -> GameRef {
        GameRef { contract: self.contract, id }
    }

    pub fn view(&mut self, id: GameId) -> Result<GameView> {
        let game_ref = self.game_ref(id);
        Ok(self.kind.view(&mut self.session.node, game_ref)?)
    }

    pub fn table(&mut self, id: GameId) -> Result<Table> {
        Ok(self.kind.table(&mut self.session.node, self.contract, id)?)
    }

    /// The player under this contract's own manager, the only one whose burner it knows.
    pub fn player(&mut self) -> Result<Player> {
        let manager = self.session.node.view(game(self.contract).config())?.manager;
        self.session.player(manager)
    }
}

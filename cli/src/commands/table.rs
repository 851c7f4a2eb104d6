//! What the commands of all games share.

use super::{
    duel_view, gangwars_view,
    output::{snake, span, words, Reply},
    rhascau_view,
    session::Session,
    solitaire_view,
};
use crate::{
    chain::{events_of, parse_address, Address, Call, Chain, Client, Emitted, Named, Node, Token},
    contracts::{game, list_games},
    games::Kind,
    player::Player,
};
use anyhow::{bail, ensure, Context, Result};
use clap::Subcommand;
use ink::scale::Decode;
use inkade_table::{events::Joined, Game, Seat, Status, Summary, Table};
use inkade_traits::{AccountId, Balance, GameId, Timestamp};
use serde_json::{json, Value};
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

    pub fn table(&mut self, id: GameId) -> Result<Table> {
        Ok(self.kind.table(&mut self.session.node, self.contract, id)?)
    }

    /// The player under this contract's own manager, the only one whose burner it knows.
    pub fn player(&mut self) -> Result<Player> {
        let hub = self.session.node.view(game(self.contract).config())?.manager;
        self.session.player(hub)
    }

    pub fn show(&mut self, id: GameId) -> Result<Reply> {
        let (kind, contract) = (self.kind, self.contract);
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
    pub fn sit<T: Decode, E: Named>(
        &mut self,
        id: Option<GameId>,
        stake: Balance,
        call: impl FnOnce(&Player) -> Result<Call<Result<T, E>>>,
    ) -> Result<GameId> {
        let (player, contract) = (self.player()?, self.contract);
        let events = self.once(id, |node| {
            let call = call(&player)?;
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
    pub fn send<E: Named>(
        &mut self,
        id: GameId,
        message: impl FnOnce(&mut Node, &Player) -> Result<Call<Result<(), E>>>,
    ) -> Result<()> {
        let (player, kind, contract) = (self.player()?, self.kind, self.contract);
        self.once(Some(id), |node| {
            let (table, message) = (kind.table(node, contract, id)?, message(node, &player)?);
            Ok((player.signer_at(node, &table)?, message))
        })
        .map(drop)
    }

    /// Sends a seat's message, and shows what came of it.
    pub fn act<E: Named>(
        &mut self,
        id: GameId,
        message: impl Into<Call<Result<(), E>>>,
    ) -> Result<Reply> {
        self.send(id, |_, _| Ok(message.into()))?;
        self.conclude(id)
    }

    /// Makes dry runs see that a game's deadline has passed, if it has.
    pub fn catch_up(&mut self, id: GameId) -> Result<()> {
        let (table, now) = (self.table(id)?, self.node().now()?);
        let wait = span(table.deadline.saturating_sub(now));
        ensure!(
            table.end().is_some() || table.deadline != Timestamp::MAX,
            "this game has no deadline"
        );
        ensure!(table.end().is_some() || now >= table.deadline, "the deadline is {wait} away");
        self.player()?.catch_up(self.node(), table.deadline)
    }

    /// Sends a message that anyone may send once the deadline has passed.
    pub fn claim<E: Named>(
        &mut self,
        id: GameId,
        message: impl Into<Call<Result<(), E>>>,
    ) -> Result<Reply> {
        self.catch_up(id)?;
        let player = self.player()?;
        self.once(Some(id), |node| Ok((player.any_signer(node)?, message.into())))?;
        self.conclude(id)
    }

    /// Reports the game if it has just ended, and shows it. The money is paid either way.
    pub fn conclude(&mut self, id: GameId) -> Result<Reply> {
        let (table, contract) = (self.table(id)?, self.contract);
        if let Err(error) = self.player()?.report(self.node(), contract, id, &table) {
            eprintln!(
                "The result is not reported yet; try `inkade {} report {id}`: {error:#}",
                self.kind
            );
        }
        self.show(id)
    }

    /// See [`Session::once`]. With no game, the command makes one.
    pub fn once<T: Decode, E: Named>(
        &mut self,
        id: Option<GameId>,
        prepare: impl FnOnce(&mut Node) -> Result<(crate::chain::Signer, Call<Result<T, E>>)>,
    ) -> Result<Vec<Emitted>> {
        let what: &dyn Display = id.as_ref().map_or(&self.action, |id| id);
        self.session.once(&format!("{} {what}", Address(self.contract)), &self.action, prepare)
    }
}

/// The fields of two JSON objects. The second's win.
pub fn merge(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

fn status(table: &Table) -> &'static str {
    match table.status {
        Status::Open => "open",
        Status::Playing => "playing",
        Status::Ended(_) => "ended",
    }
}

/// What the JSON of every game has.
pub fn table_json(table: &Table, token: &Token) -> Value {
    json!({
        "status": status(table),
        "min_stake": token.number(table.min_stake),
        "invited": table.invited.iter().copied().map(Address).collect::<Vec<_>>(),
        "deadline_ms": (table.deadline != Timestamp::MAX).then_some(table.deadline),
        "ending": table.end().map(|end| snake(end.reason)),
        "ranked": table.ranked,
        "reported": table.reported,
    })
}

/// What the JSON of every seat has.
pub fn seat_json(Seat { player, stake }: &Seat, token: &Token) -> Value {
    json!({
        "wallet": Address(player.wallet),
        "key": player.key.map(|key| Address(key.account)),
        "stake": token.number(*stake),
    })
}

/// Whether an ended game earns points, as a sentence.
pub fn points(table: &Table) -> &'static str {
    match (table.ranked, table.reported) {
        (false, _) => "It earns no points.",
        (true, false) => "It is not reported for points yet.",
        (true, true) => "The points are awarded.",
    }
}

fn list(games: &[Summary], token: &Token) -> Reply {
    let (mut text, mut rows) = (String::new(), Vec::new());
    for Summary { id, table } in games {
        let players: Vec<_> =
            table.seats.iter().map(|seat| Address(seat.player.wallet).to_string()).collect();
        let reserved = !table.invited.is_empty();
        let state = match table.status {
            Status::Ended(end) => words(end.reason),
            Status::Open if reserved => "reserved".into(),
            _ => status(table).into(),
        };
        let who = if players.len() > 2 {
            format!("{} players", players.len())
        } else {
            players.join(" v ")
        };
        text += &format!("{id:>5}  {state:<12} from {:<12}  {who}\n", token.show(table.min_stake));
        let stakes: Vec<_> = table.seats.iter().map(|seat| token.number(seat.stake)).collect();
        let row = json!({ "id": id, "players": players, "stakes": stakes, "reserved": reserved });
        rows.push(merge(row, table_json(table, token)));
    }
    Reply::new(if games.is_empty() { "No games.".into() } else { text }, json!({ "games": rows }))
}

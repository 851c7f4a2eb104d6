//! The commands of chess and checkers.

use super::{
    duel_view,
    output::{parse_seconds, Reply},
    session::Session,
};
use crate::{
    chain::{events_of, parse_address, Address, Call, Chain, ChainError, Client, Named},
    contracts::{duel, game, list_games},
    games::Kind,
    history::History,
    notation::excerpt,
    player::Player,
};
use anyhow::{bail, ensure, Context, Result};
use inkade_rules::Side;
use inkade_table::{
    duel::{events::Created, Clock, Duel, DuelError, DuelView},
    Game, Status, TableError,
};
use inkade_traits::{AccountId, GameId, Text};
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// A contract other than the newest, to finish a game in one that was retired.
    #[arg(long, global = true, value_name = "ADDRESS", value_parser = parse_address)]
    contract: Option<AccountId>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Open a game.
    Create(Create),
    /// Take the free side of a game.
    Join {
        id: GameId,
        /// Your bet. A game with a least stake needs it.
        #[arg(long, value_name = "AMOUNT")]
        stake: Option<String>,
    },
    /// Close your game before anyone has joined, and get your bet back.
    Leave { id: GameId },
    /// Make a move: SAN or UCI in chess (Nf3, g1f3), squares in checkers (11-15, 22x8).
    Move {
        id: GameId,
        #[arg(value_name = "MOVE")]
        written: String,
    },
    /// Show a game.
    Show { id: GameId },
    /// List the games that can be joined, or a wallet's games.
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
    /// Give up a game, and your bet.
    Resign { id: GameId },
    /// Offer a draw, or accept the one on offer.
    Draw { id: GameId },
    /// End a game whose deadline has passed, or else claim a draw by the rules.
    Claim {
        id: GameId,
        /// Claim the draw that this move brings about.
        #[arg(long = "move", value_name = "MOVE")]
        written: Option<String>,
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
    /// Print a game as PGN or PDN, rebuilt from its events.
    Export { id: GameId },
}

#[derive(Debug, clap::Args)]
struct Create {
    /// Your bet.
    #[arg(long, value_name = "AMOUNT", default_value = "0")]
    stake: String,
    /// The least that the opponent must bet [default: your bet]
    #[arg(long, value_name = "AMOUNT")]
    min_stake: Option<String>,
    /// Your side [default: the one that moves first]
    #[arg(long, ignore_case = true, value_parser = ["white", "black"])]
    side: Option<String>,
    /// Each side's time, from 1m to 30d.
    #[arg(long, value_name = "TIME", default_value = "30m", value_parser = parse_seconds)]
    clock: u32,
    /// The time gained with each move.
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_seconds)]
    increment: u32,
    /// Reserve the game for this wallet.
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    opponent: Option<AccountId>,
    /// Start from this position. Such a game has no stakes and no points.
    #[arg(long)]
    fen: Option<String>,
}

type Message = Call<Result<(), DuelError>>;

/// One command on one game contract.
struct Run<'a> {
    session: &'a mut Session,
    kind: Kind,
    contract: AccountId,
    /// The command as typed, by which a retry is recognised.
    action: String,
}

pub fn run(session: &mut Session, kind: Kind, Args { command, contract }: Args) -> Result<Reply> {
    let contract = contract.map_or_else(|| session.game(kind), Ok)?;
    let mut run = Run { session, kind, contract, action: format!("{command:?}") };
    match command {
        Command::Create(terms) => run.create(&terms),
        Command::Join { id, stake } => run.join(id, stake.as_deref()),
        Command::Leave { id } => run.act(id, |_| Ok(duel(contract).leave(id).into())),
        Command::Move { id, written } => {
            run.act(id, |view| Ok(duel(contract).play(id, action(kind, view, &written)?).into()))
        }
        Command::Resign { id } => run.act(id, |_| Ok(duel(contract).resign(id).into())),
        Command::Draw { id } => run.act(id, |_| Ok(duel(contract).offer_draw(id).into())),
        Command::Claim { id, written } => run.claim(id, written.as_deref()),
        Command::Show { id } => run.show(id),
        Command::Report { id } => {
            run.report(id)?;
            run.show(id)
        }
        Command::Key { id, remove } => run.key(id, remove),
        Command::List { mine, of, limit } => {
            let wallet = if mine { Some(run.session.wallet()?) } else { of };
            let node = &mut run.session.node;
            Ok(duel_view::list(&list_games(node, contract, wallet, limit)?, &node.token()))
        }
        Command::Export { id } => {
            let history = History::fetch(&mut run.session.node, contract, id)?;
            let (record, moves) = (history.record(kind)?, history.moves.iter());
            let moves: Vec<_> = moves.map(|played| played.action.to_string()).collect();
            Ok(Reply::new(&record, json!({ "id": id, "moves": moves, "record": record })))
        }
    }
}

/// The action for a typed move in a running game.
fn action(kind: Kind, view: &DuelView, written: &str) -> Result<Text> {
    let position = kind.position(&view.fen.0).map_err(|_| TableError::GameOver.refusal())?;
    let action = position.read(written);
    Ok((*action.with_context(|| format!("{:?} cannot play {}", view.turn, excerpt(written)))?)
        .into())
}

impl Run<'_> {
    fn view(&mut self, id: GameId) -> Result<DuelView, ChainError> {
        self.session.node.ask(duel(self.contract).game(id))
    }

    fn show(&mut self, id: GameId) -> Result<Reply> {
        duel_view::show(&mut self.session.node, self.kind, self.contract, id)
    }

    /// The player under this contract's own manager, the only one whose burner it knows.
    fn player(&mut self) -> Result<Player> {
        let hub = self.session.node.view(game(self.contract).config())?.manager;
        self.session.player(hub)
    }

    fn subject(&self, what: impl std::fmt::Display) -> String {
        format!("{} {what}", Address(self.contract))
    }

    fn create(&mut self, terms: &Create) -> Result<Reply> {
        let stake = self.session.amount(&terms.stake)?;
        let min_stake =
            terms.min_stake.as_deref().map_or(Ok(stake), |text| self.session.amount(text))?;
        ensure!(min_stake <= stake, "--min-stake cannot be more than your own --stake");
        let side = match &terms.side {
            None => self.kind.start().turn(),
            Some(side) if side.eq_ignore_ascii_case("white") => Side::White,
            Some(_) => Side::Black,
        };
        let clock = Clock { base_seconds: terms.clock, increment_seconds: terms.increment };
        let position = terms.fen.as_deref().map(|fen| self.kind.position(fen.trim().as_bytes()));
        let position =
            position.transpose().map_err(|error| error.refusal())?.map(|p| Text(p.fen()));
        let call = duel(self.contract).create(side, clock, min_stake, terms.opponent, position);

        let player = self.player()?;
        let events = self.session.once(&self.subject(&self.action), &self.action, |node| {
            Ok((player.signer_to_sit(node, stake)?, call.transferred_value(stake).into()))
        })?;
        let id =
            events_of::<Created>(&events, self.contract).first().context("no game was created")?.id;
        self.seated(&player, id)
    }

    fn join(&mut self, id: GameId, stake: Option<&str>) -> Result<Reply> {
        let least = self.view(id)?.table.min_stake;
        let stake = match stake {
            Some(text) => self.session.amount(text)?,
            None if least == 0 => 0,
            None => bail!(
                "game {id} is for money; to bet the least, add --stake {}",
                self.session.node.token().number(least)
            ),
        };
        let (player, call) =
            (self.player()?, duel(self.contract).join(id).transferred_value(stake));
        self.session.once(&self.subject(id), &self.action, |node| {
            Ok((player.signer_to_sit(node, stake)?, call.into()))
        })?;
        self.seated(&player, id)
    }

    /// A seat that the wallet had to take itself still goes to the burner for the moves.
    fn seated(&mut self, player: &Player, id: GameId) -> Result<Reply> {
        let table = self.view(id)?.table;
        let keyless =
            table.seats.iter().any(|s| s.player.wallet == player.wallet && s.player.key.is_none());
        if keyless && table.end().is_none() {
            if let Err(error) = player.lend_seat(&mut self.session.node, self.contract, id) {
                eprintln!(
                    "The wallet will sign the moves, as the burner did not get the seat: {error:#}"
                );
            }
        }
        self.show(id)
    }

    /// Sends a seat's message.
    fn act(
        &mut self,
        id: GameId,
        message: impl FnOnce(&DuelView) -> Result<Message>,
    ) -> Result<Reply> {
        let (player, contract) = (self.player()?, self.contract);
        self.session.once(&self.subject(id), &self.action, |node| {
            let view = node.ask(duel(contract).game(id))?;
            let message = message(&view)?;
            Ok((player.signer_at(node, &view.table)?, message))
        })?;
        self.conclude(id)
    }

    fn claim(&mut self, id: GameId, written: Option<&str>) -> Result<Reply> {
        let (kind, contract, view) = (self.kind, self.contract, self.view(id)?);
        let deadline = view.table.deadline;
        if view.table.end().is_some() || self.session.node.now()? < deadline {
            let wait = super::output::span(deadline.saturating_sub(self.session.node.now()?));
            let hopeless =
                written.is_none() && view.claims.is_empty() && view.table.end().is_none();
            ensure!(!hopeless, "there is no draw to claim, and the deadline is {wait} away");
            return self.act(id, |view| {
                let action = written.map(|written| action(kind, view, written)).transpose()?;
                Ok(duel(contract).claim_draw(id, action).into())
            });
        }
        ensure!(written.is_none(), DuelError::TimeIsUp.refusal());
        let player = self.player()?;
        self.session.once(&self.subject(id), &self.action, |node| {
            let signer = player.any_signer(node)?;
            node.catch_up(&signer, deadline)?;
            Ok((signer, duel(contract).claim_timeout(id).into()))
        })?;
        self.conclude(id)
    }

    fn key(&mut self, id: GameId, remove: bool) -> Result<Reply> {
        let (key, player) = (self.session.key()?, self.player()?);
        let node = &mut self.session.node;
        if remove {
            node.send(&key, game(self.contract).set_seat_key(id, None))?;
        } else {
            let lent = player.lend_seat(node, self.contract, id)?;
            ensure!(
                lent,
                "there is no working channel on this computer; run `inkade channel open`"
            );
        }
        self.show(id)
    }

    fn report(&mut self, id: GameId) -> Result<()> {
        let signer = self.player()?.any_signer(&mut self.session.node)?;
        Ok(self.session.node.send(&signer, game(self.contract).report(id)).map(drop)?)
    }

    /// Reports the game if it has just ended. The money is paid either way.
    fn conclude(&mut self, id: GameId) -> Result<Reply> {
        let table = self.view(id)?.table;
        if matches!(table.status, Status::Ended(_)) && table.ranked && !table.reported {
            if let Err(error) = self.report(id) {
                eprintln!(
                    "The result is not reported yet; try `inkade {} report {id}`: {error:#}",
                    self.kind
                );
            }
        }
        self.show(id)
    }
}

//! What the commands of all games share.

use super::{aim::{Aim, Aimed, Choice}, duel_view, gangwars_view, lists::list, output::Reply, rhascau_view, solitaire_view, table_view::merge};
use inkade_core::{text::span, address::{parse_address, Address}, error::ChainError, contracts::game, games::duel::DuelKind, call::AnyCall, due::{Chore, Exit, GameRef, View}, live::{ANY_MOVE_KEY, PATIENCE}, once::{effect, Request, ANY_COMMITMENT}};
use inkade_native::{chain::{Chain, Client, Node}, editions::Editions, failure::{Code, WithCode}, games::Kind, live::{LiveSession, LiveSetup}, player::Player, secrets::random, session::Session, stderr};
use anyhow::{bail, ensure, Context, Result};
use clap::Subcommand;
use ink::scale::{Codec, DecodeAll};
use inkade_table::{chance::Commitment, Game, Status, Table};
use inkade_traits::{AccountId, Balance, GameId, Timestamp};
use serde_json::json;
use std::time::{Duration, Instant};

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

impl Aimed for Common {
    fn aim(&self) -> Aim {
        match *self {
            Self::List { .. } => Aim::Current,
            Self::Show { id } => Aim::Reads(id),
            Self::Report { id } | Self::Key { id, .. } => Aim::Acts(id),
        }
    }
}

/// A move, or anything else that a player does in a game.
pub struct Action<'a, B> {
    /// What to call it, such as `the move e4`.
    pub what: String,
    /// See [`Request::released_as`].
    pub released_as: Option<String>,
    /// Whether it is read from what the player typed.
    pub is_typed: bool,
    /// What its meaning rests on.
    pub basis: B,
    /// Its call on such a basis.
    pub call: &'a dyn Fn(&B, &Player) -> Result<AnyCall>,
}

/// Who may send an action, and when.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sender {
    Seat,
    SeatAfterDeadline,
    AnyoneAfterDeadline,
}

/// Gives a commitment to a new hash chain.
pub type Commit<'a> = &'a dyn Fn() -> Result<Commitment>;

/// One command on one game contract.
pub struct Run<'a> {
    pub session: &'a mut Session,
    pub kind: Kind,
    pub contract: AccountId,
    editions: Editions,
    /// Whether the user has named the contract.
    is_chosen: bool,
}

impl<'a> Run<'a> {
    pub fn new<C: Subcommand + Aimed>(
        session: &'a mut Session,
        kind: Kind,
        args: Args<C>,
    ) -> Result<(Self, C)> {
        let Args { command, choice } = args;
        let (contract, editions) = choice.resolve(session, kind, command.aim())?;
        Ok((Self { session, kind, contract, editions, is_chosen: choice.is_made() }, command))
    }

    pub fn common(&mut self, command: Common) -> Result<Reply> {
        let contract = self.contract;
        match command {
            Common::Show { id } => self.show(id),
            Common::List { mine, of, limit } => {
                let wallet = if mine { Some(self.session.wallet()?) } else { of };
                // Only the current contract has seats to take.
                let contracts = match wallet.is_some() && !self.is_chosen {
                    true => self.editions.all.iter().map(|edition| edition.contract).collect(),
                    false => vec![contract],
                };
                list(&mut self.session.node, &self.editions, &contracts, wallet, limit)
            }
            Common::Report { id } => {
                if !self.table(id)?.reported {
                    self.player()?.send(self.node(), game(contract).report(id))?;
                }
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

    pub fn game_ref(&self, id: GameId) -> GameRef {
        GameRef { contract: self.contract, id }
    }

    pub fn view(&mut self, id: GameId) -> Result<Box<dyn View>> {
        let game_ref = self.game_ref(id);
        Ok(self.kind.view(&mut self.session.node, game_ref)?)
    }

    /// Sends what is due for as long as it is one of these chores, and tells how many that was.
    pub fn chores(&mut self, id: GameId, wanted: &[Chore]) -> Result<usize> {
        let player = self.player()?;
        let game_ref = self.game_ref(id);
        let mut sent = 0;
        loop {
            let view = self.view(id)?;
            let due_call = player.due(&*view, self.node().now()?).call();
            let Some(due_call) = due_call.filter(|due_call| wanted.contains(&due_call.chore)) else {
                return Ok(sent);
            };
            match player.run(self.node(), game_ref, view.table(), due_call, &mut random) {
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
        let manager = self.session.node.view(game(self.contract).config())?.manager;
        self.session.player(manager)
    }

    pub fn show(&mut self, id: GameId) -> Result<Reply> {
        let kind = self.kind;
        let contract = self.contract;
        let mut reply = match kind {
            Kind::Chess => self.show_duel(DuelKind::Chess, id),
            Kind::Checkers => self.show_duel(DuelKind::Checkers, id),
            Kind::Rhascau => {
                let viewer = self.session.wallet().is_ok().then(|| self.player()).transpose()?;
                rhascau_view::show(self.node(), contract, id, viewer.as_ref())
            }
            Kind::Solitaire => solitaire_view::show(self.node(), contract, id),
            Kind::Gangwars => gangwars_view::show(self.node(), contract, id),
        }?;
        let edition = self.editions.number_of(contract);
        let edition = edition.map(|number| format!(", edition {number}")).unwrap_or_default();
        let game_ref = self.game_ref(id);
        let unsettled = kind.unsettled(self.node(), game_ref)?;
        let caveat = unsettled.map(|it| format!("\n{}", it.words())).unwrap_or_default();
        reply.text = format!("Game {id} of {kind}{edition}\n\n{}{caveat}", reply.text.trim_end());
        let head = json!({ "id": id, "game": kind.name(), "contract": Address(contract) });
        reply.json = merge(merge(head, reply.json), json!({ "final": unsettled.is_none() }));
        Ok(reply)
    }

    /// How long to wait for a relay.
    pub fn patience(&self) -> Duration {
        self.session.timeout().min(Duration::from_millis(PATIENCE))
    }

    /// The game with all that the relay has of it, if it is live and under way.
    pub fn live_session(&mut self, kind: DuelKind, id: GameId) -> Result<Option<LiveSession>> {
        let (post, game_ref, wallet) =
            (LiveSetup::of(self.session)?, self.game_ref(id), self.session.wallet().ok());
        let Some(mut live_session) = LiveSession::open(self.node(), &post, kind, game_ref, wallet)? else {
            return Ok(None);
        };
        let is_needed = live_session.game.is_off_chain() || !live_session.has_key();
        if is_needed && !live_session.wait(self.patience(), LiveSession::is_heard)? && live_session.game.is_off_chain()
        {
            stderr::say(match post.has_relay() {
                true => "The relay cannot be reached, so the newest turn may be missing.",
                false => "This game is live. Its newest turns are at its site: give --site.",
            });
        }
        Ok(Some(live_session))
    }

    fn show_duel(&mut self, kind: DuelKind, id: GameId) -> Result<Reply> {
        let (live_session, contract) = (self.live_session(kind, id)?, self.contract);
        duel_view::show(self.node(), kind, contract, id, live_session.as_ref())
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
        released_as: Option<String>,
        call: impl Fn(Commit) -> Result<AnyCall>,
    ) -> Result<GameId> {
        let plain = call(&|| Ok(ANY_COMMITMENT)).ok();
        self.take_seat(id, stake, released_as, plain, call)
    }

    /// Like [`sit`](Self::sit) for a duel, whose call is the same deed whichever move key it has.
    pub fn sit_with(
        &mut self,
        id: Option<GameId>,
        stake: Balance,
        move_key: Option<AccountId>,
        call: impl Fn(Option<AccountId>) -> AnyCall,
    ) -> Result<GameId> {
        let plain = call(move_key.map(|_| ANY_MOVE_KEY.into()));
        self.take_seat(id, stake, None, Some(plain), |_| Ok(call(move_key)))
    }

    /// `plain` is the call without anything that another try would draw anew.
    fn take_seat(
        &mut self,
        id: Option<GameId>,
        stake: Balance,
        released_as: Option<String>,
        plain: Option<AnyCall>,
        call: impl Fn(Commit) -> Result<AnyCall>,
    ) -> Result<GameId> {
        let player = self.player()?;
        let contract = self.contract;
        let effect = |_: &[u8]| Some(effect(&plain.clone()?.paying(stake).raw));
        let request = Request {
            released_as,
            ..Request::seat(self.kind, contract, id, &self.node().token().show(stake), &effect)
        };
        let done = self.session.once(Some(self.kind), request, &mut |node| {
            let call = call(&|| player.commit(contract, random()?))?;
            Ok((player.signer_to_sit(node, stake)?, call.paying(stake)))
        })?;
        let id = done.game.context("no seat was taken")?;
        let table = self.table(id)?;
        if let Err(error) = player.lend_new_seat(self.node(), contract, id, &table) {
            stderr::say(format_args!(
                "The wallet will sign the moves, as the burner did not get the seat: {error:#}"
            ));
        }
        if self.kind == Kind::Rhascau && stake > 0 && table.status == Status::Open {
            stderr::say("Once the table is full you have only the grace period to reveal. `inkade play` waits, and does it for you.");
        }
        Ok(id)
    }

    /// Sends an action in a game, once.
    pub fn send<B: Codec>(&mut self, id: GameId, sender: Sender, action: Action<B>) -> Result<()> {
        let Action { what, released_as, is_typed, basis, call } = action;
        let player = self.player()?;
        let kind = self.kind;
        let game_ref = self.game_ref(id);
        let on = |mut basis: &[u8]| {
            Some(effect(&call(&B::decode_all(&mut basis).ok()?, &player).ok()?.raw))
        };
        let request = Request { released_as, basis: basis.encode(), ..Request::act(kind, game_ref, &what, &on) };
        let sent = self.session.once(Some(kind), request, &mut |node| {
            let call = call(&basis, &player);
            let call = if is_typed { call.code(Code::BadMove) } else { call }?;
            let table = kind.table(node, game_ref.contract, id)?;
            if sender != Sender::Seat {
                require_overdue(&table, node.now()?)?;
                player.catch_up(node, table.deadline)?;
            }
            let signer = match sender {
                Sender::AnyoneAfterDeadline => player.any_signer(node),
                _ => player.signer_at(node, &table),
            };
            Ok((signer?, call))
        });
        sent.map(drop)
    }

    /// Sends a message that means the same whenever it is sent.
    pub fn send_plain(
        &mut self,
        id: GameId,
        sender: Sender,
        what: &str,
        message: AnyCall,
    ) -> Result<()> {
        let call = |_: &(), _: &Player| Ok(message.clone());
        self.send(
            id,
            sender,
            Action {
                what: what.into(),
                released_as: None,
                is_typed: false,
                basis: (),
                call: &call,
            },
        )
    }

    /// Sends such a message, and shows what came of it.
    pub fn act(
        &mut self,
        id: GameId,
        sender: Sender,
        what: &str,
        message: AnyCall,
    ) -> Result<Reply> {
        self.send_plain(id, sender, what, message)?;
        self.conclude(id)
    }

    /// Has the site's bots take the free seats of a casual table, and waits for them.
    pub fn fill(&mut self, id: GameId) -> Result<Reply> {
        let player = self.player()?;
        self.session.require_site()?.fill(self.game_ref(id), player.wallet, &player.prover()?)?;
        self.await_bots(id)
    }

    /// Waits until a table is full, or no seat has been taken for a while, and shows it.
    pub fn await_bots(&mut self, id: GameId) -> Result<Reply> {
        let mut seats = 0;
        let mut since = Instant::now();
        loop {
            let table = self.table(id)?;
            if std::mem::replace(&mut seats, table.seats.len()) != seats {
                since = Instant::now();
            }
            if table.status != Status::Open {
                return self.show(id);
            }
            if since.elapsed() > self.session.timeout() {
                stderr::say(
                    "The house bots have not come yet. The site's page /status tells how they are.",
                );
                return self.show(id);
            }
            std::thread::sleep(Duration::from_millis(200));
        }
    }

    /// Leaves or resigns a game, or claims a timeout as anyone may.
    pub fn exit(&mut self, id: GameId, exit: Exit) -> Result<Reply> {
        let sender =
            if exit == Exit::ClaimTimeout { Sender::AnyoneAfterDeadline } else { Sender::Seat };
        self.act(id, sender, exit.what(), self.kind.exit(self.game_ref(id), exit))
    }

    /// Reports the game if it has just ended, and shows it. The money is paid either way.
    pub fn conclude(&mut self, id: GameId) -> Result<Reply> {
        let table = self.table(id)?;
        let contract = self.contract;
        let sent = self.player()?.report(self.node(), contract, id, &table);
        // Someone else may have been first.
        if let Some(error) =
            sent.err().filter(|_| self.table(id).is_ok_and(|table| !table.reported))
        {
            stderr::say(format_args!(
                "The result is not reported yet; try `inkade {} report {id}`: {error:#}",
                self.kind
            ));
        }
        self.show(id)
    }
}

fn require_overdue(table: &Table, now: Timestamp) -> Result<()> {
    if table.end().is_none() {
        ensure!(table.deadline != Timestamp::MAX, "this game has no deadline");
        ensure!(now >= table.deadline, "the deadline is {} away", span(table.deadline - now));
    }
    Ok(())
}

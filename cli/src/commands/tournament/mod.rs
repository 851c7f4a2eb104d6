//! `inkade tournament`.

mod attend;
mod export;
mod terms;
mod view;

pub use terms::Fixtures;

use super::output::{confirm, Reply};
use anyhow::{anyhow, bail, ensure, Context, Result};
use inkade_core::{
    call::AnyCall,
    contracts::tournament,
    due::GameRef,
    engine::{block_time, Right, Task},
    games::lobby::haste,
    names::Who,
    notation::excerpt,
    once::{effect, Request, Subject, Verb},
    text::parse_seconds,
    tournament::{Boards, Sheet},
};
use inkade_native::{
    chain::{block_on, Chain, Host},
    contracts::{directory, list_games},
    failure::Code,
    live::LiveSetup,
    session::Session,
    stderr, tournaments,
};
use inkade_table::{millis, Status};
use inkade_traits::{AccountId, Balance, GameId, Listing};
use serde_json::json;
use view::View;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Announce a tournament. That does not enter you.
    Create {
        #[command(flatten)]
        terms: terms::Terms,
        /// When entries close and the first round begins.
        #[arg(long, value_name = "TIME", default_value = "30m", value_parser = parse_seconds)]
        starts_in: u32,
        /// Let only these wallets, or the players with these names, enter.
        #[arg(long, value_name = "PLAYER", num_args = 1.., value_parser = Who::parse)]
        invite: Vec<Who>,
    },
    /// List those that have not ended, or a wallet's.
    List {
        /// Those that you have entered.
        #[arg(long, conflicts_with = "of")]
        mine: bool,
        /// Those of this wallet, or of the player with this name.
        #[arg(long, value_name = "PLAYER", value_parser = Who::parse)]
        of: Option<Who>,
        /// The most to list.
        #[arg(long, default_value_t = 50)]
        limit: usize,
    },
    /// Show the terms, the standings and the boards.
    Show { id: GameId },
    /// Enter one.
    Join {
        id: GameId,
        /// The entry fee. A tournament that has one needs it.
        #[arg(long, value_name = "AMOUNT")]
        entry: Option<String>,
    },
    /// Stay, and be seated at each of your boards. Make your moves in another terminal.
    Attend { id: GameId },
    /// Leave before the start with your fee, or withdraw for good after it.
    Leave {
        id: GameId,
        /// Do not ask before withdrawing.
        #[arg(long, short)]
        yes: bool,
    },
    /// Add to the pot.
    Sponsor { id: GameId, amount: String },
    /// Send whatever is due: the start, the results, the next round or the prizes. Anyone may.
    Advance { id: GameId },
    /// Print its games as PGN or PDN.
    Export {
        id: GameId,
        /// Print FIDE's tournament report file instead.
        #[arg(long)]
        trf: bool,
    },
}

/// One command at the contract of tournaments.
struct Run<'a> {
    session: &'a mut Session,
    manager: AccountId,
    contract: AccountId,
}

pub fn run(session: &mut Session, command: Command, json: bool) -> Result<Reply> {
    let manager = session.manager()?;
    let contract = tournaments::contract(&mut session.node, manager)?;
    let (mut run, mut calls) = (Run { session, manager, contract }, tournament(contract));
    let id = match command {
        Command::Create { terms, starts_in, invite } => run.create(&terms, starts_in, &invite)?,
        Command::List { mine, of, limit } => return run.list(mine, of, limit),
        Command::Show { id } => id,
        Command::Join { id, entry } => run.join(id, entry).map(|()| id)?,
        Command::Attend { id } => attend::run(&mut run, id, json).map(|()| id)?,
        Command::Leave { id, yes } => {
            let is_sure = yes || run.read(id)?.event.table.status != Status::Playing;
            let question = "It has begun, so you cannot come back and your entry fee stays in the pot. Withdraw?";
            ensure!(is_sure || confirm(question)?, "you are still in it");
            let call = AnyCall::new(calls.leave(id));
            run.send(Verb::Act(id), format!("leaving tournament {id}"), call, 0).map(|_| id)?
        }
        Command::Sponsor { id, amount } => {
            let (amount, token) = (run.session.amount(&amount)?, run.session.node.token());
            let what = format!("a gift of {} to tournament {id}", token.show(amount));
            run.send(Verb::Fund, what, AnyCall::new(calls.sponsor(id)), amount).map(|_| id)?
        }
        Command::Advance { id } => run.advance(id).map(|()| id)?,
        Command::Export { id, trf } => return export::run(&mut run, id, trf),
    };
    let sheet = run.read(id)?;
    run.viewing(&sheet, |view| view.reply())
}

impl Run<'_> {
    fn read(&mut self, id: GameId) -> Result<Sheet> {
        let at = GameRef { contract: self.contract, id };
        tournaments::read(&mut self.session.node, at, Boards::All)
            .with_context(|| format!("tournament {id}"))
    }

    fn viewing<T>(&mut self, sheet: &Sheet, show: impl FnOnce(View) -> T) -> Result<T> {
        let wallets = Vec::from_iter(sheet.event.table.seats.iter().map(|it| it.player.wallet));
        let (people, node) = (&self.session.people(&wallets), &mut self.session.node);
        Ok(show(View { sheet, token: &node.token(), people, now: node.now()? }))
    }

    /// Sends a call once, and tells the tournament that it made, if any.
    fn send(
        &mut self,
        verb: Verb,
        what: String,
        call: AnyCall,
        value: Balance,
    ) -> Result<Option<GameId>> {
        let (player, call) = (self.session.player(self.manager)?, call.paying(value));
        let request = Request::new(Subject::new(self.contract, verb), what, effect(&call.raw));
        let task = Task::new(call, Right::Sit(value));
        Ok(self.session.stake(&player, None, value, request, &mut |_| Ok(task.clone()))?.game)
    }

    fn create(&mut self, terms: &terms::Terms, starts_in: u32, invite: &[Who]) -> Result<GameId> {
        let invited =
            invite.iter().map(|who| self.session.wallet_of(who)).collect::<Result<Vec<_>>>()?;
        let (live, player) = (LiveSetup::of(self.session)?, self.session.player(self.manager)?);
        let node = &mut self.session.node;
        let proposal = terms.proposal(&node.token())?;
        let mut listed = directory(node, self.manager)?.into_iter();
        let game =
            listed.find(|it| it.kind == proposal.game && it.rated && it.listing == Listing::Active);
        let unknown =
            || anyhow!("{} is no duel that this suite takes games of", excerpt(&proposal.game));
        let game = game.ok_or_else(|| Code::Usage.of(unknown()))?.contract;
        let referee = live.referee(node, game)?;
        let call = |starts_at| {
            let terms = proposal.terms(game, referee, starts_at);
            AnyCall::new(tournament(self.contract).create(terms, invited.clone()))
        };
        if proposal.terms(game, referee, 0).referee.is_none() {
            let block_time = block_on(block_time(&Host::new(node), game))?;
            haste(proposal.clock, block_time).into_iter().for_each(stderr::say);
        }
        // A second try has another start, and is the same tournament all the same.
        let (subject, same) =
            (Subject::new(self.contract, Verb::Create), effect(&call(starts_in.into()).raw));
        let request = Request::new(subject, "a new tournament".into(), same);
        let task = &mut |chain: &mut dyn Chain| {
            Ok(Task::new(call(chain.now()? + millis(starts_in)), Right::Sit(0)))
        };
        self.session.once(&player, None, request, task)?.game.context("no tournament was made")
    }

    fn list(&mut self, mine: bool, of: Option<Who>, limit: usize) -> Result<Reply> {
        let wallet = match of {
            Some(who) => Some(self.session.wallet_of(&who)?),
            None => mine.then(|| self.session.wallet()).transpose()?,
        };
        let (node, contract) = (&mut self.session.node, self.contract);
        let (listed, token, now) =
            (list_games(node, contract, wallet, limit)?, node.token(), node.now()?);
        let sheets = node.each(&listed, |node, it| {
            tournaments::read(node, GameRef { contract, id: it.id }, Boards::None)
        });
        let sheets = sheets.into_iter().collect::<Result<Vec<_>, _>>()?;
        let briefs =
            sheets.iter().map(|sheet| View { sheet, token: &token, people: &[], now }.brief());
        let (lines, rows): (Vec<_>, Vec<_>) = briefs.unzip();
        let text =
            if lines.is_empty() { "There is no such tournament.".into() } else { lines.join("\n") };
        Ok(Reply::new(text, json!({ "tournaments": rows })))
    }

    fn join(&mut self, id: GameId, typed: Option<String>) -> Result<()> {
        let (sheet, player) = (self.read(id)?, self.session.player(self.manager)?);
        let (terms, token) = (&sheet.event.terms, self.session.node.token());
        tournaments::check_playable(self.session, &player, &sheet)?;
        if terms.entry > 0 {
            sheet.warnings().for_each(stderr::say);
        }
        if typed.map_or(Ok(0), |text| self.session.amount(&text))? != terms.entry {
            bail!(
                "its entry fee is {}; give --entry {}",
                token.show(terms.entry),
                token.number(terms.entry)
            );
        }
        tournaments::enter(self.session, &player, &sheet)?;
        stderr::say(format_args!(
            "From the start, keep the site open or `inkade tournament attend {id}` running. Who misses a round is withdrawn."
        ));
        Ok(())
    }

    fn advance(&mut self, id: GameId) -> Result<()> {
        let player = self.session.player(self.manager)?;
        loop {
            let (sheet, now) = (self.read(id)?, self.session.node.now()?);
            let due = sheet.chore().filter(|due| due.at <= now);
            let Some(task) = due.and_then(|due| due.task(&sheet)) else { return Ok(()) };
            match player.send(&mut self.session.node, &task) {
                // Someone else may have been first.
                Err(error) if self.read(id)?.chore() == sheet.chore() => return Err(error),
                _ => {}
            }
        }
    }
}

//! The commands of chess, checkers and any other listed duel.

use super::{
    aim::{Aim, Aimed},
    export,
    live::{self, LiveAction, Wish},
    matching::{DuelTerms, Meet},
    output::{confirm, Reply},
    table::{Action, Args, Common, Run},
};
use anyhow::{ensure, Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inkade_core::{
    call::AnyCall,
    contracts::duel,
    due::Exit,
    engine::{
        block_time,
        seating::{Entrant, Seating},
        Right, Task,
    },
    games::{
        duel::{
            text::{self, Odds},
            DuelKind, Level,
        },
        lobby::haste,
        order::Order,
        GameView,
    },
    names::Who,
    notation::excerpt,
    text::{parse_seconds, span},
    token::Token,
};
use inkade_native::{
    chain::{block_on, Chain, Client, Host, Named},
    failure::{Code, WithCode},
    player::Player,
    session::Session,
    stderr,
};
use inkade_rules::Side;
use inkade_table::{
    duel::{Clock, Duel, DuelError, DuelView},
    Status,
};
use inkade_traits::{GameId, Text, Timestamp};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Open a game.
    Create(Create),
    /// Take the free side of a game.
    Join {
        id: GameId,
        /// Your bet. A game with a least stake needs it.
        #[arg(long, value_name = "AMOUNT")]
        stake: Option<String>,
        /// Do not ask before a bet of more than twice the opponent's.
        #[arg(long, short)]
        yes: bool,
        #[command(flatten)]
        wish: Wish,
    },
    /// Close your table, or call a game off before your first move, and get your bet back.
    Leave { id: GameId },
    /// Make a move: SAN or UCI in chess (Nf3, g1f3), squares in checkers (11-15, 22x8).
    Move {
        id: GameId,
        #[arg(value_name = "MOVE")]
        written: String,
        /// In a live game: offer a draw with it.
        #[arg(long)]
        draw: bool,
        /// In a live game: go on from a computer that lacks its moves.
        #[arg(long, short)]
        yes: bool,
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
    /// Take a live game to the chain, or answer an opponent who has. With a referee, that gives it up.
    Settle {
        id: GameId,
        /// Give a refereed game up, or go on from a computer that lacks the game's moves.
        #[arg(long, short)]
        yes: bool,
    },
    /// Print a game as PGN or PDN, rebuilt from its events, or many as one file.
    Export(export::Args),
    #[command(flatten)]
    Meet(Meet<DuelTerms>),
    #[command(flatten)]
    Common(Common),
}

#[derive(Debug, clap::Args)]
pub struct Create {
    /// Your bet.
    #[arg(long, value_name = "AMOUNT", default_value = "0")]
    stake: String,
    /// The least that the opponent must bet [default: your bet]
    #[arg(long, value_name = "AMOUNT")]
    min_stake: Option<String>,
    /// Your side [default: the one that moves first]
    #[arg(long, ignore_case = true, value_parser = side_parser())]
    side: Option<Side>,
    /// Each side's time, from 1m to 30d.
    #[arg(long, value_name = "TIME", default_value = "30m", value_parser = parse_seconds)]
    clock: u32,
    /// The time gained with each move.
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_seconds)]
    increment: u32,
    /// Reserve the game for this wallet, or for the player with this name.
    #[arg(long, value_name = "PLAYER", value_parser = Who::parse)]
    opponent: Option<Who>,
    /// Start from this position. Such a game has no stakes and no points.
    #[arg(long)]
    fen: Option<String>,
    /// Play the site's bot of this level, for no stake and no points.
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["stake", "min_stake", "opponent"])]
    bot: Option<Level>,
    #[command(flatten)]
    wish: Wish,
}

pub fn side_parser() -> impl TypedValueParser<Value = Side> {
    let side =
        |name: String| if name.eq_ignore_ascii_case("white") { Side::White } else { Side::Black };
    PossibleValuesParser::new(["white", "black"]).map(side)
}

impl Aimed for Command {
    fn aim(&self) -> Aim {
        match *self {
            Self::Create(_) | Self::Join { .. } => Aim::Current,
            Self::Meet(ref command) => command.aim(),
            Self::Export(ref args) => args.id.map_or(Aim::Current, Aim::Reads),
            Self::Leave { id }
            | Self::Move { id, .. }
            | Self::Resign { id }
            | Self::Draw { id }
            | Self::Claim { id, .. }
            | Self::Settle { id, .. } => Aim::Acts(id),
            Self::Common(ref command) => command.aim(),
        }
    }
}

/// The rules of the command's game, for what cannot be done without them.
fn rules(run: &Run, what: &str) -> Result<DuelKind> {
    let lack = || {
        format!(
            "{what} is for chess and checkers, as only its contract knows the rules of {}",
            run.editions.name
        )
    };
    run.kind.duel().with_context(lack).code(Code::Usage)
}

/// A typed move as the contract takes it. Where the rules are not known here, that is as it was typed.
fn read(kind: Option<DuelKind>, view: &DuelView, player: &Player, written: &str) -> Result<Text> {
    kind.map_or(Ok(written.into()), |kind| text::read_as(kind, view, player.wallet, written))
}

pub fn run(session: &mut Session, name: &str, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, name, args)?;
    let (contract, kind) = (run.contract, run.kind.duel());
    let is_sure = matches!(command, Command::Move { yes: true, .. });
    let action = match &command {
        Command::Move { id, written, draw, .. } => Some((id, LiveAction::Move(written, *draw))),
        Command::Claim { id, written: Some(written) } => Some((id, LiveAction::Claim(written))),
        Command::Draw { id } | Command::Claim { id, .. } => Some((id, LiveAction::Draw)),
        Command::Resign { id } => Some((id, LiveAction::Resign)),
        Command::Leave { id } if run.table(*id)?.status == Status::Playing => {
            Some((id, LiveAction::CallOff))
        }
        _ => None,
    };
    if let Some(reply) = action
        .zip(kind)
        .map(|((id, action), kind)| live::act(&mut run, kind, *id, action, is_sure))
        .transpose()?
        .flatten()
    {
        return Ok(reply);
    }
    match command {
        Command::Common(command) => run.common(command),
        Command::Meet(command) => rules(&run, "matching").and_then(|_| command.run(&mut run)),
        Command::Create(terms) => create(&mut run, &terms),
        Command::Join { id, stake, yes, wish } => {
            let table = run.table(id)?;
            let stake = run.consent(stake.as_deref(), "--stake", table.min_stake)?;
            if stake > 0 && table.status == Status::Open {
                weigh(Odds::of_joining(&table, stake), &run.node().token(), yes)?;
            }
            let kind = if wish.live { Some(rules(&run, "--live")?) } else { kind };
            let key =
                kind.map(|kind| live::key_to_join(&mut run, kind, id, wish)).transpose()?.flatten();
            if key.is_none() {
                let clock = run.node().ask(duel(contract).game(id))?.progress.clock;
                warn_of_haste(&mut run, clock)?;
            }
            run.join(id, stake, Entrant { move_key: key, ..Entrant::default() })?;
            run.show(id)
        }
        Command::Leave { id } => run.exit(id, Exit::Leave),
        Command::Settle { id, yes } => {
            rules(&run, "settle").and_then(|kind| live::settle(&mut run, kind, id, yes))
        }
        Command::Move { id, written, draw, .. } => {
            ensure!(!draw, "--draw is for a live game; move, and then run `draw {id}`");
            let action = Action {
                what: format!("the move {}", excerpt(&written)),

                is_typed: true,
                basis: run.node().ask(duel(contract).game(id))?,
                task: &|view, player| {
                    let action = read(kind, view, player, &written)?;
                    Ok(Task::new(
                        AnyCall::new(duel(contract).play(id, action)),
                        Right::seat(&view.table),
                    ))
                },
            };
            run.send(id, action)?;
            run.conclude(id)
        }
        Command::Resign { id } => run.exit(id, Exit::Resign),
        Command::Draw { id } => {
            run.act(id, "the offer of a draw", AnyCall::new(duel(contract).offer_draw(id)))
        }
        Command::Claim { id, written } => claim(&mut run, id, written.as_deref()),
        Command::Export(args) => {
            rules(&run, "export").and_then(|kind| export::run(&mut run, kind, &args))
        }
    }
}

/// Says what a bet risks, and at a terminal asks before one that is far above the other.
fn weigh(odds: Odds, token: &Token, is_sure: bool) -> Result<()> {
    stderr::say(odds.show(token));
    let question = "That is far more than the opponent has bet. Go on?";
    ensure!(!odds.is_lopsided || is_sure || confirm(question)?, "nothing was staked");
    Ok(())
}

fn warn_of_haste(run: &mut Run, clock: Clock) -> Result<()> {
    let contract = run.contract;
    haste(clock, block_on(block_time(&Host::new(run.node()), contract))?)
        .into_iter()
        .for_each(stderr::say);
    Ok(())
}

fn create(run: &mut Run, terms: &Create) -> Result<Reply> {
    let kind = if terms.wish.live || terms.bot.is_some() {
        Some(rules(run, "--live or --bot")?)
    } else {
        run.kind.duel()
    };
    let stake = run.session.amount(&terms.stake)?;
    let min_stake =
        terms.min_stake.as_deref().map_or(Ok(stake), |text| run.session.amount(text))?;
    ensure!(min_stake <= stake, "--min-stake cannot be more than your own --stake");
    let side = terms.side.unwrap_or(kind.map_or(Side::White, |kind| kind.start().turn()));
    let clock = Clock { base_seconds: terms.clock, increment_seconds: terms.increment };
    let position = match (terms.fen.as_deref(), kind) {
        (Some(fen), Some(kind)) => Some(Text(kind.read_position(fen)?.fen())),
        (Some(fen), None) => Some(fen.into()),
        (None, kind) => kind.zip(terms.bot).map(|(kind, _)| Text(kind.start().fen())),
    };
    let bot = terms.bot.map(|level| run.session.require_site()?.bot(level)).transpose()?;
    if bot.is_some() {
        run.session.require_site()?.check_bots(run.session.wallet()?, bot, Some(clock))?;
    }
    let opponent = terms.opponent.as_ref().map(|who| run.session.wallet_of(who)).transpose()?;
    let (contract, opponent) = (run.contract, bot.or(opponent));
    let Wish { live, no_referee } = terms.wish;
    if !live {
        warn_of_haste(run, clock)?;
    }
    let key = live.then(|| live::key_to_open(run, clock, no_referee)).transpose()?;
    let order = Order::Duel { kind: run.kind, side, clock, position, min_stake: Some(min_stake) };
    let id = run.sit(&Seating::open(contract, order, stake, opponent.as_slice(), key))?;
    if min_stake < stake {
        let token = run.node().token();
        stderr::say(format_args!(
            "You risk {} against as little as {}.",
            token.show(stake),
            token.show(min_stake)
        ));
    }
    if bot.is_some() {
        return run.await_bots(id);
    }
    run.show(id)
}

fn claim(run: &mut Run, id: GameId, written: Option<&str>) -> Result<Reply> {
    let (kind, game_ref) = (run.kind, run.game_ref(id));
    let view = run.node().ask(duel(game_ref.contract).game(id))?;
    let now = run.node().now()?;

    let task = |(view, now): &(DuelView, Timestamp), player: &Player| {
        if view.table.end().is_none() && *now >= view.table.deadline {
            ensure!(written.is_none(), DuelError::TimeIsUp.refusal());
            return Ok(GameView::Duel(view.clone()).exit(kind, game_ref, Exit::ClaimTimeout));
        }
        ensure!(
            view.table.end().is_some() || written.is_some() || !view.claims.is_empty(),
            "there is no draw to claim, and the deadline is {} away",
            span(view.table.deadline - now)
        );
        let action = written
            .map(|written| read(kind.duel(), view, player, written).code(Code::BadMove))
            .transpose()?;
        Ok(Task::new(
            AnyCall::new(duel(game_ref.contract).claim_draw(id, action)),
            Right::seat(&view.table),
        ))
    };
    run.send(
        id,
        Action { what: "a claim".into(), is_typed: false, basis: (view, now), task: &task },
    )?;
    run.conclude(id)
}

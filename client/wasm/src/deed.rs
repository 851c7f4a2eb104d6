//! Everything that a player can ask for, and the call that does it.

use crate::{
    bridge::forms,
    duel::{DrawWay, Side},
    game::{Clock, Shown},
    gangwars::Recruit,
    live,
    node::{self, view},
    operator::Decree,
    purse::Me,
    rhascau::compose_turn,
    solitaire::read_moves,
    game_ref::GameRef,
    suite::{Suite, GameContract},
};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{
    address::Address,
    call::AnyCall,
    contracts::{crates, duel, game, gangwars, manager, registry, rhascau, solitaire},
    due::{Exit, Role},
    games::{
        duel::picker::Draw,
        order::{join_duel, Order},
    },
    live::LiveLog,
    once::ANY_COMMITMENT,
    secrets::Secrets,
};
use inkade_psp34::{Id, PSP34};
use inkade_rules::klondike::Difficulty;
use inkade_table::{duel::Duel, Game, Table};
use inkade_traits::{Balance, SessionKey, Timestamp};
use serde::Deserialize;

forms! {
    /// What sets a new game apart, beside its stake and its guests.
    #[derive(Deserialize)]
    pub enum Setup {
        #[serde(rename_all = "camelCase")]
        Duel { side: Side, clock: Clock, #[tsify(optional)] move_key: Option<Address> },
        #[serde(rename_all = "camelCase")]
        Race { turn_seconds: u32 },
        Deal { easy: bool },
        Fight { size: u8 },
    }

    /// Something to do in a game. One with a `step` is void once the game has gone on from there.
    #[derive(Deserialize)]
    pub enum Act {
        #[serde(rename_all = "camelCase")]
        Join { stake: u128, #[tsify(optional)] move_key: Option<Address> },
        /// Whatever the book of a live game has to send.
        Settle { book: String },
        Enlist { recruit: Recruit },
        Move { step: u32, action: String },
        Turn { step: u32, actions: Vec<String> },
        Cards { step: u32, moves: Vec<String> },
        Draw { way: DrawWay },
        Leave,
        Resign,
        ClaimTimeout,
        ComeBack,
        CarryOn,
        /// Whatever is due that takes no decision.
        Chore,
        /// Let the channel's burner act for the seat.
        Lend,
        /// Take any burner off the seat.
        Recall,
    }

    #[derive(Deserialize)]
    pub enum Deed {
        Create { game_contract: GameContract, setup: Setup, stake: u128, casual: bool, invited: Vec<Address> },
        Play { game_ref: GameRef, act: Act },
        OpenChannel { burner: Address, deposit: u128, float: u128, until: f64, consent: String },
        TopUp { amount: u128 },
        Refill { amount: u128 },
        Limit { until: f64, allowance: u128 },
        CloseChannel,
        Withdraw { game_contract: GameContract },
        MintBadge,
        UpgradeBadge,
        GiveCrate { collection: Address, id: u64, to: Address },
        Rule { decree: Decree },
    }
}

/// Which keys may sign a call.
pub enum Right {
    /// The wallet alone.
    Wallet,
    /// The wallet or its channel's burner, as it takes a seat with this stake.
    Sit(Balance),
    /// The wallet or the key of its seat at this table.
    Seat(Box<Table>),
    Anyone,
}

/// A call, and what it takes to send it.
pub struct Task {
    pub call: AnyCall,
    pub right: Right,
    /// The deadline that must have passed for it.
    pub after: Option<Timestamp>,
}

impl Deed {
    /// Its call, or none if there is nothing to do. `fresh` must never have been used before.
    pub async fn task(self, suite: &Suite, me: &Me, fresh: [u8; 16]) -> Result<Option<Task>> {
        let (mut manager, mut ranks) = (contracts::manager(suite.manager.0), registry(suite.registry.0));
        let call = match self {
            Self::Play { game_ref, act } => return act.task(game_ref, suite, me, fresh).await,
            Self::Create { game_contract, setup, stake, casual, invited } => {
                let contract = game_contract.contract.0;
                let (mut chain, mut key, mut right) = (ANY_COMMITMENT, None, Right::Sit(stake));
                let order = match setup {
                    Setup::Duel { side, clock, move_key } => {
                        key = move_key.map(|key| key.0);
                        Order::Duel {
                            kind: game_contract.kind.duel()?,
                            side: side.into(),
                            clock: clock.into(),
                            casual,
                        }
                    }
                    Setup::Race { turn_seconds } => {
                        chain = me.commit(contract, fresh)?;
                        Order::Rhascau { turn_seconds, casual }
                    }
                    Setup::Deal { easy } => {
                        let difficulty = if easy { Difficulty::Easy } else { Difficulty::Normal };
                        Order::Solitaire { difficulty, casual }
                    }
                    Setup::Fight { size } => {
                        right = if casual { Right::Anyone } else { Right::Wallet };
                        Order::Gangwars { team_size: size, casual }
                    }
                };
                let invited = Vec::from_iter(invited.iter().map(|guest| guest.0));
                let call = order.call_with(contract, stake, &invited, chain, key).paying(stake);
                return Ok(Some(Task { call, right, after: None }));
            }
            Self::OpenChannel { burner, deposit, float, until, consent } => {
                let mut signature = [0; 65];
                hex::decode_to_slice(consent, &mut signature)?;
                let open =
                    manager.open_channel(burner.0, until as Timestamp, deposit, float, signature);
                AnyCall::new(open).paying(deposit)
            }
            Self::TopUp { amount } => AnyCall::new(manager.top_up()).paying(amount),
            Self::Refill { amount } => AnyCall::new(manager.refill(amount)),
            Self::Limit { until, allowance } => {
                AnyCall::new(manager.set_channel_limits(until as Timestamp, allowance))
            }
            Self::CloseChannel => AnyCall::new(manager.close_channel()),
            Self::Withdraw { game_contract } => AnyCall::new(game(game_contract.contract.0).withdraw()),
            Self::MintBadge => AnyCall::new(ranks.mint_badge()),
            Self::UpgradeBadge => AnyCall::new(ranks.upgrade_badge()),
            Self::GiveCrate { collection, id, to } => {
                AnyCall::new(crates(collection.0).transfer(to.0, Id::U64(id), Vec::new()))
            }
            Self::Rule { decree } => decree.call(suite),
        };
        Ok(Some(Task { call, right: Right::Wallet, after: None }))
    }
}

impl Act {
    async fn task(
        self,
        game_ref: GameRef,
        suite: &Suite,
        me: &Me,
        fresh: [u8; 16],
    ) -> Result<Option<Task>> {
        let GameRef { contract: Address(contract), id, .. } = game_ref;
        let shown = Shown::read(game_ref, None).await?;
        let table = shown.view().table();
        if let Self::Move { step, .. } | Self::Turn { step, .. } | Self::Cards { step, .. } = &self
        {
            ensure!(*step == shown.step(), "the game has moved on, so this move was not sent");
        }
        if matches!(self, Self::Join { .. }) {
            // No stake is drawn from the channel for a seat that is gone.
            ensure!(table.is_open(node::now()), "this table takes no more players");
        }
        let (mut right, mut after) = (Right::Seat(table.clone().into()), None);
        let call = match (self, &shown) {
            (Self::Join { stake, move_key }, Shown::Duel(_)) => {
                right = Right::Sit(stake);
                join_duel(game_ref.into(), move_key.map(|key| key.0)).paying(stake)
            }
            (Self::Join { stake, .. }, Shown::Race(race)) => {
                right = Right::Sit(stake);
                let chain = (!race.casual).then(|| me.commit(contract, fresh)).transpose()?;
                AnyCall::new(rhascau(contract).join(id, chain)).paying(stake)
            }
            (Self::Enlist { recruit }, Shown::Fight(_)) => {
                right = Right::Sit(0);
                let entry = recruit.entry(|| me.commit(contract, fresh))?;
                AnyCall::new(gangwars(contract).join(id, entry, recruit.medic_below))
            }
            (Self::Move { action, .. }, Shown::Duel(_)) => {
                AnyCall::new(duel(contract).play(id, (*action).into()))
            }
            (Self::Turn { actions, .. }, Shown::Race(race)) => {
                AnyCall::new(compose_turn(me, game_ref, race, &actions)?.call(contract, id))
            }
            (Self::Cards { moves, .. }, Shown::Deal(_)) => {
                AnyCall::new(solitaire(contract).play(id, read_moves(&moves)?))
            }
            (Self::Draw { way }, Shown::Duel(_)) => Draw::from(way).call(game_ref.into()),
            (Self::Leave, _) => shown.exit(game_ref, Exit::Leave),
            (Self::Resign, _) => shown.exit(game_ref, Exit::Resign),
            (Self::ClaimTimeout, _) => {
                // Only its player may void a game of solitaire.
                if !matches!(shown, Shown::Deal(_)) {
                    right = Right::Anyone;
                }
                after = Some(table.deadline);
                shown.exit(game_ref, Exit::ClaimTimeout)
            }
            (Self::ComeBack, Shown::Race(_)) => AnyCall::new(rhascau(contract).come_back(id)),
            (Self::CarryOn, Shown::Deal(_)) => {
                after = Some(table.deadline);
                AnyCall::new(solitaire(contract).carry_on(id))
            }
            (Self::Chore, _) => {
                let due = shown.view().due(Role::of(me.wallet.0, table), node::now());
                let Some(due_call) = due.call() else { return Ok(None) };
                if !due_call.needs_seat {
                    right = Right::Anyone;
                }
                after = due_call.after_deadline.then_some(table.deadline);
                due_call.call(game_ref.into(), me, &mut || Ok(fresh))?
            }
            (Self::Settle { book }, _) => {
                let book: LiveLog = live::decode(&book)?;
                let game = live::read(game_ref).await?;
                let Some(due_call) = game.and_then(|game| book.due(&game, node::now())) else {
                    return Ok(None);
                };
                after = due_call.after_deadline.then_some(table.deadline);
                due_call.call(game_ref.into(), me, &mut || Ok(fresh))?
            }
            (Self::Lend, _) => {
                let channel = view(contracts::manager(suite.manager.0).channel(me.wallet.0)).await?;
                let channel = channel.filter(|channel| me.has(channel.burner));
                let channel = channel.context("set up this browser for play first")?;
                let key = SessionKey { account: channel.burner, expires_at: channel.expires_at };
                right = Right::Wallet;
                AnyCall::new(game(contract).set_seat_key(id, Some(key)))
            }
            (Self::Recall, _) => {
                right = Right::Wallet;
                AnyCall::new(game(contract).set_seat_key(id, None))
            }
            _ => bail!("that cannot be done in this game"),
        };
        Ok(Some(Task { call, right, after }))
    }
}

//! Everything that a player can ask for, and the call that does it.

use crate::{
    board::Side,
    bridge::{decode, forms},
    chain::{self, BEST},
    dealing::progress_of,
    duel::DrawWay,
    game::{read_live, Clock},
    game_ref::GameRef,
    gangwars::Recruit,
    live::LiveKey,
    node::Signer,
    operator::OwnerAction,
    rhascau::compose_turn,
    solitaire::read_moves,
    suite::{GameContract, Suite},
    wallet::Me,
};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{
    address::Address,
    call::AnyCall,
    contracts::{self, crates, duel, game, registry, rhascau, solitaire},
    due::{seat_of, DueCall, Exit, Fresh, Role},
    engine::{
        outbox::Signed,
        seating::{Entrant, Seating},
        Key, Keys, Payload, Right, Task,
    },
    games::{
        duel::picker::Draw,
        order::{battle_terms, Order},
        solitaire::live::contest,
        GameView,
    },
    live::LiveLog,
    once::{Subject, Verb},
    tournament::parcel::Parcel,
};
use inkade_psp34::{Id, PSP34};
use inkade_rules::klondike::Difficulty;
use inkade_table::{duel::Duel, Game};
use inkade_traits::Timestamp;
use serde::Deserialize;

forms! {
    /// What sets a new game apart, beside its stake and its guests.
    #[derive(Deserialize)]
    pub enum Setup {
        #[serde(rename_all = "camelCase")]
        Duel {
            side: Side,
            clock: Clock,
            /// A start that is not the usual one.
            #[tsify(optional)] position: Option<String>,
            #[tsify(optional)] move_key: Option<LiveKey>,
        },
        #[serde(rename_all = "camelCase")]
        Rhascau { turn_seconds: u32 },
        #[serde(rename_all = "camelCase")]
        Solitaire { easy: bool, #[tsify(optional)] move_key: Option<LiveKey> },
        Gangwars { size: u8 },
    }

    /// Something to do in a game. One with a `step` is void once the game has gone on from there.
    #[derive(Deserialize)]
    pub enum Act {
        #[serde(rename_all = "camelCase")]
        Join { stake: u128, #[tsify(optional)] move_key: Option<LiveKey> },
        /// The ruling of a live game, or else whatever its log has to send.
        Settle { log: String, #[tsify(optional)] ruling: Option<String> },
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
        /// Take a live game of solitaire to the chain, with the dealer's last answer.
        Contest { #[tsify(optional)] progress: Option<String> },
        /// Whatever is due that takes no decision.
        Chore,
        /// Let the channel's burner act for the seat.
        Lend,
        /// Take any burner off the seat.
        Recall,
    }

    #[derive(Deserialize)]
    pub enum Action {
        #[serde(rename_all = "camelCase")]
        Create {
            game_contract: GameContract,
            setup: Setup,
            stake: u128,
            casual: bool,
            invited: Vec<Address>,
            /// The fee that the player has agreed to.
            #[tsify(optional)] fee_bps: Option<u16>,
        },
        #[serde(rename_all = "camelCase")]
        Play { game_ref: GameRef, act: Act },
        OpenChannel { burner: Address, deposit: u128, float: u128, until: f64, consent: String },
        TopUp { amount: u128 },
        /// With no allowance, the burner may draw all that the channel holds.
        Limit { until: f64, #[tsify(optional)] allowance: Option<u128> },
        /// Send the wallet what its burner holds beyond a float.
        GiveBack,
        CloseChannel,
        /// An amount, or with none all.
        Transfer { to: Address, #[tsify(optional)] amount: Option<u128> },
        Withdraw { contract: Address },
        MintBadge,
        UpgradeBadge,
        GiveCrate { collection: Address, id: u64, to: Address },
        Administer(OwnerAction),
        /// A parcel for the contract of tournaments.
        Tournament(String),
    }
}

/// What was asked for has been done, or is not due.
#[derive(Debug, thiserror::Error)]
#[error("there is nothing to do")]
pub struct NothingToDo;

impl Action {
    /// The seat that it asks for, if any.
    pub async fn seating(&self, me: &Me) -> Result<Option<Seating>> {
        let (game_ref, stake, entrant) = match *self {
            Self::Create { game_contract, ref setup, stake, casual, ref invited, fee_bps } => {
                let mut key = None;
                let order = match *setup {
                    Setup::Duel { side, clock, ref position, ref move_key } => {
                        key = move_key.as_ref().map(LiveKey::move_key).transpose()?;
                        let (kind, side, clock) = (game_contract.kind, side.into(), clock.into());
                        ensure!(kind.is_duel(), "this game is not for two");
                        kind.duel()
                            .map_or(Order::any_duel(kind, side, clock), |kind| {
                                Order::duel(kind, side, clock, casual)
                            })
                            .starting_at(position.as_deref().map(Into::into))
                    }
                    Setup::Rhascau { turn_seconds } => Order::Rhascau { turn_seconds, casual },
                    Setup::Solitaire { easy, ref move_key } => {
                        key = move_key.as_ref().map(LiveKey::move_key).transpose()?;
                        let difficulty = if easy { Difficulty::Easy } else { Difficulty::Normal };
                        Order::Solitaire { difficulty, casual }
                    }
                    Setup::Gangwars { size } => Order::Gangwars(battle_terms(size, casual)),
                };
                let invited = Vec::from_iter(invited.iter().map(|guest| guest.0));
                let mut seating =
                    Seating::open(game_contract.contract.0, order, stake, &invited, key);
                seating.fee_bps = fee_bps;
                return Ok(Some(seating));
            }
            Self::Play { game_ref, act: Act::Join { stake, ref move_key } } => {
                let move_key = move_key.as_ref().map(LiveKey::move_key).transpose()?;
                (game_ref, stake, Entrant { move_key, ..Entrant::default() })
            }
            Self::Play { game_ref, act: Act::Enlist { ref recruit } } => {
                (game_ref, 0, recruit.entrant()?)
            }
            _ => return Ok(None),
        };
        // Another tab has taken it.
        ensure!(seat_of(me.wallet.0, game_ref.view(&BEST).await?.table()).is_none(), NothingToDo);
        Ok(Some(Seating::join(&BEST, game_ref.kind, game_ref.into(), stake, entrant).await?))
    }

    /// What it is about. No game has the number 0, so that stands for the rest.
    pub fn subject(&self, suite: &Suite) -> Result<Subject> {
        let (contract, verb) = match *self {
            Self::Tournament(ref parcel) => return Ok(decode::<Parcel>(parcel)?.subject),
            Self::Create { game_contract, .. } => (game_contract.contract, Verb::Create),
            Self::Play { game_ref, .. } => (game_ref.contract, Verb::Act(game_ref.id)),
            Self::OpenChannel { .. } => (suite.manager, Verb::Open),
            Self::TopUp { .. } | Self::GiveBack => (suite.manager, Verb::Fund),
            Self::Limit { .. } => (suite.manager, Verb::Limit),
            Self::CloseChannel => (suite.manager, Verb::Close),
            Self::Transfer { to, .. } => (to, Verb::Fund),
            Self::Withdraw { contract } | Self::GiveCrate { collection: contract, .. } => {
                (contract, Verb::Act(0))
            }
            Self::MintBadge | Self::UpgradeBadge => (suite.registry, Verb::Act(0)),
            Self::Administer(_) => (suite.manager, Verb::Act(0)),
        };
        Ok(Subject { contract, verb })
    }

    /// Signs it, unless it is a seat.
    pub async fn sign(
        &self,
        suite: &Suite,
        me: &Me,
        keys: &Keys<Signer>,
        fresh: Fresh<'_>,
    ) -> Result<Signed> {
        let own = || keys.own("only the wallet itself may do this");
        let (key, payload) = match *self {
            Self::Transfer { to: Address(to), amount } => {
                (own()?, amount.map_or(Payload::Sweep(to), |amount| Payload::Transfer(to, amount)))
            }
            Self::GiveBack => {
                let (burner, amount) = keys.surplus(&BEST, 0).await?.ok_or(NothingToDo)?;
                (burner.clone(), Payload::Transfer(keys.wallet, amount))
            }
            _ => {
                if let Self::Administer(action) = self {
                    if let Some(change) = action.change(suite) {
                        return change.sign(&BEST, &own()?).await;
                    }
                }
                let task = self.task(suite, me, keys, fresh).await?;
                keys.endow(&BEST, &task.right).await?;
                let signed = Signed::task(&BEST, keys, task).await?;
                // The game may have gone on while a prompt was open.
                if keys.key.as_ref().is_some_and(Key::is_prompted) {
                    self.task(suite, me, keys, fresh).await?;
                }
                return Ok(signed);
            }
        };
        Ok(Signed::plain(&BEST, &key, payload).await?)
    }

    async fn task(
        &self,
        suite: &Suite,
        me: &Me,
        keys: &Keys<Signer>,
        fresh: Fresh<'_>,
    ) -> Result<Task> {
        let (mut manager, mut ranks) =
            (contracts::manager(suite.manager.0), registry(suite.registry.0));
        let call = match *self {
            Self::Play { game_ref, ref act } => return act.task(game_ref, me, keys, fresh).await,
            Self::Tournament(ref parcel) => return Ok(decode::<Parcel>(parcel)?.task()),
            Self::OpenChannel { burner, deposit, float, until, ref consent } => {
                // Another tab has opened it.
                ensure!(keys.channel(&BEST).await?.is_none(), NothingToDo);
                let mut signature = [0; 65];
                hex::decode_to_slice(consent, &mut signature)?;
                // A thief could draw the deposit on the first day anyway, and a limit would hold
                // back what is added later.
                let open =
                    manager.open_channel(burner.0, until as Timestamp, u128::MAX, float, signature);
                AnyCall::new(open).paying(deposit)
            }
            Self::TopUp { amount } => AnyCall::new(manager.top_up()).paying(amount),
            Self::Limit { until, allowance } => AnyCall::new(
                manager.set_channel_limits(until as Timestamp, allowance.unwrap_or(u128::MAX)),
            ),
            Self::CloseChannel => AnyCall::new(manager.close_channel()),
            Self::Withdraw { contract } => AnyCall::new(game(contract.0).withdraw()),
            Self::MintBadge => AnyCall::new(ranks.mint_badge()),
            Self::UpgradeBadge => AnyCall::new(ranks.upgrade_badge()),
            Self::GiveCrate { collection, id, to } => {
                AnyCall::new(crates(collection.0).transfer(to.0, Id::U64(id), Vec::new()))
            }
            Self::Administer(action) => action.call(suite).ok_or(NothingToDo)?,
            Self::Create { .. } | Self::Transfer { .. } | Self::GiveBack => bail!(NothingToDo),
        };
        Ok(Task::new(call, Right::Wallet))
    }
}

impl Act {
    async fn task(
        &self,
        game_ref: GameRef,
        me: &Me,
        keys: &Keys<Signer>,
        fresh: Fresh<'_>,
    ) -> Result<Task> {
        let GameRef { kind, contract: Address(contract), id } = game_ref;
        let view = game_ref.view(&BEST).await?;
        let table = view.table();
        if let Self::Move { step, .. } | Self::Turn { step, .. } | Self::Cards { step, .. } = self {
            ensure!(*step == view.step(), "the game has moved on, so this move was not sent");
        }
        let seated = |call| Task::new(call, Right::seat(table));
        let mut due = |due: Option<DueCall>| {
            Task::due(due.ok_or(NothingToDo)?, game_ref.into(), table, me, fresh)
        };
        Ok(match (self, &view) {
            (Self::Move { action, .. }, GameView::Duel(_)) => {
                seated(AnyCall::new(duel(contract).play(id, action.as_str().into())))
            }
            (Self::Turn { actions, .. }, GameView::Rhascau(race)) => {
                seated(AnyCall::new(compose_turn(me, game_ref, race, actions)?.call(contract, id)))
            }
            (Self::Cards { moves, .. }, GameView::Solitaire(_)) => {
                seated(AnyCall::new(solitaire(contract).play(id, read_moves(moves)?)))
            }
            (Self::Draw { way }, GameView::Duel(_)) => {
                seated(Draw::from(*way).call(game_ref.into()))
            }
            (Self::Leave, _) => view.exit(kind, game_ref.into(), Exit::Leave),
            (Self::Resign, _) => view.exit(kind, game_ref.into(), Exit::Resign),
            (Self::ClaimTimeout, _) => view.exit(kind, game_ref.into(), Exit::ClaimTimeout),
            (Self::ComeBack, GameView::Rhascau(_)) => {
                seated(AnyCall::new(rhascau(contract).come_back(id)))
            }
            (Self::CarryOn, GameView::Solitaire(_)) => Task {
                after: Some(table.deadline),
                ..seated(AnyCall::new(solitaire(contract).carry_on(id)))
            },
            (Self::Contest { progress }, GameView::Solitaire(view)) => {
                contest(game_ref.into(), view, progress_of(progress.as_deref())?.as_ref())?
            }
            (Self::Chore, _) => due(view.due(Role::of(me.wallet.0, table), chain::now()).call())?,
            (Self::Settle { log, ruling }, _) => {
                let (log, ruling): (LiveLog, _) =
                    (decode(log)?, ruling.as_deref().map(decode).transpose()?);
                due(read_live(game_ref).await?.and_then(|game| match ruling {
                    Some(ruling) => game.sending(ruling),
                    None => log.due(&game, chain::now()),
                }))?
            }
            (Self::Lend, _) => keys
                .lending(&BEST, game_ref.into())
                .await?
                .context("set up this browser for play first")?,
            (Self::Recall, _) => {
                Task::new(AnyCall::new(game(contract).set_seat_key(id, None)), Right::Wallet)
            }
            _ => bail!("that cannot be done in this game"),
        })
    }
}

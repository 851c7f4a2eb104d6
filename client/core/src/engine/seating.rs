//! Taking a seat, in a new game or at an open table.

use super::{Reader, Right, Task};
use crate::{
    call::AnyCall,
    contracts::{duel, game, gangwars, live_duel, refereed_duel, rhascau, solitaire},
    due::{Fresh, GameRef},
    error::ChainError,
    games::{
        gangwars::bot::{free_character, MEDIC_BELOW},
        order::Order,
        GameView, Kind,
    },
    live::{lasts, MoveKey},
    once::{effect, Request, Subject, Verb, ANY_COMMITMENT},
    secrets::Secrets,
    token::Token,
};
use ::gangwars::{Attested, Entry};
use anyhow::{bail, ensure, Context, Result};
use inkade_rules::{
    gangwars::Character,
    rhascau::{LAST_ROUND, SEATS},
};
use inkade_table::{
    chance::Commitment,
    duel::{
        live::{LiveDuel, Pledge, RefereedDuel},
        Duel,
    },
    millis, Game,
};
use inkade_traits::{AccountId, Balance, CrateId, GameId, Timestamp, DAY};

/// A commitment that a contract accepts, for a dry run.
const SOME_COMMITMENT: Commitment = Commitment { head: [1; 32], salt: [0; 32] };

/// A lobby's usual time, and a day for the game.
const TWO_DAYS: Timestamp = 2 * DAY;

fn race_lasts(turn_seconds: u32) -> Timestamp {
    TWO_DAYS + millis(turn_seconds) * Timestamp::from(LAST_ROUND) * Timestamp::from(SEATS)
}

/// Who fights in a battle.
#[derive(Clone, Copy, Debug)]
pub enum Fighter {
    /// This character of the roster, in a casual battle.
    Chosen(u8),
    /// This character of the roster, or the next that is free.
    Free(u8),
    /// A character that the attestor has signed, and any crate to spend on it.
    Attested(Attested, Option<CrateId>),
}

/// What a player brings to a table, beside a stake. Each game takes what it needs.
#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    /// With one, a duel or a game of solitaire is played live.
    pub move_key: Option<MoveKey>,
    /// For a battle.
    pub fighter: Fighter,
    /// The health below which that uses a medic kit.
    pub medic_below: u16,
}

impl Default for Entrant {
    fn default() -> Self {
        Self { move_key: None, fighter: Fighter::Free(0), medic_below: MEDIC_BELOW }
    }
}

#[derive(Clone)]
enum Way {
    Open(Order, Vec<AccountId>),
    Duel(GameId),
    Race { id: GameId, casual: bool },
    Battle(GameId),
}

/// A seat that a player has asked for.
#[derive(Clone)]
pub struct Seating {
    /// The kind of game.
    pub kind: Kind,
    /// Its contract.
    pub contract: AccountId,
    /// What is sent along.
    pub stake: Balance,
    /// The fee that the player was shown for a new game, which is opened at no other.
    pub fee_bps: Option<u16>,
    /// For how long the seat's key must work, so that no move needs the wallet.
    pub lasts: Timestamp,
    /// The table's least stake.
    least: Balance,
    way: Way,
    entrant: Entrant,
}

impl Seating {
    /// In a new game, which is reserved if any wallets are invited.
    pub fn open(
        contract: AccountId,
        order: Order,
        stake: Balance,
        invited: &[AccountId],
        move_key: Option<MoveKey>,
    ) -> Self {
        let entrant = Entrant { move_key, ..Entrant::default() };
        let lasts = match order {
            Order::Duel { clock, .. } => lasts(clock),
            Order::Rhascau { turn_seconds, .. } => race_lasts(turn_seconds),
            Order::Solitaire { .. } | Order::Gangwars(_) => TWO_DAYS,
        };
        let (kind, way) = (order.kind(), Way::Open(order, invited.into()));
        Self { kind, contract, stake, fee_bps: None, lasts, least: 0, way, entrant }
    }

    /// At a table.
    pub async fn join(
        chain: &impl Reader,
        kind: Kind,
        game_ref: GameRef,
        stake: Balance,
        entrant: Entrant,
    ) -> Result<Self> {
        let GameRef { contract, id } = game_ref;
        let view = GameView::read(chain, kind, game_ref).await?;
        let (way, lasts) = match &view {
            GameView::Duel(view) => (Way::Duel(id), lasts(view.progress.clock)),
            GameView::Rhascau(view) => {
                (Way::Race { id, casual: view.casual }, race_lasts(view.turn_seconds))
            }
            GameView::Solitaire(_) => bail!("solitaire is for one"),
            GameView::Gangwars(_) => (Way::Battle(id), TWO_DAYS),
        };
        let least = view.table().min_stake;
        Ok(Self { kind, contract, stake, fee_bps: None, lasts, least, way, entrant })
    }

    /// The game, unless it is a new one.
    pub fn id(&self) -> Option<GameId> {
        match self.way {
            Way::Open(..) => None,
            Way::Duel(id) | Way::Race { id, .. } | Way::Battle(id) => Some(id),
        }
    }

    /// What it is known by, so that it is [sent once](crate::once). That leaves out whatever
    /// another try would draw anew.
    pub fn request(&self, token: &Token) -> Request<'static> {
        let move_key = self.entrant.move_key.map(MoveKey::blank);
        let effect = effect(&self.call(ANY_COMMITMENT, move_key, 0).raw);
        let game = self.id().map_or("a new game".into(), |id| format!("game {id}"));
        let what = match self.id().is_some() || self.kind.describe().seats_creator {
            true => format!("a seat for {} in {game} of {}", token.show(self.stake), self.kind),
            false => "a new battle".into(),
        };
        Request::new(
            Subject::new(self.contract, self.id().map_or(Verb::Create, Verb::Join)),
            what,
            effect,
        )
    }

    /// Refuses what the contract would, before any money is moved to the key that is to pay.
    pub async fn vet(&self, chain: &impl Reader, wallet: AccountId) -> Result<()> {
        if let Some(shown) = self.fee_bps {
            let fee = chain.view(game(self.contract).config()).await?.settings.fee_bps;
            ensure!(fee == shown, "the house's fee has changed, so no table was opened");
        }
        let call = self.call(SOME_COMMITMENT, self.entrant.move_key, 0);
        let verdict = async |call: AnyCall| call.check(chain.dry_run(wallet, &call.raw).await?);
        let error = match verdict(call.clone()).await {
            // The money may be in the channel. Without it, the contract can object to all but that.
            Err(ChainError::CannotAfford(_)) => {
                verdict(call.paying(0)).await.err().filter(|error| match error {
                    ChainError::Refused { name, .. } if name.contains("StakeTooLow") => {
                        self.stake < self.least
                    }
                    ChainError::Refused { name, .. } => !name.contains("WrongPrice"),
                    error => !matches!(error, ChainError::CannotAfford(_)),
                })
            }
            verdict => verdict.err(),
        };
        error.map_or(Ok(()), |error| Err(error.into()))
    }

    /// Its task, for one try.
    pub async fn task(
        &self,
        chain: &impl Reader,
        secrets: &dyn Secrets,
        fresh: Fresh<'_>,
    ) -> Result<Task> {
        let Self { contract, entrant, .. } = *self;
        let (needs_chain, right) = match &self.way {
            Way::Open(Order::Gangwars(terms), _) => {
                (false, if terms.casual { Right::Anyone } else { Right::Wallet })
            }
            Way::Open(Order::Rhascau { casual, .. }, _) | Way::Race { casual, .. } => {
                (!casual, Right::Sit(self.stake))
            }
            Way::Open(Order::Duel { .. } | Order::Solitaire { .. }, _) | Way::Duel(_) => {
                (false, Right::Sit(self.stake))
            }
            Way::Battle(_) => {
                (matches!(entrant.fighter, Fighter::Attested(..)), Right::Sit(self.stake))
            }
        };
        let commitment =
            if needs_chain { secrets.commit(contract, fresh()?)? } else { ANY_COMMITMENT };
        if self.stake > 0 {
            self.vet(chain, secrets.owner()).await?;
        }
        let mut character = 0;
        if let (Way::Battle(id), Fighter::Free(wanted)) = (&self.way, entrant.fighter) {
            let view = chain.ask(gangwars(contract).game(*id)).await?;
            // At a table that is not open, the contract has the better reason.
            if view.table.is_open(chain.now().await?) {
                let roster =
                    Vec::from_iter((0..).map_while(Character::from_roster).map(|it| it.nft_id));
                character = free_character(&view, &roster, wanted.into())
                    .context("every character is taken")? as u8;
            }
        }
        Ok(Task::new(self.call(commitment, entrant.move_key, character), right))
    }

    /// `free` is the character of a [`Fighter::Free`].
    fn call(&self, commitment: Commitment, move_key: Option<MoveKey>, free: u8) -> AnyCall {
        let Self { contract, stake, .. } = *self;
        let call = match self.way.clone() {
            Way::Open(Order::Duel { side, clock, position, min_stake, .. }, invited) => {
                let (least, opponent) = (min_stake.unwrap_or(stake), invited.first().copied());
                match move_key {
                    Some(MoveKey::Refereed(pledge)) => {
                        AnyCall::new(refereed_duel(contract).create_refereed(
                            side,
                            clock,
                            least,
                            opponent,
                            position,
                            pledge.into(),
                        ))
                    }
                    Some(MoveKey::Plain(key)) => AnyCall::new(
                        live_duel(contract)
                            .create_live(side, clock, least, opponent, position, key),
                    ),
                    None => {
                        AnyCall::new(duel(contract).create(side, clock, least, opponent, position))
                    }
                }
            }
            Way::Open(Order::Rhascau { turn_seconds, casual }, invited) => AnyCall::new(
                rhascau(contract).create(turn_seconds, invited, (!casual).then_some(commitment)),
            ),
            Way::Open(Order::Solitaire { difficulty, casual }, _) => match move_key {
                Some(MoveKey::Refereed(Pledge { move_key, referee, salt })) if !casual => {
                    AnyCall::new(
                        solitaire(contract).create_live(difficulty, referee, move_key, salt),
                    )
                }
                _ => AnyCall::new(solitaire(contract).create(difficulty, casual)),
            },
            Way::Open(Order::Gangwars(terms), _) => AnyCall::new(gangwars(contract).create(terms)),
            Way::Duel(id) => match move_key {
                Some(MoveKey::Refereed(pledge)) => {
                    AnyCall::new(refereed_duel(contract).join_refereed(id, pledge.into()))
                }
                Some(MoveKey::Plain(key)) => AnyCall::new(live_duel(contract).join_live(id, key)),
                None => AnyCall::new(duel(contract).join(id)),
            },
            Way::Race { id, casual } => {
                AnyCall::new(rhascau(contract).join(id, (!casual).then_some(commitment)))
            }
            Way::Battle(id) => {
                let entry = match self.entrant.fighter {
                    Fighter::Chosen(number) => Entry::Roster(number),
                    Fighter::Free(_) => Entry::Roster(free),
                    Fighter::Attested(attested, spend) => {
                        Entry::Attested { attested, commitment, spend }
                    }
                };
                AnyCall::new(gangwars(contract).join(id, entry, self.entrant.medic_below))
            }
        };
        call.paying(stake)
    }
}

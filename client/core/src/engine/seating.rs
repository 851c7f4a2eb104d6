//! Taking a seat, in a new game or at an open table.

use super::{Reader, Right, Task};
use crate::{
    call::AnyCall,
    contracts::{duel, gangwars, live_duel, refereed_duel, rhascau, solitaire},
    due::{Fresh, GameRef},
    games::{
        gangwars::bot::{free_character, MEDIC_BELOW},
        order::Order,
        GameView, Kind,
    },
    live::MoveKey,
    once::{effect, Request, Subject, Verb, ANY_COMMITMENT},
    secrets::Secrets,
    token::Token,
};
use ::gangwars::{Attested, Entry};
use anyhow::{bail, Context, Result};
use inkade_rules::gangwars::Character;
use inkade_table::{
    chance::Commitment,
    duel::{
        live::{LiveDuel, RefereedDuel},
        Duel,
    },
};
use inkade_traits::{AccountId, Balance, CrateId, GameId};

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
    /// With one, a duel is played live.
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
        Self { kind: order.kind(), contract, stake, way: Way::Open(order, invited.into()), entrant }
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
        let way = match GameView::read(chain, kind, game_ref).await? {
            GameView::Duel(_) => Way::Duel(id),
            GameView::Rhascau(view) => Way::Race { id, casual: view.casual },
            GameView::Solitaire(_) => bail!("solitaire is for one"),
            GameView::Gangwars(_) => Way::Battle(id),
        };
        Ok(Self { kind, contract, stake, way, entrant })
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

    /// Its task, for one try.
    pub async fn task(
        &self,
        chain: &impl Reader,
        secrets: &dyn Secrets,
        fresh: Fresh<'_>,
    ) -> Result<Task> {
        let Self { kind, contract, entrant, .. } = *self;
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
        let mut character = 0;
        if let Some(id) = self.id() {
            let view = GameView::read(chain, kind, GameRef { contract, id }).await?;
            if !view.table().is_open(chain.now().await?) {
                // No stake is drawn from the channel for a seat that is gone.
                let call = self.call(commitment, entrant.move_key, 0).paying(0);
                call.check(chain.dry_run(secrets.owner(), &call.raw).await?)?;
            }
            if let (GameView::Gangwars(view), Fighter::Free(wanted)) = (&view, entrant.fighter) {
                let roster =
                    Vec::from_iter((0..).map_while(Character::from_roster).map(|it| it.nft_id));
                character = free_character(view, &roster, wanted.into())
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
            Way::Open(Order::Solitaire { difficulty, casual }, _) => {
                AnyCall::new(solitaire(contract).create(difficulty, casual))
            }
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

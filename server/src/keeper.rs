//! Sends what is due that anyone may send. It never claims a timeout for a player.

use super::keys::Keys;
use anyhow::Result;
use inkade_core::{
    contracts::{game, solitaire},
    due::{Awaited, Chore, Due, Exit, GameRef, Role},
    error::ChainError,
    games::Kind,
};
use inkade_native::{
    chain::{Chain, Client, Node},
    duty::{Duty, State},
    games::ReadGame,
    player::Player,
    scout::Scout,
    secrets::random,
    session::Session,
};
use inkade_table::Game;
use inkade_traits::{AccountId, Timestamp};

/// How many of each contract's newest games it looks at when it starts.
const DEPTH: usize = 1_000;
/// How long after a game's end its players have to report it themselves, in milliseconds.
const COURTESY: Timestamp = 15_000;
/// How long a game is left alone after a call in it has failed, in milliseconds.
const RETRY_AFTER: Timestamp = 60_000;

pub struct Keeper {
    player: Player,
    /// The house's dealer, which is paid for an abandoned game only once that is ended.
    dealer: AccountId,
    scout: Scout,
    /// The games that may yet need it, each with the time at which to look again.
    games: Vec<(Kind, GameRef, Timestamp)>,
}

impl Keeper {
    pub fn new(keys: &Keys, manager: AccountId) -> Self {
        let player = Player::of_wallet(&keys.keeper, manager);
        Self { player, dealer: keys.house.account(), scout: Scout::default(), games: Vec::new() }
    }

    /// Sends what is due in a game, and tells when to look again, if ever.
    fn tend(&self, node: &mut Node, kind: Kind, game_ref: GameRef) -> Result<Option<Timestamp>> {
        let view = kind.view(node, game_ref)?;
        let table = view.table();
        let now = node.now()?;
        Ok(match view.due(Role::Anyone, now) {
            Due::Send(due_call) => match table.end().map(|end| end.at + COURTESY) {
                Some(time) if due_call.chore == Chore::Report && now < time => Some(time),
                _ => self
                    .player
                    .run(node, game_ref, table, due_call, &mut random)
                    .map(|_| Some(0))?,
            },
            Due::Wait { on: Awaited::Seats(_), until }
                if kind == Kind::Solitaire && until <= now =>
            {
                let dealer = node.ask(solitaire(game_ref.contract).game(game_ref.id))?.dealer;
                if dealer.is_some_and(|dealer| dealer.account == self.dealer) {
                    self.player.send(node, &view.exit(kind, game_ref, Exit::ClaimTimeout))?;
                }
                None
            }
            Due::Wait { until, .. } => Some(until).filter(|until| *until > now),
            Due::Nothing => None,
        })
    }
}

impl Duty for Keeper {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        node.await_idle(self.player.wallet)?;
        self.scout = Scout::new(node, self.player.manager)?;
        self.games.clear();
        for &(kind, contract) in &self.scout.contracts {
            let newest = (1..=node.view(game(contract).config())?.games).rev().take(DEPTH);
            self.games.extend(newest.map(|id| (kind, GameRef { contract, id }, 0)));
        }
        Ok(())
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        for (kind, game_ref) in self.scout.touched(node)? {
            self.games.retain(|game| game.1 != game_ref);
            self.games.push((kind, game_ref, 0));
        }
        if node.balance(self.player.wallet)? < node.prices()?.least() {
            return Ok(Some(State::Warning("it waits for the treasury to pay its fees".into())));
        }
        let now = node.now()?;
        for (kind, game_ref, wake) in std::mem::take(&mut self.games) {
            let wake =
                match if wake > now { Ok(Some(wake)) } else { self.tend(node, kind, game_ref) } {
                    Ok(wake) => wake,
                    Err(error) if error.downcast_ref().is_some_and(ChainError::is_connection) => {
                        return Err(error)
                    }
                    Err(error) => {
                        tracing::warn!("keeper: game {} of {kind}: {error:#}", game_ref.id);
                        Some(now + RETRY_AFTER)
                    }
                };
            self.games.extend(wake.map(|wake| (kind, game_ref, wake)));
        }
        Ok(Some(State::On))
    }
}

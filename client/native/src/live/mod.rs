//! Live duels on this computer: move keys and logs on disk, and the line to a relay.

#![allow(missing_docs, reason = "only the project's own tests and benches use it from outside")]

mod line;
mod session;
mod shelf;

pub use line::Line;
pub use session::LiveSession;
pub use shelf::Pen;

use crate::{
    chain::{block_on, Chain, Host},
    player::Player,
    secrets::random,
    session::Session,
    site::{self, Site},
};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{
    address::Address,
    due::GameRef,
    engine::live,
    games::{duel::DuelKind, order::Order, Kind},
    live::{suits, LiveGame, LiveLog, MoveKey, PATIENCE},
    secrets::Secrets,
};
use inkade_table::duel::{live::Pledge, Clock};
use inkade_traits::AccountId;
use shelf::Shelf;
use std::{
    path::{Path, PathBuf},
    time::Duration,
};
use url::Url;

/// See [`live::read`].
pub fn read(chain: &mut dyn Chain, kind: DuelKind, game_ref: GameRef) -> Result<Option<LiveGame>> {
    block_on(live::read(&Host::new(chain), kind, game_ref))
}

/// Like [`read`], for a game of any kind.
pub fn read_any(chain: &mut dyn Chain, kind: Kind, game_ref: GameRef) -> Result<Option<LiveGame>> {
    Ok(kind.duel().map(|kind| read(chain, kind, game_ref)).transpose()?.flatten())
}

/// Where a client keeps its logs, and the relay that it uses.
#[derive(Clone)]
pub struct LiveSetup {
    folder: PathBuf,
    /// A site that has one.
    site: Option<Url>,
}

impl LiveSetup {
    pub fn new(home: &Path, site: Option<Url>) -> Self {
        Self { folder: home.join("live"), site }
    }

    pub fn of(session: &Session) -> Result<Self> {
        Ok(Self::new(&session.home()?, session.site.as_ref().and_then(|site| site.relay())))
    }

    pub fn has_relay(&self) -> bool {
        self.site.is_some()
    }

    fn url(&self, GameRef { contract, id }: GameRef) -> Option<Url> {
        site::socket(self.site.as_ref()?, &format!("relay/{}/{id}", Address(contract))).ok()
    }

    /// Refuses live play at a contract, with the reason, unless a player could see it through.
    pub fn check(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        contract: AccountId,
        clock: Clock,
    ) -> Result<()> {
        self.site.as_ref().context("a live game needs a site that has a relay: give --site")?;
        let obstacle =
            block_on(live::obstacle(&Host::new(chain), &player.keys(), contract, clock))?;
        obstacle.map_or(Ok(()), |why| bail!(why))
    }

    /// The referee that the site offers at this moment, if a contract takes rulings.
    pub fn referee(&self, chain: &mut dyn Chain, contract: AccountId) -> Result<Option<AccountId>> {
        let takes_rulings = block_on(live::takes_rulings(&Host::new(chain), contract))?;
        let Some(url) = self.site.as_ref().filter(|_| takes_rulings) else { return Ok(None) };
        Ok(Site::reach(url, Duration::from_millis(PATIENCE))?.about.referee.map(|it| it.0))
    }

    /// Makes and stores the move key for a seat. With no referee it follows from no other secret,
    /// so that no second computer can sign another turn at the same ply.
    pub fn new_key(
        &self,
        player: &Player,
        contract: AccountId,
        seat: u8,
        referee: Option<AccountId>,
    ) -> Result<MoveKey> {
        let store = |seed| Shelf::create(&self.folder, seed, &LiveLog::new(seat));
        let Some(referee) = referee else { return Ok(MoveKey::Plain(store(random()?)?)) };
        let salt = player.root(None)?.salt(random()?);
        let move_key = store(player.move_seed(contract, &salt)?)?;
        Ok(MoveKey::Refereed(Pledge { move_key, referee, salt }))
    }

    /// A move key for a new game, if that is a duel with a fast clock and the player can play it live.
    pub fn key_to_open(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        contract: AccountId,
        order: &Order,
    ) -> Result<Option<MoveKey>> {
        let is_live = matches!(*order, Order::Duel { clock, .. } if suits(clock) && self.check(chain, player, contract, clock).is_ok());
        is_live
            .then(|| self.new_key(player, contract, 0, self.referee(chain, contract)?))
            .transpose()
    }

    /// Refuses the free seat of a live table, with the reason, unless a player can take it live. A
    /// referee must be the site's own, or a cheat could be theirs.
    pub fn check_table(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        game: &LiveGame,
    ) -> Result<()> {
        let contract = game.game_ref.contract;
        self.check(chain, player, contract, game.view.progress.clock)?;
        if let Some(named) = game.referee() {
            ensure!(
                self.referee(chain, contract)? == Some(named),
                "this table's referee, {}, is not one that this site offers, and could pick the loser",
                Address(named)
            );
        }
        Ok(())
    }

    /// Whether a player could sit down at a table at all, which a referee may rule out.
    pub fn admits(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        kind: Kind,
        game_ref: GameRef,
    ) -> Result<bool> {
        let game = read_any(chain, kind, game_ref)?.filter(|game| game.referee().is_some());
        Ok(game.is_none_or(|game| self.check_table(chain, player, &game).is_ok()))
    }

    /// Like [`key_to_join`](Self::key_to_join), for someone who may not stay. Where the site has a
    /// referee, a table that does without one is played on the chain.
    pub fn key_for_person(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        kind: Kind,
        game_ref: GameRef,
    ) -> Result<Option<MoveKey>> {
        let is_bare = read_any(chain, kind, game_ref)?.is_some_and(|game| game.referee().is_none());
        if is_bare && self.referee(chain, game_ref.contract)?.is_some() {
            return Ok(None);
        }
        self.key_to_join(chain, player, kind, game_ref)
    }

    /// A move key for the free seat of a table, if that offers live play and the player can take it up.
    pub fn key_to_join(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        kind: Kind,
        game_ref: GameRef,
    ) -> Result<Option<MoveKey>> {
        let Some(game) = read_any(chain, kind, game_ref)? else { return Ok(None) };
        match self.check_table(chain, player, &game) {
            Ok(()) => self.new_key(player, game_ref.contract, 1, game.referee()).map(Some),
            Err(_) if game.referee().is_none() => Ok(None),
            Err(error) => Err(error),
        }
    }
}

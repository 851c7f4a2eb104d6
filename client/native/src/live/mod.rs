//! Live duels on this computer: move keys and logs on disk, and the line to a relay.

#![allow(missing_docs, reason = "only the project's own tests and benches use it from outside")]

mod line;
mod session;
mod shelf;

use crate::chain::{block_on, Host};
use anyhow::bail;
use inkade_core::games::Kind;
pub use line::Line;
pub use session::LiveSession;
pub use shelf::Pen;

use crate::{chain::Chain, player::Player, session::Session};
use anyhow::{Context, Result};
use inkade_core::{
    address::Address,
    due::GameRef,
    engine::live,
    games::{duel::DuelKind, order::Order},
    live::{suits, LiveGame},
};
use inkade_table::duel::Clock;
use inkade_traits::AccountId;
use shelf::Shelf;
use std::path::{Path, PathBuf};
use url::Url;

/// See [`live::read`].
pub fn read(chain: &mut dyn Chain, kind: DuelKind, game_ref: GameRef) -> Result<Option<LiveGame>> {
    block_on(live::read(&Host::new(chain), kind, game_ref))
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
        let mut url =
            self.site.as_ref()?.join(&format!("relay/{}/{id}", Address(contract))).ok()?;
        url.set_scheme(if url.scheme() == "https" { "wss" } else { "ws" }).ok()?;
        Some(url)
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

    /// Makes and stores the move key for a seat, and tells its account.
    pub fn new_key(&self, seat: u8) -> Result<AccountId> {
        Shelf::create(&self.folder, seat)
    }

    /// A move key for a new game, if that is a duel with a fast clock and the player can play it live.
    pub fn key_to_open(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        contract: AccountId,
        order: &Order,
    ) -> Result<Option<AccountId>> {
        let is_live = matches!(*order, Order::Duel { clock, .. } if suits(clock) && self.check(chain, player, contract, clock).is_ok());
        is_live.then(|| self.new_key(0)).transpose()
    }

    /// A move key for the free seat of a table, if that offers live play and the player can take it up.
    pub fn key_to_join(
        &self,
        chain: &mut dyn Chain,
        player: &Player,
        kind: Kind,
        game_ref: GameRef,
    ) -> Result<Option<AccountId>> {
        let game = kind.duel().map(|kind| read(chain, kind, game_ref)).transpose()?.flatten();
        let game = game.filter(|game| {
            self.check(chain, player, game_ref.contract, game.view.progress.clock).is_ok()
        });
        game.map(|_| self.new_key(1)).transpose()
    }
}

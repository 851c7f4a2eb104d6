//! A player's side of [finding an opponent](inkade_core::matching), from the wish to the game.

mod line;

pub use line::Line;

use crate::{
    chain::{block_on, Chain, Client, Host, Node},
    contracts::list_games,
    games::ReadGame,
    live::LiveSetup,
    player::Player,
    secrets::random,
};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{
    contracts::game,
    due::{Exit, GameRef},
    engine::{
        block_time, read_with_way,
        seating::{Entrant, Seating},
    },
    error::ChainError,
    games::{lobby::haste, order::Order},
    matching::{Match, Party, Play, Request, Standing, Way, Wish, MOST_TRIES},
};
use inkade_table::{Game, Status};
use inkade_traits::{AccountId, GameId};
use line::PACE;
use std::{
    thread::sleep,
    time::{Duration, Instant},
};

/// How many open tables a seek looks at, and how often.
const DEPTH: usize = 50;
const LOOK_EVERY: Duration = Duration::from_secs(3);
/// How long a seat is kept after all have said that they have theirs.
const PATIENCE: Duration = Duration::from_secs(30);

const REPLACED: &str = "this wallet has asked for a game elsewhere";

pub struct Meeting<'a> {
    pub wish: Wish,
    pub line: Line,
    pub node: Node,
    pub player: Player,
    pub live: LiveSetup,
    /// Where new games of its kind are played.
    pub contract: AccountId,
    /// Takes a seat, and tells the game.
    pub sit: &'a mut dyn FnMut(&Seating) -> Result<GameId>,
    /// Hears each change in how the wish stands.
    pub tell: &'a mut dyn FnMut(&Standing),
}

fn is_refusal(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(ChainError::Refused { .. }))
}

impl Meeting<'_> {
    /// Waits for the others, and sits down with them. A match that is called off gives its stake
    /// back, and the wait goes on.
    pub fn pursue(&mut self) -> Result<GameId> {
        let (fee_bps, mut seats_given_up) = (self.vet()?, 0);
        while seats_given_up < MOST_TRIES {
            if let Some(id) = self.fitting_table(fee_bps)? {
                self.line.want(None);
                match self.join(id) {
                    // Someone else was quicker.
                    Err(error) if is_refusal(&error) && !self.is_open(id)? => continue,
                    joined => return joined,
                }
            }
            self.line.want(Some(&self.wish));
            let Some(found) = self.wait(fee_bps)? else { continue };
            if let Some(id) = self.take_seat(&found, fee_bps)? {
                if self.await_others(id)? {
                    return Ok(id);
                }
                seats_given_up += 1;
            }
            ensure!(self.line.standing()? != Standing::Replaced, REPLACED);
        }
        bail!("{MOST_TRIES} matches were called off, and each cost a fee; nothing is staked")
    }

    /// Refuses what could not be played, before anyone waits for it, and tells the house's fee.
    fn vet(&mut self) -> Result<u16> {
        let (terms, contract) = (&self.wish.terms, self.contract);
        match terms.play {
            Play::Duel { clock, way: Way::Chain, .. } => {
                let haste =
                    haste(clock, block_on(block_time(&Host::new(&mut self.node), contract))?);
                haste.map_or(Ok(()), |why| Err(anyhow::anyhow!("{why} Choose a slower clock")))?
            }
            Play::Duel { clock, .. } => {
                self.live.check(&mut self.node, &self.player, contract, clock)?
            }
            Play::Race { .. } => {}
        }
        let trial = Seating::open(contract, terms.order(true), terms.stake, &[], None);
        block_on(trial.vet(&Host::new(&mut self.node), self.player.wallet))?;
        let has_enough = self.player.funds(&mut self.node)? > terms.stake;
        ensure!(has_enough, "the wallet has too little money for that stake");
        Ok(self.node.view(game(contract).config())?.settings.fee_bps)
    }

    fn game_ref(&self, id: GameId) -> GameRef {
        GameRef { contract: self.contract, id }
    }

    fn is_open(&mut self, id: GameId) -> Result<bool> {
        Ok(self.wish.terms.kind().table(&mut self.node, self.contract, id)?.status == Status::Open)
    }

    /// The oldest open table that a seek can take.
    fn fitting_table(&mut self, fee_bps: u16) -> Result<Option<GameId>> {
        if self.wish.party != Party::Anyone {
            return Ok(None);
        }
        let (terms, now) = (&self.wish.terms, self.node.now()?);
        for open in list_games(&mut self.node, self.contract, None, DEPTH)?.into_iter().rev() {
            let is_dearer = terms.stake > 0 && open.table.fee_bps > fee_bps;
            if open.table.min_stake == terms.stake && open.table.invited.is_empty() && !is_dearer {
                let (kind, game_ref) = (terms.kind(), self.game_ref(open.id));
                let (view, way) =
                    block_on(read_with_way(&Host::new(&mut self.node), kind, game_ref))?;
                if self.wish.is_met_by(&view, way, self.player.wallet, now)
                    && self.live.admits(&mut self.node, &self.player, kind, game_ref)?
                {
                    return Ok(Some(open.id));
                }
            }
        }
        Ok(None)
    }

    /// Waits for a match, unless there is a reason to begin anew.
    fn wait(&mut self, fee_bps: u16) -> Result<Option<Match>> {
        let (mut told, mut looked_at) = (Standing::Idle, Instant::now());
        loop {
            let standing = self.line.standing()?;
            if std::mem::replace(&mut told, standing.clone()) != standing {
                (self.tell)(&standing);
            }
            match standing {
                Standing::Waiting { .. } => sleep(PACE),
                Standing::Matched(found) => return Ok(Some(found)),
                Standing::CalledOff { .. } | Standing::Seated => return Ok(None),
                Standing::Declined { .. } => bail!("the challenge was declined"),
                Standing::Replaced => bail!(REPLACED),
                Standing::Idle => bail!("that game is for other players"),
            }
            if looked_at.elapsed() >= LOOK_EVERY {
                looked_at = Instant::now();
                if self.fitting_table(fee_bps)?.is_some() {
                    return Ok(None);
                }
            }
        }
    }

    fn way(&self) -> Way {
        let Play::Duel { way, .. } = self.wish.terms.play else { return Way::Chain };
        way
    }

    fn open(&mut self, order: Order, guests: &[AccountId], fee_bps: u16) -> Result<GameId> {
        let referee = match self.way() {
            Way::Chain => None,
            Way::Unrefereed => Some(None),
            Way::Refereed => {
                let referee = self.live.referee(&mut self.node, self.contract)?;
                Some(Some(referee.context("this site has no referee now")?))
            }
        };
        let key = referee.map(|referee| self.live.new_key(&self.player, self.contract, 0, referee));
        let mut seating =
            Seating::open(self.contract, order, self.wish.terms.stake, guests, key.transpose()?);
        seating.fee_bps = Some(fee_bps).filter(|_| seating.stake > 0);
        (self.sit)(&seating)
    }

    /// Opens the duel's table at once, for an opponent who can take their seat later.
    pub fn open_for_absent(&mut self) -> Result<GameId> {
        let (fee_bps, [lot]) = (self.vet()?, random()?);
        let table = self.wish.table_for_absent(self.player.wallet, lot % 2 == 0);
        let (order, guest) = table.context("only a duel can begin while a player is away")?;
        self.open(order, &[guest], fee_bps)
    }

    fn join(&mut self, id: GameId) -> Result<GameId> {
        let (kind, game_ref) = (self.wish.terms.kind(), self.game_ref(id));
        let move_key = match self.way() {
            Way::Chain => None,
            _ => self.live.key_to_join(&mut self.node, &self.player, kind, game_ref)?,
        };
        let (entrant, stake) = (Entrant { move_key, ..Entrant::default() }, self.wish.terms.stake);
        let seating =
            block_on(Seating::join(&Host::new(&mut self.node), kind, game_ref, stake, entrant))?;
        (self.sit)(&seating)
    }

    /// Joins a match's table once it is open, unless the match is called off before.
    fn follow(&mut self, found: &Match, fee_bps: u16) -> Result<Option<GameId>> {
        while let Standing::Matched(Match { id, .. }) = self.line.standing()? {
            sleep(PACE);
            let Some(id) = id else { continue };
            self.node.sync()?;
            let (kind, game_ref) = (self.wish.terms.kind(), self.game_ref(id));
            let (view, way) =
                match block_on(read_with_way(&Host::new(&mut self.node), kind, game_ref)) {
                    // The opener's node may be a block ahead.
                    Err(error) if is_refusal(&error) => continue,
                    read => read?,
                };
            let is_dearer = self.wish.terms.stake > 0 && view.table().fee_bps > fee_bps;
            ensure!(!is_dearer, "the house has raised its fee, so nothing is staked");
            self.wish.check_table(found, &view, way)?;
            return match self.join(id) {
                Err(error) if is_refusal(&error) && !self.is_open(id)? => Ok(None),
                joined => joined.map(Some),
            };
        }
        Ok(None)
    }

    /// Takes a seat in a match, unless that is called off before.
    fn take_seat(&mut self, found: &Match, fee_bps: u16) -> Result<Option<GameId>> {
        self.wish.check_match(found, self.player.wallet)?;
        let players = Vec::from_iter(found.players.iter().map(|player| player.0));
        match players[0] == self.player.wallet {
            true => self.open(self.wish.terms.order(found.white), &players[1..], fee_bps).map(Some),
            false => self.follow(found, fee_bps),
        }
    }

    /// Keeps a seat for as long as its match holds, and tells whether the game has begun.
    fn await_others(&mut self, id: GameId) -> Result<bool> {
        self.line.say(Request::Seated(id));
        let mut limit = Instant::now() + PATIENCE;
        // A look that fails is no reason to leave the stake where it is.
        while self.is_open(id).unwrap_or(true) {
            match self.line.standing() {
                Ok(Standing::Matched(_)) => limit = Instant::now() + PATIENCE,
                Ok(Standing::Seated) if Instant::now() < limit => {}
                standing => {
                    let kind = self.wish.terms.kind();
                    let advice = format!("the stake may still be at the table; `inkade {kind} leave {id}` brings it back");
                    let has_begun = self.leave(id).context(advice)?;
                    standing.iter().filter(|_| !has_begun).for_each(&mut self.tell);
                    return Ok(has_begun);
                }
            }
            sleep(4 * PACE);
        }
        Ok(true)
    }

    /// Gives a seat up, and tells whether its game has begun after all.
    fn leave(&mut self, id: GameId) -> Result<bool> {
        let (kind, game_ref) = (self.wish.terms.kind(), self.game_ref(id));
        let task = kind.view(&mut self.node, game_ref)?.exit(kind, game_ref, Exit::Leave);
        match self.player.send(&mut self.node, &task) {
            Err(_) if !self.is_open(id)? => Ok(true),
            left => left.map(|_| false),
        }
    }
}

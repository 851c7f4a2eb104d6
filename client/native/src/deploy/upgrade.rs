//! Bringing a deployment up to today's contracts.
//!
//! No contract can be changed, so a game gets a new one, and the old one is retired: it seats nobody
//! new, and finishes and reports what it has begun. The manager, the registry and the crates hold
//! the channels, the ranks and the crates, and are never replaced.
//!
//! The new contract is listed only once it has the old one's settings, and the old one is retired
//! last. So the chain alone tells what is left to do after an interruption.

use super::{address_of, halts, instantiate, origin, Suite};
use crate::{
    bundle::{self, Origin},
    chain::{Chain, Client, Node, Signer},
    deploy::Bundle,
    editions::Editions,
    games::solitaire::dealer::dealers,
};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    address::Address,
    call::{encode, RawCall},
    contracts::{self, crates, game, gangwars, ownable, solitaire},
    games::Kind,
    tournament::KIND,
};
use inkade_table::{Game, Settings};
use inkade_traits::{AccountId, Balance, Listing, Ownable};
use tournament::TournamentRef;

/// What is to happen to one kind of game.
pub struct Change {
    pub kind: Kind,
    /// The contract whose place a new one takes, and where its code is from.
    pub replaced: Option<(AccountId, Origin)>,
    /// The contract that new games will be played at.
    pub current: AccountId,
    /// The active contracts that are to be retired.
    pub retired: Vec<AccountId>,
    /// The deposit for the new contract, unless that is there already.
    pub deposit: Balance,
}

pub struct Upgrade<'a> {
    owner: &'a Signer,
    salt: &'a str,
    manager: AccountId,
    loot: AccountId,
    pub changes: Vec<Change>,
    /// The contract of tournaments and its deposit, if the suite is to gain one.
    pub tournament: Option<(AccountId, Balance)>,
    /// What is not today's and stays as it is, each with the reason.
    pub kept: Vec<String>,
}

impl<'a> Upgrade<'a> {
    /// Finds what is to be done, and sends nothing. With `force`, code that is no release is replaced too.
    pub fn plan(
        node: &mut Node,
        owner: &'a Signer,
        manager: AccountId,
        salt: &'a str,
        force: bool,
    ) -> Result<Self> {
        let suite = Suite::find(node, manager)?;
        // Only Gangwars has a use for the crates.
        let loot = suite.crates().unwrap_or(manager);
        let mut plan = Self {
            owner,
            salt,
            manager,
            loot,
            changes: Vec::new(),
            tournament: None,
            kept: Vec::new(),
        };
        for (name, contract) in suite.0.iter().filter(|(name, _)| Kind::named(name).is_none()) {
            if origin(node, name, contract.0)? != Origin::Today {
                plan.kept.push(format!("{name} stays, as it holds what players own"));
            }
        }
        for editions in Editions::read_all(node, manager)? {
            if !editions.all.is_empty() {
                plan.add(node, &editions, force)?;
            }
        }
        if suite.lacks_tournaments() {
            let data = encode(TournamentRef::new(manager));
            plan.tournament = Some(plan.site_for(node, bundle::TOURNAMENT, data)?);
        }
        let mut owners =
            vec![("manager", node.view(contracts::manager(manager).config())?.ownership.owner)];
        if plan.changes.iter().any(|change| change.kind == Kind::Gangwars) {
            owners.push(("loot crates", node.view(crates(loot).config())?.ownership.owner));
        }
        for (name, needed) in owners.into_iter().filter(|_| !plan.is_empty()) {
            ensure!(
                needed == owner.account(),
                "an upgrade needs the key of {}, who owns the {name}",
                Address(needed)
            );
        }
        Ok(plan)
    }

    /// Whether there is nothing to do.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.tournament.is_none()
    }

    /// Where a new contract will be, and its deposit unless it is there already.
    fn site_for(
        &self,
        node: &mut Node,
        bundle: Bundle,
        data: Vec<u8>,
    ) -> Result<(AccountId, Balance)> {
        let (owner, code) = (self.owner.account(), bundle.code());
        let address = address_of(owner, &code, &data, self.salt);
        if node.code_hash(address)?.is_some() {
            return Ok((address, 0));
        }
        let request = RawCall::Instantiate { code, data, salt: self.salt.into() };
        Ok((address, node.dry_run(owner, &request)?.deposit.unsigned_abs()))
    }

    fn add(&mut self, node: &mut Node, editions: &Editions, force: bool) -> Result<()> {
        let kind = editions.kind;
        let newest = editions.current()?;
        if newest.listing != Listing::Active {
            self.kept.push(format!("{kind} stays closed, as its owner has left it"));
            return Ok(());
        }
        let mut outdated = Vec::new();
        for edition in editions.all.iter().filter(|edition| edition.listing == Listing::Active) {
            match origin(node, kind.name(), edition.contract)? {
                Origin::Today => {}
                Origin::Unknown if !force => self.kept.push(format!(
                    "{kind} at {} stays: its code is no release that this inkade knows, and may be a \
                     later one. --force replaces it",
                    Address(edition.contract)
                )),
                origin => outdated.push((edition.contract, origin)),
            }
        }
        let replaced = outdated.first().copied().filter(|(old, _)| *old == newest.contract);
        let (mut current, mut deposit) = (newest.contract, 0);
        if replaced.is_some() {
            let data = kind.constructor(self.manager, self.loot);
            (current, deposit) = self.site_for(node, Bundle::of(kind), data)?;
            ensure!(
                editions.all.iter().all(|edition| edition.contract != current),
                "today's {kind} was listed before, at {}; restore that listing, or give a new --salt",
                Address(current)
            );
        }
        let retired = Vec::from_iter(outdated.into_iter().map(|(contract, _)| contract));
        if !retired.is_empty() {
            self.changes.push(Change { kind, replaced, current, retired, deposit });
        }
        Ok(())
    }

    /// Carries it out. `done` hears of each step.
    pub fn apply(&self, node: &mut Node, done: &mut dyn FnMut(String)) -> Result<()> {
        let block_time = if self.is_empty() { None } else { halts::block_time(node)? };
        let allowance = block_time.map(halts::allowance_for);
        for change in &self.changes {
            let kind = change.kind;
            self.renew(node, change, allowance, done)
                .with_context(|| format!("cannot upgrade {kind}"))?;
        }
        if self.tournament.is_some() {
            self.add_tournaments(node, allowance, done).context("cannot add tournaments")?;
        }
        Ok(())
    }

    /// They get the fee and the fee account of the suite's first game.
    fn add_tournaments(
        &self,
        node: &mut Node,
        allowance: Option<u32>,
        done: &mut dyn FnMut(String),
    ) -> Result<()> {
        let Self { owner, salt, manager, .. } = *self;
        let (new, made) = instantiate(
            node,
            owner,
            bundle::TOURNAMENT,
            encode(TournamentRef::new(manager)),
            salt,
        )?;
        done(format!("{} {KIND} at {}", if made { "Deployed" } else { "Found" }, Address(new)));
        halts::provide(node, owner, new, allowance)?;
        let suite = Suite::find(node, manager)?;
        let first = suite.games()[0];
        let settings =
            Settings { paused: false, ..node.view(game(suite.game(first)?).config())?.settings };
        if node.view(game(new).config())?.settings != settings {
            node.send(owner, game(new).configure(settings))?;
        }
        node.send(owner, contracts::manager(manager).list_game(new, KIND.into(), false))?;
        done(format!("Listed {KIND}, with the fee of {first}"));
        Ok(())
    }

    fn renew(
        &self,
        node: &mut Node,
        change: &Change,
        allowance: Option<u32>,
        done: &mut dyn FnMut(String),
    ) -> Result<()> {
        let Self { owner, salt, manager, loot, .. } = *self;
        let kind = change.kind;
        if let Some((old, _)) = change.replaced {
            let (new, made) =
                instantiate(node, owner, Bundle::of(kind), kind.constructor(manager, loot), salt)?;
            done(format!("{} {kind} at {}", if made { "Deployed" } else { "Found" }, Address(new)));
            let allowance = halts::allowance_of(node, old)?.flatten().or(allowance);
            halts::provide(node, owner, new, allowance)?;
            self.carry_over(node, kind, old, new)?;
            node.send(
                owner,
                contracts::manager(manager).list_game(
                    new,
                    kind.name().into(),
                    kind.duel().is_some(),
                ),
            )?;
            done(format!("Listed the new {kind}, with the old one's settings"));
            let keeper = node.view(game(old).config())?.ownership.owner;
            if keeper != owner.account() {
                done(format!("{} must run `inkade admin accept-owner {kind}`", Address(keeper)));
            }
        }
        for &old in &change.retired {
            if kind == Kind::Gangwars
                && node.view(crates(loot).listing_of(old))? == Some(Listing::Active)
            {
                node.send(owner, crates(loot).list_game(old, Listing::Retired))?;
            }
            node.send(owner, contracts::manager(manager).set_listing(old, Listing::Retired))?;
            done(format!("Retired {kind} at {}", Address(old)));
        }
        Ok(())
    }

    /// Gives the new contract whichever of the old one's settings it lacks.
    fn carry_over(
        &self,
        node: &mut Node,
        kind: Kind,
        old: AccountId,
        new: AccountId,
    ) -> Result<()> {
        let owner = self.owner;
        let [was, is] = [node.view(game(old).config())?, node.view(game(new).config())?];
        if was.settings != is.settings {
            node.send(owner, game(new).configure(was.settings))?;
        }
        if kind == Kind::Solitaire {
            let dealing = node.view(solitaire(old).dealing())?;
            if node.view(solitaire(new).dealing())?.price != dealing.price {
                node.send(owner, solitaire(new).set_price(dealing.price))?;
            }
            let known = dealers(node, old, dealing.dealers as usize)?;
            ensure!(known.len() >= dealing.dealers as usize, "this node does not list its dealers");
            for dealer in known {
                if !node.view(solitaire(new).is_dealer(dealer))? {
                    node.send(owner, solitaire(new).list_dealer(dealer, true))?;
                }
            }
        }
        if kind == Kind::Gangwars {
            let attestor = node.view(gangwars(old).partners())?.attestor;
            if node.view(gangwars(new).partners())?.attestor != attestor {
                node.send(owner, gangwars(new).set_attestor(attestor))?;
            }
            if node.view(crates(self.loot).listing_of(new))?.is_none() {
                node.send(owner, crates(self.loot).list_game(new, Listing::Active))?;
            }
        }
        let heir = Some(was.ownership.owner).filter(|heir| *heir != is.ownership.owner);
        if heir.is_some() && heir != is.ownership.proposed {
            node.send(owner, ownable(new).propose_owner(heir))?;
        }
        Ok(())
    }
}

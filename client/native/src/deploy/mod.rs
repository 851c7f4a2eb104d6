//! Deploying and wiring the suite.
//!
//! A contract's address follows from its deployer, code, arguments and salt, and
//! each step first looks whether it has been done. So deploying can stop anywhere
//! and be run again.

pub mod checkup;
pub mod halts;
pub mod own_game;
pub mod rehearsal;
pub mod upgrade;

use crate::{
    bundle::{self, Bundle, Origin},
    chain::{blake2, Chain, Client, Named, Signer},
    contracts::directory,
    editions::Editions,
    tournaments,
};
use ::manager::{AdminError, GameManagerRef};
use anyhow::{bail, ensure, Context, Result};
use ink::{
    scale::{Decode, Encode},
    ConstructorResult,
};
use inkade_core::{
    address::Address,
    call::{encode, RawCall},
    contracts::{self, crates, game, gangwars, registry, solitaire},
    error::ChainError,
    games::Kind,
    tournament::KIND as TOURNAMENT,
};
use inkade_table::Game;
use inkade_traits::{AccountId, Balance, Listing};
use rank_registry::RankRegistryRef;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tournament::TournamentRef;

const REGISTRY: &str = "rank-registry";
const MANAGER: &str = "manager";
const CRATES: &str = "lootcrate";

/// Each contract's name and bundle.
fn bundles() -> impl Iterator<Item = (&'static str, Bundle)> {
    let shared =
        [(REGISTRY, bundle::REGISTRY), (MANAGER, bundle::MANAGER), (CRATES, bundle::CRATES)];
    let games = Kind::ALL.map(|kind| (kind.name(), Bundle::of(kind)));
    shared.into_iter().chain(games).chain([(TOURNAMENT, bundle::TOURNAMENT)])
}

/// Where the code at an address is from, as that of the contract with this name.
fn origin(chain: &mut dyn Chain, name: &str, contract: AccountId) -> Result<Origin, ChainError> {
    let found = bundles().find(|(own, _)| *own == name).zip(chain.code_hash(contract)?);
    Ok(found.map_or(Origin::Unknown, |((_, bundle), hash)| bundle.origin(name, hash)))
}

/// Whether a contract has the code of a manager of ours.
pub fn is_manager(chain: &mut dyn Chain, contract: AccountId) -> Result<bool, ChainError> {
    Ok(origin(chain, MANAGER, contract)? != Origin::Unknown)
}

/// The addresses of a suite's contracts, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suite(pub BTreeMap<String, Address>);

impl Suite {
    /// A manager, its registry, the contracts at which it has new games played, and their crates.
    pub fn find(chain: &mut dyn Chain, manager: AccountId) -> Result<Self> {
        let ranks = chain.view(contracts::manager(manager).config())?.registry;
        let mut suite =
            Self([(MANAGER.into(), Address(manager)), (REGISTRY.into(), Address(ranks))].into());
        for Editions { name, all, .. } in Editions::read_all(chain, manager)? {
            suite.0.extend(all.first().map(|current| (name, Address(current.contract))));
        }
        if let Ok(battles) = suite.game(Kind::Gangwars) {
            suite
                .0
                .insert(CRATES.into(), Address(chain.view(gangwars(battles).partners())?.crates));
        }
        let events = tournaments::contracts(chain, manager)?;
        suite.0.extend(events.first().map(|contract| (TOURNAMENT.into(), Address(*contract))));
        Ok(suite)
    }

    /// The rank registry.
    pub fn registry(&self) -> Result<AccountId> {
        self.get(REGISTRY)
    }

    /// The manager.
    pub fn manager(&self) -> Result<AccountId> {
        self.get(MANAGER)
    }

    /// The loot crates.
    pub fn crates(&self) -> Result<AccountId> {
        self.get(CRATES)
    }

    /// The tournaments.
    pub fn tournament(&self) -> Result<AccountId> {
        self.get(TOURNAMENT)
    }

    /// Whether it has a duel, and no tournaments.
    fn lacks_tournaments(&self) -> bool {
        self.tournament().is_err() && self.games().iter().any(|kind| kind.is_duel())
    }

    /// The name and the address of each contract that has deadlines.
    pub fn clocked(&self) -> impl Iterator<Item = (&'static str, AccountId)> + '_ {
        let names = Kind::ALL.map(Kind::name).into_iter().chain([TOURNAMENT]);
        names.filter_map(|name| Some((name, self.0.get(name)?.0)))
    }

    /// The games of ours that it has.
    pub fn games(&self) -> Vec<Kind> {
        Kind::ALL.into_iter().filter(|kind| self.0.contains_key(kind.name())).collect()
    }

    /// A game.
    pub fn game(&self, kind: impl Into<Kind>) -> Result<AccountId> {
        self.get(kind.into().name())
    }

    fn get(&self, name: &str) -> Result<AccountId> {
        let address = self.0.get(name).map(|address| address.0);
        address.with_context(|| {
            format!("the deployment has no {name}; run `inkade deploy` to finish it")
        })
    }
}

/// The choices that a deployment makes for good.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The prize that earns 4,000 points.
    pub unit: Balance,
    /// The least deposit of a channel.
    pub min_deposit: Balance,
    /// Sets this suite apart from another by the same deployer.
    pub salt: String,
    /// The games that it is to have. More can be added later.
    pub games: Vec<Kind>,
}

impl Plan {
    /// All the games, a unit of 100 tokens, and a least deposit of one.
    pub fn new(chain: &dyn Chain) -> Self {
        let token = chain.token().one();
        Self {
            unit: token.saturating_mul(100),
            min_deposit: token,
            salt: String::new(),
            games: Kind::ALL.into(),
        }
    }

    /// Whether a contract is part of it. Only battles need the crates. Tournaments come with a
    /// suite's first duel, or else by an upgrade.
    fn has(&self, name: &str, suite: &Suite) -> bool {
        let has_duel = |games: &[Kind]| games.iter().any(|kind| kind.is_duel());
        match (name, Kind::named(name)) {
            (_, Some(kind)) => self.games.contains(&kind),
            (CRATES, _) => self.games.contains(&Kind::Gangwars),
            (TOURNAMENT, _) => {
                suite.0.contains_key(name) || has_duel(&self.games) && !has_duel(&suite.games())
            }
            _ => true,
        }
    }
}

/// What a suite needs beside its contracts, for every game to earn points and each badge to have an image.
#[derive(Clone, Debug, Default)]
pub struct Staff {
    /// A dealer of solitaire.
    pub dealer: Option<AccountId>,
    /// The attestor of Gangwars.
    pub attestor: Option<AccountId>,
    /// What the image URIs of badges begin with.
    pub base_uri: Option<String>,
}

impl Staff {
    /// Sets whatever of this a suite lacks. `done` hears of each step.
    pub fn appoint(
        self,
        chain: &mut dyn Chain,
        owner: &Signer,
        suite: &Suite,
        done: &mut dyn FnMut(String),
    ) -> Result<()> {
        if let Some((dealer, contract)) = self.dealer.zip(suite.game(Kind::Solitaire).ok()) {
            let mut cards = solitaire(contract);
            if !chain.view(cards.is_dealer(dealer))? {
                chain
                    .send(owner, cards.list_dealer(dealer, true))
                    .context("cannot list the dealer")?;
                done(format!("Listed {} as a dealer", Address(dealer)));
            }
        }
        if let Some((attestor, contract)) = self.attestor.zip(suite.game(Kind::Gangwars).ok()) {
            let mut battles = gangwars(contract);
            if chain.view(battles.partners())?.attestor != Some(attestor) {
                chain
                    .send(owner, battles.set_attestor(Some(attestor)))
                    .context("cannot set the attestor")?;
                done(format!("Made {} the attestor", Address(attestor)));
            }
        }
        let mut ranks = registry(suite.registry()?);
        let known = chain.view(ranks.config())?.base_uri;
        if let Some(uri) = self.base_uri.filter(|uri| *uri != known) {
            chain
                .send(owner, ranks.set_base_uri(uri.clone()))
                .context("cannot set the badges' images")?;
            done(format!("The badges' images are at {uri}"));
        }
        Ok(())
    }
}

/// This is how `pallet-contracts` derives an address.
fn address_of(deployer: AccountId, code: &[u8], data: &[u8], salt: &str) -> AccountId {
    blake2(&(b"contract_addr_v1", deployer, blake2(code), data, salt).encode()).into()
}

/// Makes sure that a contract exists, and tells its address and whether this call made it.
pub fn instantiate(
    chain: &mut dyn Chain,
    signer: &Signer,
    bundle: Bundle,
    data: Vec<u8>,
    salt: &str,
) -> Result<(AccountId, bool), ChainError> {
    let code = bundle.code();
    let address = address_of(signer.account(), &code, &data, salt);
    if chain.code_hash(address)?.is_some() {
        return Ok((address, false));
    }
    match chain.submit(signer, &RawCall::Instantiate { code, data, salt: salt.into() }) {
        // A transaction left pending by an earlier run got there first.
        Err(ChainError::Failed(_)) if chain.code_hash(address)?.is_some() => Ok((address, false)),
        Err(error) => Err(error),
        // Only the manager's constructor can refuse.
        Ok(outcome) if outcome.reverted => {
            match ConstructorResult::<Result<(), AdminError>>::decode(&mut &outcome.output[..]) {
                Ok(Ok(Err(error))) => Err(error.refusal()),
                _ => Err(ChainError::Unreadable),
            }
        }
        Ok(_) => Ok((address, true)),
    }
}

/// Deploys a whole suite with the default plan.
pub fn fresh(chain: &mut dyn Chain, owner: &Signer) -> Result<Suite> {
    let mut suite = Suite::default();
    let plan = Plan::new(chain);
    complete(chain, owner, &plan, &mut suite, &mut |_, _| Ok(()))?;
    Ok(suite)
}

/// Deploys and wires whatever `suite` lacks on this chain, and checks the wiring.
/// `done` hears of each contract made or found, and of each listing made.
pub fn complete(
    chain: &mut dyn Chain,
    owner: &Signer,
    plan: &Plan,
    suite: &mut Suite,
    done: &mut dyn FnMut(&Suite, &str) -> Result<()>,
) -> Result<()> {
    let [has_crates, has_tournaments] = [CRATES, TOURNAMENT].map(|name| plan.has(name, suite));
    let mut ensure = |name: &str, bundle, data| {
        let (address, made) = match suite.0.get(name) {
            Some(Address(known)) if chain.code_hash(*known)?.is_some() => (*known, false),
            _ => instantiate(chain, owner, bundle, data, &plan.salt)
                .with_context(|| format!("cannot deploy {name}"))?,
        };
        suite.0.insert(name.into(), Address(address));
        done(
            suite,
            &format!("{} {name} at {}", if made { "Deployed" } else { "Found" }, Address(address)),
        )?;
        anyhow::Ok(address)
    };
    let ranks = ensure(REGISTRY, bundle::REGISTRY, encode(RankRegistryRef::new()))?;
    let new_manager = GameManagerRef::new(ranks, plan.unit, plan.min_deposit);
    let manager = ensure(MANAGER, bundle::MANAGER, encode(new_manager))?;
    let loot = has_crates
        .then(|| ensure(CRATES, bundle::CRATES, encode(lootcrate::LootCrateRef::new())))
        .transpose()?;
    if has_tournaments {
        ensure(TOURNAMENT, bundle::TOURNAMENT, encode(TournamentRef::new(manager)))?;
    }
    for kind in Kind::ALL.into_iter().filter(|kind| plan.games.contains(kind)) {
        ensure(kind.name(), Bundle::of(kind), kind.constructor(manager, loot.unwrap_or(manager)))?;
    }

    if chain.view(registry(ranks).listing_of(manager))?.is_none() {
        chain
            .send(owner, registry(ranks).list_manager(manager, Listing::Active))
            .context("cannot list the manager")?;
        done(suite, "Listed the manager in the registry")?;
    }
    for (kind, contract) in suite.clocked() {
        let is_rated = Kind::named(kind).and_then(Kind::duel).is_some();
        let sent = chain
            .send(owner, contracts::manager(manager).list_game(contract, kind.into(), is_rated));
        match sent {
            Ok(_) => done(suite, &format!("Listed {kind} in the manager"))?,
            Err(ChainError::Refused { .. })
                if directory(chain, manager)?.iter().any(|g| g.contract == contract) => {}
            Err(error) => return Err(error).with_context(|| format!("cannot list {kind}")),
        }
    }
    if let Some((battles, loot)) = suite.game(Kind::Gangwars).ok().zip(loot) {
        if chain.view(crates(loot).listing_of(battles))?.is_none() {
            chain
                .send(owner, crates(loot).list_game(battles, Listing::Active))
                .context("cannot list gangwars in the loot crates")?;
            done(suite, "Listed gangwars in the loot crates")?;
        }
    }
    check_wiring(chain, suite)
}

/// Makes sure that each game's results would reach the registry, and that battles can mint crates.
pub fn check_wiring(chain: &mut dyn Chain, suite: &Suite) -> Result<()> {
    let ranks = suite.registry()?;
    let manager = suite.manager()?;
    ensure!(
        chain.view(contracts::manager(manager).config())?.registry == ranks,
        "the manager writes to another registry"
    );
    let listing = chain.view(registry(ranks).listing_of(manager))?;
    ensure!(
        listing.is_some_and(Listing::may_report),
        "the registry does not accept the manager's results"
    );
    let listed = directory(chain, manager)?;
    ensure!(!listed.is_empty(), "the manager lists no game; run `inkade deploy`");
    for kind in suite.games() {
        let contract = suite.game(kind)?;
        ensure!(
            chain.view(game(contract).config())?.manager == manager,
            "{kind} reports to another manager"
        );
        match listed.iter().find(|game| game.contract == contract) {
            Some(game) if game.kind == kind.name() && game.listing.may_report() => {}
            _ => bail!("the manager does not accept the results of {kind}"),
        }
    }
    let Ok(battles) = suite.game(Kind::Gangwars) else { return Ok(()) };
    let loot = suite.crates()?;
    ensure!(
        chain.view(gangwars(battles).partners())?.crates == loot,
        "gangwars uses other loot crates"
    );
    let listing = chain.view(crates(loot).listing_of(battles))?;
    ensure!(listing.is_some_and(Listing::may_report), "the loot crates do not let gangwars mint");
    Ok(())
}

//! The owner's settings, and whether the contracts are wired to each other.

use crate::{
    bridge::{forms, give, take, Answer},
    chain::BEST,
    suite::{GameContract, Listing, Suite},
};
use anyhow::Result;
use futures_util::future::try_join_all;
use inkade_core::{
    address::Address,
    call::AnyCall,
    contracts::{self, crates, game, gangwars, registry, solitaire},
    engine::{settings::Change, Reader},
    games::Kind,
};
use inkade_table::Game;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub struct Settings {
        fee_account: Address,
        fee_bps: u16,
        lobby_seconds: u32,
        grace_seconds: u32,
        paused: bool,
    }

    pub struct Dealing {
        price: u128,
        dealers: u32,
    }

    /// How a game's contract is set up.
    pub struct Terms {
        owner: Address,
        settings: Settings,
        games: u32,
        /// For solitaire.
        dealing: Option<Dealing>,
        /// Whether its ranked games take signed characters.
        is_attested: bool,
        /// Who signs them.
        attestor: Option<Address>,
    }

    pub struct Check {
        what: String,
        holds: bool,
    }

    pub struct Wiring {
        owner: Address,
        daily_cap: f64,
        min_deposit: u128,
        checks: Vec<Check>,
    }

    #[derive(Clone, Copy, Deserialize)]
    pub enum OwnerAction {
        /// Those that are to change.
        #[serde(rename_all = "camelCase")]
        Settings {
            contract: Address,
            #[tsify(optional)] fee_account: Option<Address>,
            #[tsify(optional)] fee_bps: Option<u16>,
            #[tsify(optional)] lobby_seconds: Option<u32>,
            #[tsify(optional)] grace_seconds: Option<u32>,
            #[tsify(optional)] paused: Option<bool>,
        },
        Listing { contract: Address, listing: Listing },
        Dealer { contract: Address, dealer: Address, listed: bool },
        Price { contract: Address, price: u128 },
        Attestor { contract: Address, attestor: Address },
        Limits { #[tsify(optional)] cap: Option<u64>, #[tsify(optional)] deposit: Option<u128> },
    }
}

impl OwnerAction {
    /// What it does to a contract that takes its settings all at once.
    pub fn change(self, suite: &Suite) -> Option<Change> {
        match self {
            Self::Settings {
                contract,
                fee_account,
                fee_bps,
                lobby_seconds,
                grace_seconds,
                paused,
            } => {
                let (contract, fee_account) = (contract.0, fee_account.map(|account| account.0));
                Some(Change::Game {
                    contract,
                    fee_account,
                    fee_bps,
                    lobby_seconds,
                    grace_seconds,
                    paused,
                })
            }
            Self::Limits { cap: daily_cap, deposit: min_deposit } => {
                Some(Change::Manager { contract: suite.manager.0, daily_cap, min_deposit })
            }
            _ => None,
        }
    }

    /// Its call, unless it is such a change.
    pub fn call(self, suite: &Suite) -> Option<AnyCall> {
        Some(match self {
            Self::Listing { contract, listing } => AnyCall::new(
                contracts::manager(suite.manager.0).set_listing(contract.0, listing.into()),
            ),
            Self::Dealer { contract, dealer, listed } => {
                AnyCall::new(solitaire(contract.0).list_dealer(dealer.0, listed))
            }
            Self::Price { contract, price } => AnyCall::new(solitaire(contract.0).set_price(price)),
            Self::Attestor { contract, attestor } => {
                AnyCall::new(gangwars(contract.0).set_attestor(Some(attestor.0)))
            }
            Self::Settings { .. } | Self::Limits { .. } => return None,
        })
    }
}

#[wasm_bindgen(js_name = readTerms)]
pub async fn read_terms(game_contract: Ts<GameContract>) -> Answer<Terms> {
    let GameContract { kind, contract: Address(contract), .. } = take(game_contract)?;
    let config = BEST.view(game(contract).config()).await?;
    let inkade_table::Settings { fee_account, fee_bps, lobby_seconds, grace_seconds, paused } =
        config.settings;
    let fee_account = Address(fee_account);
    let mut terms = Terms {
        owner: Address(config.ownership.owner),
        settings: Settings { fee_account, fee_bps, lobby_seconds, grace_seconds, paused },
        games: config.games,
        dealing: None,
        is_attested: kind == Kind::Gangwars,
        attestor: None,
    };
    if kind == Kind::Solitaire {
        let ::solitaire::Dealing { price, dealers } =
            BEST.view(solitaire(contract).dealing()).await?;
        terms.dealing = Some(Dealing { price, dealers });
    }
    if terms.is_attested {
        terms.attestor = BEST.view(gangwars(contract).partners()).await?.attestor.map(Address);
    }
    give(terms)
}

fn may_report(listing: Option<inkade_traits::Listing>) -> bool {
    listing.is_some_and(inkade_traits::Listing::may_report)
}

async fn check_contract(suite: &Suite, game_contract: &GameContract) -> Result<Vec<Check>> {
    let (kind, contract) = (game_contract.kind, game_contract.contract.0);
    let reports = BEST.view(game(contract).config()).await?.manager == suite.manager.0;
    let mut checks = vec![Check {
        what: format!("{kind:?} reports to the manager, which accepts its results"),
        holds: reports && may_report(Some(game_contract.listing.into())),
    }];
    if kind == Kind::Gangwars {
        let loot = BEST.view(gangwars(contract).partners()).await?.crates;
        let holds = may_report(BEST.view(crates(loot).listing_of(contract)).await?);
        checks.push(Check { what: "Gangwars may mint loot crates".into(), holds });
    }
    Ok(checks)
}

#[wasm_bindgen(js_name = readWiring)]
pub async fn read_wiring(suite: Ts<Suite>) -> Answer<Wiring> {
    let suite = take(suite)?;
    let config = BEST.view(contracts::manager(suite.manager.0).config()).await?;
    let holds =
        may_report(BEST.view(registry(suite.registry.0).listing_of(suite.manager.0)).await?);
    let mut checks =
        vec![Check { what: "The registry accepts the manager's results".into(), holds }];
    let of_contracts = try_join_all(
        suite.game_contracts.iter().map(|game_contract| check_contract(&suite, game_contract)),
    );
    checks.extend(of_contracts.await?.into_iter().flatten());
    give(Wiring {
        owner: Address(config.ownership.owner),
        daily_cap: config.daily_cap as f64,
        min_deposit: config.min_deposit,
        checks,
    })
}

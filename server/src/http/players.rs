//! The routes by which players find each other, and the house's bots.

use super::{
    body, game_in_route, in_turn, query, refusal, websocket, Asked, Front, Member, Shared, Upgrade,
};
use crate::{
    bookings::Booking,
    matchmaker::{Claim, Usher},
    proofs::check_signature,
    refusal::{require, Refusal},
};
use anyhow::Result;
use axum::{
    extract::{rejection::JsonRejection, Extension, Path, State},
    http::StatusCode,
    response::Response,
    Json,
};
use inkade_core::{
    address::{parse_address, Address},
    contracts,
    due::{seat_of, GameRef},
    engine::read_with_way,
    matching::{sign_in_message, MAX_REQUEST_BYTES},
    names::{Change, Naming, Person},
    site::{Muster, Proof},
};
use inkade_native::{
    chain::{block_on, Chain, Client, Host, Node},
    clock,
    editions::Editions,
};
use inkade_table::duel::Clock;
use inkade_traits::{AccountId, GameId, Timestamp};
use serde::Deserialize;
use serde_json::{json, Value};
use std::{net::IpAddr, sync::Arc, time::Duration};
use tokio::task::spawn_blocking;

/// The most players in an answer.
const MOST_PLAYERS: usize = 100;
/// How far a request's time may be from the site's, in milliseconds.
const SKEW: Timestamp = 10 * 60_000;

/// Wallets are free, so only one that has money gets a row on the site's disk.
fn require_money(node: &mut Node, proof: &Proof) -> Result<()> {
    let has_some = proof.signer() != proof.wallet.0 || node.balance(proof.wallet.0)? > 0;
    Ok(require(has_some, StatusCode::FORBIDDEN, "the wallet has no money yet")?)
}

impl Front {
    /// The wallet that has signed a connection's nonce. It gets a name if it has none.
    fn sign_in(&self, proof: &Proof, nonce: &str) -> Result<AccountId> {
        let (wallet, prover) = (proof.wallet.0, &self.favours.prover);
        check_signature(proof, &sign_in_message(prover.manager, wallet, nonce))?;
        let is_new = self.names.of(wallet)?.is_none();
        if is_new || proof.signer() != wallet {
            prover.as_proven(proof, |node| require_money(node, proof))?;
        }
        if is_new {
            self.names.welcome(wallet, clock::now())?;
        }
        Ok(wallet)
    }

    /// Whether a wallet sits at the table of its match.
    fn has_seat(&self, Claim { wallet, wish, found }: &Claim, id: GameId) -> Result<bool, Refusal> {
        let (kind, prover) = (wish.terms.kind(), &self.favours.prover);
        prover.with_node(|node| {
            let contract = Editions::read(node, prover.manager, kind.name())?.current()?.contract;
            let (view, way) =
                block_on(read_with_way(&Host::new(node), kind, GameRef { contract, id }))?;
            let is_its =
                found.id.map_or_else(|| wish.check_table(found, &view, way).is_ok(), |it| it == id);
            Ok(is_its && view.table().end().is_none() && seat_of(*wallet, view.table()).is_some())
        })
    }

    fn with_presence(&self, person: Person) -> Person {
        Person { online: person.online || self.matchmaker.has(person.wallet.0), ..person }
    }
}

/// One connection's way to the site.
struct Door<W> {
    front: Arc<Front>,
    is_welcome: W,
}

impl<W> Door<W> {
    /// Does work that needs the node. A crowd that comes at once waits here, where a favour would be refused.
    async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Front) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (front, _turn) = (self.front.clone(), self.front.doors.acquire().await?);
        spawn_blocking(move || work(&front)).await?
    }
}

impl<W: Fn() -> bool + Sync> Usher for Door<W> {
    async fn sign_in(&self, proof: Proof, nonce: String) -> Result<AccountId> {
        self.ask(move |front| front.sign_in(&proof, &nonce)).await
    }

    async fn is_seated(&self, claim: &Claim, id: GameId) -> bool {
        // The player's node may be a block ahead of the site's.
        for pause in [0, 500, 1_000, 2_000, 4_000, 8_000].map(Duration::from_millis) {
            tokio::time::sleep(pause).await;
            let claim = claim.clone();
            if self.ask(move |front| Ok(front.has_seat(&claim, id)?)).await.unwrap_or(false) {
                return true;
            }
        }
        false
    }

    fn is_welcome(&self) -> bool {
        (self.is_welcome)()
    }
}

/// `/match`.
pub async fn connect(
    State(front): Shared,
    Extension(visitor): Extension<IpAddr>,
    member: Member,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let upgrade = websocket(upgrade, MAX_REQUEST_BYTES)?;
    let crowded = refusal(StatusCode::TOO_MANY_REQUESTS, "the matchmaker has too many connections");
    let (place, is_welcome) = (front.callers.take(visitor).ok_or(crowded)?, front.welcome(member));
    let door = Door { front, is_welcome };
    Ok(upgrade.on_upgrade(async move |socket| {
        let _place = place;
        // A client that is cut off connects again.
        let _ = door.front.matchmaker.converse(socket, &door).await;
    }))
}

/// `/name`.
pub async fn rename(
    State(front): Shared,
    naming: Result<Json<Naming>, JsonRejection>,
) -> Result<Json<Option<Person>>, Refusal> {
    let Naming { change, time_ms, proof } = body(naming)?;
    let (manager, wallet) = (front.about.manager.0, proof.wallet.0);
    check_signature(&proof, &change.message(manager, wallet, time_ms))?;
    let why = "the request's time is more than 10 minutes from the site's; set this device's clock";
    require(time_ms.abs_diff(clock::now()) <= SKEW, StatusCode::FORBIDDEN, why)?;
    let rename = move |front: &Front| {
        front.favours.prover.as_proven(&proof, |node| {
            let renamed = match &change {
                Change::Take { name, bot } => {
                    require_money(node, &proof)?;
                    front.names.give(wallet, name, *bot, time_ms).map(|()| wallet)?
                }
                Change::Remove(name) => {
                    let owner = node.view(contracts::manager(manager).config())?.ownership.owner;
                    require(
                        owner == wallet,
                        StatusCode::FORBIDDEN,
                        "only the site's owner may do that",
                    )?;
                    front.names.remove(name, time_ms)?
                }
            };
            Ok(front.names.of(renamed)?.map(|person| front.with_presence(person)))
        })
    };
    in_turn(front, rename).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sought {
    wallets: Option<String>,
    name: Option<String>,
    search: Option<String>,
}

/// `/api/players`.
pub async fn find(State(front): Shared, sought: Asked<Sought>) -> Result<Json<Value>, Refusal> {
    let Sought { wallets, name, search } = query(sought)?;
    let wallets =
        wallets.map(|list| list.split(',').map(parse_address).collect::<Result<Vec<_>>>());
    let wallets = wallets.transpose().map_err(Refusal::bad)?;
    if wallets.as_ref().is_some_and(|wallets| wallets.len() > MOST_PLAYERS) {
        return Err(Refusal::bad(format!("ask for {MOST_PLAYERS} wallets at most")));
    }
    let find = move || {
        let people = match (name, search) {
            (Some(name), _) => Vec::from_iter(front.names.named(name.trim())?),
            (_, Some(text)) => front.names.search(text.trim(), MOST_PLAYERS)?,
            _ => {
                let wallets = wallets.unwrap_or_else(|| front.matchmaker.online(MOST_PLAYERS));
                let people = wallets.into_iter().filter_map(|it| front.names.of(it).transpose());
                people.collect::<Result<_>>()?
            }
        };
        let people = people.into_iter().map(|person| front.with_presence(person));
        anyhow::Ok(Json(json!({ "players": Vec::from_iter(people) })))
    };
    spawn_blocking(find).await.map_err(Into::into).and_then(|it| it).map_err(Refusal::failure)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planned {
    player: Address,
    bot: Option<Address>,
    base: Option<u32>,
    #[serde(default)]
    increment: u32,
    contract: Option<Address>,
    id: Option<GameId>,
}

/// `/api/bots`.
pub async fn bots(State(front): Shared, planned: Asked<Planned>) -> Result<Json<Value>, Refusal> {
    let Planned { player, bot, base, increment, contract, id } = query(planned)?;
    let booking = Booking {
        game_ref: contract.zip(id).map(|(Address(contract), id)| GameRef { contract, id }),
        guests: vec![player.0],
        bots: Vec::from_iter(bot.map(|bot| bot.0)),
        clock: base.map(|base_seconds| Clock { base_seconds, increment_seconds: increment }),
    };
    let obstacle = front.favours.bookings.obstacle(&booking, clock::now());
    Ok(Json(json!({ "obstacle": obstacle.map_err(Refusal::failure)? })))
}

/// `/api/battle`.
pub async fn battle(
    State(front): Shared,
    Path((contract, id)): Path<(String, String)>,
) -> Result<Json<Muster>, Refusal> {
    Ok(Json(front.favours.bookings.muster_of(game_in_route(&contract, &id)?)))
}

//! A site whose chain of play money is its own, as under `inkade web`.
//!
//! On loopback that is a playground, with dev accounts and `dev_` methods. Once it has been opened
//! to others it is *locked* for good: it has keys of its own, and visitors reach it through the site.

pub mod backup;
mod faucet;
mod folder;
mod founding;
mod gateway;
mod members;
mod steward;
mod stops;
mod takeover;

pub use founding::{open, Opened, Wishes};
pub use members::Admitted;
pub(crate) use steward::Steward;

use crate::limits::Ration;
use anyhow::Result;
use axum::{
    http::{header, HeaderMap},
    middleware,
    routing::{get, post},
    Router,
};
use gateway::Gateway;
use inkade_core::{
    address::bytes,
    call::{Call, RawCall},
};
use inkade_native::{chain::TOKEN, site};
use inkade_node::{Controls, Edit};
use inkade_traits::{AccountId, Balance};
use members::Members;
use std::{path::PathBuf, sync::Arc};
use url::Url;

/// What the house and the owner are given whenever they have less than a hundredth of it.
const PROVISION: Balance = 1_000_000 * TOKEN;

pub struct OwnChain {
    controls: Controls,
    folder: PathBuf,
    /// The accounts that never run short.
    payers: Vec<AccountId>,
    /// A playground's node is on this port of whichever name the visitor knows the site by.
    node_port: u16,
    public: Option<Url>,
    /// Whether blocks come only for transactions.
    is_on_demand: bool,
    /// The way to the chain, if that is locked.
    pub(crate) gateway: Option<Gateway>,
    members: Option<Members>,
    grants: Ration,
}

/// A call of a contract's as any account, for an edit that it must take or for one that it may refuse.
fn call_as<R>(
    edit: fn([u8; 32], [u8; 32], Vec<u8>) -> Edit,
    origin: AccountId,
    call: impl Into<Call<R>>,
) -> Edit {
    let RawCall::Call { contract, data, .. } = call.into().raw else {
        unreachable!("a builder makes a call of a contract")
    };
    edit(bytes(origin), bytes(contract), data)
}

/// Makes money for those of some accounts that run short.
fn provide(controls: &Controls, payers: &[AccountId]) -> Result<()> {
    let mut edits = Vec::new();
    for payer in payers.iter().copied().map(bytes) {
        let is_short = controls.balance(payer)? < PROVISION / 100;
        edits.extend(is_short.then_some(Edit::Mint(payer, PROVISION)));
    }
    if edits.is_empty() {
        return Ok(());
    }
    controls.edit(edits)
}

impl OwnChain {
    /// The site as a request has reached it.
    fn site_for(&self, request: &HeaderMap) -> Option<Url> {
        let host = request.get(header::HOST)?.to_str().ok()?;
        let direct = Url::parse(&format!("http://{host}")).ok()?;
        let is_meant = |public: &&Url| {
            request.contains_key("x-forwarded-for") || public.authority() == direct.authority()
        };
        Some(self.public.as_ref().filter(is_meant).cloned().unwrap_or(direct))
    }

    /// The node's URL for whoever has made a request.
    pub(crate) fn node_for(
        &self,
        request: &HeaderMap,
        member: Option<&Admitted>,
    ) -> Option<String> {
        let url = self.site_for(request)?;
        if self.gateway.is_none() {
            return Some(format!("ws://{}:{}", url.host()?, self.node_port));
        }
        let url = member.map_or(url.clone(), |member| site::inviting(&url, &member.code));
        Some(site::socket(&url, "node").ok()?.into())
    }

    /// Whether the invitation of a connection that is open still holds.
    pub(crate) fn welcomes(&self, member: Option<&Admitted>) -> bool {
        self.members.iter().zip(member).all(|(members, member)| members.has(&member.code))
    }

    /// A URL of the site's, with the owner's invitation if it takes one.
    pub(crate) fn owners_way_into(&self, url: &Url) -> Url {
        self.members.as_ref().map_or(url.clone(), |it| site::inviting(url, &it.owners_code))
    }
}

/// Adds its routes to the site's, and keeps all of them for its members if it has some.
pub(crate) fn add_routes<S: Clone + Send + Sync + 'static>(
    routes: Router<S>,
    own: Option<Arc<OwnChain>>,
) -> Router<S> {
    let Some(own) = own else { return routes.route("/faucet", post(faucet::refuse)) };
    let more = Router::new()
        .route("/faucet", post(faucet::give))
        .route("/node", get(gateway::connect))
        .route("/invitations", post(members::manage))
        .with_state(own.clone());
    routes.merge(more).route_layer(middleware::from_fn_with_state(own, members::admit))
}

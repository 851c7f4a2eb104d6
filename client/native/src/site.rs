//! A player's side of a site that `inkade serve` runs.

use crate::{
    chain::Signer,
    clock,
    failure::{Code, WithCode},
    games::gangwars::roster::Ticket,
    stderr,
};
use anyhow::{anyhow, bail, ensure, Context, Result};
use inkade_core::{
    address::Address,
    due::GameRef,
    games::duel::Level,
    index::Listed,
    names::{Change, Name, Naming, Person, Who},
    notation::{excerpt, excerpt_of},
    site::{About, Answer, Favour, Invitation, Invite, Moves, Muster, Plea, INVITATION},
};
use inkade_table::duel::Clock;
use inkade_traits::{AccountId, BlockNumber};
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use serde_json::{json, Value};
use std::time::Duration;
use ureq::{
    http::{Response, StatusCode},
    tls::{Certificate, RootCerts, TlsConfig},
    Agent, Body,
};
use url::{Host, Url};

/// Far more than any of a site's answers.
const MAX_ANSWER_BYTES: u64 = 64 << 20;
/// How much of a refusal is shown.
const MAX_REASON: usize = 300;
/// How often a request is made again after the site has said to wait a second.
const RETRIES: usize = 5;

#[derive(Clone)]
pub struct Site {
    pub about: About,
    url: Url,
    agent: Agent,
}

/// Reads a site's URL, as a folder. It may be an invitation's link, or that of any page.
pub fn parse_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.context("a site's URL begins with https:// or http://, and names a host")?;
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    url.set_fragment(None);
    Ok(url)
}

/// One of a site's routes, with any invitation that its URL has.
fn route(site: &Url, path: &str) -> Result<Url> {
    let mut url = site.join(path)?;
    url.set_query(site.query());
    Ok(url)
}

/// The same, for a WebSocket.
pub fn socket(site: &Url, path: &str) -> Result<Url> {
    let mut url = route(site, path)?;
    let scheme = if url.scheme() == "https" { "wss" } else { "ws" };
    url.set_scheme(scheme).ok().context("a site's URL has a host")?;
    Ok(url)
}

/// The link that lets its holder into a site for members.
pub fn inviting(site: &Url, code: &str) -> Url {
    let mut url = site.clone();
    url.query_pairs_mut().clear().append_pair(INVITATION, code);
    url
}

/// The invitation that a site's owner always has, and the secret by which they manage the others.
pub fn owners_codes(owner: &Signer) -> [String; 2] {
    ["inkade-entry", "inkade-invitations"].map(|purpose| hex::encode(owner.derive_secret(purpose)))
}

/// Whether a URL names the computer on which it is used.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

impl Site {
    pub fn open(url: &Url, timeout: Duration) -> Result<Self> {
        if url.scheme() == "http" && !is_loopback(url) {
            stderr::say("This site has no TLS, so anyone on the way can name other contracts. Stake nothing real.");
        }
        Self::reach(url, timeout)
    }

    /// Like [`open`](Self::open), for a site that the user has been told about.
    pub fn reach(url: &Url, timeout: Duration) -> Result<Self> {
        // The node's connection uses ring already. It is an error only to choose it twice.
        #[allow(deprecated, reason = "the other provider is a long build of C")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder().timeout_global(Some(timeout)).max_redirects(0);
        let config = config.http_status_as_error(false).tls_config(trust(url));
        let agent = Agent::from(config.build());
        let about = answer(url, agent.get(route(url, "site.json")?.as_str()).call())?;
        Ok(Self { about, url: url.clone(), agent })
    }

    /// Its URL, if it relays live games.
    pub fn relay(&self) -> Option<Url> {
        self.about.duties.iter().any(|duty| duty == "relay").then(|| self.url.clone())
    }

    /// The socket of its matchmaker.
    pub fn matchmaker(&self) -> Result<Url> {
        let has_one = self.about.duties.iter().any(|duty| duty == "matchmaker");
        let url = has_one.then(|| socket(&self.url, "match"));
        url.context("this site has no matchmaker; use `create` and `join`").code(Code::Site)?
    }

    pub fn has_index(&self) -> bool {
        self.about.duties.iter().any(|duty| duty == "index")
    }

    /// The address of one of the app's pages.
    pub fn link(&self, path: &str) -> String {
        let mut url = self.url.clone();
        let _ = url.set_username("").and(url.set_password(None));
        url.set_query(None);
        format!("{url}#{path}")
    }

    /// Asks its index.
    pub fn read<T: DeserializeOwned>(&self, path: &str, query: &[(&str, String)]) -> Result<T> {
        let mut url = route(&self.url, &format!("api/{path}"))?;
        url.query_pairs_mut().extend_pairs(query);
        let mut response = self.agent.get(url.as_str()).call();
        for _ in 0..RETRIES {
            if response.as_ref().is_ok_and(|it| it.status() == StatusCode::TOO_MANY_REQUESTS) {
                std::thread::sleep(Duration::from_secs(1));
                response = self.agent.get(url.as_str()).call();
            }
        }
        answer(&self.url, response)
    }

    /// A game with its events, once the index has read a block.
    pub fn game(&self, GameRef { contract, id }: GameRef, block: BlockNumber) -> Result<Listed> {
        self.read(&format!("games/{}/{id}", Address(contract)), &[("at", block.to_string())])
    }

    /// The wallet of the house bot of a level.
    pub fn bot(&self, level: Level) -> Result<AccountId> {
        let bot = self.about.bots.iter().find(|bot| bot.level == level.to_string());
        Ok(bot.with_context(|| format!("this site has no {level} bot")).code(Code::Site)?.wallet.0)
    }

    /// Refuses a new game to which its bots would not come, with their reason.
    pub fn check_bots(
        &self,
        wallet: AccountId,
        bot: Option<AccountId>,
        clock: Option<Clock>,
    ) -> Result<()> {
        let mut query = vec![("player", Address(wallet).to_string())];
        query.extend(bot.map(|bot| ("bot", Address(bot).to_string())));
        query.extend(clock.map(|clock| ("base", clock.base_seconds.to_string())));
        query.extend(clock.map(|clock| ("increment", clock.increment_seconds.to_string())));
        // An older site cannot tell.
        let answer: Value = self.read("bots", &query).unwrap_or_default();
        let obstacle = answer["obstacle"].as_str().map(|why| anyhow!(excerpt_of(why, MAX_REASON)));
        obstacle.map_or(Ok(()), Err).code(Code::Site)
    }

    pub fn muster(&self, GameRef { contract, id }: GameRef) -> Result<Muster> {
        self.read(&format!("battle/{}/{id}", Address(contract)), &[])
    }

    /// Those that `/api/players` finds.
    pub fn players(&self, query: &[(&str, String)]) -> Result<Vec<Person>> {
        #[derive(Deserialize)]
        struct Found {
            players: Vec<Person>,
        }
        Ok(self.read::<Found>("players", query)?.players)
    }

    /// Those of some wallets that have names. Where it cannot tell, their addresses must do.
    pub fn people(&self, wallets: &[AccountId]) -> Vec<Person> {
        let some = wallets.chunks(100).flat_map(|wallets| {
            let list = Vec::from_iter(wallets.iter().map(|wallet| Address(*wallet).to_string()));
            self.players(&[("wallets", list.join(","))]).unwrap_or_default()
        });
        some.collect()
    }

    fn named(&self, name: &Name) -> Result<AccountId> {
        let found = self.players(&[("name", name.to_string())])?.pop();
        let nobody =
            format!("nobody at this site is called {name}; `inkade players {name}` searches");
        Ok(found.context(nobody).code(Code::Usage)?.wallet.0)
    }

    /// Changes a name, and tells who has the new one. `key` is the wallet's own or its burner.
    pub fn rename(&self, change: Change, wallet: AccountId, key: &Signer) -> Result<Person> {
        let time_ms = clock::now();
        let proof = key.prove(wallet, &change.message(self.about.manager.0, wallet, time_ms));
        self.post("name", &Naming { change, time_ms, proof }, None)
    }

    /// The wallets of three house bots, for a race.
    pub fn racers(&self) -> Result<Vec<AccountId>> {
        Level::ALL[..3].iter().map(|level| self.bot(*level)).collect()
    }

    /// The character that the site gives a wallet for a ranked battle. `key` is its own or its burner.
    pub fn ticket(&self, game_ref: GameRef, wallet: AccountId, key: &Signer) -> Result<Ticket> {
        self.ask(Favour::Character, game_ref, wallet, key)
    }

    /// Has the house bots take the free seats of a casual table at which the wallet sits.
    pub fn fill(&self, game_ref: GameRef, wallet: AccountId, key: &Signer) -> Result<()> {
        self.ask::<serde::de::IgnoredAny>(Favour::Fill, game_ref, wallet, key).map(drop)
    }

    fn ask<T: DeserializeOwned>(
        &self,
        favour: Favour,
        game_ref: GameRef,
        wallet: AccountId,
        key: &Signer,
    ) -> Result<T> {
        let proof = key.prove(wallet, &favour.message(game_ref, wallet));
        let plea = Plea { contract: Address(game_ref.contract), id: game_ref.id, proof };
        self.post(favour.name(), &plea, None)
    }

    /// How a live game of solitaire stands, after any transcript that is given.
    pub fn deal(
        &self,
        GameRef { contract, id }: GameRef,
        transcript: Option<&[u8]>,
    ) -> Result<Answer> {
        let url = route(&self.url, &format!("deal/{}/{id}", Address(contract)))?;
        let Some(transcript) = transcript else {
            return answer(&self.url, self.agent.get(url.as_str()).call());
        };
        let body = serde_json::to_vec(&Moves { transcript: transcript.into() })?;
        answer(&self.url, self.agent.put(url.as_str()).content_type("application/json").send(body))
    }

    /// Has a wallet that has little given play money, and tells how many tokens it got.
    pub fn faucet(&self, wallet: AccountId) -> Result<String> {
        let answer: Value = self.post("faucet", &json!({ "wallet": Address(wallet) }), None)?;
        Ok(excerpt(answer["sent"].as_str().unwrap_or("0")))
    }

    /// Makes or revokes an invitation or neither, as the site's owner, and gives all that there are.
    pub fn invitations(&self, owner: &Signer, change: &Invite) -> Result<Vec<Invitation>> {
        self.post("invitations", change, Some(&owners_codes(owner)[1]))
    }

    fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
        bearer: Option<&str>,
    ) -> Result<T> {
        let mut request = self.agent.post(route(&self.url, path)?.as_str());
        if let Some(secret) = bearer {
            request = request.header("authorization", format!("Bearer {secret}"));
        }
        answer(&self.url, request.content_type("application/json").send(serde_json::to_vec(body)?))
    }
}

/// The wallet of a player who may have been given by name.
pub fn wallet_of(site: Option<&Site>, who: &Who) -> Result<AccountId> {
    match who {
        Who::Address(wallet) => Ok(*wallet),
        Who::Name(name) => {
            let why = format!("{name} is not an address, and only a site has names: give --site");
            site.context(why).code(Code::Usage)?.named(name)
        }
    }
}

/// The authorities of the system's store, or of `SSL_CERT_FILE` and `SSL_CERT_DIR`.
fn trust(url: &Url) -> TlsConfig {
    let known = (url.scheme() == "https").then(rustls_native_certs::load_native_certs);
    let known = known.iter().flat_map(|known| &known.certs);
    TlsConfig::builder()
        .root_certs(RootCerts::from(known.map(|it| Certificate::from_der(it).to_owned())))
        .build()
}

fn answer<T: DeserializeOwned>(
    url: &Url,
    response: Result<Response<Body>, ureq::Error>,
) -> Result<T> {
    let name = url.origin().ascii_serialization();
    let read = || {
        let mut response =
            response.map_err(|error| anyhow!("cannot reach the site at {name}: {error}"))?;
        let body = response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec();
        let body = body.with_context(|| format!("cannot read the answer of {name}"))?;
        let json: Value = serde_json::from_slice(&body).unwrap_or_default();
        if let Some(error) = json["error"].as_str() {
            bail!("the site at {name} refused: {}", excerpt_of(error, MAX_REASON));
        }
        let status = response.status();
        ensure!(status.is_success(), "{name} answered {status}; is it an Inkade site?");
        serde_json::from_value(json)
            .with_context(|| format!("{name} did not answer as an Inkade site does"))
    };
    read().code(Code::Site)
}

//! The site's routes and their limits. No route reads a file by a name that it is given.

mod deals;
mod guard;
mod listener;
pub mod metrics;
mod players;

pub use guard::{limiter, Proxy};

use super::{
    app::{self, BADGES},
    dealer::LiveDealer,
    favours::Favours,
    index::{self, Index},
    limits::{Limit, Places},
    line,
    matchmaker::Matchmaker,
    names::Names,
    own::{self, Admitted, OwnChain},
    page,
    proofs::check_signature,
    refusal::Refusal,
    relay::Relay,
};
use anyhow::Result;
use axum::{
    extract::{
        rejection::{JsonRejection, QueryRejection},
        ws::{rejection::WebSocketUpgradeRejection, WebSocketUpgrade},
        DefaultBodyLimit, Extension, Path, Query, State,
    },
    http::{header, HeaderMap, StatusCode},
    middleware,
    response::{Html, IntoResponse, Response},
    routing::{get, post},
    Json, Router,
};
use guard::Guard;
use inkade_core::{
    address::{parse_address, Address},
    due::GameRef,
    live::MAX_LETTER_BYTES,
    site::{About, Favour, Plea},
};
use inkade_native::{
    clock,
    duty::{Desk, State as Standing},
    files,
};
use serde_json::{json, Value};
use std::{
    net::{IpAddr, TcpListener},
    sync::Arc,
    time::Duration,
};
use tokio::sync::Semaphore;
use tower_http::compression::CompressionLayer;

const MAX_BODY_BYTES: usize = 2_048;
/// The most favours that wait for the node.
const MAX_WAITING: usize = 32;
/// The connections to the relay, and as many to the matchmaker.
const LINES: Limit = Limit { sure: 4, each: 256, all: 8_192 };

pub struct Front {
    about: About,
    desks: Vec<Desk>,
    favours: Favours,
    names: Names,
    matchmaker: Matchmaker,
    own: Option<Arc<OwnChain>>,
    relay: Relay,
    dealer: Option<Arc<LiveDealer>>,
    index: Arc<Index>,
    lines: Places,
    callers: Places,
    waiting: Arc<Semaphore>,
    /// The same, for the matchmaker's.
    doors: Semaphore,
}

type Shared = State<Arc<Front>>;
pub type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;
pub type Asked<T> = Result<Query<T>, QueryRejection>;
type Member = Option<Extension<Admitted>>;

impl Front {
    pub fn new(
        about: About,
        desks: Vec<Desk>,
        favours: Favours,
        relay: Relay,
        dealer: Option<Arc<LiveDealer>>,
        names: Names,
        own: Option<Arc<OwnChain>>,
    ) -> Self {
        Self {
            about,
            desks,
            index: favours.index.clone(),
            favours,
            names,
            matchmaker: Matchmaker::default(),
            own,
            relay,
            dealer,
            lines: Places::new(LINES),
            callers: Places::new(LINES),
            waiting: Arc::new(Semaphore::new(MAX_WAITING)),
            doors: Semaphore::new(MAX_WAITING),
        }
    }

    /// Tells whether the invitation of a connection still holds.
    fn welcome(&self, member: Member) -> impl Fn() -> bool {
        let own = self.own.clone();
        move || own.as_ref().is_none_or(|own| own.welcomes(member.as_deref()))
    }

    fn about(&self, request: &HeaderMap, member: &Member) -> About {
        let working = self.desks.iter().filter(|desk| !matches!(desk.state(), Standing::Off(_)));
        let faucet = self.own.iter().map(|_| "faucet");
        let own_node = self.own.as_ref().and_then(|own| own.node_for(request, member.as_deref()));
        About {
            node: own_node.unwrap_or(self.about.node.clone()),
            duties: working
                .map(|desk| desk.name)
                .chain(["relay", "matchmaker"])
                .chain(faucet)
                .map(String::from)
                .collect(),
            referee: self.relay.referee.offer().map(Address),
            dealer: self.dealer.as_ref().map(|dealer| Address(dealer.account())),
            ..self.about.clone()
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

pub fn refusal(status: StatusCode, why: &str) -> Refusal {
    Refusal(status, why.into())
}

pub fn serve(listener: TcpListener, front: Front, proxy: Proxy) -> Result<()> {
    let (front, guard) = (Arc::new(front), Arc::new(Guard::new(proxy)));
    let favour = |favour: Favour| post(move |front, plea| grant(front, favour, plea));
    let routes = Router::new()
        .route("/", get(front_page))
        .route("/status", get(status))
        .route("/site.json", get(site))
        .route("/character", favour(Favour::Character))
        .route("/fill", favour(Favour::Fill))
        .route("/relay/{contract}/{id}", get(connect))
        .route(
            "/deal/{contract}/{id}",
            get(deals::show).put(deals::take).layer(DefaultBodyLimit::max(deals::MAX_BYTES)),
        )
        .route("/match", get(players::connect))
        .route("/name", post(players::rename))
        .route("/api/players", get(players::find))
        .route("/api/bots", get(players::bots))
        .route("/api/battle/{contract}/{id}", get(players::battle))
        .nest("/api", index::routes(front.index.clone()));
    // Those that follow are for members and others alike.
    let routes = own::add_routes(routes, front.own.clone())
        .route("/assets/{name}", get(asset))
        .route("/health", get(health))
        .route("/metrics", get(metrics::metrics))
        .route("/badges/{name}", get(badge))
        .fallback(|| async { refusal(StatusCode::NOT_FOUND, "there is no such page") })
        .method_not_allowed_fallback(|| async {
            refusal(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(CompressionLayer::new())
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(guard.clone(), guard::guard))
        .with_state(front.clone());
    tokio::runtime::Runtime::new()?.block_on(async {
        let busy = front.clone();
        tokio::spawn(async move { busy.matchmaker.run(|| busy.names.revision()).await });
        tokio::spawn(tidy_up(front, guard));
        listener::accept(listener, routes, proxy).await
    })
}

async fn tidy_up(front: Arc<Front>, guard: Arc<Guard>) {
    loop {
        tokio::time::sleep(Duration::from_secs(60)).await;
        guard.tidy();
        let front = front.clone();
        if let Ok(Err(error)) = tokio::task::spawn_blocking(move || front.relay.sweep()).await {
            tracing::warn!("relay: ended games are not forgotten yet: {error:#}");
        }
    }
}

async fn front_page(State(front): Shared, request: HeaderMap) -> Result<Response, Refusal> {
    app::front_page(&front.about(&request, &None)).map_err(Refusal::failure)
}

async fn asset(Path(name): Path<String>, request: HeaderMap) -> Result<Response, Refusal> {
    app::asset(&name, &request).ok_or(refusal(StatusCode::NOT_FOUND, "there is no such file"))
}

async fn status(State(front): Shared, request: HeaderMap) -> Html<String> {
    Html(page::status(&front.about(&request, &None), &front.desks, &BADGES))
}

/// The app takes the site's time from a header, as the device's own may be wrong or be changed.
async fn site(State(front): Shared, member: Member, request: HeaderMap) -> impl IntoResponse {
    let mut about = files::versioned(&front.about(&request, &member)).expect("it has only text");
    about["suite"] = json!(front.index.suite().as_deref());
    about["invitation"] = json!(member.map(|member| member.code.clone()));
    ([("inkade-time", clock::now().to_string()), ("cache-control", "no-store".into())], Json(about))
}

async fn health(State(front): Shared) -> impl IntoResponse {
    let states = Vec::from_iter(front.desks.iter().map(|desk| (desk.name, desk.state())));
    let is_ok =
        states.iter().all(|(_, state)| !matches!(state, Standing::Failing(_) | Standing::Starting));
    let duty = |(name, state): &(&str, Standing)| {
        (name.to_string(), json!({ "state": state.name(), "note": state.note() }))
    };
    let status = if is_ok { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, Json(json!({ "ok": is_ok, "duties": Value::from_iter(states.iter().map(duty)) })))
}

async fn badge(State(front): Shared, Path(name): Path<String>) -> Result<Response, Refusal> {
    let described = name.strip_suffix(".json").map(|rank| format!("{rank}.png"));
    let badge = BADGES.iter().find(|(known, _)| known == described.as_ref().unwrap_or(&name));
    let (file, image) = badge.ok_or(refusal(StatusCode::NOT_FOUND, "there is no such badge"))?;
    if described.is_none() {
        let headers =
            [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=86400")];
        return Ok((headers, *image).into_response());
    }
    let suite = front
        .index
        .suite()
        .ok_or(refusal(StatusCode::SERVICE_UNAVAILABLE, "the site is starting"))?;
    Ok(Json(app::describe_badge(&suite.base_uri, file)).into_response())
}

async fn grant(
    State(front): Shared,
    favour: Favour,
    plea: Result<Json<Plea>, JsonRejection>,
) -> Result<Json<Value>, Refusal> {
    let plea = body(plea)?;
    check_signature(&plea.proof, &favour.message(plea.game_ref(), plea.proof.wallet.0))?;
    in_turn(front, move |front| front.favours.grant(favour, &plea)).await.map(Json)
}

async fn connect(
    State(front): Shared,
    Extension(visitor): Extension<IpAddr>,
    Path((contract, id)): Path<(String, String)>,
    member: Member,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let upgrade = websocket(upgrade, MAX_LETTER_BYTES)?;
    let game_ref = game_in_route(&contract, &id)?;
    let place = front.lines.take(visitor);
    let place = place
        .ok_or(refusal(StatusCode::TOO_MANY_REQUESTS, "the relay has too many connections"))?;
    let is_welcome = front.welcome(member);
    let end = match front.relay.find(game_ref) {
        Some(end) => end,
        None => in_turn(front, move |front| front.relay.open(game_ref)).await?,
    };
    Ok(upgrade.on_upgrade(async move |socket| {
        let _place = place;
        // A client that is cut off connects again, or goes to the chain.
        let _ = line::converse(socket, end, is_welcome).await;
    }))
}

pub fn game_in_route(contract: &str, id: &str) -> Result<GameRef, Refusal> {
    let game_ref = parse_address(contract).ok().zip(id.parse().ok());
    let (contract, id) = game_ref.ok_or(refusal(StatusCode::NOT_FOUND, "there is no such game"))?;
    Ok(GameRef { contract, id })
}

pub fn query<T>(asked: Asked<T>) -> Result<T, Refusal> {
    asked.map(|Query(it)| it).map_err(|rejection| Refusal::bad(rejection.body_text()))
}

pub fn body<T>(body: Result<Json<T>, JsonRejection>) -> Result<T, Refusal> {
    body.map(|Json(body)| body).map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal(status, format!("the body may have {MAX_BODY_BYTES} bytes"))
        }
        status => Refusal(status, rejection.body_text()),
    })
}

/// A WebSocket whose messages may have so many bytes.
pub fn websocket(upgrade: Upgrade, bytes: usize) -> Result<WebSocketUpgrade, Refusal> {
    let upgrade = upgrade
        .map_err(|_| refusal(StatusCode::UPGRADE_REQUIRED, "this route takes a WebSocket"))?;
    Ok(upgrade.max_message_size(bytes).max_frame_size(bytes).read_buffer_size(4_096))
}

/// Does work that waits for the node, unless too much is waiting already.
async fn in_turn<T: Send + 'static>(
    front: Arc<Front>,
    work: impl FnOnce(&Front) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let busy = || refusal(StatusCode::SERVICE_UNAVAILABLE, "the site is busy; try again soon");
    let place = front.waiting.clone().try_acquire_owned().map_err(|_| busy())?;
    let working = tokio::task::spawn_blocking(move || {
        let _place = place;
        work(&front)
    });
    working.await.map_err(|_| busy())?
}

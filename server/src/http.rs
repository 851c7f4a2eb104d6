//! The site's routes and their limits. No route reads a file by a name that it is given.

use super::{
    app::{self, BADGES},
    faucet::{self, Faucet},
    favours::{Favours, Refusal},
    index::{self, Index},
    line, lock, page,
    relay::Relay,
};
use anyhow::Result;
use axum::{
    extract::{
        rejection::JsonRejection,
        ws::{rejection::WebSocketUpgradeRejection, WebSocketUpgrade},
        ConnectInfo, DefaultBodyLimit, Extension, Path, Request, State,
    },
    http::{header, HeaderMap, HeaderValue, Method, StatusCode},
    middleware::{self, Next},
    response::{Html, IntoResponse, Response},
    routing::{get, post},
    serve::ListenerExt,
    Json, Router,
};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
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
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr, TcpListener},
    num::NonZeroU32,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};
use tokio::sync::Semaphore;
use tower_http::compression::CompressionLayer;
use url::Url;

const MAX_BODY_BYTES: usize = 2_048;
/// What one client may ask for in a second, and at once: pages, and favours.
const READS: [u32; 2] = [50, 500];
const FAVOURS: [u32; 2] = [1, 20];
/// The most favours that wait for the node.
const MAX_WAITING: usize = 32;
/// The most connections to the relay: of one client, and in all.
const LINES: [usize; 2] = [256, 8_192];
/// How many a client has even when all are taken, so that a crowd cannot run a player's clock down.
const SURE_LINES: usize = 4;
const TIME_LIMIT: Duration = Duration::from_secs(10);

pub struct Front {
    about: About,
    desks: Vec<Desk>,
    favours: Mutex<Favours>,
    playground: Option<Playground>,
    relay: Relay,
    index: Arc<Index>,
    /// The places for connections to the relay: each client's, and everyone's.
    lines: (Mutex<HashMap<IpAddr, Weak<Semaphore>>>, Arc<Semaphore>),
    waiting: Arc<Semaphore>,
    is_behind_proxy: bool,
    /// For pages, and for favours.
    limiters: [DefaultKeyedRateLimiter<IpAddr>; 2],
}

/// What a site has more if its chain is its own.
pub struct Playground {
    pub faucet: Mutex<Faucet>,
    /// The node is on this port of whichever name the visitor knows the site by.
    pub node_port: u16,
}

type Shared = State<Arc<Front>>;

impl Front {
    pub fn new(
        about: About,
        desks: Vec<Desk>,
        favours: Favours,
        relay: Relay,
        index: Arc<Index>,
        playground: Option<Playground>,
        is_behind_proxy: bool,
    ) -> Self {
        let limiter = |limits: [u32; 2]| {
            let [rate, burst] = limits.map(|limit| NonZeroU32::new(limit).expect("no limit is 0"));
            RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst))
        };
        let waiting = Arc::new(Semaphore::new(MAX_WAITING));
        Self {
            about,
            desks,
            favours: favours.into(),
            playground,
            relay,
            index,
            lines: (Mutex::default(), Arc::new(Semaphore::new(LINES[1]))),
            waiting,
            is_behind_proxy,
            limiters: [READS, FAVOURS].map(limiter),
        }
    }

    fn about(&self, request: &HeaderMap) -> About {
        let working = self.desks.iter().filter(|desk| !matches!(desk.state(), Standing::Off(_)));
        let faucet = self.playground.iter().map(|_| "faucet");
        let beside = self.playground.as_ref().and_then(|playground| {
            let site = request.get(header::HOST)?.to_str().ok()?;
            let site = Url::parse(&format!("http://{site}")).ok()?;
            Some(format!("ws://{}:{}", site.host()?, playground.node_port))
        });
        About {
            node: beside.unwrap_or(self.about.node.clone()),
            duties: working
                .map(|desk| desk.name)
                .chain(["relay"])
                .chain(faucet)
                .map(String::from)
                .collect(),
            referee: self.relay.referee.offer().map(Address),
            ..self.about.clone()
        }
    }

    /// Whom a request counts against. One user has a whole /64 of IPv6.
    fn client(&self, peer: SocketAddr, request: &Request) -> IpAddr {
        let forwarded = request
            .headers()
            .get_all("x-forwarded-for")
            .iter()
            .next_back()
            .filter(|_| self.is_behind_proxy);
        let forwarded =
            forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        match forwarded.unwrap_or(peer.ip()).to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

fn refusal(status: StatusCode, why: &str) -> Refusal {
    Refusal(status, why.into())
}

pub fn serve(listener: TcpListener, front: Front) -> Result<()> {
    let front = Arc::new(front);
    let favour = |favour: Favour| post(move |front, plea| grant(front, favour, plea));
    let routes = Router::new()
        .route("/", get(front_page))
        .route("/assets/{name}", get(asset))
        .route("/status", get(status))
        .route("/site.json", get(site))
        .route("/health", get(health))
        .route("/badges/{name}", get(badge))
        .route("/character", favour(Favour::Character))
        .route("/fill", favour(Favour::Fill))
        .route("/relay/{contract}/{id}", get(connect))
        .route("/faucet", post(give))
        .nest("/api", index::routes(front.index.clone()))
        .fallback(|| async { refusal(StatusCode::NOT_FOUND, "there is no such page") })
        .method_not_allowed_fallback(|| async {
            refusal(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(CompressionLayer::new())
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(front.clone(), guard))
        .with_state(front.clone());
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        tokio::spawn(tidy_up(front.clone()));
        // A move must not wait for a full packet.
        let listener =
            tokio::net::TcpListener::from_std(listener)?.tap_io(|io| drop(io.set_nodelay(true)));
        let routes = routes.into_make_service_with_connect_info::<SocketAddr>();
        Ok(axum::serve(listener, routes).await?)
    })
}

async fn tidy_up(front: Arc<Front>) {
    loop {
        tokio::time::sleep(Duration::from_secs(60)).await;
        front.limiters.iter().for_each(RateLimiter::retain_recent);
        lock(&front.lines.0).retain(|_, lines| lines.strong_count() > 0);
        let front = front.clone();
        if let Ok(Err(error)) = tokio::task::spawn_blocking(move || front.relay.sweep()).await {
            tracing::warn!("relay: ended games are not forgotten yet: {error:#}");
        }
    }
}

/// Limits each client's rate and each request's time, and sets the headers of every answer.
async fn guard(
    State(front): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let client = front.client(peer, &request);
    request.extensions_mut().insert(client);
    let limiter = &front.limiters[usize::from(request.method() == Method::POST)];
    let mut response = match limiter.check_key(&client) {
        Ok(()) => tokio::time::timeout(TIME_LIMIT, next.run(request)).await.unwrap_or_else(|_| {
            refusal(StatusCode::REQUEST_TIMEOUT, "the request took more than 10 seconds")
                .into_response()
        }),
        Err(_) => {
            let refusal =
                refusal(StatusCode::TOO_MANY_REQUESTS, "too many requests; wait a second");
            ([(header::RETRY_AFTER, "1")], refusal).into_response()
        }
    };
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'",
        ),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn front_page(State(front): Shared, request: HeaderMap) -> Result<Response, Refusal> {
    app::front_page(&front.about(&request))
        .map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")))
}

async fn asset(Path(name): Path<String>, request: HeaderMap) -> Result<Response, Refusal> {
    app::asset(&name, &request).ok_or(refusal(StatusCode::NOT_FOUND, "there is no such file"))
}

async fn status(State(front): Shared, request: HeaderMap) -> Html<String> {
    Html(page::status(&front.about(&request), &front.desks, &BADGES))
}

/// The app takes the site's time from a header, as the device's own may be wrong or be changed.
async fn site(State(front): Shared, request: HeaderMap) -> impl IntoResponse {
    let mut about = files::versioned(&front.about(&request)).expect("it has only text");
    about["suite"] = json!(front.index.suite().as_deref());
    ([("inkade-time", clock::now().to_string())], Json(about))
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
    Favours::check_signature(favour, &plea)?;
    in_turn(front, move |front| lock(&front.favours).grant(favour, &plea)).await.map(Json)
}

async fn give(
    State(front): Shared,
    claim: Result<Json<faucet::Claim>, JsonRejection>,
) -> Result<Json<Value>, Refusal> {
    let claim = body(claim)?;
    in_turn(front, move |front| {
        let none = refusal(StatusCode::NOT_IMPLEMENTED, "this site has no play money");
        let faucet = &front.playground.as_ref().ok_or(none)?.faucet;
        let gift = lock(faucet).give(claim);
        gift.map_err(|error| Refusal(StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}")))
    })
    .await
    .map(Json)
}

async fn connect(
    State(front): Shared,
    Extension(client): Extension<IpAddr>,
    Path((contract, id)): Path<(String, String)>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let upgrade = upgrade
        .map_err(|_| refusal(StatusCode::UPGRADE_REQUIRED, "this route takes a WebSocket"))?;
    let game_ref = parse_address(&contract).ok().zip(id.parse().ok());
    let (contract, id) = game_ref.ok_or(refusal(StatusCode::NOT_FOUND, "there is no such game"))?;
    let own = {
        let mut clients = lock(&front.lines.0);
        let place = clients.entry(client).or_default();
        let own = place.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(LINES[0])));
        *place = Arc::downgrade(&own);
        own
    };
    let is_modest = LINES[0] - own.available_permits() < SURE_LINES;
    let common = front.lines.1.clone().try_acquire_owned().ok();
    let places =
        own.try_acquire_owned().ok().filter(|_| common.is_some() || is_modest).zip(Some(common));
    let places = places
        .ok_or(refusal(StatusCode::TOO_MANY_REQUESTS, "the relay has too many connections"))?;
    let game_ref = GameRef { contract, id };
    let end = match front.relay.find(game_ref) {
        Some(end) => end,
        None => in_turn(front, move |front| front.relay.open(game_ref)).await?,
    };
    let upgrade = upgrade.max_message_size(MAX_LETTER_BYTES).max_frame_size(MAX_LETTER_BYTES);
    Ok(upgrade.read_buffer_size(4_096).on_upgrade(async move |socket| {
        let _places = places;
        // A client that is cut off connects again, or goes to the chain.
        let _ = line::converse(socket, end).await;
    }))
}

fn body<T>(body: Result<Json<T>, JsonRejection>) -> Result<T, Refusal> {
    body.map(|Json(body)| body).map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal(status, format!("the body may have {MAX_BODY_BYTES} bytes"))
        }
        status => Refusal(status, rejection.body_text()),
    })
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

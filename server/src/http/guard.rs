//! What every request passes: whose it is, how often they ask, and how long it may take.

use super::{metrics::ANSWERS, refusal};
use axum::{
    extract::{ConnectInfo, Request, State},
    http::{header, HeaderValue, Method, StatusCode},
    middleware::Next,
    response::{IntoResponse, Response},
};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    sync::Arc,
    time::Duration,
};

/// What one visitor may ask for in a second, and at once: by `GET` or `PUT`, and by `POST`. A whole club may
/// have one address.
const RATES: [[u32; 2]; 2] = [[50, 1_000], [2, 100]];
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Who is believed when `X-Forwarded-For` names a visitor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proxy {
    None,
    /// Whatever is on this computer or on a private network.
    Nearby,
    Any,
}

impl Proxy {
    pub(super) fn is_at(self, peer: IpAddr) -> bool {
        match (self, peer.to_canonical()) {
            (Self::Nearby, IpAddr::V4(peer)) => peer.is_loopback() || peer.is_private(),
            (Self::Nearby, IpAddr::V6(peer)) => peer.is_loopback() || peer.is_unique_local(),
            _ => self == Self::Any,
        }
    }
}

/// Whom an address counts against. One household can have a whole /56 of IPv6.
pub(super) fn visitor_at(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 72 << 72).into(),
        address => address,
    }
}

pub fn limiter(limits: [u32; 2]) -> DefaultKeyedRateLimiter<IpAddr> {
    let [rate, burst] = limits.map(|limit| NonZeroU32::new(limit).expect("no limit is 0"));
    RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst))
}

pub struct Guard {
    proxy: Proxy,
    limiters: [DefaultKeyedRateLimiter<IpAddr>; 2],
}

impl Guard {
    pub fn new(proxy: Proxy) -> Self {
        Self { proxy, limiters: RATES.map(limiter) }
    }

    /// Forgets the visitors that have gone.
    pub fn tidy(&self) {
        self.limiters.iter().for_each(RateLimiter::retain_recent);
    }

    fn visitor(&self, peer: IpAddr, request: &Request) -> IpAddr {
        let lists = request.headers().get_all("x-forwarded-for");
        let list = lists.iter().next_back().filter(|_| self.proxy.is_at(peer));
        let named = list.and_then(|it| it.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        visitor_at(named.unwrap_or(peer))
    }
}

/// It also gives the request its visitor's address, and sets the headers of every answer.
pub async fn guard(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let visitor = guard.visitor(peer.ip(), &request);
    request.extensions_mut().insert(visitor);
    let limiter = &guard.limiters[usize::from(request.method() == Method::POST)];
    let mut response = match limiter.check_key(&visitor) {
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
    ANSWERS.with_label_values(&[response.status().as_str()]).inc();
    response
}

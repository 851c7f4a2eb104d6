//! Takes connections, and closes those that are slow, idle or too many.

use super::guard::{visitor_at, Proxy};
use crate::limits::{Limit, Places};
use anyhow::Result;
use axum::{extract::ConnectInfo, Router};
use hyper::{
    server::conn::http1,
    service::{service_fn, Service},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use std::{pin::pin, time::Duration};
use tokio::{
    net::TcpListener,
    time::{sleep, timeout},
};

/// Those that are not WebSockets, which have limits of their own.
const CONNECTIONS: Limit = Limit { sure: 0, each: 512, all: 16_384 };
/// For how long a request's head is waited for, and so the next request on a connection.
const HEAD_TIME: Duration = Duration::from_secs(15);
/// After this a connection takes no more requests, and has as long again for its last answer.
const LIFE: Duration = Duration::from_secs(120);

pub async fn accept(listener: std::net::TcpListener, routes: Router, proxy: Proxy) -> Result<()> {
    // The usual limit is 1,024, and the system allows far more to whoever asks.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    listener.set_nonblocking(true)?;
    let (listener, places) = (TcpListener::from_std(listener)?, Places::new(CONNECTIONS));
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let place = places.take(visitor_at(peer.ip()));
        if place.is_none() && !proxy.is_at(peer.ip()) {
            continue;
        }
        // A move must not wait for a full packet.
        let _ = stream.set_nodelay(true);
        let routes = TowerToHyperService::new(routes.clone());
        let service = service_fn(move |mut request| {
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(64 << 10);
        let connection = builder.serve_connection(TokioIo::new(stream), service).with_upgrades();
        tokio::spawn(async move {
            let (_place, mut connection) = (place, pin!(connection));
            if timeout(LIFE, &mut connection).await.is_err() {
                connection.as_mut().graceful_shutdown();
                let _ = timeout(LIFE, connection).await;
            }
        });
    }
}

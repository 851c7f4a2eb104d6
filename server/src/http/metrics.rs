//! `/metrics`, for Prometheus.

use super::{Front, Shared};
use axum::{extract::State, http::header, response::IntoResponse};
use prometheus::{
    register_int_counter, register_int_counter_vec, IntCounter, IntCounterVec, IntGaugeVec, Opts,
    Registry, TextEncoder,
};
use std::sync::LazyLock;

const ONCE: &str = "each is registered once";

pub static ANSWERS: LazyLock<IntCounterVec> = LazyLock::new(|| {
    register_int_counter_vec!("inkade_http_responses_total", "Answers, by status.", &["status"])
        .expect(ONCE)
});
pub static GRANTS: LazyLock<IntCounter> = LazyLock::new(|| {
    register_int_counter!("inkade_faucet_grants_total", "Gifts of play money.").expect(ONCE)
});
pub static TRANSACTIONS: LazyLock<IntCounter> = LazyLock::new(|| {
    register_int_counter!("inkade_transactions_total", "Transactions that visitors have sent.")
        .expect(ONCE)
});

/// How things stand at this moment.
fn gauges(front: &Front) -> prometheus::Result<Registry> {
    let registry = Registry::new();
    let gauge = |name: &str, help: &str, labels: &[&str]| {
        let gauge = IntGaugeVec::new(Opts::new(name, help).namespace("inkade"), labels)?;
        registry.register(Box::new(gauge.clone())).map(|()| gauge)
    };
    let duties = gauge("duty", "1 for the state that each duty is in.", &["duty", "state"])?;
    for desk in &front.desks {
        let now = desk.state().name();
        for state in ["starting", "on", "warning", "off", "failing"] {
            duties.with_label_values(&[desk.name, state]).set((state == now).into());
        }
    }
    let connections = gauge("connections", "Open WebSockets, by route.", &["route"])?;
    connections.with_label_values(&["relay"]).set(front.lines.taken() as i64);
    connections.with_label_values(&["match"]).set(front.callers.taken() as i64);
    if let Some(gateway) = front.own.as_ref().and_then(|own| own.gateway.as_ref()) {
        connections.with_label_values(&["node"]).set(gateway.places.taken() as i64);
    }
    let games = gauge("refereed_games", "Games that the referee keeps.", &[])?;
    games.with_label_values(&[]).set(front.relay.referee.games() as i64);
    let block = gauge("index_block", "The newest block that the index has read.", &[])?;
    block.with_label_values(&[]).set(front.index.block().unwrap_or(0).into());
    Ok(registry)
}

pub async fn metrics(State(front): Shared) -> impl IntoResponse {
    if front.own.is_some() {
        [&GRANTS, &TRANSACTIONS].iter().for_each(|counter| counter.inc_by(0));
    }
    let mut families = gauges(&front).expect(ONCE).gather();
    families.extend(prometheus::gather());
    let text = TextEncoder::new().encode_to_string(&families).expect("each has a value");
    ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)
}

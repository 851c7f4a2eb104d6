//! The duty that tries the node as a visitor's browser would.

use anyhow::Result;
use inkade_native::{
    duty::{Duty, State},
    session::Session,
    site::is_loopback,
};
use std::time::{Duration, Instant};
use tokio_tungstenite::{
    connect_async,
    tungstenite::{client::IntoClientRequest, http::StatusCode, Error},
};
use url::Url;

/// The time until the next try, after one that has worked and after one that has not.
const PAUSES: [Duration; 2] = [Duration::from_secs(30), Duration::from_secs(3)];
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Probe {
    /// The node, as players are told to reach it.
    node: Url,
    /// The site as they reach it, unless that is not known.
    site: Option<Url>,
    state: State,
    next_try: Instant,
}

impl Probe {
    pub fn new(node: Url, site: Option<Url>) -> Self {
        Self { node, site, state: State::Starting, next_try: Instant::now() }
    }

    fn knock(&self) -> Result<State> {
        let node = self.node.origin().ascii_serialization();
        if is_loopback(&self.node) && !self.site.as_ref().is_some_and(is_loopback) {
            let why = "is each visitor's own computer; name the node for them with --public-node";
            return Ok(State::Failing(format!("{node} {why}")));
        }
        // A name that no node lists stands for a site whose own is not known.
        let origin = self
            .site
            .as_ref()
            .map_or("https://inkade.invalid".into(), |it| it.origin().ascii_serialization());
        let mut request = self.node.as_str().into_client_request()?;
        request.headers_mut().insert("origin", origin.parse()?);
        let knocking = async {
            tokio::time::timeout(PATIENCE, async {
                connect_async(request).await?.0.close(None).await
            })
            .await
        };
        let answer =
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(knocking);
        let status =
            if let Ok(Err(Error::Http(refusal))) = &answer { Some(refusal.status()) } else { None };
        Ok(match (answer, status) {
            (Ok(Ok(())), _) => State::On,
            (_, Some(StatusCode::FORBIDDEN)) if self.site.is_none() => State::Warning(format!(
                "{node} lets only some sites in; to have this one checked, give its address as --public"
            )),
            (_, Some(StatusCode::FORBIDDEN)) => {
                State::Failing(format!("{node} refuses this site's pages; start it with --rpc-cors {origin}"))
            }
            (_, Some(StatusCode::TOO_MANY_REQUESTS)) => {
                State::Failing(format!("{node} takes no more visitors; raise its --rpc-max-connections"))
            }
            (Ok(Err(error)), _) => State::Failing(format!("visitors cannot reach {node}: {error}")),
            (Err(_), _) => State::Failing(format!("visitors get no answer from {node}")),
        })
    }
}

impl Duty for Probe {
    fn begin(&mut self, _: &mut Session) -> Result<()> {
        Ok(())
    }

    fn round(&mut self, _: &mut Session) -> Result<Option<State>> {
        if Instant::now() >= self.next_try {
            self.state = self.knock()?;
            self.next_try =
                Instant::now() + PAUSES[usize::from(matches!(self.state, State::Failing(_)))];
        }
        Ok(Some(self.state.clone()))
    }
}

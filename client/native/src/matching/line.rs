//! The connection to a site's matchmaker. It answers for the player while their thread is busy.

use crate::{
    failure::{Code, WithCode},
    player::Player,
    site::Site,
    socket::{connect, RUNTIME},
};
use anyhow::{anyhow, Context, Result};
use futures_util::{SinkExt, StreamExt};
use inkade_core::{
    matching::{sign_in_message, Request, Standing, View, Wish},
    notation::excerpt,
};
use std::{thread::sleep, time::Duration};
use tokio::{
    sync::{mpsc, watch},
    time::timeout,
};
use tokio_tungstenite::tungstenite::Message;
use url::Url;

/// How often a player looks at what it has been told.
pub const PACE: Duration = Duration::from_millis(50);
/// The matchmaker speaks several times in this.
const DEAD_AFTER: Duration = Duration::from_secs(30);
const MAX_VIEW_BYTES: usize = 64 << 10;

pub struct Line {
    requests: mpsc::UnboundedSender<Request>,
    views: watch::Receiver<View>,
    serial: u32,
}

async fn converse(
    url: Url,
    mut requests: mpsc::UnboundedReceiver<Request>,
    views: watch::Sender<View>,
) -> Result<()> {
    let mut socket = timeout(DEAD_AFTER, connect(&url, MAX_VIEW_BYTES)).await??;
    loop {
        let request = tokio::select! {
            biased;
            request = requests.recv() => request.context("the player has gone")?,
            message = timeout(DEAD_AFTER, socket.next()) => {
                if let Message::Text(text) = message?.context("the site has hung up")?? {
                    views.send_replace(serde_json::from_str(&text)?);
                }
                Request::Here
            }
        };
        socket.send(Message::text(serde_json::to_string(&request)?)).await?;
    }
}

impl Line {
    /// Connects, and signs in.
    pub fn open(site: &Site, player: &Player) -> Result<Self> {
        let (key, url) = (player.prover()?, site.matchmaker()?);
        let ((requests, asked), (told, views)) =
            (mpsc::unbounded_channel(), watch::channel(View::default()));
        RUNTIME.spawn(converse(url, asked, told));
        let line = Self { requests, views, serial: 0 };
        let nonce = line.wait(|view| Some(view.nonce).filter(|nonce| !nonce.is_empty()))?;
        let message = sign_in_message(site.about.manager.0, player.wallet, &nonce);
        line.say(Request::SignIn(key.prove(player.wallet, &message)));
        match line.wait(|view| view.refusal.map(Err).or(view.wallet.map(Ok)))? {
            Ok(_) => Ok(line),
            Err(why) => Err(Code::Site.of(anyhow!("the site refused: {}", excerpt(&why)))),
        }
    }

    pub fn view(&self) -> Result<View> {
        let lost = "the site's matchmaker cannot be reached";
        self.views.has_changed().ok().context(lost).code(Code::Site)?;
        Ok(self.views.borrow().clone())
    }

    /// Waits until a view has something.
    pub fn wait<T>(&self, find: impl Fn(View) -> Option<T>) -> Result<T> {
        loop {
            match find(self.view()?) {
                Some(found) => return Ok(found),
                None => sleep(PACE),
            }
        }
    }

    /// A connection that is lost shows in the next view.
    pub fn say(&self, request: Request) {
        let _ = self.requests.send(request);
    }

    pub fn want(&mut self, wish: Option<&Wish>) {
        self.serial += 1;
        self.say(Request::Want { serial: self.serial, wish: wish.cloned() });
    }

    /// What has come of the last wish.
    pub fn standing(&self) -> Result<Standing> {
        self.wait(|view| (view.serial == self.serial).then_some(view.standing))
    }
}

//! Many live games of solitaire at one site, which stores each answer before it gives it.

use crate::{
    process::{Kind, Running},
    relay::report,
};
use ::solitaire::Phase;
use anyhow::{ensure, Context, Result};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::Address,
    contracts::solitaire,
    due::GameRef,
    games::solitaire::live::{LiveDeal, Progress},
    site::{Answer, Moves},
};
use inkade_native::{
    chain::{block_on, Client, Host, Node, Signer, TOKEN},
    deploy::{self, Staff},
    live::Pen,
};
use inkade_rules::klondike::{Difficulty, Move};
use std::{
    path::Path,
    thread::{self, sleep},
    time::{Duration, Instant},
};

const GAMES: u32 = 1_000;
/// The whole deck.
const CARDS: u32 = 24;
const MOST: Duration = Duration::from_millis(100);

/// A player, who has an address of their own as they would behind a proxy.
struct Visitor {
    agent: ureq::Agent,
    url: String,
    game: LiveDeal,
    known: Option<Progress>,
}

impl Visitor {
    fn ask(&mut self, moves: &[Move], pen: &Pen) -> Result<()> {
        let transcript =
            self.game.sign(self.known.as_ref(), moves, false, pen)?.context("it is too long")?;
        let (id, body) = (
            self.game.game_ref.id,
            serde_json::to_vec(&Moves { transcript: transcript.encode() })?,
        );
        let request = self
            .agent
            .put(&self.url)
            .header("x-forwarded-for", format!("10.0.{}.{}", id / 256, id % 256));
        let answer =
            request.content_type("application/json").send(body)?.body_mut().read_to_vec()?;
        let heard =
            Progress::decode_all(&mut &serde_json::from_slice::<Answer>(&answer)?.progress[..])?;
        ensure!(heard.transcript == transcript, "the moves were not taken");
        self.known = Some(self.game.hear(None, heard, pen)?);
        Ok(())
    }

    /// Draws a card each second, and tells how long each took from when it was due until it was checked.
    fn draw(mut self, start: Instant, pen: &Pen) -> Result<Vec<Duration>> {
        let card = |number| {
            let due = start + Duration::from_secs(1) * number;
            sleep(due.saturating_duration_since(Instant::now()));
            self.ask(&[Move::Open], pen).map(|()| due.elapsed())
        };
        (0..CARDS).map(card).collect()
    }
}

pub fn measure(inkade: &Path) -> Result<()> {
    let running = Running::start(&Kind::Ours(inkade.into()), None)?;
    let mut node = Node::connect(&running.url, Duration::from_secs(60))?;
    let [owner, dealer] = [Signer::from_suri("//Alice")?, Signer::from_suri("//Ferdie")?];
    let suite = deploy::fresh(&mut node, &owner)?;
    Staff { dealer: Some(dealer.account()), ..Staff::default() }
        .appoint(&mut node, &owner, &suite, &mut drop)?;
    let (home, manager) = (tempfile::tempdir()?, Address(suite.manager()?).to_string());
    let options =
        ["--url", &running.url, "--manager", &manager, "--suri", "//Ferdie", "--behind-proxy"];
    let site = Running::start_with(&Kind::House(inkade.into()), Some(home.path()), &options)?;

    let (contract, key) =
        (suite.game(inkade_core::games::Kind::Solitaire)?, Signer::named("cards"));
    let (mut games, player) = (solitaire(contract), |id| Signer::named(&format!("Player {id}")));
    for id in 1..=GAMES {
        node.transfer(&owner, player(id).account(), TOKEN)?;
        node.send(
            &player(id),
            games.create_live(Difficulty::Normal, dealer.account(), key.account(), [0; 32]),
        )?;
    }
    let (pen, mut visitors) = (Pen(Some(key)), Vec::new());
    for id in 1..=GAMES {
        while node.ask(games.game(id))?.phase != Phase::Cut {
            sleep(Duration::from_millis(50));
        }
        node.send(&player(id), games.cut(id, id.into()))?;
        let game = block_on(LiveDeal::read(&Host::new(&mut node), GameRef { contract, id }))?
            .context("it is not live")?;
        let url = format!("{}/deal/{}/{id}", site.url.replace("ws:", "http:"), Address(contract));
        visitors.push(Visitor { agent: ureq::Agent::new_with_defaults(), url, game, known: None });
    }
    visitors.iter_mut().try_for_each(|visitor| visitor.ask(&[], &pen))?;

    let (start, pen) = (Instant::now() + Duration::from_secs(2), &pen);
    let waits = thread::scope(|scope| {
        let spawn = |(place, visitor): (u32, Visitor)| {
            scope.spawn(move || visitor.draw(start + Duration::from_secs(1) * place / GAMES, pen))
        };
        let threads = Vec::from_iter((0..).zip(visitors).map(spawn));
        threads
            .into_iter()
            .map(|thread| thread.join().expect("no player panics"))
            .collect::<Result<Vec<_>>>()
    })?;
    report(GAMES, waits.concat(), MOST)
}

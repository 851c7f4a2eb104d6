//! Many refereed games at one site, which stores each move before it passes it on.

use crate::process::{Kind, Running};
use anyhow::{ensure, Context, Result};
use futures_util::{future::try_join_all, SinkExt, StreamExt};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::Address,
    contracts::refereed_duel,
    due::GameRef,
    games::duel::DuelKind,
    live::{Delivery, Letter, LiveGame},
};
use inkade_native::{
    chain::{Client, Node, Signer},
    deploy,
    live::read,
};
use inkade_rules::Side;
use inkade_table::duel::{
    live::{Intent, Pledge, RefereedDuel, Turn},
    Clock,
};
use inkade_traits::AccountId;
use std::{ops::RangeInclusive, path::Path, time::Duration};
use tokio::{
    net::TcpStream,
    runtime::{Builder, Runtime},
    time::{sleep_until, timeout, Instant},
};
use tokio_tungstenite::{
    connect_async_with_config,
    tungstenite::{client::IntoClientRequest, protocol::WebSocketConfig, Message},
    MaybeTlsStream, WebSocketStream,
};

const GAMES: u32 = 1_000;
const PLIES: usize = 60;
const MOST: Duration = Duration::from_millis(50);
const TIMEOUT: Duration = Duration::from_secs(60);

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Each visitor has an address of their own, as they would behind a proxy.
pub async fn dial(url: String, visitor: u32) -> Result<Socket> {
    let mut request = url.into_client_request()?;
    let address = format!("10.0.{}.{}", visitor / 256, visitor % 256);
    request.headers_mut().insert("x-forwarded-for", address.parse()?);
    let config = WebSocketConfig::default().read_buffer_size(4_096);
    Ok(connect_async_with_config(request, Some(config), true).await?.0)
}

/// Takes a turn each second, and tells how long each took from its signing to the opponent.
async fn play(
    game: LiveGame,
    mut sockets: [Socket; 2],
    keys: &[Signer; 2],
    start: Instant,
) -> Result<Vec<Duration>> {
    let (mut turns, mut waits) = (Vec::new(), Vec::new());
    for (ply, action) in crate::players::script(game.game_ref.id.into(), PLIES).iter().enumerate() {
        let seat = ply % 2;
        // A turn that is held up counts from when it was due.
        let due = start + Duration::from_secs(ply as u64);
        sleep_until(due).await;
        turns.push(Turn {
            seat: seat as u8,
            intent: Intent::Play,
            action: action.as_str().into(),
            time_left: 300_000,
        });
        let letter = Letter {
            seat: seat as u8,
            turns: turns.clone(),
            signature: keys[seat].sign_for_contract(&game.message(&turns))?,
        };
        sockets[seat].send(Message::binary(letter.encode())).await?;
        loop {
            let message = timeout(TIMEOUT, sockets[seat ^ 1].next())
                .await?
                .context("the relay hung up")??;
            let Message::Binary(bytes) = message else { continue };
            if matches!(Delivery::decode_all(&mut &bytes[..])?, Delivery::Letter(came, _) if came == letter)
            {
                break;
            }
        }
        waits.push(due.elapsed());
    }
    // No game ends before the last turn of all has been timed.
    sleep_until(start + Duration::from_secs(PLIES as u64 + 1)).await;
    turns.push(Turn { seat: 0, intent: Intent::Resign, action: "".into(), time_left: 0 });
    let signature = keys[0].sign_for_contract(&game.message(&turns))?;
    sockets[0].send(Message::binary(Letter { seat: 0, turns, signature }.encode())).await?;
    sleep_until(Instant::now() + Duration::from_secs(2)).await;
    Ok(waits)
}

pub fn measure(inkade: &Path) -> Result<()> {
    let running = Running::start(&Kind::Ours(inkade.into()), None)?;
    let mut node = Node::connect(&running.url, TIMEOUT)?;
    let [alice, bob] = [Signer::from_suri("//Alice")?, Signer::from_suri("//Bob")?];
    let suite = deploy::fresh(&mut node, &alice)?;
    let contract = suite.game(DuelKind::Chess)?;
    let home = tempfile::tempdir()?;
    let manager = Address(suite.manager()?).to_string();
    let options =
        ["--url", &running.url, "--manager", &manager, "--suri", "//Charlie", "--behind-proxy"];
    let site = Running::start_with(&Kind::House(inkade.into()), Some(home.path()), &options)?;
    let games = seat(&mut node, &site, contract, [&alice, &bob], 1..=GAMES)?;
    let waits = runtime()?.block_on(play_all(&site.url, games))?;
    report(GAMES, waits, MOST)
}

pub fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

fn move_keys() -> [Signer; 2] {
    ["white", "black"].map(Signer::named)
}

/// Begins the refereed games that come next in a contract. Each has a minute for its first move.
pub fn seat(
    node: &mut Node,
    site: &Running,
    contract: AccountId,
    [white, black]: [&Signer; 2],
    ids: RangeInclusive<u32>,
) -> Result<Vec<LiveGame>> {
    let offered = site.site_once(|site| site.about.referee.is_some())?.about.referee;
    let (referee, keys) = (offered.context("it has no referee")?.0, move_keys());
    let pledge =
        |seat: usize| Box::new(Pledge { move_key: keys[seat].account(), referee, salt: [0; 32] });
    let clock = Clock { base_seconds: 300, increment_seconds: 2 };
    let mut tables = refereed_duel(contract);
    for _ in ids.clone() {
        node.send(white, tables.create_refereed(Side::White, clock, 0, None, None, pledge(0)))?;
    }
    for id in ids.clone() {
        node.send(black, tables.join_refereed(id, pledge(1)))?;
    }
    let first = read(node, DuelKind::Chess, GameRef { contract, id: *ids.start() })?;
    let first = first.context("it is not live")?;
    Ok(ids.map(|id| LiveGame { game_ref: GameRef { contract, id }, ..first.clone() }).collect())
}

/// Plays some games side by side, and tells how long each turn took.
pub async fn play_all(site: &str, games: Vec<LiveGame>) -> Result<Vec<Duration>> {
    let (mut tables, count, keys) = (Vec::new(), games.len() as u32, move_keys());
    for game in games {
        let GameRef { contract, id } = game.game_ref;
        let connect = || dial(format!("{site}/relay/{}/{id}", Address(contract)), id);
        tables.push((game, [connect().await?, connect().await?]));
    }
    let start = Instant::now() + Duration::from_secs(3);
    let table = |(place, (game, sockets)): (u32, _)| {
        play(game, sockets, &keys, start + Duration::from_secs(1) * place / count)
    };
    Ok(try_join_all((0..).zip(tables).map(table)).await?.concat())
}

pub fn report(games: u32, mut waits: Vec<Duration>, most: Duration) -> Result<()> {
    waits.sort();
    let [median, p99, longest] =
        [waits.len() / 2, waits.len() * 99 / 100, waits.len() - 1].map(|place| waits[place]);
    println!("| Games | Moves | Median | 99th percentile | Longest |\n|--:|--:|--:|--:|--:|");
    println!("| {games} | {} | {median:.1?} | {p99:.1?} | {longest:.1?} |", waits.len());
    ensure!(p99 < most, "the 99th percentile is above {most:?}");
    Ok(())
}

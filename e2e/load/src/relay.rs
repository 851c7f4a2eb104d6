//! Many refereed games at one site, which stores each move before it passes it on.

use crate::process::{Kind, Running};
use anyhow::{ensure, Context, Result};
use futures_util::{future::try_join_all, SinkExt, StreamExt};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::Address,
    call::AnyCall,
    contracts::refereed_duel,
    due::GameRef,
    games::duel::DuelKind,
    live::{Delivery, Letter, LiveGame},
};
use inkade_native::{
    chain::{Chain, Client, Node, Signer},
    deploy,
    live::read,
};
use inkade_rules::Side;
use inkade_table::duel::{
    live::{Intent, Pledge, RefereedDuel, Turn},
    Clock,
};
use std::{path::Path, time::Duration};
use tokio::{
    net::TcpStream,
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

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Each game's players have an address of their own, as they would behind a proxy.
async fn connect(site: &str, GameRef { contract, id }: GameRef) -> Result<Socket> {
    let mut request = format!("{site}/relay/{}/{id}", Address(contract)).into_client_request()?;
    request
        .headers_mut()
        .insert("x-forwarded-for", format!("10.0.{}.{}", id / 256, id % 256).parse()?);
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
            if matches!(Delivery::decode_all(&mut &message.into_data()[..])?, Delivery::Letter(came, _) if came == letter)
            {
                break;
            }
        }
        waits.push(due.elapsed());
    }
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
    let offered = site.site_once(|site| site.about.referee.is_some())?.about.referee;
    let referee = offered.context("it has no referee")?.0;

    let keys = ["white", "black"].map(Signer::named);
    let pledge =
        |seat: usize| Box::new(Pledge { move_key: keys[seat].account(), referee, salt: [0; 32] });
    let clock = Clock { base_seconds: 300, increment_seconds: 2 };
    let mut tables = refereed_duel(contract);
    for _ in 0..GAMES {
        node.send(&alice, tables.create_refereed(Side::White, clock, 0, None, None, pledge(0)))?;
    }
    // From here on, each game has a minute for its first move.
    let joins =
        Vec::from_iter((1..=GAMES).map(|id| AnyCall::new(tables.join_refereed(id, pledge(1))).raw));
    for some in joins.chunks(20) {
        node.submit_all(&bob, some)?.into_iter().try_for_each(|joined| joined.map(drop))?;
    }
    let first = read(&mut node, DuelKind::Chess, GameRef { contract, id: 1 })?;
    let first = first.context("it is not live")?;
    let games =
        (1..=GAMES).map(|id| LiveGame { game_ref: GameRef { contract, id }, ..first.clone() });

    let mut waits =
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut tables = Vec::new();
            for game in games {
                let sockets = [
                    connect(&site.url, game.game_ref).await?,
                    connect(&site.url, game.game_ref).await?,
                ];
                tables.push((game, sockets));
            }
            let start = Instant::now() + Duration::from_secs(5);
            let table = |(game, sockets): (LiveGame, _)| {
                let start = start + Duration::from_secs(1) * game.game_ref.id / GAMES;
                play(game, sockets, &keys, start)
            };
            anyhow::Ok(try_join_all(tables.into_iter().map(table)).await?.concat())
        })?;
    waits.sort();
    let [median, p99, longest] =
        [waits.len() / 2, waits.len() * 99 / 100, waits.len() - 1].map(|place| waits[place]);
    println!("| Games | Moves | Median | 99th percentile | Longest |\n|--:|--:|--:|--:|--:|");
    println!("| {GAMES} | {} | {median:.1?} | {p99:.1?} | {longest:.1?} |", waits.len());
    ensure!(p99 < MOST, "the 99th percentile is above {MOST:?}");
    Ok(())
}

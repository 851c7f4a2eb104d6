//! A door to the node that is far away: whatever passes it is late.

use std::{io, net::SocketAddr, time::Duration};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        tcp::{OwnedReadHalf, OwnedWriteHalf},
        TcpListener, TcpStream,
    },
    sync::mpsc,
    time::{sleep, sleep_until, Instant},
};

/// How many reads may be on their way in one direction.
const IN_FLIGHT: usize = 1_024;

/// Passes each connection on to the node, half of `latency` late in each direction.
pub async fn serve(door: TcpListener, node: SocketAddr, latency: Duration) {
    loop {
        let Ok((client, _)) = door.accept().await else {
            sleep(latency).await;
            continue;
        };
        tokio::spawn(async move {
            let node = TcpStream::connect(node).await?;
            client.set_nodelay(true).and(node.set_nodelay(true))?;
            let ((requests, to_client), (answers, to_node)) =
                (client.into_split(), node.into_split());
            tokio::try_join!(
                delay(requests, to_node, latency / 2),
                delay(answers, to_client, latency / 2)
            )
        });
    }
}

async fn delay(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, time: Duration) -> io::Result<()> {
    let (sender, mut line) = mpsc::channel(IN_FLIGHT);
    let reading = async move {
        let mut buffer = vec![0; 16 << 10];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            let _ = sender.send((Instant::now() + time, buffer[..length].to_vec())).await;
        }
        Ok(())
    };
    let writing = async move {
        while let Some((due, bytes)) = line.recv().await {
            sleep_until(due).await;
            to.write_all(&bytes).await?;
        }
        to.shutdown().await
    };
    tokio::try_join!(reading, writing).map(drop)
}

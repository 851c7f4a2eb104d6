//! WebSockets to a site, which one thread serves.

use anyhow::Result;
use std::sync::LazyLock;
use tokio::{
    net::TcpStream,
    runtime::{Builder, Runtime},
};
use tokio_tungstenite::{
    connect_async_with_config, tungstenite::protocol::WebSocketConfig, MaybeTlsStream,
    WebSocketStream,
};
use url::Url;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    Builder::new_multi_thread().worker_threads(1).enable_all().build().expect("a thread can start")
});

/// One that takes messages of so many bytes at most.
pub async fn connect(
    url: &Url,
    bytes: usize,
) -> Result<WebSocketStream<MaybeTlsStream<TcpStream>>> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(bytes))
        .max_frame_size(Some(bytes))
        .read_buffer_size(4_096);
    Ok(connect_async_with_config(url.as_str(), Some(config), true).await?.0)
}

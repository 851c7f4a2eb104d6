//! A WebSocket relay on loopback that makes the test node misbehave.

use serde_json::{json, Value};
use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc, Mutex,
    },
    thread,
    time::Duration,
};

/// What becomes of a request.
pub enum Verdict {
    Pass,
    /// The node gets it, and then the connection drops.
    PassAndDrop,
    /// The connection drops, and the node never sees it.
    Drop,
    /// The node gets it, and the client hears nothing more.
    PassAndStall,
    /// The node never sees it, and the client gets these fields as the answer.
    Answer(Value),
}

pub fn is_submission(request: &Value) -> bool {
    request["method"] == "author_submitExtrinsic"
}

/// Starts a relay to the test's node, and gives its URL. `edit` may change the text of any answer.
pub fn start(
    judge: impl Fn(&Value) -> Verdict + Send + Sync + 'static,
    edit: fn(String) -> String,
) -> String {
    to(crate::node::url(), judge, edit)
}

/// Like [`start`], for any node.
pub fn to(
    node: String,
    judge: impl Fn(&Value) -> Verdict + Send + Sync + 'static,
    edit: fn(String) -> String,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let judge = Arc::new(judge);
    let url = format!("ws://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for client in listener.incoming().map(Result::unwrap) {
            let node = TcpStream::connect(node.trim_start_matches("ws://")).unwrap();
            let answers = Arc::new(Mutex::new(HashMap::<String, Value>::new()));
            let judge = judge.clone();
            let planned = answers.clone();
            let from = client.try_clone().unwrap();
            let to = node.try_clone().unwrap();
            let is_stalled = Arc::new(AtomicBool::new(false));
            let stall = is_stalled.clone();
            let cut = client.try_clone().unwrap();
            thread::spawn(move || {
                relay(from, to, true, |text| {
                    let request: Value = serde_json::from_str(&text).unwrap();
                    match judge(&request) {
                        Verdict::Pass => {}
                        Verdict::PassAndDrop => cut.shutdown(Shutdown::Both).unwrap(),
                        Verdict::PassAndStall => stall.store(true, Ordering::Relaxed),
                        Verdict::Drop => {
                            // An earlier request may have cut it.
                            let _ = cut.shutdown(Shutdown::Both);
                            return None;
                        }
                        Verdict::Answer(answer) => {
                            planned.lock().unwrap().insert(request["id"].to_string(), answer);
                            return Some(json!({ "jsonrpc": "2.0", "id": request["id"], "method": "system_name" }).to_string());
                        }
                    }
                    Some(text)
                })
            });
            thread::spawn(move || {
                relay(node, client, false, |text| {
                    let id = serde_json::from_str::<Value>(&text).unwrap()["id"].take();
                    let Some(mut answer) = answers.lock().unwrap().remove(&id.to_string()) else {
                        return (!is_stalled.load(Ordering::Relaxed)).then(|| edit(text));
                    };
                    (answer["jsonrpc"], answer["id"]) = ("2.0".into(), id);
                    Some(answer.to_string())
                })
            });
        }
    });
    url
}

/// Copies one direction of a connection, with each text frame put through `edit`, or left out.
fn relay(
    from: TcpStream,
    mut to: TcpStream,
    masked: bool,
    edit: impl Fn(String) -> Option<String>,
) {
    let mut from = BufReader::new(from);
    let mut copy = || -> io::Result<()> {
        to.set_nodelay(true)?;
        let mut handshake = String::new();
        while !handshake.ends_with("\r\n\r\n") && from.read_line(&mut handshake)? > 0 {}
        to.write_all(handshake.as_bytes())?;
        loop {
            let (kind, mut payload) = read_frame(&mut from)?;
            if kind == 0x81 {
                let Some(text) = edit(String::from_utf8(payload).unwrap()) else { continue };
                payload = text.into();
            }
            let mask_bit = u8::from(masked) << 7;
            let mut frame = match payload.len() {
                length @ ..126 => vec![kind, mask_bit | length as u8],
                length @ ..0x10000 => {
                    [&[kind, mask_bit | 126][..], &(length as u16).to_be_bytes()].concat()
                }
                length => [&[kind, mask_bit | 127][..], &(length as u64).to_be_bytes()].concat(),
            };
            // A mask of zeros leaves the payload as it is.
            frame.extend([0; 4].iter().filter(|_| masked).chain(&payload));
            to.write_all(&frame)?;
        }
    };
    // It ends when either side hangs up. The other gets time to act on the last frame.
    let _ = copy();
    thread::sleep(Duration::from_secs(1));
    let _ = to.shutdown(Shutdown::Both);
}

fn read_frame(from: &mut impl Read) -> io::Result<(u8, Vec<u8>)> {
    let mut read = |count: usize| {
        let mut bytes = vec![0; count];
        from.read_exact(&mut bytes).map(|()| bytes)
    };
    let number =
        |bytes: Vec<u8>| bytes.into_iter().fold(0, |sum, byte| sum << 8 | usize::from(byte));
    let head = read(2)?;
    let length = match head[1] & 0x7f {
        126 => number(read(2)?),
        127 => number(read(8)?),
        short => short.into(),
    };
    let mask = if head[1] & 0x80 == 0 { vec![0] } else { read(4)? };
    Ok((
        head[0],
        read(length)?.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask).collect(),
    ))
}

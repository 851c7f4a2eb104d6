//! How often the clients wait for their node. These are counts, so no machine's speed changes them.

use crate::node::{
    house::{House, KEYS},
    proxy::{self, Verdict},
    pruning::pruning_node,
    user::{address, User},
};
use serde_json::Value;
use std::{
    convert::identity,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        atomic::{AtomicUsize, Ordering},
        Arc, Mutex,
    },
    thread,
    time::{Duration, Instant},
};

/// Counts a command's serial round trips: the node's answers are held until both sides have been
/// quiet for a while, and then all let through at once.
fn round_trips(user: &User, command: &str, quiet: Duration) -> usize {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let command = format!("{command} --url ws://{}", listener.local_addr().unwrap());
    let running = user.start("counted", &command);
    let client = listener.accept().unwrap().0;
    let node = TcpStream::connect(user.url.trim_start_matches("ws://")).unwrap();
    let line = Mutex::new((Vec::<u8>::new(), Instant::now()));
    let listen = |mut from: &TcpStream, pass: &dyn Fn(&[u8])| {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            line.lock().unwrap().1 = Instant::now();
            pass(&buffer[..length]);
        }
    };
    let trips = thread::scope(|scope| {
        let asking = scope.spawn(|| listen(&client, &|bytes| (&node).write_all(bytes).unwrap()));
        scope.spawn(|| listen(&node, &|bytes| line.lock().unwrap().0.extend(bytes)));
        let mut trips = 0;
        while !asking.is_finished() {
            thread::sleep(Duration::from_millis(10));
            let (held, since) = &mut *line.lock().unwrap();
            if !held.is_empty() && since.elapsed() > quiet {
                trips += usize::from((&client).write_all(&std::mem::take(held)).is_ok());
            }
        }
        let _ = node.shutdown(std::net::Shutdown::Both);
        trips
    });
    running.finish();
    trips
}

#[test]
fn a_move_takes_eight_round_trips_at_most() {
    let node = pruning_node();
    let user = User::on(node.url()).deployed();
    user.ok("channel open 100 -s //Dave");
    user.ok("chess create -s //Bob");
    user.ok("chess join 1 -s //Dave");
    let moves = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6"];
    // A busy machine can split a round in two, and never join two, so the fewest is the truest.
    let mut fewest = [usize::MAX; 2];
    for (ply, action) in moves.into_iter().enumerate() {
        let command = format!("chess move 1 {action} -s //{}", ["Bob", "Dave"][ply % 2]);
        let trips = round_trips(&user, &command, Duration::from_millis(500 << (ply / 2)));
        fewest[ply % 2] = fewest[ply % 2].min(trips);
        if fewest.iter().all(|trips| *trips <= 8) {
            break;
        }
    }
    println!("A move takes {} round trips, and {} through a burner.", fewest[0], fewest[1]);
    assert!(fewest.iter().all(|trips| (3..=8).contains(trips)));
}

#[test]
fn an_idle_site_makes_a_request_a_second_at_most() {
    const SECONDS: usize = 15;
    let mut house = House::open_on(pruning_node());
    let user = house.visitor();
    user.ok("chess create --bot beginner --clock 1d -s //Bob");
    user.ok(&format!("chess create --opponent {} -s //Bob", address("Dave")));
    user.ok("solitaire create -s //Dave");
    let requests = Arc::new(AtomicUsize::new(0));
    let counter = requests.clone();
    let count = move |_: &Value| {
        counter.fetch_add(1, Ordering::Relaxed);
        Verdict::Pass
    };
    let counted = proxy::to(house.node.url(), count, identity);
    house.start(&format!("{KEYS} --url {counted} --public-node {}", house.node.url()));
    house.await_health();
    // The first may still have some of its start.
    let spells = (0..3).map(|_| {
        requests.store(0, Ordering::Relaxed);
        thread::sleep(Duration::from_secs(SECONDS as u64));
        requests.load(Ordering::Relaxed)
    });
    let mut spells =
        spells.inspect(|count| println!("{count} requests in {SECONDS} idle seconds."));
    assert!(spells.any(|count| count <= SECONDS));
}

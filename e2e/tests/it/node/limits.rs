//! What a site does by itself against crowds, and against a few who would take all.

use crate::node::{
    club::{Club, PUBLIC},
    house::House,
    user::{eventually, units},
};
use inkade_core::{address::Address, token::Token};
use inkade_e2e::own_node;
use serde_json::json;
use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};
use tokio_tungstenite::tungstenite::{client::IntoClientRequest, connect, Message};

#[test]
fn a_crowd_gets_in_and_gets_money_and_no_one_visitor_takes_it_all() {
    let club = Club::open(PUBLIC);
    let dial = |visitor: u8| {
        let mut request = club.facts["node"].as_str().unwrap().into_client_request().unwrap();
        let address = format!("192.0.2.{visitor}").parse().unwrap();
        request.headers_mut().insert("x-forwarded-for", address);
        connect(request).ok().map(|(socket, _)| socket)
    };
    let mut sockets = Vec::from_iter((0..260).flat_map(|_| dial(1)).chain((2..50).flat_map(dial)));
    assert_eq!(sockets.len(), 256 + 48);
    for socket in &mut sockets {
        socket.send(Message::text(r#"{"jsonrpc":"2.0","id":1,"method":"system_name"}"#)).unwrap();
        let mut messages = std::iter::repeat_with(|| socket.read().unwrap());
        assert!(messages.find(Message::is_text).unwrap().to_string().contains("Inkade"));
    }
    assert!(club.get("/metrics").1.contains("inkade_connections{route=\"node\"} 304"));
    drop(sockets);

    let ask = |visitor: u8, number: u8| {
        let mut wallet = [visitor; 32];
        wallet[0] = number;
        eventually(|| {
            let answer = club.post(visitor, "/faucet", json!({ "wallet": Address(wallet.into()) }));
            Some(answer).filter(|answer| !answer.1.contains("wait a second")).ok_or(())
        })
    };
    let given = |visitor| (0..102).filter(|number| ask(visitor, *number).0 == 200).count();
    assert_eq!([given(1), given(2)], [100, 100]);
    assert!(ask(1, 200).1.contains("tomorrow") && ask(3, 0).1.contains("1000"));
    let metrics = club.get("/metrics").1;
    for line in [
        "inkade_faucet_grants_total 203",
        "inkade_duty{duty=\"chain\",state=\"on\"} 1",
        "status=\"429\"",
    ] {
        assert!(metrics.contains(line), "{line} is not in {metrics}");
    }
}

#[test]
fn a_connection_that_is_idle_or_slow_is_closed() {
    let club = Club::open(PUBLIC);
    let starts = ["", "GET / HTTP/1.1\r\nHost: te", "GET /health HTTP/1.1\r\nHost: test\r\n\r\n"];
    let streams = starts.map(|start| {
        let mut stream = TcpStream::connect(club.address()).unwrap();
        stream
            .write_all(start.as_bytes())
            .and(stream.set_read_timeout(Some(Duration::from_secs(100))))
            .unwrap();
        stream
    });
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn the_second_half_of_the_bots_day_is_for_those_who_have_played_little() {
    let mut house = House::prepare(own_node());
    let float = units(&house.operator.ok("doctor")["costs"]["float"]);
    // Their first floats are more than half of this.
    house.start(&format!(
        "--key-file house.key --bot-budget {}",
        Token::default().number(12 * float)
    ));
    house.await_health();
    let user = house.visitor();
    for id in 1..=3 {
        assert_eq!(user.ok("chess create --bot beginner -s //Bob")["status"], "playing");
        user.ok(&format!("chess resign {id} -s //Bob"));
    }
    user.fails("chess create --bot beginner -s //Bob", "3 games with each player");
    // A table that is opened for the bot all the same stays open.
    let bot = house.json("/site.json")["bots"][0]["wallet"].take();
    user.ok(&format!("chess create --opponent {} -s //Bob", bot.as_str().unwrap()));
    assert_eq!(user.ok("chess create --bot beginner -s //Dave")["status"], "playing");
    assert_eq!(user.ok("chess show 4")["status"], "open");
}

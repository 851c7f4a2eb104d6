//! Programs that share a home or a key, and programs that nobody listens to.

use crate::node::{
    proxy::{self, is_submission, Verdict},
    user::{address, stderr, units, User},
};
use inkade_core::{address::parse_address, contracts::solitaire, error::ChainError};
use inkade_native::{
    chain::{Chain, Node, Signer},
    games::solitaire::dealer::Dealer,
};
use serde_json::Value;
use std::{
    fs::{self, File},
    process::{Output, Stdio},
    sync::{
        atomic::{AtomicUsize, Ordering},
        Arc,
    },
    time::Duration,
};

fn at_once(user: &User, commands: &[String]) -> Vec<Output> {
    let start = |command: &String| {
        user.command(command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let running = Vec::from_iter(commands.iter().map(start));
    running.into_iter().map(|program| program.wait_with_output().unwrap()).collect()
}

/// A stream on which every write fails.
fn closed() -> Stdio {
    File::options().write(true).open("/dev/full").unwrap().into()
}

#[test]
fn two_openings_at_once_keep_the_key_that_has_the_float() {
    let user = User::with_suite();
    for round in 0..12 {
        let deposits = [100, 100 + round % 2];
        let outputs = at_once(
            &user,
            &deposits.map(|deposit| format!("channel open {deposit} --float 50 -s //Bob")),
        );
        assert!(outputs.iter().any(|output| output.status.success()), "{}", stderr(&outputs[0]));
        assert_eq!(user.ok("channel show -s //Bob")["channel"]["burner_key_here"], true);
        assert_eq!(user.ok("channel close -s //Bob")["swept"], "50");
    }
}

#[test]
fn a_burner_that_was_set_aside_still_signs_and_is_swept() {
    let user = User::with_suite();
    let first = user.ok("channel open 100 --float 50 -s //Bob")["channel"]["burner"].take();
    let file = user.files("burners").remove(0);
    let kept = user.folder.path().join("kept");
    fs::rename(&file, &kept).unwrap();
    assert_eq!(user.ok("channel close -s //Bob")["swept"], "0");
    user.ok("channel open 10 --float 3 -s //Bob");

    fs::rename(&file, file.with_extension("second.old")).unwrap();
    fs::rename(kept, &file).unwrap();
    user.ok(&format!("chess create --wallet {}", address("Bob")));
    let swept = units(&user.ok("channel close -s //Bob")["swept"]);
    assert!(swept > 52 * inkade_native::chain::TOKEN, "{swept}");
    assert_eq!(user.ok(&format!("account {}", first.as_str().unwrap()))["balance"], "0");
}

#[test]
fn a_damaged_burner_is_set_aside_and_the_wallet_plays_on() {
    let user = User::with_suite();
    user.ok("channel open 100 -s //Bob");
    user.ok("chess create -s //Bob");
    user.ok("chess join 1 -s //Dave");
    let file = user.files("burners").remove(0);
    let whole = fs::read(&file).unwrap();
    let damages = [&b""[..], &[0; 300], &whole[..100]];
    for (number, (damage, command)) in
        (1..).zip(damages.iter().zip(["move 1 e4", "draw 1", "resign 1"]))
    {
        fs::write(&file, damage).unwrap();
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
        let aside = file.with_extension(format!("{number}.damaged"));
        user.says(&format!("chess {command} -s //Bob"), &format!("is now {}", aside.display()));
        assert_eq!(fs::read(aside).unwrap(), *damage);
    }
    assert_eq!(user.ok("chess show 1")["ending"], "resignation");
}

#[test]
fn programs_that_race_for_a_nonce_all_get_through() {
    let user = User::with_suite();
    let before = user.nonce("Bob");
    // With a home each, no lock keeps them apart.
    let commands = [1, 2, 3, 4]
        .map(|number| format!("chess create --stake {number} --home home{number} -s //Bob"));
    for output in at_once(&user, &commands) {
        assert!(output.status.success(), "{}", stderr(&output));
    }
    assert_eq!(user.nonce("Bob"), before + 4);
}

#[test]
fn a_closed_stream_ends_no_dealer_and_panics_no_command() {
    let user = User::with_suite();
    let status = |command| {
        user.command(command).stdout(Stdio::null()).stderr(closed()).status().unwrap().code()
    };
    assert_eq!(
        ["chess show 9", "rhascau create --stake 1 -s //Bob"].map(status),
        [Some(1), Some(0)]
    );

    user.ok(&format!("admin dealer {} -s //Alice", address("Ferdie")));
    let mut dealer =
        user.command("dealer -s //Ferdie").stdout(closed()).stderr(closed()).spawn().unwrap();
    let phase = user.ok("solitaire create -s //Bob")["phase"].take();
    let has_ended = dealer.try_wait().unwrap().is_some();
    dealer.kill().unwrap();
    dealer.wait().unwrap();
    assert_eq!((phase, has_ended), ("move".into(), false));
}

#[test]
fn a_stalled_connection_costs_the_dealer_one_timeout() {
    let user = User::with_suite();
    user.ok(&format!("admin dealer {} -s //Alice", address("Ferdie")));
    let contract = parse_address(&user.contract("solitaire")).unwrap();
    let mut node = Node::connect(&user.url, Duration::from_secs(60)).unwrap();
    for name in ["//Bob", "//Charlie", "//Dave", "//Eve"] {
        let create = inkade_core::call::Call::from(
            solitaire(contract).create(inkade_rules::klondike::Difficulty::Easy, false),
        );
        assert!(!node.submit(&Signer::from_suri(name).unwrap(), &create.raw).unwrap().reverted);
    }

    // Each request after the stall would wait out the time limit.
    let unanswered = Arc::new(AtomicUsize::new(0));
    let count = unanswered.clone();
    let judge =
        move |request: &Value| match is_submission(request) || count.load(Ordering::Relaxed) > 0 {
            true => {
                count.fetch_add(1, Ordering::Relaxed);
                Verdict::PassAndStall
            }
            false => Verdict::Pass,
        };
    let mut node =
        Node::connect(&proxy::start(judge, std::convert::identity), Duration::from_secs(8))
            .unwrap();
    let dealer = Dealer::new(Signer::from_suri("//Ferdie").unwrap(), contract);
    let error = dealer.serve(&mut node, inkade_native::secrets::random).unwrap_err();
    assert!(error.downcast_ref().is_some_and(ChainError::is_connection), "{error}");
    assert!(unanswered.load(Ordering::Relaxed) <= 4, "only the four answers go out, side by side");
}

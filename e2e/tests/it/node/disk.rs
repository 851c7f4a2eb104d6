//! A site's files: their backup, their damage, and those that must not grow for ever.

use crate::node::{
    club::{Club, PLAYERS, PUBLIC},
    user::{eventually, User},
};
use serde_json::Value;
use std::{
    fs::{self, File},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::Command,
    time::{Duration, SystemTime},
};

const DAY: Duration = Duration::from_secs(86_400);

fn shell(user: &User, script: &str) -> String {
    let output =
        Command::new("sh").args(["-c", script]).current_dir(&user.folder).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Puts the clock of a chain that is not running an hour on.
fn let_an_hour_pass(chain: &Path) {
    let clock = redb::TableDefinition::<(), u64>::new("clock");
    let file = redb::Database::open(chain).unwrap();
    let write = file.begin_write().unwrap();
    write.open_table(clock).unwrap().insert((), 3_600_000).unwrap();
    write.commit().unwrap();
}

#[test]
fn a_backup_from_the_middle_of_games_is_restored_elsewhere_an_hour_later_with_no_clock_run_down() {
    let mut club = Club::open(PUBLIC);
    club.players.play_out_between(PLAYERS, "chess", 1, "--stake 10");
    club.begin(2, "", "e4 e5");
    club.begin(3, "--live", "d4 d5 c4");
    club.players.ok("checkers create --stake 5 -s //Ben");
    let left =
        |club: &Club| club.players.ok("chess show 2")["white"]["time_left_ms"].as_u64().unwrap();
    let (before, time_left, began) = (club.belongings(), left(&club), SystemTime::now());
    club.host.ok("backup site.tar.gz");
    club.host.fails("backup site.tar.gz", "exists already");
    club.host.fails("restore site.tar.gz", "stop it first");
    let archive = club.host.folder.path().join("site.tar.gz");
    assert_eq!(archive.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    club.running = None;
    let _old = std::mem::replace(&mut club.host, User::on(String::new()));
    club.host.fails("backup other.tar.gz", "has no site");
    let whole = fs::read(&archive).unwrap();
    for bytes in
        [&whole[..0], &whole[..whole.len() / 2], &whole[..whole.len() - 1], b"Not an archive"]
    {
        fs::write(club.host.folder.path().join("bad.tar.gz"), bytes).unwrap();
        club.host.fails("restore bad.tar.gz", "nothing was changed");
        assert!(!club.file("").exists());
    }
    let restore = format!("restore {}", archive.display());
    assert_eq!(club.host.ok(&restore)["replaced"], Value::Null);
    // One that is stopped can be backed up too, and a restore loses nothing that was there.
    club.host.ok("backup again.tar.gz");
    assert!(club.host.ok("restore again.tar.gz")["replaced"]
        .as_str()
        .unwrap()
        .ends_with("web.1.replaced"));

    let_an_hour_pass(&club.file("chain/chain.redb"));
    club.start(PUBLIC).unwrap();
    assert_eq!(club.belongings(), before);
    let (lost, passed) = (time_left.abs_diff(left(&club)), began.elapsed().unwrap());
    assert!(u128::from(lost) <= passed.as_millis() + 15_000, "{lost} ms are lost");
    assert_eq!(club.players.ok("chess move 2 Nf3 -s //Ann")["plies"], 3);
    assert_eq!(club.players.ok("chess move 3 e6 -s //Ben")["plies"], 4);
    assert_eq!(club.players.ok("checkers join 1 --stake 5 -s //Ann")["status"], "playing");
    assert_eq!(club.players.ok("chess export 1")["moves"].as_array().unwrap().len(), 10);
}

#[test]
fn a_sleep_of_the_sites_computer_puts_deadlines_off() {
    let club = Club::open(PUBLIC);
    club.begin(1, "", "e4 e5");
    club.await_health();
    let deadline = || club.players.ok("chess show 1")["deadline_ms"].as_u64().unwrap();
    let before = deadline();
    club.running.as_ref().unwrap().suspend(Duration::from_secs(15));
    eventually(|| {
        Some(deadline() - before).filter(|gain| (14_000..120_000).contains(gain)).ok_or(())
    });
}

#[test]
fn slow_each_file_emptied_or_cut_in_half_is_mended_or_named_with_its_remedy() {
    let options = format!("{PUBLIC} --members");
    let mut club = Club::open(&options);
    club.begin(1, "", "e4 e5");
    club.players.ok("checkers create --live --bot beginner --clock 10m -s //Ann");
    club.await_health();
    club.running = None;
    let files = shell(&club.host, "cp -a home whole && cd whole && find . -type f -size +0");
    let names =
        ["chain.redb", "inkade.json", "daily-battles.json", ".sqlite\n", "/live/", "/referee/"];
    assert!(names.iter().all(|name| files.contains(name)), "{files}");

    let mut refused = Vec::new();
    for (name, share) in files.lines().flat_map(|name| [(name, 0), (name, 1)]) {
        club.running = None;
        assert_eq!(shell(&club.host, "rm -r home && cp -a whole home"), "");
        let path = club.host.folder.path().join("home").join(name);
        let file = File::options().write(true).open(&path).unwrap();
        file.set_len(file.metadata().unwrap().len() * share / 2).unwrap();
        println!("{name}, with {share} of 2 halves");
        let own = path.file_name().unwrap().to_str().unwrap().to_owned();
        match club.start(&options) {
            Ok(()) => {
                club.await_health();
                assert_eq!(club.players.ok("chess export 1")["moves"].as_array().unwrap().len(), 2);
                assert_eq!(club.players.ok("gangwars list")["games"].as_array().unwrap().len(), 1);
            }
            Err(words) => {
                assert!(words.contains(&own) && words.contains("backup"), "{words}");
                refused.push(own);
            }
        }
        assert!(!club.host.read("web.err").contains("panicked"), "{}", club.host.read("web.err"));
    }
    refused.sort();
    assert_eq!(refused, ["chain.redb", "chain.redb", "invitations.json", "invitations.json"]);
}

#[test]
fn a_damaged_count_of_the_days_battles_stops_none() {
    let mut club = Club::open("");
    club.await_health();
    assert_eq!(shell(&club.host, "truncate --size 0 home/web/serve/*/daily-battles.json"), "");
    let node = club.facts["node"].as_str().unwrap();
    inkade_e2e::rpc(node, "dev_advanceTime", serde_json::json!([2 * DAY.as_millis() as u64]))
        .unwrap();
    eventually(|| {
        Some(club.players.ok("gangwars list")).filter(|it| it["games"][0]["id"] == 2).ok_or(())
    });

    club.running = None;
    fs::remove_file(club.file("chain/chain.redb")).unwrap();
    assert!(club.start("").unwrap_err().contains("chain.redb is missing"));
}

#[test]
fn a_first_start_on_a_full_disk_leaves_nothing_in_the_way_of_the_next() {
    for blocks in [0, 16, 2_000, 4_000] {
        let mut club = Club::new();
        let program = inkade_e2e::program("inkade");
        let start = format!("timeout 120 {} web --no-open --port 0 --home home", program.display());
        // No file can grow beyond so many blocks of 512 bytes.
        let words = shell(&club.host, &format!("trap '' XFSZ; ulimit -f {blocks}; {start}"));
        assert!(words.contains("error") && !words.contains("panicked"), "{blocks}: {words}");
        club.start("").unwrap();
        club.players.ok("chess create -s //Bob");
    }
}

#[test]
fn old_requests_and_the_files_of_ended_live_games_are_removed() {
    let club = Club::open("");
    let user = &club.players;
    club.begin(1, "--live", "e4 e5");
    club.begin(2, "--live", "d4 d5");
    user.ok("chess resign 1 -s //Ann");
    eventually(|| {
        Some(user.ok("chess show 1 -s //Ann")).filter(|it| it["status"] == "ended").ok_or(())
    });
    user.ok("checkers create --request-id old -s //Ann");
    let count = |folder, kind: &str| {
        user.files(folder).iter().filter(|it| it.extension().is_some_and(|it| it == kind)).count()
    };
    assert_eq!([count("live", "json"), count("requests", "json")], [4, 1]);

    let long_ago = SystemTime::now() - 91 * DAY;
    for path in ["", "live", "requests"].iter().flat_map(|folder| user.files(folder)) {
        File::open(path).unwrap().set_modified(long_ago).unwrap();
    }
    user.ok("checkers create --live --clock 5m --request-id new -s //Ann");
    assert_eq!(
        [count("live", "json"), count("live", "ended"), count("requests", "json")],
        [3, 0, 1]
    );
    assert_eq!(user.ok("chess move 2 c4 -s //Ann")["plies"], 3);
}

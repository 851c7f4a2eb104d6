//! Our report file and tie-breaks, as two Python packages read and compute them.

use super::prelude::*;
use serde_json::{json, Value};
use std::process::Command;

fn python(arguments: &[&str]) -> Value {
    let output = Command::new("python3").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs Python's trf and gacrux; run it with scripts/test --tools"]
fn python_trf_reads_the_report_and_gacrux_agrees_with_the_tie_breaks() {
    const READ: &str = "import json, sys, trf; print(json.dumps([[it.name, it.points, len(it.games)] for it in trf.load(open(sys.argv[1])).players]))";
    let (swiss, all) = ((SWISS, "-s"), (System::RoundRobin, "-p"));
    for (seed, ((system, flag), players)) in
        (0..).zip([(swiss, 10), (swiss, 11), (swiss, 13), (swiss, 16), (all, 5), (all, 6)])
    {
        let (mut w, _) = World::new();
        let (t, mut rng) =
            (Tourney::start(&mut w, system, players), fastrand::Rng::with_seed(seed));
        t.play_out(&mut w, |_| match rng.u8(..24) {
            0 => Score::Forfeit(White),
            1 => Score::Forfeit(Black),
            2 if seed % 2 == 1 => Score::DoubleForfeit,
            3..9 => Score::Draw,
            luck => Score::Win(if luck % 2 == 0 { White } else { Black }),
        });
        let (sheet, file) = (t.sheet(&mut w), tempfile::NamedTempFile::new().unwrap());
        let (name, path) = (|seat| format!("Player-{seat}"), file.path().to_str().unwrap());
        let report = sheet.report(&name);
        std::fs::write(path, &report).unwrap();
        let mut standings = sheet.standings();
        standings.sort_by_key(|it| it.seat);
        let halves = |count| f64::from(count) / 2.;

        let read = standings
            .iter()
            .map(|it| json!([name(it.seat), halves(it.half_points), sheet.rounds.len()]));
        assert_eq!(python(&["-c", READ, path]), Value::from_iter(read), "{report}");

        // It would choose FIDE's rules by the event's date, which here is in 2025.
        let scores = ["-t", "PTS", "BH/V2026", "SB/V2026"];
        let judged =
            python(&[&["-m", "gacrux.tiebreakchecker", flag, "-i", path], &scores[..]].concat());
        let theirs = judged["tiebreakResult"]["competitors"].as_array().unwrap().iter();
        let theirs = theirs.map(|it| {
            [0, 1, 2].map(|place| {
                it["tiebreakScore"][place].to_string().trim_matches('"').parse::<f64>().unwrap()
            })
        });
        let ours = standings
            .iter()
            .map(|it| [it.half_points, it.buchholz, it.sonneborn_berger].map(halves));
        let ours = ours.map(|[points, buchholz, weighted]| [points, buchholz, weighted / 2.]);
        assert_eq!(Vec::from_iter(ours), Vec::from_iter(theirs), "{report}");
    }
}

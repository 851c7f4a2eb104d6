//! The example scripts, which reach the chain through `cargo contract` alone.

use inkade_e2e::{program, url};
use std::process::Command;

#[test]
fn the_scripts_deploy_the_suite_and_play_each_game_for_a_stake() {
    let mut variables = vec![
        ("INKADE_URL".to_owned(), url()),
        ("INKADE".into(), program("inkade").display().to_string()),
    ];
    let run = |name: &str, variables: &[(String, String)]| {
        let script = format!("{}/../../scripts/examples/{name}.sh", env!("CARGO_MANIFEST_DIR"));
        let output = Command::new(script).envs(variables.iter().cloned()).output().unwrap();
        assert!(output.status.success(), "{name}.sh: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    for line in run("deploy", &variables).lines() {
        let (name, value) = line.strip_prefix("export ").unwrap().split_once('=').unwrap();
        variables.push((name.into(), value.into()));
    }

    let alice = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";
    for (game, reason, points) in [("chess", "Checkmate", 692), ("checkers", "NoMoves", 1_284)] {
        let output = run(game, &variables);
        let expected = [
            format!("reason: {reason}"),
            "Fees: Ok(200000000000)".into(),
            format!("wallet: {alice}, points: {points}"),
        ];
        assert!(expected.iter().all(|line| output.contains(line)), "{output}");
    }
    let race = run("rhascau", &variables);
    assert!(
        race.contains("Seat 3 played")
            && race.contains("winner: Some(0)")
            && race.contains("Fees: Ok(600000000000)"),
        "{race}"
    );
    let cards = run("solitaire", &variables);
    assert!(cards.contains("deck (21)") && cards.contains("reason: Resignation"), "{cards}");
    let battle = run("gangwars", &variables);
    assert!(battle.contains("reason: Wipeout") && battle.contains("health 0/"), "{battle}")
}

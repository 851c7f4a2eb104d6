//! The game in `docs/adding-a-game.md`, made by that page's steps from that page's code.

use inkade_core::{
    contracts::{duel, game, manager},
    games::duel::DuelKind,
};
use inkade_e2e::{program, World, CLOCK};
use inkade_native::{bundle::Bundle, chain::TOKEN};
use inkade_rules::{MoveError, Side};
use inkade_table::{
    duel::{Duel, DuelError},
    Game,
};
use std::{fs, path::Path, process::Command};

const GUIDE: &str = include_str!("../../../../docs/adding-a-game.md");

/// The one block of code in a language.
fn block(language: &str) -> &'static str {
    let (_, code) = GUIDE.split_once(&format!("```{language}\n")).unwrap();
    code.split_once("```").unwrap().0
}

fn shell(script: &str, folder: &Path) {
    let mut command = Command::new("bash");
    command.args(["-euo", "pipefail", "-c", script]).current_dir(folder);
    assert!(
        command.env("BUILDER", program("inkade-builder")).status().unwrap().success(),
        "{script}"
    );
}

fn build() -> Bundle {
    let copy = tempfile::tempdir().unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = "git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T -";
    shell(&format!("{files} | tar -x -C '{}'", copy.path().display()), &root);
    shell(block("sh"), copy.path());
    fs::write(copy.path().join("contracts/nim/src/rules.rs"), block("rust")).unwrap();
    // `scripts/build` would first build the builder again, for this other checkout.
    shell(r#"rm -f "$CARGO_TARGET_DIR/ink/checkout"; "$BUILDER" nim"#, copy.path());
    let bundle = fs::read_to_string(copy.path().join("cli/artifacts/nim.contract")).unwrap();
    // The app's test plays it next.
    fs::write(std::env::var("INKADE_NIM").unwrap(), &bundle).unwrap();
    Bundle(bundle.leak())
}

#[test]
fn nim_is_built_listed_played_for_a_stake_and_rated() {
    let (mut w, [owner, alice, bob, _]) = World::new();
    let nim = w.deploy(&owner, build(), DuelKind::Checkers.constructor(w.manager));
    w.ok(&owner, manager(w.manager).list_game(nim, "nim".into(), true));

    let stake = 10 * TOKEN;
    let create = duel(nim).create(Side::White, CLOCK, stake, None, None);
    let id = w.ok(&alice, create.transferred_value(stake)).value;
    w.ok(&bob, duel(nim).join(id).transferred_value(stake));
    w.refused(&alice, duel(nim).play(id, "4".into()), DuelError::Move(MoveError::Unreadable));
    for (sticks, player) in "1 1 1 1 1 1 1 1 1 1 3".split(' ').zip([&alice, &bob].iter().cycle()) {
        w.ok(player, duel(nim).play(id, sticks.into()));
    }
    assert_eq!([&alice, &bob].map(|player| w.worth(player)), [10_098 * TOKEN / 10, 990 * TOKEN]);

    w.ok(&bob, game(nim).report(id));
    let rated = w.profile(&alice).games.into_iter().map(|game| (game.kind, game.rating));
    assert_eq!(Vec::from_iter(rated), [("nim".into(), Some(1_216))]);
}

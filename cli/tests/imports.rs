//! Imports point one way: no two modules import each other, even by way of others.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// The one import that points back: the program's `main` was released as `commands::main`.
const RELEASED: &str = "pub use crate::program::main;";

type Module = Vec<String>;

/// Each source file under a folder, as its module and its text.
fn sources(folder: &Path, module: &Module) -> Vec<(Module, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = [&module[..], &[name.into()]].concat();
        if path.is_dir() {
            found.extend(sources(&path, &inner));
        } else {
            let owner = if ["mod", "lib"].contains(&name) { module.clone() } else { inner };
            found.push((owner, fs::read_to_string(&path).unwrap().replace(RELEASED, "")));
        }
    }
    found
}

/// Every path in a text that begins with `crate` or `super`, with its braces multiplied out.
fn paths(module: &Module, text: &str) -> Vec<Module> {
    let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
    let code = String::from_iter(code.lines().filter(|line| !line.trim_start().starts_with("//")));
    let mut found = Vec::new();
    for (root, start) in
        [("crate::", &[][..]), ("super::", &module[..module.len().saturating_sub(1)])]
    {
        for (place, _) in code.match_indices(root) {
            let mut open = Vec::<Module>::new();
            let mut path = start.to_vec();
            let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
            for part in code[place + root.len()..].split_inclusive(|c| !is_in_name(c)) {
                path.extend(
                    Some(part.trim_end_matches(|c| !is_in_name(c)).to_owned())
                        .filter(|name| !name.is_empty()),
                );
                found.push(path.clone());
                match part.chars().last().unwrap() {
                    '{' => open.push(path.clone()),
                    ',' if !open.is_empty() => path = open.last().unwrap().clone(),
                    '}' if open.len() > 1 => drop(open.pop()),
                    ':' => {}
                    ' ' if !open.is_empty() => {}
                    _ => break,
                }
            }
        }
    }
    found
}

/// What each module imports among its siblings, by itself or through its children.
fn imports(sources: &[(Module, String)]) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, text) in sources {
        for path in paths(module, text) {
            let shared =
                module.iter().zip(&path).take_while(|(ours, theirs)| ours == theirs).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), path.get(..=shared)) {
                imports.entry(from.to_vec()).or_default().insert(to.to_vec());
            }
        }
    }
    imports
}

/// All that a module imports, by way of any others.
fn reach(imports: &BTreeMap<Module, BTreeSet<Module>>, module: &Module) -> BTreeSet<Module> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![module];
    while let Some(next) = pending.pop() {
        pending.extend(
            imports.get(next).into_iter().flatten().filter(|to| reached.insert((*to).clone())),
        );
    }
    reached
}

fn circles(sources: &[(Module, String)]) -> Vec<String> {
    let imports = imports(sources);
    imports
        .keys()
        .filter(|module| reach(&imports, module).contains(*module))
        .map(|module| module.join("::"))
        .collect()
}

fn of_crate(folder: &str) -> Vec<(Module, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &Vec::new())
}

#[test]
fn no_modules_import_each_other() {
    for folder in ["src", "core/src", "node/src"] {
        assert_eq!(circles(&of_crate(folder)), [""; 0], "in {folder}");
    }
    let mut planted = of_crate("src");
    planted.push((vec!["files".into()], "use crate::{chain::{blake2, Node}, stderr};".into()));
    assert_eq!(circles(&planted), ["chain", "files"]);
}

#[test]
fn the_arcade_and_the_commands_stand_side_by_side_on_the_session() {
    let imports = imports(&of_crate("src"));
    let reaches =
        |from: &str, to: &str| reach(&imports, &vec![from.into()]).contains(&vec![to.into()]);
    assert!(reaches("arcade", "session") && reaches("commands", "session"));
    assert!(!reaches("arcade", "commands") && !reaches("commands", "arcade"));
}

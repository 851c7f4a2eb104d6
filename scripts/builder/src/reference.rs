//! The reference page, written from the contracts' metadata.

use crate::interface::{list, text, Metadata};
use serde_json::Value;
use std::collections::BTreeMap;

const INTRODUCTION: &str = "\
# Contract reference

`scripts/build` writes this page from the bundles' metadata. A name such as `Duel::play` is the whole
label that tools take. `#` marks an event's indexed fields. Amounts are `u128`, and times `u64` milliseconds.
";

fn docs(item: &Value) -> String {
    list(&item["docs"])
        .iter()
        .flat_map(|line| text(line).split_whitespace())
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn page(contracts: &[(&str, Metadata)]) -> String {
    let links: Vec<_> = contracts
        .iter()
        .map(|(name, _)| *name)
        .chain(["errors", "types"])
        .map(|name| format!("[{name}](#{name})"))
        .collect();
    let mut page = format!("{INTRODUCTION}\n{}\n", links.join(" · "));
    let mut errors = BTreeMap::new();
    let mut types = BTreeMap::<_, Vec<_>>::new();
    for (name, metadata) in contracts {
        let spec = &metadata.0["spec"];
        page += &format!("\n## {name}\n\n| Message | Selector | What it does |\n|---|---|---|\n");
        for item in list(&spec["constructors"]).iter().chain(list(&spec["messages"])) {
            let note = if item["payable"] == true {
                "*Payable.* "
            } else if item["mutates"] == false {
                "*View.* "
            } else {
                ""
            };
            page += &format!(
                "| `{}` | `{}` | {note}{} |\n",
                metadata.signature(item),
                text(&item["selector"]),
                docs(item)
            );
        }
        page += "\n| Event | When |\n|---|---|\n";
        let events =
            list(&spec["events"]).iter().map(|event| (metadata.signature(event), docs(event)));
        page.extend(
            BTreeMap::from_iter(events)
                .iter()
                .map(|(event, when)| format!("| `{event}` | {when} |\n")),
        );

        for (ty, def) in metadata.own_types() {
            let variants = list(&def["variant"]["variants"]).iter().map(|variant| {
                (text(&variant["name"]).to_owned() + &metadata.fields(variant), docs(variant))
            });
            let variants: Vec<_> = variants.collect();
            if ty.ends_with("Error") && variants.iter().all(|(_, meaning)| !meaning.is_empty()) {
                let rows: String = variants
                    .iter()
                    .map(|(variant, meaning)| format!("| `{variant}` | {meaning} |\n"))
                    .collect();
                errors.entry((ty, rows)).or_insert(name);
                continue;
            }
            let names: Vec<_> = variants.into_iter().map(|(variant, _)| variant).collect();
            let shape = if names.is_empty() {
                metadata.fields(&def["composite"])
            } else {
                format!(" = {}", names.join(" | "))
            };
            if !["Mapping<", "House<", "Ledger"].iter().any(|storage| shape.contains(storage)) {
                types.entry(ty + &shape).or_default().push(*name);
            }
        }
    }
    page += "\n## errors\n";
    for ((name, rows), contract) in errors {
        page += &format!("\n| `{name}`, as in {contract} | Meaning |\n|---|---|\n{rows}");
    }
    page += "\n## types\n\n```text\n";
    page.extend(types.iter().map(|(ty, users)| {
        format!(
            "{ty}{}\n",
            if let [only] = users[..] { format!("   // {only}") } else { String::new() }
        )
    }));
    page + "```\n"
}

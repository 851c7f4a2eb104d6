//! A contract's interface as a set of facts, one to a line. A later version is compatible
//! if it still has every fact, and no new variant that a released client would have to decode.

use serde_json::Value;
use std::collections::BTreeSet;

/// The metadata of a bundle.
#[derive(Clone, Copy)]
pub struct Metadata<'a>(pub &'a Value);

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

impl<'a> Metadata<'a> {
    fn definition(self, id: &Value) -> &'a Value {
        list(&self.0["types"])
            .iter()
            .find(|entry| entry["id"] == *id)
            .map_or(&Value::Null, |entry| &entry["type"])
    }

    /// A type as Rust would write it.
    pub fn name(self, id: &Value) -> String {
        let ty = self.definition(id);
        let names = |ids: Vec<&Value>| joined(ids.into_iter().map(|id| self.name(id)));
        let def = &ty["def"];
        match (list(&ty["path"]).last().map(text), list(&ty["params"])) {
            (Some(name), []) => name.into(),
            (Some(name), params) => {
                format!("{name}<{}>", names(params.iter().map(|param| &param["type"]).collect()))
            }
            _ if def["array"].is_object() => {
                format!("[{}; {}]", self.name(&def["array"]["type"]), def["array"]["len"])
            }
            _ if def["sequence"].is_object() => {
                format!("Vec<{}>", self.name(&def["sequence"]["type"]))
            }
            _ if def["compact"].is_object() => {
                format!("Compact<{}>", self.name(&def["compact"]["type"]))
            }
            _ if def["tuple"].is_array() => {
                format!("({})", names(list(&def["tuple"]).iter().collect()))
            }
            _ => text(&def["primitive"]).into(),
        }
    }

    /// The fields of a struct or a variant, with their brackets.
    pub fn fields(self, of: &Value) -> String {
        let fields = list(&of["fields"]);
        match fields.first().map(|first| first["name"].is_string()) {
            None => String::new(),
            Some(false) => {
                format!("({})", joined(fields.iter().map(|field| self.name(&field["type"]))))
            }
            Some(true) => format!(
                " {{ {} }}",
                joined(fields.iter().map(|field| format!(
                    "{}: {}",
                    text(&field["name"]),
                    self.name(&field["type"])
                )))
            ),
        }
    }

    /// A message, a constructor or an event, with its arguments and what it returns.
    pub fn signature(self, item: &Value) -> String {
        let argument = |arg: &Value| {
            let topic = if arg["indexed"] == true { "#" } else { "" };
            format!("{topic}{}: {}", text(&arg["label"]), self.name(&arg["type"]["type"]))
        };
        // ink! wraps every answer in a `Result` of its own.
        let answer = list(&self.definition(&item["returnType"]["type"])["params"])
            .first()
            .map(|ok| self.name(&ok["type"]));
        let answer = answer
            .filter(|answer| answer != "()")
            .map(|answer| format!(" -> {answer}"))
            .unwrap_or_default();
        format!(
            "{}({}){answer}",
            text(&item["label"]),
            joined(list(&item["args"]).iter().map(argument))
        )
    }

    /// The name and the definition of each type that is ours.
    pub fn own_types(self) -> impl Iterator<Item = (String, &'a Value)> {
        let is_ours = |entry: &&Value| {
            let path = list(&entry["type"]["path"]);
            path.len() > 1
                && !["ink_", "core"].iter().any(|foreign| text(&path[0]).starts_with(foreign))
        };
        list(&self.0["types"])
            .iter()
            .filter(is_ours)
            .map(move |entry| (self.name(&entry["id"]), &entry["type"]["def"]))
    }

    /// How this differs from a released interface in ways that would break a program.
    pub fn breaks(self, released: &str) -> Vec<String> {
        let released = BTreeSet::from_iter(released.lines().map(String::from));
        let facts = self.facts();
        // A struct that has gained its first mapping is told by the storage facts from now on.
        let gains_mapping = |old: &str| {
            self.own_types().any(|(name, def)| {
                let new = format!("struct {name}{}", self.fields(&def["composite"]));
                let added = old.strip_suffix(" }").and_then(|old| new.strip_prefix(old));
                added.is_some_and(|added| {
                    added.split(": ").skip(1).all(|ty| ty.starts_with("Mapping<"))
                })
            })
        };
        let lost = released
            .difference(&facts)
            .filter(|fact| !gains_mapping(fact))
            .map(|fact| format!("it no longer has {fact}"));

        let mut outputs = BTreeSet::new();
        for (kind, item, fact) in self.items() {
            if released.contains(&fact) {
                let arguments = list(&item["args"]).iter().filter(|_| kind == "event");
                for ty in arguments.map(|arg| &arg["type"]).chain([&item["returnType"]]) {
                    self.collect_types(&ty["type"], &mut outputs);
                }
            }
        }
        let decoded = self.own_types().filter(|(name, _)| outputs.contains(name));
        let variants = decoded.flat_map(|(name, def)| self.variants(&name, def));
        let new = variants.filter(|fact| !released.contains(fact));
        lost.chain(new.map(|fact| format!("a released client could not decode the new {fact}")))
            .collect()
    }

    /// Adds the name of a type, and of every type inside it.
    fn collect_types(self, id: &Value, names: &mut BTreeSet<String>) {
        let def = &self.definition(id)["def"];
        if def.is_null() || !names.insert(self.name(id)) {
            return;
        }
        let holders = list(&def["variant"]["variants"]).iter().chain([&def["composite"]]);
        let fields = holders.flat_map(|holder| list(&holder["fields"])).map(|field| &field["type"]);
        let elements = ["array", "sequence", "compact"].map(|kind| &def[kind]["type"]);
        for inner in fields.chain(elements).chain(list(&def["tuple"])) {
            self.collect_types(inner, names);
        }
    }

    /// Each constructor, message and event, with its kind and its fact.
    fn items(self) -> Vec<(&'static str, &'a Value, String)> {
        let mut items = Vec::new();
        for (kind, key) in
            [("constructor", "selector"), ("message", "selector"), ("event", "signature_topic")]
        {
            for item in list(&self.0["spec"][format!("{kind}s")]) {
                let flags: String = ["mutates", "payable"]
                    .iter()
                    .filter(|flag| item[flag] == true)
                    .map(|flag| format!(" {flag}"))
                    .collect();
                items.push((
                    kind,
                    item,
                    format!("{kind} {} {}{flags}", self.signature(item), text(&item[key])),
                ));
            }
        }
        items
    }

    fn variants(self, name: &str, def: &Value) -> Vec<String> {
        let fact = |variant: &Value| {
            let fields = self.fields(variant);
            format!("variant {name}::{}{fields} = {}", text(&variant["name"]), variant["index"])
        };
        list(&def["variant"]["variants"]).iter().map(fact).collect()
    }

    pub fn facts(self) -> BTreeSet<String> {
        let mut facts = BTreeSet::from_iter(self.items().into_iter().map(|(.., fact)| fact));
        for (name, def) in self.own_types() {
            facts.extend(self.variants(&name, def));
            // A struct that holds mappings is told by the storage facts, so that it can gain more.
            let fields = self.fields(&def["composite"]);
            if def["composite"].is_object()
                && !fields.contains("Mapping<")
                && !fields.contains("Lazy<")
            {
                facts.insert(format!("struct {name}{fields}"));
            }
        }
        self.cell(&self.0["storage"], "", &mut facts);
        facts
    }

    /// What a layout puts in its own cell. Each cell in it becomes a fact of its own.
    fn cell(self, layout: &Value, field: &str, facts: &mut BTreeSet<String>) -> Option<String> {
        let mut inside = |of: &Value| {
            let field = |field: &Value| {
                Some(format!(
                    "{}: {}",
                    text(&field["name"]),
                    self.cell(&field["layout"], text(&field["name"]), facts)?
                ))
            };
            joined(list(&of["fields"]).iter().filter_map(field))
        };
        match layout.as_object()?.iter().next().map(|(kind, body)| (kind.as_str(), body))? {
            ("leaf", leaf) => Some(self.name(&leaf["ty"])),
            ("struct", fields) => Some(format!("{{ {} }}", inside(fields))),
            // Its variants are facts already.
            ("enum", variants) => Some(text(&variants["name"]).into()),
            ("root", root) => {
                let params = list(&self.definition(&root["ty"])["params"])
                    .iter()
                    .filter(|param| param["name"] != "KeyType");
                let types = joined(params.map(|param| self.name(&param["type"])));
                let content = self.cell(&root["layout"], field, facts)?;
                facts.insert(format!(
                    "storage {} {field}<{types}> {content}",
                    text(&root["root_key"])
                ));
                None
            }
            (_, other) => {
                Some(format!("[{}; {}]", self.cell(&other["layout"], field, facts)?, other["len"]))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn manager() -> Value {
        serde_json::from_str(include_str!("../../../cli/artifacts/manager.contract")).unwrap()
    }

    /// Whether the manager stays compatible after a change.
    fn survives(change: impl Fn(&mut Value)) -> bool {
        let mut changed = manager();
        change(&mut changed);
        assert_ne!(changed, manager());
        Metadata(&changed)
            .breaks(&Vec::from_iter(Metadata(&manager()).facts()).join("\n"))
            .is_empty()
    }

    fn def<'a>(bundle: &'a mut Value, name: &str) -> &'a mut Value {
        let mut types = bundle["types"].as_array_mut().unwrap().iter_mut();
        &mut types.find(|entry| list(&entry["type"]["path"]).last() == Some(&json!(name))).unwrap()
            ["type"]["def"]
    }

    fn reverse(list: &mut Value) {
        list.as_array_mut().unwrap().reverse();
    }

    #[test]
    fn a_change_of_selector_type_event_or_storage_is_a_break() {
        assert!(!survives(|b| b["spec"]["messages"][0]["selector"] = json!("0x00000000")));
        assert!(!survives(|b| b["spec"]["messages"][0]["payable"] = json!(false)));
        assert!(!survives(|b| reverse(&mut b["spec"]["messages"][0]["args"])));
        assert!(!survives(|b| drop(b["spec"]["messages"].as_array_mut().unwrap().pop())));
        assert!(!survives(|b| b["spec"]["events"][0]["signature_topic"] = json!("0x00")));
        assert!(!survives(|b| reverse(&mut def(b, "Channel")["composite"]["fields"])));
        assert!(!survives(
            |b| def(b, "ChannelError")["variant"]["variants"][0]["index"] = json!(99)
        ));
        assert!(!survives(|b| reverse(&mut b["storage"]["root"]["layout"]["struct"]["fields"])));
        assert!(!survives(|b| *b = serde_json::from_str(
            &b.to_string().replace("\"root_key\":\"0x", "\"root_key\":\"0x1")
        )
        .unwrap()));
    }

    #[test]
    fn additions_and_new_words_are_none() {
        let push = |list: &mut Value, item: Value| list.as_array_mut().unwrap().push(item);
        assert!(survives(|b| push(
            &mut b["spec"]["messages"],
            json!({ "label": "more", "selector": "0x01" })
        )));
        let with_field = |of: &'static str| {
            survives(move |b| {
                let is_it =
                    |entry: &&Value| list(&entry["type"]["path"]).last() == Some(&json!(of));
                let id = list(&b["types"]).iter().find(is_it).unwrap()["id"].clone();
                push(
                    &mut def(b, "Channel")["composite"]["fields"],
                    json!({ "name": "more", "type": id }),
                )
            })
        };
        assert!(with_field("Mapping") && !with_field("Listing"));
        assert!(survives(|b| b["spec"]["messages"][0]["docs"] = json!(["Other words."])));
    }

    #[test]
    fn a_new_variant_is_a_break_where_a_client_decodes_it() {
        let with_more = |name: &'static str| {
            survives(move |b| {
                let variants = def(b, name)["variant"]["variants"].as_array_mut().unwrap();
                variants.push(json!({ "name": "More", "index": 99 }));
            })
        };
        assert!(!with_more("ChannelError"), "a message returns it");
        assert!(!with_more("RegistryError"), "it is inside another error");
        assert!(!with_more("Listing"), "it is in a struct in a list, and in an event");
        assert!(with_more("Outcome"), "it is only ever an argument");
    }
}

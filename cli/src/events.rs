//! Any event of the suite's as JSON, going by its bundle's metadata.

use anyhow::{Context, Result};
use heck::ToSnakeCase;
use inkade_core::{address::Address, call::Emitted, token::Token};
use inkade_native::bundle::Bundle;
use scale_info::PortableRegistry;
use serde::Deserialize;
use serde_json::{json, Map, Value};
use subxt::ext::scale_value::{self, scale::decode_as_type, Composite, Primitive, ValueDef};

type Decoded = scale_value::Value<u32>;

#[derive(Deserialize)]
struct EventSpec {
    label: String,
    signature_topic: String,
    args: Vec<Argument>,
}

#[derive(Deserialize)]
struct Argument {
    label: String,
    #[serde(rename = "type")]
    kind: Kind,
}

#[derive(Deserialize)]
struct Kind {
    #[serde(rename = "type")]
    id: u32,
}

/// Reads the events of one kind of contract.
pub struct Reader {
    events: Vec<EventSpec>,
    types: PortableRegistry,
    token: Token,
}

impl Reader {
    pub fn new(bundle: Bundle, token: Token) -> Result<Self> {
        let mut metadata: Value = serde_json::from_str(bundle.0)?;
        let events = serde_json::from_value(metadata["spec"]["events"].take())?;
        let types = serde_json::from_value(json!({ "types": metadata["types"].take() }))?;
        Ok(Self { events, types, token })
    }

    /// An event's name and its fields.
    pub fn read(&self, event: &Emitted) -> Result<(&str, Map<String, Value>)> {
        let topic = event.topics.first().map(|topic| format!("0x{}", hex::encode(topic)));
        let spec = self.events.iter().find(|spec| Some(&spec.signature_topic) == topic.as_ref());
        let spec = spec.context("this client does not know the event")?;
        let data = &mut &event.data[..];
        let field = |Argument { label, kind }: &Argument| {
            Ok((label.clone(), self.json(&decode_as_type(data, &kind.id, &self.types)?)))
        };
        Ok((&spec.label, spec.args.iter().map(field).collect::<Result<_>>()?))
    }

    fn type_name(&self, value: &Decoded) -> &str {
        let path = self.types.resolve(value.context).and_then(|kind| kind.path.segments.last());
        path.map_or("", String::as_str)
    }

    fn primitive(&self, id: u32) -> Option<&scale_info::TypeDefPrimitive> {
        match &self.types.resolve(id)?.type_def {
            scale_info::TypeDef::Primitive(primitive) => Some(primitive),
            _ => None,
        }
    }

    fn json(&self, value: &Decoded) -> Value {
        match &value.value {
            // Every `u128` of the suite's is an amount.
            ValueDef::Primitive(Primitive::U128(amount))
                if self.primitive(value.context) == Some(&scale_info::TypeDefPrimitive::U128) =>
            {
                self.token.number(*amount).into()
            }
            ValueDef::Variant(variant) => match (&*variant.name, variant.values.is_empty()) {
                ("None", _) => Value::Null,
                ("Some", _) => self.fields(&variant.values),
                (name, true) => name.to_snake_case().into(),
                (name, false) => json!({ name.to_snake_case(): self.fields(&variant.values) }),
            },
            ValueDef::Composite(parts) => match (self.type_name(value), bytes_of(parts)) {
                ("Text", bytes) => String::from_utf8_lossy(&bytes).into(),
                ("AccountId", bytes) => {
                    json!(<[u8; 32]>::try_from(bytes).ok().map(|bytes| Address(bytes.into())))
                }
                ("", bytes) if self.is_hash(value) => format!("0x{}", hex::encode(bytes)).into(),
                ("", _) => parts.values().map(|part| self.json(part)).collect(),
                _ => self.fields(parts),
            },
            _ => json!(value),
        }
    }

    fn is_hash(&self, value: &Decoded) -> bool {
        let kind = self.types.resolve(value.context).map(|kind| &kind.type_def);
        matches!(kind, Some(scale_info::TypeDef::Array(array)) if array.len >= 32)
    }

    /// Named fields are an object, and a lone one without a name stands for itself.
    fn fields(&self, parts: &Composite<u32>) -> Value {
        match parts {
            Composite::Named(fields) => {
                fields.iter().map(|(name, part)| (name.clone(), self.json(part))).collect()
            }
            Composite::Unnamed(parts) if parts.len() == 1 => self.json(&parts[0]),
            Composite::Unnamed(parts) => parts.iter().map(|part| self.json(part)).collect(),
        }
    }
}

/// The numbers in a value, however deep, as bytes.
fn bytes_of(parts: &Composite<u32>) -> Vec<u8> {
    let bytes = |part: &Decoded| match &part.value {
        ValueDef::Composite(parts) => bytes_of(parts),
        _ => Vec::from_iter(part.as_u128().map(|byte| byte as u8)),
    };
    parts.values().flat_map(bytes).collect()
}

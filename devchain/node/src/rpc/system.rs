use super::method::{quick, slow, Methods};
use anyhow::Result;
use serde_json::json;

pub fn add(methods: &mut Methods) -> Result<()> {
    quick(methods, "system_name", |_, _| Ok(json!("Inkade node")))?;
    quick(methods, "system_version", |_, _| Ok(json!(env!("CARGO_PKG_VERSION"))))?;
    quick(methods, "system_chain", |_, _| Ok(json!("Development")))?;
    // contracts-UI offers the dev accounts only to a chain of this type.
    quick(methods, "system_chainType", |_, _| Ok(json!("Development")))?;
    quick(methods, "system_properties", |_, _| {
        Ok(json!({ "ss58Format": 42, "tokenDecimals": 12, "tokenSymbol": "UNIT" }))
    })?;
    quick(methods, "system_health", |_, _| {
        Ok(json!({ "peers": 0, "isSyncing": false, "shouldHavePeers": false }))
    })?;
    slow(methods, "system_accountNextIndex", |author, arguments| {
        Ok(json!(author.next_nonce(&arguments.next()?)?))
    })
}

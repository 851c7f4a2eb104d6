//! The web app's files, which are part of the program.

use anyhow::{Context, Result};
use axum::{
    http::{header, HeaderMap},
    response::{IntoResponse, Response},
};
use inkade_core::site::About;
use inkade_native::files;
use rust_embed::Embed;
use serde_json::{json, Value};
use std::{fs, path::Path};
use url::Url;

const PAGE: &str = "index.html";

/// Where the page takes its content security policy.
const SLOT: &str = "<!-- policy -->";

#[derive(Embed)]
#[folder = "../cli/artifacts/web"]
struct Built;

macro_rules! badges {
    ($($rank:literal),*) => {
        [$((concat!($rank, ".png"), include_bytes!(concat!("../badges/", $rank, ".png")))),*]
    };
}

/// Each rank's image, under the name that a badge's `image` ends with.
pub const BADGES: [(&str, &[u8]); 7] =
    badges!("ser", "degen", "analyst", "trader", "minter", "hodler", "og");

/// The JSON that wallets fetch for the badge with an image.
pub fn describe_badge(base_uri: &str, image: &str) -> Value {
    let rank = image.trim_end_matches(".png").to_uppercase();
    json!({
        "name": format!("Inkade rank: {rank}"),
        "description": format!("Its holder has reached the rank {rank} in the games of Inkade."),
        "image": format!("{base_uri}{image}"),
        "attributes": [{ "trait_type": "rank", "value": rank }],
    })
}

/// The page. It holds keys, so it may reach its own origin and the node, and nothing else. The
/// policy stands in the page itself, where a host of static files keeps it too.
fn page(node: &str) -> Result<String> {
    let node = Url::parse(node)?.origin().ascii_serialization();
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
         img-src 'self'; font-src 'self'; manifest-src 'self'; connect-src 'self' {node}; base-uri 'none'; \
         form-action 'none'"
    );
    let policy = html_escape::encode_double_quoted_attribute(&policy);
    let tag = format!(r#"<meta http-equiv="Content-Security-Policy" content="{policy}">"#);
    let page = Built::get(PAGE).context("the program was built without the app")?;
    Ok(String::from_utf8(page.data.into())?.replace(SLOT, &tag))
}

pub fn front_page(about: &About) -> Result<Response> {
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ];
    Ok((headers, page(&about.node)?).into_response())
}

/// One of the files that the page loads. Its name changes with its content, unless it is one by
/// which the app is installed.
pub fn asset(name: &str, request: &HeaderMap) -> Option<Response> {
    let file = Built::get(&format!("assets/{name}"))?;
    let is_lasting = !name.starts_with("app.") && !name.starts_with("icon-");
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (
            header::CACHE_CONTROL,
            if is_lasting { "max-age=31536000, immutable" } else { "no-cache" },
        ),
        // A worker takes its policy from its own file.
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
        ),
    ];
    let codings = request.get(header::ACCEPT_ENCODING).and_then(|it| it.to_str().ok());
    let takes_brotli = codings.is_some_and(|it| it.split(',').any(|coding| coding.trim() == "br"));
    Some(match Built::get(&format!("assets/{name}.br")).filter(|_| takes_brotli) {
        Some(packed) => {
            let coding = [(header::CONTENT_ENCODING, "br"), (header::VARY, "accept-encoding")];
            (headers, coding, packed.data).into_response()
        }
        None => (headers, file.data.clone()).into_response(),
    })
}

/// Writes the app for a host of static files.
pub fn export(about: &About, base_uri: &str, folder: &Path) -> Result<()> {
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))
    };
    for (name, file) in Built::iter().filter_map(|name| Some((name.clone(), Built::get(&name)?))) {
        write(&name, &file.data)?;
    }
    for (name, image) in BADGES {
        write(&format!("badges/{name}"), image)?;
        let description = describe_badge(base_uri, name).to_string();
        write(&format!("badges/{}", name.replace(".png", ".json")), description.as_bytes())?;
    }
    write(PAGE, page(&about.node)?.as_bytes())?;
    files::write(&folder.join("site.json"), about)
}

//! A site for members. An invitation's link lets its holders in, until the owner revokes it.

use super::OwnChain;
use crate::{
    http::{body, refusal},
    lock,
    refusal::Refusal,
};
use anyhow::{Context, Result};
use axum::{
    extract::{rejection::JsonRejection, Request, State},
    http::{header, HeaderMap, StatusCode},
    middleware::Next,
    response::{Html, IntoResponse, Redirect, Response},
    Json,
};
use inkade_core::site::{Invitation, Invite, INVITATION};
use inkade_native::{chain::Signer, files, secrets::random, site::owners_codes};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};
use subtle::ConstantTimeEq;
use url::form_urlencoded::{parse, Serializer};

const MAX_INVITATIONS: usize = 2_000;
const MAX_NAME: usize = 40;
/// The longest that a browser keeps a cookie. Each visit renews it.
const COOKIE_SECONDS: u32 = 400 * 86_400;

/// The invitation by which a request has come in.
#[derive(Clone)]
pub struct Admitted {
    pub code: String,
}

#[derive(Default, Serialize, Deserialize)]
struct List {
    invitations: Vec<Invitation>,
}

pub struct Members {
    path: PathBuf,
    invitations: Mutex<Vec<Invitation>>,
    pub owners_code: String,
    /// What the owner shows in order to change them.
    bearer: String,
}

/// Its time tells nothing of where they differ.
fn is_same(secret: &str, guess: &str) -> bool {
    secret.as_bytes().ct_eq(guess.as_bytes()).into()
}

impl Members {
    /// A site that has once been for members stays so, for as long as it has their file.
    pub fn open(folder: &Path, owner: &Signer, is_wanted: bool) -> Result<Option<Self>> {
        let path = folder.join("invitations.json");
        if is_wanted && !path.try_exists()? {
            files::create_private(&path, &List::default())?;
        }
        let remedy = "restore the invitations from a backup, or remove their file, give --members and invite anew";
        let [owners_code, bearer] = owners_codes(owner);
        Ok(files::read_private(&path).context(remedy)?.map(|List { invitations }| Self {
            path,
            invitations: invitations.into(),
            owners_code,
            bearer,
        }))
    }

    pub fn has(&self, code: &str) -> bool {
        let is_it = |it: &Invitation| is_same(&it.code, code);
        is_same(&self.owners_code, code) || lock(&self.invitations).iter().any(is_it)
    }

    fn change(&self, Invite { add, revoke }: Invite) -> Result<Vec<Invitation>, Refusal> {
        let mut known = lock(&self.invitations);
        let mut invitations = known.clone();
        if let Some(name) = revoke {
            let place = invitations.iter().position(|it| it.name == name.trim());
            invitations.remove(
                place.ok_or(refusal(StatusCode::NOT_FOUND, "no invitation has that name"))?,
            );
        }
        if let Some(name) = add.as_deref().map(str::trim) {
            if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
                let why = format!("a name has 1 to {MAX_NAME} characters, on one line");
                return Err(Refusal(StatusCode::BAD_REQUEST, why));
            }
            if invitations.iter().any(|it| it.name == name) {
                return Err(refusal(StatusCode::CONFLICT, "an invitation has that name already"));
            }
            if invitations.len() >= MAX_INVITATIONS {
                let why = format!("there may be {MAX_INVITATIONS} invitations; revoke one first");
                return Err(Refusal(StatusCode::CONFLICT, why));
            }
            let code = hex::encode(random::<16>().map_err(Refusal::failure)?);
            invitations.push(Invitation { name: name.into(), code });
        }
        if invitations != *known {
            let list = List { invitations };
            files::write_private(&self.path, &list).map_err(Refusal::failure)?;
            *known = list.invitations;
        }
        Ok(known.clone())
    }
}

/// `/invitations`.
pub async fn manage(
    State(own): State<Arc<OwnChain>>,
    request: HeaderMap,
    change: Result<Json<Invite>, JsonRejection>,
) -> Result<Json<Vec<Invitation>>, Refusal> {
    let open = refusal(StatusCode::CONFLICT, "this site is open to all; start it with --members");
    let members = own.members.as_ref().ok_or(open)?;
    let shown = request.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
    if !shown.is_some_and(|shown| is_same(&format!("Bearer {}", members.bearer), shown)) {
        return Err(refusal(StatusCode::FORBIDDEN, "only the site's owner may do that"));
    }
    let change = body(change)?;
    tokio::task::block_in_place(|| members.change(change)).map(Json)
}

/// Takes an invitation's code out of a request's query. A whole link may have been pasted there.
fn take_code(request: &mut Request) -> Option<String> {
    let (given, rest): (Vec<_>, Vec<_>) =
        parse(request.uri().query()?.as_bytes()).partition(|(name, _)| name == INVITATION);
    let given = given.first()?.1.rsplit(&format!("{INVITATION}=")).next()?.trim();
    let code = given.chars().take_while(char::is_ascii_hexdigit).collect();
    let query = Serializer::new(String::new()).extend_pairs(rest).finish();
    *request.uri_mut() = format!("{}?{query}", request.uri().path()).parse().ok()?;
    Some(code)
}

fn cookie(request: &HeaderMap) -> Option<String> {
    let lines = request.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    let mut pairs =
        lines.flat_map(|line| line.split(';')).filter_map(|it| it.trim().split_once('='));
    pairs.find(|(name, _)| *name == INVITATION).map(|(_, code)| code.into())
}

/// Lets only members through. A browser's link becomes a cookie, so that no address that is shared has it.
pub async fn admit(State(own): State<Arc<OwnChain>>, mut request: Request, next: Next) -> Response {
    let (given, is_page) = (take_code(&mut request), request.uri().path() == "/");
    let Some(members) = &own.members else { return next.run(request).await };
    let codes = Vec::from_iter([given.clone(), cookie(request.headers())].into_iter().flatten());
    let Some(code) = codes.iter().find(|code| members.has(code)).cloned() else {
        let (page, words) = match codes.is_empty() {
            true => ("Open the link that you were invited with.", "it is for members; use your invitation's link"),
            false => (
                "That invitation has been revoked, or is not whole. Ask for a new link, and open it.",
                "that invitation has been revoked, or is not whole",
            ),
        };
        return match is_page {
            true => (StatusCode::FORBIDDEN, Html(format!(include_str!("uninvited.html"), page)))
                .into_response(),
            false => refusal(StatusCode::FORBIDDEN, words).into_response(),
        };
    };
    let has_tls = own.site_for(request.headers()).is_some_and(|site| site.scheme() == "https");
    let secure = if has_tls { "; Secure" } else { "" };
    let cookie =
        format!("{INVITATION}={code}; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}");
    request.extensions_mut().insert(Admitted { code });
    match (is_page, given) {
        (true, Some(_)) => ([(header::SET_COOKIE, cookie)], Redirect::to("./")).into_response(),
        (true, None) => ([(header::SET_COOKIE, cookie)], next.run(request).await).into_response(),
        (false, _) => next.run(request).await,
    }
}

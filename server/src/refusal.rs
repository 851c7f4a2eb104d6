//! Why a request is not granted.

use axum::http::StatusCode;

#[derive(Debug, thiserror::Error)]
#[error("{1}")]
pub struct Refusal(pub StatusCode, pub String);

impl Refusal {
    /// The request makes no sense.
    pub fn bad(why: impl ToString) -> Self {
        Self(StatusCode::BAD_REQUEST, why.to_string())
    }

    /// The site itself has failed, unless the error is a refusal already.
    pub fn failure(error: anyhow::Error) -> Self {
        let failure = |error| Self(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}"));
        error.downcast().unwrap_or_else(failure)
    }
}

pub fn require(condition: bool, status: StatusCode, why: &str) -> Result<(), Refusal> {
    condition.then_some(()).ok_or_else(|| Refusal(status, why.into()))
}

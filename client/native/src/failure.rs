//! The kinds of failure that a script can tell apart.

use inkade_core::error::ChainError;

/// What a failure is about, where its type alone would not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// An argument makes no sense.
    Usage,
    /// A typed move cannot be read.
    BadMove,
    /// A key is missing, or is not one.
    Key,
    /// A file or a folder cannot be used.
    File,
    /// The contracts cannot be found.
    Deployment,
    /// The chain cannot have the suite.
    Unfit,
    /// The site cannot be reached, or has refused.
    Site,
}

#[derive(Debug, thiserror::Error)]
#[error("{error:#}")]
pub struct Coded {
    pub code: Code,
    error: anyhow::Error,
}

impl Code {
    /// Gives an error this code, unless it has a more exact one.
    pub fn of(self, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        if error.is::<ChainError>() || error.is::<Coded>() {
            return error;
        }
        Coded { code: self, error }.into()
    }
}

pub trait WithCode<T> {
    /// See [`Code::of`].
    fn code(self, code: Code) -> anyhow::Result<T>;
}

impl<T, E: Into<anyhow::Error>> WithCode<T> for Result<T, E> {
    fn code(self, code: Code) -> anyhow::Result<T> {
        self.map_err(|error| code.of(error))
    }
}

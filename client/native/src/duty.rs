//! Work that goes on until the program is stopped, whatever the node does.

use crate::{scout::Outdated, session::Session, threads::lock};
use anyhow::Result;
use inkade_core::{error::ChainError, text::one_line};
use std::{
    sync::{Arc, Mutex},
    thread::{park_timeout, sleep},
    time::Duration,
};

/// How often a duty looks at its clocks.
pub const PACE: Duration = Duration::from_millis(100);
/// The pauses after failures grow from the first to the second.
const BACK_OFF: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

/// How a duty stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Starting,
    On,
    /// It works, and will stop unless someone acts.
    Warning(String),
    /// It cannot work, and this would turn it on.
    Off(String),
    Failing(String),
}

impl State {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Starting => "starting",
            Self::On => "on",
            Self::Warning(_) => "warning",
            Self::Off(_) => "off",
            Self::Failing(_) => "failing",
        }
    }

    pub fn note(&self) -> Option<&str> {
        match self {
            Self::Starting | Self::On => None,
            Self::Warning(note) | Self::Off(note) | Self::Failing(note) => Some(note),
        }
    }
}

/// Where a duty says how it stands. Each change is logged once.
#[derive(Clone)]
pub struct Desk {
    pub name: &'static str,
    state: Arc<Mutex<State>>,
}

impl Desk {
    pub fn new(name: &'static str) -> Self {
        Self { name, state: Arc::default() }
    }

    pub fn state(&self) -> State {
        lock(&self.state).clone()
    }

    pub fn set(&self, state: State) {
        let mut old = lock(&self.state);
        if std::mem::replace(&mut *old, state.clone()) != state {
            let note = state.note().map(|note| format!(": {note}")).unwrap_or_default();
            let line = format!("{}: {}{note}", self.name, state.name());
            match state {
                State::Starting | State::On | State::Off(_) => tracing::info!("{line}"),
                State::Warning(_) => tracing::warn!("{line}"),
                State::Failing(_) => tracing::error!("{line}"),
            }
        }
    }
}

pub trait Duty {
    /// How it stands before its first round.
    fn first_state(&self) -> State {
        State::Starting
    }

    /// Reads the chain anew. It is called first, and again after any failure.
    fn begin(&mut self, session: &mut Session) -> Result<()>;

    /// Does what is due, and tells how the duty stands, or `None` once its work is done.
    fn round(&mut self, session: &mut Session) -> Result<Option<State>>;
}

/// Keeps a duty at work until it is done. A round follows each block, each unparking of this thread,
/// and at the latest `pace`.
pub fn keep_up(duty: &mut dyn Duty, session: &mut Session, desk: &Desk, pace: Duration) {
    let mut pause = BACK_OFF[0];
    loop {
        let mut work = || {
            session.node.wake_on_blocks();
            duty.begin(session)?;
            while let Some(state) = duty.round(session)? {
                desk.set(state);
                pause = BACK_OFF[0];
                park_timeout(pace);
            }
            anyhow::Ok(())
        };
        match work() {
            Ok(()) => return,
            Err(error) if error.is::<Outdated>() => {}
            Err(error) => {
                desk.set(State::Failing(one_line(&error)));
                sleep(pause);
                pause = BACK_OFF[1].min(2 * pause);
                if error.downcast_ref().is_some_and(ChainError::is_connection) {
                    session.reconnect();
                }
            }
        }
    }
}

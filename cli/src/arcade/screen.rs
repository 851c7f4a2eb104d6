//! What a screen is, and what it can ask for.

use super::{
    backend::Backend,
    canvas::Canvas,
    input::{Input, Key},
};
use anyhow::Result;
use inkade_core::{call::AnyCall, due::GameRef};
use inkade_table::Table;
use ratatui::layout::Rect;
use std::time::Duration;

/// Something that may wait for a chain.
pub type Job = Box<dyn FnOnce(&mut Backend) -> Result<Step>>;

/// The job of sending a seat's message.
pub fn sending(who: usize, game_ref: GameRef, table: &Table, call: AnyCall) -> Job {
    let table = table.clone();
    Box::new(move |backend| backend.act(who, game_ref, &table, &call).map(|()| Step::Stay))
}

/// The job of sending a message that counts only once the table's deadline has passed.
pub fn sending_overdue(who: usize, game_ref: GameRef, table: &Table, call: AnyCall) -> Job {
    let table = table.clone();
    Box::new(move |backend| {
        backend.act_after(Some(table.deadline), who, game_ref, &table, &call).map(|()| Step::Stay)
    })
}

pub enum Step {
    Stay,
    Say(String),
    Send(Job),
    /// Does the job if the user says yes.
    Ask(String, Job),
    /// Asks for a line of text.
    Prompt(&'static str),
    /// Shows a title and a text, until any key.
    Page(String, String),
    /// Replaces whatever is on top of the lobby.
    Open(Box<dyn Screen>),
    Back,
}

pub trait Screen {
    fn title(&self) -> String;

    /// Reads the chain, which has changed.
    fn refresh(&mut self, _venue: &mut Backend) -> Result<()> {
        Ok(())
    }

    /// Does one thing that needs no key, such as a bot's move, and tells whether there was one.
    fn chore(&mut self, _venue: &mut Backend) -> Result<bool> {
        Ok(false)
    }

    /// How long to rest between looks at the chain.
    fn pace(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend);

    /// What to say in place of the last fee.
    fn footer(&self) -> Option<String> {
        None
    }

    fn keys(&self, backend: &Backend) -> Vec<Key>;

    fn input(&mut self, input: Input, backend: &mut Backend) -> Result<Step>;
}

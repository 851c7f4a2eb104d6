//! What lies over a screen, and takes its keys.

use super::{
    canvas::{centre, Canvas, ACCENT},
    input::{Input, Key},
    screen::Job,
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::Rect,
    style::{Style, Stylize},
    text::Line,
    widgets::{Clear, Widget},
};

/// Room for three addresses.
const MAX_TYPED: usize = 160;

pub enum Overlay {
    Question(String, Job),
    Prompt {
        label: &'static str,
        typed: String,
    },
    /// A title, and text to read.
    Page(String, String),
}

/// What a key has made of an overlay.
pub enum Answer {
    Pending(Overlay),
    Yes(Job),
    Text(String),
    Closed,
}

impl Overlay {
    pub fn take(self, input: Input) -> Answer {
        let Input::Key(key) = input else { return Answer::Pending(self) };
        match (self, key) {
            (Self::Question(_, job), KeyCode::Char('y' | 'Y')) => Answer::Yes(job),
            (Self::Question(..), KeyCode::Char('n' | 'N'))
            | (Self::Page(..), _)
            | (_, KeyCode::Esc) => Answer::Closed,
            (Self::Prompt { typed, .. }, KeyCode::Enter) => Answer::Text(typed),
            (Self::Prompt { label, mut typed }, key) => {
                match key {
                    KeyCode::Backspace => drop(typed.pop()),
                    KeyCode::Char(letter) if typed.len() < MAX_TYPED => typed.push(letter),
                    _ => {}
                }
                Answer::Pending(Self::Prompt { label, typed })
            }
            (question, _) => Answer::Pending(question),
        }
    }

    /// Draws it over an area or into the status row, and gives the keys that it takes.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, status: Rect) -> Vec<Key> {
        canvas.zones.clear();
        match self {
            Self::Question(question, _) => {
                let inner = dialog(canvas, area, (54, 7), "Are you sure?");
                canvas.wrap(
                    Rect { y: inner.y + 1, height: inner.height - 1, ..inner },
                    Line::raw(question.clone()).centered(),
                );
                vec![Key::letter('y', "yes"), Key::letter('n', "no")]
            }
            Self::Page(title, text) => {
                let inner = dialog(canvas, area, (78, 20), title);
                canvas.wrap(inner, text.as_str());
                vec![Key::ESCAPE.does("back")]
            }
            Self::Prompt { label, typed } => {
                let room = usize::from(status.width).saturating_sub(label.len() + 3);
                let shown = String::from_iter(
                    typed.chars().skip(typed.chars().count().saturating_sub(room)),
                );
                canvas.put(status, Line::styled(format!("{label}: {shown}▏"), ACCENT));
                vec![Key::ENTER.does("done"), Key::ESCAPE.does("cancel")]
            }
        }
    }
}

fn dialog(canvas: &mut Canvas, area: Rect, (width, height): (u16, u16), title: &str) -> Rect {
    let frame = centre(area, width, height);
    canvas.buffer.set_style(Rect { y: 1, height: area.height - 2, ..area }, Style::new().dim());
    Clear.render(Rect { y: frame.y - 1, height: frame.height + 2, ..area }, canvas.buffer);
    canvas.panel(frame, title)
}

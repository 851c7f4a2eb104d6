//! Keys and clicks, as screens hear and offer them.

use ratatui::crossterm::event::KeyCode;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    /// A click on the thing with this number, as the screen counts them.
    Click(usize),
    /// The answer to a prompt.
    Text(String),
}

impl Input {
    pub fn letter(&self) -> Option<char> {
        match self {
            Self::Key(KeyCode::Char(letter)) => Some(letter.to_ascii_lowercase()),
            _ => None,
        }
    }

    /// Which of the digits from 1 to `count` it is, counting from 0.
    pub fn digit(&self, count: u8) -> Option<u8> {
        (self.letter()?.to_digit(10)? as u8).checked_sub(1).filter(|index| *index < count)
    }

    /// The way that an arrow points: right, and down.
    pub fn arrow(&self) -> Option<(i8, i8)> {
        match self {
            Self::Key(KeyCode::Left) => Some((-1, 0)),
            Self::Key(KeyCode::Right) => Some((1, 0)),
            Self::Key(KeyCode::Up) => Some((0, -1)),
            Self::Key(KeyCode::Down) => Some((0, 1)),
            _ => None,
        }
    }

    pub fn is(&self, code: KeyCode) -> bool {
        *self == Self::Key(code)
    }
}

/// A place in a ring of choices, moved by a step.
pub fn cycle(index: usize, step: i8, count: usize) -> usize {
    (index as isize + isize::from(step)).rem_euclid(count.max(1) as isize) as usize
}

/// A key as the bottom row shows it. A click on it presses it.
#[derive(Clone)]
pub struct Key {
    pub name: String,
    pub does: &'static str,
    pub code: Option<KeyCode>,
}

impl Key {
    pub const ENTER: Named = Named("Enter", KeyCode::Enter);
    pub const ESCAPE: Named = Named("Esc", KeyCode::Esc);
    pub const SPACE: Named = Named("Space", KeyCode::Char(' '));

    pub fn letter(letter: char, does: &'static str) -> Self {
        Self { name: letter.into(), does, code: Some(KeyCode::Char(letter)) }
    }

    /// Several keys, so none to click.
    pub fn group(name: &str, does: &'static str) -> Self {
        Self { name: name.into(), does, code: None }
    }
}

pub struct Named(&'static str, KeyCode);

impl Named {
    pub fn does(self, does: &'static str) -> Key {
        Key { name: self.0.into(), does, code: Some(self.1) }
    }
}

//! Drawing, the palette, and the places that take clicks.

use super::input::{Input, Key};
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Style, Stylize},
    text::{Line, Span, Text},
    widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap},
};

pub const ACCENT: Color = Color::Indexed(214);
pub const GOOD: Color = Color::Indexed(71);
pub const BAD: Color = Color::Indexed(203);
pub const FAINT: Color = Color::Indexed(245);
pub const INK: Color = Color::Indexed(16);
pub const PAPER: Color = Color::Indexed(231);
pub const BAR: Style = Style::new().fg(Color::Indexed(252)).bg(Color::Indexed(236));
/// The seats of a race. The first two are also the teams of a battle.
pub const SEATS: [Color; 4] = [BAD, Color::Indexed(75), Color::Indexed(114), Color::Indexed(221)];

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub zones: Vec<(Rect, Input)>,
    pub colour: bool,
}

/// A rectangle of a size, or as much of that as fits, in the middle of an area.
pub fn centre(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect {
        x: area.x + (area.width - width) / 2,
        y: area.y + (area.height - height) / 2,
        width,
        height,
    }
}

/// The part of an area that begins so far in from its top left corner.
pub fn part(area: Rect, (x, y): (u16, u16), (width, height): (u16, u16)) -> Rect {
    Rect::new(area.x + x, area.y + y, width, height).intersection(area)
}

impl Canvas<'_> {
    /// Draws lines, and cuts off what does not fit.
    pub fn put<'a>(&mut self, area: Rect, text: impl Into<Text<'a>>) {
        text.into().render(area, self.buffer);
    }

    pub fn wrap<'a>(&mut self, area: Rect, text: impl Into<Text<'a>>) {
        Paragraph::new(text).wrap(Wrap { trim: false }).render(area, self.buffer);
    }

    /// Fills a tile, with a word in its middle.
    pub fn tile(&mut self, area: Rect, word: &str, style: Style) {
        self.buffer.set_style(area, style);
        self.put(centre(area, area.width, 1), Line::raw(word).centered());
    }

    /// Draws a frame, and gives the area inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let frame = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(FAINT)
            .padding(Padding::horizontal(1));
        let frame = frame.title(format!(" {title} ").bold().fg(ACCENT));
        let inner = frame.inner(area);
        frame.render(area, self.buffer);
        inner
    }

    /// Has a click on an area come to the screen with this number.
    pub fn clickable(&mut self, area: Rect, number: usize) {
        self.zones.push((area, Input::Click(number)));
    }

    pub fn keys(&mut self, mut row: Rect, keys: &[Key]) {
        self.buffer.set_style(row, BAR);
        for Key { name, does, code } in keys {
            let line = Line::from(vec![
                format!(" {name} ").bold().fg(ACCENT),
                Span::raw(*does),
                Span::raw(" "),
            ]);
            let place = part(row, (0, 0), (line.width() as u16, 1));
            self.zones.extend(code.map(|code| (place, Input::Key(code))));
            self.put(place, line);
            row = part(row, (place.width, 0), (row.width, 1));
        }
    }
}

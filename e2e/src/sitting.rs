use inkade::arcade::{Arcade, SIZE};
use ratatui::{
    buffer::Buffer,
    crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
    layout::Rect,
};
use std::time::Duration;

/// The screens that the snapshots and the pictures show, and the [keys](Sitting::press) that lead there.
pub const SCENES: [(&str, &str); 7] = [
    ("lobby", "5\n~~~~~~~~\x1b2\n~\x1b"),
    ("setup", "1↓↓↓→→→\n"),
    ("chess", "1↓↓↓→→→\nyte4\n~tNf3\n~tNc3\n~→↓\n"),
    ("checkers", "2\nt11-15\n~t9-13\n~\n"),
    ("rhascau", "3↓→→\ny~a~~a~~a~~a~~"),
    ("solitaire", "4\n~aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaah"),
    ("gangwars", "5\n~~~~~~~~~~"),
];

/// Someone at the arcade, on the embedded chain, with no terminal.
pub struct Sitting {
    /// The arcade.
    pub arcade: Arcade,
    /// The columns and rows of the screen.
    pub size: (u16, u16),
}

impl Sitting {
    /// In the lobby, at the smallest size.
    pub fn new(seed: u64) -> Self {
        Self { arcade: Arcade::embedded(seed).unwrap(), size: SIZE }
    }

    /// Presses keys. The arrows stand for their keys, and `~` lets three seconds pass.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '~' => {
                    (0..30).for_each(|_| self.arcade.tick(Duration::from_millis(100)));
                    continue;
                }
                '\n' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                _ => KeyCode::Char(key),
            };
            self.send(&Event::Key(code.into()));
        }
        self
    }

    /// Clicks on the first place where the screen shows some text.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let place = (0..)
            .zip(screen.lines())
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count() as u16, row)));
        self.click_at(place.unwrap_or_else(|| panic!("{text} is not in\n{screen}")))
    }

    /// Clicks on a column and a row.
    pub fn click_at(&mut self, (column, row): (u16, u16)) -> &mut Self {
        self.buffer();
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self
    }

    /// The screen.
    pub fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.arcade.draw(&mut buffer);
        buffer
    }

    /// The screen's text.
    pub fn text(&mut self) -> String {
        let buffer = self.buffer();
        let line = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        };
        buffer.content.chunks(self.size.0.max(1).into()).map(line).collect()
    }

    fn send(&mut self, event: &Event) {
        self.arcade.handle(event);
        self.arcade.tick(Duration::ZERO);
    }
}

//! Draws the cards.

use super::{place, SolitaireBoard, STOCK};
use crate::arcade::{
    backend::Backend,
    canvas::{centre, part, Canvas, ACCENT, FAINT, INK, PAPER},
};
use ::solitaire::Phase;
use inkade_core::games::ending;
use inkade_core::{games::solitaire::text, notation::words, text::clock};
use inkade_rules::{
    klondike::{Card, Place},
    Ending,
};
use ratatui::{
    layout::Rect,
    style::{Color, Style, Stylize},
    text::Line,
};

const FELT: Style = Style::new().fg(Color::Indexed(151)).bg(Color::Indexed(22));
const BACK: Style = Style::new().fg(Color::Indexed(111)).bg(Color::Indexed(18));
/// The width of a card, and of a column with its gap.
const CARD: u16 = 7;
const PITCH: u16 = 8;
impl SolitaireBoard {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let area = centre(area, 80, 28);
        let view = &self.view;
        let is_playing = self.player(backend).is_some();
        let felt = part(area, (0, 0), (7 * PITCH + 1, area.height));
        canvas.buffer.set_style(felt, FELT);
        let slot = |column: u16, row, height| part(felt, (1 + PITCH * column, row), (CARD, height));
        let stock = slot(0, 0, 4);
        let deck = view.klondike.deck();
        let face = if deck.hidden > 0 {
            format!("╭▒▒▒▒▒╮\n│{:^5}│\n╰▒▒▒▒▒╯", deck.hidden)
        } else {
            "╭╌╌╌╌╌╮\n╎  ↻  ╎\n╰╌╌╌╌╌╯".into()
        };
        canvas.tile(part(stock, (0, 0), (CARD, 1)), "Space", FELT);
        canvas.put(
            part(stock, (0, 1), (CARD, 3)),
            ratatui::text::Text::styled(face, if deck.hidden > 0 { BACK } else { FELT }),
        );
        canvas.clickable(stock, STOCK);
        for (number, here) in Place::all().enumerate() {
            let (area, label) = match here {
                Place::Column(column) => {
                    (slot(column.into(), 4, felt.height), (column + 1).to_string())
                }
                Place::Pile(pile) => (slot(3 + u16::from(pile), 0, 4), "p".into()),
                Place::Deck => (slot(1, 0, 4), "w".into()),
            };
            self.draw_stack(canvas, area, number, &label, is_playing);
        }

        let side = canvas.panel(
            part(area, (felt.width + 1, 0), (22, area.height)),
            &backend.name(*view.table.wallet(0)),
        );
        let running = if view.phase == Phase::Move && view.table.end().is_none() {
            backend.now.saturating_sub(view.since)
        } else {
            0
        };
        let open: Vec<_> = deck.cards.iter().map(|card| text::name(*card)).collect();
        let lines = vec![
            Line::styled(
                format!(
                    "{}, {}",
                    words(view.difficulty),
                    if view.casual { "casual" } else { "for points" }
                ),
                FAINT,
            ),
            Line::raw(format!("Moves {}", view.moves)),
            Line::raw(format!("Time  {}", clock(view.played_millis + running))),
            Line::default(),
            Line::styled(if open.is_empty() { "" } else { "Open in the deck:" }, FAINT),
            Line::raw(open.join(" ")),
            Line::default(),
            Line::raw(self.status(backend)).bold(),
        ];
        canvas.wrap(side, lines);
    }

    /// A card's top edge, and as much of its face as there is room for.
    fn draw_card(canvas: &mut Canvas, area: Rect, card: Card, is_picked: bool) {
        let ink = if card.is_red() { Color::Indexed(160) } else { INK };
        let style =
            Style::new().fg(ink).bg(if is_picked { Color::Indexed(222) } else { PAPER }).bold();
        // Without colours, a mark tells the red cards.
        let name = text::name(card) + if card.is_red() && !canvas.colour { "r" } else { "" };
        for (row, line) in
            area.rows().zip([format!("╭{name:─<5}╮"), "│     │".into(), format!("╰{name:─>5}╯")])
        {
            canvas.put(row, Line::styled(line, style));
        }
    }

    fn draw_stack(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        number: usize,
        label: &str,
        is_playing: bool,
    ) {
        let here = place(number);
        let stack = &self.view.klondike.stacks[number];
        let label = match () {
            _ if self.picker.from == Some(here) => format!("({label})"),
            _ if self.picker.is_target(&self.view.klondike, here) => format!("▾{label}▾"),
            _ if is_playing && self.cursor == number => format!("[{label}]"),
            _ => label.into(),
        };
        canvas.tile(
            part(area, (0, 0), (CARD, 1)),
            &label,
            if label.len() > 1 { FELT.fg(ACCENT).bold() } else { FELT },
        );
        canvas.clickable(area, number);
        let is_column = matches!(here, Place::Column(_));
        let room = area.height - 1;
        let shown = &stack.cards[if is_column { 0 } else { stack.cards.len().saturating_sub(1) }..];
        // Hidden cards share a row when the column would not fit.
        let hidden = if is_column { u16::from(stack.hidden) } else { 0 };
        let backs = if hidden + shown.len() as u16 + 2 <= room { hidden } else { hidden.min(1) };
        for row in 0..backs {
            let back = if backs < hidden {
                format!("╭▒ {hidden} ▒╮")
            } else {
                "╭▒▒▒▒▒╮".into()
            };
            canvas.tile(part(area, (0, 1 + row), (CARD, 1)), &back, BACK);
        }
        for (row, card) in (1 + backs..).zip(shown) {
            Self::draw_card(
                canvas,
                part(area, (0, row), (CARD, 3)),
                *card,
                self.picker.from == Some(here),
            );
        }
        if backs == 0 && shown.is_empty() {
            canvas.put(part(area, (0, 1), (CARD, 3)), "╭╌╌╌╌╌╮\n╎     ╎\n╰╌╌╌╌╌╯");
        }
    }

    fn status(&self, backend: &Backend) -> String {
        match (self.view.table.end().map(|end| end.reason), self.view.phase) {
            (Some(Ending::Solved), _) => "Solved!".into(),
            (Some(reason), _) => format!("Over: {}.", ending::name(reason)),
            _ if self.is_dealer_late(backend) => "The dealer is late.".into(),
            (_, phase) if self.is_live && (phase != Phase::Move || self.view.is_off_chain()) => {
                "Waiting for the dealer.".into()
            }
            (_, Phase::Move) if self.picker.from.is_some() => {
                "Where to? The same place again is a pile.".into()
            }
            (_, Phase::Move) => "Pick a card, or draw.".into(),
            _ => format!(
                "Waiting for the dealer: {}",
                clock(self.view.table.deadline.saturating_sub(backend.now))
            ),
        }
    }
}

//! The cards of solitaire.

use super::{
    canvas::{centre, clock, part, Canvas, ACCENT, FAINT, INK, PAPER},
    screen::{cycle, Input, Key, Step},
    table::{Board, Spot},
    venue::Venue,
};
use crate::{
    chain::{Client, Named},
    contracts::solitaire,
    games::solitaire::{bot, formality, text},
    notation::words,
};
use ::solitaire::{Deal, Phase};
use anyhow::{anyhow, Context, Result};
use inkade_rules::{
    klondike::{Card, CardError, Move, Place, COLUMNS},
    Ending,
};
use inkade_table::Table;
use ratatui::{
    crossterm::event::KeyCode,
    layout::Rect,
    style::{Color, Style, Stylize},
    text::Line,
};
use std::time::Duration;

const FELT: Style = Style::new().fg(Color::Indexed(151)).bg(Color::Indexed(22));
const BACK: Style = Style::new().fg(Color::Indexed(111)).bg(Color::Indexed(18));
/// The width of a card, and of a column with its gap.
const CARD: u16 = 7;
const PITCH: u16 = 8;
/// The number of a click on the face-down deck. Those below it are the places.
const STOCK: usize = 12;

pub struct CardBoard {
    spot: Spot,
    deal: Deal,
    cursor: usize,
    /// Where the cards to move have been picked from.
    from: Option<Place>,
}

fn place(number: usize) -> Place {
    Place::all().nth(number).unwrap_or(Place::Deck)
}

impl CardBoard {
    pub fn load(venue: &mut Venue, spot: Spot) -> Result<Self> {
        Ok(Self {
            spot,
            deal: venue.chain().ask(solitaire(spot.contract).game(spot.id))?,
            cursor: 0,
            from: None,
        })
    }

    fn player(&self, venue: &Venue) -> Option<usize> {
        venue.holder(&self.deal.table, 0).filter(|_| self.deal.table.end().is_none())
    }

    fn is_dealer_late(&self, venue: &Venue) -> bool {
        self.deal.awaits_dealer() && venue.now >= self.deal.table.deadline
    }

    fn check(&self, actions: &[Move]) -> Result<(), CardError> {
        let mut trial = self.deal.klondike.clone();
        actions.iter().try_for_each(|action| trial.play(*action))
    }

    fn play(&mut self, who: usize, actions: Vec<Move>) -> Result<Step> {
        self.from = None;
        anyhow::ensure!(self.deal.phase == Phase::Move, "The dealer has yet to turn a card.");
        self.check(&actions).map_err(|error| anyhow!(error.meaning()))?;
        let (Spot { contract, id, .. }, table) = (self.spot, self.deal.table.clone());
        Ok(Step::Send(Box::new(move |venue| {
            venue.send(who, Some(&table), solitaire(contract).play(id, actions))?;
            // The embedded chain's dealer answers at once.
            venue.house().map_or(Ok(()), |(local, rng)| local.deal(rng)).map(|()| Step::Stay)
        })))
    }

    /// Picks cards up or puts them down. Picking the same place twice sends its card to a pile.
    fn choose(&mut self, who: usize, chosen: Place) -> Result<Step> {
        let game = &self.deal.klondike;
        let Some(from) = self.from.take() else {
            anyhow::ensure!(
                game.stack(chosen).is_ok_and(|stack| !stack.cards.is_empty()),
                CardError::EmptySource.meaning()
            );
            self.from = Some(chosen);
            return Ok(Step::Stay);
        };
        let to = if from == chosen { text::pile_for(game, from) } else { chosen };
        self.play(who, vec![text::between(game, from, to).context("Cards cannot go there.")?])
    }

    fn is_target(&self, to: Place) -> bool {
        self.from
            .and_then(|from| text::between(&self.deal.klondike, from, to))
            .is_some_and(|action| self.check(&[action]).is_ok())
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
        let (here, stack) = (place(number), &self.deal.klondike.stacks[number]);
        let label = match () {
            _ if self.from == Some(here) => format!("({label})"),
            _ if self.is_target(here) => format!("▾{label}▾"),
            _ if is_playing && self.cursor == number => format!("[{label}]"),
            _ => label.into(),
        };
        canvas.tile(
            part(area, (0, 0), (CARD, 1)),
            &label,
            if label.len() > 1 { FELT.fg(ACCENT).bold() } else { FELT },
        );
        canvas.clickable(area, number);
        let (is_column, room) = (matches!(here, Place::Column(_)), area.height - 1);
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
                self.from == Some(here),
            );
        }
        if backs == 0 && shown.is_empty() {
            canvas.put(part(area, (0, 1), (CARD, 3)), "╭╌╌╌╌╌╮\n╎     ╎\n╰╌╌╌╌╌╯");
        }
    }

    fn status(&self, venue: &Venue) -> String {
        match (self.deal.table.end().map(|end| end.reason), self.deal.phase) {
            (Some(Ending::Solved), _) => "Solved!".into(),
            (Some(reason), _) => format!("Over: {}.", words(reason)),
            _ if self.is_dealer_late(venue) => "The dealer is late.".into(),
            (_, Phase::Move) if self.from.is_some() => {
                "Where to? The same place again is a pile.".into()
            }
            (_, Phase::Move) => "Pick a card, or draw.".into(),
            _ => format!(
                "Waiting for the dealer: {}",
                clock(self.deal.table.deadline.saturating_sub(venue.now))
            ),
        }
    }
}

impl Board for CardBoard {
    fn table(&self) -> &Table {
        &self.deal.table
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.deal.phase == Phase::Move { 400 } else { 100 })
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        self.deal = venue.chain().ask(solitaire(self.spot.contract).game(self.spot.id))?;
        Ok(())
    }

    fn chore(&mut self, venue: &mut Venue) -> Result<bool> {
        let Some(who) = self.player(venue) else { return Ok(false) };
        if self.deal.awaits_dealer() {
            return venue.house().map_or(Ok(false), |(local, rng)| local.deal(rng).map(|()| true));
        }
        let cut = if self.deal.phase == Phase::Cut {
            u128::from_le_bytes(venue.fresh()?) as u64
        } else {
            0
        };
        let call = formality(self.spot.contract, self.spot.id, &self.deal, cut);
        Ok(call.map(|call| venue.send(who, Some(&self.deal.table), call)).transpose()?.is_some())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        let (area, deal, is_playing) =
            (centre(area, 80, 28), &self.deal, self.player(venue).is_some());
        let felt = part(area, (0, 0), (7 * PITCH + 1, area.height));
        canvas.buffer.set_style(felt, FELT);
        let slot = |column: u16, row, height| part(felt, (1 + PITCH * column, row), (CARD, height));
        let (stock, deck) = (slot(0, 0, 4), deal.klondike.deck());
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
            &venue.name(*deal.table.wallet(0)),
        );
        let running = if deal.phase == Phase::Move && deal.table.end().is_none() {
            venue.now.saturating_sub(deal.since)
        } else {
            0
        };
        let open: Vec<_> = deck.cards.iter().map(|card| text::name(*card)).collect();
        let lines = vec![
            Line::styled(
                format!(
                    "{}, {}",
                    words(deal.difficulty),
                    if deal.casual { "casual" } else { "for points" }
                ),
                FAINT,
            ),
            Line::raw(format!("Moves {}", deal.moves)),
            Line::raw(format!("Time  {}", clock(deal.played_millis + running))),
            Line::default(),
            Line::styled(if open.is_empty() { "" } else { "Open in the deck:" }, FAINT),
            Line::raw(open.join(" ")),
            Line::default(),
            Line::raw(self.status(venue)).bold(),
        ];
        canvas.wrap(side, lines);
    }

    fn keys(&self, venue: &Venue) -> Vec<Key> {
        match self.player(venue) {
            None => Vec::new(),
            Some(_) if self.is_dealer_late(venue) => vec![Key::letter('o', "carry on as casual")],
            Some(_) if self.from.is_some() => vec![
                Key::group("1-7", "column"),
                Key::letter('p', "pile"),
                Key::group("←→ Enter", "any place"),
            ],
            Some(_) => vec![
                Key::group("1-7 w ←→ Enter", "pick"),
                Key::SPACE.does("draw"),
                Key::letter('h', "hint"),
                Key::letter('a', "auto"),
            ],
        }
    }

    fn input(&mut self, input: &Input, venue: &mut Venue) -> Result<Option<Step>> {
        let Some(who) = self.player(venue) else { return Ok(None) };
        let game = &self.deal.klondike;
        let plan = || bot::plan(game).context("The bot sees no way on.");
        match (input, input.letter(), self.from) {
            (Input::Click(STOCK), ..) | (_, Some(' '), _) => self.play(who, vec![text::draw(game)]),
            (Input::Click(number), ..) => self.choose(who, place(*number)),
            (Input::Key(KeyCode::Enter), ..) => self.choose(who, place(self.cursor)),
            (Input::Key(KeyCode::Esc), _, Some(_)) => {
                self.from = None;
                Ok(Step::Stay)
            }
            (_, Some('w'), _) => self.choose(who, Place::Deck),
            (_, Some('p'), Some(from)) => self.choose(who, from),
            (_, Some('p'), None) => Ok(Step::Say(
                "Pick a card first. To take one off a pile, click it or use ←→ and Enter.".into(),
            )),
            (_, Some('h'), _) => Ok(Step::Say(format!("Try: {}", text::describe(game, &plan()?)))),
            (_, Some('a'), _) => self.play(who, plan()?),
            (_, Some('o'), _) if self.is_dealer_late(venue) => {
                let (Spot { contract, id, .. }, table) = (self.spot, self.deal.table.clone());
                Ok(Step::Send(Box::new(move |venue| {
                    venue.user()?.catch_up(venue.chain(), table.deadline)?;
                    venue
                        .send(who, Some(&table), solitaire(contract).carry_on(id))
                        .map(|_| Step::Stay)
                })))
            }
            _ => match (input.digit(COLUMNS), input.arrow()) {
                (Some(column), _) => self.choose(who, Place::Column(column)),
                (_, Some((across, down))) => {
                    self.cursor = cycle(self.cursor, across + down, STOCK);
                    Ok(Step::Stay)
                }
                _ => return Ok(None),
            },
        }
        .map(Some)
    }
}

//! The board of chess and checkers.

use super::{
    canvas::{centre, clock, part, Canvas, ACCENT, BAD, FAINT, INK, PAPER},
    screen::{Input, Key, Step},
    table::{verdict, Board, Spot},
    venue::{Venue, HUMANS},
};
use crate::{
    chain::{events_of, Client, Named},
    contracts::duel,
    games::duel::{bot, side_of, time_left, DuelKind, Position},
    notation::{excerpt, words},
};
use anyhow::{anyhow, Context, Result};
use inkade_rules::{
    board::{Square, DARK},
    Side,
};
use inkade_table::{
    duel::{events::Played, Duel, DuelView},
    Status, Table,
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::Rect,
    style::{Color, Style, Stylize},
    text::Line,
};

/// The colours of light and dark squares: plain, of the last move, chosen, and legal to go to.
const SQUARES: [[u8; 2]; 4] = [[180, 137], [186, 143], [110, 67], [108, 65]];

pub struct DuelBoard {
    spot: Spot,
    kind: DuelKind,
    view: DuelView,
    letter: Box<dyn Fn(Square) -> u8>,
    /// The position and its legal actions, while the game goes on.
    rules: Option<(Box<dyn Position>, Vec<String>)>,
    last: Vec<Square>,
    /// The moves seen from this screen, each with its ply.
    moves: Vec<(u32, String)>,
    cursor: Square,
    /// The squares chosen for the next move.
    path: Vec<Square>,
}

impl DuelBoard {
    pub fn load(venue: &mut Venue, spot: Spot, kind: DuelKind) -> Result<Self> {
        let view = venue.chain().ask(duel(spot.contract).game(spot.id))?;
        let (last, moves, path) = Default::default();
        let mut board = Self {
            spot,
            kind,
            view,
            letter: Box::new(|_| b'.'),
            rules: None,
            last,
            moves,
            cursor: Square::new(4, 1),
            path,
        };
        board.cursor = board.square_at(4, if kind == DuelKind::Chess { 6 } else { 5 }, venue);
        Ok(board)
    }

    /// The side at the bottom: the user's, or the one that the user would get.
    fn near_side(&self, venue: &Venue) -> Side {
        let free = (self.view.table.status == Status::Open).then_some(1);
        venue
            .humans(&self.view.table)
            .first()
            .map(|(seat, _)| *seat)
            .or(free)
            .map_or(Side::White, |seat| side_of(&self.view, seat))
    }

    /// The square that is drawn in a column and a row.
    fn square_at(&self, column: u8, row: u8, venue: &Venue) -> Square {
        match self.near_side(venue) {
            Side::White => Square::new(column, 7 - row),
            Side::Black => Square::new(7 - column, row),
        }
    }

    /// Who of the keys here is to move, if the clock allows.
    fn to_move(&self, venue: &Venue) -> Option<usize> {
        venue
            .holder(&self.view.table, self.mover()?)
            .filter(|_| venue.now < self.view.table.deadline)
    }

    /// The legal actions that go along some squares, each with the squares that are left.
    fn along(&self, path: &[Square]) -> Vec<(String, Vec<Square>)> {
        let actions = self.rules.iter().flat_map(|(_, actions)| actions);
        actions
            .filter_map(|action| {
                Some((
                    action.clone(),
                    self.kind.squares(action.as_bytes()).strip_prefix(path)?.to_vec(),
                ))
            })
            .collect()
    }

    /// The chosen squares are a whole move, but several moves: a pawn must pick its piece.
    fn is_promoting(&self) -> bool {
        self.along(&self.path).first().is_some_and(|(_, rest)| rest.is_empty())
    }

    fn play(&mut self, who: usize, action: String) -> Step {
        let (Spot { contract, id, .. }, table) = (self.spot, self.view.table.clone());
        self.path.clear();
        Step::Send(Box::new(move |venue| {
            venue
                .send(who, Some(&table), duel(contract).play(id, (*action).into()))
                .map(|_| Step::Stay)
        }))
    }

    fn choose(&mut self, who: usize, square: Square) -> Result<Step> {
        self.cursor = square;
        let longer = [&self.path[..], &[square]].concat();
        match &self.along(&longer)[..] {
            [(action, rest)] if rest.is_empty() => return Ok(self.play(who, action.clone())),
            [_, ..] => self.path = longer,
            [] if self.path.last() == Some(&square) => self.path.clear(),
            [] if !self.along(&[square]).is_empty() => self.path = vec![square],
            // A piece with no legal move can be picked up, so that trying one can be explained.
            [] if self.path.is_empty() && (self.letter)(square) != b'.' => self.path = longer,
            [] => {
                let (position, _) = self.rules.as_ref().context("the game is over")?;
                let objection = self.kind.objection(&**position, &longer);
                self.path.clear();
                return Err(anyhow!(objection.meaning()));
            }
        }
        Ok(Step::Stay)
    }

    /// A piece as it is drawn. Without colours, letters tell the sides apart.
    fn piece(&self, square: Square, colour: bool) -> (char, Color) {
        let letter = char::from((self.letter)(square));
        let (glyph, is_white) = match self.kind {
            _ if letter == '.' => {
                return (if !colour && square.is_in(DARK) { '·' } else { ' ' }, INK)
            }
            DuelKind::Chess => (
                "kqrbnp"
                    .find(letter.to_ascii_lowercase())
                    .and_then(|index| "♚♛♜♝♞♟".chars().nth(index)),
                letter.is_uppercase(),
            ),
            DuelKind::Checkers => (
                Some(if letter.is_uppercase() { '♛' } else { '○' }),
                letter.eq_ignore_ascii_case(&'w'),
            ),
        };
        (glyph.filter(|_| colour).unwrap_or(letter), if is_white { PAPER } else { INK })
    }

    fn draw_board(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (width, height): (u16, u16),
        venue: &Venue,
    ) {
        let is_mine = self.to_move(venue).is_some_and(|who| who < HUMANS);
        let targets: Vec<_> = self
            .along(&self.path)
            .into_iter()
            .filter_map(|(_, rest)| rest.first().copied())
            .collect();
        for (column, row) in (0..8).flat_map(|row| (0..8).map(move |column| (column, row))) {
            let square = self.square_at(column, row, venue);
            let is_target = !self.path.is_empty() && targets.contains(&square);
            let marks = [true, self.last.contains(&square), self.path.contains(&square), is_target];
            let mark = marks.iter().rposition(|mark| *mark).unwrap_or(0);
            let (glyph, ink) = self.piece(square, canvas.colour);
            let [open, close] = match mark {
                _ if is_mine && square == self.cursor => ['[', ']'],
                _ if canvas.colour => [' '; 2],
                _ => [[' '; 2], ['‹', '›'], ['(', ')'], ['+'; 2]][mark],
            };
            let glyph = if is_target && (self.letter)(square) == b'.' { '•' } else { glyph };
            let place = part(
                area,
                (2 + width * u16::from(column), height * u16::from(row)),
                (width, height),
            );
            let style = Style::new()
                .fg(INK)
                .bg(Color::Indexed(SQUARES[mark][usize::from(square.is_in(DARK))]));
            canvas.tile(place, &format!("{open}   {close}"), style);
            if self.kind == DuelKind::Checkers && canvas.colour && (self.letter)(square) != b'.' {
                canvas.tile(centre(place, 3, 1), "▐ ▌", style.fg(ink));
                canvas.tile(
                    centre(place, 1, 1),
                    &glyph.to_string(),
                    style.fg(if glyph == '○' { FAINT } else { ACCENT }).bg(ink),
                );
            } else {
                canvas.tile(centre(place, 1, 1), &glyph.to_string(), style.fg(ink).bold());
            }
            canvas.clickable(place, usize::from(8 * square.rank() + square.file()));

            let [file, rank] = square.name().map(|byte| char::from(byte).to_string());
            if self.kind == DuelKind::Chess {
                canvas.tile(Rect { x: area.x, width: 1, ..place }, &rank, FAINT.into());
                canvas.tile(
                    Rect { y: area.y + 8 * height, height: 1, ..place },
                    &file,
                    FAINT.into(),
                );
            } else if square.is_in(DARK) {
                let number = inkade_rules::checkers::number_of(square).to_string();
                canvas.put(
                    Rect { y: place.bottom() - 1, height: 1, ..place },
                    number.fg(Color::Indexed(SQUARES[mark][0])),
                );
            }
        }
    }

    fn draw_side(&self, canvas: &mut Canvas, area: Rect, side: Side, venue: &Venue) {
        let (view, seat) = (&self.view, self.view.progress.seat(side));
        let inner = canvas.panel(area, &format!("{side:?}"));
        let Some(sitter) = view.table.seats.get(usize::from(seat)) else {
            return canvas
                .put(inner, format!("free, for {}", venue.amount(view.table.min_stake)).fg(FAINT));
        };
        let bot = if venue.holder(&view.table, seat).is_some_and(|who| who >= HUMANS) {
            " (bot)"
        } else {
            ""
        };
        let stake = if sitter.stake > 0 {
            format!("bets {}", venue.amount(sitter.stake))
        } else {
            "no bet".into()
        };
        canvas.put(
            inner,
            vec![
                Line::raw(venue.name(sitter.player.wallet) + bot).bold(),
                Line::styled(stake, FAINT),
            ],
        );
        let left = time_left(view, side, venue.now);
        let style = match self.mover() == Some(seat) {
            true => Style::new().reversed().fg(if left < 30_000 { BAD } else { ACCENT }),
            false => Style::new(),
        };
        canvas.put(
            inner,
            Line::from(ratatui::text::Span::styled(format!(" {} ", clock(left)), style))
                .right_aligned(),
        );
    }

    fn status(&self, venue: &Venue) -> String {
        let DuelView { table, progress, turn, claims, .. } = &self.view;
        let mut status = verdict(table, venue).unwrap_or_else(|| match progress.is_timed() {
            true => format!("{turn:?} to move."),
            false => format!("{turn:?} to move, within {}.", clock(table.deadline - venue.now)),
        });
        status.extend(
            progress
                .draw_offer
                .map(|seat| format!(" {:?} offers a draw.", side_of(&self.view, seat))),
        );
        status.extend(
            claims.first().map(|claim| format!(" A draw can be claimed: {}.", words(claim))),
        );
        status
    }
}

impl Board for DuelBoard {
    fn table(&self) -> &Table {
        &self.view.table
    }

    fn mover(&self) -> Option<u8> {
        (self.view.table.status == Status::Playing).then(|| self.view.progress.seat(self.view.turn))
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        let Spot { contract, id, .. } = self.spot;
        let view = venue.chain().ask(duel(contract).game(id))?;
        let plies = view.progress.plies;
        if self.moves.last().map_or(0, |(ply, _)| *ply) != plies {
            // A node that has pruned the block only costs the mark of the last move.
            let events = venue.chain().events_in(view.table.last_block).unwrap_or_default();
            if let Some(Played { action, .. }) =
                events_of::<Played>(&events, contract).into_iter().rfind(|played| played.id == id)
            {
                let before = self.rules.as_ref().filter(|_| self.view.progress.plies + 1 == plies);
                self.moves.push((
                    plies,
                    before.map_or(action.to_string(), |(position, _)| {
                        position.write(&action.to_string())
                    }),
                ));
                self.last = self.kind.squares(&action.0);
            }
            self.path.clear();
        }
        self.letter = self.kind.letters(&view.fen.0).map_err(|error| error.refusal())?;
        self.rules = self.kind.position(&view.fen.0).ok().map(|position| {
            let actions = position.actions();
            (position, actions)
        });
        self.view = view;
        Ok(())
    }

    fn chore(&mut self, venue: &mut Venue) -> Result<bool> {
        let (Spot { contract, id, .. }, table) = (self.spot, &self.view.table);
        let (Some(who), Some((position, _))) =
            (self.to_move(venue).filter(|who| *who >= HUMANS), &self.rules)
        else {
            return Ok(false);
        };
        let is_behind = position.material(self.view.turn) < position.material(!self.view.turn);
        if is_behind && self.view.progress.draw_offer.is_some() {
            return venue.send(who, Some(table), duel(contract).accept_draw(id)).map(|_| true);
        }
        let action = bot::best(self.kind, &**position, &mut venue.rng);
        venue.send(who, Some(table), duel(contract).play(id, (*action).into())).map(|_| true)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        let cell = if area.width >= 96 && area.height >= 26 { (7, 3) } else { (5, 2) };
        let area = centre(area, 8 * cell.0 + 38, 8 * cell.1 + 1);
        self.draw_board(canvas, area, cell, venue);
        let (side, near) =
            (part(area, (8 * cell.0 + 4, 0), (34, 8 * cell.1)), self.near_side(venue));
        self.draw_side(canvas, part(side, (0, 0), (34, 4)), !near, venue);
        self.draw_side(canvas, part(side, (0, side.height - 4), (34, 4)), near, venue);
        canvas.wrap(part(side, (2, 4), (31, 3)), self.status(venue).bold());
        let mut lines = Vec::<String>::new();
        for (ply, written) in &self.moves {
            match lines.last_mut() {
                Some(line) if ply % 2 == 0 && line.len() < 20 => *line += written,
                _ if ply % 2 == 0 => {
                    lines.push(format!("{:>3}. {:<12}{written}   ", ply / 2, "..."))
                }
                _ => lines.push(format!("{:>3}. {written:<11} ", ply / 2 + 1)),
            }
        }
        let list = part(side, (2, 7), (31, side.height - 11));
        let hidden = lines.len().saturating_sub(list.height.into());
        canvas.put(list, Vec::from_iter(lines.drain(hidden..).map(Line::raw)));
    }

    fn keys(&self, venue: &Venue) -> Vec<Key> {
        if self.is_promoting() {
            return [('q', "queen"), ('r', "rook"), ('b', "bishop"), ('n', "knight")]
                .map(|(key, piece)| Key::letter(key, piece))
                .into();
        }
        if self.mover().is_none()
            || venue.humans(&self.view.table).is_empty()
            || venue.now >= self.view.table.deadline
        {
            return Vec::new();
        }
        vec![
            Key::group("←↑↓→", "point"),
            Key::ENTER.does("pick"),
            Key::letter('t', "type a move"),
            Key::letter('d', "draw"),
        ]
    }

    fn input(&mut self, input: &Input, venue: &mut Venue) -> Result<Option<Step>> {
        let humans = venue.humans(&self.view.table);
        let Some((_, anyone)) = humans.first().filter(|_| self.mover().is_some()) else {
            return Ok(None);
        };
        let mover = self.to_move(venue).filter(|who| *who < HUMANS);
        let who = || mover.context("It is not your move.");
        Ok(Some(match (input, input.arrow()) {
            (Input::Key(KeyCode::Esc), _) if !self.path.is_empty() => {
                self.path.clear();
                Step::Stay
            }
            (Input::Key(KeyCode::Char(piece)), _) if self.is_promoting() => {
                let action =
                    self.along(&self.path).into_iter().find(|(action, _)| action.ends_with(*piece));
                self.play(who()?, action.context("Choose q, r, b or n.")?.0)
            }
            (_, Some((across, down))) => {
                let way = if self.near_side(venue) == Side::White { 1 } else { -1 };
                let step = |from: u8, by: i8| from.saturating_add_signed(by * way).min(7);
                self.cursor =
                    Square::new(step(self.cursor.file(), across), step(self.cursor.rank(), -down));
                Step::Stay
            }
            (Input::Click(square), _) => {
                self.choose(who()?, Square::new(*square as u8 % 8, *square as u8 / 8))?
            }
            (Input::Key(KeyCode::Enter | KeyCode::Char(' ')), _) => {
                self.choose(who()?, self.cursor)?
            }
            (Input::Key(KeyCode::Char('t')), _) => Step::Prompt("Your move"),
            (Input::Text(typed), _) => {
                let (who, (position, _)) =
                    (who()?, self.rules.as_ref().context("the game is over")?);
                let action = position
                    .read(typed.trim())
                    .with_context(|| format!("Cannot play {}", excerpt(typed)))?;
                self.play(who, action)
            }
            (Input::Key(KeyCode::Char('d')), _) => {
                let (Spot { contract, id, .. }, view, who) =
                    (self.spot, self.view.clone(), mover.unwrap_or(*anyone));
                let question = match (view.claims.is_empty(), view.progress.draw_offer) {
                    (false, _) => "Claim the draw?",
                    (_, Some(seat)) if venue.holder(&view.table, seat) != Some(who) => {
                        "Accept the draw?"
                    }
                    _ => "Offer a draw?",
                };
                Step::Ask(
                    question.into(),
                    Box::new(move |venue| {
                        match view.claims.is_empty() {
                            true => {
                                venue.send(who, Some(&view.table), duel(contract).offer_draw(id))
                            }
                            false => venue.send(
                                who,
                                Some(&view.table),
                                duel(contract).claim_draw(id, None),
                            ),
                        }
                        .map(|_| Step::Stay)
                    }),
                )
            }
            _ => return Ok(None),
        }))
    }
}

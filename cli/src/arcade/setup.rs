//! The choices for a new game.

use super::{
    backend::{Backend, HUMANS},
    canvas::{centre, part, Canvas, ACCENT, FAINT},
    help,
    input::{cycle, Input, Key},
    screen::{Screen, Step},
    seating::Booking,
    table,
};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    address::parse_address,
    games::{
        duel::{DuelKind, Level},
        gangwars::text,
        order::{battle_terms, Order, TURN_SECONDS},
        Kind,
    },
};
use inkade_native::games::gangwars::roster::Roster;
use inkade_rules::{gangwars::Character, klondike::Difficulty};
use inkade_table::duel::Clock;
use inkade_traits::{AccountId, Balance};
use ratatui::{crossterm::event::KeyCode, layout::Rect, style::Stylize, text::Line};

const STAKES: [Balance; 7] = [0, 1, 5, 10, 25, 50, 100];
const CLOCKS: [(&str, u32, u32); 4] = [
    ("10 min + 5 s", 600, 5),
    ("30 min + 10 s", 1_800, 10),
    ("1 day + 1 h", 86_400, 3_600),
    ("3 min + 2 s", 180, 2),
];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Label {
    People,
    Side,
    Clock,
    Stake,
    Deal,
    Cards,
    Teams,
    Fighter,
    /// Who the opponents are, at a site.
    Against,
    Bot,
    Moves,
}

struct Field {
    label: Label,
    options: Vec<String>,
    chosen: usize,
}

pub struct Setup {
    kind: Kind,
    fields: Vec<Field>,
    selected: usize,
    /// The amounts of the options for a stake.
    stakes: Vec<Balance>,
    /// For whom the table is reserved.
    friends: Vec<AccountId>,
    /// Whether the prompt that is open asks for those, and not for a stake.
    is_inviting: bool,
}

impl Setup {
    pub fn new(kind: Kind, backend: &Backend) -> Self {
        let field = |label, options: &[&str]| Field {
            label,
            options: options.iter().map(|option| (*option).into()).collect(),
            chosen: 0,
        };
        let stakes = STAKES.map(|tokens| tokens * backend.token.one());
        let options =
            stakes.map(|stake| if stake == 0 { "none".into() } else { backend.amount(stake) });
        let stake = Field { label: Label::Stake, options: options.into(), chosen: 0 };
        let mut fields = match (kind, kind.duel()) {
            (_, Some(duel)) => {
                let sides =
                    [duel.start().turn(), !duel.start().turn()].map(|side| format!("{side:?}"));
                let people = field(Label::People, &["you against a bot", "two at this keyboard"]);
                vec![
                    people,
                    field(Label::Side, &[&sides[0], &sides[1]]),
                    field(Label::Clock, &CLOCKS.map(|clock| clock.0)),
                    stake,
                ]
            }
            (Kind::Rhascau, _) => vec![
                field(
                    Label::People,
                    &[
                        "you and three bots",
                        "two people, two bots",
                        "three people, a bot",
                        "four people",
                    ],
                ),
                stake,
            ],
            (Kind::Solitaire, _) => vec![
                field(Label::Deal, &["normal", "easy: Aces start on the piles"]),
                field(Label::Cards, &["from a dealer, for points", "casual"]),
            ],
            _ => {
                let attested = Roster::sample().characters.into_iter().map(|sheet| sheet.0);
                let roster: Vec<_> = if backend.is_embedded() {
                    attested.collect()
                } else {
                    (0..).map_while(Character::from_roster).collect()
                };
                let fighters = Field {
                    label: Label::Fighter,
                    options: roster.iter().map(text::profile).collect(),
                    chosen: 0,
                };
                vec![field(Label::Teams, &["5 against 5", "4 against 4", "3 against 3"]), fighters]
            }
        };
        fields.retain(|field| backend.is_embedded() || field.label != Label::People);
        let has_site = backend.site().is_some();
        if has_site && (kind.duel().is_some() || kind == Kind::Rhascau) {
            fields.push(field(
                Label::Against,
                &["people", "the house's bots, for no stake or points"],
            ));
        }
        if kind.duel().is_some() && (has_site || backend.is_embedded()) {
            let chosen = Level::ALL.iter().position(|level| *level == backend.level).unwrap_or(0);
            fields.push(Field {
                label: Label::Bot,
                options: Level::ALL.map(|level| level.to_string()).into(),
                chosen,
            });
        }
        if kind.duel().is_some() && backend.site().is_some_and(|site| site.relay().is_some()) {
            fields.push(field(Label::Moves, &["live, if the clock is fast", "each on the chain"]));
        }
        Self {
            kind,
            fields,
            selected: 0,
            stakes: stakes.into(),
            friends: Vec::new(),
            is_inviting: false,
        }
    }

    fn chosen(&self, label: Label) -> usize {
        self.fields.iter().find(|field| field.label == label).map_or(0, |field| field.chosen)
    }

    /// The order, and how many seats the game has.
    fn order(&self, backend: &Backend) -> (Order, usize) {
        let casual = self.chosen(Label::Against) == 1;
        let duel = |kind: DuelKind| {
            let first = kind.start().turn();
            let (_, base_seconds, increment_seconds) = CLOCKS[self.chosen(Label::Clock)];
            let side = [first, !first][self.chosen(Label::Side)];
            (Order::duel(kind, side, Clock { base_seconds, increment_seconds }, casual), 2)
        };
        match self.kind {
            Kind::Chess => duel(DuelKind::Chess),
            Kind::Checkers | Kind::Other => duel(DuelKind::Checkers),
            Kind::Rhascau => (Order::Rhascau { turn_seconds: TURN_SECONDS, casual }, 4),
            Kind::Solitaire => {
                let difficulty = [Difficulty::Normal, Difficulty::Easy][self.chosen(Label::Deal)];
                (Order::Solitaire { difficulty, casual: self.chosen(Label::Cards) == 1 }, 1)
            }
            Kind::Gangwars => {
                let team_size = 5 - self.chosen(Label::Teams);
                // Only the embedded chain has its owner at hand.
                (
                    Order::Gangwars(battle_terms(team_size as u8, !backend.is_embedded())),
                    2 * team_size,
                )
            }
        }
    }

    /// Starts the game, after asking if it costs anything.
    pub fn start(&self, backend: &mut Backend) -> Result<Step> {
        backend.user()?;
        let (order, seats) = self.order(backend);
        let level = Level::ALL[self.chosen(Label::Bot)];
        let mut booking = Booking {
            invited: self.friends.clone(),
            character: self.chosen(Label::Fighter) as u8,
            may_be_live: self.chosen(Label::Moves) == 0,
            ..Booking::new(order, self.stakes[self.chosen(Label::Stake)])
        };
        if let Some(site) = backend.site().filter(|_| self.chosen(Label::Against) == 1) {
            booking.stake = 0;
            booking.invited = if seats == 2 { vec![site.bot(level)?] } else { site.racers()? };
        }
        // On a node the other seats are for other people. Here guests, and then bots, take them.
        if backend.is_embedded() {
            let people = 1 + self.chosen(Label::People);
            let others = (1..people).chain(HUMANS..backend.players.len()).chain(people..HUMANS);
            booking.others = others.take(seats - 1).collect();
        }
        if seats == 2 {
            backend.level = level;
        }
        table::book(backend, 0, booking)
    }

    fn has_stake(&self) -> bool {
        self.fields.iter().any(|field| field.label == Label::Stake)
    }

    /// Takes the answer to the prompt for a stake, or for friends.
    fn answer(&mut self, typed: &str, backend: &Backend) -> Result<()> {
        if self.is_inviting {
            let words = typed.split([' ', ',']).filter(|word| !word.is_empty());
            let friends = words.map(parse_address).collect::<Result<Vec<_>>>()?;
            let wanted = self.order(backend).1 - 1;
            ensure!(
                friends.is_empty() || friends.len() == wanted,
                "This table needs {wanted}, and that was {}.",
                friends.len()
            );
            self.friends = friends;
        } else {
            let stake = backend.token.parse(typed)?;
            let field = self
                .fields
                .iter_mut()
                .find(|field| field.label == Label::Stake)
                .context("this game has no stake")?;
            field.chosen = field.options.len();
            field.options.push(backend.token.show(stake));
            self.stakes.push(stake);
        }
        Ok(())
    }
}

impl Screen for Setup {
    fn title(&self) -> String {
        self.kind.to_string()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let inner = canvas.panel(
            centre(area, 72, 2 * self.fields.len() as u16 + 5),
            &format!("New game of {}", self.kind),
        );
        for (number, Field { label, options, chosen }) in self.fields.iter().enumerate() {
            let place = part(inner, (0, 1 + 2 * number as u16), (inner.width, 1));
            let option = &options[*chosen];
            let option = if number == self.selected {
                format!("◂ {option} ▸").bold().fg(ACCENT)
            } else {
                format!("  {option}").into()
            };
            canvas.put(
                place,
                Line::from(vec![format!("{:<9}", format!("{label:?}")).into(), option]),
            );
            canvas.clickable(place, number);
        }
        let friends = Vec::from_iter(self.friends.iter().map(|friend| backend.name(*friend)));
        let reserved = format!("This table is reserved for {}.", friends.join(", "));
        let note = match (self.kind, backend.is_embedded()) {
            _ if self.chosen(Label::Against) == 1 => "The site's bots take the other seats.",
            _ if !friends.is_empty() => &reserved,
            (Kind::Gangwars, true) => "If you have a loot crate, your fighter spends it.",
            (Kind::Gangwars, false) => "This opens a casual battle, for others to join.",
            (Kind::Solitaire, _) => "Nobody but the dealer knows a card before it is turned.",
            (_, true) => "The real contracts run on a chain in this program.",
            (_, false) => "This opens a table for others to join.",
        };
        canvas.put(part(inner, (0, inner.height - 2), (inner.width, 1)), note.fg(FAINT));
    }

    fn keys(&self, backend: &Backend) -> Vec<Key> {
        let mut keys = vec![Key::group("←↑↓→", "choose"), Key::ENTER.does("start")];
        if self.has_stake() {
            keys.push(Key::letter('s', "type a stake"));
            keys.extend((!backend.is_embedded()).then(|| Key::letter('f', "friends")));
        }
        keys.extend([Key::letter('?', "rules"), Key::ESCAPE.does("back")]);
        keys
    }

    fn input(&mut self, input: Input, backend: &mut Backend) -> Result<Step> {
        let (change, selected) = match (&input, input.arrow()) {
            (Input::Key(KeyCode::Enter), _) => return self.start(backend),
            (Input::Key(KeyCode::Esc | KeyCode::Char('q')), _) => return Ok(Step::Back),
            (Input::Key(KeyCode::Char('?')), _) => return Ok(help::page(self.kind)),
            (Input::Key(KeyCode::Char(key @ ('s' | 'f'))), _)
                if self.has_stake() && (*key == 's' || !backend.is_embedded()) =>
            {
                self.is_inviting = *key == 'f';
                return Ok(Step::Prompt(if self.is_inviting {
                    "Their addresses"
                } else {
                    "Your stake"
                }));
            }
            (Input::Text(typed), _) => return self.answer(typed, backend).map(|()| Step::Stay),
            (Input::Click(number), _) => (1, *number),
            (_, Some((across, down))) => (across, cycle(self.selected, down, self.fields.len())),
            _ => return Ok(Step::Stay),
        };
        let field = &mut self.fields[selected];
        (field.chosen, self.selected) =
            (cycle(field.chosen, change, field.options.len()), selected);
        Ok(Step::Stay)
    }
}

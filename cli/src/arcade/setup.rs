//! The choices for a new game.

use super::{
    canvas::{centre, part, Canvas, ACCENT, FAINT},
    input::{cycle, Input, Key},
    screen::{Screen, Step},
    seating::{self, Order},
    table,
    venue::{Venue, HUMANS},
};
use crate::{
    chain::Client,
    contracts::solitaire,
    games::{
        gangwars::{roster::Roster, text},
        Kind,
    },
};
use anyhow::Result;
use inkade_rules::{gangwars::Character, klondike::Difficulty};
use inkade_table::duel::Clock;
use inkade_traits::Balance;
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
}

impl Setup {
    pub fn new(kind: Kind, venue: &Venue) -> Self {
        let field = |label, options: &[&str]| Field {
            label,
            options: options.iter().map(|option| (*option).into()).collect(),
            chosen: 0,
        };
        let stakes = STAKES.map(|tokens| {
            if tokens == 0 {
                "none".into()
            } else {
                venue.amount(tokens * venue.token.one())
            }
        });
        let stake = Field { label: Label::Stake, options: stakes.into(), chosen: 0 };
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
                let roster: Vec<_> = if venue.is_embedded() {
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
        fields.retain(|field| venue.is_embedded() || field.label != Label::People);
        Self { kind, fields, selected: 0 }
    }

    fn chosen(&self, label: Label) -> usize {
        self.fields.iter().find(|field| field.label == label).map_or(0, |field| field.chosen)
    }

    /// The order, and how many seats the game has.
    fn order(&self) -> (Order, usize) {
        match (self.kind, self.kind.duel()) {
            (_, Some(kind)) => {
                let first = kind.start().turn();
                let (_, base_seconds, increment_seconds) = CLOCKS[self.chosen(Label::Clock)];
                (
                    Order::Duel {
                        kind,
                        side: [first, !first][self.chosen(Label::Side)],
                        clock: Clock { base_seconds, increment_seconds },
                    },
                    2,
                )
            }
            (Kind::Rhascau, _) => (Order::Rhascau, 4),
            (Kind::Solitaire, _) => {
                let difficulty = [Difficulty::Normal, Difficulty::Easy][self.chosen(Label::Deal)];
                (Order::Solitaire { difficulty, casual: self.chosen(Label::Cards) == 1 }, 1)
            }
            _ => {
                let team_size = 5 - self.chosen(Label::Teams);
                (
                    Order::Gangwars {
                        team_size: team_size as u8,
                        character: self.chosen(Label::Fighter) as u8,
                    },
                    2 * team_size,
                )
            }
        }
    }

    /// Starts the game, after asking if it costs anything.
    pub fn start(&self, venue: &mut Venue) -> Result<Step> {
        venue.user()?;
        let (order, seats) = self.order();
        let kind = self.kind;
        let people = 1 + self.chosen(Label::People);
        let mut stake = STAKES[self.chosen(Label::Stake)] * venue.token.one();
        let mut question = format!("Stake {} on a new game of {kind}?", venue.token.show(stake));
        if let Order::Solitaire { casual: false, .. } = order {
            let contract = venue.contract(kind);
            stake = venue.chain().view(solitaire(contract).dealing())?.price;
            question = format!("Pay the dealer {} for this game?", venue.token.show(stake));
        } else if kind == Kind::Rhascau && !venue.is_embedded() {
            question += " At an open table, two players can collude.";
        }
        let job = Box::new(move |venue: &mut Venue| {
            let id = seating::create(venue, 0, order, stake)?;
            // On a node the other seats are for other people. Here guests, and then bots, take them.
            let others = (1..people).chain(HUMANS..venue.players.len()).chain(people..HUMANS);
            for who in others.take(if venue.is_embedded() { seats - 1 } else { 0 }) {
                seating::join(venue, who, kind, id, stake)?;
            }
            table::open(venue, kind, id)
        });
        Ok(if stake > 0 { Step::Ask(question, job) } else { Step::Send(job) })
    }
}

impl Screen for Setup {
    fn title(&self) -> String {
        self.kind.to_string()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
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
        let note = match (self.kind, venue.is_embedded()) {
            (Kind::Gangwars, true) => "If you have a loot crate, your fighter spends it.",
            (Kind::Gangwars, false) => "This opens a casual battle, for others to join.",
            (Kind::Solitaire, _) => "Nobody but the dealer knows a card before it is turned.",
            (_, true) => "The real contracts run on a chain in this program.",
            (_, false) => "This opens a table for others to join.",
        };
        canvas.put(part(inner, (0, inner.height - 2), (inner.width, 1)), note.fg(FAINT));
    }

    fn keys(&self, _venue: &Venue) -> Vec<Key> {
        vec![
            Key::group("↑↓", "choose"),
            Key::group("←→", "change"),
            Key::ENTER.does("start"),
            Key::ESCAPE.does("back"),
        ]
    }

    fn input(&mut self, input: Input, venue: &mut Venue) -> Result<Step> {
        let (change, selected) = match (&input, input.arrow()) {
            (Input::Key(KeyCode::Enter), _) => return self.start(venue),
            (Input::Key(KeyCode::Esc | KeyCode::Char('q')), _) => return Ok(Step::Back),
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

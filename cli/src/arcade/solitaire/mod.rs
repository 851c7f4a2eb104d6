//! The cards of solitaire.

mod view;

use super::{
    backend::Backend,
    board::Board,
    canvas::Canvas,
    input::{cycle, Input, Key},
    screen::{sending, sending_overdue, Job, Step},
};
use ::solitaire::{Phase, SolitaireView};
use anyhow::{Context, Result};
use inkade_core::{
    call::AnyCall,
    contracts::solitaire,
    due::{GameRef, View},
    games::{
        order::Order,
        solitaire::{
            bot,
            picker::{check, Picker},
            text,
        },
    },
    site::Stage,
};
use inkade_native::{chain::Client, games::solitaire::live::LiveCards};
use inkade_rules::klondike::{Move, Place, COLUMNS};
use ratatui::{crossterm::event::KeyCode, layout::Rect};
use std::time::Duration;

/// The number of a click on the face-down deck. Those below it are the places.
const STOCK: usize = 12;

pub struct SolitaireBoard {
    game_ref: GameRef,
    /// With all that is known of it, if it is live.
    view: SolitaireView,
    /// Whether its cards are turned off the chain.
    is_live: bool,
    cursor: usize,
    picker: Picker,
}

fn place(number: usize) -> Place {
    Place::all().nth(number).unwrap_or(Place::Deck)
}

fn open_live(backend: &mut Backend, game_ref: GameRef) -> Result<Option<LiveCards>> {
    let player = backend.players.first().cloned();
    backend
        .session()
        .map_or(Ok(None), |session| LiveCards::open(session, game_ref, player.as_ref()))
}

/// Takes a live game to the chain, where it goes on or can be voided.
fn contest(backend: &mut Backend, game_ref: GameRef) -> Result<Step> {
    let live = open_live(backend, game_ref)?.context("This game is on the chain already.")?;
    let (task, view) = (live.contest()?, live.view()?);
    sending(0, game_ref, &view.table, task.call)(backend)?;
    Ok(Step::Say(
        "The game goes on on the chain. Make your move again once the dealer has answered.".into(),
    ))
}

/// Has the site's dealer take some moves, and tells how the game stands there.
fn send_live(
    backend: &mut Backend,
    game_ref: GameRef,
    moves: &[Move],
    gives_up: bool,
) -> Result<Stage> {
    open_live(backend, game_ref)?.map_or(Ok(Stage::Waiting), |mut live| live.send(moves, gives_up))
}

impl SolitaireBoard {
    pub fn load(backend: &mut Backend, game_ref: GameRef) -> Result<Self> {
        Ok(Self {
            game_ref,
            view: backend.chain().ask(solitaire(game_ref.contract).game(game_ref.id))?,
            is_live: false,
            cursor: 0,
            picker: Picker::default(),
        })
    }

    fn player(&self, backend: &Backend) -> Option<usize> {
        backend.holder(&self.view.table, 0).filter(|_| self.view.table.end().is_none())
    }

    fn is_dealer_late(&self, backend: &Backend) -> bool {
        self.view.awaits_dealer() && backend.now >= self.view.table.deadline
    }

    fn play(&mut self, who: usize, actions: Vec<Move>) -> Result<Step> {
        self.picker = Picker::default();
        check(&self.view, &actions)?;
        if self.is_live {
            let game_ref = self.game_ref;
            return Ok(Step::Send(Box::new(move |backend| {
                match send_live(backend, game_ref, &actions, false)? {
                    Stage::Closed => contest(backend, game_ref),
                    _ => Ok(Step::Stay),
                }
            })));
        }
        let call = AnyCall::new(solitaire(self.game_ref.contract).play(self.game_ref.id, actions));
        let send = sending(who, self.game_ref, &self.view.table, call);
        Ok(Step::Send(Box::new(move |backend| {
            send(backend)?;
            // The embedded chain's dealer answers at once.
            backend.house().map_or(Ok(()), |(local, rng)| local.deal(rng)).map(|()| Step::Stay)
        })))
    }

    fn choose(&mut self, who: usize, chosen: Place) -> Result<Step> {
        let action = self.picker.choose(&self.view.klondike, chosen)?;
        action.map_or(Ok(Step::Stay), |action| self.play(who, vec![action]))
    }
}

impl Board for SolitaireBoard {
    fn view(&self) -> &dyn View {
        &self.view
    }

    fn again(&self, _seat: u8, _venue: &Backend) -> Order {
        Order::Solitaire { difficulty: self.view.difficulty, casual: self.view.casual }
    }

    /// Through the dealer, the chain gets the moves too.
    fn resignation(&self) -> Option<Job> {
        let game_ref = self.game_ref;
        let resign = AnyCall::new(solitaire(game_ref.contract).resign(game_ref.id));
        let on_chain = sending(0, game_ref, &self.view.table, resign);
        let job: Job = Box::new(move |backend| match send_live(backend, game_ref, &[], true) {
            Ok(Stage::Dealing) => Ok(Step::Stay),
            _ => on_chain(backend),
        });
        self.is_live.then_some(job)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.view.phase == Phase::Move { 400 } else { 100 })
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        let mut live = open_live(backend, self.game_ref)?;
        self.is_live = live.is_some();
        self.view = match &mut live {
            Some(live) => {
                // With the site gone, the cards that this computer has are still shown.
                let _ = live.catch_up();
                SolitaireView { since: backend.now, ..live.view()? }
            }
            None => {
                backend.chain().ask(solitaire(self.game_ref.contract).game(self.game_ref.id))?
            }
        };
        Ok(())
    }

    fn chore(&mut self, backend: &mut Backend) -> Result<bool> {
        if self.is_live && self.player(backend).is_some() && self.view.klondike.is_card_due() {
            let is_dealt = send_live(backend, self.game_ref, &[], false)? == Stage::Dealing;
            return self.refresh(backend).map(|()| is_dealt);
        }
        if self.player(backend).is_none() || !self.view.awaits_dealer() {
            return Ok(false);
        }
        backend.house().map_or(Ok(false), |(local, rng)| local.deal(rng).map(|()| true))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        self.draw_all(canvas, area, backend);
    }

    fn keys(&self, backend: &Backend) -> Vec<Key> {
        let way_out =
            self.player(backend).filter(|_| self.is_live).map(|_| Key::letter('t', "to chain"));
        let keys = match self.player(backend) {
            None => Vec::new(),
            Some(_) if self.is_dealer_late(backend) => vec![Key::letter('o', "carry on as casual")],
            Some(_) if self.picker.from.is_some() => vec![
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
        };
        keys.into_iter().chain(way_out).collect()
    }

    fn input(&mut self, input: &Input, backend: &mut Backend) -> Result<Option<Step>> {
        let Some(who) = self.player(backend) else { return Ok(None) };
        let game = &self.view.klondike;
        let plan = || bot::plan(game).context("The bot sees no way on.");
        match (input, input.letter(), self.picker.from) {
            (Input::Click(STOCK), ..) | (_, Some(' '), _) => self.play(who, vec![text::draw(game)]),
            (Input::Click(number), ..) => self.choose(who, place(*number)),
            (Input::Key(KeyCode::Enter), ..) => self.choose(who, place(self.cursor)),
            (Input::Key(KeyCode::Esc), _, Some(_)) => {
                self.picker.from = None;
                Ok(Step::Stay)
            }
            (_, Some('w'), _) => self.choose(who, Place::Deck),
            (_, Some('p'), Some(from)) => self.choose(who, from),
            (_, Some('p'), None) => Ok(Step::Say(
                "Pick a card first. To take one off a pile, click it or use ←→ and Enter.".into(),
            )),
            (_, Some('h'), _) => Ok(Step::Say(format!("Try: {}", text::describe(game, &plan()?)))),
            (_, Some('a'), _) => self.play(who, plan()?),
            (_, Some('t'), _) if self.is_live => {
                let game_ref = self.game_ref;
                let question = "Take the game to the chain? Each card then takes two blocks.";
                Ok(Step::Ask(question.into(), Box::new(move |backend| contest(backend, game_ref))))
            }
            (_, Some('o'), _) if self.is_dealer_late(backend) => {
                let call =
                    AnyCall::new(solitaire(self.game_ref.contract).carry_on(self.game_ref.id));
                Ok(Step::Send(sending_overdue(who, self.game_ref, &self.view.table, call)))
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

//! A game of any kind, and what it waits for.

use crate::{
    bridge::{forms, give, take, Answer, Trouble},
    live::{self, decode, Live},
    node::{self, ask},
    game_ref::{Kind, GameRef},
    table::Table,
};
use ::gangwars::GangwarsView;
use ::rhascau::RhascauView;
use ::solitaire::SolitaireView;
use anyhow::Result;
use ink::scale::DecodeAll;
use inkade_core::{
    address::{parse_address, Address},
    call::AnyCall,
    contracts::{duel, gangwars, rhascau, solitaire},
    due::{Awaited, Chore, Due, Exit, Role, View},
    finality::Unsettled,
};
use inkade_rules::rhascau::SEATS;
use inkade_table::duel::{self as duels, Duel, DuelView};
use inkade_traits::BlockNumber;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// A game as its contract shows it.
pub enum Shown {
    Duel(DuelView),
    Race(RhascauView),
    Deal(SolitaireView),
    Fight(GangwarsView),
}

impl Shown {
    /// In the best block, or in the one given.
    pub async fn read(game_ref: GameRef, block: Option<BlockNumber>) -> Result<Self> {
        let GameRef { kind, contract: Address(contract), id } = game_ref;
        Ok(match kind {
            Kind::Chess | Kind::Checkers => Self::Duel(ask(block, duel(contract).game(id)).await?),
            Kind::Rhascau => Self::Race(ask(block, rhascau(contract).game(id)).await?),
            Kind::Solitaire => Self::Deal(ask(block, solitaire(contract).game(id)).await?),
            Kind::Gangwars => Self::Fight(ask(block, gangwars(contract).game(id)).await?),
        })
    }

    pub fn view(&self) -> &dyn View {
        match self {
            Self::Duel(view) => view,
            Self::Race(view) => view,
            Self::Deal(view) => view,
            Self::Fight(view) => view,
        }
    }

    pub fn exit(&self, game_ref: GameRef, exit: Exit) -> AnyCall {
        let call = match self {
            Self::Duel(_) => DuelView::exit,
            Self::Race(_) => RhascauView::exit,
            Self::Deal(_) => SolitaireView::exit,
            Self::Fight(_) => GangwarsView::exit,
        };
        call(game_ref.into(), exit)
    }

    /// A number that changes with each move, so that a move names the position it was made in.
    pub fn step(&self) -> u32 {
        match self {
            Self::Duel(view) => view.progress.plies,
            Self::Race(view) => {
                u32::from_be_bytes([0, view.race.round, view.race.mover, view.rolls_played as u8])
            }
            Self::Deal(view) => view.moves,
            Self::Fight(view) => view.battle.rounds.into(),
        }
    }

    pub fn form(&self, game_ref: GameRef, live: Option<&duels::live::Live>) -> Game {
        let (capacity, clock) = match self {
            Self::Duel(view) => (2, Some(view.progress.clock)),
            Self::Race(_) => (SEATS, None),
            Self::Deal(_) => (1, None),
            Self::Fight(view) => (2 * view.terms.format.team_size(), None),
        };
        Game {
            game_ref,
            bytes: hex::encode(self.view().encoded()),
            table: self.view().table().into(),
            step: self.step(),
            capacity,
            live: live.map(Live::from),
            clock: clock.map(|clock| Clock {
                base: clock.base_seconds,
                increment: clock.increment_seconds,
            }),
        }
    }
}

forms! {
    /// In seconds.
    #[derive(Clone, Copy, Deserialize)]
    pub struct Clock {
        pub base: u32,
        pub increment: u32,
    }

    pub struct Game {
        game_ref: GameRef,
        /// All of it, for the core to read again.
        bytes: String,
        table: Table,
        /// It changes with each move.
        step: u32,
        /// How many seats it has.
        capacity: u8,
        clock: Option<Clock>,
        live: Option<Live>,
    }

    #[derive(Deserialize)]
    pub struct Encoded {
        pub bytes: String,
    }

    /// As much of a `Game` as the core needs back.
    #[derive(Deserialize)]
    pub struct Seen {
        pub game_ref: GameRef,
        bytes: String,
        pub live: Option<Encoded>,
    }

    pub enum Awaiting {
        Players,
        Seats,
        Dealer,
        /// Something that takes no decision.
        Chore,
        Nothing,
    }

    pub struct Outlook {
        on: Awaiting,
        seats: Vec<u8>,
        /// What the chore is, as in "… is due".
        chore: Option<String>,
    }
}

impl From<Clock> for duels::Clock {
    fn from(Clock { base, increment }: Clock) -> Self {
        Self { base_seconds: base, increment_seconds: increment }
    }
}

impl Seen {
    pub fn view<V: DecodeAll>(&self) -> Result<V> {
        decode(&self.bytes)
    }

    pub fn shown(&self) -> Result<Shown> {
        Ok(match self.game_ref.kind {
            Kind::Chess | Kind::Checkers => Shown::Duel(self.view()?),
            Kind::Rhascau => Shown::Race(self.view()?),
            Kind::Solitaire => Shown::Deal(self.view()?),
            Kind::Gangwars => Shown::Fight(self.view()?),
        })
    }
}

pub async fn read(game_ref: GameRef) -> Result<Game> {
    Ok(match live::read(game_ref).await? {
        Some(game) => Shown::Duel(game.view).form(game_ref, Some(&game.live)),
        None => Shown::read(game_ref, None).await?.form(game_ref, None),
    })
}

#[wasm_bindgen(js_name = readGame)]
pub async fn read_game(game_ref: Ts<GameRef>) -> Answer<Game> {
    give(read(take(game_ref)?).await?)
}

/// What a fork could still undo of a game's money, in words, given the newest final block.
#[wasm_bindgen(js_name = readUnsettled)]
pub async fn read_unsettled(game: Ts<Seen>, settled: u32) -> Result<Option<String>, Trouble> {
    let game = take(game)?;
    // The game, or its contract, may be newer than that block.
    let settled = Shown::read(game.game_ref, Some(settled)).await.ok();
    let settled = settled.as_ref().map(|shown| shown.view().table());
    Ok(Unsettled::of(game.shown()?.view().table(), settled).map(|it| it.words().into()))
}

/// What a game waits for now, as a wallet sees it.
#[wasm_bindgen]
pub fn outlook(game: Ts<Seen>, wallet: Option<String>) -> Answer<Outlook> {
    let shown = take(game)?.shown()?;
    let wallet = wallet.as_deref().map(parse_address).transpose()?;
    let role = wallet.map_or(Role::Anyone, |wallet| Role::of(wallet, shown.view().table()));
    let due = shown.view().due(role, node::now());
    let (on, chore) = match &due {
        Due::Send(due_call) => (Awaiting::Chore, Some(due_call.chore)),
        Due::Wait { on: Awaited::Players, .. } => (Awaiting::Players, None),
        Due::Wait { on: Awaited::Seats(_), .. } => (Awaiting::Seats, None),
        Due::Wait { on: Awaited::Dealer, .. } => (Awaiting::Dealer, None),
        Due::Nothing => (Awaiting::Nothing, None),
    };
    give(Outlook { on, seats: due.seats().into(), chore: chore.map(|chore| name(chore).into()) })
}

/// A chore in the words of a player, who need not know of secrets.
fn name(chore: Chore) -> &'static str {
    match chore {
        Chore::CloseLobby => "Closing the table",
        Chore::Cut => "Shuffling",
        Chore::Reveal => "Getting ready",
        Chore::Run => "Fighting",
        Chore::Finish => "Finishing",
        Chore::Report => "Counting the points",
        Chore::Claim => "Collecting crates",
        _ => "Going on",
    }
}

//! Rhascau: the race, a turn that is being put together, and the turns so far.

use crate::{
    bridge::{forms, give, take, Answer},
    game::Seen,
    game_ref::GameRef,
    wallet::Me,
};
use ::rhascau::{RhascauView, Step};
use anyhow::Result;
use inkade_core::{
    games::rhascau::{bot, mover, picker, text, warnings, Replay, Retold, Turn},
    notation::snake,
};
use inkade_rules::rhascau::{tile, Action, RhascauPosition, Skill, Target, SEATS};
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub enum Power {
        Dash,
        Root,
        Bonus,
        Destroy,
    }

    pub struct Vehicle {
        name: String,
        /// How far it has come, unless it is in its base.
        progress: Option<u8>,
        is_rooted: bool,
    }

    pub struct Cooldown {
        power: Power,
        /// In how many rounds it is ready, unless it is used up.
        rounds: Option<u8>,
    }

    pub struct Racer {
        /// The tile that each progress stands for.
        tiles: Vec<u8>,
        vehicles: Vec<Vehicle>,
        skills: Vec<Cooldown>,
    }

    pub struct Race {
        racers: Vec<Racer>,
        round: u8,
        is_rapid: bool,
    }

    /// Where a vehicle was destroyed.
    pub struct Wreck {
        seat: u8,
        name: String,
        tile: u8,
    }

    pub struct Rhascau {
        race: Race,
        #[tsify(type = "('awaited' | 'present' | 'absent' | 'returning' | 'resigned')[]")]
        presence: Vec<String>,
        /// The seat whose turn it is.
        mover: Option<u8>,
        turn_seconds: u32,
        is_casual: bool,
    }

    /// Something that can be done with a roll.
    pub struct Choice {
        code: String,
        /// The vehicle that moves or is deployed. A pass has none.
        vehicle: Option<u8>,
        is_deploy: bool,
        /// The tile on which it lands.
        landing: Option<u8>,
        power: Option<Power>,
        /// The name of the vehicle at which the skill points.
        target: Option<String>,
        /// The names of the vehicles that it sends home.
        victims: Vec<String>,
    }

    /// A turn that is not sent yet.
    pub struct Draft {
        race: Race,
        /// The rolls that are left, as far as they are certain. With none, the turn is whole.
        rolls: Vec<u8>,
        choices: Vec<Choice>,
        /// The code of the choice that a bot would make.
        advice: Option<String>,
        /// For each skill, in a racer's order, why it cannot go with the roll if no choice has it.
        obstacles: Vec<String>,
        wrecks: Vec<Wreck>,
        /// What has been played so far.
        words: String,
    }

    pub struct Frame {
        seat: u8,
        round: u8,
        roll: u8,
        words: String,
        wrecks: Vec<Wreck>,
        /// The race after it.
        race: Race,
    }

    pub struct Frames(Vec<Frame>);
}

impl From<&RhascauPosition> for Race {
    fn from(race: &RhascauPosition) -> Self {
        let racer = |(seat, racer): (u8, &inkade_rules::rhascau::Racer)| {
            let vehicle = |(vehicle, it): (u8, &inkade_rules::rhascau::Vehicle)| Vehicle {
                name: text::name(Target { seat, vehicle }),
                progress: it.progress,
                is_rooted: it.rooted,
            };
            let mut waits = text::cooldowns(racer, race.round).into_iter();
            let cooldown =
                |power| Cooldown { power, rounds: waits.next().map(|(_, rounds)| rounds) };
            Racer {
                tiles: (0..=inkade_rules::rhascau::LAP)
                    .map(|progress| tile(seat, progress))
                    .collect(),
                vehicles: (0..).zip(&racer.vehicles).map(vehicle).collect(),
                skills: [Power::Dash, Power::Root, Power::Bonus, Power::Destroy]
                    .map(cooldown)
                    .into(),
            }
        };
        let racers = (0..).zip(&race.racers).map(racer).collect();
        Self { racers, round: race.round, is_rapid: race.is_rapid() }
    }
}

#[wasm_bindgen(js_name = rhascauOf)]
pub fn rhascau_of(game: Ts<Seen>) -> Answer<Rhascau> {
    let view: RhascauView = take(game)?.view()?;
    give(Rhascau {
        race: (&view.race).into(),
        presence: view.presence.map(snake).into(),
        mover: mover(&view),
        turn_seconds: view.turn_seconds,
        is_casual: view.casual,
    })
}

/// A race before its first turn.
#[wasm_bindgen(js_name = startingRace)]
pub fn starting_race() -> Answer<Race> {
    give((&RhascauPosition::default()).into())
}

/// The player's turn, after some choices.
pub fn compose_turn(
    me: &Me,
    game_ref: GameRef,
    view: &RhascauView,
    codes: &[String],
) -> Result<Turn> {
    let mut turn = Turn::begin(me, game_ref.contract.0, view)?;
    text::play(&mut turn, codes)?;
    Ok(turn)
}

/// The vehicles that are on the ring in one position, and in their bases in another.
fn wrecks(before: &RhascauPosition, after: &RhascauPosition) -> Vec<Wreck> {
    let wreck = |tile| {
        let there @ Target { seat, vehicle } = before.occupant(tile)?;
        let later = after.racers[usize::from(seat)].vehicles[usize::from(vehicle)];
        later.progress.is_none().then(|| Wreck { seat, name: text::name(there), tile })
    };
    (0..inkade_rules::rhascau::LAP).filter_map(wreck).collect()
}

fn choice(before: &RhascauPosition, roll: u8, action: Action) -> Option<Choice> {
    let seat = before.mover;
    let mut after = *before;
    after.play(roll, action).ok()?;
    let progress = |race: &RhascauPosition, Target { seat, vehicle }| {
        race.racers[usize::from(seat)].vehicles[usize::from(vehicle)].progress
    };
    let is_deployed = |vehicle: &u8| {
        let own = Target { seat, vehicle: *vehicle };
        progress(before, own).is_none() && progress(&after, own).is_some()
    };
    let (vehicle, skill) = match action {
        Action::Move { vehicle, skill } => (Some(vehicle), skill),
        _ => ((0..SEATS).find(is_deployed), None),
    };
    let cast = skill.map(|skill| match skill {
        Skill::Dash(vehicle) => (Power::Dash, Some(Target { seat, vehicle })),
        Skill::Root(target) => (Power::Root, Some(target)),
        Skill::Bonus => (Power::Bonus, None),
        Skill::Destroy(target) => (Power::Destroy, Some(target)),
    });
    let (power, target) = cast.unzip();
    Some(Choice {
        code: text::write(action),
        vehicle,
        is_deploy: action == Action::Deploy,
        landing: vehicle
            .and_then(|vehicle| Some(tile(seat, progress(&after, Target { seat, vehicle })?))),
        power,
        target: target.flatten().map(text::name),
        victims: wrecks(before, &after).into_iter().map(|wreck| wreck.name).collect(),
    })
}

#[wasm_bindgen(js_name = draftOf)]
pub fn draft_of(game: Ts<Seen>, me: Ts<Me>, codes: Vec<String>) -> Answer<Draft> {
    let game = take(game)?;
    let mut view: RhascauView = game.view()?;
    let turn = compose_turn(&take(me)?, game.game_ref, &view, &codes)?;
    let choices = |roll| {
        let legal = turn.race.legal_actions(roll).into_iter();
        legal.filter_map(|action| choice(&turn.race, roll, action)).collect()
    };
    let seat = view.race.mover;
    let obstacle = |power| {
        turn.roll()
            .map_or("Your rolls are played", |roll| warnings::obstacle(&turn.race, roll, power))
    };
    let powers =
        [picker::Power::Dash, picker::Power::Root, picker::Power::Bonus, picker::Power::Destroy];
    give(Draft {
        obstacles: powers.map(|power| obstacle(power).into()).into(),
        wrecks: wrecks(&view.race, &turn.race),
        race: (&turn.race).into(),
        rolls: turn.rolls(),
        choices: turn.roll().map(choices).unwrap_or_default(),
        advice: turn.roll().map(|roll| text::write(bot::choose(&turn.race, roll))),
        words: text::narrate(&mut view.race, seat, &turn.steps),
    })
}

/// Every roll that has been played, with what was done with it.
#[wasm_bindgen(js_name = readFrames)]
pub async fn read_frames(game: Ts<Seen>) -> Answer<Frames> {
    let game = take(game)?;
    let events = game.events().await?;
    let mut frames = Vec::new();
    for Retold { played, mut before, after } in Replay::of(game.game_ref.into(), &events)?.turns {
        for (step @ Step { roll, .. }, race) in played.steps.iter().zip(&after) {
            let wrecks = wrecks(&before, race);
            let words = text::narrate(&mut before, played.seat, std::slice::from_ref(step));
            let (seat, round) = (played.seat, played.round);
            frames.push(Frame { seat, round, roll: *roll, words, wrecks, race: race.into() });
        }
    }
    give(Frames(frames))
}

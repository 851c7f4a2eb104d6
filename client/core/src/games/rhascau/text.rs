//! A race as people read and type it. Seats are A to D, and vehicles 1 to 4.

use super::Turn;
use crate::{notation::excerpt, wording::Explain};
use ::rhascau::Step;
use anyhow::{Context, Result};
use inkade_rules::rhascau::{Action, Racer, RhascauPosition, Skill, Target, LAP, SEATS};

/// How many tiles there are across the drawn ring, and down it.
pub const RING: (u8, u8) = (14, 8);

/// A seat's letter.
pub fn letter(seat: u8) -> char {
    char::from(b'A' + seat % SEATS)
}

/// A vehicle's name, such as `B2`.
pub fn name(Target { seat, vehicle }: Target) -> String {
    format!("{}{}", letter(seat), vehicle + 1)
}

/// The column and the row at which a tile is drawn, clockwise from the top left.
pub fn game_ref(tile: u8) -> (u8, u8) {
    let (right, bottom) = (RING.0 - 1, RING.1 - 1);
    let along = tile % (LAP / 2);
    let (column, row) = (along.min(right), along.saturating_sub(right));
    if tile < LAP / 2 {
        (column, row)
    } else {
        (right - column, bottom - row)
    }
}

/// What is drawn on a tile: a vehicle, with `*` if it is rooted, or a spawn's small letter.
pub fn cell(race: &RhascauPosition, tile: u8) -> String {
    match race.occupant(tile) {
        Some(there) => {
            let rooted =
                race.racers[usize::from(there.seat)].vehicles[usize::from(there.vehicle)].rooted;
            format!("{}{}", name(there), if rooted { "*" } else { " " })
        }
        None if tile % 10 == 0 => format!("({})", letter(tile / 10).to_ascii_lowercase()),
        None => " . ".into(),
    }
}

/// The ring.
pub fn track(race: &RhascauPosition) -> String {
    let mut grid = vec![vec!["   ".to_owned(); RING.0.into()]; RING.1.into()];
    for tile in 0..LAP {
        let (column, row) = game_ref(tile);
        grid[usize::from(row)][usize::from(column)] = cell(race, tile);
    }
    grid.iter().map(|row| format!("    {}\n", row.join(" ").trim_end())).collect()
}

/// How far each of a seat's vehicles has come.
pub fn progress(racer: &Racer) -> String {
    let each = racer
        .vehicles
        .map(|vehicle| vehicle.progress.map_or(" -".into(), |tiles| format!("{tiles:>2}")));
    each.join(" ")
}

/// Each skill that a seat has left, and in how many rounds it is ready.
pub fn cooldowns(racer: &Racer, round: u8) -> Vec<(String, u8)> {
    let ready =
        [("dash", racer.dash_ready), ("root", racer.root_ready), ("bonus", racer.bonus_ready)];
    let left = ready.into_iter().chain((!racer.destroy_used).then_some(("destroy", 0)));
    let label = |(name, ready): (&str, u8)| match ready.saturating_sub(round) {
        0 => (name.to_owned(), 0),
        rounds => (format!("{name}+{rounds}"), rounds),
    };
    left.map(label).collect()
}

/// A seat's skills: `dash` if it is ready, and `root+2` if that takes two more rounds.
pub fn skills(racer: &Racer, round: u8) -> String {
    Vec::from_iter(cooldowns(racer, round).into_iter().map(|(label, _)| label)).join(" ")
}

/// A seat's skill in words.
pub fn skill(seat: u8, skill: Skill) -> String {
    match skill {
        Skill::Dash(vehicle) => format!("Dash {}", name(Target { seat, vehicle })),
        Skill::Root(target) => format!("Root {}", name(target)),
        Skill::Bonus => "Bonus".into(),
        Skill::Destroy(target) => format!("Destroy {}", name(target)),
    }
}

/// A seat's roll and its action, in words.
pub fn describe(seat: u8, Step { roll, action }: &Step) -> String {
    let Action::Move { vehicle, skill: cast } = *action else {
        return format!("{roll}: {}", write(*action));
    };
    let cast = cast.map(|cast| skill(seat, cast) + ", ").unwrap_or_default();
    format!("{roll}: {cast}move {}", name(Target { seat, vehicle }))
}

/// A seat's steps in words, with the vehicles that they destroyed. `race` is the position
/// before them, and becomes the one after. If the steps do not fit it, they are told without that.
pub fn narrate(race: &mut RhascauPosition, seat: u8, steps: &[Step]) -> String {
    // Absent seats are passed over.
    while race.mover != seat % SEATS {
        race.end_turn();
    }
    let tell = |step: &Step| {
        let before = *race;
        let mut text = describe(seat, step);
        if race.play(step.roll, step.action).is_ok() {
            let targets =
                (0..SEATS).flat_map(|seat| (0..SEATS).map(move |vehicle| Target { seat, vehicle }));
            let is_out = |race: &RhascauPosition, Target { seat, vehicle }| {
                race.racers[usize::from(seat)].vehicles[usize::from(vehicle)].progress.is_some()
            };
            let destroyed =
                targets.filter(|target| is_out(&before, *target) && !is_out(race, *target));
            text.extend(destroyed.map(|target| format!(", {} destroyed", name(target))));
        }
        text
    };
    Vec::from_iter(steps.iter().map(tell)).join("; ")
}

/// An action as it is typed.
pub fn write(action: Action) -> String {
    let (vehicle, skill) = match action {
        Action::Deploy => return "deploy".into(),
        Action::Pass => return "pass".into(),
        Action::Move { vehicle, skill } => (vehicle + 1, skill),
    };
    match skill {
        None => vehicle.to_string(),
        Some(Skill::Dash(dashed)) => format!("{vehicle}+dash:{}", dashed + 1),
        Some(Skill::Root(target)) => format!("{vehicle}+root:{}", name(target)),
        Some(Skill::Bonus) => format!("{vehicle}+bonus"),
        Some(Skill::Destroy(target)) => format!("{vehicle}+destroy:{}", name(target)),
    }
}

/// Reads what [`write`] writes. A bare `+dash` is for the vehicle that moves.
pub fn read(typed: &str) -> Result<Action> {
    let one_of = |first: u8, text: &[u8]| match text {
        [byte] => byte.checked_sub(first).filter(|number| *number < SEATS),
        _ => None,
    };
    let own = |text: &str| one_of(b'1', text.as_bytes());
    let target = |text: &str| {
        let (seat, vehicle) = text.as_bytes().split_at_checked(1)?;
        Some(Target { seat: one_of(b'a', seat)?, vehicle: one_of(b'1', vehicle)? })
    };
    let action = |text: &str| match text.split(['+', ':']).collect::<Vec<_>>()[..] {
        ["deploy"] => Some(Action::Deploy),
        ["pass"] => Some(Action::Pass),
        [vehicle, ref rest @ ..] => {
            let skill = match *rest {
                [] => None,
                ["bonus"] => Some(Skill::Bonus),
                ["dash"] => Some(Skill::Dash(own(vehicle)?)),
                ["dash", dashed] => Some(Skill::Dash(own(dashed)?)),
                ["root", enemy] => Some(Skill::Root(target(enemy)?)),
                ["destroy", enemy] => Some(Skill::Destroy(target(enemy)?)),
                _ => return None,
            };
            Some(Action::Move { vehicle: own(vehicle)?, skill })
        }
        [] => None,
    };
    action(&typed.trim().to_ascii_lowercase()).with_context(|| {
        format!("{} is not an action; write 1 to 4, deploy, pass, 1+dash:2, 1+root:B2, 1+bonus or 1+destroy:B2", excerpt(typed))
    })
}

/// Plays typed actions in a turn, and then passes if nothing else is left.
pub fn play(turn: &mut Turn, typed: &[String]) -> Result<()> {
    for word in typed.iter().flat_map(|words| words.split_whitespace()) {
        let with = turn.roll().map_or(String::new(), |roll| format!(" with a {roll}"));
        turn.play(read(word)?)
            .map_err(|error| error.refusal())
            .with_context(|| format!("cannot play {word}{with}"))?;
    }
    turn.pass_if_stuck();
    Ok(())
}

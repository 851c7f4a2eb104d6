//! A battle in words. The caller says what each seat is called.

use crate::notation::words;
use inkade_rules::gangwars::{Attack, Change, Character, Fighter, GangwarsPosition, Round};

/// The teams' names.
pub const TEAMS: [&str; 2] = ["Red", "Blue"];

/// A fighter's health as a bar of so many cells. Only the dead have an empty one.
pub fn bar(fighter: &Fighter, cells: usize) -> String {
    let full = (usize::from(fighter.health) * cells)
        .div_ceil(fighter.full_health().max(1).into())
        .min(cells);
    "█".repeat(full) + &"░".repeat(cells - full)
}

/// A fighter's weapon, kits and ailments.
pub fn gear(fighter: &Fighter) -> String {
    let mut parts = vec![fighter.weapon().map_or("fists".into(), words)];
    parts.extend(fighter.boost.map(|boost| format!("+{}", words(boost))));
    parts.extend((fighter.kits > 0).then(|| format!("{} kit", fighter.kits)));
    parts.extend((fighter.poison > 0).then(|| "poisoned".into()));
    if fighter.health == 0 {
        "down".into()
    } else {
        parts.join(", ")
    }
}

/// What sets a character apart.
pub fn profile(Character { health, dodge_chance, weapon, .. }: &Character) -> String {
    let kind = words(weapon.kind);
    let hits = weapon.number_of_hits;
    let damage = weapon.damage;
    format!(
        "{kind}, {hits} x {damage} damage at {}%, health {health}, dodge {}%",
        weapon.hit_chance / 100,
        dodge_chance / 100
    )
}

/// Both teams, with health bars.
pub fn gangs(battle: &GangwarsPosition, name: &dyn Fn(u8) -> String) -> String {
    let mut text = String::new();
    for (team, colour) in (0..).zip(TEAMS) {
        for (seat, fighter) in
            (0..).zip(&battle.fighters).filter(|(_, fighter)| fighter.team == team)
        {
            let (health, full) = (fighter.health, fighter.full_health());
            text += &format!(
                "  {colour:<5}{:<7} {} {health:>4}/{full:<4} {}\n",
                name(seat),
                bar(fighter, 20),
                gear(fighter)
            );
        }
    }
    text
}

/// A round as its title and its lines. `after` is the battle as the round left it.
pub fn narrate(
    round: &Round,
    after: &GangwarsPosition,
    name: &dyn Fn(u8) -> String,
) -> (String, Vec<String>) {
    let mut lines = Vec::new();
    let mut hurt = Vec::new();
    for Attack { attacker, target, punch, dodged, hits, criticals, damage, healed } in
        &round.attacks
    {
        hurt.push(*target);
        let (attacker, target) = (name(*attacker), name(*target));
        let effect = match (hits + criticals, criticals) {
            _ if *dodged => format!("{target} dodges {attacker}"),
            _ if *punch => format!("{attacker} punches {target} for {damage}"),
            (0, _) => format!("{attacker} misses {target}"),
            (1, 0) => format!("{attacker} hits {target} for {damage}"),
            (1, _) => format!("{attacker} hits {target} critically for {damage}"),
            (all, 0) => format!("{attacker} hits {target} {all} times for {damage}"),
            (all, _) => {
                format!("{attacker} hits {target} {all} times, {criticals} critical, for {damage}")
            }
        };
        lines.push(effect);
        lines.extend((*healed > 0).then(|| format!("{target} uses a medic kit for {healed}")));
    }
    for Change { fighter, amount } in &round.healed {
        let patient = name(*fighter);
        lines.push(if *amount == 0 {
            format!("{patient} needs no healing")
        } else {
            format!("{patient} regains {amount}")
        });
    }
    for Change { fighter, amount } in &round.poisoned {
        hurt.push(*fighter);
        lines.push(format!("poison costs {} {amount}", name(*fighter)));
    }
    let fallen = (0..)
        .zip(&after.fighters)
        .filter(|(seat, fighter)| fighter.health == 0 && hurt.contains(seat));
    lines.extend(fallen.map(|(seat, _)| format!("{} is down", name(seat))));
    (format!("Round {}, {}", round.number, words(round.mode)), lines)
}

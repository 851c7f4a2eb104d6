//! Gangwars: characters, crates, and a battle as a show.

use crate::{
    bridge::{forms, give, take, Answer},
    chain::BEST,
    game::Seen,
};
use ::gangwars::{Attested, GangwarsView};
use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use inkade_core::{
    address::{parse_address, Address},
    contracts::{crates, gangwars},
    engine::{
        seating::{self, Entrant},
        Reader,
    },
    games::gangwars::{bot::MEDIC_BELOW, sheet::Sheet, text, Replay},
    notation::words,
};
use inkade_psp34::{Id, PSP34Enumerable};
use inkade_rules::gangwars::{self as rules, Character, GangwarsPosition};

use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// A character that a site has signed, as the site sends it.
    #[derive(Deserialize)]
    pub struct Ticket {
        #[tsify(type = "unknown")]
        character: Sheet,
        #[serde(rename = "expires_at_ms")]
        expires_at: u64,
        signature: String,
    }

    /// A casual battle takes a number from the roster, and a ranked one a ticket.
    #[derive(Deserialize)]
    pub struct Recruit {
        #[tsify(optional)]
        number: Option<u8>,
        #[tsify(optional)]
        ticket: Option<Ticket>,
        /// The crate to spend.
        #[tsify(optional)]
        spend: Option<u64>,
        pub medic_below: u16,
    }

    /// How good a character is at something, from 0 to 1 beside the best of the roster.
    pub struct Talent {
        name: String,
        share: f64,
        value: String,
    }

    pub struct Hero {
        /// It tells one character from another.
        id: u32,
        #[tsify(type = "'melee' | 'ranged' | 'support'")]
        weapon: String,
        health: u16,
        kits: u8,
        talents: Vec<Talent>,
        /// The threshold for medic kits that a bot would choose.
        medic_below: u16,
    }

    pub struct Heroes(Vec<Hero>);

    pub struct Fighter {
        hero: Hero,
        team: u8,
        health: u16,
        full_health: u16,
        gear: String,
    }

    /// The fighters by seat, as a round left them.
    pub struct Scene {
        title: String,
        lines: Vec<String>,
        attackers: Vec<u8>,
        fighters: Vec<Fighter>,
    }

    pub struct Battle {
        teams: Vec<String>,
        has_kits: bool,
        /// How many crates it gives for playing, and how many more for winning.
        crates: (u8, u8),
        fighters: Vec<Fighter>,
        /// What the crates of each seat hold, once it has ended.
        loot: Vec<Vec<String>>,
        /// The start and every round, once the teams are made.
        scenes: Vec<Scene>,
    }

    pub struct Crate {
        collection: Address,
        id: u64,
        boost: String,
    }

    pub struct Crates(Vec<Crate>);
}

impl Recruit {
    pub fn entrant(&self) -> Result<Entrant> {
        let fighter = match &self.ticket {
            None => seating::Fighter::Chosen(self.number.context("choose a character")?),
            Some(Ticket { character: Sheet(character), expires_at, signature: digits }) => {
                let mut signature = [0; 65];
                hex::decode_to_slice(digits.trim_start_matches("0x"), &mut signature)?;
                let attested =
                    Attested { character: *character, expires_at: *expires_at, signature };
                seating::Fighter::Attested(attested, self.spend)
            }
        };
        Ok(Entrant { move_key: None, fighter, medic_below: self.medic_below })
    }
}

fn roster() -> impl Iterator<Item = Character> {
    (0..).map_while(Character::from_roster)
}

impl From<Character> for Hero {
    fn from(character: Character) -> Self {
        let talent = |name: &str, unit: &str, measure: fn(&Character) -> u32| {
            let best = roster().chain([character]).map(|other| measure(&other)).max().unwrap_or(0);
            let own = measure(&character);
            let share = f64::from(own) / f64::from(best.max(1));
            Talent { name: name.into(), share, value: format!("{own}{unit}") }
        };
        Self {
            id: character.nft_id as u32,
            weapon: words(character.weapon.kind),
            health: character.health,
            kits: character.medic_kits,
            talents: vec![
                talent("Health", "", |it| it.health.into()),
                talent("Damage", "", |it| {
                    u32::from(it.weapon.damage) * u32::from(it.weapon.number_of_hits)
                }),
                talent("Aim", "%", |it| {
                    (u32::from(it.weapon.hit_chance + it.hit_chance) / 100).min(100)
                }),
                talent("Dodge", "%", |it| u32::from(it.dodge_chance) / 100),
                talent("Healing", "", |it| u32::from(it.medic_kits) * u32::from(it.kit_healing)),
            ],
            medic_below: MEDIC_BELOW,
        }
    }
}

/// The characters of casual battles, by their numbers.
#[wasm_bindgen(js_name = rosterHeroes)]
pub fn roster_heroes() -> Answer<Heroes> {
    give(Heroes(roster().map(Hero::from).collect()))
}

#[wasm_bindgen(js_name = heroOf)]
pub fn hero_of(ticket: Ts<Ticket>) -> Answer<Hero> {
    give(take(ticket)?.character.0.into())
}

fn fighters(battle: &GangwarsPosition) -> Vec<Fighter> {
    let form = |fighter: &rules::Fighter| Fighter {
        hero: fighter.character.into(),
        team: fighter.team,
        health: fighter.health,
        full_health: fighter.full_health(),
        gear: text::gear(fighter),
    };
    battle.fighters.iter().map(form).collect()
}

/// A battle. `names` are what its seats are called.
#[wasm_bindgen(js_name = battleOf)]
pub fn battle_of(game: Ts<Seen>, names: Vec<String>) -> Answer<Battle> {
    let game = take(game)?;
    let view: GangwarsView = game.view()?;
    let name = |seat: u8| names.get(usize::from(seat)).cloned().unwrap_or_default();
    let mut scenes = Vec::new();
    if view.started {
        let Replay { start, rounds } = Replay::of(game.game_ref.id, &view)?;
        let (lines, attackers) = Default::default();
        let title = "The gangs face each other".into();
        scenes.push(Scene { title, lines, attackers, fighters: fighters(&start) });
        scenes.extend(rounds.iter().map(|(round, after)| {
            let (title, lines) = text::narrate(round, after, &name);
            let attackers = round.attacks.iter().map(|attack| attack.attacker).collect();
            Scene { title, lines, attackers, fighters: fighters(after) }
        }));
    }
    let loot = |(seat, _)| view.loot(seat).into_iter().map(words).collect();
    give(Battle {
        teams: text::TEAMS.map(String::from).into(),
        has_kits: view.terms.format.has_medic_kits(),
        crates: (view.terms.crates_for_playing, view.terms.crates_for_winning),
        fighters: fighters(&view.battle),
        loot: (0..).zip(&view.tickets).map(loot).collect(),
        scenes,
    })
}

/// How many of a wallet's crates are asked for at once.
const AT_ONCE: u128 = 8;

/// A wallet's crates, in the collection of a contract of Gangwars, which may be known.
#[wasm_bindgen(js_name = readCrates)]
pub async fn read_crates(
    contract: String,
    wallet: String,
    known: Option<String>,
) -> Answer<Crates> {
    let collection = match known {
        Some(known) => parse_address(&known)?,
        None => BEST.view(gangwars(parse_address(&contract)?).partners()).await?.crates,
    };
    let (loot, wallet) = (crates(collection), parse_address(&wallet)?);
    let at = async |index| {
        let Ok(Id::U64(id)) = BEST.view(loot.owners_token_by_index(wallet, index)).await? else {
            return Ok(None);
        };
        let boost = BEST.view(loot.boost_of(id)).await?.map(words);
        anyhow::Ok(boost.map(|boost| Crate { collection: Address(collection), id, boost }))
    };
    let mut found = Vec::new();
    loop {
        let first = found.len() as u128;
        found.extend(try_join_all((first..first + AT_ONCE).map(at)).await?.into_iter().flatten());
        if (found.len() as u128) < first + AT_ONCE {
            return give(Crates(found));
        }
    }
}

//! What seats gain by acting together, by the contracts' rules and with the client's bot.

use crate::fairness::typical;
use fastrand::Rng;
use inkade_core::games::rhascau::bot;
use inkade_native::chain::blake2;
use inkade_rules::{
    gangwars::GangwarsPosition,
    rhascau::{roll, Next, RhascauPosition, SEATS},
    Seed,
};
use inkade_table::chance::mix;

const RACES: u32 = 2_000;
const BATTLES: u32 = 2_000;

fn fresh(rng: &mut Rng) -> Seed {
    blake2(&rng.u64(..).to_le_bytes())
}

/// How the first two seats of a race play.
#[derive(Clone, Copy, PartialEq)]
enum Pact {
    None,
    /// Each counts the other's vehicles as its own.
    Helping,
    /// The first also knows the second's links, and withholds its own when that suits them.
    Withholding,
}

/// Plays the mover's turn, and tells whether that won.
fn turn(position: &mut RhascauPosition, seed: &Seed, pact: Pact) -> bool {
    let allies: &[u8] =
        if pact != Pact::None && position.mover < 2 { &[0, 1] } else { &[position.mover] };
    for number in 0.. {
        let roll = roll(blake2, seed, number);
        match position.play(roll, bot::choose_for(position, roll, allies)).unwrap() {
            Next::RollAgain => {}
            next => return next == Next::Won,
        }
    }
    unreachable!("every turn ends")
}

/// Whether the second seat wins at once if the first withholds, and not otherwise. Withholding
/// costs two turns, so that is when it is sure to pay.
fn withholding_wins(position: &RhascauPosition, seed: &Seed, links: &[Seed; 4]) -> bool {
    let [mut played, mut skipped] = [*position; 2];
    let revealed = mix(seed, &links[0]);
    skipped.end_turn();
    !turn(&mut played, &revealed, Pact::Helping)
        && !turn(&mut played, &mix(&revealed, &links[1]), Pact::Helping)
        && turn(&mut skipped, &mix(seed, &links[1]), Pact::Helping)
}

fn winner(pact: Pact, rng: &mut Rng) -> Option<u8> {
    let mut position = RhascauPosition::default();
    let mut seed = fresh(rng);
    let mut links = [(); SEATS as usize].map(|()| fresh(rng));
    while !position.is_out_of_rounds() {
        let seat = position.mover;
        if pact == Pact::Withholding && seat == 0 && withholding_wins(&position, &seed, &links) {
            return Some(1);
        }
        seed = mix(&seed, &std::mem::replace(&mut links[usize::from(seat)], fresh(rng)));
        if turn(&mut position, &seed, pact) {
            return Some(seat);
        }
    }
    None
}

/// How many of someone's wallets win and earn, if the last of them reveals or withholds.
fn winners(
    mut position: GangwarsPosition,
    wallets: usize,
    withholds: bool,
    seed: &Seed,
) -> (usize, usize) {
    if withholds {
        position.fighters[wallets - 1].health = 0;
    }
    position.start(blake2, seed);
    while position.play_round(blake2, seed).is_some() {}
    let (team, _) = position.result(blake2, seed).unwrap();
    let earning = &position.fighters[..wallets - usize::from(withholds)];
    (earning.len(), earning.iter().filter(|fighter| fighter.team == team).count())
}

pub fn print() {
    println!("\n| Seats A and B of Rhascau | Races that one of them wins |\n|---|--:|");
    for (name, pact) in [
        ("Each plays for itself", Pact::None),
        ("They help each other", Pact::Helping),
        ("A also withholds its link when that lets B win", Pact::Withholding),
    ] {
        let mut rng = Rng::with_seed(1);
        let wins =
            (0..RACES).filter(|_| winner(pact, &mut rng).is_some_and(|seat| seat < 2)).count();
        println!("| {name} | {:.0}% |", 100.0 * wins as f64 / f64::from(RACES));
    }

    println!("\n| One person's wallets in a battle of ten | Battles in which withholding earns more crates |\n|--:|--:|");
    for wallets in 1..=3 {
        let mut rng = Rng::with_seed(1);
        let pays = |_: &u32| {
            let fighters = (0..10).map(|_| typical(&mut rng)).collect();
            let position = GangwarsPosition { fighters, ..GangwarsPosition::new(u32::MAX, 100) };
            // One crate for playing and one for winning, as `gangwars create` sets by default.
            let [revealed, withheld] = [false, true].map(|withholds| {
                let (playing, winning) =
                    winners(position.clone(), wallets, withholds, &fresh(&mut rng));
                playing + winning
            });
            withheld > revealed
        };
        println!(
            "| {wallets} | {:.0}% |",
            100.0 * (0..BATTLES).filter(pays).count() as f64 / f64::from(BATTLES)
        );
    }
}

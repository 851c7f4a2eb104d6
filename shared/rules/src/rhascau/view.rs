//! A race as players see it: its picture, and what can be done.

use super::{Action, Race, Skill, Target, Vehicle, LAP, SEATS};
use crate::{ascii::write_number, Text};
use alloc::vec::Vec;

impl Race {
    /// The ring from tile 0, with a seat's number for each vehicle. Then a row for
    /// each seat, with each vehicle's progress, `-` in the base and `*` if rooted.
    pub fn rows(&self) -> Vec<Text> {
        let (mut ring, mut rows) = (Vec::new(), Vec::new());
        for tile in 0..LAP {
            ring.push(self.occupant(tile).map_or(b'.', |there| b'0' | there.seat));
        }
        rows.push(Text(ring));
        for (seat, racer) in (b'0'..).zip(&self.racers) {
            let mut row = Vec::from([seat, b':']);
            for Vehicle { progress, rooted } in &racer.vehicles {
                row.push(b' ');
                match progress {
                    Some(progress) => write_number(&mut row, (*progress).into()),
                    None => row.push(b'-'),
                }
                if *rooted {
                    row.push(b'*');
                }
            }
            rows.push(Text(row));
        }
        rows
    }

    /// Every legal action for a roll. There is always one.
    pub fn legal_actions(&self, roll: u8) -> Vec<Action> {
        let targets =
            (0..SEATS).flat_map(|seat| (0..SEATS).map(move |vehicle| Target { seat, vehicle }));
        let skills = (0..SEATS)
            .map(Skill::Dash)
            .chain([Skill::Bonus])
            .chain(targets.clone().map(Skill::Root))
            .chain(targets.map(Skill::Destroy));
        let moves = [None]
            .into_iter()
            .chain(skills.map(Some))
            .flat_map(|skill| (0..SEATS).map(move |vehicle| Action::Move { vehicle, skill }));
        let actions = [Action::Deploy, Action::Pass].into_iter().chain(moves);
        actions.filter(|action| { *self }.play(roll, *action).is_ok()).collect()
    }
}

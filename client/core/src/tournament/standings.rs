//! The order of the players. The tie-breaks are those of the FIDE handbook, C.07, as of 2026.

use super::Sheet;
use ::tournament::Pairing;
use inkade_rules::{
    tournament::{Score, System},
    Side,
};
use inkade_traits::Balance;
use std::cmp::Reverse;

/// A player's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outing {
    /// The board.
    pub pairing: Pairing,
    /// The player's side.
    pub side: Side,
}

impl Outing {
    /// The seat across the board, unless it is a bye.
    pub fn opponent(&self) -> Option<u8> {
        self.pairing.board.player(!self.side)
    }
}

/// A line of the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The player's seat, which is their number at the start.
    pub seat: u8,
    /// The place, from 1. Those who are level on points share one, as they do its prize.
    pub place: u8,
    /// The score, in halves.
    pub half_points: u32,
    /// The sum of the opponents' scores, in halves.
    pub buchholz: u32,
    /// The same, each weighted by the result against it, in quarters.
    pub sonneborn_berger: u32,
    /// The prize, if the tournament ended now.
    pub prize: Balance,
    /// Each round, unless the player was not paired in it.
    pub outings: Vec<Option<Outing>>,
}

impl Sheet {
    fn outings(&self, seat: u8) -> Vec<Option<Outing>> {
        let own = |pairing: &Pairing| {
            Some(Outing { pairing: *pairing, side: pairing.board.side_of(seat)? })
        };
        self.rounds.iter().map(|round| round.iter().find_map(own)).collect()
    }

    /// The players by score, then Buchholz, then Sonneborn-Berger, then rating.
    pub fn standings(&self) -> Vec<Standing> {
        let (entrants, rounds) = (&self.event.entrants, self.rounds.len() as u32);
        let is_swiss = self.event.terms.system != System::RoundRobin;
        let score = |seat: u8| u32::from(entrants[usize::from(seat)].half_points);
        let all = Vec::from_iter((0..entrants.len() as u8).map(|seat| self.outings(seat)));
        // For the sake of their opponents, a player who has left draws the rest of a Swiss.
        let adjusted = |seat| {
            score(seat) + all[usize::from(seat)].iter().filter(|it| it.is_none()).count() as u32
        };
        let standing = |(seat, prize)| {
            let (own, outings) = (score(seat), all[usize::from(seat)].clone());
            let (mut buchholz, mut sonneborn_berger) = (0, 0);
            for outing in outings.iter().filter(|it| it.is_none_or(|it| it.pairing.score.is_some()))
            {
                let result = outing.and_then(|it| Some((it.pairing.score?, it.side)));
                let is_played = result.is_some_and(|(score, _)| Score::is_played(score));
                // In a Swiss, a round without a game counts as one against a player much like oneself.
                let strength = match outing.and_then(|it| it.opponent()) {
                    Some(opponent) if is_played || !is_swiss => adjusted(opponent),
                    Some(opponent) => own.min(adjusted(opponent)),
                    None if is_swiss => own.min(rounds),
                    None => 0,
                };
                buchholz += strength;
                sonneborn_berger +=
                    strength * result.map_or(0, |(it, side)| it.half_points(side).into());
            }
            let above = entrants.iter().filter(|it| u32::from(it.half_points) > own).count();
            Standing {
                seat,
                place: above as u8 + 1,
                half_points: own,
                buchholz,
                sonneborn_berger,
                prize,
                outings,
            }
        };
        let mut standings = Vec::from_iter((0..).zip(self.event.prizes()).map(standing));
        let rating = |seat: u8| entrants[usize::from(seat)].rating;
        standings.sort_by_key(|it| {
            Reverse((it.half_points, it.buchholz, it.sonneborn_berger, rating(it.seat)))
        });
        standings
    }
}

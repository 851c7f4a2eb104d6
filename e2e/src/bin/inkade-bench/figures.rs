//! Costs, and the JSON that a game's measurements become.

use inkade_core::{call::Outcome, games::Kind};
use inkade_native::bundle::Bundle;
use serde_json::{json, Map, Value};

pub fn cost(outcome: &Outcome) -> Value {
    json!({ "ref_time": outcome.ref_time, "proof_size": outcome.proof_size, "deposit": outcome.deposit as i64 })
}

/// The cost of each action, by name.
#[derive(Default)]
pub struct Actions(pub Map<String, Value>);

impl Actions {
    pub fn add(&mut self, name: &str, outcome: &Outcome) {
        self.0.insert(name.into(), cost(outcome));
    }
}

/// What was measured of one kind of game.
#[derive(Default)]
pub struct Measured {
    /// Every move of many games.
    pub moves: Vec<Outcome>,
    pub actions: Actions,
    /// Every transaction of one game, from `create` to `report`.
    pub whole_game: Vec<Outcome>,
    /// Figures that only this kind of game has.
    pub extra: Map<String, Value>,
}

impl Measured {
    pub fn into_json(self, kind: Kind, floor: u64) -> Value {
        let Self { mut moves, mut actions, whole_game, extra } = self;
        moves.sort_by_key(|outcome| outcome.ref_time);
        let [median, p99, max] =
            [moves.len() / 2, moves.len() * 99 / 100, moves.len() - 1].map(|index| &moves[index]);
        actions.add("move, median", median);
        actions.add("move, dearest", max);
        let mut json = json!({
            "code_bytes": Bundle::of(kind).code().len(),
            "move": { "median": median.ref_time, "p99": p99.ref_time, "max": max.ref_time },
            "median_over_floor": median.ref_time as f64 / floor as f64,
            "max_over_floor": max.ref_time as f64 / floor as f64,
            "moves_measured": moves.len(),
            "whole_game": {
                "transactions": whole_game.len(),
                "ref_time": whole_game.iter().map(|outcome| outcome.ref_time).sum::<u64>(),
                "deposit": whole_game.iter().map(|outcome| outcome.deposit as i64).sum::<i64>(),
            },
            "actions": actions.0,
        });
        json.as_object_mut().unwrap().extend(extra);
        json
    }
}

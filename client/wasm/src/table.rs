//! Seats, stakes and the result, which every game has.

use crate::bridge::{forms, moment};
use inkade_core::{
    address::Address,
    games::{ending, lobby, Kind},
};
use inkade_table::Status;

forms! {
    pub enum Stage {
        Open,
        Playing,
        Ended,
    }

    pub struct Seat {
        wallet: Address,
        /// The burner that may act for it, and until when.
        key: Option<Address>,
        key_expires_at: f64,
        stake: u128,
    }

    pub struct End {
        /// A seat, or in a battle a team.
        winner: Option<u8>,
        reason: String,
        /// Whether it was called off, so that nobody won, lost or drew.
        is_void: bool,
        at: f64,
    }

    pub struct Table {
        stage: Stage,
        seats: Vec<Seat>,
        invited: Vec<Address>,
        min_stake: u128,
        /// What the seats have staked.
        pot: u128,
        fee_bps: u16,
        deadline: f64,
        is_ranked: bool,
        is_reported: bool,
        end: Option<End>,
    }
}

impl Table {
    pub fn of(kind: Kind, table: &inkade_table::Table) -> Self {
        let seat = |seat: &inkade_table::Seat| Seat {
            wallet: Address(seat.player.wallet),
            key: seat.player.key.map(|key| Address(key.account)),
            key_expires_at: moment(seat.player.key.map_or(0, |key| key.expires_at)),
            stake: seat.stake,
        };
        Self {
            stage: match table.status {
                Status::Open => Stage::Open,
                Status::Playing => Stage::Playing,
                Status::Ended(_) => Stage::Ended,
            },
            seats: table.seats.iter().map(seat).collect(),
            invited: table.invited.iter().copied().map(Address).collect(),
            min_stake: table.min_stake,
            pot: if kind.describe().is_staked { lobby::pot(table) } else { 0 },
            fee_bps: table.fee_bps,
            deadline: moment(table.deadline),
            is_ranked: table.ranked,
            is_reported: table.reported,
            end: table.end().map(|end| End {
                winner: end.winner,
                reason: ending::name(end.reason).into(),
                is_void: lobby::is_void(table),
                at: moment(end.at),
            }),
        }
    }
}

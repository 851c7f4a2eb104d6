//! The compiled contracts under drink, by feature.

mod badges;
mod by_hand;
mod channels;
mod checkers;
mod chess;
mod clocks;
mod draws;
mod endings;
mod gangwars;
mod halts;
mod lists;
mod live;
mod lobby;
mod money;
mod owners;
mod player;
mod points;
mod reports;
mod rhascau;
mod seat_keys;
mod solitaire;
mod summaries;
mod tournament;

/// What nearly every test uses.
mod prelude {
    pub use inkade_core::{
        address::bytes,
        call::events_of,
        contracts::{duel, game, manager, registry},
        games::{duel::DuelKind, Kind},
    };
    pub use inkade_e2e::{long_game, Match, World, CLOCK};
    pub use inkade_native::chain::{Signer, TOKEN};
    pub use inkade_rules::{Ending, Side};
    pub use inkade_table::{
        duel::{Duel, DuelError},
        Game, Settings, TableError,
    };
    pub use inkade_traits::{Listing, ManagerError, OwnerError, DAY};

    /// What everyone begins with.
    pub const START: u128 = 1_000 * TOKEN;

    /// Runs a test of the duel on each game that is one, in a new world.
    pub fn each_duel(test: impl Fn(&mut World, DuelKind, [Signer; 4])) {
        for kind in DuelKind::ALL {
            println!("in {kind}");
            let (mut world, people) = World::new();
            test(&mut world, kind, people);
        }
    }
}

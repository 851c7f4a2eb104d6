use crate::World;
use inkade_core::{
    call::{Call, Outcome},
    contracts::duel,
    games::duel::{bot, DuelKind},
};
use inkade_native::chain::Signer;
use inkade_table::{
    duel::{Clock, Duel, DuelError, DuelView},
    End,
};
use inkade_traits::{AccountId, Balance, GameId};

/// Five minutes, and two seconds a move.
pub const CLOCK: Clock = Clock { base_seconds: 300, increment_seconds: 2 };

/// The actions of a game of at least 20 plies.
pub fn long_game(kind: DuelKind) -> Vec<String> {
    let (actions, _) = bot::play_out(kind.start(), [0, 0], &mut fastrand::Rng::with_seed(1));
    assert!(actions.len() >= 20);
    actions
}

/// One duel in a [`World`]. Its creator moves first.
#[derive(Clone)]
pub struct Match {
    /// The kind of game.
    pub kind: DuelKind,
    /// The contract.
    pub contract: AccountId,
    /// The game.
    pub id: GameId,
    /// Who signs for the first mover, and who for the second.
    pub players: [Signer; 2],
}

impl Match {
    /// The call that creates an open game for the first mover.
    pub fn creation(
        kind: DuelKind,
        contract: AccountId,
        stake: Balance,
        min_stake: Balance,
    ) -> Call<Result<GameId, DuelError>> {
        duel(contract)
            .create(kind.start().turn(), CLOCK, min_stake, None, None)
            .transferred_value(stake)
            .into()
    }

    /// Starts a game for these stakes.
    pub fn start(
        world: &mut World,
        kind: DuelKind,
        players: [&Signer; 2],
        stakes: [Balance; 2],
    ) -> Self {
        let contract = world.game(kind);
        let id = world
            .ok(players[0], Self::creation(kind, contract, stakes[0], stakes[0].min(stakes[1])))
            .value;
        world.ok(players[1], duel(contract).join(id).transferred_value(stakes[1]));
        Self { kind, contract, id, players: players.map(Signer::clone) }
    }

    /// Starts a game from a position.
    pub fn from_fen(world: &mut World, kind: DuelKind, players: [&Signer; 2], fen: &str) -> Self {
        let contract = world.game(kind);
        let side = kind.position(fen.as_bytes()).unwrap().turn();
        let id = world
            .ok(players[0], duel(contract).create(side, CLOCK, 0, None, Some(fen.into())))
            .value;
        world.ok(players[1], duel(contract).join(id));
        Self { kind, contract, id, players: players.map(Signer::clone) }
    }

    /// The game as the contract shows it.
    pub fn view(&self, world: &mut World) -> DuelView {
        world.view(duel(self.contract).game(self.id)).unwrap()
    }

    /// How the game ended, if it has.
    pub fn end(&self, world: &mut World) -> Option<End> {
        self.view(world).table.end().copied()
    }

    /// The call that makes a move.
    pub fn call(&self, action: &str) -> Call<Result<(), DuelError>> {
        duel(self.contract).play(self.id, action.into()).into()
    }

    /// Makes the moves in a text, each by the player whose turn it is.
    #[track_caller]
    pub fn play(&self, world: &mut World, actions: &str) -> Vec<Outcome> {
        let movers = self.players.iter().cycle().skip(self.view(world).progress.plies as usize);
        let mut outcomes = Vec::new();
        for (action, mover) in actions.split_whitespace().zip(movers) {
            outcomes.push(world.ok(mover, self.call(action)).outcome);
        }
        outcomes
    }

    /// Plays on in the [`long_game`] until so many plies are made.
    pub fn play_to(&self, world: &mut World, plies: usize) -> &Self {
        let made = self.view(world).progress.plies as usize;
        self.play(world, &long_game(self.kind)[made..plies].join(" "));
        self
    }

    /// Plays enough for points, and then the second player resigns.
    pub fn win(&self, world: &mut World) -> &Self {
        self.play_to(world, 10);
        world.ok(&self.players[1], duel(self.contract).resign(self.id));
        self
    }
}

use crate::{LiveMatch, Match, World, CLOCK};
use inkade_core::{
    call::{Call, Outcome},
    contracts::{duel, refereed_duel, tournament},
    due::GameRef,
    games::duel::DuelKind,
    tournament::{Boards, Sheet},
};
use inkade_native::{
    chain::{Signer, TOKEN},
    tournaments,
};
use inkade_rules::{
    tournament::{Score, System},
    Side,
};
use inkade_table::duel::{live::RefereedDuel, Duel};
use inkade_traits::{AccountId, GameId, Timestamp};
use tournament::{Event, Terms, TournamentError};

/// One tournament of chess in a [`World`]. A board is its place in the round, from 0.
#[derive(Clone)]
pub struct Tourney {
    /// The contract.
    pub contract: AccountId,
    /// The tournament.
    pub id: GameId,
    /// Its players, in the order of their entries.
    pub players: Vec<Signer>,
}

impl Tourney {
    /// On the chain, in a minute, for 10 tokens, with two minutes to sit down and prizes of 70% and 30%.
    pub fn terms(world: &mut World, system: System) -> Terms {
        Terms {
            title: "Club night".into(),
            game: world.game(DuelKind::Chess),
            system,
            clock: CLOCK,
            referee: None,
            starts_at: world.chain().time() + 60_000,
            window_seconds: 120,
            entry: 10 * TOKEN,
            prizes: vec![7_000, 3_000],
        }
    }

    /// Announces one, and enters so many of the [crowd](World::crowd).
    pub fn announce(world: &mut World, terms: Terms, count: usize) -> Self {
        let (contract, entry) = (world.suite.tournament().unwrap(), terms.entry);
        let id =
            world.ok(&Signer::named("Carol"), tournament(contract).create(terms, Vec::new())).value;
        let players = world.crowd(count);
        for player in &players {
            world.ok(player, tournament(contract).join(id).transferred_value(entry));
        }
        Self { contract, id, players }
    }

    /// One on the usual [terms](Self::terms), in its first round.
    pub fn start(world: &mut World, system: System, count: usize) -> Self {
        let terms = Self::terms(world, system);
        let tourney = Self::announce(world, terms, count);
        tourney.begin(world);
        tourney
    }

    /// Waits for the start, and pairs the first round.
    pub fn begin(&self, world: &mut World) -> Outcome {
        let start = self.event(world).terms.starts_at;
        self.advance_at(world, start)
    }

    /// As the contract shows it.
    pub fn event(&self, world: &mut World) -> Event {
        world.view(tournament(self.contract).event(self.id)).unwrap()
    }

    /// As a client reads it.
    pub fn sheet(&self, world: &mut World) -> Sheet {
        let at = GameRef { contract: self.contract, id: self.id };
        tournaments::read(world.chain(), at, Boards::All).unwrap()
    }

    /// The call that does what is due, from a board on.
    pub fn advancing(&self, board: u8) -> Call<Result<(), TournamentError>> {
        tournament(self.contract).advance(self.id, board).into()
    }

    /// Has Carol do what is due.
    #[track_caller]
    pub fn advance(&self, world: &mut World) -> Outcome {
        world.ok(&Signer::named("Carol"), self.advancing(0)).outcome
    }

    /// The same, at a later time.
    #[track_caller]
    pub fn advance_at(&self, world: &mut World, time: Timestamp) -> Outcome {
        let wait = time.saturating_sub(world.chain().time());
        world.chain().advance(wait);
        self.advance(world)
    }

    /// Who has White on a board, and who has Black.
    pub fn board(&self, world: &mut World, board: usize) -> [Signer; 2] {
        let event = self.event(world);
        [Side::White, Side::Black].map(|side| {
            let wallet = event.wallet(&event.pairings[board], side);
            self.players.iter().find(|it| Some(it.account()) == wallet).unwrap().clone()
        })
    }

    /// Has one side of a board open the right table, which it does not register.
    pub fn open(&self, world: &mut World, board: usize, side: Side) -> GameId {
        let Terms { game, clock, referee, .. } = self.event(world).terms;
        let mut players = self.board(world, board);
        players.rotate_left(usize::from(side == Side::Black));
        let (host, guest) = (&players[0], Some(players[1].account()));
        if referee.is_none() {
            return world.ok(host, duel(game).create(side, clock, 0, guest, None)).value;
        }
        let pledge = LiveMatch::pledge(0);
        world
            .ok(host, refereed_duel(game).create_refereed(side, clock, 0, guest, None, pledge))
            .value
    }

    /// The call that registers a table.
    pub fn registering(&self, game: GameId) -> Call<Result<(), TournamentError>> {
        tournament(self.contract).register(self.id, game).into()
    }

    /// Has White open and register a board's table, at which Black has yet to sit.
    pub fn offer(&self, world: &mut World, board: usize) -> Match {
        let (id, players) = (self.open(world, board, Side::White), self.board(world, board));
        world.ok(&players[0], self.registering(id));
        Match { kind: DuelKind::Chess, contract: self.event(world).terms.game, id, players }
    }

    /// Starts the game of a board, in a tournament on the chain.
    pub fn seat(&self, world: &mut World, board: usize) -> Match {
        let game = self.offer(world, board);
        world.ok(&game.players[1], duel(game.contract).join(game.id));
        game
    }

    /// Has the players of a board do what leads to a score.
    pub fn play(&self, world: &mut World, board: usize, score: Score) {
        let mut duels = duel(self.event(world).terms.game);
        match score {
            Score::Win(side) => {
                let Match { id, players, .. } = self.seat(world, board);
                world.ok(&players[usize::from(side == Side::White)], duels.resign(id));
            }
            Score::Draw => {
                let Match { id, players, .. } = self.seat(world, board);
                players.iter().for_each(|player| drop(world.ok(player, duels.offer_draw(id))));
            }
            Score::Forfeit(absent) => {
                let id = self.open(world, board, !absent);
                let host = &self.board(world, board)[usize::from(absent == Side::White)];
                world.ok(host, self.registering(id));
            }
            Score::DoubleForfeit | Score::Bye => {}
        }
    }

    /// Plays the round, with the score that `choose` gives for two seats. It tells what moving on cost.
    pub fn play_round(
        &self,
        world: &mut World,
        mut choose: impl FnMut([u8; 2]) -> Score,
    ) -> Vec<Outcome> {
        let event = self.event(world);
        for (place, pairing) in event.pairings.iter().enumerate().filter(|it| it.1.score.is_none())
        {
            self.play(world, place, choose([pairing.board.white, pairing.board.black.unwrap()]));
        }
        let mut outcomes = Vec::new();
        loop {
            let sheet = self.sheet(world);
            let Some(due) = sheet.chore().filter(|_| sheet.event.round == event.round) else {
                return outcomes;
            };
            outcomes.push(self.advance_at(world, due.at));
        }
    }

    /// Plays every round that is left.
    pub fn play_out(&self, world: &mut World, mut choose: impl FnMut([u8; 2]) -> Score) {
        while self.event(world).table.end().is_none() {
            self.play_round(world, &mut choose);
        }
    }

    /// The scores of a round, counted from 1.
    pub fn scores(&self, world: &mut World, round: usize) -> Vec<Option<Score>> {
        self.sheet(world).rounds[round - 1].iter().map(|pairing| pairing.score).collect()
    }
}

use crate::{Match, World, CLOCK};
use ink::scale::Encode;
use inkade_core::{
    call::{Call, Outcome, Receipt},
    contracts::{live_duel, refereed_duel},
    games::duel::{DuelKind, Position},
};
use inkade_native::chain::Signer;
use inkade_table::duel::{
    live::{
        message_for, Intent, Live, LiveDuel, LiveError, Pledge, Purpose, RefereedDuel, Ruling,
        Turn, RULING, TURNS,
    },
    Progress,
};
use inkade_traits::{Balance, GameId, Text};

/// One live duel in a [`World`]. Its creator moves first, and has seat 0.
#[derive(Clone)]
pub struct LiveMatch {
    /// The duel.
    pub game: Match,
    /// Each seat's move key.
    pub keys: [Signer; 2],
    /// What creating and joining cost.
    pub seating: [Outcome; 2],
    terms: Progress,
}

impl LiveMatch {
    /// Starts a game for equal stakes, or from a position for none.
    pub fn start(
        world: &mut World,
        kind: DuelKind,
        players: [&Signer; 2],
        stake: Balance,
        fen: Option<&str>,
    ) -> Self {
        let (contract, keys) = (world.game(kind), Self::keys());
        let side = fen.map_or(kind.start(), |fen| kind.position(fen.as_bytes()).unwrap()).turn();
        let create = live_duel(contract).create_live(
            side,
            CLOCK,
            stake,
            None,
            fen.map(Text::from),
            keys[0].account(),
        );
        let created = world.ok(players[0], create.transferred_value(stake));
        let join = live_duel(contract).join_live(created.value, keys[1].account());
        let joined = world.ok(players[1], join.transferred_value(stake));
        Self::seated(world, kind, players, created, joined.outcome)
    }

    /// Starts a game for equal stakes under [the referee](Self::referee).
    pub fn refereed(
        world: &mut World,
        kind: DuelKind,
        players: [&Signer; 2],
        stake: Balance,
    ) -> Self {
        let (mut contract, side) = (refereed_duel(world.game(kind)), kind.start().turn());
        let create = contract.create_refereed(side, CLOCK, stake, None, None, Self::pledge(0));
        let created = world.ok(players[0], create.transferred_value(stake));
        let join = contract.join_refereed(created.value, Self::pledge(1));
        let joined = world.ok(players[1], join.transferred_value(stake));
        Self::seated(world, kind, players, created, joined.outcome)
    }

    fn seated(
        world: &mut World,
        kind: DuelKind,
        players: [&Signer; 2],
        created: Receipt<GameId>,
        joined: Outcome,
    ) -> Self {
        let (contract, players) = (world.game(kind), players.map(Signer::clone));
        let game = Match { kind, contract, id: created.value, players };
        let terms = game.view(world).progress;
        Self { terms, game, keys: Self::keys(), seating: [created.outcome, joined] }
    }

    /// Every game has the same keys, as a careless player's would.
    fn keys() -> [Signer; 2] {
        ["first", "second"].map(|seat| Signer::named(&format!("{seat} move key")))
    }

    /// The referee's key.
    pub fn referee() -> Signer {
        Signer::named("referee")
    }

    /// What a seat pledges.
    pub fn pledge(seat: usize) -> Box<Pledge> {
        let (move_key, referee) = (Self::keys()[seat].account(), Self::referee().account());
        Pledge { move_key, referee, salt: [seat as u8 + 1; 32] }.into()
    }

    /// Some turns, signed by each seat up to its last and by the referee.
    pub fn ruling(&self, turns: &[Turn]) -> Ruling {
        let [first, second] = [0, 1].map(|seat| {
            let last = turns.iter().rposition(|it| it.seat == seat && it.intent != Intent::Flag);
            last.map_or([0; 65], |last| self.sign(seat.into(), &turns[..=last]))
        });
        let own = Self::referee().sign_for_contract(&self.message_for(RULING, turns)).unwrap();
        Ruling { turns: turns.into(), signatures: [first, second, own] }
    }

    /// The call that sends a ruling.
    pub fn rule(&self, ruling: Ruling) -> Call<Result<(), LiveError>> {
        refereed_duel(self.game.contract).rule(self.game.id, ruling.into()).into()
    }

    /// What the contract has of it.
    pub fn live(&self, world: &mut World) -> Option<Live> {
        world.view(live_duel(self.game.contract).live(self.game.id))
    }

    /// The turns of some moves, each of which takes as long as the increment.
    pub fn turns(actions: &str) -> Vec<Turn> {
        let turn = |(ply, action): (usize, &str)| Turn {
            seat: (ply % 2) as u8,
            intent: Intent::Play,
            action: action.into(),
            time_left: 1_000 * u64::from(CLOCK.base_seconds),
        };
        actions.split_whitespace().enumerate().map(turn).collect()
    }

    /// Some turns, and then one of a seat's that has no move.
    pub fn and(turns: &[Turn], seat: u8, intent: Intent) -> Vec<Turn> {
        [turns, &[Turn { seat, intent, action: Text::default(), time_left: 0 }]].concat()
    }

    /// What is signed for some turns.
    pub fn message(&self, turns: &[Turn]) -> Vec<u8> {
        self.message_for(TURNS, turns)
    }

    /// What is signed for a purpose.
    pub fn message_for(&self, purpose: Purpose, turns: &[Turn]) -> Vec<u8> {
        let (Match { contract, id, .. }, keys) =
            (&self.game, self.keys.each_ref().map(Signer::account));
        let message = message_for(purpose, contract, *id, &self.terms, &keys, turns);
        message.encode()
    }

    /// A seat's signature.
    pub fn sign(&self, seat: usize, turns: &[Turn]) -> [u8; 65] {
        self.keys[seat].sign_for_contract(&self.message(turns)).unwrap()
    }

    /// A seat's call with turns of which the other seat has signed so many.
    pub fn settlement(
        &self,
        seat: usize,
        turns: &[Turn],
        signed: usize,
    ) -> Call<Result<(), LiveError>> {
        let signature = self.sign(seat ^ 1, &turns[..signed]);
        live_duel(self.game.contract)
            .settle(self.game.id, turns.into(), signed as u32, signature)
            .into()
    }

    /// Sends that call, which must succeed.
    #[track_caller]
    pub fn settle(&self, world: &mut World, seat: usize, turns: &[Turn], signed: usize) -> Outcome {
        world.ok(&self.game.players[seat], self.settlement(seat, turns, signed)).outcome
    }
}

/// The first plies of a seeded game of random moves that is longer. It shuns captures, which keeps
/// it going and makes each move dear to judge.
pub fn endless_game(kind: DuelKind, plies: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (mut position, mut actions) = (kind.start(), Vec::new());
        while actions.len() < plies {
            let mut legal = position.actions();
            rng.shuffle(&mut legal);
            let going = legal.into_iter().filter_map(|action| {
                let mut after = position.copy();
                after.play(action.as_bytes()).ok()?.is_none().then_some((action, after))
            });
            let Some((action, after)) = going.min_by_key(|(_, after)| loss(&**after)) else {
                break;
            };
            position = after;
            actions.push(action);
        }
        if actions.len() == plies {
            return actions.join(" ");
        }
    }
    panic!("no game of {kind} was as long as {plies} plies")
}

/// Whether the mover must capture, and how much it has lost.
fn loss(position: &dyn Position) -> (bool, i32) {
    let must_capture = position.actions().iter().all(|action| position.write(action).contains('x'));
    (must_capture, -position.material(position.turn()))
}

use crate::World;
use ::solitaire::{Phase, SolitaireView};
use inkade_core::{
    call::Outcome,
    contracts::solitaire,
    games::{solitaire::bot, Kind},
};
use inkade_native::chain::Signer;
use inkade_rules::klondike::Difficulty;
use inkade_table::chance::Link;
use inkade_traits::{AccountId, GameId};

/// One game of solitaire in a [`World`].
#[derive(Clone)]
pub struct SolitaireGame {
    /// The contract.
    pub contract: AccountId,
    /// The game.
    pub id: GameId,
    /// Its player.
    pub player: Signer,
    /// A listed dealer.
    pub dealer: Signer,
}

impl SolitaireGame {
    /// Lists a dealer, and creates a game at whatever the price is.
    pub fn create(w: &mut World, player: &Signer, difficulty: Difficulty, casual: bool) -> Self {
        let contract = w.game(Kind::Solitaire);
        let dealer = w.crowd(1).remove(0);
        w.ok(&Signer::named("Owner"), solitaire(contract).list_dealer(dealer.account(), true));
        let price = if casual { 0 } else { w.view(solitaire(contract).dealing()).price };
        let id = w
            .ok(player, solitaire(contract).create(difficulty, casual).transferred_value(price))
            .value;
        Self { contract, id, player: player.clone(), dealer }
    }

    /// A game that is dealt.
    pub fn start(w: &mut World, player: &Signer, difficulty: Difficulty, casual: bool) -> Self {
        let game = Self::create(w, player, difficulty, casual);
        game.until(w, Phase::Move);
        game
    }

    /// The game as the contract shows it.
    pub fn view(&self, w: &mut World) -> SolitaireView {
        w.view(solitaire(self.contract).game(self.id)).unwrap()
    }

    /// The dealer's next link.
    pub fn link(&self, w: &mut World) -> Link {
        let chain = self.view(w).dealer.unwrap().chain;
        w.link(&self.dealer, self.contract, &chain)
    }

    /// Accepts, cuts and reveals until the game is in a phase, and gives those calls.
    pub fn until(&self, w: &mut World, phase: Phase) -> Vec<Outcome> {
        let mut games = solitaire(self.contract);
        let mut calls = Vec::new();
        loop {
            let sent = match self.view(w).phase {
                now if now == phase => return calls,
                Phase::Accept => {
                    let chain = w.commit(&self.dealer, self.contract);
                    w.ok(&self.dealer, games.accept(self.id, chain))
                }
                Phase::Cut => {
                    let cut = w.rng.u64(..);
                    w.ok(&self.player, games.cut(self.id, cut))
                }
                Phase::Link => {
                    let link = self.link(w);
                    w.ok(&self.dealer, games.reveal(self.id, link))
                }
                Phase::Move => panic!("the game is past {phase:?}"),
            };
            calls.push(sent.outcome);
        }
    }

    /// Lets the bot play until the game is solved or stuck. The player takes a second for
    /// each call, and the dealer a minute. Gives the player's calls and the dealer's.
    pub fn play(&self, w: &mut World) -> [Vec<Outcome>; 2] {
        let [mut moves, mut reveals] = [Vec::new(), Vec::new()];
        loop {
            let game = self.view(w).klondike;
            if game.is_card_due() {
                w.chain().advance(60_000);
                reveals.extend(self.until(w, Phase::Move));
            } else if let Some(plan) = bot::plan(&game).filter(|_| !game.is_solved()) {
                w.chain().advance(1_000);
                moves
                    .push(w.ok(&self.player, solitaire(self.contract).play(self.id, plan)).outcome);
            } else {
                return [moves, reveals];
            }
        }
    }

    /// Plays and abandons games until one is solved, and gives that one before its `finish`.
    pub fn solve(
        w: &mut World,
        player: &Signer,
        difficulty: Difficulty,
        casual: bool,
    ) -> (Self, [Vec<Outcome>; 2]) {
        for _ in 0..50 {
            let game = Self::start(w, player, difficulty, casual);
            let calls = game.play(w);
            if game.view(w).klondike.is_solved() {
                return (game, calls);
            }
            w.ok(player, solitaire(game.contract).resign(game.id));
        }
        panic!("the bot lost 50 games running");
    }
}

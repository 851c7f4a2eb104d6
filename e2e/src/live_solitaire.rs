use crate::{SolitaireGame, World};
use ::solitaire::{Phase, SettleError, SolitaireError, Transcript};
use inkade_core::{
    call::{Call, Outcome},
    contracts::solitaire,
    due::GameRef,
    games::{
        solitaire::{
            bot,
            live::{LiveDeal, Progress},
        },
        Kind,
    },
};
use inkade_native::{
    chain::{block_on, Client, Host, Signer},
    live::Pen,
    player::Player,
};
use inkade_rules::klondike::{Difficulty, Move};

/// One live game of solitaire in a [`World`]. The player takes a second for each answer.
pub struct LiveSolitaire {
    /// Its part on the chain.
    pub game: SolitaireGame,
    /// As it was after the cut.
    pub deal: LiveDeal,
    /// What creating, accepting and cutting cost.
    pub opening: Vec<Outcome>,
}

impl LiveSolitaire {
    /// The move key. Every game has the same, as a careless player's would.
    pub fn pen() -> Pen {
        Pen(Some(Signer::named("solitaire's move key")))
    }

    /// Lists a dealer, and creates a game at whatever the price is.
    pub fn create(w: &mut World, player: &Signer) -> (SolitaireGame, Outcome) {
        let (contract, dealer) = (w.game(Kind::Solitaire), w.crowd(1).remove(0));
        let mut games = solitaire(contract);
        w.ok(&Signer::named("Owner"), games.list_dealer(dealer.account(), true));
        let (price, key) = (w.view(games.dealing()).price, Self::pen().0.unwrap().account());
        let create = games.create_live(Difficulty::Normal, dealer.account(), key, [0; 32]);
        let created = w.ok(player, create.transferred_value(price));
        (
            SolitaireGame { contract, id: created.value, player: player.clone(), dealer },
            created.outcome,
        )
    }

    /// A game that is cut.
    pub fn start(w: &mut World, player: &Signer) -> Self {
        let (game, created) = Self::create(w, player);
        let opening = [vec![created], game.until(w, Phase::Move)].concat();
        Self { deal: Self::read(w, &game), game, opening }
    }

    fn read(w: &mut World, game: &SolitaireGame) -> LiveDeal {
        let game_ref = GameRef { contract: game.contract, id: game.id };
        block_on(LiveDeal::read(&Host::new(w.chain()), game_ref)).unwrap().unwrap()
    }

    /// The player's signed moves, after any that are known.
    pub fn sign(&self, known: Option<&Progress>, moves: &[Move], gives_up: bool) -> Transcript {
        self.deal.sign(known, moves, gives_up, &Self::pen()).unwrap().unwrap()
    }

    /// What an honest dealer answers to a transcript.
    pub fn answer(
        &self,
        known: Option<&Progress>,
        asked: Transcript,
    ) -> anyhow::Result<Option<Progress>> {
        self.deal.answer(known, asked, 1_000, &Player::alone(&self.game.dealer))
    }

    /// The progress after some more moves.
    pub fn after(&self, known: &Progress, moves: &[Move], gives_up: bool) -> Progress {
        self.answer(Some(known), self.sign(Some(known), moves, gives_up)).unwrap().unwrap()
    }

    /// The progress after the deal and so many cards from the deck.
    pub fn draw(&self, cards: usize) -> Progress {
        let dealt = self.answer(None, self.sign(None, &[], false)).unwrap().unwrap();
        (0..cards).fold(dealt, |known, _| self.after(&known, &[Move::Open], false))
    }

    /// Each answer while the bot plays, until the game is solved or stuck.
    pub fn play(&self) -> Vec<Progress> {
        let next = |known: &Progress| {
            let cards = known.shown(&self.deal.view).unwrap().klondike;
            bot::plan(&cards)
                .filter(|_| !cards.is_solved())
                .map(|plan| self.after(known, &plan, false))
        };
        std::iter::successors(Some(self.draw(0)), next).collect()
    }

    /// Plays and abandons games until one is solved, and gives that one with each of its answers.
    pub fn solve(w: &mut World, player: &Signer) -> (Self, Vec<Progress>) {
        for _ in 0..50 {
            let live = Self::start(w, player);
            let answers = live.play();
            if answers.last().is_some_and(|it| it.is_over(&live.deal.view)) {
                return (live, answers);
            }
            w.ok(player, solitaire(live.game.contract).resign(live.game.id));
        }
        panic!("the bot lost 50 games running");
    }

    /// The player's call that posts some progress.
    pub fn contesting(&self, known: &Progress) -> Call<Result<(), SolitaireError>> {
        solitaire(self.game.contract)
            .contest(self.game.id, known.transcript.moves.clone(), known.link)
            .into()
    }

    /// The dealer's call that settles the game as some progress has it.
    pub fn settling(&self, known: &Progress) -> Call<Result<(), SettleError>> {
        let Progress { transcript, link, played_millis } = known.clone();
        solitaire(self.game.contract)
            .settle(self.game.id, transcript.into(), link, played_millis)
            .into()
    }

    /// Has an honest dealer, who has answered so much, send what is due.
    #[track_caller]
    pub fn settle(&self, w: &mut World, answered: Option<&Progress>) {
        let call = Self::read(w, &self.game)
            .settlement(answered.cloned(), &Player::alone(&self.game.dealer));
        w.chain().send_any(&self.game.dealer, &call.unwrap().expect("a call is due")).unwrap();
    }
}

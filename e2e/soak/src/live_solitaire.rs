//! Live solitaire, in which the player or the dealer runs the clients' own code and the other
//! cheats with all that it has been told. It checks the promises of `docs/solitaire.md`.

use crate::live::Hall;
use ::solitaire::{SolitaireView, IDLE_LIMIT};
use anyhow::{ensure, Context, Result};
use fastrand::Rng;
use inkade_core::{
    address::bytes,
    call::AnyCall,
    contracts::solitaire,
    due::GameRef,
    games::solitaire::{
        bot,
        live::{LiveDeal, Progress},
    },
    secrets::Secrets,
};
use inkade_native::{
    chain::{block_on, Chain, Client, Embedded, Host, Signer, TOKEN},
    live::Pen,
    player::Player,
};
use inkade_rules::{klondike::Difficulty, Ending};
use std::collections::BTreeMap;

const PRICE: u128 = TOKEN;

struct Episode<'a> {
    chain: &'a mut Embedded,
    rng: Rng,
    /// As it was after the cut.
    game: LiveDeal,
    player: Signer,
    dealer: Signer,
    pen: Pen,
    /// Each answer that the dealer has given.
    answers: Vec<Progress>,
}

impl Episode<'_> {
    fn send(&mut self, is_player: bool, call: AnyCall) -> Result<bool> {
        let signer = if is_player { &self.player } else { &self.dealer };
        Ok(call.check(self.chain.submit(signer, &call.raw).context("a call trapped")?).is_ok())
    }

    fn view(&mut self) -> Result<SolitaireView> {
        Ok(self.chain.ask(solitaire(self.game.game_ref.contract).game(self.game.game_ref.id))?)
    }

    fn last(&self) -> &Progress {
        self.answers.last().expect("the cards are dealt")
    }

    fn any_answer(&mut self) -> Progress {
        self.answers[self.rng.usize(..self.answers.len())].clone()
    }

    /// Both play by the rules for a while, mostly as the bot would.
    fn play(&mut self) -> Result<()> {
        let (secrets, mut moves, mut gives_up) = (Player::alone(&self.dealer), Vec::new(), false);
        for _ in 0..[3, 20, 300][self.rng.usize(..3)] {
            let asked = self
                .game
                .sign(self.answers.last(), &moves, gives_up, &self.pen)?
                .context("it is too long")?;
            let heard = self
                .game
                .answer(self.answers.last(), asked, 1_000, &secrets)?
                .context("it is not answered")?;
            self.answers.push(self.game.hear(self.answers.last().cloned(), heard, &self.pen)?);
            if self.last().is_over(&self.game.view) {
                break;
            }
            let cards = self.last().shown(&self.game.view)?.klondike;
            let any = self.rng.choice(cards.legal_moves()).filter(|_| self.rng.u8(..20) == 0);
            moves = any.map(|it| vec![it]).or_else(|| bot::plan(&cards)).unwrap_or_default();
            gives_up = moves.is_empty();
        }
        Ok(())
    }

    /// The honest dealer sends what is due.
    fn settle(&mut self) -> Result<()> {
        let Some(game) = block_on(LiveDeal::read(&Host::new(self.chain), self.game.game_ref))?
        else {
            return Ok(());
        };
        let call = game.settlement(Some(self.last().clone()), &Player::alone(&self.dealer))?;
        ensure!(
            call.map_or(Ok(true), |call| self.send(false, call))?,
            "the honest dealer is refused"
        );
        Ok(())
    }

    /// The player goes back to an earlier position and plays otherwise, blames the dealer, and leaves.
    fn cheat_as_player(&mut self) -> Result<()> {
        let GameRef { contract, id } = self.game.game_ref;
        let (mut games, seen) = (solitaire(contract), self.last().clone());
        let mut posted = None;
        for _ in 0..8 {
            let from = self.any_answer();
            let other = Vec::from_iter(
                self.rng.choice(from.shown(&self.game.view)?.klondike.legal_moves()),
            );
            let asked =
                self.game.sign(Some(&from), &other, false, &self.pen)?.context("it is too long")?;
            let is_honest = asked.moves.starts_with(&seen.transcript.moves);
            let answer =
                self.game.answer(Some(&seen), asked.clone(), 0, &Player::alone(&self.dealer));
            ensure!(
                is_honest || !matches!(answer, Ok(Some(_))),
                "the dealer answers another history"
            );
            let call = match self.rng.u8(..7) {
                0 => AnyCall::new(games.play(id, other)),
                1 => AnyCall::new(games.finish(id)),
                2 => AnyCall::new(games.claim_timeout(id)),
                3 => AnyCall::new(games.carry_on(id)),
                4 => AnyCall::new(games.leave(id)),
                _ => {
                    let is_done =
                        self.send(true, AnyCall::new(games.contest(id, asked.moves, from.link)))?;
                    posted = posted.or(is_done.then_some(is_honest));
                    continue;
                }
            };
            ensure!(!self.send(true, call)?, "the player has acted on the chain in a live game");
        }
        self.settle()?;
        let (view, due) = (self.view()?, seen.shown(&self.game.view)?);
        let is_kept = view.klondike.unseen == due.klondike.unseen && view.moves >= due.moves;
        ensure!(posted != Some(false) || is_kept, "the moves before a card were changed");
        self.chain.advance(IDLE_LIMIT);
        self.send(false, AnyCall::new(games.claim_timeout(id)))?;
        let end = self.view()?.table.end().map(|end| end.reason);
        ensure!(
            end.is_some_and(|it| it != Ending::Voided),
            "a game with a working dealer has not counted"
        );
        Ok(())
    }

    /// The dealer sends what the player has not signed, or signed long ago, and may then fall silent.
    fn cheat_as_dealer(&mut self) -> Result<()> {
        let GameRef { contract, id } = self.game.game_ref;
        let (mut games, known) = (solitaire(contract), self.last().clone());
        for step in 0..10 {
            if step == 5 {
                let contest = games.contest(id, known.transcript.moves.clone(), known.link);
                ensure!(self.send(true, AnyCall::new(contest))?, "the honest player is refused");
            }
            let mut lie = self.any_answer();
            match self.rng.u8(..4) {
                0 => lie.transcript.gives_up = true,
                1 => lie
                    .transcript
                    .moves
                    .extend(self.rng.choice(lie.shown(&self.game.view)?.klondike.legal_moves())),
                2 => lie.link = self.any_answer().link,
                _ => {}
            }
            let is_true = lie.transcript.moves == known.transcript.moves
                && lie.link == known.link
                && lie.transcript.gives_up <= known.transcript.gives_up;
            let call = AnyCall::new(games.settle(id, lie.transcript.into(), lie.link, 0));
            ensure!(is_true || !self.send(false, call)?, "the dealer has made up a game");
        }
        if self.rng.bool() {
            self.settle()?;
            ensure!(self.view()?.moves as usize >= known.transcript.moves.len(), "moves were lost");
            return self.send(true, AnyCall::new(games.resign(id))).map(drop);
        }
        self.chain.advance(600_000);
        ensure!(
            self.send(true, AnyCall::new(games.claim_timeout(id)))?,
            "the game cannot be voided"
        );
        Ok(())
    }
}

impl Hall {
    /// Deals the game of a seed, and counts how it went.
    pub fn deal(&mut self, seed: u64, endings: &mut BTreeMap<String, u64>) -> Result<()> {
        let (chain, contract, mut rng) = (&mut self.chain, self.solitaire, Rng::with_seed(seed));
        let [player, dealer] = ["Patient", "Dealer"].map(|name| Signer::funded(chain, name));
        let (mut games, key) = (solitaire(contract), Signer::named(&format!("{seed} cards")));
        chain.send(&self.owner, games.list_dealer(dealer.account(), true))?;
        chain.send(&self.owner, games.set_price(PRICE))?;
        let played = chain.view(games.records(player.account()))?.easy.played;
        let create = games.create_live(Difficulty::Easy, dealer.account(), key.account(), [0; 32]);
        let id = chain.send(&player, create.transferred_value(PRICE))?.value;
        chain.send(
            &dealer,
            games.accept(id, Player::alone(&dealer).commit(contract, rng.u128(..).to_le_bytes())?),
        )?;
        chain.send(&player, games.cut(id, rng.u64(..)))?;
        let game = block_on(LiveDeal::read(&Host::new(chain), GameRef { contract, id }))?
            .context("it is not live")?;
        let mut it =
            Episode { chain, rng, game, player, dealer, pen: Pen(Some(key)), answers: Vec::new() };
        it.play()?;
        if seed % 2 == 0 { it.cheat_as_player() } else { it.cheat_as_dealer() }?;

        let ending = it.view()?.table.end().context("it has not ended")?.reason;
        let counts = u32::from(ending != Ending::Voided);
        ensure!(
            it.chain.view(games.records(it.player.account()))?.easy.played == played + counts,
            "the record is wrong"
        );
        let dues = [
            (&it.player, 1_000 * TOKEN - u128::from(counts) * PRICE),
            (&it.dealer, 1_000 * TOKEN + u128::from(counts) * PRICE),
        ];
        for (signer, due) in dues {
            // Storage deposits are all that is not counted.
            ensure!(
                it.chain.free_balance(bytes(signer.account())).abs_diff(due) < TOKEN / 10,
                "the price has gone astray"
            );
        }
        *endings.entry(format!("live solitaire {ending:?}")).or_default() += 1;
        Ok(())
    }
}

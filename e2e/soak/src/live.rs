//! Live duels between an honest seat, which is the clients' own code, and a cheat who also runs
//! the relay. It checks the three promises of `docs/live.md`, and the money.

use crate::Bundles;
use anyhow::{bail, ensure, Context, Result};
use fastrand::Rng;
use inkade_core::{
    address::bytes,
    call::{encode, AnyCall},
    contracts::{self, duel, game, live_duel},
    due::GameRef,
    games::{duel::DuelKind, Kind},
    live::{moves_of, Briefing, Cause, Letter, LiveGame, LiveLog, Notary},
    tournament::KIND,
};
use inkade_native::{
    chain::{Chain, Client, Embedded, Signer, TOKEN},
    deploy, history,
    live::{read, Pen},
    player::Player,
};
use inkade_rules::Ending;
use inkade_table::{
    duel::{
        live::{Intent, LiveDuel, Phase, Turn},
        Clock, Duel, DuelView,
    },
    End, Game,
};
use inkade_traits::{AccountId, Text, Timestamp};
use std::collections::BTreeMap;

pub const CLOCK: Clock = Clock { base_seconds: 60, increment_seconds: 1 };
pub const STAKE: u128 = 10 * TOKEN;
/// After so many steps the cheat vanishes, and the honest seat has as many again to end the game.
const STEPS: u32 = 90;
/// How many calls the cheat may try straight after one that worked.
const BURST: u32 = 4;
/// How long the honest seat takes for a move on the chain, and to look at a contest.
const SLOWNESS: u64 = 25_000;

/// Games from these end in a few moves, by any ending.
pub const SHARP: [(DuelKind, &str); 2] = [
    (DuelKind::Chess, "r3k3/r7/8/8/8/8/7R/4K2R w - - 0 1"),
    (DuelKind::Checkers, "B:WK22,K27,25:BK10,K11,6"),
];

struct Side {
    wallet: Signer,
    pen: Pen,
    log: LiveLog,
}

struct Match<'a> {
    chain: &'a mut Embedded,
    rng: Rng,
    game: LiveGame,
    honest: Side,
    cheat: Side,
    /// Every letter that the honest seat has signed, of which the cheat may use any.
    loot: Vec<Letter>,
    /// Letters in the relay, and when each comes out.
    post: Vec<(Timestamp, Letter)>,
    /// Of a hundred steps, in how many the cheat or the relay misbehaves.
    malice: u8,
    /// Whether the honest seat has resigned, or asked for a draw.
    has_yielded: bool,
}

impl Match<'_> {
    fn send(&mut self, wallet: &Signer, call: &AnyCall) -> Result<bool> {
        let outcome = self.chain.submit(wallet, &call.raw).context("a call trapped")?;
        let is_done = call.check(outcome).is_ok();
        if is_done {
            self.game = read(self.chain, self.game.kind, self.game.game_ref)?
                .context("it is no longer live")?;
        }
        Ok(is_done)
    }

    fn call_of(&mut self, is_honest: bool) -> Result<Option<AnyCall>> {
        let side = if is_honest { &self.honest } else { &self.cheat };
        let player = Player::of_wallet(&side.wallet, [0; 32].into());
        let due_call = side.log.due(&self.game, self.chain.time());
        due_call
            .map(|due_call| due_call.call(self.game.game_ref, &player, &mut || bail!("no secrets")))
            .transpose()
    }

    /// A legal move, and one that wins if that is wanted and there is one.
    fn any_move(&mut self, view: &DuelView, is_sharp: bool) -> Option<String> {
        let position = self.game.kind.position(&view.fen.0).ok()?;
        let actions = position.actions();
        let wins = |action: &&String| matches!(position.copy().play(action.as_bytes()), Ok(Some(end)) if end.is_won_by_mover());
        actions
            .iter()
            .find(|action| is_sharp && wins(action))
            .or(self.rng.choice(&actions))
            .cloned()
    }

    fn mail(&mut self, letter: Option<Letter>) {
        let now = self.chain.time();
        let copies = if self.rng.u8(..100) < self.malice { self.rng.u8(..3) } else { 1 };
        for letter in letter.iter().cycle().take(copies.into()) {
            let delay = if self.rng.u8(..100) < self.malice { self.rng.u64(..30_000) } else { 0 };
            self.post.push((now + delay, letter.clone()));
        }
    }

    /// One side listens and, off the chain, takes its turn as an honest client would.
    fn play_live(&mut self, is_honest: bool) -> Result<()> {
        let (game, now) = (self.game.clone(), self.chain.time());
        let side = if is_honest { &mut self.honest } else { &mut self.cheat };
        let old = side.log.letter.clone();
        for (_, letter) in self.post.iter().filter(|(at, _)| *at <= now) {
            side.log.receive(&game, &side.pen, letter, None, now);
        }
        self.post.retain(|(at, letter)| *at > now || letter.seat == side.log.seat);
        side.log.tick(&game, &side.pen, 0, now);
        let (shown, seat) = (side.log.shown(&game, &Briefing::default(), now, now), side.log.seat);
        let is_going = game.is_off_chain() && shown.end.is_none();
        let is_mover = shown.view.progress.seat(shown.view.turn) == seat;
        let (luck, is_sharp) = (self.rng.u8(..200), self.rng.bool());
        let action = self.any_move(&shown.view, is_sharp).unwrap_or_default();
        let side = if is_honest { &mut self.honest } else { &mut self.cheat };
        let turn = match luck {
            _ if !is_going => None,
            0 => Some((Intent::Resign, "")),
            1 => {
                side.log.close(Cause::Asked);
                None
            }
            _ if !is_mover => None,
            2..=40 if shown.view.progress.draw_offer == Some(seat ^ 1) => Some((Intent::Draw, "")),
            2..=20 => Some((Intent::Draw, &*action)),
            _ => Some((Intent::Play, &*action)),
        };
        if let Some((intent, action)) = turn {
            side.log.act(&game, &side.pen, intent, action, None, now)?;
        }
        let new = side.log.letter.clone().filter(|letter| Some(letter) != old.as_ref());
        self.loot.extend(new.clone().filter(|_| is_honest));
        self.mail(new);
        Ok(())
    }

    fn be_honest(&mut self) -> Result<()> {
        self.play_live(true)?;
        let (GameRef { contract, id }, wallet) = (self.game.game_ref, self.honest.wallet.clone());
        let DuelView { table, progress, turn, .. } = self.game.view.clone();
        let is_over = self.honest.log.shown(&self.game, &Briefing::default(), 0, 0).end.is_some();
        let is_mover = progress.seat(turn) == self.honest.log.seat && !is_over;
        if is_mover && !self.game.is_off_chain() {
            self.chain.advance(SLOWNESS);
        }
        let call = match self.call_of(true)? {
            Some(call) => call,
            None if table.end().is_some() || self.game.is_off_chain() => return Ok(()),
            None if is_mover => {
                let action =
                    self.any_move(&self.game.view.clone(), true).context("it has no move")?;
                AnyCall::new(duel(contract).play(id, action.as_str().into()))
            }
            None if self.chain.time() >= table.deadline => {
                AnyCall::new(duel(contract).claim_timeout(id))
            }
            None => return Ok(()),
        };
        self.has_yielded |= self
            .honest
            .log
            .turns()
            .last()
            .is_some_and(|turn| turn.seat == self.honest.log.seat && turn.intent.concedes());
        ensure!(self.send(&wallet, &call)?, "the honest seat is refused, in {:?}", self.game);
        Ok(())
    }

    /// Turns that the honest seat signed at some time, and one or two of the cheat's choosing.
    fn forgery(&mut self) -> (Vec<Turn>, usize, [u8; 65]) {
        let old = self.rng.choice(&self.loot).filter(|_| self.rng.u8(..8) > 0).cloned();
        let (mut turns, mut signature) =
            old.map_or((Vec::new(), [0; 65]), |old| (old.turns, old.signature));
        let (mut signed, seat) = (turns.len(), self.cheat.log.seat);
        for _ in 0..[0, 1, 1, 1, 1, 2][self.rng.usize(..6)] {
            let Ok(view) = self.game.replay(&turns) else { break };
            let mover = view.progress.seat(view.turn);
            let time_left =
                view.progress.time_left[usize::from(mover)] + [0, 0, 0, 1_001][self.rng.usize(..4)];
            let action = self.any_move(&view, true).unwrap_or_default().as_str().into();
            let (seat, intent, action) = match self.rng.u8(..12) {
                0 => (seat, Intent::Draw, Text::default()),
                1 => (seat, Intent::Flag, Text::default()),
                2 => (seat, Intent::Resign, Text::default()),
                3 => (seat ^ 1, Intent::Resign, Text::default()),
                4 => (mover, Intent::Draw, action),
                _ => (mover, Intent::Play, action),
            };
            turns.push(Turn { seat, intent, action, time_left });
        }
        if self.rng.u8(..6) == 0 {
            signed = turns.len();
            signature = self.cheat.pen.sign(&self.game.message(&turns)).unwrap_or(signature);
        }
        (turns, signed, signature)
    }

    /// Tells whether the contract has accepted a call.
    fn be_crooked(&mut self) -> Result<bool> {
        self.play_live(false)?;
        let (GameRef { contract, id }, wallet) = (self.game.game_ref, self.cheat.wallet.clone());
        let is_tempted =
            self.rng.u8(..100) < self.malice || self.game.live.phase == Phase::Contested;
        let action = self.any_move(&self.game.view.clone(), true).unwrap_or_default();
        let call = match is_tempted.then(|| self.rng.u8(..10)) {
            Some(0..=3) => {
                let (turns, signed, signature) = self.forgery();
                AnyCall::new(live_duel(contract).settle(id, turns, signed as u32, signature))
            }
            Some(4 | 5) => {
                let (turns, ..) = self.forgery();
                let signature =
                    self.cheat.pen.sign(&self.game.message(&turns)).context("it has a key")?;
                self.mail(Some(Letter { seat: self.cheat.log.seat, turns, signature }));
                return Ok(false);
            }
            Some(6) => AnyCall::new(duel(contract).accept_draw(id)),
            Some(7) => AnyCall::new(duel(contract).claim_timeout(id)),
            _ => match self.call_of(false)? {
                Some(call) => call,
                None if self.game.is_off_chain() => return Ok(false),
                None => AnyCall::new(duel(contract).play(id, action.as_str().into())),
            },
        };
        self.send(&wallet, &call)
    }

    fn play_out(&mut self) -> Result<End> {
        for step in 0..2 * STEPS {
            if step < STEPS && self.be_crooked()? {
                // A block can hold more of the cheat's calls before the honest seat sees the first.
                for _ in 0..BURST {
                    if self.game.view.table.end().is_none() {
                        self.be_crooked()?;
                    }
                }
            }
            if self.game.view.table.end().is_none() {
                self.be_honest()?;
            }
            if let Some(end) = self.game.view.table.end() {
                return Ok(*end);
            }
            // The honest seat follows each block while it is to move on the chain.
            let is_waiting = self.game.view.progress.seat(self.game.view.turn)
                != self.honest.log.seat
                || self.game.live.phase == Phase::Contested
                    && self.game.live.contest.sender == self.honest.log.seat;
            let pause = if step >= STEPS && is_waiting {
                60_000
            } else {
                self.rng.u64(..if self.game.is_off_chain() { 4_000 } else { 2_000 })
            };
            self.chain.advance(pause);
        }
        bail!("the honest seat cannot end the game alone")
    }

    /// The result must be that of the moves really played.
    fn judge(&mut self, End { winner, reason, .. }: End) -> Result<()> {
        let GameRef { contract, id } = self.game.game_ref;
        let (seat, turns) = (self.honest.log.seat, self.honest.log.turns());
        let actions = |moves: Vec<inkade_table::duel::events::Played>| {
            Vec::from_iter(moves.into_iter().map(|it| it.action))
        };
        let recorded = actions(history::duel(self.chain, self.game.kind, contract, id)?.moves);
        let signed = self.loot.last().map_or(&[][..], |letter| &letter.turns);
        let mut played = actions(moves_of(id, signed));
        // Giving up, or a draw that was on offer, may cross the last move.
        let is_cut_short = matches!(
            reason,
            Ending::Resignation | Ending::Timeout | Ending::TimeoutDraw | Ending::Aborted
        );
        played.truncate(played.len().saturating_sub(is_cut_short.into()));
        ensure!(
            recorded.starts_with(&played),
            "moves that were played are taken back: {recorded:?} for {played:?}"
        );

        let own = |intent| turns.iter().any(|turn| turn.seat == seat && turn.intent == intent);
        let has_yielded = self.has_yielded || own(Intent::Resign) || own(Intent::Flag);
        let is_lost = winner == Some(seat ^ 1);
        ensure!(
            !is_lost || has_yielded || reason.is_won_by_mover(),
            "the honest seat has lost by {reason:?}"
        );
        ensure!(
            reason != Ending::Agreement || own(Intent::Draw),
            "a draw was agreed without the honest seat"
        );
        let off_chain = self.game.replay(signed).ok().and_then(|view| view.table.end()?.winner);
        ensure!(
            off_chain != Some(seat)
                || winner == Some(seat)
                || self.honest.log.cause != Some(Cause::Over),
            "a game that was won is not"
        );
        Ok(())
    }
}

/// The contracts under test, on a chain of their own.
pub struct Hall {
    pub chain: Embedded,
    pub owner: Signer,
    pub contracts: [AccountId; 2],
    pub solitaire: AccountId,
    pub tournament: AccountId,
}

impl Hall {
    pub fn new(bundles: &Bundles) -> Result<Self> {
        let mut chain = Embedded::default();
        let owner = Signer::funded(&mut chain, "Owner");
        let manager = deploy::fresh(&mut chain, &owner)?.manager()?;
        let [chess, checkers, solitaire] =
            [Kind::Chess, Kind::Checkers, Kind::Solitaire].map(|kind| {
                let name = kind.name();
                let (contract, ..) = deploy::instantiate(
                    &mut chain,
                    &owner,
                    bundles[name],
                    kind.constructor(manager, manager),
                    "live",
                )?;
                chain.send(
                    &owner,
                    contracts::manager(manager).list_game(
                        contract,
                        name.into(),
                        kind.duel().is_some(),
                    ),
                )?;
                anyhow::Ok(contract)
            });
        let constructor = encode(tournament::TournamentRef::new(manager));
        let (tournament, ..) =
            deploy::instantiate(&mut chain, &owner, bundles[KIND], constructor, "live")?;
        chain
            .send(&owner, contracts::manager(manager).list_game(tournament, KIND.into(), false))?;
        Ok(Self { chain, owner, contracts: [chess?, checkers?], solitaire: solitaire?, tournament })
    }

    /// Plays the game of a seed, and counts how it went.
    pub fn play(&mut self, seed: u64, endings: &mut BTreeMap<String, u64>) -> Result<()> {
        let (chain, mut rng) = (&mut self.chain, Rng::with_seed(seed));
        let ((kind, sharp), contract) =
            (SHARP[seed as usize % 2], self.contracts[seed as usize % 2]);
        let position = (rng.u8(..3) > 0).then(|| Text::from(sharp));
        let stake = if position.is_some() { 0 } else { STAKE };
        let mut sides = [0, 1].map(|seat| Side {
            wallet: Signer::funded(chain, &format!("Seat {seat}")),
            pen: Pen(Some(Signer::named(&format!("{seed} {seat}")))),
            log: LiveLog::new(seat),
        });
        let key = |side: &Side| side.pen.0.as_ref().map(Signer::account).context("it has a key");
        let side = if rng.bool() { kind.start().turn() } else { !kind.start().turn() };
        let create =
            live_duel(contract).create_live(side, CLOCK, stake, None, position, key(&sides[0])?);
        let id = chain.send(&sides[0].wallet, create.transferred_value(stake))?.value;
        chain.send(
            &sides[1].wallet,
            live_duel(contract).join_live(id, key(&sides[1])?).transferred_value(stake),
        )?;
        let wallets = sides.each_ref().map(|side| side.wallet.account());
        let books = Books::open(chain, contract, self.owner.account(), wallets, stake)?;

        sides.rotate_left(rng.usize(..2));
        let [honest, cheat] = sides;
        let game = read(chain, kind, GameRef { contract, id })?.context("it is not live")?;
        let malice = [0, 3, 10, 30][rng.usize(..4)];
        let (loot, post) = Default::default();
        let mut played =
            Match { chain, rng, game, honest, cheat, loot, post, malice, has_yielded: false };
        let end = played.play_out()?;
        played.judge(end)?;
        let phase = played.game.live.phase;
        let way = if phase == Phase::OnChain { "after a contest" } else { "at once" };
        *endings.entry(format!("live {:?}, {way}", end.reason)).or_default() += 1;
        books.check(&mut self.chain, end)
    }
}

/// What everyone had when a game began.
pub struct Books {
    contract: AccountId,
    stake: u128,
    fees: u128,
    balances: [(AccountId, u128); 2],
}

impl Books {
    pub fn open(
        chain: &mut Embedded,
        contract: AccountId,
        owner: AccountId,
        wallets: [AccountId; 2],
        stake: u128,
    ) -> Result<Self> {
        let balances = wallets.map(|wallet| (wallet, chain.free_balance(bytes(wallet))));
        Ok(Self { contract, stake, fees: chain.view(game(contract).credit_of(owner))?, balances })
    }

    /// The stakes must have gone where an ending says, and nowhere else.
    pub fn check(&self, chain: &mut Embedded, end: End) -> Result<()> {
        let Self { contract, stake, fees, balances } = *self;
        let fee = end.winner.map_or(0, |_| stake / 50);
        let held = chain.free_balance(bytes(contract)) - inkade_sandbox::EXISTENTIAL_DEPOSIT;
        ensure!(held == fees + fee, "the contract holds {held}, and owes {}", fees + fee);
        for (seat, (wallet, before)) in (0..).zip(balances) {
            let due =
                end.winner.map_or(stake, |winner| if winner == seat { 2 * stake - fee } else { 0 });
            // Storage deposits are all that is not counted.
            ensure!(
                chain.free_balance(bytes(wallet)).abs_diff(before + due) < TOKEN / 20,
                "seat {seat} is not paid its due"
            );
        }
        Ok(())
    }
}

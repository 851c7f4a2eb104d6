//! Refereed duels between an honest seat and a cheat, on a chain that halts. The seats and the
//! referee run the clients' own code. The referee crashes, vanishes or is crooked, and the players
//! leave and change devices. It checks the promises of `docs/referee.md`, and the money.

mod cheats;
mod device;

use crate::live::{Books, Hall, CLOCK, SHARP, STAKE};
use anyhow::{bail, ensure, Context, Result};
use device::Device;
use fastrand::Rng;
use inkade_core::{
    call::AnyCall,
    contracts::{duel, halts, live_duel, refereed_duel},
    due::{DueCall, GameRef},
    live::{Letter, LiveGame, LiveLog, Scoresheet, Word},
};
use inkade_native::{
    chain::{block_on, Chain, Client, Embedded, Signer},
    live::{read, Pen},
    player::Player,
};
use inkade_rules::Ending;
use inkade_table::{
    duel::{
        live::{Intent, LiveDuel, Phase, Pledge, RefereedDuel, Turn},
        Duel, DuelView,
    },
    End, Halts,
};
use inkade_traits::Text;
use std::collections::BTreeMap;

/// Each step is a block, unless the chain is halted. In milliseconds.
const LONGEST_STEP: u64 = 4_000;
const ALLOWANCE: u32 = 5_000;
/// After so many steps the cheat vanishes, and the game must end all the same.
const STEPS: u32 = 120;
const LAST_STEP: u32 = 2_000;

struct Match<'a> {
    chain: &'a mut Embedded,
    rng: Rng,
    game: LiveGame,
    devices: [Device; 2],
    honest: u8,
    /// Every letter that the referee has passed on from the honest seat.
    loot: Vec<Letter>,
    pen: Pen,
    sheet: Scoresheet,
    /// The referee's time.
    time: u64,
    /// When the site went down and when it comes back.
    outage: Option<[u64; 2]>,
    /// The referee's time that each seat's timed turns have really taken.
    spent: [u64; 2],
    /// Whether a crooked referee has ended the game.
    is_rigged: bool,
    has_resigned: bool,
}

impl Match<'_> {
    fn is_site_up(&self) -> bool {
        self.outage.is_none()
    }

    fn send(&mut self, seat: u8, call: &AnyCall) -> Result<bool> {
        let wallet = &self.devices[usize::from(seat)].wallet;
        let is_done =
            call.check(self.chain.submit(wallet, &call.raw).context("a call trapped")?).is_ok();
        self.look()?;
        Ok(is_done)
    }

    fn send_due(&mut self, seat: u8, due: DueCall) -> Result<bool> {
        let player = Player::alone(&self.devices[usize::from(seat)].wallet);
        self.send(seat, &due.call(self.game.game_ref, &player, &mut || bail!("no secrets"))?)
    }

    fn look(&mut self) -> Result<()> {
        self.game =
            read(self.chain, self.game.kind, self.game.game_ref)?.context("it is not live")?;
        Ok(())
    }

    /// The turns that the referee has taken.
    fn turns(&self) -> Vec<Turn> {
        let letters = self.sheet.letters.iter().flatten();
        letters.map(|letter| letter.turns.clone()).max_by_key(Vec::len).unwrap_or_default()
    }

    fn any_move(&mut self, view: &DuelView) -> Option<String> {
        self.rng.choice(self.game.kind.position(&view.fen.0).ok()?.actions())
    }

    /// A legal move after some turns, which claims to have taken no time.
    fn next_turn(&mut self, turns: &[Turn]) -> Option<Turn> {
        let view = self.game.replay(turns).ok().filter(|view| view.table.end().is_none())?;
        let seat = view.progress.seat(view.turn);
        let gain = if view.progress.is_timed() { 1_000 } else { 0 };
        let time_left = view.progress.time_left[usize::from(seat)] + gain;
        Some(Turn {
            seat,
            intent: Intent::Play,
            action: self.any_move(&view)?.as_str().into(),
            time_left,
        })
    }

    /// The time that a seat has been given: its base and its increments.
    fn allotted(&self, seat: u8) -> u64 {
        let moves = self.turns().iter().skip(2).filter(|turn| turn.seat == seat).count() as u64;
        1_000 * (u64::from(CLOCK.base_seconds) + moves * u64::from(CLOCK.increment_seconds))
    }

    /// Lets time pass, with or without a block.
    fn pass(&mut self, millis: u64, has_block: bool) -> Result<()> {
        self.chain.advance(millis);
        if has_block {
            self.chain.seal(Vec::new());
        }
        let now = self.chain.time();
        self.devices.iter().for_each(|device| device.session.host.now.set(now));
        match self.outage {
            Some([since, until]) if now >= until => {
                self.sheet.resume(&self.pen, now - since, self.time);
                self.outage = None;
            }
            Some(_) => {}
            None => {
                self.time += millis;
                let view = self.game.replay(&self.turns()).ok().context("a turn is illegal")?;
                let mover = view.progress.seat(view.turn);
                if self.sheet.is_running() && view.progress.is_timed() {
                    self.spent[usize::from(mover)] += millis;
                }
            }
        }
        self.look()
    }

    /// Halts the chain for an hour. Only what the blocks before it have left of their allowance counts.
    fn halt(&mut self) -> Result<()> {
        let before = self.game.view.table.deadline;
        self.pass(3_600_000, false)?;
        let least = before + 3_600_000 - u64::from(4 * STEPS * ALLOWANCE);
        ensure!(self.game.view.table.deadline >= least, "a halt has run the deadline down");
        Ok(())
    }

    fn exchange(&mut self, seat: u8) -> Result<()> {
        let referee = self.outage.is_none().then_some((&mut self.sheet, &self.pen, self.time));
        self.devices[usize::from(seat)].exchange(referee)
    }

    /// A seat does what its client and an attentive player would.
    fn play(&mut self, seat: u8, is_halted: bool) -> Result<()> {
        let (place, now, luck) = (usize::from(seat), self.chain.time(), self.rng.u8(..200));
        let is_off_chain = self.game.is_off_chain();
        // A player answers a contest in time, as is asked of them.
        if is_off_chain && now < self.devices[place].away_until {
            return Ok(());
        }
        if luck == 0 && self.is_site_up() && self.sheet.is_running() && is_off_chain {
            self.devices[place] = self.devices[place].restored()?;
        }
        self.devices[place].session.game = self.game.clone();
        self.exchange(seat)?;
        let shown = self.devices[place].session.shown(now);
        let is_mover = shown.view.progress.seat(shown.view.turn) == seat && shown.end.is_none();
        let action = self.any_move(&shown.view).unwrap_or_default();
        let device = &mut self.devices[place];
        if is_off_chain && shown.end.is_none() {
            match luck {
                1 => {
                    block_on(device.session.act(Intent::Resign, ""))?;
                    self.has_resigned |= seat == self.honest;
                }
                2..=5 => device.away_until = now + self.rng.u64(..90_000),
                60.. if is_mover => block_on(device.session.act(Intent::Play, &action))?,
                _ => {}
            }
            self.exchange(seat)?;
        }
        if is_halted {
            return Ok(());
        }
        let GameRef { contract, id } = self.game.game_ref;
        let is_done = match self.devices[place].session.due(now) {
            Some(due) => self.send_due(seat, due)?,
            None if is_off_chain => true,
            None if is_mover => {
                self.send(seat, &AnyCall::new(duel(contract).play(id, action.as_str().into())))?
            }
            None if now >= self.game.view.table.deadline => {
                self.send(seat, &AnyCall::new(duel(contract).claim_timeout(id)))?
            }
            None => true,
        };
        ensure!(is_done || seat != self.honest, "the honest seat is refused, in {:?}", self.game);
        Ok(())
    }

    /// The referee looks at the chain and the clock, and the keeper sends any ruling.
    fn keep(&mut self, is_halted: bool) -> Result<()> {
        let letter = self.sheet.letters[usize::from(self.honest)].clone();
        self.loot.extend(letter.filter(|letter| self.loot.last() != Some(letter)));
        if !self.is_site_up() {
            return Ok(());
        }
        self.sheet.observe(&self.pen, self.game.clone(), self.time);
        self.sheet.tick(&self.pen, self.time);
        for seat in [0, 1].into_iter().filter(|_| self.sheet.is_running()) {
            // A quota of 1.2 seconds, 0.3 more for each turn, and a second for a move on its way.
            let most = self.allotted(seat) + 2_200 + 150 * (self.turns().len() as u64 + 1);
            ensure!(self.spent[usize::from(seat)] <= most, "seat {seat} plays on after its flag");
        }
        let due = self.sheet.ruling().and_then(|ruling| self.game.sending(ruling.clone()));
        if let Some(due) = due.filter(|_| !is_halted) {
            ensure!(self.send_due(self.honest, due)?, "a ruling is refused");
        }
        Ok(())
    }

    fn play_out(&mut self) -> Result<End> {
        let (malice, is_crooked) = ([0, 0, 2, 10][self.rng.usize(..4)], self.rng.u8(..6) == 0);
        let frailty = [0, 1, 4][self.rng.usize(..3)];
        let mut halted_until = 0;
        for step in 0..LAST_STEP {
            let now = self.chain.time();
            if self.is_site_up() && self.rng.u8(..100) < frailty {
                let length = [5_000, 30_000, 400_000, u64::MAX / 2][self.rng.usize(..4)];
                self.outage = Some([now, now + length]);
            }
            // A halt is at its worst just when a game has come to the chain.
            if self.rng.u8(..100) < if self.game.is_off_chain() { 1 } else { 10 } && step < STEPS {
                halted_until = now + 20_000;
                if !self.game.is_off_chain() {
                    self.halt()?;
                }
            }
            let is_halted = now < halted_until;
            let millis = if step < STEPS { self.rng.u64(..LONGEST_STEP) } else { LONGEST_STEP };
            self.pass(millis, !is_halted)?;
            let is_open = |it: &Self| it.game.view.table.end().is_none();
            if step < STEPS {
                if !is_halted && self.rng.u8(..100) < malice {
                    self.cheat()?;
                }
                if !is_halted && is_crooked && is_open(self) && self.rng.u8(..10) == 0 {
                    self.be_crooked()?;
                }
                if is_open(self) {
                    self.play(self.honest ^ 1, is_halted)?;
                }
            }
            if is_open(self) {
                self.play(self.honest, is_halted)?;
            }
            self.keep(is_halted)?;
            if let Some(end) = self.game.view.table.end() {
                return Ok(*end);
            }
        }
        bail!("the game does not end")
    }

    /// The honest seat loses only on the board, by giving up, or by using up its own time.
    fn judge(&self, End { winner, reason, .. }: End) -> Result<()> {
        let (seat, live) = (self.honest, &self.game.live);
        let is_decided = self.sheet.word(0, 0, [true; 2]) != Word::Abstained && self.is_site_up();
        let has_contested = live.phase != Phase::OffChain && live.contest.sender == seat;
        let was_due = self.sheet.ruling().is_some_and(|it| it.turns.len() > self.turns().len());
        let is_flagged = was_due && self.spent[usize::from(seat)] >= self.allotted(seat);
        if self.is_rigged {
            return Ok(());
        }
        ensure!(
            winner != Some(seat ^ 1)
                || reason.is_won_by_mover()
                || reason == Ending::Resignation && self.has_resigned
                || reason == Ending::Timeout && is_flagged,
            "the honest seat has lost by {reason:?}, having contested: {has_contested}"
        );
        if let Some(ruling) = self.sheet.ruling().filter(|_| is_decided) {
            let ruled = self.game.replay(&ruling.turns).ok().and_then(|it| it.table.end().copied());
            let ruled = ruled.context("a ruling ends nothing")?.winner;
            // The loser of a ruling can still give up first.
            ensure!(ruled != Some(seat) || winner == ruled, "the result is not the ruling's");
        }
        Ok(())
    }
}

impl Hall {
    /// Plays the refereed game of a seed, and counts how it went.
    pub fn referee(&mut self, seed: u64, endings: &mut BTreeMap<String, u64>) -> Result<()> {
        let (chain, mut rng) = (&mut self.chain, Rng::with_seed(seed));
        let ((kind, sharp), contract) =
            (SHARP[seed as usize % 2], self.contracts[seed as usize % 2]);
        chain.send(&self.owner, halts(contract).set_block_allowance(Some(ALLOWANCE)))?;
        let position = rng.bool().then(|| Text::from(sharp));
        let stake = if position.is_some() { 0 } else { STAKE };
        let wallets = [0, 1].map(|seat| Signer::funded(chain, &format!("Seat {seat}")));
        let [first, second, referee] = [0, 1, 2].map(|it| Signer::named(&format!("{seed} {it}")));
        let pledge = |key: &Signer| {
            Box::new(Pledge { move_key: key.account(), referee: referee.account(), salt: [0; 32] })
        };
        let side = if rng.bool() { kind.start().turn() } else { !kind.start().turn() };
        let mut tables = refereed_duel(contract);
        let create = tables.create_refereed(side, CLOCK, stake, None, position, pledge(&first));
        let id = chain.send(&wallets[0], create.transferred_value(stake))?.value;
        let unrefereed = live_duel(contract).join_live(id, second.account());
        for join in [AnyCall::new(duel(contract).join(id)), AnyCall::new(unrefereed)] {
            let is_refused = chain.send_any(&wallets[1], &join.paying(stake)).is_err();
            ensure!(is_refused, "a player has opted out of the clock");
        }
        chain.send(
            &wallets[1],
            tables.join_refereed(id, pledge(&second)).transferred_value(stake),
        )?;

        let accounts = wallets.each_ref().map(Signer::account);
        let books = Books::open(chain, contract, self.owner.account(), accounts, stake)?;
        let (game, now) = (read(chain, kind, GameRef { contract, id })?, chain.time());
        let game = game.context("it is not live")?;
        let device = |seat: u8, key| {
            Device::new(
                wallets[usize::from(seat)].clone(),
                key,
                game.clone(),
                LiveLog::new(seat),
                now,
            )
        };
        let mut played = Match {
            devices: [device(0, first)?, device(1, second)?],
            honest: rng.u8(..2),
            loot: Vec::new(),
            pen: Pen(Some(referee)),
            sheet: Scoresheet::new(game.clone(), 0),
            time: 0,
            outage: None,
            spent: [0; 2],
            is_rigged: false,
            has_resigned: false,
            chain,
            rng,
            game,
        };
        let end = played.play_out()?;
        played.judge(end)?;
        let way = match played.sheet.ruling() {
            _ if played.is_rigged => "by a crooked referee",
            Some(_) if played.game.live.phase == Phase::OffChain => "by a ruling",
            Some(_) => "by a ruling over a contest",
            None => "with no ruling",
        };
        *endings.entry(format!("refereed {:?}, {way}", end.reason)).or_default() += 1;
        books.check(&mut self.chain, end)
    }
}

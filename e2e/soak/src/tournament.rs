//! Tournaments in which one player runs the clients' own code and the others do anything at all.
//! A model knows how each table was opened and how it ended, and what the pot holds.

use crate::live::{Hall, CLOCK};
use ::tournament::{Event, Terms};
use anyhow::{bail, ensure, Context, Result};
use fastrand::Rng;
use inkade_core::{
    address::bytes,
    call::{events_of, AnyCall},
    contracts::{duel, game, tournament},
    due::GameRef,
    tournament::{errand::Errand, Boards},
};
use inkade_native::{
    chain::{block_on, Chain, Client, Embedded, Host, Signer, TOKEN},
    tournaments,
};
use inkade_rules::{
    tournament::{Score, System},
    Side,
};
use inkade_table::{
    duel::{events::Created, Clock, Duel},
    events::Paid,
    Game,
};
use inkade_traits::{AccountId, Balance, GameId};
use std::collections::{BTreeMap, BTreeSet};

/// The honest player acts after each step, and a step takes so long at most, in milliseconds.
const LONGEST_STEP: u64 = 18_000;
const LAST_STEP: u32 = 5_000;

/// A table of the duel's, as the model knows it.
struct Table {
    /// White and Black.
    players: [AccountId; 2],
    /// The round for whose board it is fit, if any.
    fits: Option<u8>,
    /// Its score, if a player has ended it after it began.
    score: Option<Score>,
    has_begun: bool,
}

struct Episode<'a> {
    chain: &'a mut Embedded,
    rng: Rng,
    at: GameRef,
    event: Event,
    /// The first is honest.
    players: Vec<Signer>,
    tables: BTreeMap<GameId, Table>,
    registered: BTreeSet<GameId>,
    /// What each wallet has put in, and what each has been paid or credited.
    given: BTreeMap<AccountId, Balance>,
    paid: BTreeMap<AccountId, Balance>,
}

impl Episode<'_> {
    /// Sends a call. If it is not refused, it tells the table that it opened, or else 0.
    fn send(&mut self, player: usize, call: AnyCall) -> Result<Option<GameId>> {
        let outcome =
            self.chain.submit(&self.players[player], &call.raw).context("a call trapped")?;
        let (paid, created): (Vec<Paid>, Vec<Created>) = (
            events_of(&outcome.events, self.at.contract),
            events_of(&outcome.events, self.event.terms.game),
        );
        let is_done = call.check(outcome).is_ok();
        let event = self.chain.ask(tournament(self.at.contract).event(self.at.id))?;
        ensure!(is_done || event == self.event, "a refused call changed the tournament");
        paid.iter().for_each(|it| *self.paid.entry(it.wallet).or_default() += it.amount);
        self.event = event;
        Ok(is_done.then(|| created.first().map_or(0, |it| it.id)))
    }

    fn pay(&mut self, player: usize, call: AnyCall, value: Balance) -> Result<()> {
        if self.send(player, call.paying(value))?.is_some() {
            *self.given.entry(self.players[player].account()).or_default() += value;
        }
        Ok(())
    }

    /// A player's board in this round, as its two wallets.
    fn board_of(&self, wallet: AccountId) -> Option<[AccountId; 2]> {
        let wallets =
            |it| Some([self.event.wallet(it, Side::White)?, self.event.wallet(it, Side::Black)?]);
        self.event.pairings.iter().filter_map(wallets).find(|it| it.contains(&wallet))
    }

    fn open(
        &mut self,
        player: usize,
        side: Side,
        guest: AccountId,
        clock: Clock,
    ) -> Result<Option<GameId>> {
        let host = self.players[player].account();
        let call = duel(self.event.terms.game).create(side, clock, 0, Some(guest), None);
        let Some(id) = self.send(player, AnyCall::new(call))? else { return Ok(None) };
        let players = if side == Side::White { [host, guest] } else { [guest, host] };
        let fits =
            (clock == CLOCK && self.board_of(host) == Some(players)).then_some(self.event.round);
        self.tables.insert(id, Table { players, fits, score: None, has_begun: false });
        Ok(Some(id))
    }

    fn register(&mut self, player: usize, id: GameId) -> Result<()> {
        let call = AnyCall::new(tournament(self.at.contract).register(self.at.id, id));
        if self.send(player, call)?.is_some() {
            let table = &self.tables[&id];
            ensure!(
                table.fits == Some(self.event.round),
                "a table that does not fit was registered"
            );
            ensure!(table.score.is_none(), "a game was registered after its end");
            self.registered.insert(id);
        }
        Ok(())
    }

    fn join(&mut self, player: usize, id: GameId) -> Result<()> {
        if self.send(player, AnyCall::new(duel(self.event.terms.game).join(id)))?.is_some() {
            // A board that has been forfeited keeps its score, whatever is played at its table later.
            let is_awaited =
                self.event.pairings.iter().any(|it| it.game == Some(id) && it.score.is_none());
            let is_late = self.registered.contains(&id) && !is_awaited;
            self.tables.entry(id).and_modify(|it| it.has_begun = !is_late);
        }
        Ok(())
    }

    /// Resigns a game, or leaves it, which aborts one that has begun.
    fn quit(&mut self, player: usize, id: GameId, resigns: bool) -> Result<()> {
        let mut duels = duel(self.event.terms.game);
        let call =
            if resigns { AnyCall::new(duels.resign(id)) } else { AnyCall::new(duels.leave(id)) };
        let is_done = self.send(player, call)?.is_some();
        if let Some(table) = self.tables.get_mut(&id).filter(|it| is_done && it.has_begun) {
            let is_white = table.players[0] == self.players[player].account();
            let side = if is_white { Side::White } else { Side::Black };
            table.score = Some(if resigns { Score::Win(!side) } else { Score::Forfeit(side) });
        }
        Ok(())
    }

    fn misbehave(&mut self) -> Result<()> {
        let player = self.rng.usize(1..self.players.len());
        let (wallet, GameRef { contract, id }) = (self.players[player].account(), self.at);
        let own = self.tables.iter().rev().filter(|(_, it)| it.players.contains(&wallet));
        let table = self.rng.choice(Vec::from_iter(own.take(3).map(|it| *it.0))).unwrap_or(1);
        let (mut calls, luck) = (tournament(contract), self.rng.u8(..100));
        match luck {
            0..30 => {
                let anyone = self.players[self.rng.usize(..self.players.len())].account();
                let [white, black] = self.board_of(wallet).unwrap_or([wallet, anyone]);
                let (side, guest) =
                    if white == wallet { (Side::White, black) } else { (Side::Black, white) };
                let (side, guest) =
                    (if luck == 0 { !side } else { side }, if luck == 1 { anyone } else { guest });
                let clock = Clock { increment_seconds: if luck == 2 { 9 } else { 1 }, ..CLOCK };
                match self.open(player, side, guest, clock)? {
                    Some(id) if luck < 22 => self.register(player, id),
                    _ => Ok(()),
                }
            }
            30..42 => self.register(player, table),
            42..70 => self.join(player, table),
            70..88 => self.quit(player, table, luck > 72),
            88 if self.rng.u8(..4) == 0 => {
                self.send(player, AnyCall::new(calls.leave(id))).map(drop)
            }
            88..92 => {
                let gift = self.rng.u128(..TOKEN);
                self.pay(player, AnyCall::new(calls.sponsor(id)), gift)
            }
            _ => self.send(player, AnyCall::new(calls.advance(id, luck % 3))).map(drop),
        }
    }

    /// The honest player does all that is due, and in the end resigns a game that nobody else ends.
    fn be_honest(&mut self) -> Result<()> {
        let wallet = self.players[0].account();
        for _ in 0..20 {
            let sheet = tournaments::read(self.chain, self.at, Boards::All)?;
            let due = block_on(sheet.errand(&Host::new(self.chain), wallet))?;
            let Some(due) = due.filter(|due| due.at <= self.chain.time()) else {
                let id = sheet.board_of(wallet).and_then(|(pairing, ..)| pairing.game);
                return id.map_or(Ok(()), |id| self.quit(0, id, true));
            };
            match due.errand {
                Errand::Open(side, guest) => drop(self.open(0, side, guest, CLOCK)?),
                Errand::Register(id, _) => self.register(0, id)?,
                Errand::Join(id) => self.join(0, id)?,
                _ => {
                    let task = due.task(&sheet).context("it has a task")?;
                    ensure!(self.send(0, task.call)?.is_some(), "the client's {due:?} is refused");
                }
            }
        }
        bail!("the client does not come to rest")
    }

    /// Each score is that of its game, nobody has met twice, and the pot went out by the shares.
    fn judge(&mut self, owner: AccountId) -> Result<()> {
        let (event, mut met) = (&self.event, BTreeSet::new());
        let mut points = vec![0; event.entrants.len()];
        let sheet = tournaments::read(self.chain, self.at, Boards::All)?;
        for pairing in sheet.rounds.iter().flatten() {
            let (board, score) = (pairing.board, pairing.score.context("a board has no score")?);
            let known = pairing.game.and_then(|id| self.tables[&id].score);
            ensure!(
                known.is_none_or(|it| it == score),
                "a board has {score:?}, and its game {known:?}"
            );
            ensure!(
                met.insert(BTreeSet::from([Some(board.white), board.black])),
                "a board is repeated"
            );
            for side in [Side::White, Side::Black] {
                board
                    .player(side)
                    .into_iter()
                    .for_each(|it| points[usize::from(it)] += score.half_points(side));
            }
        }
        let honest =
            sheet.seat(self.players[0].account()).context("the honest player has no seat")?;
        ensure!(!event.entrants[usize::from(honest)].withdrawn, "the honest player was forfeited");

        let pot = event.pot();
        let mut due = BTreeMap::from([(owner, pot / 50)]);
        let mut ranked = Vec::from_iter(points.iter().zip(&event.table.seats));
        ranked.sort_by_key(|it| std::cmp::Reverse(it.0));
        let share = |place: usize| u128::from(event.terms.prizes.get(place).copied().unwrap_or(0));
        let whole: u128 = (0..ranked.len()).map(share).sum();
        for (own, seat) in &ranked {
            let level = Vec::from_iter((0..ranked.len()).filter(|place| ranked[*place].0 == *own));
            let shares: u128 = level.iter().copied().map(share).sum();
            due.insert(seat.player.wallet, (pot - pot / 50) * shares / whole / level.len() as u128);
        }
        for (wallet, due) in due {
            let paid = self.paid.get(&wallet).copied().unwrap_or(0);
            ensure!(paid.abs_diff(due) < 20, "a wallet is paid {paid}, and is due {due}");
        }
        ensure!(
            pot == self.given.values().sum() && pot == self.paid.values().sum(),
            "the pot is not what was given"
        );
        Ok(())
    }
}

impl Hall {
    /// Holds the tournament of a seed, and counts how its boards went.
    pub fn hold(&mut self, seed: u64, endings: &mut BTreeMap<String, u64>) -> Result<()> {
        let (chain, contract, mut rng) = (&mut self.chain, self.tournament, Rng::with_seed(seed));
        let players = Vec::from_iter(
            (0..rng.u8(2..8)).map(|it| Signer::funded(chain, &format!("Entrant {it}"))),
        );
        let terms = Terms {
            title: "Soak".into(),
            game: self.contracts[seed as usize % 2],
            system: if rng.u8(..3) == 0 { System::RoundRobin } else { System::Swiss { rounds: 3 } },
            clock: CLOCK,
            referee: None,
            starts_at: chain.time() + 1,
            window_seconds: 120,
            entry: rng.u128(..10 * TOKEN),
            prizes: [vec![10_000], vec![7_000, 3_000], vec![4_000, 3_000, 2_000, 1_000]]
                [rng.usize(..3)]
            .clone(),
        };
        let id =
            chain.send(&players[0], tournament(contract).create(terms.clone(), Vec::new()))?.value;
        let (at, event) = (GameRef { contract, id }, chain.ask(tournament(contract).event(id))?);
        let (tables, registered, given, paid) = Default::default();
        let mut it = Episode { chain, rng, at, event, players, tables, registered, given, paid };
        for player in 0..it.players.len() {
            it.pay(player, AnyCall::new(tournament(contract).join(id)), terms.entry)?;
        }
        for step in 0.. {
            ensure!(step < LAST_STEP, "it does not end");
            let wait = it.rng.u64(1..LONGEST_STEP);
            it.chain.advance(wait);
            it.be_honest()?;
            if it.event.table.end().is_some() {
                break;
            }
            (0..it.players.len()).try_for_each(|_| it.misbehave())?;
        }
        let owner = self.owner.account();
        it.judge(owner)?;
        for pairing in tournaments::read(it.chain, at, Boards::All)?.rounds.iter().flatten() {
            *endings
                .entry(format!("tournament board {:?}", pairing.score.context("no score")?))
                .or_default() += 1;
        }
        let held = it.chain.free_balance(bytes(contract)) - inkade_sandbox::EXISTENTIAL_DEPOSIT;
        let fees = it.chain.view(game(contract).credit_of(owner))?;
        ensure!(held == fees, "the contract holds {held}, and owes {fees}");
        Ok(())
    }
}

//! Random calls about games: the one that is due, or any at all.

use crate::{
    episode::{Attempt, Effect, Episode, State, WALLETS},
    model::GameRef,
};
use ::gangwars::{Entry, Format, GangwarsView, Terms};
use ::rhascau::{Phase, Presence, RhascauView};
use ::solitaire::{Phase as Stage, SolitaireView};
use anyhow::Result;
use inkade_core::{
    contracts::{duel, game, gangwars, rhascau, solitaire},
    games::{duel::bot, rhascau::Turn, Kind},
};
use inkade_native::{
    chain::Client,
    games::{self, gangwars::roster::Ticket},
};
use inkade_rules::{
    gangwars::Character,
    klondike::{Difficulty, Move},
    rhascau::Action,
    Side,
};
use inkade_table::{
    chance::{Commitment, Link},
    duel::{Clock, Duel, DuelView},
    Game, Status, Table,
};
use inkade_traits::{AccountId, SessionKey, DAY};

impl Episode<'_> {
    pub fn creation(&mut self) -> Result<Attempt> {
        // Mostly in one of the five newest contracts.
        let oldest = if self.rng.u8(..8) == 0 { 0 } else { self.contracts.len() - 5 };
        let (contract, kind, manager) =
            self.contracts[self.rng.usize(oldest..self.contracts.len())];
        let caller = self.anyone();
        let stake = self.amount();
        let sits = Effect::Create { sits: true };
        let casual = self.rng.u8(..5) == 0;
        Ok(match kind {
            Kind::Chess | Kind::Checkers | Kind::Other => {
                let clock = Clock {
                    base_seconds: self.rng.u32(..20_000),
                    increment_seconds: self.rng.u32(..60),
                };
                let side = if self.rng.bool() { Side::White } else { Side::Black };
                Attempt::new(
                    caller,
                    duel(contract).create(side, clock, stake / self.rng.u128(1..4), None, None),
                    sits,
                )
                .paying(stake)
            }
            Kind::Rhascau => {
                let chain =
                    (!casual).then(|| self.commit(contract, self.wallet_of(caller, manager)));
                Attempt::new(
                    caller,
                    rhascau(contract).create(self.rng.u32(..3_700), Vec::new(), chain),
                    sits,
                )
                .paying(if casual { 0 } else { stake })
            }
            Kind::Solitaire => {
                let price =
                    if casual { 0 } else { self.chain.view(solitaire(contract).dealing())?.price };
                Attempt::new(caller, solitaire(contract).create(Difficulty::Easy, casual), sits)
                    .paying(price + u128::from(self.rng.u8(..9) == 0))
            }
            Kind::Gangwars => {
                let crates = 2 * u8::from(!casual);
                let format = Format::Full { team_size: 3, modes: Vec::new() };
                let registration_seconds = 86_400;
                let reveal_seconds = 3_600;
                let max_rounds = Some(self.rng.u16(..70));
                let terms = Terms {
                    casual,
                    format,
                    registration_seconds,
                    reveal_seconds,
                    max_rounds,
                    crates_for_playing: crates,
                    crates_for_winning: crates,
                };
                Attempt::new(
                    self.usually(0),
                    gangwars(contract).create(terms),
                    Effect::Create { sits: false },
                )
            }
        })
    }

    /// The call that takes a game one step on.
    pub fn due(&mut self, game_ref @ (contract, id): GameRef) -> Result<Attempt> {
        let state = self.games[&game_ref].clone();
        let table = state.table();
        let caller = self.anyone();
        let attempt = match &state {
            State::Gangwars(_) if table.end().is_some() && self.rng.u8(..4) > 0 => Attempt::new(
                self.any_seat(table),
                gangwars(contract).claim_crates(id),
                Effect::AsSeat,
            ),
            _ if table.end().is_some() => {
                Attempt::new(caller, game(contract).report(id), Effect::Report)
            }
            State::Solitaire(deal) => self.solitaire_on(game_ref, deal),
            _ if self.chain.time() >= table.deadline
                && !matches!(&state, State::Gangwars(_) if table.status == Status::Playing) =>
            {
                self.exit(game_ref, caller, 2)
            }
            _ if table.status == Status::Open => self.join(game_ref, &state)?,
            State::Duel(view) => self.duel_on(game_ref, view),
            State::Rhascau(heat) => self.rhascau_on(game_ref, heat),
            State::Gangwars(fight) => self.gangwars_on(game_ref, fight),
        };
        Ok(Attempt { id: Some(id), ..attempt })
    }

    /// Any call about a game, by anyone.
    pub fn wild(&mut self, game_ref @ (contract, id): GameRef) -> Result<Attempt> {
        let state = self.games[&game_ref].clone();
        let caller =
            if self.rng.u8(..3) == 0 { self.any_seat(state.table()) } else { self.anyone() };
        let link = [self.rng.u8(..); 32];
        let key = self.actors[self.rng.usize(..self.actors.len())].account;
        let key = self.rng.bool().then_some(SessionKey {
            account: key,
            expires_at: self.chain.time() + self.rng.u64(..DAY),
        });
        let attempt = match (self.rng.u8(..12), &state) {
            (which @ 0..=2, _) => self.exit(game_ref, caller, which),
            (3, _) => Attempt::new(caller, game(contract).set_seat_key(id, key), Effect::AsSeat),
            (4, _) => Attempt::new(caller, game(contract).report(id), Effect::Report),
            (5, State::Solitaire(_)) => {
                Attempt::new(caller, solitaire(contract).finish(id), Effect::AsSeat)
            }
            (5, _) => self.join(game_ref, &state)?,
            (6 | 7, _) => {
                // The right call, from whoever.
                let due = self.due(game_ref)?;
                if matches!(due.effect, Effect::Join | Effect::Accept) {
                    due
                } else {
                    Attempt { caller, ..due }
                }
            }
            (8, State::Duel(_)) => {
                Attempt::new(caller, duel(contract).offer_draw(id), Effect::AsSeat)
            }
            (9, State::Duel(_)) => {
                Attempt::new(caller, duel(contract).accept_draw(id), Effect::AsSeat)
            }
            (10, State::Duel(_)) => {
                Attempt::new(caller, duel(contract).claim_draw(id, None), Effect::AsSeat)
            }
            (_, State::Duel(_)) => Attempt::new(
                caller,
                duel(contract).play(id, inkade_traits::Text(self.noise())),
                Effect::AsSeat,
            ),
            (8, State::Rhascau(_)) => {
                Attempt::new(caller, rhascau(contract).come_back(id), Effect::AsSeat)
            }
            (9, State::Rhascau(_)) => {
                Attempt::new(caller, rhascau(contract).reveal(id, link), Effect::AsSeat)
            }
            (_, State::Rhascau(_)) => Attempt::new(
                caller,
                rhascau(contract).play(id, None, self.nonsense::<Action>()),
                Effect::AsSeat,
            ),
            (8, State::Solitaire(_)) => {
                Attempt::new(caller, solitaire(contract).carry_on(id), Effect::CarryOn)
            }
            (9, State::Solitaire(_)) => {
                Attempt::new(caller, solitaire(contract).reveal(id, link), Effect::AsOwner)
            }
            (_, State::Solitaire(_)) => Attempt::new(
                caller,
                solitaire(contract).play(id, self.nonsense::<Move>()),
                Effect::AsSeat,
            ),
            (8, State::Gangwars(_)) => {
                Attempt::new(caller, gangwars(contract).claim_crates(id), Effect::AsSeat)
            }
            (9, State::Gangwars(_)) => {
                Attempt::new(caller, gangwars(contract).start(id), Effect::Nothing)
            }
            (10, State::Gangwars(_)) => {
                Attempt::new(caller, gangwars(contract).finish(id), Effect::Nothing)
            }
            (_, State::Gangwars(_)) => Attempt::new(
                caller,
                gangwars(contract).simulate(id, self.rng.u16(..9)),
                Effect::Nothing,
            ),
        };
        Ok(Attempt { id: Some(id), ..attempt })
    }

    /// `leave`, `resign` or `claim_timeout`, by number.
    pub fn exit(&mut self, (contract, id): GameRef, caller: usize, which: u8) -> Attempt {
        macro_rules! exits {
            ($calls:expr, $second:ident) => {
                match which {
                    0 => Attempt::new(caller, $calls.leave(id), Effect::Leave),
                    1 => Attempt::new(caller, $calls.$second(id), Effect::AsSeat),
                    _ => Attempt::new(caller, $calls.claim_timeout(id), Effect::Nothing),
                }
            };
        }
        let attempt = match self.kind_of(contract).0 {
            Kind::Chess | Kind::Checkers | Kind::Other => exits!(duel(contract), resign),
            Kind::Rhascau => exits!(rhascau(contract), resign),
            Kind::Solitaire => exits!(solitaire(contract), resign),
            Kind::Gangwars => exits!(gangwars(contract), claim_crates),
        };
        Attempt { id: Some(id), ..attempt }
    }

    fn join(&mut self, (contract, id): GameRef, state: &State) -> Result<Attempt> {
        let caller = self.anyone();
        let least = state.table().min_stake;
        let wallet = self.wallet_of(caller, self.kind_of(contract).1);
        let stake = if self.rng.u8(..4) == 0 { self.amount() } else { least };
        Ok(match state {
            State::Rhascau(heat) => Attempt::new(
                caller,
                rhascau(contract).join(id, (!heat.casual).then(|| self.commit(contract, wallet))),
                Effect::Join,
            )
            .paying(stake),
            State::Gangwars(fight) => {
                let number = self.rng.u8(..10);
                let mut entry = Entry::Roster(self.rng.u8(..11));
                if let Some(character) =
                    Character::from_roster(number).filter(|_| !fight.terms.casual)
                {
                    let account = self.actors[wallet].account;
                    let attested = Ticket::sign(
                        &self.actors[0].key,
                        contract,
                        id,
                        account,
                        character,
                        u64::MAX,
                    )?
                    .attested(contract, id, account)?;
                    let owned =
                        games::gangwars::crates_of(&mut self.chain, self.suite.crates()?, account)?;
                    entry = Entry::Attested {
                        attested,
                        commitment: self.commit(contract, wallet),
                        spend: owned.first().map(|(id, _)| *id),
                    };
                }
                Attempt::new(caller, gangwars(contract).join(id, entry, 200), Effect::Join)
            }
            _ => Attempt::new(caller, duel(contract).join(id), Effect::Join).paying(stake),
        })
    }

    fn duel_on(&mut self, (contract, id): GameRef, view: &DuelView) -> Attempt {
        let position = self
            .kind_of(contract)
            .0
            .duel()
            .and_then(|kind| kind.position(&view.fen.0).ok())
            .expect("the game goes on");
        let action = bot::choose(&*position, 1, &mut self.rng);
        Attempt::new(
            self.for_seat(&view.table, view.progress.seat(view.turn)),
            duel(contract).play(id, (*action).into()),
            Effect::AsSeat,
        )
    }

    fn rhascau_on(&mut self, (contract, id): GameRef, heat: &RhascauView) -> Attempt {
        let first = |presence| (0..4).find(|seat| heat.presence[usize::from(*seat)] == presence);
        let link = |seat: u8| {
            self.link(contract, *heat.table.wallet(seat), &heat.chains[usize::from(seat)])
        };
        let (seat, call) = match (first(Presence::Awaited), first(Presence::Absent)) {
            (Some(seat), _) => (seat, rhascau(contract).reveal(id, link(seat)).into()),
            (_, Some(seat)) if heat.phase == Phase::Deserted => {
                (seat, rhascau(contract).come_back(id).into())
            }
            _ => (
                heat.race.mover,
                Turn::with_link(heat, (heat.phase == Phase::Link).then(|| link(heat.race.mover)))
                    .by_bot()
                    .call(contract, id),
            ),
        };
        Attempt::new(self.for_seat(&heat.table, seat), call, Effect::AsSeat)
    }

    fn solitaire_on(
        &mut self,
        game_ref @ (contract, id): GameRef,
        deal: &SolitaireView,
    ) -> Attempt {
        let mut games = solitaire(contract);
        let player = self.for_seat(&deal.table, 0);
        let is_late = deal.awaits_dealer() && self.chain.time() >= deal.table.deadline;
        match (deal.phase, deal.dealer, inkade_core::games::solitaire::bot::plan(&deal.klondike)) {
            _ if is_late && self.rng.bool() => {
                Attempt::new(player, games.carry_on(id), Effect::CarryOn)
            }
            _ if is_late => self.exit(game_ref, player, 2),
            (Stage::Accept, ..) => {
                Attempt::new(0, games.accept(id, self.commit(contract, 0)), Effect::Accept)
            }
            (Stage::Cut, ..) => {
                Attempt::new(player, games.cut(id, self.rng.u64(..)), Effect::AsSeat)
            }
            (Stage::Link, Some(dealer), _) => Attempt::new(
                0,
                games.reveal(id, self.link(contract, dealer.account, &dealer.chain)),
                Effect::AsOwner,
            ),
            _ if deal.klondike.is_solved() => {
                Attempt::new(player, games.finish(id), Effect::AsSeat)
            }
            (.., Some(plan)) => Attempt::new(player, games.play(id, plan), Effect::AsSeat),
            _ => self.exit(game_ref, player, 1),
        }
    }

    fn gangwars_on(&mut self, (contract, id): GameRef, fight: &GangwarsView) -> Attempt {
        match (
            inkade_e2e::due_in_battle(contract, id, fight, self.chain.time()),
            fight.tickets.iter().position(|ticket| !ticket.revealed),
        ) {
            (Some(call), _) => Attempt::new(self.anyone(), call, Effect::Nothing),
            (_, seat) => {
                let seat = seat.unwrap_or(0);
                let link = self.link(
                    contract,
                    *fight.table.wallet(seat as u8),
                    &fight.tickets[seat].chain,
                );
                Attempt::new(
                    self.for_seat(&fight.table, seat as u8),
                    gangwars(contract).reveal(id, link),
                    Effect::AsSeat,
                )
            }
        }
    }

    /// The actor for whom a caller takes a seat.
    pub fn wallet_of(&self, caller: usize, manager: AccountId) -> usize {
        let wallet = caller.checked_sub(WALLETS).filter(|wallet| *wallet < WALLETS);
        wallet
            .filter(|wallet| {
                self.model.channels.contains_key(&(manager, self.actors[*wallet].account))
            })
            .unwrap_or(caller)
    }

    /// A seat's wallet, or its key.
    fn for_seat(&mut self, table: &Table, seat: u8) -> usize {
        let player = table.seats[usize::from(seat)].player;
        let account =
            player.key.filter(|_| self.rng.bool()).map_or(player.wallet, |key| key.account);
        self.index_of(account).expect("only actors sit")
    }

    fn any_seat(&mut self, table: &Table) -> usize {
        self.rng.choice(0..table.seats.len() as u8).map_or(0, |seat| self.for_seat(table, seat))
    }

    fn commit(&mut self, contract: AccountId, actor: usize) -> Commitment {
        self.actors[actor].root.commit(
            contract,
            self.actors[actor].account,
            self.rng.u128(..).to_le_bytes(),
        )
    }

    fn link(&self, contract: AccountId, wallet: AccountId, chain: &Commitment) -> Link {
        let root = self.actors[self.index_of(wallet).expect("only actors sit")].root;
        root.next_link(contract, wallet, chain).expect("the chain is the wallet's")
    }

    fn noise(&mut self) -> Vec<u8> {
        (0..self.rng.usize(..9))
            .map(|_| self.rng.choice(*b"abeh12478x-q\xff").expect("there are some"))
            .collect()
    }

    /// A few values of a type, decoded from small random bytes.
    fn nonsense<T: ink::scale::Decode>(&mut self) -> Vec<T> {
        (0..6)
            .filter_map(|_| {
                T::decode(&mut &[(); 6].map(|()| self.rng.u8(..8) % self.rng.u8(1..9))[..]).ok()
            })
            .take(2)
            .collect()
    }
}

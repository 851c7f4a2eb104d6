//! Swiss and round-robin tournaments for any listed duel, with a pot that nobody holds but this.
//!
//! Nobody chooses a pairing or reports a result. The contract computes the first, and reads the
//! second from the game. This file is only the shell: pairing is in `inkade-rules`, the course of a
//! round in `course` and `director`, and the prizes in `pot`.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

mod course;
mod director;
mod error;
pub mod events;
mod partners;
mod pot;
mod state;

pub use self::{
    course::ABANDONED_AFTER,
    director::{Doors, READ_AT_ONCE},
    error::TournamentError,
    pot::MAX_SPONSORS,
    state::{Event, Pairing, Terms, LIVE_WINDOW, MOVES_ALLOWED, WHOLE},
    tournament::TournamentRef,
};

#[ink::contract]
mod tournament {
    use crate::{
        director::{Director, Rounds},
        events::{Announced, Registered, Sponsored, Withdrew},
        partners::{Duels, Manager},
        Doors, Event, Pairing, Terms, TournamentError,
    };
    use ink::{
        prelude::vec::Vec,
        storage::{traits::ManualKey, Mapping},
    };
    use inkade_rules::{require, tournament::Entrant};
    use inkade_table::{Config, Game, Halts, House, Page, Settings, Status, TableError};
    use inkade_traits::{caller, emit, now, GameId, Listing, Ownable, OwnerError, SessionKey};

    /// Any number of tournaments.
    #[ink(storage)]
    pub struct Tournament {
        house: House<Event>,
        rounds: Rounds,
        /// The games that count for a board, by their contracts and numbers.
        counted: Mapping<(AccountId, GameId), (), ManualKey<5>>,
    }

    impl Tournament {
        /// Deploys tournaments under a manager, for good. The caller becomes the owner and the
        /// fee account. List the contract in the manager as `tournament`, not rated, before use.
        #[ink(constructor)]
        pub fn new(manager: AccountId) -> Self {
            Self {
                house: House::new(manager),
                rounds: Default::default(),
                counted: Default::default(),
            }
        }

        /// Announces a tournament, and returns its id. With `invited`, only those wallets may
        /// enter. You get no seat and no powers by it.
        ///
        /// Emits `Announced`. Errors: `Paused`, `BadTitle`, `BadRounds`, `BadPrizes`, `BadClock`,
        /// `BadStart`, `BadWindow`, `TooManyInvited`, `NotADuel`, `GameClosed`, `Manager`.
        #[ink(message)]
        pub fn create(
            &mut self,
            terms: Terms,
            invited: Vec<AccountId>,
        ) -> Result<GameId, TournamentError> {
            terms.check(now())?;
            require(
                invited.len() <= terms.system.capacity().into(),
                TournamentError::TooManyInvited,
            )?;
            let (manager, duels) = (self.manager(), Duels(&terms.game));
            let listing = manager.place_of(&terms.game).unwrap_or(0);
            let (listed, config) = (manager.listed(listing), duels.config());
            let is_duel = matches!(listed, Some((_, _, true, Listing::Active))) && config.is_some();
            let has_referees = terms.referee.is_none() || duels.referee(0).is_some();
            require(is_duel && has_referees, TournamentError::NotADuel)?;
            let longest_game =
                terms.longest_game(config.as_ref().map_or(0, |it| it.settings.grace_seconds));
            let (id, mut table) = self.house.open_table()?;
            (table.invited, table.min_stake) = (invited, terms.entry);
            (table.deadline, table.ranked) = (terms.starts_at, false);
            let event = Event {
                table,
                terms,
                creator: self.wallet()?,
                listing,
                sponsors: Vec::new(),
                entrants: Vec::new(),
                round: 0,
                pairings: Vec::new(),
                last_game: 0,
                longest_game,
            };
            let doors = Doors::of(&event, config.as_ref(), Some(Listing::Active));
            require(doors.may_open, TournamentError::GameClosed)?;
            emit(Announced { id, terms: self.house.add(id, event).terms });
            Ok(id)
        }

        /// Enters a tournament. The value sent must be its entry fee. Its referee, if it has one,
        /// can say that your time ran out, so enter only if you trust that.
        ///
        /// Emits `Joined`. Errors: `AlreadyStarted`, `LobbyExpired`, `AlreadySeated`, `NotInvited`,
        /// `StakeTooLow`, `FeeTooMuch`, `Full`, `Manager`.
        #[ink(message, payable)]
        pub fn join(&mut self, id: GameId) -> Result<(), TournamentError> {
            let manager = self.manager();
            self.house.update(id, |house, event| {
                // A halt of the chain puts off every deadline, but not an announced start.
                event.table.deadline = event.terms.starts_at;
                let number = house.seat_caller(id, &mut event.table)?;
                require(number < event.terms.system.capacity(), TournamentError::Full)?;
                let seat = &mut event.table.seats[usize::from(number)];
                require(seat.stake == event.terms.entry, TournamentError::FeeTooMuch)?;
                // A table lets its first player in uninvited, as that is a game's creator.
                let (wallet, invited) = (seat.player.wallet, &event.table.invited);
                require(invited.is_empty() || invited.contains(&wallet), TableError::NotInvited)?;
                // An event can outlast a channel, so the manager is asked each time who acts for whom.
                seat.player.key = None;
                let rating = manager.rating(&wallet, event.listing);
                event.entrants.push(Entrant { rating, ..Entrant::default() });
                Ok(())
            })
        }

        /// Before the start, takes you out and refunds your entry fee. After it, withdraws you for
        /// good: you keep your points, and a game that you have begun still counts.
        ///
        /// Emits `Left` and `Paid`, or `Withdrew`. Errors: `NotSeated`, `Withdrawn`, `GameOver`.
        #[ink(message)]
        pub fn leave(&mut self, id: GameId) -> Result<(), TournamentError> {
            let wallet = self.wallet().unwrap_or(caller());
            self.house.update(id, |house, event| {
                let table = &mut event.table;
                let seat = table.seat_of(&wallet, now())?;
                if table.status == Status::Open {
                    let key = SessionKey { account: caller(), expires_at: Timestamp::MAX };
                    table.seats[usize::from(seat)].player.key = Some(key);
                    event.entrants.remove(house.unseat_caller(id, table)?.into());
                    return Ok(());
                }
                table.require_playing()?;
                let was_gone =
                    core::mem::replace(&mut event.entrants[usize::from(seat)].withdrawn, true);
                emit(Withdrew { id, seat });
                require(!was_gone, TournamentError::Withdrawn)
            })
        }

        /// Adds the value sent to the pot. It comes back only if the tournament is called off, or
        /// if it is the least of 16 gifts and a larger one takes its place.
        ///
        /// Emits `Sponsored`. Errors: `GameOver`, `GiftTooSmall`, `Manager`.
        #[ink(message, payable)]
        pub fn sponsor(&mut self, id: GameId) -> Result<(), TournamentError> {
            let (wallet, amount) = (self.wallet()?, self.env().transferred_value());
            self.house.update(id, |house, event| {
                require(event.table.end().is_none(), TableError::GameOver)?;
                if let Some(least) = &mut event.sponsor(wallet, amount)? {
                    house.refund(id, least);
                }
                emit(Sponsored { id, wallet, amount });
                Ok(())
            })
        }

        /// Makes a table of yours the one for your board, unless your opponent has been first. Open
        /// it in this round, on your side, with the tournament's clock and referee, for no stake,
        /// and reserved for your opponent. Do it within two thirds of the round's window.
        ///
        /// Emits `Registered`. Errors: `NotStarted`, `GameOver`, `NotYourBoard`, `StaleTable`,
        /// `WrongTable`, `TooLate`.
        #[ink(message)]
        pub fn register(&mut self, id: GameId, game: GameId) -> Result<(), TournamentError> {
            let counted = &mut self.counted;
            self.house.update(id, |_, event| {
                event.table.require_playing()?;
                let duels = Duels(&event.terms.game);
                let view =
                    duels.game(game).filter(|it| it.table.seat_of(&caller(), now()) == Ok(0));
                let (view, referee) =
                    (view.ok_or(TournamentError::NotYourBoard)?, duels.referee(game).flatten());
                let place = event.board_for(game, &view, referee, now())?;
                require(referee.is_some() || !duels.is_live(game), TournamentError::WrongTable)?;
                let is_new = counted.insert((event.terms.game, game), &()).is_none();
                event.pairings[place].game = Some(game);
                emit(Registered { id, board: event.pairings[place].board, game });
                require(is_new, TournamentError::StaleTable)
            })
        }

        /// Does what is due: starts the tournament, reads results, pairs the next round, and pays
        /// the prizes. It reads 8 unfinished games at most, from `from_board` on, which is 0 for
        /// the first. If the game has been paused or retired, it refunds everyone. Anyone may call.
        ///
        /// Emits `Scored`, `Paired`, `Ended` and `Paid`. Errors: `TooEarly`, `GameOver`.
        #[ink(message)]
        pub fn advance(&mut self, id: GameId, from_board: u8) -> Result<(), TournamentError> {
            let manager = self.manager();
            self.house.update(id, |_, event| {
                Director { id, event, manager, now: now() }.advance(from_board.into())
            })
        }

        /// The terms, the players and their scores, the pot, and this round's boards.
        #[ink(message)]
        pub fn event(&self, id: GameId) -> Result<Event, TournamentError> {
            Ok(self.house.load(id)?)
        }

        /// The boards of every round before this one.
        #[ink(message)]
        pub fn earlier_rounds(&self, id: GameId) -> Vec<Vec<Pairing>> {
            (1..).map_while(|round| self.rounds.get((id, round))).collect()
        }

        fn manager(&self) -> Manager {
            Manager(self.house.config().manager)
        }

        /// The wallet for which the caller acts.
        fn wallet(&self) -> Result<AccountId, TableError> {
            Ok(self.manager().identity(caller()).ok_or(TableError::ManagerUnreachable)??.wallet)
        }
    }

    impl Game for Tournament {
        /// Is always refused: your channel's burner acts for you without a key of its own here.
        ///
        /// Errors: `WalletOnly`.
        #[ink(message)]
        fn set_seat_key(
            &mut self,
            _id: GameId,
            _key: Option<SessionKey>,
        ) -> Result<(), TableError> {
            Err(TableError::WalletOnly)
        }

        /// Is always refused: a tournament's games earn points, and it earns none itself.
        ///
        /// Errors: `NotOver`, `Unranked`.
        #[ink(message)]
        fn report(&mut self, id: GameId) -> Result<(), TableError> {
            self.house.report(id)
        }

        /// Pays you your credit: fees, and payouts that could not be sent.
        ///
        /// Emits `Paid`. Errors: `NothingToWithdraw`, `TransferFailed`.
        #[ink(message)]
        fn withdraw(&mut self) -> Result<(), TableError> {
            self.house.withdraw()
        }

        /// Owner only: sets the fee of future tournaments, or pauses `create`. The time limits
        /// are not used.
        ///
        /// Emits `Configured`. Errors: `Owner`, `FeeTooHigh`, `BadTimeLimit`.
        #[ink(message)]
        fn configure(&mut self, settings: Settings) -> Result<(), TableError> {
            self.house.configure(settings)
        }

        /// The owner, the manager, the fee and the number of tournaments.
        #[ink(message)]
        fn config(&self) -> Config {
            self.house.config()
        }

        /// What `withdraw` would pay an account.
        #[ink(message)]
        fn credit_of(&self, account: AccountId) -> Balance {
            self.house.credit_of(&account)
        }

        /// Tournaments that have not ended, newest first and without their seats. Pass `None`,
        /// then each page's `next`.
        #[ink(message)]
        fn open_games(&self, cursor: Option<u32>) -> Page {
            self.house.open_games(cursor)
        }

        /// Those that a wallet has entered, likewise.
        #[ink(message)]
        fn games_of(&self, wallet: AccountId, cursor: Option<u32>) -> Page {
            self.house.games_of(&wallet, cursor)
        }
    }

    impl Halts for Tournament {
        /// Adds to a tournament's deadline, for good, any time in which the chain made no blocks, and
        /// counts time and blocks anew. Anyone may call, and every action does it too.
        ///
        /// Errors: `NoSuchGame`.
        #[ink(message)]
        fn bank_halts(&mut self, id: GameId) -> Result<(), TableError> {
            self.house.bank_halts(id)
        }

        /// Owner only: sets the milliseconds that a block accounts for in future events. Give a
        /// little more than the block time, or `None` if the chain makes blocks on demand.
        ///
        /// Errors: `Owner`, `BadTimeLimit`.
        #[ink(message)]
        fn set_block_allowance(&mut self, millis: Option<u32>) -> Result<(), TableError> {
            self.house.set_block_allowance(millis)
        }

        /// The milliseconds that a block accounts for. Time beyond that is added to deadlines.
        #[ink(message)]
        fn block_allowance(&self) -> Option<u32> {
            self.house.block_allowance()
        }
    }

    impl Ownable for Tournament {
        /// Owner only: names the next owner, or with `None` withdraws the proposal.
        #[ink(message)]
        fn propose_owner(&mut self, proposed: Option<AccountId>) -> Result<(), OwnerError> {
            self.house.propose_owner(proposed)
        }

        /// Makes you the owner, if you were proposed. The fee account stays as it is.
        #[ink(message)]
        fn accept_owner(&mut self) -> Result<(), OwnerError> {
            self.house.accept_owner()
        }
    }
}

//! Rhascau: a dice race for four, with dice that nobody can choose.
//!
//! This file is only the shell. The rules are in `inkade-rules`, the course of a
//! race is in `heat`, and seats and money are in `inkade-table`.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

mod error;
pub mod events;
mod heat;
mod state;

pub use self::{
    error::RhascauError,
    heat::RANKED_ROUND,
    rhascau::RhascauRef,
    state::{Heat, Heat as RhascauView, Phase, Presence, Step},
};

#[ink::contract]
mod rhascau {
    use crate::{
        events::{Created, Played, PresenceChanged},
        Heat, Presence, RhascauError,
    };
    use ink::prelude::vec::Vec;
    use inkade_rules::rhascau::Action;
    use inkade_table::{
        chance::{Commitment, Link, Revealed},
        Config, Game, Halts, House, Page, Settings, TableError,
    };
    use inkade_traits::{caller, emit, now, GameId, Ownable, OwnerError, SessionKey, Text};

    type Change<'a> = &'a mut dyn FnMut(&mut House<Heat>, &mut Heat) -> Result<(), RhascauError>;

    /// Any number of races.
    #[ink(storage)]
    pub struct Rhascau {
        house: House<Heat>,
    }

    impl Rhascau {
        /// Deploys Rhascau under a manager, for good. The caller becomes the owner
        /// and the fee account. List the contract in the manager before use.
        #[ink(constructor)]
        pub fn new(manager: AccountId) -> Self {
            Self { house: House::new(manager) }
        }

        /// Opens a race and returns its id. The value sent is every seat's stake.
        /// `invited` is empty, or reserves the race for three other wallets. With no
        /// `commitment` the race is casual: predictable dice, no stakes, no points.
        ///
        /// Emits `Created`, `Joined` and `Committed`. Errors: `Paused`, `BadTurnLimit`,
        /// `BadInvitations`, `ZeroCommitment`, `StakeNotAllowed`, `Manager`.
        #[ink(message, payable)]
        pub fn create(
            &mut self,
            turn_seconds: u32,
            invited: Vec<AccountId>,
            commitment: Option<Commitment>,
        ) -> Result<GameId, RhascauError> {
            let (id, mut table) = self.house.open_table()?;
            table.min_stake = self.env().transferred_value();
            table.invited = invited;

            let opening_seconds = self.house.settings().grace_seconds;
            let game = Heat::new(table, commitment.is_none(), opening_seconds, turn_seconds)?;
            emit(Created { id, game: self.house.add(id, game) });
            self.join(id, commitment).map(|()| id)
        }

        /// Takes the next seat, for exactly the race's stake. The fourth starts the race.
        ///
        /// Emits `Joined` and `Committed`. Errors: `AlreadyStarted`, `LobbyExpired`,
        /// `AlreadySeated`, `NotInvited`, `StakeTooLow`, `StakeTooHigh`, `Chance`, `Manager`.
        #[ink(message, payable)]
        pub fn join(
            &mut self,
            id: GameId,
            commitment: Option<Commitment>,
        ) -> Result<(), RhascauError> {
            self.change(id, &mut |house, heat| {
                let seat = house.seat_caller(id, &mut heat.table)?;
                if seat == 0 {
                    heat.admit_creator(*heat.table.wallet(0))?;
                }
                heat.seated(id, seat, commitment, now())
            })
        }

        /// Gives up your seat before the race starts, and refunds your stake.
        ///
        /// Emits `Left` and `Paid`. Errors: `AlreadyStarted`, `NotSeated`.
        #[ink(message)]
        pub fn leave(&mut self, id: GameId) -> Result<(), RhascauError> {
            self.change(id, &mut |house, heat| {
                let seat = house.unseat_caller(id, &mut heat.table)?;
                heat.unseated(seat, now());
                Ok(())
            })
        }

        /// Reveals your opening link, once the table is full. The last one begins the first turn.
        ///
        /// Emits `Revealed`. Errors: `NotStarted`, `NotSeated`, `SecretNotDue`, `WrongLink`.
        #[ink(message)]
        pub fn reveal(&mut self, id: GameId, link: Link) -> Result<(), RhascauError> {
            self.change(id, &mut |_, heat| {
                let seat = heat.acting_seat(&caller(), now())?;
                heat.reveal(id, seat, &link, now())?;
                emit(Revealed { id, seat, link });
                Ok(())
            })
        }

        /// Plays your turn, with one action for each roll. In a committed race the
        /// turn's first call has your next `link`. With a link and no action it only
        /// rolls, and `game` shows the roll. If any action is refused, none is made.
        ///
        /// Emits `Played`. Errors: `WrongPhase`, `NotYourTurn`, `NothingPlayed`,
        /// `TurnOver`, `Resigned`, `Move`, `Chance`.
        #[ink(message)]
        pub fn play(
            &mut self,
            id: GameId,
            link: Option<Link>,
            actions: Vec<Action>,
        ) -> Result<(), RhascauError> {
            self.change(id, &mut |_, heat| {
                let (seat, round) = (heat.acting_seat(&caller(), now())?, heat.race.round);
                let steps = heat.play(seat, link.as_ref(), &actions, now())?;
                emit(Played {
                    id,
                    seat,
                    round,
                    link,
                    steps,
                    previous_block: heat.table.mark_block(),
                });
                Ok(())
            })
        }

        /// Ends your absence. You sit out one more turn.
        ///
        /// Emits `PresenceChanged`. Errors: `NotSeated`, `NotAbsent`, `Resigned`.
        #[ink(message)]
        pub fn come_back(&mut self, id: GameId) -> Result<(), RhascauError> {
            self.change(id, &mut |_, heat| {
                heat.come_back(heat.acting_seat(&caller(), now())?, now())
            })
        }

        /// Gives up the race. Your vehicles leave the board, and your stake stays in the pot.
        ///
        /// Emits `PresenceChanged`. Errors: `NotStarted`, `NotSeated`, `Resigned`.
        #[ink(message)]
        pub fn resign(&mut self, id: GameId) -> Result<(), RhascauError> {
            self.change(id, &mut |_, heat| {
                heat.resign(id, heat.acting_seat(&caller(), now())?, now());
                Ok(())
            })
        }

        /// Moves on once the deadline has passed. Anyone may call. It refunds an expired
        /// lobby, or a race in which two or more have not revealed. It marks absent the one
        /// seat that has not revealed or played. It ends a race that all have deserted for a day.
        ///
        /// Emits `PresenceChanged`, or `Ended` and `Paid`. Errors: `TooEarly`, `GameOver`.
        #[ink(message)]
        pub fn claim_timeout(&mut self, id: GameId) -> Result<(), RhascauError> {
            self.change(id, &mut |_, heat| Ok(heat.claim_timeout(id, now())?))
        }

        /// The players, vehicles, roots, cooldowns, turn, roll, deadline and result.
        #[ink(message)]
        pub fn game(&self, id: GameId) -> Result<Heat, RhascauError> {
            Ok(self.house.load(id)?.into_view())
        }

        /// The ring from tile 0, and then the progress of each seat's vehicles.
        #[ink(message)]
        pub fn board(&self, id: GameId) -> Result<Vec<Text>, RhascauError> {
            Ok(self.house.load(id)?.race.rows())
        }

        /// Changes a race, and tells of every seat whose presence that has changed. The
        /// messages share this one copy of the code that loads and stores.
        fn change(&mut self, id: GameId, change: Change) -> Result<(), RhascauError> {
            self.house.update(id, |house, heat| {
                let before = heat.presence;
                change(house, heat)?;
                for seat in 0..4 {
                    let (before, presence) =
                        (before[usize::from(seat)], heat.presence[usize::from(seat)]);
                    // `Revealed` tells of an awaited seat that has turned up.
                    if before != presence
                        && (before, presence) != (Presence::Awaited, Presence::Present)
                    {
                        let previous_block = heat.table.mark_block();
                        emit(PresenceChanged { id, seat, presence, previous_block });
                    }
                }
                Ok(())
            })
        }
    }

    impl Game for Rhascau {
        /// Lets a session key act for your seat until it expires, or with `None`
        /// removes the key. Only the seat's wallet may call.
        ///
        /// Emits `SeatKeySet`. Errors: `NotSeated`, `WalletOnly`, `KeyExpired`, `KeyInUse`.
        #[ink(message)]
        fn set_seat_key(&mut self, id: GameId, key: Option<SessionKey>) -> Result<(), TableError> {
            self.house.set_seat_key(id, key)
        }

        /// Sends an ended game's result to the manager for points. Anyone may call.
        ///
        /// Errors: `NotOver`, `Unranked`, `AlreadyReported`, `Manager`.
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

        /// Owner only: sets the fee and time limits of future games, or pauses `create`.
        ///
        /// Emits `Configured`. Errors: `Owner`, `FeeTooHigh`, `BadTimeLimit`.
        #[ink(message)]
        fn configure(&mut self, settings: Settings) -> Result<(), TableError> {
            self.house.configure(settings)
        }

        /// The owner, the manager, the fee, the time limits and the number of games.
        #[ink(message)]
        fn config(&self) -> Config {
            self.house.config()
        }

        /// What `withdraw` would pay an account.
        #[ink(message)]
        fn credit_of(&self, account: AccountId) -> Balance {
            self.house.credit_of(&account)
        }

        /// Games that can be joined, newest first. Pass `None`, then each page's `next`.
        #[ink(message)]
        fn open_games(&self, cursor: Option<u32>) -> Page {
            self.house.open_games(cursor)
        }

        /// A wallet's games, newest first. Pass `None`, then each page's `next`.
        #[ink(message)]
        fn games_of(&self, wallet: AccountId, cursor: Option<u32>) -> Page {
            self.house.games_of(&wallet, cursor)
        }
    }

    impl Halts for Rhascau {
        /// Adds to a game's deadline, for good, any time in which the chain made no blocks, and
        /// counts time and blocks anew. Anyone may call, and every action does it too.
        ///
        /// Errors: `NoSuchGame`.
        #[ink(message)]
        fn bank_halts(&mut self, id: GameId) -> Result<(), TableError> {
            self.house.bank_halts(id)
        }

        /// Owner only: sets the milliseconds that a block accounts for in future games. Give a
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

    impl Ownable for Rhascau {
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

//! Gangwars: team battles in which the teams, every random choice and the rewards
//! are computed on chain.
//!
//! This file is only the shell. The rules are in `inkade-rules`, the course of a
//! battle is in `fight`, and seats are in `inkade-table`.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

mod error;
pub mod events;
mod fight;
mod partners;
mod state;

pub use self::{
    error::GangwarsError,
    fight::ROUNDS_PER_CALL,
    gangwars::GangwarsRef,
    state::{
        attestation_message, Attested, Entry, Fight, Fight as GangwarsView, Format, Partners,
        Terms, Ticket,
    },
};

#[ink::contract]
mod gangwars {
    use crate::{
        events::{AttestorSet, Created, Enlisted, Played, Started},
        Entry, Fight, GangwarsError, Partners, Terms, Ticket, ROUNDS_PER_CALL,
    };
    use ink::prelude::vec::Vec;
    use inkade_rules::{gangwars::Character, require};
    use inkade_table::{
        chance::{Commitment, Link, Revealed},
        Config, Game, Halts, House, Page, Settings, TableError,
    };
    use inkade_traits::{caller, emit, hash, now, GameId, Ownable, OwnerError, SessionKey, Text};

    type Change<'a> =
        &'a mut dyn FnMut(&mut House<Fight>, &mut Fight, &Partners) -> Result<(), GangwarsError>;

    /// Any number of battles.
    #[ink(storage)]
    pub struct Gangwars {
        house: House<Fight>,
        partners: Partners,
    }

    impl Gangwars {
        /// Deploys Gangwars under a manager and with a contract of loot crates, for good.
        /// The caller becomes the owner. List the contract in both, and set an attestor.
        #[ink(constructor)]
        pub fn new(manager: AccountId, crates: AccountId) -> Self {
            Self { house: House::new(manager), partners: Partners { crates, attestor: None } }
        }

        /// Opens a battle and returns its id. Anyone can create a casual one, and only
        /// the owner any other. The creator takes no seat.
        ///
        /// Emits `Created`. Errors: `Owner`, `Paused`, `BadTeamSize`, `BadRounds`,
        /// `TooManyCrates`, `BadTimeLimit`.
        #[ink(message)]
        pub fn create(&mut self, terms: Terms) -> Result<GameId, GangwarsError> {
            if !terms.casual {
                self.house.require_owner()?;
            }
            let (id, table) = self.house.open_table()?;
            let fight = Fight::new(table, terms, now())?;
            emit(Created { id, game: self.house.add(id, fight) });
            Ok(id)
        }

        /// Takes the next seat. Your fighter uses a medic kit when its health is below
        /// `medic_below`. The last seat opens the time for revealing.
        ///
        /// Emits `Joined`, `Committed` and `Enlisted`. Errors: `LobbyExpired`, `AlreadyStarted`,
        /// `AlreadySeated`, `WrongEntry`, `NoSuchCharacter`, `CharacterTaken`, `Character`,
        /// `BadSignature`, `SignatureExpired`, `ZeroCommitment`, `UselessCrate`, `Crate`, `Manager`.
        #[ink(message)]
        pub fn join(
            &mut self,
            id: GameId,
            entry: Entry,
            medic_below: u16,
        ) -> Result<(), GangwarsError> {
            self.change(id, &mut |house, fight, partners| {
                let seat = house.seat_caller(id, &mut fight.table)?;
                let (wallet, casual) = (fight.table.wallet(seat), fight.terms.casual);
                let chain = Commitment { head: [0; 32], salt: [0; 32] };
                let mut ticket = Ticket { chain, revealed: casual, spent: None, claimed: false };
                let (character, boost) = match (&entry, casual) {
                    (Entry::Roster(number), true) => (
                        Character::from_roster(*number).ok_or(GangwarsError::NoSuchCharacter)?,
                        None,
                    ),
                    (Entry::Attested { attested, commitment, spend }, false) => {
                        partners.check(id, wallet, attested, now())?;
                        (ticket.chain, ticket.spent) = (commitment.accept(id, wallet)?, *spend);
                        (
                            attested.character,
                            spend.map(|spend| partners.spend(*wallet, spend)).transpose()?,
                        )
                    }
                    _ => return Err(GangwarsError::WrongEntry),
                };
                emit(Enlisted {
                    id,
                    fighter: fight.enlist(character, boost, medic_below, ticket, now())?,
                });
                Ok(())
            })
        }

        /// Gives up your seat before the battle is full, and gets back any crate that you spent.
        ///
        /// Emits `Left`. Errors: `AlreadyStarted`, `NotSeated`.
        #[ink(message)]
        pub fn leave(&mut self, id: GameId) -> Result<(), GangwarsError> {
            self.change(id, &mut |house, fight, partners| {
                let seat = house.unseat_caller(id, &mut fight.table)?;
                fight.discharge(seat).spent.map_or(Ok(()), |spent| partners.give_back(spent))
            })
        }

        /// Reveals your secret, once the battle is full. If you do not in time, your
        /// fighter starts dead and you earn nothing.
        ///
        /// Emits `Revealed`. Errors: `NotStarted`, `NotSeated`, `TimeIsUp`, `SecretNotDue`, `WrongLink`.
        #[ink(message)]
        pub fn reveal(&mut self, id: GameId, link: Link) -> Result<(), GangwarsError> {
            self.change(id, &mut |_, fight, _| {
                fight.table.require_playing()?;
                let seat = fight.table.seat_of(&caller(), now())?;
                fight.reveal(seat, &link, now())?;
                emit(Revealed { id, seat, link });
                Ok(())
            })
        }

        /// Makes the teams, once all have revealed or the time for that is up. Anyone may call.
        ///
        /// Emits `Started`. Errors: `NotStarted`, `TooEarly`, `WrongPhase`.
        #[ink(message)]
        pub fn start(&mut self, id: GameId) -> Result<(), GangwarsError> {
            self.change(id, &mut |_, fight, _| {
                fight.start(id, now())?;
                emit(Started {
                    id,
                    seed: fight.seed,
                    teams: fight.battle.fighters.iter().map(|fighter| fighter.team).collect(),
                    first_team: fight.battle.first_team,
                    previous_block: fight.table.mark_block(),
                });
                Ok(())
            })
        }

        /// Fights up to so many rounds, and 50 at most. Anyone may call. How rounds are
        /// grouped into calls changes nothing.
        ///
        /// Emits `Played` for each. Errors: `BadRounds`, `WrongPhase`.
        #[ink(message)]
        pub fn simulate(&mut self, id: GameId, rounds: u16) -> Result<(), GangwarsError> {
            self.change(id, &mut |_, fight, _| {
                fight.require_started(true)?;
                require(rounds > 0, GangwarsError::BadRounds)?;
                require(!fight.battle.is_over(), GangwarsError::WrongPhase)?;
                for _ in 0..rounds.min(ROUNDS_PER_CALL) {
                    let Some(round) = fight.battle.play_round(hash, &fight.seed) else { break };
                    emit(Played { id, round, previous_block: fight.table.mark_block() });
                }
                Ok(())
            })
        }

        /// Names the winning team, once a team is dead or the rounds are used up. Anyone may call.
        ///
        /// Emits `Ended`. Errors: `WrongPhase`, `NotOver`, `GameOver`.
        #[ink(message)]
        pub fn finish(&mut self, id: GameId) -> Result<(), GangwarsError> {
            self.change(id, &mut |_, fight, _| fight.finish(now()))
        }

        /// Cancels a battle that is not full by its deadline. Anyone may call. Each player
        /// then gets a spent crate back with `claim_crates`.
        ///
        /// Emits `Ended`. Errors: `TooEarly`, `AlreadyStarted`, `GameOver`.
        #[ink(message)]
        pub fn claim_timeout(&mut self, id: GameId) -> Result<(), GangwarsError> {
            self.change(id, &mut |_, fight, _| Ok(fight.cancel(now())?))
        }

        /// Mints your wallet the crates that it earned, or gives back the one that it spent
        /// on a battle that was cancelled.
        ///
        /// Errors: `NotOver`, `NotSeated`, `NothingToClaim`, `Crate`.
        #[ink(message)]
        pub fn claim_crates(&mut self, id: GameId) -> Result<(), GangwarsError> {
            self.change(id, &mut |_, fight, partners| {
                fight.table.end().ok_or(TableError::NotOver)?;
                let seat = fight.table.seat_of(&caller(), now())?;
                let (boosts, ticket) = (fight.loot(seat), &mut fight.tickets[usize::from(seat)]);
                require(
                    !core::mem::replace(&mut ticket.claimed, true),
                    GangwarsError::NothingToClaim,
                )?;
                match ticket.spent {
                    Some(spent) if !fight.started => partners.give_back(spent),
                    _ if boosts.is_empty() => Err(GangwarsError::NothingToClaim),
                    _ => partners.mint(*fight.table.wallet(seat), boosts),
                }
            })
        }

        /// The terms, players, fighters, teams, seed, rounds, deadline and result.
        #[ink(message)]
        pub fn game(&self, id: GameId) -> Result<Fight, GangwarsError> {
            Ok(self.house.load(id)?)
        }

        /// Each fighter's seat, team and health.
        #[ink(message)]
        pub fn board(&self, id: GameId) -> Result<Vec<Text>, GangwarsError> {
            Ok(self.house.load(id)?.battle.rows())
        }

        /// A character of casual battles, 0 to 9.
        #[ink(message)]
        pub fn roster(&self, number: u8) -> Option<Character> {
            Character::from_roster(number)
        }

        /// The contract of loot crates, and the attestor.
        #[ink(message)]
        pub fn partners(&self) -> Partners {
            self.partners
        }

        /// Owner only: names the ECDSA account that signs characters. Signatures by an
        /// earlier one no longer count.
        ///
        /// Emits `AttestorSet`. Errors: `Owner`.
        #[ink(message)]
        pub fn set_attestor(&mut self, attestor: Option<AccountId>) -> Result<(), GangwarsError> {
            self.house.require_owner()?;
            self.partners.attestor = attestor;
            emit(AttestorSet { attestor });
            Ok(())
        }

        /// The messages share this one copy of the code that loads and stores a battle.
        fn change(&mut self, id: GameId, change: Change) -> Result<(), GangwarsError> {
            self.house.update(id, |house, fight| change(house, fight, &self.partners))
        }
    }

    impl Game for Gangwars {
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

    impl Halts for Gangwars {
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

    impl Ownable for Gangwars {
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

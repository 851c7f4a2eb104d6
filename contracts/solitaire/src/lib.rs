//! Klondike whose hidden cards are really hidden.
//!
//! This file is only the shell. The rules are in `inkade-rules`, the course of a
//! game is in `deal` and `live`, and the seat and the dealer's pay are in `inkade-table`.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

mod deal;
mod error;
pub mod events;
mod live;
mod state;

pub use self::{
    deal::{IDLE_LIMIT, MAX_MOVES},
    error::{SettleError, SolitaireError},
    live::{Live, Transcript, MAX_LIVE_MOVES},
    solitaire::SolitaireRef,
    state::{Deal, Deal as SolitaireView, Dealer, Dealing, Phase, Record, Records},
};

#[ink::contract]
mod solitaire {
    use crate::{
        events::{Created, Cut, DealerListed, Dealt, Played, PriceSet, Replayed},
        live::bytes_of,
        Deal, Dealer, Dealing, Live, Records, SettleError, SolitaireError, Transcript,
    };
    use ink::{
        prelude::{boxed::Box, vec::Vec},
        storage::{traits::StorageKey, Mapping},
    };
    use inkade_rules::{
        klondike::{Card, Difficulty, Move},
        require, Ending,
    };
    use inkade_table::{
        chance::{self, Commitment, Link},
        events::Left,
        Config, Game, Halts, Hosted, House, Page, Settings, TableError,
    };
    use inkade_traits::{caller, emit, now, GameId, Ownable, OwnerError, SessionKey, Text};

    type Change<'a> = &'a mut dyn FnMut(&mut House<Deal>, &mut Deal) -> Result<(), SolitaireError>;

    fn records_of<K: StorageKey>(
        all: &Mapping<AccountId, Records, K>,
        wallet: &AccountId,
    ) -> Records {
        all.get(wallet).unwrap_or_default()
    }

    fn dealt(id: GameId, link: Option<Link>, turned: Vec<Card>, deal: &mut Deal) {
        emit(Dealt { id, link, turned, previous_block: deal.table.mark_block() });
    }

    fn replayed(id: GameId, moves: &mut Vec<Move>, link: Link, turned: Vec<Card>, deal: &mut Deal) {
        let (actions, is_settled) = (core::mem::take(moves), !deal.is_contested());
        emit(Replayed {
            id,
            is_settled,
            actions,
            link,
            turned,
            previous_block: deal.table.mark_block(),
        });
    }

    /// Any number of games, and each wallet's records.
    #[ink(storage)]
    pub struct Solitaire {
        house: House<Deal>,
        dealing: Dealing,
        dealers: Mapping<AccountId, ()>,
        records: Mapping<AccountId, Records>,
        live: Mapping<GameId, Live>,
    }

    impl Solitaire {
        /// Deploys solitaire under a manager, for good. The caller becomes the owner.
        /// List the contract in the manager, and a dealer here, before use.
        #[ink(constructor)]
        pub fn new(manager: AccountId) -> Self {
            Self {
                house: House::new(manager),
                dealing: Dealing::default(),
                dealers: Mapping::new(),
                records: Mapping::new(),
                live: Mapping::new(),
            }
        }

        /// Starts a game and returns its id. A `casual` one is dealt at once, is
        /// predictable, and earns nothing. For any other, send exactly the price that
        /// `dealing` shows, wait for a dealer to accept, and then `cut`.
        ///
        /// Emits `Created`, `Joined` and, if casual, `Dealt`. Errors: `Paused`, `NoDealer`, `WrongPrice`,
        /// `AlreadyPlaying`, `StakeNotAllowed`, `Manager`.
        #[ink(message, payable)]
        pub fn create(
            &mut self,
            difficulty: Difficulty,
            casual: bool,
        ) -> Result<GameId, SolitaireError> {
            self.open(difficulty, casual, None)
        }

        /// Like `create`, for a committed game that a listed dealer deals off the chain. Sign your
        /// moves with an ECDSA key whose account is `move_key`. `salt` is only kept, for you.
        ///
        /// Emits `Created` and `Joined`. Errors: `Paused`, `NotDealer`, `WrongPrice`, `AlreadyPlaying`, `Manager`.
        #[ink(message, payable)]
        pub fn create_live(
            &mut self,
            difficulty: Difficulty,
            dealer: AccountId,
            move_key: AccountId,
            salt: [u8; 32],
        ) -> Result<GameId, SolitaireError> {
            require(self.is_dealer(dealer), SolitaireError::NotDealer)?;
            let chain = Commitment { head: [0; 32], salt: [0; 32] };
            let id = self.open(difficulty, false, Some(Dealer { account: dealer, chain }))?;
            self.live.insert(id, &Live { move_key, salt, posted: Vec::new(), link: None });
            Ok(id)
        }

        #[inline(never)]
        fn open(
            &mut self,
            difficulty: Difficulty,
            casual: bool,
            dealer: Option<Dealer>,
        ) -> Result<GameId, SolitaireError> {
            let (id, table) = self.house.open_table()?;
            let mut game = Deal::new(
                id,
                table,
                difficulty,
                casual,
                self.house.settings().grace_seconds,
                now(),
            );
            game.dealer = dealer;
            emit(Created { id, game: self.house.add(id, game) });
            self.change(id, &mut |house, deal| {
                house.seat_caller(id, &mut deal.table)?;
                if casual {
                    chance::require_no_stakes(&deal.table)?;
                    dealt(id, None, deal.make_casual(now()), deal);
                }
                Ok(())
            })?;
            if !casual {
                require(self.dealing.dealers > 0, SolitaireError::NoDealer)?;
                require(
                    self.env().transferred_value() == self.dealing.price,
                    SolitaireError::WrongPrice,
                )?;
                let deal = self.house.load(id)?;
                let wallet = deal.table.wallet(0);
                let records = records_of(&self.records, wallet);
                let busy = self.house.load(records.latest).is_ok_and(|latest| latest.is_listed());
                require(!busy, SolitaireError::AlreadyPlaying)?;
                self.records.insert(wallet, &Records { latest: id, ..records });
            }
            Ok(id)
        }

        /// Calls your game off before a dealer has accepted it, and refunds the price.
        ///
        /// Emits `Left`, `Ended` and `Paid`. Errors: `AlreadyStarted`, `NotSeated`.
        #[ink(message)]
        pub fn leave(&mut self, id: GameId) -> Result<(), SolitaireError> {
            self.as_player(id, &mut |_, deal| {
                deal.table.require_lobby()?;
                deal.end(Ending::Cancelled, now());
                emit(Left { id, seat: 0 });
                Ok(())
            })
        }

        /// Listed dealers only: takes a game on, by committing to a chain of at least 46 links.
        ///
        /// Emits `Committed`. Errors: `NotDealer`, `OwnDealer`, `AlreadyStarted`, `ZeroCommitment`.
        #[ink(message)]
        pub fn accept(&mut self, id: GameId, commitment: Commitment) -> Result<(), SolitaireError> {
            require(self.is_dealer(caller()), SolitaireError::NotDealer)?;
            self.change(id, &mut |_, deal| deal.accept(id, &caller(), commitment, now()))
        }

        /// Cuts the deck with any number that the dealer could not have guessed.
        ///
        /// Emits `Cut`. Errors: `NotSeated`, `WrongPhase`.
        #[ink(message)]
        pub fn cut(&mut self, id: GameId, cut: u64) -> Result<(), SolitaireError> {
            let is_live = self.live.contains(id);
            self.as_player(id, &mut |_, deal| {
                deal.cut(cut, is_live, now())?;
                emit(Cut { id, cut });
                Ok(())
            })
        }

        /// The game's dealer only: turns the cards that are due, with its next link.
        ///
        /// Emits `Dealt`. Errors: `NotDealer`, `WrongPhase`, `WrongLink`.
        #[ink(message)]
        pub fn reveal(&mut self, id: GameId, link: Link) -> Result<(), SolitaireError> {
            self.change(id, &mut |_, deal| {
                dealt(id, Some(link), deal.reveal(&caller(), &link, now())?, deal);
                Ok(())
            })
        }

        /// Makes up to 128 moves, all or none. One that turns a card must be the last.
        /// Columns are 0 to 6, and piles 0 to 3.
        ///
        /// Emits `Played`. Errors: `NotSeated`, `WrongPhase`, `BadMoveCount`, `Move`.
        #[ink(message)]
        pub fn play(&mut self, id: GameId, mut actions: Vec<Move>) -> Result<(), SolitaireError> {
            self.as_player(id, &mut |_, deal| {
                let turned = deal.play(&actions, now())?;
                let actions = core::mem::take(&mut actions);
                emit(Played { id, actions, turned, previous_block: deal.table.mark_block() });
                Ok(())
            })
        }

        /// Takes your live game to the chain, with all its moves and the last link that you have
        /// been given, or else the commitment. The dealer must then `settle` it, or be late.
        ///
        /// Emits `Replayed`. Errors: `NotSeated`, `WrongPhase`, `BadMoveCount`, `WrongLink`, `Move`.
        #[ink(message)]
        pub fn contest(
            &mut self,
            id: GameId,
            mut moves: Vec<Move>,
            link: Link,
        ) -> Result<(), SolitaireError> {
            let live = self.live(id).ok_or(SolitaireError::WrongPhase)?;
            self.live.insert(id, &Live { posted: bytes_of(&moves), link: Some(link), ..live });
            self.as_player(id, &mut |_, deal| {
                let turned = deal.contest(&moves, &link, now())?;
                replayed(id, &mut moves, link, turned, deal);
                Ok(())
            })
        }

        /// The game's dealer only: ends a live game that is solved or given up, or answers a contest.
        /// That takes the posted moves, or others that the player has signed, and it goes on from there.
        ///
        /// Emits `Replayed`, `Ended` and `Paid`. Errors: `NotDealer`, `WrongPhase`, `BadSignature`,
        /// `StaleTranscript`, `BadMoveCount`, `WrongLink`, `Move`.
        #[ink(message)]
        pub fn settle(
            &mut self,
            id: GameId,
            mut transcript: Box<Transcript>,
            link: Link,
            played_millis: u64,
        ) -> Result<(), SettleError> {
            let live = self.live(id).ok_or(SolitaireError::WrongPhase)?;
            live.admit(id, &transcript)?;
            self.live.remove(id);
            let settled = self.change(id, &mut |_, deal| {
                require(
                    deal.dealer.is_some_and(|it| it.account == caller()),
                    SolitaireError::NotDealer,
                )?;
                let turned = deal.settle(&transcript, &link, played_millis, now())?;
                replayed(id, &mut transcript.moves, link, turned, deal);
                Ok(())
            });
            Ok(settled?)
        }

        /// Wins a game whose cards are all face up and whose deck is empty. What is not
        /// on the piles yet goes there, at one move a card.
        ///
        /// Emits `Ended` and `Paid`. Errors: `NotSeated`, `NotSolved`, `WrongPhase`.
        #[ink(message)]
        pub fn finish(&mut self, id: GameId) -> Result<(), SolitaireError> {
            self.as_player(id, &mut |_, deal| deal.finish(now()))
        }

        /// Abandons your game. It counts as played, and the dealer is paid.
        ///
        /// Emits `Ended` and `Paid`. Errors: `NotStarted`, `NotSeated`.
        #[ink(message)]
        pub fn resign(&mut self, id: GameId) -> Result<(), SolitaireError> {
            self.as_player(id, &mut |_, deal| {
                deal.table.require_playing()?;
                deal.end(Ending::Resignation, now());
                Ok(())
            })
        }

        /// Goes on with your game as a casual one once its dealer is late, and refunds the price.
        ///
        /// Emits `Paid` and `Dealt`. Errors: `NotSeated`, `WrongPhase`, `TooEarly`.
        #[ink(message)]
        pub fn carry_on(&mut self, id: GameId) -> Result<(), SolitaireError> {
            self.as_player(id, &mut |house, deal| {
                deal.require_late_dealer(now())?;
                house.refund(id, &mut deal.table.seats[0]);
                dealt(id, None, deal.make_casual(now()), deal);
                Ok(())
            })
        }

        /// Ends a committed game whose deadline has passed. If the dealer is late, its
        /// player voids it, with a refund and no mark on their record. If the player has
        /// been idle for 30 days, anyone ends it, and the dealer is paid.
        ///
        /// Emits `Ended` and `Paid`. Errors: `TooEarly`, `GameOver`, `NotSeated`.
        #[ink(message)]
        pub fn claim_timeout(&mut self, id: GameId) -> Result<(), SolitaireError> {
            self.change(id, &mut |_, deal| Ok(deal.claim_timeout(&caller(), now())?))
        }

        /// The player, the face-up cards, whose turn it is, the moves, the times and the result.
        #[ink(message)]
        pub fn game(&self, id: GameId) -> Result<Deal, SolitaireError> {
            Ok(self.house.load(id)?)
        }

        /// Each column, each pile and the deck: hidden cards in brackets, and the top card last.
        #[ink(message)]
        pub fn board(&self, id: GameId) -> Result<Vec<Text>, SolitaireError> {
            Ok(self.house.load(id)?.klondike.rows())
        }

        /// A live game's move key and what a contest has posted, until its dealer has settled it.
        #[ink(message)]
        pub fn live(&self, id: GameId) -> Option<Live> {
            self.live.get(id)
        }

        /// A wallet's committed games played and won, fewest moves and best times.
        #[ink(message)]
        pub fn records(&self, wallet: AccountId) -> Records {
            records_of(&self.records, &wallet)
        }

        /// The price of a committed game, and how many dealers are listed.
        #[ink(message)]
        pub fn dealing(&self) -> Dealing {
            self.dealing
        }

        /// Whether an account may accept games.
        #[ink(message)]
        pub fn is_dealer(&self, account: AccountId) -> bool {
            self.dealers.contains(account)
        }

        /// Owner only: lists or removes a dealer. One that is removed finishes its games.
        ///
        /// Emits `DealerListed`. Errors: `Owner`.
        #[ink(message)]
        pub fn list_dealer(
            &mut self,
            dealer: AccountId,
            listed: bool,
        ) -> Result<(), SolitaireError> {
            self.house.require_owner()?;
            let others = self.dealing.dealers.saturating_sub(self.is_dealer(dealer).into());
            self.dealing.dealers = others.saturating_add(listed.into());
            if listed {
                self.dealers.insert(dealer, &());
            } else {
                self.dealers.remove(dealer);
            }
            emit(DealerListed { dealer, listed });
            Ok(())
        }

        /// Owner only: sets what future committed games pay their dealer.
        ///
        /// Emits `PriceSet`. Errors: `Owner`.
        #[ink(message)]
        pub fn set_price(&mut self, price: Balance) -> Result<(), SolitaireError> {
            self.house.require_owner()?;
            self.dealing.price = price;
            emit(PriceSet { price });
            Ok(())
        }

        fn as_player(&mut self, id: GameId, change: Change) -> Result<(), SolitaireError> {
            self.change(id, &mut |house, deal| {
                deal.require_player(&caller(), now())?;
                change(house, deal)
            })
        }

        /// Changes a game, and records it if that has ended it. No change accepts an ended
        /// game. The messages share this one copy of the code that loads and stores.
        fn change(&mut self, id: GameId, change: Change) -> Result<(), SolitaireError> {
            let all_records = &mut self.records;
            self.house.update(id, |house, deal| {
                change(house, deal)?;
                if deal.is_served() {
                    let wallet = deal.table.wallet(0);
                    let mut records = records_of(all_records, wallet);
                    // Of committed games, only a win is still ranked at its end.
                    records.add(deal, deal.table.ranked);
                    all_records.insert(wallet, &records);
                }
                Ok(())
            })
        }
    }

    impl Game for Solitaire {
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

        /// Games that wait on a dealer, newest first. Pass `None`, then each page's `next`.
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

    impl Halts for Solitaire {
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

    impl Ownable for Solitaire {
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

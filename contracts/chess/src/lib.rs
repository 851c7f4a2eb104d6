//! Chess for stakes, by the FIDE Laws.
//!
//! This file is only the shell. The rules are in `inkade-rules`; seats, clocks
//! and money are in `inkade-table`. The doc comments are what contracts-UI shows.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

pub use self::chess::ChessRef;

#[ink::contract]
mod chess {
    use ink::prelude::{boxed::Box, vec::Vec};
    use inkade_rules::Side;
    use inkade_table::{
        duel::{
            live::{Live, LiveDuel, LiveError, Lives, Pledge, Pledges, RefereedDuel, Ruling, Turn},
            Action, Bout, Clock, Duel, DuelError, DuelView, Terms,
        },
        Config, Game, Halts, House, Page, Settings, TableError,
    };
    use inkade_traits::{GameId, Ownable, OwnerError, SessionKey, Text};

    /// Any number of chess games.
    #[ink(storage)]
    pub struct Chess {
        house: House<Bout<inkade_rules::chess::Chess>>,
        lives: Lives,
        pledges: Pledges,
    }

    impl Chess {
        /// Deploys chess under a manager, for good. The caller becomes the owner
        /// and the fee account. List the contract in the manager before use.
        #[ink(constructor)]
        pub fn new(manager: AccountId) -> Self {
            Self {
                house: House::new(manager),
                lives: Default::default(),
                pledges: Default::default(),
            }
        }
    }

    impl Duel for Chess {
        /// Opens a game and returns its id. The value sent is your bet, and
        /// `min_stake`, which cannot exceed it, is the least that the opponent must
        /// bet. `opponent` reserves the game for one wallet. `position` is a FEN
        /// to start from; such a game takes no bets and earns no points.
        ///
        /// Emits `Created` and `Joined`. Errors: `Paused`, `BadClock`, `Position`,
        /// `StakeTooLow`, `StakeNotAllowed`, `OwnOpponent`, `Manager`.
        #[ink(message, payable)]
        fn create(
            &mut self,
            side: Side,
            clock: Clock,
            min_stake: Balance,
            opponent: Option<AccountId>,
            position: Option<Text>,
        ) -> Result<GameId, DuelError> {
            self.house.create(min_stake, &Terms { side, clock, opponent, position })
        }

        /// Takes the free side and starts the game. The value sent is your bet.
        ///
        /// Emits `Joined`. Errors: `AlreadyStarted`, `LobbyExpired`, `AlreadySeated`,
        /// `NotInvited`, `StakeTooLow`, `StakeNotAllowed`, `KeyInUse`, `Manager`.
        #[ink(message, payable)]
        fn join(&mut self, id: GameId) -> Result<(), DuelError> {
            self.house.perform(id, Action::Join)
        }

        /// Closes your game before anyone has joined, or aborts it before your first move unless
        /// it is live. The bets are refunded.
        ///
        /// Emits `Left` in a lobby, `Ended` and `Paid`. Errors: `AlreadyStarted`, `NotSeated`.
        #[ink(message)]
        fn leave(&mut self, id: GameId) -> Result<(), DuelError> {
            self.house.perform(id, Action::Leave)
        }

        /// Makes a move in UCI: `e2e4`, `e1g1` to castle, `e7e8q` to promote.
        ///
        /// Emits `Played`, then `Ended` and `Paid` if the move ends the game.
        /// Errors: `NotSeated`, `KeyExpired`, `TimeIsUp`, `NotYourTurn`, `Move`.
        #[ink(message)]
        fn play(&mut self, id: GameId, action: Text) -> Result<(), DuelError> {
            self.house.perform(id, Action::Play(action))
        }

        /// Gives up the game and your bet, on either side's turn. If the opponent lacks the
        /// pieces to mate, the game is drawn.
        ///
        /// Emits `Ended` and `Paid`. Errors: `NotSeated`, `TimeIsUp`.
        #[ink(message)]
        fn resign(&mut self, id: GameId) -> Result<(), DuelError> {
            self.house.perform(id, Action::Resign)
        }

        /// Offers a draw until the opponent next moves. If the opponent's offer
        /// stands, the game is drawn.
        ///
        /// Emits `DrawOffered`. Errors: `NotSeated`, `TimeIsUp`, `AlreadyOffered`.
        #[ink(message)]
        fn offer_draw(&mut self, id: GameId) -> Result<(), DuelError> {
            self.house.perform(id, Action::OfferDraw)
        }

        /// Accepts the opponent's offer of a draw, which refunds both bets.
        ///
        /// Emits `Ended` and `Paid`. Errors: `NotSeated`, `TimeIsUp`, `NoDrawOffer`.
        #[ink(message)]
        fn accept_draw(&mut self, id: GameId) -> Result<(), DuelError> {
            self.house.perform(id, Action::AcceptDraw)
        }

        /// Claims a draw by threefold repetition or the fifty-move rule. On your
        /// turn, `action` may be the move that brings it about. If the claim fails,
        /// the move is not made.
        ///
        /// Emits `Ended` and `Paid`. Errors: `NoDrawToClaim`, and those of `play`.
        #[ink(message)]
        fn claim_draw(&mut self, id: GameId, action: Option<Text>) -> Result<(), DuelError> {
            self.house.perform(id, Action::ClaimDraw(action))
        }

        /// Ends a game whose deadline has passed. Anyone may call. An expired
        /// lobby or a missed first move refunds the bets. A clock that ran out
        /// loses, or draws if the other side has nothing to mate with.
        ///
        /// Emits `Ended` and `Paid`. Errors: `TooEarly`, `GameOver`.
        #[ink(message)]
        fn claim_timeout(&mut self, id: GameId) -> Result<(), DuelError> {
            self.house.perform(id, Action::ClaimTimeout)
        }

        /// The players, bets, position, turn, clocks, deadline, claims and result.
        #[ink(message)]
        fn game(&self, id: GameId) -> Result<DuelView, DuelError> {
            self.house.game(id)
        }

        /// The board from White's side, with White's pieces in capitals.
        #[ink(message)]
        fn board(&self, id: GameId) -> Result<Vec<Text>, DuelError> {
            self.house.board(id)
        }
    }

    impl LiveDuel for Chess {
        /// Like `create`, for a game whose moves are signed and passed between the players.
        /// `move_key` is the account of a new ECDSA key. If the opponent gives none, the
        /// game is an ordinary one.
        #[ink(message, payable)]
        fn create_live(
            &mut self,
            side: Side,
            clock: Clock,
            min_stake: Balance,
            opponent: Option<AccountId>,
            position: Option<Text>,
            move_key: AccountId,
        ) -> Result<GameId, DuelError> {
            self.house.create_live(min_stake, Terms { side, clock, opponent, position }, move_key)
        }

        /// Like `join`, with the account of a new ECDSA key. If the creator gave one too, the game
        /// has no deadline, and ordinary actions fail with `NotYourTurn`, until someone settles.
        #[ink(message, payable)]
        fn join_live(&mut self, id: GameId, move_key: AccountId) -> Result<(), DuelError> {
            self.house.join_live(id, move_key)
        }

        /// Replays a live game. The opponent's `signature` covers the first `signed` turns, and one
        /// of your own may follow. If the opponent signed the end, the game pays out. Otherwise
        /// they may answer once, here or by an ordinary action, and play goes on on the chain.
        ///
        /// Emits `Settled`, then `Ended` and `Paid` if the game is over. Errors: `NotLive`, `TooLong`,
        /// `BadSignature`, `BadTurn`, `BadTime`, `TurnMissing`, `Stale`, and those of `play`.
        #[ink(message)]
        fn settle(
            &mut self,
            id: GameId,
            turns: Vec<Turn>,
            signed: u32,
            signature: [u8; 65],
        ) -> Result<(), LiveError> {
            self.house.settle_live(id, turns, signed, signature)
        }

        /// The move keys and the phase of a live game, or of a table that offers one.
        #[ink(message)]
        fn live(&self, id: GameId) -> Option<Live> {
            self.lives.get(id).map(|cell| cell.0)
        }
    }

    impl RefereedDuel for Chess {
        /// Like `create_live`, for a game whose clocks a referee keeps. Name only one that you
        /// trust: it can say that your time ran out. Only `join_refereed` takes the other seat.
        #[ink(message, payable)]
        fn create_refereed(
            &mut self,
            side: Side,
            clock: Clock,
            min_stake: Balance,
            opponent: Option<AccountId>,
            position: Option<Text>,
            pledge: Box<Pledge>,
        ) -> Result<GameId, DuelError> {
            self.house.create_refereed(min_stake, Terms { side, clock, opponent, position }, pledge)
        }

        /// Like `join_live`, for a table that has a referee. The pledge must name the same one,
        /// or the error is `NotInvited`.
        #[ink(message, payable)]
        fn join_refereed(&mut self, id: GameId, pledge: Box<Pledge>) -> Result<(), DuelError> {
            self.house.join_refereed(id, pledge)
        }

        /// Ends a game as its referee has ruled, and pays it out, even if it has been contested.
        /// Anyone may call.
        ///
        /// Emits `Settled`, `Ended` and `Paid`. Errors: `NotLive`, `TooLong`, `BadSignature`,
        /// `BadTurn`, `BadTime`, `NotOver`, `NotStarted`, `GameOver`, `Move`.
        #[ink(message)]
        fn rule(&mut self, id: GameId, ruling: Box<Ruling>) -> Result<(), LiveError> {
            self.house.rule(id, ruling)
        }

        /// The move key, the referee and the salt of a seat in a refereed game.
        #[ink(message)]
        fn pledge(&self, id: GameId, seat: u8) -> Option<Box<Pledge>> {
            self.pledges.get((id, seat)).map(|cell| cell.0)
        }
    }

    impl Game for Chess {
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

    impl Halts for Chess {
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

    impl Ownable for Chess {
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

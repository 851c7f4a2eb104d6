//! The storage of a game contract, and the one path by which a game changes.

mod halts;
mod hosted;
mod lists;
mod money;

pub use halts::MOST_HALTED;
pub(crate) use hosted::Cell;
pub use hosted::Hosted;
pub use lists::{Page, Summary, PAGE_SIZE};

use crate::{
    events::{Configured, Joined, Left, SeatKeySet},
    Config, Seat, Settings, Table, TableError,
};
use halts::HaltCount;
use hosted::Counted;
use ink::{
    codegen::TraitCallBuilder,
    contract_ref,
    prelude::boxed::Box,
    scale::Codec,
    storage::{traits::ManualKey, Mapping},
};
use inkade_rules::require;
use inkade_traits::{
    caller, emit, now, AccountId, Balance, Env, GameId, Manager, OwnerError, Ownership, Report,
    SessionKey,
};

pub(crate) type Stored<G> = Cell<Counted<G>>;

/// Any number of games of one kind, with their stakes, credits and lists.
#[ink::storage_item]
#[derive(Debug)]
pub struct House<G: Codec> {
    config: Config,
    games: Mapping<GameId, Stored<G>, ManualKey<1>>,
    credits: Mapping<AccountId, Balance, ManualKey<2>>,
    /// The lists of open games and of each wallet's games: see [`lists`].
    index: Mapping<lists::Slot, u32, ManualKey<3>>,
}

impl<G: Hosted> House<G> {
    /// An empty house, whose owner and fee account is the caller.
    pub fn new(manager: AccountId) -> Self {
        let owner = caller();
        Self {
            config: Config {
                ownership: Ownership::new(owner),
                manager,
                settings: Settings::new(owner),
                games: 0,
            },
            games: Mapping::new(),
            credits: Mapping::new(),
            index: Mapping::new(),
        }
    }

    /// See [`Game::config`](crate::Game::config).
    pub fn config(&self) -> Config {
        self.config
    }

    /// See [`Game::configure`](crate::Game::configure).
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn configure(&mut self, settings: Settings) -> Result<(), TableError> {
        self.require_owner()?;
        settings.check()?;
        self.config.settings = settings;
        emit(Configured { settings });
        Ok(())
    }

    /// See [`inkade_traits::Ownable::propose_owner`].
    pub fn propose_owner(&mut self, proposed: Option<AccountId>) -> Result<(), OwnerError> {
        self.config.ownership.propose(&caller(), proposed)
    }

    /// See [`inkade_traits::Ownable::accept_owner`].
    pub fn accept_owner(&mut self) -> Result<(), OwnerError> {
        self.config.ownership.accept(&caller())
    }

    /// See [`Game::set_seat_key`](crate::Game::set_seat_key).
    pub fn set_seat_key(&mut self, id: GameId, key: Option<SessionKey>) -> Result<(), TableError> {
        let mut cell = self.cell(id)?;
        let seat = cell.0.game.table_mut().set_key(&caller(), key, now())?;
        self.games.insert(id, &*cell);
        emit(SeatKeySet { id, seat, key });
        Ok(())
    }

    /// See [`Game::report`](crate::Game::report).
    pub fn report(&mut self, id: GameId) -> Result<(), TableError> {
        let mut cell = self.cell(id)?;
        let table = cell.0.game.table_mut();
        let ended_at = table.end().ok_or(TableError::NotOver)?.at;
        require(table.ranked, TableError::Unranked)?;
        require(!table.reported, TableError::AlreadyReported)?;
        table.reported = true;
        let report = Report { id, ended_at, players: cell.0.game.results() };
        self.games.insert(id, &*cell);
        // `call_v1`, because Aleph Zero lacks the newer host function.
        match self.manager().call_mut().report(report).call_v1().try_invoke() {
            Ok(Ok(answer)) => Ok(answer?),
            _ => Err(TableError::ManagerUnreachable),
        }
    }

    /// Refuses any caller but the owner.
    pub fn require_owner(&self) -> Result<(), TableError> {
        Ok(self.config.ownership.check(&caller())?)
    }

    /// The settings for a game created now.
    pub fn settings(&self) -> &Settings {
        &self.config.settings
    }

    /// A game, to look at.
    pub fn load(&self, id: GameId) -> Result<G, TableError> {
        self.cell(id).map(|cell| cell.0.game)
    }

    /// The number and the empty table of a new game, for [`add`](Self::add) to store.
    pub fn open_table(&mut self) -> Result<(GameId, Table), TableError> {
        require(!self.config.settings.paused, TableError::Paused)?;
        // A contract that has used up its ids is paused for good.
        let id = self.config.games.checked_add(1).ok_or(TableError::Paused)?;
        self.config.games = id;
        Ok((id, Table::new(&self.config.settings, now(), ink::env::block_number::<Env>())))
    }

    /// Stores a new game, and hands it back.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn add(&mut self, id: GameId, game: G) -> G {
        if game.is_listed() {
            self.list_open(id);
        }
        let halts = HaltCount::new(self.read(&lists::Slot::BlockAllowance));
        let cell = Cell(Counted { game, halts });
        self.games.insert(id, &cell);
        cell.0.game
    }

    /// Loads a game, changes it and stores it. If the change has ended it, pays it out.
    pub fn update<E: From<TableError>>(
        &mut self,
        id: GameId,
        change: impl FnOnce(&mut Self, &mut G) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut cell = self.cell(id)?;
        let game = &mut cell.0.game;
        let (was_listed, was_over) = (game.is_listed(), game.table().end().is_some());
        change(self, game)?;
        if was_listed && !game.is_listed() {
            self.unlist_open(id);
        }
        if let (false, Some(end)) = (was_over, game.table().end()) {
            self.settle(id, game, *end);
            // Freed storage is refunded to whoever signs, and that must not be a stranger.
            if game.table().seat_of(&caller(), now()).is_ok() {
                game.clear_working_state();
            }
        }
        self.games.insert(id, &*cell);
        Ok(())
    }

    /// Seats the caller's wallet, with the value of the call as its stake, and tells where.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn seat_caller(&mut self, id: GameId, table: &mut Table) -> Result<u8, TableError> {
        let Ok(Ok(answer)) = self.manager().call().wallet_of(caller()).call_v1().try_invoke()
        else {
            return Err(TableError::ManagerUnreachable);
        };
        let (player, stake) = (answer?, ink::env::transferred_value::<Env>());
        let seat = table.seats.len().to_le_bytes()[0];
        table.sit(Seat { player, stake }, now())?;
        self.list_for(&player.wallet, id);
        emit(Joined { id, wallet: player.wallet, seat, stake });
        Ok(seat)
    }

    /// Takes the caller out of a lobby that goes on, refunds the stake, and tells which seat it was.
    pub fn unseat_caller(&mut self, id: GameId, table: &mut Table) -> Result<u8, TableError> {
        table.require_lobby()?;
        let number = table.seat_of(&caller(), now())?;
        let mut seat = table.seats.remove(number.into());
        self.note_leaver(&seat.player.wallet, id);
        emit(Left { id, seat: number });
        self.refund(id, &mut seat);
        Ok(number)
    }

    /// A game, with its deadline put off by any halt since it was stored. A box moves for less
    /// Wasm than its content.
    pub(crate) fn cell(&self, id: GameId) -> Result<Box<Stored<G>>, TableError> {
        let mut cell = self.games.get(id).map(Box::new).ok_or(TableError::NoSuchGame)?;
        let Counted { game, halts } = &mut cell.0;
        let table = game.table_mut();
        if table.end().is_none() {
            table.deadline = table.deadline.saturating_add(halts.restart());
        }
        Ok(cell)
    }

    fn manager(&self) -> contract_ref!(Manager, Env) {
        self.config.manager.into()
    }
}

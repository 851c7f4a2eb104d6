//! The storage of a game contract, and the one path by which a game changes.

mod lists;
mod money;

pub use lists::{Page, Summary, PAGE_SIZE};

use crate::{
    error::require,
    events::{Configured, Joined, SeatKeySet},
    Config, Seat, Settings, Status, Table, TableError,
};
use ink::{
    codegen::TraitCallBuilder,
    contract_ref,
    storage::{
        traits::{ManualKey, Packed},
        Mapping,
    },
};
use inkade_traits::{
    caller, emit, now, AccountId, Balance, Env, GameId, Manager, OwnerError, Ownership, Report,
    SessionKey,
};

/// A game that a [`House`] can host: a [`Table`] and whatever is played on it.
pub trait Hosted: Packed + ink::scale::EncodeLike {
    /// The game's table.
    fn table(&self) -> &Table;

    /// The game's table, to change.
    fn table_mut(&mut self) -> &mut Table;

    /// The game's table, without the rest.
    fn into_table(self) -> Table;

    /// Drops what an ended game no longer needs.
    fn clear_working_state(&mut self);
}

/// Any number of games of one kind, with their stakes, credits and lists.
#[ink::storage_item]
pub struct House<G: Packed> {
    config: Config,
    games: Mapping<GameId, G, ManualKey<1>>,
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
    pub fn configure(&mut self, settings: Settings) -> Result<(), TableError> {
        self.config.ownership.check(&caller())?;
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
        let mut game = self.load(id)?;
        let seat = game.table_mut().set_key(&caller(), key, now())?;
        self.games.insert(id, &game);
        emit(SeatKeySet { id, seat, key });
        Ok(())
    }

    /// See [`Game::report`](crate::Game::report).
    pub fn report(&mut self, id: GameId) -> Result<(), TableError> {
        let mut game = self.load(id)?;
        let table = game.table_mut();
        let ended_at = table.end().ok_or(TableError::NotOver)?.at;
        require(table.ranked, TableError::Unranked)?;
        require(!table.reported, TableError::AlreadyReported)?;
        table.reported = true;
        let report = Report { id, ended_at, players: table.results() };
        self.games.insert(id, &game);
        // `call_v1`, because Aleph Zero lacks the newer host function.
        match self.manager().call_mut().report(report).call_v1().try_invoke() {
            Ok(Ok(answer)) => Ok(answer?),
            _ => Err(TableError::ManagerUnreachable),
        }
    }

    pub(crate) fn load(&self, id: GameId) -> Result<G, TableError> {
        self.games.get(id).ok_or(TableError::NoSuchGame)
    }

    /// Numbers a new game and lists it as open.
    pub(crate) fn open_table(&mut self) -> Result<(GameId, Table), TableError> {
        require(!self.config.settings.paused, TableError::Paused)?;
        // A contract that has used up its ids is paused for good.
        let id = self.config.games.checked_add(1).ok_or(TableError::Paused)?;
        self.config.games = id;
        self.list_open(id);
        Ok((id, Table::new(&self.config.settings, now(), ink::env::block_number::<Env>())))
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.config.settings
    }

    /// Seats the caller's wallet, with the value of the call as its stake.
    pub(crate) fn seat_caller(&mut self, id: GameId, table: &mut Table) -> Result<(), TableError> {
        let Ok(Ok(answer)) = self.manager().call().wallet_of(caller()).call_v1().try_invoke()
        else {
            return Err(TableError::ManagerUnreachable);
        };
        let (player, stake) = (answer?, ink::env::transferred_value::<Env>());
        let seat = table.seats.len().to_le_bytes()[0];
        table.sit(Seat { player, stake }, now())?;
        self.list_for(&player.wallet, id);
        emit(Joined { id, wallet: player.wallet, seat, stake });
        Ok(())
    }

    /// Stores a game that has not ended before this call. If it has ended now, pays it out.
    pub(crate) fn save(&mut self, id: GameId, game: &mut G, was_open: bool) {
        let table = game.table();
        if was_open && !matches!(table.status, Status::Open) {
            self.unlist_open(id);
        }
        if let Some(end) = table.end() {
            self.settle(id, table, *end);
            // Freed storage is refunded to whoever signs, and that must not be a stranger.
            if table.seat_of(&caller(), now()).is_ok() {
                game.clear_working_state();
            }
        }
        self.games.insert(id, game);
    }

    fn manager(&self) -> contract_ref!(Manager, Env) {
        self.config.manager.into()
    }
}

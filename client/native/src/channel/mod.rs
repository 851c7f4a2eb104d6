//! Opening and closing a payment channel.

mod burner_file;

pub use burner_file::{sweep, BurnerFile};

use crate::{
    chain::{Chain, Client, Signer},
    contracts::{directory, list_games},
};
use ::manager::{consent_message, ChannelError};
use anyhow::{bail, Context, Result};
use inkade_core::{
    address::Address,
    call::Call,
    contracts::{self, game},
    error::ChainError,
};
use inkade_table::{Game, Summary};
use inkade_traits::{AccountId, Balance, Timestamp};

/// What a wallet chooses for a new channel.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// What the wallet puts in.
    pub deposit: Balance,
    /// How much of that goes to the burner at once.
    pub float: Balance,
    /// The most that the burner draws in a day.
    pub daily_allowance: Balance,
    /// When the burner stops working.
    pub expires_at: Timestamp,
}

/// A burner's signed consent to act for a wallet.
pub fn consent(
    burner: &Signer,
    manager: AccountId,
    wallet: AccountId,
    expires_at: Timestamp,
) -> Result<[u8; 65]> {
    burner.sign_for_contract(&consent_message(&manager, &wallet, expires_at))
}

/// The call with which a wallet opens a channel.
pub fn open(
    manager: AccountId,
    wallet: AccountId,
    burner: &Signer,
    terms: Terms,
) -> Result<Call<Result<(), ChannelError>>> {
    let Terms { deposit, float, daily_allowance, expires_at } = terms;
    let signature = consent(burner, manager, wallet, expires_at)?;
    let call = contracts::manager(manager).open_channel(
        burner.account(),
        expires_at,
        daily_allowance,
        float,
        signature,
    );
    Ok(call.transferred_value(deposit).into())
}

/// What closing a channel did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Closed {
    /// From how many seats the burner was removed.
    pub seats: usize,
    /// What the channel held.
    pub refund: Balance,
    /// What the burner held, before the fee for sending it.
    pub swept: Balance,
    /// What the burner still holds, as its key is not at hand.
    pub stranded: Balance,
}

/// Closes the channel, removes the burner from its seats, and moves the burner's money to
/// the wallet if its key is at hand. Run again with that key, it finishes what is left.
pub fn close(
    chain: &mut dyn Chain,
    manager: AccountId,
    wallet: &Signer,
    burner: Option<&Signer>,
) -> Result<Closed> {
    let channel = chain.view(contracts::manager(manager).channel(wallet.account()))?;
    let mut closed = Closed::default();
    let Some(key) = channel.map(|channel| channel.burner).or(burner.map(Signer::account)) else {
        bail!("{} has no channel", Address(wallet.account()));
    };
    // This comes first, so that a thief can neither draw nor take seats meanwhile.
    if let Some(channel) = channel {
        chain.send(wallet, contracts::manager(manager).close_channel())?;
        closed.refund = channel.balance;
    }
    if let Some(burner) = burner {
        closed.swept = sweep(chain, burner, wallet.account())
            .context("the channel is closed, but its burner still has money; close again")?;
    }
    if burner.is_none_or(|burner| burner.account() != key) {
        closed.stranded = chain.balance(key)?;
    }
    closed.seats = clear_seats(chain, manager, wallet, key).context(
        "the channel is closed, but its burner may still hold seats; close again, or use each game's `key --remove`",
    )?;
    Ok(closed)
}

fn clear_seats(
    chain: &mut dyn Chain,
    manager: AccountId,
    wallet: &Signer,
    key: AccountId,
) -> Result<usize, ChainError> {
    let mut cleared = 0;
    for listed in directory(chain, manager)? {
        let games = match list_games(chain, listed.contract, Some(wallet.account()), usize::MAX) {
            // The owner listed something that is not a game, and so has no seats.
            Err(ChainError::Unreadable | ChainError::Failed(_)) => continue,
            games => games?,
        };
        for Summary { id, table } in games.into_iter().filter(|game| game.table.end().is_none()) {
            let mut players = table.seats.iter().map(|seat| seat.player);
            if players
                .any(|p| p.wallet == wallet.account() && p.key.is_some_and(|k| k.account == key))
            {
                match chain.send(wallet, game(listed.contract).set_seat_key(id, None)) {
                    // The game has ended meanwhile.
                    Err(ChainError::Refused { .. }) => {}
                    sent => cleared += sent.map(|_| 1)?,
                }
            }
        }
    }
    Ok(cleared)
}

//! Live duels: reading one, whether a wallet can play one, and [driving one](LiveSession).

mod session;

pub use session::{LiveHost, LiveSession};

use super::{Key, Keys, Reader};
use crate::{
    call::{Call, RawCall},
    contracts::{duel, live_duel, refereed_duel},
    due::GameRef,
    games::duel::DuelKind,
    live::{lasts, LiveGame},
};
use anyhow::Result;
use futures_util::future::try_join3;
use inkade_table::duel::{
    live::{Live, LiveDuel, RefereedDuel},
    Clock, Duel,
};
use inkade_traits::AccountId;

/// A game's move keys and phase, if it is live. Version 1's contracts have no such games.
async fn live_of(chain: &impl Reader, GameRef { contract, id }: GameRef) -> Result<Option<Live>> {
    Ok(chain.view_if_known(live_duel(contract).live(id)).await?.flatten())
}

/// A game, if it is live or its table offers that.
pub async fn read(
    chain: &impl Reader,
    kind: DuelKind,
    game_ref: GameRef,
) -> Result<Option<LiveGame>> {
    let GameRef { contract, id } = game_ref;
    let pledge = async |seat| chain.view_if_known(refereed_duel(contract).pledge(id, seat)).await;
    let mut known = live_of(chain, game_ref).await?;
    // A block between two reads must not pair one phase with another's position.
    while let Some(live) = known {
        let (view, first, second) =
            try_join3(chain.ask(duel(contract).game(id)), pledge(0), pledge(1)).await?;
        let pledges = [first, second].into_iter().take(live.keys.len()).map_while(Option::flatten);
        let pledges = pledges.map(|pledge| *pledge).collect();
        known = live_of(chain, game_ref).await?;
        if known.as_ref() == Some(&live) {
            return Ok(Some(LiveGame { kind, game_ref, view, live, pledges }));
        }
    }
    Ok(None)
}

/// The calls that [`read`] makes, for a host that can send them all at once.
pub fn reads(GameRef { contract, id }: GameRef) -> [RawCall; 4] {
    let pledge = |seat| Call::from(refereed_duel(contract).pledge(id, seat)).raw;
    [
        Call::from(duel(contract).game(id)).raw,
        Call::from(live_duel(contract).live(id)).raw,
        pledge(0),
        pledge(1),
    ]
}

/// Whether a contract has live games, as those of version 1 do not.
pub async fn has_live_games(chain: &impl Reader, contract: AccountId) -> Result<bool> {
    Ok(chain.view_if_known(live_duel(contract).live(0)).await?.is_some())
}

/// Whether a contract has refereed games, as those of versions 1 and 2 do not.
pub async fn takes_rulings(chain: &impl Reader, contract: AccountId) -> Result<bool> {
    Ok(chain.view_if_known(refereed_duel(contract).pledge(0, 0)).await?.is_some())
}

/// Why a wallet could not see a live game at a contract through, if so. A contest cannot wait for
/// a prompt, so the seat needs a key that signs by itself for as long as the game can last.
pub async fn obstacle(
    chain: &impl Reader,
    keys: &Keys<impl Key>,
    contract: AccountId,
    clock: Clock,
) -> Result<Option<&'static str>> {
    if !has_live_games(chain, contract).await? {
        return Ok(Some("this contract is older than live games"));
    }
    let horizon = chain.now().await? + lasts(clock);
    let can_act = keys.key.as_ref().is_some_and(|key| !key.is_prompted())
        || keys.channel(chain).await?.is_some_and(|channel| channel.expires_at > horizon);
    let advice = "the channel could expire before a live game is settled; renew it with `inkade channel limit`";
    Ok((!can_act).then_some(advice))
}

//! Points, ranks, ratings and badges.

use crate::{
    bridge::{forms, give, moment, take, Answer},
    chain::{self, time_of, Chain, BEST},
    game_ref::GameRef,
};
use inkade_core::{
    address::{parse_address, Address},
    call::events_of,
    contracts::registry,
    engine::Reader,
    games::Kind,
    points,
};
use rank_registry::{events::Awarded, Rank, Statistics};
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub struct Rung {
        rank: String,
        /// The points at which it begins.
        from: f64,
    }

    pub struct Tally {
        kind: Kind,
        played: u32,
        won: u32,
        drawn: u32,
        rating: Option<i32>,
    }

    pub struct Profile {
        points: f64,
        rung: Rung,
        next: Option<Rung>,
        /// The rank that its badge shows, once that is minted.
        badge: Option<String>,
        games: Vec<Tally>,
    }

    pub struct Leader {
        wallet: Address,
        points: f64,
        rank: String,
    }

    pub struct Leaderboard(Vec<Leader>);

    /// What a game earned a wallet, and how the wallet stood after it.
    pub struct Award {
        wallet: Address,
        points: f64,
        /// The same, with its causes.
        words: String,
        total: f64,
        rating: Option<i32>,
        block: u32,
        at: f64,
    }

    pub struct Awards(Vec<Award>);
}

fn rung(rank: Rank) -> Rung {
    Rung { rank: rank.name().into(), from: points::threshold(rank) as f64 }
}

#[wasm_bindgen(js_name = readProfile)]
pub async fn read_profile(ranks: String, wallet: String) -> Answer<Profile> {
    let profile =
        BEST.view(registry(parse_address(&ranks)?).profile(parse_address(&wallet)?)).await?;
    let tally = |Statistics { kind, played, won, drawn, rating }| {
        Some(Tally { kind: Kind::named(&kind)?, played, won, drawn, rating })
    };
    give(Profile {
        points: profile.points as f64,
        rung: rung(profile.rank),
        next: profile.rank.next().map(|(rank, _)| rung(rank)),
        badge: profile.badge.map(|badge| badge.rank.name().into()),
        games: profile.games.into_iter().filter_map(tally).collect(),
    })
}

#[wasm_bindgen(js_name = readLeaderboard)]
pub async fn read_leaderboard(ranks: String) -> Answer<Leaderboard> {
    let standing = |rank_registry::Standing { wallet, points }| Leader {
        wallet: Address(wallet),
        points: points as f64,
        rank: Rank::of(points).name().into(),
    };
    let standings = BEST.view(registry(parse_address(&ranks)?).leaderboard()).await?;
    give(Leaderboard(standings.into_iter().map(standing).collect()))
}

/// The block in which a game was reported. Nothing links to it, so it is searched for: in
/// growing strides from the last move, which it mostly follows at once, and then by halves.
async fn report_block(game_ref: GameRef) -> anyhow::Result<u32> {
    let last_move = game_ref.view(&BEST).await?.table().last_block;
    let (mut low, mut high, mut stride) = (last_move, chain::best(), 1);
    while low < high {
        let probe = (low + stride).min(low.midpoint(high));
        if game_ref.view(&Chain(Some(probe))).await?.table().reported {
            high = probe;
        } else {
            (low, stride) = (probe + 1, 2 * stride);
        }
    }
    Ok(high)
}

/// What a game earned each player, once it has been reported.
#[wasm_bindgen(js_name = readAwards)]
pub async fn read_awards(ranks: String, game_ref: Ts<GameRef>) -> Answer<Awards> {
    let game_ref = take(game_ref)?;
    let block = report_block(game_ref).await?;
    let at = moment(time_of(block).await?);
    let awarded = events_of::<Awarded>(&BEST.events_in(block).await?, parse_address(&ranks)?);
    let award = |awarded: &Awarded| Award {
        wallet: Address(awarded.wallet),
        points: awarded.points.granted as f64,
        words: points::award(&awarded.points),
        total: awarded.total as f64,
        rating: awarded.rating,
        block,
        at,
    };
    let is_ours =
        |awarded: &&Awarded| (awarded.game, awarded.id) == (game_ref.contract.0, game_ref.id);
    give(Awards(awarded.iter().filter(is_ours).map(award).collect()))
}

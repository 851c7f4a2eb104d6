//! Finding an opponent, and names. A wish crosses to JavaScript as its code.

use crate::{
    board::Side,
    bridge::{forms, give, take, Answer, Trouble},
    chain::{now, BEST},
    game::{Clock, Seen},
    game_ref::{duel_kind, GameRef},
};
use inkade_core::{
    address::{parse_address, Address},
    engine::rematch,
    games::{lobby::is_too_long_for_bots, Kind},
    matching::{self, sign_in_message, Match, Party, Play, Terms, Wish},
    names::{Change, Name},
};
use inkade_traits::Text;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// How a duel's moves are made.
    #[derive(Clone, Copy, Deserialize)]
    pub enum Way {
        Refereed,
        Unrefereed,
        Chain,
    }

    /// A game that is wanted, from one wallet's seat.
    #[derive(Deserialize)]
    pub struct Proposal {
        kind: Kind,
        stake: u128,
        is_ranked: bool,
        /// A race has only a `base`, which is the time for a turn.
        clock: Clock,
        way: Way,
        #[tsify(optional)]
        side: Option<Side>,
        #[tsify(optional)]
        position: Option<String>,
    }

    pub struct Wished {
        proposal: Proposal,
        /// Those whom it names, or a link's host. A seek has none.
        players: Vec<Address>,
        is_link: bool,
        is_slow: bool,
        seats: u8,
    }
}

fn way_of(game: &Seen) -> Result<matching::Way, Trouble> {
    Ok(matching::Way::of(game.live.as_ref().map(|_| game.live_game()).transpose()?.as_ref()))
}

fn match_of(players: &[String], white: bool) -> anyhow::Result<Match> {
    let players = players.iter().map(|player| parse_address(player).map(Address));
    Ok(Match { players: players.collect::<Result<_, _>>()?, white, id: None })
}

/// A seek with no `players`, a link with a `secret`, or else a challenge. The first player is the wallet.
#[wasm_bindgen(js_name = makeWish)]
pub fn make_wish(
    proposal: Ts<Proposal>,
    players: Vec<String>,
    secret: &[u8],
) -> Result<String, Trouble> {
    let Proposal { kind, stake, is_ranked, clock, way, side, position } = take(proposal)?;
    let play = match kind {
        Kind::Rhascau => Play::Race { turn_seconds: clock.base },
        _ => Play::Duel {
            kind: duel_kind(kind)?,
            clock: clock.into(),
            way: match way {
                Way::Refereed => matching::Way::Refereed,
                Way::Unrefereed => matching::Way::Unrefereed,
                Way::Chain => matching::Way::Chain,
            },
            side: side.map(Into::into),
            position: position.map(|fen| Text(fen.into())),
        },
    };
    let terms = Terms { play, stake, is_ranked };
    let players = Vec::from_iter(match_of(&players, false)?.players.iter().map(|it| it.0));
    let wish = match (&players[..], secret.try_into()) {
        ([], _) => Wish::new(terms, Party::Anyone),
        (&[host], Ok(secret)) => Wish::new(terms, Party::Link { host, secret }),
        _ => Wish::named(terms, &players),
    };
    Ok(wish?.to_string())
}

#[wasm_bindgen(js_name = readWish)]
pub fn read_wish(code: &str, wallet: Option<String>) -> Answer<Wished> {
    let wish = Wish::parse(code)?;
    let wallet = wallet.as_deref().map_or(Ok([0; 32].into()), parse_address)?;
    let Terms { play, stake, is_ranked } = wish.terms.clone();
    let (base, increment, way, position) = match play {
        Play::Race { turn_seconds } => (turn_seconds, 0, matching::Way::Chain, None),
        Play::Duel { clock, way, position, .. } => {
            (clock.base_seconds, clock.increment_seconds, way, position)
        }
    };
    let proposal = Proposal {
        kind: wish.terms.kind(),
        stake,
        is_ranked,
        clock: Clock { base, increment },
        way: match way {
            matching::Way::Refereed => Way::Refereed,
            matching::Way::Unrefereed => Way::Unrefereed,
            matching::Way::Chain => Way::Chain,
        },
        side: wish.side_of(wallet).map(Into::into),
        position: position.map(|fen| fen.to_string()),
    };
    give(Wished {
        proposal,
        players: wish.named_players().iter().copied().map(Address).collect(),
        is_link: matches!(wish.party, Party::Link { .. }),
        is_slow: wish.terms.is_slow(),
        seats: wish.terms.seats() as u8,
    })
}

/// The wish that each player of an ended game has for a rematch.
#[wasm_bindgen(js_name = readRematch)]
pub async fn read_rematch(game_ref: Ts<GameRef>) -> Result<String, Trouble> {
    let game_ref = take(game_ref)?;
    Ok(rematch(&BEST, game_ref.kind, game_ref.into()).await?.to_string())
}

/// Whether a wallet that has a wish can take a seat at an open table instead.
#[wasm_bindgen(js_name = meetsWish)]
pub fn meets_wish(code: &str, game: Ts<Seen>, wallet: &str) -> Result<bool, Trouble> {
    let game = take(game)?;
    Ok(Wish::parse(code)?.is_met_by(&game.any()?, way_of(&game)?, parse_address(wallet)?, now()))
}

/// Refuses players that a wallet has not wished for, and then a table that is not theirs.
#[wasm_bindgen(js_name = checkMatch)]
pub fn check_match(
    code: &str,
    wallet: &str,
    players: Vec<String>,
    white: bool,
    table: Option<Ts<Seen>>,
) -> Result<(), Trouble> {
    let (wish, found) = (Wish::parse(code)?, match_of(&players, white)?);
    wish.check_match(&found, parse_address(wallet)?)?;
    let Some(game) = table.map(take).transpose()? else { return Ok(()) };
    Ok(wish.check_table(&found, &game.any()?, way_of(&game)?)?)
}

#[wasm_bindgen(js_name = isTooLongForBots)]
pub fn is_too_long(clock: Ts<Clock>) -> Result<bool, Trouble> {
    Ok(is_too_long_for_bots(take(clock)?.into()))
}

/// What a wallet or its burner signs to be known to the matchmaker.
#[wasm_bindgen(js_name = signInMessage)]
pub fn sign_in(manager: &str, wallet: &str, nonce: &str) -> Result<Vec<u8>, Trouble> {
    Ok(sign_in_message(parse_address(manager)?, parse_address(wallet)?, nonce))
}

/// What it signs to take a name, or with no `is_bot` to remove one. It refuses what is not a name.
#[wasm_bindgen(js_name = namingMessage)]
pub fn naming_message(
    manager: &str,
    wallet: &str,
    time: f64,
    name: &str,
    is_bot: Option<bool>,
) -> Result<Vec<u8>, Trouble> {
    let name = Name::parse(name)?;
    let change = is_bot.map_or(Change::Remove(name.clone()), |bot| Change::Take { name, bot });
    Ok(change.message(parse_address(manager)?, parse_address(wallet)?, time as u64))
}

/// After how many seats that were given up a player stops waiting.
#[wasm_bindgen(js_name = mostTries)]
pub fn most_tries() -> u8 {
    matching::MOST_TRIES
}

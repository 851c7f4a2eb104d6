//! A tournament, as its pages show it.

use crate::{
    bridge::{forms, give, moment, Answer, Trouble},
    calls::{pack, plain},
    chain::BEST,
};
use ::tournament::{Pairing, MOVES_ALLOWED};
use anyhow::{Context, Result};
use inkade_core::{
    address::{parse_address, Address},
    call::AnyCall,
    contracts::tournament,
    due::GameRef,
    once::Verb,
    tournament::{self as core, errand, mark, points, standings, Boards},
};
use inkade_rules::{tournament::System, Side};
use inkade_table::{millis, Status};
use inkade_traits::Timestamp;
use wasm_bindgen::prelude::*;

forms! {
    pub enum Stage {
        Open,
        Playing,
        Ended,
    }

    /// A player's round.
    pub struct Outing {
        /// Unless it is a bye.
        opponent: Option<Address>,
        is_white: bool,
        game: Option<u32>,
        /// `1`, `½` or `0`, and with no game `+` or `−`.
        mark: Option<String>,
    }

    pub struct Standing {
        wallet: Address,
        place: u8,
        rating: i32,
        points: String,
        buchholz: String,
        sonneborn_berger: f64,
        /// What it would be if the tournament ended now.
        prize: u128,
        is_withdrawn: bool,
        /// For each round, unless the player was not paired in it.
        outings: Vec<Option<Outing>>,
    }

    pub struct Board {
        white: Address,
        black: Option<Address>,
        game: Option<u32>,
        /// White's mark and Black's.
        marks: Option<(String, String)>,
    }

    pub struct Gift {
        wallet: Address,
        amount: u128,
    }

    /// Something for the wallet's client to do. A number is that of a table of the duel.
    pub enum Errand {
        #[serde(rename_all = "camelCase")]
        Open { is_white: bool, opponent: Address },
        Join(u32),
        Leave(u32),
        Claim(u32),
        /// A parcel for the core.
        Send(String),
    }

    pub struct Due {
        errand: Errand,
        at: f64,
    }

    pub struct Sheet {
        id: u32,
        title: String,
        game: String,
        game_contract: Address,
        is_swiss: bool,
        /// How many rounds it has, or before the start at most.
        most_rounds: u8,
        capacity: u8,
        base: u32,
        increment: u32,
        window: u32,
        referee: Option<Address>,
        invited: Vec<Address>,
        entry: u128,
        pot: u128,
        fee_bps: u16,
        /// Each place's share, in hundredths of a percent.
        prizes: Vec<u16>,
        gifts: Vec<Gift>,
        stage: Stage,
        starts_at: f64,
        /// By when this round's players must sit.
        deadline: f64,
        ended_at: Option<f64>,
        /// Why it was called off, if it was.
        called_off: Option<String>,
        standings: Vec<Standing>,
        rounds: Vec<Vec<Board>>,
        /// What to hear before paying its entry fee.
        warnings: Vec<String>,
        /// The parcels for entering and for leaving it.
        entering: String,
        leaving: String,
        due: Option<Due>,
    }
}

fn wallet(sheet: &core::Sheet, seat: u8) -> Address {
    Address(*sheet.event.table.wallet(seat))
}

fn standing(sheet: &core::Sheet, it: standings::Standing) -> Standing {
    let entrant = sheet.event.entrants[usize::from(it.seat)];
    let outing = |it: standings::Outing| Outing {
        opponent: it.opponent().map(|seat| wallet(sheet, seat)),
        is_white: it.side == Side::White,
        game: it.pairing.game,
        mark: it.pairing.score.map(|score| mark(score, it.side).into()),
    };
    Standing {
        wallet: wallet(sheet, it.seat),
        place: it.place,
        rating: entrant.rating,
        points: points(it.half_points),
        buchholz: points(it.buchholz),
        sonneborn_berger: f64::from(it.sonneborn_berger) / 4.,
        prize: it.prize,
        is_withdrawn: entrant.withdrawn,
        outings: it.outings.into_iter().map(|it| it.map(outing)).collect(),
    }
}

fn board(sheet: &core::Sheet, Pairing { board, game, score }: &Pairing) -> Board {
    Board {
        white: wallet(sheet, board.white),
        black: board.black.map(|seat| wallet(sheet, seat)),
        game: *game,
        marks: score.map(|it| (mark(it, Side::White).into(), mark(it, Side::Black).into())),
    }
}

fn due(sheet: &core::Sheet, due: errand::Due) -> Result<Due> {
    use errand::Errand::*;
    let errand = match due.errand {
        Open(side, opponent) => {
            Errand::Open { is_white: side == Side::White, opponent: Address(opponent) }
        }
        Join(id) => Errand::Join(id),
        Leave(id, _) => Errand::Leave(id),
        Claim(id) => Errand::Claim(id),
        Register(..) | Advance(_) => Errand::Send(pack(
            Verb::Act(sheet.at.id),
            due.task(sheet).context("it has no call")?,
            0,
        )?),
    };
    Ok(Due { errand, at: moment(due.at) })
}

async fn read(contract: &str, id: u32) -> Result<core::Sheet> {
    let at = GameRef { contract: parse_address(contract)?, id };
    Ok(core::Sheet::read(&BEST, at, Boards::All).await?)
}

/// With a wallet, it also tells what is due from that.
#[wasm_bindgen(js_name = readSheet)]
pub async fn read_sheet(contract: String, id: u32, player: Option<String>) -> Answer<Sheet> {
    let sheet = &read(&contract, id).await?;
    let errand = match player {
        Some(player) => sheet.errand(&BEST, parse_address(&player)?).await?,
        None => None,
    };
    let (event, terms, mut calls) =
        (&sheet.event, &sheet.event.terms, tournament(sheet.at.contract));
    let (clock, capacity) = (terms.clock, terms.system.capacity());
    let most_rounds = if event.round > 0 { event.rounds() } else { terms.system.rounds(capacity) };
    // No round's seat is to need the wallet, so the channel must outlast the last game.
    let game = 2 * (millis(clock.base_seconds) + MOVES_ALLOWED * millis(clock.increment_seconds));
    let rounds = (millis(terms.window_seconds) + game) * Timestamp::from(most_rounds);
    let until = terms.starts_at + rounds + inkade_core::live::lasts(clock);
    let gift =
        |it: &inkade_table::Seat| Gift { wallet: Address(it.player.wallet), amount: it.stake };
    give(Sheet {
        id,
        title: terms.title.clone(),
        game: sheet.game.clone(),
        game_contract: Address(terms.game),
        is_swiss: terms.system != System::RoundRobin,
        most_rounds,
        capacity,
        base: clock.base_seconds,
        increment: clock.increment_seconds,
        window: terms.window_seconds,
        referee: terms.referee.map(Address),
        invited: event.table.invited.iter().copied().map(Address).collect(),
        entry: terms.entry,
        pot: event.pot(),
        fee_bps: event.table.fee_bps,
        prizes: terms.prizes.clone(),
        gifts: event.sponsors.iter().map(gift).collect(),
        stage: match event.table.status {
            Status::Open => Stage::Open,
            Status::Playing => Stage::Playing,
            Status::Ended(_) => Stage::Ended,
        },
        starts_at: moment(terms.starts_at),
        deadline: moment(event.table.deadline),
        ended_at: event.table.end().map(|end| moment(end.at)),
        called_off: sheet.called_off().map(Into::into),
        standings: sheet.standings().into_iter().map(|it| standing(sheet, it)).collect(),
        rounds: sheet
            .rounds
            .iter()
            .map(|round| round.iter().map(|it| board(sheet, it)).collect())
            .collect(),
        warnings: sheet.warnings().map(Into::into).collect(),
        entering: plain(Verb::Join(id), AnyCall::new(calls.join(id)).paying(terms.entry), until)?,
        leaving: plain(Verb::Act(id), AnyCall::new(calls.leave(id)), 0)?,
        due: errand.map(|it| due(sheet, it)).transpose()?,
    })
}

/// FIDE's tournament report file, given some players' wallets and their names in the same order.
#[wasm_bindgen(js_name = readReport)]
pub async fn read_report(
    contract: String,
    id: u32,
    wallets: Vec<String>,
    names: Vec<String>,
) -> Result<String, Trouble> {
    let sheet = read(&contract, id).await?;
    Ok(sheet.report(&|seat| {
        let address = wallet(&sheet, seat).to_string();
        let name = wallets.iter().zip(&names).find(|(it, _)| **it == address);
        name.map_or(address.clone(), |(_, name)| name.clone())
    }))
}

//! A tournament as text and as JSON.

use crate::commands::{
    output::Reply,
    table_view::{merge, status},
};
use inkade_core::{
    address::Address,
    names::{person, Person},
    notation::excerpt,
    text::{moment, span},
    token::Token,
    tournament::{mark, points, standings::Standing, Sheet},
};
use inkade_rules::{
    tournament::{Score, System},
    Side,
};
use inkade_table::{millis, Status};
use inkade_traits::Timestamp;
use serde_json::{json, Value};
use tournament::Pairing;

pub struct View<'a> {
    pub sheet: &'a Sheet,
    pub token: &'a Token,
    /// Those of its players who have names.
    pub people: &'a [Person],
    pub now: Timestamp,
}

fn result(score: Score) -> &'static str {
    match score {
        Score::Win(Side::White) => "white",
        Score::Win(Side::Black) => "black",
        Score::Draw => "draw",
        Score::Forfeit(Side::White) => "white_forfeit",
        Score::Forfeit(Side::Black) => "black_forfeit",
        Score::DoubleForfeit => "double_forfeit",
        Score::Bye => "bye",
    }
}

impl View<'_> {
    fn wallet(&self, seat: u8) -> Address {
        Address(*self.sheet.event.table.wallet(seat))
    }

    pub fn name(&self, seat: u8) -> String {
        let wallet = self.wallet(seat);
        person(self.people, wallet.0).map_or(wallet.to_string(), |it| it.name.to_string())
    }

    /// What it waits for, or how it has ended.
    fn state(&self) -> String {
        let event = &self.sheet.event;
        match (event.table.status, event.terms.starts_at.checked_sub(self.now)) {
            (Status::Open, Some(left)) => {
                format!("It starts in {}, at {}.", span(left), moment(event.terms.starts_at))
            }
            (Status::Open, None) => "It is about to start.".into(),
            (Status::Playing, _) => format!("Round {} of {}.", event.round, event.rounds()),
            (Status::Ended(_), _) => match self.sheet.called_off() {
                Some(why) => format!("{why} Everything was paid back."),
                None => {
                    format!("It is over after {} rounds, and the prizes are paid.", event.round)
                }
            },
        }
    }

    /// It in a list.
    pub fn brief(&self) -> (String, Value) {
        let (Sheet { at, event, game, .. }, token) = (self.sheet, self.token);
        let terms = &event.terms;
        let text = format!(
            "{:>4}  {}: {game}, {} entered for {} each. {}",
            at.id,
            excerpt(&terms.title),
            event.entrants.len(),
            token.show(terms.entry),
            self.state()
        );
        let json = json!({
            "id": at.id,
            "contract": Address(at.contract),
            "title": terms.title,
            "game": game,
            "status": status(&event.table),
            "called_off": self.sheet.called_off().is_some(),
            "system": if terms.system == System::RoundRobin { "round_robin" } else { "swiss" },
            "starts_ms": terms.starts_at,
            "entered": event.entrants.len(),
            "entry": token.number(terms.entry),
            "pot": token.number(event.pot()),
            "round": event.round,
        });
        (text, json)
    }

    fn terms(&self) -> String {
        let (event, token) = (&self.sheet.event, self.token);
        let terms = &event.terms;
        let system = match terms.system {
            System::Swiss { rounds } => format!("A Swiss of {rounds} rounds at most"),
            System::RoundRobin => "A round robin".into(),
        };
        let way = terms
            .referee
            .map_or("on the chain".into(), |it| format!("live under the referee {}", Address(it)));
        let percent = |share: &u16| Token::percent().number((*share).into()) + "%";
        format!(
            "{system} of {}, with {} and {} a move, {way}.\nEntry is {}. The pot of {}, less a fee of {}, is shared {}.",
            self.sheet.game,
            span(millis(terms.clock.base_seconds)),
            span(millis(terms.clock.increment_seconds)),
            token.show(terms.entry),
            token.show(event.pot()),
            percent(&event.table.fee_bps),
            Vec::from_iter(terms.prizes.iter().map(percent)).join(", "),
        )
    }

    /// Each round shows the opponent's line of the table, the side and the result.
    fn crosstable(&self, standings: &[Standing]) -> String {
        let event = &self.sheet.event;
        let width = standings.iter().map(|it| self.name(it.seat).len()).max().unwrap_or(0).max(6);
        let line_of = |seat| standings.iter().position(|it| it.seat == seat).map_or(0, |it| it + 1);
        let rounds = String::from_iter((1..=event.round).map(|round| format!("{round:>6}")));
        let mut text =
            format!("\n  #  {:width$}  Rating{rounds}  Points  Buchholz     SB\n", "Player");
        for (line, it) in (1..).zip(standings) {
            let entrant = event.entrants[usize::from(it.seat)];
            text += &format!("{line:>3}  {:width$}  {:>6}", self.name(it.seat), entrant.rating);
            for outing in &it.outings {
                let cell = outing.map_or(String::new(), |it| {
                    let side = if it.side == Side::White { 'w' } else { 'b' };
                    let against = it
                        .opponent()
                        .map_or("bye".into(), |seat| format!("{}{side}", line_of(seat)));
                    against + it.pairing.score.map_or("*", |score| mark(score, it.side))
                });
                text += &format!("{cell:>6}");
            }
            let quarters = f64::from(it.sonneborn_berger) / 4.;
            text +=
                &format!("{:>8}{:>10}{quarters:>7.2}", points(it.half_points), points(it.buchholz));
            if event.is_complete() && it.prize > 0 {
                text += &format!("  {}", self.token.show(it.prize));
            }
            text += if entrant.withdrawn { "  withdrawn\n" } else { "\n" };
        }
        text
    }

    fn board(&self, Pairing { board, game, score }: &Pairing) -> Value {
        let black = board.black.map(|seat| self.wallet(seat));
        json!({ "white": self.wallet(board.white), "black": black, "game": game, "result": score.map(result) })
    }

    pub fn reply(&self) -> Reply {
        let (Sheet { at, event, game, rounds, .. }, token) = (self.sheet, self.token);
        let (terms, standings) = (&event.terms, self.sheet.standings());
        let mut text = format!(
            "Tournament {}: {}\n{}\n{}\n",
            at.id,
            excerpt(&terms.title),
            self.terms(),
            self.state()
        );
        if !standings.is_empty() {
            text += &self.crosstable(&standings);
        }
        for it in
            event.pairings.iter().filter(|it| it.score.is_none() && event.table.end().is_none())
        {
            let table = it.game.map_or("no table yet".into(), |id| format!("game {id} of {game}"));
            let black = it.board.black.map(|seat| self.name(seat)).unwrap_or_default();
            text += &format!("\n{} - {black}: {table}", self.name(it.board.white));
        }
        let standing = |it: &Standing| {
            let entrant = event.entrants[usize::from(it.seat)];
            json!({
                "place": it.place,
                "wallet": self.wallet(it.seat),
                "name": person(self.people, self.wallet(it.seat).0).map(|it| &it.name),
                "rating": entrant.rating,
                "points": f64::from(it.half_points) / 2.,
                "buchholz": f64::from(it.buchholz) / 2.,
                "sonneborn_berger": f64::from(it.sonneborn_berger) / 4.,
                "withdrawn": entrant.withdrawn,
                "prize": event.is_complete().then(|| token.number(it.prize)),
            })
        };
        let sponsor = |it: &inkade_table::Seat| json!({ "wallet": Address(it.player.wallet), "amount": token.number(it.stake) });
        let percent = |share: &u16| Token::percent().number((*share).into());
        let boards = |round: &Vec<Pairing>| Vec::from_iter(round.iter().map(|it| self.board(it)));
        let rest = json!({
            "game_contract": Address(terms.game),
            "base_seconds": terms.clock.base_seconds,
            "increment_seconds": terms.clock.increment_seconds,
            "window_seconds": terms.window_seconds,
            "referee": terms.referee.map(Address),
            "invited": Vec::from_iter(event.table.invited.iter().copied().map(Address)),
            "fee_percent": percent(&event.table.fee_bps),
            "prizes": Vec::from_iter(terms.prizes.iter().map(percent)),
            "sponsors": Vec::from_iter(event.sponsors.iter().map(sponsor)),
            "deadline_ms": (event.table.status == Status::Playing).then_some(event.table.deadline),
            "standings": Vec::from_iter(standings.iter().map(standing)),
            "rounds": Vec::from_iter(rounds.iter().map(boards)),
        });
        Reply::new(text, merge(self.brief().1, rest))
    }
}

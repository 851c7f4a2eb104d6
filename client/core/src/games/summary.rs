//! How a game has ended, and what became of its money and points, as one reader should hear it.

use super::{ending, gangwars::text::TEAMS, lobby, GameView};
use crate::token::Token;
use ::gangwars::GangwarsView;
use ::rhascau::{Presence, RhascauView, RANKED_ROUND};
use ::solitaire::SolitaireView;
use inkade_rules::Ending;
use inkade_table::{
    duel::{DuelView, RANKED_PLIES},
    End, Hosted, Payout, Table,
};
use inkade_traits::Balance;

/// An ended game in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Such as `You won`.
    pub headline: String,
    /// What follows that, such as `by checkmate`.
    pub how: String,
    /// What became of the reader's money, or for a spectator of the pot, if there was any.
    pub money: Option<String>,
    /// Why the reader gets no points, or for a spectator why nobody does.
    pub no_points: Option<String>,
}

const CASUAL: &str = "A casual game gives no points.";

/// An ended game, and to whom it is told.
struct Telling<'a> {
    table: &'a Table,
    end: End,
    reader: Option<u8>,
    name: &'a dyn Fn(u8) -> String,
    token: &'a Token,
}

impl Summary {
    /// For the reader in a seat, or with none for a spectator. `name` gives those of the seats.
    pub fn of(
        view: &GameView,
        reader: Option<u8>,
        name: &dyn Fn(u8) -> String,
        token: &Token,
    ) -> Option<Self> {
        let table = view.table();
        let telling = Telling { table, end: *table.end()?, reader, name, token };
        let mut summary = match view {
            GameView::Duel(view) => telling.duel(view),
            GameView::Rhascau(view) => telling.race(view),
            GameView::Solitaire(view) => telling.solitaire(view),
            GameView::Gangwars(view) => telling.battle(view),
        };
        if lobby::is_void(table) {
            summary.no_points = Some("A game that is called off gives no points.".into());
        }
        Some(summary)
    }
}

impl Telling<'_> {
    /// A seat within a sentence.
    fn who(&self, seat: u8) -> String {
        if self.reader == Some(seat) {
            "you".into()
        } else {
            (self.name)(seat)
        }
    }

    /// What needs no more than the table, with no money and no word on points.
    fn plain(&self) -> Summary {
        let headline = match self.end.winner {
            _ if lobby::is_void(self.table) => "Called off".into(),
            None => "A draw".into(),
            winner if winner == self.reader => "You won".into(),
            Some(winner) => format!("{} won", (self.name)(winner)),
        };
        Summary { headline, how: ending::how(self.end.reason), money: None, no_points: None }
    }

    /// The stakes, given what the contract has paid out.
    fn stakes(&self, payouts: &[Payout]) -> Option<String> {
        let show = |amount: Balance| self.token.show(amount);
        let (prize, fee) = self.table.prize_and_fee();
        let Some(seat) = self.reader else {
            return (lobby::pot(self.table) > 0).then(|| match self.end.winner {
                Some(seat) if prize > 0 => {
                    format!(
                        "{} gains {}, after a fee of {}.",
                        self.who(seat),
                        show(prize),
                        show(fee)
                    )
                }
                None if payouts.len() < self.table.seats.len() => {
                    "Those who had not resigned have shared the pot, with no fee.".into()
                }
                _ => "The stakes have gone back, with no fee.".into(),
            });
        };
        let stake = self.table.seats[usize::from(seat)].stake;
        let own = payouts.iter().find(|(wallet, _)| wallet == self.table.wallet(seat));
        let gain = own.map(|(_, paid)| paid.saturating_sub(stake));
        let back = format!("Your stake of {} has come back.", show(stake));
        let back = if stake > 0 { back.as_str() } else { "" };
        let words = match (gain, self.end.winner) {
            (None | Some(0), _) if stake == 0 => return None,
            (None, _) => format!("You lose your stake of {}.", show(stake)),
            (Some(0), _) => back.into(),
            (Some(gain), Some(_)) => {
                format!("You gain {}, after a fee of {}. {back}", show(gain), show(fee))
            }
            (Some(gain), None) => {
                format!("You gain {} from those who resigned. {back}", show(gain))
            }
        };
        Some(words.trim_end().into())
    }

    fn duel(&self, DuelView { progress, turn, .. }: &DuelView) -> Summary {
        let mut summary = self.plain();
        if self.end.winner.zip(self.reader).is_some_and(|(winner, reader)| winner != reader) {
            summary.headline = "You lost".into();
        }
        let mover = progress.seat(*turn);
        let absentee = (0..2).find(|seat| {
            progress.time_left[usize::from(*seat)] == 0 && !progress.has_moved(*seat, mover)
        });
        summary.how = match (self.end.reason, self.end.winner, absentee) {
            (Ending::Aborted, _, Some(seat)) => {
                format!("because {} made no first move", self.who(seat))
            }
            (Ending::Aborted, ..) => "before both sides had moved".into(),
            (Ending::NoMoves, ..) => format!("because {} had no move left", self.who(mover)),
            (Ending::Resignation, None, _) => {
                "because one side resigned, and the other had nothing to mate with".into()
            }
            _ => summary.how,
        };
        let no_points = (!self.table.ranked).then(|| match progress.plies {
            RANKED_PLIES.. => CASUAL.into(),
            plies => format!(
                "Points need a ranked game of {RANKED_PLIES} moves or more, counting both sides'. This one had {plies}."
            ),
        });
        Summary { money: self.stakes(&self.table.payouts()), no_points, ..summary }
    }

    fn race(&self, view: &RhascauView) -> Summary {
        let mut summary = self.plain();
        let presence = |seat: u8| view.presence[usize::from(seat)];
        match self.end.reason {
            Ending::Aborted => summary.how = "because two or more racers missed the start".into(),
            Ending::Resignation => summary.how = "because the other three resigned".into(),
            Ending::RoundLimit | Ending::Desertion => summary.headline = "Nobody won".into(),
            _ => {}
        }
        let no_points = match (self.end.winner, self.reader.map(presence)) {
            _ if view.casual => Some(CASUAL.into()),
            (None, _) => Some("A race with no winner gives no points.".into()),
            _ if !self.table.ranked && view.race.round < RANKED_ROUND => Some(format!(
                "A race that ends by resignation before round {RANKED_ROUND} gives no points."
            )),
            _ if !self.table.ranked => Some(
                "The last racer was away when the others resigned, so there are no points.".into(),
            ),
            (_, Some(Presence::Resigned)) => Some("You resigned, so you get no points.".into()),
            (_, Some(Presence::Absent | Presence::Awaited)) => {
                Some("You were away at the end, so you get no points.".into())
            }
            _ => None,
        };
        if self.end.winner.is_none() && self.reader.map(presence) == Some(Presence::Resigned) {
            let rest = if lobby::is_void(self.table) { "it was called off" } else { "nobody won" };
            summary.how = format!("and then {rest} {}", summary.how);
            summary.headline = "You resigned".into();
        }
        Summary { money: self.stakes(&view.payouts()), no_points, ..summary }
    }

    fn solitaire(&self, view: &SolitaireView) -> Summary {
        let mut summary = self.plain();
        match self.end.reason {
            Ending::Resignation => summary.how = "before the cards came out".into(),
            Ending::Timeout => summary.how = "because no move was made for 30 days".into(),
            _ => {}
        }
        if self.end.winner.is_none() && !lobby::is_void(self.table) {
            summary.headline = "Given up".into();
        }
        let money = view.payouts().first().filter(|(_, price)| *price > 0).map(|(payee, price)| {
            let price = self.token.show(*price);
            match payee == self.table.wallet(0) {
                true => format!("The dealer's price of {price} has been paid back."),
                false => format!("The dealer has been paid its price of {price}."),
            }
        });
        let no_points = match self.table.ranked {
            true => None,
            false if view.casual => Some(CASUAL),
            false => Some("It counts as played in the records, but only a win gives points."),
        };
        Summary { money, no_points: no_points.map(Into::into), ..summary }
    }

    fn battle(&self, view: &GangwarsView) -> Summary {
        let Some(team) = self.end.winner else { return self.plain() };
        let (victory, how) =
            (format!("{} gang won", TEAMS[usize::from(team & 1)]), ending::how(self.end.reason));
        let own = self.reader.map(usize::from);
        let has_missed = own.is_some_and(|seat| !view.tickets[seat].revealed);
        let (headline, how) = match own.map(|seat| view.battle.fighters[seat].team == team) {
            _ if has_missed => ("You missed the start".into(), format!("and the {victory} {how}")),
            Some(true) => ("Your gang won".into(), how),
            Some(false) => ("Your gang lost".into(), how),
            None => (format!("The {victory}"), how),
        };
        let no_points = match self.table.ranked {
            _ if view.terms.casual => Some(CASUAL),
            _ if has_missed => Some("A fighter who misses the start gets no points and no crates."),
            false => Some("Every fighter missed the start, so there are no points."),
            true => None,
        };
        Summary { headline, how, money: None, no_points: no_points.map(Into::into) }
    }
}

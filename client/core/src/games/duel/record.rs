//! A duel as PGN or PDN.

use super::{DuelKind, Numbering};
use crate::{
    address::Address,
    index::Award,
    names::{person, Person},
    notation,
    wording::Explain,
};
use anyhow::Result;
use inkade_rules::{Ending, Side};
use inkade_table::duel::{events::Played, DuelView};
use inkade_traits::{GameId, Text, Timestamp};
use std::time::{Duration, SystemTime};
use textwrap::{core::Word, wrap_algorithms::wrap_first_fit};

/// The longest line that PGN's export format allows.
const WIDTH: f64 = 79.0;

/// What a game has more in a collection of many, beside its times and its clocks.
#[derive(Clone, Copy)]
pub struct Details<'a> {
    /// Its page, if it has one.
    pub link: Option<&'a str>,
    /// What it earned its players.
    pub awards: &'a [Award],
    /// The title of its tournament, and its round there.
    pub event: Option<[&'a str; 2]>,
}

/// A moment's date and time of day in UTC, as tags have them.
fn date_and_time(moment: Timestamp) -> (String, String) {
    // The last second of the year 9999.
    let time = SystemTime::UNIX_EPOCH + Duration::from_millis(moment.min(253_402_300_799_000));
    let text = humantime::format_rfc3339_seconds(time).to_string();
    (text[..10].replace('-', "."), text[11..19].into())
}

/// All that a game's record says.
pub struct Score<'a> {
    /// Which duel it is.
    pub kind: DuelKind,
    /// The game's number.
    pub id: GameId,
    /// The position that it started from.
    pub start: &'a Text,
    /// When it began, if that is known.
    pub began: Option<Timestamp>,
    /// Its moves, in order.
    pub moves: &'a [Played],
    /// The game as it stands.
    pub game: &'a DuelView,
    /// Those of its players who have names.
    pub people: &'a [Person],
    /// Any more.
    pub details: Option<Details<'a>>,
}

impl Score<'_> {
    /// The game as PGN or PDN.
    pub fn write(&self) -> Result<String> {
        let kind = self.kind;
        let mut position = kind.position(&self.start.0).map_err(|error| error.refusal())?;
        let numbering = Numbering::new(kind, &*position);
        let mut words = Vec::new();
        for (ply, played) in self.moves.iter().enumerate() {
            let written = position.export(&played.action.to_string());
            position.play(&played.action.0).map_err(|error| error.refusal())?;
            let numbered = ply == 0 || numbering.opens_move(ply);
            words.push(if numbered {
                format!("{} {written}", numbering.label(ply))
            } else {
                written
            });
            let left = played.time_left / 1_000;
            let (hours, minutes, seconds) = (left / 3_600, left / 60 % 60, left % 60);
            words.extend(
                self.details.map(|_| format!("{{[%clk {hours}:{minutes:02}:{seconds:02}]}}")),
            );
        }
        words.extend(
            self.game.table.end().map(|end| format!("{{{}}}", notation::words(end.reason))),
        );
        // PDN 3.0 ends every game alike, as a result could be taken for a move.
        words.push(if kind == DuelKind::Chess { self.result() } else { "*" }.into());

        let mut text: String =
            self.tags().iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        // A move stays on the line of its number, so each such pair counts as one word.
        let spaced = Vec::from_iter(words.into_iter().map(|word| word + " "));
        let words = Vec::from_iter(spaced.iter().map(|word| Word::from(word)));
        for line in wrap_first_fit(&words, &[WIDTH]) {
            text += "\n";
            text += &Vec::from_iter(line.iter().map(|word| word.word)).join(" ");
        }
        Ok(text + "\n")
    }

    fn tags(&self) -> Vec<(&'static str, String)> {
        let kind = self.kind;
        let DuelView { table, progress, .. } = self.game;
        let wallet = |side| Some(table.seats.get(usize::from(progress.seat(side)))?.player.wallet);
        let named = |side| person(self.people, wallet(side)?);
        let player = |side| match (named(side), wallet(side)) {
            (Some(person), _) => person.name.to_string(),
            (None, Some(wallet)) => Address(wallet).to_string(),
            (None, None) => "?".into(),
        };
        let date = self.began.map_or("????.??.??".into(), |began| date_and_time(began).0);
        let link = self.details.and_then(|details| details.link);
        let event = self.details.and_then(|details| details.event);
        let title = event.map(|[title, _]| title.replace('\\', "\\\\").replace('"', "\\\""));
        let clock = progress.clock;
        let mut tags = vec![
            ("Event", title.unwrap_or_else(|| format!("Inkade {kind} game {}", self.id))),
            ("Site", link.map_or("Inkade".into(), |link| link.replace(['"', '\\'], ""))),
            ("Date", date),
            ("Round", event.map_or("-", |[_, round]| round).into()),
            ("White", player(Side::White)),
            ("Black", player(Side::Black)),
            ("Result", self.result().into()),
            ("TimeControl", format!("{}+{}", clock.base_seconds, clock.increment_seconds)),
        ];
        for (side, address, role) in
            [(Side::White, "WhiteWallet", "WhiteType"), (Side::Black, "BlackWallet", "BlackType")]
        {
            tags.extend(named(side).map(|it| (address, it.wallet.to_string())));
            tags.extend(named(side).filter(|it| it.bot).map(|_| (role, "program".into())));
        }
        tags.extend(self.details.map(|details| self.more_tags(details)).unwrap_or_default());
        if self.start.0 != kind.start().fen() {
            tags.extend([("SetUp", "1".into()), ("FEN", self.start.to_string())]);
        }
        if kind == DuelKind::Checkers {
            // PDN 3.0 has no SetUp tag, and leaves out what is not known.
            tags.retain(|(name, value)| *name != "SetUp" && !value.starts_with(['?', '-']));
            tags.push(("GameType", "21".into()));
        }
        tags
    }

    fn more_tags(&self, Details { awards, .. }: Details) -> Vec<(&'static str, String)> {
        let DuelView { table, progress, .. } = self.game;
        let mut tags = Vec::new();
        let ended = table.end().map(|end| end.at);
        for (names, moment) in
            [(["UTCDate", "UTCTime"], self.began), (["EndDate", "EndTime"], ended)]
        {
            tags.extend(
                moment
                    .iter()
                    .flat_map(|it| names.into_iter().zip(<[_; 2]>::from(date_and_time(*it)))),
            );
        }
        for (side, elo, change) in [
            (Side::White, "WhiteElo", "WhiteRatingDiff"),
            (Side::Black, "BlackElo", "BlackRatingDiff"),
        ] {
            let wallet =
                table.seats.get(usize::from(progress.seat(side))).map(|it| it.player.wallet);
            let award = awards.iter().find(|award| Some(award.wallet.0) == wallet);
            if let Some((before, after)) = award.and_then(|it| it.rating_before.zip(it.rating)) {
                tags.extend([
                    (elo, before.to_string()),
                    (change, format!("{:+}", after.saturating_sub(before))),
                ]);
            }
        }
        tags
    }

    /// The first figure is the score of the side that usually moves first.
    fn result(&self) -> &'static str {
        let first = self.game.progress.seat(self.kind.start().turn());
        match self.game.table.end().map(|end| (end.winner, end.reason)) {
            None | Some((_, Ending::Aborted | Ending::Cancelled)) => "*",
            Some((None, _)) => "1/2-1/2",
            Some((Some(winner), _)) if winner == first => "1-0",
            Some(_) => "0-1",
        }
    }
}

//! What is happening to a live game, in plain words for one reader.

use super::{Cause, LiveGame, LiveView, Word};
use crate::games::{duel::side_of, ending};
use inkade_table::{duel::live::Phase, End, Status};
use inkade_traits::Timestamp;

/// Something that is happening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct News {
    /// What it is.
    pub words: String,
    /// When the wait for it ends, by the chain's clock.
    pub until: Option<Timestamp>,
}

/// All that news is made of.
pub struct Voice<'a> {
    /// The game as the chain has it.
    pub game: &'a LiveGame,
    /// The game as the reader sees it.
    pub shown: &'a LiveView,
    /// The reader's seat, or none for a spectator.
    pub reader: Option<u8>,
    /// Why the reader's seat goes to the chain.
    pub cause: Option<Cause>,
    /// What the site last said, if the game has a referee.
    pub word: Option<&'a Word>,
    /// Whether the site is out of reach.
    pub is_cut_off: bool,
    /// When the reader's client stops waiting, and sends something itself.
    pub patience: Option<Timestamp>,
}

impl Cause {
    fn words(self) -> &'static str {
        match self {
            Self::Over | Self::Seen => "The game is over",
            Self::Asked => "You have asked for it",
            Self::RelayGone => "The site cannot be reached",
            Self::Silence => "Your opponent has fallen silent",
            Self::Foul => "Your opponent sent a turn that is against the rules",
            Self::Lag => "Your opponent's moves come later than they say",
            Self::Late => "Your time ran out while you were away",
            Self::Full => "This game is too long to go on live",
            Self::NoKey => "This game's move key is not here",
            Self::Abstained => "The referee no longer keeps the clocks",
        }
    }
}

impl Voice<'_> {
    /// One of three sentences: for the reader's own seat, for their opponent's, or for a spectator.
    /// In the last, `@` is that seat's side and `#` the other.
    fn of(&self, seat: u8, [own, opponents, spectators]: [&str; 3]) -> String {
        let side = side_of(&self.shown.view, seat);
        match self.reader {
            Some(reader) => if reader == seat { own } else { opponents }.into(),
            None => {
                spectators.replace('@', &format!("{side:?}")).replace('#', &format!("{:?}", !side))
            }
        }
    }

    fn result(&self, End { winner, reason, .. }: End) -> String {
        let Some(seat) = winner else { return format!("No winner: {}.", ending::name(reason)) };
        format!("{} {}.", self.of(seat, ["You win", "You lose", "@ wins"]), ending::how(reason))
    }

    /// Nothing while the game simply goes on, and nothing once the chain has ended it.
    pub fn news(&self) -> Option<News> {
        let LiveView { view, end } = self.shown;
        let (sender, mover) = (self.game.live.contest.sender, view.progress.seat(view.turn));
        let is_ruled = matches!(self.word, Some(Word::Ruling(_)));
        let deadline = Some(view.table.deadline);
        let (words, until) = match (self.game.live.phase, end.map(|end| self.result(end))) {
            _ if view.table.status != Status::Playing => return None,
            (phase, Some(result)) if phase == Phase::OffChain || is_ruled => {
                (format!("{result} It is yet to be settled on the chain."), self.patience)
            }
            (Phase::OffChain, _) => return self.interruption(mover),
            (Phase::Contested, Some(result)) => {
                let caveat = [
                    "That stands unless your opponent disproves it in time.",
                    "That is your opponent's word, which stands unless you disprove it in time.",
                    "That is @'s word, which stands unless # disproves it in time.",
                ];
                (format!("{result} {}", self.of(sender, caveat)), deadline)
            }
            (Phase::Contested, None) => {
                let words = [
                    "You have taken the game to the chain, where your opponent must answer in time.",
                    "Your opponent has taken the game to the chain, where you must answer in time.",
                    "@ has taken the game to the chain, where # must answer in time.",
                ];
                (self.of(sender, words), deadline)
            }
            (Phase::OnChain, _) => {
                let clock = view.progress.time_left[usize::from(mover)];
                let start = view.table.deadline.saturating_sub(clock);
                let words = "The game goes on on the chain. Each move has a free delay before its clock runs.";
                (words.into(), Some(start).filter(|_| view.progress.is_timed()))
            }
        };
        Some(News { words, until })
    }

    /// What is amiss in a game that is off the chain.
    fn interruption(&self, mover: u8) -> Option<News> {
        let say = |words: &str, until| Some(News { words: words.into(), until });
        match (self.cause, self.word) {
            (Some(cause), _) => {
                let when = if self.reader == Some(mover) { " with your next move" } else { "" };
                say(&format!("{}, so the game goes to the chain{when}.", cause.words()), None)
            }
            (_, Some(Word::Foreign)) => {
                say("This game has another site's referee, and is played at that site.", None)
            }
            _ if self.is_cut_off && self.game.referee().is_some() => say(
                "The site cannot be reached. If it is down, the clocks stand. If it stays away, the game goes to the chain.",
                self.patience,
            ),
            _ if self.is_cut_off => {
                say("The site cannot be reached. If it stays away, the game goes to the chain.", self.patience)
            }
            (_, Some(Word::Clock(reading))) => {
                let is_gone = |seat: &u8| !reading.present[usize::from(*seat)] && self.reader != Some(*seat);
                let gone = [mover, mover ^ 1].into_iter().find(is_gone)?;
                let then = match (gone == mover, self.shown.view.progress.is_timed()) {
                    (true, true) => "Their clock runs on.",
                    (true, false) => "With no first move, the game is called off.",
                    (false, _) => "They can come back while they have time.",
                };
                let who = self.of(gone, ["", "Your opponent has left.", "@ has left."]);
                say(&format!("{who} {then}"), None)
            }
            _ => None,
        }
    }
}

//! What is happening to a live game, in plain words.

use super::{Cause, LiveGame, LiveLog, LiveView};
use crate::{games::duel::side_of, notation::words};
use inkade_table::{duel::live::Phase, Status};

impl Cause {
    fn words(self) -> &'static str {
        match self {
            Self::Over | Self::Seen => "The game is over",
            Self::Asked => "You have asked for it",
            Self::RelayGone => "The relay cannot be reached",
            Self::Silence => "Your opponent has fallen silent",
            Self::Foul => "Your opponent sent a turn that is against the rules",
            Self::Lag => "Your opponent's moves come later than they say",
            Self::Late => "Your time ran out while you were away",
            Self::Full => "This game is too long to go on live",
            Self::NoKey => "This game's move key is not here",
        }
    }
}

impl LiveLog {
    /// Nothing while the game goes on live, and nothing once the chain has ended it.
    pub fn words(&self, game: &LiveGame, LiveView { view, end }: &LiveView) -> Option<String> {
        let result = end.map(|end| match end.winner {
            Some(seat) => format!("{:?} wins by {}.", side_of(view, seat), words(end.reason)),
            None => format!("No winner: {}.", words(end.reason)),
        });
        let sender = side_of(view, game.live.contest.sender);
        let is_mover = view.progress.seat(view.turn) == self.seat;
        Some(match (game.live.phase, result, self.cause) {
            _ if view.table.status != Status::Playing => return None,
            (Phase::OffChain, Some(result), _) => {
                format!("{result} It is yet to be settled on the chain.")
            }
            (Phase::OffChain, None, None) => return None,
            (Phase::OffChain, None, Some(cause)) => {
                let when = if is_mover { " with your next move" } else { "" };
                format!("{}, so the game goes to the chain{when}.", cause.words())
            }
            (Phase::Contested, Some(result), _) => {
                format!(
                    "{result} That is {sender:?}'s word, which stands unless {:?} disproves it.",
                    !sender
                )
            }
            (Phase::Contested, None, _) => {
                format!(
                    "{sender:?} has taken the game to the chain, where {:?} must now answer.",
                    !sender
                )
            }
            (Phase::OnChain, ..) => {
                "The game goes on on the chain. A move has 30 seconds before its clock runs.".into()
            }
        })
    }
}

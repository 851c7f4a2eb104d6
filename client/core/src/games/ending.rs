//! The ways in which a game ends, as people say them.

use inkade_rules::Ending;

/// An ending by itself, as in a list.
pub fn name(ending: Ending) -> &'static str {
    words(ending).0
}

/// An ending as it follows "White won", "A draw" or "Called off".
pub fn how(ending: Ending) -> String {
    let (name, how) = words(ending);
    how.map_or_else(|| format!("by {name}"), Into::into)
}

fn words(ending: Ending) -> (&'static str, Option<&'static str>) {
    match ending {
        Ending::Cancelled => ("table closed", Some("before it began, as the table was closed")),
        Ending::Aborted => ("called off at the start", Some("at the start")),
        Ending::Resignation => ("resignation", None),
        Ending::Timeout => ("time ran out", Some("on time")),
        Ending::TimeoutDraw => (
            "time ran out, with no way to mate",
            Some("because time ran out, and the other side had nothing to mate with"),
        ),
        Ending::Agreement => ("agreement", None),
        Ending::Threefold => ("threefold repetition", None),
        Ending::SeventyFiveMoves => ("the 75-move rule", None),
        Ending::Checkmate => ("checkmate", None),
        Ending::Stalemate => ("stalemate", None),
        Ending::InsufficientMaterial => ("insufficient material", None),
        Ending::Fivefold => ("fivefold repetition", None),
        Ending::FiftyMoves => ("the 50-move rule", None),
        Ending::NoMoves => ("no move left", Some("with no move left to the loser")),
        Ending::FortyMoves => ("the 40-move rule", None),
        Ending::FullLap => ("a full lap", None),
        Ending::RoundLimit => ("the limit of 200 rounds", Some("within 200 rounds")),
        Ending::Desertion => ("everyone was away", Some("because everyone was away for a day")),
        Ending::Solved => ("solved", Some("with every card on its pile")),
        Ending::Voided => ("the dealer fell silent", Some("because the dealer fell silent")),
        Ending::Wipeout => ("a wipeout", None),
        Ending::MoreHealth => ("more health left", Some("on health, once the rounds were used up")),
        Ending::TieBreak => ("a tie-break", Some("by lot, as the gangs ended with equal health")),
    }
}

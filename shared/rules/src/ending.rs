use scale::{Decode, Encode};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Ending {
    /// The lobby closed before the game began.
    Cancelled,
    /// A side did not make its first move in time, or several seats did not reveal their opening links.
    Aborted,
    /// A player gave up.
    Resignation,
    /// A clock ran out.
    Timeout,
    /// A clock ran out, but the other side had nothing to win with.
    TimeoutDraw,
    /// The players agreed to a draw.
    Agreement,
    /// A draw claimed on the third occurrence of a position.
    Threefold,
    /// 75 moves a side went by without progress.
    SeventyFiveMoves,
    /// Chess: the king is in check and has no way out.
    Checkmate,
    /// Chess: no legal move, and no check.
    Stalemate,
    /// Chess: neither side has the pieces to mate.
    InsufficientMaterial,
    /// Chess: the fifth occurrence of a position.
    Fivefold,
    /// Chess: a draw claimed after 50 moves a side without a capture or pawn move.
    FiftyMoves,
    /// Checkers: the side to move has no legal move, and loses.
    NoMoves,
    /// Checkers: a draw claimed after 40 moves a side without a capture or a man's move.
    FortyMoves,
    /// Rhascau: a vehicle has gone all the way round.
    FullLap,
    /// Rhascau: nobody has won in 200 rounds. A tournament: its rounds are over.
    RoundLimit,
    /// Rhascau: every seat has been absent for a day.
    Desertion,
    /// Solitaire: all the cards are on the piles.
    Solved,
    /// Solitaire: the dealer fell silent, and the player called the game off. A tournament: its game was closed.
    Voided,
    /// Gangwars: a team is dead.
    Wipeout,
    /// Gangwars: the rounds are used up, and one team has more health.
    MoreHealth,
    /// Gangwars: the teams ended with equal health, and the seed chose.
    TieBreak,
}

impl Ending {
    /// Whether a move that brings this about wins the game, as opposed to drawing it.
    pub fn is_won_by_mover(self) -> bool {
        matches!(self, Self::Checkmate | Self::NoMoves)
    }
}

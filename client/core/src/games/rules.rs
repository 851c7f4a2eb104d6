//! Each game's rules in brief, for someone who is about to play.

/// Chess.
pub const CHESS: &str = "Mate the other king, by the FIDE Laws. The clocks start once both sides have moved, and \
    who runs out of time loses. Either side can claim a draw when a position has stood three times, or after \
    50 moves with no capture or pawn move. The winner gets the other's bet, less the fee.";

/// Checkers.
pub const CHECKERS: &str = "Black moves first. Men step and jump diagonally forwards, and a man on the far row \
    becomes a king, which goes both ways. A capture must be made, and must go on for as long as it can. Who \
    cannot move loses. Either side can claim a draw when a position has stood three times, or after 40 moves \
    with no capture and no man moved.";

/// Rhascau.
pub const RHASCAU: &str = "The first to bring a vehicle exactly 40 tiles round the ring takes the pot. With each \
    roll, move a vehicle, or on a 1 or a 6 deploy one. A 6 earns another roll. Landing on an enemy sends it to \
    its base. Before a move you may cast one skill: Dash moves a vehicle one tile, Root holds an enemy for a \
    turn, Bonus earns a roll, and Destroy, once a game, sends any enemy home. Once two players have used Destroy, \
    moves count double.";

/// Solitaire.
pub const SOLITAIRE: &str = "Build each suit up from its Ace on the four piles. Columns build down in alternating \
    colours, and only a King fills an empty one. Draw one card at a time, as often as you like. Once every card \
    is face up and the deck is empty, the game finishes itself.";

/// Gangwars.
pub const GANGWARS: &str = "Join with a character, and the battle plays itself. The contract makes two teams of \
    even power, and each round draws who attacks whom, and how. When one team is dead or the rounds are used \
    up, the team with more health wins. A ranked battle gives points and loot crates, and a crate spent on \
    joining makes your fighter stronger.";

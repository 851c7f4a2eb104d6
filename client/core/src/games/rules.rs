//! Each game's rules, for someone who is about to play.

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

/// A heading, and what stands under it.
pub type Detail = (&'static str, &'static str);

const BONUSES: Detail = (
    "Bonuses and the cap",
    "The first ranked game of a day gives 50 more points, and so does the first win. A prize gives points too. \
    A day's points have a cap, which is 20,000 unless the site has changed it.",
);

/// Of chess and checkers.
pub const DUEL_DETAILS: &[Detail] = &[
    (
        "If someone leaves",
        "Before your first move you can call the game off, and both stakes go back. The same happens if a \
        first move is not made in time. After that your clock runs whether you are there or not.",
    ),
    (
        "Points",
        "A ranked game gives each player 50 points and the winner 150 more, and moves both ratings. It must \
        last 10 moves, counting both sides'. A shorter one pays its winner, but gives no points.",
    ),
    BONUSES,
];

/// Of Rhascau.
pub const RHASCAU_DETAILS: &[Detail] = &[
    (
        "Cooldowns",
        "Dash is ready again on your next turn, Root after 3 turns and Bonus after 4. Root is not ready on your \
        first turn, and Bonus cannot go with a 6. A skill always needs a move to follow it.",
    ),
    (
        "If someone leaves",
        "Once a racer's time is up, any other can go on without them. Their turns are then passed over until \
        they come back, and after that they sit out one more. A racer who resigns loses their stake. If two \
        miss the start, if all are away for a day, or after 200 rounds, those who have not resigned share the pot.",
    ),
    (
        "Points",
        "A ranked race gives 50 points, 20 for each enemy vehicle that you send home, and 150 more for winning. \
        A racer who is away at the end or has resigned gets none. Nor does anyone if there is no winner, or if \
        three resign before round 5.",
    ),
    BONUSES,
];

/// Of solitaire.
pub const SOLITAIRE_DETAILS: &[Detail] = &[
    (
        "The dealer",
        "In a ranked game a dealer turns each card, from a secret that it locked in before you cut the deck. You \
        cannot know a card beforehand. The dealer could work the cards out, but cannot change them.",
    ),
    (
        "If someone leaves",
        "If the dealer falls silent, you can void the game or carry on unranked. You can have one ranked game \
        at a time, and one that you leave for 30 days counts as given up.",
    ),
    (
        "Points",
        "A ranked win gives 200 points. A ranked game that you give up gives none, and counts as played in your \
        records.",
    ),
    BONUSES,
];

/// What a crate of Gangwars is good for.
pub const CRATES: &str =
    "Spend a crate as you enter a ranked battle, and your fighter gets its boost for that \
    battle: 10% more health, 10% more damage, or one more medic kit. It is then used up.";

/// Of Gangwars.
pub const GANGWARS_DETAILS: &[Detail] = &[
    ("Crates", CRATES),
    (
        "If someone leaves",
        "Each fighter of a ranked battle must be there once it is full, with any page of the site open. One who \
        misses the start begins dead, and gets no points and no crates.",
    ),
    (
        "Points",
        "A ranked battle gives each fighter 50 points, and each of the winning gang 150 more, dead or alive.",
    ),
    BONUSES,
];

//! The rules of Klondike.

mod common;

use common::{assert_uniform, hash, seed};
use inkade_rules::klondike::{
    Card, CardError, CardError::*, Difficulty, Klondike, Move, Move::*, Stack,
};

fn card(name: &str) -> Card {
    (0..52).map(Card).find(|card| card.letters() == name.as_bytes()).unwrap()
}

/// The twelve stacks, between bars. Each `#` is a hidden card.
fn layout(text: &str) -> Klondike {
    let stack = |text: &str| Stack {
        hidden: text.matches('#').count() as u8,
        cards: text.split_whitespace().filter(|name| *name != "#").map(card).collect(),
        due: false,
    };
    Klondike { stacks: text.split('|').map(stack).collect(), unseen: 0 }
}

const TABLEAU: &str = "# 9S 8H 7C | TH | TS | | KD | # 3C | 3H | AC 2C | AH | | | # 5D 9C";

#[track_caller]
fn refused(game: &Klondike, action: Move, error: CardError) {
    let mut after = game.clone();
    assert_eq!((after.play(action), &after), (Err(error), game), "{action:?}");
}

fn after(game: &Klondike, action: Move) -> Klondike {
    let mut game = game.clone();
    game.play(action).unwrap();
    game
}

/// The layout with another card on top of the deck.
fn with_top(name: &str) -> Klondike {
    layout(&TABLEAU.replace("5D 9C", name))
}

#[test]
fn a_deal_has_seven_columns_and_easy_starts_with_the_aces() {
    for (difficulty, deck, piles) in
        [(Difficulty::Normal, 24, ""), (Difficulty::Easy, 20, "ACASAHAD")]
    {
        let mut game = Klondike::new(difficulty);
        refused(&game, Open, CardDue);
        assert_eq!(game.deal(hash, &seed(0)).len(), 7);
        assert!(game
            .columns()
            .iter()
            .zip(0..)
            .all(|(column, hidden)| (column.hidden, column.cards.len()) == (hidden, 1)));
        let aces: Vec<_> = game
            .piles()
            .iter()
            .flat_map(|pile| &pile.cards)
            .flat_map(|card| card.letters())
            .collect();
        assert_eq!((game.deck().hidden, &aces[..]), (deck, piles.as_bytes()));
    }
}

#[test]
fn the_deck_opens_one_card_at_a_time_and_rotates_once_all_are_open() {
    let game = layout(TABLEAU);
    refused(&game, Rotate, DeckNotOpen);
    let mut game = Klondike { unseen: 1 << card("QS").0, ..after(&game, Open) };
    refused(&game, DeckToColumn { to: 1 }, CardDue);
    assert_eq!(game.deal(hash, &seed(0)), [card("QS")]);
    refused(&game, Open, DeckAllOpen);
    assert_eq!(after(&game, Rotate).deck().cards, ["9C", "QS", "5D"].map(card));
    refused(&layout(&"|".repeat(11)), Rotate, EmptySource);
}

#[test]
fn deck_to_column() {
    let game = layout(TABLEAU);
    let moved = after(&game, DeckToColumn { to: 1 });
    assert_eq!(moved, layout(&TABLEAU.replace("TH", "TH 9C").replace("5D 9C", "5D")));
    assert_eq!(after(&with_top("KS"), DeckToColumn { to: 3 }).columns()[3].cards, [card("KS")]);
    assert!(
        !after(&with_top("KS"), DeckToColumn { to: 3 }).is_card_due(),
        "the deck opens only when asked"
    );
    for (to, error) in [(2, WrongColour), (4, WrongRank), (3, NotAKing), (7, NoSuchPlace)] {
        refused(&game, DeckToColumn { to }, error);
    }
    refused(&with_top(""), DeckToColumn { to: 1 }, EmptySource);
}

#[test]
fn deck_to_pile() {
    assert_eq!(
        after(&with_top("2H"), DeckToPile { to: 1 }).piles()[1].cards,
        ["AH", "2H"].map(card)
    );
    for to in [2, 3] {
        assert_eq!(
            after(&with_top("AS"), DeckToPile { to }).piles()[usize::from(to)].cards,
            [card("AS")]
        );
    }
    for (to, error) in [(0, WrongRank), (1, WrongSuit), (2, NotAnAce), (4, NoSuchPlace)] {
        refused(&layout(TABLEAU), DeckToPile { to }, error);
    }
    refused(&with_top(""), DeckToPile { to: 2 }, EmptySource);
}

#[test]
fn column_to_pile_uncovers_a_hidden_card() {
    let game = layout(TABLEAU);
    assert!(after(&game, ColumnToPile { from: 5, to: 0 }).columns()[5].due);
    let table = [
        (6, 0, WrongSuit),
        (6, 1, WrongRank),
        (6, 2, NotAnAce),
        (3, 0, EmptySource),
        (7, 0, NoSuchPlace),
        (5, 4, NoSuchPlace),
    ];
    for (from, to, error) in table {
        refused(&game, ColumnToPile { from, to }, error);
    }
}

#[test]
fn column_to_column_carries_any_face_up_card_with_those_on_it() {
    let game = layout(TABLEAU);
    let whole = after(&game, ColumnToColumn { from: 0, to: 1, cards: 3 });
    assert_eq!(
        (&whole.columns()[1].cards[..], whole.columns()[0].due),
        (&["TH", "9S", "8H", "7C"].map(card)[..], true)
    );
    let part =
        after(&after(&game, DeckToColumn { to: 1 }), ColumnToColumn { from: 0, to: 1, cards: 2 });
    assert_eq!((&part.columns()[0].cards[..], part.is_card_due()), (&[card("9S")][..], false));
    assert!(!after(&game, ColumnToColumn { from: 4, to: 3, cards: 1 }).is_card_due());
    let table = [
        (0, 2, 3, WrongColour),
        (0, 1, 1, WrongRank),
        (0, 3, 3, NotAKing),
        (0, 1, 4, WrongCount),
        (0, 1, 0, WrongCount),
        (0, 0, 1, SameColumn),
        (3, 1, 1, EmptySource),
        (7, 1, 1, NoSuchPlace),
        (0, 7, 1, NoSuchPlace),
    ];
    for (from, to, cards, error) in table {
        refused(&game, ColumnToColumn { from, to, cards }, error);
    }
}

#[test]
fn pile_to_column_even_straight_back() {
    let game = layout(TABLEAU);
    let down = after(&game, PileToColumn { from: 0, to: 6 });
    let up = after(&down, ColumnToPile { from: 6, to: 0 });
    assert_eq!((&up, after(&up, PileToColumn { from: 0, to: 6 })), (&game, down));
    let table = [
        (0, 5, WrongColour),
        (0, 1, WrongRank),
        (0, 3, NotAKing),
        (2, 3, EmptySource),
        (4, 3, NoSuchPlace),
        (0, 7, NoSuchPlace),
    ];
    for (from, to, error) in table {
        refused(&game, PileToColumn { from, to }, error);
    }
}

#[test]
fn only_a_game_with_no_hidden_card_and_no_deck_plays_out() {
    let text = "2S AH | 2H AS | | | | | | | | | |";
    let mut game = layout(text);
    assert_eq!(Klondike { unseen: 1, ..game.clone() }.play_out(), Err(NotSolved));
    assert_eq!(layout(&format!("{text} 3S")).play_out(), Err(NotSolved));
    assert_eq!((game.play_out(), game), (Ok(4), layout("| | | | | | | AH 2H | AS 2S | | |")));
}

#[test]
fn random_play_keeps_all_52_cards_once_each() {
    for number in 0..300 {
        let mut rng = fastrand::Rng::with_seed(number);
        let mut game = Klondike::new([Difficulty::Normal, Difficulty::Easy][number as usize % 2]);
        for _ in 0..300 {
            game.deal(hash, &seed(rng.u32(..)));
            let mut all: Vec<_> =
                game.stacks.iter().flat_map(|stack| &stack.cards).map(|card| card.0).collect();
            all.extend((0..64).filter(|card| game.unseen >> card & 1 == 1));
            all.sort();
            assert!(all.into_iter().eq(0..52));
            assert_eq!(
                game.stacks.iter().map(|stack| u32::from(stack.hidden)).sum::<u32>(),
                game.unseen.count_ones()
            );
            let Some(action) = rng.choice(game.legal_moves()) else { break };
            game.play(action).unwrap();
        }
    }
}

#[test]
fn each_card_is_equally_likely_in_each_place() {
    let mut counts = vec![0; 52 * 52];
    for number in 0..5_000 {
        let mut game = Klondike::new(Difficulty::Normal);
        let mut turned = game.deal(hash, &seed(100 * number));
        while let Some(stack) = game.stacks.iter_mut().find(|stack| stack.hidden > 0) {
            stack.due = true;
            turned.extend(game.deal(hash, &seed(100 * number + turned.len() as u32)));
        }
        turned
            .iter()
            .enumerate()
            .for_each(|(place, card)| counts[52 * place + usize::from(card.0)] += 1);
    }
    assert_uniform(&counts);
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_published_win_plays_out() {
    let file = std::fs::read_to_string(
        std::env::var("INKADE_REFERENCE_DATA").unwrap() + "/klondike/solutions.tsv",
    )
    .unwrap();
    let mut rows = file.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let row = rows.find(|row| row[2..4] == ["minimal", "52"]).unwrap();
    let read = |digits: &[u8]| {
        Card(
            13 * [0, 3, 2, 1][usize::from(digits[2] - b'1')]
                + 10 * (digits[0] - b'0')
                + (digits[1] - b'0')
                - 1,
        )
    };
    let mut deck = row[5].as_bytes().chunks(3).map(read);
    let mut hidden = vec![Vec::new(); 12];
    (0..7).flat_map(|row| row..7).for_each(|column| hidden[column].push(deck.next().unwrap()));
    hidden[11] = deck.rev().collect();

    // The solution's waste is kept beside the game, to tell which card a move means.
    let (mut game, mut stock, mut waste) =
        (Klondike::new(Difficulty::Normal), hidden[11].clone(), Vec::new());
    let mut play = |game: &mut Klondike, action: Option<Move>| {
        action.into_iter().for_each(|action| game.play(action).unwrap());
        let mut due =
            (0..12).filter(|index| game.stacks[*index].due).collect::<Vec<_>>().into_iter();
        game.deal_with(|_| hidden[due.next().unwrap()].pop().unwrap());
    };
    play(&mut game, None);
    for word in row[6].split_whitespace() {
        for _ in word.matches('@') {
            if stock.is_empty() {
                stock.extend(waste.drain(..).rev());
            }
            waste.extend(stock.pop());
            let draw = (game.deck().hidden > 0).then_some(Open);
            play(&mut game, draw);
        }
        let [from, to] = *word.trim_start_matches('@').as_bytes() else { panic!("{word}") };
        if from == b'A' {
            let meant = waste.pop();
            assert!(game.deck().cards.contains(&meant.unwrap()));
            while game.deck().cards.last() != meant.as_ref() {
                play(&mut game, Some(Rotate));
            }
        }
        let candidates = match (from, to) {
            (b'A', b'B'..=b'E') => vec![DeckToPile { to: to - b'B' }],
            (b'A', _) => vec![DeckToColumn { to: to - b'F' }],
            (b'B'..=b'E', _) => vec![PileToColumn { from: from - b'B', to: to - b'F' }],
            (_, b'B'..=b'E') => vec![ColumnToPile { from: from - b'F', to: to - b'B' }],
            _ => (1..=13)
                .map(|cards| ColumnToColumn { from: from - b'F', to: to - b'F', cards })
                .collect(),
        };
        let action = game.legal_moves().into_iter().find(|action| candidates.contains(action));
        play(&mut game, Some(action.unwrap_or_else(|| panic!("{word} is not legal"))));
    }
    assert!(game.piles().iter().all(|pile| pile.cards.len() == 13));
}

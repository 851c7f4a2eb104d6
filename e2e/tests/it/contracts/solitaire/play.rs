use super::*;
use inkade_core::games::solitaire::{bot, text};
use std::collections::HashSet;

#[test]
fn the_bot_wins_in_both_difficulties_and_both_modes_and_only_committed_wins_count() {
    for (difficulty, casual) in
        [Difficulty::Normal, Difficulty::Easy].into_iter().flat_map(|d| [(d, false), (d, true)])
    {
        let (mut w, [_, alice, bob, _]) = World::new();
        let (won, [moves, _]) = SolitaireGame::solve(&mut w, &alice, difficulty, casual);
        let mut games = solitaire(won.contract);
        let before = won.view(&mut w);
        w.refused(&bob, games.finish(won.id), TableError::NotSeated);
        w.ok(&alice, games.finish(won.id));
        let deal = won.view(&mut w);
        let left =
            before.klondike.columns().iter().map(|column| column.cards.len() as u32).sum::<u32>();
        assert!(deal.klondike.piles().iter().all(|pile| pile.cards.len() == 13));
        assert_eq!(
            (deal.moves, deal.table.end().unwrap().reason),
            (before.moves + left, Ending::Solved)
        );
        w.refused(&alice, games.finish(won.id), TableError::GameOver);
        assert_eq!(w.view(game(won.contract).games_of(alice.account(), None)).games[0].id, won.id);

        let records = w.view(games.records(alice.account()));
        if casual {
            assert_eq!(records, Default::default());
            w.refused(&bob, game(won.contract).report(won.id), TableError::Unranked);
            continue;
        }
        // The dealer took a minute for each card, and none of that counts.
        let best = Record {
            played: won.id,
            won: 1,
            fewest_moves: deal.moves,
            best_millis: 1_000 * moves.len() as u64,
        };
        let expected = if difficulty == Difficulty::Normal {
            (best, Record::default())
        } else {
            (Record::default(), best)
        };
        assert_eq!((records.normal, records.easy), expected);
        w.ok(&bob, game(won.contract).report(won.id));
        assert_eq!(w.profile(&alice).points, 300);
    }
}

#[test]
fn records_keep_the_best_of_several_wins() {
    let (mut w, [_, alice, ..]) = World::new();
    let wins = [(); 3].map(|()| {
        let (won, _) = SolitaireGame::solve(&mut w, &alice, Difficulty::Normal, false);
        w.ok(&alice, solitaire(won.contract).finish(won.id));
        (won.view(&mut w), record(&mut w, &won))
    });
    let Record { won, fewest_moves, best_millis, .. } = wins[2].1;
    let least = (
        wins.iter().map(|win| win.0.moves).min(),
        wins.iter().map(|win| win.0.played_millis).min(),
    );
    assert_eq!((won, (Some(fewest_moves), Some(best_millis))), (3, least));
}

/// Every move, with places and counts up to one too many.
fn all_moves() -> Vec<Move> {
    let mut moves = vec![Move::Open, Move::Rotate];
    for (from, to) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
        moves.extend([
            Move::DeckToColumn { to },
            Move::DeckToPile { to },
            Move::ColumnToPile { from, to },
            Move::PileToColumn { from, to },
        ]);
        moves.extend((1..4).map(|cards| Move::ColumnToColumn { from, to, cards }));
    }
    moves
}

#[test]
fn the_wasm_accepts_each_move_and_refuses_it_for_each_reason() {
    let (mut w, [_, alice, ..]) = World::new();
    let attempts = all_moves();
    let mut seen = HashSet::new();
    for _ in 0..6 {
        let game = SolitaireGame::start(&mut w, &alice, Difficulty::Normal, true);
        let mut games = solitaire(game.contract);
        loop {
            let cards = game.view(&mut w).klondike;
            let mut trial = cards.clone();
            for action in &attempts {
                let result = trial.play(*action);
                if seen
                    .insert((std::mem::discriminant(action), result.err().map(|error| error as u8)))
                {
                    match result {
                        Err(error) => w.refused(&alice, games.play(game.id, vec![*action]), error),
                        Ok(()) => drop(w.chain().and_undo(|chain| {
                            inkade_native::chain::Client::send(
                                chain,
                                &alice,
                                games.play(game.id, vec![*action]),
                            )
                            .unwrap()
                        })),
                    }
                }
                if result.is_ok() {
                    trial = cards.clone();
                }
            }
            let Some(plan) = bot::plan(&cards) else { break };
            assert_eq!(
                text::read(&cards, &[text::write(&cards, &plan)]).unwrap().len(),
                plan.len()
            );
            w.chain().advance(1_000);
            w.ok(&alice, games.play(game.id, plan));
        }
    }
    // Seven moves accepted; and refusals of Open 1, Rotate 2, column to column 7, and the others 5 each.
    assert_eq!(seen.len(), 7 + 1 + 2 + 7 + 4 * 5);
}

#[test]
fn a_list_of_moves_is_all_or_nothing_and_a_turned_card_ends_it() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let game = SolitaireGame::start(&mut w, &alice, Difficulty::Easy, true);
    let mut games = solitaire(game.contract);
    let id = game.id;
    w.refused(&alice, games.play(id, vec![Move::Open; 2]), CardError::CardDue);
    w.refused(&alice, games.play(id, vec![]), SolitaireError::BadMoveCount);
    w.refused(&alice, games.finish(id), CardError::NotSolved);
    w.refused(&bob, games.play(id, vec![Move::Open]), TableError::NotSeated);
    w.refused(&bob, games.resign(id), TableError::NotSeated);
    (0..20).for_each(|_| drop(w.ok(&alice, games.play(id, vec![Move::Open]))));
    w.refused(&alice, games.play(id, vec![Move::Rotate; 129]), SolitaireError::BadMoveCount);
    w.refused(&alice, games.play(id, vec![Move::Rotate, Move::Open]), CardError::DeckAllOpen);
    w.ok(&alice, games.play(id, vec![Move::Rotate; 128]));
    let deal = game.view(&mut w);
    assert_eq!((deal.moves, w.view(games.board(id)).unwrap()), (148, deal.klondike.rows()));
    assert_eq!(deal.klondike.rows()[9].to_string(), "pile 2 (0) AH");

    w.chain().advance(1_000 * DAY);
    w.refused(&bob, games.claim_timeout(id), TableError::TooEarly);
    w.ok(&alice, games.resign(id));
    w.refused(&alice, games.play(id, vec![Move::Rotate]), TableError::GameOver);
}

#[test]
fn a_card_comes_back_from_a_pile_at_once() {
    let (mut w, [_, alice, ..]) = World::new();
    let game = SolitaireGame::start(&mut w, &alice, Difficulty::Easy, true);
    loop {
        let cards = game.view(&mut w).klondike;
        if let Some(Move::PileToColumn { from, to }) = cards
            .legal_moves()
            .into_iter()
            .find(|action| matches!(action, Move::PileToColumn { .. }))
        {
            let down = Move::PileToColumn { from, to };
            let up = Move::ColumnToPile { from: to, to: from };
            w.ok(&alice, solitaire(game.contract).play(game.id, vec![down, up, down, up]));
            return assert_eq!(game.view(&mut w).klondike, cards);
        }
        w.ok(&alice, solitaire(game.contract).play(game.id, bot::plan(&cards).unwrap()));
    }
}

#[test]
fn no_message_takes_a_card() {
    let bundle: serde_json::Value =
        serde_json::from_str(inkade_native::bundle::SOLITAIRE.0).unwrap();
    let arguments = bundle["spec"]["messages"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|message| message["args"].as_array().unwrap());
    let labels: std::collections::BTreeSet<_> =
        arguments.map(|argument| argument["label"].as_str().unwrap()).collect();
    let expected = "account actions casual commitment cursor cut dealer difficulty id key link listed millis move_key moves played_millis price proposed salt settings transcript wallet";
    assert_eq!(Vec::from_iter(labels).join(" "), expected);
}

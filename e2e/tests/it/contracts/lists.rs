//! Paged lists.

use crate::contracts::prelude::*;
use inkade_core::contracts;
use inkade_native::contracts::list_games;
use inkade_table::Page;

fn ids(page: &Page) -> Vec<u32> {
    page.games.iter().map(|summary| summary.id).collect()
}

#[test]
fn open_games_are_paged_newest_first_as_they_come_and_go() {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let c = w.game(kind);
        assert_eq!(w.view(game(c).open_games(None)), Page { games: vec![], next: None });
        for _ in 0..14 {
            w.ok(&alice, Match::creation(kind, c, TOKEN, 0));
        }
        w.ok(&bob, duel(c).join(14));
        w.ok(&alice, duel(c).leave(9));
        w.ok(&bob, duel(c).join(1));
        let page = w.view(game(c).open_games(None));
        assert_eq!((ids(&page), page.next), (vec![13, 12, 11, 10, 8, 7, 6, 5, 4, 3], Some(2)));
        assert_eq!(page.games[0].table.seats[0].stake, TOKEN);

        // A cursor still leads on after its game has gone.
        w.ok(&bob, duel(c).join(4));
        assert_eq!(ids(&w.view(game(c).open_games(Some(4)))), [3, 2]);
        assert_eq!(w.view(game(c).open_games(Some(99))), Page { games: vec![], next: None });

        w.chain().advance(DAY);
        w.ok(&alice, Match::creation(kind, c, 0, 0));
        let open = list_games(w.chain(), c, None, usize::MAX).unwrap();
        assert_eq!(
            open.iter().map(|summary| summary.id).collect::<Vec<_>>(),
            [15],
            "expired lobbies are left out"
        );
    });
}

#[test]
fn a_wallets_games_are_paged_newest_first() {
    each_duel(|w, kind, [_, alice, bob, carol]| {
        let c = w.game(kind);
        for _ in 0..12 {
            w.ok(&alice, Match::creation(kind, c, 0, 0));
        }
        w.ok(&bob, duel(c).join(7));
        w.ok(&bob, duel(c).resign(7));
        let first = w.view(game(c).games_of(alice.account(), None));
        let second = w.view(game(c).games_of(alice.account(), first.next));
        assert_eq!(
            (ids(&first), ids(&second), second.next),
            ((3..=12).rev().collect(), vec![2, 1], None)
        );
        assert_eq!(ids(&w.view(game(c).games_of(bob.account(), Some(u32::MAX)))), [7]);
        assert_eq!(ids(&w.view(game(c).games_of(carol.account(), None))), [0; 0]);
    });
}

#[test]
fn the_directory_is_paged_newest_first() {
    let (mut w, [owner, ..]) = World::new();
    let manager = w.manager;
    let mut listed = Vec::from_iter(w.suite.clocked().map(|(_, contract)| contract));
    for _ in 0..20 {
        let contract =
            w.deploy(&owner, inkade_e2e::FLOOR, inkade_core::call::encode(floor::FloorRef::new()));
        w.ok(&owner, contracts::manager(manager).list_game(contract, "other".into(), false));
        listed.push(contract);
    }
    assert_eq!(w.view(contracts::manager(manager).games(None)).games.len(), 20);
    let all = inkade_native::contracts::directory(w.chain(), manager).unwrap();
    assert_eq!(all.iter().rev().map(|game| game.contract).collect::<Vec<_>>(), listed);
}

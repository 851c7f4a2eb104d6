//! Prizes, sponsors and the fee.

use super::prelude::*;

#[test]
fn the_pot_less_the_fee_goes_out_by_the_shares() {
    let (mut w, [owner, alice, ..]) = World::new();
    let t = Tourney::start(&mut w, System::RoundRobin, 4);
    let mut c = game(t.contract);
    w.ok(&alice, tournament(t.contract).sponsor(t.id).transferred_value(60 * TOKEN));
    // A fee that rises now is that of later tournaments.
    w.ok(&owner, c.configure(Settings { fee_bps: 500, ..Settings::new(owner.account()) }));
    t.play_out(&mut w, by_seat);
    assert_eq!(gains(&mut w, &t), [5_860, 1_940, -1_000, -1_000]);
    w.ok(&owner, c.withdraw());
    assert_eq!([w.worth(&owner), w.held(t.contract)], [START + 2 * TOKEN, 0]);
    w.refused(&alice, c.report(t.id), TableError::Unranked);
    let late = tournament(t.contract).sponsor(t.id).transferred_value(TOKEN);
    w.refused(&alice, late, TableError::GameOver);
}

#[test]
fn players_who_are_level_share_their_places() {
    let (mut w, _) = World::new();
    let t = Tourney::start(&mut w, System::RoundRobin, 5);
    t.play_out(&mut w, |seats| match seats {
        [1 | 2, 1 | 2] => Score::Draw,
        _ => by_seat(seats),
    });
    assert_eq!(gains(&mut w, &t), [2_430, -265, -265, -1_000, -1_000]);
}

#[test]
fn nothing_is_lost_to_rounding_to_places_that_nobody_has_or_to_overflow() {
    for entry in [101, u128::MAX / 4] {
        let (mut w, [owner, ..]) = World::new();
        for player in w.crowd(3) {
            w.chain().set_balance(bytes(player.account()), entry + START);
        }
        let prizes = vec![4_000, 3_000, 2_000, 1_000];
        let terms = Terms { entry, prizes, ..Tourney::terms(&mut w, System::RoundRobin) };
        let t = Tourney::announce(&mut w, terms, 3);
        t.begin(&mut w);
        t.play_out(&mut w, by_seat);
        let won = Vec::from_iter(t.players.iter().map(|player| w.worth(player) - START));
        let fee = w.view(game(t.contract).credit_of(owner.account()));
        assert_eq!(
            [fee, w.held(t.contract), won.iter().sum::<u128>() + fee],
            [3 * entry / 50, fee, 3 * entry]
        );
        assert_eq!(won[2] / 2, (3 * entry - fee) / 9);
    }
}

#[test]
fn small_gifts_cannot_keep_a_large_one_out() {
    let (mut w, [_, alice, ..]) = World::new();
    let terms = Tourney::terms(&mut w, SWISS);
    let t = Tourney::announce(&mut w, terms, 0);
    let gift = |value| tournament(t.contract).sponsor(t.id).transferred_value(value);
    w.refused(&alice, gift(0), GiftTooSmall);
    let crowd = w.crowd(16);
    crowd.iter().for_each(|sponsor| drop(w.ok(sponsor, gift(TOKEN))));
    w.ok(&crowd[0], gift(TOKEN));
    w.refused(&alice, gift(TOKEN), GiftTooSmall);
    w.ok(&alice, gift(50 * TOKEN));
    assert_eq!([w.worth(&crowd[0]), w.worth(&crowd[1])], [START - 2 * TOKEN, START]);
    assert_eq!([t.event(&mut w).pot(), w.held(t.contract)], [66 * TOKEN; 2]);
}

use super::*;
use inkade_table::chance::Commitment;

#[test]
fn the_terms_of_a_race_are_checked() {
    let (mut w, [_, alice, bob, carol]) = World::new();
    let mut races = rhascau(w.game(Kind::Rhascau));
    let dave = w.crowd(1).remove(0);
    let chain = Some(w.commit(&alice, w.game(Kind::Rhascau)));
    for seconds in [59, 3_601] {
        w.refused(&alice, races.create(seconds, vec![], chain), RhascauError::BadTurnLimit);
    }
    let [a, b, c, d] = [&alice, &bob, &carol, &dave].map(Signer::account);
    for invited in [vec![b], vec![b, c, a], vec![b, c, b], vec![a, b, c, d], vec![b; 400]] {
        w.refused(&alice, races.create(60, invited, chain), RhascauError::BadInvitations);
    }
    let zero = Some(Commitment { head: [0; 32], salt: [1; 32] });
    w.refused(&alice, races.create(60, vec![], zero), ChanceError::ZeroCommitment);
    w.refused(
        &alice,
        races.create(60, vec![], None).transferred_value(1),
        ChanceError::StakeNotAllowed,
    );

    let id = w.ok(&alice, races.create(60, vec![b, c, d], None)).value;
    let stranger = w.crowd(2).remove(1);
    w.refused(&stranger, races.join(id, None), TableError::NotInvited);
    w.refused(&bob, races.join(id, chain), ChanceError::SecretNotDue);
    w.ok(&bob, races.join(id, None));
    w.ok(&alice, races.leave(id));
    w.ok(&alice, races.join(id, None));
}

#[test]
fn all_pay_the_same_stake_and_commit() {
    let (mut w, [_, alice, ..]) = World::new();
    let race = RhascauGame::seat(&mut w, Some(1_000), 3);
    let chain = Some(w.commit(&alice, race.contract));
    let join = |chain, value| rhascau(race.contract).join(race.id, chain).transferred_value(value);
    w.refused(&alice, join(chain, 999), TableError::StakeTooLow);
    w.refused(&alice, join(chain, 1_001), RhascauError::StakeTooHigh);
    w.refused(&alice, join(None, 1_000), ChanceError::SecretNeeded);
    w.refused(&race.players[1], join(chain, 1_000), TableError::AlreadySeated);
    w.ok(&alice, join(chain, 1_000));
    w.refused(&race.players[3], join(chain, 1_000), TableError::AlreadyStarted);
    w.refused(&alice, rhascau(race.contract).leave(race.id), TableError::AlreadyStarted);
}

#[test]
fn a_seat_that_leaves_is_refunded_and_the_others_move_down_with_their_chains() {
    let (mut w, _) = World::new();
    let mut race = RhascauGame::seat(&mut w, Some(TOKEN), 3);
    let mut races = rhascau(race.contract);
    let id = race.id;
    w.ok(&race.players[0], races.leave(id));
    assert_eq!((w.worth(&race.players[0]), w.held(race.contract)), (START, 2 * TOKEN));
    w.refused(&race.players[0], races.leave(id), TableError::NotSeated);
    race.players.rotate_left(1);
    for player in &race.players[2..] {
        let chain = w.commit(player, race.contract);
        w.ok(player, races.join(id, Some(chain)).transferred_value(TOKEN));
    }
    (0..4).for_each(|seat| drop(race.reveal(&mut w, seat)));
    assert_eq!(
        w.view(game(race.contract).games_of(race.players[3].account(), None)).games.len(),
        1
    );
}

#[test]
fn the_last_one_out_closes_the_lobby() {
    let (mut w, _) = World::new();
    let race = RhascauGame::seat(&mut w, Some(TOKEN), 1);
    w.ok(&race.players[0], rhascau(race.contract).leave(race.id));
    assert_eq!(ending(&mut w, &race), Some((None, Ending::Cancelled)));
    assert_eq!(
        (w.held(race.contract), w.view(game(race.contract).open_games(None)).games),
        (0, vec![])
    );
}

#[test]
fn lobbies_and_finished_races_cannot_be_skipped() {
    let (mut w, [owner, ..]) = World::new();
    let race = RhascauGame::seat(&mut w, Some(TOKEN), 3);
    let mut races = rhascau(race.contract);
    let first = &race.players[0];
    w.chain().advance(DAY - 1);
    w.refused(&owner, races.claim_timeout(race.id), TableError::TooEarly);
    w.refused(first, races.resign(race.id), TableError::NotStarted);
    w.refused(first, races.reveal(race.id, [1; 32]), TableError::NotStarted);
    race.time_out(&mut w, &owner);
    assert_eq!(
        (ending(&mut w, &race), gains(&mut w, &race)),
        (Some((None, Ending::Cancelled)), vec![0; 4])
    );

    let won = RhascauGame::start(&mut w, TOKEN);
    won.play(&mut w, usize::MAX);
    w.chain().advance(2 * DAY);
    for id in [race.id, won.id] {
        w.refused(&owner, races.claim_timeout(id), TableError::GameOver);
        w.refused(first, races.play(id, None, vec![Action::Pass]), TableError::GameOver);
    }
}

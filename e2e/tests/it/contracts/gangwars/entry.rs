//! Creating and joining.

use super::*;
use ::gangwars::Attested;
use inkade_native::games::gangwars::roster::Ticket;
use inkade_rules::gangwars::{Character, CharacterError, Mode, Weapon};
use inkade_table::chance::Commitment;

#[test]
fn the_terms_are_checked_and_only_the_owner_creates_a_ranked_battle() {
    let (mut w, [owner, alice, ..]) = World::new();
    let mut battles = gangwars(w.game(Kind::Gangwars));
    let usual = || GangwarsGame::terms(3);
    let not_owner = TableError::from(OwnerError::NotOwner);
    w.refused(&alice, battles.create(usual()), not_owner);
    w.refused(&alice, battles.set_attestor(None), not_owner);
    let table = [
        (GangwarsGame::terms(2), GangwarsError::BadTeamSize),
        (GangwarsGame::terms(6), GangwarsError::BadTeamSize),
        (Terms { max_rounds: Some(0), ..usual() }, GangwarsError::BadRounds),
        (Terms { max_rounds: Some(1_001), ..usual() }, GangwarsError::BadRounds),
        (Terms { crates_for_playing: 6, ..usual() }, GangwarsError::TooManyCrates),
        (Terms { crates_for_winning: 6, ..usual() }, GangwarsError::TooManyCrates),
        (Terms { casual: true, ..usual() }, GangwarsError::TooManyCrates),
        (Terms { registration_seconds: 59, ..usual() }, TableError::BadTimeLimit.into()),
        (Terms { reveal_seconds: u32::MAX, ..usual() }, TableError::BadTimeLimit.into()),
    ];
    for (terms, error) in table {
        w.refused(&owner, battles.create(terms), error);
    }
    let id = w
        .ok(
            &alice,
            battles.create(casual(Format::Full { team_size: 4, modes: vec![Mode::Rush; 9_000] })),
        )
        .value;
    let fight = w.view(battles.game(id)).unwrap();
    assert_eq!(fight.terms.format, Format::Full { team_size: 4, modes: vec![Mode::Rush] });
    assert_eq!(
        (fight.battle.modes, fight.battle.max_rounds),
        (Mode::Rush.bit() | Mode::OneOnOne.bit(), 100)
    );
}

#[test]
fn a_signature_counts_only_for_its_battle_player_contract_and_character_and_in_time() {
    let (mut w, [owner, ..]) = World::new();
    let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
    let other = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
    let character = GangwarsGame::sample(0);
    let player = &battle.players[0];
    let good = battle.attest(&mut w, 0, character);
    let commitment = w.commit(player, battle.contract);
    let join = |attested| {
        gangwars(battle.contract).join(
            battle.id,
            Entry::Attested { attested, commitment, spend: None },
            0,
        )
    };
    let forged = [
        other.attest(&mut w, 0, character),
        battle.attest(&mut w, 1, character),
        GangwarsGame { contract: w.manager, ..battle.clone() }.attest(&mut w, 0, character),
        GangwarsGame { attestor: owner.clone(), ..battle.clone() }.attest(&mut w, 0, character),
        Attested { character: Character { health: 10_000, ..character }, ..good },
        Attested { expires_at: u64::MAX, ..good },
        Attested { signature: [0; 65], ..good },
    ];
    for attested in forged {
        w.refused(player, join(attested), GangwarsError::BadSignature);
    }
    let ticket = Ticket::sign(
        &battle.attestor,
        battle.contract,
        battle.id,
        player.account(),
        character,
        w.chain().time() + 1,
    );
    let brief = ticket.unwrap().attested(battle.contract, battle.id, player.account()).unwrap();
    w.chain().advance(1);
    w.refused(player, join(brief), GangwarsError::SignatureExpired);

    // With no attestor, a signature that recovers to nobody must not pass for its own.
    w.ok(&owner, gangwars(battle.contract).set_attestor(None));
    for attested in [good, forged[6]] {
        w.refused(player, join(attested), GangwarsError::BadSignature);
    }
}

#[test]
fn a_wallet_and_a_character_join_once_and_in_time() {
    let (mut w, _) = World::new();
    let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
    let refused = |w: &mut World, player: usize, character, error: GangwarsError| {
        let entry = battle.entry(w, player, character, None);
        w.refused(
            &battle.players[player],
            gangwars(battle.contract).join(battle.id, entry, 0),
            error,
        );
    };
    battle.join(&mut w, 0, GangwarsGame::sample(0), None);
    refused(&mut w, 0, GangwarsGame::sample(1), TableError::AlreadySeated.into());
    refused(
        &mut w,
        1,
        Character { health: 9, ..GangwarsGame::sample(0) },
        GangwarsError::CharacterTaken,
    );
    let good = GangwarsGame::sample(1);
    for (character, error) in [
        (Character { strength: 0, ..good }, CharacterError::Strength),
        (Character { health: 0, ..good }, CharacterError::Health),
        (Character { dodge_chance: 7_501, ..good }, CharacterError::Dodge),
        (Character { hit_chance: u16::MAX, ..good }, CharacterError::Chance),
        (
            Character { weapon: Weapon { damage: 1_001, ..good.weapon }, ..good },
            CharacterError::Damage,
        ),
        (
            Character { weapon: Weapon { number_of_hits: 0, ..good.weapon }, ..good },
            CharacterError::Hits,
        ),
        (Character { medic_kits: u8::MAX, ..good }, CharacterError::MedicKits),
    ] {
        refused(&mut w, 1, character, error.into());
    }
    let zero = Entry::Attested {
        attested: battle.attest(&mut w, 1, good),
        commitment: Commitment { head: [0; 32], salt: [0; 32] },
        spend: None,
    };
    w.refused(
        &battle.players[1],
        gangwars(battle.contract).join(battle.id, zero, 0),
        ChanceError::ZeroCommitment,
    );
    w.refused(
        &battle.players[1],
        gangwars(battle.contract).join(battle.id, Entry::Roster(1), 0),
        GangwarsError::WrongEntry,
    );
    w.chain().advance(3_600_000);
    refused(&mut w, 1, good, TableError::LobbyExpired.into());
}

#[test]
fn a_casual_classic_battle_takes_the_roster_and_earns_nothing() {
    let (mut w, [_, alice, ..]) = World::new();
    let battle = GangwarsGame::create(&mut w, casual(Format::Classic));
    let mut battles = gangwars(battle.contract);
    let id = battle.id;
    let attested = battle.entry(&mut w, 0, GangwarsGame::sample(0), None);
    w.refused(&battle.players[0], battles.join(id, attested, 0), GangwarsError::WrongEntry);
    w.refused(&alice, battles.join(id, Entry::Roster(10), 0), GangwarsError::NoSuchCharacter);
    for (number, player) in (4..).zip(&battle.players) {
        w.ok(player, battles.join(id, Entry::Roster(number), 500));
    }
    w.refused(&alice, battles.join(id, Entry::Roster(0), 0), TableError::AlreadyStarted);
    assert_eq!(Some(battle.view(&mut w).battle.fighters[0].character), w.view(battles.roster(4)));
    battle.run(&mut w, &alice);
    let replay = inkade_native::games::gangwars::verify(w.chain(), battle.contract, id).unwrap();
    assert!(replay
        .rounds
        .iter()
        .all(|(round, _)| round.mode == Mode::OneOnOne && round.attacks[0].healed == 0));
    w.refused(&alice, game(battle.contract).report(id), TableError::Unranked);
    w.refused(&battle.players[0], battles.claim_crates(id), GangwarsError::NothingToClaim);
}

#[test]
fn the_test_vector_in_the_docs_is_right() {
    let character = Character::from_roster(3).unwrap();
    let message = ::gangwars::attestation_message(
        &[0x11; 32].into(),
        7,
        &[0x22; 32].into(),
        &character,
        1_800_000_000_000,
    );
    let docs =
        include_str!("../../../../../docs/gangwars.md").split_whitespace().collect::<String>();
    assert!(docs.contains(&hex::encode(&message)), "the docs lack {}", hex::encode(&message));
}

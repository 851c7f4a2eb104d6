//! The referee's decisions that take too long, or too odd an outage, to stage at a site.

use inkade_core::{
    due::GameRef,
    games::duel::DuelKind,
    live::{Fate, Letter, LiveGame, LiveLog, Scoresheet, Word},
};
use inkade_e2e::{endless_game, LiveMatch, World};
use inkade_native::live::{read, Pen};
use inkade_table::duel::live::{Intent, Phase, Turn, MAX_TURNS};

/// Both clocks of a game, in milliseconds.
const CLOCKS: u64 = 600_000;

struct Desk {
    played: LiveMatch,
    sheet: Scoresheet,
    pen: Pen,
}

impl Desk {
    /// After some turns, all taken at the time 0.
    fn after(turns: &[Turn]) -> Self {
        let (mut w, [_, alice, bob, _]) = World::new();
        let played = LiveMatch::refereed(&mut w, DuelKind::Chess, [&alice, &bob], 0);
        let game_ref = GameRef { contract: played.game.contract, id: played.game.id };
        let game = read(w.chain(), DuelKind::Chess, game_ref).unwrap().unwrap();
        let pen = Pen(Some(LiveMatch::referee()));
        let mut desk = Self { played, sheet: Scoresheet::new(game, 0), pen };
        (1..=turns.len()).for_each(|end| assert_eq!(desk.take(&turns[..end], 0), Fate::Taken));
        desk
    }

    fn letter(&self, seat: u8, turns: &[Turn]) -> Letter {
        Letter { seat, turns: turns.into(), signature: self.played.sign(seat.into(), turns) }
    }

    fn take(&mut self, turns: &[Turn], now: u64) -> Fate {
        let letter = self.letter(turns.last().map_or(0, |turn| turn.seat), turns);
        self.sheet.take(&self.pen, letter, now)
    }

    fn contested_by(&self, seat: u8) -> LiveGame {
        let mut game = self.sheet.game.clone();
        (game.live.phase, game.live.contest.sender) = (Phase::Contested, seat);
        game
    }

    fn has_abstained(&self) -> bool {
        self.sheet.word(0, 0, [true; 2]) == Word::Abstained
    }

    /// Whose flag it has ruled.
    fn flagged(&self) -> Option<u8> {
        self.sheet.ruling()?.turns.last().filter(|it| it.intent == Intent::Flag).map(|it| it.seat)
    }
}

fn opening() -> Vec<Turn> {
    LiveMatch::turns("e2e4 e7e5 g1f3 b8c6")
}

#[test]
fn it_abstains_after_a_long_outage_and_at_a_full_transcript_but_never_from_an_ending() {
    for (outage, now, abstains) in
        [(CLOCKS, 0, false), (CLOCKS + 30_000, 0, true), (CLOCKS, 302_000, false)]
    {
        let mut desk = Desk::after(&opening());
        desk.sheet.resume(&desk.pen, outage, now);
        assert_eq!((desk.has_abstained(), desk.flagged()), (abstains, (now > 0).then_some(0)));
    }
    assert!(
        Desk::after(&LiveMatch::turns(&endless_game(DuelKind::Chess, MAX_TURNS))).has_abstained()
    );
}

#[test]
fn an_outage_excuses_a_contest_only_of_a_seat_that_has_not_been_back() {
    for is_back in [false, true] {
        let mut desk = Desk::after(&opening());
        desk.sheet.resume(&desk.pen, CLOCKS, 0);
        if is_back {
            desk.take(&[], 0);
        }
        desk.sheet.observe(&desk.pen, desk.contested_by(0), 60_000);
        assert_eq!((desk.has_abstained(), desk.flagged()), (!is_back, is_back.then_some(0)));
    }
}

#[test]
fn a_site_that_is_cut_off_runs_no_clock() {
    let mut desk = Desk::after(&opening());
    (1..=400).for_each(|second| desk.sheet.stand(&desk.pen, 1_000, 1_000 * second));
    assert!(!desk.sheet.tick(&desk.pen, 400_000));
    assert_eq!(desk.sheet.reading(400_000, 0, [true; 2]).left, 300_000);
}

#[test]
fn one_client_shows_a_referee_that_it_has_lost_turns_and_no_cheat_can_pretend_so() {
    let turns = LiveMatch::turns("e2e4 e7e5 g1f3 b8c6 f1b5");
    let (whole, mut desk) = (Desk::after(&turns), Desk::after(&turns[..2]));
    let (mut log, pen) = (LiveLog::new(1), Pen(Some(whole.played.keys[1].clone())));
    assert_eq!(log.follow(&whole.sheet.game, &pen, &whole.sheet.letters, true), None);
    let reminder = log.follow(&desk.sheet.game, &pen, &desk.sheet.letters, true);
    desk.sheet.take(&desk.pen, log.letter.unwrap(), 0);
    assert!(!desk.has_abstained());
    desk.sheet.take(&desk.pen, reminder.unwrap(), 0);
    assert!(desk.has_abstained());
}

#[test]
fn lag_is_forgiven_within_a_quota_and_refusals_are_rationed() {
    let (mut desk, mut turns) = (Desk::after(&opening()[..2]), opening());
    // The move states 2 seconds, and the quota is 4.
    assert_eq!(desk.take(&turns[..3], 6_001), Fate::Overstated);
    assert_eq!(desk.take(&turns[..3], 6_000), Fate::Taken);
    turns[3].time_left = 302_000;
    let fates = Vec::from_iter((0..20).map(|_| desk.take(&turns, 20_000)));
    assert_eq!(fates.iter().filter(|fate| **fate == Fate::Overstated).count(), 6);
}

#[test]
fn a_seat_does_not_accept_an_ending_that_its_other_device_may_disprove() {
    let desk = Desk::after(&LiveMatch::turns("f2f3 e7e5 g2g4"));
    let (mut log, pen) = (LiveLog::new(0), Pen(Some(desk.played.keys[0].clone())));
    log.follow(&desk.sheet.game, &pen, &desk.sheet.letters, true);
    let mut game = desk.contested_by(1);
    let mated = game.replay(&LiveMatch::turns("f2f3 e7e5 g2g4 d8h4")).unwrap();
    (game.live.contest.signed, game.live.contest.end) = (3, mated.table.end().copied());
    assert!(log.due(&game, 0).is_none());
    game.pledges.clear();
    assert!(log.due(&game, 0).is_some());
}

#[test]
fn a_seat_calls_the_game_off_only_before_its_own_first_move() {
    for (plies, seat) in [(0, 0), (0, 1), (1, 1), (1, 0), (2, 1)] {
        let turns = &opening()[..plies];
        let mut desk = Desk::after(turns);
        desk.take(&LiveMatch::and(turns, seat, Intent::Flag), 0);
        assert_eq!(desk.flagged(), (plies <= seat.into()).then_some(seat), "{plies} {seat}");
    }
}

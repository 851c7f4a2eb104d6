//! Every ending of every game, as each seat is told it, against the money and points that moved.

use super::endings::{game_ending_in, until_hopeless};
use crate::contracts::prelude::*;
use ::gangwars::{Format, Terms};
use ::solitaire::{Phase, IDLE_LIMIT};
use ink::scale::Decode;
use inkade_core::{
    contracts::{gangwars, rhascau, solitaire},
    due::GameRef,
    games::{fairness::Fairness, lobby::Fate, summary::Summary, GameView},
    token::Token,
};
use inkade_e2e::{GangwarsGame, RhascauGame, SolitaireGame};
use inkade_native::games::ReadGame;
use inkade_rules::{
    gangwars::{Character, Weapon},
    klondike::Difficulty,
};
use inkade_traits::GameId;

/// A world, and all that its games have said.
struct Audit {
    w: World,
    players: Vec<Signer>,
    told: String,
    endings: Vec<Ending>,
}

/// The amount that follows some words in a sentence.
fn amount_after(words: &str, sentence: &str) -> Option<i128> {
    let number = sentence.split_once(words)?.1.split(' ').next()?;
    Some(Token::default().parse(number).unwrap() as i128)
}

impl Audit {
    fn standing(&mut self) -> Vec<(i128, u64)> {
        let Self { w, players, .. } = self;
        players.iter().map(|it| (w.worth(it) as i128, w.profile(it).points)).collect()
    }

    /// Plays a game to its end, reports it, and holds each seat's words to what it got.
    fn game(&mut self, kind: Kind, play: impl FnOnce(&mut World, &[Signer]) -> GameId) -> Ending {
        let before = self.standing();
        let game_ref =
            GameRef { id: play(&mut self.w, &self.players), contract: self.w.game(kind) };
        let view = kind.view(self.w.chain(), game_ref).unwrap();
        let (table, reason) = (view.table(), view.table().end().unwrap().reason);
        if table.ranked {
            self.w.ok(&Signer::named("Carol"), game(game_ref.contract).report(game_ref.id));
        }
        let after = self.standing();
        let summary = |reader| {
            Summary::of(&view, reader, &|seat| format!("Seat {seat}"), &Token::default()).unwrap()
        };
        let mut lines = vec![summary(None)];
        assert_eq!(lines[0].no_points.is_none(), table.ranked, "{lines:?}");
        for (seat, taken) in (0..).zip(&table.seats) {
            let who =
                self.players.iter().position(|it| it.account() == taken.player.wallet).unwrap();
            let (told, (money, points)) = (summary(Some(seat)), after[who]);
            let words = told.money.clone().unwrap_or_default();
            let lost = amount_after("lose your stake of ", &words)
                .or(amount_after("its price of ", &words));
            let claimed = amount_after("You gain ", &words).or(lost.map(|lost| -lost));
            assert_eq!(claimed.unwrap_or(0), money - before[who].0, "{kind} {seat}: {told:?}");
            assert_eq!(told.money.is_some(), taken.stake > 0 || claimed.is_some(), "{told:?}");
            assert_eq!(told.no_points.is_none(), points > before[who].1, "{kind} {seat}: {told:?}");
            let is_victory = ["You won", "Your gang won"].contains(&told.headline.as_str());
            assert_eq!(is_victory, view.fate(kind, seat) == Some(Fate::Won), "{told:?}");
            assert!(!is_victory || lost.is_none() || kind == Kind::Solitaire, "{told:?}");
            lines.push(told);
        }
        self.told += &format!("\n{kind}, {reason:?}\n");
        for Summary { headline, how, money, no_points } in lines {
            let rest = Vec::from_iter(money.into_iter().chain(no_points)).join(" ");
            let line = format!("  {headline} {how}. {rest}").trim_end().to_owned() + "\n";
            if !self.told.rsplit("\n\n").next().unwrap().contains(&line) {
                self.told += &line;
            }
        }
        self.endings.push(reason);
        reason
    }

    /// A staked duel of some moves, and what is done after them.
    fn duel(&mut self, kind: DuelKind, actions: &str, end: impl FnOnce(&mut World, &Match)) {
        self.game(kind.into(), |w, players| {
            let m = Match::start(w, kind, [&players[0], &players[1]], [10 * TOKEN, 5 * TOKEN]);
            m.play(w, actions);
            end(w, &m);
            m.id
        });
    }

    fn duels(&mut self) {
        use Ending::*;
        let resign = |seat: usize| {
            move |w: &mut World, m: &Match| {
                drop(w.ok(&m.players[seat], duel(m.contract).resign(m.id)))
            }
        };
        let time_out = |w: &mut World, m: &Match| {
            w.chain().advance(DAY);
            w.ok(&m.players[0], duel(m.contract).claim_timeout(m.id));
        };
        let claim = |w: &mut World, m: &Match| {
            if m.end(w).is_none() {
                w.ok(&m.players[0], duel(m.contract).claim_draw(m.id, None));
            }
        };
        let chess = [Checkmate, Stalemate, InsufficientMaterial, FiftyMoves, SeventyFiveMoves];
        let checkers = [NoMoves, Threefold, FortyMoves, SeventyFiveMoves];
        for (kind, endings) in [(DuelKind::Chess, &chess[..]), (DuelKind::Checkers, &checkers)] {
            for ending in endings {
                self.duel(kind, &game_ending_in(kind, *ending).join(" "), claim);
            }
            let plies = |count: usize| long_game(kind)[..count].join(" ");
            self.duel(kind, &plies(9), resign(0));
            self.duel(kind, &plies(10), resign(1));
            self.duel(kind, &plies(10), time_out);
            self.duel(kind, &plies(1), time_out);
            self.duel(kind, "", |w, m| drop(w.ok(&m.players[1], duel(m.contract).leave(m.id))));
            self.duel(kind, &plies(10), |w, m| {
                m.players.iter().for_each(|it| drop(w.ok(it, duel(m.contract).offer_draw(m.id))))
            });
            self.game(kind.into(), |w, players| {
                let id = w.ok(&players[0], Match::creation(kind, w.game(kind), TOKEN, 0)).value;
                w.ok(&players[0], duel(w.game(kind)).leave(id));
                id
            });
        }
        for times in [2, 4] {
            self.duel(DuelKind::Chess, &"g1f3 g8f6 f3g1 f6g8 ".repeat(times), claim);
        }
        let hopeless = until_hopeless();
        self.duel(DuelKind::Chess, &hopeless.join(" "), time_out);
        self.duel(DuelKind::Chess, &hopeless.join(" "), resign(hopeless.len() % 2));
        self.game(Kind::Chess, |w, players| {
            let start = String::from_utf8(DuelKind::Chess.start().fen()).unwrap();
            Match::from_fen(w, DuelKind::Chess, [&players[0], &players[1]], &start).win(w).id
        });
    }

    /// A race whose seats stake a token each and so many reveal. Each letter is then a step: a
    /// digit resigns, `t` claims a timeout, `r` plays four rounds, and `e` plays to the end.
    fn race(&mut self, revealed: usize, steps: &str) {
        self.game(Kind::Rhascau, |w, players| {
            let race = RhascauGame::seat(w, Some(TOKEN), 4);
            (0..revealed).for_each(|seat| drop(race.reveal(w, seat)));
            for step in steps.bytes() {
                match step {
                    _ if race.heat(w).table.end().is_some() => {}
                    b't' => drop(race.time_out(w, &players[9])),
                    b'r' => drop(race.play(w, 16)),
                    b'e' => drop(race.play(w, usize::MAX)),
                    b'b' => drop(w.ok(&players[0], rhascau(race.contract).come_back(race.id))),
                    seat => drop(w.ok(
                        &players[usize::from(seat - b'0')],
                        rhascau(race.contract).resign(race.id),
                    )),
                }
            }
            race.id
        });
    }

    fn races(&mut self) {
        for steps in ["e", "t3e", "123", "r123", "rt123", "tttttt", "1tttt"] {
            self.race(4, steps);
        }
        self.race(4, &format!("3ttt{}", "bt".repeat(101)));
        self.race(2, "t");
        self.race(2, "0t");
        for (stake, seats) in [(Some(TOKEN), 2), (None, 4)] {
            self.game(Kind::Rhascau, |w, players| {
                let race = RhascauGame::seat(w, stake, seats);
                match stake {
                    Some(_) => drop(race.time_out(w, &players[9])),
                    None => drop(race.play(w, usize::MAX)),
                }
                race.id
            });
        }
    }

    /// A solitaire that is taken to a phase, and then ended.
    fn solitaire(
        &mut self,
        casual: bool,
        phase: Phase,
        end: fn(&mut World, &SolitaireGame),
    ) -> Ending {
        self.game(Kind::Solitaire, |w, players| {
            let game = SolitaireGame::create(w, &players[1], Difficulty::Easy, casual);
            game.until(w, phase);
            end(w, &game);
            game.id
        })
    }

    fn solitaires(&mut self) {
        let contract = self.w.game(Kind::Solitaire);
        self.w.ok(&Signer::named("Owner"), solitaire(contract).set_price(TOKEN));
        let resign = |w: &mut World, it: &SolitaireGame| {
            drop(w.ok(&it.player, solitaire(it.contract).resign(it.id)))
        };
        let time_out = |w: &mut World, it: &SolitaireGame| {
            w.chain().advance(IDLE_LIMIT);
            w.ok(&it.player, solitaire(it.contract).claim_timeout(it.id));
        };
        let solve = |w: &mut World, it: &SolitaireGame| {
            it.play(w);
            match it.view(w).klondike.is_solved() {
                true => w.ok(&it.player, solitaire(it.contract).finish(it.id)),
                false => w.ok(&it.player, solitaire(it.contract).resign(it.id)),
            };
        };
        self.solitaire(false, Phase::Accept, |w, it| {
            drop(w.ok(&it.player, solitaire(it.contract).leave(it.id)))
        });
        self.solitaire(false, Phase::Link, time_out);
        self.solitaire(false, Phase::Move, time_out);
        for casual in [false, true] {
            self.solitaire(casual, Phase::Move, resign);
            let told = self.told.len();
            while self.solitaire(casual, Phase::Move, solve) != Ending::Solved {
                self.told.truncate(told);
            }
        }
    }

    /// A battle of so many rounds at most, of whose six fighters so many are there at the start.
    fn battle(&mut self, rounds: u16, present: usize, character: fn(usize) -> Character) {
        self.game(Kind::Gangwars, |w, players| {
            let terms = Terms {
                format: Format::Classic,
                max_rounds: Some(rounds),
                ..GangwarsGame::terms(3)
            };
            let battle = GangwarsGame::create(w, terms);
            battle.fill(w, character);
            (0..present).for_each(|seat| drop(battle.reveal(w, seat)));
            w.chain().advance(DAY);
            battle.run(w, &players[9]);
            battle.id
        });
    }

    fn battles(&mut self) {
        for (rounds, present) in [(1_000, 6), (1_000, 4), (1_000, 0), (2, 6)] {
            self.battle(rounds, present, GangwarsGame::sample);
        }
        self.battle(2, 6, |seat| {
            let sample = GangwarsGame::sample(0);
            let weapon = Weapon { damage: 0, consumption_rate: 0, ..sample.weapon };
            Character { nft_id: seat as u64, weapon, ..sample }
        });
        self.game(Kind::Gangwars, |w, players| {
            let battle = GangwarsGame::create(w, GangwarsGame::terms(3));
            battle.join(w, 0, GangwarsGame::sample(0), None);
            w.chain().advance(DAY);
            w.ok(&players[9], gangwars(battle.contract).claim_timeout(battle.id));
            battle.id
        });
        self.game(Kind::Gangwars, |w, players| {
            let battle = casual_battle(w);
            battle.run(w, &players[9]);
            battle.id
        });
    }
}

fn casual_battle(w: &mut World) -> GangwarsGame {
    let terms = Terms {
        casual: true,
        crates_for_playing: 0,
        crates_for_winning: 0,
        ..GangwarsGame::terms(3)
    };
    let battle = GangwarsGame::create(w, terms);
    for (number, player) in (0..).zip(&battle.players) {
        w.ok(
            player,
            gangwars(battle.contract).join(battle.id, ::gangwars::Entry::Roster(number), 250),
        );
    }
    battle
}

#[test]
fn slow_every_seat_is_told_the_truth_of_every_ending() {
    let (mut w, _) = World::new();
    let mut audit = Audit { players: w.crowd(10), w, told: String::new(), endings: Vec::new() };
    audit.duels();
    audit.races();
    audit.solitaires();
    audit.battles();
    for ending in (0..).map_while(|index: u8| Ending::decode(&mut &[index][..]).ok()) {
        assert!(audit.endings.contains(&ending), "no game ended by {ending:?}");
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("summaries", audit.told);
    });
}

#[test]
fn a_casual_game_and_one_that_has_drawn_nothing_have_nothing_to_check() {
    let (mut w, [_, alice, bob, _]) = World::new();
    let fought = casual_battle(&mut w);
    fought.run(&mut w, &alice);
    let casual_race = RhascauGame::seat(&mut w, None, 4);
    casual_race.play(&mut w, 3);
    let games = [
        (Kind::Gangwars, fought.id, "casual"),
        (Kind::Gangwars, GangwarsGame::ready(&mut w, GangwarsGame::terms(3)).id, "not been fought"),
        (Kind::Rhascau, casual_race.id, "casual"),
        (Kind::Rhascau, RhascauGame::start(&mut w, TOKEN).id, "so far"),
        (
            Kind::Solitaire,
            SolitaireGame::start(&mut w, &alice, Difficulty::Easy, true).id,
            "casual",
        ),
        (
            Kind::Solitaire,
            SolitaireGame::create(&mut w, &bob, Difficulty::Easy, false).id,
            "so far",
        ),
    ];
    for (kind, id, why) in games {
        let game_ref = GameRef { contract: w.game(kind), id };
        let view: GameView = kind.view(w.chain(), game_ref).unwrap();
        let fairness = Fairness::of(game_ref, &view, &[]);
        assert!(matches!(fairness, Fairness::Unchecked(it) if it.contains(why)), "{fairness:?}");
    }
}

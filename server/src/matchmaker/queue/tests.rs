use super::*;
use inkade_core::{
    games::duel::DuelKind,
    matching::{Play, Terms, Way},
};
use inkade_rules::Side;
use inkade_table::duel::Clock;

fn wallet(number: u64) -> AccountId {
    [number as u8; 32].into()
}

fn duel(stake: u128, side: Option<Side>) -> Terms {
    let clock = Clock { base_seconds: 300, increment_seconds: 0 };
    let play = Play::Duel { kind: DuelKind::Chess, clock, way: Way::Chain, side, position: None };
    Terms { play, stake, is_ranked: true }
}

fn seek(stake: u128) -> Wish {
    Wish::new(duel(stake, None), Party::Anyone).unwrap()
}

/// Clients 1 to 6, each with the wallet of its number, which answer unless they are asleep.
struct Room {
    queue: Queue,
    views: Vec<watch::Receiver<View>>,
    asleep: Vec<Caller>,
    now: Timestamp,
}

impl Room {
    fn new() -> Self {
        let mut queue = Queue::default();
        let views = Vec::from_iter((1..=6).map(|_| queue.connect(String::new()).1));
        (1..=6).for_each(|number| queue.sign_in(number, Ok(wallet(number))));
        Self { queue, views, asleep: Vec::new(), now: 1_000_000 }
    }

    fn pass(&mut self, millis: Timestamp) {
        for _ in 0..millis / 100 {
            self.now += 100;
            self.queue.settle(self.now, 0);
            for (caller, view) in (1..).zip(&mut self.views) {
                if !self.asleep.contains(&caller) && view.has_changed().unwrap_or(false) {
                    view.mark_unchanged();
                    self.queue.hear(caller, Request::Here, self.now);
                }
            }
        }
    }

    fn say(&mut self, caller: Caller, request: Request) {
        self.queue.hear(caller, request, self.now);
        self.pass(300);
    }

    fn want(&mut self, caller: Caller, wish: &Wish) {
        self.say(caller, Request::Want { serial: 1, wish: Some(wish.clone()) });
    }

    fn view(&self, caller: Caller) -> View {
        self.views[caller as usize - 1].borrow().clone()
    }

    /// The numbers of those in a client's match.
    fn matched(&self, caller: Caller) -> Vec<u8> {
        let Standing::Matched(found) = self.view(caller).standing else { return Vec::new() };
        found.players.iter().map(|it| inkade_core::address::bytes(it.0)[0]).collect()
    }
}

#[test]
fn only_the_same_terms_are_a_match_and_it_ends_once_all_are_seated() {
    let mut room = Room::new();
    for (caller, stake) in [(1, 5), (2, 200), (3, 5)] {
        room.want(caller, &seek(stake));
    }
    assert_eq!([1, 2, 3].map(|caller| room.matched(caller)), [vec![1, 3], vec![], vec![1, 3]]);
    room.say(3, Request::Seated(9));
    room.say(1, Request::Seated(7));
    assert!(matches!(room.view(3).standing, Standing::Matched(Match { id: Some(7), .. })));
    room.say(3, Request::Seated(7));
    assert_eq!(
        [1, 3].map(|caller| room.view(caller).standing),
        [Standing::Seated, Standing::Seated]
    );
    room.pass(1_000);
    assert_eq!(room.view(6).seeks, [Offer { wish: seek(200), from: vec![Address(wallet(2))] }]);
}

#[test]
fn a_sleeping_phone_is_passed_over_before_anyone_is_told_of_a_match() {
    let mut room = Room::new();
    room.want(1, &seek(5));
    room.asleep.push(1);
    room.want(2, &seek(5));
    room.want(3, &seek(5));
    assert!(room.matched(2).is_empty());
    room.pass(SILENCE);
    assert_eq!(room.matched(2), [2, 3]);
}

#[test]
fn whoever_leaves_a_match_costs_the_other_seconds_and_is_held_back_for_a_while() {
    type Leave = fn(&mut Room);
    let ways: [(Leave, Timestamp); 4] = [
        (|room| room.queue.hang_up(2, room.now), 100),
        (|room| room.say(2, Request::Want { serial: 2, wish: None }), 100),
        (|room| room.asleep.push(2), SILENCE + PULSE),
        (|_| (), STEP),
    ];
    for (leave, cost) in ways {
        let mut room = Room::new();
        [1, 2].into_iter().for_each(|caller| room.want(caller, &seek(5)));
        room.say(1, Request::Seated(7));
        leave(&mut room);
        room.pass(cost);
        assert_eq!(room.view(1).standing, Standing::CalledOff { absent: vec![Address(wallet(2))] });

        let (back, views) = room.queue.connect(String::new());
        room.views.push(views);
        room.queue.sign_in(back, Ok(wallet(2)));
        [back, 3, 1].into_iter().for_each(|caller| room.want(caller, &seek(5)));
        assert_eq!(room.matched(1), [3, 1]);
        room.want(4, &seek(5));
        assert!(matches!(room.view(back).standing, Standing::Waiting { held_until: Some(_), .. }));
        room.pass(PENALTY[0]);
        assert_eq!(room.matched(4), [2, 4]);

        room.say(4, Request::Want { serial: 2, wish: None });
        room.pass(PENALTY[1]);
        [back, 4].into_iter().for_each(|caller| room.want(caller, &seek(6)));
        assert_eq!(room.matched(4), [2, 4]);
    }
}

#[test]
fn whoever_has_the_other_open_a_table_for_nothing_is_held_back_too() {
    let mut room = Room::new();
    [1, 2, 2].into_iter().for_each(|caller| room.want(caller, &seek(5)));
    room.want(1, &seek(5));
    assert!(matches!(room.view(2).standing, Standing::Waiting { held_until: Some(_), .. }));
    assert!(matches!(room.view(1).standing, Standing::Waiting { held_until: None, .. }));
}

#[test]
fn challenges_that_cross_are_one_game_and_a_stranger_has_no_part_in_it() {
    let mut room = Room::new();
    let asked = Wish::named(duel(5, Some(Side::White)), &[wallet(2), wallet(1)]).unwrap();
    room.want(2, &asked);
    room.want(3, &asked);
    assert_eq!([1, 2, 3].map(|caller| room.view(caller).challenges.len()), [1, 0, 0]);
    room.want(1, &Wish::named(duel(5, Some(Side::Black)), &[wallet(1), wallet(2)]).unwrap());
    assert_eq!((room.matched(2), asked.side_of(wallet(2))), (vec![1, 2], Some(Side::White)));
}

#[test]
fn a_no_holds_for_a_minute_unless_it_is_taken_back() {
    let mut room = Room::new();
    let wish = Wish::named(duel(5, None), &[wallet(1), wallet(2)]).unwrap();
    room.want(1, &wish);
    room.say(3, Request::Decline(wish.clone()));
    assert_eq!(room.view(2).challenges.len(), 1);
    room.say(2, Request::Decline(wish.clone()));
    room.want(1, &wish);
    assert_eq!(room.view(1).standing, Standing::Declined { by: Address(wallet(2)) });
    assert_eq!(room.view(2).challenges, []);
    [2, 1].into_iter().for_each(|caller| room.want(caller, &wish));
    assert_eq!(room.matched(1), [1, 2]);
}

#[test]
fn a_link_gathers_four_around_its_host_and_is_listed_nowhere() {
    let mut room = Room::new();
    let terms = Terms { play: Play::Race { turn_seconds: 60 }, stake: 5, is_ranked: true };
    let link = Wish::new(terms, Party::Link { host: wallet(6), secret: [7; 12] }).unwrap();
    (1..=4).for_each(|caller| room.want(caller, &link));
    room.pass(NEWS[0]);
    assert_eq!(
        (room.matched(1), room.view(5).seeks, room.view(5).challenges),
        (vec![], vec![], vec![])
    );
    room.want(6, &Wish::parse(&format!("https://games.example/#/meet/{link}")).unwrap());
    assert_eq!((room.matched(1), room.matched(4)), (vec![6, 1, 2, 3], vec![]));
}

#[test]
fn a_wallet_has_one_wish_and_never_meets_itself() {
    let mut room = Room::new();
    let (tab, views) = room.queue.connect(String::new());
    room.views.push(views);
    room.queue.sign_in(tab, Ok(wallet(1)));
    [1, tab].into_iter().for_each(|caller| room.want(caller, &seek(5)));
    assert_eq!((room.view(1).standing, room.matched(tab)), (Standing::Replaced, vec![]));
}

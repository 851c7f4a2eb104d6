//! Limits by which no one visitor can use up what all share. A visitor is an address.

use crate::lock;
use inkade_native::clock;
use inkade_traits::DAY;
use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
};

/// How many of something a visitor may have.
#[derive(Clone, Copy)]
pub struct Limit {
    /// Even when all are taken, so that a crowd cannot run a player's clock down.
    pub sure: usize,
    pub each: usize,
    pub all: usize,
}

#[derive(Default)]
struct Tally {
    each: HashMap<IpAddr, usize>,
    all: usize,
}

impl Tally {
    fn take(&mut self, visitor: IpAddr, Limit { sure, each, all }: Limit) -> bool {
        let own = self.each.get(&visitor).copied().unwrap_or(0);
        let is_free = own < sure || own < each && self.all < all;
        if is_free {
            self.each.insert(visitor, own + 1);
            self.all += 1;
        }
        is_free
    }

    fn give_back(&mut self, visitor: IpAddr) {
        let Some(own) = self.each.remove(&visitor) else { return };
        self.each.extend((own > 1).then_some((visitor, own - 1)));
        self.all -= 1;
    }
}

/// A limit on what is held at one time, such as connections.
#[derive(Clone)]
pub struct Places(Limit, Arc<Mutex<Tally>>);

/// It is free again when this is dropped.
pub struct Place(IpAddr, Arc<Mutex<Tally>>);

impl Places {
    pub fn new(limit: Limit) -> Self {
        Self(limit, Arc::default())
    }

    pub fn take(&self, visitor: IpAddr) -> Option<Place> {
        let is_free = lock(&self.1).take(visitor, self.0);
        is_free.then(|| Place(visitor, self.1.clone()))
    }

    pub fn taken(&self) -> usize {
        lock(&self.1).all
    }

    pub fn is_full(&self) -> bool {
        self.taken() >= self.0.all
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.1).give_back(self.0);
    }
}

/// A limit for each day in UTC.
pub struct Ration(Limit, Mutex<(u64, Tally)>);

impl Ration {
    pub fn new(limit: Limit) -> Self {
        Self(limit, Mutex::default())
    }

    fn on<T>(&self, day: u64, change: impl FnOnce(&mut Tally) -> T) -> T {
        let (known, tally) = &mut *lock(&self.1);
        if std::mem::replace(known, day) != day {
            *tally = Tally::default();
        }
        change(tally)
    }

    pub fn take(&self, visitor: IpAddr) -> bool {
        self.on(clock::now() / DAY, |tally| tally.take(visitor, self.0))
    }

    /// For what came to nothing.
    pub fn give_back(&self, visitor: IpAddr) {
        self.on(clock::now() / DAY, |tally| tally.give_back(visitor));
    }

    pub fn is_used_up(&self) -> bool {
        self.on(clock::now() / DAY, |tally| tally.all >= self.0.all)
    }
}

#[test]
fn a_visitor_has_a_share_of_the_day_and_a_little_even_after_all_is_gone() {
    let ration = Ration::new(Limit { sure: 1, each: 3, all: 5 });
    let taken = |day, visitor: u8| {
        let take = || ration.on(day, |tally| tally.take([10, 0, 0, visitor].into(), ration.0));
        (0..10).filter(|_| take()).count()
    };
    assert_eq!([taken(1, 1), taken(1, 2), taken(1, 3), taken(1, 3), taken(2, 1)], [3, 2, 1, 0, 3]);
}

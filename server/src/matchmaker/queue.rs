//! Who waits for which game, and the matches that are taking their seats. It is given the time, in
//! milliseconds, and does no I/O.

use anyhow::Result;
use inkade_core::{
    address::Address,
    matching::{Match, Offer, Party, Request, Standing, View, Wish},
    text::one_line,
};
use inkade_native::secrets::random;
use inkade_traits::{AccountId, GameId, Timestamp};
use std::collections::{BTreeMap, HashMap};
use tokio::sync::watch;

/// How often those in a match are asked whether they are there, and after how long a silence they are not.
const PULSE: Timestamp = 1_000;
const SILENCE: Timestamp = 5_000;
/// How long the opener has for the table, and then the others for their seats.
const STEP: Timestamp = 60_000;
/// Whoever has waited so long for another's seat may give the match up.
const PATIENCE: Timestamp = 15_000;
/// Each match that a wallet has left holds its next seeks back for the first, during the second.
const PENALTY: [Timestamp; 2] = [20_000, 15 * 60_000];
/// For how long a no also holds for the same player's next challenges.
const NO_MEANS_NO: Timestamp = 60_000;
/// How often all are told of changes in the seeks, and in who is there.
const NEWS: [Timestamp; 2] = [1_000, 5_000];
/// The most seeks or challenges that a client is told of.
const MOST_OFFERS: usize = 12;

/// A connection.
pub type Caller = u64;

/// What a seat must be, for its player to count as seated.
#[derive(Clone, PartialEq)]
pub struct Claim {
    pub wallet: AccountId,
    pub wish: Wish,
    pub found: Match,
}

struct Client {
    view: watch::Sender<View>,
    heard_at: Timestamp,
}

struct Waiter {
    caller: Caller,
    wallet: AccountId,
    wish: Wish,
    held_until: Timestamp,
    /// Whether it has missed a roll call, and has not been heard since.
    is_asleep: bool,
}

struct Meeting {
    members: Vec<Waiter>,
    found: Match,
    /// Until all have answered the roll call, they are told nothing and pay nothing.
    is_told: bool,
    /// When its current step began, and when its members were last asked.
    since: Timestamp,
    asked_at: Timestamp,
    seated: Vec<AccountId>,
}

impl Meeting {
    /// Whether it waits for a wallet's seat.
    fn awaits(&self, wallet: AccountId) -> bool {
        let is_turn = self.found.id.is_some() || self.members[0].wallet == wallet;
        self.is_told && is_turn && !self.seated.contains(&wallet)
    }
}

#[derive(Default)]
pub struct Queue {
    last_caller: Caller,
    clients: HashMap<Caller, Client>,
    /// The connections of each wallet that has signed in.
    wallets: BTreeMap<AccountId, Vec<Caller>>,
    /// The one who has waited longest first.
    waiting: Vec<Waiter>,
    meetings: Vec<Meeting>,
    /// When each wallet has lately left a match.
    strikes: Vec<(AccountId, Timestamp)>,
    /// Who has lately said no to whom, and when.
    refusals: Vec<(AccountId, AccountId, Timestamp)>,
    /// Whether anyone's wish or presence has changed since the clients were told.
    is_stirred: bool,
    /// What all are told, and when its two parts were made.
    news: View,
    news_at: [Timestamp; 2],
}

/// The places of the waiters that have each wish, in the order of their first.
fn groups<'a>(waiting: impl Iterator<Item = (usize, &'a Waiter)>) -> Vec<Vec<usize>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (place, waiter) in waiting {
        groups.entry(ink::scale::Encode::encode(&waiter.wish)).or_default().push(place);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort();
    groups
}

impl Queue {
    pub fn has(&self, wallet: AccountId) -> bool {
        self.wallets.contains_key(&wallet)
    }

    pub fn online(&self) -> impl Iterator<Item = AccountId> + '_ {
        self.wallets.keys().copied()
    }

    pub fn connect(&mut self, nonce: String) -> (Caller, watch::Receiver<View>) {
        let (view, views) = watch::channel(View { nonce, ..self.news.clone() });
        self.last_caller += 1;
        self.clients.insert(self.last_caller, Client { view, heard_at: 0 });
        (self.last_caller, views)
    }

    fn wallet_of(&self, caller: Caller) -> Option<AccountId> {
        Some(self.clients.get(&caller)?.view.borrow().wallet?.0)
    }

    fn tell(&self, caller: Caller, change: impl FnOnce(&mut View)) {
        if let Some(client) = self.clients.get(&caller) {
            client.view.send_modify(change);
        }
    }

    /// A connection is one wallet's for good.
    pub fn sign_in(&mut self, caller: Caller, wallet: Result<AccountId>) {
        match wallet {
            _ if self.wallet_of(caller).is_some() => {}
            Ok(wallet) => {
                self.wallets.entry(wallet).or_default().push(caller);
                self.tell(caller, |view| {
                    (view.wallet, view.refusal) = (Some(Address(wallet)), None)
                });
                self.is_stirred = true;
            }
            Err(error) => self.tell(caller, |view| view.refusal = Some(one_line(&error))),
        }
    }

    pub fn hang_up(&mut self, caller: Caller, now: Timestamp) {
        if let Some(wallet) = self.wallet_of(caller) {
            self.withdraw(|waiter| waiter.caller == caller, true, now);
            self.wallets.entry(wallet).or_default().retain(|other| *other != caller);
            self.wallets.retain(|_, callers| !callers.is_empty());
        }
        self.clients.remove(&caller);
    }

    /// A seat must have been [checked](Self::awaited) before.
    pub fn hear(&mut self, caller: Caller, request: Request, now: Timestamp) {
        let Some(wallet) = self.wallet_of(caller) else { return };
        self.clients.entry(caller).and_modify(|client| client.heard_at = now);
        for waiter in self.waiting.iter_mut().filter(|it| it.caller == caller && it.is_asleep) {
            (waiter.is_asleep, self.is_stirred) = (false, true);
        }
        match request {
            Request::SignIn(_) | Request::Here => {}
            Request::Want { serial, wish } => {
                let is_gone =
                    |it: &Waiter| it.caller == caller || it.wallet == wallet && wish.is_some();
                self.withdraw(is_gone, false, now);
                let standing =
                    wish.map_or(Standing::Idle, |wish| self.wait(caller, wallet, wish, now));
                self.tell(caller, |view| (view.serial, view.standing) = (serial, standing));
            }
            Request::Decline(wish) => self.decline(wallet, &wish, now),
            Request::Seated(id) => self.count_seated(caller, wallet, id, now),
        }
    }

    fn wait(&mut self, caller: Caller, wallet: AccountId, wish: Wish, now: Timestamp) -> Standing {
        let named = wish.named_players();
        self.refusals.retain(|(by, to, _)| *by != wallet || !named.contains(to));
        let has_said_no = |(by, to, _): &&(_, _, _)| *to == wallet && named.contains(by);
        if let Some((by, ..)) = self.refusals.iter().find(has_said_no) {
            return Standing::Declined { by: Address(*by) };
        }
        if matches!(wish.party, Party::Named(_)) && !named.contains(&wallet) {
            return Standing::Idle;
        }
        let strikes = self.strikes.iter().filter(|(it, _)| *it == wallet && named.is_empty());
        let held_until = now + PENALTY[0] * strikes.count() as Timestamp;
        let waiter = Waiter { caller, wallet, wish, held_until, is_asleep: false };
        let standing = self.standing_of(&waiter, vec![Address(wallet)], now);
        self.waiting.push(waiter);
        standing
    }

    /// Drops some wishes, and calls off any match of theirs.
    fn withdraw(&mut self, is_gone: impl Fn(&Waiter) -> bool, has_vanished: bool, now: Timestamp) {
        let is_left = |meeting: &Meeting| meeting.members.iter().any(&is_gone);
        let mut callers = Vec::new();
        while let Some(place) = self.meetings.iter().position(is_left) {
            let meeting = self.meetings.remove(place);
            let gone = Vec::from_iter(meeting.members.iter().filter(|it| is_gone(it)));
            callers.extend(gone.iter().map(|it| it.caller));
            let absent = Vec::from_iter(gone.iter().map(|it| it.wallet));
            let is_at_fault = |it: &&AccountId| {
                let has_waited = meeting.seated.contains(it) || now >= meeting.since + PATIENCE;
                has_vanished || meeting.awaits(**it) || meeting.is_told && !has_waited
            };
            self.strikes.extend(absent.iter().filter(is_at_fault).map(|it| (*it, now)));
            self.call_off(meeting, &absent);
        }
        callers.extend(self.waiting.iter().filter(|it| is_gone(it)).map(|it| it.caller));
        self.waiting.retain(|waiter| !is_gone(waiter));
        callers.iter().for_each(|it| self.tell(*it, |view| view.standing = Standing::Replaced));
        self.is_stirred = true;
    }

    /// Before they have been told of it, its members go back to the head of the queue.
    fn call_off(&mut self, meeting: Meeting, absent: &[AccountId]) {
        for mut member in meeting.members.into_iter().rev() {
            if meeting.is_told {
                let absent = absent.iter().copied().map(Address).collect();
                self.tell(member.caller, |view| view.standing = Standing::CalledOff { absent });
            } else {
                member.is_asleep = absent.contains(&member.wallet);
                self.waiting.insert(0, member);
            }
        }
        self.is_stirred = true;
    }

    fn decline(&mut self, wallet: AccountId, wish: &Wish, now: Timestamp) {
        let is_asking = |it: &Waiter| {
            it.wish == *wish && it.wallet != wallet && wish.named_players().contains(&wallet)
        };
        let (declined, rest) = std::mem::take(&mut self.waiting).into_iter().partition(is_asking);
        (self.waiting, self.is_stirred) = (rest, true);
        let declined: Vec<Waiter> = declined;
        for waiter in declined {
            self.refusals.push((wallet, waiter.wallet, now));
            self.tell(waiter.caller, |view| {
                view.standing = Standing::Declined { by: Address(wallet) }
            });
        }
    }

    /// The match in which a client is to take a seat now.
    pub fn awaited(&self, caller: Caller) -> Option<Claim> {
        self.meetings.iter().find_map(|meeting| {
            let Waiter { wallet, wish, .. } =
                meeting.members.iter().find(|it| it.caller == caller)?;
            meeting.awaits(*wallet).then(|| Claim {
                wallet: *wallet,
                wish: wish.clone(),
                found: meeting.found.clone(),
            })
        })
    }

    fn count_seated(&mut self, caller: Caller, wallet: AccountId, id: GameId, now: Timestamp) {
        let is_its =
            |it: &Meeting| it.members.iter().any(|it| it.caller == caller) && it.awaits(wallet);
        let Some(place) = self.meetings.iter().position(is_its) else { return };
        let mut meeting = self.meetings.remove(place);
        meeting.seated.push(wallet);
        if meeting.found.id.is_none() {
            (meeting.found.id, meeting.since) = (Some(id), now);
        }
        match meeting.seated.len() == meeting.members.len() {
            true => self.tell_all(&meeting, &Standing::Seated),
            false => {
                self.tell_all(&meeting, &Standing::Matched(meeting.found.clone()));
                self.meetings.push(meeting);
            }
        }
    }

    fn tell_all(&self, meeting: &Meeting, standing: &Standing) {
        for member in &meeting.members {
            self.tell(member.caller, |view| view.standing = standing.clone());
        }
    }

    /// Does what time has brought due, and tells each client what has changed for it.
    pub fn settle(&mut self, now: Timestamp, names: u64) {
        self.strikes.retain(|(_, time)| now < time + PENALTY[1]);
        self.refusals.retain(|(.., time)| now < time + NO_MEANS_NO);
        for waiter in self.waiting.iter_mut().filter(|it| (1..=now).contains(&it.held_until)) {
            (waiter.held_until, self.is_stirred) = (0, true);
        }
        for meeting in std::mem::take(&mut self.meetings) {
            self.watch(meeting, now);
        }
        // This comes second, as a meeting that is called off gives its members back.
        if self.is_stirred {
            self.gather(now);
        }
        let has_news = self.make_news(now, names);
        if std::mem::take(&mut self.is_stirred) || has_news {
            self.publish(now);
        }
    }

    /// Makes a meeting of each wish that enough have.
    fn gather(&mut self, now: Timestamp) {
        let is_ready = |(_, it): &(_, &Waiter)| !it.is_asleep && it.held_until <= now;
        let mut parties = Vec::new();
        for mut group in groups(self.waiting.iter().enumerate().filter(is_ready)) {
            let wish = &self.waiting[group[0]].wish;
            let (named, seats) = (wish.named_players(), wish.terms.seats());
            let rank =
                |place: &usize| named.iter().position(|it| *it == self.waiting[*place].wallet);
            group.sort_by_key(|place| rank(place).unwrap_or(usize::MAX));
            let is_whole = |party: &&[usize]| party.iter().filter_map(rank).count() == named.len();
            parties.extend(group.chunks_exact(seats).filter(is_whole).map(<[_]>::to_vec));
        }
        let mut waiting = Vec::from_iter(std::mem::take(&mut self.waiting).into_iter().map(Some));
        for party in parties {
            let members =
                Vec::from_iter(party.into_iter().filter_map(|place| waiting[place].take()));
            let players = members.iter().map(|member| Address(member.wallet)).collect();
            let white = random().is_ok_and(|[lot]| lot % 2 == 0);
            let (found, seated) = (Match { players, white, id: None }, Vec::new());
            self.meetings.push(Meeting {
                members,
                found,
                is_told: false,
                since: now,
                asked_at: 0,
                seated,
            });
        }
        self.waiting.extend(waiting.into_iter().flatten());
    }

    /// Takes a meeting on, or calls it off for those who are silent or late.
    fn watch(&mut self, mut meeting: Meeting, now: Timestamp) {
        let heard_at = |it: &Waiter| self.clients.get(&it.caller).map_or(0, |it| it.heard_at);
        let is_absent = |it: &&Waiter| {
            now >= heard_at(it).max(meeting.since) + SILENCE
                || now >= meeting.since + STEP && meeting.awaits(it.wallet)
        };
        let absent = Vec::from_iter(meeting.members.iter().filter(is_absent).map(|it| it.wallet));
        if !absent.is_empty() {
            self.strikes.extend(absent.iter().map(|wallet| (*wallet, now)));
            return self.call_off(meeting, &absent);
        }
        let have_answered = meeting.members.iter().all(|it| heard_at(it) >= meeting.since);
        if !meeting.is_told && meeting.asked_at > 0 && have_answered {
            (meeting.is_told, meeting.since) = (true, now);
            self.tell_all(&meeting, &Standing::Matched(meeting.found.clone()));
        } else if now >= meeting.asked_at + PULSE {
            meeting.asked_at = now;
            meeting.members.iter().for_each(|member| self.tell(member.caller, |_| ()));
        }
        self.meetings.push(meeting);
    }

    /// The wishes that are waited for, each with its places in the queue.
    fn offers(&self) -> Vec<(Offer, Vec<usize>)> {
        let offer = |group: Vec<usize>| {
            let wish = self.waiting[group[0]].wish.clone();
            let awake = group.iter().map(|place| &self.waiting[*place]).filter(|it| !it.is_asleep);
            let from = awake.take(wish.terms.seats()).map(|it| Address(it.wallet)).collect();
            (Offer { wish, from }, group)
        };
        groups(self.waiting.iter().enumerate()).into_iter().map(offer).collect()
    }

    /// Renews what all are told, but not too often, and tells whether it has changed.
    fn make_news(&mut self, now: Timestamp, names: u64) -> bool {
        let mut news = self.news.clone();
        if now >= self.news_at[0] + NEWS[0] {
            let offers = self.offers().into_iter().map(|(offer, _)| offer);
            let seeks = offers.filter(|it| it.wish.party == Party::Anyone && !it.from.is_empty());
            (news.seeks, self.news_at[0]) = (seeks.take(MOST_OFFERS).collect(), now);
        }
        if now >= self.news_at[1] + NEWS[1]
            && (news.online, news.names) != (self.wallets.len(), names)
        {
            (news.online, news.names, self.news_at[1]) = (self.wallets.len(), names, now);
        }
        std::mem::replace(&mut self.news, news) != self.news
    }

    fn standing_of(&self, waiter: &Waiter, present: Vec<Address>, now: Timestamp) -> Standing {
        let away = waiter.wish.named_players().iter().filter(|wallet| !self.has(**wallet));
        let held_until = Some(waiter.held_until).filter(|time| *time > now);
        Standing::Waiting { present, away: away.copied().map(Address).collect(), held_until }
    }

    fn publish(&self, now: Timestamp) {
        let (mut standings, mut challenges) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (offer, group) in self.offers() {
            for waiter in group.iter().map(|place| &self.waiting[*place]) {
                standings.insert(waiter.caller, self.standing_of(waiter, offer.from.clone(), now));
            }
            let is_asked =
                |it: &&AccountId| !offer.from.is_empty() && !offer.from.contains(&Address(**it));
            for wallet in offer.wish.named_players().iter().filter(is_asked) {
                let own = challenges.entry(*wallet).or_default();
                own.extend((own.len() < MOST_OFFERS).then(|| offer.clone()));
            }
        }
        for (caller, client) in &self.clients {
            client.view.send_if_modified(|view| {
                let own = view.wallet.and_then(|wallet| challenges.get(&wallet.0));
                let new = View {
                    nonce: view.nonce.clone(),
                    wallet: view.wallet,
                    refusal: view.refusal.clone(),
                    serial: view.serial,
                    standing: standings.remove(caller).unwrap_or_else(|| view.standing.clone()),
                    challenges: own.cloned().unwrap_or_default(),
                    ..self.news.clone()
                };
                std::mem::replace(view, new) != *view
            });
        }
    }
}

#[cfg(test)]
mod tests;

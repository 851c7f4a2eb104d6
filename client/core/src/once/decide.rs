//! What to do next about a request, given what is known of the wallet's notes.

use super::{Heard, Landed, Note, Request, Verb};

/// What the chain says of a note's transaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// A block may yet include it.
    Unknown,
    /// A block has.
    Landed(Landed),
    /// It did nothing, and never will.
    Dead,
}

/// A note, and what has been found out about it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The note.
    pub note: Note,
    /// What became of its transaction.
    pub state: State,
    /// Whether another run that is still alive waits for it.
    pub is_awaited: bool,
    /// Whether the game that it created has ended, or been left by its creator.
    pub is_over: bool,
}

/// What to do. A number is that of a [`Case`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Sign, note and send the request: in the place of a dead transaction of its own, if it has one.
    Send(Option<usize>),
    /// The request has been sent. Send the same bytes again, and wait.
    Resend(usize),
    /// The request has been done. Tell its outcome.
    Recover(usize, Landed),
    /// Another run is waiting for a transaction that has to be settled first.
    Wait(usize),
    /// Use up an abandoned transaction's nonce, so that it lands now or never.
    Void(usize),
    /// The request was to take the place of an action that has landed. Send nothing, and say so.
    Refuse(usize, Landed),
    /// The request's request id names another action.
    Clash(usize),
    /// Say that an action has landed, and note that this has been heard.
    Tell(usize, Landed, Heard),
    /// The note is of no more use.
    Forget(usize),
}

/// How a note bears on a request.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bearing {
    /// It is this very action.
    Same,
    /// It has this request id, and is another action.
    Clash,
    /// The request is to take its place.
    Rival,
    /// The request goes on from it, as a move does from a seat.
    Earlier,
    /// Both are stakes.
    OtherStake,
    None,
}

impl Request<'_> {
    /// Whether a note could bear on this request. The outcome of others need not be found out.
    pub fn concerns(&self, note: &Note) -> bool {
        let same_contract = note.subject.contract == self.subject.contract;
        self.has_id_of(note)
            || note.subject.is_stake() && self.subject.is_stake()
            || same_contract
                && (note.subject.verb == self.subject.verb || self.may_follow(note.subject.verb))
    }

    fn has_id_of(&self, note: &Note) -> bool {
        self.request_id.is_some() && self.request_id == note.request_id
    }

    fn may_follow(&self, earlier: Verb) -> bool {
        match (earlier, self.subject.verb) {
            (Verb::Create, Verb::Join(_) | Verb::Act(_)) => true,
            (Verb::Join(before), Verb::Act(now)) | (Verb::Act(before), Verb::Join(now)) => {
                before == now
            }
            (Verb::Open | Verb::Fund | Verb::Limit, Verb::Close) => true,
            _ => false,
        }
    }

    /// What has landed is read on its own basis, as the game has moved on since. What has
    /// not must do today what the request would do today.
    fn has_effect_of(&self, Case { note, state, .. }: &Case) -> bool {
        let basis = if matches!(state, State::Landed(_)) { &note.basis } else { &self.basis };
        note.subject == self.subject
            && (self.effect)(basis).is_some_and(|effect| effect == note.effect)
    }

    fn bearing(&self, case: &Case) -> Bearing {
        let Case { note, state, .. } = case;
        let landed = if let State::Landed(landed) = state { Some(landed) } else { None };
        if self.has_id_of(note) {
            let as_it_was = (self.effect)(&note.basis).is_some_and(|effect| effect == note.effect);
            return if note.subject == self.subject && as_it_was {
                Bearing::Same
            } else {
                Bearing::Clash
            };
        }
        if note.subject == self.subject {
            return match (&self.request_id, self.subject.verb) {
                _ if landed.zip(self.seen).is_some_and(|(landed, seen)| landed.block <= seen) => {
                    Bearing::Earlier
                }
                (None, _) if self.has_effect_of(case) => Bearing::Same,
                // A new id asks for one more on purpose.
                (Some(_), Verb::Create | Verb::Fund) => Bearing::OtherStake,
                _ => Bearing::Rival,
            };
        }
        let follows = match (note.subject.verb, self.subject.verb) {
            (Verb::Create, Verb::Join(id) | Verb::Act(id)) => {
                landed.is_some_and(|landed| landed.game == Some(id))
            }
            (earlier, _) => self.may_follow(earlier),
        };
        match note.subject.contract == self.subject.contract && follows {
            true => Bearing::Earlier,
            false if note.subject.is_stake() && self.subject.is_stake() => Bearing::OtherStake,
            false => Bearing::None,
        }
    }
}

/// The next step towards a request.
pub fn decide(request: &Request, cases: &[Case]) -> Step {
    let bearings = Vec::from_iter(cases.iter().map(|case| request.bearing(case)));
    let first = |wanted| bearings.iter().position(|bearing| *bearing == wanted);
    if let Some(index) = first(Bearing::Clash) {
        return Step::Clash(index);
    }
    let own = first(Bearing::Same).map(|index| (index, &cases[index]));
    if let Some((index, case @ Case { state: State::Landed(landed), note, .. })) = own {
        // Once the player has left that game or closed that channel, the same words ask for a new one.
        let is_undone =
            note.heard == Heard::AndWentOn && (case.is_over || note.subject.verb != Verb::Create);
        return if is_undone && !request.has_id_of(note) {
            Step::Forget(index)
        } else {
            Step::Recover(index, *landed)
        };
    }
    let others = cases.iter().zip(bearings).enumerate();
    let settling = others.filter_map(|(index, (case, bearing))| settle(index, case, bearing));
    // A refusal comes last, so that whatever else the request was to replace is void by then.
    match (settling.min_by_key(|step| matches!(step, Step::Refuse(..))), own) {
        (Some(step), _) => step,
        (None, Some((index, Case { state: State::Unknown, .. }))) => Step::Resend(index),
        (None, own) => Step::Send(own.map(|(index, _)| index)),
    }
}

/// The cases whose notes end once the request has been sent: to ask for those actions after
/// that is to ask anew. A second game or top-up would be a second stake, so those keep their notes.
pub fn superseded(request: &Request, cases: &[Case]) -> Vec<usize> {
    let is_superseded = |case: &Case| match (request.bearing(case), case.note.subject.verb) {
        (_, Verb::Create) | (Bearing::Rival, Verb::Fund) => false,
        (bearing, _) => matches!(bearing, Bearing::Rival | Bearing::Earlier) && !case.is_awaited,
    };
    (0..cases.len()).filter(|index| is_superseded(&cases[*index])).collect()
}

/// What must happen to another action's note before the request may be sent.
fn settle(index: usize, case: &Case, bearing: Bearing) -> Option<Step> {
    let Case { note, state, is_awaited, .. } = case;
    match (*state, bearing) {
        (_, Bearing::Same | Bearing::Clash | Bearing::None) => None,
        // A run whose transaction was overtaken is about to sign it anew.
        (State::Unknown | State::Dead, _) if *is_awaited => Some(Step::Wait(index)),
        (State::Unknown, _) => Some(Step::Void(index)),
        (State::Dead, _) => Some(Step::Forget(index)),
        (State::Landed(landed), Bearing::Rival) if note.heard < Heard::AsRefusal => {
            Some(Step::Refuse(index, landed))
        }
        (State::Landed(landed), Bearing::Earlier) if note.heard < Heard::AndWentOn => {
            Some(Step::Tell(index, landed, Heard::AndWentOn))
        }
        (State::Landed(landed), Bearing::OtherStake) => {
            (note.heard < Heard::InPassing).then_some(Step::Tell(index, landed, Heard::InPassing))
        }
        (State::Landed(_), Bearing::Rival | Bearing::Earlier) => None,
    }
}

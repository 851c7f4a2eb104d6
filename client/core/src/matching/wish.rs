//! The game that a player wants, and with whom.

use super::Match;
use crate::{
    address::Address,
    games::{duel::DuelKind, lobby::is_free_for, order::Order, GameView, Kind},
    live::LiveGame,
};
use anyhow::{anyhow, ensure, Context, Result};
use ink::scale::{DecodeAll, Encode};
use inkade_rules::Side;
use inkade_table::duel::Clock;
use inkade_traits::{AccountId, Balance, Text, Timestamp};
use std::fmt;

/// The most that a wish has, encoded.
const MAX_BYTES: usize = 400;

/// How a duel's moves are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub enum Way {
    /// Live, under the site's referee.
    Refereed,
    /// Live, with none.
    Unrefereed,
    /// Each on the chain.
    Chain,
}

impl Way {
    /// That of a game, given what is live of it.
    pub fn of(live: Option<&LiveGame>) -> Self {
        match live.map(LiveGame::referee) {
            Some(Some(_)) => Self::Refereed,
            Some(None) => Self::Unrefereed,
            None => Self::Chain,
        }
    }
}

/// Which game, and at what pace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
#[allow(missing_docs, reason = "they are the arguments of each game's `create`")]
pub enum Play {
    /// `side` is that of whoever opens the table, unless chance decides. A `position` is for a
    /// start that is not the usual one.
    Duel {
        kind: DuelKind,
        clock: Clock,
        way: Way,
        side: Option<Side>,
        position: Option<Text>,
    },
    Race {
        turn_seconds: u32,
    },
}

/// All that players agree to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub struct Terms {
    /// The game.
    pub play: Play,
    /// What each puts in.
    #[codec(compact)]
    pub stake: Balance,
    /// Whether it gives points and changes ratings.
    pub is_ranked: bool,
}

/// With whom.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub enum Party {
    /// Whoever wants the same.
    Anyone,
    /// Those who have been given the link.
    Link {
        /// Who has made it.
        host: AccountId,
        /// What keeps it from being guessed.
        secret: [u8; 12],
    },
    /// These, in the order of their accounts.
    Named(Vec<AccountId>),
}

/// A seek, a link, a challenge or a rematch. Two players who want the same game have the same
/// wish, whoever asked first. As text it is a code in Base58, which a link ends with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub struct Wish {
    /// The terms.
    pub terms: Terms,
    /// The players.
    pub party: Party,
}

impl Terms {
    /// The kind of game.
    pub fn kind(&self) -> Kind {
        match self.play {
            Play::Duel { kind, .. } => kind.into(),
            Play::Race { .. } => Kind::Rhascau,
        }
    }

    /// How many play.
    pub fn seats(&self) -> usize {
        self.kind().describe().seats.unwrap_or_default().into()
    }

    /// Whether it is a duel by correspondence, whose players need not meet to begin it.
    pub fn is_slow(&self) -> bool {
        matches!(self.play, Play::Duel { clock, .. } if clock.is_slow())
    }

    /// The table to open, where chance has given its opener White or not.
    pub fn order(&self, is_white: bool) -> Order {
        match self.play.clone() {
            Play::Race { turn_seconds } => Order::Rhascau { turn_seconds, casual: !self.is_ranked },
            Play::Duel { kind, clock, side, position, .. } => {
                let side = side.unwrap_or(if is_white { Side::White } else { Side::Black });
                Order::duel(kind, side, clock, !self.is_ranked).starting_at(position)
            }
        }
    }

    /// Those of a table that is open, as its opener has them.
    fn of_table(kind: Kind, view: &GameView, way: Way) -> Option<Self> {
        let play = match (view, kind.duel()) {
            (GameView::Duel(view), Some(kind)) => Play::Duel {
                kind,
                clock: view.progress.clock,
                way,
                side: Some(view.progress.creator_side),
                position: Some(view.fen.clone()).filter(|fen| fen.0 != kind.start().fen()),
            },
            (GameView::Rhascau(view), _) => Play::Race { turn_seconds: view.turn_seconds },
            _ => return None,
        };
        Some(Self { play, stake: view.table().min_stake, is_ranked: view.table().ranked })
    }

    /// The same, with another side for whoever opens the table.
    fn with_side(mut self, change: impl FnOnce(Option<Side>) -> Option<Side>) -> Self {
        if let Play::Duel { side, .. } = &mut self.play {
            *side = change(*side);
        }
        self
    }

    /// Whether an open table has these terms, and nobody there has put in less.
    fn are_of(&self, view: &GameView, way: Way) -> bool {
        let is_free = matches!(self.play, Play::Duel { side: None, .. });
        let found = Self::of_table(self.kind(), view, way);
        found.is_some_and(|found| found.with_side(|side| side.filter(|_| !is_free)) == *self)
            && view.table().seats.iter().all(|seat| seat.stake >= self.stake)
    }
}

impl Wish {
    /// A wish, if a game can be played so.
    pub fn new(terms: Terms, party: Party) -> Result<Self> {
        ensure!(terms.is_ranked || terms.stake == 0, "a casual game takes no stakes");
        let (has_side, has_position) = match &terms.play {
            Play::Duel { kind, side, position, .. } => {
                position
                    .iter()
                    .try_for_each(|fen| kind.read_position(&fen.to_string()).map(drop))?;
                (side.is_some(), position.is_some())
            }
            Play::Race { .. } => (false, false),
        };
        ensure!(!(has_position && terms.is_ranked), "a game from a set position is casual");
        match &party {
            Party::Anyone => ensure!(!has_side, "against anyone, chance decides the sides"),
            Party::Link { .. } => {}
            Party::Named(players) => {
                let others = terms.seats() - 1;
                let wanted = if others == 1 { "one other player" } else { "three other players" };
                let are_distinct = players.is_sorted_by(|one, next| one < next);
                ensure!(are_distinct && players.len() == terms.seats(), "name {wanted}");
            }
        }
        Ok(Self { terms, party })
    }

    /// A challenge. Any side in its terms is that of the first of the players.
    pub fn named(terms: Terms, players: &[AccountId]) -> Result<Self> {
        let mut sorted = players.to_vec();
        sorted.sort();
        let is_turned = sorted.first() != players.first();
        Self::new(
            terms.with_side(|side| Some(if is_turned { !side? } else { side? })),
            Party::Named(sorted),
        )
    }

    /// An ended game again, with the sides changed. `start` is the position that a casual duel was given.
    pub fn rematch(kind: Kind, ended: &GameView, way: Way, start: Option<Text>) -> Result<Self> {
        let mut terms = Terms::of_table(kind, ended, way).context("this game has no rematch")?;
        let seats = &ended.table().seats;
        ensure!(ended.table().end().is_some(), "that game is not over");
        ensure!(seats.len() == terms.seats(), "that game was never played");
        // Of unequal bets, the lesser is one that both have made.
        terms.stake = seats.iter().map(|seat| seat.stake).min().unwrap_or_default();
        // A game that was too short for points is unranked only by its end.
        terms.is_ranked =
            start.is_none() && !matches!(ended, GameView::Rhascau(race) if race.casual);
        if let Play::Duel { kind, position, .. } = &mut terms.play {
            *position = start.filter(|fen| fen.0 != kind.start().fen());
        }
        let players = Vec::from_iter(seats.iter().map(|seat| seat.player.wallet));
        Self::named(terms.with_side(|side| Some(!side?)), &players)
    }

    /// Reads its code, or a link that ends with that.
    pub fn parse(text: &str) -> Result<Self> {
        let (code, mut bytes) =
            (text.trim().rsplit('/').next().unwrap_or_default(), [0; MAX_BYTES]);
        let length = bs58::decode(code).onto(&mut bytes).ok();
        let read = length.and_then(|length| Self::decode_all(&mut &bytes[..length]).ok());
        let Self { terms, party } = read.ok_or(anyhow!("that is not a whole link to a game"))?;
        Self::new(terms, party)
    }

    /// Those whom it names. The first of them opens the table.
    pub fn named_players(&self) -> &[AccountId] {
        match &self.party {
            Party::Anyone => &[],
            Party::Link { host, .. } => std::slice::from_ref(host),
            Party::Named(players) => players,
        }
    }

    /// A wallet's side, unless chance decides.
    pub fn side_of(&self, wallet: AccountId) -> Option<Side> {
        let Play::Duel { side, .. } = self.terms.play else { return None };
        side.map(|side| if self.named_players().first() == Some(&wallet) { side } else { !side })
    }

    /// The table that a wallet opens for one who is away, unless this is no duel with someone named.
    pub fn table_for_absent(
        &self,
        wallet: AccountId,
        is_white: bool,
    ) -> Option<(Order, AccountId)> {
        let other = *self.named_players().iter().find(|player| **player != wallet)?;
        let terms = self.terms.clone().with_side(|_| self.side_of(wallet));
        (terms.seats() == 2).then(|| (terms.order(is_white), other))
    }

    /// Whether a wallet that has this wish can take a seat at an open table instead. A table that
    /// offers live play with no referee can also be played on the chain.
    pub fn is_met_by(&self, view: &GameView, way: Way, wallet: AccountId, now: Timestamp) -> bool {
        let (table, named) = (view.table(), self.named_players());
        let Some(opener) = table.seats.first().map(|seat| seat.player.wallet) else { return false };
        let is_theirs = match self.party {
            // Those who sit at a race's table may have gone.
            Party::Anyone => table.invited.is_empty() && self.terms.seats() == 2,
            Party::Link { .. } => false,
            Party::Named(_) => {
                named.contains(&opener)
                    && named.iter().all(|it| *it == opener || table.invited.contains(it))
            }
        };
        let terms = self.terms.clone().with_side(|_| self.side_of(opener));
        is_theirs
            && is_free_for(table, Some(wallet), now)
            && (terms.are_of(view, way) || way == Way::Unrefereed && terms.are_of(view, Way::Chain))
    }

    /// Refuses a match that is not the one that a wallet has wished for.
    pub fn check_match(&self, Match { players, .. }: &Match, wallet: AccountId) -> Result<()> {
        let players = Vec::from_iter(players.iter().map(|player| player.0));
        let is_right = players.len() == self.terms.seats()
            && players.starts_with(self.named_players())
            && players.contains(&wallet);
        ensure!(is_right, "the site has named other players than you agreed to");
        Ok(())
    }

    /// Refuses a table that is not the one of a match.
    pub fn check_table(&self, found: &Match, view: &GameView, way: Way) -> Result<()> {
        let (table, is_white) = (view.table(), found.white);
        let opener = table.seats.first().map(|seat| &seat.player.wallet);
        // A race lists its opener among the guests.
        let guests = table.invited.iter().filter(|guest| Some(*guest) != opener);
        let players = opener.into_iter().chain(guests).copied().map(Address);
        let drawn = if is_white { Side::White } else { Side::Black };
        let terms = self.terms.clone().with_side(|side| side.or(Some(drawn)));
        let is_right = players.eq(found.players.iter().copied()) && terms.are_of(view, way);
        ensure!(is_right, "the table has other terms than you agreed to");
        Ok(())
    }
}

impl fmt::Display for Wish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&bs58::encode(self.encode()).into_string())
    }
}

impl serde::Serialize for Wish {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Wish {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

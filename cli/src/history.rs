//! A duel's moves, rebuilt from its events without an indexer.

use crate::{
    chain::{events_of, Address, Chain, Client, Named},
    contracts::duel,
    games::{Kind, Numbering},
    notation,
};
use anyhow::{bail, Context, Result};
use inkade_rules::{Ending, Side};
use inkade_table::duel::{
    events::{Created, Played},
    Duel, DuelView,
};
use inkade_traits::{AccountId, GameId, Text};
use std::time::{Duration, SystemTime};

/// A duel from its start to now.
#[derive(Debug)]
pub struct History {
    /// The game's number.
    pub id: GameId,
    /// The position that it started from.
    pub start: Text,
    /// Its moves, in order.
    pub moves: Vec<Played>,
    /// The game as it stands.
    pub game: DuelView,
}

impl History {
    /// Walks back from the game's latest move, reading one block for each.
    pub fn fetch(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<Self> {
        let game = chain.ask(duel(contract).game(id))?;
        let (mut block, mut moves) = (game.table.last_block, Vec::new());
        loop {
            let events = chain.events_in(block).with_context(|| {
                format!("cannot read block {block}; an old game needs an archive node")
            })?;
            moves.extend(
                events_of::<Played>(&events, contract).into_iter().rev().filter(|m| m.id == id),
            );
            if let Some(created) =
                events_of::<Created>(&events, contract).into_iter().find(|c| c.id == id)
            {
                moves.reverse();
                return Ok(Self { id, start: created.game.fen, moves, game });
            }
            match moves.last() {
                Some(earliest) if earliest.previous_block < block => {
                    block = earliest.previous_block
                }
                _ => bail!("block {block} lacks the events of game {id}"),
            }
        }
    }

    /// The game as PGN or PDN.
    pub fn record(&self, kind: Kind) -> Result<String> {
        let mut position = kind.position(&self.start.0).map_err(|error| error.refusal())?;
        let numbering = Numbering::new(kind, &*position);
        let mut words = Vec::new();
        for (ply, played) in self.moves.iter().enumerate() {
            let written = position.write(&played.action.to_string());
            position.play(&played.action.0).map_err(|error| error.refusal())?;
            let numbered = ply == 0 || numbering.opens_move(ply);
            words.push(if numbered {
                format!("{} {written}", numbering.label(ply))
            } else {
                written
            });
        }
        words.extend(
            self.game.table.end().map(|end| format!("{{{}}}", notation::words(end.reason))),
        );
        words.push(self.result(kind).into());

        let mut text: String =
            self.tags(kind).iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        let mut line = 80;
        for word in words {
            let wraps = line + 1 + word.len() >= 80;
            line = word.len() + if wraps { 0 } else { line + 1 };
            text.push(if wraps { '\n' } else { ' ' });
            text.push_str(&word);
        }
        Ok(text + "\n")
    }

    fn tags(&self, kind: Kind) -> Vec<(&'static str, String)> {
        let DuelView { table, progress, .. } = &self.game;
        let player = |side| {
            let seat = table.seats.get(usize::from(progress.seat(side)));
            seat.map_or("?".into(), |seat| Address(seat.player.wallet).to_string())
        };
        let date = table.end().map_or("????.??.??".into(), |end| {
            let time = SystemTime::UNIX_EPOCH + Duration::from_millis(end.at);
            humantime::format_rfc3339(time).to_string()[..10].replace('-', ".")
        });
        let clock = progress.clock;
        let mut tags = vec![
            ("Event", format!("Inkade {kind} game {}", self.id)),
            ("Site", "Inkade".into()),
            ("Date", date),
            ("Round", "-".into()),
            ("White", player(Side::White)),
            ("Black", player(Side::Black)),
            ("Result", self.result(kind).into()),
            ("TimeControl", format!("{}+{}", clock.base_seconds, clock.increment_seconds)),
        ];
        if kind == Kind::Checkers {
            tags.push(("GameType", "21".into()));
        }
        if self.start.0 != kind.start().fen() {
            tags.extend([("SetUp", "1".into()), ("FEN", self.start.to_string())]);
        }
        tags
    }

    /// The first figure is the score of the side that usually moves first.
    fn result(&self, kind: Kind) -> &'static str {
        let first = self.game.progress.seat(kind.start().turn());
        match self.game.table.end().map(|end| (end.winner, end.reason)) {
            None | Some((_, Ending::Aborted | Ending::Cancelled)) => "*",
            Some((None, _)) => "1/2-1/2",
            Some((Some(winner), _)) if winner == first => "1-0",
            Some(_) => "0-1",
        }
    }
}

//! A game's past, rebuilt from its events without an indexer.

use crate::{
    chain::{events_of, Address, Chain, Client, Emitted, Named},
    contracts::duel,
    games::duel::{DuelKind, Numbering},
    notation,
};
use anyhow::{Context, Result};
use inkade_rules::{Ending, Side};
use inkade_table::duel::{
    events::{Created, Played},
    Duel, DuelView,
};
use inkade_traits::{AccountId, BlockNumber, GameId, Text};
use std::time::{Duration, SystemTime};

/// The events of a game's blocks, oldest first. `previous` finds in a block's events the
/// `previous_block` of the game's first one there.
pub fn walk_back(
    chain: &mut dyn Chain,
    mut block: BlockNumber,
    previous: impl Fn(&[Emitted]) -> Option<BlockNumber>,
) -> Result<Vec<Emitted>> {
    let mut blocks = Vec::new();
    loop {
        let events = chain.events_in(block).with_context(|| {
            format!("cannot read block {block}; an old game needs an archive node")
        })?;
        let earlier = previous(&events).filter(|earlier| *earlier < block);
        blocks.push(events);
        match earlier {
            Some(earlier) => block = earlier,
            None => return Ok(blocks.into_iter().rev().flatten().collect()),
        }
    }
}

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
        let moves = |events: &[Emitted]| -> Vec<Played> {
            events_of::<Played>(events, contract)
                .into_iter()
                .filter(|played| played.id == id)
                .collect()
        };
        let events = walk_back(chain, game.table.last_block, |events| {
            Some(moves(events).first()?.previous_block)
        })?;
        let created =
            events_of::<Created>(&events, contract).into_iter().find(|created| created.id == id);
        let start = created
            .with_context(|| format!("the node lacks the first events of game {id}"))?
            .game
            .fen;
        Ok(Self { id, start, moves: moves(&events), game })
    }

    /// The game as PGN or PDN.
    pub fn record(&self, kind: DuelKind) -> Result<String> {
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

    fn tags(&self, kind: DuelKind) -> Vec<(&'static str, String)> {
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
        if kind == DuelKind::Checkers {
            tags.push(("GameType", "21".into()));
        }
        if self.start.0 != kind.start().fen() {
            tags.extend([("SetUp", "1".into()), ("FEN", self.start.to_string())]);
        }
        tags
    }

    /// The first figure is the score of the side that usually moves first.
    fn result(&self, kind: DuelKind) -> &'static str {
        let first = self.game.progress.seat(kind.start().turn());
        match self.game.table.end().map(|end| (end.winner, end.reason)) {
            None | Some((_, Ending::Aborted | Ending::Cancelled)) => "*",
            Some((None, _)) => "1/2-1/2",
            Some((Some(winner), _)) if winner == first => "1-0",
            Some(_) => "0-1",
        }
    }
}

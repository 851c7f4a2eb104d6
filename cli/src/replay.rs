//! Plays game records through the contract, on the embedded chain.

use anyhow::{bail, Context, Result};
use inkade_core::{
    call::events_of,
    contracts::duel,
    games::duel::{DuelKind, Numbering},
    notation::{excerpt, records::Record},
};
use inkade_native::{
    chain::{Client, Embedded, Named, Signer},
    deploy,
};
use inkade_rules::Side;
use inkade_table::{
    duel::{Clock, Duel, DuelView},
    events::Ended,
};
use inkade_traits::{AccountId, GameId};

/// What came of one record.
#[derive(Debug)]
pub struct Replayed {
    /// The game as the contract has it, unless it could not be started.
    pub game: Option<DuelView>,
    /// Why the record could not be played to its end.
    pub error: Option<String>,
}

/// A chain with the suite on it, and two players.
pub struct Replayer {
    chain: Embedded,
    pairing: Pairing,
}

impl Replayer {
    /// Deploys the suite, for games of one kind.
    pub fn new(kind: DuelKind) -> Result<Self> {
        let mut chain = Embedded::default();
        let players = ["White", "Black"].map(|name| Signer::funded(&mut chain, name));
        let contract = deploy::fresh(&mut chain, &players[0])?.game(kind)?;
        Ok(Self { chain, pairing: Pairing { kind, contract, players } })
    }

    /// Plays a record until it ends, or until the contract ends the game.
    ///
    /// The chain then forgets it, so that no file uses up memory or the money for deposits.
    pub fn replay(&mut self, record: &Record) -> Result<Replayed> {
        self.chain.and_undo(|chain| self.pairing.replay(chain, record))
    }
}

/// Who plays what, and where.
struct Pairing {
    kind: DuelKind,
    contract: AccountId,
    /// White, then Black.
    players: [Signer; 2],
}

impl Pairing {
    fn replay(&self, chain: &mut Embedded, record: &Record) -> Result<Replayed> {
        let (game, result) = match self.start(chain, record) {
            Err(error) => (None, Err(error)),
            Ok(id) => {
                let result = self.play(chain, id, record).map_err(|error| {
                    match self.kind.likely_variant(record) {
                        Some(variant) => error.context(variant),
                        None => error,
                    }
                });
                (Some(chain.ask(duel(self.contract).game(id))?), result)
            }
        };
        Ok(Replayed { game, error: result.err().map(|error| format!("{error:#}")) })
    }

    fn start(&self, chain: &mut Embedded, record: &Record) -> Result<GameId> {
        if let Some(variant) = self.kind.foreign_variant(record) {
            bail!("the variant {} is not supported", excerpt(variant));
        }
        let fen = record.tag("fen");
        let refused =
            || format!("cannot start from {}", excerpt(fen.unwrap_or("the usual position")));
        if let Some(fen) = fen {
            // The contract would say the same, but cannot be sent a text of any length.
            self.kind.read_position(fen).with_context(refused)?;
        }
        let [white, black] = &self.players;
        let clock = Clock { base_seconds: 3600, increment_seconds: 0 };
        let create = duel(self.contract).create(Side::White, clock, 0, None, fen.map(Into::into));
        let id = chain.send(white, create).with_context(refused)?.value;
        chain.send(black, duel(self.contract).join(id))?;
        Ok(id)
    }

    fn play(&self, chain: &mut Embedded, id: GameId, record: &Record) -> Result<()> {
        let start = chain.ask(duel(self.contract).game(id))?.fen;
        // The local copy only turns written moves into actions.
        let mut position = self.kind.position(&start.0).map_err(|error| error.refusal())?;
        let numbering = Numbering::new(self.kind, &*position);
        for (ply, written) in record.moves.iter().enumerate() {
            let place = || format!("move {} {}", numbering.label(ply), excerpt(written));
            let action = position.read(written).with_context(place)?;
            let mover = &self.players[position.turn() as usize];
            let receipt = chain
                .send(mover, duel(self.contract).play(id, (*action).into()))
                .with_context(place)?;
            if !events_of::<Ended>(&receipt.outcome.events, self.contract).is_empty() {
                return Ok(());
            }
            position
                .play(action.as_bytes())
                .map_err(|error| error.refusal())
                .with_context(place)?;
        }
        match record.fault {
            Some(fault) => bail!("at move {} {fault}", numbering.label(record.moves.len())),
            None => Ok(()),
        }
    }
}

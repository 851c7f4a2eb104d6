use crate::World;
use ::rhascau::{Phase, RhascauView};
use inkade_core::{
    call::Outcome,
    contracts::rhascau,
    games::{
        rhascau::{mover, Turn},
        Kind,
    },
};
use inkade_native::chain::Signer;
use inkade_table::chance::Link;
use inkade_traits::{AccountId, Balance, GameId};

/// The time limit of a turn in a [`RhascauGame`].
pub const TURN_SECONDS: u32 = 120;

/// One race in a [`World`].
#[derive(Clone)]
pub struct RhascauGame {
    /// The contract.
    pub contract: AccountId,
    /// The game.
    pub id: GameId,
    /// The wallets of the four seats, whether or not they have joined.
    pub players: Vec<Signer>,
}

impl RhascauGame {
    /// A race with so many seats taken. With no stake at all it is casual.
    pub fn seat(w: &mut World, stake: Option<Balance>, seats: usize) -> Self {
        let contract = w.game(Kind::Rhascau);
        let players = w.crowd(4);
        let mut id = 0;
        for player in &players[..seats] {
            let chain = stake.map(|_| w.commit(player, contract));
            let value = stake.unwrap_or(0);
            if id == 0 {
                id = w
                    .ok(
                        player,
                        rhascau(contract)
                            .create(TURN_SECONDS, Vec::new(), chain)
                            .transferred_value(value),
                    )
                    .value;
            } else {
                w.ok(player, rhascau(contract).join(id, chain).transferred_value(value));
            }
        }
        Self { contract, id, players }
    }

    /// A committed race whose first turn has come.
    pub fn start(w: &mut World, stake: Balance) -> Self {
        let race = Self::seat(w, Some(stake), 4);
        (0..4).for_each(|seat| drop(race.reveal(w, seat)));
        race
    }

    /// The race as the contract shows it.
    pub fn heat(&self, w: &mut World) -> RhascauView {
        w.view(rhascau(self.contract).game(self.id)).unwrap()
    }

    /// A seat's next link.
    pub fn link(&self, w: &mut World, seat: usize) -> Link {
        let chain = self.heat(w).chains[seat];
        w.link(&self.players[seat], self.contract, &chain)
    }

    /// Reveals a seat's opening link.
    pub fn reveal(&self, w: &mut World, seat: usize) -> Outcome {
        let link = self.link(w, seat);
        w.ok(&self.players[seat], rhascau(self.contract).reveal(self.id, link)).outcome
    }

    /// The mover and its turn, if it is anyone's.
    pub fn turn(&self, w: &mut World) -> Option<(usize, Turn)> {
        let heat = self.heat(w);
        let seat = usize::from(mover(&heat)?);
        let link = (heat.phase == Phase::Link)
            .then(|| w.link(&self.players[seat], self.contract, &heat.chains[seat]));
        Some((seat, Turn::with_link(&heat, link)))
    }

    /// Lets the bot play up to so many turns, each in one call.
    pub fn play(&self, w: &mut World, turns: usize) -> Vec<Outcome> {
        let mut play = |_| {
            let (seat, turn) = self.turn(w)?;
            w.chain().advance(1_000);
            Some(w.ok(&self.players[seat], turn.by_bot().call(self.contract, self.id)).outcome)
        };
        (0..turns).map_while(&mut play).collect()
    }

    /// Waits for the deadline, and has the caller claim it.
    pub fn time_out(&self, w: &mut World, caller: &Signer) -> Outcome {
        let deadline = self.heat(w).table.deadline;
        w.chain().set_time(deadline);
        w.ok(caller, rhascau(self.contract).claim_timeout(self.id)).outcome
    }
}

use crate::World;
use ::gangwars::{Attested, Entry, Format, GangwarsView, Terms};
use inkade_core::{
    call::{Call, Outcome},
    contracts::gangwars,
    due::{Chore, GameRef, Role, View},
    games::Kind,
};
use inkade_native::{
    chain::Signer,
    games::gangwars::roster::{attestor, Roster, Ticket},
    player::Player,
};
use inkade_rules::gangwars::Character;
use inkade_traits::{AccountId, CrateId, GameId, DAY};

/// One battle in a [`World`].
#[derive(Clone)]
pub struct GangwarsGame {
    /// The contract.
    pub contract: AccountId,
    /// The game.
    pub id: GameId,
    /// The wallets of all seats, whether or not they have joined.
    pub players: Vec<Signer>,
    /// The attestor.
    pub attestor: Signer,
}

impl GangwarsGame {
    /// A battle in all modes, with one crate for playing and two more for winning.
    pub fn terms(team_size: u8) -> Terms {
        Terms {
            casual: false,
            format: Format::Full { team_size, modes: Vec::new() },
            registration_seconds: 3_600,
            reveal_seconds: 600,
            max_rounds: None,
            crates_for_playing: 1,
            crates_for_winning: 2,
        }
    }

    /// A character of the sample roster.
    pub fn sample(seat: usize) -> Character {
        Roster::sample().characters[seat].0
    }

    /// Sets the attestor, and creates a battle.
    pub fn create(w: &mut World, terms: Terms) -> Self {
        let contract = w.game(Kind::Gangwars);
        let owner = Signer::named("Owner");
        let attestor = attestor(&owner).unwrap();
        let players = w.crowd(2 * usize::from(terms.format.team_size()));
        w.ok(&owner, gangwars(contract).set_attestor(Some(attestor.account())));
        Self {
            contract,
            id: w.ok(&owner, gangwars(contract).create(terms)).value,
            players,
            attestor,
        }
    }

    /// A battle of sample characters, in which all have revealed.
    pub fn ready(w: &mut World, terms: Terms) -> Self {
        let battle = Self::create(w, terms);
        battle.fill(w, Self::sample);
        (0..battle.players.len()).for_each(|seat| drop(battle.reveal(w, seat)));
        battle
    }

    /// The battle as the contract shows it.
    pub fn view(&self, w: &mut World) -> GangwarsView {
        w.view(gangwars(self.contract).game(self.id)).unwrap()
    }

    /// A character signed for a player, for a day.
    pub fn attest(&self, w: &mut World, player: usize, character: Character) -> Attested {
        let wallet = self.players[player].account();
        let expiry = w.chain().time() + DAY;
        let ticket =
            Ticket::sign(&self.attestor, self.contract, self.id, wallet, character, expiry);
        ticket.unwrap().attested(self.contract, self.id, wallet).unwrap()
    }

    /// A player's entry.
    pub fn entry(
        &self,
        w: &mut World,
        player: usize,
        character: Character,
        spend: Option<CrateId>,
    ) -> Entry {
        let commitment = w.commit(&self.players[player], self.contract);
        Entry::Attested { attested: self.attest(w, player, character), commitment, spend }
    }

    /// Seats a player.
    pub fn join(
        &self,
        w: &mut World,
        player: usize,
        character: Character,
        spend: Option<CrateId>,
    ) -> Outcome {
        let entry = self.entry(w, player, character, spend);
        w.ok(&self.players[player], gangwars(self.contract).join(self.id, entry, 250)).outcome
    }

    /// Takes the seats that are left.
    pub fn fill(&self, w: &mut World, character: impl Fn(usize) -> Character) -> Vec<Outcome> {
        (self.view(w).tickets.len()..self.players.len())
            .map(|seat| self.join(w, seat, character(seat), None))
            .collect()
    }

    /// Reveals a seat's secret.
    pub fn reveal(&self, w: &mut World, seat: usize) -> Outcome {
        let chain = self.view(w).tickets[seat].chain;
        let link = w.link(&self.players[seat], self.contract, &chain);
        w.ok(&self.players[seat], gangwars(self.contract).reveal(self.id, link)).outcome
    }

    /// Has the caller send all that is due.
    pub fn run(&self, w: &mut World, caller: &Signer) -> Vec<Outcome> {
        std::iter::from_fn(|| {
            let call = due_in_battle(self.contract, self.id, &self.view(w), w.chain().time())?;
            Some(w.ok(caller, call).outcome)
        })
        .collect()
    }
}

/// The call that takes a battle on towards its end and that anyone may send, if one is due.
pub fn due_in_battle(
    contract: AccountId,
    id: u32,
    view: &GangwarsView,
    now: u64,
) -> Option<Call<Result<(), ::gangwars::GangwarsError>>> {
    let due = view.due(Role::Anyone, now).call().filter(|due| due.chore != Chore::Report)?;
    let nobody = Player::alone(&Signer::from_suri("//Nobody").unwrap());
    let call = due.call(GameRef { contract, id }, &nobody, &mut || Ok([0; 16])).unwrap();
    Some(Call::from(call.raw))
}

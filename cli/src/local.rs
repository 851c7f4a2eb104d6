//! The suite on the embedded chain, with people to play in it.

use ::gangwars::{Attested, Entry};
use anyhow::Result;
use inkade_core::{
    contracts::{gangwars, solitaire},
    games::Kind,
    secrets::{Root, Secrets},
};
use inkade_native::{
    chain::{Client, Embedded, Signer, TOKEN},
    channel::{self, Terms},
    deploy::{self, Suite},
    games::{
        gangwars::roster::{attestor, Ticket},
        solitaire::dealer::Dealer,
    },
    player::Player,
};
use inkade_rules::gangwars::Character;
use inkade_traits::{AccountId, CrateId, GameId, DAY};

/// The players: enough for the largest battle.
pub const NAMES: [&str; 10] =
    ["Alice", "Bob", "Carol", "Dave", "Eve", "Frank", "Grace", "Heidi", "Ivan", "Judy"];

/// A deployed suite, whose owner is also its dealer and its attestor.
pub struct Local {
    /// The chain.
    pub chain: Embedded,
    /// The contracts.
    pub suite: Suite,
    /// Their owner.
    pub owner: Signer,
    /// One for each of [`NAMES`], with 1,000 tokens of which 900 are in a channel.
    pub players: Vec<Player>,
    /// The dealer of solitaire.
    pub dealer: Dealer,
}

impl Local {
    /// Deploys the suite, and opens the channels.
    pub fn new() -> Result<Self> {
        let mut chain = Embedded::default();
        let owner = Signer::funded(&mut chain, "Owner");
        let suite = deploy::fresh(&mut chain, &owner)?;
        let manager = suite.manager()?;
        let cards = suite.game(Kind::Solitaire)?;
        chain.send(&owner, solitaire(cards).list_dealer(owner.account(), true))?;
        chain.send(
            &owner,
            gangwars(suite.game(Kind::Gangwars)?).set_attestor(Some(attestor(&owner)?.account())),
        )?;

        let deposit = 900 * TOKEN;
        let expires_at = chain.time() + 365 * DAY;
        let terms = Terms { deposit, float: 2 * TOKEN, daily_allowance: deposit, expires_at };
        let mut players = Vec::new();
        for name in NAMES {
            let key = Signer::funded(&mut chain, name);
            let burner = Signer::named(&format!("{name}'s burner"));
            chain.send(&key, channel::open(manager, key.account(), &burner, terms)?)?;
            let root = Some(Root::for_burner(&key, burner.account()));
            players.push(Player { burner: Some(burner), root, ..Player::of_wallet(&key, manager) });
        }
        Ok(Self { dealer: Dealer::new(owner.clone(), cards), chain, suite, owner, players })
    }

    /// What an account is called.
    pub fn name(&self, wallet: AccountId) -> &'static str {
        self.players
            .iter()
            .position(|player| player.wallet == wallet)
            .map_or("The house", |index| NAMES[index])
    }

    /// Lets the dealer answer every game that waits on it.
    pub fn deal(&mut self, rng: &mut fastrand::Rng) -> Result<()> {
        let served = self.dealer.serve(&mut self.chain, || Ok(rng.u128(..).to_le_bytes()))?;
        served.into_iter().try_for_each(|game| game.result)
    }

    /// A character that the attestor has signed for a player in a battle.
    pub fn attest(
        &mut self,
        player: &Player,
        id: GameId,
        character: Character,
    ) -> Result<Attested> {
        let (contract, expiry) = (self.suite.game(Kind::Gangwars)?, self.chain.time() + DAY);
        let ticket =
            Ticket::sign(&attestor(&self.owner)?, contract, id, player.wallet, character, expiry)?;
        ticket.attested(contract, id, player.wallet)
    }

    /// A player's entry for a battle, with a character that the attestor has signed.
    pub fn entry(
        &mut self,
        player: &Player,
        id: GameId,
        character: Character,
        spend: Option<CrateId>,
        rng: &mut fastrand::Rng,
    ) -> Result<Entry> {
        let contract = self.suite.game(Kind::Gangwars)?;

        let commitment = player.commit(contract, rng.u128(..).to_le_bytes())?;
        Ok(Entry::Attested { attested: self.attest(player, id, character)?, commitment, spend })
    }
}

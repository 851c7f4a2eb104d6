//! What the arcade calls games, players and amounts.

use super::Backend;
use crate::local::NAMES;
use inkade_core::{address::Address, due::GameRef, games::Kind, notation::excerpt};
use inkade_traits::{AccountId, Balance};

impl Backend {
    /// What a game is called, such as `chess #1`, or in a retired contract `chess #1 (old)`.
    pub fn label(&self, kind: Kind, GameRef { contract, id }: GameRef) -> String {
        format!("{kind} #{id}{}", if contract == self.contract(kind) { "" } else { " (old)" })
    }

    /// Who the user is and has how much, for the top row.
    pub fn banner(&self) -> String {
        let place = if self.is_embedded() { "play money" } else { "on a node" };
        match self.players.first() {
            Some(user) => {
                format!("{} · {} · {place}", self.name(user.wallet), self.amount(self.balance))
            }
            None => format!("watching {place}"),
        }
    }

    /// An amount, rounded down to hundredths if it is more than a token.
    pub fn amount(&self, amount: Balance) -> String {
        let step = if amount > self.token.one() { (self.token.one() / 100).max(1) } else { 1 };
        self.token.show(amount / step * step)
    }

    pub fn name(&self, wallet: AccountId) -> String {
        let address = Address(wallet).to_string();
        let bots = self.site().map_or(Vec::new(), |site| site.about.bots);
        let bot = bots.iter().find(|bot| bot.wallet.0 == wallet);
        match (self.index_of(wallet).filter(|_| self.is_embedded()), bot) {
            (Some(index), _) => NAMES[index].into(),
            (_, Some(bot)) => format!("{} bot", excerpt(&bot.level)),
            _ => format!("{}…{}", &address[..5], &address[address.len() - 3..]),
        }
    }
}

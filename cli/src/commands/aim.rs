//! Which of a game's contracts a command is for.

use anyhow::{anyhow, Result};
use inkade_core::{address::parse_address, games::Kind};
use inkade_native::{editions::Editions, failure::Code, session::Session, stderr};
use inkade_traits::{AccountId, GameId};

/// What a command is about.
#[derive(Clone, Copy)]
pub enum Aim {
    /// A new game or seat, which only the current contract gives, or no game at all.
    Current,
    /// It reads a game.
    Reads(GameId),
    /// It acts in a game.
    Acts(GameId),
}

pub trait Aimed {
    fn aim(&self) -> Aim;
}

#[derive(Clone, Copy, clap::Args)]
pub struct Choice {
    /// Which of the game's contracts, from 1 for the oldest [default: the one that has your game]
    #[arg(long, global = true, value_name = "N", conflicts_with = "contract")]
    edition: Option<usize>,
    /// The game's contract, by its address.
    #[arg(long, global = true, value_name = "ADDRESS", value_parser = parse_address)]
    contract: Option<AccountId>,
}

impl Choice {
    /// Whether the user has named a contract.
    pub fn is_made(self) -> bool {
        self.edition.is_some() || self.contract.is_some()
    }

    /// The contract, and all of its kind unless it was named by its address.
    pub fn resolve(
        self,
        session: &mut Session,
        name: &str,
        aim: Aim,
    ) -> Result<(AccountId, Editions)> {
        if let Some(contract) = self.contract {
            return Ok((
                contract,
                Editions { kind: Kind::of_game(name), name: name.into(), all: Vec::new() },
            ));
        }
        let editions = session.editions(name)?;
        let edition = match (self.edition, aim) {
            (Some(number), _) => editions.numbered(number)?,
            (None, Aim::Current) => editions.current()?,
            (None, Aim::Reads(id) | Aim::Acts(id)) => {
                let wallet = session.wallet().ok();
                let meant =
                    editions.meant(&mut session.node, id, wallet, matches!(aim, Aim::Reads(_)))?;
                if let [_, _, ..] = meant[..] {
                    let flags = meant.iter().map(|it| format!("--edition {}", it.number));
                    let doubt = format!(
                        "you have a game {id} under way in several contracts of {name}; give {}",
                        Vec::from_iter(flags).join(" or ")
                    );
                    match aim {
                        Aim::Acts(_) => return Err(Code::Usage.of(anyhow!(doubt))),
                        _ => stderr::say(format_args!("This is the newest: {doubt}.")),
                    }
                }
                meant[0]
            }
        };
        Ok((edition.contract, editions))
    }
}

//! A tournament's terms as they are typed, for one event or for a site's fixture.

use anyhow::{Context, Result};
use clap::Parser;
use inkade_core::{
    text::parse_seconds,
    token::Token,
    tournament::proposal::{parse_prizes, Proposal},
};
use inkade_native::failure::{Code, WithCode};
use inkade_rules::tournament::System;
use inkade_server::Fixture;
use inkade_table::duel::Clock;

#[derive(Clone, Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("system").required(true))]
pub struct Terms {
    /// The duel: chess, checkers, or another that the suite lists.
    game: String,
    /// A Swiss of so many rounds, for up to 64. It has half as many rounds as players at most.
    #[arg(long, group = "system", value_name = "ROUNDS")]
    swiss: Option<u8>,
    /// Everyone meets everyone, for up to 16.
    #[arg(long, group = "system")]
    round_robin: bool,
    /// Its name [default: that of its game and its system]
    #[arg(long)]
    title: Option<String>,
    /// What each player puts into the pot.
    #[arg(long, value_name = "AMOUNT", default_value = "0")]
    entry: String,
    /// Each place's share of the pot, in percent.
    #[arg(long, value_name = "SHARES", default_value = "50,30,20")]
    prizes: String,
    /// Each side's time.
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = parse_seconds)]
    clock: u32,
    /// The time gained with each move.
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = parse_seconds)]
    increment: u32,
    /// Make each move on the chain, even at a site that has a referee.
    #[arg(long)]
    on_chain: bool,
    /// How long a round waits for a player [default: 2m if live, 1d if the clock has days, else 10m]
    #[arg(long, value_name = "TIME", value_parser = parse_seconds)]
    window: Option<u32>,
}

impl Terms {
    pub fn proposal(&self, token: &Token) -> Result<Proposal> {
        Ok(Proposal {
            game: self.game.clone(),
            title: self.title.clone(),
            system: self.swiss.map_or(System::RoundRobin, |rounds| System::Swiss { rounds }),
            clock: Clock { base_seconds: self.clock, increment_seconds: self.increment },
            entry: token.parse(&self.entry).code(Code::Usage)?,
            prizes: parse_prizes(&self.prizes).code(Code::Usage)?,
            window_seconds: self.window,
            is_on_chain: self.on_chain,
        })
    }
}

#[derive(Clone, Parser)]
#[command(name = "--tournament", no_binary_name = true, disable_help_flag = true)]
struct Typed {
    day: String,
    time: String,
    #[command(flatten)]
    terms: Terms,
}

/// The tournaments that a site holds.
#[derive(clap::Args)]
pub struct Fixtures {
    /// Hold a tournament each day or week, at a time in UTC and on the terms of `tournament create`:
    /// "friday 19:00 chess --swiss 5 --entry 10". It can be given several times.
    #[arg(long, value_name = "WHEN AND WHAT", value_parser = parse_fixture)]
    tournament: Vec<Typed>,
}

fn parse_fixture(text: &str) -> Result<Typed> {
    Ok(Typed::try_parse_from(shlex::split(text).context("a quotation mark is not closed")?)?)
}

impl Fixtures {
    pub fn read(&self, token: &Token) -> Result<Vec<Fixture>> {
        let read = |it: &Typed| {
            let fixture = Fixture::new(&it.day, &it.time, it.terms.proposal(token)?)?;
            let nobody = [0; 32].into();
            let terms = fixture.proposal.terms(nobody, Some(nobody), 1);
            terms.check(0).map_err(|error| inkade_core::wording::Explain::refusal(&error))?;
            anyhow::Ok(fixture)
        };
        self.tournament
            .iter()
            .map(read)
            .collect::<Result<_>>()
            .context("--tournament")
            .code(Code::Usage)
    }
}

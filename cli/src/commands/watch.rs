//! `inkade watch`.

use super::output::Reply;
use crate::events::Reader;
use anyhow::Result;
use inkade_core::{
    address::{bytes, Address},
    call::{events_of, game_in, Emitted},
    contracts::gangwars,
    games::Kind,
    tournament::KIND,
};
use inkade_native::{
    bundle,
    bundle::Bundle,
    chain::{
        node::{Block, Follower, News},
        Chain, Client,
    },
    contracts::directory,
    duty::{keep_up, Desk, Duty, State, PACE},
    session::{Options, Session},
};
use inkade_traits::{AccountId, BlockNumber, GameId};
use rank_registry::events::Awarded;
use serde_json::json;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// Only this kind of game, and its awards of points [default: every contract]
    game: Option<Kind>,
    /// Only this game: yours, or else the newest with this id.
    id: Option<GameId>,
    /// Begin with this block [default: the next]
    #[arg(long, value_name = "BLOCK")]
    from: Option<BlockNumber>,
    /// Stop after this block [default: never]
    #[arg(long, value_name = "BLOCK")]
    to: Option<BlockNumber>,
}

struct Source {
    name: &'static str,
    contract: AccountId,
    reader: Reader,
}

struct Watch {
    args: Args,
    json: bool,
    sources: Vec<Source>,
    /// The contract of the game that is asked for.
    meant: Option<AccountId>,
    follower: Follower,
    /// Why nothing more can be printed.
    failure: Option<anyhow::Error>,
}

pub fn run(args: Args, options: Options, json: bool) -> Result<ExitCode> {
    let session = &mut Session::open(options)?;
    let follower = args
        .from
        .map_or_else(|| Follower::from_now(&session.node), |from| Ok(Follower::from_block(from)))?;
    let meant = match (args.game, args.id) {
        (Some(kind), Some(id)) => {
            let wallet = session.wallet().ok();
            Some(
                session.editions(kind.name())?.meant(&mut session.node, id, wallet, true)?[0]
                    .contract,
            )
        }
        (kind, _) => kind.map(|kind| session.game(kind)).transpose()?,
    };
    // A script must hear at once of a block that the node no longer has.
    if args.from.is_some_and(|from| session.node.best_block().is_ok_and(|best| from <= best)) {
        session.node.events_in(follower.next)?;
    }
    session.manager()?;
    let mut watch = Watch { args, json, sources: Vec::new(), meant, follower, failure: None };
    keep_up(&mut watch, session, &Desk::new("watch"), PACE);
    watch.failure.map_or(Ok(ExitCode::SUCCESS), Err)
}

impl Watch {
    fn line(&self, block: BlockNumber, event: &Emitted) -> Option<Reply> {
        let source = self.sources.iter().find(|source| bytes(source.contract) == event.contract)?;
        let award = events_of::<Awarded>(std::slice::from_ref(event), source.contract).pop();
        let (kind, contract, id) = match award {
            Some(award) => (Kind::named(&award.kind), award.game, Some(award.id)),
            None => (
                Kind::named(source.name),
                source.contract,
                Kind::named(source.name).and(game_in(event)),
            ),
        };
        let is_wanted = self.args.game.is_none_or(|game| kind == Some(game))
            && self.args.id.is_none_or(|wanted| id == Some(wanted) && self.meant == Some(contract));
        let (name, fields) = source.reader.read(event).unwrap_or_else(|_| {
            (
                "Unknown",
                [("data".into(), format!("0x{}", hex::encode(&event.data)).into())]
                    .into_iter()
                    .collect(),
            )
        });
        // The whole game of a `Created` is too long for a line that people read.
        let brief = fields
            .iter()
            .filter(|(name, value)| *name != "id" && !(*name == "game" && value.is_object()));
        let brief = String::from_iter(brief.map(|(name, value)| format!(" {name}={value}")));
        let subject = format!(
            "{}{}",
            kind.map_or(source.name, Kind::name),
            id.map(|id| format!(" {id}")).unwrap_or_default()
        );
        let json = json!({
            "block": block,
            "event": name,
            "source": source.name,
            "contract": Address(source.contract),
            "game": kind.map(Kind::name),
            "id": id,
            "fields": fields,
        });
        is_wanted.then(|| Reply::new(format!("{block:>7}  {subject:<16}{name}{brief}"), json))
    }
}

impl Duty for Watch {
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        let manager = session.manager()?;
        let mut contracts = vec![
            ("manager", manager, bundle::MANAGER),
            ("rank-registry", session.registry()?, bundle::REGISTRY),
        ];
        for listed in directory(&mut session.node, manager)? {
            if listed.kind == KIND {
                contracts.push((KIND, listed.contract, bundle::TOURNAMENT));
            }
            let Some(kind) = Kind::named(&listed.kind) else { continue };
            contracts.push((kind.name(), listed.contract, Bundle::of(kind)));
            if kind == Kind::Gangwars {
                let crates = session.node.view(gangwars(listed.contract).partners())?.crates;
                contracts.push(("lootcrate", crates, bundle::CRATES));
            }
        }
        let token = session.node.token();
        let source = |(name, contract, bundle)| {
            Ok(Source { name, contract, reader: Reader::new(bundle, token.clone())? })
        };
        self.sources = contracts.into_iter().map(source).collect::<Result<_>>()?;
        Ok(())
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        while self.args.to.is_none_or(|to| self.follower.next <= to) {
            let (lines, has_listing) = match self.follower.poll(&session.node)? {
                None => return Ok(Some(State::On)),
                Some(News::Block(Block { head, events, .. })) => (
                    Vec::from_iter(events.iter().filter_map(|event| self.line(head.number, event))),
                    !events_of::<manager::events::GameListed>(&events, self.sources[0].contract)
                        .is_empty(),
                ),
                Some(News::Retracted(block)) => {
                    let json = json!({ "block": block, "event": "Retracted", "source": null, "contract": null, "game": null, "id": null, "fields": {} });
                    (
                        vec![Reply::new(
                            format!("{block:>7}  A fork has replaced this block."),
                            json,
                        )],
                        false,
                    )
                }
            };
            self.failure = lines.iter().try_for_each(|line| line.print(self.json)).err();
            if self.failure.is_some() {
                break;
            }
            anyhow::ensure!(!has_listing, inkade_native::scout::Outdated);
        }
        Ok(None)
    }
}

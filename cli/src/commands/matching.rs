//! The commands by which players of duels and races find each other at a site.

use super::{
    aim::{Aim, Aimed},
    duel::side_parser,
    output::{confirm, Reply},
    table::Run,
};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    address::Address,
    due::Chore,
    engine::{rematch, seating::Seating},
    live::suits,
    matching::{Offer, Party, Play, Standing, Terms, Way, Wish},
    names::{person, Who},
    text::{moment, parse_seconds, span},
    token::Token,
};
use inkade_native::{
    chain::{block_on, Chain, Host},
    live::LiveSetup,
    matching::{Line, Meeting},
    secrets::random,
    site::Site,
    stderr,
};
use inkade_rules::Side;
use inkade_table::{duel::Clock, millis};
use inkade_traits::{Balance, GameId, Text};

#[derive(Debug, clap::Subcommand)]
pub enum Meet<T: Pace> {
    /// Wait at a site for anyone who wants the same game. Nothing is staked until all are there.
    Seek {
        #[command(flatten)]
        pace: T,
        #[command(flatten)]
        stakes: Stakes,
    },
    /// Ask players at a site for a game and wait for them. With none named, print a link to send.
    Challenge {
        /// Their names or wallets.
        #[arg(value_name = "PLAYER", value_parser = Who::parse)]
        players: Vec<Who>,
        #[command(flatten)]
        pace: T,
        #[command(flatten)]
        stakes: Stakes,
    },
    /// Take up a link, or wait for a player's challenge and accept it.
    Accept {
        /// The link, or the player's name or wallet.
        #[arg(value_name = "LINK_OR_PLAYER")]
        from: String,
        /// The game's stake, if it has one.
        #[arg(long, value_name = "AMOUNT")]
        stake: Option<String>,
        /// Accept a live game with no referee, for which you must stay until it is settled.
        #[arg(long)]
        no_referee: bool,
    },
    /// Offer an ended game again with the sides changed, or accept that offer.
    Rematch {
        id: GameId,
        /// The game's stake, if it has one.
        #[arg(long, value_name = "AMOUNT")]
        stake: Option<String>,
    },
}

#[derive(Debug, clap::Args)]
pub struct Stakes {
    /// What each player puts in.
    #[arg(long, value_name = "AMOUNT", default_value = "0", conflicts_with = "casual")]
    stake: String,
    /// No stakes, no points, and no change to a rating.
    #[arg(long, visible_alias = "unrated")]
    casual: bool,
}

/// The options that say how a kind of game is played. Their defaults are the app's.
pub trait Pace: clap::Args {
    fn play(self, run: &mut Run) -> Result<Play>;
}

#[derive(Debug, clap::Args)]
pub struct DuelTerms {
    /// Each side's time, from 1m to 30d.
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = parse_seconds)]
    clock: u32,
    /// The time gained with each move.
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_seconds)]
    increment: u32,
    /// Make each move on the chain [default: live, if the clock is fast and the site has a referee]
    #[arg(long)]
    on_chain: bool,
    /// In a challenge: your side [default: by chance]
    #[arg(long, ignore_case = true, value_parser = side_parser())]
    side: Option<Side>,
    /// Start from this position.
    #[arg(long, requires = "casual")]
    fen: Option<String>,
}

impl Pace for DuelTerms {
    fn play(self, run: &mut Run) -> Result<Play> {
        let (kind, contract) = (run.kind.duel().context("this game is not for two")?, run.contract);
        let clock = Clock { base_seconds: self.clock, increment_seconds: self.increment };
        let is_live = !self.on_chain
            && suits(clock)
            && LiveSetup::of(run.session)?.referee(run.node(), contract)?.is_some();
        let position = self.fen.map(|fen| kind.read_position(&fen)).transpose()?;
        let position = position.map(|it| Text(it.fen())).filter(|it| it.0 != kind.start().fen());
        let way = if is_live { Way::Refereed } else { Way::Chain };
        Ok(Play::Duel { kind, clock, way, side: self.side, position })
    }
}

#[derive(Debug, clap::Args)]
pub struct RaceTerms {
    /// The time for a turn, from 1m to 1h.
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = parse_seconds)]
    turn: u32,
}

impl Pace for RaceTerms {
    fn play(self, _: &mut Run) -> Result<Play> {
        Ok(Play::Race { turn_seconds: self.turn })
    }
}

impl<T: Pace> Aimed for Meet<T> {
    fn aim(&self) -> Aim {
        match *self {
            Self::Rematch { id, .. } => Aim::Reads(id),
            _ => Aim::Current,
        }
    }
}

fn terms(run: &mut Run, pace: impl Pace, Stakes { stake, casual }: Stakes) -> Result<Terms> {
    Ok(Terms { play: pace.play(run)?, stake: run.session.amount(&stake)?, is_ranked: !casual })
}

fn describe(Terms { play, stake, is_ranked }: &Terms, token: &Token) -> String {
    let pace = match play {
        Play::Race { turn_seconds } => format!("{} a turn", span(millis(*turn_seconds))),
        Play::Duel { clock, way, position, .. } => format!(
            "{} and {} a move, {}{}",
            span(millis(clock.base_seconds)),
            span(millis(clock.increment_seconds)),
            match way {
                Way::Refereed => "live",
                Way::Unrefereed => "live with no referee",
                Way::Chain => "on the chain",
            },
            position.as_ref().map(|fen| format!(", from {fen}")).unwrap_or_default()
        ),
    };
    format!("{pace}, {}, for {}", if *is_ranked { "ranked" } else { "casual" }, token.show(*stake))
}

/// Refuses a stake that others have chosen, unless the player has typed just that.
fn consent(run: &mut Run, typed: Option<String>, stake: Balance) -> Result<()> {
    let number = run.node().token().number(stake);
    let typed = run.consent(typed.as_deref(), "--stake", stake)?;
    ensure!(typed == stake, "this game's stake is {number}, and not what --stake says");
    Ok(())
}

fn news(site: &Site, standing: &Standing) -> Option<String> {
    let list = |wallets: &[Address]| {
        let people = site.people(&Vec::from_iter(wallets.iter().map(|wallet| wallet.0)));
        let name = |it: &Address| {
            person(&people, it.0).map_or(it.to_string(), |who| format!("{who} {it}"))
        };
        Vec::from_iter(wallets.iter().map(name)).join(", ")
    };
    Some(match standing {
        Standing::Waiting { held_until: Some(time), .. } => {
            format!(
                "You left a match just now, so nobody is matched with you before {}.",
                moment(*time)
            )
        }
        Standing::Waiting { away, .. } if !away.is_empty() => {
            format!("Not at the site: {}.", list(away))
        }
        Standing::Matched(found) => format!("Taking the seats of {}.", list(&found.players)),
        Standing::CalledOff { absent } => format!("Did not come: {}. Waiting again.", list(absent)),
        _ => return None,
    })
}

impl<T: Pace> Meet<T> {
    pub fn run(self, run: &mut Run) -> Result<Reply> {
        let (site, player, kind) = (run.session.require_site()?, run.player()?, run.kind);
        let line = Line::open(&site, &player)?;
        let wish = match self {
            Self::Seek { pace, stakes } => Wish::new(terms(run, pace, stakes)?, Party::Anyone)?,
            Self::Challenge { players, pace, stakes } if players.is_empty() => {
                let party = Party::Link { host: player.wallet, secret: random()? };
                let wish = Wish::new(terms(run, pace, stakes)?, party)?;
                stderr::say(format_args!(
                    "Send this link: {}",
                    site.link(&format!("/meet/{wish}"))
                ));
                wish
            }
            Self::Challenge { players, pace, stakes } => {
                let others = players.iter().map(|who| run.session.wallet_of(who));
                let players =
                    [Ok(player.wallet)].into_iter().chain(others).collect::<Result<Vec<_>>>()?;
                Wish::named(terms(run, pace, stakes)?, &players)?
            }
            Self::Accept { from, stake, no_referee } => {
                let wish = match from.contains('/') {
                    true => Wish::parse(&from)?,
                    false => {
                        let from = Address(run.session.wallet_of(&Who::parse(&from)?)?);
                        stderr::say("Waiting for that player's challenge.");
                        let is_it = |it: &Offer| {
                            it.from.contains(&from)
                                && it.wish.terms.kind() == kind
                                && it.wish.named_players().contains(&from.0)
                        };
                        line.wait(|view| view.challenges.into_iter().find(is_it))?.wish
                    }
                };
                ensure!(wish.terms.kind() == kind, "that link is for {}", wish.terms.kind());
                consent(run, stake, wish.terms.stake)?;
                let is_bare = matches!(wish.terms.play, Play::Duel { way: Way::Unrefereed, .. });
                ensure!(
                    !is_bare || no_referee,
                    "that game is live with no referee; add --no-referee"
                );
                let question =
                    format!("It is {}. Accept?", describe(&wish.terms, &run.node().token()));
                ensure!(wish.terms.stake == 0 || confirm(&question)?, "nothing was staked");
                wish
            }
            Self::Rematch { id, stake } => {
                let game_ref = run.game_ref(id);
                let wish = block_on(rematch(&Host::new(run.node()), kind, game_ref))?;
                consent(run, stake, wish.terms.stake)?;
                (run.contract, run.is_chosen) = (run.session.game(kind)?, false);
                wish
            }
        };
        let terms = describe(&wish.terms, &run.node().token());
        stderr::say(format_args!(
            "Waiting for {kind}: {terms}. Nothing is staked until all are there, so until then Ctrl-C costs nothing."
        ));
        // A bot answers no challenge, and a slow game's link need not wait for its host.
        let named =
            Vec::from_iter(wish.named_players().iter().copied().filter(|it| *it != player.wallet));
        let is_slow_link = wish.terms.is_slow() && matches!(wish.party, Party::Link { .. });
        let is_absent = matches!(&site.people(&named)[..], [it] if wish.terms.seats() == 2 && (it.bot || is_slow_link && !it.online));
        let (node, contract, live) =
            (run.node().clone(), run.contract, LiveSetup::of(run.session)?);
        let sit = &mut |seating: &Seating| {
            // A match that was called off has had its seat back.
            run.session.finish()?;
            let id = run.sit(seating)?;
            stderr::say(format_args!("You sit at game {id}. Until it begins, `inkade {kind} leave {id}` gives the seat up."));
            Ok(id)
        };
        let tell =
            &mut |standing: &Standing| news(&site, standing).into_iter().for_each(stderr::say);
        let mut meeting = Meeting { wish, line, node, player, live, contract, sit, tell };
        let id = if is_absent { meeting.open_for_absent() } else { meeting.pursue() }?;
        run.chores(id, &[Chore::Reveal])?;
        run.show(id)
    }
}

//! The user's payment channel.

use super::{
    canvas::{centre, Canvas, FAINT},
    input::{Input, Key},
    screen::{Job, Screen, Step},
    venue::Venue,
};
use crate::{
    chain::{Address, Client},
    contracts::manager,
    session::{Opening, Session},
};
use anyhow::{Context, Result};
use inkade_core::{call::AnyCall, text::moment};
use inkade_traits::{AccountId, Balance};
use manager::Channel;
use ratatui::{crossterm::event::KeyCode, layout::Rect, style::Stylize, text::Line};

const THIRTY_DAYS: u32 = 30 * 86_400;

/// The channel, and what its burner holds.
#[derive(Default)]
pub struct ChannelScreen(Option<(Channel, Balance)>);

/// The job of changing the channel on a node, after which the burner is read anew.
fn changing(change: impl FnOnce(&mut Session, AccountId) -> Result<()> + 'static) -> Job {
    Box::new(|venue| {
        let hub = venue.user()?.manager;
        let session = venue.session().context("the embedded chain's channel stays open")?;
        change(session, hub)?;
        session.finish()?;
        venue.players = vec![session.player(hub)?];
        Ok(Step::Stay)
    })
}

impl ChannelScreen {
    pub fn open(venue: &mut Venue) -> Result<Step> {
        let mut screen = Self::default();
        screen.refresh(venue)?;
        Ok(Step::Open(Box::new(screen)))
    }

    fn put_in(&self, deposit: Balance, venue: &Venue) -> Result<Step> {
        let shown = venue.token.show(deposit);
        let question = format!("Put {shown} into your channel? Closing it gives that back.");
        let call = AnyCall::new(manager(venue.user()?.manager).top_up()).paying(deposit);
        let job: Job = match self.0 {
            None => changing(move |session, hub| {
                let opening = Opening {
                    deposit,
                    float: None,
                    allowance: None,
                    expires_in_seconds: THIRTY_DAYS,
                    released_as: None,
                };
                session.open_channel(hub, opening)
            }),
            Some(_) if venue.is_embedded() => {
                Box::new(move |venue| venue.send_as_wallet(&call).map(|()| Step::Stay))
            }
            Some(_) => changing(move |session, hub| {
                session.fund_channel(hub, format!("a top-up of {shown}"), &call)
            }),
        };
        Ok(Step::Ask(question, job))
    }
}

impl Screen for ChannelScreen {
    fn title(&self) -> String {
        "channel".into()
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        let user = venue.user()?;
        let channel = venue.chain().view(manager(user.manager).channel(user.wallet))?;
        let held = channel.map(|channel| venue.chain().balance(channel.burner)).transpose()?;
        self.0 = channel.zip(held);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        let inner = canvas.panel(centre(area, 68, 12), "Your channel");
        let facts = self.0.map_or(
            vec!["You have no channel, so your wallet signs each move.".into()],
            |(channel, held)| {
                vec![
                    format!("Channel    {}", venue.amount(channel.balance)),
                    format!("Burner     {}", Address(channel.burner)),
                    format!("It holds   {}", venue.amount(held)),
                    format!(
                        "Allowance  {} a day, {} left today",
                        venue.amount(channel.daily_allowance),
                        venue.amount(channel.allowance_left(venue.now))
                    ),
                    format!(
                        "{}    {}",
                        if venue.now < channel.expires_at { "Expires" } else { "Expired" },
                        moment(channel.expires_at)
                    ),
                ]
            },
        );
        let note = "A channel pays a throwaway key, the burner, which takes your seats and signs your moves. Prizes and points still go to your wallet.";
        canvas.wrap(
            inner,
            Vec::from_iter(
                facts.into_iter().map(Line::raw).chain(["".into(), note.fg(FAINT).into()]),
            ),
        );
    }

    fn keys(&self, venue: &Venue) -> Vec<Key> {
        let close = (self.0.is_some() && !venue.is_embedded()).then(|| Key::letter('x', "close"));
        let put_in = Key::ENTER.does(if self.0.is_some() { "top up" } else { "open" });
        [put_in].into_iter().chain(close).chain([Key::ESCAPE.does("back")]).collect()
    }

    fn input(&mut self, input: Input, venue: &mut Venue) -> Result<Step> {
        Ok(match input {
            Input::Key(KeyCode::Enter) => Step::Prompt("How much"),
            Input::Text(typed) => self.put_in(venue.token.parse(&typed)?, venue)?,
            Input::Key(KeyCode::Char('x')) if self.0.is_some() && !venue.is_embedded() => {
                Step::Ask(
                    "Close the channel, and move all its money to your wallet?".into(),
                    changing(|session, hub| session.close_channel(hub).map(drop)),
                )
            }
            Input::Key(KeyCode::Esc | KeyCode::Char('q')) => Step::Back,
            _ => Step::Stay,
        })
    }
}

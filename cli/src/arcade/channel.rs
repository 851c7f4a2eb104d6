//! The user's payment channel.

use super::{
    backend::Backend,
    canvas::{centre, Canvas, FAINT},
    input::{Input, Key},
    screen::{Job, Screen, Step},
};
use ::manager::Channel;
use anyhow::{ensure, Context, Result};
use inkade_core::{address::Address, call::AnyCall, contracts, text::moment};
use inkade_native::{
    chain::{Chain, Client},
    session::{Opening, Session},
};
use inkade_traits::{AccountId, Balance};
use ratatui::{crossterm::event::KeyCode, layout::Rect, style::Stylize, text::Line};

const THIRTY_DAYS: u32 = 30 * 86_400;

/// The channel, and what its burner holds.
#[derive(Default)]
pub struct ChannelScreen(Option<(Channel, Balance)>);

/// The job of changing the channel on a node, after which the burner is read anew.
fn changing(change: impl FnOnce(&mut Session, AccountId) -> Result<()> + 'static) -> Job {
    Box::new(|backend| {
        let manager = backend.user()?.manager;
        let session = backend.session().context("the embedded chain's channel stays open")?;
        change(session, manager)?;
        session.finish()?;
        backend.players = vec![session.player(manager)?];
        Ok(Step::Stay)
    })
}

impl ChannelScreen {
    pub fn open(backend: &mut Backend) -> Result<Step> {
        let mut screen = Self::default();
        screen.refresh(backend)?;
        Ok(Step::Open(Box::new(screen)))
    }

    fn put_in(&self, deposit: Balance, backend: &Backend) -> Result<Step> {
        let shown = backend.token.show(deposit);
        let question = format!("Put {shown} into your channel? Closing it gives that back.");
        let call =
            AnyCall::new(contracts::manager(backend.user()?.manager).top_up()).paying(deposit);
        let job: Job = match self.0 {
            None => changing(move |session, manager| {
                let opening = Opening {
                    deposit,
                    float: None,
                    allowance: None,
                    expires_in_seconds: THIRTY_DAYS,
                };
                session.open_channel(manager, opening)
            }),
            Some(_) if backend.is_embedded() => {
                Box::new(move |backend| backend.send_as_wallet(&call).map(|()| Step::Stay))
            }
            Some(_) => changing(move |session, manager| {
                session.fund_channel(manager, format!("a top-up of {shown}"), &call)
            }),
        };
        Ok(Step::Ask(question, job))
    }
}

impl Screen for ChannelScreen {
    fn title(&self) -> String {
        "channel".into()
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        let user = backend.user()?;
        let channel =
            backend.chain().view(contracts::manager(user.manager).channel(user.wallet))?;
        let held = channel.map(|channel| backend.chain().balance(channel.burner)).transpose()?;
        self.0 = channel.zip(held);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let inner = canvas.panel(centre(area, 68, 12), "Your channel");
        let facts = self.0.map_or(
            vec!["You have no channel, so your wallet signs each move.".into()],
            |(channel, held)| {
                vec![
                    format!("Channel    {}", backend.amount(channel.balance)),
                    format!("Burner     {}", Address(channel.burner)),
                    format!("It holds   {}", backend.amount(held)),
                    format!(
                        "Allowance  {} a day, {} left today",
                        backend.amount(channel.daily_allowance),
                        backend.amount(channel.allowance_left(backend.now))
                    ),
                    format!(
                        "{}    {}",
                        if backend.now < channel.expires_at { "Expires" } else { "Expired" },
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

    fn keys(&self, backend: &Backend) -> Vec<Key> {
        let close = (self.0.is_some() && !backend.is_embedded()).then(|| Key::letter('x', "close"));
        let put_in = Key::ENTER.does(if self.0.is_some() { "top up" } else { "open" });
        [put_in].into_iter().chain(close).chain([Key::ESCAPE.does("back")]).collect()
    }

    fn input(&mut self, input: Input, backend: &mut Backend) -> Result<Step> {
        Ok(match input {
            Input::Key(KeyCode::Enter) => Step::Prompt("How much"),
            Input::Text(typed) => self.put_in(backend.token.parse(&typed)?, backend)?,
            Input::Key(KeyCode::Char('x')) if self.0.is_some() && !backend.is_embedded() => {
                Step::Ask(
                    "Close the channel, and move its money to your wallet?".into(),
                    changing(|session, manager| {
                        let stranded = session.close_channel(manager)?.stranded;
                        ensure!(
                            stranded == 0,
                            "it is closed, but its burner's own {} is out of reach here",
                            session.node.token().show(stranded)
                        );
                        Ok(())
                    }),
                )
            }
            Input::Key(KeyCode::Esc | KeyCode::Char('q')) => Step::Back,
            _ => Step::Stay,
        })
    }
}

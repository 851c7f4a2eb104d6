//! The user's rank, statistics and badge.

use super::{
    backend::Backend,
    canvas::{centre, Canvas, ACCENT, FAINT},
    input::{Input, Key},
    screen::{Screen, Step},
};
use anyhow::Result;
use inkade_core::{call::AnyCall, contracts::registry, notation::excerpt};
use inkade_native::chain::Client;
use rank_registry::{Profile, Statistics};
use ratatui::{crossterm::event::KeyCode, layout::Rect, style::Stylize, text::Line};

#[derive(Default)]
pub struct BadgeScreen(Profile);

impl BadgeScreen {
    pub fn open(backend: &mut Backend) -> Result<Step> {
        let mut screen = Self::default();
        screen.refresh(backend)?;
        Ok(Step::Open(Box::new(screen)))
    }

    /// What Enter would do.
    fn offer(&self) -> Option<&'static str> {
        self.0.badge.map_or(Some("mint"), |badge| (badge.rank < self.0.rank).then_some("upgrade"))
    }
}

impl Screen for BadgeScreen {
    fn title(&self) -> String {
        "badge".into()
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        let profile = registry(backend.registry).profile(backend.user()?.wallet);
        self.0 = backend.chain().view(profile)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _venue: &Backend) {
        let Profile { points, rank, badge, games } = &self.0;
        let inner = canvas.panel(centre(area, 64, 14), "Your badge");
        let mut lines = vec![
            match badge {
                Some(badge) => Line::from(vec![
                    format!(" {} ", badge.rank.name()).bold().reversed().fg(ACCENT),
                    format!("  badge {}", badge.serial).into(),
                ]),
                None => "You have no badge yet. It costs only its storage deposit.".into(),
            },
            "".into(),
            format!("Your rank is {}, with {points} points.", rank.name()).into(),
            rank.next()
                .map_or(String::new(), |(next, goal)| {
                    format!("{} more reach {}.", goal - points, next.name())
                })
                .fg(FAINT)
                .into(),
            "".into(),
        ];
        lines.extend(games.iter().map(|Statistics { kind, played, won, drawn, rating }| {
            let rating = rating.map(|rating| format!(", rated {rating}")).unwrap_or_default();
            Line::raw(format!(
                "{:<10}{played} played, {won} won, {drawn} drawn{rating}",
                excerpt(kind)
            ))
        }));
        canvas.put(inner, lines);
    }

    fn keys(&self, _venue: &Backend) -> Vec<Key> {
        self.offer()
            .map(|does| Key::ENTER.does(does))
            .into_iter()
            .chain([Key::ESCAPE.does("back")])
            .collect()
    }

    fn input(&mut self, input: Input, backend: &mut Backend) -> Result<Step> {
        let mut ranks = registry(backend.registry);
        let call = match self.0.badge {
            None => AnyCall::new(ranks.mint_badge()),
            Some(_) => AnyCall::new(ranks.upgrade_badge()),
        };
        Ok(match input {
            Input::Key(KeyCode::Enter) if self.offer().is_some() => {
                Step::Send(Box::new(move |backend| {
                    backend.send_as_wallet(&call).map(|()| Step::Stay)
                }))
            }
            Input::Key(KeyCode::Esc | KeyCode::Char('q')) => Step::Back,
            _ => Step::Stay,
        })
    }
}

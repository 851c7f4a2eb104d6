//! The site's status page: how to play here from a terminal, and how the house stands.

use html_escape::encode_text as escape;
use inkade_core::site::About;
use inkade_native::duty::Desk;

pub fn status(about: &About, desks: &[Desk], badges: &[(&str, &[u8])]) -> String {
    let duty = |desk: &Desk| {
        let state = desk.state();
        let note = escape(state.note().unwrap_or_default());
        format!("<tr><th>{}<td><b class={1}>{1}</b><td>{note}\n", desk.name, state.name())
    };
    let badge = |(file, _): &(&str, _)| {
        format!(
            "<img src=\"badges/{file}\" alt=\"{}\">",
            file.trim_end_matches(".png").to_uppercase()
        )
    };
    format!(
        include_str!("page.html"),
        duties = String::from_iter(desks.iter().map(duty)),
        badges = String::from_iter(badges.iter().map(badge)),
        node = escape(&about.node),
        genesis = escape(&about.genesis),
        manager = about.manager,
    )
}

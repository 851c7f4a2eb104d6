//! FIDE's tournament report file, TRF16.

use super::{standings::Outing, Sheet};
use crate::text::moment;
use inkade_rules::{
    tournament::{Score, System},
    Side,
};

/// Text as a line of the file can hold it. Readers count columns in bytes, or in characters.
fn plain(text: &str) -> String {
    text.chars().map(|it| if it.is_ascii() && !it.is_control() { it } else { '?' }).collect()
}

fn cell(outing: &Option<Outing>) -> String {
    let Some(outing @ Outing { pairing, side }) = outing else { return "0000 - Z".into() };
    let result = match pairing.score.map(|score| (score, score.half_points(*side))) {
        None => ' ',
        Some((Score::Bye, _)) => 'U',
        Some(_) if outing.opponent().is_none() => 'Z',
        Some((score, halves)) if score.is_played() => ['0', '=', '1'][usize::from(halves)],
        Some((_, halves)) => {
            if halves > 0 {
                '+'
            } else {
                '-'
            }
        }
    };
    match outing.opponent() {
        Some(seat) => {
            format!("{:4} {} {result}", seat + 1, if *side == Side::White { 'w' } else { 'b' })
        }
        None => format!("0000 - {result}"),
    }
}

impl Sheet {
    /// The file, given each seat's name. A name is cut at 33 characters.
    pub fn report(&self, name: &dyn Fn(u8) -> String) -> String {
        let (event, terms) = (&self.event, &self.event.terms);
        let date = |time| moment(time).chars().take(10).collect::<String>().replace('-', "/");
        let mut lines =
            vec![format!("012 {}", plain(&terms.title)), format!("042 {}", date(terms.starts_at))];
        lines.extend(event.table.end().map(|end| format!("052 {}", date(end.at))));
        let system =
            if terms.system == System::RoundRobin { "Round-Robin" } else { "Swiss-System" };
        lines.extend([
            format!("062 {}", event.entrants.len()),
            format!("092 Individual: {system}"),
            format!("122 {}+{}", terms.clock.base_seconds, terms.clock.increment_seconds),
        ]);
        let mut ranked = Vec::from_iter((1..).zip(self.standings()));
        ranked.sort_by_key(|(_, it)| it.seat);
        for (rank, it) in ranked {
            let rating = event.entrants[usize::from(it.seat)].rating.clamp(0, 9_999);
            let points = format!("{}.{}", it.half_points / 2, it.half_points % 2 * 5);
            let cells =
                String::from_iter(it.outings.iter().map(|outing| format!("  {}", cell(outing))));
            let (number, name) = (it.seat + 1, plain(&name(it.seat)));
            lines.push(format!(
                "001 {number:4}      {name:33.33} {rating:4} {:26} {points:>4} {rank:4}{cells}",
                ""
            ));
        }
        lines.join("\n") + "\n"
    }
}

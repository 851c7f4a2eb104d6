//! Draws the arcade's real screens as SVG. Run it through `scripts/pictures`.

use inkade_e2e::{Sitting, SCENES};
use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use std::{env, fmt::Write, fs, path::PathBuf};

/// The width and the height of a cell.
const CELL: (usize, usize) = (9, 18);
const BACKGROUND: &str = "#121212";

/// A colour of the xterm palette.
fn hex(colour: Color, default: &str) -> String {
    match colour {
        Color::Indexed(grey @ 232..) => format!("#{0:02x}{0:02x}{0:02x}", 8 + 10 * (grey - 232)),
        Color::Indexed(index @ 16..) => {
            let [red, green, blue] = [36, 6, 1]
                .map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]);
            format!("#{red:02x}{green:02x}{blue:02x}")
        }
        _ => default.into(),
    }
}

/// A cell's ink, its ground, and whether it is bold.
fn look(cell: &Cell) -> (String, String, bool) {
    let ink = hex(cell.fg, "#d0d0d0");
    let ground = hex(cell.bg, BACKGROUND);
    let bold = cell.modifier.contains(Modifier::BOLD);
    if cell.modifier.contains(Modifier::REVERSED) {
        (ground, ink, bold)
    } else {
        (ink, ground, bold)
    }
}

fn svg(buffer: &Buffer) -> Result<String, std::fmt::Error> {
    let columns = usize::from(buffer.area.width);
    let rows = usize::from(buffer.area.height);
    let mut grounds = String::new();
    let mut texts = String::new();
    for (row, cells) in buffer.content.chunks(columns).enumerate() {
        let mut column = 0;
        let y = row * CELL.1;
        for run in cells.chunk_by(|a, b| look(a) == look(b)) {
            let (ink, ground, bold) = look(&run[0]);
            let x = column * CELL.0;
            if ground != BACKGROUND {
                writeln!(
                    grounds,
                    r#"<rect x="{x}" y="{y}" width="{}" height="{}" fill="{ground}"/>"#,
                    run.len() * CELL.0,
                    CELL.1
                )?;
            }
            // Each word gets its own place and length, as fonts differ in width.
            for word in run.chunk_by(|a, b| (a.symbol() == " ") == (b.symbol() == " ")) {
                let x = column * CELL.0;
                let length = word.len() * CELL.0;
                let text = word
                    .iter()
                    .map(Cell::symbol)
                    .collect::<String>()
                    .replace('&', "&amp;")
                    .replace('<', "&lt;");
                let weight = if bold { r#" font-weight="bold""# } else { "" };
                if !text.starts_with(' ') {
                    writeln!(
                        texts,
                        r#"<text x="{x}" y="{}" textLength="{length}" fill="{ink}"{weight}>{text}</text>"#,
                        y + 14
                    )?;
                }
                column += word.len();
            }
        }
    }
    let (width, height) = (columns * CELL.0, rows * CELL.1);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="100%" height="100%" fill="{BACKGROUND}"/>
<g shape-rendering="crispEdges">
{grounds}</g>
<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">
{texts}</g>
</svg>
"#
    ))
}

fn main() -> anyhow::Result<()> {
    let folder =
        PathBuf::from(env::args_os().nth(1).ok_or(anyhow::anyhow!("run scripts/pictures"))?);
    fs::create_dir_all(&folder)?;
    for (name, keys) in SCENES.into_iter().filter(|(name, _)| *name != "setup") {
        fs::write(
            folder.join(name).with_extension("svg"),
            svg(&Sitting::new(1).press(keys).buffer())?,
        )?;
    }
    Ok(())
}

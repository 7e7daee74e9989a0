//! Draws the speed ratios in the first table of `docs/performance.md` as an SVG bar chart, on a
//! logarithmic scale.

use std::fmt::Write;

use anyhow::{Result, ensure};
use cavelight_art::palette::{BOARD, BOARD_LINE, CRYSTAL_DEEP, CURSOR, LIGHT_NEAR, WILL_DIE};

const ROW: usize = 26;
/// The x of a ratio of 1, and the width of each power of ten, in pixels.
const PAR: f64 = 490.0;
const DECADE: f64 = 108.0;

struct Row<'a> {
    job: &'a str,
    peer: &'a str,
    ratio: f64,
    target: Option<f64>,
}

fn row(line: &str) -> Option<Row<'_>> {
    let number = |text: &str| text.strip_suffix('×')?.replace(',', "").parse().ok();
    let [_, job, peer, ratio, target, ..] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    Some(Row { job, peer, ratio: number(ratio)?, target: number(target) })
}

pub fn draw(page: &str) -> Result<String> {
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with('|'))
        .take_while(|line| line.starts_with('|'));
    let rows: Vec<_> = table.filter_map(row).collect();
    ensure!(!rows.is_empty(), "the first table has no ratios");
    let place = |ratio: f64| (PAR + DECADE * ratio.log10()).round();
    let bottom = 40 + ROW * rows.len();
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 {}" font-family="sans-serif" font-size="13" fill="{LIGHT_NEAR}">
<rect width="100%" height="100%" fill="{BOARD}"/>
<text x="16" y="24" font-weight="bold">The peer's time over Cavelight's</text><text x="884" y="24" text-anchor="end" fill="{CURSOR}">| target</text>
"#,
        bottom + 28
    );
    for ratio in [1.0, 10.0, 100.0, 1000.0] {
        let (x, y) = (place(ratio), bottom + 18);
        writeln!(
            svg,
            r#"<path d="M{x} 36V{bottom}" stroke="{BOARD_LINE}" stroke-width="2"/><text x="{x}" y="{y}" text-anchor="middle">{ratio}×</text>"#
        )?;
    }
    for (Row { job, peer, ratio, target }, y) in rows.into_iter().zip((40..).step_by(ROW)) {
        let end = place(ratio);
        let text = y + 16;
        let color = if ratio < target.unwrap_or(1.0) { WILL_DIE } else { CRYSTAL_DEEP };
        writeln!(
            svg,
            r#"<text x="16" y="{text}">{} <tspan opacity=".6">· {peer}</tspan></text>"#,
            job.replace('`', "")
        )?;
        writeln!(svg, r#"<path d="M{PAR} {}H{end}" stroke="{color}" stroke-width="16"/>"#, y + 11)?;
        if let Some(x) = target.map(place) {
            writeln!(svg, r#"<path d="M{x} {y}v22" stroke="{CURSOR}" stroke-width="2"/>"#)?;
        }
        writeln!(
            svg,
            r#"<text x="{}" y="{text}">{ratio}×</text>"#,
            end.max(PAR).max(target.map_or(0.0, place)) + 6.0
        )?;
    }
    Ok(svg + "</svg>\n")
}

#[test]
fn the_committed_chart_shows_the_committed_figures() {
    let read =
        |path| std::fs::read_to_string(crate::shell::root().join(path)).unwrap().replace('\r', "");
    let is_current = draw(&read("docs/performance.md")).unwrap() == read("docs/figures/speed.svg");
    assert!(is_current, "run `cargo xtask figures --quick`");
}

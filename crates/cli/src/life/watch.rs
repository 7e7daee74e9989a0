//! `--watch`: frames on standard error, in half blocks or, where those are too coarse, Braille dots.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use cavelight_core::{Bounds, Pattern};
use cavelight_io::LifeFrame;
use console::Term;

use super::{ORIGIN, extent};

const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";
/// The cell of each bit of a Braille character.
const DOTS: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

pub struct Screen {
    terminal: Term,
    period: Duration,
    due: Instant,
    /// What is shown. It moves only when the pattern leaves it.
    area: Option<Bounds>,
}

impl Screen {
    pub fn new(per_second: u16) -> Self {
        Self {
            terminal: Term::stderr(),
            period: Duration::from_secs(1) / per_second.into(),
            due: Instant::now(),
            area: None,
        }
    }

    pub fn show(&mut self, pattern: &Pattern) -> Result<()> {
        let (rows, columns) = self.terminal.size();
        let (columns, rows) = (u32::from(columns).max(8), u32::from(rows).max(7) - 3);
        let cells = extent(pattern).or(self.area).unwrap_or(ORIGIN);
        let area = self.area.filter(|area| area.contains(cells)).unwrap_or_else(|| {
            let widen = |start: i64, length: u64, room: u32| {
                let wider = if length <= room.into() { room.into() } else { length + length / 4 };
                (start - ((wider - length) / 2) as i64, wider)
            };
            let ((x, width), (y, height)) = (
                widen(cells.x, cells.width, columns - 2),
                widen(cells.y, cells.height, 2 * rows - 2),
            );
            Bounds { x, y, width, height }
        });
        let first = self.area.replace(area).is_none();

        let frame = LifeFrame::around(area, 2 * columns, 4 * rows);
        let squares = frame.squares(pattern)?;
        let is_fine = squares.width() > columns || squares.height() > 2 * rows;
        let bit = |x: i32, y: i32| u32::from(squares.get((x, y)) == Some(true));
        let symbol = |x: i32, y: i32| match is_fine {
            true => char::from_u32(
                0x2800
                    + (0..)
                        .zip(DOTS)
                        .map(|(i, (dx, dy))| bit(2 * x + dx, 4 * y + dy) << i)
                        .sum::<u32>(),
            )
            .unwrap_or(' '),
            false => [' ', '▀', '▄', '█'][(bit(x, 2 * y) + 2 * bit(x, 2 * y + 1)) as usize],
        };
        let mut text = if first { format!("{HOME}{CLEAR_BELOW}") } else { HOME.into() };
        for y in 0..rows as i32 {
            text += (0..columns as i32)
                .map(|x| symbol(x, y))
                .collect::<String>()
                .trim_end_matches([' ', '\u{2800}']);
            text.extend([CLEAR_LINE, "\n"]);
        }
        let (generation, population, scale) =
            (pattern.generation(), pattern.population(), 1_u128 << frame.zoom());
        text += &format!(
            "Generation {generation}, population {population}, scale 1:{scale}. Ctrl-C stops.{CLEAR_BELOW}\n"
        );

        std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
        self.due = Instant::now() + self.period;
        Ok(self.terminal.write_all(text.as_bytes())?)
    }
}

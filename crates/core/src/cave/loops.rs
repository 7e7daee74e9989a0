//! Digs short cuts, so that a cave has loops and needs less backtracking.
//!
//! The cave is divided into square sectors. In each, the thinnest rock that takes a long walk to get
//! round is dug through. Walks are over *places*: the positions at which the *body*, a square as wide
//! as the cave's passages, fits.

use alloc::vec::Vec;

use super::digger::Digger;
use crate::fallible;
use crate::grid::{Cell, Grid, GridError};
use crate::rng::{Draws, Purpose};
use crate::terrain::Walker;

// In cells.
const SECTOR: i32 = 24;
const THICKEST_ROCK: i32 = 7;
/// A short cut is dug only if it saves more than this many steps.
const DETOUR: i32 = 24;

/// The side of the search window, which holds any walk within that detour. Each row is one `u64`.
const WINDOW: usize = 64;
const _: () = assert!(THICKEST_ROCK + Walker::MAX_SIZE as i32 + DETOUR < WINDOW as i32);

/// A search from these `columns` of row `y` of a sector, by steps of (`dx`, `dy`).
struct Scan {
    y: i32,
    dx: i32,
    dy: i32,
    columns: u64,
}

impl Digger {
    /// Looks for a short cut in each sector with this `chance`.
    pub(super) fn dig_loops(
        &mut self,
        walls: &mut Grid,
        chance: f64,
        seed: u64,
    ) -> Result<(), GridError> {
        let chambers = walls.regions()?;
        let mut places = self.places(walls)?;
        let mut draws = Draws::new(seed, Purpose::Loops, 0);
        let mut gaps = Vec::new();
        for y in (0..walls.height() as i32).step_by(SECTOR as usize) {
            for x in (0..walls.width() as i32).step_by(SECTOR as usize) {
                if draws.between(0.0, 1.0) >= chance {
                    continue;
                }
                self.find_gaps(&places, Cell::new(x, y), &mut gaps)?;
                let is_short_cut = |&&(from, to): &&(Cell, Cell)| {
                    !is_short_walk(&places, from, to)
                        && chambers.at(from).is_some_and(|chamber| chambers.at(to) == Some(chamber))
                        && line(from, to).all(|place| self.allowed.has(place))
                };
                if let Some(&(from, to)) = gaps.iter().find(is_short_cut) {
                    let path = fallible::collect(line(from, to))?;
                    for place in self.dig_winding(walls, &path)? {
                        places.set(place, true);
                    }
                }
            }
        }
        Ok(())
    }

    /// The pairs of places with only thin rock between them, going right or down from the sector
    /// whose top-left cell is `corner`. The thinnest come first.
    fn find_gaps(
        &self,
        places: &Grid,
        corner: Cell,
        gaps: &mut Vec<(Cell, Cell)>,
    ) -> Result<(), GridError> {
        let longest = THICKEST_ROCK + self.body.0 as i32;
        let mut rows = [0; WINDOW];
        for (down, row) in (0..SECTOR + longest).zip(&mut rows) {
            *row = places.bits(corner.offset(0, down));
        }
        gaps.clear();
        // Every other row and column is enough, since the next one would find much the same.
        const ALL_COLUMNS: u64 = (1 << SECTOR) - 1;
        const EVEN_COLUMNS: u64 = ALL_COLUMNS / 3;
        let rightward =
            (0..SECTOR).step_by(2).map(|y| Scan { y, dx: 1, dy: 0, columns: ALL_COLUMNS });
        let downward = (0..SECTOR).map(|y| Scan { y, dx: 0, dy: 1, columns: EVEN_COLUMNS });
        for Scan { y, dx, dy, columns } in rightward.chain(downward) {
            let ahead = |steps: i32| rows[(y + dy * steps) as usize] >> (dx * steps);
            let mut in_rock = ahead(0) & !ahead(1) & columns;
            for steps in 2..=longest {
                let mut through = in_rock & ahead(steps);
                in_rock ^= through;
                while through != 0 {
                    let from = corner.offset(through.trailing_zeros() as i32, y);
                    fallible::push(gaps, (from, from.offset(dx * steps, dy * steps)))?;
                    through &= through - 1;
                }
            }
        }
        gaps.sort_unstable_by_key(|&(from, to)| (length(from, to), from.y, from.x, to.y));
        Ok(())
    }
}

/// The steps to a cell that is straight to the right, or straight below.
fn length(from: Cell, to: Cell) -> i32 {
    to.x - from.x + to.y - from.y
}

fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| Cell { x, y }))
}

/// Whether a walk over `places` gets there with a detour of at most [`DETOUR`].
///
/// It is a breadth-first search in a window round the two cells, a row to a word.
fn is_short_walk(places: &Grid, from: Cell, to: Cell) -> bool {
    const MARGIN: i32 = DETOUR / 2;
    // A blank row lies above and below.
    let mut open = [0; WINDOW + 2];
    let mut reached = [0; WINDOW + 2];
    let row_of = |cell: Cell| (cell.y - from.y + MARGIN + 1) as usize;
    let start = row_of(from);
    let last = row_of(to) + MARGIN as usize;
    let load = |row: usize| places.bits(from.offset(-MARGIN, row as i32 - start as i32));
    open[start] = load(start);
    reached[start] = 1 << MARGIN;
    let (mut top, mut bottom) = (start, start);
    for _ in 0..length(from, to) + DETOUR {
        if top > 1 {
            top -= 1;
            open[top] = load(top);
        }
        if bottom < last {
            bottom += 1;
            open[bottom] = load(bottom);
        }
        let mut above = 0_u64;
        for row in top..=bottom {
            let here: u64 = reached[row];
            reached[row] = (above | here << 1 | here | here >> 1 | reached[row + 1]) & open[row];
            above = here;
        }
        if reached[row_of(to)] >> (to.x - from.x + MARGIN) & 1 != 0 {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_walk_is_one_that_a_walker_finds_short() {
        let mut answers = [0; 2];
        for seed in 0..3000 {
            let walls = Grid::random(90, 90, 0.33, seed).unwrap();
            let walker = Walker::new(&walls, 1).unwrap();
            let steps = 2 + seed as i32 % 38;
            let from = Cell::new(seed as i32 % 45, seed as i32 % 41);
            let to = if seed % 3 == 0 { from.offset(steps, 0) } else { from.offset(0, steps) };
            let walk = walker.path(from, to).unwrap();
            let expected = walk.is_some_and(|path| path.len() as i32 - 1 <= steps + DETOUR);
            if walker.places().has(from) {
                assert_eq!(is_short_walk(walker.places(), from, to), expected, "seed {seed}");
                answers[usize::from(expected)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 300));
    }
}

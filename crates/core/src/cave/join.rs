//! Short links that join regions.
//!
//! All regions grow at once, a step at a time. Where two meet that are not yet joined, the way back
//! from each is a link. This is Kruskal's spanning tree in time linear in the cells (Mehlhorn, 1988).
//!
//! The largest region, and whatever has been joined to it, waits to be found. That saves most of the
//! work, and a link is still at most about twice as long as the one that Kruskal would choose.

use alloc::vec::Vec;

use crate::grid::{Cell, Grid, GridError, push};
use crate::terrain::{Body, Regions, Sets};

/// A cell's mark is its region times 8 plus the step that reached it, or this.
const UNSEEN: u32 = u32::MAX;
/// In place of a step, for a region's own cells.
const HOME: u32 = 4;

/// Keeps the marks from one search for the next, since fresh memory is slow.
#[derive(Clone, Debug, Default)]
pub(super) struct Joiner {
    /// One for each bit of a grid.
    marks: Vec<u32>,
}

impl Joiner {
    /// Calls `link` with each path, from one region to another, over the set cells of `through`.
    /// Returns whether there were any. Neither grid may have a cell on its border.
    pub(super) fn join(
        &mut self,
        regions: &Regions,
        mut through: Grid,
        mut link: impl FnMut(&[Cell]),
    ) -> Result<bool, GridError> {
        let Some(largest) = regions.largest().filter(|_| regions.count() > 1) else {
            return Ok(false);
        };
        through.and_not(regions.cells())?;
        let pitch = through.stride() as u32 * 64;
        let (mut front, mut next, mut path) =
            (self.start(regions, largest, &through)?, Vec::new(), Vec::new());
        let (marks, largest) = (&mut self.marks[..], largest as u32);
        let has =
            |grid: &Grid, index: u32| grid.words()[index as usize / 64] >> (index % 64) & 1 != 0;

        let steps = [pitch.wrapping_neg(), 1_u32.wrapping_neg(), 1, pitch];
        let mut sets = Sets::new(regions.count() as u32)?;
        while !front.is_empty() {
            for &index in &front {
                let region = marks[index as usize] / 8;
                if sets.root(region) == sets.root(largest) {
                    continue;
                }
                for (way, near) in (0..).zip(steps.map(|step| index.wrapping_add(step))) {
                    let other = match marks[near as usize] {
                        UNSEEN if has(&through, near) => {
                            marks[near as usize] = region * 8 + way;
                            push(&mut next, near)?;
                            continue;
                        }
                        UNSEEN if has(regions.cells(), near) => largest,
                        UNSEEN => continue,
                        mark => mark / 8,
                    };
                    if other != region && sets.join(region, other) {
                        let back = |&at: &u32| {
                            Some(at.wrapping_sub(*steps.get(marks[at as usize] as usize % 8)?))
                        };
                        let way_home = |end| {
                            let cell = |at| Cell::new((at % pitch) as i32, (at / pitch) as i32);
                            core::iter::successors(Some(end), back).map(cell)
                        };
                        path.clear();
                        path.extend(way_home(index));
                        path.reverse();
                        path.extend(way_home(near));
                        link(&path);
                    }
                }
            }
            core::mem::swap(&mut front, &mut next);
            next.clear();
        }
        Ok(!path.is_empty())
    }

    /// Marks the regions but for the largest, and returns their cells that lie beside `through`.
    fn start(
        &mut self,
        regions: &Regions,
        largest: usize,
        through: &Grid,
    ) -> Result<Vec<u32>, GridError> {
        let (pitch, bits) = (through.stride() as u32 * 64, through.words().len() * 64);
        self.marks.clear();
        self.marks.try_reserve_exact(bits)?;
        self.marks.resize(bits, UNSEEN);
        let mut shores = Grid::new(through.width(), through.height())?;
        regions.visit_runs(
            |region| region != largest,
            |y, columns, region| {
                let row = &mut self.marks[(y * pitch) as usize..];
                row[columns.start as usize..columns.end as usize].fill(region as u32 * 8 + HOME);
                shores.set_run(y, columns, true);
            },
        );
        shores.and(&Body(3).cover(through.try_clone()?))?;
        let mut front = Vec::new();
        front.try_reserve_exact(shores.count() as usize)?;
        front.extend(shores.iter_set().map(|cell| cell.y as u32 * pitch + cell.x as u32));
        Ok(front)
    }
}

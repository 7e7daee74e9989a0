//! Finds short paths that connect all the regions of a grid, for a cave's tunnels to follow.
//!
//! It is a breadth-first search from all regions at once. Where the fronts of two unconnected regions
//! meet, the paths back to each form a link. This is Kruskal's spanning tree in time linear in the
//! cells (Mehlhorn, 1988).
//!
//! The largest region, and whatever is already connected to it, does not expand. That saves most of
//! the work, and a link is still at most about twice as long as the one that Kruskal would choose.

use alloc::vec::Vec;

use crate::grid::{Cell, Grid, GridError, push};
use crate::terrain::{Body, Regions, Sets};

/// The mark of an unvisited cell. Otherwise a mark is 8 × the region that reached the cell, plus the
/// direction (0 to 3) of the last step.
const UNSEEN: u32 = u32::MAX;
/// The direction in the mark of a region's own cells, at which tracing back stops.
const HOME: u32 = 4;

/// The search. It reuses its buffer of marks, since newly allocated memory is slow.
#[derive(Clone, Debug, Default)]
pub(super) struct Joiner {
    /// One for each bit of a grid.
    marks: Vec<u32>,
}

impl Joiner {
    /// Whether the marks for a grid of this size could be allocated.
    pub(super) fn has_memory(width: u32, height: u32) -> bool {
        let bits = u64::from(width).next_multiple_of(64) * u64::from(height);
        let mut marks = Vec::<u32>::new();
        let is_reserved =
            usize::try_from(bits).is_ok_and(|bits| marks.try_reserve_exact(bits).is_ok());
        core::hint::black_box(marks); // An unused allocation may be optimised away.
        is_reserved
    }

    pub(super) fn has_searched(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Calls `link` with each path, from one region to another, over the set cells of `through`.
    /// Returns whether there were any. Neither grid may have a cell on its border.
    pub(super) fn join(
        &mut self,
        regions: &Regions,
        mut through: Grid,
        mut link: impl FnMut(&[Cell]) -> Result<(), GridError>,
    ) -> Result<bool, GridError> {
        let Some(largest) = regions.largest().filter(|_| regions.count() > 1) else {
            return Ok(false);
        };
        through.and_not(regions.cells())?;
        let pitch = through.stride() as u32 * 64;
        let mut front = self.start(regions, largest, &through)?;
        let mut next = Vec::new();
        let mut path = Vec::new();
        let marks = &mut self.marks[..];
        let largest = largest as u32;
        let has =
            |grid: &Grid, index: u32| grid.words()[index as usize / 64] >> (index % 64) & 1 != 0;

        // Up, left, right and down, as changes of a cell's index.
        let steps = [pitch.wrapping_neg(), 1_u32.wrapping_neg(), 1, pitch];
        let mut sets = Sets::new(regions.count() as u32)?;
        while !front.is_empty() {
            for &index in &front {
                let region = marks[index as usize] / 8;
                if sets.root(region) == sets.root(largest) {
                    continue;
                }
                for (direction, near) in (0..).zip(steps.map(|step| index.wrapping_add(step))) {
                    let other = match marks[near as usize] {
                        UNSEEN if has(&through, near) => {
                            marks[near as usize] = region * 8 + direction;
                            push(&mut next, near)?;
                            continue;
                        }
                        UNSEEN if has(regions.cells(), near) => largest,
                        UNSEEN => continue,
                        mark => mark / 8,
                    };
                    if other != region && sets.join(region, other) {
                        path.clear();
                        trace_back(index, marks, steps, &mut path)?;
                        path.reverse();
                        trace_back(near, marks, steps, &mut path)?;
                        link(&path)?;
                    }
                }
            }
            core::mem::swap(&mut front, &mut next);
            next.clear();
        }
        Ok(!path.is_empty())
    }

    /// Marks the cells of every region except the largest. Returns those beside `through`: the first
    /// front.
    fn start(
        &mut self,
        regions: &Regions,
        largest: usize,
        through: &Grid,
    ) -> Result<Vec<u32>, GridError> {
        let pitch = through.stride() as u32 * 64;
        let bits = through.words().len() * 64;
        self.marks.clear();
        self.marks.try_reserve_exact(bits)?;
        self.marks.resize(bits, UNSEEN);
        let mut edges = Grid::new(through.width(), through.height())?;
        regions.visit_runs(
            |region| region != largest,
            |y, columns, region| {
                let row = &mut self.marks[(y * pitch) as usize..];
                row[columns.start as usize..columns.end as usize].fill(region as u32 * 8 + HOME);
                edges.set_run(y, columns, true);
            },
        );
        edges.and(&Body(3).cover(through.try_clone()?))?;
        let mut front = Vec::new();
        front.try_reserve_exact(edges.count() as usize)?;
        front.extend(edges.iter_set().map(|cell| cell.y as u32 * pitch + cell.x as u32));
        Ok(front)
    }
}

/// Adds to `path` the cell of this index, and those on its way back to the region that reached it.
#[cold]
fn trace_back(
    mut index: u32,
    marks: &[u32],
    steps: [u32; 4],
    path: &mut Vec<Cell>,
) -> Result<(), GridError> {
    let [.., pitch] = steps;
    loop {
        push(path, Cell::new((index % pitch) as i32, (index / pitch) as i32))?;
        let Some(&step) = steps.get(marks[index as usize] as usize % 8) else { return Ok(()) };
        index = index.wrapping_sub(step);
    }
}

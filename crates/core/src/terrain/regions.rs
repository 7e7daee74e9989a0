use alloc::vec::Vec;

use crate::grid::{Cell, Grid, GridError};

/// The floor of a [`Grid`], grouped by 4-way connection.
///
/// Regions are numbered from 0 in the row order of their first cells.
///
/// ```
/// use cavelight_core::Regions;
///
/// let regions = Regions::of(&".#..\n##.#".parse()?)?;
/// assert_eq!(regions.sizes(), [1, 3]);
/// assert_eq!(regions.at((2, 1)), regions.largest());
/// # Ok::<(), cavelight_core::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    floor: Grid,
    /// For each word of `floor`, how many runs start before it.
    runs_before: Vec<u32>,
    /// For each run of floor, in row order, its region.
    labels: Vec<u32>,
    sizes: Vec<u32>,
}

/// The bits of `word` that start a run, given the word to its left.
#[inline]
fn starts(word: u64, left: u64) -> u64 {
    word & !(word << 1 | left >> 63)
}

/// The number of the run that covers `bit` of a word with these `starts`.
#[inline]
fn run_at(runs_before: u32, starts: u64, bit: u32) -> u32 {
    runs_before + (starts << (63 - bit)).count_ones() - 1
}

impl Regions {
    /// Labels the clear cells of `walls`.
    ///
    /// The unit of work is a horizontal run, not a cell: runs that overlap in neighbouring rows
    /// are joined by union-find.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn of(walls: &Grid) -> Result<Self, GridError> {
        let mut floor = walls.try_clone()?;
        floor.not();

        let mut runs_before = Vec::new();
        runs_before.try_reserve_exact(floor.words().len())?;
        let mut runs = 0;
        for row in floor.rows() {
            let mut left = 0;
            for &word in row {
                runs_before.push(runs);
                runs += starts(word, left).count_ones();
                left = word;
            }
        }

        let mut labels = Vec::new();
        labels.try_reserve_exact(runs as usize)?;
        labels.extend(0..runs);
        join_overlapping_runs(&floor, &runs_before, &mut labels);

        // A parent always comes before its child, so one pass turns parents into region numbers.
        let mut sizes = Vec::new();
        for (run, columns) in (0..floor.height()).flat_map(|y| floor.runs(y)).enumerate() {
            let parent = labels[run] as usize;
            labels[run] = if parent == run {
                sizes.try_reserve(1)?;
                sizes.push(0);
                sizes.len() as u32 - 1
            } else {
                labels[parent]
            };
            sizes[labels[run] as usize] += columns.end - columns.start;
        }
        Ok(Self { floor, runs_before, labels, sizes })
    }

    /// The number of regions.
    #[must_use]
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The number of cells in each region.
    #[must_use]
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The region with the most cells: on a tie the first, and `None` if there is no floor.
    #[must_use]
    pub fn largest(&self) -> Option<usize> {
        (0..self.count()).rev().max_by_key(|&region| self.sizes[region])
    }

    /// The region of a cell, or `None` in rock and off the grid.
    #[must_use]
    pub fn at(&self, cell: impl Into<Cell>) -> Option<usize> {
        let cell = cell.into();
        let (index, bit) = self.floor.locate(cell)?;
        let words = self.floor.words();
        let left = if cell.x < 64 { 0 } else { words[index - 1] };
        (words[index] >> bit & 1 != 0).then(|| {
            let run = run_at(self.runs_before[index], starts(words[index], left), bit);
            self.labels[run as usize] as usize
        })
    }

    /// A grid in which the cells of the regions that `wanted` accepts are set.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn select(&self, wanted: impl Fn(usize) -> bool) -> Result<Grid, GridError> {
        let mut selected = Grid::new(self.floor.width(), self.floor.height())?;
        let mut labels = self.labels.iter();
        for y in 0..self.floor.height() {
            for (columns, &label) in self.floor.runs(y).zip(&mut labels) {
                if wanted(label as usize) {
                    selected.set_run(y, columns, true);
                }
            }
        }
        Ok(selected)
    }
}

/// Each stretch where a row's floor lies under the floor of the row above joins two runs.
fn join_overlapping_runs(floor: &Grid, runs_before: &[u32], parents: &mut [u32]) {
    let rows = || floor.rows().zip(runs_before.chunks_exact(floor.stride()));
    for ((upper, upper_before), (lower, lower_before)) in rows().zip(rows().skip(1)) {
        let (mut upper_left, mut lower_left) = (0, 0);
        for (i, (&up, &down)) in upper.iter().zip(lower).enumerate() {
            let (up_starts, down_starts) = (starts(up, upper_left), starts(down, lower_left));
            let mut overlaps = starts(up & down, upper_left & lower_left);
            while overlaps != 0 {
                let bit = overlaps.trailing_zeros();
                overlaps &= overlaps - 1;
                let a = root(parents, run_at(upper_before[i], up_starts, bit));
                let b = root(parents, run_at(lower_before[i], down_starts, bit));
                parents[a.max(b) as usize] = a.min(b);
            }
            (upper_left, lower_left) = (up, down);
        }
    }
}

/// The first run of the set that holds `run`. Halves the path on the way.
#[inline]
fn root(parents: &mut [u32], mut run: u32) -> u32 {
    loop {
        let parent = parents[run as usize];
        let grandparent = parents[parent as usize];
        if parent == grandparent {
            return parent;
        }
        parents[run as usize] = grandparent;
        run = grandparent;
    }
}

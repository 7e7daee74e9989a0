//! Where a square agent (a *body*) fits on a grid, and which cells it covers: morphological erosion
//! and dilation, 64 cells at a time.

use crate::grid::{Cell, CellRect, Grid};

/// A square with this many cells along a side. Its *place* (position) is its middle cell, or for an
/// even size the upper left of its middle four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Body(pub(crate) u32);

impl Body {
    /// How far it reaches to the left of its place and above, and to the right and below.
    pub(crate) fn reach(self) -> (i32, i32) {
        ((self.0 as i32 - 1) / 2, self.0 as i32 / 2)
    }

    /// The cells that it covers at `place`.
    #[inline]
    pub(crate) fn at(self, place: Cell) -> CellRect {
        let (before, _) = self.reach();
        CellRect::new(place.x - before, place.y - before, self.0, self.0)
    }

    /// The places at which it covers only set cells of `floor`.
    pub(crate) fn places(self, mut floor: Grid) -> Grid {
        let (before, after) = self.reach();
        gather(&mut floor, before, after, |a, b| a & b);
        floor
    }

    /// The cells that it covers from the set cells of `places`.
    pub(crate) fn cover(self, mut places: Grid) -> Grid {
        let (before, after) = self.reach();
        gather(&mut places, after, before, |a, b| a | b);
        places
    }
}

/// Combines each cell, by `op`, with the square of cells that extends `before` to its left and above,
/// and `after` to its right and below. Cells outside the grid count as clear.
fn gather(grid: &mut Grid, before: i32, after: i32, op: impl Fn(u64, u64) -> u64) {
    let stride = grid.stride();
    let words = grid.words_mut();
    for _ in 0..after {
        for row in words.chunks_exact_mut(stride) {
            for i in 0..stride {
                row[i] = op(row[i], row[i] >> 1 | row.get(i + 1).map_or(0, |right| right << 63));
            }
        }
        for i in 0..words.len() {
            words[i] = op(words[i], words.get(i + stride).copied().unwrap_or(0));
        }
    }
    for _ in 0..before {
        for row in words.chunks_exact_mut(stride) {
            let mut left = 0;
            for word in row {
                let old = *word;
                *word = op(old, old << 1 | left >> 63);
                left = old;
            }
        }
        for i in (0..words.len()).rev() {
            words[i] = op(words[i], i.checked_sub(stride).map_or(0, |above| words[above]));
        }
    }
    grid.clear_padding();
}

//! Square bitmaps of Life cells, one word to a row: the 32×32 [`Leaf`] of the quadtree, and the 64×64
//! [`Block`] that the SIMD kernel steps.
//!
//! Rows are interleaved: those 16 apart are stored side by side, as a *group*. A block's group of
//! four rows loads as one vector, and the rows above and below them are simply the previous and next
//! groups.

use super::table::{Entry, mix};

/// The number of groups of rows, in a leaf and in a block.
const GROUPS: usize = 16;

/// 32×32 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::life) struct Leaf([u32; Self::SIDE]);

impl Leaf {
    pub(in crate::life) const SIDE: usize = 32;

    /// A leaf whose rows `row` gives, by their y.
    pub(in crate::life) fn from_fn(mut row: impl FnMut(usize) -> u32) -> Self {
        Self(core::array::from_fn(|index| row(index / 2 + index % 2 * GROUPS)))
    }

    #[inline]
    pub(in crate::life) fn row(&self, y: usize) -> u32 {
        self.0[y % GROUPS * 2 + y / GROUPS]
    }

    pub(in crate::life) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % GROUPS * 2 + y / GROUPS]
    }

    #[inline]
    pub(in crate::life) fn is_empty(&self) -> bool {
        self.occupied_columns() == 0
    }

    /// One bit for each column that holds a live cell.
    #[inline]
    pub(in crate::life) fn occupied_columns(&self) -> u32 {
        self.0.iter().fold(0, |all, row| all | row)
    }

    /// One bit for each row that holds a live cell.
    pub(in crate::life) fn occupied_rows(&self) -> u32 {
        (0..Self::SIDE).map(|y| u32::from(self.row(y) != 0) << y).sum()
    }

    pub(in crate::life) fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }
}

impl Entry for Leaf {
    /// Four independent chains of multiplications, so that they overlap in the processor.
    #[inline]
    fn hash(&self) -> u64 {
        let word = |i: usize| u64::from(self.0[2 * i]) | u64::from(self.0[2 * i + 1]) << 32;
        let chains: [u64; 4] = core::array::from_fn(|chain| {
            (0..4).fold(chain as u64 + 1, |hash, i| mix(hash, word(4 * i + chain)))
        });
        chains.into_iter().fold(0, mix)
    }

    #[inline]
    fn has_same_key(&self, other: &Self) -> bool {
        self == other
    }
}

/// 64×64 cells.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(in crate::life) struct Block {
    /// Group `y % 16` holds row `y` in lane `y / 16`.
    pub(in crate::life) groups: [[u64; 4]; GROUPS],
}

impl Block {
    pub(in crate::life) const SIDE: usize = 64;
    pub(in crate::life) const GROUPS: usize = GROUPS;

    /// A block with these quarters.
    #[inline(always)]
    pub(in crate::life) fn from_leaves([nw, ne, sw, se]: [&Leaf; 4]) -> Self {
        let mut block = Self::default();
        for (group, lanes) in block.groups.iter_mut().enumerate() {
            let row = |west: &Leaf, east: &Leaf, lane: usize| {
                u64::from(west.0[2 * group + lane]) | u64::from(east.0[2 * group + lane]) << 32
            };
            *lanes = [row(nw, ne, 0), row(nw, ne, 1), row(sw, se, 0), row(sw, se, 1)];
        }
        block
    }

    #[inline(always)]
    pub(in crate::life) fn row(&self, y: usize) -> u64 {
        self.groups[y % GROUPS][y / GROUPS]
    }

    #[inline(always)]
    pub(in crate::life) fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.groups[y % GROUPS][y / GROUPS]
    }

    #[inline(always)]
    pub(in crate::life) fn top_row(&self) -> u64 {
        self.row(0)
    }

    #[inline(always)]
    pub(in crate::life) fn bottom_row(&self) -> u64 {
        self.row(Self::SIDE - 1)
    }

    /// One bit for each column that holds a live cell.
    pub(in crate::life) fn occupied_columns(&self) -> u64 {
        self.groups.as_flattened().iter().fold(0, |all, row| all | row)
    }

    /// The leaf whose top-left cell is (`x`, `y`), each up to 32.
    #[inline(always)]
    pub(in crate::life) fn leaf_at(&self, x: usize, y: usize) -> Leaf {
        Leaf::from_fn(|row| (self.row(y + row) >> x) as u32)
    }

    /// The leaf at the centre.
    #[inline(always)]
    pub(in crate::life) fn middle(&self) -> Leaf {
        self.leaf_at(Leaf::SIDE / 2, Leaf::SIDE / 2)
    }
}

//! Squares of 32 and 64 cells, a row to a word.
//!
//! Rows 16 apart are stored side by side. Four words of a block then load as one vector, and the
//! rows above and below them are simply the vectors before and after.

use super::table::{Entry, stir};

/// 32×32 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::life) struct Leaf([u32; 32]);

impl Leaf {
    #[inline]
    pub(in crate::life) fn row(&self, y: usize) -> u32 {
        self.0[y % 16 * 2 + y / 16]
    }

    pub(in crate::life) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 16 * 2 + y / 16]
    }

    pub(in crate::life) fn from_fn(mut row: impl FnMut(usize) -> u32) -> Self {
        Self(core::array::from_fn(|index| row(index / 2 + index % 2 * 16)))
    }

    #[inline]
    pub(in crate::life) fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    /// The columns that hold a live cell.
    #[inline]
    pub(in crate::life) fn columns(&self) -> u32 {
        self.0.iter().fold(0, |all, row| all | row)
    }

    pub(in crate::life) fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }
}

impl Entry for Leaf {
    #[inline]
    fn hash(&self) -> u64 {
        let word = |i: usize| u64::from(self.0[2 * i]) | u64::from(self.0[2 * i + 1]) << 32;
        let lanes: [u64; 4] = core::array::from_fn(|lane| {
            (0..4).fold(lane as u64 + 1, |hash, i| stir(hash, word(4 * i + lane)))
        });
        lanes.into_iter().fold(0, stir)
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

/// 64×64 cells. Group `y % 16` holds row `y` in lane `y / 16`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(in crate::life) struct Block(pub(in crate::life) [[u64; 4]; 16]);

impl Block {
    /// Quarters always come in row order: north-west, north-east, south-west, south-east.
    #[inline(always)]
    pub(in crate::life) fn of([nw, ne, sw, se]: [&Leaf; 4]) -> Self {
        let mut block = Self::default();
        for (group, lanes) in block.0.iter_mut().enumerate() {
            let pair = |west: &Leaf, east: &Leaf, i: usize| {
                u64::from(west.0[2 * group + i]) | u64::from(east.0[2 * group + i]) << 32
            };
            *lanes = [pair(nw, ne, 0), pair(nw, ne, 1), pair(sw, se, 0), pair(sw, se, 1)];
        }
        block
    }

    /// The leaf whose top-left cell is (`x`, `y`), each up to 32.
    #[inline(always)]
    pub(in crate::life) fn leaf_at(&self, x: usize, y: usize) -> Leaf {
        Leaf::from_fn(|row| (self.0[(y + row) % 16][(y + row) / 16] >> x) as u32)
    }
}

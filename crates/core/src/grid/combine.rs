//! Boolean operations on whole grids, and copying one onto another, 64 cells (one word) at a time.

use super::{Cell, Grid, GridError};

impl Grid {
    /// Flips every cell.
    #[doc(alias = "invert")]
    pub fn not(&mut self) {
        for word in &mut self.words {
            *word = !*word;
        }
        self.clear_padding();
    }

    /// Keeps the cells that are also set in `other`.
    ///
    /// # Errors
    /// If the sizes differ.
    #[doc(alias = "intersection")]
    pub fn and(&mut self, other: &Self) -> Result<(), GridError> {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    /// Adds the cells that are set in `other`.
    ///
    /// # Errors
    /// If the sizes differ.
    #[doc(alias = "union")]
    pub fn or(&mut self, other: &Self) -> Result<(), GridError> {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    /// Flips the cells that are set in `other`.
    ///
    /// # Errors
    /// If the sizes differ.
    pub fn xor(&mut self, other: &Self) -> Result<(), GridError> {
        self.combine(other, |ours, theirs| ours ^ theirs)
    }

    /// Clears the cells that are set in `other`.
    ///
    /// # Errors
    /// If the sizes differ.
    #[doc(alias = "difference")]
    pub fn and_not(&mut self, other: &Self) -> Result<(), GridError> {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    /// Copies `source`, clear cells too, with its top-left cell at `at`. What overhangs is cut off.
    #[doc(alias = "paste")]
    pub fn blit(&mut self, source: &Self, at: impl Into<Cell>) {
        self.overlay(source, at.into(), |ours, theirs, covered| ours & !covered | theirs);
    }

    /// Like [`Grid::blit`], but the clear cells of `source` leave what is under them.
    pub fn stamp(&mut self, source: &Self, at: impl Into<Cell>) {
        self.overlay(source, at.into(), |ours, theirs, _| ours | theirs);
    }

    /// Sets the cells of row `y` that `bits` holds, from column `x` on. What overhangs is cut off.
    pub(crate) fn set_bits(&mut self, x: i32, y: i32, bits: u32) {
        let shifted = u128::from(bits) << x.rem_euclid(64);
        let word_start = x & !63;
        let parts = [(word_start, shifted as u64), (word_start + 64, (shifted >> 64) as u64)];
        for (column, part) in parts {
            if let Some((index, _)) = self.locate(Cell { x: column, y }) {
                let overhang = (column as u32 + 64).saturating_sub(self.width);
                self.words[index] |= part & (u64::MAX >> overhang);
            }
        }
    }

    /// The 64 cells from `first` rightward. Those off the grid are clear.
    #[inline]
    pub(crate) fn bits(&self, first: Cell) -> u64 {
        if first.y as u32 >= self.height {
            return 0;
        }
        bits_from(self.row(first.y as usize), first.x.into())
    }

    #[inline]
    fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    pub(crate) fn check_size(&self, other: &Self) -> Result<(), GridError> {
        if self.size() == other.size() {
            Ok(())
        } else {
            Err(GridError::Mismatch { expected: self.size(), found: other.size() })
        }
    }

    fn combine(&mut self, other: &Self, op: impl Fn(u64, u64) -> u64) -> Result<(), GridError> {
        self.check_size(other)?;
        for (ours, &theirs) in self.words.iter_mut().zip(&other.words) {
            *ours = op(*ours, theirs);
        }
        Ok(())
    }

    /// Replaces each word under `source` by `op(word, source's bits there, the bits it covers)`.
    fn overlay(&mut self, source: &Self, at: Cell, op: impl Fn(u64, u64, u64) -> u64) {
        let (x, y) = (i64::from(at.x), i64::from(at.y));
        let (left, top) = (x.max(0), y.max(0));
        let right = (x + i64::from(source.width)).min(self.width.into());
        let bottom = (y + i64::from(source.height)).min(self.height.into());
        if left >= right {
            return;
        }
        let stride = self.stride();
        for row in top..bottom {
            let theirs = source.row((row - y) as usize);
            for index in left / 64..=(right - 1) / 64 {
                let base = index * 64;
                let covered =
                    u64::MAX << (left - base).max(0) & u64::MAX >> (base + 64 - right).max(0);
                let word = &mut self.words[row as usize * stride + index as usize];
                *word = op(*word, bits_from(theirs, base - x) & covered, covered);
            }
        }
    }
}

/// The 64 cells of `row` from `column` on. Those off either end are clear.
#[inline]
fn bits_from(row: &[u64], column: i64) -> u64 {
    let word = |index: i64| usize::try_from(index).ok().and_then(|i| row.get(i)).map_or(0, |&w| w);
    let index = column.div_euclid(64);
    let pair = u128::from(word(index + 1)) << 64 | u128::from(word(index));
    (pair >> column.rem_euclid(64)) as u64
}

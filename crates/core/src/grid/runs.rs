//! Finds and writes runs: the horizontal stretches of set cells in a grid.

use core::ops::Range;

use super::{Cell, Grid};

impl Grid {
    /// The columns of each unbroken stretch of set cells in row `y`, from the left.
    #[inline]
    pub fn runs(&self, y: u32) -> impl Iterator<Item = Range<u32>> {
        let row = self.rows().nth(y as usize).unwrap_or_default();
        let mut changes = Changes { words: row.iter(), pending: 0, carry: 0, next_base: 0 };
        let width = self.width;
        core::iter::from_fn(move || {
            let start = changes.next()?;
            let end = changes.next().unwrap_or(width);
            Some(start..end)
        })
    }

    /// How many cells are set from `first` rightward. The count may stop once it is `enough`.
    #[inline]
    pub(crate) fn run_from(&self, first: Cell, enough: u32) -> u32 {
        let mut length = 0;
        loop {
            let more = self.bits(first.offset(length as i32, 0)).trailing_ones();
            length += more;
            if more < 64 || length >= enough {
                return length;
            }
        }
    }

    /// Sets or clears these columns of row `y`. Whatever is off the grid is ignored.
    #[inline]
    pub(crate) fn set_run(&mut self, y: u32, columns: Range<u32>, value: bool) {
        let (start, end) = (columns.start, columns.end.min(self.width));
        if y >= self.height || start >= end {
            return;
        }
        let row = y as usize * self.stride();
        let (first, last) = (start / 64, (end - 1) / 64);
        for index in first..=last {
            let from_start = if index == first { u64::MAX << (start % 64) } else { u64::MAX };
            let to_end = if index == last { u64::MAX >> (63 - (end - 1) % 64) } else { u64::MAX };
            let word = &mut self.words[row + index as usize];
            let mask = from_start & to_end;
            *word = if value { *word | mask } else { *word & !mask };
        }
    }
}

/// The columns of a row whose cell differs from the one to its left.
struct Changes<'a> {
    words: core::slice::Iter<'a, u64>,
    /// The changes in the current word that are still to come.
    pending: u64,
    /// The last cell of the current word.
    carry: u64,
    /// The first column of the next word.
    next_base: u32,
}

impl Iterator for Changes<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        while self.pending == 0 {
            let word = *self.words.next()?;
            self.pending = word ^ (word << 1 | self.carry);
            self.carry = word >> 63;
            self.next_base += 64;
        }
        let column = self.next_base - 64 + self.pending.trailing_zeros();
        self.pending &= self.pending - 1;
        Some(column)
    }
}

//! Breadth-first search that keeps only a bit for each cell.

use alloc::vec::Vec;

use crate::grid::{Cell, Grid, GridError, push};

/// A flood that spreads by 4-way steps, one ring of equally distant cells at a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    /// The open cells not yet reached, in rows of `pitch` bits. A blank row lies above and below,
    /// and a blank bit ends each row, so that no step needs a test for the edge.
    dry: Vec<u64>,
    pitch: u32,
    /// Indices of bits.
    ring: Vec<u32>,
    next: Vec<u32>,
}

impl Flood {
    /// Starts over the set cells of `open`, from those `sources` that are among them.
    pub(crate) fn start(
        &mut self,
        open: &Grid,
        sources: impl IntoIterator<Item = Cell>,
    ) -> Result<(), GridError> {
        let stride = open.width() as usize / 64 + 1;
        let words = stride * (open.height() as usize + 2);
        self.pitch = stride as u32 * 64;
        self.dry.clear();
        self.dry.try_reserve_exact(words)?;
        self.dry.resize(words, 0);
        for (dry, row) in self.dry.chunks_exact_mut(stride).skip(1).zip(open.rows()) {
            dry[..row.len()].copy_from_slice(row);
        }
        self.ring.clear();
        for source in sources.into_iter().filter(|&source| open.has(source)) {
            let index = (source.y as u32 + 1) * self.pitch + source.x as u32;
            if take(&mut self.dry, index) {
                push(&mut self.ring, index)?;
            }
        }
        Ok(())
    }

    /// The cells that were reached last.
    #[inline]
    pub(crate) fn ring(&self) -> impl Iterator<Item = Cell> {
        let cell = |index| Cell::new((index % self.pitch) as i32, (index / self.pitch) as i32 - 1);
        self.ring.iter().map(move |&index| cell(index))
    }

    /// Moves on to the next ring. Returns `false`, and keeps the last, if there is none.
    pub(crate) fn spread(&mut self) -> Result<bool, GridError> {
        let room = 4 * self.ring.len();
        self.next.try_reserve(room.saturating_sub(self.next.len()))?;
        self.next.resize(room, 0);
        // Each neighbour is written, and counted only if it was dry: a branch would be a coin toss.
        let (dry, next, pitch, mut count) = (&mut self.dry[..], &mut self.next[..], self.pitch, 0);
        for &index in &self.ring {
            let mut test = |near| (near, take(dry, near));
            for (near, was_dry) in
                [test(index - pitch), test(index - 1), test(index + 1), test(index + pitch)]
            {
                next[count] = near;
                count += usize::from(was_dry);
            }
        }
        self.next.truncate(count);
        if count > 0 {
            core::mem::swap(&mut self.ring, &mut self.next);
        }
        Ok(count > 0)
    }
}

/// Clears a bit, and returns whether it was set.
#[inline]
fn take(words: &mut [u64], index: u32) -> bool {
    let (word, bit) = (&mut words[index as usize / 64], 1 << (index % 64));
    let was_set = *word & bit != 0;
    *word &= !bit;
    was_set
}

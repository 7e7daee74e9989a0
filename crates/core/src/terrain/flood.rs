//! Flood fill: a breadth-first search that keeps only a bit for each cell.

use alloc::vec::Vec;

use crate::grid::{Cell, Grid, GridError, push};

/// A flood that spreads by 4-way steps, one ring of equally distant cells at a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    /// The open cells not yet reached, in rows of `pitch` bits. A blank row lies above and below,
    /// and a blank bit ends each row, so that no step needs a test for the edge.
    unvisited: Vec<u64>,
    pitch: u32,
    /// The cells that were reached last, as indices of bits in `unvisited`.
    ring: Vec<u32>,
    /// Where the next ring is gathered.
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
        self.unvisited.clear();
        self.unvisited.try_reserve_exact(words)?;
        self.unvisited.resize(words, 0);
        for (unvisited, row) in self.unvisited.chunks_exact_mut(stride).skip(1).zip(open.rows()) {
            unvisited[..row.len()].copy_from_slice(row);
        }
        self.ring.clear();
        for source in sources.into_iter().filter(|&source| open.has(source)) {
            let index = (source.y as u32 + 1) * self.pitch + source.x as u32;
            if take(&mut self.unvisited, index) {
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
        // Each neighbour is written, and counted only if it is new: a branch would be unpredictable.
        let unvisited = &mut self.unvisited[..];
        let next = &mut self.next[..];
        let pitch = self.pitch;
        let mut count = 0;
        for &index in &self.ring {
            let mut test = |near| (near, take(unvisited, near));
            for (near, is_new) in
                [test(index - pitch), test(index - 1), test(index + 1), test(index + pitch)]
            {
                next[count] = near;
                count += usize::from(is_new);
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

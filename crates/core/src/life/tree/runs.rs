//! Adds horizontal runs of live cells, as parsed from pattern files, to the Life quadtree. The runs
//! are sorted and written into 64×64 bitmaps (*blocks*), which are then merged into the tree.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::{BLOCK_LEVEL, Blend, Block, BlockPosition, Halt, PlacedBlock, Tree};
use crate::life::Bounds;
use crate::life::memory::{AllocError, try_push};

/// The most blocks that a pattern may have in a format that lists its cells. A few bytes of RLE can
/// describe a thousand blocks, so the limit on file size does not bound the work.
pub(in crate::life) const MAX_LISTED_BLOCKS: usize = 1 << 22;

/// A run longer than this is made as a rectangle, not block by block.
const LONG_RUN: i64 = 1 << 16;
/// How many blocks a long run counts as toward the limit: 1/64 of those that it crosses, since 64
/// rows can share them.
const BLOCKS_PER_LONG_RUN: usize = LONG_RUN as usize / (Block::SIDE * Block::SIDE);

/// The live cells `start..end` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::life) struct Run {
    pub(in crate::life) y: i64,
    pub(in crate::life) start: i64,
    pub(in crate::life) end: i64,
}

impl Run {
    pub(in crate::life) fn length(self) -> u64 {
        self.end.abs_diff(self.start)
    }

    fn is_long(self) -> bool {
        self.end - self.start > LONG_RUN
    }

    /// The position of the block that holds its first cell.
    fn first_block(self) -> BlockPosition {
        (self.start >> BLOCK_LEVEL, self.y >> BLOCK_LEVEL)
    }
}

impl Tree {
    /// Adds these runs, which may overlap, to the root. It reorders them.
    ///
    /// `block_count` is a running total of the blocks written, kept across calls to enforce the limit.
    pub(in crate::life) fn add_runs(
        &mut self,
        runs: &mut [Run],
        block_count: &mut usize,
    ) -> Result<(), Halt> {
        *block_count += runs.iter().filter(|run| run.is_long()).count() * BLOCKS_PER_LONG_RUN;
        if *block_count > MAX_LISTED_BLOCKS {
            return Err(Halt::OVER_CAP);
        }
        runs.sort_unstable_by_key(|run| (run.y >> BLOCK_LEVEL, run.start));

        let mut sweep = Sweep { open: VecDeque::new(), closed: Vec::new(), block_count };
        for &run in &*runs {
            let (run_x, run_y) = run.first_block();
            sweep.close_while(self, |(x, y)| y != run_y || x < run_x)?;
            if run.is_long() {
                let area = Bounds { x: run.start, y: run.y, width: run.length(), height: 1 };
                let line = self.rectangle(area)?;
                self.root = self.blend(self.root, line, Blend::Union)?;
            } else {
                sweep.draw(run)?;
            }
        }
        sweep.close_while(self, |_| true)?;

        let short_runs = self.root_of_blocks(&mut sweep.closed)?;
        self.root = self.blend(self.root, short_runs, Blend::Union)?;
        Ok(())
    }
}

/// Writes sorted runs into blocks, from left to right in each row of blocks.
struct Sweep<'a> {
    /// The blocks that later runs may still reach. They lie side by side, from the one in which the
    /// last run started.
    open: VecDeque<(BlockPosition, Block)>,
    /// The blocks that are finished, and stored in the tree.
    closed: Vec<PlacedBlock>,
    block_count: &'a mut usize,
}

impl Sweep<'_> {
    /// Moves open blocks into the tree, from the left, while `is_passed` holds of their position.
    #[inline]
    fn close_while(
        &mut self,
        tree: &mut Tree,
        is_passed: impl Fn(BlockPosition) -> bool,
    ) -> Result<(), Halt> {
        while let Some((position, block)) = self.open.pop_front_if(|open| is_passed(open.0)) {
            *self.block_count += 1;
            if *self.block_count > MAX_LISTED_BLOCKS {
                return Err(Halt::OVER_CAP);
            }
            let id = tree.add_block(&block)?;
            try_push(&mut self.closed, PlacedBlock { position, id })?;
        }
        Ok(())
    }

    /// Draws a run that starts in the first open block, opening more as it needs them.
    #[inline]
    fn draw(&mut self, run: Run) -> Result<(), AllocError> {
        const SIDE: i64 = Block::SIDE as i64;
        let (first_x, block_y) = run.first_block();
        let last_x = (run.end - 1) >> BLOCK_LEVEL;
        for (index, block_x) in (first_x..=last_x).enumerate() {
            if index == self.open.len() {
                self.open.try_reserve(1)?;
                self.open.push_back(((block_x, block_y), Block::default()));
            }
            let [from, to] = [run.start, run.end].map(|x| (x - block_x * SIDE).clamp(0, SIDE));
            let (_, block) = &mut self.open[index];
            *block.row_mut(run.y as usize % Block::SIDE) |= ((1_u128 << to) - (1 << from)) as u64;
        }
        Ok(())
    }
}

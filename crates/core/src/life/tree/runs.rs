//! Between a tree and horizontal runs of cells, which is how most files hold them.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::{Blend, Block, Halt, Id, LEAF_LEVEL, Tree};
use crate::life::Bounds;
use crate::sort::sort_by;

/// The most blocks that a pattern may have in a format that lists its cells. A few bytes can stand
/// for a thousand blocks, so the limit on the file does not bound the work.
pub(in crate::life) const MAX_LISTED_BLOCKS: usize = 1 << 22;

/// The live cells `start..end` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::life) struct Run {
    pub(in crate::life) y: i64,
    pub(in crate::life) start: i64,
    pub(in crate::life) end: i64,
}

/// A row of squares of one level, with the column at which each starts.
struct Band {
    level: u32,
    top: i64,
    squares: Vec<(i64, Id)>,
}

impl Tree {
    /// Adds these cells, which may overlap. `count` keeps the number of blocks that have been drawn.
    pub(in crate::life) fn add_runs(
        &mut self,
        runs: &mut [Run],
        count: &mut usize,
    ) -> Result<(), Halt> {
        /// A run longer than this is made as a rectangle, not block by block.
        const LONG: i64 = 1 << 16;
        // Those that lie in the same 64 rows can share their blocks.
        *count +=
            runs.iter().filter(|run| run.end - run.start > LONG).count() * (LONG as usize >> 12);
        if *count > MAX_LISTED_BLOCKS {
            return Err(Halt::Full);
        }
        sort_by(runs, |a, b| (a.y >> 6, a.start).cmp(&(b.y >> 6, b.start)));
        // The blocks that later runs may still reach lie side by side, from the first column of the last.
        let (mut open, mut blocks) = (VecDeque::<((i64, i64), Block)>::new(), Vec::new());
        for run in runs.iter().map(Some).chain([None]) {
            let is_passed = |(x, y)| run.is_none_or(|run| y != run.y >> 6 || x < run.start >> 6);
            while let Some((place, block)) = open.pop_front_if(|(place, _)| is_passed(*place)) {
                *count += 1;
                if *count > MAX_LISTED_BLOCKS || blocks.try_reserve(1).is_err() {
                    return Err(Halt::Full);
                }
                blocks.push((place, self.add_block(&block)?));
            }
            let Some(&Run { y, start, end }) = run else { break };
            if end - start > LONG {
                let line =
                    self.rectangle(Bounds { x: start, y, width: end.abs_diff(start), height: 1 })?;
                self.root = self.blend(self.root, line, Blend::Add)?;
                continue;
            }
            for (index, column) in (start >> 6..=(end - 1) >> 6).enumerate() {
                if index == open.len() {
                    open.push_back(((column, y >> 6), Block::default()));
                }
                let [from, to] = [start, end].map(|x| (x - column * 64).clamp(0, 64));
                open[index].1.0[y as usize % 16][y as usize % 64 / 16] |=
                    ((1_u128 << to) - (1 << from)) as u64;
            }
        }
        let short = self.gather(&mut blocks)?;
        self.blend(self.root, short, Blend::Add).map(|root| self.root = root)
    }

    /// The runs in row order. One that crosses a leaf's edge comes in pieces.
    /// It holds a whole band of leaves at once, so the caller must see that those are few enough.
    pub(in crate::life) fn runs(&self) -> impl Iterator<Item = Run> {
        let corner = self.root.corner() as i64;
        let mut stack = Vec::from([Band {
            level: self.root.level,
            top: corner,
            squares: [(corner, self.root.id)].into(),
        }]);
        let bands = core::iter::from_fn(move || {
            loop {
                let band = stack.pop()?;
                if band.level == LEAF_LEVEL {
                    return Some(band);
                }
                let (level, half) = (band.level - 1, 1 << (band.level - 1));
                for lower in [1, 0] {
                    let parts = band.squares.iter().flat_map(|&(x, id)| {
                        [0, 1].map(|i| (x + half * i, self.quarters(id)[(2 * lower + i) as usize]))
                    });
                    let squares: Vec<_> = parts.filter(|&(_, id)| id != 0).collect();
                    stack.extend((!squares.is_empty()).then_some(Band {
                        level,
                        top: band.top + half * lower,
                        squares,
                    }));
                }
            }
        });
        bands.flat_map(move |Band { top, squares, .. }| {
            (0..32 * squares.len()).flat_map(move |index| {
                let (row, (x, id)) = (index / squares.len(), squares[index % squares.len()]);
                let mut bits = u64::from(self.leaf(id).row(row));
                core::iter::from_fn(move || {
                    let start = Some(bits).filter(|&bits| bits != 0)?.trailing_zeros();
                    let end = start + (bits >> start).trailing_ones();
                    bits &= u64::MAX << end;
                    Some(Run {
                        y: top + row as i64,
                        start: x + i64::from(start),
                        end: x + i64::from(end),
                    })
                })
            })
        })
    }
}

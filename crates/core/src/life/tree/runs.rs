//! Between a tree and horizontal runs of cells, which is how most files hold them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Blend, Block, Halt, Id, LEAF_LEVEL, Root, Tree};
use crate::life::Bounds;

/// The live cells `start..end` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// The runs come in row order, and may overlap.
    pub(in crate::life) fn add_runs(&mut self, runs: &[Run]) -> Result<Root, Halt> {
        /// A run longer than this is made as a rectangle, not block by block.
        const LONG: i64 = 1 << 16;
        let (mut blocks, mut long) = (Vec::new(), Root::EMPTY);
        for band in runs.chunk_by(|a, b| a.y >> 6 == b.y >> 6) {
            let mut across = BTreeMap::<i64, Block>::new();
            for &Run { y, start, end } in band {
                if end - start > LONG {
                    let line = self.rectangle(Bounds {
                        x: start,
                        y,
                        width: end.abs_diff(start),
                        height: 1,
                    })?;
                    long = self.blend(long, line, Blend::Add)?;
                    continue;
                }
                for column in start >> 6..=(end - 1) >> 6 {
                    let [from, to] = [start, end].map(|x| (x - column * 64).clamp(0, 64));
                    across.entry(column).or_default().0[y as usize % 16][y as usize % 64 / 16] |=
                        ((1_u128 << to) - (1 << from)) as u64;
                }
                if across.len() * size_of::<Block>() > self.cap {
                    return Err(Halt::Full);
                }
            }
            blocks.try_reserve(across.len()).map_err(|_| Halt::Full)?;
            for (column, block) in across {
                blocks.push(((column, band[0].y >> 6), self.add_block(&block)?));
            }
        }
        let short = self.gather(&mut blocks)?;
        self.blend(short, long, Blend::Add)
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

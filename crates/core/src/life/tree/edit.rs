//! Making one square from others. Nothing is changed in place, and each repeat is worked once.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{BLOCK_LEVEL, Block, Halt, Id, LEAF_BIT, LEAF_LEVEL, Leaf, Root, Tree, quarter_at};
use crate::grid::Grid;
use crate::life::Bounds;
use crate::sort::sort_by;

/// How the cells of one square act on those of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life) enum Blend {
    Add,
    Keep,
    Remove,
}

/// The left, top, right and bottom of a rectangle, the last two just outside it.
type Sides = [i128; 4];

impl Tree {
    /// A tree that holds only these cells. Equal cells give equal trees, id for id.
    pub(in crate::life) fn compacted(&self) -> Result<Self, Halt> {
        let mut copy = Self { cap: usize::MAX, ..Self::default() };
        copy.root = copy.import(self)?;
        Ok(Self { cap: super::DEFAULT_MEMORY.max(self.cap), ..copy })
    }

    pub(in crate::life) fn has_same_cells(&self, other: &Self) -> bool {
        self.compacted().is_ok_and(|mut both| both.import(other) == Ok(both.root))
    }

    /// The cells of another tree, as a root in this one.
    pub(in crate::life) fn import(&mut self, other: &Self) -> Result<Root, Halt> {
        fn go(tree: &mut Tree, other: &Tree, id: Id, known: &mut Known) -> Result<Id, Halt> {
            if id == 0 || id >= LEAF_BIT {
                return tree.add_leaf(other.leaf(id));
            }
            remembered(known, [id, 0, 0, 0], |known| {
                tree.join_with(|tree, i| go(tree, other, other.quarters(id)[i], known))
            })
        }
        Ok(Root { id: go(self, other, other.root.id, &mut BTreeMap::new())?, ..other.root })
    }

    pub(in crate::life) fn blend(
        &mut self,
        under: Root,
        over: Root,
        blend: Blend,
    ) -> Result<Root, Halt> {
        fn go(
            tree: &mut Tree,
            (a, b): (Id, Id),
            blend: Blend,
            known: &mut Known,
        ) -> Result<Id, Halt> {
            let mix = |a: u32, b: u32| match blend {
                Blend::Add => a | b,
                Blend::Keep => a & b,
                Blend::Remove => a & !b,
            };
            if a == 0 || b == 0 || a == b {
                Ok(mix(a, b)) // Which here holds of ids as it does of rows.
            } else if a >= LEAF_BIT {
                tree.add_leaf(&Leaf::from_fn(|y| mix(tree.leaf(a).row(y), tree.leaf(b).row(y))))
            } else {
                remembered(known, [a, b, 0, 0], |known| {
                    tree.join_with(|tree, i| {
                        go(tree, (tree.quarters(a)[i], tree.quarters(b)[i]), blend, known)
                    })
                })
            }
        }
        let (under, over) = (self.widen(under, over.level)?, self.widen(over, under.level)?);
        let id = go(self, (under.id, over.id), blend, &mut BTreeMap::new())?;
        self.narrow(Root { id, ..under })
    }

    /// Every cell of `area`. A square that is all inside, or all along one edge, repeats, so even
    /// a huge rectangle takes few nodes. It may reach out of range.
    pub(in crate::life) fn rectangle(&mut self, area: Bounds) -> Result<Root, Halt> {
        fn go(
            tree: &mut Tree,
            level: u32,
            sides: Sides,
            known: &mut BTreeMap<(u32, Sides), Id>,
        ) -> Result<Id, Halt> {
            let sides @ [left, top, right, bottom] = sides.map(|side| side.clamp(0, 1 << level));
            if left >= right || top >= bottom {
                Ok(0)
            } else if level == LEAF_LEVEL {
                let row = ((1_u64 << right) - (1 << left)) as u32;
                tree.add_leaf(&Leaf::from_fn(|y| {
                    if (top..bottom).contains(&(y as i128)) { row } else { 0 }
                }))
            } else {
                remembered(known, (level, sides), |known| {
                    tree.join_with(|tree, i| {
                        let (x, y) = quarter_at((0, 0), level, i);
                        go(tree, level - 1, [left - x, top - y, right - x, bottom - y], known)
                    })
                })
            }
        }
        let (x, y) = (i128::from(area.x), i128::from(area.y));
        let sides = [x, y, x + i128::from(area.width), y + i128::from(area.height)];
        let root = Root { id: 0, level: sides.into_iter().map(level_for).max().unwrap_or(0) };
        Ok(Root {
            id: go(self, root.level, sides.map(|side| side - root.corner()), &mut BTreeMap::new())?,
            ..root
        })
    }

    /// The cells moved right by `dx` and down by `dy`.
    pub(in crate::life) fn shift(&mut self, root: Root, dx: i64, dy: i64) -> Result<Root, Halt> {
        /// The square of `level` at `offset` within these four.
        fn go(
            tree: &mut Tree,
            four: [Id; 4],
            level: u32,
            offset: [u128; 2],
            known: &mut Known,
            most: usize,
        ) -> Result<Id, Halt> {
            let offset @ [x, y] = offset.map(|part| part % (1 << level));
            // Squares that play no part must not tell equal jobs apart.
            let four = core::array::from_fn(|i| {
                if (x == 0 && i % 2 == 1) || (y == 0 && i >= 2) { 0 } else { four[i] }
            });
            if four == [0; 4] || offset == [0, 0] {
                return Ok(four[0]);
            }
            if level == LEAF_LEVEL {
                return tree.add_leaf(&tree.block(four).leaf_at(x as usize, y as usize));
            }
            // A few squares can meet in very many ways, and each is remembered.
            if known.len() > most {
                return Err(Halt::Full);
            }
            let parts = four.map(|id| tree.quarters(id));
            let part = |x: usize, y: usize| parts[x / 2 + y / 2 * 2][x % 2 + y % 2 * 2];
            let [left, top] = offset.map(|part| (part >> (level - 1)) as usize);
            remembered(known, four, |known| {
                tree.join_with(|tree, i| {
                    let four =
                        core::array::from_fn(|j| part(left + i % 2 + j % 2, top + i / 2 + j / 2));
                    go(tree, four, level - 1, offset, known, most)
                })
            })
        }
        let level = root.level.max(level_for(dx.into())).max(level_for(dy.into())) + 1;
        let around = self.widen(root, level + 1)?;
        let offset = [dx, dy].map(|by| ((1 << (level - 1)) - i128::from(by)) as u128);
        let most = 8 * self.nodes.entries.len() + (1 << 20);
        let id = go(self, self.quarters(around.id), level, offset, &mut BTreeMap::new(), most)?;
        self.narrow(Root { id, level })
    }

    /// The root of these blocks, each with its own place in units of 64 cells.
    pub(in crate::life) fn gather(
        &mut self,
        blocks: &mut [((i64, i64), Id)],
    ) -> Result<Root, Halt> {
        fn go(
            tree: &mut Tree,
            blocks: &mut [((i64, i64), Id)],
            level: u32,
            at: (i128, i128),
        ) -> Result<Id, Halt> {
            if blocks.is_empty() || level == BLOCK_LEVEL {
                return Ok(blocks.first().map_or(0, |&(_, id)| id));
            }
            let (middle_x, middle_y) = quarter_at(at, level, 3);
            let (middle_x, middle_y) = ((middle_x >> 6) as i64, (middle_y >> 6) as i64);
            let quarter = |&((x, y), _): &((i64, i64), Id)| {
                usize::from(x >= middle_x) + 2 * usize::from(y >= middle_y)
            };
            sort_by(blocks, |a, b| quarter(a).cmp(&quarter(b)));
            tree.join_with(|tree, i| {
                let part = blocks.partition_point(|b| quarter(b) < i)
                    ..blocks.partition_point(|b| quarter(b) <= i);
                go(tree, &mut blocks[part], level - 1, quarter_at(at, level, i))
            })
        }
        let reach = blocks
            .iter()
            .map(|&((x, y), _)| x.unsigned_abs().max(y.unsigned_abs()))
            .max()
            .unwrap_or(0);
        let root = Root { id: 0, level: level_for((i128::from(reach) + 1) * 64) };
        let id = go(self, blocks, root.level, (root.corner(), root.corner()))?;
        self.narrow(Root { id, ..root })
    }

    /// The cells of `grid`, with its top-left one at (`x`, `y`).
    pub(in crate::life) fn add_grid(&mut self, grid: &Grid, x: i64, y: i64) -> Result<Root, Halt> {
        let (mut blocks, stride) = (Vec::new(), grid.stride());
        for (down, band) in (0..).zip(grid.words().chunks(64 * stride)) {
            for across in 0..stride {
                let mut block = Block::default();
                for (row, words) in band.chunks_exact(stride).enumerate() {
                    block.0[row % 16][row / 16] = words[across];
                }
                blocks.push(((across as i64, down), self.add_block(&block)?));
            }
        }
        let root = self.gather(&mut blocks)?;
        self.shift(root, x, y)
    }
}

/// Results by up to four squares. Each further type of map would add to WebAssembly builds.
pub(in crate::life) type Known = BTreeMap<[Id; 4], Id>;

/// The level of a root that reaches past `coordinate`.
fn level_for(coordinate: i128) -> u32 {
    (129 - coordinate.unsigned_abs().leading_zeros()).max(Root::EMPTY.level)
}

fn remembered<K: Ord>(
    known: &mut BTreeMap<K, Id>,
    key: K,
    make: impl FnOnce(&mut BTreeMap<K, Id>) -> Result<Id, Halt>,
) -> Result<Id, Halt> {
    match known.get(&key) {
        Some(&id) => Ok(id),
        None => make(known).map(|id| *known.entry(key).or_insert(id)),
    }
}

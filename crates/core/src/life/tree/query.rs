//! Reading a tree. Each square that repeats is read once.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{BLOCK_LEVEL, Id, LEAF_LEVEL, Leaf, Tree, quarter_at, stir};
use crate::grid::Grid;
use crate::life::Bounds;

impl Tree {
    /// Works a value out from the squares of `level` upward.
    fn fold<T: Copy + Default>(
        &self,
        level: u32,
        base: impl Fn(Id) -> T,
        join: impl Fn([T; 4]) -> T,
    ) -> T {
        fn go<T: Copy + Default>(
            tree: &Tree,
            (id, above): (Id, u32),
            rules: &(impl Fn(Id) -> T, impl Fn([T; 4]) -> T),
            known: &mut BTreeMap<Id, T>,
        ) -> T {
            if id == 0 || above == 0 {
                return if id == 0 { T::default() } else { rules.0(id) };
            }
            known.get(&id).copied().unwrap_or_else(|| {
                let value = rules.1(
                    tree.quarters(id).map(|part| go(tree, (part, above - 1), rules, known)),
                );
                known.insert(id, value);
                value
            })
        }
        go(self, (self.root.id, self.root.level - level), &(base, join), &mut BTreeMap::new())
    }

    /// Adds up what `count` gives for the leaves of each block that has cells.
    fn sum(&self, count: fn([&Leaf; 4]) -> u32) -> u128 {
        let of_block = |id| count(self.quarters(id).map(|leaf| self.leaf(leaf))).into();
        self.fold(BLOCK_LEVEL, of_block, |parts| parts.iter().sum())
    }

    pub(in crate::life) fn population(&self) -> u128 {
        self.sum(|leaves| leaves.into_iter().map(Leaf::count).sum())
    }

    /// The number of 64×64 blocks that hold a live cell.
    pub(in crate::life) fn block_count(&self) -> u128 {
        self.sum(|_| 1)
    }

    /// The symbols and first digits in RLE of the runs that end within a leaf, which is most of them.
    pub(in crate::life) fn run_symbols(&self) -> u128 {
        fn symbols(leaf: &Leaf) -> u32 {
            let ends = Leaf::from_fn(|y| (leaf.row(y) ^ leaf.row(y) >> 1) & u32::MAX >> 1);
            ends.count() + Leaf::from_fn(|y| ends.row(y) & !(ends.row(y) << 1 | 1)).count()
        }
        self.sum(|leaves| leaves.into_iter().map(symbols).sum())
    }

    /// 128 bits that stand for the cells and their places.
    pub(in crate::life) fn fingerprint(&self) -> [u64; 2] {
        const SALTS: [u64; 2] = [0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];
        let of_leaf = |id| {
            SALTS.map(|salt| (0..32).fold(salt, |hash, y| stir(hash, self.leaf(id).row(y).into())))
        };
        let [a, b] = self.fold(LEAF_LEVEL, of_leaf, |parts| {
            [0, 1].map(|i| parts.iter().fold(SALTS[i], |hash, part| stir(hash, part[i])))
        });
        [a ^ u64::from(self.root.level), b]
    }

    pub(in crate::life) fn bounds(&self) -> Option<Bounds> {
        if self.root.id == 0 {
            return None;
        }
        let [left, top, right, bottom] = [(1, false), (2, false), (1, true), (2, true)]
            .map(|side| self.margin(self.root.id, self.root.level, side, &mut BTreeMap::new()));
        let (corner, side) = (self.root.corner() as i64, 1_u64 << self.root.level);
        Some(Bounds {
            x: corner + left as i64,
            y: corner + top as i64,
            width: side - left - right,
            height: side - top - bottom,
        })
    }

    /// The empty columns (`axis` 1) or rows (2) at the near or `far` side of a square that has cells.
    fn margin(
        &self,
        id: Id,
        level: u32,
        side @ (axis, far): (usize, bool),
        known: &mut BTreeMap<Id, u128>, // As `fold` has, so that WebAssembly builds share the code.
    ) -> u64 {
        if level == LEAF_LEVEL {
            let leaf = self.leaf(id);
            let lines = if axis == 1 {
                leaf.columns()
            } else {
                (0..32).map(|y| u32::from(leaf.row(y) != 0) << y).sum()
            };
            return if far { lines.leading_zeros() } else { lines.trailing_zeros() }.into();
        }
        if let Some(&margin) = known.get(&id) {
            return margin as u64;
        }
        let quarters = self.quarters(id);
        let mut half = |far: bool| {
            let filled = (0..4).filter(|&i| (i & axis != 0) == far && quarters[i] != 0);
            filled.map(|i| self.margin(quarters[i], level - 1, side, known)).min()
        };
        let margin = half(far).unwrap_or_else(|| (1 << (level - 1)) + half(!far).unwrap_or(0));
        known.insert(id, margin.into());
        margin
    }

    pub(in crate::life) fn get(&self, x: i64, y: i64) -> bool {
        let [x, y] = [x, y].map(|at| (i128::from(at) - self.root.corner()) as u128);
        let quarter =
            |id, level: u32| self.quarters(id)[(x >> level & 1 | (y >> level & 1) << 1) as usize];
        let leaf = (LEAF_LEVEL..self.root.level).rev().fold(self.root.id, quarter);
        (x | y) >> self.root.level == 0 && self.leaf(leaf).row(y as usize % 32) >> (x % 32) & 1 != 0
    }

    /// Each block that has cells, with its place in units of 64 cells.
    pub(in crate::life) fn blocks(&self) -> impl Iterator<Item = ((i64, i64), Id)> {
        let mut stack =
            Vec::from([(self.root.id, self.root.level, (self.root.corner(), self.root.corner()))]);
        core::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    (0, ..) => {}
                    (id, BLOCK_LEVEL, (x, y)) => {
                        return Some((((x >> 6) as i64, (y >> 6) as i64), id));
                    }
                    (id, level, at) => stack.extend(
                        (0..4)
                            .rev()
                            .map(|i| (self.quarters(id)[i], level - 1, quarter_at(at, level, i))),
                    ),
                }
            }
        })
    }

    /// Fills `grid` with squares of 2^`zoom` cells, from the one in column `x` and row `y`.
    pub(in crate::life) fn draw(&self, x: i64, y: i64, zoom: u32, grid: &mut Grid) {
        grid.fill(false);
        let mut canvas = Canvas { grid, left: x.into(), top: y.into(), zoom: zoom.min(64) };
        canvas.square(
            self,
            self.root.id,
            self.root.level,
            (self.root.corner(), self.root.corner()),
        );
    }
}

struct Canvas<'a> {
    grid: &'a mut Grid,
    left: i128,
    top: i128,
    zoom: u32,
}

impl Canvas<'_> {
    fn square(&mut self, tree: &Tree, id: Id, level: u32, at: (i128, i128)) {
        let span = |from: i128, origin: i128| {
            ((from >> self.zoom) - origin, ((from + (1 << level) - 1) >> self.zoom) - origin)
        };
        let ((left, right), (top, bottom)) = (span(at.0, self.left), span(at.1, self.top));
        if id == 0
            || right < 0
            || bottom < 0
            || left >= self.grid.width().into()
            || top >= self.grid.height().into()
        {
            return;
        }
        if left == right && top == bottom {
            self.grid.set((left as i32, top as i32), true);
        } else if level == LEAF_LEVEL {
            self.leaf(tree.leaf(id), left as i32, top as i32);
        } else {
            for (i, part) in tree.quarters(id).into_iter().enumerate() {
                self.square(tree, part, level - 1, quarter_at(at, level, i));
            }
        }
    }

    fn leaf(&mut self, leaf: &Leaf, left: i32, top: i32) {
        if self.zoom == 0 {
            return (0..32).for_each(|y| self.grid.set_bits(left, top + y, leaf.row(y as usize)));
        }
        let side = 1 << self.zoom;
        for y in 0..32 / side {
            let mut row = (0..side).fold(0, |all, i| all | leaf.row(y * side + i));
            while row != 0 {
                let x = row.trailing_zeros() >> self.zoom;
                row &= !(u32::MAX >> (32 - side) << (x << self.zoom));
                self.grid.set((left + x as i32, top + y as i32), true);
            }
        }
    }
}

//! Read-only queries on the hash-consed quadtree of Life cells: one cell, the population, the
//! bounding box, a hash, and equality. Leaves are 32×32 cells, and a *block* is four of them.
//!
//! Results are memoised, so a repeated square is visited once. Only allocating the memo can fail.

use super::{BLOCK_LEVEL, EMPTY, Id, LEAF_LEVEL, Leaf, Tree, is_leaf, mix};
use crate::life::Bounds;
use crate::life::memory::{AllocError, Map};

/// A side of a square.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    /// The two quarters that touch this side, and then the two that do not.
    fn halves(self) -> [[usize; 2]; 2] {
        match self {
            Self::Left => [[0, 2], [1, 3]],
            Self::Top => [[0, 1], [2, 3]],
            Self::Right => [[1, 3], [0, 2]],
            Self::Bottom => [[2, 3], [0, 1]],
        }
    }

    /// The empty columns or rows at this side of a leaf.
    fn margin_of(self, leaf: &Leaf) -> u32 {
        match self {
            Self::Left => leaf.occupied_columns().trailing_zeros(),
            Self::Top => leaf.occupied_rows().trailing_zeros(),
            Self::Right => leaf.occupied_columns().leading_zeros(),
            Self::Bottom => leaf.occupied_rows().leading_zeros(),
        }
    }
}

impl Tree {
    /// Whether a cell is alive.
    pub(in crate::life) fn get(&self, x: i64, y: i64) -> bool {
        let [x, y] = [x, y].map(|at| (i128::from(at) - self.root.corner()) as u128);
        let is_outside_root = (x | y) >> self.root.level != 0;
        if is_outside_root {
            return false;
        }
        let mut id = self.root.id;
        for level in (LEAF_LEVEL..self.root.level).rev() {
            let (column, row) = (x >> level & 1, y >> level & 1);
            id = self.quarters(id)[(column + 2 * row) as usize];
        }
        let row = self.leaf(id).row(y as usize % Leaf::SIDE);
        row >> (x as usize % Leaf::SIDE) & 1 != 0
    }

    /// Computes a value from the bottom up. `base` gives that of a square of `base_level`, and
    /// `combine` that of a larger square from its quarters'. An empty square has the default value.
    pub(super) fn fold<T: Copy + Default>(
        &self,
        base_level: u32,
        base: impl Fn(Id) -> T,
        combine: impl Fn([T; 4]) -> T,
    ) -> Result<T, AllocError> {
        let height = self.root.level - base_level;
        self.fold_square(self.root.id, height, &base, &combine, &mut Map::new())
    }

    fn fold_square<T: Copy + Default>(
        &self,
        id: Id,
        height: u32,
        base: &impl Fn(Id) -> T,
        combine: &impl Fn([T; 4]) -> T,
        memo: &mut Map<Id, T>,
    ) -> Result<T, AllocError> {
        if id == EMPTY {
            return Ok(T::default());
        }
        if height == 0 {
            return Ok(base(id));
        }
        memo.memoize(id, |memo| {
            let mut values = [T::default(); 4];
            for (value, quarter) in values.iter_mut().zip(self.quarters(id)) {
                *value = self.fold_square(quarter, height - 1, base, combine, memo)?;
            }
            Ok(combine(values))
        })
    }

    /// Adds up what `count` gives for the four leaves of each block that has live cells.
    pub(in crate::life) fn sum_over_blocks(
        &self,
        count: fn([&Leaf; 4]) -> u32,
    ) -> Result<u128, AllocError> {
        let of_block = |id| count(self.quarters(id).map(|leaf| self.leaf(leaf))).into();
        self.fold(BLOCK_LEVEL, of_block, |quarters| quarters.iter().sum())
    }

    pub(in crate::life) fn population(&self) -> Result<u128, AllocError> {
        self.sum_over_blocks(|leaves| leaves.into_iter().map(Leaf::population).sum())
    }

    /// The number of 64×64 blocks that hold a live cell.
    pub(in crate::life) fn block_count(&self) -> Result<u128, AllocError> {
        self.sum_over_blocks(|_| 1)
    }

    /// A 128-bit hash of the cells and their positions.
    pub(in crate::life) fn fingerprint(&self) -> Result<[u64; 2], AllocError> {
        const SEEDS: [u64; 2] = [0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];
        let of_leaf = |id| {
            let leaf = self.leaf(id);
            SEEDS.map(|seed| (0..Leaf::SIDE).fold(seed, |hash, y| mix(hash, leaf.row(y).into())))
        };
        let of_node = |quarters: [[u64; 2]; 4]| {
            [0, 1].map(|i| quarters.iter().fold(SEEDS[i], |hash, quarter| mix(hash, quarter[i])))
        };
        let [low, high] = self.fold(LEAF_LEVEL, of_leaf, of_node)?;
        Ok([low ^ u64::from(self.root.level), high])
    }

    /// The smallest rectangle that holds the live cells, if there are any.
    pub(in crate::life) fn bounds(&self) -> Result<Option<Bounds>, AllocError> {
        if self.root.id == EMPTY {
            return Ok(None);
        }
        let margin = |side| self.margin(self.root.id, self.root.level, side, &mut Map::new());
        let left = margin(Side::Left)?;
        let top = margin(Side::Top)?;
        let corner = self.root.corner() as i64;
        let root_side = 1_u64 << self.root.level;
        Ok(Some(Bounds {
            x: corner + left as i64,
            y: corner + top as i64,
            width: root_side - left - margin(Side::Right)?,
            height: root_side - top - margin(Side::Bottom)?,
        }))
    }

    /// The empty columns or rows at one side of a square that has live cells.
    fn margin(
        &self,
        id: Id,
        level: u32,
        side: Side,
        memo: &mut Map<Id, u64>,
    ) -> Result<u64, AllocError> {
        if level == LEAF_LEVEL {
            return Ok(side.margin_of(self.leaf(id)).into());
        }
        memo.memoize(id, |memo| {
            let [near, far] = side.halves().map(|half| half.map(|i| self.quarters(id)[i]));
            let is_near_empty = near == [EMPTY; 2];
            let skipped = if is_near_empty { 1 << (level - 1) } else { 0 };
            let mut least = u64::MAX;
            for quarter in if is_near_empty { far } else { near } {
                if quarter != EMPTY {
                    least = least.min(self.margin(quarter, level - 1, side, memo)?);
                }
            }
            Ok(skipped + least)
        })
    }

    /// Whether the same cells are alive in both trees.
    pub(in crate::life) fn has_same_cells(&self, other: &Self) -> Result<bool, AllocError> {
        if self.root.level != other.root.level {
            return Ok(false);
        }
        self.is_same_square(self.root.id, other, other.root.id, &mut Map::new())
    }

    fn is_same_square(
        &self,
        id: Id,
        other: &Self,
        other_id: Id,
        memo: &mut Map<(Id, Id), bool>,
    ) -> Result<bool, AllocError> {
        if id == EMPTY || other_id == EMPTY {
            return Ok(id == other_id);
        }
        if is_leaf(id) {
            return Ok(self.leaf(id) == other.leaf(other_id));
        }
        memo.memoize((id, other_id), |memo| {
            for (ours, theirs) in self.quarters(id).into_iter().zip(other.quarters(other_id)) {
                if !self.is_same_square(ours, other, theirs, memo)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}

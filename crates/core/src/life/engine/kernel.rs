//! Steps 64×64 bitmaps of Life cells (*blocks*) with SIMD, for HashLife's base case and for the tile
//! engine, whose tiles are blocks.
//!
//! A block is stored as 16 *groups*, each one vector of four rows that are 16 apart. So the rows
//! above and below a group's are the previous and next groups. Above the first group is the last,
//! shifted by one lane, and below the last is the first, shifted the other way.

use fearless_simd::{Level, Simd, dispatch, u64x4};

use crate::automaton::{Conway, Lanes, Logic, Row, Rule, Table};
use crate::life::tree::{Block, Id, Leaf, Tree};
use crate::simd::best_level;

const LAST_GROUP: usize = Block::GROUPS - 1;

/// The indices of a tile's eight neighbours, in row order.
pub(super) type Neighbors = [u32; 8];

/// A tile that is being stepped.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActiveTile {
    pub(super) index: u32,
    /// `None` if its cells are as they were two generations ago. Otherwise, one bit for each
    /// neighbour that borders on a change.
    pub(super) change: Option<u8>,
}

/// A rule, ready to run at the best SIMD level.
#[derive(Clone, Copy)]
pub(in crate::life) struct Kernel {
    level: Level,
    /// `None` for Conway's rule, which has logic of its own.
    table: Option<Table>,
}

impl core::fmt::Debug for Kernel {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Kernel").finish_non_exhaustive()
    }
}

impl Kernel {
    pub(in crate::life) fn new(rule: Rule) -> Self {
        let table = if rule == Rule::LIFE { None } else { Some(Table::new(rule)) };
        Self { level: best_level(), table }
    }

    /// The central 32×32 cells of the block made of these four leaves, after up to 16 generations.
    pub(super) fn future(&self, tree: &Tree, leaves: [Id; 4], generations: u32) -> Leaf {
        match &self.table {
            None => {
                dispatch!(self.level, simd => future(simd, &Conway, tree.block(leaves), generations))
            }
            Some(table) => {
                dispatch!(self.level, simd => future(simd, table, tree.block(leaves), generations))
            }
        }
    }

    /// Steps the `active` tiles from `now` into `next`, and notes how each differs from what
    /// `next` held.
    pub(super) fn step(
        &self,
        active: &mut [ActiveTile],
        neighbors: &[Neighbors],
        now: &[Block],
        next: &mut [Block],
    ) {
        match &self.table {
            None => {
                dispatch!(self.level, simd => step(simd, &Conway, active, neighbors, now, next));
            }
            Some(table) => {
                dispatch!(self.level, simd => step(simd, table, active, neighbors, now, next));
            }
        }
    }
}

#[inline(always)]
fn load_group<S: Simd>(simd: S, block: &Block, group: usize) -> u64x4<S> {
    Lanes::load(simd, &block.groups[group])
}

/// The horizontal neighbour sums of four rows, taking the cells beyond both ends as dead.
#[inline(always)]
fn isolated_rows<S: Simd>(cells: u64x4<S>) -> Row<u64x4<S>> {
    Row::new(cells << 1, cells, cells >> 1)
}

/// Steps a block in isolation, and returns its centre. Errors from the missing neighbours spread
/// inward one cell a generation, so they do not reach the centre within 16.
#[inline(always)]
fn future<S: Simd>(simd: S, logic: &impl Logic, mut block: Block, generations: u32) -> Leaf {
    for _ in 0..generations {
        let first = load_group(simd, &block, 0);
        let mut above = isolated_rows(load_group(simd, &block, LAST_GROUP).push_front(0));
        let mut row = isolated_rows(first);
        for group in 0..LAST_GROUP {
            let below = isolated_rows(load_group(simd, &block, group + 1));
            logic.next(simd, above, row, below).store(&mut block.groups[group]);
            above = row;
            row = below;
        }
        let below = isolated_rows(first.push_back(0));
        logic.next(simd, above, row, below).store(&mut block.groups[LAST_GROUP]);
    }
    block.middle()
}

/// The same group of three blocks that stand side by side.
#[inline(always)]
fn load_groups<S: Simd>(simd: S, [west, own, east]: [&Block; 3], group: usize) -> [u64x4<S>; 3] {
    [load_group(simd, west, group), load_group(simd, own, group), load_group(simd, east, group)]
}

/// The horizontal neighbour sums of four rows that continue in the blocks to the west and east.
#[inline(always)]
fn joined_rows<S: Simd>([west, cells, east]: [u64x4<S>; 3]) -> Row<u64x4<S>> {
    Row::new(cells << 1 | west >> 63, cells, cells >> 1 | east << 63)
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    logic: &impl Logic,
    active: &mut [ActiveTile],
    neighbors: &[Neighbors],
    now: &[Block],
    next: &mut [Block],
) {
    let block = |index: u32| &now[index as usize];
    for tile in active {
        let [nw, north, ne, west, east, sw, south, se] = neighbors[tile.index as usize];
        let blocks = [block(west), block(tile.index), block(east)];
        let out = &mut next[tile.index as usize];

        let last_groups = load_groups(simd, blocks, LAST_GROUP);
        let first_groups = load_groups(simd, blocks, 0);
        let mut above = joined_rows([
            last_groups[0].push_front(block(nw).bottom_row()),
            last_groups[1].push_front(block(north).bottom_row()),
            last_groups[2].push_front(block(ne).bottom_row()),
        ]);
        let below_last = joined_rows([
            first_groups[0].push_back(block(sw).top_row()),
            first_groups[1].push_back(block(south).top_row()),
            first_groups[2].push_back(block(se).top_row()),
        ]);
        let mut row = joined_rows(first_groups);

        let mut changed = u64x4::<S>::repeat(simd, 0);
        let old_top = out.top_row();
        let old_bottom = out.bottom_row();
        for group in 0..Block::GROUPS {
            let below = if group < LAST_GROUP {
                joined_rows(load_groups(simd, blocks, group + 1))
            } else {
                below_last
            };
            let cells = logic.next(simd, above, row, below);
            changed |= cells ^ load_group(simd, out, group);
            cells.store(&mut out.groups[group]);
            above = row;
            row = below;
        }

        let mut lanes = [0; 4];
        changed.store(&mut lanes);
        let changed_columns = lanes[0] | lanes[1] | lanes[2] | lanes[3];
        tile.change = touched_neighbors(
            old_top ^ out.top_row(),
            changed_columns,
            old_bottom ^ out.bottom_row(),
        );
    }
}

/// Given a set of cells in a tile, returns one bit for each neighbouring tile that they touch, or
/// `None` if the set is empty. The set is described by its top row, the OR of all its rows, and its
/// bottom row.
#[inline(always)]
pub(super) fn touched_neighbors(top: u64, columns: u64, bottom: u64) -> Option<u8> {
    let first = |row: u64| row & 1;
    let last = |row: u64| row >> 63;
    let three_beyond = |row: u64| first(row) | u64::from(row != 0) << 1 | last(row) << 2;
    let bits =
        three_beyond(top) | first(columns) << 3 | last(columns) << 4 | three_beyond(bottom) << 5;
    (columns != 0).then_some(bits as u8)
}

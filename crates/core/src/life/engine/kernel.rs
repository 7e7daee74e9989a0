//! The shared Boolean logic, run on 64×64 blocks.

use fearless_simd::{Level, Simd, dispatch, u64x4};

use crate::automaton::{Conway, Lanes, Logic, Row, Rule, Table};
use crate::life::tree::{Block, Id, Leaf, Tree};
use crate::simd::best_level;

/// A tile's neighbours, in row order.
pub(super) type Around = [u32; 8];

#[derive(Clone, Copy)]
pub(in crate::life) struct Kernel {
    level: Level,
    /// `None` for Conway's rule.
    table: Option<Table>,
}

impl core::fmt::Debug for Kernel {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Kernel").finish_non_exhaustive()
    }
}

impl Kernel {
    pub(in crate::life) fn new(rule: Rule) -> Self {
        Self { level: best_level(), table: (rule != Rule::LIFE).then(|| Table::new(rule)) }
    }

    /// The middle of the block of these leaves, after up to 16 generations.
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

    /// Steps some tiles from `now` into `next`. Each comes with a byte, in which it notes the
    /// neighbours that border on a change from what `next` held, or `None` if nothing changed.
    pub(super) fn step(
        &self,
        awake: &mut [(u32, Option<u8>)],
        around: &[Around],
        now: &[Block],
        next: &mut [Block],
    ) {
        match &self.table {
            None => dispatch!(self.level, simd => step(simd, &Conway, awake, around, now, next)),
            Some(table) => {
                dispatch!(self.level, simd => step(simd, table, awake, around, now, next));
            }
        }
    }
}

#[inline(always)]
fn alone<S: Simd>(cells: u64x4<S>) -> Row<u64x4<S>> {
    Row::new(cells << 1, cells, cells >> 1)
}

/// What is wrong at the block's edge spreads one cell a generation, and stays out of the middle.
#[inline(always)]
fn future<S: Simd>(simd: S, logic: &impl Logic, mut block: Block, generations: u32) -> Leaf {
    for _ in 0..generations {
        let first = u64x4::<S>::load(simd, &block.0[0]);
        let (mut above, mut row) =
            (alone(u64x4::<S>::load(simd, &block.0[15]).push_front(0)), alone(first));
        for group in 0..15 {
            let below = alone(Lanes::load(simd, &block.0[group + 1]));
            logic.next(simd, above, row, below).store(&mut block.0[group]);
            (above, row) = (row, below);
        }
        logic.next(simd, above, row, alone(first.push_back(0))).store(&mut block.0[15]);
    }
    block.leaf_at(16, 16)
}

#[inline(always)]
fn group_of<S: Simd>(simd: S, [west, own, east]: [&Block; 3], group: usize) -> [u64x4<S>; 3] {
    [
        Lanes::load(simd, &west.0[group]),
        Lanes::load(simd, &own.0[group]),
        Lanes::load(simd, &east.0[group]),
    ]
}

#[inline(always)]
fn between<S: Simd>([west, cells, east]: [u64x4<S>; 3]) -> Row<u64x4<S>> {
    Row::new(cells << 1 | west >> 63, cells, cells >> 1 | east << 63)
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    logic: &impl Logic,
    awake: &mut [(u32, Option<u8>)],
    around: &[Around],
    now: &[Block],
    next: &mut [Block],
) {
    for (tile, change) in awake {
        let [nw, n, ne, w, e, sw, s, se] = around[*tile as usize];
        let (three, out) =
            ([&now[w as usize], &now[*tile as usize], &now[e as usize]], &mut next[*tile as usize]);
        let (bottom_of, top_of) =
            (|tile: u32| now[tile as usize].0[15][3], |tile: u32| now[tile as usize].0[0][0]);
        let ([a, b, c], [d, f, g]) = (group_of(simd, three, 15), group_of(simd, three, 0));
        let mut above = between([
            a.push_front(bottom_of(nw)),
            b.push_front(bottom_of(n)),
            c.push_front(bottom_of(ne)),
        ]);
        let last =
            between([d.push_back(top_of(sw)), f.push_back(top_of(s)), g.push_back(top_of(se))]);
        let (mut row, mut changed) = (between([d, f, g]), u64x4::<S>::repeat(simd, 0));
        let (old_top, old_bottom) = (out.0[0][0], out.0[15][3]);
        for group in 0..16 {
            let below = if group < 15 { between(group_of(simd, three, group + 1)) } else { last };
            let cells = logic.next(simd, above, row, below);
            changed |= cells ^ u64x4::<S>::load(simd, &out.0[group]);
            cells.store(&mut out.0[group]);
            (above, row) = (row, below);
        }
        let mut lanes = [0; 4];
        changed.store(&mut lanes);
        *change = borders(
            old_top ^ out.0[0][0],
            lanes[0] | lanes[1] | lanes[2] | lanes[3],
            old_bottom ^ out.0[15][3],
        );
    }
}

/// The neighbours that touch some cells, given those in the top row, in any row and in the bottom one.
#[inline(always)]
pub(super) fn borders(top: u64, any: u64, bottom: u64) -> Option<u8> {
    let three = |row: u64| row & 1 | u64::from(row != 0) << 1 | row >> 63 << 2;
    (any != 0).then_some((three(top) | (any & 1) << 3 | any >> 63 << 4 | three(bottom) << 5) as u8)
}

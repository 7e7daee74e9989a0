//! Computes one generation of a Life-like cellular automaton on a bit-packed grid, with SIMD.
//!
//! The grid is cut into horizontal *bands*, and each band into vertical *strips* of four words (256
//! cells). A strip is processed from top to bottom, so that each row's neighbour sums are computed
//! once and stay in registers for the three rows that use them.

use core::ops::Range;

use fearless_simd::{Level, Simd, dispatch, u64x4};

use super::lanes::Lanes;
use super::logic::{Conway, Logic, Majority, Row, Table};
use super::{Edges, Rule};
use crate::grid::Grid;

/// The target size of a band, in words: small enough to stay in the cache from one strip to the next.
const BAND_WORDS: usize = 1024;
const MIN_BAND_ROWS: usize = 8;
const MAX_BAND_ROWS: usize = 64;

/// Writes the generation after `from` into `to`, which has the same size.
pub(super) fn step(level: Level, rule: Rule, edges: Edges, from: &Grid, to: &mut Grid) {
    let source = Source::new(from, edges);
    let to = to.words_mut();
    dispatch!(level, simd => match rule {
        Rule::LIFE => source.step(simd, &Conway, to),
        Rule::CAVE => source.step(simd, &Majority, to),
        _ => source.step(simd, &Table::new(rule), to),
    });
}

/// Which edges of the grid a strip touches. It is a type, so that each kind of strip is compiled with
/// only its own code.
#[derive(Clone, Copy)]
struct Ends<const LEFT: bool, const RIGHT: bool>;

const BOTH_ENDS: Ends<true, true> = Ends;
const LEFT_END: Ends<true, false> = Ends;
const RIGHT_END: Ends<false, true> = Ends;
const NO_END: Ends<false, false> = Ends;

/// The grid being read, and what lies around it.
#[derive(Clone, Copy)]
struct Source<'a> {
    words: &'a [u64],
    stride: usize,
    height: usize,
    /// The bit of a row's last word that is its last cell.
    last_bit: u32,
    wraps: bool,
    /// Unless the grid wraps, the state of everything outside it, in all 64 bits.
    outside: u64,
}

impl<'a> Source<'a> {
    fn new(grid: &'a Grid, edges: Edges) -> Self {
        let wraps = match edges {
            Edges::Wrap => true,
            Edges::Dead | Edges::Solid => false,
        };
        let outside = match edges {
            Edges::Solid => u64::MAX,
            Edges::Dead | Edges::Wrap => 0,
        };
        Self {
            words: grid.words(),
            stride: grid.stride(),
            height: grid.height() as usize,
            last_bit: (grid.width() - 1) % 64,
            wraps,
            outside,
        }
    }

    fn step<S: Simd>(self, simd: S, logic: &impl Logic, to: &mut [u64]) {
        if self.stride >= <u64x4<S> as Lanes<S>>::COUNT {
            self.step_bands::<S, u64x4<S>>(simd, logic, to);
        } else {
            self.step_bands::<S, u64>(simd, logic, to);
        }
    }

    fn step_bands<S: Simd, V: Lanes<S>>(self, simd: S, logic: &impl Logic, to: &mut [u64]) {
        // The last strip overlaps the one before it when the row is not a whole number of strips.
        let last_x = self.stride - V::COUNT;
        let band_rows = (BAND_WORDS / self.stride).clamp(MIN_BAND_ROWS, MAX_BAND_ROWS);
        for top in (0..self.height).step_by(band_rows) {
            let rows = top..(top + band_rows).min(self.height);
            if last_x == 0 {
                self.step_strip::<S, V, _, _>(simd, BOTH_ENDS, logic, 0, rows, to);
                continue;
            }
            self.step_strip::<S, V, _, _>(simd, LEFT_END, logic, 0, rows.clone(), to);
            for x in (V::COUNT..last_x).step_by(V::COUNT) {
                self.step_strip::<S, V, _, _>(simd, NO_END, logic, x, rows.clone(), to);
            }
            self.step_strip::<S, V, _, _>(simd, RIGHT_END, logic, last_x, rows, to);
        }
    }

    /// Steps these rows of the strip that starts at word `x`.
    ///
    /// `vectorize` enables the SIMD target features here, and not round the whole step. Everything
    /// inside it must be inlined, and one large function would take twice as long to compile as these
    /// small ones.
    #[inline(never)]
    fn step_strip<S: Simd, V: Lanes<S>, const LEFT: bool, const RIGHT: bool>(
        self,
        simd: S,
        ends: Ends<LEFT, RIGHT>,
        logic: &impl Logic,
        x: usize,
        rows: Range<usize>,
        to: &mut [u64],
    ) {
        simd.vectorize(
            #[inline(always)]
            || self.step_rows::<S, V, _, _>(simd, ends, logic, x, rows, to),
        );
    }

    #[inline(always)]
    fn step_rows<S: Simd, V: Lanes<S>, const LEFT: bool, const RIGHT: bool>(
        self,
        simd: S,
        ends: Ends<LEFT, RIGHT>,
        logic: &impl Logic,
        x: usize,
        rows: Range<usize>,
        to: &mut [u64],
    ) {
        let stride = self.stride;
        // At the right edge, this clears the bits past the end of the row.
        let cell_mask = V::repeat(simd, u64::MAX).push_back(u64::MAX >> (63 - self.last_bit));
        let top = rows.start as isize;
        let mut above = self.row_or_outside::<S, V, _, _>(simd, ends, x, top - 1);
        let mut row = self.row_or_outside::<S, V, _, _>(simd, ends, x, top);
        // The last row is done apart, since the one below it may be outside the grid.
        let (inner, bottom) =
            to[rows.start * stride..rows.end * stride].split_at_mut((rows.len() - 1) * stride);
        let rows_below = self.words[(rows.start + 1) * stride..].chunks_exact(stride);
        for (out, words) in inner.chunks_exact_mut(stride).zip(rows_below) {
            let below = self.row::<S, V, _, _>(simd, ends, x, words);
            let next = logic.next(simd, above, row, below);
            (if RIGHT { next & cell_mask } else { next }).store(&mut out[x..]);
            above = row;
            row = below;
        }
        let below = self.row_or_outside::<S, V, _, _>(simd, ends, x, rows.end as isize);
        let next = logic.next(simd, above, row, below);
        (if RIGHT { next & cell_mask } else { next }).store(&mut bottom[x..]);
    }

    /// The strip's part of row `y`, which may be one past the top or the bottom.
    #[inline(always)]
    fn row_or_outside<S: Simd, V: Lanes<S>, const LEFT: bool, const RIGHT: bool>(
        self,
        simd: S,
        ends: Ends<LEFT, RIGHT>,
        x: usize,
        y: isize,
    ) -> Row<V> {
        let y = if y >= 0 && (y as usize) < self.height {
            y as usize
        } else if self.wraps {
            if y < 0 { self.height - 1 } else { 0 }
        } else {
            let outside = V::repeat(simd, self.outside);
            return Row::new(outside, outside, outside);
        };
        self.row::<S, V, _, _>(simd, ends, x, &self.words[y * self.stride..][..self.stride])
    }

    /// The strip's part of the row `words`.
    #[inline(always)]
    fn row<S: Simd, V: Lanes<S>, const LEFT: bool, const RIGHT: bool>(
        self,
        simd: S,
        _: Ends<LEFT, RIGHT>,
        x: usize,
        words: &[u64],
    ) -> Row<V> {
        let cells = V::load(simd, &words[x..]);
        // Of each word here, only the top bit counts: the cell that is west of a word of `cells`.
        let west = if LEFT {
            let last = words[self.stride - 1] << (63 - self.last_bit);
            cells.push_front(if self.wraps { last } else { self.outside })
        } else {
            V::load(simd, &words[x - 1..])
        };
        // The cell that is east of each word, at the bit of that word's last cell.
        let east = if RIGHT {
            let beyond = if self.wraps { words[0] } else { self.outside } & 1;
            cells.push_back(0) << 63 | V::repeat(simd, 0).push_back(beyond << self.last_bit)
        } else {
            V::load(simd, &words[x + 1..]) << 63
        };
        Row::new(cells << 1 | west >> 63, cells, cells >> 1 | east)
    }
}

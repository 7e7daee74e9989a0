//! One generation of a whole grid.
//!
//! The grid is walked down strips of four words (256 cells), so that each row's sums are made once
//! and stay in registers for the three rows that use them.

use core::ops::Range;

use fearless_simd::{Level, Simd, dispatch, u64x4};

use super::lanes::Lanes;
use super::logic::{Conway, Logic, Majority, Row, Table};
use super::{Edges, Rule};
use crate::grid::Grid;

/// A band's strips run one after another, and find its rows in the cache if it has this many words.
const BAND_WORDS: usize = 1024;

/// Writes the generation after `from` into `to`, which has the same size.
pub(super) fn step(level: Level, rule: Rule, edges: Edges, from: &Grid, to: &mut Grid) {
    let source = Source::new(from, edges);
    let to = to.words_mut();
    match rule {
        Rule::LIFE => dispatch!(level, simd => source.step(simd, &Conway, to)),
        Rule::CAVE => dispatch!(level, simd => source.step(simd, &Majority, to)),
        _ => {
            let table = Table::new(rule);
            dispatch!(level, simd => source.step(simd, &table, to));
        }
    }
}

/// Which edges of the grid a strip touches.
#[derive(Clone, Copy)]
struct Ends {
    left: bool,
    right: bool,
}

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
        Self {
            words: grid.words(),
            stride: grid.stride(),
            height: grid.height() as usize,
            last_bit: (grid.width() - 1) % 64,
            wraps: edges == Edges::Wrap,
            outside: if edges == Edges::Solid { u64::MAX } else { 0 },
        }
    }

    #[inline(always)]
    fn step<S: Simd>(self, simd: S, logic: &impl Logic, to: &mut [u64]) {
        if self.stride >= 4 {
            self.bands::<S, u64x4<S>>(simd, logic, to);
        } else {
            self.bands::<S, u64>(simd, logic, to);
        }
    }

    #[inline(always)]
    fn bands<S: Simd, V: Lanes<S>>(self, simd: S, logic: &impl Logic, to: &mut [u64]) {
        // The last strip overlaps the one before it when the row is not a whole number of strips.
        let last = self.stride - V::COUNT;
        let band = (BAND_WORDS / self.stride).clamp(8, 64);
        for top in (0..self.height).step_by(band) {
            let rows = top..(top + band).min(self.height);
            if last == 0 {
                self.strip::<S, V>(simd, Ends { left: true, right: true }, logic, 0, rows, to);
                continue;
            }
            self.strip::<S, V>(simd, Ends { left: true, right: false }, logic, 0, rows.clone(), to);
            for x in (V::COUNT..last).step_by(V::COUNT) {
                self.strip::<S, V>(
                    simd,
                    Ends { left: false, right: false },
                    logic,
                    x,
                    rows.clone(),
                    to,
                );
            }
            self.strip::<S, V>(simd, Ends { left: false, right: true }, logic, last, rows, to);
        }
    }

    /// Steps these rows of the strip that starts at word `x`.
    ///
    /// Inlining carries the SIMD level in, and makes a copy for each `ends`. WebAssembly has one
    /// level, and needs to be small.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    fn strip<S: Simd, V: Lanes<S>>(
        self,
        simd: S,
        ends: Ends,
        logic: &impl Logic,
        x: usize,
        rows: Range<usize>,
        to: &mut [u64],
    ) {
        let stride = self.stride;
        let cells = V::repeat(simd, u64::MAX).push_back(u64::MAX >> (63 - self.last_bit));
        let top = rows.start as isize;
        let mut above = self.row_or_outside::<S, V>(simd, ends, x, top - 1);
        let mut row = self.row_or_outside::<S, V>(simd, ends, x, top);
        let (inner, bottom) =
            to[rows.start * stride..rows.end * stride].split_at_mut((rows.len() - 1) * stride);
        let lower = self.words[(rows.start + 1) * stride..].chunks_exact(stride);
        for (out, words) in inner.chunks_exact_mut(stride).zip(lower) {
            let below = self.row::<S, V>(simd, ends, x, words);
            let next = logic.next(simd, above, row, below);
            (if ends.right { next & cells } else { next }).store(&mut out[x..]);
            (above, row) = (row, below);
        }
        let below = self.row_or_outside::<S, V>(simd, ends, x, rows.end as isize);
        let next = logic.next(simd, above, row, below);
        (if ends.right { next & cells } else { next }).store(&mut bottom[x..]);
    }

    /// The strip's part of row `y`, which may be one past the top or the bottom.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    fn row_or_outside<S: Simd, V: Lanes<S>>(
        self,
        simd: S,
        ends: Ends,
        x: usize,
        y: isize,
    ) -> Row<V> {
        let y = match usize::try_from(y) {
            Ok(y) if y < self.height => y,
            Ok(_) if self.wraps => 0,
            Err(_) if self.wraps => self.height - 1,
            _ => {
                let outside = V::repeat(simd, self.outside);
                return Row::new(outside, outside, outside);
            }
        };
        self.row::<S, V>(simd, ends, x, &self.words[y * self.stride..][..self.stride])
    }

    /// The strip's part of the row `words`.
    #[inline(always)]
    fn row<S: Simd, V: Lanes<S>>(self, simd: S, ends: Ends, x: usize, words: &[u64]) -> Row<V> {
        let cells = V::load(simd, &words[x..]);
        let west = if ends.left {
            let last = words[self.stride - 1] << (63 - self.last_bit);
            cells.push_front(if self.wraps { last } else { self.outside })
        } else {
            V::load(simd, &words[x - 1..])
        };
        let east = if ends.right {
            let beyond = if self.wraps { words[0] } else { self.outside } & 1;
            cells.push_back(0) << 63 | V::repeat(simd, 0).push_back(beyond << self.last_bit)
        } else {
            V::load(simd, &words[x + 1..]) << 63
        };
        Row::new(cells << 1 | west >> 63, cells, cells >> 1 | east)
    }
}

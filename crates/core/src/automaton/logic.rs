//! Life-like rules as bit-sliced Boolean logic: each bit position of a word is a separate cell.
//!
//! A neighbour count is stored with one word for each binary digit. Each row is summed horizontally
//! once, and the sums are used for three rows:
//!
//! ```text
//! sides = west + east            0 to 2, for the row itself
//! three = west + east + cell     0 to 3, for the rows above and below
//! ```
//!
//! The neighbour count is `above.three + row.sides + below.three`. One full adder takes the three
//! low digits and another the three high digits:
//!
//! ```text
//! low digits  = ones + 2 carry
//! high digits = twos + 2 fours
//! count       = ones + 2 (carry + twos) + 4 fours
//! ```
//!
//! Life and the cave rule can be read straight from those four words. Any other rule finishes the
//! addition and looks the count up.

use fearless_simd::Simd;

use super::Rule;
use super::lanes::Lanes;

/// A row's cells and its horizontal sums, as [low digit, high digit].
#[derive(Clone, Copy)]
pub(crate) struct Row<V> {
    cells: V,
    sides: [V; 2],
    three: [V; 2],
}

impl<V> Row<V> {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(west: V, cells: V, east: V) -> Self
    where
        V: Lanes<S>,
    {
        let sides = [west ^ east, west & east];
        Self { cells, sides, three: [sides[0] ^ cells, sides[1] | (sides[0] & cells)] }
    }
}

/// The number of set neighbours: `ones + 2 (carry + twos) + 4 fours`.
pub(crate) struct Count<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

/// `a + b` as (low digit, high digit).
#[inline(always)]
fn half_add<S: Simd, V: Lanes<S>>(a: V, b: V) -> (V, V) {
    (a ^ b, a & b)
}

/// `a + b + c` as (low digit, high digit).
#[inline(always)]
fn full_add<S: Simd, V: Lanes<S>>(a: V, b: V, c: V) -> (V, V) {
    let odd = a ^ b;
    (odd ^ c, (a & b) | (odd & c))
}

/// A way to turn neighbour counts into next states.
pub(crate) trait Logic: Copy {
    /// The next state of `cells`, given their counts.
    fn decide<S: Simd, V: Lanes<S>>(&self, simd: S, cells: V, count: Count<V>) -> V;

    /// The next state of `row`.
    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>>(&self, simd: S, above: Row<V>, row: Row<V>, below: Row<V>) -> V {
        let (ones, carry) = full_add(above.three[0], below.three[0], row.sides[0]);
        let (twos, fours) = full_add(above.three[1], below.three[1], row.sides[1]);
        self.decide(simd, row.cells, Count { ones, carry, twos, fours })
    }
}

/// Conway's Life, B3/S23.
#[derive(Clone, Copy)]
pub(crate) struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn decide<S: Simd, V: Lanes<S>>(&self, _: S, cells: V, count: Count<V>) -> V {
        let two_or_three = (count.carry ^ count.twos) & !count.fours;
        two_or_three & (count.ones | cells)
    }
}

/// The cave-smoothing rule, B5678/S45678.
#[derive(Clone, Copy)]
pub(crate) struct Majority;

impl Logic for Majority {
    #[inline(always)]
    fn decide<S: Simd, V: Lanes<S>>(&self, _: S, cells: V, count: Count<V>) -> V {
        let six_or_more = count.fours & (count.carry | count.twos);
        let four_or_more = count.fours | (count.carry & count.twos);
        six_or_more | (four_or_more & (count.ones | cells))
    }
}

/// Any rule. For each count: what a clear cell becomes, and whether a set cell differs from that.
#[derive(Clone, Copy)]
pub(crate) struct Table([[u64; 2]; 9]);

impl Table {
    pub(crate) fn new(rule: Rule) -> Self {
        Self(core::array::from_fn(|count| {
            let born = rule.next(false, count as u32);
            let survives = rule.next(true, count as u32);
            [born, born != survives].map(|bit| if bit { u64::MAX } else { 0 })
        }))
    }

    /// The next state of `cells`, if they all had `count` neighbours.
    #[inline(always)]
    fn at<S: Simd, V: Lanes<S>>(&self, simd: S, cells: V, count: usize) -> V {
        let [born, differs] = self.0[count];
        V::repeat(simd, born) ^ (V::repeat(simd, differs) & cells)
    }

    /// The outcome for `count` where `ones` is clear, and for `count + 1` where it is set.
    #[inline(always)]
    fn pair<S: Simd, V: Lanes<S>>(&self, simd: S, cells: V, ones: V, count: usize) -> V {
        choose(ones, self.at(simd, cells, count), self.at(simd, cells, count + 1))
    }
}

/// A multiplexer: each bit comes from `if_clear` or `if_set`, as `digit` says.
#[inline(always)]
fn choose<S: Simd, V: Lanes<S>>(digit: V, if_clear: V, if_set: V) -> V {
    if_clear ^ (digit & (if_clear ^ if_set))
}

impl Logic for Table {
    #[inline(always)]
    fn decide<S: Simd, V: Lanes<S>>(&self, simd: S, cells: V, count: Count<V>) -> V {
        let Count { ones, carry, twos, fours } = count;
        let (two, carry) = half_add(carry, twos);
        let (four, eight) = half_add(fours, carry);
        let low = choose(two, self.pair(simd, cells, ones, 0), self.pair(simd, cells, ones, 2));
        let high = choose(two, self.pair(simd, cells, ones, 4), self.pair(simd, cells, ones, 6));
        choose(eight, choose(four, low, high), self.at(simd, cells, 8))
    }
}

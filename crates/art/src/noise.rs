//! Noise for textures. Each kind tiles the unit square, and is the same on every run.

use std::array::from_fn;

/// A number from 0 to 1 that looks unrelated to its neighbours'.
pub(crate) fn hash(x: u32, y: u32, salt: u32) -> f32 {
    let mut bits =
        x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ salt.wrapping_mul(0xc2b2_ae3d);
    for multiplier in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ bits >> 16).wrapping_mul(multiplier);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Value noise: random heights on a lattice, with smooth slopes between them.
pub(crate) struct ValueNoise {
    period: usize,
    /// In row order. The last row and column repeat the first.
    heights: Vec<f32>,
}

impl ValueNoise {
    /// A lattice of `period` squares a side.
    pub(crate) fn new(period: u8, salt: u32) -> Self {
        let period = u32::from(period);
        let row = |y: u32| (0..=period).map(move |x| hash(x % period, y % period, salt));
        Self { period: period as usize, heights: (0..=period).flat_map(row).collect() }
    }

    /// The noise at the height `y`, at `count` even steps across. `y` is from 0 up to 1.
    pub(crate) fn row(&self, y: f32, count: usize) -> Vec<f32> {
        let (row, down) = self.square_at(y);
        let (upper, lower) = self.heights[row * (self.period + 1)..].split_at(self.period + 1);
        let heights: Vec<_> = upper.iter().zip(lower).map(|(a, b)| a + (b - a) * down).collect();
        let at = |step: usize| {
            let (column, across) = self.square_at(step as f32 / count as f32);
            heights[column] + (heights[column + 1] - heights[column]) * across
        };
        (0..count).map(at).collect()
    }

    /// The index of the square that holds a coordinate, and the eased share of the way across it.
    fn square_at(&self, coordinate: f32) -> (usize, f32) {
        let scaled = coordinate * self.period as f32;
        let index = scaled as u8;
        let part = scaled - f32::from(index);
        (index.into(), part * part * (3.0 - 2.0 * part))
    }
}

/// Cellular noise (Worley, 1996): one random point in each square of a lattice.
pub(crate) struct Worley {
    period: usize,
    /// In row order, with a margin of one square all round.
    squares: Vec<Neighborhood>,
}

/// The points of the 3×3 squares round one, relative to its top-left corner.
struct Neighborhood {
    x: [f32; 9],
    y: [f32; 9],
    tones: [f32; 9],
}

/// The point of a [`Worley`] noise that is nearest to some place. Lengths are in lattice squares.
pub(crate) struct Nearest {
    /// From the point to the place.
    pub(crate) offset: [f32; 2],
    pub(crate) distance: f32,
    /// How much farther the second nearest is.
    pub(crate) margin: f32,
    /// A number from 0 to 1 that belongs to the point.
    pub(crate) tone: f32,
}

impl Worley {
    /// A lattice of `period` squares a side.
    pub(crate) fn new(period: u8, salt: u32) -> Self {
        let period = u32::from(period);
        let wrap = |square: u32, step: usize| (square + step as u32 + 2 * period - 2) % period;
        let neighborhood = |column: u32, row: u32| {
            let tones = from_fn(|i| hash(wrap(column, i % 3), wrap(row, i / 3), salt));
            let place =
                |step: usize, jitter: f32| step as f32 - 1.0 + (jitter - jitter as u16 as f32);
            Neighborhood {
                x: from_fn(|i| place(i % 3, tones[i] * 64.0)),
                y: from_fn(|i| place(i / 3, tones[i] * 4096.0)),
                tones,
            }
        };
        let side = period + 2;
        let squares = (0..side * side).map(|index| neighborhood(index % side, index / side));
        Self { period: period as usize, squares: squares.collect() }
    }

    /// `at` is in the unit square, or less than a lattice square outside it.
    #[inline(always)]
    pub(crate) fn nearest(&self, at: [f32; 2]) -> Nearest {
        let [x, y] = at.map(|t| t * self.period as f32 + 1.0);
        let (column, row) = (x as u8, y as u8);
        let (x, y) = (x - f32::from(column), y - f32::from(row));
        let points = &self.squares[usize::from(row) * (self.period + 2) + usize::from(column)];
        let squared: [f32; 9] = from_fn(|i| (x - points.x[i]).powi(2) + (y - points.y[i]).powi(2));
        // Non-negative floats are ordered as their bits are. With the point's index in the lowest four
        // bits, the two smallest distances are found without a branch.
        let mut least = u32::MAX;
        let mut next = u32::MAX;
        for (index, distance) in (0..).zip(squared) {
            let key = distance.to_bits() & !15 | index;
            next = next.min(least.max(key));
            least = least.min(key);
        }
        let nearest = least as usize & 15;
        let (best, second) = (f32::from_bits(least), f32::from_bits(next));
        Nearest {
            offset: [x - points.x[nearest], y - points.y[nearest]],
            distance: best.sqrt(),
            margin: second.sqrt() - best.sqrt(),
            tone: points.tones[nearest],
        }
    }
}

//! Noise for textures. Each kind tiles the unit square, and is the same on every run.

/// A number from 0 to 1 that looks unrelated to its neighbours'.
pub(crate) fn hash(x: u32, y: u32, salt: u32) -> f32 {
    let mut bits =
        x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ salt.wrapping_mul(0xc2b2_ae3d);
    for multiplier in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ bits >> 16).wrapping_mul(multiplier);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Value noise with `PERIOD` bumps across the unit square.
pub(crate) fn value_noise<const PERIOD: u32>(at: [f32; 2], salt: u32) -> f32 {
    let [(x, across), (y, down)] = at.map(|t| {
        let scaled = (t + 1.0) * PERIOD as f32;
        let part = scaled - (scaled as u32) as f32;
        (scaled as u32, part * part * (3.0 - 2.0 * part))
    });
    let corner = |dx: u32, dy: u32| hash((x + dx) % PERIOD, (y + dy) % PERIOD, salt);
    let row = |dy| corner(0, dy) + (corner(1, dy) - corner(0, dy)) * across;
    row(0) + (row(1) - row(0)) * down
}

/// Cellular noise (Worley, 1996): one random point in each square of a lattice.
pub(crate) struct Worley {
    period: u32,
    /// In row order, over three repeats each way, so that no lookup has to wrap.
    points: Vec<FeaturePoint>,
}

#[derive(Clone, Copy)]
struct FeaturePoint {
    /// Its place in its square.
    jitter: [f32; 2],
    tone: f32,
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
    pub(crate) fn new(period: u32, salt: u32) -> Self {
        let side = 3 * period;
        let point = |index: u32| {
            let tone = hash(index % period, index / side % period, salt);
            FeaturePoint { jitter: [(tone * 64.0).fract(), (tone * 4096.0).fract()], tone }
        };
        Self { period, points: (0..side * side).map(point).collect() }
    }

    /// `at` is in the unit square, or a little outside it.
    pub(crate) fn nearest(&self, at: [f32; 2]) -> Nearest {
        let [x, y] = at.map(|t| (t + 1.0) * self.period as f32);
        let mut offset = [0.0; 2];
        let mut tone = 0.0;
        // Squared distances.
        let mut best = f32::MAX;
        let mut second = f32::MAX;
        for row in y as u32 - 1..y as u32 + 2 {
            for column in x as u32 - 1..x as u32 + 2 {
                let point = self.points[(row * 3 * self.period + column) as usize];
                let from = [x - column as f32 - point.jitter[0], y - row as f32 - point.jitter[1]];
                let square = from[0] * from[0] + from[1] * from[1];
                if square < best {
                    second = best;
                    best = square;
                    offset = from;
                    tone = point.tone;
                } else if square < second {
                    second = square;
                }
            }
        }
        Nearest { offset, distance: best.sqrt(), margin: second.sqrt() - best.sqrt(), tone }
    }
}

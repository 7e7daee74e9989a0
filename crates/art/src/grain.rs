//! The texture of sand and rock, which is generated so that no image need be shipped.

use crate::noise::{Nearest, ValueNoise, Worley, hash};

/// A tiling RGBA texture of the fine detail in sand and rock. Each channel is neutral at 128.
///
/// | Channel | Holds |
/// |---|---|
/// | Red | Sand: grit and pebbles |
/// | Green | Rock: lit facets, cracks and specks |
/// | Blue, alpha | Two smooth noises, for bending edges and for mottling |
#[derive(Clone, Debug)]
pub struct Grain {
    pixels: Vec<u8>,
}

impl Grain {
    /// The width and height in pixels.
    pub const SIDE: u32 = 512;
    /// How many grid cells one repeat covers, along each side.
    pub const CELLS: u32 = 32;

    /// Paints the texture. It is the same every time.
    #[must_use]
    pub fn generate() -> Self {
        const SIDE: usize = Grain::SIDE as usize;
        let pebbles = Worley::new(56, 3);
        let slabs = Worley::new(17, 5);
        let noises = [
            ValueNoise::new(32, 1),
            ValueNoise::new(32, 2),
            ValueNoise::new(128, 4),
            ValueNoise::new(192, 6),
        ];
        let mut pixels = Vec::with_capacity(4 * SIDE * SIDE);
        for y in 0..SIDE {
            let v = y as f32 / SIDE as f32;
            let [across, down, dunes, specks] = noises.each_ref().map(|noise| noise.row(v, SIDE));
            for x in 0..SIDE {
                let u = x as f32 / SIDE as f32;
                let grit = hash(x as u32, y as u32, 0) - 0.5;
                let (bend_x, bend_y) = (across[x] - 0.5, down[x] - 0.5);
                let sand = sand(&pebbles.nearest([u, v]), dunes[x], grit);
                let slab = slabs.nearest([u + bend_x * 0.012, v + bend_y * 0.012]);
                let channels = [sand, rock(&slab, specks[x], grit), bend_x, bend_y];
                pixels.extend(channels.map(|channel| (128.0 + 255.0 * channel) as u8));
            }
        }
        Self { pixels }
    }

    /// The rows from the top, four bytes to a pixel.
    #[must_use]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }
}

/// Sampling as a GPU would, with linear filtering. A coordinate of 1 is one repeat of the texture, and
/// the channels come out from −0.5 to 0.5.
#[cfg(feature = "raster")]
impl Grain {
    /// The shared texture, generated on first use.
    pub(crate) fn shared() -> &'static Self {
        static GRAIN: std::sync::LazyLock<Grain> = std::sync::LazyLock::new(Grain::generate);
        &GRAIN
    }

    /// The index of the texel before a coordinate, and the share of the way to the next. It is not
    /// wrapped.
    pub(crate) fn texel_at(coordinate: f32) -> (usize, f32) {
        let texels = coordinate * Self::SIDE as f32 + (Self::SIDE as f32 - 0.5);
        let index = texels as u32;
        (index as usize, texels - index as f32)
    }

    fn texels_of_row(&self, y: usize) -> &[[u8; 4]] {
        const SIDE: usize = Grain::SIDE as usize;
        &self.pixels.as_chunks().0[y % SIDE * SIDE..][..SIDE]
    }

    /// Every texel's channels at the height `v`.
    pub(crate) fn row(&self, v: f32) -> Vec<[f32; 4]> {
        let (y, down) = Self::texel_at(v);
        let pairs = self.texels_of_row(y).iter().zip(self.texels_of_row(y + 1));
        pairs.map(|(&upper, &lower)| between(upper, lower, down)).collect()
    }

    /// The channels at one place.
    #[inline(always)]
    pub(crate) fn sample(&self, u: f32, v: f32) -> [f32; 4] {
        let (x, across) = Self::texel_at(u);
        let (y, down) = Self::texel_at(v);
        let (upper, lower) = (self.texels_of_row(y), self.texels_of_row(y + 1));
        let (before, after) = (x % Self::SIDE as usize, (x + 1) % Self::SIDE as usize);
        let left = between(upper[before], lower[before], down);
        let right = between(upper[after], lower[after], down);
        std::array::from_fn(|i| left[i] + (right[i] - left[i]) * across)
    }
}

#[cfg(feature = "raster")]
#[inline(always)]
fn between(from: [u8; 4], to: [u8; 4], share: f32) -> [f32; 4] {
    std::array::from_fn(|i| {
        let (from, to) = (f32::from(from[i]), f32::from(to[i]));
        (from + (to - from) * share) * (1.0 / 255.0) - 0.5
    })
}

/// The sand's brightness. A Worley point has a pebble only if its random `tone` is high.
fn sand(pebble: &Nearest, dune: f32, grit: f32) -> f32 {
    let size = (pebble.tone - 0.72).max(0.0) * 0.75;
    let inside = ((size - pebble.distance) * 14.0).clamp(0.0, 1.0);
    grit * 0.2 + (dune - 0.5) * 0.12 + inside * (-0.12 - 1.6 * pebble.offset[1])
}

fn rock(slab: &Nearest, speck: f32, grit: f32) -> f32 {
    let crack = (1.0 - slab.margin * 14.0).max(0.0);
    let speck = (speck - 0.8).max(0.0);
    (slab.tone - 0.5) * 0.16 - slab.offset[1] * 0.2 - crack * 0.2 + grit * 0.12 + speck * 1.3
}

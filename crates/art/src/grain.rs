//! The texture of sand and rock, which is generated so that no image need be shipped.

use crate::noise::{Worley, hash, value_noise};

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
        let pebbles = Worley::new(56, 3);
        let slabs = Worley::new(17, 5);
        let pixel = |index: u32| {
            let (x, y) = (index % Self::SIDE, index / Self::SIDE);
            let at = [x, y].map(|n| n as f32 / Self::SIDE as f32);
            let grit = hash(x, y, 0) - 0.5;
            let [bend_x, bend_y] = [1, 2].map(|salt| value_noise::<32>(at, salt) - 0.5);
            let bent = [at[0] + bend_x * 0.012, at[1] + bend_y * 0.012];
            [sand(&pebbles, at, grit), rock(&slabs, bent, grit), bend_x, bend_y]
                .map(|v| (128.0 + 255.0 * v) as u8)
        };
        Self { pixels: (0..Self::SIDE * Self::SIDE).flat_map(pixel).collect() }
    }

    /// The rows from the top, four bytes to a pixel.
    #[must_use]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }
}

/// Reading it as a GPU would, with linear filtering. Coordinates are in repeats, and the channels
/// come out from −0.5 to 0.5.
#[cfg(feature = "raster")]
impl Grain {
    /// One texture for all who paint with it.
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
    pub(crate) fn sample(&self, u: f32, v: f32) -> [f32; 4] {
        let (x, across) = Self::texel_at(u);
        let (y, down) = Self::texel_at(v);
        let column = |x: usize| {
            let x = x % Self::SIDE as usize;
            between(self.texels_of_row(y)[x], self.texels_of_row(y + 1)[x], down)
        };
        let (left, right) = (column(x), column(x + 1));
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

fn sand(pebbles: &Worley, at: [f32; 2], grit: f32) -> f32 {
    let spot = pebbles.nearest(at);
    let size = (spot.tone - 0.72).max(0.0) * 0.75;
    let inside = ((size - spot.distance) * 14.0).clamp(0.0, 1.0);
    let pebble = inside * (-0.12 - 1.6 * spot.offset[1]);
    grit * 0.2 + (value_noise::<128>(at, 4) - 0.5) * 0.12 + pebble
}

fn rock(slabs: &Worley, at: [f32; 2], grit: f32) -> f32 {
    let slab = slabs.nearest(at);
    let crack = (1.0 - slab.margin * 14.0).max(0.0);
    let speck = (value_noise::<192>(at, 6) - 0.8).max(0.0);
    (slab.tone - 0.5) * 0.16 - slab.offset[1] * 0.2 - crack * 0.2 + grit * 0.12 + speck * 1.3
}

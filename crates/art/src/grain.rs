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

    /// The channels, from −0.5 to 0.5, at this many repeats across and down, as a GPU would filter them.
    #[cfg(feature = "raster")]
    pub(crate) fn sample(&self, at: [f32; 2]) -> [f32; 4] {
        let [(x, across), (y, down)] = at.map(|t| {
            let texels = t * Self::SIDE as f32 + (Self::SIDE as f32 - 0.5);
            (texels as u32, texels - (texels as u32) as f32)
        });
        let texel = |dx: u32, dy: u32| {
            let index = (y + dy) % Self::SIDE * Self::SIDE + (x + dx) % Self::SIDE;
            self.pixels.as_chunks::<4>().0[index as usize].map(f32::from)
        };
        let mix =
            |a: [f32; 4], b: [f32; 4], t: f32| std::array::from_fn(|i| a[i] + (b[i] - a[i]) * t);
        let row = |dy| mix(texel(0, dy), texel(1, dy), across);
        mix(row(0), row(1), down).map(|value| value / 255.0 - 0.5)
    }

    /// One texture for all who paint with it.
    #[cfg(feature = "raster")]
    pub(crate) fn shared() -> &'static Self {
        static GRAIN: std::sync::LazyLock<Grain> = std::sync::LazyLock::new(Grain::generate);
        &GRAIN
    }

    /// The rows from the top, four bytes to a pixel.
    #[must_use]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }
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

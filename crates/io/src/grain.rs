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
        let pixel = |index: u32| {
            let (x, y) = (index % Self::SIDE, index / Self::SIDE);
            let at = [x, y].map(|n| n as f32 / Self::SIDE as f32);
            let grit = hash(x, y, 0) - 0.5;
            let [bend_x, bend_y] = [1, 2].map(|salt| smooth(at, 32, salt) - 0.5);
            let bent = [at[0] + bend_x * 0.012, at[1] + bend_y * 0.012];
            [sand(at, grit), rock(bent, grit), bend_x, bend_y].map(|v| (128.0 + 255.0 * v) as u8)
        };
        Self { pixels: (0..Self::SIDE * Self::SIDE).flat_map(pixel).collect() }
    }

    /// The channels, from −0.5 to 0.5, at this many repeats across and down, as a GPU would filter them.
    #[cfg(feature = "png")]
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
    #[cfg(feature = "png")]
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

fn sand(at: [f32; 2], grit: f32) -> f32 {
    let spot = Spot::nearest(at, 56, 3);
    let size = (spot.tone - 0.72).max(0.0) * 0.75;
    let inside = ((size - spot.distance) * 14.0).clamp(0.0, 1.0);
    let pebble = inside * (-0.12 - 1.6 * spot.offset[1]);
    grit * 0.2 + (smooth(at, 128, 4) - 0.5) * 0.12 + pebble
}

fn rock(at: [f32; 2], grit: f32) -> f32 {
    let slab = Spot::nearest(at, 17, 5);
    let crack = (1.0 - slab.margin * 14.0).max(0.0);
    let speck = (smooth(at, 192, 6) - 0.8).max(0.0);
    (slab.tone - 0.5) * 0.16 - slab.offset[1] * 0.2 - crack * 0.2 + grit * 0.12 + speck * 1.3
}

/// A number from 0 to 1 that looks unrelated to its neighbours'.
pub(crate) fn hash(x: u32, y: u32, salt: u32) -> f32 {
    let mut bits =
        x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ salt.wrapping_mul(0xc2b2_ae3d);
    for multiplier in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ bits >> 16).wrapping_mul(multiplier);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Value noise with `period` bumps across the unit square, which it tiles.
fn smooth(at: [f32; 2], period: u32, salt: u32) -> f32 {
    let [(x, across), (y, down)] = at.map(|t| {
        let scaled = (t + 1.0) * period as f32;
        let part = scaled - (scaled as u32) as f32;
        (scaled as u32, part * part * (3.0 - 2.0 * part))
    });
    let corner = |dx: u32, dy: u32| hash((x + dx) % period, (y + dy) % period, salt);
    let row = |dy| corner(0, dy) + (corner(1, dy) - corner(0, dy)) * across;
    row(0) + (row(1) - row(0)) * down
}

/// The nearest of a tiling scatter of points, one in each square of a lattice (Worley, 1996).
struct Spot {
    offset: [f32; 2],
    distance: f32,
    /// How much farther the second nearest is.
    margin: f32,
    tone: f32,
}

impl Spot {
    fn nearest(at: [f32; 2], period: u32, salt: u32) -> Self {
        let [x, y] = at.map(|t| (t + 1.0) * period as f32);
        let (mut offset, mut tone, mut best, mut second) = ([0.0; 2], 0.0, f32::MAX, f32::MAX);
        for row in y as u32 - 1..=y as u32 + 1 {
            for column in x as u32 - 1..=x as u32 + 1 {
                let draw = hash(column % period, row % period, salt);
                let jitter = |scale: f32| draw * scale - ((draw * scale) as u32) as f32;
                let from = [x - column as f32 - jitter(64.0), y - row as f32 - jitter(4096.0)];
                let square = from[0] * from[0] + from[1] * from[1];
                second = second.min(square.max(best));
                if square < best {
                    (offset, tone, best) = (from, draw, square);
                }
            }
        }
        Self { offset, distance: best.sqrt(), margin: second.sqrt() - best.sqrt(), tone }
    }
}

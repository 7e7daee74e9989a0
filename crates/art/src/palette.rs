//! The colours of the scenes, shared by the app and by exported pictures.

use std::fmt;

/// A colour in sRGB. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour `0xrrggbb`.
    #[must_use]
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that lies the share `t` of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |i: usize| f32::from(self.0[i]) * (1.0 - t) + f32::from(other.0[i]) * t;
        Self(std::array::from_fn(|i| mix(i).round() as u8))
    }

    /// Red, green and blue from 0 to 1.
    #[must_use]
    #[inline]
    pub fn to_unit(self) -> [f32; 3] {
        let Self([red, green, blue]) = self;
        [f32::from(red) / 255.0, f32::from(green) / 255.0, f32::from(blue) / 255.0]
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Highlights.
pub const WHITE: Rgb = Rgb([255; 3]);

// Cave

/// The top of the rock.
pub const ROCK: Rgb = Rgb::hex(0x2e2436);
/// The cliff under the rock's lower edge.
pub const ROCK_FACE: Rgb = Rgb::hex(0x1a1322);
/// The lit upper edge of the rock.
pub const ROCK_RIM: Rgb = Rgb::hex(0x8a7184);
/// The floor in the middle of a cave.
pub const SAND_CENTER: Rgb = Rgb::hex(0xd2a674);
/// The floor 0.6 of the way out.
pub const SAND_MIDDLE: Rgb = Rgb::hex(0x9a6f4c);
/// The floor at a cave's corners.
pub const SAND_EDGE: Rgb = Rgb::hex(0x5a3d2e);
/// Floor that is about to be filled.
pub const POCKET: Rgb = Rgb::hex(0xf0413c);
/// Rock that a stage has just dug away.
pub const DUG: Rgb = Rgb::hex(0x46b4e6);
/// The way into a cave.
pub const ENTRANCE: Rgb = Rgb::hex(0x7dff8a);
/// The way out.
pub const EXIT: Rgb = Rgb::hex(0xff7ad0);
/// Crystals, gems in sight, and live cells.
pub const CRYSTAL: Rgb = Rgb::hex(0x3ff0ff);
/// The shaded facets of crystals and gems.
pub const CRYSTAL_DEEP: Rgb = Rgb::hex(0x1479b8);
/// Whatever is being pointed at or placed.
pub const CURSOR: Rgb = Rgb::hex(0xffe14d);

/// The colour of a cave's lock of this index, and of its key.
#[must_use]
pub const fn lock_color(index: usize) -> Rgb {
    const COLORS: [u32; 6] = [0xffd23c, 0x3cd8ff, 0xff5040, 0xf4f4f4, 0xb48cff, 0xff9a2a];
    Rgb::hex(COLORS[index % COLORS.len()])
}

// Sight

/// What cannot be seen.
pub const NIGHT: Rgb = Rgb::hex(0x05060c);
/// Lit floor at the light.
pub const LIGHT_NEAR: Rgb = Rgb::hex(0xfff3c4);
/// Lit floor 0.35 of the way out.
pub const LIGHT_MIDDLE: Rgb = Rgb::hex(0xe8c27a);
/// Lit floor at the light's reach.
pub const LIGHT_FAR: Rgb = Rgb::hex(0x4a3a2a);
/// Walls.
pub const WALL: Rgb = Rgb::hex(0x5a6c9a);
/// The outline of walls.
pub const WALL_EDGE: Rgb = Rgb::hex(0xa8b8e8);
/// A gem out of sight.
pub const GEM_DIM: Rgb = Rgb::hex(0x232c48);
/// The guard and its rays.
pub const GUARD: Rgb = Rgb::hex(0xff5a5a);
/// Doors.
pub const DOOR: Rgb = Rgb::hex(0xe0a040);
/// The colours that lamps take in turn.
pub const LAMPS: [Rgb; 6] = [
    Rgb::hex(0x30c8ff),
    Rgb::hex(0xff48b0),
    Rgb::hex(0x68f070),
    Rgb::hex(0xff9030),
    Rgb::hex(0x8860ff),
    Rgb::hex(0xffe060),
];

// Maps

/// The floor of a map that has no picture.
pub const FLAGSTONE: Rgb = Rgb::hex(0xc8b99c);
/// The walls and solids on that floor.
pub const MASONRY: Rgb = Rgb::hex(0x2c2733);
/// The same floor where lamps light it. It is darker, to leave room for their light.
pub const LIT_FLOOR: Rgb = Rgb::hex(0x786850);
/// A wall that stops movement, and not sight.
pub const WINDOW: Rgb = Rgb::hex(0x40d8f0);
/// A wall that limits sight.
pub const TERRAIN: Rgb = Rgb::hex(0x68d060);
/// A wall that stops sight, and not movement.
pub const CURTAIN: Rgb = Rgb::hex(0x9a70ff);
/// A wall that stops neither.
pub const FAINT_WALL: Rgb = Rgb::hex(0x70768a);
/// Secret doors.
pub const SECRET_DOOR: Rgb = Rgb::hex(0xf060c8);
/// Locked doors.
pub const LOCKED_DOOR: Rgb = Rgb::hex(0xe85c28);
/// The ring round a joint that misses.
pub const NEAR_MISS: Rgb = Rgb::hex(0xff3848);
/// The ring round a place where walls cross.
pub const CROSSING: Rgb = Rgb::hex(0xffe14d);
/// The middle of a path.
pub const PATH: Rgb = Rgb::hex(0xfff3c4);
/// The floor that a body sweeps along it.
pub const SWEPT: Rgb = Rgb::hex(0x7a5c30);
/// The ring round an end that its path does not reach.
pub const UNREACHED: Rgb = Rgb::hex(0xff3848);

// Life

/// Dead cells.
pub const BOARD: Rgb = Rgb::hex(0x120d1c);
/// The lines between cells.
pub const BOARD_LINE: Rgb = Rgb::hex(0x271e38);
/// A cell as it dies.
pub const EMBER: Rgb = Rgb::hex(0xb0489c);
/// A cell that the next step will bring to life.
pub const WILL_LIVE: Rgb = Rgb::hex(0x7dff8a);
/// A cell that the next step will kill.
pub const WILL_DIE: Rgb = Rgb::hex(0xff5a6e);

// The game

/// Explored floor with no light on it.
pub const MEMORY: Rgb = Rgb::hex(0x221c3a);
/// A calm guard's light.
pub const TORCH: Rgb = Rgb::hex(0xffa850);
/// The hoard.
pub const GOLD: Rgb = Rgb::hex(0xffcf4a);
/// The thief's cloak.
pub const CLOAK: Rgb = Rgb::hex(0x2f6fb0);
/// The dragon's gaze.
pub const GAZE: Rgb = Rgb::hex(0xff4090);

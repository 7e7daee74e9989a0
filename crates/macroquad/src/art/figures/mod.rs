//! The game's figures, drawn on a [`Canvas`](super::Canvas). A unit is a cell, unless a size is given.
//! What stands is drawn upright from its foot, so up is negative y. `time` is in seconds.

pub mod dragon;
pub mod emblems;
pub mod fittings;
pub mod loot;
pub mod marks;
pub mod nature;
pub mod people;

use egui::{Color32, Vec2, vec2};

use super::{Canvas, Finish, color, hex, palette};

/// The line round a figure.
pub const INK: Color32 = hex(0x140c1c);
const STEEL: Color32 = hex(0xb8c4d4);
const IRON: Color32 = hex(0x565c6c);
const WOOD: Color32 = hex(0x9c6838);
pub const GOLD: Color32 = color(palette::GOLD);
pub const BONE: Color32 = hex(0xf4ecd8);
pub const FIRE: Color32 = hex(0xff7a20);
const FLAME_CORE: Color32 = hex(0xfff0a0);
const SHADOW: Color32 = Color32::from_black_alpha(150);

/// A number from 0 to 1 that depends only on `seed` and `index`, for variety that keeps still.
pub fn variety(seed: u32, index: u32) -> f32 {
    let mixed = (seed ^ index.wrapping_mul(0x9e37_79b9)).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0xc2b2_ae35);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// A point in the square from −0.5 to 0.5, in the same way.
fn scattered(seed: u32, index: u32) -> Vec2 {
    vec2(variety(seed, 2 * index + 100) - 0.5, variety(seed, 2 * index + 101) - 0.5)
}

/// A flame that stands on `foot`. It shines whatever the light.
pub fn flame(canvas: &mut Canvas, foot: Vec2, height: f32, time: f32) {
    let finish = canvas.finish;
    canvas.finish = if finish == Finish::Figure { Finish::Plain } else { finish };
    let lean = 0.16 * (time * 9.0).sin() + 0.08 * (time * 23.0).sin();
    let stretch = 1.0 + 0.14 * (time * 13.0).cos();
    for (share, color) in [(1.0, FIRE), (0.58, FLAME_CORE)] {
        let tongue = [
            (0.0, 0.06),
            (0.24, -0.04),
            (0.31, -0.28),
            (0.17 + lean / 2.0, -0.6),
            (lean, -stretch),
            (lean / 2.0 - 0.2, -0.55),
            (-0.31, -0.26),
            (-0.24, -0.04),
        ];
        canvas.patch(&tongue.map(|(x, y)| foot + vec2(x, y) * height * share), color);
    }
    canvas.finish = finish;
}

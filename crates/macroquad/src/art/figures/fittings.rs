//! What has been built in the cave: stairs, braziers, furnaces, doors, tracks and carts.

use cavelight_game::Cart;
use egui::{Color32, Pos2, Vec2, vec2};

use super::loot::{KEY_COLORS, gem_shape};
use super::{FIRE, FLAME_CORE, INK, IRON, SHADOW, STEEL, WOOD, flame, scattered};
use crate::art::{Canvas, Finish, hex, shade};

const MASONRY: Color32 = hex(0xb0a8a0);
const COAL: Color32 = hex(0x34303c);
pub const WAY_OUT: Color32 = hex(0xb8ffb0);

/// How a floor's stairs stand.
#[derive(Clone, Copy)]
pub struct StairsLook {
    pub is_open: bool,
    /// Whether they climb to the daylight, rather than go down.
    pub is_way_out: bool,
    pub gems_taken: u32,
    pub gems_needed: u32,
}

/// A stone doorway with steps in it, a portcullis while it is shut, and a socket for each gem.
pub fn stairs(canvas: &mut Canvas, at: Pos2, look: StairsLook) {
    const STEPS: u32 = 6;
    canvas.place(at, 1.0, Finish::Glowing);
    canvas.haze(vec2(0.0, 0.4), vec2(2.2, 1.2), SHADOW);
    canvas.outline = Some(INK);
    let beyond = if look.is_way_out { FLAME_CORE } else { INK };
    canvas.block(vec2(-0.9, -1.7), vec2(0.9, 0.4), beyond);
    canvas.outline = None;
    for step in (0..STEPS).rev() {
        let depth = step as f32 / STEPS as f32;
        let half_width = 1.1 - 0.6 * depth;
        let y = 0.75 - 1.9 * depth * (1.0 - 0.25 * depth);
        let tread = MASONRY.lerp_to_gamma(beyond, depth);
        canvas.line(vec2(-half_width, y), vec2(half_width, y), 0.12, shade(tread, 0.5));
        canvas.line(vec2(-half_width, y - 0.14), vec2(half_width, y - 0.14), 0.2, tread);
    }
    if look.is_open {
        canvas.glow(vec2(0.0, 0.9), 1.7, WAY_OUT, 0.5);
    } else {
        for x in [-0.6, -0.2, 0.2, 0.6] {
            canvas.line(vec2(x, -1.7), vec2(x, 0.45), 0.1, IRON);
        }
        for y in [-1.0, -0.2] {
            canvas.line(vec2(-0.9, y), vec2(0.9, y), 0.1, IRON);
        }
    }
    canvas.outline = Some(INK);
    for (side, course) in
        [-1.05, 1.05].into_iter().flat_map(|side| [0.0, 1.0, 2.0].map(|it| (side, it)))
    {
        let foot = 0.5 - 0.72 * course;
        canvas.block(vec2(side - 0.24, foot - 0.68), vec2(side + 0.24, foot), shade(MASONRY, 0.8));
    }
    let lintel = [(-1.45, -1.6), (-1.3, -2.2), (0.0, -2.5), (1.3, -2.2), (1.45, -1.6)];
    canvas.solid(&lintel.map(Vec2::from), MASONRY);
    for socket in 0..look.gems_needed {
        let x = 0.44 * (socket as f32 - (look.gems_needed - 1) as f32 / 2.0);
        gem_shape(canvas, vec2(x, -1.93), 0.38, socket < look.gems_taken);
    }
}

pub fn brazier(canvas: &mut Canvas, at: Pos2, is_lit: bool, time: f32) {
    canvas.place(at, 1.0, if is_lit { Finish::Glowing } else { Finish::Scenery });
    canvas.haze(Vec2::ZERO, vec2(0.9, 0.45), SHADOW);
    brazier_shape(canvas, is_lit, time);
}

/// A brazier that stands on the figure's origin.
pub fn brazier_shape(canvas: &mut Canvas, is_lit: bool, time: f32) {
    canvas.outline = Some(INK);
    for side in [-1.0, 1.0] {
        canvas.rod(vec2(0.15 * side, -0.5), vec2(0.4 * side, 0.05), 0.09, IRON);
    }
    canvas.solid(&[vec2(-0.55, -0.8), vec2(0.55, -0.8), vec2(0.3, -0.4), vec2(-0.3, -0.4)], IRON);
    canvas.ball(vec2(0.0, -0.8), vec2(0.52, 0.16), if is_lit { FIRE } else { COAL });
    if is_lit {
        for (x, height) in [(-0.24, 0.7), (0.24, 0.8), (0.0, 1.15)] {
            flame(canvas, vec2(x, -0.8), height, time + 7.0 * x);
        }
        canvas.glow(vec2(0.0, -1.1), 2.0, FIRE, 0.6);
    }
}

/// A furnace, whose mouth brightens as `charge` goes from 0 to 1. At 1 it lights its bed.
pub fn furnace(canvas: &mut Canvas, at: Pos2, charge: f32, time: f32) {
    const BRICK: Color32 = hex(0x844c44);
    canvas.place(at, 1.0, Finish::Glowing);
    canvas.haze(Vec2::ZERO, vec2(1.5, 0.7), SHADOW);
    canvas.outline = Some(INK);
    flame(canvas, vec2(0.0, -1.8), 0.2 + 1.3 * charge * charge, time);
    canvas.block(vec2(-0.3, -1.85), vec2(0.3, -1.2), IRON);
    let dome = [(-0.9, 0.1), (-0.85, -0.7), (-0.5, -1.3), (0.5, -1.3), (0.85, -0.7), (0.9, 0.1)];
    canvas.solid(&dome.map(Vec2::from), BRICK);
    canvas.line(vec2(-0.74, -0.92), vec2(0.74, -0.92), 0.1, COAL);
    canvas.ball(
        vec2(0.0, -0.36),
        vec2(0.44, 0.36),
        shade(FIRE, 0.6).lerp_to_gamma(FLAME_CORE, charge * charge),
    );
    for x in [-0.2, 0.0, 0.2] {
        canvas.line(vec2(x, -0.72), vec2(x, 0.0), 0.06, INK);
    }
    canvas.glow(vec2(0.0, -0.4), 1.0 + 1.5 * charge, FIRE, 0.7 * charge);
}

/// The door with this index, as a palisade between two posts.
pub fn door(canvas: &mut Canvas, from: Pos2, to: Pos2, index: usize, is_open: bool) {
    const PLANK: f32 = 0.42;
    let (from, to) = if from.y < to.y { (from, to) } else { (to, from) };
    canvas.place(from, 1.0, Finish::Glowing).outline = Some(INK);
    let planks = (from.distance(to) / PLANK) as u32;
    for plank in 0..=planks {
        let foot = (to - from) * plank as f32 / planks.max(1) as f32;
        let is_post = plank <= 1 || plank + 1 >= planks;
        if is_post || !is_open {
            let stake = [(-0.24, 0.1), (-0.24, -1.1), (0.0, -1.35), (0.24, -1.1), (0.24, 0.1)];
            let color = shade(WOOD, if is_post { 0.65 } else { 0.9 + 0.15 * (plank % 2) as f32 });
            canvas.solid(&stake.map(|corner| foot + Vec2::from(corner)), color);
        }
    }
    if is_open {
        return;
    }
    let lock = (to - from) / 2.0 - vec2(0.0, 0.5);
    canvas.ring(lock - vec2(0.0, 0.32), 0.24, 0.12, STEEL);
    canvas.block(
        lock - vec2(0.42, 0.28),
        lock + vec2(0.42, 0.34),
        KEY_COLORS[index % KEY_COLORS.len()],
    );
    for stud in 0..=index {
        canvas.dot(lock + vec2(0.32 * (stud as f32 - index as f32 / 2.0), 0.02), 0.1, INK);
    }
}

/// Rails between the two places at which a cart stops.
pub fn track(canvas: &mut Canvas, from: Pos2, to: Pos2) {
    const SLEEPER_GAP: f32 = 0.7;
    const OVERHANG: f32 = 1.2;
    canvas.place(from, 1.0, Finish::Scenery).turn((to - from).angle());
    let end = from.distance(to) + OVERHANG;
    for sleeper in 0..=((end + OVERHANG) / SLEEPER_GAP) as u32 {
        let x = SLEEPER_GAP * sleeper as f32 - OVERHANG;
        canvas.line(vec2(x, -0.75), vec2(x, 0.75), 0.26, shade(WOOD, 0.62));
    }
    canvas.outline = Some(INK);
    for y in [-0.48, 0.48] {
        canvas.rod(vec2(-OVERHANG, y), vec2(end, y), 0.09, STEEL);
    }
}

/// A cart of ore. Its track is level if `is_level`, and otherwise runs down the screen.
pub fn cart(canvas: &mut Canvas, at: Pos2, is_level: bool) {
    const RUST: Color32 = hex(0x7888a0);
    const HEIGHT: Vec2 = vec2(0.0, -0.55);
    let (length, width) = (Cart::HALF_LENGTH as f32, Cart::HALF_WIDTH as f32);
    let half = if is_level { vec2(length, width) } else { vec2(width, length) };
    canvas.place(at, 1.0, Finish::Glowing).outline = Some(INK);
    let [near_left, near_right] = [vec2(-half.x, half.y), half];
    canvas.solid(
        &[
            near_left + HEIGHT,
            near_right + HEIGHT,
            near_right - vec2(0.14, 0.05),
            near_left + vec2(0.14, -0.05),
        ],
        shade(RUST, 0.7),
    );
    for side in [-0.55, 0.55] {
        canvas.ball(
            vec2(side * half.x, half.y - 0.05),
            vec2(if is_level { 0.24 } else { 0.1 }, 0.24),
            IRON,
        );
    }
    canvas.block(HEIGHT - half, HEIGHT + half, RUST);
    canvas.block(HEIGHT - half * 0.82, HEIGHT + half * 0.82, COAL);
    for lump in 0..9 {
        let color = if lump % 4 == 3 { hex(0xd89048) } else { shade(IRON, 1.1) };
        canvas.ball(HEIGHT + scattered(7, lump) * half * 1.3, vec2(0.24, 0.2), color);
    }
}

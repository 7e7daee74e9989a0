//! What the thief takes. All of it floats or glints inside a golden ring, and nothing else does.

use egui::{Color32, Pos2, Vec2, vec2};

use super::{GOLD, INK, SHADOW, scattered};
use crate::art::{Canvas, Finish, hex, shade};

pub const GEM: Color32 = hex(0x3ff0ff);
const GEM_DEEP: Color32 = hex(0x1479d8);
const RUBY: Color32 = hex(0xff3060);
/// Each door and its key have a colour, and as many teeth or studs as their number.
pub const KEY_COLORS: [Color32; 2] = [GOLD, hex(0xd0e4ff)];

/// Draws the ring at `at`, and returns the place above it at which the loot floats.
pub fn pedestal(canvas: &mut Canvas, at: Pos2, glow: Color32, time: f32) -> Vec2 {
    canvas.place(at, 1.0, Finish::Plain).stretch(0.55);
    canvas.haze(Vec2::ZERO, Vec2::splat(0.8), SHADOW);
    canvas.ring(Vec2::ZERO, 0.72 + 0.05 * (3.0 * time).sin(), 0.08, GOLD);
    canvas.place(at, 1.0, Finish::Plain);
    let above = vec2(0.0, -0.7 + 0.1 * (2.5 * time).sin());
    canvas.glow(above, 1.5, glow, 0.55);
    canvas.outline = Some(INK);
    above
}

/// A cut gem, `size` wide. One that is not `is_there` is an empty socket.
pub fn gem_shape(canvas: &mut Canvas, at: Vec2, size: f32, is_there: bool) {
    const SOCKET: Color32 = hex(0x38405c);
    let corners = [
        (-0.5, -0.14),
        (-0.27, -0.42),
        (0.27, -0.42),
        (0.5, -0.14),
        (0.0, 0.5),
        (-0.18, -0.14),
        (0.18, -0.14),
    ];
    let [left, top_left, top_right, right, point, inner_left, inner_right] =
        corners.map(|corner| at + Vec2::from(corner) * size);
    canvas.solid(&[left, top_left, top_right, right, point], if is_there { GEM } else { SOCKET });
    if is_there {
        canvas.patch(&[top_left, top_right, inner_right, inner_left], Color32::WHITE);
        canvas.patch(&[inner_right, right, point], GEM_DEEP);
        canvas.patch(&[left, inner_left, point], GEM.lerp_to_gamma(Color32::WHITE, 0.55));
    }
}

/// The key of the door with this index, `size` long.
pub fn key_shape(canvas: &mut Canvas, at: Vec2, size: f32, door: usize) {
    let color = KEY_COLORS[door % KEY_COLORS.len()];
    let point = |x: f32, y: f32| at + vec2(x, y) * size;
    for tooth in 0..=door {
        let x = 0.44 - 0.2 * tooth as f32;
        canvas.rod(point(x, 0.0), point(x, 0.26), 0.11 * size, color);
    }
    canvas.rod(point(-0.1, 0.0), point(0.5, 0.0), 0.13 * size, color);
    canvas.ball(point(-0.28, 0.0), Vec2::splat(0.25 * size), color);
    canvas.dot(point(-0.28, 0.0), 0.1 * size, INK);
}

/// The crown, standing on `foot`. It is 1.3 times `size` wide.
pub fn crown_shape(canvas: &mut Canvas, foot: Vec2, size: f32) {
    let point = |x: f32, y: f32| foot + vec2(x, y) * size;
    for (x, height) in [(-0.42, 0.8), (0.42, 0.8), (0.0, 1.0)] {
        let tip = point(1.5 * x, -height);
        canvas.solid(&[point(x - 0.26, -0.2), tip, point(x + 0.26, -0.2)], GOLD);
        canvas.ball(tip, Vec2::splat(0.09 * size), Color32::WHITE);
    }
    canvas.block(point(-0.62, -0.3), point(0.62, 0.0), shade(GOLD, 0.9));
    for (x, jewel) in [(-0.38, GEM), (0.0, RUBY), (0.38, GEM)] {
        canvas.dot(point(x, -0.15), 0.09 * size, jewel);
    }
}

/// Stacks of coins round `at`.
pub fn gold_shape(canvas: &mut Canvas, at: Vec2, size: f32) {
    for (stack, (x, y, coins)) in (0..).zip([(0.0, 0.1, 5), (-0.36, 0.32, 3), (0.36, 0.36, 2)]) {
        for coin in 0..coins {
            let place = vec2(x, y - 0.14 * coin as f32) + scattered(stack, coin) * 0.06;
            canvas.ball(at + place * size, vec2(0.26, 0.13) * size, GOLD);
        }
    }
}

//! Signs that are drawn over the world: what a guard is thinking, and the guide arrow.
//! Each has a shape of its own, so that none depends on its colour.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use egui::{Color32, Pos2, Vec2, vec2};

use super::INK;
use crate::art::{Canvas, Finish};

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    /// A question mark, in a ring that is this full.
    Doubt(f32),
    /// An exclamation mark in a triangle.
    Alarm,
    /// A magnifying glass.
    Search,
    /// Circling stars.
    Daze,
    /// A rising Z, over a ring that is this full.
    Sleep(f32),
}

pub fn sign(canvas: &mut Canvas, at: Pos2, sign: Sign, color: Color32, time: f32) {
    canvas.place(at, 1.0, Finish::Plain).outline = Some(INK);
    match sign {
        Sign::Doubt(share) => {
            gauge(canvas, share, color);
            canvas.arc(vec2(0.0, -0.13), 0.14, [PI, 2.5 * PI], 0.1, Color32::WHITE);
            canvas.line(vec2(0.0, -0.03), vec2(0.0, 0.12), 0.1, Color32::WHITE);
            canvas.dot(vec2(0.0, 0.25), 0.065, Color32::WHITE);
        }
        Sign::Alarm => {
            canvas.solid(&[vec2(0.0, -0.7), vec2(0.62, 0.42), vec2(-0.62, 0.42)], color);
            canvas.taper(vec2(0.0, -0.32), vec2(0.0, 0.1), [0.17, 0.1], Color32::WHITE);
            canvas.dot(vec2(0.0, 0.25), 0.08, Color32::WHITE);
        }
        Sign::Search => {
            let lens = vec2(0.12 * (4.0 * time).sin(), -0.08);
            canvas.rod(lens + Vec2::splat(0.2), lens + Vec2::splat(0.44), 0.12, color);
            canvas.dot(lens, 0.36, INK);
            canvas.ring(lens, 0.26, 0.1, color);
        }
        Sign::Daze => {
            for star in 0..3 {
                let way = Vec2::angled(4.0 * time + TAU * star as f32 / 3.0);
                canvas.glint(way * vec2(0.55, 0.2) + vec2(0.0, 0.5), 0.26, Color32::WHITE);
            }
        }
        Sign::Sleep(share) => {
            gauge(canvas, share, color);
            let zigzag = [vec2(-0.17, -0.2), vec2(0.17, -0.2), vec2(-0.17, 0.2), vec2(0.17, 0.2)];
            for pair in zigzag.windows(2) {
                canvas.line(pair[0], pair[1], 0.09, Color32::WHITE);
            }
        }
    }
}

fn gauge(canvas: &mut Canvas, share: f32, color: Color32) {
    canvas.dot(Vec2::ZERO, 0.6, INK);
    canvas.ring(Vec2::ZERO, 0.48, 0.05, color.gamma_multiply(0.45));
    canvas.arc(Vec2::ZERO, 0.48, [-FRAC_PI_2, TAU * share.min(1.0) - FRAC_PI_2], 0.16, color);
}

/// An arrow with a head, a shaft and feathers, whose middle is at `at`.
pub fn arrow(canvas: &mut Canvas, at: Pos2, angle: f32, color: Color32) {
    canvas.place(at, 1.0, Finish::Plain).turn(angle).outline = Some(INK);
    for side in [-0.22, 0.22] {
        canvas
            .solid(&[vec2(-0.3, 0.0), vec2(-0.5, side), vec2(-0.78, side), vec2(-0.6, 0.0)], color);
    }
    canvas.rod(vec2(-0.55, 0.0), vec2(0.3, 0.0), 0.11, color);
    canvas.solid(&[vec2(0.2, -0.3), vec2(0.78, 0.0), vec2(0.2, 0.3)], color);
}

/// A cross, for a throw that cannot land.
pub fn cross(canvas: &mut Canvas, at: Pos2, color: Color32) {
    canvas.place(at, 1.0, Finish::Plain);
    for (width, color) in [(0.26, INK), (0.14, color)] {
        for arm in [vec2(0.35, 0.35), vec2(0.35, -0.35)] {
            canvas.line(-arm, arm, width, color);
        }
    }
}

/// Slowly turning rays of light round `at`.
pub fn rays(canvas: &mut Canvas, at: Pos2, length: f32, color: Color32, time: f32) {
    const RAYS: u32 = 14;
    canvas.place(at, length, Finish::Plain);
    for ray in 0..RAYS {
        let angle = 0.15 * time + TAU * ray as f32 / RAYS as f32;
        let [a, b] = [-0.11, 0.11].map(|side| (Vec2::angled(angle + side), Color32::TRANSPARENT));
        canvas.blend([(Vec2::ZERO, color.additive()), a, b]);
    }
}

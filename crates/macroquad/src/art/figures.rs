//! The game's creatures and things. `cell` is the size of a cell in points, and shapes are in cells.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::sprites::{gem, glow};
use super::{color, palette, theme};

const DARK: Color32 = color(palette::NIGHT);
const WHITE: Color32 = Color32::WHITE;

/// Draws a figure that faces +x, at its place, size and angle.
struct Pen<'a>(&'a Painter, Pos2, f32, Rot2);

impl<'a> Pen<'a> {
    fn new(painter: &'a Painter, at: Pos2, cell: f32, angle: f32) -> Self {
        Self(painter, at, cell, Rot2::from_angle(angle))
    }

    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.1 + self.3 * vec2(x, y) * self.2
    }

    fn disc(&self, x: f32, y: f32, radius: f32, fill: Color32, edge: Color32) {
        self.0.circle(self.at(x, y), radius * self.2, fill, Stroke::new(0.06 * self.2, edge));
    }

    fn dot(&self, x: f32, y: f32, radius: f32, fill: Color32) {
        self.0.circle_filled(self.at(x, y), radius * self.2, fill);
    }

    /// A convex shape.
    fn shape(&self, corners: &[(f32, f32)], fill: Color32, edge: Color32) {
        let points = corners.iter().map(|&(x, y)| self.at(x, y)).collect();
        self.0.add(Shape::convex_polygon(points, fill, Stroke::new(0.06 * self.2, edge)));
    }
}

/// `stride` swings from −1 to 1 as it walks.
pub fn thief(painter: &Painter, at: Pos2, cell: f32, heading: f32, is_lit: bool, stride: f32) {
    let (pen, cloak) = (Pen::new(painter, at, cell, heading), color(palette::CLOAK));
    let edge = cloak.lerp_to_gamma(WHITE, if is_lit { 0.1 } else { 0.5 });
    pen.shape(
        &[
            (0.05, -0.46),
            (0.05, 0.46),
            (-0.6, 0.3 + 0.1 * stride),
            (-0.78, 0.14 * stride),
            (-0.6, -0.3 + 0.1 * stride),
        ],
        cloak.lerp_to_gamma(DARK, 0.45),
        edge,
    );
    pen.disc(0.04, 0.0, 0.38, cloak, edge);
    pen.dot(0.17, 0.0, 0.23, DARK);
    for side in [-0.1, 0.1] {
        pen.dot(0.24, side, 0.055, WHITE);
    }
    lantern(painter, pen.at(0.42 + 0.06 * stride, 0.48), 0.2 * cell, is_lit);
}

/// `size` is half its height, in points.
pub fn lantern(painter: &Painter, at: Pos2, size: f32, is_lit: bool) {
    let (pen, brass) = (Pen::new(painter, at, size, 0.0), color(palette::DOOR));
    if is_lit {
        glow(painter, at, 3.2 * size, color(palette::LIGHT_MIDDLE).gamma_multiply(0.6));
    }
    painter.circle_stroke(pen.at(0.0, -0.75), 0.3 * size, Stroke::new(0.13 * size, brass));
    let glass = if is_lit { color(palette::LIGHT_NEAR) } else { theme::RAISED };
    pen.shape(&[(-0.4, -0.5), (0.4, -0.5), (0.58, 0.7), (-0.58, 0.7)], glass, brass);
    pen.shape(&[(-0.3, -0.72), (0.3, -0.72), (0.55, -0.45), (-0.55, -0.45)], brass, brass);
    pen.shape(&[(-0.66, 0.7), (0.66, 0.7), (0.66, 0.9), (-0.66, 0.9)], brass, brass);
}

/// In a chase it bristles.
pub fn guard(painter: &Painter, at: Pos2, cell: f32, facing: f32, ink: Color32, is_chasing: bool) {
    let (pen, steel) = (Pen::new(painter, at, cell, facing), color(palette::WALL_EDGE));
    for spike in (0..9).filter(|_| is_chasing) {
        Pen::new(painter, at, cell, facing + TAU * spike as f32 / 9.0).shape(
            &[(0.4, -0.2), (0.92, 0.0), (0.4, 0.2)],
            ink,
            DARK,
        );
    }
    for side in [-0.42, 0.42] {
        pen.disc(-0.04, side, 0.25, color(palette::DRAGON), DARK);
    }
    pen.disc(0.0, 0.0, 0.42, steel.lerp_to_gamma(DARK, 0.3), DARK);
    pen.shape(&[(0.16, -0.28), (0.36, -0.16), (0.36, 0.16), (0.16, 0.28)], DARK, DARK);
    pen.shape(&[(-0.5, 0.0), (-0.1, -0.11), (0.12, 0.0), (-0.1, 0.11)], ink, ink);
    glow(painter, pen.at(0.6, 0.3), 1.1 * cell, ink.gamma_multiply(0.6));
    pen.disc(0.6, 0.3, 0.14, color(palette::LIGHT_NEAR), ink);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Doubt,
    Search,
    Alarm,
    Gaze,
}

/// A badge over a head. A round one fills as `alarm` goes to 1.
pub fn sign(painter: &Painter, head: Pos2, cell: f32, sign: Sign, alarm: f32, ink: Color32) {
    let cell = cell.max(24.0);
    let pen = Pen::new(painter, head - Vec2::Y * 1.35 * cell, cell, 0.0);
    let write = |text: &str, down: f32, ink| {
        painter.text(
            pen.at(0.0, down),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional((0.7 * cell).round()),
            ink,
        )
    };
    match sign {
        Sign::Alarm => {
            pen.shape(&[(0.0, -0.62), (0.58, 0.42), (-0.58, 0.42)], ink, WHITE);
            write("!", 0.02, WHITE);
        }
        Sign::Search => {
            pen.shape(&[(-0.5, -0.26), (0.5, -0.26), (0.5, 0.26), (-0.5, 0.26)], DARK, ink);
            [-0.26, 0.0, 0.26].into_iter().for_each(|x| pen.dot(x, 0.0, 0.075, ink));
        }
        Sign::Doubt | Sign::Gaze => {
            pen.disc(0.0, 0.0, 0.44, DARK, ink.gamma_multiply(0.4));
            let arc = (0..=24).map(|step| {
                pen.1 + Vec2::angled(TAU * (alarm * step as f32 / 24.0 - 0.25)) * 0.46 * cell
            });
            painter.line(arc.collect(), Stroke::new(0.15 * cell, ink));
            write(if sign == Sign::Doubt { "?" } else { "!" }, -0.03, ink);
        }
    }
}

/// Ripples, for a guard that is heard and not seen.
pub fn footsteps(painter: &Painter, at: Pos2, cell: f32, ink: Color32, time: f32) {
    for age in [0.0, 0.5].map(|lag| (time * 1.2 + lag).fract()) {
        painter.circle_stroke(
            at,
            cell * (0.15 + 0.7 * age),
            Stroke::new(0.07 * cell, ink.gamma_multiply(0.7 * (1.0 - age))),
        );
    }
}

pub fn flame(painter: &Painter, from: Pos2, to: Pos2, width: f32, time: f32) {
    for puff in 0..12 {
        let share = (time * 2.2 + puff as f32 / 12.0).fract();
        let at = from.lerp(to, 0.2 + 0.9 * share)
            + Vec2::angled(puff as f32 * 2.4 + time * 5.0) * width * 0.35 * share;
        glow(
            painter,
            at,
            width * (0.5 + 1.1 * share),
            color(palette::GOLD).lerp_to_gamma(color(palette::FIRE), share).gamma_multiply(0.8),
        );
    }
}

/// Frozen moss is dull and square.
pub fn moss(painter: &Painter, at: Pos2, cell: f32, is_frozen: bool) {
    let ink = color(if is_frozen { palette::FROZEN_MOSS } else { palette::MOSS });
    if !is_frozen {
        glow(painter, at, 1.5 * cell, ink.gamma_multiply(0.2));
    }
    let rounding = cell * if is_frozen { 0.12 } else { 0.36 };
    painter.rect_filled(
        Rect::from_center_size(at, Vec2::splat(0.92 * cell)),
        rounding,
        ink.lerp_to_gamma(DARK, 0.5),
    );
    for (x, y, radius) in [(-0.16, -0.14, 0.2), (0.2, 0.0, 0.15), (-0.04, 0.22, 0.11)] {
        painter.circle_filled(at + vec2(x, y) * cell, radius * cell, ink);
    }
}

pub fn vent(painter: &Painter, at: Pos2, cell: f32, time: f32) {
    let ink = color(palette::MOSS);
    for (x, y, radius) in [(-0.25, 0.08, 0.2), (0.24, 0.1, 0.17), (0.0, -0.08, 0.26)] {
        painter.circle_filled(
            at + vec2(x, y) * cell,
            radius * cell,
            color(palette::FROZEN_MOSS).lerp_to_gamma(DARK, 0.35),
        );
        painter.circle_filled(at + vec2(x, y - 0.03) * cell, 0.35 * radius * cell, ink);
    }
    for (x, age) in
        [(-0.2, 0.0), (0.05, 0.4), (0.22, 0.7)].map(|(x, lag)| (x, (time * 0.5 + lag).fract()))
    {
        painter.circle_filled(
            at + vec2(x, -age) * cell,
            0.07 * cell,
            ink.gamma_multiply(0.8 * (1.0 - age)),
        );
    }
}

pub fn stairs(painter: &Painter, at: Pos2, cell: f32, is_open: bool, time: f32) {
    let (pen, ink) = (
        Pen::new(painter, at, cell, 0.0),
        color(if is_open { palette::ENTRANCE } else { palette::ROCK_RIM }),
    );
    if is_open {
        glow(painter, at, cell * (2.6 + 0.3 * (time * 3.0).sin()), ink.gamma_multiply(0.4));
    }
    pen.disc(0.0, 0.0, 0.95, DARK, ink);
    for (y, half, shade) in
        [(-0.55, 0.6, 0.1), (-0.18, 0.48, 0.4), (0.19, 0.36, 0.6), (0.52, 0.24, 0.78)]
    {
        let step = ink.lerp_to_gamma(DARK, if is_open { shade } else { 0.7 });
        pen.shape(
            &[(-half, y - 0.1), (half, y - 0.1), (half, y + 0.1), (-half, y + 0.1)],
            step,
            step,
        );
    }
    sockets(&pen, is_open);
}

/// Three dark gems, on what three gems will open.
fn sockets(pen: &Pen<'_>, is_open: bool) {
    for x in [-0.5, 0.0, 0.5].into_iter().filter(|_| !is_open) {
        gem(pen.0, pen.at(x, 0.0), 0.3 * pen.2, 0.25, 0.0);
    }
}

pub fn hoard(painter: &Painter, at: Pos2, cell: f32, is_open: bool, time: f32) {
    let (pen, gold) = (Pen::new(painter, at, cell, 0.0), color(palette::GOLD));
    glow(
        painter,
        at,
        cell * if is_open { 4.0 + 0.4 * (time * 3.0).sin() } else { 2.5 },
        gold.gamma_multiply(0.35),
    );
    for coin in (0..46).rev() {
        // Sunflower seeds pack evenly.
        let Vec2 { x, y } = Vec2::angled(coin as f32 * 2.4) * (coin as f32 / 46.0).sqrt();
        pen.disc(
            1.6 * x,
            0.9 * y,
            0.22,
            gold.lerp_to_gamma(WHITE, 0.5 * (time * 2.0 + coin as f32).sin().powi(8)),
            color(palette::SAND_MIDDLE),
        );
    }
    sockets(&pen, is_open);
}

/// Its body lies still, and its head turns.
pub fn dragon(painter: &Painter, at: Pos2, cell: f32, facing: f32, is_awake: bool, time: f32) {
    let (scales, bone) = (color(palette::DRAGON), color(palette::LIGHT_MIDDLE));
    let (shade, breath) = (
        scales.lerp_to_gamma(DARK, 0.45),
        1.0 + 0.04 * (time * if is_awake { 3.0 } else { 1.2 }).sin(),
    );
    let body = Pen::new(painter, at, cell * breath, 0.0);
    for link in (0..22).rev() {
        let Vec2 { x, y } = Vec2::angled(-1.2 - 0.15 * link as f32) * (1.0 + 0.11 * link as f32);
        body.disc(x, y, 1.15 - 0.046 * link as f32, scales, shade);
        body.dot(x, y, 0.2 - 0.006 * link as f32, bone);
    }
    let spread = if is_awake { 1.0 + 0.06 * (time * 2.0).sin() } else { 0.62 };
    for side in [-1.0_f32, 1.0] {
        let tips = [(1.6, -3.0), (3.8, -2.6), (4.2, -0.9), (2.8, 0.4)]
            .map(|(x, y)| (side * x * spread, -0.9 + (y + 0.9) * spread));
        for pair in tips.windows(2) {
            body.shape(
                &[(side * 0.5, -0.9), pair[0], pair[1]],
                shade,
                scales.lerp_to_gamma(bone, 0.25),
            );
        }
    }
    let head = Pen::new(painter, at, cell, facing);
    head.disc(0.0, 0.0, 0.95, scales, shade);
    for side in [-1.0, 1.0] {
        head.shape(&[(0.7, side * 0.35), (0.6, side * 0.75), (-0.7, side * 1.15)], bone, shade);
    }
    head.shape(
        &[
            (0.3, -0.5),
            (1.0, -0.78),
            (2.4, -0.36),
            (2.55, 0.0),
            (2.4, 0.36),
            (1.0, 0.78),
            (0.3, 0.5),
        ],
        scales.lerp_to_gamma(bone, 0.1),
        shade,
    );
    for side in [-1.0, 1.0] {
        head.dot(2.2, side * 0.17, 0.07, DARK);
        let lid = if is_awake { 0.17 } else { 0.02 };
        let eye = if is_awake { color(palette::GOLD) } else { DARK };
        head.shape(
            &[
                (0.95, side * 0.5),
                (1.2, side * 0.42 - lid),
                (1.55, side * 0.3),
                (1.2, side * 0.42 + lid),
            ],
            eye,
            DARK,
        );
    }
}

/// An arrow that circles `at`.
pub fn pointer(painter: &Painter, at: Pos2, cell: f32, angle: f32, ink: Color32, time: f32) {
    let out = 2.1 + 0.15 * (time * 5.0).sin();
    Pen::new(painter, at, cell, angle).shape(
        &[(out, -0.26), (out + 0.55, 0.0), (out, 0.26)],
        ink,
        DARK,
    );
}

/// `size` is half its width, in points.
pub fn heart(painter: &Painter, at: Pos2, size: f32, is_full: bool) {
    let (pen, ink) =
        (Pen::new(painter, at, size, 0.0), if is_full { theme::DANGER } else { theme::LINE });
    pen.shape(&[(-0.88, 0.0), (0.0, -0.4), (0.88, 0.0), (0.0, 0.92)], ink, ink);
    [-0.47, 0.47].into_iter().for_each(|x| pen.dot(x, -0.34, 0.55, ink));
}

//! Vector drawings, made with egui, of the stealth game's characters, objects and icons.
//!
//! Each function draws one figure at `at`. `cell` is the size of a cell in UI points, and the coordinates of
//! the parts are in cells, with the figure facing +x. `time` is in seconds, and `ink` is a colour that
//! the caller chooses. A rate is in radians a second, unless it says otherwise.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::emath::Rot2;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::glow::glow;
use super::sprites::gem;
use super::{color, palette, theme};

const DARK: Color32 = color(palette::NIGHT);
const WHITE: Color32 = Color32::WHITE;
const CENTER: (f32, f32) = (0.0, 0.0);
/// The golden angle in radians. Points placed this far apart on a spiral pack evenly.
const GOLDEN_ANGLE: f32 = 2.4;
/// An open exit glows brighter and dimmer at this rate.
const EXIT_PULSE_RATE: f32 = 3.0;

/// Mixes in this share of black.
fn darken(color: Color32, share: f32) -> Color32 {
    color.lerp_to_gamma(DARK, share)
}

/// Draws the parts of a figure at its place, size and angle.
struct Pen<'a> {
    painter: &'a Painter,
    origin: Pos2,
    scale: f32,
    rotation: Rot2,
}

impl<'a> Pen<'a> {
    const OUTLINE_WIDTH: f32 = 0.06;

    fn new(painter: &'a Painter, origin: Pos2, scale: f32, angle: f32) -> Self {
        Self { painter, origin, scale, rotation: Rot2::from_angle(angle) }
    }

    fn at(&self, (x, y): (f32, f32)) -> Pos2 {
        self.origin + self.rotation * vec2(x, y) * self.scale
    }

    fn outline(&self, color: Color32) -> Stroke {
        Stroke::new(Self::OUTLINE_WIDTH * self.scale, color)
    }

    /// A circle with an outline.
    fn disc(&self, center: (f32, f32), radius: f32, fill: Color32, edge: Color32) {
        self.painter.circle(self.at(center), radius * self.scale, fill, self.outline(edge));
    }

    /// A circle with no outline.
    fn dot(&self, center: (f32, f32), radius: f32, fill: Color32) {
        self.painter.circle_filled(self.at(center), radius * self.scale, fill);
    }

    fn polygon(&self, convex: &[(f32, f32)], fill: Color32, edge: Color32) {
        let points = convex.iter().map(|&corner| self.at(corner)).collect();
        self.painter.add(Shape::convex_polygon(points, fill, self.outline(edge)));
    }
}

/// Draws the player's character. `stride` swings from −1 to 1 as it walks.
pub fn thief(painter: &Painter, at: Pos2, cell: f32, heading: f32, is_lit: bool, stride: f32) {
    const HOOD: (f32, f32) = (0.04, 0.0);
    const HOOD_RADIUS: f32 = 0.38;
    const FACE: (f32, f32) = (0.17, 0.0);
    const FACE_RADIUS: f32 = 0.23;
    const EYES: [(f32, f32); 2] = [(0.24, -0.1), (0.24, 0.1)];
    const EYE_RADIUS: f32 = 0.055;
    const LANTERN_SIZE: f32 = 0.2;
    let hem_sway = 0.1 * stride;
    let cape = [
        (0.05, -0.46),
        (0.05, 0.46),
        (-0.6, 0.3 + hem_sway),
        (-0.78, 0.14 * stride),
        (-0.6, -0.3 + hem_sway),
    ];
    let hand = (0.42 + 0.06 * stride, 0.48);
    let cloak = color(palette::CLOAK);
    let cape_color = darken(cloak, 0.45);
    // In the dark its outline is paler, so that it still shows.
    let edge = cloak.lerp_to_gamma(WHITE, if is_lit { 0.1 } else { 0.5 });

    let pen = Pen::new(painter, at, cell, heading);
    pen.polygon(&cape, cape_color, edge);
    pen.disc(HOOD, HOOD_RADIUS, cloak, edge);
    pen.dot(FACE, FACE_RADIUS, DARK);
    for eye in EYES {
        pen.dot(eye, EYE_RADIUS, WHITE);
    }
    lantern(painter, pen.at(hand), LANTERN_SIZE * cell, is_lit);
}

/// Draws a lantern. `size` is half its height, in UI points.
pub fn lantern(painter: &Painter, at: Pos2, size: f32, is_lit: bool) {
    const GLOW_RADIUS: f32 = 3.2;
    const GLOW_STRENGTH: f32 = 0.6;
    const HANDLE: (f32, f32) = (0.0, -0.75);
    const HANDLE_RADIUS: f32 = 0.3;
    const HANDLE_WIDTH: f32 = 0.13;
    const GLASS: [(f32, f32); 4] = [(-0.4, -0.5), (0.4, -0.5), (0.58, 0.7), (-0.58, 0.7)];
    const CAP: [(f32, f32); 4] = [(-0.3, -0.72), (0.3, -0.72), (0.55, -0.45), (-0.55, -0.45)];
    const BASE: [(f32, f32); 4] = [(-0.66, 0.7), (0.66, 0.7), (0.66, 0.9), (-0.66, 0.9)];
    let brass = color(palette::DOOR);
    let glass = if is_lit { color(palette::LIGHT_NEAR) } else { theme::RAISED };

    let pen = Pen::new(painter, at, size, 0.0);
    if is_lit {
        glow(painter, at, GLOW_RADIUS * size, color(palette::LIGHT_MIDDLE), GLOW_STRENGTH);
    }
    painter.circle_stroke(
        pen.at(HANDLE),
        HANDLE_RADIUS * size,
        Stroke::new(HANDLE_WIDTH * size, brass),
    );
    pen.polygon(&GLASS, glass, brass);
    pen.polygon(&CAP, brass, brass);
    pen.polygon(&BASE, brass, brass);
}

/// Draws a guard, with spikes all round while it is chasing.
pub fn guard(painter: &Painter, at: Pos2, cell: f32, facing: f32, ink: Color32, is_chasing: bool) {
    const SPIKES: u8 = 9;
    const SPIKE: [(f32, f32); 3] = [(0.4, -0.2), (0.92, 0.0), (0.4, 0.2)];
    const SHOULDERS: [(f32, f32); 2] = [(-0.04, -0.42), (-0.04, 0.42)];
    const SHOULDER_RADIUS: f32 = 0.25;
    const HELMET_RADIUS: f32 = 0.42;
    const VISOR: [(f32, f32); 4] = [(0.16, -0.28), (0.36, -0.16), (0.36, 0.16), (0.16, 0.28)];
    const PLUME: [(f32, f32); 4] = [(-0.5, 0.0), (-0.1, -0.11), (0.12, 0.0), (-0.1, 0.11)];
    const TORCH: (f32, f32) = (0.6, 0.3);
    const TORCH_RADIUS: f32 = 0.14;
    const GLOW_RADIUS: f32 = 1.1;
    const GLOW_STRENGTH: f32 = 0.6;
    let steel = darken(color(palette::WALL_EDGE), 0.3);

    if is_chasing {
        for spike in 0..SPIKES {
            let angle = facing + TAU * f32::from(spike) / f32::from(SPIKES);
            Pen::new(painter, at, cell, angle).polygon(&SPIKE, ink, DARK);
        }
    }
    let pen = Pen::new(painter, at, cell, facing);
    for shoulder in SHOULDERS {
        pen.disc(shoulder, SHOULDER_RADIUS, color(palette::DRAGON), DARK);
    }
    pen.disc(CENTER, HELMET_RADIUS, steel, DARK);
    pen.polygon(&VISOR, DARK, DARK);
    pen.polygon(&PLUME, ink, ink);
    glow(painter, pen.at(TORCH), GLOW_RADIUS * cell, ink, GLOW_STRENGTH);
    pen.disc(TORCH, TORCH_RADIUS, color(palette::LIGHT_NEAR), ink);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// A ring with a question mark.
    Doubt,
    /// Three dots.
    Search,
    /// A triangle with an exclamation mark.
    Alarm,
    /// A ring with an exclamation mark.
    Gaze,
}

/// Draws an alert badge above `head`. The ring-shaped ones fill as `alarm` goes to 1.
pub fn sign(painter: &Painter, head: Pos2, cell: f32, sign: Sign, alarm: f32, ink: Color32) {
    const MIN_CELL: f32 = 24.0;
    const HEIGHT: f32 = 1.35;
    const TEXT_SIZE: f32 = 0.7;
    const TRIANGLE: [(f32, f32); 3] = [(0.0, -0.62), (0.58, 0.42), (-0.58, 0.42)];
    const TEXT_IN_TRIANGLE: (f32, f32) = (0.0, 0.02);
    const TEXT_IN_RING: (f32, f32) = (0.0, -0.03);
    const BOX: [(f32, f32); 4] = [(-0.5, -0.26), (0.5, -0.26), (0.5, 0.26), (-0.5, 0.26)];
    const DOTS: [(f32, f32); 3] = [(-0.26, 0.0), CENTER, (0.26, 0.0)];
    const DOT_RADIUS: f32 = 0.075;

    let cell = cell.max(MIN_CELL);
    let pen = Pen::new(painter, head - Vec2::Y * HEIGHT * cell, cell, 0.0);
    let font = FontId::proportional((TEXT_SIZE * cell).round());
    match sign {
        Sign::Alarm => {
            pen.polygon(&TRIANGLE, ink, WHITE);
            painter.text(pen.at(TEXT_IN_TRIANGLE), Align2::CENTER_CENTER, "!", font, WHITE);
        }
        Sign::Search => {
            pen.polygon(&BOX, DARK, ink);
            for dot in DOTS {
                pen.dot(dot, DOT_RADIUS, ink);
            }
        }
        Sign::Doubt | Sign::Gaze => {
            progress_ring(&pen, alarm, ink);
            let mark = if sign == Sign::Doubt { "?" } else { "!" };
            painter.text(pen.at(TEXT_IN_RING), Align2::CENTER_CENTER, mark, font, ink);
        }
    }
}

/// A dark disc, with this share of its rim drawn clockwise from the top.
fn progress_ring(pen: &Pen<'_>, share: f32, ink: Color32) {
    const DISC_RADIUS: f32 = 0.44;
    const EMPTY_OPACITY: f32 = 0.4;
    const RING_RADIUS: f32 = 0.46;
    const RING_WIDTH: f32 = 0.15;
    const SEGMENTS: u8 = 24;
    pen.disc(CENTER, DISC_RADIUS, DARK, ink.gamma_multiply(EMPTY_OPACITY));
    let arc = (0..=SEGMENTS).map(|step| {
        let angle = TAU * share * f32::from(step) / f32::from(SEGMENTS) - FRAC_PI_2;
        pen.origin + Vec2::angled(angle) * RING_RADIUS * pen.scale
    });
    pen.painter.line(arc.collect(), Stroke::new(RING_WIDTH * pen.scale, ink));
}

/// Two ripples, for a guard that is heard and not seen.
pub fn footsteps(painter: &Painter, at: Pos2, cell: f32, ink: Color32, time: f32) {
    const CYCLES_A_SECOND: f32 = 1.2;
    const PHASES: [f32; 2] = [0.0, 0.5];
    const FIRST_RADIUS: f32 = 0.15;
    const GROWTH: f32 = 0.7;
    const WIDTH: f32 = 0.07;
    const FIRST_OPACITY: f32 = 0.7;
    for phase in PHASES {
        let age = (time * CYCLES_A_SECOND + phase).fract();
        let stroke = Stroke::new(WIDTH * cell, ink.gamma_multiply(FIRST_OPACITY * (1.0 - age)));
        painter.circle_stroke(at, cell * (FIRST_RADIUS + GROWTH * age), stroke);
    }
}

/// A jet of puffs, which swell, swirl and redden as they go. `width` is in points.
pub fn flame(painter: &Painter, from: Pos2, to: Pos2, width: f32, time: f32) {
    const PUFFS: u8 = 12;
    const CYCLES_A_SECOND: f32 = 2.2;
    const SWIRL_RATE: f32 = 5.0;
    const SWIRL_RADIUS: f32 = 0.35;
    const STRENGTH: f32 = 0.8;
    for puff in (0..PUFFS).map(f32::from) {
        let age = (time * CYCLES_A_SECOND + puff / f32::from(PUFFS)).fract();
        let share_of_way = 0.2 + 0.9 * age;
        let radius = width * (0.5 + 1.1 * age);
        let swirl =
            Vec2::angled(puff * GOLDEN_ANGLE + time * SWIRL_RATE) * width * SWIRL_RADIUS * age;
        let heat = color(palette::GOLD).lerp_to_gamma(color(palette::FIRE), age);
        glow(painter, from.lerp(to, share_of_way) + swirl, radius, heat, STRENGTH);
    }
}

/// A cell of moss. Frozen moss is dull and square.
pub fn moss(painter: &Painter, at: Pos2, cell: f32, is_frozen: bool) {
    const GLOW_RADIUS: f32 = 1.5;
    const GLOW_STRENGTH: f32 = 0.2;
    const SIDE: f32 = 0.92;
    /// Each one's centre and radius.
    const TUFTS: [((f32, f32), f32); 3] =
        [((-0.16, -0.14), 0.2), ((0.2, 0.0), 0.15), ((-0.04, 0.22), 0.11)];
    let corner_radius = if is_frozen { 0.12 } else { 0.36 };
    let tuft_color = color(if is_frozen { palette::FROZEN_MOSS } else { palette::MOSS });
    let bed_color = darken(tuft_color, 0.5);

    if !is_frozen {
        glow(painter, at, GLOW_RADIUS * cell, tuft_color, GLOW_STRENGTH);
    }
    let bed = Rect::from_center_size(at, Vec2::splat(SIDE * cell));
    painter.rect_filled(bed, corner_radius * cell, bed_color);
    let pen = Pen::new(painter, at, cell, 0.0);
    for (center, radius) in TUFTS {
        pen.dot(center, radius, tuft_color);
    }
}

/// Draws a vent, where moss spawns: three mounds, from which specks rise.
pub fn vent(painter: &Painter, at: Pos2, cell: f32, time: f32) {
    /// Each one's centre and radius.
    const MOUNDS: [((f32, f32), f32); 3] =
        [((-0.25, 0.08), 0.2), ((0.24, 0.1), 0.17), ((0.0, -0.08), 0.26)];
    const MOUTH_RISE: f32 = 0.03;
    const MOUTH_SHARE: f32 = 0.35;
    /// Each one's x and phase.
    const MOTES: [(f32, f32); 3] = [(-0.2, 0.0), (0.05, 0.4), (0.22, 0.7)];
    const MOTE_RADIUS: f32 = 0.07;
    const MOTE_OPACITY: f32 = 0.8;
    const CYCLES_A_SECOND: f32 = 0.5;
    let green = color(palette::MOSS);
    let mound_color = darken(color(palette::FROZEN_MOSS), 0.35);

    let pen = Pen::new(painter, at, cell, 0.0);
    for ((x, y), radius) in MOUNDS {
        pen.dot((x, y), radius, mound_color);
        pen.dot((x, y - MOUTH_RISE), MOUTH_SHARE * radius, green);
    }
    for (x, phase) in MOTES {
        let age = (time * CYCLES_A_SECOND + phase).fract();
        pen.dot((x, -age), MOTE_RADIUS, green.gamma_multiply(MOTE_OPACITY * (1.0 - age)));
    }
}

/// Steps that go down into a round hole.
pub fn stairs(painter: &Painter, at: Pos2, cell: f32, is_open: bool, time: f32) {
    struct Step {
        y: f32,
        half_width: f32,
        darkness: f32,
    }
    const STEPS: [Step; 4] = [
        Step { y: -0.55, half_width: 0.6, darkness: 0.1 },
        Step { y: -0.18, half_width: 0.48, darkness: 0.4 },
        Step { y: 0.19, half_width: 0.36, darkness: 0.6 },
        Step { y: 0.52, half_width: 0.24, darkness: 0.78 },
    ];
    const HALF_TREAD: f32 = 0.1;
    const SHUT_DARKNESS: f32 = 0.7;
    const HOLE_RADIUS: f32 = 0.95;
    const GLOW_STRENGTH: f32 = 0.4;
    let glow_radius = 2.6 + 0.3 * (time * EXIT_PULSE_RATE).sin();
    let ink = color(if is_open { palette::ENTRANCE } else { palette::ROCK_RIM });

    let pen = Pen::new(painter, at, cell, 0.0);
    if is_open {
        glow(painter, at, glow_radius * cell, ink, GLOW_STRENGTH);
    }
    pen.disc(CENTER, HOLE_RADIUS, DARK, ink);
    for Step { y, half_width, darkness } in STEPS {
        let shade = darken(ink, if is_open { darkness } else { SHUT_DARKNESS });
        let (top, bottom) = (y - HALF_TREAD, y + HALF_TREAD);
        let tread =
            [(-half_width, top), (half_width, top), (half_width, bottom), (-half_width, bottom)];
        pen.polygon(&tread, shade, shade);
    }
    if !is_open {
        sockets(&pen);
    }
}

/// Draws three dark gems on a locked exit, to show what opens it.
fn sockets(pen: &Pen<'_>) {
    const SOCKETS: [(f32, f32); 3] = [(-0.5, 0.0), CENTER, (0.5, 0.0)];
    const RADIUS: f32 = 0.3;
    const BRIGHTNESS: f32 = 0.25;
    for socket in SOCKETS {
        gem(pen.painter, pen.at(socket), RADIUS * pen.scale, BRIGHTNESS, 0.0);
    }
}

/// An oval heap of glinting coins.
pub fn hoard(painter: &Painter, at: Pos2, cell: f32, is_open: bool, time: f32) {
    const COINS: u8 = 46;
    const COIN_RADIUS: f32 = 0.22;
    const HEAP_RADII: Vec2 = vec2(1.6, 0.9);
    const GLINT_RATE: f32 = 2.0;
    const GLINT_SHARPNESS: i32 = 8;
    const GLINT_WHITENESS: f32 = 0.5;
    const GLOW_STRENGTH: f32 = 0.35;
    let glow_radius = if is_open { 4.0 + 0.4 * (time * EXIT_PULSE_RATE).sin() } else { 2.5 };
    let gold = color(palette::GOLD);

    let pen = Pen::new(painter, at, cell, 0.0);
    glow(painter, at, glow_radius * cell, gold, GLOW_STRENGTH);
    for coin in (0..COINS).rev().map(f32::from) {
        let in_circle = Vec2::angled(coin * GOLDEN_ANGLE) * (coin / f32::from(COINS)).sqrt();
        let glint = (time * GLINT_RATE + coin).sin().powi(GLINT_SHARPNESS);
        let face = gold.lerp_to_gamma(WHITE, GLINT_WHITENESS * glint);
        pen.disc((in_circle * HEAP_RADII).into(), COIN_RADIUS, face, color(palette::SAND_MIDDLE));
    }
    if !is_open {
        sockets(&pen);
    }
}

const SCALES: Color32 = color(palette::DRAGON);
const BONE: Color32 = color(palette::LIGHT_MIDDLE);
/// A part that comes in a pair is drawn with one coordinate multiplied by each of these.
const SIDES: [f32; 2] = [-1.0, 1.0];

/// Draws the dragon. Its body stays in place and breathes, and only its head turns.
pub fn dragon(painter: &Painter, at: Pos2, cell: f32, facing: f32, is_awake: bool, time: f32) {
    const BREATH_DEPTH: f32 = 0.04;
    let breath_rate = if is_awake { 3.0 } else { 1.2 };
    let wing_spread = if is_awake { 1.0 + 0.06 * (time * 2.0).sin() } else { 0.62 };
    let shadow = darken(SCALES, 0.45);

    let body = Pen::new(painter, at, cell * (1.0 + BREATH_DEPTH * (time * breath_rate).sin()), 0.0);
    dragon_coil(&body, shadow);
    dragon_wings(&body, wing_spread, shadow);
    dragon_head(&Pen::new(painter, at, cell, facing), is_awake, shadow);
}

/// Ever smaller discs along a spiral, from the tip of the tail to the neck.
fn dragon_coil(pen: &Pen<'_>, shadow: Color32) {
    const LINKS: u8 = 22;
    for link in (0..LINKS).rev().map(f32::from) {
        let angle = -1.2 - 0.15 * link;
        let distance = 1.0 + 0.11 * link;
        let radius = 1.15 - 0.046 * link;
        let spine_radius = 0.2 - 0.006 * link;
        let center = (Vec2::angled(angle) * distance).into();
        pen.disc(center, radius, SCALES, shadow);
        pen.dot(center, spine_radius, BONE);
    }
}

fn dragon_wings(pen: &Pen<'_>, spread: f32, shadow: Color32) {
    const ROOT: (f32, f32) = (0.5, -0.9);
    const TIPS: [(f32, f32); 4] = [(1.6, -3.0), (3.8, -2.6), (4.2, -0.9), (2.8, 0.4)];
    let rib_color = SCALES.lerp_to_gamma(BONE, 0.25);
    let (root_x, root_y) = ROOT;
    for side in SIDES {
        let tips = TIPS.map(|(x, y)| (side * x * spread, root_y + (y - root_y) * spread));
        for pair in tips.windows(2) {
            pen.polygon(&[(side * root_x, root_y), pair[0], pair[1]], shadow, rib_color);
        }
    }
}

fn dragon_head(pen: &Pen<'_>, is_awake: bool, shadow: Color32) {
    const NECK_RADIUS: f32 = 0.95;
    const HORN: [(f32, f32); 3] = [(0.7, 0.35), (0.6, 0.75), (-0.7, 1.15)];
    const SKULL: [(f32, f32); 7] = [
        (0.3, -0.5),
        (1.0, -0.78),
        (2.4, -0.36),
        (2.55, 0.0),
        (2.4, 0.36),
        (1.0, 0.78),
        (0.3, 0.5),
    ];
    const NOSTRIL_RADIUS: f32 = 0.07;
    let skull_color = SCALES.lerp_to_gamma(BONE, 0.1);
    let eye_opening = if is_awake { 0.17 } else { 0.02 };
    let eye_color = if is_awake { color(palette::GOLD) } else { DARK };

    pen.disc(CENTER, NECK_RADIUS, SCALES, shadow);
    for side in SIDES {
        pen.polygon(&HORN.map(|(x, y)| (x, side * y)), BONE, shadow);
    }
    pen.polygon(&SKULL, skull_color, shadow);
    for side in SIDES {
        let nostril = (2.2, side * 0.17);
        let eye = [
            (0.95, side * 0.5),
            (1.2, side * 0.42 - eye_opening),
            (1.55, side * 0.3),
            (1.2, side * 0.42 + eye_opening),
        ];
        pen.dot(nostril, NOSTRIL_RADIUS, DARK);
        pen.polygon(&eye, eye_color, DARK);
    }
}

/// An arrow that points away from `at`, and bobs in and out.
pub fn arrow(painter: &Painter, at: Pos2, cell: f32, angle: f32, ink: Color32, time: f32) {
    const BOB_RATE: f32 = 5.0;
    const LENGTH: f32 = 0.55;
    const HALF_WIDTH: f32 = 0.26;
    let distance = 2.1 + 0.15 * (time * BOB_RATE).sin();
    let head = [(distance, -HALF_WIDTH), (distance + LENGTH, 0.0), (distance, HALF_WIDTH)];
    Pen::new(painter, at, cell, angle).polygon(&head, ink, DARK);
}

/// Draws a heart, for one life. `size` is half its width, in UI points.
pub fn heart(painter: &Painter, at: Pos2, size: f32, is_full: bool) {
    const TIP: [(f32, f32); 4] = [(-0.88, 0.0), (0.0, -0.4), (0.88, 0.0), (0.0, 0.92)];
    const LOBES: [(f32, f32); 2] = [(-0.47, -0.34), (0.47, -0.34)];
    const LOBE_RADIUS: f32 = 0.55;
    let ink = if is_full { theme::DANGER } else { theme::LINE };
    let pen = Pen::new(painter, at, size, 0.0);
    pen.polygon(&TIP, ink, ink);
    for lobe in LOBES {
        pen.dot(lobe, LOBE_RADIUS, ink);
    }
}
